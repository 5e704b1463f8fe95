"""The part of the decision that records what a click did, and what can be learnt from it."""

import functools
from dataclasses import replace

from tenwater_bot.game.board import EMPTY, Board
from tenwater_bot.game.moves import Move
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import ConfirmedFrames, Decision, Evidence, NamedMark, Wait
from tenwater_bot.play.events import ClearedEvent, MoveResultEvent, NoteEvent
from tenwater_bot.play.observation import Numbers, Observation
from tenwater_bot.play.person import as_played
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import PendingClick, Phase, Played, State

NOTICE_CLOSES_S = 1.0  # a notice that stays longer after a press was not closed by it


def record_board(state: State, observation: Observation, advice: Advice, board: Board) -> Decision:
    """Record a board at rest as the result of the pending click, and get ready to click on it."""
    click = state.pending
    if click and state.settings.hints:
        if advice.is_probing and not click.before[click.cell] and not board[click.cell]:
            state = state.with_empty_cell_skipped()
        click = as_played(click, board, advice, observation.numbers.tank.value)
    change = click.change_to(board) if click else "none" if state.board in (None, EMPTY, board) else "unexplained"
    if click and change == "new level":
        decision = record_clear(replace(state, pending=click), advice, observation.numbers, dealt=True)
    elif click and change in ("predicted", "possible"):
        decision = _record_move(state, observation, advice, click, board)
    elif change == "unexplained":
        note = NoteEvent(text="the board is not what the last click could have made: planning afresh")
        decision = Decision(replace(state, tank=state.tank.in_doubt(), probe=None, score=None), Wait(0), (note,))
    else:
        decision = Decision(state, Wait(0))
    if decision.state.board == EMPTY:
        decision = decision.then(
            _record_deal(decision.state, observation, board, disturbed=not click or click.disturbed)
        )
    return decision.then(_get_ready(decision.state, observation, advice, board))


def record_clear(state: State, advice: Advice, numbers: Numbers, dealt: bool) -> Decision:
    """Count the level that the pending click cleared. Until the next is `dealt`, the reward may be still to come."""
    click, level = state.pending, state.level
    assert click
    move = _move(state, click, EMPTY)
    count = _counted(state, click, move).checked(numbers.tank, advice.payouts)
    decision = _record(state, click, move.model_copy(update={"next_tank": count.read if dealt else None}))
    state = replace(
        decision.state.with_score(numbers.score.value),
        board=EMPTY,
        tank=count if dealt or count.read is None else count.in_doubt(),
        level=level.next(),
        levels_cleared=state.levels_cleared + 1,
    )
    tank = advice.estimate(state.tank)
    cleared = ClearedEvent(
        levels=state.levels_cleared,
        tank=tank.low,
        tank_source=tank.source,
        level=level.value,
        level_source=level.source,
        score=state.score,
    )
    return decision.then(Decision(state, Wait(0), (cleared,)))


def last_count(state: State) -> TankCount:
    """Return the count at the end of a run. A click that is still under way is assumed to go as predicted."""
    click = state.pending
    if not click or state.settings.hints or click.tries > 1:
        return state.tank
    return state.tank.after(click.predicted_move)


def _record_move(state: State, observation: Observation, advice: Advice, click: PendingClick, board: Board) -> Decision:
    move = _move(state, click, board)
    tank_after = _counted(state, click, move).checked(observation.numbers.tank, advice.payouts).read
    decision = _record(state, click, move.model_copy(update={"tank_after": tank_after}))
    if board != click.predicted or not decision.evidence:
        return decision
    frames = ConfirmedFrames(click.observation, observation, click.cell, not (click.is_chain or click.earlier))
    return replace(decision, evidence=(*decision.evidence, frames))


def _move(state: State, click: PendingClick, after: Board) -> Move:
    tank = None if click.earlier else state.tank.read
    return Move(before=click.before, click=click.cell, after=after, tank_before=tank)


def _record(state: State, click: PendingClick, move: Move) -> Decision:
    """Add a move to the count. It is evidence only if no other click can have had a part in it."""
    disturbed = _is_disturbed(state, click, move)
    evidence: tuple[Evidence, ...] = ()
    if not disturbed:  # the game answered as predicted, so it was running when it ignored the probe
        evidence = (state.probe, move) if state.probe else (*click.earlier, move)
    moves, surprise = (*click.earlier, move), move.after != click.predicted
    events = tuple(MoveResultEvent(move=it, surprise=surprise and it is move, disturbed=disturbed) for it in moves)
    if state.settings.hints:
        played = Played(click.event, moves, surprise, state.announced and state.announced[0].payouts)
        state = replace(state, clicks=state.clicks + len(moves), played=played)
    score = None if any(it.is_chain for it in moves) else state.score
    state = replace(state, pending=None, probe=None, tank=_counted(state, click, move), score=score)
    return Decision(state, Wait(0), events, evidence)


def _is_disturbed(state: State, click: PendingClick, move: Move) -> bool:
    return click.disturbed or click.tries > 1 or (state.probe is not None and move.after != click.predicted)


def _counted(state: State, click: PendingClick, move: Move) -> TankCount:
    count = functools.reduce(TankCount.after, (*click.earlier, move), state.tank)
    return count.in_doubt() if _is_disturbed(state, click, move) else count


def _record_deal(state: State, observation: Observation, board: Board, disturbed: bool) -> Decision:
    """Note a level's first board, and whether the notice before it was closed by a press, by the user or by itself."""
    assert state.place
    notice, place, state = state.notice, state.place, replace(state, deals=state.deals | {board})
    if state.was_asked and observation.user_clicks and (mark := observation.user_clicks[-1].button_mark(place)):
        return Decision(state, Wait(0), evidence=(NamedMark("continue", mark),))
    if not notice or not notice.mark:
        return Decision(state, Wait(0))
    if notice.pressed_at is not None and notice.last_seen - notice.pressed_at < NOTICE_CLOSES_S:
        return Decision(state, Wait(0), evidence=(NamedMark(*notice.mark),))
    stay_s = state.notice_stay_s if disturbed else notice.last_seen - notice.first_seen
    return Decision(replace(state, notice_stay_s=stay_s), Wait(0))


def _get_ready(state: State, observation: Observation, advice: Advice, board: Board) -> Decision:
    if board != state.board:
        state = state.progressed(observation.time)
    numbers = observation.numbers
    state = replace(
        state.with_score(numbers.score.value),
        phase=Phase.READY,
        board=board,
        pending=None,
        notice=None,
        was_asked=False,
        tank=state.tank.checked(numbers.tank, advice.payouts),
        level=state.level.checked(numbers.level),
        rested_at=observation.time,
        settled_s=observation.still_s or observation.scene_s,
    )
    return Decision(state, Wait(0))
