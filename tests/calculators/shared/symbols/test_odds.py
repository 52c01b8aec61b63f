"""Holds the tracked, merged and capped counting to a list of every roll and every hand."""

from collections import Counter
from itertools import combinations, product
from math import prod
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.engine import packed_sweep
from calculators.notation.conditions import parse_condition
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.hands import measure
from calculators.notation.rows.dice import DiceRow, parse_dice_row
from calculators.shared.symbols.odds import Handful, Odds

FACES = [
    "a",
    "b",
    "a*2",
    "a+b",
    "blank",
    "-1",
    "0",
    "1",
    "2",
    "3",
    "4",
    "2+a",
    "13",
    "14",
    "14+ace",
]
WORDS = ["a", "b", "blank", "total", "highest", "lowest", "alike", "run", "count(2)", "sets(2)"]
WORDS += ["highest(2)", "lowest(2)", "lowest(1)", "highest(3)"]
RELATIONS = st.sampled_from(["=", "!=", "<", "<=", ">", ">="])

entries = st.builds("{} x{}".format, st.sampled_from(FACES), st.integers(1, 2))
constants = st.integers(-2, 5).map(str)


def face_lists(most):
    return st.lists(entries, min_size=1, max_size=most).map(", ".join).map(parse_faces)


def expressions(scopes):
    names = st.builds(str.__add__, st.sampled_from(scopes), st.sampled_from(WORDS))
    tests = st.builds("({} {} {})".format, names, RELATIONS, constants)

    def larger(parts):
        signs = st.sampled_from(["+", "-", "*", "/", "and", "or"])
        return st.one_of(
            st.builds("({} {} {})".format, parts, signs | RELATIONS, parts),
            st.builds("({} {} {} {} {})".format, parts, RELATIONS, parts, RELATIONS, constants),
            st.builds("({} {} {})".format, constants, RELATIONS, parts),
            st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts),
            st.builds("({}({}))".format, st.sampled_from(["not", "-", "abs", "odd"]), parts),
            st.builds("{}({}, {}, {})".format, st.sampled_from(["if", "pick"]), *[parts] * 3),
            st.builds("({} in {{{}, 2..3}})".format, parts, constants),
        )

    return st.recursive(names | tests | constants, larger, max_leaves=4).map(parse_condition)


def hands(row, count, replace):
    """Every roll or hand of one row, with its weight."""
    weights = row.faces.weights
    if replace:
        return [(hand, prod(map(weights.get, hand))) for hand in product(weights, repeat=count)]
    return [(hand, 1) for hand in combinations(Counter(weights).elements(), count)]


def brute_force(handful, counts, target, condition):
    def evaluate(expression, shown):
        values = [
            measure(name, [face for row, face in shown if name.row in ("", row)])
            for name in expression.names
        ]
        try:
            return expression.evaluate(values)
        except DividesByZero:
            return None

    weights = Counter()
    for parts in product(*map(hands, handful.rows, counts, [handful.replace] * len(counts))):
        shown = [
            (row.name, f) for row, (hand, _) in zip(handful.rows, parts, strict=True) for f in hand
        ]
        holds = evaluate(condition, shown)
        verdict = (holds if holds is None else bool(holds), evaluate(target, shown))
        weights[verdict] += prod(weight for _, weight in parts)
    return weights


def assert_agrees(handful, ranges, target, condition):
    """Both with the sweep for a few dice or cards, and with the one for many."""
    expected = {each: brute_force(handful, each, target, condition) for each in product(*ranges)}
    for longest in (packed_sweep.LONGEST, 0):
        with patch.object(packed_sweep, "LONGEST", longest):
            found = Odds(handful, target.root, condition.root).over(ranges)
        assert [*found] == [*expected]
        assert {counts: outcomes.weights for counts, outcomes in found.items()} == expected


def some_counts(most):
    return st.builds(lambda a, b: range(min(a, b), max(a, b) + 1), *[st.integers(0, most)] * 2)


ALWAYS = parse_condition("1")


@settings(max_examples=200)
@given(
    face_lists(4),
    face_lists(3),
    st.tuples(some_counts(3), some_counts(2)),
    expressions(["", "", "p.", "q."]),
    st.just(ALWAYS) | expressions(["", "q."]),
)
def test_dice_agree_with_every_roll(first, second, ranges, target, condition):
    handful = Handful((DiceRow(1, "p", first), DiceRow(1, "q", second)))
    assert_agrees(handful, ranges, target, condition)


@settings(max_examples=200)
@given(face_lists(6), st.data(), expressions([""]), st.just(ALWAYS) | expressions([""]))
def test_draws_agree_with_every_hand(bag, data, target, condition):
    drawn = data.draw(some_counts(min(bag.size, 6)))
    assert_agrees(Handful((DiceRow(1, "", bag),), replace=False), [drawn], target, condition)


@pytest.mark.parametrize("others", ["", ", 1", ", 14", ", 0, 15", ", 0, 1, 15", ", 14+ace"])
@pytest.mark.parametrize("text", ["run", "run >= 13", "run * 10 + alike"])
def test_an_ace_is_high_or_low_but_never_both(others, text):
    bag = parse_faces(f"2..13, 14+ace{others}")
    handful = Handful((DiceRow(1, "", bag),), replace=False)
    assert_agrees(handful, [range(bag.size - 2, bag.size + 1)], parse_condition(text), ALWAYS)


@pytest.mark.parametrize(
    "text", ["a - 2 * b + total", "a * b", "a >= 3", "a + b in 50..70", "total > -3 and a > b"]
)
def test_many_dice_at_once_agree_with_adding_them_one_by_one(text):
    handful = Handful(
        (parse_dice_row("40 p: 2 a, b, a+b, blank"), parse_dice_row("9 q: -1, a*2, 1"))
    )
    target = parse_condition(text).root
    one_by_one = Odds(handful, target).over([range(41), range(9, 10)])[40, 9]
    assert Odds(handful, target).outcomes() == one_by_one


def test_many_dice_against_a_low_threshold_agree_with_their_whole_spread():
    handful = Handful((parse_dice_row("200 p: a, a*2, 30 blank"), parse_dice_row("99 q: a, 70 b")))
    spread = Odds(handful, parse_condition("a").root).outcomes().given()
    event = Odds(handful, parse_condition("a >= 3").root).outcomes().given()
    assert event.exactly(1) == spread.at_least(3)


@pytest.mark.parametrize(
    "value", ["highest - lowest", "x.highest * 10 + y.lowest", "highest > 3 and lowest < 2"]
)
def test_two_peaks_agree_with_every_roll(value):
    handful = Handful((parse_dice_row("3 x: 1, 2 x2, 5, a"), parse_dice_row("3 y: -1, 4, blank")))
    target, always = parse_condition(value), parse_condition("1")
    for counts, outcomes in Odds(handful, target.root).over([range(1, 4), range(2, 4)]).items():
        assert dict(outcomes.weights) == brute_force(handful, counts, target, always)
