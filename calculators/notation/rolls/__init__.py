"""Dice notation: reading a roll, restating it in words, and finding its distribution."""

from dataclasses import dataclass
from functools import cache

from lark import Lark, UnexpectedInput

from calculators.engine import limits
from calculators.engine.distribution import Distribution
from calculators.engine.refusal import Invalid
from calculators.notation.typed import tidy

GRAMMAR = r"""
start: term+
term: [SIGN] (INT | [INT] "d" INT)
SIGN: "+" | "-"
INT: /[0-9]+/
%ignore " "
"""


@dataclass(frozen=True)
class Roll:
    terms: tuple[tuple[int, int], ...]  # a signed count, and sides

    def __str__(self) -> str:
        parts = (f"{count:+}" + (f"d{sides}" if sides > 1 else "") for count, sides in self.terms)
        return "".join(parts).removeprefix("+")


@dataclass(frozen=True)
class Evaluation:
    distribution: Distribution
    error: float = 0


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def parse_roll(text: str) -> Roll:
    try:
        tree = _parser().parse(tidy(text).lower())
    except UnexpectedInput as error:
        raise Invalid(f"This roll cannot be read at column {error.column}.") from error
    terms = []
    for term in tree.iter_subtrees_topdown():
        if term.data == "term":
            sign, count, sides = [*term.children, "1"][:3]
            terms.append((int(f"{sign or ''}{count or 1}"), int(str(sides))))
    for number, faces in terms:
        limits.COUNT.check(abs(number))
        limits.SIDES.check(faces)
        if not faces:
            raise Invalid("A die needs at least one side.")
    return Roll(tuple(terms))


def describe(roll: Roll) -> str:
    return f"roll {roll}"


def evaluate(roll: Roll, depth: int | None = None) -> Evaluation:
    total = Distribution.constant(0)
    for count, sides in roll.terms:
        dice = Distribution.die(sides).repeat(abs(count))
        total += -dice if count < 0 else dice
    return Evaluation(total)
