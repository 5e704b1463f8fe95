"""Checking a caller's arguments, so that every bad one raises InputError."""

import functools
import inspect
import reprlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ParamSpec, TypeVar

from pydantic import ConfigDict, Field, GetPydanticSchema, InstanceOf, ValidationError, validate_call

from tenwater_bot.errors import InputError
from tenwater_bot.game.rules import MAX_TANK, Rules
from tenwater_bot.storage.inputs import load_rules
from tenwater_bot.translation import tr

AS_GIVEN = GetPydanticSchema(lambda *_: {"type": "any"})  # for an argument that its function checks itself
Tank = Annotated[int, Field(ge=0, le=MAX_TANK)]
Count = Annotated[int, Field(ge=1)]
Duration = Annotated[float, Field(ge=0, allow_inf_nan=False)]
RulesLike = str | Path | InstanceOf[Rules]

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def checked(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Hold a function's arguments to its annotations."""
    validated = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
    signature, name = inspect.signature(function), function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
        try:
            given = signature.bind(*arguments, **options).arguments
        except TypeError as error:
            raise InputError(f"{name}: {error}") from None
        try:
            return validated(*arguments, **options)
        except ValidationError as error:
            first = error.errors()[0]
            key = first["loc"][0] if isinstance(first["loc"][0], str) else list(given)[first["loc"][0]]
            cause = first["msg"].replace("Input should", "it should")
            raise InputError(
                tr(
                    "{name}: {key} cannot be {value}: {cause}",
                    name=name,
                    key=key,
                    value=reprlib.repr(first["input"]),
                    cause=cause,
                )
            ) from None

    return call


def as_rules(given: RulesLike) -> Rules:
    return given if isinstance(given, Rules) else load_rules(given)
