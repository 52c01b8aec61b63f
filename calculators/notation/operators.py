"""The operators of rolls and conditions, and how a parsed chain of them comes apart."""

from collections.abc import Sequence
from typing import TypeVar

from lark import Token

Operand = TypeVar("Operand")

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


def operands_in(parts: Sequence[Operand | Token]) -> tuple[Operand, ...]:
    return tuple(part for part in parts if not isinstance(part, Token))


def operators_in(parts: Sequence[object]) -> tuple[str, ...]:
    """Each in its canonical spelling."""
    return tuple(_SPELLINGS.get(part, str(part)) for part in parts if isinstance(part, Token))
