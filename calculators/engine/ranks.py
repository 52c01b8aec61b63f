"""Keeping dice by rank in any pool: unlike dice, middle ranks, or a pool of varying size.

It sweeps over faces, not dice. At each face it branches on how many dice of one kind show it, and
merges the rolls that have the same dice left to place and the same ranks left to fill.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import lcm, log2, prod
from operator import mul
from typing import NamedTuple

from flint import fmpz_mpoly

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.distribution import Distribution
from calculators.engine.polynomials import sparse, sparse_steps, sparse_terms
from calculators.record import Record


class Hand(Record):
    """Dice of several kinds. `counts` weighs each way to have so many of each kind."""

    kinds: Sequence[Distribution]
    counts: Mapping[tuple[int, ...], int]


class State(NamedTuple):
    left: tuple[int, ...]  # the dice of each kind that have no face yet
    skip: int  # how many of the next dice are dropped...
    take: int  # ...and how many after those are kept


def kept_total(
    hand: Hand, ranks: Callable[[int], range], worth: Callable[[int], Distribution]
) -> Distribution:
    """The sum of `worth(face)` over the kept dice. Of n dice, lowest first, `ranks(n)` are kept."""
    sizes = [sum(counts) for counts in hand.counts]
    spend(len(sizes) * (60 + 5 * len(hand.kinds)) + 100 * sum(map(len, hand.kinds)))
    windows = {size: ranks(size) for size in sizes}
    size = sizes[0]
    downwards = len(windows) > 1 or size - windows[size].stop <= windows[size].start
    shown = [(face, kind, ways) for kind, die in enumerate(hand.kinds) for face, ways in die]
    sweep = _Sweep(hand, {face: worth(face) for face, _, _ in shown}, windows, downwards)
    for face, kind, ways in sorted(shown, reverse=downwards):
        if sweep.states:
            sweep.place(face, kind, ways)
    return Distribution.of(sparse_terms(sweep.done, sweep.lowest, sweep.bits))


class _Sweep:
    def __init__(
        self,
        hand: Hand,
        worths: Mapping[int, Distribution],
        windows: Mapping[int, range],
        downwards: bool,
    ) -> None:
        self.worths = worths
        self.worth_total = lcm(*{worth.total for worth in worths.values()})
        self.floor = min(0, *(worth.lowest for worth in worths.values()))  # exponents start here
        self.unplaced = [kind.total for kind in hand.kinds]  # the weight of the faces to come
        most = [max(column) for column in zip(*hand.counts, strict=True)]
        most_kept = max(map(len, windows.values()))
        self.lowest = self.floor * most_kept
        self.bits = (
            log2(max(hand.counts.values()))
            + sum(map(mul, most, map(log2, self.unplaced)))
            + most_kept * log2(self.worth_total)
        )
        self.scalar_steps = 70 + product_steps(self.bits / 2, self.bits / 2)
        spend(len(hand.counts) * (len(most) + 2) * self.scalar_steps)
        self.done = sparse([])
        self.states: dict[State, fmpz_mpoly] = {}
        for counts, weight in hand.counts.items():
            size = sum(counts)
            kept = windows[size]
            # Smaller hands are scaled up, so that all have the same total.
            missing = [top - count for top, count in zip(most, counts, strict=True)]
            weight *= self._ways(missing) * self.worth_total ** (most_kept - len(kept))
            start = sparse([(self.floor * len(kept) - self.lowest, weight)])
            if kept:
                skip = size - kept.stop if downwards else kept.start
                self.states[State(counts, skip, len(kept))] = start
            else:
                self.done += start * self._ways(counts)

    def place(self, face: int, kind: int, ways: int) -> None:
        """Branch on how many dice of `kind` show `face`."""
        worth = self.worths[face]
        scale = self.worth_total // worth.total
        one = sparse((outcome - self.floor, weight * scale) for outcome, weight in worth)
        powers = [sparse([(0, 1)]), one]
        self.unplaced[kind] -= ways
        states, self.states = self.states, {}
        finished = sparse([])
        for state, sums in states.items():
            for after, taken, weight in self._branches(state, kind, ways):
                self._extend(powers, taken)
                bits = weight.bit_length() + taken * self.worth_total.bit_length()
                term = self._product(sums, powers[taken] * weight, bits)
                if not after.take:
                    finished = self._sum(finished, term)
                elif after in self.states:
                    self.states[after] = self._sum(self.states[after], term)
                else:
                    self.states[after] = term
        if finished:
            self.done = self._sum(self.done, finished)

    def _branches(self, state: State, kind: int, ways: int) -> Iterator[tuple[State, int, int]]:
        """Each next state, with the number of dice kept on the way and the weight of getting there.

        Once every kept rank is filled the other dice do not matter, so those cases are one branch.
        """
        left, skip, take = state
        dice, later = left[kind], self.unplaced[kind]
        filling = skip + take
        showing = range(0 if later else dice, min(dice + 1, filling))  # all show the last face
        spend((len(showing) + 1) * (self.scalar_steps + len(left)))
        unfilled = 0
        choices = 1
        for shown in showing:
            weight = choices * ways**shown
            choices = choices * (dice - shown) // (shown + 1)
            unfilled += weight * later ** (dice - shown)
            taken = max(0, shown - skip)
            rest = (*left[:kind], dice - shown, *left[kind + 1 :])
            yield State(rest, max(0, skip - shown), take - taken), taken, weight
        if dice >= filling:
            spend(len(left) * self.scalar_steps / 4)
            others = self._ways((*left[:kind], 0, *left[kind + 1 :]))
            yield State((), 0, 0), take, ((ways + later) ** dice - unfilled) * others

    def _ways(self, counts: Sequence[int]) -> int:
        return prod(map(pow, self.unplaced, counts))

    def _extend(self, powers: list[fmpz_mpoly], power: int) -> None:
        while len(powers) <= power:
            powers.append(self._product(powers[-1], powers[1], self.worth_total.bit_length()))

    def _product(self, first: fmpz_mpoly, second: fmpz_mpoly, second_bits: int) -> fmpz_mpoly:
        spend(20 + sparse_steps(len(first) * len(second), self.bits / 2, second_bits))
        return first * second

    def _sum(self, first: fmpz_mpoly, second: fmpz_mpoly) -> fmpz_mpoly:
        # Each coefficient that is longer than a machine word has to be allocated anew.
        each = 0.2 if self.bits < 62 else 0.3 + sum_steps(self.bits)
        spend(10 + (len(first) + len(second)) * each)
        return first + second
