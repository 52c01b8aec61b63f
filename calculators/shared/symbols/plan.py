"""Works out the least that must be tracked to evaluate some expressions.

A sum such as `hit + crit - evade` is one quantity, not three, and of a quantity that is only
compared with constants it is enough to know which of them it has reached.
"""

from collections.abc import Collection, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from calculators.engine import limits
from calculators.notation.conditions.tree import Logic, Membership, Name, mirrored, substituted
from calculators.notation.nodes import Call, Chain, Comparison, Node, Product, Sum, Term

Terms: TypeAlias = frozenset[tuple[Name, int]]  # names that add up over faces, with factors
Quantity: TypeAlias = Terms | Name
Thresholds: TypeAlias = frozenset[int] | None  # None: the exact value matters

TRUTH = frozenset((0, 1))
_ABOVE = {">=": (0,), "<": (0,), ">": (1,), "<=": (1,), "=": (0, 1), "!=": (0, 1)}


class Linear(NamedTuple):
    factors: dict[Name, int]
    constant: int = 0


class Extra(Term):
    """A number that no face shows, such as a counter. A plan leaves its name as it is."""

    name: Name


class Plan:
    def __init__(self) -> None:
        self.thresholds: dict[Quantity, Thresholds] = {}
        self._stand_ins: dict[Quantity, Name] = {}

    @property
    def places(self) -> dict[Name, int]:
        """Where the value of each stand-in is, in the order of `thresholds`."""
        return {name: place for place, name in enumerate(self._stand_ins.values())}

    def track(self, node: Node, thresholds: Thresholds) -> Node:
        """The same expression over stand-ins for tracked quantities."""
        if isinstance(node, int):
            return node
        if form := linear(node):
            return self._linear(form, thresholds)
        match node:
            case Extra(name):
                return name
            case Logic():
                return Logic(self._each(node.operands, TRUTH), node.operators)
            case Comparison():
                return self._comparison(node)
            case Sum():
                return self._sum(node)
            case Chain():
                return type(node)(self._each(node.operands, None), node.operators)
            case Call():
                return Call(node.function, self._arguments(node, thresholds))
            case Membership(operand, spans):
                ends = frozenset(end for span in spans for end in (span.start, span.stop))
                return Membership(self.track(operand, ends), spans)
        assert isinstance(node, Name)
        return self._stand_in(node, thresholds)

    def _arguments(self, call: Call, thresholds: Thresholds) -> tuple[Node, ...]:
        first, *options = call.operands
        if call.function == "if":
            return self.track(first, TRUTH), *self._each(options, thresholds)
        if call.function == "pick":
            places = frozenset(range(1, len(options) + 2))
            return self.track(first, places), *self._each(options, thresholds)
        passed = {"not": TRUTH, "min": thresholds, "max": thresholds}.get(call.function)
        return self._each(call.operands, passed)

    def _each(self, nodes: Sequence[Node], thresholds: Thresholds) -> tuple[Node, ...]:
        return tuple([self.track(node, thresholds) for node in nodes])

    def _stand_in(self, quantity: Quantity, thresholds: Thresholds) -> Name:
        known = self.thresholds.get(quantity, frozenset())
        merged = None if known is None or thresholds is None else known | thresholds
        self.thresholds[quantity] = merged
        return self._stand_ins.setdefault(quantity, Name(str(len(self._stand_ins))))

    def _linear(self, form: Linear, thresholds: Thresholds) -> Node:
        if not form.factors:
            return form.constant
        # Tracked as a rising count wherever it can be, since only those can be capped.
        falls = max(form.factors.values()) < 0
        factors = form.factors
        if thresholds is not None and form.constant:
            thresholds = frozenset(each - form.constant for each in thresholds)
        if falls:
            factors = {name: -factor for name, factor in factors.items()}
            if thresholds is not None:
                thresholds = frozenset(1 - each for each in thresholds)
        stand_in = self._stand_in(frozenset(factors.items()), thresholds)
        if falls:
            return Sum((form.constant, stand_in), ("-",))
        if form.constant:
            return Sum((form.constant, stand_in), ("+",))
        return stand_in

    def _comparison(self, node: Comparison) -> Node:
        match node:
            case Comparison((Name() as name, int(bound)), (sign,)):  # by far the commonest test
                tracked = self.track(name, _thresholds([(sign, bound)]))
                return Comparison((tracked, bound), (sign,))
        forms = [form for form in map(linear, node.operands) if form]
        if len(forms) == len(node.operands):
            tests = tuple(map(self._against_constant, forms, node.operators, forms[1:]))
            if len(tests) == 1:
                return tests[0]
            return Logic(tests, ("and",) * (len(tests) - 1))
        pairs = [*zip(node.operands, node.operators, node.operands[1:], strict=False)]
        operands = []
        for place, operand in enumerate(node.operands):
            rivals = [(sign, right) for _, sign, right in pairs[place : place + 1]]
            rivals += [(mirrored(sign), left) for left, sign, _ in pairs[:place][-1:]]
            operands.append(self.track(operand, _thresholds(rivals)))
        return Comparison(tuple(operands), node.operators)

    def _against_constant(self, left: Linear, sign: str, right: Linear) -> Node:
        difference = _sum((left, right), ("-",))
        bound = -difference.constant
        tracked = self._linear(Linear(difference.factors), _thresholds([(sign, bound)]))
        return Comparison((tracked, bound), (sign,))

    def _sum(self, node: Sum) -> Node:
        terms = [*zip(("+", *node.operators), node.operands, strict=True)]
        plain = [(sign, term) for sign, term in terms if linear(term)]
        others = [(sign, self.track(term, None)) for sign, term in terms if not linear(term)]
        return _added(self.track(_added(0, plain), None), others)


def with_extras(node: Node, extra: Collection[Name]) -> Node:
    """The same expression, with each of these names set apart as an `Extra`."""
    return substituted(node, {name: Extra(name) for name in extra})


def _added(first: Node, terms: Sequence[tuple[str, Node]]) -> Node:
    if not terms:
        return first
    signs, operands = zip(*terms, strict=True)
    return Sum((first, *operands), signs)


def _thresholds(rivals: Sequence[tuple[str, Node]]) -> Thresholds:
    found: set[int] = set()
    for sign, rival in rivals:
        if not isinstance(rival, int):
            return None
        found.update(rival + above for above in _ABOVE[sign])
    return frozenset(found)


def adds_up(name: Name) -> bool:
    """Whether its value for a hand is the sum of its values for each face."""
    if name.of is not None:
        return name.word == "count"
    return name.word not in ("highest", "lowest", "alike", "run")


def linear(node: Node) -> Linear | None:
    """The node as a constant plus multiples of names that add up, if it is one."""
    match node:
        case int():
            return Linear({}, node)
        case Name() if adds_up(node):
            return Linear({node: 1})
        case Call("-", (operand,)):
            return linear(Product((-1, operand), ("*",)))
        case Sum() | Product() if "/" not in node.operators:
            parts = [part for part in map(linear, node.operands) if part]
            if len(parts) == len(node.operands):
                return _sum(parts, node.operators) if isinstance(node, Sum) else _product(parts)
    return None


def _sum(parts: Sequence[Linear], signs: Sequence[str]) -> Linear:
    factors: dict[Name, int] = {}
    constant = 0
    for sign, part in zip(("+", *signs), parts, strict=True):
        scale = 1 if sign == "+" else -1
        constant += scale * part.constant
        for name, factor in part.factors.items():
            factors[name] = factors.get(name, 0) + scale * factor
    return Linear({name: factor for name, factor in factors.items() if factor}, constant)


def _product(parts: Sequence[Linear]) -> Linear | None:
    varying, *others = sorted(parts, key=lambda part: not part.factors)
    if any(part.factors for part in others):
        return None
    scale = prod(part.constant for part in others)
    factors = {name: factor * scale for name, factor in varying.factors.items() if scale}
    limits.NUMBER.check(max(map(abs, (varying.constant * scale, *factors.values()))))
    return Linear(factors, varying.constant * scale)
