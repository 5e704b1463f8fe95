"""Waiting for a new game after a lost one."""

from dataclasses import replace

from tenwater_bot.game.moves import droplets_can_make
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.play.actions import NamedMark, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import relocation
from tenwater_bot.play.decide.phase import AwaitingResult, GameLost
from tenwater_bot.play.decide.state import Decision, LiveGame, Run
from tenwater_bot.play.observation import Observation

NEW_DEAL_S = 0.35  # that a new game's board must hold


def step(run: Run[GameLost], seen: Observation, _: Advice) -> Decision:
    """Begin a game once a board shows that no chain on the lost one could have left. Until then, have it restarted."""
    board, lost = seen.scene.board, run.game.board
    if not board or (lost and droplets_can_make(lost, board)) or seen.numbers.tank.value == 0:
        return relocation.follow(run, seen) or run.player.restart(run, seen)
    if seen.scene_s < NEW_DEAL_S:
        return Decision(run, Wait())
    marks = [shot.button_mark(run.place) for shot in seen.user_clicks[-1:] if run.phase.was_asked]
    evidence = tuple(NamedMark("restart", mark) for mark in marks if mark)
    run = replace(run, game=LiveGame(level=LevelCount(is_anchored=True), began_at=seen.time))
    return Decision(run.entering(AwaitingResult()).progressed(seen.time), Wait(), evidence=evidence)
