"""Parsing versioned JSON documents, with errors that name the file, the place and the cause."""

import json
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from tenwater_bot.errors import InputError
from tenwater_bot.storage.files import decode_text
from tenwater_bot.translation import tr, translatable

Model = TypeVar("Model", bound=BaseModel)


class Kind(NamedTuple):
    """What is said of a document that is damaged, and of one that is something else."""

    damaged: str
    foreign: str


KINDS = {
    "profile": Kind(translatable("damaged profile"), translatable("not a profile")),
    "rules file": Kind(translatable("damaged rules file"), translatable("not a rules file")),
    "recording": Kind(translatable("damaged recording"), translatable("not a recording")),
    "history": Kind(translatable("damaged history"), translatable("not a history")),
    "move": Kind(translatable("damaged move"), translatable("not a move")),
    "request": Kind(translatable("damaged request"), translatable("not a request")),
}


def damaged(source: str, kind: str, cause: str) -> InputError:
    """Return the error for a damaged document. `kind` is a key of KINDS."""
    return _refusal(source, KINDS[kind].damaged, cause)


def _refusal(source: str, problem: str, cause: str) -> InputError:
    return InputError(tr("{source}: {problem}: {cause}", source=source, problem=tr(problem), cause=cause))


def parse_json(text: str, source: str, kind: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = tr("not JSON, or cut off, at column {column}", column=error.colno)
        if "\n" in text.strip():
            cause = tr("not JSON, or cut off, at line {line}, column {column}", line=error.lineno, column=error.colno)
        raise damaged(source, kind, cause) from None
    except (ValueError, RecursionError):
        raise damaged(source, kind, tr("a number is too long or the nesting too deep")) from None
    if not isinstance(data, dict):
        raise _refusal(source, KINDS[kind].foreign, tr("a JSON object is expected"))
    return data


def validate(data: object, model: type[Model], source: str, kind: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        cause = (
            tr("this field is missing") if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        )
        raise damaged(
            source, kind, tr("{subject}: {problem}", subject=place, problem=cause) if place else cause
        ) from None


def parse_document(content: bytes | str, model: type[Model], source: str, kind: str, newest: int) -> Model:
    data = parse_json(content if isinstance(content, str) else decode_text(content, source), source, kind)
    version = data.get("format")
    if version is None:
        raise _refusal(source, KINDS[kind].foreign, tr('it has no "format" number'))
    if isinstance(version, int) and version > newest:
        raise InputError(
            tr(
                "{source}: has format {version} and needs a newer tenwater-bot; this one reads up to {newest}",
                source=source,
                version=version,
                newest=newest,
            )
        )
    return validate(data, model, source, kind)
