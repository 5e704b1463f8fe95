"""The `bench` command."""

from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import announce_compiling, console, print_json
from tenwater_bot.translation import tr

AMPLE_TANK = 99  # drops: single boards are compared on net alone


def bench(
    boards: Annotated[int, options.number("N", 1, help="Random boards per strategy.")] = 50,
    games: Annotated[int, options.number("N", 1, help="Whole games per strategy.")] = 5,
    levels: Annotated[int, options.number("N", 1, help="A game is stopped after this many levels.")] = 50,
    rules_name: options.RulesName = "ten-drops",
    size: options.Size = None,
    budget: options.Budget = 0.1,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the boards and the games.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a plot of the results.", rich_help_panel=OUTPUT)
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Compare ways of playing, on simulated games.

    Each strategy gets the same random boards and games. Net is the drops that a plan earns back, less its clicks.

    \b
      tenwater-bot bench --boards 20 --games 2 --plot bench.png
    """
    import random
    import statistics
    import time

    from rich.progress import track
    from rich.table import Table

    from tenwater_bot.game.board import Board
    from tenwater_bot.solver.strategies import levels_cleared, strategies
    from tenwater_bot.storage.inputs import load_rules
    from tenwater_bot.storage.outputs import PICTURE, Outputs

    output = Outputs().add_optional(plot, PICTURE)
    announce_compiling()
    rules, rng, progress = load_rules(rules_name).resized(size), random.Random(seed), console(stderr=True)
    dealt, nets, reached = [Board.random(rng, rules.shape) for _ in range(boards)], {}, {}
    table = Table(
        tr("strategy"),
        tr("mean net"),
        tr("seconds a board"),
        tr("median levels (of {levels})", levels=levels),
        tr("games survived"),
    )
    for name, strategy in strategies(budget, seed).items():
        strategy(dealt[0], rules, AMPLE_TANK)  # compiling is not timed
        began = time.perf_counter()
        nets[name] = [
            strategy(board, rules, AMPLE_TANK).net
            for board in track(dealt, tr("{name}: boards", name=name), console=progress, transient=True)
        ]
        seconds = (time.perf_counter() - began) / boards
        seeds = track(range(seed, seed + games), tr("{name}: games", name=name), console=progress, transient=True)
        reached[name] = [levels_cleared(strategy, rules, game, levels) for game in seeds]
        net, median, survived = (
            statistics.mean(nets[name]),
            statistics.median(reached[name]),
            reached[name].count(levels),
        )
        table.add_row(
            name,
            f"{net:+.2f}",
            f"{seconds:.3f}",
            f"{median:g}",
            tr("{survived} of {games}", survived=survived, games=games),
        )
        if as_json:
            print_json(strategy=name, net=round(net, 3), seconds=round(seconds, 4), levels=median, survived=survived)
    if not as_json:
        console().print(table)
    if output:
        from tenwater_bot.ui.charts import comparison

        output.write(
            comparison(
                {tr("Net drops per board"): nets, tr("Levels cleared (stopped at {levels})", levels=levels): reached}
            )
        )
