"""Telling whether all of a line is understood. A known phrase among unknown words proves nothing."""

import re
from collections.abc import Sequence
from functools import cache

from tenwater_bot.vision.text.vocabulary import CURRENCY, counter_pattern, label_role, phrase_pattern, says, squash

BUTTONS = ("start", "next", "continue", "restart", "exit", "other_button")
STATEMENTS = ("won", "lost", "name", "instructions", "remark")
MAX_CLAUSE_LENGTH = 60  # letters; this also bounds the time that matching takes
MAX_QUOTED_LINES, MAX_QUOTED_LENGTH = 10, 200
CLAUSE_END = re.compile(r"[\n!?;。！？；，、|·]|[.,](?!\d)")  # noqa: RUF001
SENTENCE_END = re.compile(r"[\n!?。！？]|\.(?!\d)")  # noqa: RUF001
PRICE = re.compile(rf"[{CURRENCY}]|\d[.,]\d\d(?!\d)|\d元")


def is_understood(text: str) -> bool:
    """Return whether a text consists of known headings, remarks, counters and buttons, and nothing else."""
    return all(map(_is_known, _clauses(text)))


def announces(text: str, kind: str) -> bool:
    """Return whether a text has a clause that is understood, and says this. "Not quite cleared" says nothing."""
    return any(says(clause, kind) and _is_known(clause) for clause in _clauses(text))


def has_price(text: str) -> bool:
    return PRICE.search(squash(text)) is not None


def is_offer(text: str) -> bool:
    """Return whether a text speaks of money or adverts. That can forbid a press, and its absence allows none."""
    return has_price(text) or says(text, "offer")


def off_topic(prose: str) -> list[str]:
    """Return the sentences of a title or of instructions that are not plainly about the game."""

    def is_about_game(sentence: str) -> bool:
        return not is_offer(sentence) and (says(sentence, "topic") or says(sentence, "credit") or "©" in sentence)

    return [it for it in sentences_of(prose) if not (is_understood(it) or is_about_game(it))]


def sentences_of(text: str) -> list[str]:
    return [sentence.strip() for sentence in SENTENCE_END.split(text)]


def without_numbers(text: str) -> str:
    """Return a line as it is compared with a remembered one, whose counters may differ."""
    return re.sub(r"\d+(?:[,.' ]\d{3})*", "#", squash(text))


def quote(lines: Sequence[str]) -> str:
    """Return a screen's lines for a message. A page can say anything, at any length."""
    return ", ".join(f'"{" ".join(line[:MAX_QUOTED_LENGTH].split())}"' for line in lines[:MAX_QUOTED_LINES])


def _clauses(text: str) -> list[str]:
    return [clause for clause in CLAUSE_END.split(text) if squash(clause)]


def _is_known(clause: str) -> bool:
    squashed = squash(clause)
    if len(squashed) > MAX_CLAUSE_LENGTH:
        return False
    return bool(label_role(clause) or _clause_pattern().fullmatch(squashed))


@cache
def _clause_pattern() -> re.Pattern[str]:
    """Return the pattern of a clause. A button's words take no number, which could be what the press costs."""
    filler, duration = phrase_pattern("filler"), rf"(?:{phrase_pattern('other_label')})\d+(?::\d\d|s|秒)"
    statement = rf"{phrase_pattern(*STATEMENTS)}|{counter_pattern()}|{duration}|\+\d++|{filler}"
    return re.compile(f"(?:{statement})+|(?:{phrase_pattern(*BUTTONS)}|{filler})+")
