"""A session of the desktop portal: the user's consent, the monitors that are shared, and the pointer."""

import contextlib
import itertools
import logging
import os
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, Message, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from tenwater_bot.devices.base import ConsentStore
from tenwater_bot.errors import DesktopError
from tenwater_bot.packages import PIPEWIRE, PORTAL, PORTAL_BACKENDS, how_to_install
from tenwater_bot.translation import sentences, tr, translatable

NAME, PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
REMOTE_DESKTOP, SCREEN_CAST = "org.freedesktop.portal.RemoteDesktop", "org.freedesktop.portal.ScreenCast"
POINTER, MONITOR, PRIMARY_BUTTON, UNTIL_REVOKED = 2, 1, 0x110, 2
CURSOR_HIDDEN, CURSOR_AS_DATA = 1, 4
GRANTED, REFUSED = 0, 1
CALL_S = 40.0  # the portal may have to start, and it waits 25 s for a backend that does not
DIALOG_SHOWS_S, CONSENT_S = 1.0, 300.0
POLL_S = 0.005
OWN_BROWSER = translatable("`run --url ADDRESS` plays a web game without the desktop")
ENDED = translatable("the sharing of the screen was ended. Run the command again to share it anew")

Options = dict[str, tuple[str, object]]

log = logging.getLogger(__name__)


class Source(NamedTuple):
    """A monitor that is shared. The portal need not give its position and size."""

    node: int
    position: tuple[int, int] | None
    size: tuple[int, int] | None


class Portal:
    """One session. With `wants_pointer` it asks for remote control, and else for the picture alone."""

    def __init__(self, wants_pointer: bool, tokens: ConsentStore) -> None:
        self._wants_pointer, self._tokens = wants_pointer, tokens
        self._interface = REMOTE_DESKTOP if wants_pointer else SCREEN_CAST
        self._session, self._has_ended, self.has_pointer = "", False, False
        self._numbers, self._signals = itertools.count(), deque[Message]()
        try:
            self._bus = open_dbus_connection(enable_fds=True)
        except (KeyError, OSError, RuntimeError, ValueError):
            raise DesktopError(
                sentences(
                    tr(
                        "this Wayland session has no D-Bus session bus, on which to ask for the screen. "
                        "Run this as the desktop's user, in one of its terminals"
                    ),
                    tr(OWN_BROWSER),
                )
            ) from None
        self._bus.filter(MatchRule(type="signal"), queue=self._signals)

    def close(self) -> None:
        """Leave the bus, at which the portal ends the session and takes down its dialog."""
        self._bus.close()

    def start(self) -> list[Source]:
        """Ask for consent, or restore it, and return the monitors."""
        departures = MatchRule(type="signal", sender=message_bus.bus_name, member="NameOwnerChanged")
        departures.add_arg_condition(0, NAME)
        for rule in departures, MatchRule(type="signal", sender=NAME, path_namespace=PATH):
            self._send(message_bus.AddMatch(rule))
        cursor_mode = self._cursor_mode()
        token = self._tokens.load(self._wants_pointer)
        self._tokens.save(self._wants_pointer, None)  # a token serves once
        try:
            self._select(cursor_mode, token)
            prompt = tr("The desktop asks what to share. Choose the monitor with the game.")
            if self._wants_pointer:
                prompt = tr(
                    'The desktop asks what to share. Choose the monitor with the game, and turn on "Allow remote '
                    'interaction".'
                )
            granted = self._request(self._interface, "Start", "os", (self._session, ""), {}, prompt)
        except DBusErrorResponse as error:
            raise _failure(error) from None
        self.has_pointer = bool(granted.get("devices", 0) & POINTER)
        sources = [Source(node, *map(_plain(it).get, ("position", "size"))) for node, it in granted.get("streams", ())]
        if not sources:
            raise DesktopError(tr("no monitor was shared. Run the command again, and choose the one with the game"))
        if self.has_pointer == self._wants_pointer:  # half a consent must be asked for again
            self._tokens.save(self._wants_pointer, granted.get("restore_token"))
        return sources

    def connect_pipewire(self) -> int:
        """Return a new connection, on which PipeWire offers the monitors."""
        return int(self._use(SCREEN_CAST, "OpenPipeWireRemote")[0].to_raw_fd())

    def move(self, node: int, x: float, y: float) -> None:
        self._use(REMOTE_DESKTOP, "NotifyPointerMotionAbsolute", "udd", node, x, y)

    def move_by(self, x: float, y: float) -> None:
        self._use(REMOTE_DESKTOP, "NotifyPointerMotion", "dd", x, y)

    def set_button(self, is_down: bool) -> None:
        self._use(REMOTE_DESKTOP, "NotifyPointerButton", "iu", PRIMARY_BUTTON, int(is_down))

    def check(self, wait_s: float = 0) -> None:
        """Raise DesktopError if the session has ended, or ends within a wait."""
        self._response(None, wait_s)

    def wait_until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Return whether a condition comes to hold in time. Raise DesktopError if the session ends meanwhile."""
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline:
            self.check(POLL_S)
        return bool(condition())

    def _cursor_mode(self) -> int:
        """Return how the pointer is to be shared. Raise DesktopError if this desktop's portal lacks what is needed."""
        modes = self._property(SCREEN_CAST, "AvailableCursorModes")
        if not modes or not self._property(SCREEN_CAST, "AvailableSourceTypes") & MONITOR:
            raise DesktopError(
                sentences(tr("this Wayland desktop has no portal that shares the screen"), _portal_fix())
            )
        if not self._wants_pointer:
            return CURSOR_HIDDEN
        if not self._property(REMOTE_DESKTOP, "AvailableDeviceTypes") & POINTER:
            raise DesktopError(
                sentences(
                    tr("this Wayland desktop has no portal that moves the pointer. `run --hint` can still advise you"),
                    tr(OWN_BROWSER),
                )
            )
        if not modes & CURSOR_AS_DATA:
            raise DesktopError(
                sentences(
                    tr("this Wayland desktop does not tell where the pointer is, so you could not stop the bot"),
                    tr(OWN_BROWSER),
                )
            )
        return CURSOR_AS_DATA

    def _property(self, interface: str, name: str) -> int:
        properties = DBusAddress(PATH, NAME, "org.freedesktop.DBus.Properties")
        with contextlib.suppress(DBusErrorResponse):
            return int(self._send(new_method_call(properties, "Get", "ss", (interface, name)))[0][1])
        return 0

    def _select(self, cursor_mode: int, token: str | None) -> None:
        """Open a session, and say what it is to share. A token that the portal rejects is done without."""
        created = self._request(self._interface, "CreateSession", "", (), {"session_handle_token": self._name()})
        self._session = created["session_handle"]
        lasting: Options = {"persist_mode": ("u", UNTIL_REVOKED), **({"restore_token": ("s", token)} if token else {})}
        sources: Options = {"types": ("u", MONITOR), "multiple": ("b", True), "cursor_mode": ("u", cursor_mode)}
        try:
            if self._wants_pointer:
                devices = {"types": ("u", POINTER), **lasting}
                self._request(REMOTE_DESKTOP, "SelectDevices", "o", (self._session,), devices)
            else:
                sources |= lasting
            self._request(SCREEN_CAST, "SelectSources", "o", (self._session,), sources)
        except DBusErrorResponse:
            if not token:
                raise
            self._select(cursor_mode, None)

    def _name(self) -> tuple[str, str]:
        return "s", f"tenwater{next(self._numbers)}"

    def _request(
        self, interface: str, method: str, types: str, arguments: tuple[str, ...], options: Options, prompt: str = ""
    ) -> dict[str, Any]:
        """Call a method whose answer comes later, as a signal. `prompt` is logged if that takes a while."""
        body = *arguments, {**options, "handle_token": self._name()}
        (request,) = self._send(new_method_call(DBusAddress(PATH, NAME, interface), method, types + "a{sv}", body))
        if not (response := self._response(request, DIALOG_SHOWS_S)):
            if prompt:
                log.warning(prompt)
            response = self._response(request, CONSENT_S)
        if not response:
            raise DesktopError(
                tr("the request to share the screen had no answer in {seconds:g} s. Run this again", seconds=CONSENT_S)
            )
        if response[0] != GRANTED:
            problem = (
                tr("the request to share the screen was refused")
                if response[0] == REFUSED
                else tr("the request to share the screen was closed, or the desktop could not meet it")
            )
            raise DesktopError(sentences(problem, tr("Run this again and allow it"), tr(OWN_BROWSER)))
        return _plain(response[1])

    def _response(self, request: str | None, wait_s: float) -> tuple[int, Options] | None:
        """Take signals until a request's response comes, or the wait is over."""
        deadline = time.monotonic() + wait_s
        while not self._has_ended:
            try:
                signal = self._bus.recv_until_filtered(self._signals, timeout=max(deadline - time.monotonic(), 0))
            except TimeoutError:
                return None
            except OSError:
                break
            member, path = (signal.header.fields[it] for it in (HeaderFields.member, HeaderFields.path))
            if (member, path) == ("Response", request):
                return signal.body[0], signal.body[1]
            if (member, path) == ("Closed", self._session) or (member == "NameOwnerChanged" and not signal.body[2]):
                self._has_ended = True
                self._tokens.save(self._wants_pointer, None)  # whoever ends the sharing is asked again
        raise DesktopError(tr(ENDED))

    def _use(self, interface: str, method: str, types: str = "", *arguments: float) -> tuple[Any, ...]:
        """Call a method of the running session."""
        self.check()
        body = self._session, {}, *arguments
        try:
            return self._send(new_method_call(DBusAddress(PATH, NAME, interface), method, "oa{sv}" + types, body))
        except DBusErrorResponse as error:
            self.check(DIALOG_SHOWS_S)  # the signal that explains it may be on its way
            raise _failure(error) from None

    def _send(self, message: Message) -> tuple[Any, ...]:
        try:
            return tuple(unwrap_msg(self._bus.send_and_get_reply(message, timeout=CALL_S)))
        except OSError:
            raise DesktopError(
                sentences(tr("the desktop's portal does not answer. Log in again"), tr(OWN_BROWSER))
            ) from None


def _plain(options: Options) -> dict[str, Any]:
    return {name: value for name, (_, value) in options.items()}


def _failure(error: DBusErrorResponse) -> DesktopError:
    return DesktopError(
        sentences(
            tr("the desktop's portal failed ({cause})", cause=error.data[0] if error.data else error.name),
            tr(OWN_BROWSER),
        )
    )


def _portal_fix() -> str:
    """Return how to get a portal on a desktop that has one, and what to do without."""
    desktops = os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    if backend := next(filter(None, map(PORTAL_BACKENDS.get, desktops)), None):
        return sentences(how_to_install([PORTAL, backend, PIPEWIRE]), tr("Then log in again"), tr(OWN_BROWSER))
    return tr(OWN_BROWSER)
