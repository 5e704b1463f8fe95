"""Taking up a changed skin, and telling from moves which size each drop is."""

from collections.abc import Mapping

from tenwater_bot.game import kernel
from tenwater_bot.game.board import CELLS, Board, Cell
from tenwater_bot.game.moves import can_follow
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.reading.reading import Relearnt
from tenwater_bot.vision.board.skin import Skin


def adopt(run: Run, relearnt: Relearnt, advice: Advice) -> Decision:
    """Read with a skin that was learnt afresh, from the next frame on."""
    run = _with_sizes_of(_renumbered(run, relearnt.renumbering, advice), relearnt.skin)
    if relearnt.new_backdrop and run.hypotheses.profile is run.hypotheses.tank is Status.CONFIRMED:
        run = run.holding(profile=Status.GUESSED)  # it may be another game, until its tank counts in the same place
    decision = Decision(run, evidence=(relearnt,))
    if relearnt.adds_size:
        return decision.noting("learnt another size of drop")
    return decision.noting("the game's look has changed, and has been learnt again")


def narrow(run: Run, seen: Observation, advice: Advice, board: Board) -> Decision | None:
    """Rule out the numberings of guessed sizes under which the last click could not have made this board."""
    click, profile = run.click, seen.reading.profile
    if not (click and click.is_clean and profile and profile.skin.alternatives):
        return None
    skin = profile.skin
    cells = [Cell.at(position) for position in range(CELLS)] if click.event.is_advice else [click.cell]
    ways = (skin.sizes, *skin.alternatives)
    fitting = [way for way in ways if _fits(dict(zip(skin.sizes, way, strict=True)), click.before, cells, board)]
    if len(fitting) in (0, len(ways)):
        return None
    run = _renumbered(run, dict(zip(skin.sizes, fitting[0], strict=True)), advice)
    skin = skin.renumbered(fitting)
    decision = Decision(_with_sizes_of(run, skin), evidence=(skin,))
    return decision.noting("the moves have shown which size each drop is") if len(fitting) == 1 else decision


def _with_sizes_of(run: Run, skin: Skin) -> Run:
    return run.holding(sizes=Status.GUESSED if skin.alternatives else Status.CONFIRMED)


def _fits(renumbering: Mapping[int, int], before: Board, cells: list[Cell], after: Board) -> bool:
    before, after = _board(before, renumbering), _board(after, renumbering)
    return any(can_follow(before, cell, after) for cell in cells)


def _board(board: Board, renumbering: Mapping[int, int]) -> Board:
    return Board.of([renumbering.get(size, size) for size in board.cells])


def _renumbered(run: Run, renumbering: Mapping[int, int], advice: Advice) -> Run:
    """Return the run with its boards in new numbers, and the pending click predicted again."""
    if all(old == new for old, new in renumbering.items()):
        return run
    if click := run.click:
        before = _board(click.before, renumbering)
        run = run.with_click(before=before, predicted=kernel.click(before, click.cell, advice.rules)[0])
    return run.with_game(board=run.game.board and _board(run.game.board, renumbering))
