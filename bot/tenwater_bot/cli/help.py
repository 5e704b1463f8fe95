"""Help pages and usage errors in the user's language, with the commands and the options grouped by task.

Typer's own are in English alone, and wrap Chinese at twice the terminal's width. Help texts need no mark for
translation: scripts/translations finds them with `help_texts`.
"""

import contextlib
import inspect
import shutil
import typing
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from typer.core import TyperCommand, TyperGroup
from typer.exceptions import TyperException

from tenwater_bot.errors import InputError
from tenwater_bot.translation import listed, sentences, tr, translatable
from tenwater_bot.ui.wrapping import pad, width, wrap

# The groups of commands and of options, in the order in which they are shown.
GROUPS = (
    PLAY := translatable("Play"),
    STUDY := translatable("Study a board or a past game"),
    TEACH := translatable("Teach the bot a game"),
    CHECK := translatable("Check this computer and the bot"),
    COMMANDS := translatable("Commands"),
    OPTIONS := translatable("Options"),
    PLACE := translatable("Where the game is"),
    MODE := translatable("How to play"),
    GAME := translatable("What you know about the game"),
    PRACTICE := translatable("The practice game"),
    LIMITS := translatable("When to stop"),
    ORIGINAL := translatable("From the original MATLAB program"),
    OUTPUT := translatable("What to show and save"),
)
EXAMPLES = "\b"  # in a docstring, the line before the examples
MAX_COLUMNS, MIN_COLUMNS, MAX_NAME_COLUMNS = 100, 50, 24


class _Translated:
    """What a command and a group of commands share."""

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        formatter.write("\n".join(_page(self, context)))

    def parse_args(self, context: Any, arguments: list[str]) -> Any:
        with _usage_errors(context):
            return super().parse_args(context, arguments)  # type: ignore[misc]


class Command(_Translated, TyperCommand):
    allow_extra_args = True  # so that `invoke` refuses them

    def invoke(self, context: Any) -> Any:
        if context.args:
            problem = tr("{argument!r} is one argument too many", argument=context.args[0])
            raise _usage_error(context, problem)
        return super().invoke(context)


class Group(_Translated, TyperGroup):
    def resolve_command(self, context: Any, arguments: list[str]) -> Any:
        if arguments[0] not in self.commands and not context.resilient_parsing:
            problem = tr("there is no command {name!r}", name=arguments[0])
            raise _usage_error(context, sentences(problem, _suggestion(get_close_matches(arguments[0], self.commands))))
        return super().resolve_command(context, arguments)


def help_texts(command: Any) -> Iterator[str]:
    """Yield each text of the help pages of a command and of those under it."""
    yield from _paragraphs(command)
    yield from (option.help for option in command.params if getattr(option, "help", None))
    for subcommand in getattr(command, "commands", {}).values():
        yield from help_texts(subcommand)


def _paragraphs(command: Any) -> list[str]:
    prose = inspect.cleandoc(command.help).partition(EXAMPLES)[0]
    return [" ".join(paragraph.split()) for paragraph in prose.strip().split("\n\n")]


def _page(command: Any, context: Any) -> Iterator[str]:
    columns = max(MIN_COLUMNS, min(MAX_COLUMNS, shutil.get_terminal_size().columns) - 2)
    arguments = [it.metavar for it in command.params if it.param_type_name == "argument"]
    words = [context.command_path, tr("[OPTIONS]"), *(it for it in arguments if it != "SERIAL")]
    yield tr("Usage: {command}", command=" ".join([*words, tr("COMMAND")] if isinstance(command, Group) else words))
    for paragraph in _paragraphs(command):
        yield from ["", *(f"  {line}" for line in wrap(tr(paragraph), columns - 2))]
    rows = [*_command_rows(command), *_option_rows(command, context)]
    for group in GROUPS:
        if own := [(name, text) for panel, name, text in rows if panel == group]:
            yield from ["", tr("{heading}:", heading=tr(group)), *_table(own, columns)]
    if examples := inspect.cleandoc(command.help).partition(EXAMPLES)[2].strip():
        yield from ["", tr("{heading}:", heading=tr("Examples")), *(f"  {it.strip()}" for it in examples.splitlines())]


def _command_rows(group: Any) -> Iterator[tuple[str, str, str]]:
    for name, command in getattr(group, "commands", {}).items():
        yield command.rich_help_panel or COMMANDS, name, tr(_paragraphs(command)[0])


def _option_rows(command: Any, context: Any) -> Iterator[tuple[str, str, str]]:
    for option in command.params:
        if option.param_type_name != "option" or option.hidden:
            continue
        text, default = tr(option.help), option.default
        if option.required:
            text += " " + tr("[required]")
        elif default is not None and default is not False:
            text += " " + tr("[default: {value}]", value=option.opts[0] if default is True else default)
        yield option.rich_help_panel or OPTIONS, option.get_help_record(context)[0], text
    yield OUTPUT, ", ".join(context.help_option_names), tr("Show this help.")


def _table(rows: Sequence[tuple[str, str]], columns: int) -> Iterator[str]:
    indent = 4 + max(width(name) for name, _ in rows if width(name) <= MAX_NAME_COLUMNS or len(rows) == 1)
    for name, text in rows:
        lines = [" " * indent + line for line in wrap(text, columns - indent)]
        yield from (
            [f"  {name}", *lines]
            if width(name) + 4 > indent
            else [pad(f"  {name}", indent) + lines[0][indent:], *lines[1:]]
        )


@contextlib.contextmanager
def _usage_errors(context: Any) -> Iterator[None]:
    try:
        yield
    except TyperException as error:
        if problem := _describe(error, context):
            raise _usage_error(context, problem) from None
        raise


def _describe(error: Any, context: Any) -> str:
    """Return what is wrong with a command line. Typer keeps the classes of its errors private, so their names tell."""
    match type(error).__name__:
        case "NoSuchOption":
            problem = tr("there is no option {option}", option=error.option_name)
            return sentences(problem, _suggestion(error.possibilities or ()))
        case "BadOptionUsage":
            if any(error.option_name in it.opts and not it.is_flag for it in context.command.params):
                return tr("{option} needs a value after it", option=error.option_name)
            return tr("{option} takes no value", option=error.option_name)
        case "MissingParameter":
            return tr("{name} is missing", name=_name(error.param))
        case "BadParameter":
            annotation = typing.get_type_hints(context.command.callback)[error.param.name]
            kinds = annotation, *typing.get_args(annotation)
            if int in kinds:
                return tr("{name} needs a whole number", name=_name(error.param))
            if float in kinds:
                return tr("{name} needs a number", name=_name(error.param))
            return tr("{name} cannot take that value", name=_name(error.param))
    return ""


def _suggestion(names: Sequence[str]) -> str:
    return tr("Perhaps you meant {options}", options=listed(sorted(names))) if names else ""


def _name(parameter: Any) -> str:
    return str(parameter.metavar if parameter.param_type_name == "argument" else parameter.opts[0])


def _usage_error(context: Any, problem: str) -> InputError:
    return InputError(sentences(problem, tr("See `{command} --help`", command=context.command_path)))
