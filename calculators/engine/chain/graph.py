"""The states that rules can reach, numbered, and the order in which to solve them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from calculators.engine import limits
from calculators.engine.budget import remaining, spend
from calculators.engine.chain.rules import (
    Amount,
    Chance,
    Choice,
    End,
    Policy,
    Price,
    RollAndChoose,
    Rolls,
    Rules,
)
from calculators.engine.refusal import TooLarge

_STATE_STEPS = 35
_MOVE_STEPS = 3
_ROLL_STEPS = 5
_LONGEST_NUMBER = 1_000  # bits, in a state
_CONTAINERS = tuple, frozenset
_BLOCK = 1_000  # steps are paid in blocks, since a charge costs as much as a small state
_VISIT_STEPS = 12  # putting one state in order


class Node(Struct):
    """One state. An ending has no `targets`, and a choice has `options` in place of `weights`."""

    targets: Sequence[int] = ()
    weights: Sequence[int] = ()
    total: int = 1
    turn: bool = False
    rewards: Sequence[Amount] = ()
    gain: Amount = 0  # the sum of weight × reward, over the positive rewards
    loss: Amount = 0  # the same over the negative ones, as a positive number
    end: End | None = None
    options: Sequence[Hashable] = ()
    rolls: Rolls = ()  # none for a plain choice

    def weight_to(self, target: int) -> int:
        if target not in self.targets:
            return 0
        moves = zip(self.targets, self.weights, strict=True)
        return sum(weight for each, weight in moves if each == target)


class _Numbers(dict[Hashable, int]):
    """Gives each new state the next number."""

    def __init__(self) -> None:
        self.states: list[Any] = []

    def __missing__(self, state: Hashable) -> int:
        number = self[state] = len(self.states)
        self.states.append(state)
        return number


class Graph:
    """Every state that can be reached from `roots`. A `policy` turns choices into chances."""

    def __init__(
        self, rules: Rules, roots: Iterable[Hashable], price: Price, policy: Policy | None = None
    ) -> None:
        self._price = price
        self._policy = policy
        self._numbers = _Numbers()
        self._tables: dict[int, tuple[Rolls, Rolls, set[Hashable], int]] = {}
        self._spent = self._owed = 0.0
        self._move_steps = _MOVE_STEPS + price.move
        self.states = self._numbers.states
        self.nodes: list[Node] = []
        for root in roots:
            self._spend(_MOVE_STEPS)
            self._numbers[root]
        state_steps = _STATE_STEPS + price.state
        for state in self.states:  # which grows as it is read
            self._spend(state_steps + _parts(state))
            step = rules(state)
            if isinstance(step, Chance):
                self.nodes.append(self._chance(step.moves, step.turn))
            else:
                self.nodes.append(self._node(state, step))
        self._pay()

    def number(self, state: Hashable) -> int:
        if state not in self._numbers:
            raise KeyError(f"{state!r} is not reached from the start: list it in `also`")
        return self._numbers[state]

    def _spend(self, steps: float) -> None:
        self._owed += steps
        if self._owed > _BLOCK:
            self._pay()

    def _pay(self) -> None:
        steps, self._owed = self._owed, 0
        # Counted here too, so that endless states are refused even where no budget is open.
        self._spent += steps
        if self._spent > limits.WORK.most or steps > remaining():
            raise _too_many()
        spend(steps)

    def _node(self, state: Hashable, step: End | Choice | RollAndChoose) -> Node:
        if isinstance(step, End):
            return Node(end=step)
        if isinstance(step, Choice):
            return self._choice(state, step.options, (), 1, step.turn)
        rolls, offered, total = self._read(step.rolls)
        options = step.options
        if options.keys() != offered:
            if not offered <= options.keys():
                raise ValueError(f"A roll at {state!r} offers what is not among its options")
            self._spend(len(options) * self._price.move)
            options = {option: target for option, target in options.items() if option in offered}
        return self._choice(state, options, rolls, total, step.turn)

    def _chance(self, moves: Iterable[tuple[Any, ...]], turn: bool) -> Node:
        listed = list(moves)
        self._spend(len(listed) * self._move_steps)
        rewards = None
        if listed and len(listed[0]) > 2:
            rewards = [reward for _, weight, reward in listed if weight]
            listed = [move[:2] for move in listed]
        numbers, targets, weights = self._numbers, [], []
        for state, weight in listed:
            if weight > 0:
                targets.append(numbers[state])
                weights.append(weight)
            elif weight:
                raise ValueError("A weight cannot be negative")
        if not targets:
            raise ValueError("A Chance needs a move with some weight")
        node = Node(targets, weights, sum(weights), turn)
        if rewards:
            self._add_rewards(node, rewards)
        return node

    def _add_rewards(self, node: Node, rewards: Sequence[Amount]) -> None:
        self._spend(sum(3 if isinstance(reward, int) else 40 for reward in rewards))
        node.rewards = rewards
        for weight, reward in zip(node.weights, rewards, strict=True):
            if reward > 0:
                node.gain += weight * reward
            elif reward < 0:
                node.loss -= weight * reward

    def _choice(
        self, state: Hashable, options: Mapping[Any, Hashable], rolls: Rolls, total: int, turn: bool
    ) -> Node:
        if not options:
            raise ValueError(f"The choice at {state!r} has no options")
        if self._policy is None:
            self._spend(len(options) * self._move_steps)
            targets = list(map(self._numbers.__getitem__, options.values()))
            return Node(targets, (), total, turn, options=tuple(options), rolls=rolls)
        rolls = rolls or [(tuple(options), 1)]
        self._spend(len(options) * self._price.move + len(rolls) * self._price.state)
        moves = []
        for offered, weight in rolls:
            option = self._policy(state, offered)
            if option not in offered:
                raise ValueError(f"The policy chose {option!r}, which is not on offer at {state!r}")
            moves.append((options[option], weight))
        return self._chance(moves, turn)

    def _read(self, rolls: Rolls) -> tuple[Rolls, set[Hashable], int]:
        """The rolls that can come up, all that they offer, and their total weight."""
        if id(rolls) not in self._tables:
            self._spend(len(rolls) * (_ROLL_STEPS + self._price.roll))
            possible = [roll for roll in rolls if roll[1]]
            if not possible or not all(offer and weight > 0 for offer, weight in possible):
                raise ValueError("Each roll needs a positive weight and an option to offer")
            offered = set().union(*(offer for offer, _ in possible))
            total = sum(weight for _, weight in possible)
            # The table itself is held, so that no other can take its id.
            self._tables[id(rolls)] = rolls, possible, offered, total
        return self._tables[id(rolls)][1:]


def _parts(state: Hashable) -> int:
    """The size of a state that is made of tuples and sets.

    A number that keeps doubling is refused here: it would fill the memory long before its states
    had used up the budget.
    """
    parts = [state]
    for part in parts:  # which grows as it is read
        if type(part) is int:
            if part.bit_length() > _LONGEST_NUMBER:
                raise _too_many()
        elif isinstance(part, _CONTAINERS):
            parts += part
    return len(parts)


def _too_many() -> TooLarge:
    return TooLarge(
        "This question is too large: it leads to too many different positions, "
        "or to new ones without end. Try smaller numbers."
    )


def components(targets: Sequence[Sequence[int]]) -> list[list[int]]:
    """The strongly connected components, each after all that it leads to.

    This is Tarjan's algorithm, with a list in place of recursion.
    """
    spend(_VISIT_STEPS * len(targets) + sum(map(len, targets)))
    placed = len(targets) + 1
    lowest = [0] * len(targets)  # 0 until seen; then the earliest place in `waiting` it leads to
    found: list[list[int]] = []
    waiting: list[int] = []
    for root in range(len(targets)):
        if lowest[root]:
            continue
        waiting.append(root)
        lowest[root] = 1
        path = [(root, 1, iter(targets[root]))]
        while path:
            number, place, onward = path[-1]
            for target in onward:
                if not lowest[target]:
                    waiting.append(target)
                    lowest[target] = len(waiting)
                    path.append((target, len(waiting), iter(targets[target])))
                    break
            else:
                path.pop()
                for target in targets[number]:
                    if lowest[target] < lowest[number]:
                        lowest[number] = lowest[target]
                if lowest[number] < place:
                    continue
                members = []
                while len(waiting) >= place:
                    members.append(waiting.pop())
                    lowest[members[-1]] = placed
                members.reverse()
                found.append(members)
    return found


def is_trap(members: Sequence[int], nodes: Sequence[Node]) -> bool:
    """Whether a component is one that play never leaves, and that is no ending."""
    if len(members) == 1:
        targets = nodes[members[0]].targets
        return bool(targets) and targets[0] == members[0] and len(set(targets)) == 1
    inside = set(members)
    return all(inside.issuperset(nodes[member].targets) for member in members)


def ways_out(members: Sequence[int], targets_of: Callable[[int], Iterable[int]]) -> dict[int, int]:
    """For each of `members` that can leave them, the next state on a shortest way out."""
    inside = set(members)
    onward: dict[int, int] = {}
    sources: dict[int, list[int]] = {member: [] for member in members}
    for member in members:
        for target in targets_of(member):
            if target in inside:
                sources[target].append(member)
            else:
                onward.setdefault(member, target)
    queue = list(onward)
    for target in queue:
        for source in sources[target]:
            if source not in onward:
                onward[source] = target
                queue.append(source)
    return onward


def start_weights(start: Hashable | Chance) -> dict[Hashable, int]:
    """A start is one state, or a `Chance` of several."""
    if not isinstance(start, Chance):
        return {start: 1}
    weights: dict[Hashable, int] = {}
    for state, weight, *reward in start.moves:
        if reward or weight < 0:
            raise ValueError("A start has no reward, and no negative weight")
        if weight:
            weights[state] = weights.get(state, 0) + weight
    if not weights:
        raise ValueError("A start needs a state with some weight")
    return weights
