"""The part of the decision that gets past whatever is not a playable board: notices, alerts and other windows."""

from dataclasses import replace

from tenwater_bot.game.board import EMPTY, SIDE
from tenwater_bot.play import endings, person, relocation, results, scrolling
from tenwater_bot.play.actions import RESPONSE_S, SLOW_TICK_S, Decision, Park, Press, Relocate, Wait
from tenwater_bot.play.events import PressEvent
from tenwater_bot.play.observation import (
    Button,
    Covered,
    Dialog,
    GameOver,
    LevelEnd,
    Moving,
    NotFound,
    Observation,
    Playing,
    button_of,
)
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import Notice, Phase, State
from tenwater_bot.profile import MarkName
from tenwater_bot.vision.screens.marks import Mark

UNKNOWN_NOTICE_S = 2.5  # that an unknown notice must stay: one that closes by itself may let a click through
RESTLESS_HOLD_S = 1.0  # that a scene must last to be believed, while its pixels move
SEARCH_EVERY_S = 1.0
MENTION_AFTER_S = 2.0  # shorter waits are part of the game
MAX_QUOTED_WORDS = 6


def get_past(state: State, observation: Observation, advice: Advice) -> Decision:
    """Decide about a frame with no playable board."""
    if state.pending and observation.looks_empty:
        state = replace(state, pending=replace(state.pending, emptied=True))
    if _may_be_chain(observation):
        return Decision(state, Wait())
    state = _note_clear(state, observation, advice)
    if moved := relocation.follow(state, observation):
        return moved
    if _is_about_to_close(state, observation):
        state = replace(state, blocked_at=observation.time)
    if state.phase is Phase.LEVEL_END and state.pending and _no_deal_will_show(state, observation):
        return results.record_clear(state, advice, observation.numbers, dealt=False)
    button = button_of(observation.scene)
    if isinstance(observation.scene, GameOver) and (loss := endings.loss(state, observation, advice)):
        return loss
    if button and button.kind == "alert" and _may_press(state, observation):
        return press(
            replace(state, pending=state.pending and replace(state.pending, alerted=True)), observation, button
        )
    if button and button.kind == "notice" and _is_level_notice(state, observation):
        return _close_notice(state, observation, button)
    return endings.loss(state, observation, advice) or _keep_looking(state, observation)


def press(state: State, observation: Observation, button: Button) -> Decision:
    board = observation.scene.board if isinstance(observation.scene, Playing) else None
    return Decision(state, Press(button, board), (PressEvent(what=button.kind, label=button.label),))


def ask(decision: Decision, observation: Observation, situation: str) -> Decision:
    """Say what is showing, and ask the user to click."""
    words = ", ".join(f'"{word}"' for word in observation.words[:MAX_QUOTED_WORDS])
    says = f" The screen says {words}." if words else ""
    decision = replace(decision, state=replace(decision.state, was_asked=True))
    fix = (
        "Run once without --headless and click it"
        if decision.state.settings.browser == "headless"
        else "Please click it"
    )
    return decision.saying(f"{situation}, and it is not clear what to press.{says} {fix}: it will be remembered")


def park(state: State, observation: Observation) -> Decision:
    """Move the pointer off the board, since a hover effect may be what spoils a cell."""
    assert state.place
    beside = tuple(state.place.point(across, SIDE / 2) for across in (-0.3, SIDE + 0.3))
    return Decision(replace(state, parked_at=observation.time), Park(beside))


def _may_be_chain(observation: Observation) -> bool:
    """Return whether a frame may be part of a running chain, one moment of which can look like any scene."""
    button = button_of(observation.scene)
    if observation.hidden_s >= endings.LONGEST_CHAIN_S or (button and button.kind == "alert"):
        return False
    return isinstance(observation.scene, Moving) or not (observation.still_s or observation.scene_s >= RESTLESS_HOLD_S)


def _note_clear(state: State, observation: Observation, advice: Advice) -> State:
    """Enter LEVEL_END once the pending click's clear is beyond doubt."""
    click, scene = state.pending, observation.scene
    if not click or state.phase is Phase.LEVEL_END:
        return state
    board_empty = isinstance(scene, LevelEnd) and scene.board_empty
    has_notice = isinstance(scene, LevelEnd | Dialog) and not observation.shows_drops
    is_inferred = state.settings.hints and (board_empty or has_notice)
    played = person.as_played(click, EMPTY, advice, observation.numbers.tank.value) if is_inferred else click
    under_notice = isinstance(scene, LevelEnd | Dialog) and played.emptied and played.predicted == EMPTY
    if isinstance(scene, LevelEnd | Dialog) and scene.is_announced and not observation.shows_drops:
        played, under_notice = replace(played, emptied=True), True
    if played.is_chain and (board_empty or under_notice):
        return replace(state, phase=Phase.LEVEL_END, pending=played).progressed(observation.time)
    return state


def _is_about_to_close(state: State, observation: Observation) -> bool:
    """Return whether the game waits for the bot: a notice or an alert is still being read, or is to be pressed."""
    is_bare = isinstance(observation.scene, LevelEnd) and observation.scene.board_empty
    is_in_the_way = button_of(observation.scene) is not None or (observation.is_reading and not is_bare)
    return is_in_the_way and _may_press(state, observation)


def _no_deal_will_show(state: State, observation: Observation) -> bool:
    """Return whether a clear must be recorded without the next board: that is late, or was lost as it was dealt."""
    has_gone_on = observation.shows_drops or bool(state.notice and state.notice.pressed_at is not None)
    is_late = observation.time - max(state.progress_at, state.blocked_at) >= RESPONSE_S
    return is_late or (isinstance(observation.scene, GameOver) and has_gone_on)


def _is_level_notice(state: State, observation: Observation) -> bool:
    """Return whether a notice follows a clear. After the last drop it could be a loss, and needs a second sign."""
    click = state.pending
    if state.phase is Phase.LEVEL_END:
        return True
    if not click or not click.is_chain:
        return False
    if isinstance(observation.scene, Dialog) and observation.scene.is_announced:
        return True
    signs = (click.emptied, click.predicted == EMPTY, not observation.shows_drops)
    return sum(signs) >= (1 if click.tank.low > 1 else 2)


def _close_notice(state: State, observation: Observation, button: Button) -> Decision:
    """Press a known notice at once, and an unknown one when it has plainly come to stay."""
    now, mark = observation.time, _notice_mark(state, observation, button)
    notice = replace(state.notice or Notice(now, now, mark), last_seen=now)
    state = replace(state, notice=notice, pending=state.pending and replace(state.pending, emptied=True))
    stayed_s = max(observation.scene_s, observation.still_s)
    is_early = observation.is_reading or stayed_s < UNKNOWN_NOTICE_S + 2 * state.notice_stay_s
    if isinstance(observation.scene, Dialog) and is_early:
        return Decision(state, Wait(SLOW_TICK_S))
    since_press_s = RESPONSE_S if notice.pressed_at is None else now - notice.pressed_at
    if since_press_s < RESPONSE_S or not _may_press(state, observation):
        waiting = Decision(state, Wait(SLOW_TICK_S))
        return waiting if since_press_s < MENTION_AFTER_S else _mention(waiting, observation)
    return press(replace(state, notice=replace(notice, mark=mark, pressed_at=now)), observation, button)


def _notice_mark(state: State, observation: Observation, button: Button) -> tuple[MarkName, Mark] | None:
    """Return what to remember an unknown notice by: its labelled button, or else its own picture."""
    assert state.place
    if button.shot and (mark := button.shot.button_mark(state.place)):
        return "continue", mark
    card = observation.scene.card if isinstance(observation.scene, Dialog) else None
    return ("notice", card) if card else None


def _may_press(state: State, observation: Observation) -> bool:
    return not state.settings.hints and not state.is_out_of_time(observation.time)


def _keep_looking(state: State, observation: Observation) -> Decision:
    """Wait, search the screen now and then, and say what is in the way."""
    scene = observation.scene
    is_unclear = isinstance(scene, Dialog) and not observation.is_reading and observation.scene_s >= UNKNOWN_NOTICE_S
    if is_unclear and not state.settings.hints and _is_level_notice(state, observation):
        state = replace(state, pending=state.pending and replace(state.pending, emptied=True))
        return ask(Decision(state, Wait(SLOW_TICK_S)), observation, "the level seems to have ended")
    if isinstance(scene, LevelEnd) and scene.board_empty:
        return _mention(Decision(state, Wait(SLOW_TICK_S)), observation)
    if isinstance(scene, Covered) and observation.candidates is not None and state.parked_at is None:
        return park(state, observation)
    decision = search_when_due(state, observation)
    if isinstance(scene, NotFound) and observation.candidates is not None:
        decision = scrolling.look_further(state, observation, scrolling.MISSING_S) or decision
    return relocation.mention_unfit(_mention(decision, observation), observation)


def search_when_due(state: State, observation: Observation) -> Decision:
    """Search the whole screen, but never twice in a row: a search can take longer than the time between them."""
    if observation.candidates is None and observation.time - state.searched_at >= SEARCH_EVERY_S:
        return Decision(replace(state, searched_at=observation.time), Relocate())
    return Decision(state, Wait(SLOW_TICK_S))


def _mention(decision: Decision, observation: Observation) -> Decision:
    is_brief = observation.scene_s < MENTION_AFTER_S or observation.is_reading
    if is_brief and observation.hidden_s < endings.LONGEST_CHAIN_S:
        return decision
    return decision.saying(f"waiting: {endings.why_no_board(observation)}")
