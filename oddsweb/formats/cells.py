"""A table's cells, written out for people or for programs, and paid for first."""

from collections.abc import Iterator, Sequence
from math import isinf

from calculators.engine.budget import reducing_steps, spend, sum_steps
from calculators.engine.exact import as_float, fraction_text
from calculators.report import Cell, Heatmap, Kind, Table
from oddsweb.formats.numbers import writer

Rows = Sequence[Sequence[Cell]]
Plain = int | float | str | None


def headings(table: Table) -> list[str]:
    """One line of them, in which a heatmap's corner names both of its axes."""
    first, *rest = (column.label for column in table.columns)
    return [
        f"{first} ↓ {table.chart.across} →" if isinstance(table.chart, Heatmap) else first,
        *rest,
    ]


def column_blocks(widths: Sequence[int], room: int) -> Iterator[list[int]]:
    """As many columns at a time as fit, each time beside the row names."""
    block = [0]
    for place in range(1, len(widths)):
        if len(block) > 1 and sum(widths[each] for each in [*block, place]) >= room:
            yield block
            block = [0]
        block.append(place)
    yield block


def readable_rows(
    table: Table, rows: Rows, show: str, decimals: int | None = None
) -> list[list[str]]:
    charge(rows, steps=15, reduced=show == "fraction")
    writers = [writer(column.kind, show, table.is_exact, decimals) for column in table.columns]
    return [
        [write(cell) for cell, write in zip([row_label(table, name), *cells], writers, strict=True)]
        for name, *cells in rows
    ]


def row_label(table: Table, name: Cell) -> Cell:
    return table.row_labels.get(name, name) if table.row_labels else name


def plain_rows(table: Table, show: str) -> list[list[Plain]]:
    """Numbers, or "a/b" strings where fractions are asked for and the table has them."""
    fractions = show == "fraction" and table.is_exact
    charge(table.rows, steps=10, reduced=fractions)
    as_fraction = [fractions and column.kind is not Kind.NAME for column in table.columns]
    return [
        [plain(cell, wanted) for cell, wanted in zip(row, as_fraction, strict=True)]
        for row in table.rows
    ]


def charge(rows: Rows, steps: int, reduced: bool = False) -> None:
    """Pay `steps` a cell, and more for long numbers, whose length is judged from a sample."""
    sample = [cell for row in rows[:: len(rows) // 8 + 1] for cell in row]
    if sample:
        extra = sum(_size_steps(cell, reduced) for cell in sample) / len(sample)
        spend(len(rows) * len(rows[0]) * (steps + extra))


def _size_steps(cell: Cell, reduced: bool) -> float:
    if cell is None or isinstance(cell, str | float):
        return 0
    bits = max(cell.numerator.bit_length(), cell.denominator.bit_length())
    if reduced:
        return reducing_steps(bits)
    return 3 * (sum_steps(bits) - sum_steps(0))


def plain(cell: Cell, as_fraction: bool) -> Plain:
    if cell is None or isinstance(cell, str | float):
        return cell
    number = as_float(cell)
    if as_fraction or isinf(number):
        return fraction_text(cell)
    return cell if isinstance(cell, int) else number
