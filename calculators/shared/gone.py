"""The pieces that are already out of a bag."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from calculators.engine.refusal import Invalid
from calculators.forms.parameters import Parameter
from calculators.notation.faces import Face, FaceEntry, FaceList
from calculators.notation.faces.face_list import CARD_NAMES
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.faces.picking import showing_part
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.words import listed

_MOST_NAMED = 4


class Gone(Record):
    """As typed. It is no `FaceList`, since a form takes its names from each of those."""

    faces: FaceList

    def __str__(self) -> str:
        return str(self.faces)

    def pieces_of(self, bag: FaceList, in_hand: Sequence[Face] = ()) -> Counter[Face]:
        """Which of the bag's pieces these are, in the order given. Those `in_hand` are out too."""
        pieces: Counter[Face] = Counter()
        for face, count in self.faces.weights.items():
            pieces[_piece_meant(face, bag)] += count
        for face, count in (pieces + Counter(in_hand)).items():
            held = bag.weights.get(face, 0)
            if count > held:
                raise Invalid(
                    f"That makes {count:,} of {quoted(str(face))} gone, and the bag has {held:,}."
                )
        return pieces


class GonePieces(Parameter[Gone]):
    is_tapped = True

    def read(self, text: str) -> Gone:
        faces = parse_faces(text, may_be_empty=True)
        if not faces.is_counted:
            raise Invalid("Pieces that are gone need whole counts.")
        return Gone(faces)

    def takes(self) -> str:
        return "a face list"


def _piece_meant(face: Face, bag: FaceList) -> Face:
    """A piece may be given by a card's name, or by any part that no other piece shows."""
    if face in bag.every_face:
        return face
    fitting = showing_part(bag.every_face, face)
    if not fitting:
        raise Invalid(f"There is no {quoted(str(face))} in the bag.")
    if len(fitting) > 1:
        named = [quoted(str(piece)) for piece in fitting[:_MOST_NAMED]]
        if len(fitting) > _MOST_NAMED:
            named.append("another")
        raise Invalid(f"{quoted(str(face))} could be {listed(named, 'or')}. Say which is gone.")
    return fitting[0]


def with_another(pieces: Mapping[Face, int], face: Face) -> dict[Face, int]:
    """The piece goes last, which is where `without_last` looks for it."""
    others = {other: count for other, count in pieces.items() if other != face}
    return {**others, face: pieces.get(face, 0) + 1}


def without_last(pieces: Mapping[Face, int]) -> Counter[Face]:
    return Counter(pieces) - Counter([*pieces][-1:])


def spelled(pieces: Mapping[Face, int], bag: FaceList) -> str | None:
    """As the value of `gone`, which is left out where there is nothing."""
    entries = (FaceEntry(named(face, bag), Fraction(n)) for face, n in pieces.items() if n)
    return str(FaceList(tuple(entries))) or None


def named(face: Face, bag: FaceList) -> Face:
    """A playing card by its name, and any other piece as it is."""
    if bag.has_deck and face in _CARDS_BY_NAME:
        return _CARDS_BY_NAME[face]
    return face


_CARDS_BY_NAME = {card: Face(symbols={name: 1}) for name, card in CARD_NAMES.items()}
