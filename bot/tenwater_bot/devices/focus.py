"""What a device knows about where the game may be, from the user or from a page's layout."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, SURROUNDINGS_CELLS, Point, Region


class Hit(NamedTuple):
    """What a page's layout says about some points, such as a board's cells or a button."""

    is_picture: bool = False  # they are all on one image, or in a link
    is_on_image: bool = False  # a click on the middle one would hit a big image, with no element on top
    is_advert: bool = False  # it would hit a frame that is too small for a game
    leads_away: bool = False  # it would hit a link to another site


class Focus(NamedTuple):
    """Where to look for the game: a place that the user has pointed at, or one stop on the tour of a page.

    The tour visits each stage, the biggest first, and then goes down the page. A stage is a frame, a canvas or a box
    that is big enough for a game.
    """

    area: Region  # to be searched
    stage: Region | None = None
    is_pointed: bool = False  # the user has said that the game is on this stage
    cover: Region | None = None  # round whatever lies on top of the stage, or of the page
    is_blocked: bool = False  # a cover that stays put while the page scrolls lies over the middle of the stage
    share: float = 1  # this stage's area over the biggest one's. On no stage it is 0, unless the page has none
    is_only_stop: bool = True  # the whole page is in view, and has one stage at most
    stop: int = 0
    lap: int = 0
    tour: int = 0  # a new one begins when the page is laid out afresh
    hit: Callable[[Sequence[Point]], Hit] = lambda _: Hit()

    @classmethod
    def pointed_at(cls, region: Region) -> "Focus":
        return cls(surroundings(region), region, is_pointed=True)


def surroundings(stage: Region) -> Region:
    """Return the area in which a game's counters and buttons may lie, if its board fills a stage."""
    reach = SURROUNDINGS_CELLS * min(stage.width, stage.height) / CLASSIC_LAYOUT.columns
    return stage.padded(reach, reach)
