from fractions import Fraction
from itertools import product
from math import comb

import pytest
from hypothesis import given, settings

from calculators.engine.pool import at_least_rows
from calculators.record import replace
from calculators.rolls.pools.odds import PoolRoll
from calculators.shared.successes.question import Check
from tests.calculators.rolls.pools.brute_force import at_least, net_below, pool_rolls

SWITCHES = [*product([False, True], repeat=3)]


@pytest.mark.parametrize(("explode", "double", "cancel"), SWITCHES)
@pytest.mark.parametrize("reroll", ["none", "ones", "misses"])
def test_every_combination_of_options_matches_brute_force(reroll, explode, double, cancel):
    dice = [(2, 1), (2, 2), (4, 1), (4, 3), (4, 4)]
    for (sides, target), limit, against in product(dice, [None, 0, 1, 2], [0, 1]):
        roll = PoolRoll(Check(3, 2), sides, target, reroll, limit, explode, double, cancel, against)
        found = roll.pool.successes(3, 4)
        below = {net: Fraction(weight, found.total) for net, weight in found if net < 4}
        assert below == net_below(roll, 4), roll


@settings(max_examples=200)
@given(pool_rolls())
def test_the_chance_matches_brute_force(roll):
    assert roll.enough == at_least(roll, roll.check.need)


@given(pool_rolls(most_dice=3))
def test_the_mean_matches_brute_force(roll):
    results = net_below(roll, 90 if roll.explode else 7)
    assert roll.mean == pytest.approx(sum(net * p for net, p in results.items()), abs=1e-8)


@given(pool_rolls())
def test_the_heatmap_agrees_with_single_questions(roll):
    sizes, needs = range(5), range(roll.check.need - 2, roll.check.need + 3)
    expected = [[roll.pool.at_least(dice, need) for need in needs] for dice in sizes]
    assert at_least_rows(roll.pool, sizes, needs) == expected


def test_an_exploding_pool_is_listed_until_the_rest_is_negligible():
    roll = PoolRoll(Check(20, 1), sides=2, target=2, explode=True)
    successes, last = roll.successes()
    assert float(successes.at_least(last + 1)) < 1e-12 <= float(successes.at_least(last))
    assert successes.exactly(last) == Fraction(comb(19 + last, last), 2 ** (20 + last))


def test_an_easier_target_does_not_help_the_opposing_dice():
    roll = PoolRoll(Check(3, 1), against=2)
    assert roll.with_easier_target() == replace(roll, target=4, against_target=5)
