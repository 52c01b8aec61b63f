"""What a designer says of a push-your-luck game, and where its turn stands."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from calculators.notation.conditions import Condition
from calculators.notation.faces import Face
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record
from calculators.shared.stopping.play import Game
from calculators.shared.symbols.watch import Seen, Watch


class Rules(Record):
    rows: Sequence[DiceRow]  # a bag is one row, whose count is how many are drawn at a go
    is_bag: bool
    bust: Condition
    score: Condition
    consolation: Condition
    stop: Condition | None
    have: Sequence[tuple[int, Face]]  # each with its row
    gone: Counter[Face]
    stake: int

    @property
    def per_go(self) -> int:
        return sum(row.count for row in self.rows)

    @cached_property
    def in_bag(self) -> Counter[Face]:
        out = self.gone + Counter(face for _, face in self.have)
        return Counter(self.rows[0].faces.weights) - out

    def seen(self, watch: Watch) -> Seen:
        seen = watch.stake(self.stake)
        for row, face in self.have:
            seen = watch.together(seen, watch.showing([face], row))
        return seen

    def value_now(self, condition: Condition) -> int:
        watch = Watch(self.rows, values=[condition])
        return watch.reader(condition)(self.seen(watch), ())

    @cached_property
    def has_bust(self) -> bool:
        watch = Watch(self.rows, tests=[self.bust])
        return bool(self.have) and bool(watch.reader(self.bust)(self.seen(watch), ()))


class PushGame(Game[Any]):
    start: Any = None

    def risk(self, position: Any) -> Fraction | int:
        """The chance that the next go busts or, drawing one piece, how many pieces would."""
        raise NotImplementedError
