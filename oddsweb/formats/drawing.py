"""Draws a heatmap, a board, a graph or a plain table with matplotlib."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from calculators.record import Record
from calculators.report import Table
from oddsweb.formats.board import DrawnBoard
from oddsweb.formats.cells import headings, readable_rows
from oddsweb.formats.paging import part
from oddsweb.formats.palette import OUTLINE, RAMP, RAMP_INK
from oddsweb.formats.plot import Graph, Grid, Square

INK = "#1b2426"
QUIET = "#566164"
_LINE = "#e2dfd6"
_MUTED = "#ebedee"
_UNMARKED = "#b4bfc1"
_CHARACTER = 0.66  # of the font size, in width
_SMALLEST_FONT = 5


class Area(Record):
    """A rectangle of a figure, in inches."""

    figure: Figure
    left: float
    bottom: float
    width: float
    height: float

    def axes(self, left: float = 0, bottom: float = 0, top: float = 0) -> Axes:
        """Axes that fill it, but for room at these sides."""
        across, up = self.figure.get_size_inches()
        corner = (self.left + left) / across, (self.bottom + bottom) / up
        size = (self.width - left) / across, (self.height - bottom - top) / up
        axes = self.figure.add_axes((*corner, *size))
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, colors=INK, labelsize=9)
        return axes


def heatmap(area: Area, grid: Grid) -> bool:
    """Says whether there was room to label the squares."""
    left, top = 0.35 + _inches(grid.row_labels, 9), 0.45
    axes = area.axes(left=left, top=top)
    ramp, scale = LinearSegmentedColormap.from_list("odds", RAMP), Normalize(*grid.scale)

    def colour(square: Square | None) -> tuple[float, float, float, float]:
        if square is None or square.is_muted:
            return to_rgba(_MUTED if square else "white")
        return ramp(float(scale(square.value)))

    axes.pcolormesh([[*map(colour, row)] for row in grid.squares], edgecolors="white", lw=0.6)
    axes.invert_yaxis()
    width = (area.width - left) / len(grid.column_labels)
    height = (area.height - top) / len(grid.row_labels)
    is_labelled = _label_squares(axes, grid, width, height)
    across = range(
        0, len(grid.column_labels), ceil((_inches(grid.column_labels, 9) + 0.04) / width)
    )
    down = range(0, len(grid.row_labels), ceil(0.14 / height))
    axes.set_xticks([n + 0.5 for n in across], [grid.column_labels[n] for n in across])
    axes.set_yticks([n + 0.5 for n in down], [grid.row_labels[n] for n in down])
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.set_xlabel(grid.across, color=INK, weight="bold")
    axes.set_ylabel(grid.down, color=INK, weight="bold")
    if grid.current:
        corner = grid.current[1], grid.current[0]
        axes.add_patch(Rectangle(corner, 1, 1, fill=False, color=OUTLINE, lw=2, clip_on=False))
    return is_labelled


def _label_squares(axes: Axes, grid: Grid, width: float, height: float) -> bool:
    """The full labels if they fit well, else the brief ones, else none."""
    squares = {(x, y): s for y, row in enumerate(grid.squares) for x, s in enumerate(row) if s}

    def size_for(texts: Sequence[str]) -> float:
        return min(12, 0.7 * height * 72, 0.9 * width / _inches(texts, 1))

    texts = [square.text for square in squares.values()]
    if size_for(texts) < 7:
        texts = [square.brief for square in squares.values()]
    size = size_for(texts)
    if size < _SMALLEST_FONT:
        return False
    for ((x, y), square), text in zip(squares.items(), texts, strict=True):
        ink = QUIET if square.is_muted else RAMP_INK
        axes.text(x + 0.5, y + 0.53, text, size=size, color=ink, ha="center", va="center")
    return True


def board(area: Area, drawn: DrawnBoard) -> None:
    layout = drawn.wide
    axes = area.axes()
    axes.set_axis_off()
    axes.set(xlim=(0, layout.columns), ylim=(layout.rows, 0))
    ramp = LinearSegmentedColormap.from_list("odds", RAMP)
    width, height = area.width / layout.columns, area.height / layout.rows
    size = min(11, 72 * height / (5.4 if drawn.has_names else 3), 72 * width / 4.5)
    letters = max(4, int(width / _inches(["m"], 0.95 * size)))
    for space, (y, x) in zip(drawn.spaces, layout.places, strict=True):
        colour = _MUTED if space.shade is None else ramp(space.shade)
        axes.add_patch(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white", lw=1))
        if space.is_marked:
            outline = Rectangle((x, y), 1, 1, fill=False, color=OUTLINE, lw=2, zorder=2)
            axes.add_patch(outline).set_clip_on(False)
        name = textwrap.wrap(space.name, letters, max_lines=2, placeholder="…")
        figure = space.text if space.shade is not None and len(space.text) < 8 else space.brief
        style = {"color": RAMP_INK, "size": size, "ha": "center"}
        axes.text(x + 0.04, y + 0.06, str(space.number), color=RAMP_INK, size=0.8 * size, va="top")
        axes.text(x + 0.5, y + 0.48, "\n".join(name), style, va="center", linespacing=0.95)
        text = f"{space.sign}  {figure}".strip()
        axes.text(x + 0.5, y + 0.95, text, style, va="bottom", weight="bold")
        if space.token:
            disc = {"boxstyle": "circle,pad=0.15", "facecolor": INK, "lw": 0}
            axes.text(x + 0.88, y + 0.2, space.token, style, color="white", va="center", bbox=disc)


def graph(area: Area, drawn: Graph) -> None:
    labels = [_cut(label, 40) for label in drawn.labels]
    has_legend = len(drawn.series) > 1
    left = 0.1 + _inches(labels, 9) if drawn.is_sideways else 0.6
    axes = area.axes(left=left, bottom=0.45, top=0.45 if has_legend else 0)
    places = list(drawn.positions or range(len(labels)))
    for number in range(len(drawn.series)):
        (_bars if drawn.is_bars else _line)(axes, drawn, number, places)
    names, values = (axes.yaxis, axes.xaxis) if drawn.is_sideways else (axes.xaxis, axes.yaxis)
    if drawn.is_sideways:
        names.set_ticks(places, labels)
        axes.invert_yaxis()
    elif drawn.positions:
        names.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    else:
        step = ceil(len(labels) * (_inches(labels, 9) + 0.1) / (area.width - left))
        names.set_ticks(places[::step], labels[::step])
    if not drawn.is_sideways:
        axes.set_xlabel(drawn.along, color=INK, weight="bold")
    if drawn.is_percent:
        values.set_major_formatter(PercentFormatter(1))
    values.grid(color=_LINE)
    axes.set_axisbelow(True)
    if has_legend:
        legends = [_cut(series.label, 24) for series in drawn.series]
        handles = axes.containers if drawn.is_bars else axes.lines
        axes.legend(handles, legends, loc=(0, 1.01), ncols=4, frameon=False, fontsize=9)


def _heights(drawn: Graph, number: int) -> list[float]:
    return [nan if value is None else value for value in drawn.series[number].values]


def _bars(axes: Axes, drawn: Graph, number: int, places: Sequence[int]) -> None:
    spacing = min((abs(b - a) for a, b in pairwise(places)), default=1)
    thickness = spacing * (0.85 if len(places) < 80 else 1) / len(drawn.series)
    shifted = [place + thickness * (number - (len(drawn.series) - 1) / 2) for place in places]
    colours = [
        drawn.series[number].colour_at(row) if drawn.is_strong(row) else _UNMARKED
        for row in range(len(places))
    ]
    draw = axes.barh if drawn.is_sideways else axes.bar
    bars = draw(shifted, _heights(drawn, number), thickness, color=colours)
    texts = drawn.series[number].texts
    if len(places) * len(drawn.series) <= 16 and max(map(len, texts)) <= 9:
        axes.bar_label(bars, texts, padding=2, size=8, color=INK)
        (axes.set_xmargin if drawn.is_sideways else axes.set_ymargin)(0.1)


def _line(axes: Axes, drawn: Graph, number: int, places: Sequence[int]) -> None:
    dots = list(range(len(places)) if len(places) <= 30 else drawn.marked[:1])
    colour = drawn.series[number].colour_at(0)
    axes.plot(places, _heights(drawn, number), "o-", color=colour, lw=2.2, ms=5, markevery=dots)


def listing(area: Area, table: Table, show: str, decimals: int | None) -> bool:
    """For a table that has no chart. Says whether all of it fitted."""
    shown = part(table, int(area.height / 0.26) - 2)
    rows = readable_rows(table, [table.rows[row] for row in shown.rows], show, decimals)
    lines = [[_cut(cell, 48) for cell in line] for line in [headings(table), *rows]]
    widths = [_inches(column, 1) + 0.025 for column in zip(*lines, strict=True)]
    size = min(12, area.width / sum(widths))
    axes = area.axes()
    axes.set_axis_off()
    axes.set(xlim=(0, sum(widths)), ylim=(max(len(lines) + 1, area.height / 0.45), 0))
    for y, line in enumerate(lines):
        axes.axhline(y + 1, color=_LINE if y else INK, lw=0.8)
        for x, cell in enumerate(line):
            edge, side = (sum(widths[: x + 1]), "right") if x else (0, "left")
            weight = "normal" if y else "bold"
            axes.text(
                edge, y + 0.55, cell, size=size, color=INK, weight=weight, ha=side, va="center"
            )
    if shown.last > 1:
        axes.text(0, len(lines) + 0.6, shown.summary, size=9, color=QUIET, va="center")
    return shown.last == 1


def _inches(texts: Sequence[str], size: float) -> float:
    return max(map(len, texts), default=1) * size * _CHARACTER / 72


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
