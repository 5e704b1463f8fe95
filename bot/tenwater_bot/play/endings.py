"""The part of the decision that ends a game or a run: limits, losses, and giving up."""

from dataclasses import replace

from tenwater_bot.game.board import EMPTY
from tenwater_bot.game.moves import Move
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import RESPONSE_S, Decision, Finish, Wait
from tenwater_bot.play.events import GameEvent, NoteEvent
from tenwater_bot.play.observation import Dialog, GameOver, LevelEnd, Moving, Observation, Playing
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import Phase, State

LONGEST_CHAIN_S = 15.0
LOSS_SHOWN_S = 2.0  # of stillness without a board, after the last drop was spent
ALERTS_FOR_LOSS = 2  # clicks in a row that change nothing and raise an alert
UNSCORED_LEVELS = 2  # cleared with no score read, after which a run with a score limit stops


def limit_reached(state: State, now: float) -> Finish | None:
    """Return the ending if the levels, the score or the minutes are done. The last click first plays out."""
    click = state.pending
    if state.has_all_levels:
        return Finish("levels", f"cleared {_levels(state)}")
    if state.settings.score is not None and state.phase is Phase.READY:
        if state.score is not None and state.score >= state.settings.score:
            return Finish("score", f"the score is {state.score}")
        if state.last_score is None and state.levels_cleared - sum(it.levels for it in state.games) >= UNSCORED_LEVELS:
            fix = "Mark it with `tenwater-bot calibrate`, or use --levels or --minutes"
            return Finish(
                "no-score", f"no score could be read in {UNSCORED_LEVELS} levels, and --score needs one. {fix}"
            )
    if not state.is_out_of_time(now):
        return None
    if click and not state.settings.hints and not click.disturbed:
        may_be_running = click.is_chain and not click.alerted
        if now - click.time < (LONGEST_CHAIN_S if may_be_running else RESPONSE_S):
            return None
    return Finish("minutes", "the time is up")


def loss(state: State, observation: Observation, advice: Advice, patience_spent: bool = False) -> Decision | None:
    """Return the decision that ends the game, if it is lost. No other place judges that.

    A tank that was only counted may be wrong. It ends a game only when the game itself shows something too, and the
    patience is spent; the reason then says that it is a guess. Words beside a tank with drops wait as long.
    """
    click, scene = state.pending, observation.scene
    if isinstance(scene, GameOver):
        is_contradicted = observation.numbers.tank.value and advice.tank.low > 1
        return None if is_contradicted and not patience_spent else _lose(state, observation, advice, scene.why)
    if state.phase is Phase.READY and advice.tank.high < 1:
        return _lose(state, observation, advice, "the tank is empty and the game is over")
    if not click or state.phase is Phase.LEVEL_END or observation.numbers.tank.value:
        return None
    if scene == Playing(click.before):
        if click.alerts + click.alerted >= ALERTS_FOR_LOSS:
            return _lose(state, observation, advice, "the game answers each click with an alert, so it is over")
        if patience_spent and click.tank.low < 1:
            return _lose(
                state,
                observation,
                advice,
                "the game is probably over: it takes no clicks, and the tank counts as empty",
            )
    elif _spent_last_drop(state, advice) and not isinstance(scene, Playing | Moving) and not observation.is_reading:
        has_settled = observation.still_s >= LOSS_SHOWN_S or observation.hidden_s >= LONGEST_CHAIN_S
        if click.tank.is_exact and not click.disturbed and has_settled:
            return _lose(state, observation, advice, "the last drop is spent and the game is over")
        if patience_spent and isinstance(scene, Dialog | LevelEnd):
            return _lose(
                state, observation, advice, "the game is probably over: it shows a notice, and the tank counts as empty"
            )
    return None


def give_up(state: State, observation: Observation, advice: Advice | None) -> Decision:
    """Return the decision for when the guard's patience or retries are spent."""
    scene, why, click = observation.scene, why_no_board(observation), state.pending
    if not advice:
        if state.pages:
            why = "a press on the game's button has led to no board that can be read"
        fix = "Start a new level and try again, or run `tenwater-bot calibrate`"
        if state.settings.browser == "headless":
            fix = "Check the address, or run without --headless to see the page"
        return Decision(state, Finish("no-board", f"{why}. {fix}"))
    if state.phase is Phase.GAME_OVER:
        cause = "its restart button started no new game" if state.pages else "no restart button was found"
        return Decision(state, Finish("lost", f"the game is over, and {cause}"))
    if lost := loss(state, observation, advice, patience_spent=True):
        return lost
    waited = f"{observation.time - state.progress_at:.0f} s"
    if state.phase is Phase.LEVEL_END and isinstance(scene, LevelEnd) and not scene.button and scene.board_empty:
        finish = Finish("cleared", f"the board is clear, and the game has dealt no new level in {waited}")
    elif click and scene == Playing(click.before):
        finish = Finish("stuck", f"the game has not answered a click on {click.cell} in {waited}")
    elif isinstance(scene, LevelEnd | Dialog) and scene.button and (state.notice or scene.button.kind == "alert"):
        finish = Finish("stuck", f"the {scene.button.kind} has not gone away in {waited}")
    elif isinstance(scene, Playing | Moving):
        finish = Finish("unsettled", f"the board has not come to rest in {waited}")
    elif _spent_last_drop(state, advice):
        finish = Finish(
            "unreadable", f"gave up after {waited}: {why}. The tank counts as empty, so it may be game over"
        )
    else:
        finish = Finish("unreadable", f"gave up after {waited}: {why}")
    return Decision(state, finish)


def why_no_board(observation: Observation) -> str:
    """Return what keeps the board from being played, for the user."""
    return "the board is moving" if isinstance(observation.scene, Playing) else observation.scene.why


def _spent_last_drop(state: State, advice: Advice) -> bool:
    """Return whether the pending click should have emptied the tank without clearing the board."""
    click = state.pending
    if not click or click.may_have_cleared:
        return False
    bursts = click.predicted_move.bursts
    return any(payouts.after_click(click.tank.low, bursts) < 1 for payouts in advice.payouts)


def _lose(state: State, observation: Observation, advice: Advice, reason: str) -> Decision:
    click, shown = state.pending, observation.numbers
    tank = state.tank if advice.tank.high < 1 else TankCount(0, "read" if shown.tank.value == 0 else "counted")
    board = click.predicted if click and not click.is_chain else state.board
    evidence = _cut_short(state, advice)
    state = replace(state, phase=Phase.GAME_OVER, board=board, pending=None, probe=None, notice=None, tank=tank)
    state = state.with_score(shown.score.value).with_game_ended("lost", observation.time)
    ended = GameEvent(game=state.games[-1])
    if len(state.games) >= state.settings.games:
        return Decision(state, Finish("lost", reason), (ended,), evidence)
    note = NoteEvent(text=f"{reason}: {'waiting for' if state.settings.hints else 'starting'} another")
    return Decision(state.progressed(observation.time), Wait(), (ended, note), evidence)


def _cut_short(state: State, advice: Advice) -> tuple[Move, ...]:
    """Return the last click, if it took the last drop for a chain that should have cleared the board or paid one."""
    click = state.pending
    if not click or state.tank.read != 1 or click.disturbed:
        return ()
    is_saved = click.predicted == EMPTY or advice.rules.payouts.refund(click.predicted_move.bursts)
    return (Move(before=click.before, click=click.cell, tank_before=1, lost=True),) if is_saved else ()


def _levels(state: State) -> str:
    return "1 level" if state.levels_cleared == 1 else f"{state.levels_cleared} levels"
