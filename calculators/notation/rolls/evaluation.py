"""From a roll to its distribution."""

import operator
from collections import Counter
from functools import reduce
from math import ceil, isinf, log2

from calculators.engine import limits
from calculators.engine.budget import spend
from calculators.engine.contest import contest, higher, lower
from calculators.engine.dice import Depth
from calculators.engine.distribution import Distribution
from calculators.engine.modified_dice import ModifiedDice
from calculators.engine.modifiers import RELATIONS
from calculators.engine.refusal import Invalid
from calculators.engine.repeats import total_of
from calculators.notation.nodes import Call, Comparison, Node, Product, Sum, walk
from calculators.notation.rolls.endless import FINEST, Errors, Tails
from calculators.notation.rolls.parsing import Roll
from calculators.notation.rolls.spans import Span
from calculators.notation.rolls.spelling import spell
from calculators.notation.rolls.tree import Dice, Die, Group
from calculators.notation.typed import quoted
from calculators.record import Record, field

TOLERANCE = 1e-13  # for the variance, which endless explosions move most
COARSEST = 64  # bits


class Evaluation(Record):
    """Exact, unless explosions were followed only to a precision of `bits`.

    Every outcome can truly happen. Any total that can, and is missing, lies in `unseen`.
    """

    distribution: Distribution
    errors: Errors = field(default_factory=Errors)
    unseen: Span | None = None
    bits: int = 0

    @property
    def error(self) -> float:
        """How far off any chance can be."""
        return self.errors.chance


def evaluate(roll: Roll, depth: int | None = None, *, bits: int = 0) -> Evaluation:
    """`depth` limits each die's further rolls. Without it, explosions get at least `bits`."""
    root, bits = roll.root, max(bits, COARSEST)
    if isinstance(root, int):  # as most of a weapon's rolls are
        spend(100)
        return Evaluation(_bounded(Distribution.constant(root)))
    dice = {node.die for node in walk(root) if isinstance(node, Dice)}
    faces = {die: _faces(die) for die in sorted(dice, key=lambda die: die.spelling)}
    tails = Tails(root, faces)
    if depth is not None or not any(map(tails.is_cut_short, tails.endless)):
        return Evaluation(_Evaluator(tails, depth, bits).total(root))
    while (errors := tails.errors(bits)).variance > TOLERANCE:
        if isinf(errors.variance):
            raise limits.NUMBER.refusal()
        bits = min(bits + ceil(log2(errors.variance / TOLERANCE)) + 1, FINEST)
    total = _Evaluator(tails, None, bits).total(root)
    return Evaluation(total, errors, tails.unseen(root, bits), bits)


def _faces(die: Die) -> Distribution:
    if die.sides:
        return Distribution.die(die.sides)
    return Distribution.of(die.faces.numbers())


class _Evaluator(Record):
    tails: Tails
    depth: int | None
    bits: int

    def total(self, node: Node) -> Distribution:
        spend(100)
        match node:
            case Dice():
                result = self._dice(node)
            case Group(members, modifiers):
                totals = [*map(self.total, members)]
                result = ModifiedDice(modifiers, totals[0], Depth(0, True)).of_group(totals)
            case Comparison((left, right), (relation,)):
                result = _compared(self.total(left), relation, self.total(right))
            case Sum():
                result = self._sum(node)
            case Product():
                result = self._product(node)
            case Call(function, operands):
                result = _called(function, [*map(self.total, operands)])
            case _:
                assert isinstance(node, int)
                result = Distribution.constant(node)
        return _bounded(result)

    def _dice(self, dice: Dice) -> Distribution:
        counts = self.total(dice.count)
        unseen = self._unseen(dice.count)
        if counts.lowest < 0 or (unseen and unseen.low < 0):
            raise Invalid(f"The number of dice, {quoted(spell(dice.count))}, can be negative.")
        limits.COUNT.check(counts.highest)
        fresh = self.tails.dice[dice.die]
        if self.depth is None and self.tails.is_cut_short(dice):
            depth = Depth(self.tails.rolls(dice, self.bits), is_house_rule=False)
            return ModifiedDice(dice.modifiers, fresh, depth, self.bits).of_dice(counts)
        depth = Depth(1 if self.depth is None else self.depth, is_house_rule=True)
        return ModifiedDice(dice.modifiers, fresh, depth).of_dice(counts)

    def _sum(self, node: Sum) -> Distribution:
        parts = []
        for (sign, term), count in Counter([("+", node.operands[0]), *node.rest()]).items():
            part = self.total(term).repeat(count)
            parts.append(-part if sign == "-" else part)
        return total_of(parts)

    def _product(self, node: Product) -> Distribution:
        result = self.total(node.operands[0])
        for sign, operand in node.rest():
            other = self.total(operand)
            if sign == "/" and (0 in other.outcomes or 0 in (self._unseen(operand) or ())):
                raise Invalid(f"This can divide by zero: {quoted(spell(operand))} can be 0.")
            rule = operator.mul if sign == "*" else operator.floordiv
            result = _bounded(result.combine(other, rule))
        return result

    def _unseen(self, node: Node) -> Span | None:
        if self.depth is None:
            return self.tails.unseen(node, self.bits)
        return None


def _bounded(result: Distribution) -> Distribution:
    limits.NUMBER.check(max(-result.lowest, result.highest))
    return result


def _compared(left: Distribution, relation: str, right: Distribution) -> Distribution:
    weights = Counter[int]()
    for difference, weight in zip((1, 0, -1), contest(left, right), strict=True):
        weights[int(RELATIONS[relation](difference, 0))] += weight
    return Distribution.of(weights)


def _called(function: str, operands: list[Distribution]) -> Distribution:
    if function == "-":
        return -operands[0]
    if function == "abs":
        return operands[0].map(abs)
    return reduce(higher if function == "max" else lower, operands)
