"""Numbers as they leave the engine."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import repeat
from math import inf, nextafter
from typing import TypeAlias

from flint import fmpq, fmpz
from msgspec import Struct

_LONG = 20_000  # bits


class Ratio(Struct, frozen=True, gc=False):  # lighter than a `Record`, as tables hold thousands
    """A weight over a positive total, not reduced: a gcd for each cell would outcost the table.

    It compares and does arithmetic with any exact number, on either side. Results are not reduced
    either, so use `Fraction` for a long chain of sums with unlike totals.
    """

    numerator: int
    denominator: int

    @classmethod
    def each(cls, weights: Iterable[int], total: int) -> list["Ratio"]:
        """A row of a table."""
        return [*map(cls, weights, repeat(total))]

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ratio | Fraction | int):
            return NotImplemented
        return self._excess(other) == 0

    def __ne__(self, other: object) -> bool:
        return not self == other  # a struct's own finds every other type unequal

    def __lt__(self, other: "Exact") -> bool:
        return self._excess(other) < 0

    def __le__(self, other: "Exact") -> bool:
        return self._excess(other) <= 0

    def __gt__(self, other: "Exact") -> bool:
        return self._excess(other) > 0

    def __ge__(self, other: "Exact") -> bool:
        return self._excess(other) >= 0

    def _excess(self, other: "Exact") -> int:
        """A number with the sign of `self - other`."""
        if self.denominator == other.denominator:
            return self.numerator - other.numerator
        ours = _times(self.numerator, other.denominator)
        return ours - _times(other.numerator, self.denominator)

    def __neg__(self) -> "Ratio":
        return Ratio(-self.numerator, self.denominator)

    def __abs__(self) -> "Ratio":
        return Ratio(abs(self.numerator), self.denominator)

    def __sub__(self, other: "Exact") -> "Ratio":
        if self.denominator == other.denominator:
            return Ratio(self._excess(other), self.denominator)
        return Ratio(self._excess(other), _times(self.denominator, other.denominator))

    def __rsub__(self, other: "Exact") -> "Ratio":
        return -(self - other)

    def __add__(self, other: "Exact") -> "Ratio":
        return self - -other

    def __mul__(self, other: "Exact") -> "Ratio":
        numerator = _times(self.numerator, other.numerator)
        return Ratio(numerator, _times(self.denominator, other.denominator))

    def __truediv__(self, other: "Exact") -> "Ratio":
        return self * _inverse(other)

    def __rtruediv__(self, other: "Exact") -> "Ratio":
        return _inverse(self) * other

    __radd__ = __add__
    __rmul__ = __mul__

    def __hash__(self) -> int:
        return hash(Fraction(self.numerator, self.denominator))

    def __repr__(self) -> str:
        return f"Ratio({fraction_text(self)})"


Exact: TypeAlias = int | Fraction | Ratio
Number: TypeAlias = Exact | float  # a float is never exact


def _times(first: int, second: int) -> int:
    """Python takes a second over two numbers of a million digits, and FLINT a hundredth."""
    if first.bit_length() < _LONG or second.bit_length() < _LONG:
        return first * second
    return int(fmpz(first) * fmpz(second))


def _inverse(number: Exact) -> Ratio:
    if number.numerator == 0:
        raise ZeroDivisionError
    if number.numerator < 0:
        return Ratio(-number.denominator, -number.numerator)
    return Ratio(number.denominator, number.numerator)


def as_float(number: Number) -> float:
    """The nearest float, which is infinite past about 1e308."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def blurred(number: Number) -> float:
    """As a float, which is 0 or 1 only if the number is."""
    value = as_float(number)
    if value in (0, 1) and number != int(value):
        return nextafter(value, 0.5)
    return value


def digits(number: int) -> str:
    """Like `str`, which refuses more than 4,300 digits."""
    return str(number) if number.bit_length() < 2_000 else str(fmpz(number))


def fraction_text(number: Exact) -> str:
    """In lowest terms, and whole however long: "6/11" or "7"."""
    return str(fmpq(number.numerator, number.denominator))
