"""Builds, from a parse, the nodes that rolls and conditions share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from calculators.engine import limits
from calculators.notation.nodes import Call, Node, Product, Sum

if TYPE_CHECKING:  # of the parts of a parse, only a token is a `str`
    from lark import Token, Tree

_SPELLINGS = {
    "==": "=",
    "≠": "!=",
    "<>": "!=",
    "≤": "<=",
    "=<": "<=",
    "≥": ">=",
    "=>": ">=",
    "×": "*",
    "·": "*",
    "x": "*",
    "÷": "/",
    " ": "+",
}


class NodeBuilder:
    """One method for each rule that both grammars have. Each grammar's builder adds its own.

    Lark's `Transformer` and its tracking of positions would double the time to read a short text.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    def build(self, parse: Tree[Token]) -> Node:
        """Call each rule's method with what was built of its parts, from left to right."""
        built: dict[int, Any] = {}
        for rule in _inside_out(parse):
            self._rule = rule
            parts = [built.get(id(part), part) for part in rule.children]
            built[id(rule)] = getattr(self, rule.data)(*parts)
        root: Node = built[id(parse)]
        return root

    def start_and_end(self) -> tuple[int, int]:
        """Of the rule that is being built, by the tokens that the parse keeps."""
        return _outermost(self._rule, 0).start_pos or 0, _outermost(self._rule, -1).end_pos or 0

    def sum(self, *parts: Node | Token) -> Node:
        return Sum(operands_in(parts), operators_in(parts))

    def product(self, *parts: Node | Token) -> Node:
        return Product(operands_in(parts), operators_in(parts))

    def signed(self, *parts: Node | Token) -> Node:
        (operand,) = operands_in(parts)
        if operators_in(parts).count("-") % 2 == 0:
            return operand
        return self._negated(operand)

    def number(self, digits: Token) -> int:
        number = int(digits.replace(",", ""))
        limits.NUMBER.check(number)
        return number

    def _negated(self, operand: Node) -> Node:
        if isinstance(operand, int):
            return -operand
        return Call("-", (operand,))


def _inside_out(parse: Tree[Token]) -> list[Tree[Token]]:
    """Each rule after its parts. Brackets can nest too deeply for recursion."""
    rules, waiting = [], [parse]
    while waiting:
        rules.append(waiting.pop())
        waiting += [part for part in rules[-1].children if part and not isinstance(part, str)]
    return rules[::-1]


def _outermost(part: Tree[Token] | Token, place: int) -> Token:
    while not isinstance(part, str):
        part = [each for each in part.children if each is not None][place]
    return part


def operands_in(parts: Sequence[Node | Token]) -> tuple[Node, ...]:
    return tuple([part for part in parts if not isinstance(part, str)])


def operators_in(parts: Sequence[object]) -> tuple[str, ...]:
    """Each in its canonical spelling."""
    return tuple([_SPELLINGS.get(part, str(part)) for part in parts if isinstance(part, str)])
