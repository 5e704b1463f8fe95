"""The part of the decision that starts a game: from its title screen, or again after a loss."""

from dataclasses import replace

from tenwater_bot.game.board import Board
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play import endings, obstacles, relocation, scrolling
from tenwater_bot.play.actions import SLOW_TICK_S, Decision, NamedMark, Relocate, Wait
from tenwater_bot.play.observation import Button, Dialog, GameOver, Menu, Observation, Playing, button_of
from tenwater_bot.play.state import Phase, State
from tenwater_bot.profile import START_MARKS
from tenwater_bot.vision.geometry import Region

SEARCH_PAUSE_S = 0.4
HOLD_S = 1.0  # that a screen must last before its button is pressed, so that an alert or a board has time to show
FIRST_READING_S = 10.0  # that a search for text may take before the user is told that no game shows
NEW_DEAL_S = 0.35  # that a new game's board must hold
MAX_PAGES = 4  # different screens in a row that are pressed


def search(state: State, observation: Observation) -> Decision:
    """Take up a board that the search found, or press the button of a screen that comes before one."""
    for found in observation.candidates or ():
        if found.board and found.board.drops:
            confirming = replace(state, phase=Phase.CONFIRMING, place=found.place, board=found.board, is_centred=False)
            return scrolling.centre(state, observation, found.place) or Decision(confirming, Wait())
    scene, button = observation.scene, button_of(observation.scene)
    hold_s = HOLD_S if isinstance(scene, Menu) else obstacles.UNKNOWN_NOTICE_S
    if button and not state.settings.hints and observation.scene_s >= hold_s:
        return _press_page(state, observation, button)
    decision = Decision(state, Relocate(SLOW_TICK_S if isinstance(scene, Menu) else SEARCH_PAUSE_S))
    if not (button or observation.reading.others):
        decision = scrolling.look_further(state, observation) or decision
    quiet_s = FIRST_READING_S if observation.is_reading else obstacles.MENTION_AFTER_S
    if observation.scene_s < quiet_s or (button and not state.settings.hints):
        return decision
    if isinstance(scene, Menu) and not state.settings.hints:
        return obstacles.ask(decision, observation, "the game has not started")
    text = f"waiting: {endings.why_no_board(observation)}"
    if not (observation.reading.others or state.settings.browser):  # that message has its own advice
        text += ". Bring the game to the front"
    return decision if state.said else decision.saying(text)


def start_marks(state: State, observation: Observation, place: Region) -> tuple[NamedMark, ...]:
    """Return the screens that led to this game's first board, with the place on each that was clicked."""
    pressed = tuple(it.shot for _, it in state.pages if it.kind == "start" and it.shot)
    shots = max(pressed, observation.user_clicks, key=len)  # the bot's own presses can pass for the user's
    marks = (shot.scene_mark(place) for shot in shots)
    return tuple(NamedMark(name, mark) for name, mark in zip(START_MARKS, marks, strict=False) if mark)


def restart(state: State, observation: Observation) -> Decision:
    """Press the restart button until another board shows. A notice of the loss may take the first press."""
    assert state.place
    scene, button = observation.scene, button_of(observation.scene)
    if isinstance(scene, Playing) and _is_new_deal(scene.board, state.board) and observation.numbers.tank.value != 0:
        return _begin_game(state, observation) if observation.scene_s >= NEW_DEAL_S else Decision(state, Wait())
    if moved := relocation.follow(state, observation):
        return moved
    if state.settings.hints or observation.is_reading:
        return Decision(state, Wait(SLOW_TICK_S))
    if button and button.kind == "alert":
        return _press_page(state, observation, button)
    if observation.restart and observation.scene_s >= HOLD_S:
        return _press_page(state, observation, observation.restart)
    if observation.restart or observation.scene_s < obstacles.MENTION_AFTER_S:
        return Decision(state, Wait(SLOW_TICK_S))
    decision = Decision(state, Wait(SLOW_TICK_S))
    if not isinstance(scene, Playing | GameOver | Dialog):
        decision = obstacles.search_when_due(state, observation)
    return obstacles.ask(decision, observation, "the game is over")


def _press_page(state: State, observation: Observation, button: Button) -> Decision:
    """Press a screen's button. A screen that has not been pressed before is progress, and gets its own retries."""
    page = type(observation.scene).__name__, button
    if page not in state.pages and len(state.pages) < MAX_PAGES:
        if state.pages:
            return Decision(replace(state.progressed(observation.time), pages=(*state.pages, page)), Wait(0))
        state = replace(state, pages=(page,))
    return obstacles.press(state, observation, button)


def _is_new_deal(board: Board, lost: Board | None) -> bool:
    """Return whether a board has a drop that no chain on the lost one could have left."""
    return not lost or any(new and not 0 < old <= new for old, new in zip(lost.cells, board.cells, strict=True))


def _begin_game(state: State, observation: Observation) -> Decision:
    assert state.place
    marks = [shot.button_mark(state.place) for shot in observation.user_clicks[-1:] if state.was_asked]
    state = replace(
        state,
        phase=Phase.WAITING,
        board=None,
        tank=TankCount(),
        level=LevelCount(is_anchored=True),
        score=None,
        last_score=None,
        began_at=observation.time,
        pages=(),
        was_asked=False,
    )
    evidence = tuple(NamedMark("restart", mark) for mark in marks if mark)
    return Decision(state.progressed(observation.time), Wait(), evidence=evidence)
