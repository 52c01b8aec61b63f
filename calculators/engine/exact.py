"""Numbers as they leave the engine."""

from fractions import Fraction
from typing import TypeAlias

from flint import fmpq, fmpz


class Ratio:
    """A weight over a total, not reduced: a gcd for every cell would cost more than the table."""

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ratio | Fraction | int):
            return NotImplemented
        return self.numerator * other.denominator == other.numerator * self.denominator

    def __hash__(self) -> int:
        return hash(Fraction(self.numerator, self.denominator))

    def __repr__(self) -> str:
        return f"Ratio({fraction_text(self)})"


Exact: TypeAlias = int | Fraction | Ratio
Number: TypeAlias = Exact | float  # a float is never exact


def digits(number: int) -> str:
    """Like `str`, which refuses more than 4,300 digits."""
    return str(number) if number.bit_length() < 2_000 else str(fmpz(number))


def fraction_text(number: Exact) -> str:
    """In lowest terms, and whole however long: "6/11" or "7"."""
    return str(fmpq(number.numerator, number.denominator))
