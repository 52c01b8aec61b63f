"""Makes a table a picture of itself: a heatmap's cells are shaded, and a graph's have bars."""

from collections.abc import Callable
from math import isfinite

from calculators.engine.exact import as_float
from calculators.report import Bars, Cell, Kind, Lines, Table
from oddsweb.formats.palette import colour, shade
from oddsweb.formats.plot import NEAR_CERTAIN, Graph, Grid

# From a cell and the place of its row, to the value of its style attribute.
Painter = Callable[[Cell, int], str]

_STEPS = 40
_SHADES = [f"--shade:{shade(step / _STEPS)}" for step in range(_STEPS + 1)]


def painters(table: Table, drawn: Grid | Graph | None) -> list[Painter | None]:
    """One for each column after the first."""
    columns = table.columns[1:]
    if isinstance(drawn, Grid):
        return [_shader(drawn, columns[0].kind)] * len(columns)
    if drawn is None or not isinstance(table.chart, Bars | Lines):
        return [None] * len(columns)
    longest = max(abs(value or 0) for series in drawn.series for value in series.values)
    is_by_row = isinstance(table.chart, Bars) and table.chart.is_coloured_by_row
    bars = {
        key: _bar(longest, None if is_by_row else series.colour_at(0))
        for key, series in zip(table.chart.series, drawn.series, strict=True)
    }
    return [bars.get(column.key) for column in columns]


def _shader(grid: Grid, kind: Kind) -> Painter:
    low, high = grid.scale
    is_chance = kind is Kind.CHANCE

    def paint(cell: Cell, _place: int) -> str:
        if cell is None or isinstance(cell, str) or (is_chance and not cell):
            return ""
        value = as_float(cell)
        if is_chance and value > NEAR_CERTAIN:
            return "--muted:1"
        return _SHADES[round(_STEPS * _share(value - low, high - low))]

    return paint


def _bar(longest: float, own_colour: str | None) -> Painter:
    def paint(cell: Cell, place: int) -> str:
        if cell is None or isinstance(cell, str):
            return ""
        value = as_float(cell)
        ink = "var(--danger)" if value < 0 else own_colour or colour(place)
        return f"--bar:{_share(abs(value), longest):.0%};--colour:{ink}"

    return paint


def _share(part: float, whole: float) -> float:
    """From 0 to 1. The scale comes from the cells that the chart shows, and a table has more."""
    if not (whole and isfinite(whole)):
        return 0
    return max(0, min(1, part / whole))
