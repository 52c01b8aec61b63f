"""One roll of any dice whose faces add points: what it shows, together with what it gains."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from calculators.engine.budget import foresee, spend
from calculators.notation.faces import Face
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record
from calculators.shared.symbols.watch import Reader, Seen, Watch

Gains: TypeAlias = dict[tuple[int, Face], int]  # by row and face


class Throw(Record):
    """One go from some `Seen`. Its outcomes are what is then seen (None: a bust), and the gain."""

    outcomes: Sequence[tuple[Seen | None, int, int]]  # with their ways
    total: int
    busts: int


class ScoredRoll:
    def __init__(self, watch: Watch, rows: Sequence[DiceRow], gains: Gains) -> None:
        self._watch = watch
        self._ways = Counter({(watch.nothing, 0): 1})
        for place, row in enumerate(rows):
            die: Counter[tuple[Seen, int]] = Counter()
            for face, ways in row.faces.weights.items():
                die[watch.showing([face], place), gains[place, face]] += ways
            for dice_left in range(row.count, 0, -1):
                foresee(dice_left * len(self._ways) * len(die) * 10)
                self._add(die)

    @property
    def mean_gain(self) -> Fraction:
        gained = sum(gain * ways for (_, gain), ways in self._ways.items())
        return Fraction(gained, self._ways.total())

    def throw(self, seen: Seen, is_bust: Reader) -> Throw:
        spend(60 + 15 * len(self._ways))
        outcomes: list[tuple[Seen | None, int, int]] = []
        for (more, gain), ways in self._ways.items():
            then = self._watch.saturated(self._watch.together(seen, more))
            outcomes.append((None if is_bust(then, ()) else then, gain, ways))
        busts = sum(ways for then, _, ways in outcomes if then is None)
        return Throw(outcomes, self._ways.total(), busts)

    def _add(self, die: Counter[tuple[Seen, int]]) -> None:
        before, self._ways = self._ways, Counter()
        spend(len(before) * len(die) * (10 + before.total().bit_length() / 500))
        for (seen, gain), weight in before.items():
            for (more, added), ways in die.items():
                self._ways[self._watch.together(seen, more), gain + added] += weight * ways
