"""A condition or an expression as a field of a sentence, with the builder inside it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from calculators.engine.refusal import Refusal
from calculators.forms.builder import Builder
from calculators.forms.editor import Around, Line, Parts
from calculators.forms.fields import Field, Offer
from calculators.forms.renaming import Renaming
from calculators.notation.conditions import parse_condition
from calculators.notation.conditions.bare_numbers import refuse_bare_numbers
from calculators.notation.typed import tidy


class Formula(Field, kw_only=True):
    """Its part is its text or, once the builder has been used, the builder's parts."""

    names_from: str | Sequence[str] = ()
    also: Offer | None = None
    is_test: bool = True
    kind = "formula"

    @property
    def builder(self) -> Builder:
        return Builder(self.is_test, self.names_from, self.also)

    def value(self, parts: Parts, around: Around) -> str:
        built = parts.part(self.key)
        return self.builder.join(built) if built else super().value(parts, around)

    def with_renaming(self, value: str, row: str, renaming: Renaming) -> str:
        return renaming.in_condition(value)

    def shown(self, parts: Parts, around: Around) -> dict[str, Any]:
        text, edited = "", parts.part(self.key)
        with suppress(Refusal):
            text = self.value(parts, around)
        built = edited or self._split(text)
        view = None
        if built and self.is_on(parts):
            view = self.builder.view(built, around, parts)
        line = Line(text, view, is_edited=edited is not None)
        return {"field": self, "is_on": self.is_on(parts), "line": line}

    def _split(self, text: str) -> Parts | None:
        if not text.strip():
            return Parts()
        with suppress(Refusal):
            condition = parse_condition(tidy(text))
            if self.is_test:
                refuse_bare_numbers(condition)
            built = self.builder.split(condition.root)
            if parse_condition(self.builder.join(built)) == condition:
                return built
        return None
