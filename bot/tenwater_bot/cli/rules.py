"""The `rules` commands."""

from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import Command, Group
from tenwater_bot.cli.output import announce_compiling, print_json, say, warn
from tenwater_bot.errors import InputError
from tenwater_bot.translation import tr

HELP = """Learn a game's rules.

The rules say how droplets fly and what the game pays back. `run` learns them by itself.

\b
  tenwater-bot rules fit moves.jsonl --out rules.json
"""
app = typer.Typer(cls=Group, help=HELP, no_args_is_help=True, rich_markup_mode=None)


@app.command(cls=Command)
def fit(
    given: Annotated[str, options.argument("MOVES")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the rules.")],
    as_json: options.Json = False,
) -> None:
    """Learn a game's rules from moves that were seen.

    MOVES is a recording of a run, or a file with one JSON move per line. The rules say how droplets fly and what the
    game pays back. Give the saved file to --rules.

    \b
      tenwater-bot rules fit moves.jsonl --out rules.json
    """
    from tenwater_bot.game.moves import in_shape
    from tenwater_bot.play.events import MoveResultEvent
    from tenwater_bot.storage.inputs import load_moves
    from tenwater_bot.storage.outputs import RULES, Outputs
    from tenwater_bot.storage.recordings import read_events, recording_at

    output = Outputs(given).add(out, RULES)
    if folder := recording_at(Path(given)):
        events = read_events(folder, frames=False)
        moves = [event.move for event in events if isinstance(event, MoveResultEvent) and not event.disturbed]
    else:
        moves = list(load_moves(given))
    moves = [move for move in moves if move.after]
    if not moves:
        raise InputError(tr("{given}: holds no move with a before, a click and an after", given=given))

    from tenwater_bot.learning.fit import agreement, fit_rules
    from tenwater_bot.learning.payouts import payouts_fit

    announce_compiling()
    rules = fit_rules(moves)
    fitting = in_shape(moves, rules.shape)
    if len(fitting) < len(moves):
        warn(
            tr(
                "{given}: {count} of its moves are left out, since the others are on {dimensions} boards with drops "
                "up to {max_size}",
                given=given,
                count=len(moves) - len(fitting),
                dimensions=rules.shape.dimensions,
                max_size=rules.max_size,
            )
        )
    moves, explains_tank = fitting, payouts_fit(fitting, rules.payouts)
    if not explains_tank:
        warn(
            tr(
                "{given}: no payouts that the bot knows fit the tank's readings, so these rules pay nothing",
                given=given,
            )
        )
    output.write(rules.model_dump_json(indent=2).encode() + b"\n")
    share, chains = agreement(moves, rules), sum(move.is_chain for move in moves)
    if as_json:
        print_json(
            agreement=round(share, 4), moves=len(moves), chains=chains, physics=rules.physics, payouts_fit=explains_tank
        )
    else:
        say(
            tr(
                "Saved {path}: {physics} physics that predict {share:.1%} of {moves} moves ({chains} chains).",
                path=out,
                physics=rules.physics,
                share=share,
                moves=len(moves),
                chains=chains,
            )
        )
