"""Learning a game's rules while playing it."""

from collections import deque
from collections.abc import Sequence

from tenwater_bot.game.board import CLASSIC, Shape
from tenwater_bot.game.moves import Move, in_shape
from tenwater_bot.game.rules import BUPT, FLASH, MAX_RIVALS, RECURSIVE, SDS, TEN_DROPS, TICK, Rules
from tenwater_bot.learning.chains import Chains
from tenwater_bot.learning.fit import takes_empty_clicks
from tenwater_bot.learning.payouts import KNOWN, RECENT_MOVES, fit_payouts, hoped_for, payouts_fit, wrong_tanks
from tenwater_bot.learning.physics import fit_physics
from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.profile import MAX_MOVES, PlayRecord

KNOWN_PHYSICS = (TICK, TEN_DROPS, BUPT, RECURSIVE, FLASH, SDS)  # of those that fit equally well, the first is taken
MAX_CANDIDATES = 12
MAX_MISPREDICTED_SHARE = 0.04  # of chains: no model is perfect, so fewer start no new fit
MAX_IGNORED_CLICKS = 2  # on empty cells, before they are given up: one may have been swallowed
MIN_TANK_TO_PROBE = 5


class RulesLearner:
    """Keeps the rules that fit the moves best, and the rivals that fit them as well.

    Rules that the user `named` are never revised.
    """

    def __init__(
        self,
        record: PlayRecord,
        named: Rules | None = None,
        rivals: Sequence[Rules] | None = None,
        shape: Shape = CLASSIC,
    ) -> None:
        self._record, self._given_rivals, self._moves = record, rivals, deque(record.moves)
        self.named = named or (record.rules if record.named else None)
        self.reshape(shape)

    def reshape(self, shape: Shape) -> None:
        """Start afresh for boards of this shape, with the moves that could have been made on them."""
        self.shape, self._moves = shape, deque(in_shape(self._moves, shape), maxlen=MAX_MOVES)
        saved = _and_rivals(self._record.rules) if self._record.rules else []
        known = sorted(KNOWN_PHYSICS, key=lambda it: it.shape != shape)
        self._candidates = [rules.with_shape(shape) for rules in (*saved, *known)]
        self._fitting: list[Rules] = []  # the candidates that predict as many chains as the rules do
        self._refit_at = 2  # mispredicted chains
        self.rules = (self.named or self._candidates[0]).with_shape(shape)
        self.explains_tank = True  # some payouts fit its readings
        self.rivals = rivals_of(self.rules) if self._given_rivals is None else list(self._given_rivals)
        self.payouts = {self.rules.payouts}  # the likely ones that fit, to count the tank by
        self.hoped_for = self.rules.payouts  # for a board that cannot be cleared with what has been seen to be paid
        if not self.named:
            self._revise_payouts(afresh=True)
            self._revise()

    @property
    def is_probing(self) -> bool:
        """Return whether it is still unknown if empty cells take a click."""
        ignored = sum(move.after == move.before for move in self._moves)
        return not self.named and not takes_empty_clicks(self._moves) and ignored < MAX_IGNORED_CLICKS

    def for_planning(self, tank: int, may_probe: bool) -> tuple[Rules, tuple[Rules, ...]]:
        """Return the rules and rivals to plan with. An empty cell is probed only if the tank can spare the click."""
        rules = self.rules
        if self.is_probing:
            rules = rules.replace(empty_click=may_probe and tank >= MIN_TANK_TO_PROBE)
        return rules, tuple(
            rival.replace(payouts=rules.payouts, empty_click=rules.empty_click) for rival in self.rivals
        )

    def observe(self, move: Move) -> None:
        """Take in a move whose click and result are certain."""
        self._moves.extend(in_shape([move], self.shape))
        if not self.named:
            self._revise_payouts(afresh=move.tank_before == 1)
            self._revise()

    def needs_fit(self) -> bool:
        """Return whether so many chains were mispredicted that new physics should be searched for."""
        if self.named:
            return False
        chains = Chains.of(self._moves, self.shape)
        limit = max(self._refit_at, 1 + MAX_MISPREDICTED_SHARE * len(chains))
        return chains.count_mispredicted(self.rules) >= limit

    def fit(self) -> None:
        """Search briefly for better physics. It takes a second or two."""
        found = _and_rivals(fit_physics(list(self._moves), self._candidates[:3], walks=6, steps=700))
        new = [it.replace(name="learnt", payouts=self.rules.payouts) for it in found if it not in self._candidates]
        self._candidates = [*new, *self._candidates][:MAX_CANDIDATES]
        self._revise()
        self._refit_at = Chains.of(self._moves, self.shape).count_mispredicted(self.rules) + 2

    def record(self) -> PlayRecord:
        """Return what to keep in the profile. Rules named for one run do not replace what it had."""
        rules = self._record.rules if self.named else self.rules.with_rivals(self._fitting)
        return PlayRecord(rules=rules, named=self._record.named, moves=tuple(self._moves))

    def _revise(self) -> None:
        """Choose the physics that predict the most chains. The payouts stay as they are."""
        chains, empty_click = Chains.of(self._moves, self.shape), takes_empty_clicks(self._moves)
        errors = {
            rules: (chains.count_mispredicted(rules), empty_click not in (None, rules.empty_click))
            for rules in self._candidates
        }
        best, *rest = sorted(errors, key=errors.__getitem__)
        fitting = {it.physics_alone(): it for it in (best, *rest) if errors[it][0] == errors[best][0]}
        self._fitting = list(fitting.values())[1:]
        name = best.name if best.payouts == self.rules.payouts else "learnt"
        self.rules = best.replace(name=name, payouts=self.rules.payouts, empty_click=bool(empty_click))
        self.rivals = [*self._fitting, *rivals_of(best)][:MAX_RIVALS]

    def _revise_payouts(self, afresh: bool) -> None:
        """Fit the payouts to the tank readings, if the latest one disagrees. The physics have no say."""
        recent = [move for move in self._moves if move.tank_before is not None][-RECENT_MOVES:]
        payouts = self.rules.payouts
        if afresh or wrong_tanks(recent, payouts) > wrong_tanks(recent[:-1], payouts):
            payouts = fit_payouts(recent)
            self.explains_tank = payouts_fit(recent, payouts)
        fewest = wrong_tanks(recent, payouts)
        self.rules, self.hoped_for = self.rules.replace(payouts=payouts), hoped_for(recent, payouts)
        self.payouts = {known for known in KNOWN if wrong_tanks(recent, known) <= fewest and self.explains_tank}
        if fewest or not self.payouts or any(move.next_tank for move in recent):
            self.payouts.add(payouts)


def _and_rivals(rules: Rules) -> list[Rules]:
    """Return rules and their rivals as candidates of equal standing."""
    return [rules.with_rivals(()), *(rival.replace(name="learnt") for rival in rules.rival_rules())]
