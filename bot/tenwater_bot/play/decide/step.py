"""The decision: from a run, an observation and advice to the next run and an action.

Everything here is pure. It has no clock, no device and no file. docs/architecture.md has the diagram of the phases.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tenwater_bot.devices.base import Capabilities
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import endings, sizes
from tenwater_bot.play.decide.phase import AwaitingResult, Confirming, GameLost, LevelEnding, Ready, Searching
from tenwater_bot.play.decide.state import Decision, LiveGame, Player, Run, Settings
from tenwater_bot.play.decide.steps import awaiting_result, confirming, game_lost, level_ending, ready, searching
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import Timer
from tenwater_bot.translation import tr

STEPS_BEFORE_PLAY: dict[type, Callable[[Run[Any], Observation], Decision]] = {
    Searching: searching.step,
    Confirming: confirming.step,
}
STEPS_IN_PLAY: dict[type, Callable[[Run[Any], Observation, Advice], Decision]] = {
    Ready: ready.step,
    AwaitingResult: awaiting_result.step,
    LevelEnding: level_ending.step,
    GameLost: game_lost.step,
}


def new_run(settings: Settings, player: Player, capabilities: Capabilities) -> Run:
    return Run(settings, player, capabilities, Searching(), LiveGame(settings.first_count))


def decide(run: Run, seen: Observation, advice: Advice | None) -> Decision:
    """Return what to do about one frame. There is no advice until play has started."""
    if not advice:
        return STEPS_BEFORE_PLAY[type(run.phase)](run, seen)
    if run.game.began_at is None:  # only now, since the user may have taken a while to agree
        run = run.with_game(began_at=seen.time)
    if run.deadline is None and run.settings.minutes is not None:
        run = replace(run, deadline=Timer(seen.time, 60 * run.settings.minutes))
    if finish := endings.limit_reached(run, seen.time):
        return Decision(run, finish)
    if seen.relearnt:
        return sizes.adopt(run, seen.relearnt, advice)
    return STEPS_IN_PLAY[type(run.phase)](run, seen, advice)


def pause(run: Run, why: str = "") -> Decision:
    """Return the decision while the user has the mouse, or for another reason that is given.

    What happens meanwhile proves nothing.
    """
    run = run.entering(AwaitingResult()) if isinstance(run.phase, Ready) else run.with_click(disturbed=True)
    run = replace(run, pace=replace(run.pace, hovered_at=None, shown_at=None))
    taken = tr("you have the mouse. Let go of it to resume, or move it to a corner to stop")
    return Decision(run).saying(tr("paused: {why}", why=why or taken), is_waiting=True)
