"""What only plain NdS has: counts of its outcomes, and the sweep over the number of dice."""

from math import comb, log2, sqrt

from calculators.engine import limits
from calculators.engine.budget import can_afford, sum_steps
from calculators.engine.distribution import Distribution
from calculators.notation.rolls import Roll
from calculators.notation.rolls.tree import Dice
from calculators.record import Record, replace
from calculators.report import COLUMN, ROW, Table
from calculators.rolls.sums.odds import Question
from calculators.rolls.sums.tables import TITLES
from calculators.shared.grid import Axis, grid
from calculators.shared.rows import caption

MOST_ROWS, MOST_COLUMNS = 8, 14  # as many as a phone can label
SWEEP_STEPS = 300_000  # what the sweep may cost before it shrinks...
FEWEST_ROWS = 3  # ...to no fewer than these, while the budget allows


class Plain(Record):
    count: int
    sides: int
    die: str  # its spelling

    @classmethod
    def of(cls, roll: Roll) -> "Plain | None":
        match roll.root:
            case Dice(int(count), die, ()) if die.sides:
                return cls(count, die.sides, die.spelling)
        return None

    def sequences(self) -> int:
        return int(self.sides**self.count)

    def combinations(self) -> int:
        """Stars and bars: a star for each die, and a bar between each two faces."""
        return comb(self.count + self.sides - 1, self.count)


def by_dice(question: Question, plain: Plain, counts: Axis) -> Table:
    totals = _totals(plain, counts.values, question.target)
    die = Distribution.die(plain.sides)
    rolls = [ROW + plain.die, *map(str, question.rolls[1:])]
    return grid(
        f"{TITLES[question.view]}, by number of dice",
        counts,
        totals,
        (map(getattr(die.repeat(count), question.view), totals.values) for count in counts.values),
        cell_steps=15,
        asks={"roll": rolls, "target": COLUMN, "event": None, "given": None},
        caption=caption(("This table leaves out what is given.", question.given)),
    )


def affordable_counts(plain: Plain) -> Axis | None:
    """The rows of `by_dice`, or None if even one is too much work."""
    first = max(plain.count - MOST_ROWS // 2, min(plain.count, 1))
    widest = range(first, min(first + MOST_ROWS, limits.COUNT.most + 1))
    for size in range(MOST_ROWS, 0, -1):
        counts = Axis("dice", "Dice", widest, plain.count).nearest(size)
        bits = counts.values[-1] * log2(plain.sides)
        steps = sum(counts.values) * plain.sides * (3 + bits / 250 + sum_steps(bits))
        if can_afford(steps) and (steps < SWEEP_STEPS or size <= FEWEST_ROWS):
            return counts
    return None


def _totals(plain: Plain, counts: range, target: int | None) -> Axis:
    """Evenly spaced over the likely totals, and through the target if the dice can reach it."""
    lowest, highest = counts[0], counts[-1] * plain.sides
    centre = plain.count * (plain.sides + 1) // 2
    if target is not None and lowest <= target <= highest:
        centre = target
    step = max(1, round(4 * sqrt(plain.count * (plain.sides**2 - 1) / 12) / MOST_COLUMNS))
    totals = range(lowest + (centre - lowest) % step, highest + 1, step)
    return replace(Axis("target", "Total", totals, centre).nearest(MOST_COLUMNS), current=target)
