"""The controls of a question, and the numbers inside their texts, such as the 4 of "4 red"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from calculators.forms.parameters import Chance, Many, Parameter, Switch, Whole
from calculators.record import Record

_NUMBER = re.compile(r"(?<![\d._])\d+(?![\d_]|\.\d)|(?<![\w)@])(?=d\d)")
_CLAUSE_END = re.compile(r"[,:;]| and | or ")
_MOST_CONTEXT = 18  # characters on each side


class Setting(Record):
    """A control, and where it stands."""

    name: str
    label: str
    parameter: Parameter[Any]
    texts: Sequence[str]
    is_input: bool = False
    is_folded: bool = False
    is_offered: bool = True  # a preset offers only its own, though a link may name any

    @property
    def choices(self) -> Mapping[str, str]:
        """The label of each value, for a control that has only so many."""
        if isinstance(self.parameter, Switch):
            return {"0": "No", "1": "Yes"}
        return getattr(self.parameter, "choices", {})

    @property
    def item(self) -> Parameter[Any]:
        return self.parameter.item if isinstance(self.parameter, Many) else self.parameter

    @property
    def number(self) -> int | None:
        """Where it stands, if it is a stepper that stands at one number."""
        is_stepper = isinstance(self.item, Whole) and self.item.control == Whole.control
        if is_stepper and len(self.texts) == 1 and re.fullmatch(r"-?\d+", self.texts[0]):
            return int(self.texts[0])
        return None


class Spot(Record):
    """An empty one is the count that `d6` leaves out."""

    setting: Setting
    entry: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.setting.texts[self.entry]

    @property
    def number(self) -> int:
        return int(self.text[self.start : self.end] or 1)

    def texts_with(self, written: str) -> Sequence[str]:
        texts = [*self.setting.texts]
        texts[self.entry] = self.text[: self.start] + written + self.text[self.end :]
        return texts

    def clause_with(self, written: str) -> str:
        before = _CLAUSE_END.split(self.text[: self.start])[-1].lstrip()
        after = _CLAUSE_END.split(self.text[self.end :])[0].rstrip()
        if len(before) > _MOST_CONTEXT:
            before = f"…{before[-_MOST_CONTEXT:]}"
        if len(after) > _MOST_CONTEXT:
            after = f"{after[:_MOST_CONTEXT]}…"
        return before + written + after

    @property
    def owner(self) -> str:
        """Its control, and in a list of several, which entry."""
        if len(self.setting.texts) == 1:
            return self.setting.label
        head, colon, _ = self.text.partition(":")
        name = re.sub(r"^(\d+|\(?@\w+\)?) ?", "", head)
        if colon and name:
            return (
                f"{self.setting.label} ({name})" if self.start > len(head) else self.setting.label
            )
        return f"{self.setting.label} {self.entry + 1}"


def spots(setting: Setting) -> Iterator[Spot]:
    item = setting.item
    is_one_number = isinstance(item, Whole) and len(setting.texts) == 1
    if setting.choices or setting.is_input or is_one_number or isinstance(item, Chance):
        return
    for entry, text in enumerate(setting.texts):
        names = [found.span() for found in re.finditer(r"@\w+", text)]
        for found in _NUMBER.finditer(text):
            if not any(start <= found.start() < end for start, end in names):
                yield Spot(setting, entry, *found.span())
