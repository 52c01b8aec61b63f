"""What a chart draws, worked out once for the page and for picture files."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from calculators.engine.exact import Number, as_float
from calculators.record import Record
from calculators.report import Bars, Board, Cell, Heatmap, Kind, Lines, Table
from oddsweb.formats.board import DrawnBoard, drawn_board
from oddsweb.formats.cells import charge, row_label
from oddsweb.formats.numbers import is_zero, whole_percent, writer, written
from oddsweb.formats.palette import colour

NEAR_CERTAIN = 0.999

_KEYS = {
    Kind.CHANCE: "Plain numbers are percentages. Blank is impossible, and grey all but certain.",
    Kind.GAIN: "Plain numbers are percentage points.",
}
_MOST_CELLS_A_SIDE = 50
_MOST_POINTS = 300
_INVISIBLE = 1e-4  # of the tallest bar


class Square(NamedTuple):
    value: float
    text: str
    brief: str  # for a small cell
    is_muted: bool


class Grid(Record):
    down: str
    across: str
    row_names: Sequence[Cell]
    row_labels: Sequence[str]
    column_keys: Sequence[str]
    column_labels: Sequence[str]
    squares: Sequence[Sequence[Square | None]]  # None: impossible
    scale: tuple[float, float]
    current: tuple[int, int] | None
    key: str  # how to read the cells
    remark: str


class Series(Record):
    label: str
    values: Sequence[float | None]
    texts: Sequence[str]
    colours: Sequence[str]  # one, or one for each row

    def colour_at(self, place: int) -> str:
        return self.colours[place % len(self.colours)]


class Graph(Record):
    is_bars: bool
    along: str
    labels: Sequence[str]
    positions: Sequence[int] | None  # None: the labels are evenly spaced
    is_sideways: bool  # words read better beside their bars than under them
    series: Sequence[Series]
    is_percent: bool
    marked: Sequence[int]  # the places of the favourable rows, or else of the current one
    remark: str

    def is_strong(self, place: int) -> bool:
        """In a single series of bars, marking some fades the rest."""
        return len(self.series) > 1 or not self.marked or place in self.marked


def plot(table: Table, show: str, decimals: int | None = None) -> Grid | Graph | DrawnBoard | None:
    if table.chart is None or not table.rows or len(table.columns) < 2:
        return None
    if isinstance(table.chart, Heatmap):
        return _grid(table, table.chart, show, decimals)
    if isinstance(table.chart, Board):
        return drawn_board(table, table.chart, show, decimals)
    return _graph(table, table.chart, show, decimals)


def _grid(table: Table, chart: Heatmap, show: str, decimals: int | None) -> Grid:
    names = [row[0] for row in table.rows]
    keys = [column.key for column in table.columns[1:]]
    row_now, column_now = _place(names, table.current_row), _place(keys, table.current_column)
    downs = _thinned(range(len(names)), _MOST_CELLS_A_SIDE, row_now)
    acrosses = _thinned(range(len(keys)), _MOST_CELLS_A_SIDE, column_now)
    cells = [[table.rows[down][across + 1] for across in acrosses] for down in downs]
    charge(cells, steps=50, reduced=show == "fraction")
    kind = table.columns[1].kind
    write = writer(kind, show, table.is_exact, decimals, places=1)
    squares = [[_square(cell, kind, write) for cell in row] for row in cells]
    values = [square.value for row in squares for square in row if square]
    is_thinned = len(downs) < len(names) or len(acrosses) < len(keys)
    return Grid(
        down=table.columns[0].label,
        across=chart.across,
        row_names=[names[down] for down in downs],
        row_labels=[written(row_label(table, names[down]), Kind.NAME, show) for down in downs],
        column_keys=[keys[across] for across in acrosses],
        column_labels=[table.columns[across + 1].label for across in acrosses],
        squares=squares,
        scale=(min([0.0, *values]), max(values, default=1) or 1),
        current=None
        if row_now is None or column_now is None
        else (downs.index(row_now), acrosses.index(column_now)),
        key=_KEYS.get(kind, ""),
        remark="The chart shows evenly spaced cells; the table has them all." * is_thinned,
    )


def _square(cell: Cell, kind: Kind, write: Callable[[Cell], str]) -> Square | None:
    if cell is None or isinstance(cell, str) or (kind is Kind.CHANCE and is_zero(cell)):
        return None
    value = as_float(cell)
    return Square(
        value, write(cell), _brief(cell, kind), kind is Kind.CHANCE and value > NEAR_CERTAIN
    )


def _brief(number: Number, kind: Kind) -> str:
    if kind is Kind.CHANCE:
        return whole_percent(number)
    value = as_float(number) * (100 if kind is Kind.GAIN else 1)
    return f"{value:.{1 if abs(value) < 10 else 0}f}".replace("-", "−")


def _graph(table: Table, chart: Bars | Lines, show: str, decimals: int | None) -> Graph:
    keys = [column.key for column in table.columns]
    places = [keys.index(key, 1) for key in chart.series]
    is_bars = isinstance(chart, Bars)
    row_now = _place([row[0] for row in table.rows], table.current_row)
    visible = _without_tails(table, places)
    shown = _thinned(visible, _MOST_POINTS, row_now)
    rows = [table.rows[place] for place in shown]
    charge([[row[place] for place in places] for row in rows], 30, reduced=show == "fraction")
    names = [row[0] for row in rows]
    marked = table.favourable or [table.current_row]
    colours = [[colour(place)] for place in chart.colours or range(len(places))]
    if isinstance(chart, Bars) and chart.is_coloured_by_row:
        colours = [[*map(colour, shown)]]
    return Graph(
        is_bars=is_bars,
        along=table.columns[0].label,
        labels=[written(row_label(table, name), Kind.NAME, show) for name in names],
        positions=None
        if table.row_labels
        else _positions(names, 3 * shown.step if is_bars else 1_000),
        is_sideways=is_bars and len(names) <= 40 and any(isinstance(name, str) for name in names),
        series=[
            _series(table, rows, place, show, decimals, own)
            for place, own in zip(places, colours, strict=True)
        ],
        is_percent=table.columns[places[0]].kind is not Kind.NUMBER,
        marked=[place for place, name in enumerate(names) if name in marked],
        remark=f"The chart shows one row in {shown.step:,}; the table has them all."
        * (shown.step > 1),
    )


def _series(
    table: Table,
    rows: Sequence[Sequence[Cell]],
    place: int,
    show: str,
    decimals: int | None,
    colours: Sequence[str],
) -> Series:
    column = table.columns[place]
    write = writer(column.kind, show, table.is_exact, decimals)
    return Series(
        column.label,
        [_height(row[place]) for row in rows],
        [write(row[place]) for row in rows],
        colours,
    )


def _height(cell: Cell) -> float | None:
    return None if cell is None or isinstance(cell, str) else as_float(cell)


def _without_tails(table: Table, places: Sequence[int]) -> range:
    """The rows of a long table, less the runs at each end in which nothing visibly changes."""
    rows = table.rows
    if len(rows) <= 60:
        return range(len(rows))
    probes = range(0, len(rows), len(rows) // 2_000 + 1)
    cells = [[rows[probe][place] for place in places] for probe in probes]
    charge(cells, steps=12)
    heights = [[_height(cell) or 0.0 for cell in row] for row in cells]
    slight = _INVISIBLE * max(abs(height) for row in heights for height in row)

    def is_flat(index: int, end: int) -> bool:
        pairs = zip(heights[index], heights[end], strict=True)
        return all(abs(a - b) <= slight and min(abs(b), abs(1 - b)) <= slight for a, b in pairs)

    first = next((i for i in range(len(probes)) if not is_flat(i, 0)), 0)
    last = next((i for i in reversed(range(len(probes))) if not is_flat(i, -1)), len(probes))
    start, stop = max(0, (first - 1) * probes.step), min(len(rows), (last + 2) * probes.step)
    return range(start, stop)


def _positions(names: Sequence[Cell], spread: int) -> list[int] | None:
    """The names themselves, if they are numbers close enough together for a true axis."""
    numbers = [name for name in names if isinstance(name, int) and abs(name) < 10**12]
    if len(numbers) < len(names) or max(numbers) - min(numbers) > spread * len(numbers) + 30:
        return None
    return numbers


def _place(names: Sequence[Cell], name: Cell) -> int | None:
    return names.index(name) if name is not None and name in names else None


def _thinned(places: range, most: int, keep: int | None) -> range:
    step = ceil(len(places) / most)
    return places[0 if keep is None else (keep - places.start) % step :: step]
