"""A hint in words, for the overlay and the terminal."""

from typing import Literal

from tenwater_bot.play.events import Suggestion

Tone = Literal["plain", "good", "bad"]


def advice_lines(move: Suggestion) -> list[tuple[str, Tone]]:
    """Return what the plan should gain or that it cannot clear the board, and what the person's last move cost."""
    lines: list[tuple[str, Tone]] = []
    if move.winnable is False:
        lines.append((f"By the rules in use, this board cannot be won with {counted(move.count, 'drop')}.", "bad"))
    elif not move.clears:
        tank = counted(move.count, "drop") if move.tank_source != "counted" else f"about {counted(move.count, 'drop')}"
        lines.append((f"No way to clear the board was found with {tank}. This is the best chance.", "bad"))
    elif move.may_pay_more:
        lines.append((f"{counted(len(move.plan), 'click')} to clear.", "plain"))
    elif move.net is not None:
        gain = f"{move.net:+} drop" if abs(move.net) == 1 else f"{move.net:+} drops"
        lines.append((f"{counted(len(move.plan), 'click')} to clear. Expected gain: {gain}.", "plain"))
    if move.rules_assumed:
        lines.append(("The rules are assumed. Naming them with --rules may gain more.", "plain"))
    if move.cost is not None:
        lines.append((_cost_text(move.cost, move.followed), "bad" if move.cost > 0 else "good"))
    return lines


def _cost_text(cost: int, followed: bool) -> str:
    drops, move = counted(abs(cost), "drop"), "Your last move"
    if cost > 0 and followed:
        return f"The chain went another way than predicted, and cost {drops}."
    if cost > 0:
        return f"{move} cost {drops} against the best plan."
    return f"{move} beat the plan by {drops}." if cost else f"{move} cost nothing."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
