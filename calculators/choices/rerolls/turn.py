"""The question: a turn in the player's terms, faces and conditions."""

from collections.abc import Sequence

from calculators.choices.rerolls.showing import Showing
from calculators.notation.conditions import Condition
from calculators.notation.faces import Face, FaceEntry
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record, replace

OURS, THEIRS = "ours", "theirs"


class Turn(Record):
    rows: tuple[DiceRow, ...]
    rerolls: int
    limit: int | None  # on the dice in one reroll
    aim: Condition
    is_goal: bool  # to be met, rather than a score to be made as high as can be
    have: Showing | None = None
    against: tuple[DiceRow, ...] = ()  # rolled once the player has finished
    locked: tuple[FaceEntry, ...] = ()
    until: Condition | None = None  # of the player's dice: no rerolls once it holds

    @property
    def dice(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def most_rerolled(self) -> int:
        return self.dice if self.limit is None else min(self.limit, self.dice)

    @property
    def unrolled(self) -> int:
        if self.have:
            return self.have.unrolled
        return self.dice

    @property
    def aim_name(self) -> str:
        """The parameter that gave the aim."""
        return "goal" if self.is_goal else "score"

    @property
    def is_plain(self) -> bool:
        """Whether it is one row of dice and no more."""
        return len(self.rows) == 1 and not (self.against or self.locked or self.until)

    def is_locked(self, face: Face) -> bool:
        return any(face in entry for entry in self.locked)


def with_sides_named(
    rows: Sequence[DiceRow], against: Sequence[DiceRow]
) -> tuple[tuple[DiceRow, ...], tuple[DiceRow, ...]]:
    """In a contest, a side that is one row with no name is `ours` or `theirs`."""
    taken = {row.name for row in (*rows, *against)}

    def named(side: Sequence[DiceRow], name: str) -> tuple[DiceRow, ...]:
        if against and len(side) == 1 and not side[0].name and name not in taken:
            return (replace(side[0], name=name),)
        return tuple(side)

    return named(rows, OURS), named(against, THEIRS)
