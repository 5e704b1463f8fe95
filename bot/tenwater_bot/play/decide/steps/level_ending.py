"""Waiting for the next deal, after the board was seen cleared."""

from tenwater_bot.play.actions import Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import endings, obstacles, relocation, rest, results
from tenwater_bot.play.decide.phase import LevelEnding
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import Timer


def step(run: Run[LevelEnding], seen: Observation, advice: Advice) -> Decision:
    """Close the notice, and count the level at the next deal. Count it without one that is late, or is lost at once."""
    scene, notice = seen.scene, run.phase.notice
    if scene.board:
        return rest.await_rest(run, seen, advice, scene.board)
    if seen.looks_empty:
        run = run.with_click(emptied=True)
    if seen.may_be_chain:
        return Decision(run, Wait())
    if moved := relocation.follow(run, seen):
        return moved
    waits_for_bot = scene.button or (seen.is_reading and not scene.board_empty)
    if waits_for_bot and run.player.may_press(run, seen.time):
        run = run.with_phase(deal=Timer(seen.time, run.response_s))
    has_gone_on = seen.shows_drops or (notice and notice.pressed_at is not None)
    if run.click and (run.phase.deal.reached(seen.time) or (scene.rule.outcome == "loss" and has_gone_on)):
        return results.record_clear(run, advice, seen.numbers, dealt=False)
    if run.player.needs_mouse and (finish := endings.no_more_levels(run, seen)):
        return Decision(run, finish)
    return obstacles.get_past(run, seen, advice, follows_clear=True)
