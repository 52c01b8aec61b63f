"""A result as text for a terminal."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable

from calculators.engine.refusal import TooLarge
from oddsweb.answering.asking import Result
from oddsweb.formats.answers import answers
from oddsweb.formats.cells import column_blocks, headings, readable_rows
from oddsweb.formats.paging import part

_ROWS_BESIDE_ANSWERS = 30
_ROWS_ALONE = 300
_GUTTER = 3


def console(is_terminal: bool) -> Console:
    # With markup on, rich would read brackets in what was typed.
    return Console(force_terminal=is_terminal, markup=False, emoji=False, highlight=False)


def print_report(result: Result, screen: Console) -> None:
    report, shown = (
        result.report,
        answers(result.report, result.display.show, result.display.digits),
    )
    if result.display.title:
        screen.print(result.display.title, style="bold")
    screen.print(result.question, style="dim")
    screen.print(shown.headline, style="bold")
    screen.print(" · ".join(shown.lead.others))
    listing = RichTable("Answer", "Value", "Key", box=box.SIMPLE_HEAD)
    for key, figure in shown.figures.items():
        listing.add_row(figure.label, figure.text, key)
    screen.print(listing)
    for note in result.notes:
        screen.print(f"Note: {note.text}\n")
    try:
        if result.table_keys:
            print_table(result, screen, _ROWS_BESIDE_ANSWERS)
    except TooLarge as refusal:
        if refusal.field == "vary":
            raise
        screen.print(f"The table {result.table_key} is too large to work out.\n")
    screen.print(f"Tables (--table): {', '.join(report.tables)}", style="dim")
    screen.print(f"Link: {result.url}", style="dim", soft_wrap=True)


def print_table(result: Result, screen: Console, size: int = _ROWS_ALONE) -> None:
    table = result.table
    shown = part(table, min(size, max(5, 3_000 // len(table.columns))), result.display.page)
    lines = readable_rows(
        table, [table.rows[row] for row in shown.rows], result.display.show, result.display.digits
    )
    heads = headings(table)
    widths = [max(map(cell_len, column)) + _GUTTER for column in zip(heads, *lines, strict=True)]
    screen.print(table.title, style="bold")
    for places in column_blocks(widths, screen.width):
        block = RichTable(box=box.SIMPLE_HEAD)
        for place in places:
            block.add_column(heads[place], justify="right" if place else "left", overflow="fold")
        rows = [[line[place] for place in places] for line in lines]
        if rows and sum(widths[place] for place in places) < screen.width:
            # Nothing folds, so a column can be one cell, which rich lays out many times faster.
            rows = [["\n".join(column) for column in zip(*rows, strict=True)]]
        for row in rows:
            block.add_row(*row)
        screen.print(block)
    if shown.last > 1:
        screen.print(f"{shown.summary}: --page {shown.number} of {shown.last}", style="dim")
