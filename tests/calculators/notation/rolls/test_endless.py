from fractions import Fraction

import pytest
from hypothesis import assume, given

from calculators.engine.budget import budget
from calculators.notation.rolls import evaluate, parse_roll
from tests.calculators.notation.rolls import brute_force


def endless(text, **options):
    with budget():
        return evaluate(parse_roll(text), **options)


def chances(distribution):
    return {outcome: Fraction(weight, distribution.total) for outcome, weight in distribution}


def distance(first, second):
    first, second = chances(first), chances(second)
    return sum(abs(first.get(each, 0) - second.get(each, 0)) for each in first | second) / 2


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6!", "21/5"),
        ("d6!p", "4"),
        ("d10e>=9", "55/8"),
        ("d2!", "3"),
        ("4dF!", "0"),
        ("1000d6!", "4200"),
        ("d6!*d6!", "441/25"),
        ("d6!*1000000", "4200000"),
        ("(d6!)d6", "147/10"),
        ("(d4)d6!", "21/2"),
        ("d2!+d100!", "5347/99"),
        ("5d10!cs>=8", "5/3"),
        ("8d5!!kl7+8d5!!kh1", "30"),
        ("8d5!!kh7+8d5!!kl1", "30"),
    ],
)
def test_the_true_mean_lies_within_the_stated_error(text, mean):
    result = endless(text)
    assert abs(result.distribution.mean() - Fraction(mean)) <= result.errors.mean < 1e-13


def test_the_true_variance_lies_within_the_stated_error():
    result = endless("3d6!")
    mean = result.distribution.mean()
    found = sum((total - mean) ** 2 * p for total, p in chances(result.distribution).items())
    assert abs(found - 3 * Fraction(266, 25)) <= result.errors.variance <= 1e-13


@pytest.mark.parametrize(
    "text",
    [
        "d6!",
        "3d4!p",
        "2d6rr1!",
        "3d6!!kh2",
        "5d5!!kl4",
        "3d6!kh2",
        "3d4!dl1",
        "4d4kh2!",
        "d4!*100+d6!",
        "d6!-d4!",
        "max(d4!, d6!)/3",
        "{d4!, d6!, d8}kh2",
        "(d4!)>=400",
        "(d4!)d2",
    ],
)
def test_following_explosions_further_finds_only_what_was_allowed_for(text):
    usual, finer = endless(text), endless(text, bits=250)
    assert distance(usual.distribution, finer.distribution) <= usual.error
    assert set(usual.distribution.outcomes) <= set(finer.distribution.outcomes)
    missed = set(finer.distribution.outcomes) - set(usual.distribution.outcomes)
    assert all(total in usual.unseen for total in missed)


@given(brute_force.dice(depth=0))
def test_deeper_house_rules_close_in_on_endless_dice(case):
    assume("!" in case.text.replace("!=", "") and "900" not in case.text)
    roll = parse_roll(case.text)
    shallow, deep, limit = (evaluate(roll, depth).distribution for depth in (8, 16, None))
    assert distance(deep, limit) <= distance(shallow, deep) + 1e-15


def test_a_depth_or_an_explosion_that_cannot_go_on_is_exact():
    assert endless("d6!", depth=9).error == 0
    assert endless("0d6!").error == 0
    assert endless("d6e7").error == 0
