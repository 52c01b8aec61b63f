"""Reads a row of dice, such as `3 red: 3 hit, crit, 2 blank` or `5d6`."""

import re
from itertools import product

from calculators.engine import limits
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.conditions import Condition
from calculators.notation.faces.face_list import FUDGE, TENS_AND_UNITS, FaceEntry, FaceList
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.rows.heads import WHOLE_COUNT, HeadGrammar, read_amount, split_row
from calculators.notation.typed import quoted
from calculators.record import Record

_HEADS = HeadGrammar("dice", "3 red:", named_in_conditions=True, takes_formula=True)
_SHORT_FORM = re.compile(
    rf"\s*(?:({WHOLE_COUNT}) ?)?(d ?(?:(\d+|%|f)|\{{([^{{}}]*)\}}))\s*", re.IGNORECASE
)
_FORMULA_BEFORE_SHORT_FORM = re.compile(r"(\(.*\)) ?d ?(?:\d+|%|f|\{[^{}]*\})", re.IGNORECASE)


class DiceRow(Record):
    count: int
    name: str  # as in a condition, or empty
    faces: FaceList
    formula: Condition | None = None  # gives the count, which is then 0 here

    def __str__(self) -> str:
        if self.formula:
            return self.with_count(f"({self.formula})")
        return self.with_count("" if self.count == 1 else str(self.count))

    def with_count(self, count: str) -> str:
        """The row's spelling with any text for its count."""
        head = _HEADS.write(count, self.name)
        short_form = self.faces.short_form
        if short_form and self.name:
            return f"{head}: {short_form}"
        if short_form:
            return head + short_form
        return self.faces.spelled(f"{head}: " if head else "")


def parse_dice_row(text: str, takes_formula: bool = False) -> DiceRow:
    """`[count] [name:] faces`, or a short form such as `5d6`.

    A count in brackets may be arithmetic, and is then never below 0. Only with `takes_formula` may
    it name anything, as in `(attack.hit) save: d6`.
    """
    head_end, start = split_row(text)
    if not head_end and (bare := _FORMULA_BEFORE_SHORT_FORM.fullmatch(text)):
        head_end = start = bare.end(1)
    head = _HEADS.read(text, head_end)
    count, formula = head.count, head.formula
    if formula:
        count = 0
        if not formula.names:
            count, formula = max(0, formula.evaluate([])), None
            limits.COUNT.check(count)
        elif not takes_formula:
            raise Invalid(
                f"Here the count of dice must be a number, unlike {quoted(str(formula))}."
            )
    if short := _SHORT_FORM.fullmatch(text, start):
        if short[1] and count is not None:
            raise Invalid(f"{quoted(text)} gives the number of dice twice.")
        if short[1]:
            count = read_amount(short[1], "dice")
        faces = _short_faces(short)
    else:
        faces = parse_faces(text, start)
        _refuse_dice_as_symbols(faces)
    row = DiceRow(1 if count is None else count, head.name, faces, formula)
    limits.FIELD_LENGTH.check(len(str(row)))
    return row


def _short_faces(short: re.Match[str]) -> FaceList:
    if short[3] is None:
        return parse_faces(short.string, *short.span(4))
    if short[3].lower() == "f":
        return FUDGE
    sides = 100 if short[3] == "%" else int(short[3])
    if sides in TENS_AND_UNITS:
        heads = map("".join, product("123456", repeat=len(str(sides)) - 1))
        readings = [", ".join(f"{head}1..{head}6" for head in heads), f"1..{sides}"]
        raise Ambiguous(
            f"Is a d{sides} several d6 read as digits, or one die with {sides} sides?",
            suggestions=[f"{short.string[: short.start(2)]}d{{{each}}}" for each in readings],
        )
    if not sides:
        raise Invalid("A die needs at least one side.")
    limits.SIDES.check(sides)
    return FaceList((FaceEntry(range(1, sides + 1)),))


def _refuse_dice_as_symbols(faces: FaceList) -> None:
    for name in faces.symbols:
        if re.match(r"d\d|d_?f$", name):
            raise Invalid(
                f"{quoted(name)} looks like dice, not like a face. Give each kind of die a row of "
                "its own, such as “2d6”, and put any arithmetic in the question."
            )
