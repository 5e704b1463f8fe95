"""Asking a page how it is laid out: where its stages are, what lies on top, and what a click would hit."""

import contextlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import ElementHandle, Error, Frame, Page

from tenwater_bot.devices.base import bounds
from tenwater_bot.devices.focus import Hit
from tenwater_bot.vision.geometry import Point, Region
from tenwater_bot.vision.screens.covers import MIN_STAGE_PX

SCRIPT = files(__package__).joinpath("layout.js").read_text("utf-8")
MAX_DEPTH = 4  # of frames within frames


class Stage(NamedTuple):
    """A frame, a canvas or a box that is big enough for a game."""

    box: Region  # in the view
    tag: str

    @property
    def size(self) -> float:
        return self.box.width * self.box.height

    @property
    def is_frame(self) -> bool:
        return self.tag in ("iframe", "frame")


class PageLayout(NamedTuple):
    """What a page's layout says at one moment."""

    stages: tuple[Stage, ...]  # the biggest first
    cover: Region | None  # round what lies on top of the stage that was asked about, or else of the view
    bars: tuple[Region, ...]  # the parts of that which stay put while the page scrolls
    scrolled: Point
    overflows: bool  # the page is taller than the view

    def is_blocked(self, box: Region) -> bool:
        return any(bar.contains(*box.centre) for bar in self.bars)

    def clear_part(self, box: Region) -> Region:
        """Return the part of a stage between the bars along its top and its foot."""
        middle = box.centre[1]
        top = max([box.y, *(bar.bottom for bar in self.bars if bar.bottom < middle)])
        bottom = min([box.bottom, *(bar.y for bar in self.bars if bar.y > middle)])
        return box._replace(y=top, height=bottom - top)


async def survey(page: Page, stop: int) -> PageLayout:
    answer = await _ask(page.main_frame, "survey", stop=stop)
    stages = tuple(Stage(Region(*it["box"]), it["tag"]) for it in answer["stages"])
    covers = [Region(*box) for box in answer["covers"]]
    return PageLayout(
        stages,
        bounds(covers) if covers else None,
        tuple(Region(*box) for box in answer["bars"]),
        tuple(answer["scrolled"]),
        answer["overflows"],
    )


async def show_stage(page: Page, stop: int) -> None:
    await _ask(page.main_frame, "showStage", stop=stop)


async def scroll_to(page: Page, corner: Point) -> None:
    await _ask(page.main_frame, "scrollTo", x=corner[0], y=corner[1])


async def leads_away(page: Page, point: Point) -> bool:
    """Return whether a link to another site lies on top at a point. Unlike `hit` it enters no frame, to be quick."""
    answer = await _ask(page.main_frame, "hit", points=[list(point)], host=urlsplit(page.url).hostname or "")
    return bool(answer["leadsAway"])


async def hit(page: Page, points: Sequence[Point]) -> Hit:
    """Return what lies at some points, in the innermost frame at the middle one."""
    answer, _ = await _descend(page, points)
    return Hit(*(bool(answer.get(key)) for key in ("isPicture", "isOnImage", "isAdvert", "leadsAway")))


async def element_at(page: Page, point: Point) -> ElementHandle | None:
    return (await _descend(page, [point]))[1]


async def _descend(page: Page, points: Sequence[Point]) -> tuple[Any, ElementHandle | None]:
    frame, host, places = page.main_frame, urlsplit(page.url).hostname or "", list(map(list, points))
    is_advert = False
    for _ in range(MAX_DEPTH):
        answer = await _ask(frame, "hit", points=places, host=host)
        element = (await frame.evaluate_handle(SCRIPT, _arguments("element", points=places))).as_element()
        inner = await element.content_frame() if element and answer["inner"] else None
        is_advert = answer["isAdvert"] = is_advert or answer["isAdvert"]
        if not inner or answer["leadsAway"]:
            break
        frame, places = inner, answer["inner"]
    return answer, element


async def stays(element: ElementHandle) -> bool:
    """Return whether a button that was pressed is still showing. One that is drawn on a canvas cannot be told."""
    with contextlib.suppress(Error):  # its frame has gone
        frame = await element.owner_frame()
        return bool(frame and await _ask(frame, "stays", element=element))
    return False


async def _ask(frame: Frame, question: str, **given: object) -> Any:
    return await frame.evaluate(SCRIPT, _arguments(question, **given))


def _arguments(question: str, **given: object) -> list[object]:
    return [question, {"minStage": MIN_STAGE_PX, **given}]
