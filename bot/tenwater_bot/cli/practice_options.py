"""The options of the practice game, which `practice` and `demo` both take."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import PRACTICE
from tenwater_bot.errors import InputError
from tenwater_bot.translation import listed, tr


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=PRACTICE)


Text = str | None
GAME_OPTIONS: dict[str, tuple[Any, object]] = {  # each with its annotation and its default
    "skin": (Annotated[str, _option("NAME", "How the game looks: pond, garden, neon, paper or tiles.")], "pond"),
    "rules": (
        Annotated[
            str,
            _option(
                "RULES",
                "How droplets fly and what the game pays: practice, recursive, tick, ten-drops, bupt, flash or sds.",
            ),
        ],
        "practice",
    ),
    "size": (Annotated[Text, _option("ROWSxCOLUMNS", "The board's rows and columns, such as 7x6.")], None),
    "seed": (Annotated[int | None, _option("N", "The same number deals the same levels.")], None),
    "speed": (
        Annotated[
            float | None,
            options.number("TIMES", 0.1, 20, help="How fast the game animates; 1 is normal.", group=PRACTICE),
        ],
        None,
    ),
    "title": (
        Annotated[
            bool, typer.Option("--title", help="Begin with a title screen and instructions.", rich_help_panel=PRACTICE)
        ],
        False,
    ),
    "end": (Annotated[Text, _option("KIND", "What shows after a level: card, sign, picture, banner or alert.")], None),
    "counter": (
        Annotated[Text, _option("KIND", "How the drops left are shown: label, inline, words, flask or none.")],
        None,
    ),
    "pays": (
        Annotated[
            Text,
            _option(
                "KIND",
                "The drops that you get back: usual, nothing, reset (to 10 each level), cap (at most 12), "
                "carry (a quarter of a drop for each burst), or sudden (as usual, but spending the last drop loses).",
            ),
        ],
        None,
    ),
    "language": (
        Annotated[Text, _option("CODE", "The game's language, if not yours: en for English, or zh for Chinese.")],
        None,
    ),
}


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the game's options in place of its first parameter, which receives them checked."""
    _, *own = inspect.signature(command).parameters.values()
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    added = [inspect.Parameter(name, kind, annotation=it[0], default=it[1]) for name, it in GAME_OPTIONS.items()]

    @functools.wraps(command)
    def call(**given: Any) -> None:
        command(_checked({name: given.pop(name) for name in GAME_OPTIONS}), **given)

    call.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    call.__annotations__ = {it.name: it.annotation for it in (*own, *added)}
    return call


def _checked(game: dict[str, Any]) -> dict[str, object]:
    """Return the game's options, or raise if one has a value that the game does not know."""
    from tenwater_bot.game.board import CLASSIC
    from tenwater_bot.practice.server import CHOICES

    for name, choices in CHOICES.items():
        if game[name] not in (None, *choices):
            raise InputError(
                tr("--{name}: {value!r} is not one of {choices}", name=name, value=game[name], choices=listed(choices))
            )
    return game | {"size": game["size"] and CLASSIC.resized(game["size"]).dimensions}
