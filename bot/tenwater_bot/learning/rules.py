"""Learning a game's rules while playing it."""

from collections import deque
from collections.abc import Sequence

from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import BUPT, RECURSIVE, TEN_DROPS, TICK, Rules
from tenwater_bot.learning.fit import takes_empty_clicks
from tenwater_bot.learning.payouts import fit_payouts, wrong_tanks
from tenwater_bot.learning.physics import Chains, fit_physics, nearby_rules
from tenwater_bot.profile import MAX_MOVES, PlayRecord

PAYOUT_MOVES = 100  # the latest moves, which payouts are judged by
MAX_RIVALS = 4
MAX_CANDIDATES = 12
MAX_MISPREDICTED_SHARE = 0.04  # of chains: no model is perfect, so fewer start no new fit
MAX_IGNORED_CLICKS = 2  # on empty cells, before they are given up: one may have been swallowed
MIN_TANK_TO_PROBE = 5


class RulesLearner:
    """Keeps the rules that fit the moves best, and the rivals that fit them as well.

    Rules that the user `named` are never revised.
    """

    def __init__(self, record: PlayRecord, named: Rules | None = None, rivals: Sequence[Rules] | None = None) -> None:
        self._record = record
        self._moves = deque(record.moves, maxlen=MAX_MOVES)
        self._candidates = [rules for rules in (record.rules, TICK, TEN_DROPS, BUPT, RECURSIVE) if rules]
        self._refit_at = 2  # mispredicted chains
        self.named = named or (record.rules if record.named else None)
        self.rules = self.named or self._candidates[0]
        self.rivals = nearby_rules(self.rules, MAX_RIVALS) if rivals is None else list(rivals)
        self.payouts = {self.rules.payouts}  # all that fit
        if not self.named:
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
        self._moves.append(move)
        if not self.named:
            self._revise()

    def needs_fit(self) -> bool:
        """Return whether so many chains were mispredicted that new physics should be searched for."""
        if self.named:
            return False
        chains = Chains.of(self._moves)
        limit = max(self._refit_at, 1 + MAX_MISPREDICTED_SHARE * len(chains.clicks))
        return chains.count_mispredicted(self.rules) >= limit

    def fit(self) -> None:
        """Search briefly for better physics. It takes a second or two."""
        found = fit_physics(list(self._moves), self._candidates[:3], walks=6, steps=700)[: MAX_RIVALS + 1]
        new = [it.replace(name="learnt", payouts=self.rules.payouts) for it in found if it not in self._candidates]
        self._candidates = [*new, *self._candidates][:MAX_CANDIDATES]
        self._revise()
        self._refit_at = Chains.of(self._moves).count_mispredicted(self.rules) + 2

    def record(self) -> PlayRecord:
        """Return what to keep in the profile. Rules named for one run do not replace what it had."""
        rules = self._record.rules if self.named else self.rules
        return PlayRecord(rules=rules, named=self._record.named, moves=tuple(self._moves))

    def _revise(self) -> None:
        """Choose the best candidate. With no tank readings, its payouts are taken along with its physics."""
        chains, recent = Chains.of(self._moves), list(self._moves)[-PAYOUT_MOVES:]
        empty_click = takes_empty_clicks(self._moves)
        schemes = {rules.payouts for rules in (*self._candidates, self.rules)}
        wrong = {payouts: wrong_tanks(recent, payouts) for payouts in schemes}
        errors = {
            rules: (
                chains.count_mispredicted(rules),
                empty_click not in (None, rules.empty_click),
                wrong[rules.payouts],
            )
            for rules in self._candidates
        }
        best, *rest = sorted(errors, key=errors.__getitem__)
        payouts = min((best.payouts, self.rules.payouts), key=wrong.__getitem__)
        if wrong_tanks(recent[-1:], payouts):
            payouts = fit_payouts(recent, payouts)
        fewest = wrong_tanks(recent, payouts)
        tied = (rules.payouts for rules in rest if errors[rules] == errors[best])
        fitting = [rules for rules in rest if errors[rules][0] == errors[best][0]]
        self.rules = best.replace(payouts=payouts, empty_click=bool(empty_click))
        self.payouts = {payouts, *(other for other in tied if wrong[other] <= fewest)}
        self.rivals = [*fitting, *nearby_rules(best, MAX_RIVALS)][:MAX_RIVALS]
