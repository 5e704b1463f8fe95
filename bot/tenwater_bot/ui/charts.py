"""The heat map of a board, and the benchmark's plot."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from tenwater_bot.game.board import Board, Cell


def heat_map(board: Board, click: Cell | None, title: str) -> bytes:
    """Return a PNG of the board as a heat map, with the click marked."""
    figure = Figure((4.8, 4.2))
    axes = figure.add_axes((0.07, 0.07, 0.88, 0.83))
    rows, columns, max_size = board.shape
    colours = matplotlib.colormaps["Blues"].resampled(max_size + 1)
    extent = 0.5, columns + 0.5, rows + 0.5, 0.5
    picture = axes.imshow(board.rows, colours, vmin=-0.5, vmax=max_size + 0.5, extent=extent)
    axes.set(xticks=range(1, columns + 1), yticks=range(1, rows + 1))
    figure.colorbar(picture, ticks=range(max_size + 1), label="drop size")
    for position, size in enumerate(board.cells):
        row, column = board.shape.cell_at(position)
        axes.text(
            column,
            row,
            str(size or ""),
            ha="center",
            va="center",
            size=14,
            color="white" if size > max_size / 2 else "black",
        )
    if click:
        corner = click.column - 0.5, click.row - 0.5
        axes.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor="#f59f00", linewidth=4, clip_on=False, zorder=5))
    axes.set_title(title, parse_math=False)
    axes.tick_params(length=0)
    return _png(figure)


def comparison(panels: Mapping[str, Mapping[str, Sequence[float]]]) -> bytes:
    """Return a PNG with one panel of box plots per measure, and one box per strategy."""
    figure = Figure((4.2 * len(panels), 3.6), layout="constrained")
    for axes, (title, results) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        axes.boxplot(list(results.values()), tick_labels=list(results), showmeans=True)
        axes.set_title(title)
        axes.grid(axis="y", alpha=0.3)
    return _png(figure)


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=100)
    return buffer.getvalue()
