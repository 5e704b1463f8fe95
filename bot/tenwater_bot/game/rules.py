"""Rules as data: when droplets land, and what the game pays. docs/rules.md describes the file."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import CLASSIC, LEAST_MAX_SIZE, MAX_CELLS, MAX_SIDE, MIN_SIDE, MOST_MAX_SIZE, Board, Shape
from tenwater_bot.translation import tr

FORMAT = 3
CELL_LENGTH = 1000  # distances are whole thousandths of a cell, so every simulator agrees exactly
MAX_LEAD = 400
MAX_TANK = 9999
MAX_RIVALS = 4  # each is one more simulation of every plan that clears

Reach = Annotated[int, Field(ge=0, le=900)]
Reaches = Annotated[tuple[Reach, ...], Field(min_length=1, max_length=MOST_MAX_SIZE)]  # the last holds for bigger drops
Frames = Annotated[int, Field(ge=0, le=200)]
Drops = Annotated[int, Field(ge=1, le=MAX_TANK)]
Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
MaxSize = Annotated[int, Field(ge=LEAST_MAX_SIZE, le=MOST_MAX_SIZE)]
Water = int | Fraction  # in a tank, with the part of a drop that some games carry over


class Record(BaseModel):
    """A frozen value that is written as JSON."""

    model_config = ConfigDict(frozen=True)

    def replace(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Data(Record):
    model_config = ConfigDict(extra="forbid")


class Timing(Data):
    """How droplets fly in a game that moves them a little each frame."""

    speed: Annotated[int, Field(ge=5, le=6 * CELL_LENGTH)] = 100  # per frame
    start: Annotated[int, Field(ge=0, le=500)] = 0  # how far from the centre a droplet is launched
    reach_across: Reaches = (300, 400, 500, 600)  # a droplet this near hits each size, from 1
    reach_down: Reaches = (300, 400, 500, 600)
    lead: Annotated[int, Field(ge=-MAX_LEAD, le=MAX_LEAD)] = 0  # extra reach for droplets that fly right or down
    growth: Frames = 0  # for this long after a hit, `reach_growing` holds
    reach_growing: Reaches = (300, 400, 500)  # while growing to each size, from 2
    pause: Frames = 0  # a drop takes no droplet for this long after a hit; 1 is "one hit per frame"
    delay: Frames = 0  # from a burst to the launch of its droplets
    absorbs: bool = False  # until that launch, the burst drop swallows droplets
    fly_on: bool = False  # the droplet that bursts a drop keeps flying
    aimed: bool = False  # a droplet is lost if the drop it set out for has gone
    aimed_ways: Annotated[str, Field(pattern="^[LURD]{1,4}$")] = "LURD"  # in which that holds
    exact_touch: bool = False  # a droplet hits only in the frame in which it comes within reach
    newest_first: bool = False  # which droplet lands first within one frame
    launch: Literal["hit", "rows", "columns"] = "hit"  # the order of bursts within one frame
    by_way: bool = False  # within one frame, all the droplets of one way move before any of the next
    skips: bool = False  # when a droplet is taken off the list, the next one misses that frame
    edge: Annotated[int, Field(ge=1, le=2 * CELL_LENGTH)] = 500  # this far past the last cell's centre, it is taken off
    # Whether a burst's droplets move in its own frame: never, always, or while fewer have moved than the frame began
    # with, as in JavaScript's forEach. It counts only where the oldest move first, whatever their way.
    joins: Literal["later", "at once", "counted"] = "later"

    def reach(self, size: int, way: str, is_growing: bool = False) -> int:
        """Return how near a droplet that flies this way must come to hit a drop."""
        sizes = self.reach_growing if is_growing else self.reach_across if way in "LR" else self.reach_down
        return sizes[min(size - is_growing, len(sizes)) - 1] + (self.lead if way in "RD" else 0)

    @property
    def joins_early(self) -> bool:
        return self.joins != "later" and not (self.newest_first or self.by_way)


class Payouts(Data):
    """What the tank gets back."""

    at: tuple[Annotated[int, Field(ge=1, le=MAX_CELLS)], ...] = ()  # these bursts of a chain each pay a drop
    every: Annotated[int, Field(ge=0, le=MAX_CELLS)] = 3  # past the last of those, every n-th burst pays; 0 for none
    carry: bool = False  # each burst pays a share of a drop, 1 in `every`, and the tank keeps the fraction
    level: Annotated[int, Field(ge=0, le=MAX_TANK)] = 1
    start: Drops = 10
    cap: Drops | None = None
    reset: bool = False  # each level starts with `start`, whatever was left
    ends_at_zero: bool = False  # the game is lost the moment that the tank shows 0, even in mid-chain

    @field_validator("at")
    @classmethod
    def _check_rising(cls, at: tuple[int, ...]) -> tuple[int, ...]:
        if list(at) != sorted(at) or any(burst <= paid for paid, burst in enumerate(at)):
            raise ValueError(tr("these numbers must rise, and pay no more drops than there were bursts"))
        return at

    @model_validator(mode="after")
    def _check_carry(self) -> Self:
        if self.carry and (self.at or not self.every):
            raise ValueError(tr('"carry" needs "every", and does not go with "at"'))
        return self

    @property
    def parts(self) -> int:
        """Return into how many parts the tank divides a drop."""
        return self.every if self.carry else 1

    @property
    def least_to_click(self) -> int:
        """Return the drops that the tank must hold for a click that does not lose the game at once."""
        return 1 + self.ends_at_zero

    def refund(self, bursts: int) -> Water:
        if self.carry:
            return Fraction(bursts, self.every)
        listed = sum(burst <= bursts for burst in self.at)
        past = max(0, bursts - max(self.at, default=0))
        return listed + (past // self.every if self.every else 0)

    def after_click(self, tank: Water, bursts: int) -> Water:
        return self._filled(tank - 1, self.refund(bursts))

    def after_level(self, tank: Water) -> Water:
        return self.start if self.reset else self._filled(tank, self.level)

    def _filled(self, tank: Water, drops: Water) -> Water:
        return tank + drops if self.cap is None else max(tank, min(tank + drops, self.cap))


class Physics(Data):
    """When droplets land."""

    physics: Literal["recursive", "tick", "timed"] = "tick"
    order: str = "URLD"  # the order in which a burst sends its droplets
    timing: Timing | None = None

    @model_validator(mode="after")
    def _check_consistent(self) -> Self:
        if sorted(self.order) != sorted("LURD"):
            raise ValueError(tr("order must hold each of L, U, R and D once"))
        if (self.physics == "timed") != (self.timing is not None):
            raise ValueError(tr("timing goes with timed physics, and only with it"))
        return self


class _Heading(Data):
    format: Literal[1, 2, 3] = 3
    name: Annotated[str, Field(max_length=80)] = "custom"
    rows: Side = CLASSIC.rows
    columns: Side = CLASSIC.columns
    max_size: MaxSize = CLASSIC.max_size

    @field_validator("format")
    @classmethod
    def _upgrade(cls, _: int) -> int:
        return FORMAT  # earlier formats only lack some keys, whose defaults keep their meaning


class Rules(Physics, _Heading):
    """One version of the game."""

    empty_click: bool = True  # a click on an empty cell makes a 1
    payouts: Payouts = Payouts()
    rivals: Annotated[tuple[Physics, ...], Field(max_length=MAX_RIVALS)] = ()  # that explain the fitted moves too

    @property
    def shape(self) -> Shape:
        return Shape(self.rows, self.columns, self.max_size)

    def with_shape(self, shape: Shape) -> Self:
        return self.replace(**shape._asdict())

    def resized(self, size: str | None) -> Self:
        """Return these rules with the rows and columns that a text such as 7x6 gives, if there is one."""
        return self.with_shape(self.shape.resized(size)) if size else self

    def applied_to(self, board: Board) -> Board:
        """Return a board as these rules play it. Rules of the classic shape serve any board as it is."""
        if self.shape == CLASSIC:
            return board
        if board.shape[:2] != self.shape[:2] or max(board.cells) > self.max_size:
            raise InputError(
                tr(
                    "the rules {name} are for {dimensions} boards with drops up to {max_size}, and this board is "
                    "{board_dimensions} with drops up to {biggest}. Choose other rules",
                    name=self.name,
                    dimensions=self.shape.dimensions,
                    max_size=self.max_size,
                    board_dimensions=board.shape.dimensions,
                    biggest=max(board.cells),
                )
            )
        return board.with_max_size(self.max_size)

    def physics_alone(self) -> Physics:
        return Physics(physics=self.physics, order=self.order, timing=self.timing)

    def with_rivals(self, rivals: Sequence["Rules"]) -> Self:
        return self.replace(rivals=tuple(rival.physics_alone() for rival in rivals[:MAX_RIVALS]))

    def rival_rules(self) -> list[Self]:
        """Return these rules with the physics of each rival."""
        return [self.replace(**dict(rival), rivals=()) for rival in self.rivals]


RECURSIVE = Rules(name="recursive", physics="recursive", order="LURD", empty_click=False)
TICK = Rules(name="tick")
TEN_DROPS = Rules(
    name="ten-drops",
    physics="timed",
    order="DULR",
    # A reach is half a drop's sprite plus half a droplet's, over the 90 px cell.
    timing=Timing(
        speed=130,
        reach_across=(328, 522, 628, 656),
        reach_down=(328, 472, 606, 656),
        growth=6,
        reach_growing=(330, 580, 612),
        pause=1,
    ),
    payouts=Payouts(at=(3, 6, 9, 12, 15, 18, 20, 22), every=1, level=2),
)
BUPT = Rules(
    name="bupt",
    physics="timed",
    order="LRDU",
    timing=Timing(speed=10, start=190, reach_across=(490,) * 4, reach_down=(490,) * 4, lead=10, launch="columns"),
    empty_click=False,
    payouts=Payouts(every=0, level=7, cap=20),
)
FLASH = Rules(
    name="flash",
    physics="timed",
    timing=Timing(speed=33, start=190, reach_across=(467,) * 4, reach_down=(467,) * 4, absorbs=True, launch="rows"),
)
SDS = Rules(
    name="sds",
    rows=7,
    max_size=3,
    physics="timed",
    order="RLUD",
    timing=Timing(
        speed=100, reach_across=(0,) * 3, reach_down=(0,) * 3, aimed=True, aimed_ways="R", skips=True, edge=1000
    ),
    payouts=Payouts(every=9),
)
NAMED = {rules.name: rules for rules in (RECURSIVE, TICK, TEN_DROPS, BUPT, FLASH, SDS)}
KNOWN_GAMES = (TICK, TEN_DROPS, BUPT, FLASH)  # of the classic shape. `recursive` is only a simulator's
ASSUMED = TICK.replace(empty_click=False).with_rivals(KNOWN_GAMES[1:])  # for a game that may be any of them
