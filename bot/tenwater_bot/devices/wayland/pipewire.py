"""A monitor's video stream, through libpipewire.

GStreamer's command line could bring the pictures, but not the pointer's position, which the pause and the stop need.
"""

import contextlib
import ctypes
import functools
import threading
import time
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from typing import Any

import cv2
import numpy as np

from tenwater_bot.devices.wayland import spa
from tenwater_bot.errors import DesktopError
from tenwater_bot.packages import PIPEWIRE, how_to_install
from tenwater_bot.translation import sentences, tr
from tenwater_bot.vision.geometry import Array, Point

LIBRARY = "libpipewire-0.3.so.0"
ERROR, UNCONNECTED, STREAMING = -1, 0, 3  # states of a stream
HEARTBEAT_S = 0.05
MAX_STALL_S = spa.WANTED_BUFFERS / spa.FRAMES_PER_S  # after which the buffers may be full, and pictures are dropped
INPUT = 0
AUTOCONNECT, MAP_BUFFERS, DONT_RECONNECT = 1, 4, 128
PROPERTIES = b"media.type=Video media.category=Capture media.role=Screen"
FUNCTIONS: dict[str, tuple[Any, ...]] = {  # the result's type, then the arguments'
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_thread_loop_lock": (None, c_void_p),
    "pw_thread_loop_unlock": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, c_size_t),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, c_void_p, c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, c_uint32, c_int, c_void_p, c_uint32),
    "pw_stream_update_params": (c_int, c_void_p, c_void_p, c_uint32),
    "pw_stream_set_active": (c_int, c_void_p, c_bool),
    "pw_stream_dequeue_buffer": (POINTER(POINTER(spa.Buffer)), c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
}
OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
OnBuffers = CFUNCTYPE(None, c_void_p)


class Events(ctypes.Structure):
    """Version 0 of `pw_stream_events`."""

    _fields_ = (
        ("version", c_uint32), ("destroy", c_void_p), ("state_changed", OnState), ("control_info", c_void_p),
        ("io_changed", c_void_p), ("param_changed", OnParameter), ("add_buffer", c_void_p), ("remove_buffer", c_void_p),
        ("process", OnBuffers), ("drained", c_void_p),
    )  # fmt: skip


@functools.cache
def load_library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(LIBRARY)
    except OSError:
        raise DesktopError(
            sentences(
                tr("Wayland shares the screen through PipeWire, and {library} is missing", library=LIBRARY),
                how_to_install([PIPEWIRE]),
            )
        ) from None
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    library.pw_init(None, None)
    return library


class VideoStream:
    """The latest picture of a monitor, and where the pointer is in it. PipeWire's own thread keeps them up to date.

    A picture comes only when the screen changes. `fd` is a connection to PipeWire, which the stream takes over.
    """

    def __init__(self, fd: int, node: int) -> None:
        self.picture: Array | None = None
        self.cursor: Point | None = None
        self.has_ended = self.is_streaming = False
        self._beat_at, self._has_stalled = time.monotonic(), False
        self._format = spa.BGRX, 0, 0
        self._library, self._closer = load_library(), contextlib.ExitStack()
        self._events = Events(
            state_changed=OnState(self._on_state),
            param_changed=OnParameter(self._on_parameter),
            process=OnBuffers(self._on_buffers),
        )
        self._hook = (c_void_p * 16)()  # PipeWire's to fill
        try:
            self._connect(fd, node)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closer.close()

    @property
    def may_be_stale(self) -> bool:
        """Return whether this process has stood still, as by Ctrl-Z, for so long that a picture may have been lost."""
        return time.monotonic() - self._beat_at > MAX_STALL_S or self._has_stalled

    def renew(self, wait_until: Callable[[Callable[[], bool]], bool]) -> bool:
        """Pause and resume the stream, at which the desktop sends the screen as it is. Return whether that came."""
        self._set_active(False)
        wait_until(lambda: not self.is_streaming)
        self._beat_at, self._has_stalled, old = time.monotonic(), False, self.picture
        self._set_active(True)
        has_come = wait_until(lambda: self.picture is not old)
        self._has_stalled |= not has_come
        return has_come

    def _set_active(self, is_active: bool) -> None:
        self._library.pw_thread_loop_lock(self._loop)
        try:
            self._library.pw_stream_set_active(self._stream, is_active)
        finally:
            self._library.pw_thread_loop_unlock(self._loop)

    def _beat(self, closed: threading.Event) -> None:
        while not closed.wait(HEARTBEAT_S):
            self._has_stalled = self.may_be_stale
            self._beat_at = time.monotonic()

    def _connect(self, fd: int, node: int) -> None:
        pw = self._library
        self._loop = self._own(pw.pw_thread_loop_new(b"tenwater-bot", None), pw.pw_thread_loop_destroy)
        context = self._own(pw.pw_context_new(pw.pw_thread_loop_get_loop(self._loop), None, 0), pw.pw_context_destroy)
        core = self._own(pw.pw_context_connect_fd(context, fd, None, 0), lambda _: None)  # it goes with the context
        stream = pw.pw_stream_new(core, b"tenwater-bot", pw.pw_properties_new_string(PROPERTIES))
        self._stream = self._own(stream, pw.pw_stream_destroy)
        pw.pw_stream_add_listener(stream, self._hook, ctypes.byref(self._events), None)
        flags = AUTOCONNECT | MAP_BUFFERS | DONT_RECONNECT
        pw.pw_stream_connect(stream, INPUT, node, flags, *_parameters([spa.wanted_format()]))
        pw.pw_thread_loop_start(self._loop)
        self._closer.callback(pw.pw_thread_loop_stop, self._loop)
        closed = threading.Event()
        threading.Thread(target=self._beat, args=(closed,), name="heartbeat", daemon=True).start()
        self._closer.callback(closed.set)

    def _own(self, pointer: int | None, destroy: Callable[[int], object]) -> int:
        if not pointer:
            raise DesktopError(
                sentences(tr("PipeWire cannot be started: a part of it may be missing"), how_to_install([PIPEWIRE]))
            )
        self._closer.callback(destroy, pointer)
        return pointer

    def _on_state(self, _data: object, _old: int, state: int, _error: bytes | None) -> None:
        self.has_ended |= state in (ERROR, UNCONNECTED)
        self.is_streaming = state == STREAMING

    def _on_parameter(self, _data: object, parameter: int, address: int | None) -> None:
        if parameter == spa.FORMAT and address:
            self._format = spa.read_format(address)
            self._library.pw_stream_update_params(self._stream, *_parameters(spa.wanted_buffers()))

    def _on_buffers(self, _data: object) -> None:
        while handle := self._library.pw_stream_dequeue_buffer(self._stream):
            try:
                self._take(handle[0][0])
            finally:
                self._library.pw_stream_queue_buffer(self._stream, handle)

    def _take(self, buffer: spa.Buffer) -> None:
        """Copy what a buffer holds. One that only moves the pointer has no picture."""
        for meta in buffer.metas[: buffer.n_metas]:
            if meta.type == spa.CURSOR:
                cursor = spa.Cursor.from_address(meta.data)
                self.cursor = (cursor.x, cursor.y) if cursor.id else None
        data, (pixel_format, width, height) = buffer.datas[0], self._format
        chunk = data.chunk[0]
        if data.data and chunk.size and not chunk.flags & spa.CORRUPTED:
            memory = (ctypes.c_uint8 * data.maxsize).from_address(data.data)
            pixels: Array = np.ndarray((height, width, 4), np.uint8, memory, chunk.offset, (chunk.stride, 4, 1))
            is_bgr = pixel_format in (spa.BGRX, spa.BGRA)
            self.picture = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR if is_bgr else cv2.COLOR_RGBA2BGR)


def _parameters(pods: list[bytes]) -> tuple[object, int]:
    return (c_char_p * len(pods))(*pods), len(pods)
