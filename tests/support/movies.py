"""A small Flash movie, written tag by tag from the SWF specification."""

import struct

WIDTH, HEIGHT, TWIPS = 400, 300, 20
RED, GREEN = (255, 0, 0), (0, 255, 0)
SHOW_FRAME, DEFINE_SHAPE, DEFINE_BUTTON, DO_ACTION, PLACE_OBJECT_2 = 1, 2, 7, 12, 26
NEXT_FRAME, STOP = b"\x04", b"\x07"


def bits(*fields):
    """Pack pairs of a value and its width, and fill the last byte."""
    text = "".join(format(value % (1 << width), f"0{width}b") for value, width in fields)
    text += "0" * (-len(text) % 8)
    return int(text, 2).to_bytes(len(text) // 8, "big")


def tag(code, body=b""):
    return struct.pack("<HI", code << 6 | 0x3F, len(body)) + body


def stage_rectangle():
    return bits((15, 5), (0, 15), (WIDTH * TWIPS, 15), (0, 15), (HEIGHT * TWIPS, 15))


def shape(number, colour):
    """A rectangle that fills the stage."""
    width, height = WIDTH * TWIPS, HEIGHT * TWIPS
    sides = (width, 0), (0, height), (-width, 0), (0, -height)
    edges = [field for x, y in sides for field in ((0b11, 2), (15 - 2, 4), (1, 1), (x, 15), (y, 15))]
    records = bits((1, 4), (0, 4), (0b000100, 6), (1, 1), *edges, (0, 6))  # one bit of fill; use fill 1; edges; end
    return tag(DEFINE_SHAPE, struct.pack("<H", number) + stage_rectangle() + bytes((1, 0, *colour, 0)) + records)


def place(number, depth):
    return tag(PLACE_OBJECT_2, struct.pack("<BHH", 0b10, depth, number))


def get_url(address, target):
    body = f"{address}\0{target}\0".encode()
    return b"\x83" + struct.pack("<H", len(body)) + body


def movie(calls=None):
    """A red button that fills the stage, and turns it green when clicked. It then loads the address that it `calls`."""
    button = tag(DEFINE_BUTTON, struct.pack("<HBHH", 3, 0b1111, 1, 1) + b"\0\0" + NEXT_FRAME + b"\0")
    calling = b"".join(get_url(calls, target) for target in ("_level1", "_blank", "_self")) if calls else b""
    frames = (
        shape(1, RED) + shape(2, GREEN) + button + place(3, 1) + tag(DO_ACTION, STOP + b"\0") + tag(SHOW_FRAME),
        place(2, 2) + tag(DO_ACTION, calling + STOP + b"\0") + tag(SHOW_FRAME),
    )
    body = stage_rectangle() + struct.pack("<HH", 24 << 8, len(frames)) + b"".join(frames) + tag(0)
    return b"FWS\x08" + struct.pack("<I", 8 + len(body)) + body
