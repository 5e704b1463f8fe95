"""What each first click is worth, and what a move cost, against brute force."""

import pytest

from support.brute_force import fullest_tank, small_case
from support.samples import real_chains
from tenwater_bot import api
from tenwater_bot.game import kernel, simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import KNOWN_GAMES, RECURSIVE, TEN_DROPS, TICK, Payouts
from tenwater_bot.learning.fit import plausible_rules
from tenwater_bot.operations.plans import deepening
from tenwater_bot.play.planning.review import PlayedMove, Review, review
from tenwater_bot.solver.plan import Plan

SMALL = Board.parse("400000/030000/403100/000020/000000/002004")


def true_end(board, cell, rules, tank):
    """The fullest tank after a first click, or None if it does nothing or cannot win."""
    outcome = simulator.play(board, [cell], rules, tank)
    end = fullest_tank(outcome.board, rules, outcome.tank + outcome.fraction) if outcome.board.drops else outcome.tank
    return None if end < 0 or outcome.board == board else end


def untimed_cases(seeds):
    """Plans for timed rules are also held to other timings, which brute force does not know."""
    return [case for case in map(small_case, seeds) if not case[1].timing and len(case[0].cells) <= 36]


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 600), marks=pytest.mark.slow)], ids=str)
def test_values_are_plans_and_bounds_hold_at_every_depth(seeds):
    kinds = set()
    for board, rules, tank in untimed_cases(seeds):
        ends = [true_end(board, cell, rules, tank) for cell in board.shape.all_cells()]
        nets = tuple(None if end is None else end - int(tank) for end in ends)
        for found in deepening(board, rules, tank, 60):
            for value, net, bound in zip(found.values, nets, found.bounds, strict=True):
                assert (value is None or value <= net) and (net is None or net <= bound), (board, rules, tank)
        assert found.values == found.bounds == nets and found.proven == tuple(net is not None for net in nets)
        kinds |= set(found.costs)
    assert {None, 0, 1} <= kinds


def test_with_unknown_rules_the_plan_holds_in_every_game_and_a_disputed_chain_gets_its_worst_ending():
    board = Board.parse("213004/024041/003301/043040/140443/010412")
    found = api.values(board, None, 10, 0.3)
    assert all(not simulator.play(board, found.plan.clicks, game, 99).board.drops for game in KNOWN_GAMES)
    endings = {cell: {kernel.click(board, cell, game)[0] for game in KNOWN_GAMES} for cell in board.shape.all_cells()}
    assert set(found.disputed) == {cell for cell, boards in endings.items() if board[cell] and len(boards) > 1} != set()
    assert api.values(SMALL, None).values[1] is None


def test_the_command_gives_the_apis_values_and_shows_the_costs(cli):
    options = str(SMALL), "--values", "--rules", "recursive", "--tank", 12
    (line,), worth = cli("solve", *options, "--json").lines, api.values(SMALL, "recursive", 12)
    assert (tuple(line["values"]), tuple(line["bounds"]), line["net"]) == (worth.values, worth.bounds, worth.plan.net)
    assert " 2*   x    x" in cli("solve", *options).out


def played(board, cell, rules, tank, advice=(), after=None):
    return PlayedMove(board, cell, after or kernel.click(board, cell, rules)[0], tank, True, advice)


def test_a_move_is_a_mistake_by_exactly_what_it_costs():
    kinds = set()
    for board, rules, tank in untimed_cases(range(60)):
        best = fullest_tank(board, rules, tank)
        cells = [cell for cell in board.shape.all_cells() if board[cell]] if best >= 0 else []
        found = review([played(board, cell, rules, tank) for cell in cells], [rules])
        for index, cell in enumerate(cells):
            end, mistake = true_end(board, cell, rules, tank), found.mistakes.get(index)
            expected = None if end == best else (max(1, best), True) if end is None else (best - end, False)
            assert (mistake and (mistake.cost, mistake.loses)) == expected, (board, rules, tank, cell)
            kinds.add(expected and expected[1])
    assert kinds == {None, False, True}


def test_neither_the_advice_nor_a_chain_that_went_wrong_is_the_players_mistake():
    bad, full, good = Cell(1, 1), Board.parse("444/444/444"), Cell(2, 2)
    assert review([played(SMALL, bad, RECURSIVE, 12)], [RECURSIVE]).mistakes[0].cost == 2
    unlucky = played(full, good, RECURSIVE, 12, after=full.with_size(good, 0))
    assert review([played(SMALL, bad, RECURSIVE, 12, advice=(bad,)), unlucky], [RECURSIVE]).best == 2


def test_a_mistake_must_be_one_under_all_the_rules_that_fit():
    move = played(Board.parse("444/444/441"), Cell(3, 3), RECURSIVE, 12)
    generous = RECURSIVE.replace(payouts=Payouts(every=1, cap=12))  # any plan fills the tank
    assert review([move], [RECURSIVE]).mistakes
    for possible in (RECURSIVE, generous), (generous, RECURSIVE):
        assert review([move], possible) == Review(best=1, mistakes={})


def test_a_known_game_is_graded_by_its_own_rules_only_once_its_payouts_have_shown():
    moves, learnt = real_chains("ten-drops")[:3], TICK.replace(name="learnt", payouts=TEN_DROPS.payouts)
    assert plausible_rules(moves, learnt, [TEN_DROPS], is_probing=False) == [TEN_DROPS]
    unsure = learnt.replace(payouts=Payouts(level=3))
    assert {unsure, TEN_DROPS, unsure.replace(empty_click=False)} < set(
        plausible_rules(moves, unsure, [TEN_DROPS], True)
    )


def test_a_board_that_is_clear_needs_no_click():
    assert api.solve(SMALL.cleared()) == api.values(SMALL.cleared()).plan == Plan((), 0, True, True, 0, True)


@pytest.mark.parametrize(("click", "follows"), [("3,3", True), ("6,3", True), ("1,1", False), ("6,6", False)])
def test_the_advised_top_ups_may_be_made_in_any_order_but_the_chain_must_wait(click, follows):
    advice = tuple(map(Cell.of, ["3,3", "6,3", "1,1", "6,6"]))
    assert played(SMALL, Cell.of(click), TICK, 9, advice).follows_advice == follows
