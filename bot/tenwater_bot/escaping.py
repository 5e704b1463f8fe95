"""Making other people's text safe to print. A file's name, a recording or a web page can hold terminal commands."""

import re

# Control codes, line separators, signs that reorder text, and the stand-ins for bytes of a name that are not text.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escaped(text: object) -> str:
    r"""Return text as one line, with all that a terminal would act on spelt out, such as \x1b."""
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def escaped_lines(text: str) -> str:
    """Escape text, but keep its line breaks."""
    return "\n".join(map(escaped, text.split("\n")))
