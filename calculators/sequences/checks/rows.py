"""A row of checks, such as `leap: 4+, reroll dodge` or `2 rush: 5/6`."""

import re
from fractions import Fraction

from calculators.engine import limits
from calculators.engine.budget import capped
from calculators.engine.refusal import Ambiguous, Invalid, TooLarge
from calculators.notation.rolls import Roll, evaluate, parse_roll
from calculators.notation.rows import HeadGrammar, Phrase, RowKind, read_amount
from calculators.notation.typed import quoted, read_chance, write_chance
from calculators.record import Record

_NUMBER = r"\d*[.,]?\d+"
_CHANCE = rf"-?{_NUMBER}(?: ?%| ?(?:[/⁄]|in) ?{_NUMBER})?|[¼-¾⅐-⅞]"
_FACE = r"(\d+) ?\+(?: on (?:an? )?(\d*d\d+(?: ?[+-] ?\d+)?))?"
_ENTRIES_START = re.compile(r"(?:(\d+) ?x? )?([^\W\d_][^\d,]*?),? (\d.*)", re.IGNORECASE)


class Odds(Record):
    chance: Fraction
    spelling: str
    roll: Roll | None = None  # unless the chance was given as a number

    def __str__(self) -> str:
        return self.spelling


class Check(Record):
    """`count` rolls in a row."""

    count: int
    name: str
    odds: Odds
    reroll: str  # the name of one that it may use, besides those that are shared
    loner: int  # the d6 roll without which a shared reroll is wasted
    spelling: str

    def __str__(self) -> str:
        return self.spelling


def read_check(text: str) -> Check:
    found = _ENTRIES_START.fullmatch(text)
    if ":" not in text and found and not re.match("re-?roll|loner", found[2], re.IGNORECASE):
        text = f"{found[1] or 1} {found[2]}: {found[3]}"
    row = CHECKS.read(text)
    assert isinstance(row.count, int)
    return Check(row.count, row.name, **row.values, spelling=CHECKS.write(row))


def _read_odds(face: str | None, dice: str | None, chance: str | None) -> Odds:
    if face is not None:
        return _at_least(read_amount(face, "pips"), dice or "d6")
    assert chance is not None
    if re.fullmatch("[1-6]", chance):
        raise Ambiguous(
            f"Is {quoted(chance)} the least roll of a d6, or a chance?",
            suggestions=[f"{chance}+", "100%" if chance == "1" else f"{chance}/6"],
        )
    fraction = read_chance(chance)
    return Odds(fraction, write_chance(fraction))


def _at_least(need: int, dice: str) -> Odds:
    roll = parse_roll(dice)
    try:
        with capped(limits.CHECK_WORK.most):  # a page reads each row several times
            totals = evaluate(roll).distribution
    except TooLarge:
        raise limits.CHECK_WORK.refusal() from None
    if need > totals.highest:
        raise Invalid(
            f"{need:,}+ cannot be rolled on {roll}. Name other dice, as in “8+ on 2d6”.",
            suggestions=[str(totals.highest)],
        )
    ratio = totals.at_least(need)
    chance = Fraction(ratio.numerator, ratio.denominator)
    if str(roll) == "d6":
        return Odds(chance, f"{need}+", roll)
    return Odds(chance, f"{need}+ on {roll}", roll)


def _read_name(typed: str) -> str:
    return typed.replace("İ", "i").lower()  # which would leave a loose dot, and that is no letter


def _read_loner(typed: str) -> int:
    need = read_amount(typed, "pips")
    if not 1 <= need <= 6:
        raise Invalid(f"A loner's roll is on a d6, so it cannot be {need:,}+.")
    return need


CHECKS = RowKind(
    HeadGrammar("checks", "leap: 4+, reroll dodge"),
    [
        Phrase(
            "odds",
            what="the roll or the chance",
            example="3+",
            pattern=f"{_FACE}|({_CHANCE})",
            read=_read_odds,
            write=str,
            needed=True,
        ),
        Phrase(
            "reroll",
            what="the named reroll",
            example="reroll dodge",
            pattern=r"re-?roll (?!.*\bloner\b)(?:with )?([^\W\d_](?:[\w' -]*[\w'])?)",
            read=_read_name,
            write="reroll {}".format,
            default="",
        ),
        Phrase(
            "loner",
            what="the loner's roll",
            example="loner 4+",
            pattern=r"loner ?\(?(\d+)\+?\)?",
            read=_read_loner,
            write="loner {}+".format,
            default=1,
        ),
    ],
    unnamed="roll",
)
