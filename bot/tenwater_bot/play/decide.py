"""The decision: from a state, an observation and advice to the next state and an action.

Everything here is pure. It has no clock, no device and no file. docs/architecture.md has the state diagram.
"""

from dataclasses import replace

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import FULL, Board
from tenwater_bot.game.moves import Move, droplets_can_make
from tenwater_bot.game.rules import ASSUMED
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play import endings, menus, obstacles, pace, person, results, sizes
from tenwater_bot.play.actions import (
    MIN_REST_S,
    RESPONSE_S,
    SLOW_TICK_S,
    AskTank,
    ClickCell,
    Decision,
    Evidence,
    Finish,
    Relocate,
    Start,
    Wait,
)
from tenwater_bot.play.events import AnyEvent, FrameEvent, NoteEvent, RulesEvent
from tenwater_bot.play.observation import Moving, Observation, Playing
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import Pace, PendingClick, Phase, State

CONFIRM_S = 0.4  # that a first board must hold: droplets in flight would be learnt as background


def decide(state: State, observation: Observation, advice: Advice | None) -> Decision:
    """Return what to do about one frame. There is no advice until the run has started."""
    if state.phase is Phase.SEARCHING:
        return menus.search(state, observation)
    if state.phase is Phase.CONFIRMING:
        return _confirm(state, observation)
    assert advice
    if state.began_at is None:  # only now, since the user may have taken a while to agree
        state = replace(state, began_at=observation.time)
    if state.deadline is None and state.settings.minutes is not None:
        state = replace(state, deadline=observation.time + 60 * state.settings.minutes)
    if finish := endings.limit_reached(state, observation.time):
        return Decision(state, finish)
    if observation.relearnt:
        return sizes.adopt(state, observation.relearnt, advice)
    if state.phase is Phase.READY:
        return _click(state, observation, advice)
    if state.phase is Phase.GAME_OVER:
        return menus.restart(state, observation)
    if isinstance(observation.scene, Playing):
        return _await_rest(state, observation, advice, observation.scene.board)
    return obstacles.get_past(state, observation, advice)


def with_tank(state: State, drops: int) -> State:
    """Return the state once the user has said what the tank holds."""
    return replace(state, tank=TankCount(drops, "given"))


def pause(state: State, why: str | None = None) -> Decision:
    """Return the decision while the user has the mouse or the page, or for another reason that is given.

    What happens meanwhile proves nothing.
    """
    if state.pending:
        state = replace(state, pending=replace(state.pending, disturbed=True))
    if state.phase is Phase.READY:
        state = replace(state, phase=Phase.WAITING)
    state = replace(state, pace=replace(state.pace, hovered_at=None, shown_at=None))
    text = "paused: you have the mouse. Let go of it to resume, or move it to a corner to stop"
    if state.settings.browser:
        text = "paused: you have the game. The browser's window says how to resume"
    return Decision(state, Wait(0)).saying(f"paused: {why}" if why else text)


def _confirm(state: State, observation: Observation) -> Decision:
    scene = observation.scene
    if isinstance(scene, Moving) and observation.reading.board:  # a mark on it must first be seen to stay
        return Decision(state, Wait(SLOW_TICK_S))
    if not isinstance(scene, Playing) or state.board not in (None, scene.board):
        return Decision(replace(state, phase=Phase.SEARCHING, place=None, board=None), Relocate(menus.SEARCH_PAUSE_S))
    if observation.scene_s < CONFIRM_S or observation.is_reading:
        return Decision(state, Wait(SLOW_TICK_S))
    assert state.place
    found = FrameEvent.of(observation.reading, state.place, observation.numbers.tank.value)
    profile, marks = observation.reading.profile, menus.start_marks(state, observation, state.place)
    notes = (sizes.guess_note(profile.skin),) if profile and profile.skin.alternatives else ()
    is_new_game = any(button.kind in ("start", "restart") for _, button in state.pages)
    state = replace(state, phase=Phase.WAITING, board=scene.board, deals=frozenset({scene.board}), pages=())
    state = replace(state, may_ask_tank=not is_new_game)
    return Decision(state.progressed(observation.time), Start(found), notes, (*marks, *_found(observation)))


def _await_rest(state: State, observation: Observation, advice: Advice, board: Board) -> Decision:
    """Record the last click's result once the board is at rest."""
    click = state.pending
    was_ready = board == state.board and state.pace.shown_at is not None  # until a wobble blurred it for a frame
    change = click.change_to(board) if click else "predicted" if was_ready else "possible"
    state = replace(state, pace=pace.with_result_time(state, observation, change))
    if wait := pace.wait_for_rest(state, observation, change):
        return Decision(state, wait)
    if click and change == "none" and observation.numbers.tank.value != 0:
        return _no_response(state, observation, advice, click)
    if observation.is_reading:
        return Decision(state, Wait())
    if narrowed := sizes.narrow(state, observation, advice, board):
        return narrowed
    if click and change == "unexplained" and not (click.disturbed or state.settings.hints):
        if state.parked_at is None:
            return obstacles.park(state, observation)
        if observation.time - state.parked_at < pace.STILL_S[change]:
            return Decision(state, Wait())
    if click and not state.settings.hints and observation.scene_s < RESPONSE_S and _stops_short(click, board, advice):
        text = "waiting: the chain has stopped sooner than expected, so the game may have frozen"
        return Decision(state, Wait(SLOW_TICK_S)).saying(text)
    state = replace(state, pace=pace.after_rest(state, observation, change))
    decision = results.record_board(state, observation, advice, board)
    return replace(decision, evidence=(*decision.evidence, *_found(observation)))


def _found(observation: Observation) -> tuple[Evidence, ...]:
    return (observation.counters,) if observation.counters else ()


def _stops_short(click: PendingClick, board: Board, advice: Advice) -> bool:
    """Return whether a board may be a picture from the middle of the click's chain, and not its result.

    Droplets that stand still can hide behind a drop, or pass for one.
    """
    change = click.change_to(board)
    if not click.is_chain or click.disturbed or change not in ("possible", "unexplained"):
        return False
    ends = {click.predicted, *advice.rival_results(click.before, click.cell)}
    return change == "unexplained" or (board not in ends and any(droplets_can_make(board, end) for end in ends))


def _no_response(state: State, observation: Observation, advice: Advice, click: PendingClick) -> Decision:
    """Deal with a click that has changed nothing: it was swallowed, refused, or is queued in a frozen game."""
    if loss := endings.loss(state, observation, advice):
        return loss
    if observation.time - click.time < RESPONSE_S or state.is_out_of_time(observation.time):
        return Decision(state, Wait())
    if advice.is_probing and not click.before[click.cell] and not click.alerted:
        probe = None if state.settings.hints else Move(before=click.before, click=click.cell, after=click.before)
        state = replace(state.with_empty_cell_skipped(), phase=Phase.WAITING, pending=None, probe=probe)
        text = f"no drop has appeared on {click.cell}, and this game may ignore empty cells: planning without them"
        return Decision(state, Wait(0), (NoteEvent(text=text),))
    if state.settings.hints:
        return Decision(state, Wait())
    assert state.place
    careful = Pace(state.pace.restless_waits, is_careful=True)
    again = replace(
        click, time=observation.time, tries=click.tries + 1, alerts=click.alerts + click.alerted, alerted=False
    )
    return Decision(
        replace(state, pending=again, clicks=state.clicks + 1, pace=careful),
        ClickCell(state.place.centre_of(click.cell.position), click.before),
        (NoteEvent(text=f"the click on {click.cell} changed nothing: trying again"), click.event),
    )


def _click(state: State, observation: Observation, advice: Advice) -> Decision:
    """Click the plan's first cell, if the board is still the one that was planned for."""
    assert state.place and state.board
    if state.quick_result and isinstance(observation.scene, Moving) and observation.hidden_s < pace.GROWTH_S:
        return Decision(state, Wait())  # a wobble has blurred a drop
    if not isinstance(observation.scene, Playing) or observation.scene.board != state.board:
        return Decision(replace(state, phase=Phase.WAITING), Wait())
    if loss := endings.loss(state, observation, advice):
        return loss
    if _must_ask_tank(state, observation):
        return Decision(replace(state, may_ask_tank=False), AskTank())
    if not advice.plan:
        return Decision(state, Finish("stuck", f"no move was found on the board {state.board}"))
    cell = advice.plan[0]
    predicted = kernel.click(state.board, cell, packing.pack(advice.rules))[0]
    if not state.settings.hints and (first := pace.before_click(state, observation, advice, cell, predicted)):
        return first
    cost, followed = person.review(state, advice)
    event = FrameEvent.of(observation.reading, state.place, state.tank.read).model_copy(
        update={
            "board": state.board,
            "level": state.level.value,
            "level_source": state.level.source,
            "score": state.score,
            "tank_source": advice.tank.source,
            "count": advice.tank.low,
            "click": cell,
            "plan": advice.plan,
            "clears": advice.clears,
            "winnable": advice.winnable,
            "net": advice.net if advice.clears else None,
            "may_pay_more": advice.may_pay_more,
            "rules_assumed": advice.rules == ASSUMED,
            "cost": cost,
            "followed": followed,
            "predicted": predicted,
            "waits": {} if state.settings.hints else _waits(state, observation, advice),
        }
    )
    events: tuple[AnyEvent, ...] = (event,)
    if state.announced != (advice.rules, advice.rivals):
        events = (RulesEvent(rules=advice.rules, rivals=list(advice.rivals)), event)
    if advice.winnable is False and state.board in state.deals and not state.settings.hints:
        text = "by the rules in use, this deal cannot be won with this tank: playing the line that comes nearest"
        events = (NoteEvent(text=text), *events)
    if state.settings.once:
        return Decision(state, Finish("planned", "planned one move, and clicked nothing"), events)
    action = ClickCell(state.place.centre_of(cell.position), state.board)
    is_moving = state.pace.hovered_at is not None and observation.still_s < MIN_REST_S
    state = replace(
        state,
        phase=Phase.WAITING,
        clicks=state.clicks + (not state.settings.hints),
        score=None if state.board[cell] == FULL and not state.settings.hints else state.score,
        played=None,
        pending=PendingClick(
            state.board, cell, predicted, advice.tank, observation, event, observation.time, is_moving
        ),
        pace=replace(state.pace, hovered_at=None, last_click=cell, shown_at=None),
        announced=(advice.rules, advice.rivals),
    )
    return Decision(state, action, events)


def _must_ask_tank(state: State, observation: Observation) -> bool:
    """Return whether the tank is unknown. What may be the tank or only the game's name is first given one click."""
    profile = observation.reading.profile
    is_in_doubt = profile and profile.counters.tank and not state.tank.moves
    return state.may_ask_tank and state.tank.start is None and not is_in_doubt


def _waits(state: State, observation: Observation, advice: Advice) -> dict[str, float]:
    """Split the time from the board at rest to this click by what it went on."""
    compare_s = max(0, observation.time - state.rested_at - advice.planning_s)
    waits = {"settle": state.settled_s, "compare": compare_s, "plan": advice.planning_s}
    return {name: round(seconds, 4) for name, seconds in waits.items()}
