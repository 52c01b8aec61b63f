from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.engine.refusal import Ambiguous, Invalid, TooLarge
from calculators.notation.typed import read_chance, read_whole, tidy, write_chance


@pytest.mark.parametrize(
    "text",
    ["1000", " 1,000 ", "1 000", "1\u00a0000", "1'000", "+1000", "1000.0", "１０００", "01000"],
)
def test_a_whole_number_is_read_as_people_type_it(text):
    assert read_whole(tidy(text)) == 1000


@pytest.mark.parametrize("text", ["-3", "−3", "– 3"])
def test_any_dash_is_a_minus(text):
    assert read_whole(tidy(text)) == -3


@pytest.mark.parametrize("text", ["six", "1,5", "2.5", "1 2", "1e3", "1_000", "2²", "0,100", "-"])
def test_what_is_not_a_whole_number_is_refused(text):
    with pytest.raises(Invalid, match="not a whole number"):
        read_whole(tidy(text))


def test_a_point_before_three_digits_is_ambiguous():
    with pytest.raises(Ambiguous) as refused:
        read_whole("1.000")
    assert refused.value.suggestions == ("1000", "1")


@pytest.mark.parametrize(
    "text", ["1/4", "1 / 4", "0.25", "0,25", ".25", "0,250", "25%", "25 %", "1 in 4", "¼"]
)
def test_a_chance_is_read_as_people_type_it(text):
    assert read_chance(tidy(text)) == Fraction(1, 4)


@pytest.mark.parametrize("text", ["1/0", "-0.1", "101%", "nan", "half"])
def test_what_is_not_a_chance_is_refused(text):
    with pytest.raises(Invalid):
        read_chance(text)


def test_a_bare_percentage_is_offered_its_sign():
    with pytest.raises(Invalid) as refused:
        read_chance("90")
    assert refused.value.suggestions == ("90%",)


@given(st.fractions(0, 1))
def test_a_written_chance_reads_back(chance):
    assert read_chance(write_chance(chance)) == chance


@pytest.mark.parametrize("character", ["\0", "\x1b", "\ue000", "\udc80"])
def test_hidden_characters_are_named(character):
    with pytest.raises(Invalid, match=f"U\\+{ord(character):04X}"):
        tidy(f"2d6{character}")


def test_a_long_field_is_too_large():
    assert tidy("1" * 1000)
    with pytest.raises(TooLarge, match="1,000 characters"):
        tidy("1" * 1001)
