"""Confirming that the board which was found holds still, and starting play on it."""

from dataclasses import replace

from tenwater_bot.play.actions import NamedMark, Relocate, Start, Wait
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.phase import AwaitingResult, Confirming, Searching
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.decide.steps.searching import SEARCH_PAUSE_S
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import SLOW_TICK_S
from tenwater_bot.profile import START_MARKS
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.table import MOVING

CONFIRM_S = 0.4  # that a first board must hold: droplets in flight would be learnt as background


def step(run: Run[Confirming], seen: Observation) -> Decision:
    """Start play once the board has held and its counters are found. Search again if it changes."""
    board, pages, profile = seen.scene.board, run.phase.pages, seen.reading.profile
    if seen.scene.rule is MOVING and seen.reading.board:  # a mark on it must first be seen to stay
        return Decision(run, Wait(SLOW_TICK_S))
    pointed = seen.focus.stage if seen.focus and seen.focus.is_pointed else None
    if not board or run.game.board not in (None, board) or (pointed and not pointed.contains(*run.place.centre)):
        return Decision(run.entering(Searching(pages, survey=run.phase.survey)), Relocate(SEARCH_PAUSE_S))
    if seen.scene_s < CONFIRM_S or seen.is_reading:
        return Decision(run, Wait(SLOW_TICK_S))
    is_new_game = any(button.rule.press in ("start", "restart") for _, button in pages)
    playing = replace(run, deals=frozenset({board}), may_ask_tank=not is_new_game).with_game(board=board)
    playing = replace(playing, taps=run.capabilities.touches and bool(profile and profile.needs_taps))
    has_burst = profile and any(move.bursts for move in profile.play.moves)
    playing = playing.holding(
        max_size=Status.CONFIRMED if has_burst else Status.GUESSED,
        sizes=Status.GUESSED if seen.reading.is_guess else Status.CONFIRMED,
        profile=Status.CONFIRMED if run.hypotheses.profile is Status.GUESSED else Status.WITHDRAWN,
    )
    start = Start(Sighting.of(seen.reading, run.place, seen.numbers.tank.value))
    decision = Decision(
        playing.entering(AwaitingResult()).progressed(seen.time),
        start,
        evidence=(*_start_marks(run, seen), *seen.found_counters),
    )
    if playing.hypotheses.profile is Status.WITHDRAWN:
        decision = decision.noting(
            tr("the profile was made for another look or another game, so it will not be changed")
        )
    if profile and seen.reading.is_guess:
        sizes = len(profile.skin.sizes)
        return decision.noting(
            tr("only {sizes} of the sizes show, so their numbers are a guess until moves tell", sizes=sizes)
        )
    return decision


def _start_marks(run: Run[Confirming], seen: Observation) -> list[NamedMark]:
    """Return the screens that led to this game's first board, with the place on each that was clicked."""
    pressed = tuple(it.shot for _, it in run.phase.pages if it.rule.press == "start" and it.shot)
    shots = max(pressed, seen.user_clicks, key=len)  # the bot's own presses can pass for the user's
    marks = (shot.menu_mark(run.place) for shot in shots)
    return [NamedMark(name, mark) for name, mark in zip(START_MARKS, marks, strict=False) if mark]
