"""Rows of unlike dice. A hand is one hand of each row, so the hands are an array: a row is an axis.

Both passes of a reroll take one axis at a time, and NumPy does all the hands along the others at
once. The numbers are machine words for as long as they fit, and Python's integers after that.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from calculators.engine.budget import foresee, spend
from calculators.engine.exact import Ratio
from calculators.engine.rerolling.dice import Hand, RerolledDice
from calculators.engine.rerolling.hands import Rules, hands_of
from calculators.record import Record

Array: TypeAlias = NDArray[Any]

_WORD = 2**63
_WORD_STEPS = 0.015  # for one number in one pass over an array
_CALL_STEPS = 150  # for a pass, however short


class Axis:
    """The keeps of one row, from the smallest. Its faces are numbered from `first`."""

    def __init__(self, dice: RerolledDice, first: int, locked: Collection[int]) -> None:
        spend(2 * dice.listing_steps + dice.link_count * dice.count / 4)
        self.dice, self.faces = dice, range(first, first + len(dice.weights))
        self.hands = hands_of(dice)
        self.keeps = [
            tuple([face + first for face in keep]) for each in self.hands.by_size for keep in each
        ]
        self.place = {keep: place for place, keep in enumerate(self.keeps)}
        ends = accumulate(map(len, self.hands.by_size), initial=0)
        self.by_size = [slice(*each) for each in pairwise(ends)]
        self.full_hands = self.keeps[self.by_size[-1]]
        self._larger = [*map(np.array, self.hands.larger)]
        self._smaller = [self._within(self.keeps[each], locked) for each in self.by_size]

    def own(self, hand: Hand) -> Hand:
        return tuple([face for face in hand if face in self.faces])

    def chances(self, hand: Hand) -> dict[int, int]:
        """The weight of each of `full_hands`, once the dice that `hand` lacks are rolled."""
        spend(_CALL_STEPS + 3 * self.dice.link_count)
        return self.hands.completions(tuple([face - self.faces.start for face in self.own(hand)]))

    def averaged(self, worths: Array) -> Array:
        """From full hands to keeps, along the middle axis, over the weight of the whole row."""
        keeps = np.empty((len(worths), len(self.keeps), worths.shape[2]), worths.dtype)
        for size in reversed(range(self.dice.count + 1)):
            if size < self.dice.count:
                weights = np.array(self.dice.weights, worths.dtype)
                worths = np.einsum("akfb,f->akb", worths.take(self._larger[size], 1), weights)
            np.multiply(worths, self.dice.total**size, out=keeps[:, self.by_size[size]])
        return keeps

    def best_within(self, worths: Array) -> Array:
        """From keeps to full hands, along the middle axis. `worths` is used up."""
        for places, smaller in zip(self.by_size[1:], self._smaller[1:], strict=True):
            for each in smaller:
                np.maximum(worths[:, places], worths.take(each, 1), out=worths[:, places])
        return worths[:, self.by_size[-1]]

    def _within(self, keeps: Sequence[Hand], locked: Collection[int]) -> Array:
        """A column for each keep: the places of those with one die fewer, padded with its own."""
        columns = []
        for keep in keeps:
            spare = [keep.index(face) for face in set(keep) if face not in locked]
            columns.append([self.place[keep[:n] + keep[n + 1 :]] for n in spare])
        width = max(map(len, columns))
        pairs = zip(keeps, columns, strict=True)
        return np.array([each + [self.place[k]] * (width - len(each)) for k, each in pairs], int).T


class MixedHands:
    """Every full hand of some rows, whose faces are numbered on from row to row."""

    def __init__(self, rows: Sequence[RerolledDice], limit: int, rules: Rules) -> None:
        # A step for each keep is more than it costs, but it holds the arrays to about 700 MB.
        foresee(_capped_product(row.keep_count for row in rows))
        firsts = accumulate((len(row.weights) for row in rows), initial=0)
        self.axes = [Axis(row, next(firsts), rules.locked) for row in rows]
        self.limit, self.dice = limit, sum(row.count for row in rows)
        self.total = prod(row.total**row.count for row in rows)
        self.shape = [len(axis.full_hands) for axis in self.axes]
        self.keep_shape = [len(axis.keeps) for axis in self.axes]
        self.count = prod(self.shape)
        spend(4 * self.count * _WORD_STEPS)
        samples, sample_of = self._samples(rules)
        spend(len(samples) * rules.payoff_steps)
        payoffs = [*map(rules.payoff, samples)]
        self.largest = max(1, *map(abs, payoffs))
        self.payoffs: Array = np.array(payoffs, _number_type(self.largest))[sample_of]
        self.final = rules.is_final and np.array([*map(rules.is_final, samples)])[sample_of]

    def pass_steps(self, largest: int) -> float:
        """Both passes of one reroll, with numbers up to this size."""
        keeps = prod(self.keep_shape)
        moves = sum(2 + 3 * axis.dice.link_count / len(axis.keeps) for axis in self.axes)
        calls = sum(1 + axis.dice.count * (2 + len(axis.faces) / 8) for axis in self.axes)
        return calls * _CALL_STEPS + 0.6 * keeps * moves * _number_steps(largest)

    def averaged(self, worths: Array) -> Array:
        """What each keep is worth, over `total` times the hands' own total."""
        for number, axis in enumerate(self.axes):
            worths = axis.averaged(_along(worths, self.keep_shape[:number], self.shape[number]))
        return worths.reshape(self.keep_shape)

    def chosen(self, worths: Array, least: int) -> Array:
        """The best of the keeps that each hand allows. No keep is worth `least`."""
        best = worths.copy()
        if self.limit < self.dice:
            best[self.sizes() < self.dice - self.limit] = least
        for number, axis in enumerate(self.axes):
            best = axis.best_within(_along(best, self.shape[:number], self.keep_shape[number]))
        best = best.reshape(self.shape)
        if self.final is None:
            return best
        return np.where(self.final, worths[tuple(axis.by_size[-1] for axis in self.axes)], best)

    def sizes(self) -> Array:
        """The number of dice in each keep."""
        sizes = np.zeros((), int)
        for axis in self.axes:
            sizes = np.add.outer(sizes, [*map(len, axis.keeps)])
        return sizes

    def keep_at(self, place: int) -> Hand:
        places = zip(self.axes, np.unravel_index(place, self.keep_shape), strict=True)
        return tuple([face for axis, each in places for face in axis.keeps[each]])

    def _samples(self, rules: Rules) -> tuple[list[Hand], Array]:
        """One of each set of hands that are alike, and for every hand the place of its sample."""
        samples: list[Hand] = [()]
        sample_of = np.zeros((), int)
        for axis in self.axes:
            spend(_CALL_STEPS + len(samples) * len(axis.full_hands) * (12 + 2 * self.dice))
            found: dict[Hashable, tuple[int, Hand]] = {}
            places = []
            for hand in (sample + more for sample in samples for more in axis.full_hands):
                places.append(found.setdefault(rules.likeness(hand), (len(found), hand))[0])
            sample_of = np.array(places).reshape(len(samples), -1)[sample_of]
            samples = [hand for _, hand in found.values()]
        return samples, sample_of


class MixedStage(Record):
    """Each full hand is worth `worths` over `total`, none of which is above `largest` in size."""

    hands: MixedHands
    worths: Array
    total: int
    largest: int
    later: Array | None = None  # what each keep is worth, if there is a reroll in hand

    @classmethod
    def last(cls, rows: Sequence[RerolledDice], limit: int, rules: Rules) -> "MixedStage":
        hands = MixedHands(rows, limit, rules)
        return cls(hands, hands.payoffs, rules.total, hands.largest)

    @property
    def hand_count(self) -> int:
        return self.hands.count

    @property
    def reroll_steps(self) -> float:
        return self.hands.pass_steps(self.largest * self.hands.total)

    def with_another_reroll(self) -> "MixedStage":
        spend(self.reroll_steps)
        hands, keeps = self.hands, self._keep_worths
        largest = self.largest * hands.total
        worths = hands.chosen(keeps, -largest - 1)
        return MixedStage(hands, worths, self.total * hands.total, largest, keeps)

    def worth_of(self, keep: Hand) -> Ratio:
        """Axis by axis, so that the numbers outgrow a word only once they are few."""
        worths: Array = self.worths
        weight = 1
        for axis in self.hands.axes:
            chances = axis.chances(keep)
            weight *= sum(chances.values())
            largest = self.largest * weight
            worths = worths.reshape(len(axis.full_hands), -1)
            spend(3 * len(chances) * worths.shape[1] * _number_steps(largest))
            kind = _number_type(largest)
            reached: Array = worths[[*chances]].astype(kind, copy=False)
            worths = np.array([*chances.values()], kind) @ reached
        return Ratio(int(worths[0]), self.total * weight)

    def commonest_keeps(self, showing: Hand, most: int) -> list[tuple[Hand, Ratio]]:
        hands = self.hands
        kind = _number_type(hands.total)
        spend(hands.count * 15 * _number_steps(hands.total))
        weights: Array = np.ones((), kind)
        for axis in hands.axes:
            chances = axis.chances(showing)
            row: Array = np.array([chances.get(n, 0) for n in range(len(axis.full_hands))], kind)
            weights = np.multiply.outer(weights, row)
        often: Array = np.zeros(prod(hands.keep_shape), kind)
        np.add.at(often, self._best_keeps().ravel(), weights.ravel())
        kept = np.flatnonzero(often)
        commonest = kept[np.argsort(-often[kept], kind="stable")[:most]]
        total = int(weights.sum())
        return [(hands.keep_at(place), Ratio(int(often[place]), total)) for place in commonest]

    @cached_property
    def _keep_worths(self) -> Array:
        kind = _number_type(self.largest * self.hands.total)
        return self.hands.averaged(self.worths.astype(kind, copy=False))

    def _best_keeps(self) -> Array:
        """For each hand, the place of its keep. A tie keeps more dice."""
        hands, keeps = self.hands, prod(self.hands.keep_shape)
        spend(hands.pass_steps(1) + keeps * 30 * _number_steps(self.largest))
        places = np.arange(keeps).reshape(hands.keep_shape)
        if self.later is None:
            return places[tuple(axis.by_size[-1] for axis in hands.axes)]
        ranks = np.searchsorted(np.unique(self.later), self.later)
        return hands.chosen((ranks * (hands.dice + 1) + hands.sizes()) * keeps + places, -1) % keeps


def _along(array: Array, before: Sequence[int], length: int) -> Array:
    """With three axes: all those before one, that one, and all those after."""
    return array.reshape(prod(before), length, -1)


def _number_type(largest: int) -> type:
    return np.int64 if largest < _WORD - 1 else object


def _number_steps(largest: int) -> float:
    if _number_type(largest) is object:
        return 0.3 + largest.bit_length() / 2_000
    return _WORD_STEPS


def _capped_product(factors: Iterable[float]) -> float:
    product = 1.0
    for factor in factors:
        product = min(product * factor, 1e30)
    return product
