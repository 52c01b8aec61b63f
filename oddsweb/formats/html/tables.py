"""A table and its chart, as the page shows them."""

from collections.abc import Collection, Mapping, Sequence
from html import escape

import msgspec
from django.utils.safestring import SafeString, mark_safe

from calculators.engine.refusal import TooLarge
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.report import Bars, Board, Heatmap, Table
from oddsweb.formats import plotly_figure
from oddsweb.formats.board import DrawnBoard
from oddsweb.formats.html import table_markup
from oddsweb.formats.html.board import ShownBoard, shown_board
from oddsweb.formats.html.links import Links, Share
from oddsweb.formats.html.shading import painters
from oddsweb.formats.paging import Part, part
from oddsweb.formats.plot import Graph, Grid, plot

_MOST_ROWS = 100
_MOST_CELLS = 2_000
_LONGEST_ON_AXIS = 16  # characters


class Chart(Record):
    figure: str  # JSON
    height: int
    legend: str
    is_tappable: bool


class Pager(Record):
    summary: str
    links: Sequence[tuple[str, str]]


class Section(Record):
    key: str
    table: Table
    link: str
    files: Mapping[str, str]  # by suffix
    share: Share
    shortcuts: Sequence[tuple[str, str]]
    chart: Chart | None
    board: ShownBoard | None
    head: SafeString
    body: SafeString
    pager: Pager | None
    is_beside: bool
    is_table_first: bool  # the chart does not take its place

    @property
    def is_heatmap(self) -> bool:
        return isinstance(self.table.chart, Heatmap)


class LeftOut(Record):
    """A table that is too large. The answer stands without it."""

    key: str
    reason: str


class Unsent(Record):
    """A table that is out of view. The page asks for it once it comes near."""

    key: str


def sections(
    keys: Sequence[str], links: Links, unsent: Collection[str] = ()
) -> list[Section | LeftOut | Unsent]:
    shown: list[Section | LeftOut | Unsent] = []
    for key in keys:
        if key in unsent:
            shown.append(Unsent(key))
            continue
        try:
            shown.append(_section(key, links, shown[-1].key if shown else None))
        except TooLarge as refusal:
            shown.append(LeftOut(key, f"The table {quoted(key)} is left out. {refusal.message}"))
    return shown


def _section(key: str, links: Links, previous: str | None) -> Section:
    result, display = links.result, links.result.display
    table = result.report.tables[key]
    size = max(5, min(_MOST_ROWS, _MOST_CELLS // len(table.columns)))
    shown = part(table, size, display.page if key == result.table_key else None)
    drawn = plot(table, display.show, display.digits)
    board = None
    if isinstance(drawn, DrawnBoard):
        assert isinstance(table.chart, Board)
        board, drawn = shown_board(key, drawn, table.chart.taps, links), None
    paint = painters(table, drawn)
    return Section(
        key,
        table,
        links.page({"table": key}),
        links.files(key),
        links.share({"table": key}),
        [(each.label, links.question(each.changes)) for each in table.shortcuts],
        _chart(table, drawn, links) if drawn else None,
        board,
        table_markup.head(table, paint),
        table_markup.body(table, shown.rows, paint, links),
        _pager(key, shown, links) if shown.last > 1 else None,
        is_beside=table.beside == previous,
        is_table_first=_is_table_first(table, drawn, is_leading=previous is None),
    )


def _is_table_first(table: Table, drawn: Graph | Grid | None, is_leading: bool) -> bool:
    """Where its rows are choices to tap, or its names are too long for a heatmap's axes."""
    if isinstance(drawn, Grid):
        labels = [*drawn.row_labels, *drawn.column_labels]
        return any(len(label) > _LONGEST_ON_AXIS for label in labels)
    return is_leading and bool(table.row_links) and isinstance(table.chart, Bars)


def _pager(key: str, shown: Part, links: Links) -> Pager:
    turns = {"First": 1, "Previous": shown.number - 1, "Next": shown.number + 1, "Last": shown.last}
    return Pager(
        shown.summary,
        [
            (label, links.page({"table": key, "page": number}))
            for label, number in turns.items()
            if number != shown.number and 1 <= number <= shown.last
        ],
    )


def _chart(table: Table, drawn: Grid | Graph, links: Links) -> Chart:
    figure = plotly_figure.figure(drawn)
    asks = table.chart.asks if isinstance(table.chart, Heatmap) else {}
    if isinstance(drawn, Grid) and asks and links.result.display.has_form:
        figure["taps"] = {
            "link": links.question(asks),
            "rows": [str(name) for name in drawn.row_names],
            "columns": drawn.column_keys,
        }
    if links.result.display.show != "percent":
        figure["needsFullLabels"] = True  # the brief ones are percentages
    # Only an ampersand or an apostrophe needs escaping inside the single-quoted attribute.
    text = msgspec.json.encode(figure).decode()
    attribute = mark_safe(escape(text, quote=False).replace("'", "&#39;"))
    legend = drawn.remark
    if isinstance(drawn, Grid) and drawn.key:
        legend = f"In the chart, {drawn.key[0].lower()}{drawn.key[1:]} {legend}"
    return Chart(attribute, plotly_figure.height(drawn), legend, "taps" in figure)
