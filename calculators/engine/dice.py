"""What can happen to one die: it is rerolled, or it explodes."""

from collections.abc import Callable
from math import ceil, log1p, log2
from typing import TypeAlias

from calculators.engine.budget import product_steps, spend
from calculators.engine.distribution import Distribution, mixture
from calculators.engine.repeats import repeat_by
from calculators.record import Record

Trigger: TypeAlias = Callable[[int], bool]
Worth: TypeAlias = Callable[[Distribution], Distribution]  # from what a die shows to what it adds


class Depth(Record):
    """The most further rolls that one die makes.

    Under a house rule the last of them stands whatever it shows. Otherwise the die is endless, and
    the runs that would go on longer are left out.
    """

    rolls: int
    is_house_rule: bool


def split(die: Distribution, trigger: Trigger) -> tuple[Distribution, Distribution]:
    return die.where(trigger), die.where(lambda face: not trigger(face))


def rerolled(die: Distribution, trigger: Trigger, replacement: Distribution) -> Distribution:
    again, stands = split(die, trigger)
    return mixture([(stands.total, stands), (again.total, replacement)])


def rolls_to_fade(hits: int, total: int, bits: int) -> int:
    """How many explosions in a row it takes for their chance to fall to 2**-bits."""
    if 2 * hits < total:
        return ceil(bits / (log2(total) - log2(hits))) if hits else 1
    return ceil(bits * log1p(1) / max(log1p((total - hits) / hits), 1e-30))


def exploded(
    die: Distribution,
    fresh: Distribution,
    trigger: Trigger,
    depth: Depth,
    worth: Worth = lambda shown: shown,
    penalty: int = 0,
) -> Distribution:
    """The worth of `die` and of the `fresh` dice that it sets off, with `penalty` off each."""
    hit, miss = split(die, trigger)
    if not hit or not depth.rolls:
        return worth(die)
    less = Distribution.constant(-penalty)
    further = _further(fresh, trigger, depth, lambda shown: worth(shown) + less)
    parts = [(hit.total, worth(hit) + further)]
    if miss:
        parts.append((miss.total, worth(miss)))
    return mixture(parts)


def _further(fresh: Distribution, trigger: Trigger, depth: Depth, worth: Worth) -> Distribution:
    """A run is some number of rolls that explode, and then one that does not."""
    hit, miss = split(fresh, trigger)
    if not hit:
        return worth(fresh)
    rolls = depth.rolls
    bits = rolls * fresh.bits
    spend(rolls * (10 + 3 * product_steps(bits / 2, bits / 2)))
    runs = Distribution.of({n: hit.total**n * fresh.total ** (rolls - 1 - n) for n in range(rolls)})
    each = worth(hit)
    ended = repeat_by(each, runs) + worth(miss)
    if not depth.is_house_rule:
        return ended
    return mixture([(runs.total * miss.total, ended), (hit.total**rolls, each.repeat(rolls))])
