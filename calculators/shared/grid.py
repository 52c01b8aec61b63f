"""The heatmap: one figure for each pair of values of two parameters.

down = Axis("dice", "Dice", window(dice, 15), current=dice)
across = Axis("need", "Successes needed", window(need, 10), current=need)
down, across = shrunk_to_fit(down, across, steps=price_of_the_chances)
cells = ([chance(d, n) for n in across.values] for d in down.values)
table = grid("Chance to succeed", down, across, cells)
"""

from collections.abc import Callable, Iterable, Sequence

from calculators.engine.budget import USUAL_SHARE, affordable, can_afford, spend
from calculators.record import Record, replace
from calculators.report import COLUMN, ROW, Cell, Changes, Column, Heatmap, Kind, Link, Table

CELL_STEPS = 8  # a call and a `Ratio`


def window(around: int, size: int, lowest: int = 1, highest: int | None = None) -> range:
    """Up to `size` values from `lowest`. If `around` is past them, they end just beyond it."""
    last = lowest + size - 1
    if around > last:
        last = around + size // 5
    if highest is not None:
        last = min(last, highest)
    return range(max(lowest, last - size + 1), last + 1)


class Axis(Record):
    key: str  # the parameter that it varies; for the rows, also the key of the first column
    label: str
    values: range
    current: int | None = None  # the question's own value

    def nearest(self, count: int) -> "Axis":
        """With only the `count` values around the current one."""
        below = 0
        if self.current is not None:
            below = len(range(self.values.start, self.current, self.values.step))
        first = max(0, min(below - count // 2, len(self.values) - count))
        return replace(self, values=self.values[first : first + count])

    def affordable(self, steps_each: float, share: float = USUAL_SHARE) -> "Axis":
        """With as many values as a `share` of the remaining budget covers, and at least one."""
        return self.nearest(affordable(len(self.values), steps_each, share))


def shrunk_to_fit(
    down: Axis, across: Axis, steps: Callable[[range, range], float], share: float = USUAL_SHARE
) -> tuple[Axis, Axis]:
    """Trim the longer axis until `steps(rows, columns)` fit in a `share` of the remaining budget.

    It stops at one cell, whatever that costs. Nothing is spent.
    """
    while not can_afford(steps(down.values, across.values), share):
        rows, columns = len(down.values), len(across.values)
        if rows > columns:
            down = down.nearest(rows - 1)
        elif columns > 1:
            across = across.nearest(columns - 1)
        else:
            break
    return down, across


def grid(
    title: str,
    down: Axis,
    across: Axis,
    cells: Iterable[Iterable[Cell]],
    *,
    cell_steps: float = CELL_STEPS,
    asks: Changes | None = None,
    kind: Kind = Kind.CHANCE,
    caption: str = "",
    shortcuts: Sequence[Link] = (),
    is_exact: bool = True,
) -> Table:
    """`cells` go row by row. Pass a generator, and they are paid for before they are made.

    `cell_steps` is what one costs, besides what the engine charges. Tapping a cell sets the two
    axes' parameters, unless `asks` says what to change, with `ROW` and `COLUMN`.
    """
    spend(len(down.values) * len(across.values) * cell_steps)
    if asks is None:
        asks = {down.key: ROW, across.key: COLUMN}
    columns = [Column(str(value), str(value), kind) for value in across.values]
    return Table(
        title,
        [Column(down.key, down.label, Kind.NAME), *columns],
        [[name, *row] for name, row in zip(down.values, cells, strict=True)],
        Heatmap(across.label, asks),
        caption=caption,
        current_row=down.current,
        current_column=None if across.current is None else str(across.current),
        shortcuts=shortcuts,
        is_exact=is_exact,
    )
