"""What can be done to dice once they are rolled: keep, reroll, explode, clamp and count."""

import operator
from collections.abc import Callable, Mapping
from enum import Enum
from typing import TypeAlias

from calculators.engine.budget import spend
from calculators.engine.distribution import Distribution
from calculators.record import Record

RELATIONS: Mapping[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Test(Record):
    relation: str
    number: int

    def __call__(self, value: float) -> bool:
        return RELATIONS[self.relation](value, self.number)


class Keep(Record):
    """Keeps, or else drops, the `number` highest or lowest dice."""

    keeps: bool
    highest: bool
    number: int

    def of(self, ranks: range) -> range:
        """What is left of `ranks`, which run from the lowest die to the highest."""
        if self.highest:
            cut = max(len(ranks) - self.number, 0)
            return ranks[cut:] if self.keeps else ranks[:cut]
        if self.keeps:
            return ranks[: self.number]
        return ranks[self.number :]


class Triggered(Record):
    """A modifier that acts on each die which passes any of `tests`."""

    tests: tuple[Test, ...]

    def triggers(self, value: int) -> bool:
        return any(test(value) for test in self.tests)

    def weight_on(self, die: Distribution) -> int:
        """The weight of the faces that set it off."""
        spend(len(die) * (6 + 4 * len(self.tests)))
        return die.where(self.triggers).total


class Reroll(Triggered):
    once: bool


class Burst(Enum):
    """Where an explosion's further rolls go. The values are the spellings."""

    ADDS_DICE = "!"
    COMPOUNDS = "!!"
    PENETRATES = "!p"


class Explode(Triggered):
    burst: Burst

    @property
    def penalty(self) -> int:
        return int(self.burst is Burst.PENETRATES)


class Clamp(Record):
    is_floor: bool
    number: int

    def __call__(self, value: int) -> int:
        if self.is_floor:
            return max(value, self.number)
        return min(value, self.number)


class Count(Record):
    success: Test
    failure: Test | None

    def __call__(self, value: int) -> int:
        worth = int(self.success(value))
        if self.failure and self.failure(value):
            worth -= 1
        return worth


Modifier: TypeAlias = Keep | Reroll | Explode | Clamp | Count
