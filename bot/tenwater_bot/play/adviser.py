"""From a reading to a decision. Live play and replay both decide here."""

from tenwater_bot.game import simulator
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import Rules
from tenwater_bot.learning.rules import Learnt, RulesLearner
from tenwater_bot.play.events import Listener, MoveEvent, NoteEvent, RulesEvent
from tenwater_bot.play.planner import Planner
from tenwater_bot.play.reader import Reading
from tenwater_bot.profile import Profile
from tenwater_bot.vision.geometry import Region

BENEFIT = 10  # drops granted to a tank that was only counted, when the count is too low to clear the board


def describe(reading: Reading, place: Region, tank: int | None) -> MoveEvent:
    return MoveEvent(
        board=reading.board,
        region=place.rounded if reading.board else None,
        tank=tank,
        confidence=reading.confidence,
        why=reading.why,
        view=reading.grid.view if reading.grid else None,
    )


class Adviser:
    def __init__(self, profile: Profile, named: Rules | None, planner: Planner, emit: Listener) -> None:
        self.belief = RulesLearner(named, Learnt.model_validate(profile.play))
        self._planner, self._emit = planner, emit
        self._announced: tuple[Rules, list[Rules]] | None = None

    def advise(self, seen: MoveEvent, tank: int, exact: bool) -> MoveEvent:
        """Fills in the plan. A doubtful reading, an empty board and an empty tank get no click."""
        board, seen.count = seen.board, tank
        if not board or not board.drops:
            return seen
        rules, rivals = self.belief.for_planning(tank)
        if (rules, rivals) != self._announced:
            self._announced = rules, rivals
            self._emit(RulesEvent(rules=rules, rivals=rivals))
        plan = self._planner.plan(board, rules, rivals, tank)
        seen.clears = plan.cleared
        if not plan.cleared and not exact:  # if the count is right the game is lost anyway
            plan = self._planner.plan(board, rules, rivals, tank + BENEFIT)
        if plan.clicks:
            seen.plan, seen.click = plan.clicks, plan.clicks[0]
            seen.predicted = simulator.click(board, seen.click, rules)[0]
        return seen

    def ponder(self, seen: MoveEvent) -> None:
        """Think on about the board that the click should make."""
        if seen.clears and seen.board and seen.predicted:
            bursts = max(0, seen.board.drops - seen.predicted.drops)
            tank = self.belief.rules.payouts.after_click(seen.count, bursts)
            self._planner.ponder(seen.predicted, seen.plan[1:], *self.belief.for_planning(tank), tank)

    def observe(self, move: Move) -> None:
        self.belief.observe(move)
        if self.belief.wants_fit():
            self._emit(NoteEvent(text="fitting the rules to the chains seen so far"))
            self.belief.fit()
