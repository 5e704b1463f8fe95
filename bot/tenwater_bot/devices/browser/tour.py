"""The order in which a page is shown to the search: each stage, the biggest first, and then all of it from the top.

A stage is a frame, a canvas or a plain box of at least 320 pixels each way. The view grows to hold a stage of up to
2,600 pixels. On every second lap it is twice as high, for a tall board that is on no stage.
"""

import asyncio

from tenwater_bot.devices.browser import layout
from tenwater_bot.devices.browser.layout import PageLayout, Stage
from tenwater_bot.devices.browser.tab import SCROLL_S, Tab
from tenwater_bot.devices.focus import Focus, surroundings
from tenwater_bot.errors import InputError
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Point, Region

STEP_SHARE = 1 / 3  # of the usual view. A board that is shorter than the view by a step is seen whole
MAX_STEPS = 30  # down a page, which may be endless
ROOM_PX = 150  # above and below a stage, so that a bar along the edge of the view is not in its way
MAX_VIEW_PX = 2600
POINTED_REACH_PX = 350  # round the user's point, where there is no stage
NO_STAGE = -1


class Tour:
    """Scrolls and sizes a tab's view. The steps of every second lap are in a view of twice the height."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self.moves = 0  # of the page
        self._number = self._lap = self._stop = 0
        self._begun_on: object = None  # the document and its biggest stage
        self._step = STEP_SHARE * tab.usual_area.height
        self._pointed: Region | None = None  # from the page's corner

    async def focus(self) -> Focus | None:
        """Return where to search at this stop. A page that has been laid out afresh gets a new tour."""
        if (page := await self._survey()) and not self._pointed and self._signature(page) != self._begun_on:
            self._number, self._lap, self._stop = self._number + 1, 0, 0
            page = await self._visit()
        if not page:
            return None
        view = self._tab.area
        cover = page.cover.within(view) if page.cover and page.cover.overlaps(view) else None
        if self._pointed:
            return Focus.pointed_at(self._pointed.moved(-page.scrolled[0], -page.scrolled[1]))._replace(
                cover=cover, is_blocked=page.is_blocked(view)
            )
        stage, is_only_stop = self._stage(page), self._is_only_stop(page)
        area = view if is_only_stop or not stage else stage.box if stage.is_frame else surroundings(stage.box)
        return Focus(
            area,
            stage and page.clear_part(stage.box),
            cover=cover,
            is_blocked=page.is_blocked(stage.box if stage else view),
            share=stage.size / page.stages[0].size if stage else float(not page.stages),
            is_only_stop=is_only_stop,
            stop=self._stop,
            lap=self._lap,
            tour=self._number,
        )

    async def go_on(self) -> None:
        """Go to the next stop. In play, and where only a part scrolls, that is a step of the wheel, to and fro."""
        page = None if self._tab.is_game else await self._survey()
        if not page or self._is_only_stop(page):
            if not await self._turn_wheel(0, self._step):
                self._step = -self._step
            return
        self._stop += 1
        steps = self._stop - len(page.stages)
        if steps > MAX_STEPS or (steps > 0 and not await self._turn_wheel(0, abs(self._step))):
            self._lap, self._stop = self._lap + 1, 0
        if self._stop <= len(page.stages):
            await self._visit()

    async def centre(self, point: Point) -> None:
        middle = self._tab.area.centre
        await self._turn_wheel(point[0] - middle[0], point[1] - middle[1])

    async def point_at(self, region: Region) -> None:
        """Stay at a region, which is measured from the page's corner."""
        self._pointed = region
        await self._tab.resize(self._height_for(region))
        (x, y), middle = region.centre, self._tab.area.centre
        await self._tab.ask(layout.scroll_to, (x - middle[0], y - middle[1]))
        self.moves += 1
        page = await self._survey()
        if page and not region.overlaps(self._tab.area.moved(*page.scrolled)):
            raise InputError(tr("--region: {region} is not on the page", region=",".join(map(str, region.rounded))))

    async def point_in_view(self, point: Point) -> None:
        """Stay at the stage that the user has pointed at, or else round the point."""
        if page := await self._survey():
            around = Region(*point, 0, 0).padded(POINTED_REACH_PX, POINTED_REACH_PX)
            box = next((it.box for it in page.stages if it.box.contains(*point)), around)
            await self.point_at(box.moved(*page.scrolled))

    async def _visit(self) -> PageLayout | None:
        """Show this stop's stage, or else the top of the page."""
        tab = self._tab
        await tab.resize(tab.usual_area.height)
        page = await self._survey()
        if page and self._stop < len(page.stages):
            box = page.stages[self._stop].box
            if page.overflows or not tab.area.encloses(box):
                await self._make_room(box)
            await tab.ask(layout.show_stage, self._stop)
        elif page and page.overflows:
            await tab.resize(tab.usual_area.height * (1 + self._lap % 2))
            await tab.ask(layout.scroll_to, (0, 0))
        before, page = page, await self._survey()
        self.moves += page != before
        self._begun_on = page and self._signature(page)
        return page

    async def _make_room(self, box: Region) -> None:
        """Make the view tall enough for a stage, unless the stage grows with it."""
        if await self._tab.resize(self._height_for(box)):
            await asyncio.sleep(SCROLL_S)
            page = await self._survey()
            if page and not any(abs(it.box.height - box.height) < 1 for it in page.stages):
                await self._tab.resize(self._tab.usual_area.height)
                await asyncio.sleep(SCROLL_S)

    def _height_for(self, box: Region) -> float:
        return min(max(box.height + 2 * ROOM_PX, self._tab.usual_area.height), MAX_VIEW_PX)

    async def _survey(self) -> PageLayout | None:
        return await self._tab.ask(layout.survey, NO_STAGE if self._pointed else self._stop)

    async def _turn_wheel(self, across: float, down: float) -> bool:
        has_moved = await self._tab.scroll(across, down)
        self.moves += has_moved
        return has_moved

    def _stage(self, page: PageLayout) -> Stage | None:
        """Return this stop's stage, unless the user has scrolled away from it."""
        stage = page.stages[self._stop] if self._stop < len(page.stages) else None
        return stage if stage and self._tab.area.contains(*stage.box.centre) else None

    def _is_only_stop(self, page: PageLayout) -> bool:
        return not (self._stop or page.overflows) and len(page.stages) <= 1 and self._tab.area == self._tab.usual_area

    def _signature(self, page: PageLayout) -> object:
        return self._tab.loads, [(it.tag, round(it.box.width), round(it.box.height)) for it in page.stages[:1]]
