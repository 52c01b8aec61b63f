"""From the rules of an army to the dice that it may roll, and when."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from calculators.engine.melee.squads import Army, Group, Names, Squad, Unless
from calculators.engine.refusal import Invalid
from calculators.record import Record, replace


class Hit(NamedTuple):
    damage: int
    targets: frozenset[int]  # the enemy's rows that can take it


class Priority(NamedTuple):
    """The highest fires first, and equals fire together."""

    strikes_first: bool = False
    initiative: int = 0
    wins_ties: bool = False


class Switch(NamedTuple):
    """Holds while the rule that `unless` governs is on or, without `is_on`, off."""

    unless: Unless
    is_on: bool


ALWAYS = Switch((), True)


class Weapon(Record):
    """Dice of one sort. Where a rule can be on or off, each case is a weapon of its own."""

    row: int
    mount: int  # which of the unit's sets of dice; its cases share this number
    dice: int  # for each unit
    results: tuple[tuple[Hit, Fraction], ...]  # of one die; whatever is left is a miss
    priority: Priority
    at_round_start: Switch = ALWAYS
    at_firing: Switch = ALWAYS
    is_supported: bool = False
    is_opening: bool = False
    cap: Group | None = None

    @property
    def chance(self) -> Fraction:
        return sum((chance for _, chance in self.results), Fraction(0))


def opening_weapons(army: Army, enemy: Army) -> list[Weapon]:
    """Those fired before round 1."""
    return [
        _opening_weapon(row, squad, enemy)
        for row, squad in enumerate(army.squads)
        if squad.count and squad.opening_dice and not squad.opening_is_answered
    ]


def round_weapons(army: Army, enemy: Army, *, is_first: bool) -> list[Weapon]:
    weapons: list[Weapon] = []
    for row, squad in enumerate(army.squads):
        if not squad.count:
            continue
        bonus = squad.bonus
        if is_first:
            bonus += squad.first_bonus
        weapons += _usual_weapons(row, squad, bonus, enemy)
        if any(other.count and squad.is_among(other.supports) for other in army.squads):
            supported = _usual_weapons(row, squad, bonus + 1, enemy)
            weapons += [replace(weapon, is_supported=True) for weapon in supported]
        if is_first and squad.opening_dice and squad.opening_is_answered:
            weapons.append(_opening_weapon(row, squad, enemy))
    return weapons


def _opening_weapon(row: int, squad: Squad, enemy: Army) -> Weapon:
    shooter, bonus = squad, squad.bonus
    if squad.opening_hit:
        chance, sides = squad.opening_hit
        shooter, bonus = replace(squad, chance=chance, sides=sides), 0
    targets = _targets(enemy, squad.opening_only_hits)
    return Weapon(
        row,
        mount=-1,
        dice=squad.opening_dice,
        results=_results(shooter, bonus, squad.opening_damage, targets, enemy),
        priority=Priority(False, squad.initiative, squad.wins_ties),
        at_firing=Switch(squad.opening_unless, True),
        is_opening=True,
        cap=squad.opening_cap,
    )


def _usual_weapons(row: int, squad: Squad, bonus: int, enemy: Army) -> Iterator[Weapon]:
    for mount, (dice, damage) in enumerate([(squad.dice, squad.damage), *squad.more_dice]):
        if not dice:
            continue
        for at_firing, targets in _target_cases(squad, enemy):
            results = _results(squad, bonus, damage, targets, enemy)
            for at_round_start, priority in _priority_cases(squad):
                yield Weapon(row, mount, dice, results, priority, at_round_start, at_firing)


def _priority_cases(squad: Squad) -> Iterator[tuple[Switch, Priority]]:
    usual = Priority(False, squad.initiative, squad.wins_ties)
    if squad.strikes_first is None:
        yield ALWAYS, usual
        return
    yield Switch(squad.strikes_first, True), usual._replace(strikes_first=True)
    if squad.strikes_first:
        yield Switch(squad.strikes_first, False), usual


def _target_cases(squad: Squad, enemy: Army) -> Iterator[tuple[Switch, frozenset[int]]]:
    targets, unless = _targets(enemy, squad.only_hits), squad.cannot_hit_unless
    yield Switch(unless, True), targets.difference(enemy.rows_named(squad.cannot_hit))
    if unless:
        yield Switch(unless, False), targets


def _targets(enemy: Army, only: Names) -> frozenset[int]:
    if only:
        return frozenset(enemy.on_field).intersection(enemy.rows_named(only))
    return frozenset(enemy.on_field)


def _results(
    squad: Squad, bonus: int, damage: int, targets: frozenset[int], enemy: Army
) -> tuple[tuple[Hit, Fraction], ...]:
    """A good roll hits any target, and a worse one only those with a weaker shield."""
    chances = {row: _chance(squad, bonus - enemy.squads[row].shield) for row in targets}
    results, better = [], Fraction(0)
    for chance in sorted(set(chances.values()) - {0}):
        reached = frozenset(row for row in targets if chances[row] >= chance)
        results.append((Hit(damage, reached), chance - better))
        better = chance
    return tuple(results)


def _chance(squad: Squad, bonus: int) -> Fraction:
    if not bonus and not squad.has_naturals:
        return squad.chance
    if squad.chance == 0 and bonus < 0 and not squad.has_naturals:
        return squad.chance
    if squad.sides is None:
        raise Invalid(
            f"A rule changes the faces on which “{squad.name}” hits, so give its chance as faces "
            "of a die with 6, 8, 10, 12 or 20 sides, such as 2/6."
        )
    face = Fraction(1, squad.sides)
    margin = face if squad.has_naturals else Fraction(0)
    return min(max(squad.chance + bonus * face, margin), 1 - margin)
