"""A hint in words, for the overlay and the terminal."""

from typing import Literal

from tenwater_bot.escaping import escaped
from tenwater_bot.play.events import Suggestion
from tenwater_bot.translation import as_sentence, sentences, tr, tr_plural

Tone = Literal["plain", "good", "bad"]


def advice_lines(move: Suggestion) -> list[tuple[str, Tone]]:
    """Return what the plan should gain or that it cannot clear the board, and what the person's last move cost."""
    lines: list[tuple[str, Tone]] = []
    if move.strategy:
        lines.append((as_sentence(strategy_text(move.strategy)), "plain"))
    elif move.winnable is False:
        lines.append(
            (
                tr_plural(
                    "By the rules in use, this board cannot be won with {count} drop.",
                    "By the rules in use, this board cannot be won with {count} drops.",
                    move.count,
                ),
                "bad",
            )
        )
    elif not move.clears:
        lines.append((_no_way_text(move.count, is_estimate=move.tank_source == "counted"), "bad"))
    elif move.may_pay_more or move.net is not None:
        text = tr_plural("{count} click to clear", "{count} clicks to clear", len(move.plan))
        if move.net is not None and not move.may_pay_more:
            text = sentences(
                text, tr_plural("Expected gain: {count:+} drop", "Expected gain: {count:+} drops", move.net)
            )
        lines.append((as_sentence(text), "plain"))
    if move.rules_assumed:
        lines.append((tr("The rules are assumed. Naming your game's rules may gain more."), "plain"))
    if move.cost is not None:
        lines.append((_cost_text(move.cost, move.followed), "bad" if move.cost > 0 else "good"))
    return lines


def strategy_text(name: str) -> str:
    return tr("chosen by the strategy {name}", name=escaped(name))


def _cost_text(cost: int, followed: bool) -> str:
    if cost > 0 and followed:
        return tr_plural(
            "The chain went another way than predicted, and cost {count} drop.",
            "The chain went another way than predicted, and cost {count} drops.",
            cost,
        )
    if cost > 0:
        return tr_plural(
            "Your last move cost {count} drop against the best plan.",
            "Your last move cost {count} drops against the best plan.",
            cost,
        )
    if cost < 0:
        return tr_plural(
            "Your last move beat the plan by {count} drop.", "Your last move beat the plan by {count} drops.", -cost
        )
    return tr("Your last move cost nothing.")


def _no_way_text(drops: int, is_estimate: bool) -> str:
    if is_estimate:
        return tr_plural(
            "No way to clear the board was found with about {count} drop. This is the best chance.",
            "No way to clear the board was found with about {count} drops. This is the best chance.",
            drops,
        )
    return tr_plural(
        "No way to clear the board was found with {count} drop. This is the best chance.",
        "No way to clear the board was found with {count} drops. This is the best chance.",
        drops,
    )
