"""Menus whose options are the names in other parameters."""

from collections.abc import Callable, Sequence
from typing import Any

from calculators.forms.editor import Around, Parts
from calculators.forms.fields import Options
from calculators.forms.parameters import Parameter
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import FaceList
from calculators.notation.faces.face_list import CARDS
from calculators.notation.names import write_row_name, write_symbol
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record

MOST_FACES_OFFERED = 24
MOST_NAMES_OFFERED = 200
_OF_NUMBERS = {
    "total": "total",
    "highest": "highest number",
    "lowest": "lowest number",
    "highest(2)": "second highest number",
    "run": "longest straight",
}
_OF_ANY = {
    "alike": "most alike",
    "sets(2)": "pairs (exactly 2 alike)",
    "sets(3)": "triples (exactly 3 alike)",
}


class NameGroup(Record):
    title: str
    names: Options


def row_names(source: str) -> Callable[[Around, Parts], Options]:
    """The `name` of each entry of the parameter `source`, as a condition spells it."""

    def offer(around: Around, parts: Parts) -> Options:
        names = [each.name for each in around.values(source) if each.name]
        return {write_row_name(name): _spaced(name) for name in names}

    return offer


def face_names(source: str, row_key: str = "row") -> Callable[[Around, Parts], Options]:
    """The faces of the dice that the line's field `row_key` names, or else of all in `source`."""

    def offer(around: Around, parts: Parts) -> Options:
        rows = dice_in(around, source)
        named = [row for row in rows if write_row_name(row.name) == parts.text(row_key)]
        entries = [entry for row in named or rows for entry in row.faces.entries]
        faces = [str(face) for e in entries if len(e) <= MOST_FACES_OFFERED for face in e]
        symbols = [write_symbol(name) for row in named or rows for name in row.faces.symbols]
        return {name: name for name in [*faces, *symbols][:MOST_FACES_OFFERED]}

    return offer


def condition_names(around: Around, sources: Sequence[str], also: Options) -> list[NameGroup]:
    """Those for all the dice, with any counters, and then those for each named row."""
    if not sources and not also:
        return [NameGroup("", {"total": "total"})]
    rows = [row for source in sources for row in dice_in(around, source)]
    groups = [NameGroup("", {**_counters(around, sources), **_names_in(rows), **also})]
    for row in rows:
        has_room = sum(len(group.names) for group in groups) < MOST_NAMES_OFFERED
        if row.name and len(rows) > 1 and has_room:
            groups.append(NameGroup(f"Only {_spaced(row.name)}", _within(row, _names_in([row]))))
    return groups


def counts_for(row: DiceRow | None, around: Around, dice: Parameter[Any]) -> dict[str, str]:
    """What may give the count of a row of `dice`: a counter, or what an earlier row shows."""
    counts = _counters(around, [name for name in around.parameters if name == "counter"])
    sources = [name for name, parameter in around.parameters.items() if parameter is dice]
    for earlier in (each for source in sources for each in dice_in(around, source)):
        if earlier == row or len(counts) > MOST_FACES_OFFERED * 2:
            break
        if earlier.name:
            names = _names_in([earlier])
            counts |= _within(earlier, {name: names[name] for name in names if name not in _OF_ANY})
    return counts


def _counters(around: Around, sources: Sequence[str]) -> dict[str, str]:
    values = [each for source in sources for each in around.values(source)]
    named = [each for each in values if hasattr(each, "name") and not isinstance(each, DiceRow)]
    return {write_row_name(each.name): _spaced(each.name) for each in named}


def _names_in(rows: Sequence[DiceRow]) -> dict[str, str]:
    symbols = [*dict.fromkeys(symbol for row in rows for symbol in row.faces.symbols)]
    names = {str(Name(symbol)): _spaced(symbol) for symbol in symbols[:MOST_NAMES_OFFERED]}
    if any(row.faces.has_numbers for row in rows):
        names |= _OF_NUMBERS
    if rows:
        names |= _OF_ANY
    entries = [entry for row in rows for entry in row.faces.entries]
    faces = [face for e in entries if len(e) <= len(CARDS) for face in e]
    numbers = sorted({face.number for face in faces if face.number is not None})
    if len(numbers) <= MOST_FACES_OFFERED:
        names |= {f"count({number})": f"number of {number}s" for number in numbers}
    return names


def _within(row: DiceRow, names: Options) -> dict[str, str]:
    scope, where = write_row_name(row.name), _spaced(row.name)
    return {f"{scope}.{name}": f"{words} on {where}" for name, words in names.items()}


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def dice_in(around: Around, source: str) -> list[DiceRow]:
    """A bag counts as one die with no name."""
    values = around.values(source)
    rows = [DiceRow(1, "", each) if isinstance(each, FaceList) else each for each in values]
    return [row for row in rows if isinstance(row, DiceRow)]
