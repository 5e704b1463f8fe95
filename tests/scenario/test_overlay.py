"""Hints drawn on a desktop whose captures show the drawing, for a player who reads nothing else."""

import io

import numpy as np
import pytest

from support.fake import FakeDesktop
from support.fake_game import ARTWORK_SKIN, FRAMED_SKIN, GRID, PLAIN_SKIN
from support.player import ring_in
from support.readers import reader
from tenwater_bot.cli.session import TerminalSession
from tenwater_bot.devices.base import bounds
from tenwater_bot.errors import DesktopError
from tenwater_bot.game.board import CLASSIC, Board, Cell, Shape
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.ui.overlay.drawings import RING, hint_drawing
from tenwater_bot.vision.geometry import Grid, Region


def ring(desktop):
    return ring_in(desktop.capture(bounds(desktop.monitors())).pixels)


def follow_the_ring(desktop):
    def click():
        if found := ring(desktop):
            for _ in range(found[1]):
                desktop.click(found[0])
        desktop.at_time(desktop.now + 0.7, click)

    desktop.at_time(0, click)


@pytest.mark.parametrize("skin", [PLAIN_SKIN, ARTWORK_SKIN])
def test_levels_are_cleared_by_the_ring_and_the_bot_never_sees_it(skin):
    desktop, stale = FakeDesktop(skin=skin, shows_tank=True, chain_s=0.9), []
    follow_the_ring(desktop)
    desktop.when(lambda: stale.append(desktop.overlay and desktop.game.flight), None)
    ended = desktop.play(hints=True, overlay=True, rules=TICK, levels=2)
    assert ended.levels == 2 and ended.clicks == len(desktop.cell_presses) == len(desktop.presses)
    assert {(it.board, it.click) for it in desktop.of("seen")} <= {(it.board, it.on) for it in desktop.presses}
    assert not any((np.abs(it.view.astype(int) - RING[::-1]).max(axis=2) < 30).any() for it in desktop.of("seen"))
    assert len(set(filter(None, stale))) <= 2 * sum(it.move.is_chain for it in desktop.of("moved"))  # of six frames
    assert [note.text for note in desktop.of("note")] == []


def test_a_board_of_another_shape_is_cleared_by_the_ring():
    rules = TICK.with_shape(Shape(7, 6, 3))
    board = Board.parse("123012/301230/012301/230123/123012/301230/012301", rules.shape)
    desktop = FakeDesktop(rules=rules, skin=FRAMED_SKIN, board=board)
    follow_the_ring(desktop)
    assert desktop.play(reader(live=True), hints=True, overlay=True, rules=rules, levels=1).levels == 1
    assert {(it.board, it.click) for it in desktop.of("seen")} <= {(it.board, it.on) for it in desktop.presses}


def test_the_drawing_follows_the_window_and_leaves_while_it_is_hidden():
    desktop, rings = FakeDesktop(), []
    desktop.at_time(3, desktop.set(corner=(250, 110)))
    desktop.at_time(9, desktop.set(hidden=True))
    desktop.at_time(11, desktop.set(hidden=False))
    for seconds in (2.5, 8.5, 10, 13):
        desktop.at_time(seconds, lambda: rings.append(ring(desktop)))
    desktop.play(hints=True, overlay=True, rules=TICK, minutes=0.23)
    cell = CLASSIC.position(desktop.of("seen")[0].click)
    first, moved = (GRID.moved(*corner).centre_of(cell) for corner in ((30, 60), (250, 110)))
    assert [it and it[0] for it in rings] == [
        pytest.approx(first, abs=3),
        pytest.approx(moved, abs=3),
        None,
        rings[1][0],
    ]


def test_a_desktop_that_shades_the_game_under_the_overlay_gets_the_terminal_alone():
    desktop = FakeDesktop()
    desktop.overlay_shade = 0.3
    desktop.at_time(8, lambda: desktop.game.press(desktop.of("seen")[0].click))
    desktop.play(hints=True, overlay=True, rules=TICK, minutes=0.17)
    assert desktop.said("there is no overlay") and not desktop.overlay and len(desktop.of("note")) == 1
    assert desktop.of("seen")[-1].board == desktop.game.board != desktop.of("seen")[0].board


def test_a_window_that_fails_is_mentioned_once_and_the_hints_go_on():
    def fail(*_):
        raise DesktopError("its window has closed")

    desktop = FakeDesktop()
    desktop.show = fail
    desktop.at_time(2, lambda: desktop.game.press(desktop.of("seen")[0].click))
    desktop.play(hints=True, overlay=True, rules=TICK, minutes=0.07)
    assert [note.text[-21:] for note in desktop.of("note")] == ["its window has closed"] and len(
        desktop.of("seen")
    ) == 2


@pytest.mark.parametrize("clicks", range(1, 6))
@pytest.mark.parametrize("cell_px", [40, 150])
def test_the_ring_has_an_arc_for_each_click_and_the_caption_keeps_off_the_counters(clicks, cell_px):
    place, monitor = Grid(100, 100, 6 * cell_px, 6 * cell_px), Region(0, 0, 1400, 1200)
    tank = place.part(Region(2, 6.3, 2, 0.5))
    move = FrameEvent(plan=(Cell(2, 5),) * clicks + (Cell(4, 4),), clears=True, net=2)
    drawing = hint_drawing(Hint(move, place, (tank,), True), [monitor])
    centre, arcs = ring_in(drawing.pixels)
    assert arcs == clicks and drawing.point_on_screen(centre) == pytest.approx(place.centre_of(10), abs=2)
    assert not drawing.part(tank).pixels[..., 3].any() and drawing.area.y < place.y - 30


def test_with_no_chinese_font_the_user_is_told_and_is_asked_in_the_terminal(chinese, monkeypatch, capsys):
    monkeypatch.setattr("tenwater_bot.ui.fonts.chinese_font", lambda: None)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    desktop, session = FakeDesktop(), TerminalSession(as_json=True, record=False, ask=True)
    with session.attach(desktop):
        assert session.approve(Sighting(board=desktop.game.board, region=GRID.rounded), is_known=False)
    assert "no Chinese font" in capsys.readouterr().out


def test_a_switch_to_a_language_with_no_font_takes_the_ring_down_and_the_hints_go_on(monkeypatch):
    monkeypatch.setattr("tenwater_bot.ui.fonts.chinese_font", lambda: None)
    desktop = FakeDesktop()
    desktop.at_time(2, lambda: monkeypatch.setenv("TENWATER_LANGUAGE", "zh"))
    desktop.at_time(2.1, lambda: desktop.game.press(desktop.of("seen")[0].click))
    assert desktop.play(hints=True, overlay=True, rules=TICK, minutes=0.1).ended == "minutes"
    assert desktop.said("no Chinese font") and len(desktop.of("note")) == 1
    assert not desktop.overlay and len(desktop.of("seen")) == 2
