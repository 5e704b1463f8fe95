"""Confirming or withdrawing a run's hypotheses, by what its clicks do.

An ignored first click is made once more on a desktop, where it may only have raised the window, and once more as a tap
in the bot's own browser. On a desktop, a board whose sizes are a guess gets exactly one click, which must go as one of
the possible sizes predicts.
"""

from dataclasses import replace

from tenwater_bot.game.board import Board
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import Finish, Leave
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.phase import AwaitingResult, Ready, Searching
from tenwater_bot.play.decide.state import Decision, LiveGame, Run
from tenwater_bot.play.observation import Picture
from tenwater_bot.translation import sentences, tr, translatable
from tenwater_bot.vision.text.counters import Counters

WIZARD = translatable("Show the bot this game's drops in the wizard (`tenwater-bot calibrate`)")


def refuted(run: Run, advice: Advice, click: PendingClick, board: Board) -> Decision | None:
    """End the run if the bot's click has had a result that its reading of the board rules out."""
    held, change = run.hypotheses, click.change_to(board)
    if held.allows_one_click:
        is_predicted = board in (click.predicted, *advice.rival_results(click.before, click.cell))
        is_refuted = not is_predicted and not (change == "new level" and click.emptied)
    else:
        is_refuted = change == "unexplained" and not held.grid is held.sizes is Status.CONFIRMED
    if not (is_refuted and click.is_clean):
        return None
    reason = sentences(
        tr("the click on {cell} did not do what it should have, so the board was probably misread", cell=click.cell),
        tr(WIZARD),
    )
    withdrawn = run.holding(sizes=Status.WITHDRAWN) if held.is_game else run.holding(grid=Status.WITHDRAWN)
    return Decision(withdrawn, Finish("unreadable", reason))


def ignored(run: Run, click: PendingClick, now: float) -> Decision | None:
    """Leave a grid that has never answered, and has ignored its trial click. The search goes on without it.

    On a desktop the first click may only bring a window to the front, so a board that is no guess gets a second.
    A device that can tap tries that too.
    """
    held = run.hypotheses
    trials = 2 if run.capabilities.touches or (run.capabilities.shares_desktop and not held.allows_one_click) else 1
    if held.is_game or click.tries < trials or click.alerts or click.alerted:
        return None
    reason = tr("the board has not answered a click on {cell}, so it may be a picture of the game", cell=click.cell)
    if held.allows_one_click:
        problem = tr(
            "the board has not answered a click on {cell}, so its drops were probably misread", cell=click.cell
        )
        reason = sentences(problem, tr(WIZARD))
    pictures = (*run.pictures, Picture(click.before, run.place.width, reason))
    afresh = Run(run.settings, run.player, run.capabilities, Searching(), LiveGame(run.settings.first_count))
    searching = replace(afresh, pictures=pictures, deadline=run.deadline).progressed(now)
    return Decision(searching, Leave()).noting(sentences(reason, tr("The search for the game goes on")))


def with_counters(run: Run, before: Counters, now: Counters, has_counted: bool) -> Decision:
    """Take in what the last click has shown about the counters. The tank `has_counted` if it fell by one."""
    held = run.hypotheses
    if not before.tank or (now.tank and now.tank.area.overlaps(before.tank.area)):
        profile = Status.CONFIRMED if held.profile is Status.GUESSED else held.profile  # after a change of look
        return Decision(run.holding(tank=Status.CONFIRMED, profile=profile) if has_counted else run)
    count, was_believed = run.game.tank, run.game.tank.source == "read"
    if was_believed and held.tank is not Status.CONFIRMED:  # so the level may have been the tank
        run = run.with_game(tank=TankCount(complete=False), level=LevelCount(run.game.levels + 1))
    elif now.tank:
        run = run.with_game(tank=count.in_doubt())
    run = run.holding(
        tank=Status.CONFIRMED if now.confirmed else Status.WITHDRAWN,
        profile=Status.WITHDRAWN if before.confirmed else held.profile,
    )
    if not was_believed:
        return Decision(run)
    again = run.entering(AwaitingResult()) if isinstance(run.phase, Ready) else run  # to read the numbers afresh
    problem = tr("the number that was taken for the tank does not fall with a click")
    outcome = (
        tr("Another number does, and is read from now on") if now.tank else tr("The tank is estimated from now on")
    )
    return Decision(again).noting(sentences(problem, outcome))
