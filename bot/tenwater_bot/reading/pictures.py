"""Reading a still picture: its board and numbers, or else its scene and the button that would go on."""

from dataclasses import replace

from tenwater_bot.play.events import FrameEvent
from tenwater_bot.play.words import counters_in
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Reading
from tenwater_bot.vision.geometry import Array
from tenwater_bot.vision.screens.words import read_screen


def read_picture(finder: BoardFinder, picture: Array) -> FrameEvent:
    """Read the next of a series of pictures, without planning."""
    reading, facts = finder.find(picture), dict[str, object]()
    if reading.board:
        reading, facts = _read_numbers(reading, picture if reading.straightened is None else reading.straightened)
    if not (reading.shows_drops and (reading.board or reading.others)):
        facts |= _read_scene(reading, picture)
    finder.remember(reading)
    event = FrameEvent.of(reading, reading.grid.region if reading.grid else None, None)
    return event.model_copy(update={"reading": reading, **facts})


def _read_numbers(reading: Reading, picture: Array) -> tuple[Reading, dict[str, object]]:
    """Return the reading with the counters that were found in its profile, and the numbers as an event's fields."""
    assert reading.grid and reading.profile
    grid = reading.grid.region
    counters = counters_in(picture, grid, reading.profile.counters)
    tank, level, score = (counters.read(role, picture, grid).value for role in ("tank", "level", "score"))
    if tank is not None and counters.tank and counters.tank.has_label:  # so it is no title, when it next says ten
        counters = replace(counters, confirmed=True)
    facts: dict[str, object] = {"tank": tank, "level": level, "level_source": "read", "score": score}
    if tank == 0 and reading.shows_drops:
        facts["scene"] = "game-over"
    return replace(reading, profile=replace(reading.profile, counters=counters)), facts


def _read_scene(reading: Reading, picture: Array) -> dict[str, object]:
    grid = reading.grid.region if reading.grid and reading.straightened is None else None
    screen = read_screen(picture, grid, reading.shows_drops)
    if screen.kind == "none" or (screen.kind == "menu" and not screen.button):  # a name alone may be any scene's
        return {"scene": "level-end"} if reading.board else {}
    button = screen.button.box.centre if screen.button else None
    return {"scene": screen.kind, "button": button and (round(button[0]), round(button[1]))}
