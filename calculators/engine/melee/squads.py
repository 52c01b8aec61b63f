"""What can be said of the units in a battle."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from calculators.record import Record

Names: TypeAlias = tuple[str, ...]


class Group(Record):
    """The units with any of these names, on one side."""

    is_enemy: bool
    names: Names


class Presence(Record):
    """A test: whether the group has at least `least` units or, with `is_lack`, fewer."""

    group: Group
    least: int = 1
    is_lack: bool = False


# Switches a rule off while all of its tests hold. With no tests, the rule is always on.
Unless: TypeAlias = tuple[Presence, ...]


class Squad(Record):
    """`count` units of one kind. Each rolls `dice` dice, which hit with `chance`."""

    count: int
    name: str
    chance: Fraction
    dice: int = 1
    lives: int = 1
    sides: int | None = None  # of the die, where it is known

    damage: int = 1
    more_dice: tuple[tuple[int, int], ...] = ()  # so many, of so much damage
    bonus: int = 0  # in faces of the die, as are the next two
    first_bonus: int = 0
    shield: int = 0
    has_naturals: bool = False  # the best face always hits, and the worst always misses
    supports: Names = ()
    only_hits: Names = ()
    cannot_hit: Names = ()
    cannot_hit_unless: Unless = ()

    strikes_first: Unless | None = None
    initiative: int = 0
    wins_ties: bool = False

    opening_dice: int = 0
    opening_hit: tuple[Fraction, int | None] | None = None  # a chance, and the die's sides
    opening_damage: int = 1
    opening_only_hits: Names = ()
    opening_cap: Group | None = None  # at most one die for each of these
    opening_unless: Unless = ()
    opening_is_answered: bool = False  # it is rolled in round 1, so its victims fire back

    damaged: int = 0
    is_finished_first: bool = False
    is_off_field: bool = False

    # Rules of the whole side, whichever squad gives them.
    most_dice: int = 0
    rerolls: int = 0
    repairs: int = 0
    retreat_at: int = 0
    has_low_luck: bool = False

    def is_among(self, names: Names) -> bool:
        return any(is_same_name(self.name, name) for name in names)

    def groups_named(self) -> Iterator[Group]:
        """Every group of units that its rules speak of."""
        yield Group(False, self.supports)
        yield Group(True, self.only_hits + self.opening_only_hits + self.cannot_hit)
        if self.opening_cap:
            yield self.opening_cap
        for test in (self.strikes_first or ()) + self.cannot_hit_unless + self.opening_unless:
            yield test.group


def is_same_name(first: str, second: str) -> bool:
    """Case is ignored, and so is a plural's ending."""
    short, long = sorted((first.casefold(), second.casefold()), key=len)
    return long in (short, f"{short}s", f"{short}es", f"{short.removesuffix('y')}ies")


class Army:
    """One side's squads, in order of loss, and the rules that hold for all of them."""

    def __init__(self, squads: Sequence[Squad]) -> None:
        self.squads = squads
        self.most_dice = min((squad.most_dice for squad in squads if squad.most_dice), default=0)
        self.rerolls = max((squad.rerolls for squad in squads), default=0)
        self.repairs = max((squad.repairs for squad in squads), default=0)
        self.retreat_at = max((squad.retreat_at for squad in squads), default=0)
        self.has_low_luck = any(squad.has_low_luck for squad in squads)
        self.on_field = [
            row for row, squad in enumerate(squads) if squad.count and not squad.is_off_field
        ]

    def rows_named(self, names: Names) -> list[int]:
        return [row for row, squad in enumerate(self.squads) if squad.is_among(names)]
