"""Small games that play a chain as hobby clones do, written apart from the bot's model so that a fit can be tried."""

import random

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)


def spliced(cells, position, step, radius, ways, for_each):
    """Droplets move in pixels, 60 to a cell, and are removed from the list while it is walked."""
    droplets = []

    def burst(at):
        cells[at] = 0
        droplets.extend([at % 6 * 60 + 30, at // 6 * 60 + 30, *way] for way in ways)

    burst(position)
    while droplets:
        index, length = 0, len(droplets)
        while index < len(droplets) and (index < length or not for_each):
            droplet = droplets[index]
            x, y = droplet[:2] = droplet[0] + droplet[2] * step, droplet[1] + droplet[3] * step
            at = y // 60 * 6 + x // 60
            if not (0 < x < 360 and 0 < y < 360):
                del droplets[index]
            elif cells[at] and abs(x % 60 - 30) + abs(y % 60 - 30) <= radius[cells[at] - 1]:
                del droplets[index]
                cells[at] += 1
                if cells[at] == 5:
                    burst(at)
            index += 1


def by_way(cells, position):
    """Droplets step a cell at a time, one way's list after another. Full drops burst afterwards, by columns."""
    lists, cells[position] = {way: [] for way in (DOWN, UP, RIGHT, LEFT)}, 5
    while 5 in cells or any(lists.values()):
        for x, y in [(x, y) for x in range(6) for y in range(6) if cells[y * 6 + x] == 5]:
            cells[y * 6 + x] = 0
            for droplets in lists.values():
                droplets.append((x, y))
        for (across, down), droplets in lists.items():
            moved, droplets[:] = [(x + across, y + down) for x, y in droplets], []
            for x, y in moved:
                if 0 <= x < 6 and 0 <= y < 6:
                    if 0 < cells[y * 6 + x] < 5:
                        cells[y * 6 + x] += 1
                    else:
                        droplets.append((x, y))


CLONES = {
    "cell steps, spliced": lambda *chain: spliced(*chain, 60, [0] * 4, (UP, DOWN, LEFT, RIGHT), for_each=False),
    "cell steps, spliced in forEach": lambda *chain: spliced(*chain, 60, [0] * 4, (UP, RIGHT, DOWN, LEFT), True),
    "pixels, spliced": lambda *chain: spliced(*chain, 5, [20] * 4, (RIGHT, LEFT, DOWN, UP), for_each=False),
    "pixels, spliced in forEach": lambda *chain: spliced(*chain, 8, [14, 19, 24, 29], (LEFT, UP, RIGHT, DOWN), True),
    "a list for each way": by_way,
}


def questions(count):
    """Seeded boards with a 4 to click. They are rich in big drops, since only long chains tell timings apart."""
    rng = random.Random(0)
    for _ in range(count):
        cells, position = rng.choices(range(5), (3, 2, 3, 4, 3), k=36), rng.randrange(36)
        cells[position] = 4
        yield Board.of(cells), Cell.at(position)


def chains_of(name, count):
    moves = []
    for board, cell in questions(count):
        cells = list(board.cells)
        CLONES[name](cells, cell.position)
        moves.append(Move(before=board, click=cell, after=Board.of(cells)))
    return moves
