"""What all editors share: a line of text is split into parts, and the parts are joined again.

The browser parses nothing. It posts the parts of each line that was edited, beside the line's text.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, TypeVar

from calculators.engine import limits
from calculators.engine.budget import always_counted
from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Many, Parameter
from calculators.forms.query import Query
from calculators.forms.renaming import Renaming
from calculators.notation.typed import tidy
from calculators.record import Record

Value = TypeVar("Value")


class Parts(Record):
    """The fields of a line, as typed. They come from outside, so any may be missing or odd."""

    fields: Mapping[str, Any] = {}

    def text(self, key: str, missing: str = "") -> str:
        found = self.fields.get(key)
        return found if isinstance(found, str) else missing

    def part(self, key: str) -> "Parts | None":
        found = self.fields.get(key)
        return Parts(found) if isinstance(found, dict) else None

    def items(self, key: str) -> list["Parts"]:
        found = self.fields.get(key)
        if not isinstance(found, list):
            return []
        return [Parts(each) for each in found if isinstance(each, dict)]


class Around(Record):
    """The rest of the form, from which menus take their names."""

    parameters: Mapping[str, Parameter[Any]]
    query: Query
    _read: dict[str, list[Any]] = {}

    def values(self, name: str) -> list[Any]:
        """What a parameter holds, without the entries that cannot be read just now."""
        if name not in self.parameters:
            return []
        if name not in self._read:
            parameter = self.parameters[name]
            texts = [*filter(None, self.query.get(name, ()))] or parameter.default
            read = (readable(parameter, text) for text in texts[: limits.ROWS.most])
            self._read[name] = [value for value in read if value is not None]
        return self._read[name]

    def read(self, parameter: Parameter[Any], text: str) -> Any:
        """As the form would read it, since the faces decide what a condition's words mean."""
        if parameter.reads_last:
            parameter = copy(parameter)
            parameter.others = self._read_first
        return readable(parameter, text)

    def _read_first(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, parameter in self.parameters.items():
            if not parameter.reads_last:
                found = self.values(name)
                values[name] = tuple(found) if parameter.is_list else next(iter(found), None)
        return values


class Line(Record):
    text: str
    view: object = None  # for the editor's `line` template; None if only the text can be edited
    is_edited: bool = False  # its parts are what counts, and not its text


class Editor(Parameter[Value]):
    """A parameter each of whose values is a line, with fields that stand for its text."""

    control = "controls/editor.html"
    lines_template = "controls/editor_lines.html"
    line_template = ""
    scripts: Sequence[str] = ("controls/editor.js",)
    styles: Sequence[str] = ("controls/editor.css", "controls/condition-builder.css")
    is_picked = True
    # The label and the text of each button that replaces all the lines and clears the questions.
    fresh_starts: Sequence[tuple[str, str]] = ()

    def split(self, value: Value, around: Around) -> Parts | None:
        """None if the fields cannot hold this value."""
        raise NotImplementedError

    def join(self, parts: Parts, around: Around) -> str:
        """Empty if the line is unfinished. A part that does not fit its field is refused."""
        raise NotImplementedError

    def view(self, parts: Parts, text: str, around: Around) -> object:
        raise NotImplementedError

    def new_line(self, around: Around) -> Line:
        """What the Add button adds."""
        return self.line("", Parts(), around)

    def blank(self) -> Parts | None:
        """The parts to offer while there is no text."""
        return None

    def follow(self, parts: Parts, others: Sequence[Value], into: Renaming) -> Parts:
        """Notes what these parts have renamed. `others` are the values of the other lines."""
        return parts

    def with_renaming(self, value: Value, renaming: Renaming, around: Around) -> str:
        return self.spelled(value)

    def spelled(self, value: Value) -> str:
        return _item(self).write(value)

    def fresh_lines(self) -> list[tuple[str, Line]]:
        return [(label, self.line(text, None, Around({}, {}))) for label, text in self.fresh_starts]

    def written(self, parts: Parts, around: Around) -> str:
        """Canonically. Text that cannot be read is left for the form to refuse."""
        text = self.join(parts, around)
        value = around.read(self, text)
        return text if value is None else self.spelled(value)

    def lines(
        self, texts: Sequence[str], edited: Mapping[int, Parts], around: Around
    ) -> list[Line]:
        """Those past the limit are shown only as text, which is quick."""
        if not isinstance(self, Many):
            return [self.line("".join(texts[-1:]), edited.get(0), around)]
        within = enumerate(texts[: self.most.most])
        lines = [self.line(text, edited.get(index), around) for index, text in within]
        return [*lines, *map(Line, texts[self.most.most :])]

    def line(self, text: str, edited: Parts | None, around: Around) -> Line:
        parts = edited or self.parts_of(text, around)
        if parts is None:
            return Line(text)
        return Line(text, self.view(parts, text, around), is_edited=edited is not None)

    def parts_of(self, text: str, around: Around) -> Parts | None:
        """Only if they join into the same value, so that an editor never changes a question."""
        if not text.strip():
            return self.blank()
        value = around.read(self, text)
        if value is None:
            return None
        with suppress(Refusal):
            parts = self.split(value, around)
            if parts and self.written(parts, around) == self.spelled(value):
                return parts
        return None


def readable(parameter: Parameter[Any], text: str) -> Any:
    """The value of one line, or None."""
    with suppress(Refusal), always_counted():
        if text := tidy(text):
            return _item(parameter).read(text)
    return None


def _item(parameter: Parameter[Any]) -> Parameter[Any]:
    return parameter.item if isinstance(parameter, Many) else parameter
