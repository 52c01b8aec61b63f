"""The dice on the table: a face list, with `?` for each die that is still to be rolled."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.notation.faces import Face, FaceEntry, FaceList
from calculators.notation.faces.parsing import ENTRY, parse_faces
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.words import counted, dice_text

Entry = TypeVar("Entry")

UNROLLED = "?"
MOST_SPELLED_OUT = 12  # dice; more are written with counts
_UNROLLED = re.compile(r"(?:^|(?<=[,;\n])) ?\? ?(?=[,;\n]|$)")
_SPACED_NUMBERS = re.compile(r"(?:[+-]?\d+|\?)(?:,? (?:[+-]?\d+|\?)){2,}")


class Showing(Record):
    faces: FaceList
    gaps: tuple[int, ...] = ()  # for each `?`, how many entries come before it

    def __str__(self) -> str:
        entries = self._with_gaps(self.faces.entries)
        parts = [UNROLLED if entry is None else str(entry) for entry in entries]
        text = ", ".join(parts)
        return text if len(text) <= limits.FIELD_LENGTH.most else ";".join(parts)

    @property
    def unrolled(self) -> int:
        return len(self.gaps)

    @property
    def size(self) -> int:
        return self.faces.size + self.unrolled

    def check_size(self, dice: int) -> None:
        if self.size != dice:
            raise Invalid(
                f"That is {counted(self.size, 'face')} for {dice_text(dice)}. Give "
                f"one for each die, with commas between, and “{UNROLLED}” for any not yet rolled.",
                suggestions=self._mended(dice),
            )

    def _mended(self, dice: int) -> list[str]:
        """With commas between faces that were run together, or else with the missing dice."""
        text = str(self)
        faces = text if text.isdigit() else text.split()
        if self.size == 1 and len(faces) == dice:
            return [", ".join(faces)]
        if self.faces.size <= dice <= MOST_SPELLED_OUT:
            return [str(_with_unrolled_last(self.faces, dice - self.faces.size))]
        return []

    def counts_on(self, rows: Sequence[DiceRow]) -> list[Counter[Face]]:
        """For each row, how many dice show each face, in the order of the die.

        The faces go to the rows in the order in which they are given.
        """
        counts: list[Counter[Face | None]] = [Counter() for _ in rows]
        place, room = 0, rows[0].count
        for face, dice in self._runs():
            while dice:
                while not room:
                    place += 1
                    room = rows[place].count
                taken = min(dice, room)
                _check_face(face, rows, place)
                counts[place][face] += taken
                dice, room = dice - taken, room - taken
        return [
            Counter({face: shown[face] for face in row.faces.weights if face in shown})
            for row, shown in zip(rows, counts, strict=True)
        ]

    def _runs(self) -> Iterator[tuple[Face | None, int]]:
        """Each face as it was typed, or None for a `?`, with its number of dice."""
        for run in self._with_gaps(self.faces.in_order()):
            if run is None:
                yield None, 1
            else:
                yield from run

    def _with_gaps(self, entries: Sequence[Entry]) -> list[Entry | None]:
        spaced: list[Entry | None] = [*entries]
        for gap in reversed(self.gaps):
            spaced.insert(gap, None)
        return spaced


def _check_face(face: Face | None, rows: Sequence[DiceRow], place: int) -> None:
    row = rows[place]
    if face is None or face in row.faces.weights:
        return
    shown, faces = quoted(str(face)), quoted(str(row.faces))
    if len(rows) == 1:
        raise Invalid(f"{shown} cannot show on these dice, which have {faces}.")
    raise Invalid(
        f"{shown} cannot show on the dice of row {place + 1}, which have {faces}. "
        "Give the faces in the order of the rows."
    )


def _with_unrolled_last(faces: FaceList, unrolled: int) -> Showing:
    return Showing(faces, (len(faces.entries),) * unrolled)


def read_showing(text: str) -> Showing:
    if _SPACED_NUMBERS.fullmatch(text):
        text = ", ".join(text.replace(",", "").split())
    # Spaces stand in for the marks, so that a message's column still points into what was typed.
    rolled = _UNROLLED.sub(lambda mark: " " * len(mark[0]), text)
    faces = parse_faces(rolled) if rolled.strip(" ,;\n") else FaceList(())
    if not faces.is_counted:
        raise Invalid("These are the dice on the table, so their counts must be whole numbers.")
    gaps = (len(ENTRY.findall(rolled, 0, mark.start())) for mark in _UNROLLED.finditer(text))
    return Showing(faces, tuple(gaps))


def spelled(counts: Mapping[Face, int], unrolled: int = 0) -> str:
    """As `read_showing` reads it: face by face, unless there are many."""
    if sum(counts.values()) <= MOST_SPELLED_OUT:
        entries = [FaceEntry(face) for face in Counter(counts).elements()]
    else:
        entries = [FaceEntry(face, Fraction(count)) for face, count in counts.items() if count]
    return str(_with_unrolled_last(FaceList(tuple(entries)), unrolled))


def spelled_by_row(rows: Sequence[DiceRow], counts: Sequence[Counter[Face]]) -> str:
    """As `read_showing` reads it, with a `?` for each die that a row lacks."""
    pairs = zip(rows, counts, strict=True)
    return ", ".join(spelled(faces, row.count - faces.total()) for row, faces in pairs if row.count)
