"""Compares the search with the best nets known. Each line of FILE is a board and its best net under tick rules."""

import argparse
import resource
import statistics
from pathlib import Path

from tenwater_bot.api import parse_board, solve

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", type=Path)
parser.add_argument("--budget", type=float, default=2)
given = parser.parse_args()
boards, known = zip(*(line.split() for line in given.file.read_text().splitlines()), strict=True)
plans = [solve(parse_board(board), tank=99, budget=given.budget) for board in boards]
print(
    f"mean net {statistics.mean(plan.net for plan in plans):.2f}, best known {statistics.mean(map(int, known)):.2f},",
    f"proven {sum(plan.proven for plan in plans)} of {len(plans)},",
    f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
)
