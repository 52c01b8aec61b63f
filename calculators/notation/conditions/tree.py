"""The nodes that only a condition has. The rest are in `notation.nodes`."""

from collections.abc import Mapping

from calculators.notation.names import write_row_name
from calculators.notation.nodes import (
    AND,
    OR,
    SUM,
    TEST,
    Call,
    Chain,
    Comparison,
    Node,
    Speller,
    Term,
)
from calculators.record import replace

TESTS = ("even", "odd", "prime")
RANKS = ("highest", "lowest")  # alone, or with a place: `highest(2)` is the second highest

spell = Speller(around_operators=" ").spell


class Name(Term):
    """A symbol, a measure such as `total`, or a call such as `count(of)`; in one row or in all."""

    word: str
    row: str = ""
    of: int | None = None

    def __str__(self) -> str:
        text = write_row_name(self.word)
        if self.row:
            text = f"{write_row_name(self.row)}.{text}"
        if self.of is not None:
            text += f"({self.of})"
        return text


class Gauge(Name):
    """A name that is said as a plain number, "gold is 3", and not as symbols that show."""


class Logic(Chain):
    """All `and`, or all `or`."""

    @property
    def binding(self) -> int:
        return OR if self.operators[0] == "or" else AND


class Membership(Term):
    """`total in {2, 5..9}`."""

    operand: Node
    spans: tuple[range, ...]

    binding = TEST

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.operand,)

    def __str__(self) -> str:
        members = ", ".join(map(_span_text, self.spans))
        is_one_range = len(self.spans) == 1 and len(self.spans[0]) > 1
        if not is_one_range:
            members = f"{{{members}}}"
        return f"{spell(self.operand, SUM)} in {members}"


def _span_text(span: range) -> str:
    if len(span) == 1:
        return str(span[0])
    return f"{span[0]}..{span[-1]}"


def is_test(node: Node) -> bool:
    """Whether it can only be 1 or 0."""
    if isinstance(node, Call):
        return node.function in ("not", *TESTS)
    return isinstance(node, Logic | Comparison | Membership)


def mirrored(comparison: str) -> str:
    """The operator that says the same with its sides swapped."""
    return comparison.translate(str.maketrans("<>", "><"))


def truth(node: Node) -> Node:
    """The test that a node stands for, since a number is true unless it is 0."""
    if is_test(node) or node in (0, 1):
        return node
    return Comparison((node, 0), ("!=",))


def substituted(node: Node, nodes: Mapping[Name, Node]) -> Node:
    """The same tree, with other nodes in place of some names."""
    match node:
        case Name():
            return nodes.get(node, node)
        case Chain() | Call():
            return replace(node, operands=tuple(substituted(o, nodes) for o in node.operands))
        case Membership():
            return replace(node, operand=substituted(node.operand, nodes))
    return node
