"""Where each space of a board lies and how it is shaded, for the page and for picture files."""

from collections.abc import Sequence
from math import ceil

from calculators.engine.exact import as_float
from calculators.record import Record
from calculators.report import Board, Cell, Kind, Table
from oddsweb.formats.cells import charge
from oddsweb.formats.numbers import is_zero, written

Place = tuple[int, int]  # row from the top, and column from the left

_LONGEST_RING = 60  # spaces; a longer loop winds like any other board
_NARROW = 6  # columns that a finger can hit on a phone


class Space(Record):
    number: int
    name: str
    sign: str
    token: str
    is_marked: bool
    shade: float | None  # from 0 to 1; None where nothing lands
    text: str
    brief: str  # for a small cell


class Layout(Record):
    places: Sequence[Place]  # by space

    @property
    def rows(self) -> int:
        return 1 + max(row for row, _ in self.places)

    @property
    def columns(self) -> int:
        return 1 + max(column for _, column in self.places)


class DrawnBoard(Record):
    spaces: Sequence[Space]
    wide: Layout
    narrow: Layout  # for a phone
    has_names: bool
    key: str  # how to read the spaces
    remark: str = ""


def drawn_board(table: Table, board: Board, show: str, decimals: int | None) -> DrawnBoard:
    place = [column.key for column in table.columns].index(board.shade)
    kind = table.columns[place].kind
    cells = [row[place] for row in table.rows]
    charge([cells], steps=150, reduced=show == "fraction")
    values = [_value(cell) for cell in cells]
    top = _top_of_scale([value for value in values if value is not None])
    spaces = [
        Space(
            number,
            board.names.get(number, ""),
            board.signs.get(number, ""),
            board.tokens.get(number, ""),
            number in table.favourable,
            None if value is None else min(1.0, value / top),
            written(cell, kind, show, exact=table.is_exact, decimals=decimals),
            _brief(value, kind),
        )
        for number, (cell, value) in enumerate(zip(cells, values, strict=True))
    ]
    has_names = any(board.names.values())
    key = f"Small figures are percentages. {board.key}" if kind is Kind.CHANCE else board.key
    return DrawnBoard(spaces, *_layouts(board, len(spaces), has_names), has_names, key)


def _value(cell: Cell) -> float | None:
    if cell is None or isinstance(cell, str) or is_zero(cell):
        return None
    return as_float(cell)


def _top_of_scale(values: Sequence[float]) -> float:
    """One space far ahead of the rest, such as a jail, would leave them all the same colour."""
    highest = sorted(values)[-2:]
    if not any(highest):
        return 1
    return min(highest[-1], 1.15 * highest[0]) or highest[-1]


def _brief(value: float | None, kind: Kind) -> str:
    if value is None:
        return ""
    if kind is Kind.CHANCE:
        if 0.995 <= value < 1:
            return ">99"
        return _short(100 * value, places=1)
    return _short(value, places=2)


def _short(number: float, places: int) -> str:
    least = 10**-places
    if number < least:
        return f"<{least}"
    return f"{number:.{places if number < 10 else 0}f}"


def _layouts(board: Board, count: int, has_names: bool) -> tuple[Layout, Layout]:
    narrow = min(board.width, _NARROW)
    if not board.is_loop:
        return _from_outside(count, board.width), _from_outside(count, narrow)
    if count > _LONGEST_RING:
        return winding(count, board.width), winding(count, narrow)
    side = max(2, ceil(count / 4) + 1)
    return ring(count, side), ring(count, 2 if has_names else min(side, _NARROW))


def _from_outside(count: int, width: int) -> Layout:
    """Space 0 is off the board, below space 1."""
    path = winding(count - 1, width).places
    return Layout([(path[0][0] + 1, 0), *path])


def winding(count: int, width: int) -> Layout:
    """From the bottom left, and back the other way in each row above."""
    top = (count - 1) // width
    places = []
    for index in range(count):
        level, along = divmod(index, width)
        places.append((top - level, width - 1 - along if level % 2 else along))
    return Layout(places)


def ring(count: int, width: int) -> Layout:
    """Clockwise from the bottom right corner. An odd count leaves a gap before space 0."""
    right = width - 1
    bottom = max(1, ceil(count / 2) - right)
    places = [
        *((bottom, column) for column in range(right, 0, -1)),
        *((row, 0) for row in range(bottom, 0, -1)),
        *((0, column) for column in range(right)),
        *((row, right) for row in range(bottom)),
    ]
    return Layout(places[:count])
