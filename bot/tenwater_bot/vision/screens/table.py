"""The table of scenes: how each is known, what may be pressed on it and when, and what it means.

Rows drive recognition, the waits before a press, the guard's retries and the names in events.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tenwater_bot.translation import translatable

SceneName = Literal["playing", "menu", "level-end", "game-over", "dialog", "covered", "none"]
PressName = Literal["notice", "alert", "restart", "start", "consent"]
Stage = Literal["searching", "playing", "after a clear", "after a loss"]

UNKNOWN_HOLD_S = 2.5  # a screen that closes by itself may let a click through, so an unknown one must first stay
# A frozen game queues clicks, and they all land when it thaws. So tries are few and far apart.
RETRY_WAITS_S = (6.0, 24.0, 6.0)


@dataclass(frozen=True, eq=False)
class SceneRule:
    """One kind of scene. Headings and buttons are kinds of phrase in `languages/`, the best first."""

    name: SceneName
    why: str = ""  # no board can be played, for the user
    headings: tuple[str, ...] = ()
    buttons: tuple[str, ...] = ()
    press: PressName = "notice"
    hold_s: Mapping[Stage, float] = field(default_factory=dict)  # before a press. In any other stage there is none
    retry_waits_s: tuple[float, ...] = RETRY_WAITS_S  # after each press. The run gives up when the last has passed
    outcome: Literal["level end", "loss"] | None = None  # that it may be a sign of


PLAYING = SceneRule("playing", translatable("the board is moving"))  # a board with drops, every cell beyond doubt
MOVING = SceneRule("covered", translatable("the board keeps moving"))
COVERED = SceneRule("covered")  # the game is in its place, but its board cannot be read
MISSING = SceneRule("none")  # nothing shows that the game is in its place
# A title or a page of instructions is known by its layout. Its hold gives an alert or a board the time to show.
MENU = SceneRule(
    "menu", translatable("the game has not started"), buttons=("start",), press="start", hold_s={"searching": 1.0}
)
GAME_OVER = SceneRule(
    "game-over",
    translatable("the game says that it is over"),
    headings=("lost",),
    buttons=("restart", "start"),
    press="restart",
    hold_s={"searching": UNKNOWN_HOLD_S, "after a loss": 1.0},
    outcome="loss",
)
LEVEL_END = SceneRule(  # also the game's empty board, and a notice that the profile knows
    "level-end",
    translatable("a notice says that the level is cleared"),
    headings=("won", "next"),
    buttons=("next", "continue"),
    hold_s={"searching": UNKNOWN_HOLD_S, "after a clear": 0},
    outcome="level end",
)
UNKNOWN_NOTICE = SceneRule(
    "dialog", translatable("a notice covers the board"), hold_s={"after a clear": UNKNOWN_HOLD_S}, outcome="level end"
)
ALERT = SceneRule(
    "dialog",
    translatable("an alert covers the game"),
    press="alert",
    hold_s={"searching": UNKNOWN_HOLD_S, "playing": 0, "after a loss": 0},
    retry_waits_s=(1.0, 1.0, 1.0, 6.0),  # a browser ignores a click on an alert that has just opened
    outcome="level end",
)
CONSENT = SceneRule(  # its button only ever declines
    "dialog",
    translatable("a request to accept cookies is in the way"),
    buttons=("refuse",),
    press="consent",
    hold_s={"searching": 0.5},
)
KNOWN_BY_HEADING = (GAME_OVER, LEVEL_END)  # the first whose heading shows is taken
