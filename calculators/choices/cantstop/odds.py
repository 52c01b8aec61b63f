"""The rules of Can't Stop. A position is the runners' columns, and what their steps are worth.

Which runner made which step does not matter later, so such positions are one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil, lcm
from typing import TypeAlias

from calculators.engine.chain import Chance, Price, RollAndChoose
from calculators.engine.tracker import Memo
from calculators.record import Record
from calculators.shared.stopping.play import Game, Go, State, bust, gaining
from calculators.shared.stopping.rolls import by_meaning, rolls

Columns: TypeAlias = tuple[int, ...]
Position: TypeAlias = tuple[Columns, int]  # in order; progress, in `unit`s
Advance: TypeAlias = tuple[Columns, int]  # the columns afterwards, and the progress gained

RUNNERS = 3
HORIZON = 16
HEIGHTS = {column: 13 - 2 * abs(column - 7) for column in range(2, 13)}
_NO_MOVE: Advance = ((), 0)


def pairings(dice: Sequence[int]) -> set[Columns]:
    a, b, c, d = sorted(dice)
    return {(a + b, c + d), (a + c, b + d), (min(a + d, b + c), max(a + d, b + c))}


class Throw(Record):
    """A roll with the runners on some columns: each set of advances on offer, with its ways."""

    rolls: Sequence[tuple[Sequence[Advance], int]]
    advances: Sequence[Advance]
    busts: Fraction
    break_even: int  # the progress at which one more roll no longer gains on average


class CantStop(Game[Position]):
    """With all the runners placed, every roll has the same risk and the same mean gain.

    So stopping is right from the progress at which they break even. With a runner free and no
    column closed there is no risk. Progress past the highest break-even point that the last runner
    could bring is then safe, and is counted as it is made. With a column closed there is a
    small risk, and free runners are taken to stop after `HORIZON` more steps' worth on column 7.
    """

    price = Price(state=20, move=10, roll=0)

    def __init__(self, by_share: bool, closed: Collection[int], steps: Mapping[int, int]) -> None:
        """`steps` has each runner's column, with the steps made there so far."""
        super().__init__()
        self.unit = lcm(*HEIGHTS.values()) if by_share else 1
        self.worths = {
            column: self.unit // height if by_share else 1
            for column, height in HEIGHTS.items()
            if column not in closed
        }
        # Runners on 2, 3, 9 play just as on 5, 11, 12. With two placed, the chart names columns.
        self._merges_mirrors = not closed and len(steps) < RUNNERS - 1
        made, step = self.position(steps)[1], max(1, self.unit // HEIGHTS[7])
        self._horizon = made + HORIZON * step
        # Progress up to here stays in the position even if it is safe, for the table of scores.
        self._told_apart = made + 10 * step
        if len(steps) < RUNNERS:
            self.ceiling = Fraction(self._told_apart, self.unit)
        self.throws = Memo(self._throw)
        self._safe_from = Memo(self._highest_break_even)
        self._rolls = [
            (pairings([face for face, n in enumerate(counts, 1) for _ in range(n)]), ways)
            for counts, ways in rolls(4, 6, steps_each=30)
        ]
        self._pairs = {pair for pairs, _ in self._rolls for pair in pairs}

    def position(self, steps: Mapping[int, int]) -> Position:
        return tuple(sorted(steps)), sum(self.worths[column] * n for column, n in steps.items())

    def banked(self, position: Position) -> Fraction:
        return Fraction(position[1], self.unit)

    def must_go(self, position: Position) -> bool:
        columns, progress = position
        throw = self.throws[columns]
        if len(columns) == RUNNERS:
            return progress < throw.break_even
        return not throw.busts or progress < min(throw.break_even, self._horizon)

    def is_settled(self, position: Position) -> bool:
        columns, progress = position
        if len(columns) == RUNNERS:
            return not self.must_go(position)
        return progress >= self._horizon

    def go(self, position: Position) -> Go:
        columns, progress = position
        throw = self.throws[columns]
        if len(columns) == RUNNERS:  # each roll then offers one advance, its largest
            moves = [(offer[0][1], ways) for offer, ways in throw.rolls]
            return Chance(
                [
                    (self.at((columns, progress + more)) if more else bust(), ways)
                    for more, ways in moves
                ]
            )
        options = {each: self._after(each[0], progress + each[1]) for each in throw.advances}
        return RollAndChoose({_NO_MOVE: bust(), **options}, throw.rolls)

    def moves(self, columns: Columns, pair: Columns) -> Iterator[Columns]:
        """The steps that a pairing allows: both if they can be made, or else either."""
        free = RUNNERS - len(columns)
        usable = [each for each in pair if each in columns or (free and each in self.worths)]
        if len(set(usable).difference(columns)) > free:
            yield from ((each,) for each in usable)
        elif usable:
            yield tuple(usable)

    def advance(self, columns: Columns, move: Columns) -> Advance:
        return tuple(sorted({*columns, *move})), sum(map(self.worths.__getitem__, move))

    def _after(self, columns: Columns, progress: int) -> State:
        if self._merges_mirrors:
            columns = min(columns, tuple([14 - each for each in reversed(columns)]))
        if len(columns) == RUNNERS or self.throws[columns].busts:
            return self.at((columns, progress))
        kept = min(progress, max(self._told_apart, self._safe_from[columns]))
        return gaining(Fraction(progress - kept, self.unit), self.at((columns, kept)))

    def _highest_break_even(self, columns: Columns) -> int:
        others = combinations(self.worths.keys() - set(columns), RUNNERS - len(columns))
        return max(self.throws[tuple(sorted(columns + each))].break_even for each in others)

    def _throw(self, columns: Columns) -> Throw:
        advances = {
            pair: [self.advance(columns, move) for move in self.moves(columns, pair)]
            for pair in self._pairs
        }

        def on_offer(pairs: set[Columns]) -> tuple[Advance, ...]:
            offer = [each for pair in pairs for each in advances[pair]] or [_NO_MOVE]
            # On the same columns, more progress is never worse.
            return tuple(dict(sorted(offer)).items())

        offers = by_meaning(self._rolls, on_offer)
        busts = offers[_NO_MOVE,]
        gain = sum(ways * max(more for _, more in offer) for offer, ways in offers.items())
        return Throw(
            [*offers.items()],
            sorted({each for offer in offers for each in offer} - {_NO_MOVE}),
            Fraction(busts, offers.total()),
            ceil(Fraction(gain, busts or 1)),
        )
