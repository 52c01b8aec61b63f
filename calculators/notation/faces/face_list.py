"""What a face list holds: the faces of a die, or the contents of a bag."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm

from calculators.engine import limits
from calculators.engine.budget import spend
from calculators.engine.refusal import Invalid
from calculators.notation.bounds import NUMBER_WORDS
from calculators.notation.names import BLANK, DECK, write_name, write_symbol
from calculators.record import Record


class Face(Record):
    """`symbols` maps each name to how many the face shows. A blank shows the symbol `blank`."""

    number: int | None = None
    symbols: Mapping[str, int] = {}

    def __hash__(self) -> int:
        if not self.symbols:
            return hash(self.number)
        return hash((self.number, frozenset(self.symbols.items())))

    def __str__(self) -> str:
        parts = []
        if self.number is not None:
            parts.append(str(self.number))
        for name, times in self.symbols.items():
            parts.append(f"{write_symbol(name)}*{times}" if times > 1 else write_symbol(name))
        return "+".join(parts)

    def count_of(self, name: str) -> int:
        """How many times it shows a symbol. A card also answers to its own name."""
        if name in CARD_NAMES and CARD_NAMES[name] == self:
            return 1
        return self.symbols.get(name, 0)

    @property
    def likeness(self) -> "int | Face":
        """What two faces share if they are alike."""
        return self if self.number is None else self.number

    @property
    def is_ace(self) -> bool:
        """In a straight, an ace also stands for 1."""
        return self.number == ACE and "ace" in self.symbols


ACE = 14
SUITS = ("hearts", "spades", "diamonds", "clubs")
_PICTURES = {11: {"jack": 1}, 12: {"queen": 1}, 13: {"king": 1}, ACE: {"ace": 1}}
CARDS = tuple(
    Face(number, {suit: 1, **_PICTURES.get(number, {})})
    for suit in SUITS
    for number in range(2, ACE + 1)
)
_HASHED_CARDS = dict.fromkeys(CARDS)  # a dict is copied without hashing its faces again
_RANKS = (*NUMBER_WORDS[2:11], "jack", "queen", "king", "ace")
CARD_NAMES = dict(
    zip((f"{rank}_of_{suit}" for suit in SUITS for rank in _RANKS), CARDS, strict=True)
)
BLANK_FACE = Face(symbols={BLANK: 1})


class FaceEntry(Record):
    """One face, a range of numbers or the deck, with the weight of each face in it."""

    content: Face | range | tuple[Face, ...]
    weight: Fraction = Fraction(1)
    is_percentage: bool = False

    def __len__(self) -> int:
        if isinstance(self.content, Face):
            return 1
        return len(self.content)

    def __iter__(self) -> Iterator[Face]:
        if isinstance(self.content, range):
            return map(Face, self.content)
        if isinstance(self.content, Face):
            return iter([self.content])
        return iter(self.content)

    def __contains__(self, face: Face) -> bool:
        if isinstance(self.content, range):
            return not face.symbols and face.number is not None and face.number in self.content
        return face in iter(self)

    def __str__(self) -> str:
        return self._spelling

    @cached_property
    def _spelling(self) -> str:
        if self.is_percentage:
            return f"{weight_text(self.weight)}% {self.label}"
        if self.weight == 1:
            return self.label
        # A count goes first, unless it would run into a number, or into a name such as "x2".
        if self.is_counted and self.content is not CARDS and not re.match(r"-|x?\d", self.label):
            return f"{self.weight} {self.label}"
        return f"{self.label} x{weight_text(self.weight)}"

    @property
    def is_counted(self) -> bool:
        """Whether the weight is a whole count."""
        return self.weight.denominator == 1 and not self.is_percentage

    @property
    def numbers(self) -> Sequence[int]:
        """The number on each face, with 0 for a face that has none."""
        if isinstance(self.content, range):
            return self.content
        return [face.number or 0 for face in self]

    @cached_property
    def label(self) -> str:
        """The entry without its weight."""
        if isinstance(self.content, range):
            return f"{self.content[0]}..{self.content[-1]}"
        if isinstance(self.content, Face):
            return str(self.content)
        return DECK


class FaceList(Record):
    """The entries as they were typed. Ranges are only spelled out on demand."""

    entries: tuple[FaceEntry, ...]

    def __str__(self) -> str:
        return self.spelled()

    def spelled(self, before: str = "") -> str:
        """The canonical spelling, closed up if it would be too long to be read back."""
        text = before + ", ".join(map(str, self.entries))
        if len(text) <= limits.FIELD_LENGTH.most:
            return text
        return before + ";".join(map(str, self.entries))

    @cached_property
    def weights(self) -> dict[Face, int]:
        """Each different face that can show, with a whole weight above 0."""
        spend(40 * sum(map(len, self.entries)))
        weights: dict[Face, int] = {}
        for entry, weight in self._whole_weights():
            if isinstance(entry.content, Face):
                weights[entry.content] = weights.get(entry.content, 0) + weight
                continue
            more = dict.fromkeys(_HASHED_CARDS if entry.content is CARDS else entry, weight)
            for face in more.keys() & weights.keys():
                more[face] += weights[face]
            weights |= more
        return weights

    def in_order(self) -> list[list[tuple[Face, int]]]:
        """For each entry, its faces one by one with their whole counts."""
        spend(40 * sum(map(len, self.entries)))
        return [[(face, int(entry.weight)) for face in entry] for entry in self.entries]

    @cached_property
    def every_face(self) -> Collection[Face]:
        """Each different face, and after them those whose count is 0."""
        unrolled = [entry for entry in self.entries if not entry.weight]
        spend(len(self.weights) + 40 * sum(map(len, unrolled)))
        return self.weights | {face: 0 for entry in unrolled for face in entry}

    def numbers(self) -> dict[int, int]:
        """The whole weight of each number, for a die that may show nothing else."""
        if symbols := [name for name in self.symbols if name != BLANK]:
            raise Invalid(f"These faces must be numbers, and “{write_name(symbols[0])}” is not.")
        spend(3 * sum(map(len, self.entries)))
        weights: Counter[int] = Counter()
        for entry, weight in self._whole_weights():
            for number in entry.numbers:
                weights[number] += weight
        return dict(weights)

    @cached_property
    def size(self) -> int:
        """The sum of the whole weights: how many faces or tokens there are, if `is_counted`."""
        return sum(len(entry) * weight for entry, weight in self._whole_weights())

    @property
    def is_counted(self) -> bool:
        return all(entry.is_counted for entry in self.entries)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Every symbol named, in order, even where its count is 0."""
        faces = (face for e in self.entries if not isinstance(e.content, range) for face in e)
        names = dict.fromkeys(name for face in faces for name in face.symbols)
        if self.has_deck:
            return tuple(sorted(names, key=lambda name: name not in SUITS))
        return tuple(names)

    @property
    def has_deck(self) -> bool:
        return any(entry.content is CARDS for entry in self.entries)

    @property
    def has_numbers(self) -> bool:
        return any(next(iter(entry)).number is not None for entry in self.entries)

    @property
    def short_form(self) -> str:
        """The usual name of these faces, such as "d6" or "dF", or empty if they have none."""
        sides = len(self.entries[0])
        if self.entries == (FaceEntry(range(1, sides + 1)),) and sides not in TENS_AND_UNITS:
            return f"d{sides}"
        return "dF" if self == FUDGE else ""

    def without(self, gone: Mapping[Face, int]) -> "FaceList":
        """The rest of a bag. Its own entries stay, with a count of 0, so that no name is lost."""
        if not gone:
            return self
        spend(40 * len(self.weights))
        names = (FaceEntry(entry.content, Fraction(0)) for entry in self.entries)
        rest = (FaceEntry(f, Fraction(n - gone.get(f, 0))) for f, n in self.weights.items())
        return FaceList((*names, *rest))

    def _whole_weights(self) -> list[tuple[FaceEntry, int]]:
        ratios = [(entry, *entry.weight.as_integer_ratio()) for entry in self.entries]
        scale = lcm(*[below for _, _, below in ratios])
        return [(entry, above * scale // below) for entry, above, below in ratios if above]


FUDGE = FaceList((FaceEntry(range(-1, 2)),))
TENS_AND_UNITS = (66, 666)  # a "d66" has two meanings


def weight_text(weight: Fraction) -> str:
    """As a decimal where a short one is exact."""
    scaled = weight * 10**9
    if scaled.denominator > 1:
        return str(weight)
    whole, part = divmod(int(scaled), 10**9)
    return f"{whole}.{part:09}".rstrip("0").rstrip(".")
