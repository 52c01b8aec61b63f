from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.engine.budget import budget
from calculators.engine.refusal import Invalid, TooLarge
from calculators.notation.rolls import evaluate, parse_roll
from calculators.notation.rolls.spans import span_of
from tests.calculators.notation.rolls import brute_force

d4, d6, d8, d10, d20 = map(icepool.d, (4, 6, 8, 10, 20))


def odds(text, depth=None):
    with budget():
        distribution = evaluate(parse_roll(text), depth).distribution
    assert distribution.total == sum(distribution.weights)
    return {outcome: Fraction(weight, distribution.total) for outcome, weight in distribution}


def mean(text, depth=None):
    return sum(outcome * chance for outcome, chance in odds(text, depth).items())


@pytest.mark.parametrize("cases", [brute_force.dice, brute_force.rolls])
@given(data=st.data(), depth=st.sampled_from([1, 2, 0]))
def test_random_rolls_agree_with_brute_force(cases, data, depth):
    text, expected = data.draw(cases(depth))
    assert odds(text, depth) == expected
    roll = parse_roll(text)
    assert parse_roll(str(roll)).root == roll.root
    span = span_of(roll.root, lambda _: depth)
    assert min(expected) in span
    assert max(expected) in span


@pytest.mark.parametrize(
    ("text", "depth", "peer"),
    [
        ("30d6", None, lambda: 30 @ d6),
        ("12d20kh5", None, lambda: d20.highest(12, 5)),
        ("9d8kl4", None, lambda: d8.lowest(9, 4)),
        ("9d10dh3dl3", None, lambda: d10.middle(9, 3)),
        ("6d10!!kh3", 4, lambda: d10.explode(depth=4).highest(6, 3)),
        ("5d6!", 5, lambda: 5 @ d6.explode(depth=5)),
        ("3d10e>=8", 6, lambda: 3 @ d10.explode([8, 9, 10], depth=6)),
        ("7d6ro<=2kh4", None, lambda: d6.reroll([1, 2], depth=1).highest(7, 4)),
        ("{d20, d10, d8, d8, d4}kh3", None, lambda: icepool.highest(d20, d10, d8, d8, d4, keep=3)),
        ("(3d4)d8", None, lambda: (3 @ d4) @ d8),
        ("(2d4)dF", None, lambda: (2 @ d4) @ icepool.Die([-1, 0, 1])),
        ("10d{1,1000,1000000}", None, lambda: 10 @ icepool.Die([1, 1000, 10**6])),
        ("5d{1,1000,1000000}kh3", None, lambda: icepool.Die([1, 1000, 10**6]).highest(5, 3)),
    ],
)
def test_larger_rolls_agree_with_icepool(text, depth, peer):
    die = peer()
    assert odds(text, depth) == {each: die.probability(each) for each in die.outcomes()}


@pytest.mark.parametrize(
    ("text", "depth", "expected"),
    [
        ("4d6kh3", None, "15869/1296"),
        ("2d6ro<=2", None, "25/3"),
        ("d4rr1rr4", None, "5/2"),
        ("d6!", 2, "301/72"),
        ("d6!", 0, "7/2"),
        ("2d6!!kh1", 3, "9730889/1679616"),
        ("3d6!kh2", 2, "1253/144"),
        ("5d10cs>=8", None, "3/2"),
        ("5d10>=8f1", None, "1"),
        ("(d4)d6", None, "35/4"),
        ("{d8, d6, d4}kh2", None, "69/8"),
        ("8d6/2", None, "55/4"),
        ("-7/2", None, "-4"),
        ("0d6", None, "0"),
        ("2d6kh5", None, "7"),
        ("d%", None, "101/2"),
        ("d{25% 0, 75% 4}", None, "3"),
        ("d6*1000000+d4", None, "7000005/2"),
        ("50d{1..6, 1000000}", None, "50001050/7"),
    ],
)
def test_known_means(text, depth, expected):
    assert mean(text, depth) == Fraction(expected)


def test_conditions_in_a_row_reroll_a_die_only_once():
    assert odds("d6ro1ro2") == odds("d6ro<=2")


def test_an_added_die_is_not_rerolled_by_an_earlier_modifier():
    assert odds("d6rr1!", 1)[7] == Fraction(1, 5) * Fraction(1, 6)


def test_the_deepest_nesting_and_the_longest_chains_are_answered():
    nested = "d2"
    for _ in range(31):
        nested = f"1>0+1*-({nested})d2kh1"
    assert set(odds(nested)) <= {0, 1}
    assert mean("+".join(["d6"] * 333)) == Fraction(333 * 7, 2)
    assert odds("-" * 997 + "d2") == {-1: 0.5, -2: 0.5}
    assert odds("*".join("1" * 500)) == {1: 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6/(d2-1)", "divide by zero"),
        ("d6/(d6!-1001)", "divide by zero"),
        ("(d4-2)d6", "negative"),
        ("(1000-d6!)d2", "negative"),
    ],
)
def test_rolls_that_can_go_wrong_are_invalid(text, cause):
    with pytest.raises(Invalid, match=cause):
        odds(text)


@pytest.mark.parametrize(
    "text",
    [
        "((99d99)d99)d99",
        "1000000d1000000",
        "1000000d6kh3000",
        "1000000d{1,2,1000000}",
        "(1000000*1000000)d6",
        "d6*999999999999999*999999999999999",
        "*".join(["d2!"] * 200),
        "d{1, 2 x999999999999999}!",
    ],
)
def test_oversized_rolls_are_refused_before_much_is_spent(text):
    with budget() as account, pytest.raises(TooLarge):
        evaluate(parse_roll(text))
    assert account.spent < 3_000_000
