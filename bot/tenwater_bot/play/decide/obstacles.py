"""Getting past whatever is not a playable board: notices, alerts and other windows."""

from dataclasses import replace

from tenwater_bot.play.actions import NamedMark, Park, Press, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import endings, relocation
from tenwater_bot.play.decide.phase import AwaitingResult, Notice
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.events import PressEvent
from tenwater_bot.play.observation import Button, Observation
from tenwater_bot.play.timer import LONGEST_CHAIN_S, SLOW_TICK_S
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.table import ALERT, COVERED, MISSING, UNKNOWN_HOLD_S
from tenwater_bot.vision.text.sentences import quote

MENTION_AFTER_S = 2.0  # shorter waits are part of the game
MISSING_S = 4.0  # that a running game must be out of sight before the page is searched for it


def get_past(run: Run[AwaitingResult], seen: Observation, advice: Advice, follows_clear: bool) -> Decision:
    """Decide about a frame with no playable board. A notice is pressed only if it `follows_clear`."""
    scene, button = seen.scene, seen.scene.button
    if scene.rule.outcome == "loss" and (loss := endings.loss(run, seen, advice)):
        return loss
    if button and seen.has_held(button, "playing") and run.player.may_press(run, seen.time):
        return press(run.with_click(alerted=True) if button.rule is ALERT else run, seen, button)
    if button and follows_clear and "after a clear" in button.rule.hold_s:
        return _close_notice(run, seen, button)
    if loss := endings.loss(run, seen, advice):
        return loss
    if follows_clear and run.player.needs_mouse and scene.rule.name == "dialog" and not seen.is_reading:
        waiting = Decision(run.with_click(was_hidden=True).with_phase(was_asked=True), Wait(SLOW_TICK_S))
        offers_nothing = scene.is_announced and seen.is_understood and not scene.has_buttons
        if offers_nothing or seen.scene_s < UNKNOWN_HOLD_S:
            return waiting
        if asking := run.player.ask(waiting, seen, tr(endings.LEVEL_MAY_BE_OVER)):
            return asking
    return _keep_looking(run, seen)


def press(run: Run, seen: Observation, button: Button) -> Decision:
    decision = Decision(run, Press(button, seen.scene.board), (PressEvent(what=button.rule.press, label=button.label),))
    is_refusal = button.accepts is False
    return (
        decision.noting(tr("the page asked {words}, and was answered Cancel", words=quote(seen.words)))
        if is_refusal
        else decision
    )


def park(run: Run, seen: Observation) -> Decision:
    """Move the pointer off the board, since a hover effect may be what spoils a cell."""
    rows, columns = run.place.layout
    beside = tuple(run.place.point(across, rows / 2) for across in (-0.3, columns + 0.3))
    return Decision(run.with_stall(parked_at=seen.time), Park(beside))


def _close_notice(run: Run[AwaitingResult], seen: Observation, button: Button) -> Decision:
    """Press a known notice at once, and an unknown one when it has plainly come to stay."""
    now, mark, hold_s = seen.time, _notice_mark(run, seen, button), button.rule.hold_s["after a clear"]
    notice = replace(run.phase.notice or Notice(now, now, mark), last_seen=now)
    waiting = Decision(run.with_click(was_hidden=True).with_phase(notice=notice), Wait(SLOW_TICK_S))
    stay_s = hold_s + 2 * (run.pace.notice_stay_s + run.capabilities.capture_s)  # a slow device's press comes late
    if seen.is_reading or (hold_s and max(seen.scene_s, seen.still_s) < stay_s):
        return waiting
    since_press_s = run.response_s if notice.pressed_at is None else now - notice.pressed_at
    if since_press_s < run.response_s or not run.player.may_press(run, now):
        return waiting if since_press_s < MENTION_AFTER_S else _mention(waiting, seen)
    notice = replace(notice, mark=mark, pressed_at=now, presses=notice.presses + 1)
    return press(waiting.run.with_phase(notice=notice), seen, button)


def _notice_mark(run: Run, seen: Observation, button: Button) -> NamedMark | None:
    """Return what to remember an unknown notice by: its labelled button, or else its own picture."""
    if button.shot and (mark := button.shot.button_mark(run.place)):
        return NamedMark("continue", mark)
    return NamedMark("notice", seen.scene.card) if seen.scene.card else None


def _keep_looking(run: Run, seen: Observation) -> Decision:
    """Wait, search the screen now and then, and say what is in the way."""
    scene, has_searched = seen.scene, seen.candidates is not None
    if scene.board_empty:
        return _mention(Decision(run, Wait(SLOW_TICK_S)), seen)
    if scene.rule is COVERED and has_searched and run.stall.parked_at is None:
        return park(run, seen)
    decision = relocation.search_when_due(run, seen)
    if scene.rule is MISSING and has_searched:
        decision = relocation.scroll_on(run, seen, MISSING_S) or decision
    return relocation.mention_unfit(_mention(decision, seen), seen)


def _mention(decision: Decision, seen: Observation) -> Decision:
    is_brief = seen.scene_s < MENTION_AFTER_S or seen.is_reading
    return decision if is_brief and seen.hidden_s < LONGEST_CHAIN_S else decision.waiting(seen.why)
