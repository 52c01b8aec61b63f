"""From the parts that editors post to a plain query, and back to the editors as they now stand."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.template.loader import render_to_string

from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.editor import Around, Editor, Line, Parts, readable
from calculators.forms.query import Query
from calculators.forms.renaming import Renaming
from calculators.record import Record
from oddsweb.formats.html.controls import FormState
from oddsweb.formats.html.page import CalculatorPage

MOST_LINES = 100  # that may be edited at once, each being compared with the others
PARTS_SUFFIX = ".parts"
# Marks parts that were touched before the page had caught up with typed text. They go over it.
OVER_TEXT = "#over"


class Redrawn(Record):
    name: str
    parameter: Editor[Any]
    sent: str  # so that the page can tell whether it has changed since
    lines: Sequence[Line]
    new_line: Line | None
    places: Sequence[int] = ()  # of the lines, if they are not all of them


class Edits:
    """`query` is what was sent, with the text of each edited line written from its parts."""

    def __init__(self, page: CalculatorPage, sent: Query) -> None:
        self.page = page
        self.sent = sent
        self.query = {key: [*sent[key]] for key in sent if not key.endswith(PARTS_SUFFIX)}
        self.refusals: list[Refusal] = []
        self._parts: dict[str, dict[int, Parts]] = {}
        self._has_renamed = False
        if len(self.query) < len(sent):
            before, renaming = self._around(), Renaming()
            for name, editor in self._editors().items():
                self._write(name, editor, renaming)
            if renaming:
                self._rename(renaming, before)
                self._has_renamed = True

    def render(self, is_numbers_only: bool = False) -> bytes:
        """The editors' lines as they now stand, to be swapped out of band.

        Menus hold names, so where only numbers have changed, only the edited lines can differ.
        """
        editors, redraw = self._editors(), self._redrawn
        if is_numbers_only and not self._has_renamed:
            editors = {name: each for name, each in editors.items() if self._parts.get(name)}
            redraw = self._edited_lines
        if not editors:
            return b""
        around = self._around()
        redrawn = [redraw(name, editor, around) for name, editor in editors.items()]
        return render_to_string("controls/redrawn.html", {"redrawn": redrawn}).encode()

    def _editors(self) -> Mapping[str, Editor[Any]]:
        parameters = self.page.calculator.form.parameters().items()
        return {n: each for n, each in parameters if isinstance(each, Editor) and n in self.query}

    def _around(self) -> Around:
        page, query = self.page, {name: [*texts] for name, texts in self.query.items()}
        return FormState(page.calculator, page.path, page.spelled_out(query), ()).around

    def _write(self, name: str, editor: Editor[Any], renaming: Renaming) -> None:
        texts = self.query[name]
        try:
            self._parts[name] = _read_parts(self.sent.get(name + PARTS_SUFFIX, ()), len(texts))
        except Refusal as refusal:
            refusal.field = name
            self.refusals.append(refusal)
            return
        if not self._parts[name]:
            return
        around = self._around()
        for index, parts in [*self._parts[name].items()]:
            if parts.text(OVER_TEXT):
                typed = editor.parts_of(texts[index], around)
                if not typed:
                    del self._parts[name][index]
                    continue
                parts = Parts({**typed.fields, **parts.fields})
            self._parts[name][index] = parts
            try:
                texts[index] = editor.written(parts, around)
                others = (readable(editor, text) for text in texts[:index] + texts[index + 1 :])
                self._parts[name][index] = editor.follow(parts, [*filter(None, others)], renaming)
            except Refusal as refusal:
                # Its suggestions are for one part, and cannot stand in for the line.
                self.refusals.append(Invalid(refusal.message, field=name, index=index))

    def _rename(self, renaming: Renaming, around: Around) -> None:
        """`around` is the form as it was, with the old names."""
        for name, editor in self._editors().items():
            for index, text in enumerate(self.query[name]):
                if (value := around.read(editor, text)) is None:
                    continue
                with suppress(Refusal):
                    renamed = editor.with_renaming(value, renaming, around)
                    if renamed != editor.spelled(value):
                        self.query[name][index] = renamed
                        self._parts.get(name, {}).pop(index, None)

    def _redrawn(self, name: str, editor: Editor[Any], around: Around) -> Redrawn:
        texts, parts = self.query[name], self._parts.get(name, {})
        new_line = None
        if editor.is_list:
            texts = texts[:-1]  # the spare field, for adding a line without JavaScript
            new_line = editor.new_line(around)
        lines = editor.lines(texts, parts, around)
        return Redrawn(name, editor, self._as_sent(name), lines, new_line)

    def _edited_lines(self, name: str, editor: Editor[Any], around: Around) -> Redrawn:
        texts, parts = self.query[name], self._parts[name]
        lines = [editor.line(texts[place], each, around) for place, each in parts.items()]
        return Redrawn(name, editor, self._as_sent(name), lines, None, [*parts])

    def _as_sent(self, name: str) -> str:
        return json.dumps([*self.sent[name], *self.sent.get(name + PARTS_SUFFIX, ())])


def _read_parts(texts: Sequence[str], lines: int) -> dict[int, Parts]:
    """A JSON list, with an object for each line that was edited."""
    if not any(texts):
        return {}
    try:
        posted = json.loads(texts[-1])
        json.dumps(posted, ensure_ascii=False).encode()  # half a surrogate pair cannot be shown
    except (ValueError, RecursionError):
        posted = None
    if not isinstance(posted, list) or len(posted) > lines or any(posted[MOST_LINES:]):
        raise Invalid("These edits were cut short or changed. Reload the page to go on.")
    return {index: Parts(each) for index, each in enumerate(posted) if isinstance(each, dict)}
