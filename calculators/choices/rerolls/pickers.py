"""What the goal picker and the dice tray show for the dice in the form."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from calculators.choices.rerolls.goals import (
    Ready,
    at_least,
    countable,
    faces_of,
    ready_goals,
    usual_total,
)
from calculators.choices.rerolls.showing import MOST_SPELLED_OUT, read_showing
from calculators.components import Piece, Style, colour_in
from calculators.engine.refusal import Refusal
from calculators.forms.editor import Around
from calculators.notation.conditions import parse_condition
from calculators.notation.faces import Face
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import tidy
from calculators.record import Record
from calculators.shared.symbols.readings import row_title

Value = TypeVar("Value")


def _read(parse: Callable[[str], Value], text: str) -> Value | None:
    if not text.strip():
        return None
    try:
        return parse(tidy(text))
    except Refusal:
        return None


class Dice(Record):
    """The dice in the form. Its `str` changes whenever they do."""

    rows: Sequence[DiceRow]
    against: Sequence[DiceRow] = ()

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __str__(self) -> str:
        return " / ".join(" | ".join(map(str, side)) for side in (self.rows, self.against))

    @property
    def count(self) -> int:
        return sum(row.count for row in self.rows)


def dice_in_form(around: Around) -> Dice:
    return Dice(around.values("die"), around.values("against"))


class Picker(Record):
    """`chosen` is a ready goal's text, or a mode: `sum`, `least`, `most`, `goal` or `score`."""

    ready: Sequence[Ready]
    faces: Mapping[str, str]
    starts: Mapping[str, int | None]  # the first number of each mode that has one
    chosen: str
    face: str = ""
    least: int = 1


def goal_picker(dice: Dice, goal: str, score: str) -> Picker:
    ready = [*ready_goals(dice.rows, dice.against)]
    faces, count = countable(dice.rows, dice.against), dice.count
    parameter, typed = "goal", goal
    if score.strip() and not goal.strip():
        parameter, typed = "score", score
    aim = _read(parse_condition, typed)
    name, least, text = None, min(3, count), str(aim)
    if aim and (counting := at_least(aim, count)):
        name, least = counting
        text = f"{name} >= {least}"
    total = None if dice.against else usual_total(dice.rows)
    picker = partial(Picker, ready, faces, {"least": min(3, count), "sum": total})
    if any(each.text == text and each.parameter == parameter for each in ready):
        return picker(text, least=min(3, count))
    if parameter == "goal" and total and str(name) == "total":
        return picker("sum", least=least)
    if parameter == "goal" and str(name) in faces:
        return picker("least", str(name), least)
    if parameter == "score" and text in faces:
        return picker("most", text, least)
    if goal or score:
        return picker(parameter, least=least)
    return picker("", least=least)


class TrayRow(Record):
    title: str  # empty where there is only one row
    faces: Mapping[str, Piece]  # by their spelling
    slots: Sequence[str]  # one for each die, empty until it is rolled

    @property
    def filled(self) -> list[tuple[str, Piece | None]]:
        return [(slot, self.faces.get(slot)) for slot in self.slots]


class Tray(Record):
    rows: Sequence[TrayRow]
    shows_all: bool  # if not, the typed text stays in view


def dice_tray(dice: Dice, have: str) -> Tray | None:
    """None where there are too many dice or faces to tap."""
    if not 0 < dice.count <= MOST_SPELLED_OUT or not all(map(faces_of, dice.rows)):
        return None
    counts = _counts(dice, have)
    rows = []
    for place, row in enumerate(dice.rows):
        title = row_title(dice.rows, place) if len(dice.rows) > 1 else ""
        rolled = [*map(str, counts[place].elements())] if counts else []
        slots = rolled + [""] * (row.count - len(rolled))
        if slots:
            style = Style.of_die(row.faces, colour_in(row.name))
            faces = {str(face): style.piece(face) for face in faces_of(row)}
            rows.append(TrayRow(title, faces, slots))
    return Tray(rows, shows_all=bool(counts) or not have.strip())


def _counts(dice: Dice, have: str) -> list[Counter[Face]]:
    """What each row shows, or nothing if `have` does not fit these dice."""
    showing = _read(read_showing, have)
    if showing and showing.size == dice.count:
        with suppress(Refusal):
            return showing.counts_on(dice.rows)
    return []
