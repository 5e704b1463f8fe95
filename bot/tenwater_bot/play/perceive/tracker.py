"""Following the scene from frame to frame, with as little slow work as will do."""

import functools
import logging
from collections.abc import Sequence

from tenwater_bot.devices.base import DeviceSnapshot, Frame, bounds
from tenwater_bot.game.board import Board
from tenwater_bot.play.observation import Scene
from tenwater_bot.play.perceive import scenes
from tenwater_bot.play.perceive.grid import RESTLESS_SCENE_S, TEXT_AFTER_S, GridWatcher
from tenwater_bot.play.perceive.words import ScreenReader
from tenwater_bot.play.timer import LONGEST_CHAIN_S
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.table import COVERED, MISSING, MOVING, PLAYING
from tenwater_bot.vision.screens.text import ScreenText
from tenwater_bot.vision.screens.words import read_alert, read_game_screen

SLIP_CHECK_S = 0.1  # of one unexpected board, before it gets a closer look; boards in mid-chain pass sooner

log = logging.getLogger(__name__)


class SceneTracker:
    """Knows the scene and since when it has shown. With no `screens`, it reads no words."""

    def __init__(self, screens: ScreenReader | None) -> None:
        self._screens = screens
        self._reference: scenes.Reference | None = None
        self.start_afresh(0.0)

    def start_afresh(self, time: float) -> None:
        self.scene, self._since = Scene(MOVING), time
        self._checked: Board | None = None  # the board in the latest frame, if it has passed a closer look
        self.forget_recognition()

    def forget_recognition(self) -> None:
        # The last result of slow work, which holds for as long as no pixel changes.
        self._recognised: tuple[Frame, ScreenText | None, Scene] | None = None

    def note(self, scene: Scene, time: float, slack: float) -> float:
        """Take in the latest scene, and return for how long it has shown. Its button may have moved by `slack`."""
        if not scene.is_like(self.scene, slack):
            log.debug("scene: %s", scene)
            self.scene, self._since = scene, time
        return time - self._since

    def read_words(
        self, snapshot: DeviceSnapshot, frame: Frame, watcher: GridWatcher, is_search: bool, beside_board: bool
    ) -> tuple[ScreenText | None, bool]:
        """Return what an alert or the game's window says, once it has come to stay, and whether that is awaited."""
        whole, time, place = snapshot.frame, snapshot.time, watcher.place
        grid, profile, reference = watcher.reading.grid, watcher.reading.profile, self._reference
        if not (self._screens and place and grid and profile and reference):
            return None, False
        # In a part of the screen, an alert's second button could be cut off.
        may_show_alert = (
            grid.match.dimmed and whole.area == bounds(snapshot.monitors) and (is_search or watcher.is_still)
        )
        if may_show_alert and (alert := dialogs.find_alert(whole.pixels, whole.in_pixels(place))):
            text = self._screens.read(whole, time, alert, functools.partial(read_alert, whole.pixels, alert))
            return text, not text
        if watcher.board and not beside_board:
            return None, False
        # A long chain hides the board too, but its scene is motion, or does not last.
        is_moving = self.scene.rule is MOVING or (self.scene.board and not watcher.board)
        is_lasting = not is_moving and time - max(self._since, watcher.rested_at) >= TEXT_AFTER_S
        still_s, hidden_s = watcher.motion.still_s, time - watcher.board_since
        is_due = still_s >= TEXT_AFTER_S or (is_lasting and not still_s) or hidden_s >= LONGEST_CHAIN_S
        is_due = is_due or self.scene.is_known or bool(self.scene.button and watcher.is_still)  # a press awaits them
        search = functools.partial(read_game_screen, frame.pixels, grid.region, *reference, profile.counters)
        text = self._screens.read(frame, time, place, search if is_due else None)
        return text, not text or self._screens.is_outdated(frame, time, self._since)

    def recognise(
        self, frame: Frame, time: float, watcher: GridWatcher, expected: Sequence[Board], text: ScreenText | None
    ) -> Scene:
        """Return the scene in a frame that the watcher has read. `text` is what its words say."""
        reading, board, board_s = watcher.reading, watcher.board, time - watcher.board_since
        if not (reading.grid and reading.profile):
            return Scene(MISSING, detail=reading.why)
        if board and board_s < SLIP_CHECK_S:
            self._checked = None
            return Scene(PLAYING, board)
        if board:
            if board not in (self._checked, *expected):
                # A pale window can go with no change to the board, so a doubt is looked into on every frame.
                if doubt := scenes.closer_look(frame.pixels, reading.grid, reading.profile):
                    return Scene(COVERED, detail=doubt)
                self._checked = board
            self._reference, self._recognised = scenes.Reference(frame.pixels, reading.grid.region), None
            return Scene(PLAYING, board)
        if not watcher.is_still and board_s < RESTLESS_SCENE_S:
            return Scene(MOVING)
        if not (self._recognised and frame.same_as(self._recognised[0]) and text is self._recognised[1]):
            scene = scenes.recognise(frame, reading.grid, reading.profile, self._reference, text, reading.why)
            self._recognised = frame, text, scene
        scene = self._recognised[2]
        return Scene(MOVING) if scene.rule is COVERED and not (watcher.is_still or reading.grid.match.dimmed) else scene
