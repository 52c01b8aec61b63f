"""Reads face lists and dice rows."""

import re
from fractions import Fraction
from itertools import product
from math import lcm

from calculators.engine import limits
from calculators.engine.budget import spend
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.entries import EntryReader
from calculators.notation.face_list import FUDGE, TENS_AND_UNITS, DiceRow, Entry, FaceList
from calculators.notation.names import KEYWORDS, LETTER, WORD, read_name
from calculators.notation.syntax import unexpected
from calculators.notation.typed import quoted, read_whole

ENTRY = re.compile(r"[^,;\n、 ](?:[^,;\n、]*[^,;\n、 ])?")

_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_DECIMAL_COMMA = re.compile(
    rf"(?<=[\d ][xX])0,\d+|(?<![^;\n: {{])\d+,\d+(?= ?%| (?![xX] ?\d){LETTER})"
)
_COUNT = r"\d+(?:[, ]\d{3})*"
_HEAD = re.compile(rf"(?:({_COUNT}) ?(?:[xX×] )?)?({WORD}(?:[ -](?:{WORD}|\d+))*)? ?")
_SHORT_FORM = re.compile(
    rf"\s*(?:({_COUNT}) ?)?(d ?(?:(\d+|%|f)|\{{([^{{}}]*)\}}))\s*", re.IGNORECASE
)


def parse_faces(text: str, start: int = 0, end: int | None = None) -> FaceList:
    """The list in `text[start:end]`. Columns and suggestions are those of the whole text."""
    limits.FIELD_LENGTH.check(len(text))
    end = len(text) if end is None else end
    _refuse_unclear_commas(text, start, end)
    spans = [found.span() for found in ENTRY.finditer(text, start, end)]
    if not spans:
        raise unexpected(text, end, ["faces, such as “3 hit, crit, 2 blank” or “1..6”"])
    spend(250 * len(spans))
    faces = FaceList(tuple(EntryReader(text, *span).read() for span in spans))
    limits.SIDES.check(sum(map(len, faces.entries)))
    limits.NUMBER.check(lcm(*(entry.weight.denominator for entry in faces.entries)))
    _check_percentages(faces)
    if not faces.size:
        raise Invalid("Every count here is 0, so there is nothing to roll or draw.")
    limits.FIELD_LENGTH.check(len(str(faces)))
    return faces


def parse_dice_row(text: str) -> DiceRow:
    """`[count] [name:] faces`, or a short form such as `5d6`."""
    limits.FIELD_LENGTH.check(len(text))
    start = text.find(":") + 1
    count, name = _read_head(text, start - 1) if start else (None, "")
    if short := _SHORT_FORM.fullmatch(text, start):
        if count and short[1]:
            raise Invalid(f"{quoted(text)} gives the number of dice twice.")
        count, faces = count or short[1], _short_faces(short)
    else:
        faces = parse_faces(text, start)
        _refuse_dice_as_symbols(faces)
    row = DiceRow(read_whole(count or "1"), name, faces)
    limits.COUNT.check(row.count)
    limits.FIELD_LENGTH.check(len(str(row)))
    return row


def _read_head(text: str, colon: int) -> tuple[str | None, str]:
    head = _HEAD.match(text, 0, colon)
    assert head  # all of it is optional
    if head.end() < colon:
        raise unexpected(text, head.end(), ["a count and a name before the colon, as in “3 red:”"])
    name = read_name(head[2] or "")
    if name in KEYWORDS:
        raise Invalid(f"{quoted(name)} is a word of conditions, so dice cannot have that name.")
    return head[1], name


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
    return FaceList((Entry(range(1, sides + 1)),))


def _refuse_dice_as_symbols(faces: FaceList) -> None:
    for name in faces.symbols:
        if re.match(r"d\d|d_?f$", name):
            raise Invalid(
                f"{quoted(name)} looks like dice, not like a face. Give each kind of die a row of "
                "its own, such as “2d6”, and put any arithmetic in the question."
            )


def _refuse_unclear_commas(text: str, start: int, end: int) -> None:
    for pattern, mark, meaning in (
        (_THOUSANDS, "", "a thousands mark"),
        (_DECIMAL_COMMA, ".", "a decimal point"),
    ):
        if found := pattern.search(text, start, end):
            raise Ambiguous(
                f"Is the comma in {quoted(found[0])} {meaning}, or does it separate entries?",
                suggestions=[
                    text[:start] + _with_commas_as(each, pattern, text[start:end]) + text[end:]
                    for each in (mark, ", ")
                ],
            )


def _with_commas_as(mark: str, pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: found[0].replace(",", mark), text)


def _check_percentages(faces: FaceList) -> None:
    if not any(entry.is_percentage for entry in faces.entries):
        return
    for entry in faces.entries:
        if not entry.is_percentage:
            raise Invalid(
                f"Percentages cannot be mixed with counts: give {quoted(entry.label)} one too."
            )
    total = sum((len(entry) * entry.weight for entry in faces.entries), Fraction())
    if total != 100:
        raise Invalid(f"Percentages must total 100, and these total {float(total):.15g}.")
