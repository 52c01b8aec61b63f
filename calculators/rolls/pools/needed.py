"""The fewest dice that reach a chosen confidence."""

from fractions import Fraction
from math import inf, pi, sqrt

from calculators.engine.budget import remaining
from calculators.record import Record
from calculators.rolls.pools.odds import PoolRoll

ALLOWANCE = 5_000_000  # steps, past which the search gives up rather than cause a refusal
BERRY_ESSEEN = 0.4748


class Needed(Record):
    """`dice` is None if no number will do, or if the search gave up at `more_than` dice."""

    dice: int | None = None
    more_than: int | None = None


def dice_needed(roll: PoolRoll) -> Needed:
    if reaches(roll, 0, roll.check.need):
        return Needed(0)
    if roll.confidence == 1 and roll.pool.worst_face < 1:
        return Needed()
    return _search(roll, min(ALLOWANCE, remaining() / 3))


def breaks_even(roll: PoolRoll) -> bool:
    """Whether further dice cancel as much as they score, so that the chance settles at 1/2.

    No rules do worse, since the top face always makes up for the 1. Explosions are no help: the
    dice that they add break even too.
    """
    rerolls_all = roll.reroll != "none" and roll.reroll_limit is None
    return roll.cancel and roll.target == roll.sides and not (roll.double or rerolls_all)


def reaches(roll: PoolRoll, dice: int, need: int) -> bool:
    return roll.pool.at_least(dice, need) >= roll.confidence


def _search(roll: PoolRoll, allowance: float) -> Needed:
    """Rules out runs of pool sizes, lengthening the run while that works and else halving it.

    Where 1s cancel, more dice can be worse, so bisection would be wrong. But a die loses at most
    one success: if a pool fails even with k successes given, so do the k sizes below it.
    """
    loss, last = max(0, -roll.pool.worst_face), _last_worth_trying(roll)
    too_few, run, was_ruled_out = 0, 1, True
    while too_few < last:
        dice, need = too_few + run, roll.check.need - loss * (run - 1)
        steps = roll.pool.steps(dice, need)
        if steps > allowance:
            return Needed(more_than=too_few)
        allowance -= steps
        if not reaches(roll, dice, need):
            too_few = dice
            if was_ruled_out:
                run += 1 + run // 2
            was_ruled_out = True
        elif run == 1:
            return Needed(dice)
        else:
            run, was_ruled_out = run // 2, False
    return Needed()


def _last_worth_trying(roll: PoolRoll) -> float:
    """Past this many dice, a pool that breaks even stays under the confidence for good.

    A reroll is worth no more than another die and one success. So the chance is at most that of
    S ≥ −slack, where S sums independent dice of mean 0, and the Berry–Esseen theorem bounds how
    far that is above 1/2.
    """
    excess = roll.confidence - Fraction(1, 2)
    if not breaks_even(roll) or excess < 0:
        return inf
    slack = -roll.check.need
    if roll.reroll != "none" and roll.reroll_limit:
        slack += roll.reroll_limit
    if slack < 0 and not roll.explode and (excess or roll.sides > 2):
        return 0  # S is symmetric, and can be 0 unless the dice have two sides
    if excess < Fraction(1, 10**9):
        return inf
    variance = 2 / (roll.sides - roll.explode)
    third_moment = 3.5 if roll.explode else 1  # at most, as a multiple of the variance
    reach = max(slack, 0) / sqrt(2 * pi) + BERRY_ESSEEN * third_moment
    return (reach / float(excess)) ** 2 / variance
