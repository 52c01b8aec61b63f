from fractions import Fraction
from string import ascii_letters

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.engine.refusal import Ambiguous, Invalid, Refusal, TooLarge
from calculators.notation.faces import Face
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.rows.dice import parse_dice_row
from calculators.notation.typed import tidy


def face(number=None, **symbols):
    return Face(number, symbols)


@pytest.mark.parametrize(
    ("spellings", "weights"),
    [
        (["3 hit", "3x hit", "hit x3", "HIT X 3", "3hit", "hit, hit; hit"], {face(hit=1): 3}),
        (["hit+crit", "Crit + Hit"], {face(hit=1, crit=1): 1}),
        (
            ["damage*2 + surge", "surge+damage+damage", "2*damage+surge"],
            {face(damage=2, surge=1): 1},
        ),
        (["2 hit+self"], {face(hit=1, self=1): 2}),
        (["+1 x5", "5 +1", "5x 1", "1 x5"], {face(1): 5}),
        (["-2 + skull", "skull + -2", "skull -2"], {face(-2, skull=1): 1}),
        (["-1..1", "1..-1", "-1\n0\n+1", "-1,0,1,"], {face(-1): 1, face(0): 1, face(1): 1}),
        (["2 blank", "-, -", "2 -", "- x2"], {face(blank=1): 2}),
        (["24% a, 76% b", "a 24%, b x76%"], {face(a=1): 24, face(b=1): 76}),
        (["5, 6 x0.5", "5, 6 x1/2", "5, 6 x .5"], {face(5): 2, face(6): 1}),
        (["2 white shield", "White_Shield x2", "2 white-shield"], {face(white_shield=1): 2}),
        (["Épée, 盾", "ÉPÉE、盾"], {face(épée=1): 1, face(盾=1): 1}),
        (["2 xenos, x", "xenos x2, x x1"], {face(xenos=1): 2, face(x=1): 1}),
        (["तलवार, 💀"], {Face(None, {"तलवार": 1}): 1, Face(None, {"💀": 1}): 1}),
        (["10,20,100"], {face(10): 1, face(20): 1, face(100): 1}),
    ],
)
def test_every_spelling_gives_the_same_faces(spellings, weights):
    for text in spellings:
        assert parse_faces(text).weights == weights, text


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("crit, hit ×2", ["crit, hit x2", "crit, hit*2"]),
        ("2×hit", ["2 hit", "hit*2"]),
        ("1,000 red", ["1000 red", "1, 000 red"]),
        ("1.000 red", ["1000 red", "1.0000 red"]),
        ("5, 6 x0,5", ["5, 6 x0.5", "5, 6 x0, 5"]),
        ("white 2", ["2 white", "white*2", "white_2"]),
        ("3x4", ["3 x4", "4 x3"]),
        ("3 4", ["4 x3", "3, 4"]),
        ("40 cards", ["40 card", "cards x40"]),
    ],
)
def test_two_meanings_are_refused_with_a_readable_spelling_of_each(text, readings):
    with pytest.raises(Ambiguous) as caught:
        parse_faces(text)
    assert [*caught.value.suggestions] == readings
    assert len({str(parse_faces(reading)) for reading in readings}) == len(readings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("30% hit, 50% blank", "these total 80"),
        ("50% hit, 2 blank", "cannot be mixed"),
        ("hit, <b>", "column 6, expected a name"),
        ("hit\n=1+1", "line 2, column 1"),
        ("hit +", "column 6"),
        ("1.5", "column 2"),
        ("1+2", "at most one number"),
        ("3 hit x2", "two counts"),
        ("blank + hit", "nothing else"),
        ("0 hit", "nothing to roll"),
        ("hit x1/0", "divides by zero"),
        ("total", "already has a meaning"),
        ("3 red:", "column 7, expected faces"),
        ("-1 red: hit", "column 1"),
        ("2 red: 3d6", "twice"),
        ("2d6+1", "looks like dice"),
        ("d0", "at least one side"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        parse_dice_row(text)


@pytest.mark.parametrize(
    "text",
    ["1..1000001", "1..999999, 1..2", "9" * 900, "d" + "9" * 900, "1000001d6", "a," * 501],
)
def test_what_passes_a_limit_is_too_large(text):
    with pytest.raises(TooLarge):
        parse_dice_row(text)


@pytest.mark.parametrize(
    ("text", "count", "name", "faces", "canonical"),
    [
        ("3 Red: 3 hit,crit", 3, "red", "3 hit, crit", "3 red: 3 hit, crit"),
        ("3 hit, crit", 1, "", "3 hit, crit", "3 hit, crit"),
        ("0x big one : a", 0, "big_one", "a", "0 big one: a"),
        ("5 D6", 5, "", "1..6", "5d6"),
        ("4df", 4, "", "-1..1", "4dF"),
        ("d%", 1, "", "1..100", "d100"),
        ("2 challenge: d10", 2, "challenge", "1..10", "2 challenge: d10"),
        ("2d{1..66}", 2, "", "1..66", "2: 1..66"),
    ],
)
def test_a_dice_row_has_a_count_a_name_and_faces(text, count, name, faces, canonical):
    row = parse_dice_row(text)
    assert (row.count, row.name, str(row.faces), str(row)) == (count, name, faces, canonical)


def test_every_letter_may_be_in_a_name():
    row = parse_dice_row(f"2 {ascii_letters}Åå: {ascii_letters}Åå")
    assert row.name == row.faces.symbols[0] == ascii_letters.lower() + "åå"


def test_a_d66_offers_digits_or_one_large_die():
    with pytest.raises(Ambiguous) as caught:
        parse_dice_row("2d66")
    assert [parse_dice_row(text).faces.size for text in caught.value.suggestions] == [36, 66]


def test_the_deck_has_four_suits_of_thirteen_and_can_be_added_to():
    deck = parse_faces("Cards, 2 joker")
    assert deck.size == 54
    assert deck.weights[face(14, spades=1, ace=1)] == deck.weights[face(2, clubs=1)] == 1
    assert deck.symbols[:5] == ("hearts", "spades", "diamonds", "clubs", "jack")


def test_an_entry_of_none_keeps_its_name_and_its_place():
    bag = parse_faces("0 red, blue")
    assert (bag.symbols, bag.weights, str(bag)) == (
        ("red", "blue"),
        {face(blue=1): 1},
        "0 red, blue",
    )


def test_a_die_of_numbers_gives_whole_weights_and_refuses_symbols():
    loaded = parse_faces("1..2, 2 x1.5, blank")
    assert loaded.entries[1].weight == Fraction(3, 2)
    assert loaded.numbers() == {1: 2, 2: 5, 0: 2}
    with pytest.raises(Invalid, match="hit"):
        parse_faces("1, hit").numbers()


def test_a_full_field_has_a_spelling_that_still_fits():
    faces = parse_faces(",".join("7" * 500))
    assert parse_faces(str(faces)) == faces


PIECES = [*"0123-+*×xX%.,;:/_ ", " ", " x", "..", "hit", "d", "盾", "ß", "cards", "blank", "100%"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join).map(tidy))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        row = parse_dice_row(text)
    except Refusal:
        return
    assert parse_dice_row(str(row)) == row
    assert parse_dice_row(row.with_count("2")).faces == row.faces
