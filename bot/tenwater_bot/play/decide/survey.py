"""Surveying a page before anything on it is pressed, and telling the game's Start button from an advert's."""

from dataclasses import replace

from tenwater_bot.devices.base import Focus
from tenwater_bot.play.actions import Relocate, Scroll
from tenwater_bot.play.decide.phase import Searching, Survey
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import SLOW_TICK_S, Timer
from tenwater_bot.vision.screens.table import CONSENT, MENU

LOOK_S = 0.5  # at each stop, at the least
LONGEST_LOOK_S = 10.0  # where adverts keep changing, so that the words are never all read
MAX_FREE_LOOKS = 60  # that cost no patience: a page can be endless


def tour_on(run: Run[Searching], seen: Observation, focus: Focus) -> Decision | None:
    """Go on with the tour of a page. Return None at a stop whose screen is to be pressed, or asked about."""
    survey = run.phase.survey
    if survey.tour != focus.tour:
        survey = Survey(focus.tour, looks=survey.looks)
    if survey.at != (focus.lap, focus.stop):
        survey = replace(survey, at=(focus.lap, focus.stop), since=seen.time)
    if _is_to_be_answered(survey, seen, focus):
        return None
    run = run.with_phase(survey=survey, is_centred=False)
    is_loading = run.phase.pages and focus.stage and not (focus.lap or focus.stop)  # what the last press has started
    least_s = run.response_s if is_loading else LOOK_S
    if seen.time - survey.since < (LONGEST_LOOK_S if seen.is_reading else least_s):
        return Decision(run, Relocate(SLOW_TICK_S))
    if seen.scene.button and _is_on_stage(seen, focus):
        survey = replace(survey, starts=survey.starts | {focus.stop})
    elif seen.scene.button:
        survey = replace(survey, has_other_start=True)
    run = replace(run, next_scroll=Timer(seen.time, LOOK_S)).with_phase(survey=replace(survey, looks=survey.looks + 1))
    is_news = focus.lap < 2 and survey.looks < MAX_FREE_LOOKS  # the second lap has a taller view
    decision = Decision(run.progressed(seen.time) if is_news else run, Scroll())
    if not survey.looks:
        return decision.noting("looking through the whole page for the game")
    return decision if is_news else decision.saying(f"waiting: {seen.scene.why}")


def _is_to_be_answered(survey: Survey, seen: Observation, focus: Focus) -> bool:
    """Return whether a screen is the likeliest way into the game.

    That is a stage that names the game. After a whole lap with no board, it is the one stage with a Start button, or
    failing that any other title screen.
    """
    scene, is_on_stage = seen.scene, _is_on_stage(seen, focus)
    if scene.rule is CONSENT or (scene.button and is_on_stage and not scene.is_doubtful):
        return True
    if not focus.lap:
        return False
    if scene.button:
        return is_on_stage or not survey.starts
    is_screen = scene.rule is MENU or bool(seen.words and scene.rule.outcome) or seen.reading.is_unplayable
    return is_screen and not (survey.starts or survey.has_other_start)


def is_ambiguous(run: Run[Searching], seen: Observation) -> bool:
    """Return whether a Start button that may be an advert's has its like on another stage."""
    survey, focus = run.phase.survey, seen.focus
    return bool(focus and seen.scene.is_doubtful and survey.tour == focus.tour and survey.starts - {focus.stop})


def _is_on_stage(seen: Observation, focus: Focus) -> bool:
    return bool(focus.stage and seen.scene.button and focus.stage.contains(*seen.scene.button.point))
