"""One play-through with seeded luck, by the very rules that the odds come from."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count
from random import Random

from calculators.notation.faces import Face
from calculators.record import Record
from calculators.sequences.turns.process import Process
from calculators.sequences.turns.rules import Over, Rules


class PlayedTurn(Record):
    number: int
    faces: Sequence[Sequence[Face]]  # by row
    counters: Sequence[int]  # after the updates
    over: Over | None


def play(process: Process) -> Iterator[PlayedTurn]:
    """Until the process is over, which may be never."""
    rules, luck = Rules(process), Random(process.seed)
    pools = [_Pool(row.faces.weights, luck) for row in process.rows]
    numbers = rules.start.numbers
    for number in count(1):
        seen, hands = rules.watch.nothing, []
        counts = rules.counts(numbers) if process.draw is None else [process.draw]
        for row, (pool, size) in enumerate(zip(pools, counts, strict=True)):
            hands.append(pool.rolled(size) if process.draw is None else pool.drawn(size))
            seen = rules.watch.together(seen, rules.watch.showing(hands[-1], row))
        after = rules.updated(numbers, seen)
        over = rules.over(after, seen, pools[0].is_empty)
        yield PlayedTurn(number, hands, after[:-1], over)
        if over:
            return
        numbers = (*after[:-1], number + 1)


class _Pool:
    """The faces of a die, or the pieces of a bag, each with a run of tickets."""

    def __init__(self, weights: Mapping[Face, int], luck: Random) -> None:
        self._faces = [*weights]
        self._run_ends = [*accumulate(weights.values())]
        self._luck = luck
        self._left = self._run_ends[-1]
        self._swapped: dict[int, int] = {}  # a shuffle that goes only as far as is drawn

    @property
    def is_empty(self) -> bool:
        return not self._left

    def rolled(self, size: int) -> list[Face]:
        return [self._face(self._luck.randrange(self._left)) for _ in range(size)]

    def drawn(self, size: int) -> list[Face]:
        faces = []
        for _ in range(min(size, self._left)):
            place = self._luck.randrange(self._left)
            self._left -= 1
            faces.append(self._face(self._swapped.get(place, place)))
            self._swapped[place] = self._swapped.get(self._left, self._left)
        return faces

    def _face(self, ticket: int) -> Face:
        return self._faces[bisect_right(self._run_ends, ticket)]
