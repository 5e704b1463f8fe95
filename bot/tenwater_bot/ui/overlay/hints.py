"""Drawing each hint over the game, for as long as it holds."""

from tenwater_bot.play.hints import Hint
from tenwater_bot.ui.overlay.driver import OverlaidDriver


class HintDrawer:
    """Draws hints on the desktop."""

    def __init__(self, driver: OverlaidDriver) -> None:
        self._driver = driver
        self._hint: Hint | None = None

    def show_hint(self, hint: Hint | None) -> None:
        """Keep the drawing in step with the hint that holds in the latest frame."""
        if self._hint and not self._hint.is_drawn_as(hint):
            self._hint = None
            self._driver.draw(None)
        elif hint and hint.is_settled and not self._hint:
            self._hint = hint
            self._driver.draw(hint)
