"""The mouse and the touch screen of a tab, as Chromium's own input events."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from tenwater_bot.devices.base import HOLD_S, Pixel

Send = Callable[..., Awaitable[dict[str, Any] | None]]


class Input:
    """Sends events through a tab's DevTools session. Positions are in the view's pixels."""

    def __init__(self, send: Send, is_phone: bool) -> None:
        self._send, self._is_phone = send, is_phone

    async def hover(self, position: Pixel) -> None:
        await self._mouse("mouseMoved", position)

    async def click(self, position: Pixel) -> None:
        await self._mouse("mousePressed", position, button="left", buttons=1, clickCount=1)
        await asyncio.sleep(HOLD_S)
        await self._mouse("mouseReleased", position, button="left", buttons=0, clickCount=1)

    async def tap(self, position: Pixel) -> None:
        await self._send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[await self._in_page(position)])
        await asyncio.sleep(HOLD_S)
        await self._send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    async def wheel(self, position: Pixel, across: float, down: float) -> None:
        await self._mouse("mouseWheel", position, deltaX=across, deltaY=down)

    async def _mouse(self, kind: str, position: Pixel, **details: object) -> None:
        await self._send("Input.dispatchMouseEvent", type=kind, **await self._in_page(position), **details)

    async def _in_page(self, position: Pixel) -> dict[str, float]:
        """Return a position in the page's own pixels. A phone zooms out on a page that is wider than its screen."""
        metrics = await self._send("Page.getLayoutMetrics") if self._is_phone else None
        zoom = metrics["cssVisualViewport"]["scale"] if metrics else 1
        return {"x": position[0] / zoom, "y": position[1] / zoom}
