"""Holds a watch's merged outcomes to a list of every roll and every hand."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.engine.budget import budget
from calculators.engine.refusal import Invalid, TooLarge
from calculators.notation.conditions import parse_condition
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.faces import Face
from calculators.notation.rows.dice import DiceRow, parse_dice_row
from calculators.shared.symbols.odds import Handful
from calculators.shared.symbols.watch import Watch
from tests.calculators.shared.symbols.test_odds import brute_force, expressions, face_lists

ALL_SYMBOLS = parse_dice_row("0: a+b+ace")


def with_every_symbol(name, faces):
    """The conditions may name symbols that these faces lack."""
    entry = ALL_SYMBOLS.faces.entries[0]
    unused = type(entry)(entry.content, entry.weight * 0)
    return DiceRow(1, name, type(faces)((*faces.entries, unused)))


def verdicts(watch, weighted, target, condition):
    def attempt(read, seen):
        try:
            return read(seen, ())
        except DividesByZero:
            return None

    found = Counter()
    for seen, weight in weighted:
        holds = attempt(watch.reader(condition), seen)
        found[holds and bool(holds), attempt(watch.reader(target), seen)] += weight
    return found


@settings(max_examples=80)
@given(face_lists(4), face_lists(3), expressions(["", "p.", "q."]), expressions(["", "q."]))
def test_two_goes_agree_with_every_roll(first, second, target, condition):
    rows = (with_every_symbol("p", first), with_every_symbol("q", second))
    watch = Watch(rows, tests=[condition], values=[target])
    both = watch.combined(watch.rolled((2, 1)), watch.rolled((1, 1)))
    expected = brute_force(Handful(rows), (3, 2), target, condition)
    assert verdicts(watch, both.items(), target, condition) == expected
    assert verdicts(watch, watch.rolled((3, 2), True).items(), target, condition) == expected


@settings(max_examples=80)
@given(face_lists(5), st.integers(0, 3), expressions([""]), expressions([""]))
def test_one_draw_after_another_agrees_with_every_hand(bag, count, target, condition):
    rows = (with_every_symbol("", bag),)
    count = min(count, bag.size - 1)
    watch = Watch(rows, tests=[condition], values=[target])
    hands = [
        (watch.together(seen, more), ways * more_ways)
        for (seen, left), ways in watch.drawn(watch.full_bag, count).items()
        for (more, _), more_ways in watch.drawn(left).items()
    ]
    expected = brute_force(Handful(rows, replace=False), [count + 1], target, condition)
    in_each_order = {verdict: ways * (count + 1) for verdict, ways in expected.items()}
    assert verdicts(watch, hands, target, condition) == in_each_order


def test_outcomes_are_merged_to_what_is_asked():
    watch = Watch([parse_dice_row("5d6")], tests=[parse_condition("count(1) + count(5) >= 1")])
    assert sorted(watch.rolled().values()) == [4**5, 6**5 - 4**5]


def test_a_stake_adds_to_the_total_alone_and_a_symbol_hides_an_extra_name():
    value = parse_condition("total * 100 + highest * 10 + turn + saves")
    watch = Watch([parse_dice_row("1, 2, turn")], values=[value], extra=["turn", "saves"])
    seen = watch.together(watch.stake(7), watch.showing([Face(2)]))
    assert watch.reader(value)(seen, [5, 3]) == 923


def test_a_short_bag_gives_all_that_it_has():
    watch = Watch([parse_dice_row("1, 1, 2, 3")], apart=[parse_condition("total = 1")])
    assert watch.full_bag == (2, 2)
    assert watch.drawn(watch.without([Face(3)]), 9) == {((), (0, 0)): 1}
    assert sum(watch.drawn(watch.full_bag, 2).values()) == len([*combinations(range(4), 2)])
    with pytest.raises(Invalid, match="does not hold that many"):
        watch.without([Face(3), Face(3)])


def test_the_long_weights_that_a_roll_keeps_are_paid_for():
    """The arithmetic alone would fit, and keep 700 MB."""
    watch = Watch([parse_dice_row("60000d8")])
    with budget(), pytest.raises(TooLarge):
        watch.rolled()
