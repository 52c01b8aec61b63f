"""A preset's controls, which may stand for part of a parameter.

A dial can be a stepper for one number inside a formula or a dice row, or a row of named buttons.
The saved question is its template: turning the dials writes their values into the saved text, and
a question that differs from that text only at the dials is read back into them.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from calculators.engine import limits
from calculators.forms.parameters import Choice, Parameter, Refused, Whole
from calculators.forms.query import Query
from oddsweb.asking import Refusals

NUMBER = re.compile("[0-9]+")


@dataclass(frozen=True)
class Dial:
    parameter: str
    label: str = ""  # dials with the same label move together
    entry: int | None = None  # of a list, from 1
    number: int | None = None  # among the whole numbers in that text, from 1
    least: int | None = None  # where the stepper stops
    most: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)  # each button's label and value

    @property
    def is_plain(self) -> bool:
        """The calculator's own control, with at most a new label."""
        return self == Dial(self.parameter, self.label)

    @property
    def index(self) -> int:
        return (self.entry or 1) - 1

    def span(self, text: str) -> tuple[int, int]:
        return [*NUMBER.finditer(text)][self.number - 1].span() if self.number else (0, len(text))

    def control(self) -> Parameter[Any]:
        if self.options:
            buttons = {str(place): label for place, label in enumerate(self.options, 1)}
            return Choice(self.label, choices=buttons, default="1")
        most = limits.COUNT if self.most is None else replace(limits.COUNT, most=self.most)
        return Whole(self.label, least=self.least or 0, most=most, default=self.least or 0)

    def value_of(self, typed: Sequence[str]) -> str:
        if self.options:
            return [*self.options.values()][int(self.control().clean(typed)) - 1]
        # A typed number may pass the stepper's stops, as a link to the calculator may.
        least = 0 if self.number else -limits.NUMBER.most
        return str(Whole(self.label, least=least, most=limits.NUMBER).clean(typed))

    def setting_for(self, value: str) -> str | None:
        """What the control holds to give `value`, if it can."""
        if not self.options:
            return value if re.fullmatch("-?[0-9]*", value) else None
        values = [*self.options.values()]
        return str(values.index(value) + 1) if value in values else None


@dataclass(frozen=True)
class Dials:
    """The dials that are not plain, on the saved question."""

    dials: Sequence[Dial]
    saved: Query
    parameters: Mapping[str, Parameter[Any]]

    @property
    def inputs(self) -> dict[str, Dial]:
        """One for each label, under its name in the form."""
        firsts: dict[str, Dial] = {}
        for dial in self.dials:
            firsts.setdefault(dial.label, dial)
        return {f"dial_{place}": dial for place, dial in enumerate(firsts.values(), 1)}

    @property
    def driven(self) -> set[str]:
        return {dial.parameter for dial in self.dials}

    def turned(self, query: Query) -> Query:
        """`query`, with any dials in it written into their parameters. Raises `Refusals`."""
        inputs = self.inputs
        if not query.keys() & inputs.keys():
            return query
        values, refusals = self.read(self.saved) or {}, []
        for name, dial in inputs.items():
            try:
                if "".join(query.get(name, ())).strip():
                    values[dial.label] = dial.value_of(query[name])
            except Refused as refused:
                refused.refusal.field = name
                refusals.append(refused.refusal)
        if refusals:
            raise Refusals(refusals)
        return {**{n: texts for n, texts in query.items() if n not in inputs}, **self.write(values)}

    def write(self, values: Mapping[str, str]) -> dict[str, list[str]]:
        """The driven parameters, with each label's value in its places."""
        query = {name: self._texts(self.saved, name) for name in self.driven}
        for name, texts in query.items():
            for index, text in enumerate(texts):
                between, dials = self._template(name, index, text)
                filled = [*(values[dial.label] for dial in dials), ""]
                texts[index] = "".join(a + b for a, b in zip(between, filled, strict=True))
        return query

    def read(self, query: Query) -> dict[str, str] | None:
        """Each label's value in a canonical query, or None if no setting of the dials gives it."""
        values: dict[str, str] = {}
        for name in self.driven:
            saved, asked = self._texts(self.saved, name), self._texts(query, name)
            if len(saved) != len(asked):
                return None
            for index, text in enumerate(saved):
                between, dials = self._template(name, index, text)
                found = re.fullmatch(_pattern(between, dials), asked[index], re.DOTALL)
                if not found:
                    return None
                for dial, part in zip(dials, found.groups(""), strict=True):
                    value = part or ("1" if dial.number else "")
                    agrees = values.setdefault(dial.label, value) == value
                    if not agrees or dial.setting_for(value) is None:
                        return None
        return values

    def _texts(self, query: Query, name: str) -> list[str]:
        return [*(query.get(name) or self.parameters[name].default or [""])]

    def _template(self, name: str, index: int, text: str) -> tuple[list[str], list[Dial]]:
        """The dials in one saved text, from left to right, and the text around them."""
        dials = [dial for dial in self.dials if (dial.parameter, dial.index) == (name, index)]
        dials.sort(key=lambda dial: dial.span(text))
        edges = [0, *(edge for dial in dials for edge in dial.span(text)), len(text)]
        return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)], dials


def _pattern(between: Sequence[str], dials: Sequence[Dial]) -> str:
    # A canonical spelling may leave out a count of 1, and then the space after it.
    gaps = ["([0-9]+)? ?" if dial.number else "(.*)" for dial in dials]
    parts = (re.escape(text.lstrip(" ")) for text in between)
    return "".join(part + gap for part, gap in zip(parts, [*gaps, ""], strict=True))
