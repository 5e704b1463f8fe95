"""A stand-in for the desktop portal on a real bus, and for PipeWire, over a fake desktop. It follows GNOME's."""

import contextlib
import os
import tempfile
import threading
import uuid

from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.threading import ReceiveStopped, open_dbus_connection

from support.desk import Machine
from support.gnome import start_bus
from tenwater_bot.devices.base import bounds
from tenwater_bot.devices.wayland import screen
from tenwater_bot.devices.wayland.portal import NAME, PATH

SESSION = f"{PATH}/session/1"


class Refusal(Exception):
    pass


class FakePortal(Machine):
    """`answer` is the user's: "all", "no pointer", "refuse" or "fail". `asked` counts the dialogs."""

    def __init__(self, desktop, monkeypatch):
        super().__init__(".")
        self.desktop, self.answer, self.asked, self.held = desktop, "all", 0, False
        self.properties = {"AvailableCursorModes": 7, "AvailableSourceTypes": 3, "AvailableDeviceTypes": 7}
        self.shared, self.gives_tokens, self.streams = desktop.monitors(), True, []
        self._tokens, self._options, self.hides_pointer = {}, {}, False
        address = start_bus(self, self.enter_context(tempfile.TemporaryDirectory()))
        self._bus = self.enter_context(open_dbus_connection(address, enable_fds=True))
        self._bus.send(message_bus.RequestName(NAME))
        while self._bus.receive().body != (NAME,):
            pass
        threading.Thread(target=self._serve, daemon=True).start()
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        monkeypatch.setenv("WAYLAND_DISPLAY", f"stand-in-{os.getpid()}")
        monkeypatch.setattr(screen, "load_library", lambda: None)
        monkeypatch.setattr(screen, "VideoStream", lambda fd, node: Stream(self, fd, self.shared[node]))
        desktop.keep_time(monkeypatch)

    def end_sharing(self):
        self._bus.send(new_signal(DBusAddress(SESSION, interface="org.freedesktop.portal.Session"), "Closed"))
        self._settle()

    def vanish(self):
        self._bus.send(message_bus.ReleaseName(NAME))
        self._settle()

    def _settle(self):
        threading.Event().wait(0.2)

    def _serve(self):
        with contextlib.suppress(ReceiveStopped, OSError, ValueError):
            while call := self._bus.receive():
                if call.header.message_type is MessageType.method_call:
                    try:
                        getattr(self, call.header.fields[HeaderFields.member])(call, *call.body)
                    except (Refusal, KeyError) as error:
                        self._bus.send(new_error(call, "org.freedesktop.DBus.Error.Failed", "s", (str(error),)))

    def _reply(self, call, *result):
        self._bus.send(new_method_return(call, *result))

    def _respond(self, call, status=0, **results):
        request = DBusAddress(f"{PATH}/request/{uuid.uuid4().hex}", interface="org.freedesktop.portal.Request")
        self._bus.send(new_signal(request, "Response", "ua{sv}", (status, results)))  # before the reply, as it may be
        self._reply(call, "o", (request.object_path,))

    def Get(self, call, _, name):
        self._reply(call, "v", (("u", self.properties[name]),))

    def CreateSession(self, call, _):
        self._options, self.is_remote = {}, "RemoteDesktop" in call.header.fields[HeaderFields.interface]
        self._respond(call, session_handle=("s", SESSION))

    def SelectDevices(self, call, _, options):
        self._options |= {name: value for name, (_, value) in options.items()}
        if len(self._options.get("restore_token", "-" * 36)) != 36:
            raise Refusal("Restore token is not a valid UUID string")
        self._respond(call)

    def SelectSources(self, call, session, options):
        if self.is_remote and {"persist_mode", "restore_token"} & set(options):
            raise Refusal("Remote desktop sessions cannot persist")
        self.SelectDevices(call, session, options)

    def Start(self, call, *_):
        answer = self._tokens.pop(self._options.get("restore_token"), None)
        self.asked += not answer
        answer = answer or self.answer
        if answer in ("refuse", "fail"):
            return self._respond(call, 1 if answer == "refuse" else 2)
        streams = [(node, self.described(area)) for node, area in enumerate(self.shared)]
        results = {"streams": ("a(ua{sv})", streams), "devices": ("u", 2 * (self.is_remote and answer == "all"))}
        if self.gives_tokens and self._options.get("persist_mode") == 2:
            self._tokens[token := str(uuid.uuid4())] = answer
            results["restore_token"] = "s", token
        return self._respond(call, **results)

    def described(self, area):
        return {"position": ("(ii)", area.rounded[:2]), "size": ("(ii)", area.rounded[2:])}

    def OpenPipeWireRemote(self, call, *_):
        with tempfile.TemporaryFile() as file:
            self._reply(call, "h", (file,))

    def NotifyPointerMotionAbsolute(self, call, _session, _options, node, x, y):
        area = self.shared[node]
        if not (0 <= x < area.width and 0 <= y < area.height):
            raise Refusal("Invalid position")
        self.desktop.move(area.x + x / self.desktop.scales[area], area.y + y / self.desktop.scales[area])
        self._reply(call)

    def NotifyPointerMotion(self, call, _session, _options, x, y):
        self.desktop.move(self.desktop.at[0] + x, self.desktop.at[1] + y)
        self._reply(call)

    def NotifyPointerButton(self, call, _session, _options, button, state):
        self.held = bool(state)
        if state and button == 0x110:
            self.desktop.click(self.desktop.at)
        self._reply(call)


class PlasmaPortal(FakePortal):
    """KDE's, after `waylandintegration.cpp` of its portal, and KWin's `screencaststream.cpp` and `hidecursor.cpp`.

    It gives no position. An absolute move is in the compositor's units. A hidden pointer is left out of the streams,
    and any motion shows it again. Release 5.27.5 gives sizes in pixels, and puts absolute moves on the last monitor.
    """

    is_5_27_5 = False

    def described(self, area):
        return {"size": ("(ii)", area.scaled(self.desktop.scales[area] if self.is_5_27_5 else 1).rounded[2:])}

    def NotifyPointerMotionAbsolute(self, call, _session, _options, node, x, y):
        area = self.shared[-1 if self.is_5_27_5 else node]
        self._move(call, area.x + x, area.y + y)

    def NotifyPointerMotion(self, call, _session, _options, x, y):
        self._move(call, self.desktop.at[0] + x, self.desktop.at[1] + y)

    def _move(self, call, x, y):
        whole = bounds(self.desktop.monitors())
        self.desktop.move(int(min(max(x, 0), whole.right - 1)), int(min(max(y, 0), whole.height - 1)))
        self.hides_pointer = False
        self._reply(call)


class Stream:
    may_be_stale = False

    def __init__(self, portal, fd, area):
        os.close(fd)
        self._desktop, self._area, self.has_ended, self.is_closed = portal.desktop, area, False, False
        self._portal = portal
        portal.streams.append(self)

    @property
    def picture(self):
        return self._desktop.capture(self._area).pixels

    @property
    def cursor(self):
        (x, y), scale = self._desktop.at, self._desktop.scales[self._area]
        on_it = self._area.contains(x, y) and not self._portal.hides_pointer
        return (int((x - self._area.x) * scale), int((y - self._area.y) * scale)) if on_it else None

    def close(self):
        self.is_closed = True
