"""What a rules module says. Rules are a function from a state (anything hashable) to a `Step`."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from calculators.record import Record

Amount: TypeAlias = int | Fraction
Rolls: TypeAlias = Sequence[tuple[Sequence[Any], int]]


class End(Record):
    """Play is over. Many states may share a `name`; `value` is what ending here is worth."""

    name: Hashable = "end"
    value: Amount = 0


class Chance(Record):
    """Luck picks one of `moves`: all `(state, weight)`, or all `(state, weight, reward)`.

    Weights are whole numbers, and need not be reduced. A state may be listed twice, and a weight
    may be 0. With `turn`, a new turn begins here; without, this is part of the one under way.
    """

    moves: Iterable[tuple[Hashable, int]] | Iterable[tuple[Hashable, int, Amount]]
    turn: bool = True


class Choice(Record):
    """The player picks one of `options`, which maps each to the state that it leads to."""

    options: Mapping[Any, Hashable]
    turn: bool = False


class RollAndChoose(Record):
    """Luck picks one of `rolls`, each `(options on offer, weight)`, and the player one of those.

    It means the same as a `Chance` of many `Choice`s, but needs no state for each roll. Give the
    very same `rolls` object, unchanged, to all the states that it fits: it is then read once.
    """

    options: Mapping[Any, Hashable]
    rolls: Rolls
    turn: bool = True


Step: TypeAlias = End | Chance | Choice | RollAndChoose
Rules: TypeAlias = Callable[[Any], Step]
Policy: TypeAlias = Callable[[Any, Sequence[Any]], Hashable]  # a state and what is on offer


class Price(Record):
    """The steps of work inside the rules themselves, which the solver charges on their behalf."""

    state: float = 15  # for each call
    move: float = 4  # for each move or option that it returns
    roll: float = 20  # for each entry of a table of `rolls` not seen before


USUAL_PRICE = Price()
