"""A profile: all that is known about one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import Record, Rules
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.geometry import Grid
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.text.counters import Counters

MAX_MOVES = 400

MarkName = Literal["continue", "restart", "notice", "start", "instructions"]
START_MARKS: tuple[MarkName, ...] = ("start", "instructions")  # the screens before the first board, in their order


class PlayRecord(Record):
    """A game's rules, and the latest moves as the evidence for them."""

    rules: Rules | None = None
    named: bool = False  # the user chose these rules, so they are not revised
    moves: Annotated[tuple[Move, ...], Field(max_length=MAX_MOVES)] = ()

    @property
    def known_rules(self) -> Rules | None:
        """Return the rules, unless they were neither named nor held against a single chain."""
        return self.rules if self.named or any(move.is_chain for move in self.moves) else None


@dataclass(frozen=True, eq=False)
class Profile:
    """One game's skin, counters, buttons and rules. Learning makes a new profile."""

    skin: Skin
    region: Grid  # where it was last found: only a first guess, so a profile works on any screen
    counters: Counters = field(default_factory=Counters)
    marks: Mapping[MarkName, Mark] = field(default_factory=dict)
    play: PlayRecord = field(default_factory=PlayRecord)
    path: Path | None = None  # the file that it was loaded from
    is_approved: bool = True  # the user has let the bot play this game, or has calibrated it
    needs_taps: bool = False  # the game has ignored a click and taken a tap
