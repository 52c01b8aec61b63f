"""The two kinds of number that the solver works in, with the price and the error of each.

Nothing is ever subtracted in floats, so every result has a small relative error, which counting
the roundings bounds.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import fsum, inf, nextafter
from typing import Any, TypeAlias, TypeVar

from flint import fmpq

from calculators.engine.budget import fraction_steps, spend
from calculators.engine.chain.graph import Node
from calculators.engine.chain.rules import Amount
from calculators.engine.refusal import TooLarge

EXACT_STEPS = 1_500_000  # what one answer may spend on fractions before it turns to floats
ROUNDING = 2.0**-52  # twice the most that one operation is off by, to cover errors of errors
TINY = 1e-150  # stands for any smaller chance; the product of two is still a float
MAKES_WHOLE = 2.0**560  # times any float from `TINY` up, is exactly a whole number
_UNDERFLOW = 1e-100  # more than all that is lost or gained below `TINY`
_TELLING_BITS = 1_200  # of a total. The rest slows a division, and is too small for any float
ALMOST_ONE = nextafter(1, 0)

Scalar: TypeAlias = Any  # an fmpq under `Fractions`, and a float under `Floats`
Figure: TypeAlias = Fraction | float  # the float is `Rounded`, or else infinite
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Rounded(float):
    """A float that is within `error` of the truth. Arithmetic on it gives a plain float."""

    error: float

    def __new__(cls, value: float, error: float = 0) -> "Rounded":
        number = super().__new__(cls, value)
        number.error = error
        return number


def error_of(figure: Figure | None) -> float:
    """The most by which one of the solver's answers is off: 0 if it is exact."""
    if isinstance(figure, Rounded):
        return figure.error
    return 0


def rational(amount: Amount) -> fmpq:
    if isinstance(amount, int):
        return fmpq(amount)
    return fmpq(amount.numerator, amount.denominator)


def fraction(number: fmpq) -> Fraction:
    spend(fraction_steps(number.height_bits()))
    return Fraction(int(number.p), int(number.q))


def rational_steps(bits: float) -> float:
    """Multiplying an fmpq of this size by a weight, and adding it to another."""
    return 5 + bits / 45 + bits * bits / 500_000


def out_of_range() -> TooLarge:
    return TooLarge(
        "This question is too large: its numbers are too long for fractions and too extreme "
        "for decimals. Try smaller numbers."
    )


class Exploded(Exception):
    """Fractions have used up their share of the work."""


class Fractions:
    """Exact numbers, until they have cost `steps`."""

    zero = fmpq(0)

    def __init__(self, steps: float = inf) -> None:
        self.most = steps
        self.spent = 0.0

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.most:
            raise Exploded
        spend(steps)

    def steps(self, like: Scalar) -> float:
        """The price of one multiplication and addition of numbers as long as `like`."""
        return rational_steps(like.height_bits())

    def work(self, operations: int, like: Scalar, roundings: int = 0) -> None:
        """Pay for so many of those. In floats each is a rounding, and `roundings` adds more."""
        self.spend(12 + operations * rational_steps(like.height_bits()))

    def weights(self, node: Node) -> Sequence[Scalar]:
        return node.weights

    def weight(self, amount: Amount, node: Node) -> Scalar:
        """`amount`, on the same scale as `weights(node)`."""
        return rational(amount)

    def ratio(self, amount: Amount, total: int = 1) -> Scalar:
        return rational(amount) / total

    def sum(self, numbers: Iterable[Scalar]) -> Scalar:
        return sum(numbers, self.zero)

    def figure(self, number: Scalar) -> Figure:
        return fraction(number)

    def uncertain(self, chance: Scalar) -> Figure:
        """The figure for a chance that is known to be neither impossible nor certain."""
        return fraction(chance)

    def shares(self, chances: Mapping[Key, Scalar]) -> dict[Key, Figure]:
        """The figures for all the outcomes that are possible, whose chances add up to 1."""
        return {key: fraction(chance) for key, chance in chances.items()}


class Floats:
    """The same methods in floats. Weights become chances, since they may be too large."""

    zero = 0.0

    def __init__(self, roundings: int = 4) -> None:
        self.roundings = roundings

    def spend(self, steps: float) -> None:
        spend(steps)

    def steps(self, like: Scalar) -> float:
        return 2

    def work(self, operations: int, like: Scalar, roundings: int = 0) -> None:
        if not like < 1 / _UNDERFLOW:
            raise out_of_range()
        self.roundings += operations + 4 + roundings
        spend(15 + 2 * operations)

    def weights(self, node: Node) -> Sequence[Scalar]:
        total = node.total
        if (cut := total.bit_length() - _TELLING_BITS) > 0:
            return [(weight >> cut) / (total >> cut) for weight in node.weights]
        return [weight / total for weight in node.weights]

    def weight(self, amount: Amount, node: Node) -> Scalar:
        return self.ratio(amount, node.total)

    def ratio(self, amount: Amount, total: int = 1) -> Scalar:
        try:
            return amount.numerator / (amount.denominator * total)
        except OverflowError:
            raise out_of_range() from None

    def sum(self, numbers: Iterable[Scalar]) -> Scalar:
        return fsum(numbers)

    def figure(self, number: Scalar) -> Figure:
        if not number < 1 / _UNDERFLOW:
            raise out_of_range()
        spend(15)
        return Rounded(number, number * self.roundings * ROUNDING + _UNDERFLOW)

    def uncertain(self, chance: Scalar) -> Figure:
        return self.figure(min(max(chance, TINY), ALMOST_ONE))

    def shares(self, chances: Mapping[Key, Scalar]) -> dict[Key, Figure]:
        if len(chances) == 1:
            return dict.fromkeys(chances, Fraction(1))
        return {key: self.uncertain(chance) for key, chance in chances.items()}


Arithmetic: TypeAlias = Fractions | Floats


def exactly_if_cheap(solve: Callable[[Arithmetic], Result], steps: float) -> Result:
    """Solve in fractions or, if that takes more than `steps`, over again in floats."""
    fractions = Fractions(steps)
    with suppress(Exploded):
        result = solve(fractions)
        fractions.most = inf  # what is solved can be read for as long as the budget lasts
        return result
    try:
        return solve(Floats())
    except ZeroDivisionError:  # a way out so unlikely that it underflowed
        raise out_of_range() from None
