"""Telling whether all of a line is understood. A known phrase among unknown words proves nothing."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from tenwater_bot.translation import listed, tr, translatable
from tenwater_bot.vision.text.vocabulary import CURRENCY, counter_pattern, label_role, phrase_pattern, says, squash

GOING_ON = ("start", "next", "continue")
MOVES = (*GOING_ON, "restart", "exit")  # the buttons that lead to another of the game's screens
BUTTONS = (*MOVES, "other_button")
STATEMENTS = ("won", "lost", "name", "instructions", "remark")
MAX_CLAUSE_LENGTH = 60  # letters; this also bounds the time that matching takes
MAX_QUOTED_LINES, MAX_QUOTED_LENGTH = 10, 200
# These stand in for a screen's words. Profiles keep them in English, so they are translated only when quoted.
UNREADABLE, PICTURE = translatable("(a line that cannot be read)"), translatable("(a picture on the button)")
CLAUSE_END = re.compile(r"[\n!?;。！？；，、|·]|[.,](?!\d)")
SENTENCE_END = re.compile(r"[\n!?。！？]|\.(?!\d)")
DEDUCTION = re.compile(r"(?<!\d)[-\u2212\u2013\uff0d]\d")
PRICE = re.compile(rf"[{CURRENCY}]|\d[.,]\d\d(?!\d)|\d元")


def is_understood(text: str) -> bool:
    """Return whether a text consists of known headings, remarks, counters and buttons, and nothing else."""
    return all(map(_is_known, _clauses(text)))


def announces(text: str, kind: str) -> bool:
    """Return whether a text has a clause that is understood, and says this. "Not quite cleared" says nothing."""
    return any(says(clause, kind) and _is_known(clause) for clause in _clauses(text))


def asks_only_to_go_on(text: str) -> bool:
    """Return whether OK to a browser's question can mean nothing but going on. An emoji may stand for a price."""

    def goes_on(clause: str) -> bool:
        has_picture = "So" in map(unicodedata.category, clause)
        return names_buttons(clause, *GOING_ON, "filler", "prompt") and not (has_picture or says(clause, "restart"))

    if not all(_is_statement(clause) or goes_on(clause) for clause in _clauses(text)):
        return False
    asked = (_clauses(part)[-1:] for part in re.split("[?？]", text)[:-1])
    return all(goes_on(clause) for last in asked for clause in last)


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
    shown = (tr(line) if line in (UNREADABLE, PICTURE) else line for line in lines[:MAX_QUOTED_LINES])
    return listed(tr('"{words}"', words=" ".join(line[:MAX_QUOTED_LENGTH].split())) for line in shown)


def _clauses(text: str) -> list[str]:
    return [clause for clause in CLAUSE_END.split(text) if squash(clause)]


def _is_known(clause: str) -> bool:
    """Return whether a clause is a statement or names buttons. "Share to continue" is a condition, and is neither."""
    return (
        _is_statement(clause)
        or names_buttons(clause, *MOVES, "filler", "prompt")
        or names_buttons(clause, "exit", "other_button")
    )


def _is_statement(clause: str) -> bool:
    squashed = squash(clause)
    if len(squashed) > MAX_CLAUSE_LENGTH or DEDUCTION.search(clause):
        return False
    return bool(label_role(clause) or _statement_pattern().fullmatch(squashed))


def names_buttons(clause: str, *kinds: str) -> bool:
    """Return whether a clause is nothing but labels of these kinds, as one in two languages is."""
    squashed = squash(clause)
    return len(squashed) <= MAX_CLAUSE_LENGTH and _button_pattern(*kinds).fullmatch(squashed) is not None


@cache
def _statement_pattern() -> re.Pattern[str]:
    """Return the pattern of a clause that asks for nothing. OCR can read the "!" at its end as "l"."""
    duration = rf"(?:{phrase_pattern('other_label')})\d+(?::\d\d|s|秒)"
    return re.compile(rf"(?:{phrase_pattern(*STATEMENTS, 'filler')}|{counter_pattern()}|{duration}|\+\d++)+l?")


@cache
def _button_pattern(*kinds: str) -> re.Pattern[str]:
    """Return the pattern of a clause that names such buttons. It takes no number, which could be what a press costs."""
    return re.compile(f"(?:{phrase_pattern(*kinds)})+")
