"""What a question has names for, which decides whether a word is a name or plain English."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from calculators.notation.conditions.tree import Name
from calculators.notation.faces import FaceList
from calculators.notation.faces.face_list import CARD_NAMES
from calculators.notation.names import BLANK, MEASURES, singulars
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record


class Vocabulary(Record):
    lists: tuple[FaceList, ...] = ()
    others: tuple[str, ...] = ()  # names that are not symbols, such as those of counters
    size: int = 0  # how many dice or cards show, or 0 if that is not known

    @classmethod
    def of(cls, values: Iterable[object], drawn: int = 0) -> "Vocabulary":
        """From the values of a form: dice rows, face lists, and any other rows with a `name`."""
        lists, others, size = [], [], 0
        for value in _flattened(values):
            if isinstance(value, DiceRow):
                lists.append(value.faces)
                size += value.count
            elif isinstance(value, FaceList):
                lists.append(value)
            elif isinstance(name := getattr(value, "name", None), str):
                others.append(name)
        return cls(tuple(lists), tuple(others), size or drawn)

    @cached_property
    def words(self) -> frozenset[str]:
        words = {*self.others, *(symbol for faces in self.lists for symbol in faces.symbols)}
        if self.lists:
            words.update((BLANK, *MEASURES))
        if self.has_deck:
            words.update(CARD_NAMES)
        return frozenset(words)

    @property
    def has_deck(self) -> bool:
        return any(faces.has_deck for faces in self.lists)

    @property
    def highest(self) -> int | None:
        """The highest number on any face."""
        numbered = (faces for faces in self.lists if faces.has_numbers)
        return max((e.numbers[-1] for faces in numbered for e in faces.entries), default=None)

    def knows(self, name: Name) -> bool:
        return name.of is not None or name.word in self.words

    def known_as(self, word: str) -> str | None:
        """The name that is this word, its singular or its plural."""
        forms = (word, *singulars(word), f"{word}s")
        return next((each for each in forms if each in self.words), None)

    def share_a_face(self, symbols: Iterable[str]) -> bool:
        wanted = set(symbols)
        entries = (entry for faces in self.lists for entry in faces.entries)
        faces = (face for e in entries if not isinstance(e.content, range) for face in e)
        return any(wanted <= face.symbols.keys() for face in faces)


def _flattened(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        if type(value) is tuple:
            yield from value
        else:
            yield value
