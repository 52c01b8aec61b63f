"""Blows that land one by one on a line of models. The state is the wounds that the line has lost.

A blow moves every state at once, as slices of an array, so a salvo costs its most blows × the
states × the sizes of blow. The same code runs on whole weights and, past `EXACT_STEPS`, on floats.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.chain.arithmetic import MAKES_WHOLE, ROUNDING, TINY
from calculators.engine.distribution import Distribution
from calculators.record import Record

EXACT_STEPS = 150_000
_SLICE_STEPS = 40
_FLOAT_STEPS = 0.03

Weights: TypeAlias = NDArray[Any]  # by start, by models slain, and by wounds lost of the next


class Line(Record):
    """What a blow does beyond the wounds that its model has left is lost."""

    models: int
    wounds: int  # of each model

    @property
    def size(self) -> int:
        return self.models * self.wounds


class Salvo(Record):
    blows: Distribution  # how many land
    damage: Distribution  # of each, at least 1


class Losses(NamedTuple):
    lost: list[Distribution]
    error: float  # relative, of every chance: 0 if they are exact


def losses_by_salvo(line: Line, salvos: Sequence[Salvo]) -> Losses:
    """The wounds that a fresh line has lost after each salvo."""
    walk = _Walk(line, salvos, starts=1)
    return Losses([walk.distributions(lost)[0] for lost in walk.after_each()], walk.error)


def losses_by_start(line: Line, salvos: Sequence[Salvo], starts: int) -> Losses:
    """The wounds lost after all the salvos, if the first model had lost 0, 1, 2... before."""
    walk = _Walk(line, salvos, starts)
    *_, last = walk.after_each()
    return Losses(walk.distributions(last), walk.error)


class _Walk:
    def __init__(self, line: Line, salvos: Sequence[Salvo], starts: int) -> None:
        self.line, self.starts = line, starts
        self.salvos = [_capped(salvo, line) for salvo in salvos]
        self.cells = starts * (line.models + 1) * line.wounds
        exact_steps = self._exact_steps()
        self.is_exact = exact_steps <= EXACT_STEPS
        slices = sum(map(_slices, self.salvos))
        spend(slices * _SLICE_STEPS)
        if self.is_exact:
            spend(exact_steps)
            self.error = 0.0
        else:
            spend(self.cells * (1 + slices * _FLOAT_STEPS))
            # Nothing is subtracted, so counting the roundings bounds the error.
            blows = sum(salvo.blows.highest for salvo in self.salvos)
            self.error = 2 * (2 * slices + blows * line.wounds) * ROUNDING

    def after_each(self) -> Iterable[Weights]:
        shape = (self.starts, self.line.models + 1, self.line.wounds)
        lost = np.zeros(shape, object if self.is_exact else float)
        for start in range(self.starts):
            lost[start, 0, start] = 1
        for salvo in self.salvos:
            if salvo.damage.highest == 1:
                lost = self._add_single_wounds(lost, salvo.blows)
            else:
                lost = self._fire(lost, salvo)
            yield lost

    def distributions(self, lost: Weights) -> list[Distribution]:
        spend(6 * self.cells)
        if not self.is_exact:
            lost = lost * MAKES_WHOLE
        rows = lost.reshape(self.starts, -1).tolist()
        return [Distribution.of(dict(enumerate(map(int, row)))) for row in rows]

    def _add_single_wounds(self, lost: Weights, blows: Distribution) -> Weights:
        """Nothing is wasted until the whole line is slain, so the blows simply add up."""
        weights, size = np.zeros(blows.highest + 1, lost.dtype), self.line.size
        for count, weight in blows:
            weights[count] = self._weight(weight, blows)
        after = np.zeros((self.starts, lost[0].size), lost.dtype)
        for start, before in enumerate(lost):
            sums = np.convolve(before.ravel(), weights)
            after[start, :size] = sums[:size]
            after[start, size] = sums[size:].sum()
        return self._kept_possible(after.reshape(lost.shape))

    def _fire(self, lost: Weights, salvo: Salvo) -> Weights:
        """Add up the states after 0, 1, 2... blows, each by the weight of so many."""
        damage, wounds = salvo.damage, self.line.wounds
        whole = self._weight(damage.total, damage)
        wounding = [(n, self._weight(weight, damage)) for n, weight in damage if n < wounds]
        enough = [damage.at_least(left).numerator for left in range(wounds, 0, -1)]
        slaying = np.array([self._weight(weight, damage) for weight in enough], lost.dtype)

        def strike(before: Weights) -> Weights:
            after, standing = np.zeros(before.shape, before.dtype), before[:, :-1]
            for amount, weight in wounding:
                after[:, :-1, amount:] += standing[:, :, :-amount] * weight
            after[:, 1:, 0] += standing @ slaying
            after[:, -1, 0] += before[:, -1, 0] * whole
            return self._kept_possible(after)

        blows = dict(salvo.blows)
        total = lost * self._weight(blows.get(0, 0), salvo.blows)
        for count in range(1, salvo.blows.highest + 1):
            lost = strike(lost)
            total = total * whole + lost * self._weight(blows.get(count, 0), salvo.blows)
        return self._kept_possible(total)

    def _weight(self, weight: int, among: Distribution) -> float:
        if self.is_exact or not weight:
            return weight
        return max(weight / among.total, TINY)

    def _kept_possible(self, lost: Weights) -> Weights:
        """No chance may underflow to 0, which would mean impossible."""
        if not self.is_exact:
            np.maximum(lost, TINY, out=lost, where=lost > 0)
        return lost

    def _exact_steps(self) -> float:
        bits, steps = 0.0, 0.0
        for salvo in self.salvos:
            bits += salvo.blows.highest * salvo.damage.bits
            steps += _slices(salvo) * sum_steps(bits)
            steps += (salvo.blows.highest + 1) * product_steps(bits, salvo.blows.bits)
            bits += salvo.blows.bits
        return self.cells * steps


def _capped(salvo: Salvo, line: Line) -> Salvo:
    """Without the blows and the damage that can change nothing."""
    enough = line.models * -(-line.wounds // salvo.damage.lowest)
    return Salvo(_at_most(salvo.blows, enough), _at_most(salvo.damage, line.wounds))


def _at_most(distribution: Distribution, most: int) -> Distribution:
    if distribution.highest <= most:
        return distribution
    return distribution.map(lambda outcome: min(outcome, most))


def _slices(salvo: Salvo) -> int:
    return (salvo.blows.highest + 1) * (len(salvo.damage) + 4)
