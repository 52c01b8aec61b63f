"""The fields of which row editors and sentence editors are made."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from calculators.engine import limits
from calculators.forms.editor import Around, Parts
from calculators.forms.renaming import Renaming
from calculators.notation.names import QUOTED_NAME
from calculators.notation.typed import read_whole, tidy
from calculators.record import Record

Options: TypeAlias = Mapping[str, str]  # the text to write, and its label
Offer: TypeAlias = Options | Callable[[Around, Parts], Options]

_VALUE = f'((?>{QUOTED_NAME}(?!")|[^"])+?)'  # atomic, or each curly quote doubles the ways to try


class Field(Record):
    """`spelling` is the field's piece of the canonical text, with `{}` for its value.

    A field that is not `main` is a chip under "+ rule", and writes nothing until it is switched on.
    """

    key: str
    label: str
    spelling: str = "{}"
    main: bool = True
    start: str | int = ""  # its value when it first appears
    placeholder: str = ""
    kind: ClassVar[str] = "text"  # its branch in controls/fields.html

    @property
    def pattern(self) -> str:
        """Matches the spelling, with one group for the value."""
        return _VALUE.join(map(re.escape, self.spelling.split("{}")))

    def parts_for(self, value: str | None) -> dict[str, Any]:
        """The parts that hold a value, or that leave the field out."""
        if value is None:
            return {self.key: ""} if self.main else {}
        return {self.key: value, f"{self.key}?": "on"}

    def is_on(self, parts: Parts) -> bool:
        return self.main or bool(parts.text(f"{self.key}?"))

    def value(self, parts: Parts, around: Around) -> str:
        return parts.text(self.key, str(self.start))

    def written(self, parts: Parts, around: Around) -> str:
        """Empty if the field is off or not filled in."""
        if not self.is_on(parts):
            return ""
        value = tidy(self.value(parts, around))
        return value and self.spelling.replace("{}", self.checked(value))

    def checked(self, value: str) -> str:
        return value

    def with_renaming(self, value: str, row: str, renaming: Renaming) -> str:
        """`row` names the dice that the line is about, if it is about any."""
        return value

    def shown(self, parts: Parts, around: Around) -> dict[str, Any]:
        return {"field": self, "is_on": self.is_on(parts), "value": self.value(parts, around)}


class Text(Field):
    """A few typed characters, such as a chance or a name."""


class Stepper(Field, kw_only=True):
    """A whole number. One that is not `main` is a chip with a number."""

    least: int = 0
    most: int = limits.COUNT.most
    start: str | int = 1
    optional: bool = False  # stepping below `least` empties it
    suffix: str = ""  # shown after the number, as in "3+"
    signed: bool = False  # written "+1"
    kind = "stepper"

    def checked(self, value: str) -> str:
        number = read_whole(value)
        if "-{}" in self.spelling:  # "AP-{}" has its sign already, and people type it too
            number = abs(number)
        return f"{number:+}" if self.signed else str(number)


class Chip(Field, kw_only=True):
    """On or off. In a row, its phrase gives the spelling."""

    main: bool = False
    kind = "chip"

    @property
    def pattern(self) -> str:
        return f"({re.escape(self.spelling)})"

    def is_on(self, parts: Parts) -> bool:
        return bool(parts.text(f"{self.key}?"))

    def value(self, parts: Parts, around: Around) -> str:
        return "on"


class Menu(Field, kw_only=True):
    """One of `options`, which may be a function of the rest of the form and of the line."""

    options: Offer
    may_be_empty: bool = False  # for a function that can offer an empty choice
    kind = "menu"

    def offered(self, parts: Parts, around: Around) -> Options:
        return self.options(around, parts) if callable(self.options) else self.options

    def value(self, parts: Parts, around: Around) -> str:
        first = next(iter(self.offered(parts, around)), "")
        return parts.text(self.key, str(self.start) or first)

    def with_renaming(self, value: str, row: str, renaming: Renaming) -> str:
        return renaming.in_names(value, row) if callable(self.options) else value

    def chosen(self, parts: Parts, around: Around) -> Sequence[str]:
        return [self.value(parts, around)]

    def shown(self, parts: Parts, around: Around) -> dict[str, Any]:
        """What is chosen stays on the menu, even when it is no longer offered."""
        options, chosen = dict(self.offered(parts, around)), self.chosen(parts, around)
        for each in chosen:
            options.setdefault(each, each or "–")
        return {**super().shown(parts, around), "options": [*options.items()], "chosen": chosen}


def _usual_rolls(around: Around, parts: Parts) -> Options:
    usual = ["d3", "d6", "2d6", "d3+1", "d6+1", "d6+2", *range(1, 11), 12, 15, 20]
    return {str(each): str(each) for each in usual}


class Roll(Menu, kw_only=True):
    """A stepper that also takes any text, with a menu of the usual values beside it."""

    options: Offer = _usual_rolls
    least: int = 0
    start: str | int = 1
    kind = "roll"

    def with_renaming(self, value: str, row: str, renaming: Renaming) -> str:
        return renaming.in_condition(value) if value.startswith("(") else value


class Several(Menu, kw_only=True):
    """Any of `options`, as chips, written with commas in the order in which they were tapped."""

    kind = "several"

    def parts_for(self, value: str | None) -> dict[str, Any]:
        names = re.findall(f'(?:{QUOTED_NAME}|[^,"])+', value or "")
        return {**super().parts_for(value), self.key: [{"name": each.strip()} for each in names]}

    def chosen(self, parts: Parts, around: Around) -> Sequence[str]:
        if not isinstance(parts.fields.get(self.key), list):
            return [*filter(None, [super().value(parts, around)])]
        return [*filter(None, (each.text("name") for each in parts.items(self.key)))]

    def value(self, parts: Parts, around: Around) -> str:
        return ", ".join(self.chosen(parts, around))

    def shown(self, parts: Parts, around: Around) -> dict[str, Any]:
        shown = super().shown(parts, around)
        labels = dict(shown["options"])
        in_order = dict.fromkeys([*shown["chosen"], *labels])
        return {**shown, "options": [(name, labels[name]) for name in in_order]}
