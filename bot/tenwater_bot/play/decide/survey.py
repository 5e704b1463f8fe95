"""Surveying a page before anything on it is pressed, and telling the game's Start button from an advert's.

A Start button on a stage that names the game is pressed. One on a stage that names no game waits until a lap has shown
no board. It is then pressed only if it asks for a click as 点击开始 does, every line on the stage is about the game, no
other stage has such a button, and no stage is over 2.5 times as big. A button in a small frame, or one with no name and
either a price or a link to another site, is an advert's.
"""

from dataclasses import replace

from tenwater_bot.devices.focus import Focus
from tenwater_bot.play.actions import Relocate, Scroll
from tenwater_bot.play.decide.phase import Lead, Searching, Survey
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import SLOW_TICK_S, Timer
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.table import CONSENT, MENU

LOOK_S = 0.5  # at each stop, at the least
LONGEST_LOOK_S = 10.0  # where adverts keep changing, so that the words are never all read
IGNORED_S = 15.0  # that a button has stayed through a click and a tap
MAX_FREE_LOOKS = 60  # that cost no patience: a page can be endless
MIN_SHARE = 0.4  # of the biggest stage's area, for one that names no game to be taken for the game's
OFF_STAGE = -1


def tour_on(run: Run[Searching], seen: Observation, focus: Focus) -> Decision | None:
    """Go on with the tour of a page. Return None at a stop whose screen is to be pressed, or asked about.

    That is a stage that names the game, or after a whole lap with no board, the best lead of that lap.
    """
    survey = run.phase.survey if run.phase.survey.tour == focus.tour else Survey(focus.tour, run.phase.survey.looks)
    if survey.at != (focus.lap, focus.stop):
        survey = replace(survey, at=(focus.lap, focus.stop), since=seen.time)
    place, lead = _place(seen, focus), _lead(seen, focus)
    if seen.scene.button and run.phase.pages and seen.scene_s >= IGNORED_S:
        survey = replace(survey, leads={**survey.leads, place: Lead.NONE}, ignored=survey.ignored | {place})
    lead = Lead.NONE if place in survey.ignored else lead
    is_in_the_way = seen.scene.rule is CONSENT and (seen.scene.button or focus.is_blocked)
    laps = 1 if lead > Lead.SCREEN else 2  # what may be an advert is asked about only after the taller view
    if is_in_the_way or lead is Lead.NAMED_STAGE or (lead and lead >= survey.best and focus.lap >= laps):
        return None
    run = run.with_phase(survey=survey, is_centred=False)
    if seen.time - survey.since < _look_s(run, seen, focus):
        return Decision(run, Relocate(SLOW_TICK_S))
    leads = {**survey.leads, place: max(lead, survey.leads.get(place, lead)) if place == OFF_STAGE else lead}
    if focus.lap and run.phase.pages and survey.best is survey.leads.get(place) is Lead.PAINTED_BUTTON:  # it was tried
        survey, leads = replace(survey, ignored=survey.ignored | {place}), {**leads, place: Lead.NONE}
    if focus.lap > 1 and not focus.stop:  # a lead that has gone must not hold up a lesser one for ever
        leads = {at: it for at, it in leads.items() if at != OFF_STAGE}
    run = replace(run, next_scroll=Timer(seen.time, LOOK_S))
    run = run.with_phase(survey=replace(survey, leads=leads, looks=survey.looks + 1))
    is_news = focus.lap < 2 and survey.looks < MAX_FREE_LOOKS  # the second lap has a taller view
    decision = Decision(run.progressed(seen.time) if is_news else run, Scroll())
    if not survey.looks:
        return decision.noting(tr("looking through the whole page for the game"))
    return decision if is_news else decision.waiting(seen.scene.why)


def may_be_advert(run: Run[Searching], seen: Observation) -> bool:
    """Return whether a Start button that names no game is on too small a stage, or has its like on another."""
    survey, focus = run.phase.survey, seen.focus
    if not (focus and seen.scene.button) or seen.scene.names_game:
        return False
    lead, others = _lead(seen, focus), [it for place, it in survey.leads.items() if place != focus.stop]
    return lead is Lead.SCREEN or (survey.tour == focus.tour and lead in others)


def _look_s(run: Run[Searching], seen: Observation, focus: Focus) -> float:
    """Return how long to stay at a stop."""
    if not focus.stage and run.phase.survey.best >= Lead.STAGE:  # only a board could be a better lead
        return 0
    if seen.is_reading:
        return LONGEST_LOOK_S
    had_button = run.phase.survey.leads.get(focus.stop, Lead.NONE) >= Lead.PAINTED_BUTTON
    may_be_loading = run.phase.pages and focus.stage and (had_button or not (focus.lap or focus.stop))
    return run.response_s if may_be_loading else LOOK_S


def _lead(seen: Observation, focus: Focus) -> Lead:
    scene = seen.scene
    if scene.rule is CONSENT:
        return Lead.SCREEN
    if scene.button and not scene.names_game:
        is_aside = focus.stage and _place(seen, focus) == OFF_STAGE
        if is_aside or focus.share < (1 if scene.is_painted else MIN_SHARE):
            return Lead.SCREEN
    if scene.button and scene.is_painted:
        return Lead.PAINTED_BUTTON
    if scene.button and _place(seen, focus) == OFF_STAGE:
        return Lead.OTHER_BUTTON
    if scene.button:
        return Lead.NAMED_STAGE if scene.names_game else Lead.STAGE
    if scene.rule is MENU or (seen.words and scene.rule.outcome) or seen.reading.is_unplayable:
        return Lead.NAMED_SCREEN if scene.names_game and focus.stage else Lead.SCREEN
    return Lead.NONE


def _place(seen: Observation, focus: Focus) -> int:
    """Return the stop whose stage a scene is on."""
    button = seen.scene.button
    return focus.stop if focus.stage and (not button or focus.stage.contains(*button.point)) else OFF_STAGE
