"""The rules of a success pool."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.engine.pool import Faces, Pool, at_least_rows
from calculators.record import Record, replace
from calculators.shared.successes.question import Check

NEGLIGIBLE = 1e-12


class PoolRoll(Record):
    check: Check
    sides: int = 6
    target: int = 5
    reroll: str = "none"
    reroll_limit: int | None = None
    explode: bool = False
    double: bool = False
    cancel: bool = False
    against: int = 0
    against_target: int | None = None
    confidence: Fraction = Fraction(9, 10)

    def score(self, face: int) -> int:
        doubled = self.double and face == self.sides
        cancels = self.cancel and face == 1
        return (face >= self.target) + doubled - cancels

    @property
    def highest_rerolled(self) -> int:
        return {"none": 0, "ones": 1, "misses": self.target - 1}[self.reroll]

    @property
    def opposing_target(self) -> int:
        return self.against_target or self.target

    def chance_to_reach(self, target: int) -> Fraction:
        return Fraction(self.sides - target + 1, self.sides)

    @cached_property
    def pool(self) -> Pool:
        edges = sorted({1, 2, self.target, self.sides, self.sides + 1})
        faces = tuple(
            Faces(beyond - face, self.score(face), redone=face <= self.highest_rerolled)
            for face, beyond in pairwise(edges)
        )
        return Pool(
            faces,
            redo_limit=self.reroll_limit,
            explodes=self.explode,
            against=self.against,
            against_chance=self.chance_to_reach(self.opposing_target),
        )

    @cached_property
    def enough(self) -> Ratio:
        return self.pool.at_least(self.check.dice, self.check.need)

    @cached_property
    def mean(self) -> Fraction:
        return self.pool.mean(self.check.dice)

    def successes(self) -> tuple[Distribution, int]:
        """Net successes, and the most that are worth listing, since explosions have no end."""
        dice = self.check.dice
        if not self.explode:
            whole = self.pool.successes(dice, self.pool.best_face * dice)
            return whole, whole.highest
        reach = 32
        while True:
            capped = self.pool.successes(dice, int(self.mean) + reach)
            if float(capped.at_least(int(self.mean) + reach)) < NEGLIGIBLE:
                likely = (n for n in capped.outcomes if float(capped.at_least(n)) >= NEGLIGIBLE)
                return capped, max(likely)
            reach *= 2

    def with_another_die(self) -> "PoolRoll":
        return replace(self, check=replace(self.check, dice=self.check.dice + 1))

    def with_easier_target(self) -> "PoolRoll":
        """The opposing dice keep the target that they had."""
        if self.against:
            return replace(self, target=self.target - 1, against_target=self.opposing_target)
        return replace(self, target=self.target - 1)

    def with_another_reroll(self) -> "PoolRoll":
        if self.reroll == "none":
            return replace(self, reroll="misses", reroll_limit=1)
        return replace(self, reroll_limit=(self.reroll_limit or 0) + 1)


def chances_by_dice_and_need(
    roll: PoolRoll, sizes: Sequence[int], needs: Sequence[int]
) -> list[list[Ratio]]:
    all_sizes, all_needs = range(min(sizes), max(sizes) + 1), range(min(needs), max(needs) + 1)
    rows = at_least_rows(roll.pool, all_sizes, all_needs)
    return [[rows[dice - all_sizes.start][n - all_needs.start] for n in needs] for dice in sizes]
