"""A fake device: a desktop with a made-up game, other windows and a clock that never waits."""

import functools
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from unittest import mock

import cv2
import numpy as np

from support import fake_game, readers
from support.fake_game import GRID, RESTART, FakeGame
from support.lettering import write
from support.readers import profile_of
from support.runs import run_of
from tenwater_bot.devices.base import Driver, Frame, bounds
from tenwater_bot.game.board import Cell
from tenwater_bot.play.decide.step import decide
from tenwater_bot.play.events import NoteEvent
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive.perceiver import Perceiver
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.ui.overlay.driver import OverlaidDriver
from tenwater_bot.ui.overlay.hints import HintDrawer
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.marks import Mark

ONE_MONITOR = [(Region(0, 0, 860, 560), 1)]  # and its pixels per click unit
ALERT, ALERT_BUTTON = Region(50, -20, 300, 100), Region(280, 40, 56, 28)  # in the game's window
FRAME_S = 0.05  # the shortest wait
LONGEST_RUN_S = 400


@dataclass(frozen=True)
class Press:
    time: float
    on: object  # a cell, "notice", "alert", "start", "restart" or "stray"
    board: object
    tank: int


class InlineExecutor(Executor):
    """Runs the background search at once, so that a scenario does not depend on real time."""

    def submit(self, function, /, *arguments, **options):
        future = Future()
        future.set_result(function(*arguments, **options))
        return future


class FakeDesktop(Driver):
    """The device, its pointer, the clock and the worker. It is also the referee: `presses` has what each click hit."""

    def __init__(self, monitors=ONE_MONITOR, corner=(30, 60), has_pointer=True, kind=FakeGame, **game):
        self.game, self.scales, self.corner = kind(**game), dict(monitors), corner
        self.pointer, self.at = self if has_pointer else None, (corner[0] + 400, corner[1] + 200)
        self.now, self.presses, self.events, self.saved = 0.0, [], [], []
        self.windows = {}  # other programs' pictures by their corner, in front of the game
        self.hidden, self.tint, self.zoom = False, None, 1
        self.capture_s = 0  # that a capture takes, as on a busy machine
        self.reading_s = 0  # that a search for text takes
        self.overlay, self.overlay_shade = None, 1  # its drawing, and how much it darkens what lies around that
        self.decided = None  # the action that the guard is about to carry out
        self._triggers, self._queued, self._thaws_at, self._shown = [], [], 0, (None, None)

    # The script.

    def when(self, condition, action):
        """Run `action` once, as soon as `condition` holds: after a wait, or after the bot's own work."""
        self._triggers.append((condition, action))

    def at_time(self, seconds, action):
        self.when(lambda: self.now >= seconds, action)

    def after_clicks(self, count, action, delay_s=0):
        self.when(lambda: len(self.presses) >= count, lambda: self.at_time(self.now + delay_s, action))

    def set(self, **values):
        """An action that sets attributes of the desktop."""
        return lambda: vars(self).update(values)

    def freeze(self, seconds):
        """Stop the game. Its clicks queue up, and all land when it thaws."""
        self._thaws_at = self.now + seconds

    def cover(self, x, y, width, height):
        """Open a window with a button that must not be pressed, at a place in the game's window."""
        picture = np.full((height, width, 3), 245, np.uint8)
        cv2.rectangle(picture, (width // 2 - 40, height // 2 - 15, 80, 30), (200, 100, 30), cv2.FILLED)
        write(picture, "Delete", width // 2 - 28, height // 2 + 6, 16, (255, 255, 255))
        self.windows[self.corner[0] + x, self.corner[1] + y] = picture

    def open_window(self, corner, title, heading, label):
        """Open another program's window, with a title bar, a heading and one button."""
        picture = np.full((170, 280, 3), 250, np.uint8)
        picture[:24] = (90, 90, 90)
        write(picture, title, 8, 18, 15, (255, 255, 255))
        write(picture, heading, 20, 75, 30)
        fake_game.draw_button(picture, Region(80, 110, 120, 36), label)
        self.windows[corner] = picture

    def user_clicks(self, box):
        """An action: the user moves the pointer to a place in the game's window, and clicks half a second later."""

        def click():
            self.at = tuple(round(at + corner) for at, corner in zip(box.centre, self.corner, strict=True))
            self.at_time(self.now + 0.5, lambda: self.game.press(self.game.target(box.centre)))

        return click

    def screenshot(self, zoom):
        picture = fake_game.draw(*self.game.looks((0, 0)))
        return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)

    # The clock.

    def keep_time(self, monkeypatch):
        """Be the clock of the command's runs. Their text is then read at once, or this clock would outrun it."""
        monkeypatch.setattr("tenwater_bot.operations.runs.time", self)
        monkeypatch.setattr("tenwater_bot.operations.runs.ThreadPoolExecutor", lambda *_: InlineExecutor())

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        for _ in range(round(seconds / FRAME_S) or bool(seconds)):
            self.now += FRAME_S
            if self.now >= self._thaws_at:
                while self._queued:
                    self.game.press(self._queued.pop(0))
                self.game.advance(FRAME_S)
            self._run_triggers()
        assert self.now < LONGEST_RUN_S, "the run does not end"

    def _run_triggers(self):
        while due := [trigger for trigger in self._triggers if trigger[0]()]:
            self._triggers.remove(due[0])
            due[0][1]()

    # The worker that searches for text.

    def submit(self, function, /, *arguments):
        future, result = Future(), function(*arguments)
        if self.reading_s:
            self.at_time(self.now + self.reading_s, lambda: future.set_result(result))
        else:
            future.set_result(result)
        return future

    # The device.

    def monitors(self):
        return list(self.scales)

    def capture(self, area):
        self._run_triggers()
        whole, looks = bounds(self.monitors()), self.game.looks(self.in_window(self.at))
        key = (
            looks,
            self.corner,
            self.zoom,
            self.hidden,
            self.tint,
            self.game.alert,
            self.overlay,
            *map(id, self.windows.values()),
        )
        if key != self._shown[0]:
            self._shown = key, Frame(self._draw(whole, looks), whole)
        frame = self._shown[1].part(area)
        self.sleep(self.capture_s)
        scale = next((scale for monitor, scale in self.scales.items() if monitor.contains(*frame.area.centre)), 1)
        return frame if scale == 1 else Frame(cv2.resize(frame.pixels, None, fx=scale, fy=scale), frame.area)

    def position(self):
        return self.at

    def move(self, x, y):
        self.at = x, y

    def click(self, position):
        self._run_triggers()
        self.at, point = position, self.in_window(position)
        others = (Region(*corner, *picture.shape[1::-1]) for corner, picture in self.windows.items())
        if self.hidden or any(window.contains(*position) for window in others):
            target = "stray"
        elif self.game.alert:
            target = "alert" if ALERT_BUTTON.contains(*point) else "stray"
        else:
            target = self.game.target(point)
        self.presses.append(Press(self.now, target, self.game.board, self.game.tank))
        if self.now < self._thaws_at:
            self._queued.append(target)
        else:
            self.game.press(target)

    def in_window(self, position):
        return tuple((at - corner) / self.zoom for at, corner in zip(position, self.corner, strict=True))

    def _draw(self, whole, looks):
        screen = cv2.merge([np.full((whole.height, whole.width), level, np.uint8) for level in (138, 105, 71)])
        if not self.hidden:
            game = cv2.resize(fake_game.draw(*looks), None, fx=self.zoom, fy=self.zoom, interpolation=cv2.INTER_AREA)
            _paste(screen, game, self.corner[0] - whole.x, self.corner[1] - whole.y)
        if self.game.alert:
            screen = cv2.convertScaleAbs(screen, alpha=0.4)
            panel, button = (box.moved(*self.corner).rounded for box in (ALERT, ALERT_BUTTON))
            cv2.rectangle(screen, panel, (255, 255, 255), cv2.FILLED)
            cv2.rectangle(screen, button, (210, 90, 20), cv2.FILLED)
            write(screen, "OK", button[0] + 16, button[1] + 20, 17, (255, 255, 255))
        for (x, y), picture in self.windows.items():
            _paste(screen, picture, x - whole.x, y - whole.y)
        if self.overlay:
            under = Frame(screen, whole).part(self.overlay.area)
            drawing = self.overlay.part(under.area).pixels
            under.pixels[:] = np.where(drawing[..., 3:] > 127, drawing[..., :3], under.pixels * self.overlay_shade)
        return cv2.multiply(screen, (*self.tint, 0)) if self.tint else screen

    # The overlay's window, which takes a moment to change.

    def show(self, drawing, expires):
        self.at_time(self.now + FRAME_S, self.set(overlay=drawing))

    def clear(self):
        self.at_time(self.now + 2 * FRAME_S, self.set(overlay=None))

    close = clear

    def keep(self):
        pass

    # The bot.

    def profile(self, restart=False):
        """The profile that a first look at this game gives, with the restart button marked if asked."""
        profile = _first_profile(self.game.skin, self.game.board.cells)
        picture = fake_game.draw(self.game.skin, self.game.board.cells)
        marks = {"restart": Mark.of(picture, profile.region, RESTART.padded(4.8, 1.8))} if restart else {}
        return replace(profile, region=profile.region.moved(*self.corner), marks=marks)

    def play(self, reader=None, planner=None, approve=lambda _: True, ask_tank=lambda: None, overlay=False, **settings):
        """Run the loop, by default with a profile of the game as it is now."""
        perceiver = Perceiver(reader or readers.reader(self.profile(), live=True), self, InlineExecutor())
        run = run_of(**settings)
        planner, listen = planner or Planner(0, 0, InlineExecutor()), self.events.append

        def watched_decide(*arguments):
            decision = decide(*arguments)
            self.decided = decision.action
            return decision

        with mock.patch("tenwater_bot.play.loop.decide", watched_decide):
            driver = OverlaidDriver(self, self, self if overlay else None, lambda it: listen(NoteEvent(text=it)))
            callbacks = (
                listen,
                approve,
                self._save,
                ask_tank,
                HintDrawer(driver).show_hint if overlay else lambda _: None,
            )
            device = driver if self.capabilities.shares_desktop else self
            return Loop(device, self, perceiver, planner, run, *callbacks).run()

    def _save(self, profile, is_confirmed):
        self.learnt = profile
        self.saved += [profile] * is_confirmed

    def of(self, kind):
        return [event for event in self.events if event.event == kind]

    def said(self, words):
        return any(words in note.text for note in self.of("note"))

    def on(self, target):
        return [press for press in self.presses if press.on == target]

    @property
    def cell_presses(self):
        return [press for press in self.presses if isinstance(press.on, Cell)]

    def assert_clean(self):
        """No stray click, and every click made on the board that the bot said it saw."""
        assert not self.on("stray")
        claimed = [(move.board, move.click) for move in self.of("seen")]
        assert claimed == [(press.board, press.on) for press in self.cell_presses]


@functools.cache
def _first_profile(skin, cells):
    profile = profile_of(fake_game.draw(skin, cells))
    assert profile.region.near(GRID, 0.1)
    return profile


def _paste(screen, picture, x, y):
    part = screen[max(0, y) : max(0, y + len(picture)), max(0, x) : max(0, x + len(picture[0]))]
    part[:] = picture[max(0, -y) :, max(0, -x) :][: part.shape[0], : part.shape[1]]
