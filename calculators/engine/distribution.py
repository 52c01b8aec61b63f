"""A distribution is integer weights, on whole-number outcomes, over one total."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm, log2
from operator import mul

from flint import fmpz, fmpz_poly

from calculators.engine.budget import fraction_steps, product_steps, spend, sum_steps
from calculators.engine.exact import Number, Ratio
from calculators.engine.polynomials import (
    AFFORDABLE,
    dense_power,
    dense_steps,
    fair_power,
    sparse_power,
    sparse_power_steps,
    sparse_terms,
)
from calculators.record import Record

CALL_STEPS = 40  # what any operation costs, however small


class Distribution(Record):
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
    def of_chances(cls, chances: Mapping[int, Number]) -> "Distribution":
        """From chances that add up to 1. A float is taken at its exact value."""
        exact = {
            outcome: Fraction(chance) if isinstance(chance, float) else chance
            for outcome, chance in chances.items()
        }
        totals = {chance.denominator for chance in exact.values()}
        bits = max(totals).bit_length()
        spend(len(totals) * fraction_steps(bits) + len(exact) * (20 + product_steps(bits, bits)))
        common = lcm(*totals)
        return cls.of({n: p.numerator * (common // p.denominator) for n, p in exact.items()})

    @classmethod
    def constant(cls, outcome: int) -> "Distribution":
        return cls([outcome], [1], 1)

    @classmethod
    def die(cls, sides: int) -> "Distribution":
        spend(sides)
        return cls(list(range(1, sides + 1)), [1] * sides, sides)

    @classmethod
    def from_polynomial(cls, weights: fmpz_poly, lowest: int, stride: int) -> "Distribution":
        """The inverse of `polynomial`."""
        return cls.from_terms([*map(int, weights.coeffs())], lowest, stride)

    @classmethod
    def from_terms(cls, terms: Sequence[int], lowest: int, stride: int) -> "Distribution":
        """From the weight of every stride from `lowest`, some of which may be 0."""
        outcomes = [lowest + stride * power for power, weight in enumerate(terms) if weight]
        return cls(outcomes, list(filter(None, terms)), sum(terms))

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
    def stride(self) -> int:
        """The largest step that reaches every outcome from the lowest; 0 for a constant."""
        lowest = self.lowest
        return gcd(*(outcome - lowest for outcome in self.outcomes))

    @cached_property
    def width(self) -> int:
        """The number of strides from the lowest outcome to the highest."""
        return (self.highest - self.lowest) // (self.stride or 1)

    @property
    def is_sparse(self) -> bool:
        return self.width > 16 * len(self)

    @property
    def is_fair(self) -> bool:
        """Whether it has evenly spaced outcomes, each with a weight of 1."""
        return self.total == len(self) == self.width + 1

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
        spend(fraction_steps(self.bits))
        return Fraction(self.unreduced_mean().numerator, self.total)

    def unreduced_mean(self) -> Ratio:
        spend(2 * len(self) * sum_steps(self.bits))
        return Ratio(sum(map(mul, self.outcomes, self.weights)), self.total)

    def sd(self) -> float:
        """The standard deviation, to within one unit in the last place."""
        spend(3 * len(self) * sum_steps(self.bits) + 2 * dense_steps(1, 2 * self.bits))
        first = fmpz(self.unreduced_mean().numerator)
        second = fmpz(sum(outcome * outcome * weight for outcome, weight in self))
        # The root is taken in integers, since the variance may be too small for a float.
        return int(((second * self.total - first**2) << 128).isqrt()) / (self.total << 64)

    def median(self) -> int:
        """The lower one, where there are two."""
        return self.outcomes[bisect_left(self.weight_before, (self.total + 1) // 2) - 1]

    def where(self, holds: Callable[[int], object], test_steps: float = 0) -> "Distribution":
        """The outcomes that pass, with their weights. It is empty, and so false, if none does."""
        spend(CALL_STEPS + len(self) * (4 + test_steps + sum_steps(self.bits)))
        return Distribution.of({outcome: weight for outcome, weight in self if holds(outcome)})

    def map(self, rule: Callable[[int], int]) -> "Distribution":
        spend(CALL_STEPS + len(self) * (5 + sum_steps(self.bits)))
        return _gather((rule(outcome), weight) for outcome, weight in self)

    def combine(self, other: "Distribution", rule: Callable[[int, int], int]) -> "Distribution":
        """Any rule of two independent outcomes, pair by pair."""
        spend(self._pairing_steps(other))
        return _gather((rule(a, b), x * y) for a, x in self for b, y in other)

    def coarsened(self, bits: int) -> "Distribution":
        """With weights rounded down, which loses less than 2**-bits of the total."""
        shift = self.bits - bits - len(self).bit_length() - 1
        if shift <= 0:
            return self
        spend(CALL_STEPS + 4 * len(self))
        return Distribution.of({outcome: weight >> shift for outcome, weight in self})

    def __neg__(self) -> "Distribution":
        spend(len(self))
        outcomes = [-outcome for outcome in reversed(self.outcomes)]
        return Distribution(outcomes, self.weights[::-1], self.total)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + -other

    def __add__(self, other: "Distribution") -> "Distribution":
        """A product of polynomials, unless the outcomes are so sparse that pairs are cheaper."""
        if other.total == 1:
            spend(CALL_STEPS + len(self))
            shift = other.lowest
            return Distribution([each + shift for each in self.outcomes], self.weights, self.total)
        if self.total == 1:
            return other + self
        stride = gcd(self.stride, other.stride) or 1
        length = (self.highest - self.lowest + other.highest - other.lowest) // stride + 1
        steps = CALL_STEPS + 4 * (len(self) + len(other))
        steps_dense = steps + dense_steps(length, self.bits + other.bits)
        if self._pairing_steps(other) < steps_dense:
            return self.combine(other, int.__add__)
        spend(steps_dense)
        product = self.polynomial(stride) * other.polynomial(stride)
        return Distribution.from_polynomial(product, self.lowest + other.lowest, stride)

    def repeat(self, count: int) -> "Distribution":
        """The sum of `count` independent copies."""
        if count == 0 or len(self) == 1:
            return Distribution.constant(count * self.lowest)
        if count == 1:
            return self
        spend(CALL_STEPS + len(self))
        if self.is_fair:
            ways = fair_power(count, len(self))
            outcomes = range(count * self.lowest, count * self.highest + 1, self.stride)
            return Distribution(list(outcomes), ways, self.total**count)
        bits = count * log2(self.total)
        steps = dense_steps(count * self.width + 1, bits)
        if self.is_sparse and steps > min(sparse_power_steps(len(self), count, bits), AFFORDABLE):
            shifted = [(outcome - self.lowest, weight) for outcome, weight in self]
            terms = sparse_terms(sparse_power(shifted, count, bits), count * self.lowest, bits)
            return Distribution.of(terms)
        spend(steps)
        power = dense_power(self.polynomial(self.stride), count)
        return Distribution.from_polynomial(power, count * self.lowest, self.stride)

    def polynomial(self, stride: int) -> fmpz_poly:
        """The weights as coefficients, counting in strides from the lowest outcome."""
        lowest = self.lowest
        coefficients = [0] * ((self.highest - lowest) // stride + 1)
        for outcome, weight in self:
            coefficients[(outcome - lowest) // stride] = weight
        return fmpz_poly(coefficients)

    def _pairing_steps(self, other: "Distribution") -> float:
        return CALL_STEPS + len(self) * len(other) * (11 + product_steps(self.bits, other.bits))


def mixture(parts: Iterable[tuple[int, Distribution]]) -> Distribution:
    """One of several distributions, picked with the given weights. A weight may be 0."""
    present = [(weight, part) for weight, part in parts if weight]
    if len(present) == 1:
        return present[0][1]
    spend(sum(CALL_STEPS + fraction_steps(part.bits) / 4 for _, part in present))
    common = lcm(*(part.total // gcd(weight, part.total) for weight, part in present))
    weights: defaultdict[int, int] = defaultdict(int)
    for weight, part in present:
        scale = weight * common // part.total
        bits = scale.bit_length()
        spend(len(part) * (2 + product_steps(bits, part.bits) + sum_steps(bits + part.bits)))
        for outcome, ways in part:
            weights[outcome] += scale * ways
    return Distribution.of(weights)


def _gather(pairs: Iterable[tuple[int, int]]) -> Distribution:
    weights: defaultdict[int, int] = defaultdict(int)
    for outcome, weight in pairs:
        weights[outcome] += weight
    return Distribution.of(weights)
