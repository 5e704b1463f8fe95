"""The mouse with its guards: the user always comes first, and nothing is clicked without a last look."""

from collections.abc import Callable

from tenwater_bot.devices.base import Clock, Mouse, Screen
from tenwater_bot.play.stop import Stop
from tenwater_bot.vision.geometry import Point

SLACK = 2  # mouse units: rounding on a scaled screen, and the size of a corner
LET_GO = 1.5  # seconds without motion before the mouse is ours again
MOST_MISSES = 5  # moves in a row that do not arrive


class Hands:
    def __init__(self, mouse: Mouse, screen: Screen, clock: Clock) -> None:
        self._mouse, self._screen, self._clock = mouse, screen, clock
        self._left_at: tuple[int, int] | None = None
        self._touched = -LET_GO + clock.monotonic()
        self._misses = 0

    def user_has_mouse(self) -> bool:
        """Raises Stop when the pointer is in a corner."""
        x, y = self._mouse.position()
        for left, top, width, height in self._screen.monitors():
            if min(abs(x - left), abs(left + width - 1 - x)) <= SLACK >= min(abs(y - top), abs(top + height - 1 - y)):
                how = "was moved to" if self._left_at else "started in"
                raise Stop("fail-safe", f"the pointer {how} a corner of the screen, which is the signal to stop")
        if self._left_at is None:
            self._left_at = x, y
        elif _apart((x, y), self._left_at):
            self._left_at, self._touched = (x, y), self._clock.monotonic()
        return self._clock.monotonic() - self._touched < LET_GO

    def move(self, point: Point) -> bool:
        """False unless the pointer arrived. pyautogui lands a target that is off the screen on its edge."""
        target = round(point[0]), round(point[1])
        if not any(monitor.contains(*target) for monitor in self._screen.monitors()):
            return False
        self._mouse.move(*target)
        self._left_at = target
        self._misses = self._misses + 1 if _apart(self._mouse.position(), target) else 0
        if self._misses >= MOST_MISSES:
            raise Stop("desktop", "the pointer does not go where it is sent; `tenwater-bot doctor` may say why")
        return not self._misses

    def click(self, point: Point, last_look: Callable[[], bool]) -> bool:
        """The look comes before the move, since a drop may wobble once the pointer is on it."""
        if self.user_has_mouse() or not last_look() or not self.move(point):
            return False
        self._mouse.click()
        return True


def _apart(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) > SLACK
