"""Hints in the window of the bot's own browser, where no capture can show them."""

from collections.abc import Sequence

from tenwater_bot.devices.base import Page
from tenwater_bot.play.hints import Hint
from tenwater_bot.ui.overlay.drawings import hint_drawing
from tenwater_bot.vision.geometry import Region


class PageOverlay:
    """Draws over a page."""

    def __init__(self, page: Page, monitors: Sequence[Region]) -> None:
        self._page, self._monitors = page, monitors
        self._hint: Hint | None = None

    def show_hint(self, hint: Hint | None) -> None:
        """Keep the window in step with the hint that holds in the latest frame."""
        if self._hint and not self._hint.is_drawn_as(hint):
            self._hint = None
            self._page.draw(None)
        elif hint and hint.is_settled and not self._hint:
            self._hint = hint
            self._page.draw(hint_drawing(hint, self._monitors))
