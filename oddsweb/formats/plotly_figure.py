"""Plotly figures, as plain dictionaries: the library's classes are slow, and the tests use them.

The page's script adds what depends on the screen: theme colours, and which labels fit.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

from oddsweb.formats.palette import OUTLINE, RAMP, RAMP_INK
from oddsweb.formats.plot import Graph, Grid, Series

Figure = dict[str, Any]

_MUTED = "rgba(128,138,142,0.16)"
_UNMARKED = "rgba(128,146,150,0.55)"
_FIXED_AXIS = {
    "fixedrange": True,
    "ticks": "",
    "ticklabelstandoff": 3,
    "zeroline": False,
    "showgrid": False,
    "autotickangles": [0],
}


def figure(plot: Grid | Graph) -> Figure:
    data, layout = _heatmap(plot) if isinstance(plot, Grid) else _graph(plot)
    clear = "rgba(0,0,0,0)"
    shared = {"paper_bgcolor": clear, "plot_bgcolor": clear, "dragmode": False}
    return {"data": data, "layout": {**shared, "height": height(plot), **layout}}


def height(plot: Grid | Graph) -> int:
    """Known to the page in advance, so that nothing moves when the chart arrives."""
    if isinstance(plot, Grid):
        rows = len(plot.row_labels)
        return 52 + min(620, rows * (36 if rows <= 8 else 26 if rows <= 16 else 20))
    if plot.is_sideways:
        return 50 + len(plot.labels) * (14 + 16 * len(plot.series)) + 30 * (len(plot.series) > 1)
    return 280 if len(plot.series) == 1 else 320


def _safe(text: str) -> str:
    """Plotly reads HTML in labels, and %{...} in templates."""
    return escape(text, quote=False).replace("%{", "%&#123;")


def _heatmap(grid: Grid) -> tuple[list[Figure], Figure]:
    def axis(title: str, labels: list[str]) -> Figure:
        return {
            **_FIXED_AXIS,
            "type": "category",
            "categoryarray": labels,
            "title": {"text": _safe(title), "standoff": 6},
        }

    x, y = [*map(_safe, grid.column_labels)], [*map(_safe, grid.row_labels)]
    place = f"{_safe(grid.down)}: %{{y}}<br>{_safe(grid.across)}: %{{x}}"

    def layer(muted: bool, colours: list[str]) -> Figure:
        rows = [[s if s and s.is_muted == muted else None for s in row] for row in grid.squares]
        return {
            "type": "heatmap",
            "x": x,
            "y": y,
            "z": [[s and round(s.value, 4) for s in row] for row in rows],
            "customdata": [[s.text if s else "" for s in row] for row in rows],
            "text": [[s.brief if s else "" for s in row] for row in rows],
            "zmin": grid.scale[0],
            "zmax": grid.scale[1],
            "colorscale": [[n / (len(colours) - 1), colour] for n, colour in enumerate(colours)],
            "showscale": False,
            "textfont": {"color": RAMP_INK},
            "xgap": 1,
            "ygap": 1,
            "hoverongaps": False,
            "hovertemplate": place + "<br><b>%{customdata}</b><extra></extra>",
        }

    layout = {
        "margin": {"l": 30 + 7 * max(map(len, grid.row_labels)), "r": 2, "t": 48, "b": 4},
        "xaxis": {**axis(grid.across, x), "side": "top", "range": [-0.5, len(x) - 0.5]},
        "yaxis": {**axis(grid.down, y), "range": [len(y) - 0.5, -0.5]},
        "shapes": [_outline(*grid.current)] if grid.current else [],
    }
    layers = [layer(False, RAMP)]
    if any(square and square.is_muted for row in grid.squares for square in row):
        layers.append(layer(True, [_MUTED, _MUTED]))
    return layers, layout


def _outline(row: int, column: int) -> Figure:
    corners = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
    return {"type": "rect", **corners, "line": {"color": OUTLINE, "width": 3}}


def _graph(graph: Graph) -> tuple[list[Figure], Figure]:
    names: Figure = {**_FIXED_AXIS, "automargin": True}
    values: Figure = {**names, "showgrid": True, "tickformat": "~%" if graph.is_percent else ""}
    if graph.is_percent:  # or a lone 100% would stand in the middle of its axis
        values["autorangeoptions"] = {"clipmax": 1.05}
    if graph.positions is None:
        names["type"] = "category"
    else:
        span = max(graph.positions) - min(graph.positions)
        names |= {"tickformat": "d"} | ({"dtick": 1} if span <= 14 else {})
    if graph.is_sideways:
        names["autorange"] = "reversed"
    else:
        names["title"] = {"text": _safe(graph.along), "standoff": 6}
    layout = {
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "xaxis": values if graph.is_sideways else names,
        "yaxis": names if graph.is_sideways else values,
        "showlegend": len(graph.series) > 1,
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02},
        "hovermode": "y unified" if graph.is_sideways else "x unified",
        "bargap": 0.12 if len(graph.labels) < 80 else 0,
    }
    traces = [_trace(graph, series) for series in graph.series]
    return traces, layout


def _trace(graph: Graph, series: Series) -> Figure:
    colour = series.colour_at(0)
    names: Sequence[int | str] = graph.positions or tuple(map(_safe, graph.labels))
    values = [value and float(f"{value:.5g}") for value in series.values]
    trace: Figure = {
        "name": _safe(series.label),
        "x": values if graph.is_sideways else names,
        "y": names if graph.is_sideways else values,
        "customdata": [*map(_safe, series.texts)],
        "hovertemplate": f"{_safe(series.label)}: <b>%{{customdata}}</b><extra></extra>",
    }
    if not graph.is_bars:
        dot = 5 if len(names) <= 30 else 0
        sizes = [11 if graph.marked == [n] else dot for n in range(len(names))]
        marker = {"size": sizes, "opacity": 1, "line": {"width": 0}}
        line = {"color": colour, "width": 2.5}
        return trace | {"type": "scatter", "mode": "lines+markers", "line": line, "marker": marker}
    colours = [series.colour_at(n) if graph.is_strong(n) else _UNMARKED for n in range(len(names))]
    return trace | {
        "type": "bar",
        "orientation": "h" if graph.is_sideways else "v",
        "marker": {"color": colour if set(colours) == {colour} else colours},
    }
