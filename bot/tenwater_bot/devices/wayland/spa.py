"""PipeWire's binary formats: the buffers of a stream, and the parameters ("PODs") that describe it.

The layouts and the numbers are those of the SPA headers, which are stable. Their helpers are inline C, so the library
does not export them.
"""

import ctypes
import struct
from ctypes import POINTER, c_int32, c_int64, c_uint32, c_void_p

ID, INT, RECTANGLE, FRACTION, OBJECT, CHOICE = 3, 4, 10, 11, 15, 19  # types of value
RANGE, ONE_OF, FLAGS = 1, 3, 4  # kinds of choice
FORMAT_OBJECT, BUFFERS_OBJECT, META_OBJECT = 0x40003, 0x40004, 0x40005
ENUM_FORMAT, FORMAT, BUFFERS, META = 3, 4, 5, 6  # parameters
MEDIA_TYPE, MEDIA_SUBTYPE, PIXEL_FORMAT, SIZE, MAX_FRAME_RATE = 1, 2, 0x20001, 0x20003, 0x20005  # keys of a format
BUFFER_COUNT, DATA_TYPE = 1, 6  # keys of the buffers
META_TYPE, META_SIZE = 1, 2
VIDEO, RAW = 2, 1
RGBX, BGRX, RGBA, BGRA = 7, 8, 11, 12
IN_MEMORY = 1 << 1 | 1 << 2  # a pointer or a memory file, and not a buffer on the graphics card
CURSOR = 5
CORRUPTED = 1
CURSOR_HEADER_BYTES = 48
FRAMES_PER_S, WANTED_BUFFERS = 30, 8


class Chunk(ctypes.Structure):
    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class Data(ctypes.Structure):
    _fields_ = (
        ("type", c_uint32), ("flags", c_uint32), ("fd", c_int64), ("mapoffset", c_uint32), ("maxsize", c_uint32),
        ("data", c_void_p), ("chunk", POINTER(Chunk)),
    )  # fmt: skip


class Meta(ctypes.Structure):
    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class Cursor(ctypes.Structure):
    """The start of the cursor's metadata. An `id` of 0 means that the pointer is hidden, or not in the picture."""

    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class Buffer(ctypes.Structure):
    _fields_ = (("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(Meta)), ("datas", POINTER(Data)))


def wanted_format() -> bytes:
    """Return the parameter that asks for raw video of any size, with four bytes to a pixel."""
    values = {
        MEDIA_TYPE: _pod(ID, VIDEO),
        MEDIA_SUBTYPE: _pod(ID, RAW),
        PIXEL_FORMAT: _choice(ONE_OF, ID, (BGRX,), (BGRX,), (BGRA,), (RGBX,), (RGBA,)),
        MAX_FRAME_RATE: _choice(RANGE, FRACTION, (FRAMES_PER_S, 1), (0, 1), (FRAMES_PER_S, 1)),
    }
    return _object(FORMAT_OBJECT, ENUM_FORMAT, values)


def wanted_buffers() -> list[bytes]:
    """Return the parameters that ask for buffers in memory, each with the pointer's position."""
    count = _choice(RANGE, INT, (WANTED_BUFFERS,), (2,), (16,))
    buffers = {BUFFER_COUNT: count, DATA_TYPE: _choice(FLAGS, INT, (IN_MEMORY,))}
    cursor_bytes = [(CURSOR_HEADER_BYTES + 4 * side**2,) for side in (64, 1, 1024)]  # its picture comes with it
    cursor = {META_TYPE: _pod(ID, CURSOR), META_SIZE: _choice(RANGE, INT, *cursor_bytes)}
    return [_object(BUFFERS_OBJECT, BUFFERS, buffers), _object(META_OBJECT, META, cursor)]


def read_format(address: int) -> tuple[int, int, int]:
    """Return the pixel format, the width and the height in the format at an address."""
    body = ctypes.string_at(address + 8, c_uint32.from_address(address).value)
    starts, at = {}, 8
    while at < len(body):
        key, _, size, kind = struct.unpack_from("4I", body, at)
        starts[key] = at + (32 if kind == CHOICE else 16)  # the first value of a choice is the one that holds
        at += 16 + size + -size % 8
    width, height = struct.unpack_from("2I", body, starts[SIZE])
    return struct.unpack_from("I", body, starts[PIXEL_FORMAT])[0], width, height


def _words(*words: int) -> bytes:
    return struct.pack(f"{len(words)}I", *words)


def _pod(kind: int, *words: int) -> bytes:
    return _words(4 * len(words), kind, *words) + bytes(4 * (len(words) % 2))


def _choice(choice: int, kind: int, *values: tuple[int, ...]) -> bytes:
    """Return a choice, whose first value is the preferred one."""
    return _pod(CHOICE, choice, 0, 4 * len(values[0]), kind, *(word for value in values for word in value))


def _object(kind: int, parameter: int, values: dict[int, bytes]) -> bytes:
    body = _words(kind, parameter) + b"".join(_words(key, 0) + value for key, value in values.items())
    return _words(len(body), OBJECT) + body
