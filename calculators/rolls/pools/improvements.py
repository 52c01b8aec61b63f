"""The changes that a pool's player weighs: one more die, an easier target or one more reroll."""

from collections.abc import Iterator

from calculators.calculator import Moves
from calculators.record import replace
from calculators.report import Changes
from calculators.rolls.pools.odds import PoolRoll


def _named(roll: PoolRoll) -> dict[str, Changes]:
    return {name: _changes(better) for name, better in _options(roll)}


def _options(roll: PoolRoll) -> Iterator[tuple[str, PoolRoll]]:
    yield "One more die", roll.with_another_die()
    if roll.target > 1:
        yield "Target one easier", roll.with_easier_target()
    if roll.reroll == "none" or roll.reroll_limit is not None:
        yield "One more reroll", roll.with_another_reroll()
    elif roll.highest_rerolled < roll.target - 1:
        yield "Reroll every miss", replace(roll, reroll="misses")


def _changes(roll: PoolRoll) -> Changes:
    return {
        "dice": roll.check.dice,
        "target": roll.target,
        "reroll": roll.reroll,
        "reroll_limit": roll.reroll_limit,
        "against_target": roll.against_target,
        "rolled": None,
    }


MOVES = Moves("enough", _named, covers=[("dice", 1), ("target", -1), ("reroll_limit", 1)])
