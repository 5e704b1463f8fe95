"""Handing the plan's first click to the player."""

from dataclasses import replace

from tenwater_bot.play.actions import AskTank, ClickCell, Finish, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import endings
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.decide.pace import GROWTH_S
from tenwater_bot.play.decide.phase import AwaitingResult, Ready
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.events import FrameEvent, RulesEvent, Suggestion
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import SLOW_CAPTURE_S
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.screens.table import MOVING


def step(run: Run[Ready], seen: Observation, advice: Advice) -> Decision:
    """Have the plan's first cell clicked, if the board is still the one that was planned for."""
    board, game = seen.scene.board, run.game
    if seen.scene.rule is MOVING and run.pace.quick_result(None, game.board) and seen.hidden_s < GROWTH_S:
        return Decision(run, Wait())  # a wobble has blurred a drop
    if not board or board != game.board:
        return Decision(run.entering(AwaitingResult()), Wait())
    if loss := endings.loss(run, seen, advice):
        return loss
    if _must_ask_tank(run, seen):
        return Decision(replace(run, may_ask_tank=False), AskTank())
    suggestion = Suggestion.from_plan(board, advice.plan, advice.rules, advice.tank.low, advice.tank.source)
    if not (suggestion.click and suggestion.predicted):
        return Decision(
            run, Finish("stuck", tr("no move was found on the board {board}. Please report it", board=board))
        )
    numbers = {"level": game.level.value, "level_source": game.level.source, "score": game.score}
    sighting = Sighting.of(seen.reading, run.place, game.tank.read).replace(board=board, **numbers)
    strategy = run.settings.strategy.name if run.settings.strategy else ""
    event = FrameEvent.joining(sighting, suggestion.replace(may_pay_more=advice.may_pay_more, strategy=strategy))
    click = PendingClick(board, suggestion.click, suggestion.predicted, advice.tank, seen, event, seen.time)
    return run.player.move(run, seen, advice, replace(click, is_unwatched=run.capabilities.capture_s >= SLOW_CAPTURE_S))


def await_click(run: Run, advice: Advice, click: PendingClick) -> Decision:
    """Return the decision that gives out a click, with the rules behind it if those have changed."""
    rules = advice.rules, advice.rivals
    event = RulesEvent(
        rules=advice.rules, rivals=list(advice.rivals), is_probing=advice.is_probing, is_named=advice.payouts_known
    )
    news = () if run.announced == rules else (event,)
    pace = replace(run.pace, hovered_at=None, last_click=click.cell, shown_at=None)
    awaiting = replace(run, pace=pace, announced=rules).entering(AwaitingResult(click))
    return Decision(awaiting, ClickCell(run.place.middle_of(click.cell), click.before), (*news, click.event))


def _must_ask_tank(run: Run, seen: Observation) -> bool:
    """Return whether the tank is unknown. What may be the tank or only the game's name is first given one click."""
    profile, tank = seen.reading.profile, run.game.tank
    is_in_doubt = profile and profile.counters.tank and not tank.moves
    return run.may_ask_tank and tank.start is None and not is_in_doubt
