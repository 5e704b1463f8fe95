"""Recording what a click did, and what can be learnt from it."""

import functools
from dataclasses import replace

from tenwater_bot.game.board import Board, is_cleared
from tenwater_bot.game.moves import Move
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import ConfirmedFrames, Evidence, NamedMark, WayToClick
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.phase import AwaitingResult, Ready
from tenwater_bot.play.decide.state import Decision, LiveGame, Run
from tenwater_bot.play.events import ClearedEvent, MoveResultEvent
from tenwater_bot.play.observation import Numbers, Observation
from tenwater_bot.translation import tr

NOTICE_CLOSES_S = 1.0  # a notice that stays longer after a press may have closed by itself


def record_board(run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Decision:
    """Record a board at rest as the result of the pending click, and get ready to click on it."""
    click, decision = run.click, Decision(run)
    is_explained = run.game.board in (None, board.cleared(), board)
    change = click.change_to(board) if click else "none" if is_explained else "unexplained"
    if change == "new level":
        decision = record_clear(run, advice, seen.numbers, dealt=True)
    elif click and change in ("predicted", "possible"):
        decision = _record_move(run, seen, advice, click, board)
    elif change == "unexplained":
        decision = Decision(run.with_game(tank=run.game.tank.in_doubt(), probe=None, score=None))
        decision = decision.noting(
            tr("the board is not what the last click could have made, so the bot is planning afresh")
        )
    if is_cleared(decision.run.game.board):
        decision = decision.then(_record_deal(decision.run.entering(run.phase), seen, board))
    return decision.then(_get_ready(decision.run, seen, advice, board))


def record_clear(run: Run[AwaitingResult], advice: Advice, numbers: Numbers, dealt: bool) -> Decision:
    """Count the level that the pending click cleared. Until the next is `dealt`, the reward may be still to come."""
    click, game = run.click, run.game
    assert click
    move = _move(game, click, click.before.cleared())
    count = _counted(game, click, move).checked(numbers.tank, advice.payouts)
    decision = _record(run, click, move.replace(next_tank=count.read if dealt else None))
    count = count if dealt or count.read is None else count.in_doubt()
    after, tank = decision.run.with_score(numbers.score.value), advice.estimate(count)
    after = after.with_game(board=move.after, tank=count, level=game.level.next(), levels=game.levels + 1)
    cleared = ClearedEvent(
        levels=after.levels_cleared,
        tank=tank.low,
        tank_source=tank.source,
        level=game.level.value,
        level_source=game.level.source,
        score=after.game.score,
    )
    return decision.then(Decision(after, events=(cleared,)))


def last_count(run: Run) -> TankCount:
    """Return the count at the end of a run. A click that is still under way is assumed to go as predicted."""
    click = run.click
    if not click or click.event.is_advice or click.tries > 1:
        return run.game.tank
    return run.game.tank.after(click.predicted_move)


def _record_move(
    run: Run[AwaitingResult], seen: Observation, advice: Advice, click: PendingClick, board: Board
) -> Decision:
    move = _move(run.game, click, board)
    tank_after = _counted(run.game, click, move).checked(seen.numbers.tank, advice.payouts).read
    decision = _record(run, click, move.replace(tank_after=tank_after))
    if board != click.predicted or not click.is_clean:
        return decision
    frames = ConfirmedFrames(click.observation, seen, click.cell, not (click.is_chain or click.earlier))
    return replace(decision, evidence=(*decision.evidence, frames))


def _move(game: LiveGame, click: PendingClick, after: Board) -> Move:
    tank = None if click.earlier else game.tank.read
    return Move(before=click.before, click=click.cell, after=after, tank_before=tank)


def _record(run: Run[AwaitingResult], click: PendingClick, move: Move) -> Decision:
    """Add a move to the count. It is evidence only if no other click can have had a part in it."""
    game, moves, surprise = run.game, (*click.earlier, move), move.after != click.predicted
    disturbed = _is_disturbed(game, click, move)
    evidence: tuple[Evidence, ...] = ()
    if not disturbed:  # the game answered as predicted, so it was running when it ignored the probe
        evidence = (game.probe, move) if game.probe else moves
    events = tuple(MoveResultEvent(move=it, surprise=surprise and it is move, disturbed=disturbed) for it in moves)
    score = None if any(it.is_chain for it in moves) else game.score
    if run.capabilities.touches and click.tries > 1 and not run.hypotheses.is_game:
        evidence = (*evidence, WayToClick(run.taps))
    if not (disturbed and run.hypotheses.allows_one_click):
        run = run.holding(grid=Status.CONFIRMED)
    if move.is_chain:
        run = run.holding(max_size=Status.CONFIRMED)
    run = run.player.count(run, click, moves).with_game(probe=None, tank=_counted(game, click, move), score=score)
    return Decision(run.with_phase(click=None), events=events, evidence=evidence)


def _is_disturbed(game: LiveGame, click: PendingClick, move: Move) -> bool:
    return not click.is_clean or (game.probe is not None and move.after != click.predicted)


def _counted(game: LiveGame, click: PendingClick, move: Move) -> TankCount:
    count = functools.reduce(TankCount.after, (*click.earlier, move), game.tank)
    return count.in_doubt() if _is_disturbed(game, click, move) else count


def _record_deal(run: Run[AwaitingResult], seen: Observation, board: Board) -> Decision:
    """Note a level's first board, and whether the notice before it was closed by a press, by the user or by itself.

    A notice that is slow to close is pressed later the next time. If it goes as soon after that, the press closed it.
    """
    notice, run = run.phase.notice, replace(run, deals=run.deals | {board})
    if run.phase.was_asked and seen.user_clicks and (mark := seen.user_clicks[-1].button_mark(run.place)):
        return Decision(run, evidence=(NamedMark("continue", mark),))
    if not notice or not notice.mark:
        return Decision(run)
    closing_s = 0 if notice.pressed_at is None else notice.last_seen - notice.pressed_at
    if notice.presses and closing_s < NOTICE_CLOSES_S + run.pace.notice_closing_s + run.capabilities.capture_s:
        return Decision(run, evidence=(notice.mark,))
    if not run.click or run.click.disturbed:
        return Decision(run)
    pace = replace(run.pace, notice_stay_s=notice.last_seen - notice.first_seen, notice_closing_s=closing_s)
    return Decision(replace(run, pace=pace))


def _get_ready(run: Run, seen: Observation, advice: Advice, board: Board) -> Decision:
    game, numbers = run.game, seen.numbers
    if board != game.board:
        run = run.progressed(seen.time)
    tank, level = game.tank.checked(numbers.tank, advice.payouts), game.level.checked(numbers.level)
    run = run.with_score(numbers.score.value).with_game(board=board, tank=tank, level=level)
    ready = Ready(seen.time, seen.still_s or seen.scene_s)
    return Decision(run.entering(ready), evidence=seen.found_counters)
