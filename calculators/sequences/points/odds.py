"""Fermat and Pascal's unfinished game."""

from fractions import Fraction
from functools import cached_property

from calculators.engine.exact import Ratio
from calculators.engine.first_to import Series
from calculators.engine.refusal import blame
from calculators.record import Record


class Game(Record):
    needs: tuple[int, int]
    chance: Fraction  # that player 1 takes a point
    pot: Fraction

    @property
    def longest(self) -> int:
        """The game is settled within this many points."""
        return sum(self.needs) - 1

    @cached_property
    def series(self) -> Series:
        return Series(self.chance)

    @cached_property
    def first_wins(self) -> Ratio:
        with blame("need"):
            return self.series.first_wins(*self.needs)
