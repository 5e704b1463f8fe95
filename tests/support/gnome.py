"""A headless GNOME with its real portal, on buses of its own, and a user's hand on its mouse."""

import contextlib
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from jeepney import DBusAddress, MatchRule, message_bus, new_method_call
from jeepney.bus_messages import Monitoring
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from support.desk import Machine, wait_until
from tenwater_bot.devices.wayland.pipewire import VideoStream
from tenwater_bot.vision.text.ocr import find_text

MUTTER, PORTAL = "org.gnome.Mutter", "org.freedesktop.portal.Desktop"
BUS = """<busconfig><type>session</type><listen>unix:dir=%s</listen><policy context="default">
<allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>"""
FRACTIONS = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n"
HEADLESS = ("--wayland", "--headless", "--no-x11", "--sm-disable")
LEFT_BUTTON, ESCAPE = 0x110, 0xFF1B


def start_bus(machine, folder):
    """Start a bus that starts no service, and return its address."""
    config = Path(folder) / "bus.conf"
    config.write_text(BUS % folder)
    daemon = machine.start(["dbus-daemon", f"--config-file={config}", "--print-address"], stdout=subprocess.PIPE)
    return daemon.stdout.readline().strip()


class Gnome(Machine):
    """`compositor` is mutter, or the slower gnome-shell, which adds the top bar."""

    def __init__(self, home, *monitors, compositor="mutter"):
        super().__init__(home)
        folder = self.enter_context(
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        )  # a short path, for sockets
        settings = self.home / "config" / "glib-2.0" / "settings" / "keyfile"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(FRACTIONS)
        self.env |= {
            "DBUS_SESSION_BUS_ADDRESS": start_bus(self, folder),
            "DBUS_SYSTEM_BUS_ADDRESS": start_bus(self, folder),
            "XDG_RUNTIME_DIR": folder,
            "XDG_DATA_HOME": str(self.home / "data"),
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
            "GSETTINGS_BACKEND": "keyfile",
            "GSK_RENDERER": "cairo",
            "SDL_VIDEODRIVER": "wayland",
        }
        self._scale = 1
        self.bus = self.enter_context(open_dbus_connection(self.env["DBUS_SESSION_BUS_ADDRESS"]))
        self.pipewire = self.start(["pipewire"])
        wait_until((Path(folder) / "pipewire-0").exists, what="PipeWire")
        is_old = Path("/usr/share/wireplumber/policy.conf").exists()  # before WirePlumber 0.5
        self.start(["wireplumber", *(["-c", "policy.conf"] if is_old else ["-p", "policy"])])  # which opens no device
        sizes = [f"--virtual-monitor={size}" for size in monitors or ["1280x900"]]
        self.serve(f"{MUTTER}.RemoteDesktop", compositor, *HEADLESS, *sizes)
        wait_until((Path(folder) / "wayland-0").exists, what="the compositor")
        self.env["WAYLAND_DISPLAY"] = "wayland-0"
        self.serve("org.freedesktop.impl.portal.desktop.gnome", "/usr/libexec/xdg-desktop-portal-gnome")
        self.serve("org.freedesktop.impl.portal.PermissionStore", "/usr/libexec/xdg-permission-store")
        self.portal = self.serve(PORTAL, "/usr/libexec/xdg-desktop-portal")
        (self._hand,) = self.call("RemoteDesktop", "CreateSession")
        self.call("RemoteDesktop.Session", "Start", path=self._hand)
        self._buttons = []
        threading.Thread(target=self._count_buttons, daemon=True).start()

    def _count_buttons(self):
        rule = MatchRule(interface="org.freedesktop.portal.RemoteDesktop", member="NotifyPointerButton")
        with contextlib.suppress(OSError), open_dbus_connection(self.env["DBUS_SESSION_BUS_ADDRESS"]) as bus:
            bus.send_and_get_reply(Monitoring().BecomeMonitor([rule.serialise()]))
            while message := bus.receive():
                if rule.matches(message):
                    self._buttons.append(message.body[-1])

    @property
    def presses(self):
        """Through the portal, on any window."""
        return sum(self._buttons)

    @property
    def button_is_held(self):
        return 2 * self.presses != len(self._buttons)

    def window(self, *_):
        """Wayland tells no program about another's windows."""

    def serve(self, name, *command):
        process = self.start(command)
        wait_until(lambda: self.bus.send_and_get_reply(message_bus.NameHasOwner(name)).body[0], what=name)
        return process

    def call(self, interface, method, types=None, *arguments, path=None):
        service = interface.partition(".")[0]
        address = DBusAddress(path or f"/org/gnome/Mutter/{service}", f"{MUTTER}.{service}", f"{MUTTER}.{interface}")
        return unwrap_msg(self.bus.send_and_get_reply(new_method_call(address, method, types, arguments), timeout=20))

    def scale(self, *scales):
        """Set each monitor's scale, and put them in a row."""
        serial, monitors, *_ = self.call("DisplayConfig", "GetCurrentState")
        layout, x = [], 0
        for ((connector, *_), ((mode, width, *_, allowed, _), *_), _), scale in zip(monitors, scales, strict=True):
            scale = min(allowed, key=lambda it, scale=scale: abs(it - scale))
            layout.append((x, 0, scale, 0, not x, [(connector, mode, {})]))
            x += round(width / scale)
        self._scale = layout[0][2]
        self.call("DisplayConfig", "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})

    def screenshot(self):
        """The first monitor, straight from the compositor."""
        (session,) = self.call("ScreenCast", "CreateSession", "a{sv}", {})
        self.call("ScreenCast.Session", "RecordMonitor", "sa{sv}", "", {}, path=session)
        rule = MatchRule(type="signal", member="PipeWireStreamAdded")
        self.bus.send_and_get_reply(message_bus.AddMatch(rule))
        with self.bus.filter(rule) as signals:
            self.call("ScreenCast.Session", "Start", path=session)
            (node,) = self.bus.recv_until_filtered(signals, timeout=20).body
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(self.env["XDG_RUNTIME_DIR"] + "/pipewire-0")
        with contextlib.closing(VideoStream(connection.detach(), node)) as stream:
            wait_until(lambda: stream.picture is not None, what="a picture")
        self.call("ScreenCast.Session", "Stop", path=session)
        return stream.picture

    def find(self, words):
        """Wait for some words to show, and return where each line that starts with them is."""

        def places():
            lines = [it for it in find_text(self.screenshot()) if it.text.lower().startswith(words.lower())]
            return [[value / self._scale for value in it.box.centre] for it in lines]

        return wait_until(places, what=words)

    def consent(self, pointer=True, monitors=()):
        """Answer the portal's dialog. `monitors` are those to tick besides the first."""
        x, y = max(self.find("Share"))
        for number in monitors if self._is_blue(x, y) else (0, *monitors):
            self.click(*self.find("MetaVendor")[number])
        if pointer:
            wait_until(lambda: self._turn_on(x - 30, self.find("Allow remote")[0][1]), what="the switch")
        self.click(x, y)

    def _turn_on(self, x, y):
        """Click a switch, and return whether it is on. A busy desktop can miss the click."""
        self.click(x, y)
        time.sleep(1.5)
        return self._is_blue(x, y)

    def _is_blue(self, x, y):
        left, right, row = (round(it * self._scale) for it in (x - 20, x + 20, y))
        pixels = self.screenshot()[row, left:right].astype(int)
        return (pixels[:, 0] - pixels[:, 2]).max() > 130

    def press_key(self, symbol):
        for is_down in True, False:
            self.call("RemoteDesktop.Session", "NotifyKeyboardKeysym", "ub", symbol, is_down, path=self._hand)

    def move_by(self, x, y):
        self.call("RemoteDesktop.Session", "NotifyPointerMotionRelative", "dd", x, y, path=self._hand)

    def move(self, x, y):
        """By way of two edges, since only steps can be given. A corner would stop the bot."""
        for step in (-9000, 0), (x, 0), (0, -9000), (0, y):
            self.move_by(*step)

    def click(self, x, y):
        self.move(x, y)
        for is_down in True, False:
            time.sleep(0.15)
            self.call("RemoteDesktop.Session", "NotifyPointerButton", "ib", LEFT_BUTTON, is_down, path=self._hand)
