"""The `simulate` command."""

from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import console, print_json, say
from tenwater_bot.errors import InputError
from tenwater_bot.translation import tr


def simulate(
    given: Annotated[list[str] | None, options.argument("[BOARD] [R,C]...")] = None,
    click: Annotated[list[str] | None, typer.Option(metavar="R,C", help="A cell to click; may be repeated.")] = None,
    moves: Annotated[
        str | None,
        typer.Option(metavar="FILE", help='A file with a JSON move on each line: a board "before", and a "click".'),
    ] = None,
    rules_name: options.RulesName = "tick",
    size: options.Size = None,
    tank: options.Tank = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Show what some clicks do to a board.

    BOARD is as for `solve`. R,C is a row and a column, from 1 at the top left. Bursts are the drops that popped, and
    the tank is the drops that are left to click with.

    \b
      tenwater-bot simulate preset1 --click 1,2 --click 2,1
    """
    from tenwater_bot.game import simulator
    from tenwater_bot.game.board import Cell
    from tenwater_bot.operations import boards
    from tenwater_bot.storage.inputs import load_boards, load_moves, load_rules

    rules = load_rules(rules_name).resized(size)
    if bool(moves) == bool(given) or (moves and click):
        raise InputError(tr("give a board and --click, or --moves"))
    for move in list(load_moves(moves)) if moves else []:
        after, bursts = simulator.click(rules.applied_to(move.before), move.click, rules)
        if as_json:
            print_json(board=str(after), bursts=bursts)
        else:
            say(f"{move.before}  {move.click}  ->  {after}  " + tr("bursts {count}", count=bursts))
    if not given:
        return
    if len(click or []) > 1 and given[1:]:
        raise InputError(tr("the order of the clicks is unclear: put --click before each, or before the first only"))
    clicks = [Cell.of(text) for text in [*(click or []), *given[1:]]]
    for board in load_boards(given[0], seed, rules.shape):
        outcome = boards.simulate(board, clicks, rules, tank)
        if as_json:
            print_json(board=str(outcome.board), bursts=outcome.bursts, tank=outcome.tank)
        else:
            from tenwater_bot.ui.terminal import beside

            numbers = tr("bursts {count}", count=outcome.bursts), tr("tank {drops}", drops=outcome.tank)
            console().print(beside(outcome.board, None, [str(outcome.board), *numbers]))
