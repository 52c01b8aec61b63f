"""The question: the weapons, and the unit that they are fired into."""

from enum import IntEnum

from calculators.notation.rolls import Roll, parse_roll
from calculators.record import Record

ONE = parse_roll("1")
NONE = parse_roll("0")
NO_SAVE = 7
NATURAL_CRITICAL = 6


class Reroll(IntEnum):
    """Each takes in the dice of the one before."""

    NONE = 0
    ONES = 1
    FAILURES = 2
    NON_CRITICAL = 3


class Wounding(Record):
    """Either a strength, or the roll to wound itself."""

    strength: int = 0
    need: int = 0

    def __str__(self) -> str:
        if self.strength:
            return f"S{self.strength}"
        return f"wound {self.need}+"


class Weapon(Record):
    """`count` weapons with one profile. A roll to make is given as the least face that passes."""

    count: int
    name: str
    attacks: Roll
    hit: int | None
    wounding: Wounding
    piercing: int  # what AP or rend takes off the save
    damage: Roll
    torrent: bool
    hit_modifier: int
    wound_modifier: int
    reroll_hits: Reroll
    reroll_wounds: Reroll
    twin_linked: bool
    critical_hit: int
    anti: int
    lethal_hits: bool
    sustained_hits: Roll
    devastating_wounds: bool
    mortal_hits: bool
    blast: bool
    ignores_cover: bool
    rapid_fire: Roll
    melta: int
    half_range: bool
    heavy: bool
    stationary: bool
    lance: bool
    charged: bool
    other_rules: tuple[str, ...]  # those that change no roll against the target
    spelling: str

    def __str__(self) -> str:
        return self.spelling


class Target(Record):
    count: int
    name: str
    toughness: int | None
    save: int
    wounds: int
    invulnerable: int
    feel_no_pain: int
    cover: bool
    save_modifier: int
    hit_modifier: int
    wound_modifier: int
    damage_reduction: int
    half_damage: bool
    spelling: str

    def __str__(self) -> str:
        return self.spelling

    @property
    def total_wounds(self) -> int:
        return self.count * self.wounds


class Volley(Record):
    weapons: tuple[Weapon, ...]  # in the order of firing
    target: Target
    spill: bool = False
