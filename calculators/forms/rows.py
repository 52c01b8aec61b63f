"""The editor for any `RowKind`: a count, a name, and a field for each phrase."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from calculators.engine import limits
from calculators.engine.limits import Limit
from calculators.engine.refusal import Invalid
from calculators.forms.editor import Around, Editor, Line, Parts
from calculators.forms.fields import Chip, Field, Text
from calculators.forms.parameters import Many, Parsed
from calculators.notation.rows import Phrase, RowKind, read_amount, split_row
from calculators.notation.typed import quoted, tidy
from calculators.record import Record, replace

Value = TypeVar("Value")


class RowView(Record):
    count: str
    name: str
    summary: str
    fields: Sequence[dict[str, Any]]


class RowEditor(Editor[Value]):
    """`fields` are keyed as the kind's phrases are. A phrase without one is typed, under "+ rule".

    `parse` reads a row, and the `str` of what it gives is a row that `kind` can read.
    """

    line_template = "controls/row.html"
    noun = "row"

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        kind: RowKind,
        fields: Sequence[Field],
        new: str = "",  # the row that the Add button adds
        counted: bool = True,  # False hides the count
        side_by_side: bool = False,  # half the form's width, until a row is opened
        order: str = "",  # what the order of the rows means
        **options: Any,
    ) -> None:
        super().__init__(label, help_text, **options)
        self.kind = kind
        self.new = new or kind.heads.example
        self.counted = counted
        self.side_by_side = side_by_side
        self.order = order
        self.placeholder = self.placeholder or self.new
        self.phrases = {phrase.key: phrase for phrase in kind.phrases}
        self.fields = [_spelled(field, self.phrases[field.key]) for field in fields]
        declared = {field.key for field in fields}
        self.fields += [_plain_field(each) for each in kind.phrases if each.key not in declared]

    def new_line(self, around: Around) -> Line:
        return self.line(self.new, None, around)

    def split(self, value: Value, around: Around) -> Parts | None:
        row = self.kind.read(str(value))
        parts = {"#count": str(row.count), "#name": row.name}
        for field in self.fields:
            phrase, said = self.phrases[field.key], row.values[field.key]
            is_default = said == phrase.default
            found = None
            if not is_default or (field.main and said is not None and field.kind != "chip"):
                found = re.fullmatch(field.pattern, phrase.write(said))
            if not found and not is_default:
                return None
            parts |= field.parts_for(found[1] if found else None)
        return Parts(parts)

    def join(self, parts: Parts, around: Around) -> str:
        heads = self.kind.heads
        count = read_amount(tidy(parts.text("#count", "1")) or "0", heads.what)
        entries = [self._entry(field, parts, around) for field in self.fields]
        head = heads.write(count, tidy(parts.text("#name")))
        return f"{head}: {', '.join(filter(None, entries))}"

    def view(self, parts: Parts, text: str, around: Around) -> RowView:
        return RowView(
            parts.text("#count", "1"),
            parts.text("#name"),
            text[split_row(text[: limits.FIELD_LENGTH.most])[1] :].strip(),
            [field.shown(parts, around) for field in self.fields],
        )

    def _entry(self, field: Field, parts: Parts, around: Around) -> str:
        """Refused unless it is the field's own phrase, so that no field can set another."""
        phrase, entry = self.phrases[field.key], field.written(parts, around)
        if entry and not phrase.regex.fullmatch(entry):
            typed = quoted(field.value(parts, around))
            raise Invalid(f"{typed} cannot be read as {phrase.what}, as in “{phrase.example}”.")
        return entry


class OneRow(RowEditor[Value], Parsed[Value]):
    def takes(self) -> str:
        return f"a row of {self.kind.heads.what}"


class Rows(RowEditor[Value], Many[Value]):
    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        parse: Callable[[str], Value],
        kind: RowKind,
        most: Limit = limits.ROWS,
        **options: Any,
    ) -> None:
        item: OneRow[Value] = OneRow(label, parse=parse, kind=kind, fields=())
        super().__init__(label, help_text, kind=kind, item=item, most=most, **options)


def _spelled(field: Field, phrase: Phrase) -> Field:
    if isinstance(field, Chip) and field.spelling == "{}":
        return replace(field, spelling=phrase.write(True))
    return field


def _plain_field(phrase: Phrase) -> Field:
    if not phrase.regex.groups and phrase.read() is True:
        return Chip(phrase.key, phrase.example, phrase.write(True))
    return Text(phrase.key, phrase.what, main=phrase.needed, start=phrase.example)
