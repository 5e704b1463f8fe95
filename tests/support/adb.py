"""A stand-in for the adb server, written from its protocol, with a page in a phone-sized Chromium as the screen.

A request is four hex digits of length and a service's name. The answer is OKAY or FAIL, and for most services a text
with its length. After `host:tport`, the connection belongs to a device, and a shell's output runs until it closes.
"""

import shlex
import socketserver
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import sync_playwright

from support import browsers
from tenwater_bot.devices.browser.loopback import LoopbackServer

SERIAL = "R58M12ABCDE"
POLICY = """WINDOW MANAGER POLICY STATE (dumpsys window policy)
    mAwake=true mScreenOnEarly=true mScreenOnFully=true
    KeyguardServiceDelegate
      showing={locked}
      screenState=SCREEN_STATE_{screen}
      KeyguardStateMonitor
        mIsShowing={locked}
"""
REFUSALS = {"unauthorized": "device unauthorized.", "offline": "device offline"}


class PageScreen:
    """A touch screen that shows a page. Playwright must be called from one thread."""

    def __init__(self, url, size=(360, 780), scale=3):
        self._thread, self.size, self._scale = ThreadPoolExecutor(1), size, scale
        self._call(self._open, url)

    def _call(self, function, *arguments):
        return self._thread.submit(function, *arguments).result()

    def _open(self, url):
        self._playwright = sync_playwright().start()
        browser = browsers.launch(self._playwright)
        viewport = {"width": self.size[0], "height": self.size[1]}
        self._page = browser.new_page(
            viewport=viewport, has_touch=True, is_mobile=True, device_scale_factor=self._scale
        )
        self._page.goto(url)

    @property
    def pixels(self):
        return tuple(self._scale * side for side in self.size)

    def png(self):
        return self._call(self._page.screenshot)

    def tap(self, x, y):
        zoom = self._scale * self._call(self._page.evaluate, "visualViewport.scale")
        self._call(self._page.touchscreen.tap, x / zoom, y / zoom)

    def turn(self):
        self.size = self.size[::-1]
        self._call(self._page.set_viewport_size, {"width": self.size[0], "height": self.size[1]})

    def close(self):
        self._call(self._playwright.stop)
        self._thread.shutdown()


class AdbServer(LoopbackServer):
    """`states` has each device by its serial. A screenshot is of the moment of its request, and takes `capture_s`."""

    def __init__(self, screen, capture_s=0):
        super().__init__(0, _Handler)
        self.screen, self.capture_s, self.states = screen, capture_s, {SERIAL: "device"}
        self.emulators = set()  # addresses that answer `host:connect`
        self.is_locked, self.is_on, self.takes_taps, self.failures = False, True, True, 0
        self.capture_times = []
        self.taps = []  # each with whether the screen was locked
        self.env = {"ANDROID_ADB_SERVER_HOST": "127.0.0.1", "ANDROID_ADB_SERVER_PORT": str(self.server_address[1])}

    def shell(self, words):
        width, height = self.screen.pixels
        match words:
            case ["screencap", "-p"]:
                return self._screencap()
            case ["input", "tap", x, y] if self.takes_taps:
                self.taps.append((int(x), int(y), self.is_locked))
                self.screen.tap(int(x), int(y))
                return b""
            case ["input", *_]:
                return (
                    b"java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission"
                )
            case ["dumpsys", "window", "policy"]:
                return POLICY.format(locked=str(self.is_locked).lower(), screen="ON" if self.is_on else "OFF").encode()
            case ["dumpsys", "display"]:
                return f"  mViewports=[DisplayViewport{{valid=true, orientation={int(width > height)}}}]\n".encode()
            case ["wm", "size"]:
                return f"Physical size: {min(width, height)}x{max(width, height)}\n".encode()
        return f"/system/bin/sh: {words[0]}: inaccessible or not found\n".encode()

    def _screencap(self):
        began = time.monotonic()
        if self.failures:
            self.failures -= 1
            return b"Capturing failed.\n"
        picture = self.screen.png()
        time.sleep(max(0, self.capture_s - (time.monotonic() - began)))
        self.capture_times.append(time.monotonic() - began)
        return picture


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        server, serial = self.server, None
        while length := self.rfile.read(4):
            service = self.rfile.read(int(length, 16)).decode()
            if service.startswith("host:tport:serial:"):
                serial = service.removeprefix("host:tport:serial:")
                if (state := server.states.get(serial)) != "device":
                    return self._answer(REFUSALS.get(state, f"device '{serial}' not found"), b"FAIL")
                self.wfile.write(b"OKAY" + (1).to_bytes(8, "little"))
            elif serial and service.startswith("shell:"):
                self.wfile.write(b"OKAY")
                output = server.shell(shlex.split(service.removeprefix("shell:")))
                return self.wfile.write(output if serial in server.states else output[: len(output) // 2])
            else:
                return self._serve_host(service)
        return None

    def _serve_host(self, service):
        states = self.server.states
        if service == "host:version":
            self._answer(f"{41:04x}")
        elif service in ("host:devices", "host:devices-l"):
            details = " product:beyond model:Stand_In transport_id:1" if service.endswith("-l") else ""
            self._answer("".join(f"{it}\t{state}{details * (state == 'device')}\n" for it, state in states.items()))
        elif service.startswith("host:connect:"):
            address = service.removeprefix("host:connect:")
            if address in self.server.emulators:
                states[address] = "device"
            self._answer(f"{'connected' if address in states else 'failed to connect'} to {address}")
        else:
            self._answer("unknown host service", b"FAIL")

    def _answer(self, text, status=b"OKAY"):
        self.wfile.write(status + b"%04x" % len(text.encode()) + text.encode())
