"""The hands that some dice can show, and what it costs to plan for them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from math import exp, lgamma, log2
from typing import TypeAlias

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.matching import patterns
from calculators.record import Record

Hand: TypeAlias = tuple[int, ...]

_BEYOND_ANY_BUDGET = 10**15


class RerolledDice(Record):
    """`count` dice with faces 0, 1, 2... of these weights, and at most `limit` in a reroll."""

    count: int
    weights: Sequence[int]
    limit: int

    @property
    def total(self) -> int:
        """The weight of one die."""
        return sum(self.weights)

    def hands(self, size: int) -> Iterable[Hand]:
        return combinations_with_replacement(range(len(self.weights)), size)

    def standard(self, faces: Iterable[int]) -> Hand:
        """The one of `hands` that stands for these faces."""
        return tuple(sorted(faces))

    def plan_steps(self, rerolls: int, payoff_steps: float) -> float:
        stages_steps = (rerolls + 1) * self.stage_steps(rerolls / 2)
        return self.hand_count * payoff_steps + self.listing_steps + stages_steps

    @property
    def hand_count(self) -> float:
        return _multisets(self.count, len(self.weights))

    @property
    def keep_count(self) -> float:
        return _multisets(self.count, len(self.weights) + 1)

    @property
    def link_count(self) -> float:
        """Pairs of a keep and a face that can join it."""
        return self.keep_count * self.count / (self.count + len(self.weights)) * len(self.weights)

    @property
    def listing_steps(self) -> float:
        return self.link_count * (7 + self.count / 4) + self.keep_count * 10

    def stage_steps(self, rerolls: float) -> float:
        die_bits = log2(self.total)
        bits = 64 + (rerolls * self.limit + self.count) * die_bits
        per_link = product_steps(bits, die_bits) + sum_steps(bits)
        per_keep = 6 + product_steps(bits, self.count * die_bits)
        return 100 + 30 * self.count + self.link_count * per_link + self.keep_count * per_keep


class PatternDice(RerolledDice):
    """Fair dice, where all that counts is how many match. Hands of one pattern are then one hand.

    Ten d10 have 92,378 hands, but 42 patterns.
    """

    def hands(self, size: int) -> Iterable[Hand]:
        return map(_hand_of, patterns(size, len(self.weights), size))

    def standard(self, faces: Iterable[int]) -> Hand:
        return _hand_of(sorted(Counter(faces).values(), reverse=True))

    @property
    def hand_count(self) -> float:
        return self._pattern_counts[-1]

    @property
    def keep_count(self) -> float:
        return sum(self._pattern_counts)

    @property
    def link_count(self) -> float:
        return self.keep_count * len(self.weights)

    @property
    def listing_steps(self) -> float:
        return self.link_count * (40 + 2 * self.count)

    @cached_property
    def _pattern_counts(self) -> list[int]:
        """For each number of dice: its partitions into no more parts than there are faces."""
        most_parts = min(self.count, len(self.weights))
        spend(2 * self.count * most_parts)
        counts = [1] + [0] * self.count
        for part in range(1, most_parts + 1):
            for size in range(part, self.count + 1):
                counts[size] = min(counts[size] + counts[size - part], _BEYOND_ANY_BUDGET)
        return counts


def _hand_of(pattern: Iterable[int]) -> Hand:
    return tuple([face for face, size in enumerate(pattern) for _ in range(size)])


def _multisets(size: int, kinds: int) -> float:
    """About how many multisets there are, capped so as to fit in a float."""
    return exp(min(lgamma(size + kinds) - lgamma(size + 1) - lgamma(kinds), 100))
