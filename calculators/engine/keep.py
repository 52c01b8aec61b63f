"""The sum of the best few of several like dice, without listing the rolls."""

from itertools import accumulate
from math import comb, log2

from flint import fmpz_poly

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.distribution import Distribution
from calculators.engine.polynomials import ENDLESS_LENGTH, dense_steps
from calculators.engine.repeats import composition_steps


def keep_lowest(die: Distribution, count: int, keep: int) -> Distribution:
    return -keep_highest(-die, count, keep)


def keep_highest(die: Distribution, count: int, keep: int) -> Distribution:
    """Sums over the face of the lowest kept die, and over how many dice are above it.

    The kept dice are worth `keep` times that face, plus the excess of those above it. That is one
    composition of polynomials for each face, so the die should not be sparse.
    """
    if keep in (0, count) or len(die) == 1:
        return die.repeat(keep)
    bits = count * log2(die.total)
    spend(dense_steps(keep * die.width + 1, bits) / 2)
    spend(len(die) * (60 + 3 * composition_steps(keep, 1, bits)))
    ways = [
        _ways_by_number_above(count, keep, below, weight)
        for below, weight in zip(die.weight_before, die.weights, strict=False)
    ]
    total = (
        _add_fair_excess(ways, keep, bits) if die.is_fair else _add_excess(die, ways, keep, bits)
    )
    return Distribution.from_polynomial(total, keep * die.lowest, die.stride)


def _ways_by_number_above(count: int, keep: int, below: int, level: int) -> fmpz_poly:
    """Coefficient n is the weight with which n dice beat a face and it is the lowest one kept.

    That is when fewer than `keep` dice beat the face, but not fewer than `keep` reach it.
    """
    few_beat = fmpz_poly([below + level, 1]).pow_trunc(count, keep)
    few_reach = fmpz_poly([below, 1]).pow_trunc(count, keep)
    return few_beat - few_reach(fmpz_poly([level, 1]))


def _add_excess(die: Distribution, ways: list[fmpz_poly], keep: int, bits: float) -> fmpz_poly:
    each = composition_steps(keep - 1, die.width, bits) / 3 + die.width * keep * sum_steps(bits) / 4
    spend(len(die) * (60 + each))
    faces = die.polynomial(die.stride)
    total = fmpz_poly()
    for face, weights in zip(die.outcomes, ways, strict=True):
        place = (face - die.lowest) // die.stride
        excess = faces.right_shift(place + 1).left_shift(1)
        total += weights(excess).left_shift(keep * place)
    return total


def _add_fair_excess(ways: list[fmpz_poly], keep: int, bits: float) -> fmpz_poly:
    """On a fair die with m faces above, the excess of n dice is (x (1 - x^m) / (1 - x))^n.

    The top has only n + 1 terms, and dividing by 1 - x is a running sum, which all faces share.
    """
    sides = len(ways)
    terms = min(sides * keep * (keep + 1) // 2, ENDLESS_LENGTH)
    spend(terms * (1 + product_steps(bits, keep) + 2 * sum_steps(bits)) + 20 * sides * keep)
    total = [0] * (keep * (sides - 1) + 1)
    for above in reversed(range(keep)):
        signed = [(-1) ** n * comb(above, n) for n in range(above + 1)]
        for place, weights in enumerate(ways):
            weight = int(weights[above])
            for n, factor in enumerate(signed if place < sides - 1 or not above else ()):
                total[keep * place + n * (sides - 1 - place)] += factor * weight
        if above:
            total = [0, *accumulate(total[:-1])]
    return fmpz_poly(total)
