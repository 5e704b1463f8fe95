"""Searching the whole screen for a game."""

from dataclasses import replace

from tenwater_bot.play.actions import Finish, Relocate, Scroll, Wait
from tenwater_bot.play.decide import relocation, survey
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.phase import Confirming, Searching
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import RESPONSE_S, SLOW_TICK_S, Timer
from tenwater_bot.translation import sentences, tr
from tenwater_bot.vision.geometry import Grid
from tenwater_bot.vision.screens.dialogs import NEAR_CELLS
from tenwater_bot.vision.screens.table import CONSENT, MENU

SEARCH_PAUSE_S = 0.4
QUIET_S = 2.0  # before the user is told that no game shows
FIRST_READING_S = 10.0  # in place of that, while a search for text is under way


def step(run: Run[Searching], seen: Observation) -> Decision:
    """Take up a board that the search found, or get past a screen that comes before one."""
    for found in seen.candidates or ():
        if found.board and found.board.drops:
            confirming = replace(run, place=found.place).with_game(board=found.board)
            confirming = confirming.holding(profile=Status.GUESSED if found.fits_profile else Status.WITHDRAWN)
            phase = Confirming(run.phase.pages, run.phase.survey)
            return _centre(run, seen, found.place) or Decision(confirming.entering(phase), Wait())
    is_touring = seen.focus is not None and not seen.focus.is_only_stop
    if seen.focus and is_touring and (touring := survey.tour_on(run, seen, seen.focus)):
        return touring
    if survey.may_be_advert(run, seen):
        seen = replace(seen, scene=replace(seen.scene, button=None, detail=tr("a Start button may be an advert's")))
    if seen.reading.is_unplayable and seen.scene_s >= RESPONSE_S:
        return Decision(run, Finish("no-board", seen.scene.why))
    looking = Decision(run, Relocate(SLOW_TICK_S if seen.scene.rule is MENU else SEARCH_PAUSE_S))
    must_stay = is_touring or (seen.focus and seen.focus.is_pointed) or seen.scene.rule is CONSENT
    if not (must_stay or seen.scene.button or seen.reading.others or seen.reading.is_unplayable):
        looking = relocation.scroll_on(run.with_phase(is_centred=False), seen) or looking
    is_early = seen.scene_s < (FIRST_READING_S if seen.is_reading else QUIET_S)
    if is_early and not seen.scene.button:
        return looking
    if pressing := run.player.start_game(run, seen, looking):
        return pressing
    why = seen.scene.why
    if run.capabilities.is_users and not (seen.reading.others or seen.reading.is_unplayable):
        why = sentences(why, tr("Bring the game to the front"))
    return looking if is_early or run.stall.said else looking.waiting(why)


def _centre(run: Run[Searching], seen: Observation, place: Grid) -> Decision | None:
    """Scroll a new board to the middle, unless the page opened with room all round it.

    A grid at the edge may be a row out, with its last row beyond the edge, and its counters may be out of sight.
    """
    if not (run.capabilities.scrolls and seen.frame) or run.phase.is_centred:
        return None
    if not run.next_scroll and seen.frame.area.encloses(place.grown(NEAR_CELLS)):
        return None
    stage = seen.focus and not seen.focus.is_only_stop and seen.focus.stage
    if stage and stage.within(seen.frame.area).encloses(place.padded(0, place.cell_height)):  # the tour has centred it
        return None
    run = replace(run, next_scroll=Timer(seen.time, relocation.LOOK_S))
    return Decision(run.with_phase(is_centred=True), Scroll(place.centre))
