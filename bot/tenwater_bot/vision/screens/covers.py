"""Judging what a games site puts before its game: a request for consent, and click-to-play."""

import math
import re
from collections.abc import Sequence

from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.screens.cards import read_closely
from tenwater_bot.vision.screens.menus import REACH_LINES, unknown_prose
from tenwater_bot.vision.screens.table import CONSENT, MENU
from tenwater_bot.vision.screens.text import ScreenText, saying
from tenwater_bot.vision.text.ocr import Text, find_text
from tenwater_bot.vision.text.sentences import is_offer, names_buttons
from tenwater_bot.vision.text.vocabulary import is_title, phrase_pattern, squash

MIN_STAGE_PX = 320  # across and down. The usual sizes of advert are less in one direction


def read_consent(picture: Array, cover: Region) -> ScreenText | None:
    """Read what lies on top of a page, if it asks for consent. Its button is the one that declines."""
    lines = _lines_in(picture, cover)
    refusals, topics = _labelled(lines, "refuse"), saying(lines, "consent")
    if not (topics and (refusals or _labelled(lines, "accept"))):
        return None
    button = refusals[0] if len(refusals) == 1 else None
    return ScreenText(CONSENT, button, words=tuple(topics), area=button.box if button else None)


def read_stage(picture: Array, stage: Region, lines: Sequence[Text] = (), is_cover: bool = False) -> ScreenText | None:
    """Read a stage that may say "click to play". It has a heading only if it names the game.

    With no name, every line must be about the game, and the label must ask for a click: any advert has a bare Start.
    With the name, the stage is judged as a title screen is. A cover's poster can show a second Start button.
    """
    lines = _lines_in(picture, stage, lines)
    starts, heading = _labelled(lines, "start"), next((it for it in lines if is_title(it.text)), None)
    if not starts:
        return None
    start = min(starts, key=lambda it: math.dist(it.box.centre, stage.centre))
    area = start.box.padded(*[REACH_LINES * start.box.height] * 2) if heading else stage
    unknown = unknown_prose([it for it in lines if it is not heading and (it.box.overlaps(area) or is_offer(it.text))])
    if not heading and any(map(is_offer, unknown)):
        return None
    may_be_advert = not (heading or re.match(phrase_pattern("prompt"), squash(start.text)))
    button = start if (is_cover or len(starts) == 1) and not (unknown or may_be_advert) else None
    return ScreenText(MENU, button, heading, tuple(lines), unknown, stage, owns=stage.overlaps)


def _labelled(lines: Sequence[Text], kind: str) -> list[Text]:
    return [line for line in lines if names_buttons(line.text, kind)]


def _lines_in(picture: Array, area: Region, found: Sequence[Text] = ()) -> list[Text]:
    lines = read_closely(picture, area, found or find_text(picture, area))
    return [it for it in lines if area.contains(*it.box.centre)]
