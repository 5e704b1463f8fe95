"""Bringing a page's game into view without playing it, for the wizard."""

import time
from concurrent.futures import ThreadPoolExecutor

from tenwater_bot.devices.base import Driver, bounds
from tenwater_bot.play.decide.state import Settings
from tenwater_bot.play.decide.step import new_run
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive.perceiver import Perceiver
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.play.players.bot import Bot
from tenwater_bot.reading.finder import BoardFinder
from tenwater_calibration.finder import CALIBRATOR

PATIENCE_S = 8.0  # short, since the wizard is for a board that cannot be read


def bring_into_view(driver: Driver) -> bool:
    """Search and press Start as a run does, and return whether a board shows. If none does, show the biggest stage."""
    run = new_run(Settings(patience_s=PATIENCE_S, is_attended=False), Bot(), driver.capabilities)
    with ThreadPoolExecutor(1, "text") as worker:
        perceiver = Perceiver(BoardFinder([], CALIBRATOR, live=True), worker)
        ended = Loop(
            driver, time, perceiver, Planner(), run, lambda _: None, approve=lambda found: not found.board
        ).run()
    if ended.ended == "interrupted":
        raise KeyboardInterrupt
    while ended.ended != "declined" and (focus := driver.snapshot(bounds(driver.monitors()), 0).focus) and focus.stop:
        driver.scroll(None)
    return ended.ended == "declined"
