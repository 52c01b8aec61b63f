"""A distribution is integer weights, on whole-number outcomes, over one total."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, log2

from flint import fmpz_poly

from calculators.engine.budget import polynomial_steps, product_steps, spend, sum_steps
from calculators.engine.exact import Ratio


@dataclass(frozen=True)
class Distribution:
    """`outcomes` ascend, each weight is positive, and `total` is their sum."""

    outcomes: Sequence[int]
    weights: Sequence[int]
    total: int

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Distribution":
        outcomes = sorted(outcome for outcome, weight in weights.items() if weight)
        kept = [weights[outcome] for outcome in outcomes]
        return cls(outcomes, kept, sum(kept))

    @classmethod
    def constant(cls, outcome: int) -> "Distribution":
        return cls([outcome], [1], 1)

    @classmethod
    def die(cls, sides: int) -> "Distribution":
        spend(sides)
        return cls(list(range(1, sides + 1)), [1] * sides, sides)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.outcomes, self.weights, strict=True)

    def __len__(self) -> int:
        return len(self.outcomes)

    @property
    def lowest(self) -> int:
        return self.outcomes[0]

    @property
    def highest(self) -> int:
        return self.outcomes[-1]

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    @cached_property
    def weight_before(self) -> list[int]:
        """Entry i is the weight of the first i outcomes."""
        spend(len(self) * sum_steps(self.bits))
        return [0, *accumulate(self.weights)]

    def at_most(self, outcome: int) -> Ratio:
        return Ratio(self.weight_before[bisect_right(self.outcomes, outcome)], self.total)

    def at_least(self, outcome: int) -> Ratio:
        below = self.weight_before[bisect_left(self.outcomes, outcome)]
        return Ratio(self.total - below, self.total)

    def exactly(self, outcome: int) -> Ratio:
        place = bisect_left(self.outcomes, outcome)
        found = place < len(self) and self.outcomes[place] == outcome
        return Ratio(self.weights[place] if found else 0, self.total)

    def mean(self) -> Fraction:
        spend(2 * len(self) * sum_steps(self.bits))
        return Fraction(sum(outcome * weight for outcome, weight in self), self.total)

    def median(self) -> int:
        """The lower one, where there are two."""
        return self.outcomes[bisect_left(self.weight_before, (self.total + 1) // 2) - 1]

    def map(self, rule: Callable[[int], int]) -> "Distribution":
        spend(len(self) * (4 + sum_steps(self.bits)))
        return _gather((rule(outcome), weight) for outcome, weight in self)

    def combine(self, other: "Distribution", rule: Callable[[int, int], int]) -> "Distribution":
        """Any rule of two independent outcomes, pair by pair."""
        spend(self._pairing_steps(other))
        return _gather((rule(a, b), x * y) for a, x in self for b, y in other)

    def __neg__(self) -> "Distribution":
        spend(len(self))
        outcomes = [-outcome for outcome in reversed(self.outcomes)]
        return Distribution(outcomes, self.weights[::-1], self.total)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + -other

    def __add__(self, other: "Distribution") -> "Distribution":
        """A product of polynomials, unless the outcomes are so sparse that pairs are cheaper."""
        stride = gcd(self._stride, other._stride) or 1
        length = (self.highest - self.lowest + other.highest - other.lowest) // stride + 1
        steps = polynomial_steps(length, self.bits + other.bits)
        if self._pairing_steps(other) < steps:
            return self.combine(other, int.__add__)
        spend(steps)
        product = self._polynomial(stride) * other._polynomial(stride)
        return _from_polynomial(product, self.lowest + other.lowest, stride)

    def repeat(self, count: int) -> "Distribution":
        """The sum of `count` independent copies."""
        if count == 0 or len(self) == 1:
            return Distribution.constant(count * self.lowest)
        length = count * (self.highest - self.lowest) // self._stride + 1
        spend(polynomial_steps(length, count * log2(self.total)))
        power = self._polynomial(self._stride) ** count
        return _from_polynomial(power, count * self.lowest, self._stride)

    def _pairing_steps(self, other: "Distribution") -> float:
        return len(self) * len(other) * (3 + product_steps(self.bits, other.bits))

    @cached_property
    def _stride(self) -> int:
        return gcd(*(outcome - self.lowest for outcome in self.outcomes))

    def _polynomial(self, stride: int) -> fmpz_poly:
        coefficients = [0] * ((self.highest - self.lowest) // stride + 1)
        for outcome, weight in self:
            coefficients[(outcome - self.lowest) // stride] = weight
        return fmpz_poly(coefficients)


def _gather(pairs: Iterable[tuple[int, int]]) -> Distribution:
    weights: defaultdict[int, int] = defaultdict(int)
    for outcome, weight in pairs:
        weights[outcome] += weight
    return Distribution.of(weights)


def _from_polynomial(polynomial: fmpz_poly, lowest: int, stride: int) -> Distribution:
    coefficients = enumerate(polynomial.coeffs())
    return Distribution.of({lowest + stride * power: int(weight) for power, weight in coefficients})
