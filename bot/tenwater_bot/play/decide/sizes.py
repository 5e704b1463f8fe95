"""Taking up a changed skin, and telling from moves which size each drop is."""

from collections.abc import Mapping

from tenwater_bot.game import kernel
from tenwater_bot.game.board import LEAST_MAX_SIZE, Board, Cell, is_cleared
from tenwater_bot.game.moves import can_follow
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.reading.reading import Relearnt
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.skin import Numbering, Skin, shows_every_size


def adopt(run: Run, relearnt: Relearnt, advice: Advice) -> Decision:
    """Read with a skin that was learnt afresh, from the next frame on."""
    run = _with_sizes_of(_renumbered(run, relearnt.renumbering, relearnt.skin.max_size, advice), relearnt.skin)
    if relearnt.new_backdrop and run.hypotheses.profile is run.hypotheses.tank is Status.CONFIRMED:
        run = run.holding(profile=Status.GUESSED)  # it may be another game, until its tank counts in the same place
    decision = Decision(run, evidence=(relearnt,))
    if relearnt.adds_size:
        return decision.noting(tr("learnt another size of drop"))
    return decision.noting(tr("the game's look has changed, and has been learnt again"))


def narrow(run: Run, seen: Observation, advice: Advice, board: Board) -> Decision | None:
    """Rule out the numberings of guessed sizes that this board contradicts."""
    if not seen.reading.profile:
        return None
    skin = seen.reading.profile.skin
    ways = [skin.numbering, *skin.alternatives]
    fitting = _dealt(run, board, ways) or _clicked(run, advice, board, ways)
    if fitting in ([], ways):
        return None
    run = _renumbered(run, dict(zip(skin.sizes, fitting[0].sizes, strict=True)), fitting[0].max_size, advice)
    skin = skin.renumbered(fitting)
    decision = Decision(_with_sizes_of(run, skin), evidence=(skin,))
    return decision.noting(tr("the moves have shown which size each drop is")) if len(fitting) == 1 else decision


def _dealt(run: Run, board: Board, ways: list[Numbering]) -> list[Numbering]:
    """Return the numbering with no unseen size, if this board is a new deal and the deals have shown every size."""
    is_deal = run.click.change_to(board) == "new level" if run.click else is_cleared(run.game.board)
    drops = board.drops + sum(deal.drops for deal in run.deals)
    return [way for way in ways if is_deal and way.is_complete and shows_every_size(way.max_size, drops)]


def _clicked(run: Run, advice: Advice, board: Board, ways: list[Numbering]) -> list[Numbering]:
    """Return the numberings under which the last click could have made this board, those that predict it first.

    Until a drop has burst, the biggest that has been seen may turn out to be the biggest that there is.
    """
    click, sizes = run.click, ways[0].sizes
    if not (click and click.is_clean) or (len(ways) == 1 and run.hypotheses.max_size is Status.CONFIRMED):
        return []
    cells = board.shape.all_cells() if click.event.is_advice else [click.cell]
    fitting = [way for way in ways if _fits(sizes, way, click.before, cells, board)]

    def is_surprise(way: Numbering) -> bool:
        before, after = _boards(sizes, way, click.before, board)
        return kernel.click(before, click.cell, advice.rules)[0] != after

    fitting.sort(key=is_surprise)
    smaller = Numbering(sizes, max(LEAST_MAX_SIZE, sizes[-1]))
    may_be_smaller = not fitting and run.hypotheses.max_size is not Status.CONFIRMED and board != click.before
    return [smaller] if may_be_smaller and _fits(sizes, smaller, click.before, cells, board) else fitting


def _with_sizes_of(run: Run, skin: Skin) -> Run:
    return run.holding(sizes=Status.GUESSED if skin.alternatives else Status.CONFIRMED)


def _fits(sizes: tuple[int, ...], way: Numbering, before: Board, cells: list[Cell], after: Board) -> bool:
    before, after = _boards(sizes, way, before, after)
    return any(can_follow(before, cell, after) for cell in cells)


def _boards(sizes: tuple[int, ...], way: Numbering, *boards: Board) -> list[Board]:
    """Return boards whose drops have these sizes in another numbering."""
    return [_board(board, dict(zip(sizes, way.sizes, strict=True)), way.max_size) for board in boards]


def _board(board: Board, renumbering: Mapping[int, int], max_size: int) -> Board:
    return Board.of((renumbering.get(size, size) for size in board.cells), board.shape._replace(max_size=max_size))


def _renumbered(run: Run, renumbering: Mapping[int, int], max_size: int, advice: Advice) -> Run:
    """Return the run with its boards in new numbers, and the pending click predicted again."""
    if all(old == new for old, new in renumbering.items()) and max_size == advice.rules.max_size:
        return run
    if click := run.click:
        before = _board(click.before, renumbering, max_size)
        run = run.with_click(before=before, predicted=kernel.click(before, click.cell, advice.rules)[0])
    return run.with_game(board=run.game.board and _board(run.game.board, renumbering, max_size))
