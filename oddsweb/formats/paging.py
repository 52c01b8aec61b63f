"""The part of a long table that a page, a terminal or a picture has room for."""

from math import ceil

from calculators.record import Record
from calculators.report import Bars, Table


class Part(Record):
    rows: range
    number: int
    last: int
    summary: str


def part(table: Table, size: int, asked: int | None = None) -> Part:
    count = len(table.rows)
    last = max(1, ceil(count / size))
    number = min(asked or _focus(table, size) // size + 1, last)
    rows = range(count)[(number - 1) * size : number * size]
    return Part(rows, number, last, f"Rows {rows.start + 1:,} to {rows.stop:,} of {count:,}")


def _focus(table: Table, size: int) -> int:
    """The question's own row; or else, past the long empty tail of a distribution, its peak."""
    names = [row[0] for row in table.rows]
    if table.current_row in names:
        return names.index(table.current_row)
    if len(names) <= 3 * size or not isinstance(table.chart, Bars):
        return 0
    cells = [(place, table.rows[place][1]) for place in range(0, len(names), len(names) // 200 + 1)]
    heights = {place: float(cell) for place, cell in cells if cell and not isinstance(cell, str)}
    return max(heights, key=heights.__getitem__, default=0)
