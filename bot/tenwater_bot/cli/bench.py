"""The `bench` command."""

import csv
import dataclasses
import io
import itertools
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import announce_compiling, console, print_json, warn
from tenwater_bot.escaping import escaped
from tenwater_bot.translation import tr

if TYPE_CHECKING:
    from tenwater_bot.operations.comparison import Difference, Trial

FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet runs a text that begins so

Results = dict[str, list[float]]  # by strategy


def bench(
    given: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            metavar="STRATEGY",
            help=f"{options.STRATEGY_HELP} Repeat it to compare several. Without it the built-in ones are compared.",
        ),
    ] = None,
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
    csv_file: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", help="Save a row for each board and game.", rich_help_panel=OUTPUT),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Compare ways of playing, on simulated games.

    Each strategy gets the same random boards and games. Net is the drops that a plan earns back, less its clicks.

    \b
      tenwater-bot bench --boards 20 --games 2 --plot bench.png
      tenwater-bot bench --strategy mine.py:choose --strategy greedy --csv out.csv
    """
    from rich.markup import escape
    from rich.progress import track

    from tenwater_bot.operations.comparison import board_trials, game_trials
    from tenwater_bot.operations.strategies import as_strategy
    from tenwater_bot.solver.strategies import built_in_strategies
    from tenwater_bot.storage.inputs import load_rules
    from tenwater_bot.storage.outputs import PICTURE, TRIALS, Outputs

    outputs = Outputs()
    picture, table = outputs.add_optional(plot, PICTURE), outputs.add_optional(csv_file, TRIALS)
    rules, names = load_rules(rules_name).resized(size), dict.fromkeys(given or built_in_strategies(budget, seed))
    strategies = [as_strategy(name, budget, seed) for name in names]
    announce_compiling()
    trials: dict[str, list[Trial]] = {}
    nets: Results = {}
    reached: Results = {}
    for strategy in strategies:
        name = strategy.name
        next(board_trials(strategy, rules, seed, 1))  # compiling is not timed
        work = itertools.chain(
            board_trials(strategy, rules, seed, boards), game_trials(strategy, rules, seed, games, levels)
        )
        label = escape(escaped(name))
        trials[name] = list(track(work, label, boards + games, console=console(stderr=True), transient=True))
        nets[name] = [trial.net for trial in trials[name] if trial.net is not None]
        reached[name] = [trial.levels for trial in trials[name] if trial.levels is not None]
        if errors := [trial.error for trial in trials[name] if trial.error]:
            warn(
                tr("Failures, each counted as a loss: {count}. The first: {error}", count=len(errors), error=errors[0])
            )
        if as_json:
            print_json(**_summary(trials[name]), differences=_differences_as_json(name, nets, reached))
    if not as_json:
        _show_summaries([_summary(own) for own in trials.values()], boards, games, levels)
        _show_differences(nets, reached)
    if table:
        table.write(_as_csv([trial for own in trials.values() for trial in own]))
    if picture:
        from tenwater_bot.ui.charts import comparison

        picture.write(
            comparison(
                {tr("Net drops per board"): nets, tr("Levels cleared (stopped at {levels})", levels=levels): reached}
            )
        )


def _summary(trials: Sequence["Trial"]) -> dict[str, Any]:
    """Return one strategy's figures, by their keys in JSON."""
    boards, games = ([trial for trial in trials if trial.kind == kind] for kind in ("board", "game"))
    return {
        "strategy": trials[0].strategy,
        "net": round(statistics.mean(trial.net or 0 for trial in boards), 3),
        "cleared": sum(trial.won for trial in boards),
        "seconds": round(statistics.mean(trial.seconds for trial in boards), 4),
        "levels": statistics.median(trial.levels or 0 for trial in games),
        "survived": sum(trial.won for trial in games),
        "failures": sum(bool(trial.error) for trial in trials),
    }


def _differences(name: str, nets: Results, reached: Results) -> dict[str, tuple["Difference", "Difference"]]:
    """Return a strategy's lead in net and in levels over each strategy before it."""
    from tenwater_bot.operations.comparison import difference

    earlier = itertools.takewhile(name.__ne__, nets)
    return {it: (difference(nets[name], nets[it]), difference(reached[name], reached[it])) for it in earlier}


def _differences_as_json(name: str, nets: Results, reached: Results) -> list[dict[str, Any]]:
    def keys(key: str, lead: "Difference") -> dict[str, Any]:
        return {key: round(lead.mean, 3), f"{key}_interval": lead.interval and [round(it, 3) for it in lead.interval]}

    leads = _differences(name, nets, reached).items()
    return [{"against": other, **keys("net", net), **keys("levels", levels)} for other, (net, levels) in leads]


def _show_summaries(summaries: list[dict[str, Any]], boards: int, games: int, levels: int) -> None:
    from rich.table import Column, Table

    table = Table(
        Column(tr("strategy"), overflow="fold"),
        tr("mean net"),
        tr("boards cleared"),
        tr("seconds a board"),
        tr("median levels (of {levels})", levels=levels),
        tr("games survived"),
    )
    for it in summaries:
        table.add_row(
            escaped(it["strategy"]),
            f"{it['net']:+.2f}",
            tr("{count} of {total}", count=it["cleared"], total=boards),
            f"{it['seconds']:.3f}",
            f"{it['levels']:g}",
            tr("{count} of {total}", count=it["survived"], total=games),
        )
    console().print(table)


def _show_differences(nets: Results, reached: Results) -> None:
    from rich.table import Column, Table

    def text(lead: "Difference") -> str:
        if not lead.interval:
            return f"{lead.mean:+.2f}"
        return tr(
            "{mean:+.2f} ({low:+.2f} to {high:+.2f})", mean=lead.mean, low=lead.interval[0], high=lead.interval[1]
        )

    names = (Column(heading, overflow="fold") for heading in (tr("strategy"), tr("against")))
    table = Table(*names, tr("lead in mean net"), tr("lead in mean levels"))
    for name in nets:
        for other, leads in _differences(name, nets, reached).items():
            table.add_row(escaped(name), escaped(other), *map(text, leads))
    if table.rows:
        console().print(table)
        console().print(tr("In brackets is the 95% confidence interval. If it includes 0, the lead may be luck."))


def _as_csv(trials: Sequence["Trial"]) -> bytes:
    def cell(value: object) -> object:
        if isinstance(value, str):
            return "'" * value.lstrip().startswith(FORMULA_STARTS) + escaped(value)
        return round(value, 6) if isinstance(value, float | bool) else value

    text = io.StringIO()
    columns = [field.name for field in dataclasses.fields(trials[0])]
    csv.writer(text).writerows([columns, *([cell(getattr(trial, name)) for name in columns] for trial in trials)])
    return text.getvalue().encode()
