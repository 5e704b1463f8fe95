"""Reading a still picture: its board and numbers, or else its scene and the button that would go on."""

from dataclasses import replace

from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Reading, Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array
from tenwater_bot.vision.screens.table import MENU
from tenwater_bot.vision.screens.words import read_screen
from tenwater_bot.vision.text.sentences import quote
from tenwater_bot.vision.text.survey import counters_in


def read_picture(finder: BoardFinder, picture: Array) -> Sighting:
    """Read the next of a series of pictures, without planning."""
    return finish_reading(finder, picture, finder.find(picture))


def finish_reading(finder: BoardFinder, picture: Array, reading: Reading) -> Sighting:
    """Add the numbers or the scene to what a finder has found. This is the slow part, since it reads text."""
    seen = Sighting.of(reading).replace(reading=reading)
    if reading.board:
        seen = with_numbers(seen, reading, picture)
    if not (reading.shows_drops and (reading.board or reading.others)):
        seen = _with_scene(seen, reading, picture)
    finder.remember(seen.reading)
    return seen


def with_numbers(seen: Sighting, reading: Reading, picture: Array) -> Sighting:
    """Add the numbers, and keep the counters that were found in the reading's profile."""
    assert reading.grid and reading.profile
    grid, picture = reading.grid.region, picture if reading.straightened is None else reading.straightened
    counters = counters_in(picture, grid, reading.profile.counters)
    tank, level, score = (counters.read(role, picture, grid).value for role in ("tank", "level", "score"))
    if tank is not None and counters.tank and counters.tank.has_label:  # so it is no title, when it next says ten
        counters = replace(counters, confirmed=True)
    reading = replace(reading, profile=replace(reading.profile, counters=counters))
    scene = "game-over" if tank == 0 and reading.shows_drops else seen.scene
    return seen.replace(tank=tank, level=level, level_source="read", score=score, scene=scene, reading=reading)


def _with_scene(seen: Sighting, reading: Reading, picture: Array) -> Sighting:
    grid = reading.grid.region if reading.grid and reading.straightened is None else None
    text = read_screen(picture, grid, reading.shows_drops)
    if not text.rule or (text.rule is MENU and not (text.button or text.unknown)):  # a name alone may be any scene's
        return seen.replace(scene="level-end") if reading.board else seen
    if text.unknown and not text.button:
        return seen.replace(
            scene="dialog", why=tr("the screen says {words}, which is not understood", words=quote(text.unknown))
        )
    button = text.button.box.centre if text.button else None
    return seen.replace(scene=text.rule.name, button=button and (round(button[0]), round(button[1])))
