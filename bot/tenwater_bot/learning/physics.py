"""Finding the physics that explain observed chains, by annealing over the timed family.

For droplets that move a whole cell a frame, each order of launch and landing is tried first. Many settings explain the
same few chains, so the fit takes the one that agrees most with the others on made-up chains. Named rules that fit about
as well are preferred. The rivals are chosen to differ on the chains that are most in doubt.
"""

import math
import random
from collections.abc import Iterable, Sequence

import numpy as np

from tenwater_bot.game.board import MAX_CELLS
from tenwater_bot.game.jit import Array
from tenwater_bot.game.moves import Move, in_shape, shape_of
from tenwater_bot.game.rules import MAX_RIVALS, NAMED, RECURSIVE, TICK, Rules
from tenwater_bot.learning.chains import Chains
from tenwater_bot.learning.timings import ORDERS, cell_step_rules, count_quirks, mutated, random_rules

# Costs and temperatures are in wrong chains.
QUIRK_COST = 0.4  # an unusual setting is kept only if it predicts more moves
WRONG_CELL_COST = 0.02  # gives the walk a slope towards nearly right answers
HOT, COLD = 1.0, 0.2
SLACK = 1.0  # rules that cost this much more than the cheapest still count as fitting
WEIGHT_TEMPERATURE = 0.5  # for each such step in cost, their weight falls by a factor of e
FIRST_CHAINS = 24  # the most telling ones, on which most changes already fail
RANDOM_STARTS = 60  # for each walk, which takes the best
SAMPLES_PER_WALK = 8  # from its second half
TEST_CHAINS = 1500  # made-up ones, on which the rules that fit are compared with each other
HASH_KEYS = np.random.default_rng(0).integers(0, 2**56, MAX_CELLS)


class _Cost:
    """How badly rules explain some chains."""

    def __init__(self, chains: Chains, rng: random.Random) -> None:
        misses = np.count_nonzero(
            [chains.wrong_cells(chains.pack(random_rules(rng, chains.shape))) for _ in range(RANDOM_STARTS)], 0
        )
        self._parts = [chains.part(it) for it in np.split(np.argsort(-misses, kind="stable"), [FIRST_CHAINS])]

    def __call__(self, rules: Rules, limit: float = math.inf) -> float:
        """Return the cost, or any above `limit` as soon as that is passed."""
        cost, code = QUIRK_COST * count_quirks(rules), self._parts[0].pack(rules)
        for part in self._parts:
            if cost <= limit:
                wrong = part.wrong_cells(code)
                cost += np.count_nonzero(wrong) + WRONG_CELL_COST * int(np.minimum(wrong, 10).sum())
        return float(cost)

    def cheapest(self, candidates: Iterable[Rules]) -> tuple[Rules, float]:
        best = TICK, math.inf
        for rules in candidates:
            if (cost := self(rules, best[1])) < best[1]:
                best = rules, cost
        return best


def fit_physics(
    moves: Sequence[Move], starts: Sequence[Rules] = tuple(NAMED.values()), walks: int = 32, steps: int = 2000
) -> Rules:
    """Return the physics that fit the moves best, with the rivals that fit them too.

    A few dozen chains leave many settings open. The one that agrees most with the others that fit is the safest guess
    about chains not seen yet. A rule set in `starts` that nothing beats is preferred.
    """
    shape, rng = shape_of(moves), random.Random(0)
    chains, starts = Chains.of(in_shape(moves, shape), shape), [rules.with_shape(shape) for rules in starts]
    cost = _Cost(chains, rng)
    timed = [rules for rules in starts if rules.timing]
    costs = dict([cost.cheapest(cell_step_rules(shape))])
    for walk in range(walks):
        if walk >= walks // 2 and walk % 2:  # the second half also looks around the best so far
            start = rng.choice(sorted(costs, key=costs.__getitem__)[: 2 * SAMPLES_PER_WALK])
        elif walk < len(timed):
            start = timed[walk]
        else:
            start, _ = cost.cheapest(random_rules(rng, shape) for _ in range(RANDOM_STARTS))
        costs |= _anneal(cost, start, steps, rng)
    untimed = (rules.with_shape(shape).replace(order=order) for rules in (TICK, RECURSIVE) for order in ORDERS)
    plain = {it: cost(it) for it in untimed}
    costs = plain | costs
    lowest = min(costs.values())
    fitting = _Fitting({rules: it - lowest for rules, it in costs.items() if it <= lowest + SLACK})
    best = fitting.most_typical()
    # Known timed rules may miss a little more: they may be inexact, and so wide a search also fits noise.
    fewest, missed = chains.count_mispredicted(best), {rules: chains.count_mispredicted(rules) for rules in starts}
    known = [it for it in starts if missed[it] <= fewest + bool(it.timing) * round(len(chains) / 100)]
    best = min(known, key=lambda it: (missed[it], -fitting.agreement_with(it)), default=best)
    return best.with_rivals(fitting.rivals_of(best))


class _Fitting:
    """Rules that fit, compared on made-up chains. Each weighs less, the more its cost is in `excess` of the lowest."""

    def __init__(self, excess: dict[Rules, float]) -> None:
        self._rules, self._chains = list(excess), Chains.made_up(TEST_CHAINS, next(iter(excess)).shape)
        self._weights = np.exp(-np.array(list(excess.values())) / WEIGHT_TEMPERATURE)
        self._answers = np.array([self._answers_of(rules) for rules in excess])

    def most_typical(self) -> Rules:
        return self._rules[np.argmax([self._agreement(answers) for answers in self._answers])]

    def agreement_with(self, rules: Rules) -> float:
        return self._agreement(self._answers_of(rules))

    def rivals_of(self, rules: Rules) -> list[Rules]:
        """Return a few that between them differ from these rules on the chains that are most in doubt."""
        differs = self._answers != self._answers_of(rules)
        doubt, rivals = self._weights @ differs, list[Rules]()
        while doubt.any() and len(rivals) < MAX_RIVALS:
            index = np.argmax(differs @ doubt)
            rivals.append(self._rules[index])
            doubt[differs[index]] = 0
        return rivals

    def _agreement(self, answers: Array) -> float:
        return float((self._answers == answers).mean(axis=1) @ self._weights)

    def _answers_of(self, rules: Rules) -> Array:
        """Return a hash of each board that the rules predict."""
        return np.asarray(self._chains.predict(self._chains.pack(rules)) @ HASH_KEYS[: self._chains.shape.cell_count])


def _anneal(cost: _Cost, rules: Rules, steps: int, rng: random.Random) -> dict[Rules, float]:
    """Walk from some rules, ever less readily to worse ones. Return the best, and samples of the end, with costs."""
    best = now = rules, cost(rules)
    samples = []
    for step in range(steps):
        trial = mutated(now[0], rng)
        if rng.random() < 0.3:
            trial = mutated(trial, rng)
        limit = now[1] - HOT * (COLD / HOT) ** min(1, 2 * step / steps) * math.log(1 - rng.random())
        if (trial_cost := cost(trial, limit)) <= limit:
            now = trial, trial_cost
            best = now if trial_cost <= best[1] else best
        if step > steps // 2 and step % (steps // 2 // SAMPLES_PER_WALK) == 0:
            samples.append(now)
    return dict([best, *samples])
