"""Bounds on what a roll can come to, found without rolling it."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import floor, inf, isinf
from typing import TypeAlias

from calculators.engine.modifiers import (
    RELATIONS,
    Burst,
    Clamp,
    Count,
    Explode,
    Keep,
    Modifier,
    Reroll,
)
from calculators.notation.nodes import Call, Chain, Node
from calculators.notation.rolls.tree import Dice, Die, Group
from calculators.record import Record

VAST = 2.0**53  # past this a float is not exact, so a bound is let go


class Span(Record):
    """The whole numbers from `low` to `high`. Either end may be infinite."""

    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Span":
        ordered = sorted(values)
        low, high = min(ordered[0], VAST), max(ordered[-1], -VAST)
        if low < -VAST:
            low = -inf
        if high > VAST:
            high = inf
        return cls(low, high)

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __or__(self, other: "Span") -> "Span":
        return Span(min(self.low, other.low), max(self.high, other.high))

    def __neg__(self) -> "Span":
        return Span(-self.high, -self.low)

    def __add__(self, other: "Span") -> "Span":
        return Span.around((self.low + other.low, self.high + other.high))

    def __mul__(self, other: "Span") -> "Span":
        return Span.around(a and b and a * b for a in self.ends for b in other.ends)

    def __floordiv__(self, other: "Span") -> "Span":
        if other.low < 0 <= other.high:
            return self | -self
        if other.low < 0:
            return -self // -other
        # Dividing by something vast gives 0 or -1, as dividing by VAST does.
        divisors = [min(max(end, 1), VAST) for end in other.ends]
        return Span.around(a if isinf(a) else floor(a // b) for a in self.ends for b in divisors)

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def magnitude(self) -> float:
        return max(-self.low, self.high)


ZERO = Span(0, 0)

Reach: TypeAlias = Callable[[Dice], float]  # the most further rolls that one of these dice makes


def endless(_: Dice) -> float:
    return inf


def span_of(node: Node, reach: Reach = endless) -> Span:
    if isinstance(node, int):
        return Span(node, node)
    if isinstance(node, Dice | Group):
        number, each = pool_spans(node, reach)
        return number * each
    assert isinstance(node, Chain | Call)
    return combined(node, [span_of(operand, reach) for operand in node.operands])


def combined(node: Chain | Call, spans: Sequence[Span]) -> Span:
    """The span of `node` if its operands lie in `spans`."""
    if isinstance(node, Chain):
        result = spans[0]
        for operator, span in zip(node.operators, spans[1:], strict=True):
            result = _operated(result, operator, span)
        return result
    if node.function == "-":
        return -spans[0]
    if node.function == "abs":
        return Span(max(0, spans[0].low, -spans[0].high), spans[0].magnitude)
    pick = max if node.function == "max" else min
    return Span(pick(span.low for span in spans), pick(span.high for span in spans))


def _operated(left: Span, operator: str, right: Span) -> Span:
    match operator:
        case "+":
            return left + right
        case "-":
            return left + -right
        case "*":
            return left * right
        case "/":
            return left // right
    gap = left + -right
    differences = (*gap.ends, 0) if 0 in gap else gap.ends
    return Span.around(int(RELATIONS[operator](each, 0)) for each in differences)


def pool_spans(
    pool: Dice | Group, reach: Reach = endless, apart: bool = False
) -> tuple[Span, Span]:
    """How many dice are left after the modifiers, and what each is then worth.

    Unless they are wanted `apart`, dice that a last explosion adds are counted in with the die that
    set them off, which bounds the total more tightly.
    """
    if isinstance(pool, Group):
        number = Span(len(pool.operands), len(pool.operands))
        each = reduce(Span.__or__, [span_of(member, reach) for member in pool.operands])
    else:
        number = Span.around(max(end, 0) for end in span_of(pool.count, reach).ends)
        each = faces_span(pool.die)
    for modifier in pool.modifiers:
        if isinstance(pool, Dice) and isinstance(modifier, Explode):
            if modifier.burst is Burst.ADDS_DICE and (apart or modifier is not pool.modifiers[-1]):
                number, each = number * Span(1, 1 + reach(pool)), each | faces_span(pool.die)
            else:
                each = _compounded(pool, modifier, each, reach(pool))
        elif isinstance(pool, Dice) and isinstance(modifier, Reroll):
            each |= faces_span(pool.die)
        else:
            number, each = _modified(modifier, number, each)
    return number, each


def faces_span(die: Die) -> Span:
    return Span(die.lowest, die.highest)


def exploding_faces(die: Die, explode: Explode) -> Span | None:
    faces = [face for face in die.telling_faces(explode.tests) if explode.triggers(face)]
    return Span.around(faces) if faces else None


def _compounded(dice: Dice, explode: Explode, each: Span, rolls: float) -> Span:
    hits = exploding_faces(dice.die, explode)
    less = Span(-explode.penalty, -explode.penalty)
    is_fresh = not any(isinstance(earlier, Clamp) for earlier in dice.modifiers)
    first = hits if hits and is_fresh else each
    between = Span(0, rolls) * (hits + less) if hits else ZERO
    return each | (first + between + faces_span(dice.die) + less)


def _modified(modifier: Modifier, number: Span, each: Span) -> tuple[Span, Span]:
    match modifier:
        case Keep(True, _, kept):
            return Span.around(min(end, kept) for end in number.ends), each
        case Keep(False, _, dropped):
            return Span.around(max(end - dropped, 0) for end in number.ends), each
        case Clamp(is_floor, bound):
            clamp = max if is_floor else min
            return number, Span.around(clamp(end, bound) for end in each.ends)
        case Count(_, failure):
            return number, Span(-1 if failure else 0, 1)
    return number, each
