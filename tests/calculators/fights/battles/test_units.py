from fractions import Fraction

import pytest

from calculators.engine.refusal import Ambiguous, Invalid, TooLarge
from calculators.fights.battles.units import Unit, read_unit


def test_a_full_row_is_read():
    assert read_unit("1 war sun: 80%, 3 dice, 2 lives") == Unit(1, "war sun", Fraction(4, 5), 3, 2)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("3 infantry: 2/6", "3 infantry: 2/6"),
        ("3 infantry:1 / 3", "3 infantry: 1/3"),
        ("3x infantry : 0,25", "3 infantry: 1/4"),
        ("infantry x3: .2", "3 infantry: 20%"),
        ("3 infantry 1/6", "3 infantry: 1/6"),
        ("tank: 50 %", "1 tank: 1/2"),
        ("0 tank: 0", "0 tank: 0%"),
        ("1,000 orc: 100%", "1000 orc: 100%"),
        ("2: 6/6", "2 unit: 100%"),
        ("2 88mm gun: 1/6", "2 88mm gun: 1/6"),
        ("2 x-wing: 1/6", "2 x-wing: 1/6"),
        ("2 x wing: 1/6", "2 x wing: 1/6"),
        ("2 mech: 0,5, 2 Lives", "2 mech: 1/2, 2 lives"),
        ("1 sun: 2 lives; 3 DICE; 8/10", "1 sun: 8/10, 3 dice, 2 lives"),
        ("1 sun: 1/6,3 dice,1 life", "1 sun: 1/6, 3 dice"),
        ("1 sun: 1/6,100 dice", "1 sun: 1/6, 100 dice"),
        ("1 sun: 1/6, 1,000 lives", "1 sun: 1/6, 1000 lives"),
        ("1 sun: 1/6,1,000 lives", "1 sun: 1/6, 1000 lives"),
        ("1 sun: 2 shots 50% 3hp", "1 sun: 1/2, 2 dice, 3 lives"),
        ("tanks (3): 3/6", "3 tanks: 3/6"),
        ("1 tanks (3): 3/6", "1 tanks (3): 3/6"),
        ('3 "101 airborne": 1/6', '3 "101 airborne": 1/6'),
        ("3 “tank”: 3/6", "3 tank: 3/6"),
        ("ship: 1/6, cannot hit sub (a, b)", "1 ship: 1/6, cannot hit sub (a, b)"),
        ('2 6" gun: 1/6', '2 6" gun: 1/6'),
        ("3 orcs@gate: 1/6", "3 orcs@gate: 1/6"),
        ("@gate: 1/6", "1 @gate: 1/6"),
        ("1 wall: 0, 0 dice", "1 wall: 0%, 0 dice"),
    ],
)
def test_rows_as_people_type_them_have_one_spelling(typed, canonical):
    assert str(read_unit(typed)) == canonical
    assert read_unit(canonical) == read_unit(typed)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("3 infantry: 1", ("3 infantry: 1/6", "3 infantry: 100%")),
        ("2 tank: 3/3, 2 lives", ("2 tank: 3/6, 2 lives", "2 tank: 100%, 2 lives")),
        ("3tank: 3/6", ("3 tank: 3/6", "1 3tank: 3/6")),
    ],
)
def test_two_readings_are_both_suggested(typed, readings):
    with pytest.raises(Ambiguous) as refusal:
        read_unit(typed)
    assert refusal.value.suggestions == readings
    assert len({read_unit(reading) for reading in readings}) == 2


@pytest.mark.parametrize(
    ("typed", "chances"),
    [("2", ["2/6", "9/10"]), ("7+", ["4/10"]), ("hits on 5+", ["2/6", "6/10"]), ("80", ["80%"])],
)
def test_a_face_or_a_bare_percentage_gets_suggestions(typed, chances):
    with pytest.raises(Invalid) as refusal:
        read_unit(f"1 ship: {typed}")
    assert refusal.value.suggestions == tuple(f"1 ship: {chance}" for chance in chances)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 infantry", "chance to hit"),
        ("3 infantry:", "missing"),
        ("3 2 infantry: 1/6", "one count"),
        ("3 infantry: 7/6", "between 0 and 1"),
        ("3 infantry: 1/0", "zero"),
        ("-3 infantry: 1/6", "negative"),
        ("2.5 infantry: 1/6", "whole number"),
        ("1 ship: 1/6, 0 lives", "at least 1 life"),
        ("1 ship: 1/6, 1.5 lives", "whole number"),
        ("1 ship: 1/6, 2 dice, 3 dice", "twice"),
        ("1 ship: 1/6, 2 shields", "2 shields"),
        ("3 infantry: 1/6, 2 tank: 3/6", "row of its own"),
        ("1 ship: 1/6, cannot hit sub (old, cost 5", "brackets in “cannot hit sub .old, cost 5”"),
        ("1 ship: 1/6, cannot hit sub), cost 5", "brackets in “cannot hit sub.”"),
    ],
)
def test_a_bad_row_names_its_cause(typed, cause):
    with pytest.raises(Invalid, match=cause):
        read_unit(typed)


@pytest.mark.parametrize("typed", ["9999999 orc: 1/6", "1 orc: 1/" + "9" * 400])
def test_extremes_are_too_large(typed):
    with pytest.raises(TooLarge):
        read_unit(typed)
