"""Everything that can be asked of rules in which no choice is left open."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import inf
from typing import Any

from calculators.engine.budget import foresee, spend
from calculators.engine.chain import flow
from calculators.engine.chain.arithmetic import (
    EXACT_STEPS,
    ROUNDING,
    Arithmetic,
    Figure,
    Fractions,
    Rounded,
    Scalar,
    error_of,
    exactly_if_cheap,
)
from calculators.engine.chain.cycle import Row
from calculators.engine.chain.graph import Graph, start_weights
from calculators.engine.chain.one_way import chances_of_ends
from calculators.engine.chain.rules import USUAL_PRICE, Amount, Chance, End, Policy, Price, Rules
from calculators.engine.chain.turns import Turn, Walk, WholeTurns, whole_turns, with_rests
from calculators.record import Record

Grouping = Callable[[Any], Hashable]

START: Any = object()  # in place of a state, since None may be one
_OTHER = object()  # the group of all that is not being asked about


def _itself(state: Hashable) -> Hashable:
    return state


class _Sums(Record):
    """From each state, the mean sum of some gains that are never negative."""

    arithmetic: Arithmetic
    values: list[Scalar]
    positive: set[int]
    infinite: set[int]

    def mean(self, start: Mapping[int, int]) -> Figure:
        if not self.infinite.isdisjoint(start):
            return inf
        if self.positive.isdisjoint(start):
            return Fraction(0)
        return self.arithmetic.figure(self.scalar(start))

    def scalar(self, start: Mapping[int, int]) -> Scalar:
        arithmetic, total = self.arithmetic, sum(start.values())
        parts = [self.values[state] * arithmetic.ratio(start[state], total) for state in start]
        spend(30 + len(parts) * (10 + arithmetic.steps(parts[0])))
        return arithmetic.sum(parts)


class Chain:
    """The odds of `rules` from `start`, which is a state or a `Chance` of states.

    `also` lists more states to ask about, which the start may not reach. `policy` makes every
    choice: it is given the state and the options on offer. Each answer is worked out when it is
    first asked for, in fractions unless they would cost more than `exact_steps`.
    """

    def __init__(
        self,
        rules: Rules,
        start: Hashable | Chance,
        *,
        also: Iterable[Hashable] = (),
        policy: Policy | None = None,
        price: Price = USUAL_PRICE,
        exact_steps: float = EXACT_STEPS,
    ) -> None:
        weights = start_weights(start)
        self._graph = Graph(rules, [*weights, *also], price, policy or _no_policy)
        self._start = {self._graph.number(state): weight for state, weight in weights.items()}
        self._exact_steps = exact_steps
        self._nodes = self._graph.nodes
        self._ends = {number: node.end for number, node in enumerate(self._nodes) if node.end}
        self._sums: dict[Hashable, _Sums] = {}
        self._missing: dict[Hashable, set[int]] = {}
        self.states = self._graph.states

    # From the start. Outcomes that are impossible are left out.

    def endings(self) -> dict[Any, Figure]:
        """The chance of each ending, by name."""
        return self._ending_shares(lambda number: self._ends[number].name)

    def spread(self) -> dict[Amount, Figure]:
        """The chance of each value at the end, from the lowest."""
        return dict(sorted(self._ending_shares(lambda number: self._ends[number].value).items()))

    def final_states(self, group: Grouping = _itself) -> dict[Any, Figure]:
        """The chance of ending in each state, or in each `group(state)`."""
        return self._ending_shares(lambda number: group(self.states[number]))

    def never_ends(self) -> Figure:
        arithmetic, resting = self._resting
        return self._shares(resting, self._ends.__contains__, arithmetic).get(False, Fraction(0))

    def visits(self, group: Grouping = _itself) -> dict[Any, Figure]:
        """The mean number of times that play is in each state or group, the start included."""
        arithmetic, resting = self._flow.arithmetic, self._flow.resting
        visits = flow.visits(self._layout, self._flow.passing, arithmetic) | resting
        sums = flow.grouped(visits, lambda number: group(self.states[number]), arithmetic)
        figures = {key: arithmetic.figure(each) for key, each in sums.items()}
        for members in self._layout.traps:
            if not resting.keys().isdisjoint(members):
                figures.update({group(self.states[member]): inf for member in members})
        return figures

    def long_run(self, group: Grouping = _itself) -> dict[Any, Figure]:
        """The share of turns that begin in each state or group. An ending keeps its chance."""
        arithmetic, shares = self._long_run
        return self._shares(shares, lambda number: group(self.states[number]), arithmetic)

    def after(self, turns: int, group: Grouping = _itself) -> dict[Any, Figure]:
        """The chance of each state or group after so many turns. An ending stays as it is."""
        rests = {number: number for number in self._ends}
        walk = Walk(with_rests(self._whole_turns, rests), self._exact_steps)
        foresee(40 * turns)
        for _ in range(turns):
            walk.advance()
        spend(4 * len(self.states))
        stops = zip(self.states, self._nodes, strict=True)
        return walk.shares([group(state) if n.turn or n.end else _OTHER for state, n in stops])

    def by_turn(self) -> Iterator[Turn]:
        """Turn 0 (before any), 1, 2 and so on, for as long as play can last: maybe for ever."""
        size = len(self._nodes)
        spend(4 * size)
        names = [node.end.name if node.end else _OTHER for node in self._nodes]
        # An ending holds its chance for one turn, then passes it to a new state for its name.
        endings = dict.fromkeys(end.name for end in self._ends.values())
        rest_of = {name: size + place for place, name in enumerate(endings)}
        rests = {number: rest_of[end.name] for number, end in self._ends.items()}
        just_now, so_far = names + [_OTHER] * len(endings), [*names, *endings]
        walk = Walk(with_rests(self._whole_turns, rests), self._exact_steps)
        for number in count():
            ended, ended_so_far = walk.shares(just_now), walk.shares(so_far)
            ended.pop(_OTHER, None)
            going = ended_so_far.pop(_OTHER, Fraction(0))
            yield Turn(number, ended, ended_so_far, going)
            if not going:
                return
            walk.advance()

    # From the start, or from any `state`. The first call solves every state at once.

    def chance(self, ending: Hashable, state: Hashable = START) -> Figure:
        """The chance of the ending of this name."""
        key = ("chance", ending)
        hits = self._solve(key, lambda: self._at_ends(lambda end: int(end.name == ending)))
        if ending not in self._missing:
            others = [number for number, end in self._ends.items() if end.name != ending]
            self._missing[ending] = self._layout.leading_to([*others, *self._layout.trapped])
        start = self._from(state)
        if hits.positive.isdisjoint(start):
            return Fraction(0)
        if self._missing[ending].isdisjoint(start):
            return Fraction(1)
        return hits.arithmetic.uncertain(hits.scalar(start))

    def mean_turns(self, state: Hashable = START) -> Figure:
        """It is `inf` if the turns may never stop."""
        nodes = self._nodes
        turns = self._solve("turns", lambda: {n: e.total for n, e in enumerate(nodes) if e.turn})
        return turns.mean(self._from(state))

    def mean_value(self, state: Hashable = START) -> Figure | None:
        """The mean value at the end. It is None if play may never end."""
        start = self._from(state)
        if not self._endless.isdisjoint(start):
            return None
        above = self._solve("above", lambda: self._at_ends(lambda end: max(end.value, 0)))
        below = self._solve("below", lambda: self._at_ends(lambda end: max(-end.value, 0)))
        return _difference(above.mean(start), below.mean(start))

    def mean_reward(self, state: Hashable = START) -> Figure | None:
        """The mean sum of rewards: `inf` or `-inf` if they may never stop, and None if both."""
        start, nodes = self._from(state), self._nodes
        gains = self._solve("gains", lambda: {n: e.gain for n, e in enumerate(nodes) if e.gain})
        losses = self._solve("losses", lambda: {n: e.loss for n, e in enumerate(nodes) if e.loss})
        return _difference(gains.mean(start), losses.mean(start))

    @cached_property
    def _layout(self) -> flow.Layout:
        return flow.Layout(self._nodes)

    @cached_property
    def _endless(self) -> set[int]:
        return self._layout.leading_to(self._layout.trapped)

    @cached_property
    def _flow(self) -> flow.Flow:
        return exactly_if_cheap(
            lambda arithmetic: flow.flow(self._layout, self._start, arithmetic), self._exact_steps
        )

    @cached_property
    def _resting(self) -> tuple[Arithmetic, Row]:
        if ends := chances_of_ends(self._layout, self._start, self._exact_steps):
            return Fractions(), ends
        return self._flow.arithmetic, self._flow.resting

    @cached_property
    def _long_run(self) -> tuple[Arithmetic, Row]:
        return exactly_if_cheap(
            lambda arithmetic: (arithmetic, flow.long_run(self._layout, self._start, arithmetic)),
            self._exact_steps,
        )

    @cached_property
    def _whole_turns(self) -> WholeTurns:
        return exactly_if_cheap(
            lambda arithmetic: whole_turns(self._nodes, self._start, arithmetic), self._exact_steps
        )

    def _from(self, state: Hashable) -> Mapping[int, int]:
        if state is START:
            return self._start
        return {self._graph.number(state): 1}

    def _at_ends(self, gain_of: Callable[[End], Amount]) -> dict[int, Amount]:
        return {number: gain for number, end in self._ends.items() if (gain := gain_of(end))}

    def _solve(self, key: Hashable, find_gains: Callable[[], Mapping[int, Amount]]) -> _Sums:
        if key not in self._sums:
            spend(len(self._nodes) + 10 * len(self._ends))
            layout, gains = self._layout, find_gains()
            positive = layout.leading_to(gains)
            infinite = layout.leading_to(layout.trapped.intersection(gains))
            finite = positive - infinite

            def solve(arithmetic: Arithmetic) -> _Sums:
                values = flow.gathered(layout, gains, finite, arithmetic)
                return _Sums(arithmetic, values, positive, infinite)

            self._sums[key] = exactly_if_cheap(solve, self._exact_steps)
        return self._sums[key]

    def _ending_shares(self, group_of: Callable[[int], Hashable]) -> dict[Any, Figure]:
        def ending_of(number: int) -> Hashable:
            return group_of(number) if number in self._ends else _OTHER

        arithmetic, resting = self._resting
        shares = self._shares(resting, ending_of, arithmetic)
        shares.pop(_OTHER, None)
        return shares

    def _shares(
        self, chances: Row, group_of: Callable[[int], Hashable], arithmetic: Arithmetic
    ) -> dict[Any, Figure]:
        return arithmetic.shares(flow.grouped(chances, group_of, arithmetic))


def _no_policy(state: Hashable, options: object) -> Hashable:
    raise ValueError(f"There is a choice at {state!r}: give a policy, or use BestPlay")


def _difference(gains: Figure, losses: Figure) -> Figure | None:
    if gains == losses == inf:
        return None
    if not losses and not error_of(losses):
        return gains
    if inf in (gains, losses) or not (error_of(gains) or error_of(losses)):
        return gains - losses
    error = error_of(gains) + error_of(losses) + (gains + losses) * ROUNDING
    return Rounded(float(gains - losses), error)
