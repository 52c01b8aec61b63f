"""The parameter for a face list, whose control has a stepper for each entry."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Parsed
from calculators.notation.face_list import FaceList
from calculators.notation.faces import parse_faces
from calculators.notation.typed import tidy


@dataclass(frozen=True)
class ShownEntry:
    label: str
    count: str  # empty for a weight that is not a whole count, which then stays in the label


class Bag(Parsed[FaceList]):
    control = "controls/bag.html"
    scripts = ("controls/token-bag.js",)
    styles = ("controls/faces.css",)
    is_picked = True

    def __init__(self, label: str, help_text: str = "", **options: Any) -> None:
        super().__init__(label, help_text, parse=parse_faces, **options)

    def parts(self, texts: Sequence[str]) -> list[ShownEntry]:
        with suppress(Refusal):
            return [
                ShownEntry(entry.label, str(entry.weight))
                if entry.is_counted
                else ShownEntry(str(entry), "")
                for text in texts[-1:]
                for entry in self.read(tidy(text)).entries
            ]
        return []
