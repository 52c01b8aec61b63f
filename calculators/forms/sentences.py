"""The editor for a list whose entries are sentences, built from menus and steppers."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from calculators.forms.editor import Around, Editor, Parts
from calculators.forms.fields import Chip, Field
from calculators.forms.parameters import Many
from calculators.forms.renaming import Renaming
from calculators.notation.names import read_row_name
from calculators.record import Record

Value = TypeVar("Value")
Sentence: TypeAlias = Sequence[Field | str]


class SentenceView(Record):
    verb: str
    fields: Sequence[dict[str, Any]]


class Sentences(Editor[Value], Many[Value]):
    """Each of `sentences`, by its label, is the pieces of an entry's canonical text, in order.

    A menu chooses between several, and fields with the same key keep their value across them.
    """

    line_template = "controls/sentence.html"

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        sentences: Mapping[str, Sentence],
        order: str = "",  # what the order of the entries means
        **options: Any,
    ) -> None:
        super().__init__(label, help_text, **options)
        self.sentences = sentences
        self.order = order

    def split(self, value: Value, around: Around) -> Parts | None:
        for verb, sentence in self.sentences.items():
            if found := re.fullmatch("".join(map(_pattern, sentence)), self.item.write(value)):
                parts = {"#verb": verb}
                for field, said in zip(_fields(sentence), found.groups(), strict=True):
                    parts |= field.parts_for(said)
                return Parts(parts)
        return None

    def join(self, parts: Parts, around: Around) -> str:
        text = ""
        for piece in self.sentences[self._verb(parts)]:
            written = piece if isinstance(piece, str) else piece.written(parts, around)
            if not written and _is_needed(piece):
                return ""
            text += written
        return text

    def view(self, parts: Parts, text: str, around: Around) -> SentenceView:
        verb = self._verb(parts)
        fields = _fields(self.sentences[verb])
        return SentenceView(verb, [field.shown(parts, around) for field in fields])

    def with_renaming(self, value: Value, renaming: Renaming, around: Around) -> str:
        parts = self.parts_of(self.spelled(value), around)
        if not parts:
            return self.spelled(value)
        fields, row = dict(parts.fields), read_row_name(parts.text("row"))
        for field in _fields(self.sentences[self._verb(parts)]):
            if field.is_on(parts):
                said = field.with_renaming(field.value(parts, around), row, renaming)
                fields |= field.parts_for(said)
        return self.written(Parts(fields), around)

    def _verb(self, parts: Parts) -> str:
        verb = parts.text("#verb")
        return verb if verb in self.sentences else next(iter(self.sentences))


def _fields(sentence: Sentence) -> list[Field]:
    return [piece for piece in sentence if isinstance(piece, Field)]


def _is_needed(piece: Field | str) -> bool:
    """A menu that offers an empty choice may be left at it."""
    if isinstance(piece, str | Chip) or getattr(piece, "may_be_empty", False):
        return False
    options = getattr(piece, "options", None)
    return piece.main and not (isinstance(options, Mapping) and "" in options)


def _pattern(piece: Field | str) -> str:
    if isinstance(piece, str):
        return re.escape(piece)
    return piece.pattern if _is_needed(piece) else f"(?:{piece.pattern})?"
