"""The catalogue of messages: finding them in the code, checking their translations, and compiling them."""

import ast
import io
import json
import string
from collections.abc import Iterator
from pathlib import Path

import typer
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tenwater_bot.cli.help import help_texts
from tenwater_bot.cli.main import app
from tenwater_bot.translation import CATALOGUES, DOMAIN, LOCALES

ROOT = Path(__file__).resolve().parents[1]
FOLDER = CATALOGUES / LOCALES["zh"]
SOURCE = FOLDER / "LC_MESSAGES" / f"{DOMAIN}.po"
KEYWORDS = {"tr": None, "translatable": None, "tr_plural": (1, 2), "trPlural": (1, 2)}
EXTRACTORS = {".js": "javascript", ".html": "jinja2.ext:babel_extract"}
HELP = "bot/tenwater_bot/cli"


def messages_in_code() -> Catalog:
    """Return every message of the program, with the files that use it."""
    found = Catalog()
    for path in sorted(it for package in ("bot", "calibration") for it in (ROOT / package).rglob("*")):
        for message in _messages_in(path):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for text in help_texts(typer.main.get_command(app)):
        found.add(text, locations=[(HELP, None)])
    return found


def load() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file, abort_invalid=True)


def faults(wanted: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Yield each message that has no translation or has other placeholders in it, and each that is no longer used."""
    for message in _messages(wanted):
        translated = catalogue.get(_singular(message))
        if not translated or translated.id != message.id or translated.fuzzy or not _text(translated):
            yield f"no translation: {message.id}"
        elif _placeholders(_text(translated)) != _placeholders(_singular(message)):
            yield f"other placeholders: {message.id}"
    yield from (f"not used: {it.id}" for it in _messages(catalogue) if _singular(it) not in wanted)


def update(wanted: Catalog, catalogue: Catalog) -> bytes:
    """Bring the catalogue up to date with the code, and return it as a .po file."""
    created, revised = catalogue.creation_date, catalogue.revision_date
    catalogue.update(wanted, no_fuzzy_matching=True)
    catalogue.creation_date, catalogue.revision_date = created, revised
    write_po(source := io.BytesIO(), catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    return source.getvalue()


def compiled(wanted: Catalog, catalogue: Catalog) -> dict[Path, bytes]:
    """Return the files that the program reads: a .mo for Python, and the pages' own messages as JSON."""
    write_mo(machine := io.BytesIO(), catalogue)
    names = (_singular(it) for it in _messages(wanted) if any(path.endswith(".js") for path, _ in it.locations))
    pages = json.dumps({name: _text(catalogue[name]) for name in sorted(names)}, ensure_ascii=False, indent=0)
    return {SOURCE.with_suffix(".mo"): machine.getvalue(), FOLDER / "pages.json": f"{pages}\n".encode()}


def _messages_in(path: Path) -> Iterator[str | tuple[str, ...]]:
    if method := EXTRACTORS.get(path.suffix):
        yield from (it[1] for it in extract_from_file(method, path, KEYWORDS, options={"parse_template_string": True}))
    elif path.suffix == ".py":  # Babel's own extractor misses a call among the arguments of another
        calls = (it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Call))
        for call in sorted(calls, key=lambda it: it.lineno):
            if ast.unparse(call.func) in KEYWORDS and isinstance(call.args[0], ast.Constant):
                is_plural = KEYWORDS[ast.unparse(call.func)]
                yield tuple(it.value for it in call.args[:2]) if is_plural else call.args[0].value


def _messages(catalogue: Catalog) -> list[Message]:
    return [it for it in catalogue if it.id]


def _singular(message: Message) -> str:
    return message.id[0] if message.pluralizable else message.id


def _text(message: Message) -> str:
    """Return a translation. Chinese has one form for any number."""
    return message.string[0] if message.pluralizable else message.string


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}
    except ValueError:  # a brace has no partner
        return {(text,)}
