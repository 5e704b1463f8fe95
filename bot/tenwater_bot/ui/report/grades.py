"""The review of a recording's moves, in words and as the page takes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Shape
from tenwater_bot.game.moves import shape_of
from tenwater_bot.game.rules import Payouts, Rules
from tenwater_bot.learning.fit import plausible_rules
from tenwater_bot.play.planning.review import Mistake, PlayedMove, review
from tenwater_bot.translation import as_sentence, sentences, tr, tr_plural
from tenwater_bot.ui.flights import line_data
from tenwater_bot.ui.report.parts import Part


@dataclass(frozen=True)
class Grades:
    """The grades of one recording. Each mistake has the index of its step."""

    best: int
    ungraded: int
    mistakes: list[tuple[int, Mistake]]
    possible: list[Rules]  # that the moves are graded by

    @classmethod
    def of(cls, part: Part) -> "Grades":
        possible = _possible_rules(part)
        moves = [result.move for step in part.steps for result in step.results]
        shape = part.rules.rules.shape if part.rules else shape_of(moves)
        played = list(_moves(part, possible[0].payouts if possible else Payouts(), shape))
        found = review([move for _, move in played], possible)
        ungraded = len(moves) - found.best - len(found.mistakes)
        return cls(found.best, ungraded, [(played[at][0], it) for at, it in found.mistakes.items()], possible)

    @property
    def basis(self) -> str:
        """Return what the grades rest on."""
        if not self.possible:
            return tr("The game had not shown what it refunds, so only moves that followed the advice are graded.")
        name = self.possible[0].name
        if len(self.possible) > 1:
            rules = tr(
                "{count} sets of rules fit this game, and a mistake must be one under each", count=len(self.possible)
            )
        elif name == "learnt":
            rules = tr("Moves are graded by the rules that were learnt")
        else:
            rules = tr("Moves are graded by the {name} rules", name=name)
        left_out = tr_plural("{count} move could not be graded", "{count} moves could not be graded", self.ungraded)
        return as_sentence(
            sentences(rules, tr("An advised move counts as a best move"), left_out if self.ungraded else "")
        )

    def mistake_data(self, first_step: int) -> Iterator[dict[str, Any]]:
        """Yield each mistake with both lines of play."""
        for step, mistake in self.mistakes:
            board, tank = mistake.move.before, mistake.move.tank
            yield {
                "step": first_step + step,
                "cost": mistake.cost,
                "verdict": _verdict(mistake),
                "board": str(board),
                "maxSize": board.shape.max_size,
                "tank": int(tank),
                "rules": mistake.rules.with_rivals(()).model_dump_json(exclude_defaults=True),
                "made": line_data(board, mistake.made, mistake.rules, tank),
                "better": line_data(board, mistake.better.clicks, mistake.rules, tank),
            }


def grade_totals(grades: Sequence[Grades]) -> dict[str, object]:
    """Return the figures that a review opens with. There are none if no move was graded."""
    costs, best = [mistake.cost for it in grades for _, mistake in it.mistakes], sum(it.best for it in grades)
    if not (best or costs):
        return {}
    return {
        tr("Drops lost"): sum(costs),
        tr("Best moves"): f"{100 * best // (best + len(costs))}%",
        tr("Mistakes"): len(costs),
    }


def _verdict(mistake: Mistake) -> str:
    """Say what a move cost. A person's click is worked out from the boards, which several chains can leave alike."""
    move = mistake.move
    cells = (cell for cell in move.before.shape.all_cells() if cell != move.click)
    alike = [cell for cell in cells if kernel.click(move.before, cell, mistake.rules)[0] == move.after]
    click, others = str(move.click), " / ".join(map(str, alike))
    if alike:
        click = tr("{cell} (or {others}, with the same result)", cell=click, others=others)
    if mistake.loses and mistake.is_proven:
        return tr("After {click} the board could not be cleared.", click=click)
    if mistake.loses:
        return tr("After {click} no way to clear the board was found.", click=click)
    if mistake.is_proven:
        return tr_plural("{click} cost {count} drop.", "{click} cost {count} drops.", mistake.cost, click=click)
    return tr_plural(
        "{click} cost {count} drop, by the best plans found.",
        "{click} cost {count} drops, by the best plans found.",
        mistake.cost,
        click=click,
    )


def _possible_rules(part: Part) -> list[Rules]:
    """Return the rules that the game may follow. There are none if its refunds were unknown to the end."""
    frames, event = [step.logged for step in part.steps if step.logged.board], part.rules
    moves = [result.move for step in part.steps for result in step.results if not result.disturbed]
    if not (frames and moves):
        return []
    if named := part.given_rules or (event.rules if event and event.is_named else None):
        return [named]
    if not event or frames[-1].may_pay_more:
        return []
    return plausible_rules(moves, event.rules, event.rivals, event.is_probing)


def _moves(part: Part, payouts: Payouts, shape: Shape) -> Iterator[tuple[int, PlayedMove]]:
    """Yield each move whose click is certain, with the index of its step."""
    for index, step in enumerate(part.steps):
        seen, later = step.logged, part.steps[index + 1].logged if index + 1 < len(part.steps) else None
        board, advice, tank = seen.board, () if seen.strategy else seen.plan, seen.count
        for result in step.results:
            move = result.move
            if result.disturbed or not move.after or move.before != board or not move.fits(shape):
                break
            following = later.plan if later and later.board == move.after else ()
            before, after = (it.with_max_size(shape.max_size) for it in (move.before, move.after))
            played = PlayedMove(before, move.click, after, tank, not step.is_tank_assumed, advice, following)
            yield index, played
            at = advice.index(move.click) if played.follows_advice else None
            board, advice = move.after, () if at is None else advice[:at] + advice[at + 1 :]
            tank = int(payouts.after_click(tank, move.bursts))
