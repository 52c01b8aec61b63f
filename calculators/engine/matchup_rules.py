"""Ways to compare two pools die by die, for `matchup.py`.

A rule is handed the dice that are not yet settled, and a `ceiling` above which no later die can
come. It settles what it can, and holds the rest.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

from calculators.record import Record

Held: TypeAlias = tuple[int, ...]  # values, in the order of their natural faces


class Settled(NamedTuple):
    ours: Held
    theirs: Held
    memory: Any
    won: int = 0
    lost: int = 0


class Rule(Protocol):
    def first_memory(self) -> Any: ...

    def settle(self, ours: Held, theirs: Held, memory: Any, ceiling: int) -> Settled: ...

    def lost_at_the_end(self, memory: Any) -> int: ...


class Pairs(Record):
    """Sorted dice meet one to one. The memory is how many more pairs may meet, or None."""

    most: int | None = None
    ties: str = "theirs"

    def first_memory(self) -> int | None:
        return self.most

    def settle(self, ours: Held, theirs: Held, memory: int | None, ceiling: int) -> Settled:
        pairs = [*zip(ours, theirs, strict=False)][:memory]
        won = sum(a > b or (a == b and self.ties == "ours") for a, b in pairs)
        lost = sum(a < b or (a == b and self.ties == "theirs") for a, b in pairs)

        def waiting(dice: Held) -> Held:
            return tuple(min(value, ceiling + 1) for value in dice[len(pairs) : memory])

        left = None if memory is None else memory - len(pairs)
        return Settled(waiting(ours), waiting(theirs), left, won, lost)

    def lost_at_the_end(self, memory: int | None) -> int:
        return 0


class CancelOne(Record):
    """Each of theirs removes itself and our highest die that is no higher.

    The memory is how many of theirs have found none yet.
    """

    def first_memory(self) -> int:
        return 0

    def settle(self, ours: Held, theirs: Held, memory: int, ceiling: int) -> Settled:
        won = 0
        for our_dice, their_dice in _counts_above(ceiling, ours, theirs):
            cancelled = min(our_dice, memory + their_dice)
            won += our_dice - cancelled
            memory += their_dice - cancelled
        return Settled(_up_to(ceiling, ours), _up_to(ceiling, theirs), memory, won)

    def lost_at_the_end(self, memory: int) -> int:
        return memory


class CancelAll(Record):
    """A die stands only if it is higher than all of the other side's.

    The memory is whether each side has shown a die yet.
    """

    def first_memory(self) -> tuple[bool, bool]:
        return False, False

    def settle(self, ours: Held, theirs: Held, memory: tuple[bool, bool], ceiling: int) -> Settled:
        (we_showed, they_showed), won, lost = memory, 0, 0
        for our_dice, their_dice in _counts_above(ceiling, ours, theirs):
            we_showed = we_showed or our_dice > 0
            they_showed = they_showed or their_dice > 0
            if not they_showed:
                won += our_dice
            if not we_showed:
                lost += their_dice
        memory = we_showed, they_showed
        return Settled(_up_to(ceiling, ours), _up_to(ceiling, theirs), memory, won, lost)

    def lost_at_the_end(self, memory: tuple[bool, bool]) -> int:
        return 0


def _counts_above(ceiling: int, ours: Held, theirs: Held) -> Iterator[tuple[int, int]]:
    """How many dice each side has of each value, from the highest down."""
    our_counts, their_counts = Counter(ours), Counter(theirs)
    for value in sorted({*ours, *theirs}, reverse=True):
        if value > ceiling:
            yield our_counts[value], their_counts[value]


def _up_to(ceiling: int, dice: Held) -> Held:
    return tuple(sorted(value for value in dice if value <= ceiling))
