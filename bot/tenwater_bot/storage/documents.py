"""Parsing versioned JSON documents, with errors that name the file, the place and the cause."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tenwater_bot.errors import InputError
from tenwater_bot.storage.files import decode_text

Model = TypeVar("Model", bound=BaseModel)


def parse_json(text: str, source: str, kind: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.colno}"
        raise InputError(f"{source}: damaged {kind}: not JSON, or cut off, at {place}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{source}: damaged {kind}: a number is too long or the nesting too deep") from None
    if not isinstance(data, dict):
        raise InputError(f"{source}: not a {kind}: a JSON object is expected")
    return data


def validate(data: object, model: type[Model], source: str, kind: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        raise InputError(f"{source}: damaged {kind}: {place + ': ' if place else ''}{first['msg']}") from None


def parse_document(content: bytes | str, model: type[Model], source: str, kind: str, newest: int) -> Model:
    data = parse_json(content if isinstance(content, str) else decode_text(content, source), source, kind)
    version = data.get("format")
    if version is None:
        raise InputError(f'{source}: not a {kind}: it has no "format" number')
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"{source}: this {kind} has format {version} and needs a newer tenwater-bot; this one reads up to {newest}"
        )
    return validate(data, model, source, kind)
