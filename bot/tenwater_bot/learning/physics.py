"""Finding the physics that explain observed chains, by annealing over the timed family."""

import itertools
import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from tenwater_bot.game import kernel
from tenwater_bot.game.board import CELLS, FULL
from tenwater_bot.game.jit import Array
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import CELL_LENGTH, NAMED, RECURSIVE, TICK, Rules, Timing

ORDERS = ["".join(order) for order in itertools.permutations("LURD")]
QUIRKS = ("absorbs", "fly_on", "aimed", "newest_first")
QUIRK_COST = 0.3  # in wrong chains: a quirk has to explain something to be believed
WRONG_CELL_COST = 0.02  # in wrong chains: gives the walk a slope towards nearly right answers
HOT, COLD = 1.0, 0.1  # annealing temperatures, in wrong chains
TEST_CHAINS = 400  # made-up chains on which equally good rules are compared with each other


class Chains:
    """Observed chains, as the arrays that the kernel takes."""

    def __init__(self, before: Array, clicks: Array, after: Array) -> None:
        self.before, self.clicks, self.after = before, clicks, after
        self._work = kernel.scratch()

    @classmethod
    def of(cls, moves: Sequence[Move]) -> "Chains":
        chains = [(move, move.after) for move in moves if move.is_chain and move.after]
        return cls(
            np.array([move.before.cells for move, _ in chains], np.uint8).reshape(-1, CELLS),
            np.array([move.click.position for move, _ in chains], np.int64),
            np.array([after.cells for _, after in chains], np.uint8).reshape(-1, CELLS),
        )

    def predict(self, rules: Rules) -> Array:
        boards = self.before.copy()
        kernel.apply_each(boards, self.clicks, kernel.pack(rules), self._work)
        return boards

    def count_mispredicted(self, rules: Rules) -> int:
        return int((self.predict(rules) != self.after).any(axis=1).sum())

    def cost(self, rules: Rules) -> float:
        wrong = (self.predict(rules) != self.after).sum(axis=1)
        return float(
            (wrong > 0).sum() + WRONG_CELL_COST * np.minimum(wrong, 10).sum() + QUIRK_COST * _count_quirks(rules)
        )


def fit_physics(
    moves: Sequence[Move], starts: Sequence[Rules] = tuple(NAMED.values()), walks: int = 24, steps: int = 1500
) -> list[Rules]:
    """Return the physics that fit the moves best, the most typical of them first.

    A few dozen chains leave many settings open. The one that agrees most with the other survivors is the
    safest guess about chains not seen yet. A rule set in `starts` that nothing beats is kept as it is.
    """
    chains, rng = Chains.of(moves), random.Random(0)
    plain = [rules.replace(order=order) for rules in (TICK, RECURSIVE) for order in ORDERS]
    timed = [rules for rules in starts if rules.timing]
    found: list[Rules] = []
    for walk in range(walks):
        start = timed[walk] if walk < len(timed) else min((_random_rules(rng) for _ in range(60)), key=chains.cost)
        if walk >= walks // 2 and walk % 2:  # the second half also looks around the best so far
            start = rng.choice(sorted(found, key=chains.cost)[:3])
        found.append(_anneal(chains, start, steps, rng))
    mispredicted = {rules: chains.count_mispredicted(rules) for rules in (*starts, *plain, *found)}
    fewest = min(mispredicted.values())
    # Known rules may miss a little more: a search over so many settings also fits noise.
    allowance = round(len(chains.clicks) / 100)
    fitting = [rules for rules, missed in mispredicted.items() if missed <= fewest + allowance * (rules in starts)]
    return sorted(_by_typicality(fitting), key=lambda rules: rules not in starts)


def nearby_rules(rules: Rules, count: int) -> list[Rules]:
    """Return timed rules that differ slightly from these. They stand in for what no model captures."""
    rng = random.Random(0)
    if not (timing := rules.timing):
        return []

    def perturbed(reach: Sequence[int]) -> tuple[int, ...]:
        return tuple(_clamp_reach(value + rng.uniform(-0.3, 0.3) * min(timing.speed, 150)) for value in reach)

    fields = ("reach_across", "reach_down", "reach_growing")
    return [
        rules.replace(timing=timing.model_copy(update={field: perturbed(getattr(timing, field)) for field in fields}))
        for _ in range(count)
    ]


def _count_quirks(rules: Rules) -> int:
    if not (timing := rules.timing):
        return 0
    odd = (timing.pause > 1, timing.delay, timing.lead, timing.growth, timing.reach_across != timing.reach_down)
    return sum(map(bool, (*odd, len(set(timing.reach_across)) > 1, *(getattr(timing, quirk) for quirk in QUIRKS))))


def _by_typicality(candidates: list[Rules]) -> list[Rules]:
    """Sort rules by how often they agree with the others on made-up chains."""
    rng = np.random.default_rng(0)
    boards, clicks = rng.integers(0, FULL + 1, (TEST_CHAINS, CELLS), np.uint8), rng.integers(0, CELLS, TEST_CHAINS)
    boards[np.arange(TEST_CHAINS), clicks] = FULL
    probes = Chains(boards, clicks, boards)
    answers = np.array([probes.predict(rules) for rules in candidates])
    agreement = [(answers == answer).all(axis=2).mean() for answer in answers]
    return [candidates[index] for index in np.argsort(np.negative(agreement), kind="stable")]


def _anneal(chains: Chains, rules: Rules, steps: int, rng: random.Random) -> Rules:
    best, cost = rules, chains.cost(rules)
    lowest = cost
    for step in range(steps):
        trial = _mutated(rules, rng)
        if rng.random() < 0.3:
            trial = _mutated(trial, rng)
        trial_cost = chains.cost(trial)
        if trial_cost <= cost - HOT * (COLD / HOT) ** (step / steps) * math.log(1 - rng.random()):
            rules, cost = trial, trial_cost
            if cost <= lowest:
                best, lowest = rules, cost
    return best


def _clamp_reach(value: float) -> int:
    return min(900, max(0, round(value)))


def _random_rules(rng: random.Random) -> Rules:
    speed = rng.choice([CELL_LENGTH, 6 * CELL_LENGTH, *(round(10 * 50 ** rng.random()) for _ in range(8))])
    smallest, step = rng.uniform(0, 550), rng.choice([0, rng.uniform(0, 130)])
    reach = [_clamp_reach(smallest + step * size) for size in range(FULL)]
    timing = {
        "speed": speed,
        "reach_across": reach,
        "reach_down": reach,
        "reach_growing": reach[:3],
        "pause": rng.choice([0, 0, 1]),
        "delay": rng.choice([0, 0, rng.randint(0, 1 + CELL_LENGTH // speed)]),
        "launch": rng.choice(["hit", "rows", "columns"]),
        **{quirk: rng.random() < 0.25 for quirk in QUIRKS},
    }
    return Rules(physics="timed", order=rng.choice(ORDERS), timing=Timing.model_validate(timing))


def _mutated(rules: Rules, rng: random.Random) -> Rules:
    """Return the same rules with one setting altered at random."""
    assert rules.timing
    timing, change = rules.timing, dict[str, Any]()
    per_cell = max(2, CELL_LENGTH // timing.speed)  # frames
    match rng.choice(["order", "speed", "reach", "reach", "reach", "tidy", "frames", "frames", "quirk", "other"]):
        case "order":
            return rules.replace(order=rng.choice(ORDERS))
        case "speed":
            change["speed"] = min(6 * CELL_LENGTH, max(5, round(timing.speed * math.exp(rng.gauss(0, 0.15)))))
        case "reach":
            shift, size = rng.gauss(0, rng.choice([25, 100])), rng.choice([None, 0, 1, 2, 3])
            both = ["reach_across", "reach_down"]
            for field in rng.choice([both, both, both[:1], both[1:], ["reach_growing"]]):
                values = enumerate(getattr(timing, field))
                change[field] = tuple(_clamp_reach(value + shift * (size in (None, index))) for index, value in values)
        case "tidy":
            reach = rng.choice([timing.reach_across, timing.reach_down, (rng.choice(timing.reach_across),) * FULL])
            change = {"reach_across": reach, "reach_down": reach, "reach_growing": reach[:3]}
        case "frames":
            field = rng.choice(["growth", "pause", "delay"])
            nearby = getattr(timing, field) + rng.choice([-1, 1])
            change[field] = min(200, max(0, rng.choice([0, 1, nearby, rng.randint(0, 2 * per_cell)])))
        case "quirk":
            field = rng.choice(QUIRKS)
            change[field] = not getattr(timing, field)
        case _:
            lead = rng.choice([0, -1, 1]) * min(200, rng.randint(1, timing.speed))
            change.update([rng.choice([("lead", lead), ("launch", rng.choice(["hit", "rows", "columns"]))])])
    return rules.replace(timing=timing.model_copy(update=change))
