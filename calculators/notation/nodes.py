"""The syntax nodes that rolls and conditions share, and how a tree is walked and spelled.

Each grammar adds its own leaves, in its `tree.py`. Chains are flat, so only brackets make a tree
deep.
"""

from collections.abc import Iterator
from typing import TypeAlias

from calculators.record import Record

# How tightly a node binds, loosest first.
OR, AND, NOT, TEST, SUM, PRODUCT, SIGN, ATOM = range(8)


class Term(Record):
    """Any node but a number, which is a plain `int`."""

    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    @property
    def binding(self) -> int:
        return ATOM


Node: TypeAlias = int | Term


class Chain(Term):
    """Operands with an operator between each two, all of which bind equally tightly."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands

    def rest(self) -> Iterator[tuple[str, Node]]:
        """Each operand after the first, with the operator before it."""
        return zip(self.operators, self.operands[1:], strict=True)


class Comparison(Chain):
    """`3 < total <= 9` holds if each neighbouring pair does. A roll compares just two."""

    binding = TEST


class Sum(Chain):
    """`+` and `-`."""

    binding = SUM


class Product(Chain):
    """`*` and `/`."""

    binding = PRODUCT


class Call(Term):
    """A function, `not`, or the sign `-`."""

    function: str
    operands: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands

    @property
    def binding(self) -> int:
        return {"not": NOT, "-": SIGN}.get(self.function, ATOM)


def children_of(node: Node) -> tuple[Node, ...]:
    return () if isinstance(node, int) else node.children


def binding_of(node: Node) -> int:
    if isinstance(node, Term):
        return node.binding
    return SIGN if node < 0 else ATOM


def walk(root: Node) -> Iterator[Node]:
    """Every node, in reading order."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(children_of(node))


def depth(root: Node) -> int:
    levels = 0
    level = children_of(root)
    while level:
        levels += 1
        level = tuple(child for node in level for child in children_of(node))
    return levels


class Speller:
    """Writes the canonical spelling of a tree, which reads back as the same tree."""

    def __init__(self, around_operators: str) -> None:
        self.around_operators = around_operators

    def spell(self, node: Node, at_least: int = OR) -> str:
        """In brackets if the node binds less tightly than `at_least`."""
        text = self._bare(node)
        if binding_of(node) < at_least:
            return f"({text})"
        return text

    def leaf(self, node: Node) -> str:
        """A number, or a node that only one grammar has."""
        return str(node)

    def first_operand(self, chain: Chain) -> str:
        return self.spell(chain.operands[0], chain.binding + 1)

    def _bare(self, node: Node) -> str:
        match node:
            case Chain():
                parts = [self.first_operand(node)]
                for operator, operand in node.rest():
                    parts += [operator, self.spell(operand, node.binding + 1)]
                return self.around_operators.join(parts)
            case Call("not", (operand,)):
                return f"not {self.spell(operand, NOT + 1)}"
            case Call("-", (operand,)):
                return f"-{self.spell(operand, SIGN + 1)}"
            case Call(function, operands):
                return f"{function}({', '.join(map(self.spell, operands))})"
        return self.leaf(node)
