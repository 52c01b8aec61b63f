"""Two independent results set against each other, in one pass over their outcomes."""

from typing import NamedTuple

from calculators.engine.budget import product_steps, spend
from calculators.engine.distribution import CALL_STEPS, Distribution


class Contest(NamedTuple):
    """The weights with which the first result is above, level with and below the second."""

    beats: int
    ties: int
    loses: int


def contest(first: Distribution, second: Distribution) -> Contest:
    if len(first) > len(second):
        return Contest(*reversed(contest(second, first)))
    spend(CALL_STEPS + len(first) * (20 + 2 * product_steps(first.bits, second.bits)))
    beats = sum(weight * second.at_most(outcome - 1).numerator for outcome, weight in first)
    ties = sum(weight * second.exactly(outcome).numerator for outcome, weight in first)
    return Contest(beats, ties, first.total * second.total - beats - ties)


def higher(first: Distribution, second: Distribution) -> Distribution:
    """The higher of two is at most some outcome just when both are."""
    spend(CALL_STEPS + (len(first) + len(second)) * (20 + product_steps(first.bits, second.bits)))
    weights = {}
    before = 0
    for outcome in sorted({*first.outcomes, *second.outcomes}):
        both = first.at_most(outcome).numerator * second.at_most(outcome).numerator
        weights[outcome], before = both - before, both
    return Distribution.of(weights)


def lower(first: Distribution, second: Distribution) -> Distribution:
    return -higher(-first, -second)
