"""Counts the ways for some dice or draws to show one kind of face."""

from math import lgamma, log, log2
from typing import cast

from flint import fmpz

from calculators.engine.allowance import Allowance
from calculators.engine.budget import product_steps
from calculators.record import Record

# From this many bits FLINT multiplies faster than Python. Its integers then stand in for `int`.
_LONG = 500


def long_product_steps(bits: float, other_bits: float) -> float:
    """Multiplying two counts of ways, and adding the result to a third."""
    if max(bits, other_bits) < _LONG:
        return 2 + product_steps(bits, other_bits)
    return 4 + product_steps(bits, other_bits) / 6 + (bits + other_bits) / 3_000


class Ways(Record):
    """Counts ordered rolls or, without replacement, unordered hands."""

    replace: bool
    allowance: Allowance

    def of(self, weight: int, count: int, used: int = 0) -> int:
        """The ways for `count` to show a kind of this weight, among `used` that do not."""
        bits = self.bits(weight, count, used)
        self.allowance.spend(25 + bits / 100 + bits * bits**0.5 / 5_000)
        if self.replace:
            ways = _binomial(used + count, count) * fmpz(weight) ** count
        else:
            ways = _binomial(weight, count)
        return cast(int, ways) if bits > _LONG else int(ways)

    def table(self, weight: int, counts: range, used: int) -> list[int]:
        """`of` for each count, each from the one before."""
        peak = counts[-1]  # the count with the most ways
        if not self.replace:
            peak = max(counts.start, min(peak, weight // 2))
        bits = self.bits(weight, peak, used)
        self.allowance.spend(15 + len(counts) * (3 + bits / 600))
        first = self.of(weight, counts.start, used) if counts.start else 1
        ways = [cast(int, fmpz(first)) if bits > _LONG else first]
        for count in counts[1:]:
            factor = (used + count) * weight if self.replace else weight - count + 1
            ways.append(ways[-1] * factor // count)
        return ways

    def bits(self, weight: int, count: int, used: int = 0) -> float:
        if self.replace:
            return _binomial_bits(used + count, count) + count * log2(weight)
        return _binomial_bits(weight, count)


def _binomial(size: int, count: int) -> fmpz:
    count = min(count, size - count)
    if size <= 16 * count:
        return fmpz.bin_uiui(size, count)
    # For a small share of a large size, the function above takes quadratic time.
    return fmpz(size - count + 1).rising(count) // fmpz(1).rising(count)


def _binomial_bits(size: int, count: int) -> float:
    if size > 10**9:  # where the logarithms below would cancel to noise
        return count * log2(size)
    return max(0, lgamma(size + 1) - lgamma(count + 1) - lgamma(size - count + 1)) / log(2)
