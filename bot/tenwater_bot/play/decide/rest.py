"""Waiting for a board to come to rest, and judging whether the click has had its answer."""

from dataclasses import replace

from tenwater_bot.game.board import Board
from tenwater_bot.game.moves import Move
from tenwater_bot.play.actions import Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import endings, results, sizes
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.pace import STILL_S
from tenwater_bot.play.decide.phase import AwaitingResult
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import TICK_S
from tenwater_bot.translation import tr


def await_rest(run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Decision:
    """Record the last click's result once the board is at rest."""
    click, tank = run.click, seen.numbers.tank.value
    was_ready = board == run.game.board and run.pace.shown_at is not None  # until a wobble blurred it for a frame
    change = click.change_to(board) if click else "predicted" if was_ready else "possible"
    top_up = click if click and not click.is_chain and change == "predicted" else None
    if top_up and run.pace.shown_at is None:
        run = replace(run, pace=replace(run.pace, shown_at=seen.time))
    is_counter_late = top_up and top_up.tank.source == "read" and tank == top_up.tank.low
    needed_s = STILL_S["unexplained"] if tank == 0 or is_counter_late else run.player.still_s[change]
    if not run.pace.is_at_rest(click, seen, needed_s, run.capabilities.redraws):
        is_paced = run.capabilities.redraws and change == "predicted"  # the next capture waits for the game's frame
        return Decision(run, Wait(0 if is_paced else min(TICK_S, needed_s - seen.still_s)))
    if click and change == "none" and tank != 0:
        return endings.loss(run, seen, advice) or _no_response(run, seen, advice, click)
    if seen.is_reading:
        return Decision(run, Wait())
    if first := sizes.narrow(run, seen, advice, board) or run.player.doubt(run, seen, advice, board):
        return first
    pace = run.pace.after_rest(seen, needed_s)
    if top_up and top_up.is_clean and not (top_up.event.is_advice or pace.is_careful):
        pace = pace.after_top_up(top_up, seen, needed_s, run.capabilities.redraws)
    if top_up:
        pace = replace(pace, tank_searches=pace.tank_searches + 1 if seen.lacks_tank else 0)
    return results.record_board(run.player.infer(replace(run, pace=pace), seen, advice, board), seen, advice, board)


def _no_response(run: Run[AwaitingResult], seen: Observation, advice: Advice, click: PendingClick) -> Decision:
    """Deal with a click that has changed nothing: it was swallowed, refused, or is queued in a frozen game."""
    if seen.time - click.time < run.response_s or run.is_out_of_time(seen.time):
        return Decision(run, Wait())
    if not advice.is_probing or click.before[click.cell] or click.alerted:
        return run.player.unanswered(run, seen, click)
    probe = None if click.event.is_advice else Move(before=click.before, click=click.cell, after=click.before)
    text = tr(
        "no drop has appeared on {cell}. This game may ignore empty cells, so the bot is planning without them",
        cell=click.cell,
    )
    return Decision(run.with_empty_cell_skipped().with_game(probe=probe).with_phase(click=None)).noting(text)
