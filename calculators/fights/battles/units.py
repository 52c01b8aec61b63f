"""A row of units, such as `3 infantry: 1/6` or `1 war sun: 80%, 3 dice, 2 lives`."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache

from calculators.engine.melee.squads import Squad
from calculators.engine.refusal import Invalid
from calculators.fights.battles.hit_chances import CHANCE, read_hit, write_hit
from calculators.fights.battles.rules import AMOUNT, RULES
from calculators.notation.rows import HeadGrammar, Phrase, Row, RowKind, read_amount, split_row
from calculators.notation.typed import quoted
from calculators.record import asdict, replace

EXAMPLE = "3 infantry: 1/6"
_SWITCHED_ENTRY = re.compile(r"(?:^|(?<=[,;]))([^,;]*) (if|unless) (\d+) ?(?=[,;]|$)", re.I)


class Unit(Squad):
    """A squad, with what matters only once the battle is over."""

    cost: Fraction = Fraction(0)
    cannot_take_ground: bool = False

    @cached_property
    def is_plain(self) -> bool:
        """Whether it fights by no special rule."""
        plain = Unit(self.count, self.name, self.chance, self.dice, self.lives, self.sides)
        return replace(self, cost=Fraction(0), cannot_take_ground=False) == plain

    @property
    def chance_text(self) -> str:
        return write_hit((self.chance, self.sides))

    @property
    def entries(self) -> str:
        """Its row, less the count and the name."""
        row = str(self)
        _, start = split_row(row)
        return row[start:].strip()

    def __str__(self) -> str:
        return UNITS.write(
            Row(self.count, self.name, {**asdict(self), "hit": (self.chance, self.sides)})
        )


@lru_cache(maxsize=128)  # a form and its editors read the same text several times
def read_unit(text: str) -> Unit:
    row = UNITS.read(_with_switches_set(_with_colon(text)))
    assert isinstance(row.count, int)
    values = dict(row.values)
    chance, sides = values.pop("hit")
    unit = Unit(row.count, row.name, chance, sides=sides, **values)
    if unit.damaged and unit.lives == 1:
        raise Invalid(f"{quoted(unit.name)} has only 1 life, so it cannot start damaged.")
    if unit.damaged > unit.count:  # as when the count is stepped down
        unit = replace(unit, damaged=unit.count)
    if chance in (0, 1) and unit.is_plain:
        return replace(unit, sides=None)
    return unit


def _with_switches_set(text: str) -> str:
    """An entry may end `if 1` or `unless 1`, so that an input can turn it on and off."""

    def kept(entry: re.Match[str]) -> str:
        is_on = bool(int(entry[3])) == (entry[2].lower() == "if")
        return entry[1] if is_on else ""

    _, start = split_row(text)
    return text[:start] + _SWITCHED_ENTRY.sub(kept, text[start:])


def _with_colon(text: str) -> str:
    """A unit's entries all begin with a number, so `3 infantry 1/6` has one meaning."""
    if ":" in text or "\n" in text:
        return text
    if found := re.fullmatch(r"(.*?[^\W\d_].*?),? ([\d.].*)", text):
        return f"{found[1]}: {found[2]}"
    raise Invalid(f"{quoted(text)} needs a name and a chance to hit, as in “{EXAMPLE}”.")


def _read_lives(typed: str) -> int:
    lives = read_amount(typed, "lives")
    if lives < 1:
        raise Invalid("A unit needs at least 1 life.")
    return lives


UNITS = RowKind(
    HeadGrammar("units", EXAMPLE),
    [
        Phrase(
            "hit",
            what="the chance to hit",
            example="2/6",
            pattern=f"({CHANCE})",
            read=read_hit,
            write=write_hit,
            needed=True,
        ),
        Phrase(
            "dice",
            what="the number of dice",
            example="3 dice",
            pattern=f"{AMOUNT} ?(?:dice|die|shots?)",
            read=lambda typed: read_amount(typed, "dice"),
            write="{} dice".format,
            default=1,
        ),
        Phrase(
            "lives",
            what="the number of lives",
            example="2 lives",
            pattern=f"{AMOUNT} ?(?:lives|life|hp)",
            read=_read_lives,
            write="{} lives".format,
            default=1,
        ),
        *RULES,
    ],
    unnamed="unit",
)
