"""`Attrition` in floats, for battles too large for fractions. It works a whole row at a time.

Every round must cost the two sides a fixed number of pieces between them, as when dice pair off.
Just one outcome then stays in its row, and that recurrence is summed by doubling. Nothing is
subtracted, and no chance that is possible falls below `TINY`.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import log2
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from calculators.engine.attrition import Chances, Pair
from calculators.engine.budget import spend
from calculators.engine.chain.arithmetic import ALMOST_ONE, MAKES_WHOLE, ROUNDING, TINY
from calculators.engine.exact import Number
from calculators.record import Record

Row: TypeAlias = NDArray[np.float64]  # by the number of defenders
Move: TypeAlias = tuple[int, int, float]  # attackers lost, defenders lost, and the chance of that

_CHANCE_STEPS = 10


class RoundedRow(Record):
    chances: Row

    def against(self, defenders: int) -> float:
        return float(self.chances[defenders])

    def against_each(self, defenders: Sequence[int]) -> list[Number]:
        spend(len(defenders) * _CHANCE_STEPS)
        return [*map(self.against, defenders)]


class RoundedAttrition:
    def __init__(self, losses: Mapping[Pair, Mapping[Pair, Fraction]]) -> None:
        self._most_attacking, self._most_defending = max(losses)
        self._moves = {
            fighting: [(*lost, float(chance)) for lost, chance in chances.items()]
            for fighting, chances in losses.items()
        }
        self._most_moves = max(map(len, losses.values()))

    def error(self, at_risk: int, defenders: int) -> float:
        """The most by which a chance is off, as a share of itself."""
        per_row = 2 * self._most_moves * self._most_defending + 2 * log2(defenders + 2) + 4
        return 2 * (at_risk * per_row + 3 * defenders) * ROUNDING

    def endings(self, start: Pair, stop: int) -> tuple[dict[Pair, int], int]:
        """The weight of each way to end, the attacker's best first, and the total."""
        attackers, defenders = start
        spend(self.rows_steps(attackers - stop, defenders) + 40 * (attackers - stop + defenders))
        rows: defaultdict[int, Row] = defaultdict(lambda: np.zeros(defenders + 1))
        rows[attackers][defenders] = 1
        ended, many = {}, self._most_defending
        for left in range(attackers, stop, -1):
            row = _kept_possible(rows[left])
            # The round that costs no attacker comes first, as it feeds the row itself.
            for lost, beaten, chance in self._moves_of(left, many):
                leaving = row[many:]
                if not lost:
                    _run_on(leaving[::-1], beaten, chance)
                    leaving = leaving[:beaten]
                rows[left - lost][many - beaten :][: len(leaving)] += chance * leaving
            for facing in range(min(defenders, many - 1), 0, -1):
                for lost, beaten, chance in self._moves_of(left, facing):
                    rows[left - lost][facing - beaten] += chance * row[facing]
            ended[left, 0] = rows.pop(left)[0]
        beaten_off = [(left, rows[left].tolist()) for left in sorted(rows, reverse=True)]
        for facing in range(1, defenders + 1):
            for left, chances in beaten_off:
                ended[left, facing] = chances[facing]
        weights = {end: int(max(p, TINY) * MAKES_WHOLE) for end, p in ended.items() if p}
        return weights, sum(weights.values())

    def win_rows(self, stop: int, most_defenders: int) -> Iterator[Chances]:
        """Rows without end, from the fewest attackers that fight."""
        size, many = most_defenders + 1, self._most_defending
        beaten_off = np.zeros(size)
        after_losing = deque([beaten_off] * self._most_attacking, maxlen=self._most_attacking + 1)
        for at_risk in count(1):
            spend(self.row_steps(at_risk, most_defenders))
            row = np.zeros(size)
            row[0] = 1
            after_losing.appendleft(row)
            for facing in range(1, min(size, many)):
                moves = self._moves_of(stop + at_risk, facing)
                row[facing] = sum(p * after_losing[lost][facing - n] for lost, n, p in moves)
            # The one that costs no attacker comes last, as it builds on the row itself.
            for lost, beaten, chance in reversed(self._moves_of(stop + at_risk, many)):
                if lost:
                    row[many:] += chance * after_losing[lost][many - beaten :][: len(row[many:])]
                else:
                    _run_on(row[many - beaten :], beaten, chance)
            np.minimum(_kept_possible(row)[1:], ALMOST_ONE, out=row[1:])
            self._mark_certain(stop + at_risk, after_losing)
            yield RoundedRow(row)

    def row_steps(self, at_risk: int, defenders: int) -> float:
        passes = self._most_moves + log2(defenders + 2) + 4
        return passes * (25 + defenders / 30) + 10 * self._most_moves * self._most_defending

    def rows_steps(self, most_at_risk: int, defenders: int) -> float:
        return most_at_risk * self.row_steps(most_at_risk, defenders)

    def chance_steps(self, at_risk: int, defenders: int) -> float:
        return _CHANCE_STEPS

    def _moves_of(self, attackers: int, defenders: int) -> list[Move]:
        """The attacker's best comes first."""
        return sorted(self._moves[min(attackers, self._most_attacking), defenders])

    def _mark_certain(self, attackers: int, after_losing: deque[Row]) -> None:
        """Set to 1 the chances against so few defenders that every round leads to a sure win."""
        row, many = after_losing[0], self._most_defending
        for facing in range(1, min(len(row), many + 1)):
            moves = self._moves_of(attackers, facing)
            if any(after_losing[lost][facing - beaten] < 1 for lost, beaten, _ in moves):
                return
            row[facing] = 1
        sure_below = [
            np.count_nonzero(after_losing[lost] == 1) + beaten
            for lost, beaten, _ in self._moves_of(attackers, many)
            if lost
        ]
        row[many : min(sure_below, default=len(row))] = 1


def _run_on(row: Row, stride: int, chance: float) -> None:
    """In place, add to each entry `chance` times the finished entry that is `stride` before it."""
    while stride < len(row):
        row[stride:] += chance * row[:-stride]
        _kept_possible(row)
        stride, chance = 2 * stride, max(chance * chance, TINY)


def _kept_possible(row: Row) -> Row:
    # Not `where=`, which is many times slower when every other entry is impossible.
    return np.maximum(row, np.sign(row) * TINY, out=row)
