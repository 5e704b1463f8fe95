"""Merging one writer's changes to a profile with those that another has saved meanwhile."""

from dataclasses import replace
from typing import TypeVar

from tenwater_bot.profile import MAX_MOVES, PlayRecord, Profile

Part = TypeVar("Part")


def merged(base: Profile, ours: Profile, theirs: Profile) -> Profile:
    """Return `theirs` with the changes from `base` to `ours`. Where both have changed a part, ours wins.

    A part that is still the object that `base` holds has not changed. So a move that was made twice counts twice.
    """
    if theirs.skin.layout != ours.skin.layout:  # places in cells, and moves, hold for one layout only
        return theirs if ours.skin is base.skin else ours
    marks = {
        name: _changed(base.marks.get(name), ours.marks.get(name), theirs.marks.get(name))
        for name in {**theirs.marks, **ours.marks}
    }
    return replace(
        ours,
        skin=_changed(base.skin, ours.skin, theirs.skin),
        counters=_changed(base.counters, ours.counters, theirs.counters),
        marks={name: mark for name, mark in marks.items() if mark},
        is_approved=ours.is_approved or theirs.is_approved,
        needs_taps=_changed(base.needs_taps, ours.needs_taps, theirs.needs_taps),
        play=_merged_play(base.play, ours.play, theirs.play),
    )


def _changed(base: Part, ours: Part, theirs: Part) -> Part:
    return theirs if ours is base or ours == base else ours


def _merged_play(base: PlayRecord, ours: PlayRecord, theirs: PlayRecord) -> PlayRecord:
    """Add our new moves to theirs. Rules that the user has named outrank learnt ones."""
    old = set(map(id, base.moves))
    moves = (*theirs.moves, *(move for move in ours.moves if id(move) not in old))
    is_unchanged = (ours.rules, ours.named) == (base.rules, base.named)
    chosen = theirs if is_unchanged or (theirs.named and not ours.named) else ours
    return PlayRecord(rules=chosen.rules, named=chosen.named, moves=moves[-MAX_MOVES:])
