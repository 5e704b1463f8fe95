"""Ending a game or a run: limits, losses, and giving up.

A game is lost when it says so, when its tank stays at 0, or when it answers each click with an alert. A count can be
wrong, so a count alone never ends a game. "Game over" ends nothing until the patience is spent, if the tank still shows
drops or the card has unknown words too.
"""

from tenwater_bot.game.board import is_cleared
from tenwater_bot.game.moves import Move, is_unfinished
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import Finish, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import survey
from tenwater_bot.play.decide.phase import AwaitingResult, Confirming, GameLost, LevelEnding, Ready, Searching
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.events import GameEvent
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import LONGEST_CHAIN_S, RESPONSE_S
from tenwater_bot.translation import sentences, tr, tr_plural, translatable
from tenwater_bot.vision.screens.table import ALERT, CONSENT, MOVING, PLAYING
from tenwater_bot.vision.text.sentences import quote

LEVEL_MAY_BE_OVER = translatable("the level seems to have ended")
LOSS_SHOWN_S = 2.0  # of stillness without a board, after the last drop was spent
ALERTS_FOR_LOSS = 2  # clicks in a row that change nothing and raise an alert
SIGN_PRESSES = 2  # that a sign of a win must ignore to be the last screen of the game
FINAL_S = 10.0  # that such words must stay, where there is nothing to press
UNSCORED_LEVELS = 2  # cleared with no score read, after which a run with a score limit stops


def limit_reached(run: Run, now: float) -> Finish | None:
    """Return the ending if the levels, the score or the minutes are done. The last click first plays out."""
    click, game = run.click, run.game
    if run.has_all_levels:
        return Finish("levels", tr_plural("cleared {count} level", "cleared {count} levels", run.levels_cleared))
    if run.settings.score is not None and isinstance(run.phase, Ready):
        if game.score is not None and game.score >= run.settings.score:
            return Finish("score", tr("the score is {score}", score=game.score))
        if game.last_score is None and game.levels >= UNSCORED_LEVELS:
            return Finish(
                "no-score",
                tr(
                    "no score could be read in {levels} levels, and --score needs one. "
                    "Mark it in the wizard (`tenwater-bot calibrate`), or use --levels or --minutes",
                    levels=UNSCORED_LEVELS,
                ),
            )
    if not run.is_out_of_time(now):
        return None
    if click and not click.event.is_advice and not click.disturbed:
        may_be_running = click.is_chain and not click.alerted
        if now - click.time < (LONGEST_CHAIN_S if may_be_running else run.response_s):
            return None
    return Finish("minutes", tr("the time is up"))


def loss(run: Run, seen: Observation, advice: Advice, patience_spent: bool = False) -> Decision | None:
    """Return the decision that ends the game, if it is lost. No other place judges that."""
    if not (reason := _why_lost(run, seen, advice, patience_spent)):
        return None
    click, game, shown = run.click, run.game, seen.numbers
    tank = game.tank if advice.tank.high < 1 else TankCount(0, "read" if shown.tank.value == 0 else "counted")
    board = click.predicted if click and not click.is_chain else game.board
    lost = run.entering(GameLost()).with_game(board=board, probe=None, tank=tank)
    lost = lost.with_score(shown.score.value).with_game_ended("lost", seen.time)
    events, evidence = (GameEvent(game=lost.games[-1], is_confirmed=run.hypotheses.is_game),), _cut_short(run, advice)
    if len(lost.games) >= run.settings.games:
        return Decision(lost, Finish("lost", reason), events, evidence)
    return Decision(lost.progressed(seen.time), Wait(), events, evidence).noting(
        sentences(reason, tr(run.player.after_loss))
    )


def give_up(run: Run, seen: Observation, advice: Advice | None) -> Decision:
    """Return the decision for when the guard's patience or retries are spent."""
    phase, why = run.phase, seen.scene.why
    if isinstance(phase, Searching) and seen.scene.rule is CONSENT:
        return Decision(run, Finish("unsure", consent_in_the_way(run)))
    if (
        isinstance(phase, Searching)
        and seen.words
        and (not seen.scene.button or survey.may_be_advert(run.entering(phase), seen))
    ):
        return Decision(run, unsure(run, seen, why))
    if isinstance(phase, Searching | Confirming):
        if run.pictures and not phase.pages:
            return Decision(run, Finish("stuck", sentences(run.pictures[-1].why, tr("No other game was found"))))
        if phase.pages:
            why = tr("a press on the game's button has led to no board that can be read")
        fix = tr("Start a new level and try again, or open the wizard (`tenwater-bot calibrate`)")
        if not run.capabilities.is_visible:
            fix = tr("Check the address, or run without --headless to see the page")
        return Decision(run, Finish("no-board", sentences(why, fix)))
    if isinstance(phase, GameLost):
        failed = Finish("lost", tr("the game is over, and its restart button started no new game"))
        return Decision(run, failed if phase.pages else unsure(run, seen, tr("the game is over")))
    assert advice
    return loss(run, seen, advice, patience_spent=True) or Decision(run, _stalled(run, seen, advice))


def consent_in_the_way(run: Run) -> str:
    """Return the words for a request for consent that the bot cannot decline."""
    fix = (
        tr("Answer it yourself")
        if run.capabilities.is_visible
        else tr("Run without --headless, and answer it yourself")
    )
    return sentences(tr(CONSENT.why), tr("The bot never agrees for you"), fix)


def unclear_screen(seen: Observation, situation: str) -> str:
    """Return the words for a screen that the bot will not press."""
    says = tr("The screen says {words}", words=quote(seen.words)) if seen.words else tr("The screen has no words")
    return sentences(situation, tr("It is not clear what to press"), says)


def unsure(run: Run, seen: Observation, situation: str) -> Finish:
    """Return the ending at a screen that the bot will not press, and that no one else has pressed."""
    if isinstance(run.phase, GameLost):
        return Finish("lost", sentences(unclear_screen(seen, situation), tr("No restart button was pressed")))
    fix = tr("To go on, run again and click it yourself when asked")
    if not run.capabilities.is_visible:
        fix = tr("To go on, run without --headless and click it yourself when asked")
    return Finish("unsure", sentences(unclear_screen(seen, situation), fix))


def no_more_levels(run: Run[LevelEnding], seen: Observation) -> Finish | None:
    """Return the ending of a game that says that it is won, offers no way on, and has not answered a click on that."""
    notice, button = run.phase.notice, seen.scene.button
    has_tried = not button or (not button.label and notice is not None and notice.presses >= SIGN_PRESSES)
    since = max(run.stall.since, notice.pressed_at or 0) if notice else run.stall.since
    is_final = seen.scene.is_announced and seen.is_understood and has_tried and not seen.scene.has_buttons
    if is_final and not seen.is_reading and min(seen.time - since, seen.scene_s) >= (RESPONSE_S if button else FINAL_S):
        return Finish("cleared", tr("the game says {words}, and deals no new level", words=quote(seen.words)))
    return None


def _why_lost(run: Run, seen: Observation, advice: Advice, patience_spent: bool) -> str | None:
    """Return what shows that the game is lost, if anything does.

    A tank that was only counted may be wrong. It ends a game only when the game itself shows something too, and the
    patience is spent; the reason then says that it is a guess. Words beside a tank with drops wait as long.
    """
    click, scene = run.click, seen.scene
    if scene.rule.outcome == "loss":
        is_doubted = not seen.is_understood and seen.numbers.tank.value != 0  # an advert can say so too
        if advice.tank.low > 1 and (is_doubted or seen.numbers.tank.value) and not patience_spent:
            return None
        return tr("the game is probably over: it says {words}", words=quote(seen.words)) if is_doubted else scene.why
    if isinstance(run.phase, Ready) and advice.tank.high < 1:
        return tr("the tank is empty and the game is over")
    if not click or isinstance(run.phase, LevelEnding) or seen.numbers.tank.value:
        return None
    if scene.board == click.before:
        if click.alerts + click.alerted >= ALERTS_FOR_LOSS:
            return tr("the game answers each click with an alert, so it is over")
        if patience_spent and click.tank.low < 1:
            return tr("the game is probably over: it takes no clicks, and the tank counts as empty")
    elif _spent_last_drop(run, advice) and scene.rule not in (PLAYING, MOVING) and not seen.is_reading:
        has_settled = seen.still_s >= LOSS_SHOWN_S or seen.hidden_s >= LONGEST_CHAIN_S
        if click.tank.is_exact and not click.disturbed and has_settled:
            return tr("the last drop is spent and the game is over")
        if patience_spent and scene.rule.outcome == "level end":
            return tr("the game is probably over: it shows a notice, and the tank counts as empty")
    return None


def _stalled(run: Run, seen: Observation, advice: Advice) -> Finish:
    """Return the ending of a game that is not known to be lost, and cannot be played on."""
    scene, button, click, waited = seen.scene, seen.scene.button, run.click, round(seen.time - run.stall.since)
    has_notice = isinstance(run.phase, AwaitingResult) and run.phase.notice
    if isinstance(run.phase, LevelEnding) and scene.board_empty and not button and seen.is_understood:
        return Finish(
            "cleared", tr("the board is clear, and the game has dealt no new level in {seconds} s", seconds=waited)
        )
    if click and scene.board == click.before:
        return Finish(
            "stuck",
            tr(
                "the game has not answered a click on {cell} in {seconds} s. Check that you can click it yourself",
                cell=click.cell,
                seconds=waited,
            ),
        )
    if button and (has_notice or button.rule is ALERT):
        return Finish(
            "stuck",
            tr(
                "what covers the game has not gone away in {seconds} s. Close it yourself, and run again",
                seconds=waited,
            ),
        )
    if isinstance(run.phase, AwaitingResult) and run.phase.was_asked and not scene.board:
        return unsure(run, seen, tr(LEVEL_MAY_BE_OVER))
    if click and scene.board and is_unfinished(click.before, scene.board):
        return Finish(
            "unsettled",
            tr(
                "the chain from {cell} has stood unfinished for {seconds} s: the game has frozen. "
                "Reload it, and run again",
                cell=click.cell,
                seconds=waited,
            ),
        )
    if scene.rule in (PLAYING, MOVING):
        return Finish(
            "unsettled",
            tr(
                "the board has not come to rest in {seconds} s. Stop whatever moves over it, and run again",
                seconds=waited,
            ),
        )
    guess = tr("The tank counts as empty, so it may be game over") if _spent_last_drop(run, advice) else ""
    return Finish("unreadable", sentences(tr("gave up after {seconds} s: {why}", seconds=waited, why=seen.why), guess))


def _spent_last_drop(run: Run, advice: Advice) -> bool:
    """Return whether the pending click should have emptied the tank without clearing the board."""
    click = run.click
    if not click or click.may_have_cleared:
        return False
    bursts = click.predicted_move.bursts
    return any(payouts.after_click(click.tank.water, bursts) < 1 for payouts in advice.payouts)


def _cut_short(run: Run, advice: Advice) -> tuple[Move, ...]:
    """Return the last click, if it took the last drop for a chain that should have cleared the board or paid one."""
    click = run.click
    if not click or run.game.tank.read != 1 or click.disturbed:
        return ()
    is_saved = is_cleared(click.predicted) or advice.rules.payouts.refund(click.predicted_move.bursts) >= 1
    return (Move(before=click.before, click=click.cell, tank_before=1, lost=True),) if is_saved else ()
