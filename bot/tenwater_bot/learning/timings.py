"""Moving about among timed rules: a random one, a small change to one, and how unusual one is."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

from tenwater_bot.game.board import Shape
from tenwater_bot.game.rules import CELL_LENGTH, MAX_LEAD, MAX_RIVALS, Rules, Timing

ORDERS = ["".join(order) for order in itertools.permutations("LURD")]
QUIRKS = ("absorbs", "fly_on", "aimed", "newest_first", "by_way", "skips", "exact_touch")
CHOICES = {
    "launch": ("hit", "rows", "columns"),
    "joins": ("later", "at once", "counted"),
    "aimed_ways": ("LURD", *"LURD"),
}
REACHES = ("reach_across", "reach_down", "reach_growing")


def count_quirks(rules: Rules) -> int:
    """Return in how many ways the physics differ from round drops of one reach, which take every droplet."""
    if not (timing := rules.timing):
        return 0
    across, down = timing.reach_across, timing.reach_down
    odd = (timing.pause, timing.pause > 1, timing.delay, timing.lead, timing.growth, timing.joins != "later")
    is_one_way = timing.aimed and len(timing.aimed_ways) < 4
    shapes = (across != down, len(set(across)) > 1, *(list(reach) != sorted(reach) for reach in (across, down)))
    return sum(map(bool, (*odd, is_one_way, *shapes, *(getattr(timing, quirk) for quirk in QUIRKS))))


def rivals_of(rules: Rules) -> list[Rules]:
    """Return the rules that a game may follow instead of these: those that their fit left open, then some nearby.

    The nearby ones stand in for what no model captures.
    """
    rng, fitted = random.Random(0), rules.rival_rules()
    if not (timing := rules.timing):
        return fitted

    def perturbed(reach: Sequence[int]) -> tuple[int, ...]:
        return tuple(_clamp_reach(value + rng.uniform(-0.3, 0.3) * min(timing.speed, 150)) for value in reach)

    changes = ({field: perturbed(getattr(timing, field)) for field in REACHES} for _ in range(MAX_RIVALS))
    return [*fitted, *(_changed(rules.with_rivals(()), change) for change in changes)][:MAX_RIVALS]


def random_rules(rng: random.Random, shape: Shape) -> Rules:
    speed = rng.choice([CELL_LENGTH, CELL_LENGTH, 6 * CELL_LENGTH, *(round(10 * 50 ** rng.random()) for _ in range(8))])
    smallest = rng.uniform(0, 800) * (speed < CELL_LENGTH)
    step = rng.choice([0, 0, rng.uniform(0, 130)])
    reach = [_clamp_reach(smallest + step * size) for size in range(shape.max_size)]
    timing = {
        "speed": speed,
        "reach_across": reach,
        "reach_down": reach,
        "reach_growing": reach[:-1],
        "lead": rng.choice([0, 0, 0, rng.randint(-MAX_LEAD, MAX_LEAD)]),
        "pause": rng.choice([0, 0, 0, 1]),
        "delay": rng.choice([0, 0, 0, rng.randint(0, 1 + CELL_LENGTH // speed)]),
        "launch": rng.choice(["hit", *CHOICES["launch"]]),
        "joins": rng.choice(["later", "later", *CHOICES["joins"]]),
        **{quirk: rng.random() < 0.2 for quirk in QUIRKS},
    }
    return Rules(physics="timed", order=rng.choice(ORDERS), timing=Timing.model_validate(timing)).with_shape(shape)


def cell_step_rules(shape: Shape) -> Iterator[Rules]:
    """Yield rules whose droplets move a whole cell a frame: each order of launch and landing, skipping or not.

    Such rules fit only when all their settings are right at once, so small changes seldom lead to them.
    """
    reaches = dict.fromkeys(REACHES, (0,) * shape.max_size)
    turns = [*({"joins": it} for it in CHOICES["joins"]), {"newest_first": True}, {"by_way": True}]
    for turn, launch, skips in itertools.product(turns, CHOICES["launch"], (False, True)):
        timing = Timing.model_validate({"speed": CELL_LENGTH, "launch": launch, "skips": skips, **reaches, **turn})
        rules = Rules(physics="timed", timing=timing).with_shape(shape)
        yield from (rules.replace(order=order) for order in ORDERS)


def mutated(rules: Rules, rng: random.Random) -> Rules:
    """Return the same timed rules with one setting altered at random."""
    assert rules.timing
    timing, change = rules.timing, dict[str, Any]()
    every_size = range(len(timing.reach_across))
    per_cell = max(2, CELL_LENGTH // timing.speed)  # frames
    match rng.choice(["order", "speed", "reach", "reach", "reach", "tidy", "frames", "quirk", "quirk", "other"]):
        case "order":
            return rules.replace(order=rng.choice(ORDERS))
        case "speed":
            speed = timing.speed * math.exp(rng.gauss(0, rng.choice([0.1, 0.5])))
            change["speed"] = min(6 * CELL_LENGTH, max(5, round(speed)))
        case "reach":
            shift, sizes = rng.gauss(0, rng.choice([25, 100])), rng.choice([every_size, [rng.choice(every_size)]])
            for field in rng.choice([REACHES, REACHES, REACHES[:2], *zip(REACHES)]):
                values = enumerate(getattr(timing, field))
                change[field] = tuple(_clamp_reach(value + shift * (size in sizes)) for size, value in values)
        case "tidy":
            reach = rng.choice(
                [timing.reach_across, timing.reach_down, (rng.choice(timing.reach_across),) * len(every_size)]
            )
            change = dict(zip(REACHES, (reach, reach, reach[:-1] or reach), strict=True))
        case "frames":
            field = rng.choice(["growth", "pause", "delay"])
            nearby = getattr(timing, field) + rng.choice([-1, 1])
            change[field] = min(200, max(0, rng.choice([0, 1, nearby, rng.randint(0, 2 * per_cell)])))
        case "quirk":
            field = rng.choice([it for it in (*QUIRKS, *CHOICES) if timing.aimed or it != "aimed_ways"])
            change[field] = rng.choice(CHOICES[field]) if field in CHOICES else not getattr(timing, field)
        case _:
            step = rng.choice([-1, 1]) * rng.randint(1, rng.choice([timing.speed, MAX_LEAD]))
            lead = rng.choice([0, max(-MAX_LEAD, min(MAX_LEAD, step + rng.choice([0, timing.lead])))])
            edge = min(2 * CELL_LENGTH, max(1, round(rng.gauss(timing.edge, rng.choice([50, 400])))))
            change = {"edge": edge} if timing.skips and rng.random() < 0.7 else {"lead": lead}
    return _changed(rules, change)


def _changed(rules: Rules, change: dict[str, Any]) -> Rules:
    assert rules.timing
    return rules.replace(timing=rules.timing.replace(**change))


def _clamp_reach(value: float) -> int:
    return min(900, max(0, round(value)))
