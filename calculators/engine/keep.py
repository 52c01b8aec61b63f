"""The sum of the best few of several like dice, without listing the rolls."""

from collections.abc import Mapping
from itertools import accumulate, repeat
from math import comb, log2
from operator import add, mul, sub

from flint import fmpz, fmpz_poly

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.distribution import Distribution
from calculators.engine.packing import slot_bits, unpacked
from calculators.engine.polynomials import dense_steps
from calculators.engine.repeats import composition_steps


def keep_lowest(die: Distribution, count: int, keep: int, precision: int = 0) -> Distribution:
    return -keep_highest(-die, count, keep, precision)


def keep_highest(die: Distribution, count: int, keep: int, precision: int = 0) -> Distribution:
    """Sums over the face of the lowest kept die, and over how many dice are above it.

    The kept dice are worth `keep` times that face, plus the excess of those above it. That is one
    composition of polynomials for each face, so the die should not be sparse. With a `precision`,
    the unlikeliest faces are skipped, which loses less than 2**-precision of the total.
    """
    if keep in (0, count) or len(die) == 1:
        return die.repeat(keep)
    bits = count * log2(die.total)
    spend(dense_steps(keep * die.width + 1, bits) / 2)
    spend(len(die) * (20 + 2 * composition_steps(keep, 1, bits)))
    slight = (die.total**count >> precision) // len(die) if precision else 0
    ways = {}
    few_reach = _few_above(count, keep, 0)
    for (face, weight), below in zip(die, die.weight_before, strict=False):
        # A face is the lowest one kept when fewer than `keep` dice beat it, but not fewer reach it.
        # Coefficient n then weighs the other dice, when n beat it.
        few_beat = _few_above(count, keep, below + weight)
        weights, few_reach = few_beat - few_reach(fmpz_poly([weight, 1])), few_beat
        if not precision or weights(die.total - below - weight) > slight:
            ways[(face - die.lowest) // die.stride] = weights
    steps = sum(_excess_steps(keep, die.width, place, bits) for place in ways)
    if die.is_fair and (fair_steps := _fair_excess_steps(keep, len(die), bits)) < steps:
        spend(fair_steps)
        total = _add_fair_excess(ways, keep, die.width)
    elif (rising_steps := _rising_steps(die, keep, bits)) < steps:
        spend(rising_steps)
        total = _add_rising(ways, keep, die, bits)
    else:
        spend(steps)
        total = _add_excess(ways, keep, die.polynomial(die.stride))
    return Distribution.from_terms(total, keep * die.lowest, die.stride)


def _few_above(count: int, keep: int, others: int) -> fmpz_poly:
    """For n under `keep`, the ways for all but n of the dice to show faces of this weight."""
    return fmpz_poly([others, 1]).pow_trunc(count, keep)


def _add_excess(ways: Mapping[int, fmpz_poly], keep: int, faces: fmpz_poly) -> list[int]:
    total = fmpz_poly()
    for place, weights in ways.items():
        excess = faces.right_shift(place + 1).left_shift(1)
        total += weights(excess).left_shift(keep * place)
    return [*map(int, total.coeffs())]


def _excess_steps(keep: int, width: int, place: int, bits: float) -> float:
    adding = keep * width * sum_steps(bits) / 4
    return 40 + composition_steps(keep - 1, width - place, bits) * 0.7 + adding


def _add_rising(
    ways: Mapping[int, fmpz_poly], keep: int, die: Distribution, bits: float
) -> list[int]:
    """From the lowest face up. Entry i weighs the rolls with i + 1 kept dice placed so far.

    Its powers are how far those dice fall short of the present face. Any of the other kept dice may
    show that face, which is Pascal's triangle on the entries. That is keep²/2 sums of packed
    polynomials, and no products of them: the best way to keep a few of a loaded die.
    """
    slot = slot_bits(bits)
    placed = [fmpz()] * keep
    last = 0
    for face, weight in die:
        place = (face - die.lowest) // die.stride
        rise, last = (place - last) * slot, place
        placed = [packed << dice * rise for dice, packed in enumerate(placed, 1)]
        for stop in range(keep, 1, -1):
            for i in range(1, stop):
                placed[i] += placed[i - 1] * weight
        if place in ways:
            for above, others in enumerate(ways[place].coeffs()):
                placed[keep - 1 - above] += others
    short = unpacked(int(placed[-1]), slot)
    return [0] * (keep * die.width + 1 - len(short)) + short[::-1]


def _rising_steps(die: Distribution, keep: int, bits: float) -> float:
    mean_length = keep * die.width * slot_bits(bits) / 5
    each = (2 + mean_length / 8_000) * (2 + die.bits / 200)
    return len(die) * (20 + keep * (keep + 5) / 2 * each)


def _add_fair_excess(ways: Mapping[int, fmpz_poly], keep: int, width: int) -> list[int]:
    """On a fair die with m faces above, the excess of n dice is (x (1 - x^m) / (1 - x))^n.

    The top has only n + 1 terms, and dividing by 1 - x is a running sum, which all faces share.
    """
    total = [0] * (keep * width + 1)
    by_face = [ways.get(place, fmpz_poly()) for place in range(width + 1)]
    for above in reversed(range(keep)):
        weights = [int(each[above]) for each in by_face]
        for early in range(above // 2 + 1):
            scaled = [*map(mul, weights, repeat(comb(above, early)))]
            for term in {early, above - early}:  # which differ at most in sign
                # That term's power is keep × place + term × (width - place), for each place.
                powers = slice(term * width, None, keep - term)
                total[powers] = map(sub if term % 2 else add, total[powers], scaled)
        if above:
            total = [0, *accumulate(total[:-1])]
    return total


def _fair_excess_steps(keep: int, sides: int, bits: float) -> float:
    terms = sides * keep * (keep + 1) / 2
    return terms * (product_steps(bits, keep) + 2 * sum_steps(bits)) + 12 * sides * keep
