"""The rules of an endeavour."""

from fractions import Fraction
from functools import cached_property

from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.engine.multinomial import distinct_rolls
from calculators.engine.pool import Faces, Pool
from calculators.record import Record
from calculators.shared.successes.question import Check

USUAL_HULL = 2


class Endeavour(Record):
    check: Check
    fortune: int = 0
    hull: int = USUAL_HULL
    weak: str = "success"
    strong: int = 1

    @property
    def faces(self) -> dict[str, Faces]:
        """A weak face that is rerolled until none is left might as well not be on the die."""
        scores = self.weak == "success"
        return {
            "blank": Faces(2, 0, redone=True),
            "weak": Faces(int(self.weak != "reroll"), int(scores), redone=not scores),
            "standard": Faces(2, 1),
            "strong": Faces(1, self.strong),
        }

    @cached_property
    def pool(self) -> Pool:
        """Each fortune token turns one die that scored nothing into one success."""
        return Pool(tuple(self.faces.values()), redo_limit=self.fortune, redo_score=1)

    @cached_property
    def successes(self) -> Distribution:
        return self.pool.successes(self.check.dice, self.strong * self.check.dice)

    @cached_property
    def damage(self) -> Distribution:
        return self.successes.map(lambda successes: max(0, self.check.need - successes))

    @property
    def fewest_afloat(self) -> int:
        """The fewest successes with which the ship does not sink."""
        return max(0, self.check.need - self.hull)

    def enough(self) -> Ratio:
        return self.successes.at_least(self.check.need)

    def success(self) -> Ratio:
        return self.successes.at_least(max(1, self.fewest_afloat))

    def sunk(self) -> Ratio:
        return self.successes.at_most(self.fewest_afloat - 1)

    def unharmed(self) -> Ratio:
        """Even against a defence of 0, it takes one success to succeed."""
        return self.successes.at_least(max(1, self.check.need))

    def damaged(self) -> Ratio:
        return self.success() - self.unharmed()

    def failed(self) -> Ratio | int:
        """With no successes, but still afloat."""
        if self.fewest_afloat:
            return 0
        return self.successes.exactly(0)

    def scoring_chance(self) -> Fraction:
        return Fraction(
            sum(faces.count for faces in self.pool.faces if faces.score), self.pool.sides
        )

    @property
    def distinct_rolls(self) -> int:
        return distinct_rolls(self.check.dice, sum(faces.count > 0 for faces in self.pool.faces))
