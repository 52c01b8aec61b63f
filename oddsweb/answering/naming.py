"""Makes a number in a question into a named input, and back, leaving the question as it was."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from django.utils.text import slugify

from calculators.calculator import Calculator
from calculators.engine.refusal import Invalid
from calculators.forms.query import Query, changed
from calculators.notation.typed import quoted
from calculators.record import Record
from oddsweb.answering.asking import Refusals, read
from oddsweb.answering.placeholders import NAME, fill

_LONGEST_NAME = 24
_PIECE = re.compile(
    r"""
      @(?P<input>NAME)
    | (?<=\{) (?<!d\{) (?P<set> -?\d+ (?:,\ ?-?\d+)* ) (?=\})  # after a d, these are a die's faces
    | (?P<number> (?: (?:^|(?<=[=<>,:({])|(?<=[=<>,:]\ )) - )? (?<![\d.]) \d+ (?!\.?\d) )
    | (?P<unwritten> ^(?=[a-z]) | \b(?=d[\d{@(]) )  # where a count of 1 may have been left out
    """.replace("NAME", NAME),
    re.VERBOSE | re.IGNORECASE,
)


class Place(Record):
    """A stretch of one of a parameter's texts. An empty one holds a 1 that goes without saying."""

    parameter: str
    entry: int  # from 0
    start: int
    end: int


class Part(Record):
    """Plain text, or a number or set at a `place`, or the use of an `input`."""

    text: str
    place: Place | None = None
    is_set: bool = False
    input: str = ""

    @property
    def values(self) -> list[str]:
        return [number.strip() for number in (self.text or "1").split(",")]


def texts_of(calculator: Calculator[Any], query: Query, parameter: str) -> Sequence[str]:
    return query.get(parameter, calculator.form.parameters()[parameter].default)


def parts_of(calculator: Calculator[Any], query: Query, parameter: str, entry: int) -> list[Part]:
    """One text of a question, cut at everything that is an input or could become one."""
    text = texts_of(calculator, query, parameter)[entry]
    parts, end = [], 0
    for piece in _PIECE.finditer(text):
        place = Place(parameter, entry, *piece.span())
        if piece["unwritten"] is not None and not _is_unwritten_one(calculator, query, place):
            continue
        if piece.start() > end:
            parts.append(Part(text[end : piece.start()]))
        if piece["input"]:
            parts.append(Part(piece[0], input=piece["input"].lower()))
        else:
            parts.append(Part(piece[0], place, is_set=piece["set"] is not None))
        end = piece.end()
    if text[end:]:
        parts.append(Part(text[end:]))
    return parts


def named(calculator: Calculator[Any], query: Query, place: Place, name: str) -> Query:
    """`query` with the input `name` at `place`. Raises `Invalid` if that would be another question.

    A new input starts at the number that it replaces. One that is in use must be at it already.
    """
    part = part_at(calculator, query, place)
    typed = quoted(part.text or "1")
    if sorted(query.get(name, part.values)) != sorted(part.values):
        now = quoted(", ".join(query[name]))
        raise Invalid(f"That control stands at {now}, so it cannot take the place of {typed}.")
    question = _plain_question(calculator, query)
    for spelling in _spellings(calculator, query, place, f"@{name}"):
        renamed = changed(spelling, {name: part.values})
        if question is not None and _plain_question(calculator, renamed) == question:
            return renamed
    raise Invalid(f"{typed} cannot become a control here, as the question would change.")


def unnamed(calculator: Calculator[Any], query: Query, name: str) -> Query:
    """`query` with the value of the input `name` written wherever it was used."""
    written = {
        parameter: [fill(text, {name: query[name]}) for text in query[parameter]]
        for parameter in calculator.form.parameters()
        if parameter in query
    }
    return changed(query, {**written, name: None})


def part_at(calculator: Calculator[Any], query: Query, place: Place) -> Part:
    is_known = place.parameter in calculator.form.parameters()
    if is_known and 0 <= place.entry < len(texts_of(calculator, query, place.parameter)):
        for part in parts_of(calculator, query, place.parameter, place.entry):
            if part.place == place:
                return part
    raise Invalid("That number is no longer in the question.")


def name_for(label: str, is_free: Callable[[str], bool]) -> str:
    """An input's name that recalls its label: `rolls_to_go` for "Rolls to go"."""
    stem = slugify(label).replace("-", "_")[:_LONGEST_NAME].lstrip("0123456789_").rstrip("_")
    stem = stem or "number"
    if is_free(stem):
        return stem
    if stem[-1].isdigit():
        stem += "_"
    return next(filter(is_free, (f"{stem}{number}" for number in count(2))))


def _spellings(
    calculator: Calculator[Any], query: Query, place: Place, written: str
) -> Iterator[Query]:
    """The ways to put `written` at `place` without its running into the word that follows."""
    texts = list(texts_of(calculator, query, place.parameter))
    before, after = texts[place.entry][: place.start], texts[place.entry][place.end :]
    ways = [written]
    if re.match(r"\w", after):
        ways = [f"({written})", f"{written} "]
        if not re.match(r"d[\d{@(]", after) and place.start == place.end:
            ways.reverse()
    for way in ways:
        texts[place.entry] = before + way + after
        yield changed(query, {place.parameter: texts})


def _is_unwritten_one(calculator: Calculator[Any], query: Query, place: Place) -> bool:
    question = _plain_question(calculator, query)
    return question is not None and any(
        _plain_question(calculator, changed(spelling, {"_one": "1"})) == question
        for spelling in _spellings(calculator, query, place, "@_one")
    )


def _plain_question(calculator: Calculator[Any], query: Query) -> Query | None:
    """The canonical question with its inputs filled in, or None if the form refuses it."""
    try:
        return read(calculator, query).form.canonical()
    except Refusals:
        return None
