"""Turning plain functions into routes that take and give JSON."""

import json
import logging
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from typing import TypeVar

import anyio.to_thread
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from tenwater_bot.errors import TenwaterError, describe_failure
from tenwater_bot.storage.documents import parse_json, validate
from tenwater_bot.translation import tr

MAX_MESSAGE_BYTES = 256 << 10  # of any request but an upload

Model = TypeVar("Model", bound=BaseModel)
Result = TypeVar("Result")

log = logging.getLogger(__name__)


async def in_thread(work: Callable[[], Result]) -> Result:
    """Do slow work on another thread. If the request is given up, the work is not waited for."""
    return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)


def as_json(data: object, status: int = 200) -> Response:
    """Return a reply in ASCII, which can hold any file's name."""
    return Response(json.dumps(data), status, media_type="application/json")


def parse(text: str, model: type[Model]) -> Model:
    source = tr("the page")
    return validate(parse_json(text, source, "request"), model, source, "request")


def get(path: str, answer: Callable[..., object]) -> Route:
    """Return a route that calls a function with the parts of its path."""

    async def endpoint(request: Request) -> Response:
        return as_json(await in_thread(lambda: answer(**request.path_params)))

    return Route(path, endpoint)


def post(path: str, model: type[Model], answer: Callable[[Model], object]) -> Route:
    """Return a route that calls a function with the request's JSON."""

    async def endpoint(request: Request) -> Response:
        given = parse((await request.body()).decode(errors="replace"), model)
        return as_json(await in_thread(lambda: answer(given)))

    return Route(path, endpoint, methods=["POST"])


def upload(path: str, max_bytes: int, answer: Callable[[bytes, str], object]) -> Route:
    """Return a route that calls a function with a file and its name. One past the limit is refused unread."""

    async def endpoint(request: Request) -> Response:
        content, name = await request.body(), request.query_params.get("name", tr("the file"))[:200]
        return as_json(await in_thread(lambda: answer(content, name)))

    return Route(path, endpoint, methods=["POST"], max_body_size=max_bytes)


def stream(path: str, model: type[Model], answer: Callable[[Model, Callable[[], bool]], Iterator[object]]) -> Route:
    """Return a route that sends a line for each new answer. The function is told once the page has hung up."""

    async def lines(given: Model) -> AsyncIterator[str]:
        has_hung_up, last = threading.Event(), None
        answers = answer(given, has_hung_up.is_set)
        try:
            while (data := await in_thread(lambda: next(answers, None))) is not None:
                if data != last:
                    yield json.dumps(last := data) + "\n"
        except Exception as error:
            yield json.dumps({"error": describe(error)}) + "\n"
        finally:
            has_hung_up.set()

    async def endpoint(request: Request) -> Response:
        given = parse((await request.body()).decode(errors="replace"), model)
        return StreamingResponse(lines(given), media_type="application/x-ndjson")

    return Route(path, endpoint, methods=["POST"])


def describe(error: BaseException) -> str:
    """Return what to tell the user about an error."""
    if isinstance(error, TenwaterError):
        return str(error)
    log.debug("internal error", exc_info=error)
    return describe_failure(error)


async def explain(_: Request, error: Exception) -> Response:
    return as_json({"error": describe(error)}, 400 if isinstance(error, TenwaterError) else 500)
