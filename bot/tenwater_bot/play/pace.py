"""The part of the decision that says when a board is at rest, and learns which waits a game does not need.

A game may ignore a click during its animation, or even charge for it. So a wait is left out only after a sign
that it is not needed, and all are kept again once a click goes unanswered.
"""

from dataclasses import replace

from tenwater_bot.game.board import FULL, Board, Cell
from tenwater_bot.play.actions import MIN_REST_S, TICK_S, Decision, Park, Wait
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import Change, Pace, PendingClick, State

# How long a board must be still. The less it was expected, the longer.
STILL_S: dict[Change, float] = {
    "predicted": MIN_REST_S, "possible": 0.35, "new level": 0.35, "none": 0.35, "unexplained": 1.0,
}  # fmt: skip
WOBBLE_S = 1.2  # more of one steady reading, when the picture does not come to rest
GROWTH_S = 0.3  # the same where motion does no harm: a drop that is still growing takes no click
RESTLESS_WAITS = 2  # in a row, after which the game's drops are known never to rest
PROMPT_S = 0.25  # from a click to the first frame with its result. An animation may have been missed before a later one
MAX_HOVERS = 5  # in a run


def with_result_time(state: State, observation: Observation, change: Change) -> Pace:
    """Return the pace with the time at which a top-up's result has first shown."""
    is_first = state.pending and not state.pending.is_chain and change == "predicted" and state.pace.shown_at is None
    return replace(state.pace, shown_at=observation.time) if is_first else state.pace


def wait_for_rest(state: State, observation: Observation, change: Change) -> Wait | None:
    """Return the wait until the next frame, or None if the board in this one is at rest."""
    needed_s, pace = still_needed(state, observation, change), state.pace
    is_expected = needed_s == STILL_S["predicted"]
    if observation.still_s >= needed_s or (is_expected and state.expects_no_animation):
        return None
    if observation.scene_s >= needed_s + (GROWTH_S if pace.restless_waits >= RESTLESS_WAITS else WOBBLE_S):
        return None
    grown_s = max(needed_s + GROWTH_S, pace.top_up_s / 2)  # a game that runs slowly also grows its drops slowly
    is_wobble = pace.takes_clicks_in_motion and pace.shown_at is not None  # after a chain, it may be droplets that move
    if is_expected and is_wobble and _shown_s(state, observation) >= grown_s:
        return None
    return Wait(min(TICK_S, needed_s - observation.still_s))


def still_needed(state: State, observation: Observation, change: Change) -> float:
    """Return for how long a board must be still, in a game of which nothing is known."""
    if observation.numbers.tank.value == 0 or (state.pending and _counter_is_late(state.pending, observation, change)):
        return STILL_S["unexplained"]
    return STILL_S["possible" if state.settings.hints else change]


def after_rest(state: State, observation: Observation, change: Change) -> Pace:
    """Return the pace with what this wait has shown."""
    pace, click, needed_s = state.pace, state.pending, still_needed(state, observation, change)
    is_still = observation.still_s >= needed_s
    if is_still or observation.scene_s >= needed_s + WOBBLE_S:
        pace = replace(pace, restless_waits=0 if is_still else pace.restless_waits + 1)
    if not click or click.is_chain or change != "predicted" or click.disturbed or click.tries > 1:
        return pace
    if pace.is_careful or state.settings.hints:
        return pace
    shown_s, size = _shown_s(state, observation), click.before[click.cell]
    moved_s = shown_s - observation.still_s
    if is_still and moved_s <= 0 and observation.time - shown_s - click.time < PROMPT_S:
        pace = replace(pace, unanimated=pace.unanimated | {size})
    return replace(
        pace,
        top_up_s=max(pace.top_up_s, moved_s) if is_still else pace.top_up_s,
        takes_clicks_in_motion=pace.takes_clicks_in_motion or click.is_on_moving_drop,
    )


def before_click(
    state: State, observation: Observation, advice: Advice, cell: Cell, predicted: Board
) -> Decision | None:
    """Return what to do first, if a click on this cell is not to be made yet.

    Where drops wobble, the pointer first rests on one. If that sets it moving too, the click is made meanwhile, as any
    person's is. If the game takes it, it is believed to take any click while drops wobble.
    """
    assert state.board and state.place
    pace, size = state.pace, state.board[cell]
    if pace.hovered_at is not None:
        return Decision(state, Wait()) if observation.time - pace.hovered_at < GROWTH_S else None
    may_hover = pace.top_up_s >= GROWTH_S and not pace.takes_clicks_in_motion and pace.hovers < MAX_HOVERS
    if may_hover and 0 < size < FULL and cell != pace.last_click and observation.still_s >= MIN_REST_S:
        pace = replace(pace, hovers=pace.hovers + 1, hovered_at=observation.time)
        return Decision(replace(state, pace=pace), Park((state.place.centre_of(cell.position),)))
    is_settling = observation.still_s < MIN_REST_S and observation.scene_s < MIN_REST_S + WOBBLE_S
    may_be_upset = is_settling and size == FULL and pace.restless_waits < RESTLESS_WAITS  # by a wobbling drop's shape
    if may_be_upset and advice.rival_results(state.board, cell) - {predicted}:  # the chain depends on fine timing
        return Decision(state, Wait())
    return None


def _shown_s(state: State, observation: Observation) -> float:
    """Return for how long the board has shown. After a top-up, a frame in which a wobble blurs it does not count."""
    return observation.scene_s if state.pace.shown_at is None else observation.time - state.pace.shown_at


def _counter_is_late(click: PendingClick, observation: Observation, change: Change) -> bool:
    """Return whether a click has plainly cost a drop that the tank does not show yet."""
    unchanged = click.tank.source == "read" and observation.numbers.tank.value == click.tank.low
    return unchanged and change == "predicted" and not click.is_chain
