"""Reads conditions and expressions, which are one language: a test is worth 1 or 0."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from calculators.engine import limits
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.building import NodeBuilder, operands_in, operators_in
from calculators.notation.conditions import restating
from calculators.notation.conditions.evaluation import (
    OF_MANY,
    Evaluator,
    evaluation_steps,
    evaluator,
)
from calculators.notation.conditions.tree import RANKS, TESTS, Logic, Membership, Name, spell
from calculators.notation.grammar import Grammar
from calculators.notation.names import (
    LETTER,
    QUOTED_NAME,
    WORD,
    WORD_CHARACTER,
    masked,
    read_row_name,
)
from calculators.notation.nodes import Call, Comparison, Node, depth, walk
from calculators.notation.syntax import place
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.words import listed

if TYPE_CHECKING:
    from lark import Token

_GRAMMAR = Grammar(
    "conditions/conditions.lark",
    {
        "NAME": "a name",
        "NUMBER": "a whole number",
        "COMPARISON": "a test such as “>=”",
        "TIMES": "arithmetic",
        "_AND": "“and”",
        "_OR": "“or”",
        "_IN": "“in”",
        "_TO": "“..”",
        "_COMMA": "a comma",
        "_OPEN": "“(”",
        "_CLOSE": "“)”",
        "_OPEN_SET": "“{”",
        "_CLOSE_SET": "“}”",
    },
    LETTER=LETTER,
    QUOTED_NAME=QUOTED_NAME,
    WORD=WORD,
    WORD_CHARACTER=WORD_CHARACTER,
)
_NEAR = 0.65  # as difflib measures it: “hti” is near “hit”, but “flush” is not near “clubs”
_MOST_LISTED = 12
_JOINED = str.maketrans(" .-", "___")
COUNTERS = ("count", "sets", *RANKS)
_FUNCTIONS = (*COUNTERS, *OF_MANY, "abs", *TESTS, "if", "pick")


class Condition(Record):
    """`str` gives the canonical spelling."""

    spelling: str
    root: Node
    typed: str

    @classmethod
    def of(cls, root: Node, typed: str = "") -> Condition:
        spelling = spell(root)
        if len(spelling) > limits.FIELD_LENGTH.most:
            spelling = re.sub(r" ([-+*/<>=!]+) ", r"\1", spelling)
        if len(spelling) > limits.FIELD_LENGTH.most:
            return cls(typed, root, typed or spelling)  # that is known to fit in a link
        return cls(spelling, root, typed or spelling)

    def __str__(self) -> str:
        return self.spelling

    def __eq__(self, other: object) -> bool:
        """However they were typed."""
        return isinstance(other, Condition) and self.spelling == other.spelling

    def __hash__(self) -> int:
        return hash(self.spelling)

    @cached_property
    def names(self) -> tuple[Name, ...]:
        return tuple(dict.fromkeys(node for node in walk(self.root) if isinstance(node, Name)))

    @cached_property
    def evaluate(self) -> Evaluator:
        """Takes the values of `names`, in order. Each call costs `steps`, for the caller to pay."""
        evaluate = evaluator(self.root, {name: index for index, name in enumerate(self.names)})
        return lambda values: int(evaluate(values))

    @cached_property
    def steps(self) -> int:
        return 2 + evaluation_steps(self.root)

    def replacing(self, part: Node, text: str) -> str:
        """The spelling, with `text` in place of a part."""
        return spell(self.root).replace(spell(part), text)

    def as_test(self) -> str:
        return restating.as_test(self.root)

    def as_value(self) -> str:
        return restating.as_value(self.root)

    def check(self, known: Sequence[Name]) -> None:
        """Refuse any name that is not `known`, and offer any that is near."""
        self._refuse_split_names(known)
        allowed = set(known)
        for name in self.names:
            if name not in allowed:
                raise self._unknown(name, known)

    def _unknown(self, name: Name, known: Sequence[Name]) -> Invalid:
        fault = f"{quoted(str(name))} is not a name here."
        if nearest := _nearest(name, known):
            mended = re.sub(_whole(re.escape(str(name))), lambda _: nearest, self.spelling)
            return Invalid(
                f"{fault} The nearest is {quoted(nearest)}.",
                suggestions=[mended],
            )
        names = [str(each) for each in known if each.of is None and not each.row]
        if len(names) > _MOST_LISTED:
            names[_MOST_LISTED:] = ["others"]
        return Invalid(f"{fault} You can use {listed(names)}.")

    def _refuse_split_names(self, known: Sequence[Name]) -> None:
        """`white shield` would be read as a sum, and `auto-fail` as a difference."""
        typed = self.typed.casefold()
        joined = typed.translate(_JOINED)
        in_parts = [n for n in known if not n.word.isalnum() or (n.row and n.word in typed)]
        for name in sorted(map(str, in_parts), key=len, reverse=True):
            parts = name.replace(".", "_").split("_")
            if len(parts) == 1 or "_".join(parts) not in joined:
                continue
            pattern = _whole("[ _.-]".join(map(re.escape, parts)))
            for found in re.finditer(pattern, masked(typed)):
                if " " in found[0] or "-" in found[0]:
                    raise Invalid(
                        f"In a condition, {quoted(found[0])} is written {quoted(name)}.",
                        suggestions=[re.sub(pattern, name, typed)],
                    )


@lru_cache(maxsize=128)  # a form and its editors read the same text several times
def parse_condition(text: str) -> Condition:
    _refuse_unclear_commas(text)
    root = _Builder(text).build(_GRAMMAR.parse(text))
    # Operators nest too. Allowing four to a bracket keeps every walk within Python's stack.
    limits.NESTING.check(depth(root) / 4 - 1)
    return Condition.of(root, text)


def _nearest(name: Name, known: Sequence[Name]) -> str:
    """Empty if none is near enough to have been meant."""
    in_row = [str(each) for each in known if each.row == name.word]
    similar = [str(each) for each in known if bool(each.row) == bool(name.row)]
    nearest = get_close_matches(str(name), similar or map(str, known), n=1, cutoff=_NEAR)
    in_any_row = [str(each) for each in known if each.word == name.word]
    return [*in_row, *nearest, *in_any_row, ""][0]


def _whole(pattern: str) -> str:
    return rf"(?<![\w.]){pattern}(?![\w.])"


def _refuse_unclear_commas(text: str) -> None:
    if "," not in text:
        return
    in_list: list[bool] = []
    marks = r"(?i)(?:min|max|if|pick) ?\(|[(){}]|(?<![\w.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)"
    for mark in re.finditer(marks, masked(text)):
        if mark[0][-1] in "({":
            in_list.append(mark[0] != "(")
        elif mark[0] in ")}":
            in_list = in_list[:-1]
        elif in_list and in_list[-1]:
            before, after = text[: mark.start()], text[mark.end() :]
            raise Ambiguous(
                f"Is the comma in {quoted(mark[0])} a thousands mark, or does it separate numbers?",
                suggestions=[before + mark[0].replace(",", each) + after for each in ("", ", ")],
            )


class _Builder(NodeBuilder):
    """One method for each rule that only this grammar has."""

    def either(self, *operands: Node) -> Node:
        return Logic(operands, ("or",) * (len(operands) - 1))

    def both(self, *operands: Node) -> Node:
        return Logic(operands, ("and",) * (len(operands) - 1))

    def negation(self, *parts: Node | Token) -> Node:
        (operand,) = operands_in(parts)
        if len(operators_in(parts)) % 2:
            return Call("not", (operand,))
        # Twice is a test against 0, which keeps a long run of them shallow.
        return Comparison((operand, 0), ("!=",))

    def comparison(self, *parts: Node | Token) -> Node:
        return Comparison(operands_in(parts), operators_in(parts))

    def membership(self, operand: Node, negated: Token | None, spans: tuple[range, ...]) -> Node:
        test = Membership(operand, spans)
        return Call("not", (test,)) if negated else test

    def members(self, *spans: range) -> tuple[range, ...]:
        return spans

    def span(self, first: int, last: int | None) -> range:
        lowest, highest = sorted((first, first if last is None else last))
        return range(lowest, highest + 1)

    def integer(self, sign: Token | None, digits: Token) -> int:
        if sign == "-":
            return -self.number(digits)
        return self.number(digits)

    def name(self, first: Token, second: Token | None) -> Name:
        if second:
            return Name(read_row_name(second), read_row_name(first))
        return Name(read_row_name(first))

    def call(self, first: Token, second: Token | None, *operands: Node) -> Node:
        name = self.name(first, second)
        where = f"At {place(self.text, first.start_pos or 0)}"
        if name.word in COUNTERS:
            least = -limits.NUMBER.most if name.word == "count" else 1
            if len(operands) > 1 or not isinstance(operands[0], int) or operands[0] < least:
                raise Invalid(f"{where}, expected one number, as in “{name.word}(3)”.")
            return Name(name.word, name.row, operands[0])
        if name.row or name.word not in _FUNCTIONS:
            nearest = get_close_matches(name.word, _FUNCTIONS, n=1, cutoff=_NEAR)
            raise Invalid(
                f"{where}, expected {listed(_FUNCTIONS, 'or')} before the bracket, but found "
                f"{quoted(str(name))}.",
                suggestions=[
                    self.text[: first.start_pos] + each + self.text[(second or first).end_pos :]
                    for each in nearest
                ],
            )
        if name.word == "if" and len(operands) != 3:
            raise Invalid(f"{where}, expected a test and two values, as in “if(crit, 5, 2)”.")
        if name.word == "pick" and len(operands) < 2:
            raise Invalid(f"{where}, expected a place and a list, as in “pick(total, 5, 5, 6)”.")
        if len(operands) > 1 and name.word not in (*OF_MANY, "if", "pick"):
            raise Invalid(f"{where}, expected one value, as in “{name.word}(total)”.")
        return Call(name.word, operands)

    def _negated(self, operand: Node) -> Node:
        if isinstance(operand, Call) and operand.function == "-":
            return operand.operands[0]
        return super()._negated(operand)
