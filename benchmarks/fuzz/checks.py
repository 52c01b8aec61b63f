"""What must hold of every reply, and of the result behind it. Each check raises `Fault`."""

import json
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from math import fsum, isfinite
from xml.etree import ElementTree
from zipfile import ZipFile

from calculators.report import Answer, Cell, Kind, Report, Table
from calculators.shared.distribution_table import VIEWS

ROUNDING = 1e-9  # what floats may lose, beyond the error that a report states
_LEAST = {Kind.CHANCE: 0, Kind.GAIN: -1}
_OPENS: Mapping[str, Callable[[bytes], object]] = {
    "json": json.loads,
    "svg": lambda body: ElementTree.fromstring(body).tag,
    "xlsx": lambda body: ZipFile(BytesIO(body)).namelist(),
    "png": lambda body: body.startswith(b"\x89PNG"),
    "pdf": lambda body: body.startswith(b"%PDF"),
}


class Fault(Exception):
    def __init__(self, kind: str, details: str) -> None:
        super().__init__(f"{kind}: {details}")
        self.kind = kind
        self.details = details


def check_reply(status: int, body: bytes, format: str, *, is_page: bool) -> None:
    if status not in (200, 422):
        raise Fault("status", str(status))
    try:
        if status == 422 and not is_page:
            errors = json.loads(body)["errors"]
            is_whole = errors and all(error["message"] for error in errors)
        else:
            is_whole = _OPENS.get(format, bytes.decode)(body)
    except Exception as error:
        raise Fault("body", f"it cannot be opened: {error!r}") from error
    if not is_whole:
        raise Fault("body", "it is empty, or not of its format")


def check_answers(report: Report) -> None:
    for key, answer in report.answers.items():
        _check_figure(answer.value, answer.kind, f"answer {key}")
        if not (isfinite(answer.error) and answer.error >= 0):
            raise Fault("range", f"the error of {key} is {answer.error}")
    shares = [report.answers[key] for key in report.split]
    if shares and not _add_up_to_one(shares):
        total = fsum(float(each.value or 0) for each in shares)
        raise Fault("sum", f"{' + '.join(report.split)} = {total!r}")


def _add_up_to_one(shares: Sequence[Answer]) -> bool:
    values = [each.value or 0 for each in shares]
    exact = [value for value in values if not isinstance(value, float)]
    if all(each.is_exact for each in shares):
        return sum(exact[1:], exact[0]) == 1
    return abs(fsum(map(float, values)) - 1) <= ROUNDING + sum(each.error for each in shares)


def check_table(key: str, table: Table, error: float) -> None:
    """`error` is the largest that the report states."""
    if any(len(row) != len(table.columns) for row in table.rows):
        raise Fault("shape", f"table {key} has a row of another length than its columns")
    if not (table.rows or table.caption):
        raise Fault("shape", f"table {key} is empty, and does not say why")
    if len({row[0] for row in table.rows}) < len(table.rows):
        raise Fault("shape", f"table {key} has two rows of one name")
    for place, column in enumerate(table.columns):
        where = f"table {key}, column {column.key}"
        for row in table.rows:
            _check_figure(row[place], column.kind, where)
    has_views = [column.key for column in table.columns[1:]] == [*VIEWS]
    if table.rows and has_views and key != "varied":  # where `view` may be what is varied
        _check_distribution(key, table, ROUNDING + error)


def _check_figure(figure: Cell, kind: Kind, where: str) -> None:
    if figure is None or isinstance(figure, str):
        return
    if isinstance(figure, float) and not isfinite(figure):
        raise Fault("range", f"{where} is {figure}")
    if kind in _LEAST and not _LEAST[kind] <= figure <= 1:
        raise Fault("range", f"{where} is {float(figure)!r}")


def _check_distribution(key: str, table: Table, tolerance: float) -> None:
    """The rows, with whatever lies before the first and after the last, hold all of the chance."""
    rows = [[_as_float(cell) for cell in row[1:]] for row in table.rows]
    (first, _, through_first), (last, from_last, _) = rows[0], rows[-1]
    total = (through_first - first) + fsum(row[0] for row in rows) + (from_last - last)
    if abs(total - 1) > tolerance:
        raise Fault("sum", f"table {key} adds up to {total!r}")
    for exactly, at_least, at_most in rows:
        if abs(at_least + at_most - exactly - 1) > tolerance:
            raise Fault("sum", f"in table {key}, at least and at most do not meet")


def _as_float(cell: Cell) -> float:
    if cell is None or isinstance(cell, str):
        raise Fault("shape", f"a distribution holds {cell!r}")
    return float(cell)


def check_same_answers(first: Mapping[str, Answer], again: Mapping[str, Answer], link: str) -> None:
    for key, answer in first.items():
        if key not in again:
            raise Fault("permalink", f"{link} has no answer {key}")
        if answer.value != again[key].value:
            raise Fault("permalink", f"{link} has another {key}")


def check_same_table(first: Table, again: Table, link: str) -> None:
    if [*map(list, first.rows)] != [*map(list, again.rows)]:
        raise Fault("permalink", f"{link} has another table")
