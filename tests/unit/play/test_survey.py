"""Which Start button on a page is pressed, by the pure decision. Each stop of the tour shows one scene."""

import pytest

from support.runs import run_of
from tenwater_bot.devices.base import Capabilities
from tenwater_bot.devices.focus import Focus
from tenwater_bot.play.actions import Finish, Park, Press, Relocate, Scroll
from tenwater_bot.play.decide.step import decide
from tenwater_bot.play.observation import Button, Observation, Scene
from tenwater_bot.play.perceive.scenes import MarkedMenu, with_mark
from tenwater_bot.vision.geometry import Grid, Region
from tenwater_bot.vision.screens.table import CONSENT, MENU, MISSING

STAGE, START = Region(0, 0, 600, 600), Button(MENU, (300, 300))
NOTHING, UNCLEAR = Scene(MISSING), Scene(MENU, names_game=False)
NAMED, UNNAMED = Scene(MENU, button=START), Scene(MENU, button=START, names_game=False)
THUMBNAIL = Scene(MENU, button=START, is_painted=True)
ADVERT_IMAGE = Scene(MENU, button=START, names_game=False, is_painted=True)


def tour(*stops, presses=1):
    """Return the laps and stops at which a button is pressed, and how the run ends. A share of 0 is no stage."""
    run = run_of(capabilities=Capabilities(scrolls=True, shares_desktop=False, is_visible=False, is_users=False))
    pressed, visit, since = {}, 0, 0
    for time in range(300):
        lap, stop = divmod(visit, len(stops))
        scene, share = stops[stop]
        focus = Focus(STAGE, STAGE if share else None, share=share, is_only_stop=False, stop=stop, lap=lap)
        decision = decide(run, Observation(time, scene, scene_s=time - since, words=("",), focus=focus), None)
        run, action = decision.run, decision.action
        if isinstance(action, Finish):
            return action.ending
        if isinstance(action, Press):
            pressed[lap, stop] = True
        if len(pressed) == presses:
            return list(pressed)
        if isinstance(action, Scroll):
            visit, since = visit + 1, time
    return None


@pytest.mark.parametrize(
    ("stops", "outcome"),
    [
        ([(UNNAMED, 1), (NAMED, 0.5), (NOTHING, 0)], [(0, 1)]),
        ([(UNCLEAR, 1), (UNNAMED, 0.5), (NOTHING, 0)], [(1, 1)]),
        ([(THUMBNAIL, 1), (UNNAMED, 0.5), (NAMED, 0)], [(1, 1)]),
        ([(THUMBNAIL, 1), (NAMED, 0)], [(1, 1)]),
        ([(Scene(CONSENT), 1), (UNNAMED, 0.5)], [(1, 1)]),
        ([(UNNAMED, 1), (UNNAMED, 0.9)], "unsure"),
        ([(NOTHING, 1), (UNNAMED, 0.2)], "unsure"),
        ([(NOTHING, 1), (ADVERT_IMAGE, 0.9)], "unsure"),
        ([(NOTHING, 1), (UNNAMED, 0)], "unsure"),
    ],
    ids=[
        "a named stage at once", "an unnamed one after a lap", "a stage before a thumbnail", "a title before one",
        "past a bar", "two alike", "too small", "an image", "on no stage",
    ],
)  # fmt: skip
def test_the_likeliest_start_button_is_pressed_and_one_in_doubt_is_asked_about(stops, outcome):
    assert tour(*stops) == outcome


def test_a_start_button_that_does_nothing_is_left_for_the_next():
    assert tour((NAMED, 1), (UNNAMED, 0.5), presses=2) == [(0, 0), (1, 1)]


def test_a_known_screen_vouches_for_its_own_button_and_no_other():
    known = MarkedMenu(None, Grid(*STAGE), Button(MENU, (310, 300)), is_approved=True)
    assert with_mark(ADVERT_IMAGE, known, words_fit=True) == Scene(MENU, button=START, is_known=True)
    elsewhere = known._replace(button=Button(MENU, (900, 300)))
    assert with_mark(ADVERT_IMAGE, elsewhere, words_fit=True) == ADVERT_IMAGE


def test_the_pointer_is_taken_off_a_pressed_button_that_now_looks_disabled_before_the_user_is_asked():
    run, steps = run_of(), []
    for time, scene in (2, NAMED), (3, Scene(MENU)), (4, Scene(MENU)), (6, Scene(MENU)):
        decision = decide(run, Observation(time, scene, scene_s=5, words=("Start",)), None)
        run = decision.run
        steps.append((type(decision.action), any(event.event == "note" for event in decision.events)))
    assert steps == [(Press, False), (Park, False), (Relocate, False), (Relocate, True)]
