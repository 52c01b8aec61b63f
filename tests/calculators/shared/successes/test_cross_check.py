import pytest
from hypothesis import given, settings

from calculators.engine.pool import at_least_rows
from calculators.record import replace
from calculators.rolls.pools import simulation as pools
from calculators.rolls.seafall import simulation as seafall
from calculators.rolls.seafall.odds import Endeavour
from calculators.rolls.seafall.report import report
from calculators.shared.successes.cross_check import with_simulation
from calculators.shared.successes.question import Check
from tests.calculators.rolls.pools.brute_force import pool_rolls
from tests.calculators.rolls.seafall.test_odds import endeavours

TRIALS = 20_000
SIZES, NEEDS = range(6), range(-2, 8)


def assert_agrees(question, rules):
    question = replace(question, check=replace(question.check, trials=TRIALS))
    _, counts = rules.simulation(question).count(0, 0, SIZES, NEEDS)
    for simulated, exact in zip(counts, at_least_rows(question.pool, SIZES, NEEDS), strict=True):
        assert [n / TRIALS for n in simulated] == pytest.approx([*map(float, exact)], abs=0.018)


@settings(max_examples=150)
@given(pool_rolls())
def test_rolled_pools_agree_with_the_exact_ones(roll):
    assert_agrees(roll, pools)


@given(endeavours)
def test_rolled_endeavours_agree_with_the_exact_ones(endeavour):
    assert_agrees(endeavour, seafall)


def test_rolling_other_rules_shows_as_a_gap():
    check = Check(4, 3, trials=10_000)
    other = seafall.simulation(Endeavour(check, weak="reroll"))
    assert "so the two agree" in report(Endeavour(check)).notes[-1].text
    endeavour = Endeavour(check)
    mismatched = with_simulation(report(endeavour), check, endeavour.pool, other)
    assert "Try another seed" in mismatched.notes[-1].text


@pytest.mark.parametrize("calculator", ["seafall", "pools"])
def test_a_link_fixes_the_rolls(ask, calculator):
    first = ask(calculator, trials=1000, seed=7)
    assert first == ask(calculator, trials=1000, seed=7)
    assert (
        first["tables"]["simulated"] != ask(calculator, trials=1000, seed=8)["tables"]["simulated"]
    )
    elsewhere = ask(calculator, trials=1000, seed=7, min_dice=16, max_dice=30)
    assert elsewhere["answers"]["simulated"] == first["answers"]["simulated"]


def test_a_simulated_answer_is_never_exact(ask):
    simulated = ask("seafall", need=9, trials=100)["answers"]["simulated"]
    assert (simulated["value"], simulated["exact"]) == (0, None)
    assert simulated["error"] == pytest.approx(0.037, abs=0.001)


def test_too_many_dice_to_roll_are_refused_at_the_trials(refusal):
    error = refusal("pools", dice=200, explode=1, trials=1_000_000)
    assert (error["field"], error["code"]) == ("trials", "too_large")
