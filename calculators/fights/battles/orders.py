"""The usual orders of loss, and the goals by which one is best."""

from calculators.fights.battles.forces import Force
from calculators.fights.battles.units import Unit
from calculators.record import replace

ORDERS = {
    "listed": "As listed",
    "cheapest": "Cheapest first",
    "weakest": "Weakest first",
    "listed_keep_one": "As listed, keep one",
    "cheapest_keep_one": "Cheapest first, keep one",
    "weakest_keep_one": "Weakest first, keep one",
}
BEST = "best"
CHOICES = {**ORDERS, BEST: "In the best order"}
GOALS = {"take": "Take the ground", "win": "Win", "swing": "Trade value best"}


def in_words(order: str) -> str:
    return (
        ORDERS[order].lower().replace("keep one", "but keeps one that can take ground to the last")
    )


def in_order(force: Force, order: str) -> Force:
    units = list(force.units)
    if order.startswith("cheapest"):
        units.sort(key=lambda unit: unit.cost)
    if order.startswith("weakest"):
        units.sort(key=_strength)
    if order.endswith("keep_one"):
        units = _keeping_one(units)
    return Force(tuple(units))


def distinct_orders(force: Force) -> list[str]:
    """The first of each set of orders that come to the same for this force."""
    firsts: dict[tuple[Unit, ...], str] = {}
    for order in ORDERS:
        units = in_order(force, order).units
        firsts.setdefault(tuple(filter(_can_be_lost, units)), order)
    return [*firsts.values()]


def _strength(unit: Unit) -> float:
    """About the damage that it does in a round."""
    chance = unit.chance + unit.bonus / (unit.sides or 1)
    return chance * (unit.dice * unit.damage + sum(dice * each for dice, each in unit.more_dice))


def _can_be_lost(unit: Unit) -> bool:
    return bool(unit.count) and not unit.is_off_field


def _keeping_one(units: list[Unit]) -> list[Unit]:
    """One of the last row that can take ground goes to the very end."""
    rows = [row for row, unit in enumerate(units) if _can_be_lost(unit)]
    takers = [row for row in rows if not units[row].cannot_take_ground]
    if not takers or takers[-1] == rows[-1]:
        return units
    row = takers[-1]
    unit = units[row]
    rest = replace(unit, count=unit.count - 1, damaged=min(unit.damaged, unit.count - 1))
    kept = replace(unit, count=1, damaged=unit.damaged - rest.damaged)
    return [*units[:row], rest, *units[row + 1 :], kept]
