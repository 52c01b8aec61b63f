"""Play followed one turn at a time: in whole numbers over one total, and then in floats."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any

from calculators.engine.budget import fraction_steps, product_steps, spend, sum_steps
from calculators.engine.chain.arithmetic import Arithmetic, Figure, Floats, Scalar
from calculators.engine.chain.cycle import Row
from calculators.engine.chain.flow import Layout, endless_turn
from calculators.engine.chain.graph import Node
from calculators.record import Record, replace

if TYPE_CHECKING:
    from calculators.engine.chain.matrices import FloatWalk

_LONGEST_TOTAL = 2_000  # bits that one turn may add to every exact weight


class Turn(Record):
    """How things stand after turn `number`. Endings that are impossible are left out."""

    number: int
    ended: dict[Any, Figure]  # the chance of each ending in this very turn
    ended_so_far: dict[Any, Figure]
    going: Figure  # the chance that play has not ended


class WholeTurns(Record):
    """Chances from the start of one turn to the start of the next, or to an ending."""

    arithmetic: Arithmetic
    start: Row
    rows: list[Row]  # empty for a state at which no turn begins


def whole_turns(
    nodes: Sequence[Node], start: Mapping[int, int], arithmetic: Arithmetic
) -> WholeTurns:
    """Divide out the states that are passed within a turn."""
    spend(4 * len(nodes))
    layout = Layout([Node() if node.turn else node for node in nodes])
    if layout.traps:
        raise endless_turn()
    stops: dict[int, Row] = {}  # where the turn goes on to, from each state that it passes
    for members in layout.components:
        state = members[0]
        node = layout.nodes[state]
        if len(members) > 1:
            stops.update({member: {} for member in members})  # leaves out the moves inside it
            exits = {member: _onward(nodes[member], stops, arithmetic) for member in members}
            stops.update(_through_cycle(layout, exits, arithmetic))
        elif node.targets:
            stops[state] = {}  # leaves out a move to itself
            stops[state] = _chances(node, node.total - node.weight_to(state), stops, arithmetic)
    opening = Node(list(start), list(start.values()), sum(start.values()))
    rows = [_chances(node, node.total, stops, arithmetic) if node.turn else {} for node in nodes]
    return WholeTurns(arithmetic, _chances(opening, opening.total, stops, arithmetic), rows)


def _onward(node: Node, stops: Mapping[int, Row], arithmetic: Arithmetic) -> Row:
    """The weight of each state at which a move from `node` comes to a stop."""
    row: Row = {}
    for target, weight in zip(node.targets, arithmetic.weights(node), strict=True):
        if target not in stops:
            row[target] = row.get(target, arithmetic.zero) + weight
        elif stops[target]:
            for stop, chance in stops[target].items():
                row[stop] = row.get(stop, arithmetic.zero) + weight * chance
            arithmetic.work(len(stops[target]), chance)
    arithmetic.work(len(node.targets), arithmetic.zero)
    return row


def _chances(node: Node, total: int, stops: Mapping[int, Row], arithmetic: Arithmetic) -> Row:
    divisor = arithmetic.weight(total, node)
    row = {stop: weight / divisor for stop, weight in _onward(node, stops, arithmetic).items()}
    arithmetic.work(len(row), next(iter(row.values())))
    return row


def _through_cycle(
    layout: Layout, exits: Mapping[int, Row], arithmetic: Arithmetic
) -> dict[int, Row]:
    cycle = layout.cycle(exits, arithmetic)
    rows: dict[int, Row] = {member: {} for member in exits}
    for stop in sorted(set().union(*exits.values())):
        weights = {member: row.get(stop, arithmetic.zero) for member, row in exits.items()}
        for member, chance in cycle.values(weights).items():
            rows[member][stop] = chance
    return rows


def with_rests(turns: WholeTurns, rests: Mapping[int, int]) -> WholeTurns:
    """Send each ending on to a state, which may be itself or a new one, where it stays."""
    certain = turns.arithmetic.ratio(1)
    spend(5 * len(rests))
    rows = dict(enumerate(turns.rows))
    for ending, rest in rests.items():
        rows[ending] = rows[rest] = {rest: certain}
    return replace(turns, rows=[rows[state] for state in range(len(rows))])


class Walk:
    """The chance of each state, turn after turn. It is exact until that has cost `exact_steps`."""

    def __init__(self, turns: WholeTurns, exact_steps: float) -> None:
        self._turns = turns
        self._left = exact_steps
        self._floats: FloatWalk | None = None
        if isinstance(turns.arithmetic, Floats):
            self._use_floats(turns.start, turns.arithmetic.roundings)
            return
        spend(10 * sum(map(len, turns.rows)))
        scale = _common_total([turns.start, *turns.rows])
        if scale is None:
            self._use_floats({state: _float(each) for state, each in turns.start.items()})
            return
        self._scale = self._total = scale
        self._weights = dict(_scaled(turns.start, scale))
        self._rows = [_scaled(row, scale) for row in turns.rows]

    def advance(self) -> None:
        if self._floats is None and self._left <= 0:
            spend(len(self._weights) * (5 + sum_steps(self._total.bit_length())))
            self._use_floats({state: each / self._total for state, each in self._weights.items()})
        if self._floats is not None:
            self._floats.advance()
            return
        rows, bits = self._rows, self._total.bit_length()
        moves = sum(map(len, map(rows.__getitem__, self._weights)))
        each = sum_steps(bits) + product_steps(bits, self._scale.bit_length()) - 0.5
        self._spend(40 + 2 * len(self._weights) + moves * each)
        weights: dict[int, int] = {}
        for state, weight in self._weights.items():
            for target, ways in rows[state]:
                weights[target] = weights.get(target, 0) + weight * ways
        self._weights = weights
        self._total *= self._scale

    def shares(self, groups: Sequence[Hashable]) -> dict[Hashable, Figure]:
        """The chance of each group that is possible, given the group of every state."""
        if self._floats is not None:
            return self._floats.shares(groups)
        sums: dict[Hashable, int] = {}
        for state, weight in self._weights.items():
            sums[groups[state]] = sums.get(groups[state], 0) + weight
        bits = self._total.bit_length()
        self._spend(20 + len(self._weights) * sum_steps(bits) + len(sums) * fraction_steps(bits))
        return {group: Fraction(weight, self._total) for group, weight in sums.items()}

    def _spend(self, steps: float) -> None:
        self._left -= steps
        spend(steps)

    def _use_floats(self, chances: Mapping[int, float], roundings: int = 1) -> None:
        from calculators.engine.chain.matrices import FloatWalk  # NumPy is slow to import

        rows = self._turns.rows
        if not isinstance(self._turns.arithmetic, Floats):
            spend(6 * sum(map(len, rows)))
            rows = [{target: _float(chance) for target, chance in row.items()} for row in rows]
        self._floats = FloatWalk(rows, chances, roundings)


def _float(chance: Scalar) -> float:
    return int(chance.p) / int(chance.q)


def _common_total(rows: Iterable[Row]) -> int | None:
    """The lowest total over which every chance is a whole weight, unless it is too long."""
    total = 1
    for denominator in {int(chance.q) for row in rows for chance in row.values()}:
        total = lcm(total, denominator)
        if total.bit_length() > _LONGEST_TOTAL:
            return None
    return total


def _scaled(row: Row, total: int) -> list[tuple[int, int]]:
    return [(target, int((chance * total).p)) for target, chance in row.items()]
