"""Parameters for dice rows, whose editor shows each as a stepper and its faces."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from calculators.components import Component, Style, colour_in, die
from calculators.engine import limits
from calculators.forms.editor import Around, Editor, Parts, readable
from calculators.forms.faces import EntryView, follow_faces, join_faces, split_faces, view_faces
from calculators.forms.fields import Options
from calculators.forms.offers import counts_for
from calculators.forms.parameters import Many, Parsed
from calculators.forms.renaming import Renaming, renamed
from calculators.notation.conditions import parse_condition
from calculators.notation.names import in_quotes, read_row_name
from calculators.notation.rows import read_amount
from calculators.notation.rows.dice import DiceRow, parse_dice_row
from calculators.notation.typed import tidy
from calculators.record import Record, replace


class DiceView(Record):
    title: str
    count: str
    name: str
    was: str  # the name by which the question knows the row
    formula: str  # which gives the count, unless it is empty
    counts: Options  # the formulas on offer
    die: Component | None
    entries: Sequence[EntryView]


class _DiceEditor(Editor[DiceRow]):
    line_template = "controls/dice.html"
    has_faces = True
    styles = (*Editor.styles, "controls/faces.css")
    most_dice = limits.COUNT
    takes_formula = False

    def blank(self) -> Parts:
        return Parts()

    def split(self, value: DiceRow, around: Around) -> Parts | None:
        entries = split_faces(value.faces)
        name = value.name.replace("_", " ")
        if _name(name) != value.name:
            name = value.name
        count, formula = ("1", str(value.formula)) if value.formula else (str(value.count), "")
        parts = {"count": count, "formula": formula, "name": name, "was": name, "entries": entries}
        return Parts(parts) if entries else None

    def join(self, parts: Parts, around: Around) -> str:
        count = read_amount(tidy(parts.text("count", "1")) or "0", "dice")
        formula = tidy(parts.text("formula"))
        faces = join_faces(parts)
        if not faces:
            return ""
        row = DiceRow(count, _name(parts.text("name")), faces)
        return row.with_count(f"({parse_condition(formula)})") if formula else str(row)

    def view(self, parts: Parts, text: str, around: Around) -> DiceView:
        row = readable(self, text)
        title, drawn = parts.text("name").strip(), None
        if row:
            title = title or row.faces.short_form
            drawn = die(row.faces, row.name)
        name, was, formula = (parts.text(key) for key in ("name", "was", "formula"))
        count = parts.text("count", "1")
        counts = counts_for(row, around, self) if self.takes_formula else {}
        if formula:
            counts.setdefault(formula, formula)
        entries = view_faces(
            parts, Style.of_die(row.faces, colour_in(row.name)) if row else Style("d6")
        )
        return DiceView(title or "Dice", count, name, was, formula, counts, drawn, entries)

    def follow(self, parts: Parts, others: Sequence[DiceRow], into: Renaming) -> Parts:
        was, now = _name(parts.text("was")), _name(parts.text("name"))
        elsewhere = {symbol for row in others for symbol in row.faces.symbols}
        parts = follow_faces(parts, was, elsewhere, into)
        pairs = renamed([*filter(None, [was])], [*filter(None, [now])], [r.name for r in others])
        if pairs is None:
            return parts
        into.rows |= pairs
        return Parts({**parts.fields, "was": parts.text("name")})

    def with_renaming(self, value: DiceRow, renaming: Renaming, around: Around) -> str:
        if value.formula:
            formula = parse_condition(renaming.in_condition(str(value.formula)))
            value = replace(value, formula=formula)
        return str(value)


class OneDiceRow(_DiceEditor, Parsed[DiceRow]):
    def __init__(
        self, label: str, help_text: str = "", *, takes_formula: bool = False, **options: Any
    ) -> None:
        parse = partial(parse_dice_row, takes_formula=takes_formula)
        super().__init__(label, help_text, parse=parse, **options)
        self.takes_formula = takes_formula

    def takes(self) -> str:
        return "a dice row"


class DiceRows(_DiceEditor, Many[DiceRow]):
    """With `takes_formula`, a row's count may be an expression, whose names the form must check."""

    fresh_starts = (("Start empty", ""),)

    def __init__(
        self, label: str, help_text: str = "", *, takes_formula: bool = False, **options: Any
    ) -> None:
        item = OneDiceRow("Die", takes_formula=takes_formula)
        options.setdefault("add_label", "Add dice")
        options.setdefault("placeholder", "3 red: 3 hit, crit, 2 focus, 2 blank")
        super().__init__(label, help_text, item=item, most=limits.ROWS, **options)
        self.takes_formula = takes_formula


def _name(typed: str) -> str:
    return read_row_name(in_quotes(tidy(typed)))
