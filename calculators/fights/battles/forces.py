"""The two sides of a battle, and the order in which they take hits."""

from collections.abc import Iterator

from calculators.engine.melee.squads import Army
from calculators.engine.refusal import Invalid
from calculators.fights.battles.units import Unit
from calculators.record import Record


class Force(Record):
    """Without special rules, spare lives go first and then units in order, so the hits taken say
    just who is left."""

    units: tuple[Unit, ...]

    @property
    def size(self) -> int:
        return sum(unit.count for unit in self.units if not unit.is_off_field)

    @property
    def lives(self) -> int:
        on_field = (unit for unit in self.units if not unit.is_off_field)
        return sum(unit.count * unit.lives - unit.damaged for unit in on_field)

    @property
    def dice(self) -> int:
        return sum(unit.count * unit.dice for unit in self.units)

    @property
    def value(self) -> float:
        return float(sum(unit.count * unit.cost for unit in self.units))

    def last_to_first(self) -> Iterator[Unit]:
        """Each single unit, from the one that is lost last."""
        for unit in reversed(self.units):
            yield from [unit] * unit.count

    def pieces_by_lives(self) -> list[int]:
        """The number of units, for each number of lives left."""
        size = self.size
        return [min(lives, size) for lives in range(self.lives + 1)]


class Battle(Record):
    attacker: Force
    defender: Force
    rounds: int | None = None  # break off after so many
    order: str = "listed"  # the attacker's order of loss: a key of `orders.CHOICES`
    goal: str = "take"  # by which orders are compared: a key of `orders.GOALS`

    def __post_init__(self) -> None:
        for force in (self.attacker, self.defender):
            army = Army(force.units)
            if army.has_low_luck and army.rerolls:
                raise Invalid("Low luck leaves no misses to reroll. Take one of the two rules off.")

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.attacker.units + self.defender.units

    @property
    def is_plain(self) -> bool:
        return all(unit.is_plain for unit in self.units)

    @property
    def has_ground(self) -> bool:
        """Whether taking the ground can differ from winning."""
        return any(unit.cannot_take_ground for unit in self.attacker.units)

    @property
    def has_costs(self) -> bool:
        return any(unit.cost for unit in self.units)
