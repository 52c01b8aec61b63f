"""Two pools compared die by die, swept from the highest face down.

At each face, each side has some of its dice show it. A state holds the dice still to show and what
the rule has not settled, with values counted from the present face, so its moves are worked out
once for all faces. Results pass backwards, so smaller pools come with the largest at little cost.
The weights of all scores travel in one long integer, in which scoring is a shift.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import comb, log2, prod
from typing import Any, NamedTuple, TypeAlias

from calculators.engine.budget import spend, sum_steps
from calculators.engine.matchup_plain import Pair, plain_sweep
from calculators.engine.matchup_rules import Held, Rule
from calculators.record import Record

Counts: TypeAlias = tuple[int, ...]  # of each size of die
Scores: TypeAlias = Mapping[tuple[int, int], int]  # the weight of each (ours, theirs)
Shown: TypeAlias = tuple[bool, ...]  # whether each size of die can show the present face

_MOVE_STEPS = 75
_BELOW_ALL = -(10**18)


class Side(Record):
    sizes: tuple[int, ...]
    counted: range  # the natural faces that count
    bonuses: tuple[int, ...] = ()  # from the highest counted die down
    critical: int | None = None  # a face that is above all others. It is not for use with bonuses

    @property
    def is_plain(self) -> bool:
        return len(self.sizes) == 1 and not any(self.bonuses)


class _Hand(NamedTuple):
    to_show: Counts
    bonuses: tuple[int, ...]  # those not yet given
    held: Held = ()


class _State(NamedTuple):
    ours: _Hand
    theirs: _Hand
    memory: Any


def matchups(
    rule: Rule, ours: Side, theirs: Side, pools: Sequence[tuple[Counts, Counts]]
) -> list[Scores]:
    """The scores of each pair of pools. Their weights add up to the number of ways to roll."""
    if ours.is_plain and theirs.is_plain:
        return _plain_matchups(rule, ours, theirs, [(a, b) for (a,), (b,) in pools])
    sweep = _Sweep(rule, ours, theirs, pools)
    return [sweep.unpacked(packed) for packed in sweep.results()]


def _plain_matchups(rule: Rule, ours: Side, theirs: Side, pools: Sequence[Pair]) -> list[Scores]:
    a, b = map(max, zip(*pools, strict=True))
    sweep = plain_sweep(rule, (a, b), _bits(ours, (a,)) + _bits(theirs, (b,)))
    sweep.show((for_us, for_them) for (for_us,), (for_them,) in _faces(ours, theirs))
    (our_others,), (their_others,) = _uncounted_faces(ours), _uncounted_faces(theirs)
    return [sweep.scores(pool, (our_others, their_others)) for pool in pools]


class _Sweep:
    """States are numbered as they are found."""

    def __init__(
        self, rule: Rule, ours: Side, theirs: Side, pools: Sequence[tuple[Counts, Counts]]
    ) -> None:
        self.rule, self.ours, self.theirs = rule, ours, theirs
        self.states: list[_State] = []
        self.numbers: dict[_State, int] = {}
        self.moves: dict[tuple[Shown, Shown], dict[int, list[tuple[int, int, int]]]] = {}
        self.starts = [
            self._number(
                _State(_Hand(a, ours.bonuses), _Hand(b, theirs.bonuses), rule.first_memory())
            )
            for a, b in pools
        ]
        self.slot_bits = 2 + int(max(_bits(ours, a) + _bits(theirs, b) for a, b in pools))
        self.row_slots = 1 + max(sum(b) for _, b in pools)
        self.slots = self.row_slots * (1 + max(sum(a) for a, _ in pools))
        self.sum_steps = 2 + 2 * sum_steps(self.slots * self.slot_bits)
        spend(len(pools) * self.slots * self.sum_steps)

    def results(self) -> list[int]:
        layers, reached = [], set(self.starts)
        for shown in _faces(self.ours, self.theirs):
            layer = {number: self._moves(number, shown) for number in reached}
            spend(30 + sum(map(len, layer.values())) * self.sum_steps + 10 * len(layer))
            layers.append(layer)
            reached = {after for moves in layer.values() for after, _, _ in moves}
        packed = {number: self._ending(self.states[number]) for number in reached}
        for layer in reversed(layers):
            packed = {
                number: sum([(packed[after] * ways) << shift for after, ways, shift in moves])
                for number, moves in layer.items()
            }
        return [packed[start] for start in self.starts]

    def unpacked(self, packed: int) -> Scores:
        mask = (1 << self.slot_bits) - 1
        weights = {slot: packed >> (slot * self.slot_bits) & mask for slot in range(self.slots)}
        return {divmod(slot, self.row_slots): weight for slot, weight in weights.items() if weight}

    def _moves(self, number: int, shown: tuple[Shown, Shown]) -> list[tuple[int, int, int]]:
        """Each is the next state, the ways to reach it, and the shift that scores it."""
        known = self.moves.setdefault(shown, {})
        if number not in known:
            state = self.states[number]
            ours, theirs = [*_takes(state.ours, shown[0])], [*_takes(state.theirs, shown[1])]
            held = sum(max((len(a.held) for a, _ in side), default=0) for side in (ours, theirs))
            spend(len(ours) * len(theirs) * (_MOVE_STEPS + held))
            known[number] = [
                self._move(a, b, state.memory, a_ways * b_ways)
                for (a, a_ways), (b, b_ways) in product(ours, theirs)
            ]
        return known[number]

    def _move(self, ours: _Hand, theirs: _Hand, memory: Any, ways: int) -> tuple[int, int, int]:
        ceiling = max((0, *ours.bonuses, *theirs.bonuses))
        settled = self.rule.settle(ours.held, theirs.held, memory, ceiling)
        after = _State(
            _Hand(ours.to_show, ours.bonuses, settled.ours),
            _Hand(theirs.to_show, theirs.bonuses, settled.theirs),
            settled.memory,
        )
        return self._number(after), ways, self._shift(settled.won, settled.lost)

    def _ending(self, state: _State) -> int:
        """The dice that have not shown have faces that do not count."""
        spend(_MOVE_STEPS + self.sum_steps)
        settled = self.rule.settle(state.ours.held, state.theirs.held, state.memory, _BELOW_ALL)
        lost = settled.lost + self.rule.lost_at_the_end(settled.memory)
        ways = _uncounted(self.ours, state.ours) * _uncounted(self.theirs, state.theirs)
        return ways << self._shift(settled.won, lost)

    def _shift(self, won: int, lost: int) -> int:
        return (won * self.row_slots + lost) * self.slot_bits

    def _number(self, state: _State) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number


def _takes(hand: _Hand, shown: Shown) -> Iterator[tuple[_Hand, int]]:
    """Each way for some dice to show the present face. Values are then counted from the next."""
    most = [count * can_show for count, can_show in zip(hand.to_show, shown, strict=True)]
    spend(prod(count + 1 for count in most) * (30 + sum(most) + len(hand.held)))
    for taken in product(*(range(count + 1) for count in most)):
        count = sum(taken)
        bonuses = (*hand.bonuses, *[0] * count)[:count]
        held = tuple(value + 1 for value in (*hand.held, *bonuses))
        to_show = tuple(had - took for had, took in zip(hand.to_show, taken, strict=True))
        yield _Hand(to_show, hand.bonuses[count:], held), prod(map(comb, hand.to_show, taken))


def _faces(ours: Side, theirs: Side) -> Iterator[tuple[Shown, Shown]]:
    if ours.critical or theirs.critical:
        yield _showing(ours, ours.critical or 0), _showing(theirs, theirs.critical or 0)
    for face in range(max(*ours.sizes, *theirs.sizes), 0, -1):
        yield _showing_plainly(ours, face), _showing_plainly(theirs, face)


def _showing(side: Side, face: int) -> Shown:
    return tuple(face in side.counted and face <= size for size in side.sizes)


def _showing_plainly(side: Side, face: int) -> Shown:
    return _showing(side, 0 if face == side.critical else face)


def _uncounted(side: Side, hand: _Hand) -> int:
    return prod(map(pow, _uncounted_faces(side), hand.to_show))


def _uncounted_faces(side: Side) -> list[int]:
    counted = side.counted
    return [size - len(range(counted.start, min(counted.stop, size + 1))) for size in side.sizes]


def _bits(side: Side, counts: Counts) -> float:
    return sum(count * log2(size) for size, count in zip(side.sizes, counts, strict=True))
