"""Reading what lies on top of a page's stage, before any board under it is believed."""

from tenwater_bot.devices.base import DeviceSnapshot
from tenwater_bot.play.observation import Scene
from tenwater_bot.play.perceive import scenes
from tenwater_bot.play.perceive.words import ScreenReader
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.covers import read_consent, read_stage
from tenwater_bot.vision.screens.table import CONSENT, MISSING
from tenwater_bot.vision.screens.text import ScreenText


class CoverReader:
    """Finds a request for consent, or click-to-play, where the page's layout shows a cover."""

    def __init__(self, screens: ScreenReader) -> None:
        self._screens = screens
        self._harmless: object = None  # the last cover that had no button of either kind

    def read(self, snapshot: DeviceSnapshot) -> tuple[Scene, ScreenText | None, bool] | None:
        """Return the cover's scene and words, and whether those are awaited. Return None if nothing is in the way."""
        frame, focus = snapshot.frame, snapshot.focus
        if not (focus and focus.cover):
            return None
        cover, stage = frame.in_pixels(focus.cover), focus.stage and frame.in_pixels(focus.stage)

        is_blocked = focus.is_blocked

        def search() -> ScreenText:
            consent = read_consent(frame.pixels, cover)
            consent = consent if consent and (consent.button or is_blocked) else None  # a bar may leave room to play
            return consent or (stage and read_stage(frame.pixels, stage, is_cover=True)) or ScreenText()

        subject = cover, stage, focus.tour
        if subject == self._harmless and not stage:  # such as a site's menu bar
            return None
        text = self._screens.read(frame, snapshot.time, subject, search)
        if not text:  # a game that moves under a harmless cover is not held up for ever
            return (
                None
                if subject == self._harmless
                else (Scene(MISSING, detail=tr("something lies over the page")), None, True)
            )
        scene = scenes.before_game(frame, text, focus)
        if not (scene and (scene.button or text.rule is CONSENT)):
            self._harmless = subject
            return None
        return scene, text, self._screens.is_outdated(frame, snapshot.time)
