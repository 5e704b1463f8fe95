"""Waiting for what a click does: a board at rest, a cleared level, or something in the way."""

from dataclasses import replace

from tenwater_bot.game.board import is_cleared
from tenwater_bot.play.actions import Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import obstacles, relocation, rest
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.phase import AwaitingResult, LevelEnding
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.decide.steps import level_ending
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import Timer


def step(run: Run[AwaitingResult], seen: Observation, advice: Advice) -> Decision:
    """Record a board once it is at rest, end the level once its clear is beyond doubt, or get past an obstacle."""
    if seen.scene.board:
        return rest.await_rest(run, seen, advice, seen.scene.board)
    if seen.looks_empty:
        run = run.with_click(emptied=True)
    if seen.may_be_chain:
        return Decision(run, Wait())
    if click := _clearing_click(run, seen, advice):
        ending = LevelEnding(click, run.phase.notice, run.phase.was_asked, Timer(seen.time, run.response_s))
        return level_ending.step(run.entering(ending).progressed(seen.time), seen, advice)
    return relocation.follow(run, seen) or obstacles.get_past(run, seen, advice, _suggests_clear(run.click, seen))


def _clearing_click(run: Run[AwaitingResult], seen: Observation, advice: Advice) -> PendingClick | None:
    """Return the click that has cleared the board, if the frame leaves no doubt that one has."""
    scene = seen.scene
    hides_board = scene.rule.outcome == "level end" and not seen.shows_drops
    if (click := run.click) and (scene.board_empty or hides_board):
        click = run.player.infer(run, seen, advice, click.before.cleared()).click
    if not (click and click.can_clear and scene.rule.outcome == "level end"):
        return None
    if scene.is_announced and hides_board:
        return replace(click, emptied=True)
    return click if scene.board_empty or (click.emptied and is_cleared(click.predicted)) else None


def _suggests_clear(click: PendingClick | None, seen: Observation) -> bool:
    """Return whether a notice would follow a clear. After the last drop it could be a loss, and needs a second sign."""
    if not click or not click.can_clear:
        return False
    signs = (click.emptied, is_cleared(click.predicted), not seen.shows_drops)
    return seen.scene.is_announced or sum(signs) >= (1 if click.tank.low > 1 else 2)
