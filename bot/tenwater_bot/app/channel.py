"""The Play page's WebSocket: the run's state and picture go out, and the user's commands come in."""

import asyncio
import contextlib
import functools
import json
from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tenwater_bot.app.live import LiveRun
from tenwater_bot.app.replies import describe, in_thread, parse
from tenwater_bot.app.runner import Runner, RunOrder
from tenwater_bot.devices.watched import WatchedDriver
from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.operations.runs import Coordinate
from tenwater_bot.vision.geometry import Region

TICK_S = 0.04
RELOAD_S = 3.0  # for which the last page may be gone, before the run is stopped. The bot clicks nothing meanwhile


class Start(RunOrder):
    do: Literal["start"]


class Switch(BaseModel):
    do: Literal["pause", "pointing", "stop"]
    on: bool = True


class Answer(BaseModel):
    do: Literal["answer"]
    number: int
    answer: Annotated[int, Field(ge=0, le=MAX_TANK)] | None


class PointAt(BaseModel):
    do: Literal["point"]
    region: tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class Input(BaseModel):
    """What the user does to the game in the picture."""

    do: Literal["click", "wheel", "dialog"]
    at: tuple[Coordinate, Coordinate] = (0, 0)
    by: tuple[Coordinate, Coordinate] = (0, 0)
    accept: bool = False


class Command(RootModel[Annotated[Start | Switch | Answer | PointAt | Input, Field(discriminator="do")]]):
    """Any message from the page."""


class Channel:
    """Serves every open page of the app. When the last one closes, the run stops."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._pages = runner, 0
        self._countdown: asyncio.TimerHandle | None = None

    def route(self) -> WebSocketRoute:
        return WebSocketRoute("/api/live", self._serve)

    async def _serve(self, socket: WebSocket) -> None:
        await socket.accept()
        self._count_page(1)
        senders = [asyncio.create_task(send(socket)) for send in (self._send_states, self._send_pictures)]
        try:
            async for text in socket.iter_text():
                try:
                    await self._obey(parse(text, Command).root)
                except TenwaterError as error:
                    await socket.send_text(json.dumps({"error": describe(error)}))
        finally:
            self._count_page(-1)
            for sender in senders:
                sender.cancel()

    def _count_page(self, change: int) -> None:
        self._pages += change
        if self._countdown:
            self._countdown.cancel()
        if live := self._runner.live:
            live.controls.is_unwatched = not self._pages
            if not self._pages:
                self._countdown = asyncio.get_running_loop().call_later(RELOAD_S, live.stop, live.when_closed)

    async def _send_states(self, socket: WebSocket) -> None:
        sent = ""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it has closed
            while True:
                live = self._runner.live
                if (text := json.dumps({"run": live and live.state(), "mayStart": self._runner.may_start})) != sent:
                    await socket.send_text(sent := text)
                await asyncio.sleep(TICK_S)

    async def _send_pictures(self, socket: WebSocket) -> None:
        sent = None
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                live = self._runner.live
                if not (live and live.may_show_picture and (driver := live.driver)):
                    sent = None
                elif (shown := await in_thread(driver.preview)) and shown != sent:
                    sent, dialog = shown, shown.dialog and {"text": shown.dialog[0], "isQuestion": shown.dialog[1]}
                    picture = {"jpeg": shown.jpeg, "area": shown.area.rounded, "dialog": dialog}
                    await socket.send_text(json.dumps({"picture": picture}))
                await asyncio.sleep(TICK_S)

    async def _obey(self, command: Start | Switch | Answer | PointAt | Input) -> None:
        live = self._runner.live
        if isinstance(command, Start):
            self._runner.start(command)
        elif isinstance(command, Input):
            if live and (driver := live.driver) and not live.shares_desktop:
                await in_thread(functools.partial(_pass_on, command, driver))
        elif live:
            _control(command, live)


def _control(command: Switch | Answer | PointAt, live: LiveRun) -> None:
    controls, driver = live.controls, live.driver
    match command:
        case Switch(do="stop"):
            live.stop()
        case Switch(do="pause"):
            controls.is_paused = command.on
        case Switch():
            controls.is_pointing = command.on
        case Answer():
            live.answer(command.number, command.answer)
        case PointAt():
            controls.pointed, controls.is_pointing = Region(*command.region), False
    if driver:
        driver.user_resumes()


def _pass_on(command: Input, driver: WatchedDriver) -> None:
    if command.do == "click":
        driver.user_clicks(command.at)
    elif command.do == "wheel":
        driver.user_scrolls(command.at, *command.by)
    else:
        driver.user_answers(command.accept)
