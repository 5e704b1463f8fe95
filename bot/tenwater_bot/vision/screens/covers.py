"""Judging what a games site puts before its game: a request for consent, and click-to-play."""

from collections.abc import Sequence

from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.screens.cards import read_closely
from tenwater_bot.vision.screens.menus import unknown_prose
from tenwater_bot.vision.screens.table import CONSENT, MENU
from tenwater_bot.vision.screens.text import ScreenText, saying
from tenwater_bot.vision.text.ocr import Text, find_text
from tenwater_bot.vision.text.sentences import is_offer
from tenwater_bot.vision.text.vocabulary import is_title

MIN_STAGE_PX = 320  # across and down. The usual sizes of advert are less in one direction


def read_consent(picture: Array, cover: Region) -> ScreenText | None:
    """Read what lies on top of a page, if it asks for consent. Its button is the one that declines."""
    lines = _lines_in(picture, cover)
    refusals, topics = saying(lines, "refuse"), saying(lines, "consent")
    if not (topics and (refusals or saying(lines, "accept"))):
        return None
    button = refusals[0] if len(refusals) == 1 else None
    return ScreenText(CONSENT, button, words=tuple(topics), area=button.box if button else None)


def read_stage(picture: Array, stage: Region, lines: Sequence[Text] = ()) -> ScreenText | None:
    """Read a stage that may say "click to play". Every other line on it must be about the game.

    It has a heading only if it names the game. One that speaks of money or adverts, and of no game, is an advert.
    """
    lines = _lines_in(picture, stage, lines)
    starts, heading = saying(lines, "start"), next((it for it in lines if is_title(it.text)), None)
    unknown = unknown_prose([it for it in lines if it is not heading])
    if not starts or (not heading and any(map(is_offer, unknown))):
        return None
    button = starts[0] if len(starts) == 1 and not unknown else None
    return ScreenText(MENU, button, heading, tuple(lines), unknown, stage, owns=stage.overlaps)


def _lines_in(picture: Array, area: Region, found: Sequence[Text] = ()) -> list[Text]:
    lines = read_closely(picture, area, found or find_text(picture, area))
    return [it for it in lines if area.contains(*it.box.centre)]
