"""Dice, chips and cards are found in any question, and drawn with their names."""

from xml.etree import ElementTree

import pytest
from django.template import engines

from calculators import registry
from calculators.components import Piece, bag, die, numbered, pipped
from calculators.forms.query import read_query
from calculators.notation.faces.parsing import parse_faces
from oddsweb.answering.components import components_of
from oddsweb.formats.html import dice
from oddsweb.formats.html.marks import BY_NAME, mark_for


def found(name, query=""):
    return components_of(registry.calculator(name), read_query(query))


def labels(component):
    return [f"{piece.copies} {piece.label}".strip() for piece in component.faces]


@pytest.mark.parametrize(
    ("name", "query", "expected"),
    [
        ("sums", "roll=d20%2B2d4%2Bd20", [("d20", "d20", ""), ("d4", "d4", "")]),
        ("pools", "sides=10", [("d10", "d10", "")]),
        ("risk", "defence_sides=8", [("attack", "d6", "red"), ("defence", "d8", "white")]),
        ("custom", "die=@n dark_red: 7 hit, blank&n=0&event=hit", [("dark red", "d8", "red")]),
        ("draws", "bag=cards&event=hearts", [("deck", "card", "")]),
        ("checks", "check=1 a: 15%2B on d20&check=1 b: 50%25", [("d20", "d20", "")]),
        ("race", "k=7", [("d7", "die", "")]),
        ("sums", "roll=nonsense", []),
    ],
)
def test_a_question_has_each_of_its_dice_once(name, query, expected):
    components = found(name, query)
    assert [(c.name, c.emblem.shape, c.emblem.colour) for c in components] == expected


@pytest.mark.parametrize("name", sorted(set(registry.NAMES) - {"points"}))
def test_every_calculator_with_dice_can_draw_them(name):
    components = found(name)
    assert components
    for component in components:
        assert ElementTree.fromstring(dice.emblem(component)).get("aria-label") == component.name
        assert len(ElementTree.fromstring(dice.faces(component))) == len(component.faces)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hit, blank, hit, hit*2+crit, 0 miss", ["2 hit", "blank", "hit ×2 + crit"]),
        ("-1 x3, 0, 1+rolling", ["3 −1", "0", "+1 rolling"]),
        ("2+white*2, 2+white, 1+plain", ["white 2", "2 white", "plain 1"]),
        ("25% hit, 75% miss", ["25% hit", "75% miss"]),
        ("1..1000", ["1 to 1000"]),
        ("cards", ["13 hearts", "13 spades", "13 diamonds", "13 clubs"]),
    ],
)
def test_like_faces_are_counted_together(text, expected):
    assert labels(bag(parse_faces(text))) == expected


def test_a_long_list_says_how_much_is_left_out():
    assert "and 6 more" in dice.faces(bag(parse_faces(", ".join(map(str, range(30))))))


@pytest.mark.parametrize("number", range(7))
def test_a_face_has_as_many_pips_as_its_number(number):
    assert ElementTree.fromstring(dice.face(pipped(number)))[1].get("d").count("M") == number


def test_only_a_six_sided_die_with_small_numbers_has_pips():
    assert numbered(6).emblem.has_pips
    for text in ("1..8", "2, 4, 6, 8, 10, 12", "1..5, worm", "-1..1"):
        assert not die(parse_faces(text)).emblem.has_pips


def test_a_mark_goes_by_the_last_word():
    assert mark_for("black shields") is BY_NAME["shield"]
    assert mark_for("shield breaker") is None


def test_a_face_is_drawn_whole_or_written_out():
    drawn, written = die(parse_faces("hit*2, hit+gatling")).faces
    assert dice.face(drawn).count("<g") == 2
    assert dice.face(written) == '<span class="word-face">hit + gatling</span>'


@pytest.mark.parametrize("symbol", ['<b>"x" hit', '<b>"x"'])
def test_names_stay_text(symbol):
    piece = Piece(symbol, "d6", symbols=((symbol, 1),))
    template = engines["jinja2"].from_string(
        "{{ face(piece) }}{{ named_face(piece) }}{{ emblem(die) }}{{ faces(die) }}"
    )
    page = template.render({"piece": piece, "die": die(parse_faces('"<b>", hit'), symbol)})
    assert "<b>" not in page
    assert '"x"' not in page
    assert "&lt;b&gt;" in page


def test_a_white_mark_has_a_dark_ground_and_a_white_chip_is_white():
    shield, chip = bag(parse_faces("white shield, white")).faces
    assert 'data-colour="black"' in dice.face(shield)
    assert 'data-colour="white"' in dice.face(chip)
