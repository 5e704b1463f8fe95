"""A profile: all that is known about one game."""

from dataclasses import dataclass, field
from typing import Any, Literal

from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.marks import Mark
from tenwater_bot.vision.meter import Meter
from tenwater_bot.vision.skin import Skin

MarkName = Literal["continue", "restart", "notice"]


@dataclass(eq=False)
class Profile:
    skin: Skin
    region: Region  # where it was last seen: only a first guess, so a profile works on any screen
    meter: Meter | None = None
    marks: dict[MarkName, Mark] = field(default_factory=dict)
    play: dict[str, Any] = field(default_factory=dict)  # rules and moves, which the bot checks for itself
