"""The part of the decision that takes up a changed skin, and tells from moves which size each drop is."""

from collections.abc import Mapping
from dataclasses import replace

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import CELLS, Board, Cell
from tenwater_bot.game.moves import can_follow
from tenwater_bot.play.actions import Decision, Wait
from tenwater_bot.play.events import NoteEvent
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import State
from tenwater_bot.reading.reading import Relearnt
from tenwater_bot.vision.board.skin import Skin


def adopt(state: State, relearnt: Relearnt, advice: Advice) -> Decision:
    """Read with a skin that was learnt afresh, from the next frame on."""
    text = "the game's look has changed, and has been learnt again"
    if relearnt.adds_size:
        text = "learnt another size of drop"
    state = _renumbered(state, relearnt.renumbering, advice)
    return Decision(state, Wait(0), (NoteEvent(text=text),), (relearnt.skin,))


def narrow(state: State, observation: Observation, advice: Advice, board: Board) -> Decision | None:
    """Rule out the numberings of guessed sizes under which the last click could not have made this board."""
    click, profile = state.pending, observation.reading.profile
    if not (click and profile and profile.skin.alternatives) or click.disturbed or click.tries > 1:
        return None
    skin = profile.skin
    cells = [Cell.at(position) for position in range(CELLS)] if state.settings.hints else [click.cell]
    ways = (skin.sizes, *skin.alternatives)
    fitting = [way for way in ways if _fits(dict(zip(skin.sizes, way, strict=True)), click.before, cells, board)]
    if len(fitting) in (0, len(ways)):
        return None
    state = _renumbered(state, dict(zip(skin.sizes, fitting[0], strict=True)), advice)
    notes = (NoteEvent(text="the moves have shown which size each drop is"),) if len(fitting) == 1 else ()
    return Decision(state, Wait(0), notes, (skin.renumbered(fitting),))


def guess_note(skin: Skin) -> NoteEvent:
    return NoteEvent(text=f"only {len(skin.sizes)} of the 4 sizes show, so their numbers are a guess until moves tell")


def _fits(renumbering: Mapping[int, int], before: Board, cells: list[Cell], after: Board) -> bool:
    before, after = _board(before, renumbering), _board(after, renumbering)
    return any(can_follow(before, cell, after) for cell in cells)


def _board(board: Board, renumbering: Mapping[int, int]) -> Board:
    return Board.of([renumbering.get(size, size) for size in board.cells])


def _renumbered(state: State, renumbering: Mapping[int, int], advice: Advice) -> State:
    """Return the state with its boards in new numbers, and the pending click predicted again."""
    if all(old == new for old, new in renumbering.items()):
        return state
    click = state.pending
    if click:
        before = _board(click.before, renumbering)
        click = replace(click, before=before, predicted=kernel.click(before, click.cell, packing.pack(advice.rules))[0])
    return replace(state, pending=click, board=state.board and _board(state.board, renumbering))
