"""Spellings that dice tools read differently. Each is refused with all of its readings."""

import re
from itertools import product

from calculators.engine.modifiers import Count, Keep, Test
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.rolls.spans import pool_spans
from calculators.notation.rolls.tree import Dice, Group
from calculators.notation.typed import quoted
from calculators.record import Record, replace


class Piece(Record):
    """A stretch of the text being read."""

    text: str
    start: int
    end: int

    def __str__(self) -> str:
        return self.text[self.start : self.end].strip()

    def becoming(self, new: str) -> str:
        """The whole text, with `new` in place of this piece."""
        whole = self.text[: self.start] + new + self.text[self.end :]
        return whole.replace("_", "").strip()


def refuse_digit_dice(dice: Piece, faces: Piece, sides: int) -> Ambiguous:
    places = len(str(sides))
    if str(dice).removeprefix("1") == f"d{sides}":
        digits = "+".join(f"d6*{10**n}" if n else "d6" for n in reversed(range(places)))
        is_alone = str(dice) == dice.text.strip()
        as_digits = dice.becoming(digits if is_alone else f"({digits})")
    else:
        heads = map("".join, product("123456", repeat=places - 1))
        as_digits = faces.becoming(f"{{{', '.join(f'{head}1..{head}6' for head in heads)}}}")
    return Ambiguous(
        f"Is a d{sides} several d6 read as digits, or one die with {sides} sides?",
        suggestions=[as_digits, faces.becoming(f"{{1..{sides}}}")],
    )


def refuse_bare_reroll(text: str) -> Ambiguous:
    return Ambiguous(
        "Does r reroll once (ro, as in Foundry), or until none is left (rr, as in Roll20)?",
        suggestions=[re.sub("(?<!r)r(?![or])", each, text).strip() for each in ("ro", "rr")],
    )


def check_drop(dice: Dice, piece: Piece, letter: Piece) -> None:
    """`d4d6` would drop every die. AnyDice reads it as a rolled count."""
    drop = dice.modifiers[0]
    if isinstance(drop, Keep) and isinstance(dice.count, int) and drop.number >= max(dice.count, 2):
        first = Piece(piece.text, piece.start, letter.start)
        raise Ambiguous(
            f"Does {quoted(str(piece))} roll for the number of dice, or add two rolls?",
            suggestions=[first.becoming(f"({first})"), first.becoming(f"{first}+")],
        )


def check_times(dice: Dice, letter: Piece) -> None:
    """An x straight after dice multiplies, unless it could as well explode them."""
    if dice.explosion or any(isinstance(each, Count) for each in dice.modifiers):
        return
    found = re.compile(r" ?(d?)([0-9]+)(?![0-9_]| ?d)").match(letter.text, letter.end)
    if not found:
        return
    number = int(found[2])
    whole = replace(letter, end=found.end())
    if found[1] and isinstance(dice.count, int) and number < dice.count:
        question, reading = f"explode and then drop {number}", f"!dl{number}"
    elif not found[1] and _shows(dice, Test("=", number)):
        question, reading = f"explode on a {number}", f"e{number}"
    else:
        return
    raise Ambiguous(
        f"Does {quoted(str(whole))} {question}, or multiply?",
        suggestions=[whole.becoming(reading), letter.becoming("*")],
    )


def check_test(pool: Dice | Group, test: Test, left: Piece, relation: Piece, end: int) -> None:
    """`pool` ends the `left` side of a comparison, so `test` might be meant for each die."""
    if any(isinstance(each, Count) for each in pool.modifiers):
        return
    whole = replace(relation, start=left.end, end=end)
    total = left.becoming(f"({left})")
    spelled = f"{test.relation}{test.number}"
    counted = [whole.becoming(f"cs{spelled}")] if _count_could_vary(pool, test) else []
    if isinstance(pool, Dice) and _could_explode(pool, test, left, relation):
        if relation.start == left.end and str(relation) == "!=":
            raise Ambiguous(
                f"Does {quoted(str(whole))} explode on a {test.number}, or compare the total?",
                suggestions=[
                    whole.becoming(f"!(={test.number})"),
                    total,
                    replace(left, end=left.end + 1).becoming(f"({left}!)"),
                ],
            )
        if _is_read_as_explosion(pool, test, total):
            raise Ambiguous(
                f"Does {quoted(str(whole))} say which faces explode, or test the total"
                f"{', or count dice' if counted else ''}?",
                suggestions=[whole.becoming(f"({spelled})"), total, *counted],
            )
    if counted:
        raise Ambiguous(
            f"Does {quoted(str(whole))} test the total, or count the dice that pass?",
            suggestions=[total, *counted],
        )


def _shows(dice: Dice, test: Test) -> bool:
    return any(map(test, dice.die.telling_faces([test])))


def _could_explode(dice: Dice, test: Test, left: Piece, relation: Piece) -> bool:
    if str(left).endswith(("!", "!p")):
        return str(relation) != "!=" and _shows(dice, test)
    is_attached = relation.start == left.end and str(relation) == "!="
    return is_attached and not dice.explosion and _shows(dice, Test("=", test.number))


def _is_read_as_explosion(dice: Dice, test: Test, total: str) -> bool:
    """Exploding on every face is no reading at all, but only `<` leaves the total in doubt."""
    if not all(map(test, dice.die.telling_faces([test]))):
        return True
    if test.relation.startswith("<"):
        return False
    raise Invalid("Every face would explode, so the roll would never end.", suggestions=[total])


def _count_could_vary(pool: Dice | Group, test: Test) -> bool:
    number, each = pool_spans(pool, apart=True)
    # Players speak of an exploding d8 as one die, however many it sets off.
    if number.high <= 1 or (isinstance(pool, Dice) and pool.count in (0, 1)):
        return False
    if isinstance(pool, Dice) and not pool.modifiers:
        return len({*map(test, pool.die.telling_faces([test]))}) > 1
    values = (*each.ends, test.number) if test.number in each else each.ends
    return len({*map(test, values)}) > 1
