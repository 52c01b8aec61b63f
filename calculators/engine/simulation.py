"""Rolls real dice with NumPy, as a cross-check that shares nothing with the exact maths."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from calculators.engine.budget import spend
from calculators.record import Record

Numbers: TypeAlias = NDArray[np.int32]  # one for each trial

BATCH = 16_384  # trials at a time, which keeps the arrays in the processor's cache


class Cup:
    """Throws dice from PCG64's raw bits, which unlike NumPy's samplers are fixed for good."""

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.PCG64([batch, seed])

    def roll(self, sides: int, count: int) -> Numbers:
        band = np.uint64(2**64 // sides + 1)
        return (self._bits.random_raw(count) // band).astype(np.int32) + 1


# Given a cup and a number of trials, yields their successes on 0 dice, 1 die, 2 dice and so on.
Rules: TypeAlias = Callable[[Cup, int], Iterator[Numbers]]


class Simulation(Record):
    """Each trial adds one die at a time, so pools of all sizes cost no more than the largest."""

    rules: Rules
    trials: int
    seed: int
    effort: float  # of one die, where a plain one is 1
    opposing: int = 0  # dice that are rolled before the first

    def steps(self, dice: int, sizes: range) -> float:
        passes = max(dice, sizes[-1]) * self.effort + (self.opposing + len(sizes)) / 2
        return passes * (0.07 * self.trials + 150 * ceil(self.trials / BATCH))

    def count(
        self, dice: int, need: int, sizes: range, needs: range
    ) -> tuple[int, list[list[int]]]:
        """How many trials reach `need` on `dice`, and each of `needs` on each of `sizes`."""
        largest = max(dice, sizes[-1])
        spend(self.steps(dice, sizes))
        enough = 0
        tally = np.zeros((len(sizes), len(needs) + 1), np.int64)
        for batch, done in enumerate(range(0, self.trials, BATCH)):
            pools = self.rules(Cup(self.seed, batch), min(BATCH, self.trials - done))
            for size, successes in zip(range(largest + 1), pools, strict=False):
                if size == dice:
                    enough += int(np.count_nonzero(successes >= need))
                if size in sizes:
                    reached = np.clip(successes - (needs.start - 1), 0, len(needs))
                    tally[size - sizes.start] += np.bincount(reached, minlength=len(needs) + 1)
        at_least = tally[:, :0:-1].cumsum(axis=1)[:, ::-1]
        return enough, at_least.tolist()
