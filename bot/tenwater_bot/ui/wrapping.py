"""Lining up and wrapping text in which a Chinese character is two columns wide, and no space parts the words."""

import re
import unicodedata
from collections.abc import Callable

WIDE = "\u2e80-\ud7ff\uff00-\uffef"
OPENING, CLOSING = "\u201c\uff08", "\u201d\u3001\u3002\uff01\uff09\uff0c\uff1a\uff1b\uff1f"  # stay with their words
WORD = re.compile(rf"\s*[{OPENING}]*(?:[^\s{WIDE}{OPENING}]+|\S)[{CLOSING}]*")


def width(text: str) -> int:
    """Return the columns that a text takes in a terminal."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def wrap(text: str, limit: float, measure: Callable[[str], float] = width) -> list[str]:
    """Break a paragraph into lines that measure at most `limit`, unless one word alone is longer."""
    lines = list[str]()
    for word in WORD.findall(text):
        if lines and measure(lines[-1] + word) <= limit:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    return lines
