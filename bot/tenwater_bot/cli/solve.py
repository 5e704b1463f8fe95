"""The `solve` command."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import ORIGINAL, OUTPUT
from tenwater_bot.cli.output import NO_ANSWER, announce_compiling, console, print_json, warn
from tenwater_bot.cli.startup import loading
from tenwater_bot.errors import InputError
from tenwater_bot.translation import listed, tr, translatable

if TYPE_CHECKING:
    from tenwater_bot.game.board import Board
    from tenwater_bot.game.rules import Rules
    from tenwater_bot.solver.plan import Plan
    from tenwater_bot.storage.outputs import Output
    from tenwater_bot.ui.animations import Step


RULES_SOURCES = {
    "given": translatable("rules {name} (given)"),
    "profile": translatable("rules {name} (from the profile)"),
    "assumed": translatable("rules {name} (assumed)"),
}


def solve(
    given: Annotated[str, options.argument("BOARD")],
    rules_name: options.OfflineRules = None,
    strategy: options.Strategy = "search",
    size: options.Size = None,
    tank: options.Tank = None,
    budget: options.Budget = 1.0,
    seed: options.Seed = None,
    profile: options.ProfileName = None,
    scores: Annotated[
        bool, typer.Option("--scores", help="Add the heuristic's scores for the first move.", rich_help_panel=ORIGINAL)
    ] = False,
    values: Annotated[
        bool,
        typer.Option(
            "--values", help="Add what each cell costs as the first click, against the best.", rich_help_panel=OUTPUT
        ),
    ] = False,
    step: Annotated[
        bool, typer.Option("--step", help="Show the plan one click per key press.", rich_help_panel=ORIGINAL)
    ] = False,
    play: Annotated[
        bool, typer.Option("--play", help="Show the plan one click every 0.5 s.", rich_help_panel=ORIGINAL)
    ] = False,
    heatmap: Annotated[
        Path | None,
        typer.Option(metavar="PNG", help="Save a heat map with the first click marked.", rich_help_panel=ORIGINAL),
    ] = None,
    gif: Annotated[
        Path | None,
        typer.Option(metavar="GIF", help="Save a looping heat map of every click.", rich_help_panel=ORIGINAL),
    ] = None,
    flight_gif: Annotated[
        Path | None,
        typer.Option(metavar="GIF", help="Save an animation of the droplets flying.", rich_help_panel=OUTPUT),
    ] = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Plan how to clear a board.

    BOARD is a screenshot, a file, - for standard input, preset1 to preset5, random, or the drops' sizes: rows of
    digits, joined by /. A typed board is 6x6 with sizes up to 4, unless --size, the rules or the profile say otherwise.

    A click is row,column, from 1 at the top left. Net is the drops that the plan earns back, less its clicks. Proven
    best means that no plan has a higher net; otherwise it says how much higher one can be at most.

    \b
      tenwater-bot solve shot.png
      tenwater-bot solve 043003/413323/312324/412442/021230/023220 --tank 7
    """
    from tenwater_bot.storage.inputs import load_rules
    from tenwater_bot.storage.outputs import ANIMATION, PICTURE, Outputs

    is_search = strategy == "search"
    if values and not is_search:
        raise InputError(
            tr("--values needs the search. Leave out --strategy; --scores gives the heuristic's own scores")
        )
    outputs = Outputs(given)
    pictures = [outputs.add_optional(*it) for it in ((heatmap, PICTURE), (gif, ANIMATION), (flight_gif, ANIMATION))]
    named = load_rules(rules_name) if rules_name else None
    with loading():
        boards, read, learnt = _boards(given, seed, profile, named, size)
    if len(boards) > 1 and any(pictures):
        raise InputError(
            tr("{given}: holds {count} boards, and a picture shows one. Give one board", given=given, count=len(boards))
        )

    with loading():  # only now, so that a bad file is refused without loading the compiler
        from tenwater_bot.game.board import CLASSIC
        from tenwater_bot.game.rules import ASSUMED, TICK
        from tenwater_bot.operations import plans
        from tenwater_bot.operations.strategies import as_strategy
        from tenwater_bot.play.planning.offline import games_cleared
        from tenwater_bot.solver import heuristic
        from tenwater_bot.ui.verdicts import plan_verdict

    player, assumed = as_strategy(strategy, budget, seed), ASSUMED if is_search else TICK
    rules, rules_source = (named, "given") if named else (learnt, "profile") if learnt else (assumed, "assumed")
    rules = rules.resized(size) if rules.shape != CLASSIC else rules
    boards = [rules.applied_to(board) for board in boards]
    tank, tank_source = (tank, "given") if tank is not None else (read, "assumed" if read is None else "read")
    announce_compiling()
    if strategy != "heuristic":
        tank = rules.payouts.start if tank is None else tank
    basis = {"rules": rules.name, "rules_source": rules_source, "tank": tank, "tank_source": tank_source}
    cleared = True
    for board in boards:
        drops = heuristic.MAX_CLICKS if tank is None else tank  # the original has no tank, so none is imposed on it
        if worth := plans.values(board, rules, drops, budget) if values else None:
            plan = worth.plan
        else:
            plan = plans.solve(board, rules, drops, budget, player)
        cleared &= plan.cleared
        games = games_cleared(board, plan.clicks, drops) if rules_source == "assumed" else None
        extra = {"scores": heuristic.scores(board)} if scores else {}
        if as_json:
            print_json(
                board=str(board),
                clicks=plan.clicks,
                net=plan.net,
                cleared=plan.cleared,
                proven=plan.proven,
                bound=plan.bound,
                winnable=plan.winnable,
                clears_in=games,
                max_size=board.shape.max_size,
                **basis,
                **extra,
                **({"values": worth.values, "bounds": worth.bounds, "disputed": worth.disputed} if worth else {}),
            )
        else:
            verdict = [plan_verdict(plan, rules, games, "" if is_search else strategy)]
            if is_search and games is not None and (games or plan.winnable is not False):
                verdict.append(tr("naming the rules with --rules may gain more"))
            if rules_source == "assumed" and board.shape != CLASSIC:
                verdict.append(
                    tr("a drop of size {max_size} is assumed to be the biggest", max_size=board.shape.max_size)
                )
            _show(board, plan, extra.get("scores"), [*verdict, _describe(rules, rules_source, tank, tank_source)])
            if worth:
                from tenwater_bot.ui.terminal import costs_text

                console().print(costs_text(board, worth), "", sep="\n")
        if step or play or any(pictures):
            from tenwater_bot.ui.animations import steps

            shown = list(steps(board, plan.clicks, rules, tank))
            _save_pictures(shown, rules, *pictures)
            if (step or play) and not as_json:
                _step_through(shown, on_key=step)
    raise typer.Exit(0 if cleared else NO_ANSWER)


def _boards(
    given: str, seed: int | None, profile: str | None, named: "Rules | None", size: str | None
) -> tuple[list["Board"], int | None, "Rules | None"]:
    """Return the boards that the argument names, the tank if a screenshot shows one, and the profile's rules."""
    from tenwater_bot.game.board import CLASSIC
    from tenwater_bot.storage.inputs import is_image, load_boards

    if not is_image(Path(given)):
        shape, learnt = CLASSIC, None
        if profile:
            from tenwater_bot.storage import profiles

            loaded = profiles.load(profiles.path_of(profile))
            shape, learnt = loaded.skin.shape, loaded.play.known_rules
        shape = named.shape if named and named.shape != CLASSIC else shape
        return load_boards(given, seed, shape.resized(size) if size else shape), None, learnt
    from tenwater_bot.operations.images import read_image

    seen = read_image(given, profile)
    if not seen.board:
        warn(tr("{subject}: {problem}", subject=given, problem=seen.why))
        raise typer.Exit(NO_ANSWER)
    if size and seen.board.shape.resized(size) != seen.board.shape:
        raise InputError(
            tr(
                "{given}: shows a board of {dimensions}, and --size says {size}. Leave out --size",
                given=given,
                dimensions=seen.board.shape.dimensions,
                size=size,
            )
        )
    return [seen.board], seen.tank, seen.rules


def _describe(rules: "Rules", rules_source: str, tank: int | None, tank_source: str) -> str:
    """Return the rules and the tank that a plan rests on, for people."""
    from tenwater_bot.ui.scoreboard import name_text, tank_text

    drops = tr("no tank") if tank is None else tank_text(tank, tank_source)
    return listed([tr(RULES_SOURCES[rules_source], name=name_text(rules.name)), drops])


def _show(board: "Board", plan: "Plan", scores: list[int] | None, notes: list[str]) -> None:
    from tenwater_bot.ui.terminal import beside, clicks_text

    lines = [
        str(board),
        tr("clicks {clicks}", clicks=clicks_text(plan.clicks)),
        tr("net {net:+}", net=plan.net),
        *notes,
    ]
    console().print(beside(board, plan.clicks[0] if plan.clicks else None, lines))
    columns = board.shape.columns
    for start in range(0, len(scores or []), columns):
        console().print("".join(f"{score:5}" for score in (scores or [])[start : start + columns]))
    console().print()


def _save_pictures(
    steps: list["Step"], rules: "Rules", heatmap: "Output | None", gif: "Output | None", flight: "Output | None"
) -> None:
    from tenwater_bot.ui import animations

    if heatmap:
        from tenwater_bot.ui.charts import heat_map

        heatmap.write(heat_map(*steps[0]))
    if gif:
        gif.write(animations.heat_map_gif(steps))
    if flight:
        flight.write(animations.flight_gif(steps, rules))


def _step_through(steps: list["Step"], on_key: bool) -> None:
    from tenwater_bot.ui.animations import STEP_MS
    from tenwater_bot.ui.terminal import board_text, scale_text

    for board, click, title in steps:
        console().print(title, board_text(board, click), scale_text(board.shape.max_size), "", sep="\n")
        if click and not on_key:
            time.sleep(STEP_MS / 1000)
        elif click:
            console().print(tr("Press a key for the next click, or q to stop."), style="dim")
            if (typer.getchar() if sys.stdin.isatty() else sys.stdin.readline()).startswith("q"):
                return
