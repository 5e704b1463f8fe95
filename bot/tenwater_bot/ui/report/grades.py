"""The review of a recording's moves, in words and as the page takes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tenwater_bot.game.rules import Rules
from tenwater_bot.play.planning.review import Mistake, PlayedMove, review
from tenwater_bot.ui.advice import counted
from tenwater_bot.ui.flights import line_data
from tenwater_bot.ui.report.parts import Part


@dataclass(frozen=True)
class Grades:
    """The grades of one recording. Each mistake has the index of its step."""

    best: int
    ungraded: int
    mistakes: list[tuple[int, Mistake]]
    rules: Rules | None

    @classmethod
    def of(cls, part: Part) -> "Grades":
        played, rules, rivals = list(_moves(part)), part.grading_rules, part.rules.rivals if part.rules else []
        if rules and played:
            rules = rules.with_shape(played[-1][1].before.shape)
        rivals = [rival.replace(empty_click=rules.empty_click) for rival in rivals] if rules else []
        found = review([move for _, move in played], rules, rivals)
        ungraded = sum(len(step.results) for step in part.steps) - found.best - len(found.mistakes)
        return cls(found.best, ungraded, [(played[at][0], it) for at, it in found.mistakes.items()], rules)

    @property
    def basis(self) -> str:
        """Return what the grades rest on."""
        if not self.rules:
            return "The game had not shown what it refunds, so only moves that followed the advice are graded."
        left_out = f" {counted(self.ungraded, 'move')} could not be graded." if self.ungraded else ""
        return f"Moves are graded by the rules {self.rules.name}. An advised move counts as a best move.{left_out}"

    def mistake_data(self, first_step: int) -> Iterator[dict[str, Any]]:
        """Yield each mistake with both lines of play."""
        for step, mistake in self.mistakes:
            assert self.rules
            board, tank = mistake.move.before, mistake.move.tank
            yield {
                "step": first_step + step,
                "cost": mistake.cost,
                "verdict": _verdict(mistake),
                "board": str(board),
                "maxSize": board.shape.max_size,
                "tank": int(tank),
                "rules": self.rules.with_rivals(()).model_dump_json(exclude_defaults=True),
                "made": line_data(board, mistake.made, self.rules, tank),
                "better": line_data(board, mistake.better.clicks, self.rules, tank),
            }


def grade_totals(grades: Sequence[Grades]) -> dict[str, object]:
    """Return the figures that a review opens with. There are none if no move was graded."""
    costs, best = [mistake.cost for it in grades for _, mistake in it.mistakes], sum(it.best for it in grades)
    if not (best or costs):
        return {}
    return {"Drops lost": sum(costs), "Best moves": f"{100 * best // (best + len(costs))}%", "Mistakes": len(costs)}


def _verdict(mistake: Mistake) -> str:
    click, drops = mistake.move.click, counted(mistake.cost, "drop")
    if mistake.loses and mistake.is_proven:
        return f"After {click} the board could not be cleared."
    if mistake.loses:
        return f"After {click} no way to clear the board was found."
    return f"{click} cost {drops}." if mistake.is_proven else f"{click} cost {drops}, by the best plans found."


def _moves(part: Part) -> Iterator[tuple[int, PlayedMove]]:
    """Yield each move whose click is certain, with the index of its step."""
    rules = part.grading_rules
    for index, step in enumerate(part.steps):
        seen, later = step.logged, part.steps[index + 1].logged if index + 1 < len(part.steps) else None
        board, advice, tank = seen.board, seen.plan, seen.count
        for result in step.results:
            move = result.move
            if result.disturbed or not move.after or move.before != board:
                break
            following = later.plan if later and later.board == move.after else ()
            played = PlayedMove(move.before, move.click, move.after, tank, not step.is_tank_assumed, advice, following)
            yield index, played
            at = advice.index(move.click) if played.follows_advice else None
            board, advice = move.after, () if at is None else advice[:at] + advice[at + 1 :]
            tank = int(rules.payouts.after_click(tank, move.bursts)) if rules else tank
