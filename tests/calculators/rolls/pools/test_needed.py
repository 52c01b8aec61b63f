from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.record import replace
from calculators.rolls.pools.needed import Needed, dice_needed
from calculators.rolls.pools.odds import PoolRoll
from calculators.shared.successes.question import Check
from tests.calculators.rolls.pools.brute_force import pool_rolls


def first_to_reach(roll, most):
    chances = (roll.pool.at_least(dice, roll.check.need) for dice in range(most + 1))
    enough = (Fraction(each.numerator, each.denominator) >= roll.confidence for each in chances)
    return next((dice for dice, reached in enumerate(enough) if reached), None)


@settings(max_examples=150)
@given(pool_rolls(), st.sampled_from(["0", "1/4", "3/4", "9/10", "1"]))
def test_it_finds_the_first_pool_that_reaches_the_confidence(roll, confidence):
    roll = replace(roll, confidence=Fraction(confidence))
    found = dice_needed(roll)
    assert found.more_than is None
    assert found.dice == first_to_reach(roll, 30 if found.dice is None else found.dice)


@pytest.mark.parametrize("explode", [False, True])
@pytest.mark.parametrize("sides", [2, 3, 6])
def test_a_pool_that_breaks_even_is_given_up_only_when_no_number_will_do(sides, explode):
    for limit, need, confidence in product([0, 1, 3], [1, 2], ["0.75", "0.9"]):
        roll = PoolRoll(Check(1, need), sides, sides, "misses", limit, explode, cancel=True)
        roll = replace(roll, confidence=Fraction(confidence))
        assert dice_needed(roll) == Needed(first_to_reach(roll, 40))


def test_meeting_the_confidence_exactly_is_enough():
    coin = PoolRoll(Check(1, 1), sides=2, target=2, confidence=Fraction(3, 4))
    assert dice_needed(coin) == Needed(2)
    assert dice_needed(replace(coin, cancel=True, confidence=Fraction(1, 2))) == Needed(1)


def test_it_looks_past_the_largest_pool():
    assert dice_needed(PoolRoll(Check(1, 1), sides=1000, target=1000)) == Needed(2302)


def test_it_skips_ahead_safely_where_ones_cancel():
    roll = PoolRoll(Check(1, 25), reroll="misses", reroll_limit=1, cancel=True)
    assert dice_needed(roll) == Needed(first_to_reach(roll, 250))


def test_it_says_how_far_it_looked_when_it_gives_up():
    found = dice_needed(PoolRoll(Check(1, 100_000)))
    assert found.dice is None
    assert found.more_than > 200
