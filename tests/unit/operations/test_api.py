import io
import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import fake_game
from support.fake import FakeDesktop, InlineExecutor
from tenwater_bot import api
from tenwater_bot.api import Board, Browser, Reader, TenwaterError, parse_board, play, read_image, simulate, solve
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.operations.runs import Frontend
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.storage import profiles

BOARD = parse_board("preset1")
BLANK = np.zeros((90, 90, 3), np.uint8)
JUNK = [
    None,
    -1,
    math.nan,
    math.inf,
    2.5,
    10**30,
    "",
    "junk",
    "a\0b",
    b"junk",
    [],
    [[]],
    [None],
    {"a": 1},
    object(),
    BLANK,
]
JUNK += [
    Path("missing"),
    Path(),
    (0, 0),
    [(7, 1)],
    [[1] * 6] * 5 + [[1]],
    [["1"] * 6] * 6,
    [0.5] * 36,
    np.zeros((0, 0), np.uint8),
]


class Screen:
    """The fake desktop as a caller's device."""

    def __init__(self, monkeypatch, **game):
        self.desktop = FakeDesktop(**game)
        monkeypatch.setattr("tenwater_bot.operations.runs.time", self.desktop)
        monkeypatch.setattr("tenwater_bot.operations.runs.ThreadPoolExecutor", lambda *_: InlineExecutor())
        monkeypatch.setattr("tenwater_bot.operations.runs.Planner", lambda: Planner(0, 0, InlineExecutor()))

    def capture(self):
        return self.desktop.capture(self.desktop.monitors()[0]).pixels[..., ::-1]

    def click(self, x, y):
        self.desktop.click((x, y))


def test_every_form_of_a_board_is_the_same_board():
    Path("board.csv").write_text("\n".join(",".join(map(str, row)) for row in BOARD.rows))
    forms = BOARD, "preset1", str(BOARD), BOARD.rows, list(BOARD.cells), np.array(BOARD.rows, float), Path("board.csv")
    for form in forms:
        assert str(parse_board(form)) == str(BOARD) and simulate(form, [(1, 2)]) == simulate(BOARD, ["1,2"])
        assert simulate(BOARD, solve(form, tank=None, budget=0).clicks).board.drops == 0
    assert (BOARD[1, 2], BOARD[api.Cell(2, 1)], BOARD[np.array([6, 2])]) == (4, 4, 2)


def test_no_tank_is_the_one_that_the_rules_start_with():
    Path("rules.json").write_text('{"format": 2, "name": "rich", "physics": "tick", "payouts": {"start": 30}}')
    assert [simulate(BOARD, [(1, 1)], "rules.json", tank).tank for tank in (None, 5)] == [29, 4]
    sparse = "100001/000000/000000/000000/000000/100001"
    assert [solve(sparse, "rules.json", tank, 0).cleared for tank in (None, 10)] == [True, False]


@pytest.mark.parametrize(
    ("function", "good"),
    [
        (parse_board, {"text": "preset1"}),
        (simulate, {"board": BOARD, "clicks": [], "rules": "tick", "tank": 10}),
        (solve, {"board": "400000" + "/000000" * 5, "rules": "tick", "tank": 10, "budget": 0}),
        (read_image, {"path": BLANK, "profile": None}),
        (Reader, {"profile": None}),
        (lambda cell: Reader().pixel(cell), {"cell": (1, 1)}),
        (lambda cell: BOARD[cell], {"cell": (1, 1)}),
        (Board, {"cells": BOARD.cells}),
        (Browser, {"address": "game", "headless": True}),
        (play, {"device": api.Desktop()} | dict.fromkeys(["levels", "minutes", "score", "rules", "tank", "profile"])),
        (play, {"device": api.Desktop(), "games": 1, "patience": 9, "remember": True, "hint": False, "dry_run": False}),
    ],
)
def test_junk_raises_nothing_but_the_one_error(function, good):
    for name in good:
        refused = 0
        for junk in JUNK:
            try:
                function(**good | {name: junk})
            except TenwaterError:
                refused += 1
        assert refused >= len(JUNK) - 6, name


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solve(BOARD, tank=-1), "solve: tank cannot be -1: it should be greater than or equal to 0"),
        (lambda: solve(BOARD, "tick", 10, math.nan), "solve: budget cannot be nan"),
        (lambda: solve(BOARD, seconds=1), "solve: got an unexpected keyword argument 'seconds'"),
        (lambda: simulate(BOARD, (1, 2)), "1 is not a cell"),
        (lambda: BOARD[0, 0], "counted from 1"),
        (lambda: parse_board([[5] * 6] * 6), "from 0 to 4"),
        (lambda: read_image(np.zeros((9, 9, 3))), "must be uint8"),
        (lambda: read_image(b"GIF89a"), "the image: .* cut off"),
        (lambda: play("https://example.com"), "is not a device"),
        (lambda: play(type("Old", (), {"capture": lambda _, area: 0, "click": print})()), "is not a device"),
        (lambda: play(Browser("game"), levels=0), "play: levels cannot be 0"),
    ],
)
def test_the_error_names_the_argument_and_the_cause(call, cause):
    with pytest.raises(TenwaterError, match=cause):
        call()


def test_every_form_of_an_image_reads_the_same():
    path = Path(__file__).parents[3] / "fixtures/screenshots/pond.png"
    image, first = Image.open(path), read_image(path)
    forms = str(path), path.read_bytes(), image, np.asarray(image.convert("RGB")), np.asarray(image.convert("RGBA"))
    assert first.board and not first.why and [read_image(form) for form in forms] == [first] * len(forms)
    with Image.open(io.BytesIO(path.read_bytes()[:5000])) as cut, pytest.raises(TenwaterError, match="cut off"):
        read_image(cut)


def test_a_reader_keeps_the_game_and_maps_its_cells():
    def picture(board):
        return fake_game.draw(FakeDesktop().game.skin, parse_board(board).cells)[..., ::-1]

    reader, sparse = Reader(), "000000/000000/003000/000000/000000/000000"
    alone = read_image(picture(sparse))
    assert not alone.board and alone.why
    assert reader.read(picture(BOARD)).board == BOARD and str(reader.read(picture(sparse)).board) == sparse
    assert reader.pixel((2, 5)) == pytest.approx(fake_game.GRID.middle_of(api.Cell(2, 5)), abs=3)
    assert reader.read(BLANK).why == "no game board was found"
    with pytest.raises(TenwaterError, match="no game board was found"):
        reader.pixel((2, 5))


@pytest.mark.parametrize("remember", [True, False])
def test_play_yields_each_event_as_it_happens_and_returns_the_last(remember, monkeypatch):
    screen = Screen(monkeypatch, shows_tank=True)
    events, desktop = play(screen, levels=1, rules="tick", remember=remember), screen.desktop
    with pytest.raises(StopIteration) as end:
        while True:
            desktop.events.append(next(events))
            assert len(desktop.of("seen")) >= len(desktop.cell_presses) - (desktop.events[-1].event == "rules")
    desktop.assert_clean()
    assert end.value.value is desktop.events[-1] and isinstance(desktop.events[-1], api.Result)
    assert (desktop.events[-1].levels, desktop.events[-1].tank) == (1, desktop.game.tank)
    assert len(profiles.saved()) == remember


@pytest.mark.parametrize("error", [KeyboardInterrupt, ConnectionError])
def test_ctrl_c_and_a_devices_error_reach_the_caller(error, monkeypatch):
    def fail(*_):
        raise error

    screen, events = Screen(monkeypatch, shows_tank=True), []
    screen.click = fail
    with pytest.raises(error):
        events.extend(play(screen))
    assert not profiles.saved()  # no click has shown that it is a game
    if error is KeyboardInterrupt:  # the click may or may not have cost a drop
        assert (events[-1].ended, events[-1].tank_source) == ("interrupted", "counted")


def test_runs_that_save_a_new_game_at_once_each_get_a_name():
    profile = FakeDesktop().profile()
    with ThreadPoolExecutor(6) as pool:
        paths = list(pool.map(profiles.save_as_new, [profile] * 6))
    assert sorted(paths) == profiles.saved() and len(paths) == 6


def test_two_runs_on_one_profile_both_keep_their_moves(monkeypatch):
    def moves_of(events):
        return [event.move for event in events if event.event == "moved"]

    earlier = moves_of(play(Screen(monkeypatch, shows_tank=True), levels=1))
    first = play(Screen(monkeypatch, shows_tank=True), levels=2)
    begun = list(itertools.takewhile(lambda event: event.event != "cleared", first))
    second = moves_of(play(Screen(monkeypatch, shows_tank=True), levels=1))  # the same moves as before, made again
    made = [*earlier, *second, *moves_of([*begun, *first])]
    (path,) = profiles.saved()
    assert second and sorted(map(str, profiles.load(path).play.moves)) == sorted(map(str, made))


def test_a_hint_run_keeps_what_it_learns_and_the_bot_still_asks_before_it_plays(monkeypatch):
    class Asking(Frontend):
        def approve(self, found, is_known):
            known.append(is_known)
            return True

    screen, known = Screen(monkeypatch, shows_tank=True), []
    game = screen.desktop.game
    screen.desktop.at_time(2, lambda: game.press(CLASSIC.cell_at(game.board.cells.index(1))))
    screen.desktop.at_time(5, lambda: game.press(CLASSIC.cell_at(game.board.cells.index(4))))
    list(play(screen, hint=True, minutes=0.15))
    (path,) = profiles.saved()
    assert profiles.load(path).play.moves and profiles.load(path).counters.confirmed
    for _ in range(2):
        list(play(Screen(monkeypatch, shows_tank=True), levels=1, _frontend=Asking()))
    assert known == [False, True] and profiles.saved() == [path]
