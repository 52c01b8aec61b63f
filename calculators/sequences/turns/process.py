"""A process, and the parts of it that a question depends on."""

from collections.abc import Iterable
from math import inf

from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Name
from calculators.notation.nodes import Comparison, walk
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record, replace
from calculators.sequences.turns.lines import Counter, Ending, Update

TURN = "turn"


class Process(Record):
    counters: tuple[Counter, ...]
    rows: tuple[DiceRow, ...]  # or the bag, as the only row
    draw: int | None  # pieces a turn, if it is a bag
    updates: tuple[Update, ...]
    endings: tuple[Ending, ...]
    most_turns: int | None = None
    value: Condition | None = None
    seed: int = 0

    @property
    def is_limited(self) -> bool:
        """Whether it stops by itself, for want of turns or of pieces."""
        return self.most_turns is not None or self.draw is not None

    @property
    def names(self) -> list[str]:
        """What conditions may name besides the roll, in the order of their numbers."""
        return [*(counter.name for counter in self.counters), TURN]

    def pruned(self) -> "Process":
        """Without the counters on which no ending, roll or value depends."""
        needed = _words(self._deciding)
        while True:
            updates = tuple(update for update in self.updates if update.name in needed)
            read = _words(each for update in updates for each in update.conditions)
            if read <= needed:
                break
            needed |= read
        counters = tuple(counter for counter in self.counters if counter.name in needed)
        return replace(self, counters=counters, updates=updates)

    def last_distinct_turn(self) -> float:
        """Turns after this one all follow the same rules, so a state need count no further."""
        if self.most_turns is not None:
            return inf
        conditions = [*self._deciding, *(c for update in self.updates for c in update.conditions)]
        nodes = [node for each in conditions for node in walk(each.root)]
        numbers = [
            number
            for node in nodes
            if isinstance(node, Comparison) and len(node.operands) == 2
            for number in node.operands
            if isinstance(number, int) and Name(TURN) in node.operands
        ]
        if len(numbers) < nodes.count(Name(TURN)):
            return inf
        return max([0, *numbers]) + 1

    @property
    def _deciding(self) -> list[Condition]:
        counts = [row.formula for row in self.rows]
        tests = [ending.test for ending in self.endings]
        return [each for each in [*tests, *counts, self.value] if each]


def _words(conditions: Iterable[Condition]) -> set[str]:
    return {name.word for condition in conditions for name in condition.names}
