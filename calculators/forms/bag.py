"""The parameter for a face list, whose editor has a stepper for each entry."""

from collections.abc import Sequence
from typing import Any

from calculators.components import TOKEN, Style
from calculators.forms.editor import Around, Editor, Parts, readable
from calculators.forms.faces import EntryView, follow_faces, join_faces, split_faces, view_faces
from calculators.forms.parameters import Parsed
from calculators.forms.renaming import Renaming
from calculators.notation.faces import FaceList
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.names import DECK


class Bag(Editor[FaceList], Parsed[FaceList]):
    line_template = "controls/bag.html"
    has_faces = True
    styles = (*Editor.styles, "controls/faces.css")
    fresh_starts = (("52 cards", DECK), ("Start empty", ""))
    drawn_by = "draw"  # the parameter that goes back to 1 when the bag is emptied

    def __init__(self, label: str, help_text: str = "", **options: Any) -> None:
        options.setdefault("placeholder", "6 blue, 9 red, 2 skull+fire, -1 x3")
        super().__init__(label, help_text, parse=parse_faces, **options)

    def takes(self) -> str:
        return "a face list, or cards"

    def blank(self) -> Parts:
        return Parts()

    def split(self, value: FaceList, around: Around) -> Parts | None:
        entries = split_faces(value)
        return Parts({"entries": entries}) if entries else None

    def join(self, parts: Parts, around: Around) -> str:
        return str(join_faces(parts) or "")

    def view(self, parts: Parts, text: str, around: Around) -> list[EntryView]:
        faces = readable(self, text)
        return view_faces(parts, Style.of_bag(faces) if faces else Style(TOKEN))

    def follow(self, parts: Parts, others: Sequence[FaceList], into: Renaming) -> Parts:
        return follow_faces(parts, "", (), into)
