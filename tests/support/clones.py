"""Small games that play a chain as hobby clones do, written apart from the bot's model so that a fit can be tried."""

import random

from tenwater_bot.game.board import CLASSIC, Board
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


def overlapping_boxes(cells, position):
    """Droplets move 1% of a cell a frame. Each is in the first cell, by rows, whose middle is within 0.6 of a cell."""
    droplets, cells[position] = [], 5
    while 5 in cells or droplets:
        for at in [at for at in range(36) if cells[at] == 5]:
            cells[at] = 0
            droplets += [[at % 6 * 100, at // 6 * 100, *way] for way in (UP, DOWN, LEFT, RIGHT)]
        for droplet in droplets.copy():
            x, y = droplet[:2] = droplet[0] + droplet[2], droplet[1] + droplet[3]
            column, row = (max(0, -((60 - it) // 100)) for it in (x, y))
            if not (-60 <= x <= 560 and -60 <= y <= 560):
                droplets.remove(droplet)
            elif 0 < cells[row * 6 + column] < 5:
                cells[row * 6 + column] += 1
                droplets.remove(droplet)


def exact_touch(cells, position):
    """Droplets move in pixels, 100 to a cell, and hit only when they are just as far off as a drop's radius."""
    radius = (None, 20, 30, 40, 50)

    def burst(at):
        cells[at] = 0
        return [[at % 6 * 100 + 50, at // 6 * 100 + 50, *way] for way in (LEFT, UP, RIGHT, DOWN)]

    droplets = burst(position)
    while droplets:
        flying, born = [], []
        for x, y, across, down in droplets:
            x, y = x + 5 * across, y + 5 * down
            ahead = (x + 50 * across - (across > 0)) // 100, (y + 50 * down - (down > 0)) // 100
            at, gap = ahead[1] * 6 + ahead[0], abs(ahead[0] * 100 + 50 - x) + abs(ahead[1] * 100 + 50 - y)
            if not (0 <= ahead[0] < 6 and 0 <= ahead[1] < 6):
                continue
            if gap != radius[cells[at]]:
                flying.append([x, y, across, down])
            elif cells[at] == 4:
                born += burst(at)
            else:
                cells[at] += 1
        droplets = flying + born


CLONES = {
    "cell steps, spliced": lambda *chain: spliced(*chain, 60, [0] * 4, (UP, DOWN, LEFT, RIGHT), for_each=False),
    "cell steps, spliced in forEach": lambda *chain: spliced(*chain, 60, [0] * 4, (UP, RIGHT, DOWN, LEFT), True),
    "pixels, spliced": lambda *chain: spliced(*chain, 5, [20] * 4, (RIGHT, LEFT, DOWN, UP), for_each=False),
    "pixels, spliced in forEach": lambda *chain: spliced(*chain, 8, [14, 19, 24, 29], (LEFT, UP, RIGHT, DOWN), True),
    "a list for each way": by_way,
    "hit boxes that overlap": overlapping_boxes,
    "a hit only at an exact touch": exact_touch,
}


def questions(count, shape=CLASSIC):
    """Seeded boards with a full drop to click. Big drops abound, since only long chains tell timings apart."""
    rng, weights = random.Random(0), (3, *(2, 2, 2, 3, 4, 3)[-shape.max_size :])
    for _ in range(count):
        cells, position = rng.choices(range(len(weights)), weights, k=shape.cell_count), rng.randrange(shape.cell_count)
        cells[position] = shape.max_size
        yield Board.of(cells, shape), shape.cell_at(position)


def chains_of(name, count):
    moves = []
    for board, cell in questions(count):
        cells = list(board.cells)
        CLONES[name](cells, CLASSIC.position(cell))
        moves.append(Move(before=board, click=cell, after=Board.of(cells)))
    return moves
