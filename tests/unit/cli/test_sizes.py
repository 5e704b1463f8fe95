"""Typed boards and rules of other shapes."""

import json

import pytest

from tenwater_bot import api
from tenwater_bot.game import simulator
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import SDS
from tenwater_bot.solver.search import search

BOARD = "003301/111023/331110/123122/113031/013320/320003"
ROWS = [list(map(int, row)) for row in BOARD.split("/")]


def test_the_rules_or_size_give_a_typed_board_its_shape(cli):
    (by_rules,) = cli("simulate", BOARD, "--click", "7,1", "--rules", "sds", "--json").lines
    (by_size,) = cli("simulate", BOARD, "--click", "7,1", "--size", "7x6", "--json").lines
    assert by_rules["bursts"] > 0 and by_size["board"].endswith("/420003")
    (plan,) = cli("solve", BOARD, "--rules", "sds", "--budget", 0, "--json").lines
    assert not api.simulate(ROWS, plan["clicks"], "sds").board.drops


@pytest.mark.parametrize("text", ["043003/413323/312324/412442/021230", "0,4,3,0,0,3\n" * 5, BOARD])
def test_a_missing_or_extra_row_is_an_error_that_names_size(cli, text):
    result = cli("solve", text)
    assert result.status == 2 and "--size" in result.err


@pytest.mark.parametrize("size", ["13x6", "2x5", "1000000x3"])
def test_a_shape_beyond_the_limits_is_refused_by_name(cli, size):
    result = cli("solve", "random", "--size", size)
    assert result.status == 2 and f"a board of {size} is not played" in result.err


@pytest.mark.parametrize("text", ["0 1 2 3\n1 2 3 4\n4 0 0 1", "[0,1,2,3; 1,2,3,4; 4,0,0,1]", "0123/1234/4001"])
def test_rows_that_count_up_are_drops_on_a_small_board(text):
    assert str(api.parse_board(text, size="3x4")) == "0123/1234/4001"


def test_rules_refuse_a_board_of_another_shape_and_a_cell_outside_it():
    with pytest.raises(api.TenwaterError, match="are for 7x6 boards"):
        api.solve(api.parse_board("preset1"), "sds")
    with pytest.raises(api.TenwaterError, match="has 6 rows"):
        api.simulate("preset1", [(7, 1)])


def test_a_fit_takes_the_biggest_size_from_the_bursts(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tenwater_bot.learning.physics.fit_physics.__defaults__", ((SDS,), 2, 40))
    board, lines = Board.parse(BOARD, SDS.shape), []
    for cell in search(board, SDS, 20, 0).clicks:
        after = simulator.click(board, cell, SDS)[0]
        lines.append(json.dumps({"before": str(board), "click": cell, "after": str(after)}))
        board = after
    (tmp_path / "moves.jsonl").write_text("\n".join(lines))
    (fitted,) = cli("rules", "fit", tmp_path / "moves.jsonl", "--out", tmp_path / "rules.json", "--json").lines
    rules = json.loads((tmp_path / "rules.json").read_text())
    assert fitted["agreement"] == 1 and [rules[it] for it in ("format", "rows", "columns", "max_size")] == [3, 7, 6, 3]
