"""The dice, chips and cards of a question, described so that a page can draw them."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from calculators.notation.faces import Face, FaceEntry, FaceList
from calculators.notation.faces.face_list import ACE, CARDS, FUDGE, SUITS, weight_text
from calculators.notation.names import BLANK
from calculators.record import Record, replace

COLOURS = (
    *("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "tan"),
    *("black", "white", "grey", "gold", "silver", "copper"),
)
TOKEN, CARD, OTHER_DIE = "token", "card", "die"
LONGEST_RUN = 8  # a longer run of numbers is one piece, such as "1 to 20"
MOST_FACES = 24

_SHAPES = {2: TOKEN, 3: "d6", 100: "d10"} | {n: f"d{n}" for n in (4, 6, 8, 10, 12, 20)}
_OTHER_SPELLINGS = {"gray": "grey", "violet": "purple"}
_RANKS = {11: "J", 12: "Q", 13: "K", ACE: "A"}
_SUIT_SIGNS = dict(zip(SUITS, "♥♠♦♣", strict=True))


class Piece(Record):
    """A die's face, a chip or a card. Without a `shape` it is only its words."""

    label: str
    shape: str = ""  # "d4" to "d20", `OTHER_DIE`, `TOKEN` or `CARD`
    colour: str = ""  # one of `COLOURS`
    number: str = ""  # as it is printed
    symbols: tuple[tuple[str, int], ...] = ()  # each name, and how many times it shows
    has_pips: bool = False
    copies: str = ""  # how many there are, unless there is one: "3" or "25%"


class Component(Record):
    """A kind of die, a bag or a deck. Equal ones are the same, however many are rolled."""

    name: str
    faces: tuple[Piece, ...]
    emblem: Piece  # the one picture that stands for it
    is_ordinary: bool = False  # numbered from 1, so that its emblem says it all
    left_out: int = 0  # faces beyond `MOST_FACES`


def colour_in(name: str) -> str:
    words = (_OTHER_SPELLINGS.get(word, word) for word in re.findall(r"[^\W_]+", name.lower()))
    return next((word for word in words if word in COLOURS), "")


def pipped(number: int, colour: str = "") -> Piece:
    return Piece(str(number), "d6", colour, str(number), has_pips=True)


def numbered(sides: int, name: str = "", colour: str = "") -> Component:
    """An ordinary die."""
    return die(FaceList((FaceEntry(range(1, sides + 1)),)), name, colour)


@lru_cache(maxsize=256)
def die(faces: FaceList, name: str = "", colour: str = "") -> Component:
    style = Style.of_die(faces, colour or colour_in(name))
    title = name.replace("_", " ") or faces.short_form or "die"
    if faces.short_form not in ("", "dF"):
        top = style.piece(Face(len(faces.entries[0])))
        emblem = replace(top, label=title)
        return replace(_component(title, faces, style), emblem=emblem, is_ordinary=True)
    return _component(title, faces, style)


@lru_cache(maxsize=256)
def bag(faces: FaceList) -> Component:
    return _component("deck" if faces.has_deck else "bag", faces, Style.of_bag(faces))


class Style(Record):
    """What all the faces of a die, or the pieces in a bag, have in common."""

    shape: str
    colour: str = ""
    has_pips: bool = False
    has_signs: bool = False  # beside -1, 1 is printed +1

    @classmethod
    def of_die(cls, faces: FaceList, colour: str = "") -> "Style":
        if faces == FUDGE:
            return cls("d6", colour, has_signs=True)
        shape = _SHAPES.get(faces.size, OTHER_DIE) if faces.is_counted else OTHER_DIE
        lowest, highest = _ends(faces)
        has_pips = shape == "d6" and not faces.symbols and lowest >= 0 and highest <= 6
        return cls(shape, colour, has_pips, has_signs=lowest < 0)

    @classmethod
    def of_bag(cls, faces: FaceList) -> "Style":
        return cls(CARD if faces.has_deck else TOKEN, has_signs=_ends(faces)[0] < 0)

    def piece(self, face: Face) -> Piece:
        if self.shape == CARD and face in CARDS:
            return _card(face)
        number = "" if face.number is None else self._printed(face.number)
        symbols = {name.replace("_", " "): times for name, times in face.symbols.items()}
        if self.shape == TOKEN and not self.has_signs and [*symbols.values()] == [face.number]:
            # The chip `2+white*2` is a white 2.
            symbols = dict.fromkeys(symbols, 1)
            label = f"{next(iter(symbols))} {number}"
        else:
            words = [
                name if times == 1 else f"{name} ×{times:,}" for name, times in symbols.items()
            ]
            label = f"{number} {' + '.join(words)}".strip()
        colour = colour_in(" ".join(symbols)) or self.colour
        # An editor draws a face that is being typed in the style that its die had before.
        has_pips = self.has_pips and not symbols and face.number in range(7)
        marks = tuple(each for each in symbols.items() if each[0] not in (BLANK, *COLOURS))
        return Piece(label, self.shape, colour, number, marks, has_pips)

    def pieces(self, entry: FaceEntry) -> list[Piece]:
        """A deck is its four suits."""
        if entry.content is CARDS:
            return [Piece(suit, CARD, symbols=((suit, 1),)) for suit in SUITS]
        if isinstance(entry.content, range) and len(entry) > LONGEST_RUN:
            first, last = (self._printed(entry.content[end]) for end in (0, -1))
            return [Piece(f"{first} to {last}", colour=self.colour)]
        return [*map(self.piece, entry)]

    def _printed(self, number: int) -> str:
        return (f"{number:+}" if self.has_signs and number else str(number)).replace("-", "−")


def _card(face: Face) -> Piece:
    suit = next(name for name in SUITS if name in face.symbols)
    rank = _RANKS.get(face.number or 0, str(face.number))
    return Piece(rank + _SUIT_SIGNS[suit], CARD, number=rank, symbols=((suit, 1),))


def _ends(faces: FaceList) -> tuple[int, int]:
    """The lowest and highest numbers, without spelling out a range."""
    ends = [entry.numbers[end] for entry in faces.entries for end in (0, -1)]
    return min(ends), max(ends)


def _component(name: str, faces: FaceList, style: Style) -> Component:
    weights: dict[Piece, Fraction] = defaultdict(Fraction)
    for entry in faces.entries:
        for piece in style.pieces(entry):
            weights[piece] += entry.weight * (13 if entry.content is CARDS else 1)
    unit = "%" if all(entry.is_percentage for entry in faces.entries) else ""
    listed = [
        replace(piece, copies="" if weight == 1 and not unit else weight_text(weight) + unit)
        for piece, weight in weights.items()
        if weight
    ]
    drawable = [piece for piece in listed if piece.shape and piece.label not in (BLANK, "miss")]
    # The last of numbers is the highest, and the first of symbols is the one that matters.
    emblem = Piece(name, style.shape, style.colour)
    if drawable:
        emblem = next((piece for piece in drawable if not piece.number), drawable[-1])
    left_out = max(0, len(listed) - MOST_FACES)
    emblem = replace(emblem, label=name, copies="")
    return Component(name, tuple(listed[:MOST_FACES]), emblem, left_out=left_out)
