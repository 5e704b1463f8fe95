"""What a game's words mean. Each file in `languages/` has the phrases of one language, by kind."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

Role = Literal["tank", "level", "score", "other"]

ROLES: tuple[Role, ...] = ("tank", "level", "score", "other")
FILES = sorted(files("tenwater_bot.vision").joinpath("languages").iterdir(), key=str)
LANGUAGES = [tomllib.loads(file.read_text("utf-8")) for file in FILES if file.name.endswith(".toml")]


VARIANTS = str.maketrans({pair[0]: pair[1] for it in LANGUAGES for pair in it.get("variants", "").split()})
CURRENCY = r"$¢-¥\u20a0-\u20c0"  # as part of a character class
KEPT = rf"\w+%{CURRENCY}"


def squash(text: str) -> str:
    """Return text in lower case and Simplified characters, with no spaces or punctuation.

    One mark between two digits is kept, and so are a plus, a per cent sign and a currency sign.
    """
    text = unicodedata.normalize("NFKC", text).lower().translate(VARIANTS)
    return re.sub(rf"(?<=\d)([^{KEPT}])[^{KEPT}]*(?=\d)|[^{KEPT}]|_", lambda found: found[1] or "", text)


SPELLED = {squash(word): value for it in LANGUAGES for value, word in enumerate(it.get("numbers", ()))}
SPELLED |= {squash(word): value for it in LANGUAGES for word, value in it.get("more_numbers", {}).items()}
THOUSANDS = r"[1-9]\d{0,2}(?:[,.' ]\d{3}){1,2}"
NUMBER = rf"((?:{THOUSANDS}|\d{{1,7}})(?![\d%])|{'|'.join(sorted(SPELLED, key=len, reverse=True))})(?:/\d+)?"


def says(text: str, kind: str) -> bool:
    """Return whether a line is a phrase of this kind, or holds one."""
    return re.search(_line_pattern(kind), _without_exceptions(text, kind)) is not None or _has_word(text, kind)


def phrase_pattern(*kinds: str) -> str:
    """Return a pattern for any one phrase of these kinds, as `squash` leaves it."""
    return "|".join(f"{_whole_pattern(kind)}|{_any_of(kind, 'part')}" for kind in kinds)


def counter_pattern() -> str:
    """Return a pattern for one labelled number, as `squash` leaves it."""
    pairs = map(_label_and_unit, ROLES)
    return "|".join(rf"{label}\+?{NUMBER}{unit}??|\+?{NUMBER}{unit}" for label, unit in pairs)


def is_title(text: str) -> bool:
    """Return whether a line is the game's name, with a few more letters at most."""
    return re.fullmatch(f"(?:{_line_pattern('name')}).{{0,5}}", _without_exceptions(text, "name")) is not None


def bare_number(text: str) -> int | None:
    """Return the number that is all of a text. The letter O passes for a zero beside a digit."""
    squashed = squash(text).replace(" ", "")
    found = re.fullmatch(rf"x?({THOUSANDS}|[0-9oq]{{1,7}})(?:/\d+)?", squashed)
    return _value(re.sub("[oq]", "0", found[1])) if found and re.search(r"\d", found[1]) else None


def label_role(text: str) -> Role | None:
    """Return what a label with no number names."""
    return next((role for role in ROLES if says(text, f"{role}_label") or says(text, f"{role}_unit")), None)


def is_counter(text: str) -> bool:
    """Return whether a line holds labelled numbers and nothing else, unlike "You can use ten drop"."""
    counters = "|".join(f"{label}{NUMBER}{unit}??|{NUMBER}{unit}" for label, unit in map(_label_and_unit, ROLES))
    return re.fullmatch(f"(?:(?:{counters}) ?)+", squash(text)) is not None


def labelled_number(text: str, role: Role) -> int | None:
    """Return the number that has this kind of label. "BEST: Level 2" holds no level."""
    squashed = re.sub(_whole_pattern("other_label") + NUMBER, " ", squash(text))
    label, unit = _label_and_unit(role)
    found = re.search(label + NUMBER, squashed) or re.search(NUMBER + unit, squashed)
    return _value(found[1]) if found else None


def _value(number: str) -> int:
    return SPELLED[number] if number in SPELLED else int(re.sub(r"\D", "", number))


def _has_word(text: str, kind: str) -> bool:
    words = " ".join(re.findall(r"[^\W\d]+", text.lower()))
    return any(f" {word} " in f" {words} " for word in _phrases(kind, "word"))


def _phrases(kind: str, key: str) -> list[str]:
    return [phrase for it in LANGUAGES for phrase in it["phrases"].get(kind, {}).get(key, ())]


def _label_and_unit(role: Role) -> tuple[str, str]:
    return _whole_pattern(f"{role}_label"), _whole_pattern(f"{role}_unit")


def _without_exceptions(text: str, kind: str) -> str:
    return re.sub(_any_of(kind, "except"), lambda found: " " * len(found[0]), squash(text))


def _line_pattern(kind: str) -> str:
    return f"^{_whole_pattern(kind)}$|^{_any_of(kind, 'beginning')}|{_any_of(kind, 'part')}"


def _whole_pattern(kind: str) -> str:
    return f"(?:{_any_of(kind, 'before')}?{_any_of(kind, 'stem')}{_any_of(kind, 'after')}?|{_any_of(kind, 'whole')})"


@cache
def _any_of(kind: str, key: str) -> str:
    """Return a pattern for the phrases under one key, in every language, as `squash` leaves them."""
    phrases = sorted(_phrases(kind, key), key=len, reverse=True)
    patterns = [r"\d*+".join(re.escape(squash(piece)) for piece in phrase.split("#")) for phrase in phrases]
    return f"(?:{'|'.join(patterns) or '(?!)'})"
