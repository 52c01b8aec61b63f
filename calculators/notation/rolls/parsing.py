"""Reads a roll."""

import re
from typing import NamedTuple

from lark import Token

from calculators.engine import limits
from calculators.engine.modifiers import Burst, Clamp, Count, Explode, Keep, Modifier, Reroll, Test
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.building import NodeBuilder, operators_in
from calculators.notation.faces import FaceEntry, FaceList
from calculators.notation.faces.face_list import FUDGE, TENS_AND_UNITS
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.grammar import Grammar
from calculators.notation.names import BLANK
from calculators.notation.nodes import Call, Comparison, Node
from calculators.notation.rolls import doubts, modifiers
from calculators.notation.rolls.doubts import Piece
from calculators.notation.rolls.english import in_notation
from calculators.notation.rolls.spacing import TERM_START, spaced_out
from calculators.notation.rolls.spelling import spell
from calculators.notation.rolls.tree import Dice, Die, Group
from calculators.notation.syntax import place, quoting
from calculators.notation.typed import quoted, tidy
from calculators.record import Record

_GRAMMAR = Grammar(
    "rolls/rolls.lark",
    {
        "NUMBER": "a whole number",
        "D": "dice such as “d6”",
        "PERCENT": "“%”",
        "FACE_LIST": "faces such as “{1, 1, 2}”",
        "KEEP": "a modifier such as “kh3” or “!”",
        "TIMES": "arithmetic",
        "RELATION": "a test such as “>=”",
        "_COMMA": "a comma",
        "_OPEN": "“(”",
        "_CLOSE": "“)”",
        "CLOSE_GROUP": "“}”",
    },
    TERM_START=TERM_START,
)
_BURSTS = {"!!": Burst.COMPOUNDS, "!p": Burst.PENETRATES, "!!p": Burst.PENETRATES}
_LEADING_NUMBER = re.compile(r" ?([+-]?) ?([0-9_]+)(?![0-9_]| ?d)")


class Roll(Record):
    """`str` gives the canonical spelling."""

    spelling: str
    root: Node

    def __str__(self) -> str:
        return self.spelling

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.root, Comparison)


def parse_roll(typed: str) -> Roll:
    typed = tidy(typed)
    notation = in_notation(typed)
    if notation != typed.lower():
        try:
            return _parse(notation)
        except Ambiguous as doubt:
            message = f"{quoted(typed)} has more than one reading. Which is meant?"
            raise Ambiguous(message, suggestions=doubt.suggestions) from None
        except Invalid:
            pass  # the fault is then found in the text as it was typed
    return _parse(typed)


def _parse(typed: str) -> Roll:
    text = spaced_out(typed)
    with quoting(typed, text):
        root = _Builder(text).build(_GRAMMAR.parse(text))
    spelling = spell(root)
    if spelling != text:
        _GRAMMAR.parse(spelling.lower())  # it may be longer or deeper, and has to fit in a link
    return Roll(spelling, root)


def _die_with(faces: FaceList) -> Die:
    if set(faces.symbols) - {BLANK}:
        faces.numbers()  # refuses the first symbol by name
    runs = tuple((entry.numbers[0], entry.numbers[-1]) for entry in faces.entries if entry.weight)
    return Die(faces.short_form or f"d{{{faces}}}", runs, faces)


def _plain_die(sides: int) -> Die:
    if not sides:
        raise Invalid("A die needs at least one side.")
    limits.SIDES.check(sides)
    return _die_with(FaceList((FaceEntry(range(1, sides + 1)),)))


class _Typed(NamedTuple):
    """A modifier, and the letters that began it."""

    modifier: Modifier
    word: Token


class _Builder(NodeBuilder):
    """One method for each rule that only this grammar has."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.pools: dict[int, Dice | Group] = {}  # by where they end

    def comparison(self, left: Node, relation: Token, right: Node) -> Node:
        sign = self._piece(relation)
        start, _ = self.start_and_end()
        before = Piece(self.text, start, len(self.text[: sign.start].rstrip()))
        pool = self.pools.get(before.end)
        if pool and (number := _LEADING_NUMBER.match(self.text, sign.end)):
            test = self.relation(relation, int(number[1] + number[2]))
            doubts.check_test(pool, test, before, sign, number.end())
        return Comparison((left, right), operators_in([relation]))

    def product(self, *parts: Node | Token) -> Node:
        for part in parts:
            if isinstance(part, Token) and part == "x":
                letter = self._piece(part)
                pool = self.pools.get(len(self.text[: letter.start].rstrip()))
                if isinstance(pool, Dice):
                    doubts.check_times(pool, letter)
        return super().product(*parts)

    def bracket(self, _open: Token, inside: Node | Test, _close: Token) -> Node | Test:
        return inside

    def several(self, *operands: Node) -> tuple[Node, ...]:
        return operands

    def call(self, function: Token, operands: tuple[Node, ...]) -> Node:
        where = f"At {place(self.text, function.start_pos or 0)}"
        if function == "abs" and len(operands) > 1:
            raise Invalid(f"{where}, expected one value, as in “abs(d6-d6)”.")
        if function != "abs" and len(operands) == 1:
            raise Invalid(f"{where}, expected two or more values, as in “{function}(d6, d8)”.")
        return Call(str(function), operands)

    def dice(self, count: Node | None, _: Token, faces: Token, *typed: _Typed) -> Node:
        piece = Piece(self.text, *self.start_and_end())
        if isinstance(count, int):
            limits.COUNT.check(count)
        die = self._die(piece, faces)
        changes = modifiers.for_dice(die, [each.modifier for each in typed])
        dice = self.pools[piece.end] = Dice(1 if count is None else count, die, changes)
        if typed and typed[0].word == "d":
            doubts.check_drop(dice, piece, self._piece(typed[0].word))
        return dice

    def group(self, _: Token, members: tuple[Node, ...], _close: Token, *typed: _Typed) -> Node:
        if len(members) == 1 and typed:
            raise Invalid(
                "A group treats the total of each member as one die, so it needs two or more, as "
                "in {d8, d6, d4}kh2. To keep or count like dice, leave the braces out."
            )
        group = Group(members, modifiers.for_group([each.modifier for each in typed]))
        _start, end = self.start_and_end()
        self.pools[end] = group
        return group

    def faces(self, token: Token) -> Token:
        return token

    def keep(self, word: Token, number: int | None) -> _Typed:
        keeps, highest = word[0] == "k", word == "k" or word[-1] == "h"
        return _Typed(Keep(keeps, highest, 1 if number is None else number), word)

    def reroll(self, word: Token, test: Test) -> _Typed:
        if word == "r":
            raise doubts.refuse_bare_reroll(self.text)
        return _Typed(Reroll((test,), once=word == "ro"), word)

    def explode(self, word: Token, test: Test | None) -> _Typed:
        return _Typed(Explode((test,) if test else (), _BURSTS.get(word, Burst.ADDS_DICE)), word)

    def clamp(self, word: Token, number: int) -> _Typed:
        return _Typed(Clamp(word.startswith("mi"), number), word)

    def count(self, word: Token, success: Test, _: Token | None, failure: Test | None) -> _Typed:
        return _Typed(Count(success, failure), word)

    def short_count(self, relation: Token, number: int, _: Token, failure: Test) -> _Typed:
        return _Typed(Count(self.relation(relation, number), failure), relation)

    def relation(self, relation: Token, number: int) -> Test:
        return Test(operators_in([relation])[0], number)

    def equal(self, number: int) -> Test:
        return Test("=", number)

    def integer(self, sign: Token | None, number: int) -> int:
        return -number if sign == "-" else number

    def _piece(self, token: Token) -> Piece:
        return Piece(self.text, token.start_pos or 0, token.end_pos or 0)

    def _die(self, dice: Piece, token: Token) -> Die:
        faces = self._piece(token)
        if token.type == "FACE_LIST":
            return _die_with(parse_faces(self.text, faces.start + 1, faces.end - 1))
        if token == "f":
            return _die_with(FUDGE)
        sides = 100 if token == "%" else int(token)
        if sides in TENS_AND_UNITS:
            raise doubts.refuse_digit_dice(dice, faces, sides)
        return _plain_die(sides)
