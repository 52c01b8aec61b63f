"""What is asked of any success pool, whatever its rules."""

from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.record import Record
from calculators.shared.grid import window

USUAL_ROWS = 15


class Check(Record):
    """`dice` are rolled for `need` successes."""

    dice: int
    need: int
    rolled: int | None = None
    min_dice: int | None = None
    max_dice: int | None = None
    trials: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.sizes:
            raise Invalid(
                f"The heatmap starts at {self.min_dice} dice, so this must be at least that.",
                field="max_dice",
            )

    @property
    def has_range(self) -> bool:
        return self.min_dice is not None or self.max_dice is not None

    @property
    def sizes(self) -> range:
        """The heatmap's rows. An end that is left empty gives way to one that is set."""
        usual = window(self.dice, USUAL_ROWS, min(1, self.dice), limits.POOL.most)
        first, last = self.min_dice, self.max_dice
        if last is None:
            last = usual[-1]
            if first is not None and first > last:
                last = first + USUAL_ROWS - 1
        if first is None:
            first = usual[0]
            if first > last:
                first = max(min(1, last), last - USUAL_ROWS + 1)
        return range(first, min(last, limits.POOL.most) + 1)
