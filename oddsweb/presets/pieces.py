"""Reads the dice and cards that a game says it has: a line for each, written as a row of dice."""

from collections.abc import Sequence
from functools import lru_cache

from django.core.exceptions import ValidationError

from calculators.components import CARD, TOKEN, Component, Piece, bag, die
from calculators.engine.budget import budget
from calculators.engine.refusal import Refusal
from calculators.notation.rows.dice import parse_dice_row
from calculators.notation.typed import quoted
from calculators.record import replace

# By the last word of a line's name. Any other line is a die.
_SHAPES = {"cards": CARD, "tiles": "d6", "tokens": TOKEN, "chips": TOKEN, "spinner": TOKEN}


def validate_pieces(text: str) -> None:
    for line in _lines(text):
        try:
            _component(line)
        except Refusal as refusal:
            raise ValidationError(f"In {quoted(line)}: {refusal.message}") from None


def read_pieces(text: str) -> Sequence[Component]:
    """Of a text that has been validated."""
    return [*map(_component, _lines(text))]


def in_shape(component: Component, shape: str) -> Component:
    faces = tuple(replace(each, shape=each.shape and shape) for each in component.faces)
    return replace(component, faces=faces, emblem=replace(component.emblem, shape=shape))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


@lru_cache(maxsize=512)
def _component(line: str) -> Component:
    with budget():
        row = parse_dice_row(line)
    name = row.name.replace("_", " ")
    shape = _SHAPES.get(name.rpartition(" ")[2])
    if shape is None:
        return die(row.faces, row.name)
    drawn = in_shape(bag(row.faces), shape)
    return replace(drawn, name=name, faces=tuple(map(_lettered, drawn.faces)))


def _lettered(piece: Piece) -> Piece:
    """A name of one letter is printed on the piece."""
    if len(piece.label) != 1 or not piece.label.isalpha():
        return piece
    return replace(piece, label=piece.label.upper(), number=piece.label.upper(), symbols=())
