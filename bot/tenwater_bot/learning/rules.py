"""Working out a game's rules while playing it."""

from collections import deque
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import BUPT, RECURSIVE, TEN_DROPS, TICK, Rules
from tenwater_bot.learning.fit import takes_empty_clicks
from tenwater_bot.learning.payouts import fit_payouts, wrong_tanks
from tenwater_bot.learning.physics import Chains, fit_physics, nearby_rules

MAX_MOVES = 400  # kept as evidence
RECENT = 100  # of those, for the payouts
RIVALS = 4  # other rules that a plan is tried under
TOLERATED = 0.04  # of chains mispredicted: no model is perfect, so fewer start no new fit
IGNORED_CLICKS = 2  # on empty cells, before they are given up: one may have been swallowed
SPARE_TO_PROBE = 5  # drops in the tank before an empty cell is tried


class Learnt(BaseModel):
    """The `play` part of a profile."""

    rules: Rules | None = None
    named: bool = False  # the user chose these rules, so they are not revised
    moves: Annotated[list[Move], Field(max_length=MAX_MOVES)] = []


class RulesLearner:
    """`rules` is the best guess, and `rivals` are the others that fit what has been seen."""

    def __init__(self, named: Rules | None, learnt: Learnt) -> None:
        self._learnt = learnt
        self.named = named or (learnt.rules if learnt.named else None)
        self._moves = deque(learnt.moves, maxlen=MAX_MOVES)
        self._candidates = [rules for rules in (learnt.rules, TICK, TEN_DROPS, BUPT, RECURSIVE) if rules]
        self._refit_at = 2  # mispredicted chains
        self.rules = self.named or self._candidates[0]
        self.rivals = nearby_rules(self.rules, RIVALS)
        self.payouts = {self.rules.payouts}  # all that fit; the tank is counted by the meanest
        if not self.named:
            self._revise()

    @property
    def is_probing(self) -> bool:
        """Is it still open whether empty cells take a click?"""
        ignored = sum(move.after == move.before for move in self._moves)
        return not self.named and not takes_empty_clicks(self._moves) and ignored < IGNORED_CLICKS

    def for_planning(self, tank: int) -> tuple[Rules, list[Rules]]:
        """Empty cells are tried only while the tank can afford the plan falling through."""
        rules = self.rules
        if self.is_probing:
            rules = rules.replace(empty_click=tank >= SPARE_TO_PROBE)
        return rules, [rival.replace(payouts=rules.payouts, empty_click=rules.empty_click) for rival in self.rivals]

    def assume(self, rules: Rules, rivals: list[Rules]) -> None:
        """Believe what a recorded run did."""
        self.named, self.rules, self.rivals = rules, rules, rivals

    def observe(self, move: Move) -> None:
        self._moves.append(move)
        if not self.named:
            self._revise()

    def wants_fit(self) -> bool:
        chains = Chains.of(self._moves)
        return not self.named and chains.count_mispredicted(self.rules) >= max(
            self._refit_at, 1 + TOLERATED * len(chains.clicks)
        )

    def fit(self) -> None:
        """A short search for better physics. It takes a second or two."""
        found = fit_physics(list(self._moves), self._candidates[:3], walks=6, steps=700)[: RIVALS + 1]
        found = [
            rules.replace(name="learnt", payouts=self.rules.payouts) for rules in found if rules not in self._candidates
        ]
        self._candidates = [*found, *self._candidates][:12]
        self._revise()
        self._refit_at = Chains.of(self._moves).count_mispredicted(self.rules) + 2

    def to_save(self) -> dict[str, Any]:
        """Rules named for one run do not replace what the profile had."""
        rules = self._learnt.rules if self.named else self.rules
        return Learnt(rules=rules, named=self._learnt.named, moves=list(self._moves)).model_dump(mode="json")

    def _revise(self) -> None:
        chains, recent, seen = Chains.of(self._moves), list(self._moves)[-RECENT:], takes_empty_clicks(self._moves)
        mispredicted = {rules: chains.count_mispredicted(rules) for rules in self._candidates}

        def misfit(rules: Rules) -> tuple[int, bool, int]:
            """Where the tank cannot be read, the payouts are those of the known game that behaves most alike."""
            return mispredicted[rules], seen not in (None, rules.empty_click), wrong_tanks(recent, rules.payouts)

        best, *rest = sorted(mispredicted, key=misfit)
        payouts = min((best.payouts, self.rules.payouts), key=lambda it: wrong_tanks(recent, it))
        if wrong_tanks(recent[-1:], payouts):
            payouts = fit_payouts(recent, payouts)
        self.rules = best.replace(payouts=payouts, empty_click=bool(seen))
        tied = (rules.payouts for rules in rest if misfit(rules) <= misfit(best))
        self.payouts = {payouts, *(it for it in tied if wrong_tanks(recent, it) <= wrong_tanks(recent, payouts))}
        fitting = [rules for rules in rest if mispredicted[rules] <= mispredicted[best]]
        self.rivals = [*fitting, *nearby_rules(best, RIVALS)][:RIVALS]
