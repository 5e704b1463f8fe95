"""The part of the decision that follows a game to another place, and tells it from a picture of the game."""

from dataclasses import replace

from tenwater_bot.game.board import CELLS, Cell
from tenwater_bot.game.moves import can_follow
from tenwater_bot.play.actions import Decision, Wait
from tenwater_bot.play.observation import SAME_PLACE_CELLS, Candidate, NotFound, Observation
from tenwater_bot.play.state import Phase, State
from tenwater_bot.vision.geometry import SIDE, Region

NOTICEABLE_CELLS = 0.1  # a smaller move is not worth a note


def follow(state: State, observation: Observation) -> Decision | None:
    """Move to a grid that the search found, if the game has left its place and that grid's board fits."""
    assert state.place
    for found in observation.candidates or ():
        if found.place.near(state.place, SAME_PLACE_CELLS):
            accepted = found.board is not None and found.shows_drops
        else:
            accepted = _has_left(state.place, observation, found) and _fits(state, found)
        if accepted:
            decision = Decision(replace(state, place=found.place), Wait())
            if found.place.near(state.place, NOTICEABLE_CELLS):
                return decision
            return decision.saying("the game has moved, and has been found again")
    return None


def mention_unfit(decision: Decision, observation: Observation) -> Decision:
    """Keep a search's boards for the next one to compare with, and say why one of them is not followed."""
    if observation.candidates is None or not decision.state.place:
        return decision
    place = decision.state.place
    others = tuple(found for found in observation.candidates if found.board and found.shows_drops)
    decision = replace(decision, state=replace(decision.state, candidates=others or decision.state.candidates))
    if not any(_has_left(place, observation, found) for found in others):
        return decision
    return decision.saying(
        "another board is showing, but not the one expected, so it is left alone. "
        "If it is the game, make one move on it yourself"
    )


def _has_left(place: Region, observation: Observation, found: Candidate) -> bool:
    """Return whether the game is gone from its place, or the grid that was found now lies across that place."""
    return isinstance(observation.scene, NotFound) or found.place.overlaps(place)


def _fits(state: State, found: Candidate) -> bool:
    """Return whether a grid shows what the game should be showing by now."""
    assert state.place
    click, board = state.pending, found.board
    after_clear = state.phase is Phase.LEVEL_END or bool(click and click.may_have_cleared)
    if not found.shows_drops:
        return after_clear  # a cleared board, perhaps under its notice
    if not board:
        return False
    if board in state.expected or (click and click.change_to(board) == "possible"):
        return True
    same_size = abs(found.place.width - state.place.width) <= NOTICEABLE_CELLS * state.place.width / SIDE
    if after_clear and same_size and board not in state.deals:
        return True
    return any(_has_been_played(earlier, found) for earlier in state.candidates)


def _has_been_played(earlier: Candidate, found: Candidate) -> bool:
    """Return whether one move was made on a grid between two searches, which no still picture would show."""
    before, after = earlier.board, found.board
    if not (before and after and earlier.place.near(found.place, SAME_PLACE_CELLS)):
        return False
    return any(can_follow(before, Cell.at(position), after) for position in range(CELLS))
