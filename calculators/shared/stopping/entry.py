"""Tapping a roll in, die by die, and the pad that does it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from calculators.components import Piece, pipped
from calculators.engine.refusal import Invalid
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.report import Changes, Key

Faces: TypeAlias = tuple[str, ...]

D6 = {str(number): pipped(number) for number in range(1, 7)}


class Entry(Record):
    """A roll of `size` dice, of which `tapped` are in. The last tap asks `entered(roll)`."""

    pieces: Mapping[str, Piece]  # by the face's spelling
    size: int
    tapped: Faces
    entered: Callable[[Faces], Changes]
    can_follow: Callable[[Faces, str], bool] = lambda tapped, face: True

    def __post_init__(self) -> None:
        if self.tapped and len(self.tapped) >= self.size:
            raise Invalid("This is for a part of a roll, and that is all of one.", field="tapped")
        for place, face in enumerate(self.tapped):
            if face not in self.pieces or not self.can_follow(self.tapped[:place], face):
                raise Invalid(f"{quoted(face)} cannot come up here.", field="tapped")

    def keys(self) -> list[Key]:
        return [Key(piece, self._tap(face)) for face, piece in self.pieces.items()]

    def shown(self, faces: Sequence[str]) -> list[Piece]:
        return [self.pieces[face] for face in faces]

    def _tap(self, face: str) -> Changes | None:
        if not self.size or not self.can_follow(self.tapped, face):
            return None
        faces = (*self.tapped, face)
        if len(faces) < self.size:
            return {"tapped": spelled(faces)}
        return {"tapped": None, **self.entered(faces)}


def spelled(faces: Sequence[object]) -> str | None:
    """As a parameter's value, which is left out where there is nothing."""
    return ", ".join(map(str, faces)) or None


def as_roll(faces: Faces) -> Changes:
    return {"have": spelled(sorted(faces))}
