"""The parameters that say where a turn stands. The pad sets them all."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from calculators.engine.limits import Limit
from calculators.engine.refusal import Invalid
from calculators.forms.parameters import Many, Parameter, Whole
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.typed import quoted, read_whole
from calculators.shared.stopping.entry import Faces
from calculators.shared.words import counted, dice_text, listed

_MOST_DICE = 13  # in any of the games


class Tapped(Parameter[Faces]):
    """A roll that is partly tapped in. Every form with a pad has one, which loads its files."""

    control = "controls/tapped.html"
    scripts = ("pad/undo.js",)
    styles = ("pad/pad.css",)
    is_tapped = True

    def __init__(self) -> None:
        super().__init__("Tapped so far", "A part of a roll. The answers wait for the rest.")

    def read(self, text: str) -> Faces:
        return tuple(filter(None, (face.strip() for face in text.lower().split(","))))

    def write(self, value: Faces) -> str:
        return ", ".join(value)

    def takes(self) -> str:
        return "faces, as the page writes them"


class TappedWhole(Whole):
    is_tapped = True


class GameNumber(TappedWhole):
    """A number that the game's own pieces bound, so that a larger one is impossible."""

    def __init__(self, label: str, help_text: str = "", *, most: int, **options: Any) -> None:
        super().__init__(label, help_text, most=Limit(most, "here"), **options)

    def read(self, text: str) -> int:
        if read_whole(text) > self.most.most:
            raise Invalid(f"In this game, this is at most {self.most.most}.")
        return super().read(text)


class TappedNumbers(Many[int]):
    is_tapped = True


class Dice(Parameter[Faces]):
    """Some dice, each showing one of `faces`. `also` gives other spellings of those."""

    is_tapped = True

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        faces: Sequence[str],
        also: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(label, help_text, **options)
        self.faces = [*faces]
        self.spellings = {face: face for face in faces} | dict(also or {})

    def read(self, text: str) -> Faces:
        dice: list[str] = []
        for face, count in self._counts(text.lower()):
            if face not in self.spellings:
                raise Invalid(f"{quoted(face)} is not one of {listed(self.faces, 'or')}.")
            dice += [self.spellings[face]] * count
        return tuple(sorted(dice, key=self.faces.index))

    def write_all(self, value: Faces | None) -> list[str]:
        return super().write_all(value or None)

    def _counts(self, text: str) -> list[tuple[str, int]]:
        """`1 1 5`, `115` and `1,1,5` are three dice. Anything else is a face list."""
        if text in ("0", "none"):
            return []
        if text in self.spellings:
            return [(text, 1)]
        if re.fullmatch(r"[\dw][\dw ,;]*", text):
            return [(face, 1) for face in re.findall(r"[\dw]", text)]
        words = re.split("[ ,;]+", text)
        is_count_first = len(words) == 2 and words[0].isdigit() and "," not in text
        if self.spellings.keys() >= set(words) and not is_count_first:
            return [(word, 1) for word in words]
        faces = parse_faces(text)
        if not faces.is_counted:
            raise Invalid("These are dice on the table, so their counts must be whole numbers.")
        if faces.size > _MOST_DICE:
            raise Invalid("The game does not have that many dice.")
        return [(str(face), count) for face, count in faces.weights.items()]

    def write(self, value: Faces) -> str:
        return ", ".join(value)

    def takes(self) -> str:
        return f"a list of {listed(self.faces, 'or')}"


def check_roll(have: Faces, dice: int, tapped: Faces) -> None:
    if have and len(have) != dice:
        raise Invalid(
            f"That is {counted(len(have), 'face')} for a roll of {dice_text(dice)}.", field="have"
        )
    if have and tapped:
        raise Invalid("Choose what to do with this roll before the next one.", field="tapped")
