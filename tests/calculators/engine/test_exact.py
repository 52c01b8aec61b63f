import operator
from fractions import Fraction
from itertools import product

import pytest

from calculators.engine.exact import Ratio

RATIOS = [Ratio(2, 4), Ratio(3, 4), Ratio(-6, 9), Ratio(4, 2)]
OTHERS = [*RATIOS, Fraction(1, 2), Fraction(-5, 3), 2, -1]


def fraction(number):
    return Fraction(number.numerator, number.denominator)


@pytest.mark.parametrize(
    "name", ["eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "mul", "truediv"]
)
def test_a_ratio_acts_as_its_fraction_on_either_side(name):
    rule = getattr(operator, name)
    for pair in product(RATIOS, OTHERS):
        for left, right in (pair, pair[::-1]):
            result = rule(left, right)
            assert result == rule(fraction(left), fraction(right))
            assert result.denominator > 0


def test_a_ratio_of_nothing_is_false_and_no_divisor():
    assert not Ratio(0, 6)
    assert Ratio(1, 6)
    with pytest.raises(ZeroDivisionError):
        1 / Ratio(0, 6)


def test_ratios_over_one_total_keep_it():
    assert (Ratio(1, 36) + Ratio(5, 36) - Ratio(2, 36)).denominator == 36


def test_very_long_ratios_act_as_their_fractions():
    first, second = Fraction(5**9_000, 6**9_000), Fraction(-(3**14_000), 7**8_000)
    ratio = Ratio(*first.as_integer_ratio())
    assert ratio > second
    for ours, expected in (ratio - second, first - second), (ratio * second, first * second):
        assert Fraction(ours.numerator, ours.denominator) == expected
