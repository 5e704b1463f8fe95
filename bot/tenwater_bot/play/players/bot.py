"""The bot as the player: it clicks, repeats a click that is lost, and presses the game's buttons.

A game can rest in mid-chain. A board on which a droplet has plainly not landed is never clicked, and any other chain
that stops sooner than the rules predict must first stand for LONGEST_CHAIN_S. A board that has lost drops with no burst
is taken to be partly hidden. Before the bot trusts a board that its click cannot have made, it moves the pointer aside,
since some games redraw the drop under it.
"""

from dataclasses import replace

from tenwater_bot.game.board import Board
from tenwater_bot.game.moves import droplets_can_make, has_lost_drops, is_unfinished
from tenwater_bot.learning.counters import CLOCK_S
from tenwater_bot.play.actions import ClickCell, Finish, Park, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import confirmation, endings, obstacles, relocation
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.pace import GROWTH_S, STILL_S, WOBBLE_S
from tenwater_bot.play.decide.phase import AwaitingResult, GameLost, Ready, Searching
from tenwater_bot.play.decide.state import Decision, Player, Run
from tenwater_bot.play.decide.steps.ready import await_click
from tenwater_bot.play.events import NoteEvent
from tenwater_bot.play.observation import Button, Observation
from tenwater_bot.play.timer import LONGEST_CHAIN_S, MIN_REST_S, SLOW_TICK_S
from tenwater_bot.translation import sentences, tr, translatable
from tenwater_bot.vision.screens.table import CONSENT, MENU

MAX_TANK_SEARCHES = 2  # since the tank was last read. Each holds up a click
MAX_HOVERS = 5  # in a run
MAX_PAGES = 4  # different screens in a row that are pressed
ASIDE = 200  # click units from a button's middle to a place that is off it
UNATTENDED_S = 10.0  # that a screen is given to leave by itself, when there is no one to ask about it


class Bot(Player):
    """Plays by itself."""

    name, needs_mouse, still_s = "bot", True, STILL_S
    after_loss = translatable("The bot is starting another")

    def move(self, run: Run[Ready], seen: Observation, advice: Advice, click: PendingClick) -> Decision:
        if first := _before_click(run, seen, advice, click):
            return first
        compare_s = max(0, seen.time - run.phase.since - advice.planning_s)
        waits = {"settle": run.phase.settled_s, "compare": compare_s, "plan": advice.planning_s}
        event = click.event.replace(waits={name: round(seconds, 4) for name, seconds in waits.items()})
        is_moving = run.pace.hovered_at is not None and seen.still_s < MIN_REST_S
        decision = Decision(run.with_game(clicks=run.game.clicks + 1, score=None if click.is_chain else run.game.score))
        if advice.plan.winnable is False and click.before in run.deals:
            text = tr(
                "by the rules in use, this deal cannot be won with this tank, so the bot plays the line that comes "
                "nearest"
            )
            decision = decision.noting(text)
        return decision.then(
            await_click(decision.run, advice, replace(click, event=event, is_on_moving_drop=is_moving))
        )

    def unanswered(self, run: Run[AwaitingResult], seen: Observation, click: PendingClick) -> Decision:
        if ending := confirmation.ignored(run, click, seen.time):
            return ending
        again = translatable("the click on {cell} changed nothing: trying again")
        if run.capabilities.touches and not (run.hypotheses.is_game or click.alerted):
            by_mouse = translatable("the click on {cell} changed nothing: trying the mouse")
            by_touch = translatable("the click on {cell} changed nothing: trying a tap")
            run, again = replace(run, taps=not run.taps), by_mouse if run.taps else by_touch
        run = run.with_click(time=seen.time, tries=click.tries + 1, alerts=click.alerts + click.alerted, alerted=False)
        return Decision(
            replace(run, pace=run.pace.after_unanswered_click()).with_game(clicks=run.game.clicks + 1),
            ClickCell(run.place.middle_of(click.cell), click.before),
            (NoteEvent(text=tr(again, cell=click.cell)), click.event),
        )

    def doubt(self, run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Decision | None:
        if any(has_lost_drops(known, board) for known in run.expected) and not _follows_click(run.click, board):
            return Decision(run, Wait(SLOW_TICK_S)).waiting(tr("drops have gone that no click has burst"))
        if not run.click or run.click.disturbed:
            return None
        if run.click.change_to(board) == "unexplained":
            if run.stall.parked_at is None:
                return obstacles.park(run, seen)
            if seen.time - run.stall.parked_at < STILL_S["unexplained"]:
                return Decision(run, Wait())
        if _seeks_tank(run, run.click, seen) and seen.time - run.click.observation.time < CLOCK_S:
            return Decision(run, Wait(SLOW_TICK_S))
        is_under_way = run.click.change_to(board) == "possible" and is_unfinished(run.click.before, board)
        if is_under_way or (seen.scene_s < LONGEST_CHAIN_S and _stops_short(run.click, board, advice)):
            why = tr("the chain has stopped sooner than expected, so the game may have frozen")
            return Decision(run, Wait(SLOW_TICK_S)).waiting(why)
        return confirmation.refuted(run, advice, run.click, board)

    def may_press(self, run: Run, now: float) -> bool:
        return not run.is_out_of_time(now)

    def ask(self, waiting: Decision, seen: Observation, situation: str) -> Decision:
        run, problem = waiting.run, endings.unclear_screen(seen, situation)
        if not run.capabilities.is_visible:
            fix = tr("Run once without --headless, and click it")
        elif not run.settings.is_attended:
            fix = tr("Please click it now, or the run will stop")
        else:
            return waiting.waiting(
                sentences(problem, tr("Please click it: the click is remembered, unless there is a price"))
            )
        if (seen.scene_s if isinstance(run.phase, Searching) else seen.still_s) >= UNATTENDED_S:
            return Decision(run, endings.unsure(run, seen, situation))
        return waiting.waiting(sentences(problem, fix))

    def start_game(self, run: Run[Searching], seen: Observation, looking: Decision) -> Decision | None:
        if button := seen.scene.button:
            press = obstacles.press if button.rule is CONSENT else _press_page  # a request is no page of the game's
            return press(run, seen, button) if seen.has_held(button, "searching") else looking
        if seen.scene.rule is CONSENT:
            problem = endings.consent_in_the_way(run)
            if run.capabilities.is_visible or seen.scene_s < UNATTENDED_S:
                return looking.waiting(problem)
            return Decision(run, Finish("unsure", problem))
        if second_look := _look_again(run, seen, looking):
            return second_look
        is_screen = seen.scene.rule is MENU or (seen.words and seen.scene.rule.outcome)
        return self.ask(looking, seen, seen.scene.why) if is_screen and not seen.is_reading else None

    def restart(self, run: Run[GameLost], seen: Observation) -> Decision:
        """Press the restart button until another board shows. A notice of the loss may take the first press."""
        for button in seen.scene.button, seen.restart:
            if button and seen.has_held(button, "after a loss") and not seen.is_reading:
                return _press_page(run, seen, button)
        if seen.is_reading or seen.restart or seen.scene_s < obstacles.MENTION_AFTER_S:
            return Decision(run, Wait(SLOW_TICK_S))
        run = run.with_phase(was_asked=True)
        is_in_place = seen.scene.rule.name in ("playing", "game-over", "dialog")
        waiting = Decision(run, Wait(SLOW_TICK_S)) if is_in_place else relocation.search_when_due(run, seen)
        return self.ask(waiting, seen, tr("the game is over"))


def _before_click(run: Run, seen: Observation, advice: Advice, click: PendingClick) -> Decision | None:
    """Return what to do first, if a click is not to be made yet.

    Where drops wobble, the pointer first rests on one. If that sets it moving too, the click is made meanwhile, as any
    person's is. If the game takes it, it is believed to take any click while drops wobble.
    """
    pace, cell = run.pace, click.cell
    if pace.hovered_at is not None:
        return Decision(run, Wait()) if seen.time - pace.hovered_at < GROWTH_S else None
    may_hover = pace.top_up_s >= GROWTH_S and not pace.takes_clicks_in_motion and pace.hovers < MAX_HOVERS
    if (
        may_hover
        and click.before[cell]
        and not click.is_chain
        and cell != pace.last_click
        and seen.still_s >= MIN_REST_S
    ):
        pace = replace(pace, hovers=pace.hovers + 1, hovered_at=seen.time)
        return Decision(replace(run, pace=pace), Park((run.place.middle_of(cell),)))
    is_settling = seen.still_s < MIN_REST_S and seen.scene_s < MIN_REST_S + WOBBLE_S
    may_be_upset = is_settling and click.is_chain and not pace.never_rests  # by a wobbling drop's shape
    if may_be_upset and advice.rival_results(click.before, cell) - {click.predicted}:  # it depends on fine timing
        return Decision(run, Wait())
    return None


def _seeks_tank(run: Run, click: PendingClick, seen: Observation) -> bool:
    """Return whether a top-up should be given the time to tell the tank, which falls by one, from a clock."""
    return seen.lacks_tank and not click.is_chain and run.pace.tank_searches < MAX_TANK_SEARCHES


def _follows_click(click: PendingClick | None, board: Board) -> bool:
    return click is not None and click.change_to(board) != "unexplained"


def _stops_short(click: PendingClick, board: Board, advice: Advice) -> bool:
    """Return whether a board may be a picture from the middle of the click's chain, and not its result.

    Droplets that stand still can hide behind a drop, or pass for one.
    """
    change = click.change_to(board)
    if not click.is_chain or change not in ("possible", "unexplained"):
        return False
    ends = {click.predicted, *advice.rival_results(click.before, click.cell)}
    return change == "unexplained" or (board not in ends and any(droplets_can_make(board, end) for end in ends))


def _look_again(run: Run[Searching], seen: Observation, looking: Decision) -> Decision | None:
    """Take the pointer off a Start button that has been pressed, if its screen now seems to have none.

    The press may only have brought the window to the front, and a button under the pointer can look disabled.
    """
    if not run.phase.pages or seen.scene.rule is not MENU or seen.is_reading:
        return None
    if run.stall.parked_at is not None:
        return looking if seen.time - run.stall.parked_at < obstacles.MENTION_AFTER_S else None
    x, y = run.phase.pages[-1][1].point
    return Decision(run.with_stall(parked_at=seen.time), Park(((x - ASIDE, y), (x + ASIDE, y))))


def _press_page(run: Run[Searching | GameLost], seen: Observation, button: Button) -> Decision:
    """Press a screen's button. A screen that has not been pressed before is progress, and gets its own retries."""
    pages, page = run.phase.pages, (seen.scene.rule, button)
    if page not in pages and len(pages) < MAX_PAGES:
        run = run.with_phase(pages=(*pages, page))
        if pages:
            return Decision(run.progressed(seen.time))
    return obstacles.press(run, seen, button)
