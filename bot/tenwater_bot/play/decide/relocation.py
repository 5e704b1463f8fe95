"""Finding a game that has left its place, and telling it from a picture of the game.

The bot goes to another grid only if the game has left its place or the grid lies across that place, the grid was not
showing before, and it shows the last click's result. After a clear that result is an empty board. A new deal counts
only across the old place, or in the bot's own browser.
"""

from dataclasses import replace

from tenwater_bot.game.moves import is_one_click_apart
from tenwater_bot.play.actions import Relocate, Scroll, Wait
from tenwater_bot.play.decide.phase import LevelEnding
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import SAME_PLACE_CELLS, Candidate, Observation
from tenwater_bot.play.timer import SLOW_TICK_S, Timer
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.table import MISSING

SEARCH_EVERY_S = 1.0
LOOK_S = 1.0  # at each part of a page, at the least
NOTICEABLE_CELLS = 0.1  # a smaller move is not worth a note


def search_when_due(run: Run, seen: Observation) -> Decision:
    """Search the whole screen, but never twice in a row: a search can take longer than the time between them."""
    if seen.candidates is None and seen.time - run.searched_at >= SEARCH_EVERY_S:
        return Decision(replace(run, searched_at=seen.time), Relocate())
    return Decision(run, Wait(SLOW_TICK_S))


def scroll_on(run: Run, seen: Observation, after_s: float = LOOK_S) -> Decision | None:
    """Show more of the page, once a scene has lasted and its words have been read."""
    has_looked = not run.next_scroll or run.next_scroll.reached(seen.time)
    if not (run.capabilities.scrolls and has_looked) or seen.scene_s < after_s or seen.is_reading:
        return None
    return Decision(replace(run, next_scroll=Timer(seen.time, LOOK_S)), Scroll())


def follow(run: Run, seen: Observation) -> Decision | None:
    """Move to a grid that the search found, if the game has left its place and that grid's board fits."""
    for found in seen.candidates or ():
        if found.place.near(run.place, SAME_PLACE_CELLS):
            accepted = found.board is not None and found.shows_drops
        else:
            accepted = _has_left(run, seen, found) and _fits(run, found)
        if accepted:
            decision = Decision(replace(run, place=found.place), Wait())
            if found.place.near(run.place, NOTICEABLE_CELLS):
                return decision
            return decision.saying(tr("the game has moved, and has been found again"))
    return None


def mention_unfit(decision: Decision, seen: Observation) -> Decision:
    """Keep a search's boards for the next one to compare with, and say why one of them is not followed."""
    if others := tuple(found for found in seen.candidates or () if found.board and found.shows_drops):
        decision = replace(decision, run=decision.run.with_stall(candidates=others))
    if not any(_has_left(decision.run, seen, found) for found in others):
        return decision
    return decision.saying(
        tr(
            "another board is showing, but not the one expected, so it is left alone. "
            "If it is the game, make one move on it yourself"
        )
    )


def _has_left(run: Run, seen: Observation, found: Candidate) -> bool:
    """Return whether the game is gone from its place, or the grid that was found now lies across that place."""
    return seen.scene.rule is MISSING or found.place.overlaps(run.place)


def _fits(run: Run, found: Candidate) -> bool:
    """Return whether a grid shows what the game should be showing by now."""
    click, board = run.click, found.board
    after_clear = isinstance(run.phase, LevelEnding) or bool(click and click.may_have_cleared)
    if not found.shows_drops:
        return after_clear  # a cleared board, perhaps under its notice
    if not board:
        return False
    if board in run.expected or (click and click.change_to(board) == "possible"):
        return True
    same_size = abs(found.place.width - run.place.width) <= NOTICEABLE_CELLS * run.place.cell_width
    is_deal = after_clear and same_size and board not in run.deals
    if is_deal and (found.place.overlaps(run.place) or not run.capabilities.is_users):
        return True  # elsewhere on a desktop it could be a picture in another window
    return any(_has_been_played(earlier, found) for earlier in run.stall.candidates)


def _has_been_played(earlier: Candidate, found: Candidate) -> bool:
    """Return whether one move was made on a grid between two searches, which no still picture would show."""
    before, after = earlier.board, found.board
    if not (before and after and earlier.place.near(found.place, SAME_PLACE_CELLS)):
        return False
    return is_one_click_apart(before, after)
