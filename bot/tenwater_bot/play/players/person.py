"""A person as the player: what they have clicked, and what it cost against the plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell, is_cleared
from tenwater_bot.game.moves import Move, can_follow
from tenwater_bot.game.rules import Payouts, Rules, Water
from tenwater_bot.play.actions import Finish
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.pace import STILL_S
from tenwater_bot.play.decide.phase import AwaitingResult, Ready
from tenwater_bot.play.decide.state import Decision, Player, Run
from tenwater_bot.play.decide.steps.ready import await_click
from tenwater_bot.play.observation import Observation
from tenwater_bot.translation import tr, translatable

MAX_QUICK_TOP_UPS = 10  # between two boards at rest. A board that has gained more is another deal

Clicks = tuple[Cell, ...]


@dataclass(frozen=True)
class Person(Player):
    """Is given hints, and clicks. The fields say what they have done since the last hint."""

    name, needs_mouse = "person", False
    after_loss = translatable("The bot is waiting for another")
    still_s = dict.fromkeys(STILL_S, STILL_S["possible"])  # they may click anywhere, so no board is predicted

    moves: tuple[Move, ...] = ()
    click: PendingClick | None = None  # the last of those, with the hint as its event
    payouts: Payouts | None = None  # that the hint was planned with

    def move(self, run: Run[Ready], seen: Observation, advice: Advice, click: PendingClick) -> Decision:
        cost, followed = self._review(advice)
        click = replace(click, event=click.event.replace(cost=cost, followed=followed))
        hint = await_click(replace(run, player=Person()), advice, click)
        planned = Finish("planned", tr("planned one move, and clicked nothing"))
        return Decision(run, planned, hint.events) if run.settings.once else hint

    def infer(self, run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Run[AwaitingResult]:
        if not (click := run.click):
            return run
        if advice.is_probing and not click.before[click.cell] and not board[click.cell]:
            run = run.with_empty_cell_skipped()
        return run.with_phase(click=_as_played(click, board, advice, seen.numbers.tank.value))

    def count(self, run: Run[AwaitingResult], click: PendingClick, moves: tuple[Move, ...]) -> Run[AwaitingResult]:
        person = Person(moves, click, run.announced and run.announced[0].payouts)
        return replace(run, player=person).with_game(clicks=run.game.clicks + len(moves))

    def plan_to_beat(self) -> tuple[Cell, ...]:
        """Return the advised plan without the clicks that were made, in whatever order."""
        rest = list(self.click.event.plan) if self.click else []
        for move in self.moves:
            if move.click in rest:
                rest.remove(move.click)
        return tuple(rest)

    def _review(self, advice: Advice) -> tuple[int | None, bool]:
        """Return the drops that the last clicks cost against the plan, and whether they followed it.

        The cost is None unless both plans are the search's and clear the board, under the same payouts.
        """
        if not self.click:
            return None, False
        hint, moves, plan, payouts = self.click.event, self.moves, advice.plan, advice.rules.payouts
        followed = tuple(move.click for move in moves) == hint.plan[: len(moves)]
        has_cleared = is_cleared(moves[-1].after)
        if hint.strategy or not hint.clears or not (plan.cleared or has_cleared) or payouts != self.payouts:
            return None, followed
        gain = _tanks_after(moves, self.click.tank.water, payouts)[0] - hint.count + (0 if has_cleared else plan.net)
        cost = (hint.net or 0) - gain
        return 0 if followed and (cost < 0 or moves[-1].after == self.click.predicted) else cost, followed


def _as_played(click: PendingClick, board: Board, advice: Advice, shown_tank: int | None) -> PendingClick:
    """Return, in place of an advised click, the clicks that best explain the board that a person has made.

    They count as certain only if rules that fit the game reproduce that board exactly.
    """
    before = click.before
    if board == before or (click.is_inferred and click.may_have_cleared and board.drops > before.drops):
        return click
    candidates = list(dict.fromkeys(_candidates(click, board)))
    physics = [it.replace(empty_click=True) for it in (advice.rules, *advice.rivals)]
    possible = [it for it in candidates if _can_make(before, it, board, physics[0])]
    if not possible and board.drops <= before.drops and not click.emptied:
        return replace(click, disturbed=True)
    result = board if possible else before.cleared()  # a board that no click leads to may be the next deal
    possible = possible or [it for it in candidates if _can_make(before, it, result, physics[0])]
    lines = (_moves(before, clicks, rules) for clicks in possible for rules in physics)
    exact = [moves for moves in lines if moves[-1].after == result]
    by_tank = (it for it in exact if _fits_tank(it, click.tank.water, shown_tank, advice))
    likeliest = _moves(before, next(iter(possible), (click.cell,)), physics[0])
    *earlier, last = next(by_tank, exact[0] if exact else likeliest)
    return replace(
        click,
        before=last.before,
        cell=last.click,
        predicted=kernel.click(last.before, last.click, physics[0])[0],
        earlier=(*click.earlier, *earlier),
        disturbed=not exact,
        is_inferred=True,
    )


def _candidates(click: PendingClick, board: Board) -> Iterator[Clicks]:
    """Yield what a person may have done before the board came to rest, the likeliest first.

    That is one click, a few top-ups, the start of the plan, or one drop clicked until it burst.
    """
    before, cells = click.before, [click.cell, *board.shape.all_cells()]
    yield from ((cell,) for cell in cells)
    top_ups = Counter({cell: board[cell] - before[cell] for cell in cells})
    if min(top_ups.values()) >= 0 and 0 < top_ups.total() <= MAX_QUICK_TOP_UPS and not click.emptied:
        yield tuple(top_ups.elements())
    if before == click.event.board:
        yield from (click.event.plan[:count] for count in range(2, len(click.event.plan) + 1))
    yield from ((cell,) * (before.shape.max_size + 1 - before[cell]) for cell in cells if before[cell])


def _moves(board: Board, clicks: Clicks, rules: Rules) -> list[Move]:
    moves = list[Move]()
    for cell in clicks:
        after = kernel.click(board, cell, rules)[0]
        moves.append(Move(before=board, click=cell, after=after))
        board = after
    return moves


def _can_make(before: Board, clicks: Clicks, after: Board, rules: Rules) -> bool:
    last = _moves(before, clicks, rules)[-1]
    return can_follow(last.before, last.click, after)


def _fits_tank(moves: Sequence[Move], before: Water, shown: int | None, advice: Advice) -> bool:
    """Return whether some moves can have left the tank that shows, under any payouts that fit the game."""
    return shown is None or any(shown in _tanks_after(moves, before, payouts) for payouts in advice.payouts)


def _tanks_after(moves: Sequence[Move], tank: Water, payouts: Payouts) -> tuple[int, ...]:
    """Return the tank after some moves, and if they clear the board, also with the level's reward."""
    for move in moves:
        tank = payouts.after_click(tank, move.bursts)
    return (int(tank), int(payouts.after_level(tank))) if is_cleared(moves[-1].after) else (int(tank),)
