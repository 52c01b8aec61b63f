"""Best play for a whole turn."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Protocol

from calculators.engine.budget import can_afford, foresee, product_steps, spend
from calculators.engine.exact import Ratio
from calculators.engine.rerolling.dice import Hand, RerolledDice
from calculators.engine.rerolling.hands import LikeStage, Rules

FEWER_KEPT = 20  # numbers of rerolls, below the one asked, whose worth a plan remembers


class Stage(Protocol):
    """Best play with some number of rerolls in hand."""

    @property
    def total(self) -> int:
        """The denominator of what a full hand is worth."""

    @property
    def hand_count(self) -> int: ...

    @property
    def reroll_steps(self) -> float:
        """What `with_another_reroll` will cost."""

    def with_another_reroll(self) -> "Stage": ...

    def worth_of(self, keep: Hand) -> Ratio:
        """Once the other dice are rolled, which uses no reroll."""

    def commonest_keeps(self, showing: Hand, most: int) -> list[tuple[Hand, Ratio]]:
        """The best keeps once the other dice are rolled, and how often each is."""


class Plan:
    """Best play for the dice `showing`, once the others are rolled, with `rerolls` to follow.

    With several `rows`, faces are numbered on from row to row, and all have the same `limit`.
    """

    def __init__(
        self, rows: Sequence[RerolledDice], rerolls: int, showing: Hand, rules: Rules
    ) -> None:
        self._count, self._limit = sum(row.count for row in rows), rows[0].limit
        self._rerolls, self._showing, self._locked = rerolls, showing, rules.locked
        # `_later` is the stage after one reroll, or the same stage if there is none.
        self._now = self._later = _last_stage(rows, rerolls, rules)
        foresee(rerolls * self._now.reroll_steps)
        self.is_final = len(showing) == self._count and bool(
            rules.is_final and rules.is_final(showing)
        )
        self.hand_count = self._now.hand_count
        self.without_rerolls = self._now.worth_of(showing)
        self._by_rerolls = {}
        for left in range(rerolls + 1):
            if left:
                self._now, self._later = self._now.with_another_reroll(), self._now
            if left >= rerolls - FEWER_KEPT:
                self._by_rerolls[left] = self._now.worth_of(showing)
        self.best = self._by_rerolls[rerolls]

    def by_rerolls(self, most_more: int) -> dict[int, Ratio]:
        """The worth of best play with fewer rerolls, and with as many more as can be afforded."""
        worths, stage = dict(self._by_rerolls), self._now
        for left in range(self._rerolls + 1, self._rerolls + most_more + 1):
            if not can_afford(stage.reroll_steps):
                break
            stage = stage.with_another_reroll()
            worths[left] = stage.worth_of(self._showing)
        return worths

    def ranked_keeps(self, groups: Sequence[Hand]) -> list[tuple[tuple[int, ...], Ratio]]:
        """Each allowed keep from a full hand and its worth, the best first. A tie keeps more dice.

        The hand is given as `groups` of equal dice, and a keep as how many it takes from each.
        """
        spend(prod(len(group) + 1 for group in groups) * int(self._keep_steps()))
        fewest = self._count
        if self._rerolls and not self.is_final:
            fewest -= self._limit
        worths = {}
        for counts in product(*map(self._amounts_to_keep, groups)):
            if sum(counts) >= fewest:
                taken = zip(groups, counts, strict=True)
                keep = sorted(face for group, count in taken for face in group[:count])
                worths[counts] = self._worth(tuple(keep))
        ranked = sorted(worths, key=lambda counts: (-worths[counts].numerator, -sum(counts)))
        return [(counts, worths[counts]) for counts in ranked]

    def likely_keeps(self, most: int) -> list[tuple[Hand, Ratio, Ratio]]:
        """The commonest best keeps after the coming roll, ranked: how often, and their worth."""
        spend(most * self._keep_steps())
        often = dict(self._now.commonest_keeps(self._showing, most))
        worths = {keep: self._worth(keep) for keep in often}
        ranked = sorted(worths, key=lambda keep: (-worths[keep].numerator, keep))
        return [(keep, often[keep], worths[keep]) for keep in ranked]

    def _amounts_to_keep(self, group: Hand) -> Sequence[int]:
        if group[0] in self._locked:
            return [len(group)]
        return range(len(group) + 1)

    def _worth(self, keep: Hand) -> Ratio:
        """Over the same total for every keep, so that numerators can be compared."""
        worth, total = self._later.worth_of(keep), self._now.total
        return Ratio(worth.numerator * (total // worth.denominator), total)

    def _keep_steps(self) -> float:
        bits = self._now.total.bit_length()
        return 120 + 40 * self._count + 4 * product_steps(bits, self._count * 64)


def _last_stage(rows: Sequence[RerolledDice], rerolls: int, rules: Rules) -> Stage:
    if len(rows) > 1:
        from calculators.engine.rerolling.mixed import MixedStage  # NumPy is slow to import

        return MixedStage.last(rows, rows[0].limit, rules)
    foresee(rows[0].plan_steps(rerolls, rules.payoff_steps))
    return LikeStage.last(rows[0], rules)
