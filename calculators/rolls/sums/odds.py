"""The chances of a roll's totals, among the rolls that meet a condition."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt

from calculators.engine import limits, tails
from calculators.engine.budget import can_afford, remaining
from calculators.engine.contest import contest
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.engine.refusal import Invalid, TooLarge, blame
from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Membership
from calculators.notation.nodes import walk
from calculators.notation.rolls import Evaluation, Roll, evaluate
from calculators.notation.rolls.endless import FINEST, Errors
from calculators.notation.rolls.spans import Span
from calculators.record import Record, replace

PROMISE = 5e-13  # how far endless explosions may move an answer

Chance = Ratio | float  # a float where explosions were cut short


class Question(Record):
    rolls: Sequence[Roll]
    target: int | None = None
    event: Condition | None = None
    given: Condition | None = None
    depth: int | None = None
    view: str = "exactly"


class Odds(Record):
    """The chances of one roll's totals.

    Where explosions were cut short, `beyond` is a sample of the totals that were left out. With it,
    a chance is given as 0 or 1 only when it is truly impossible or certain.
    """

    totals: Distribution
    possible: int  # the weight of all rolls, whether or not they meet the condition
    errors: Errors
    unseen: Span | None
    beyond: Sequence[int] = ()

    @property
    def is_exact(self) -> bool:
        return not self.errors.chance

    def exactly(self, total: int) -> Chance:
        others = len(self.beyond) > (total in self.beyond)
        return self._stated(self.totals.exactly(total), total in self.beyond, others)

    def at_least(self, total: int) -> Chance:
        above, below = self._reaches(total), self._falls_to(total - 1)
        return self._stated(self.totals.at_least(total), above, below)

    def at_most(self, total: int) -> Chance:
        below, above = self._falls_to(total), self._reaches(total + 1)
        return self._stated(self.totals.at_most(total), below, above)

    def in_every_view(self, total: int) -> list[Chance]:
        return [self.exactly(total), self.at_least(total), self.at_most(total)]

    def viewed(self, view: str) -> Callable[[int], Chance]:
        return {"exactly": self.exactly, "at_least": self.at_least, "at_most": self.at_most}[view]

    def chance_of(self, favourable: Distribution, event: Condition) -> Chance:
        passing = len(_passing(self.beyond, event))
        chance = Ratio(favourable.total, self.totals.total)
        return self._stated(chance, passing > 0, passing < len(self.beyond))

    def _stated(self, chance: Ratio, may_hold: bool, may_fail: bool) -> Chance:
        if self.is_exact:
            return chance
        return tails.clamped(chance, may_hold, may_fail)

    def median(self) -> int:
        """The lower one. Within the error, a chance is taken to be a half."""
        if self.is_exact:
            return self.totals.median()
        return tails.median_within(self.totals, self.errors.chance)

    def sd_error(self, sd: float) -> float:
        spread = self.errors.variance
        if not sd:
            return sqrt(spread)
        return min(sqrt(spread), spread / sd)

    def _reaches(self, total: int) -> bool:
        return bool(self.beyond) and self.beyond[-1] >= total

    def _falls_to(self, total: int) -> bool:
        return bool(self.beyond) and self.beyond[0] <= total


def odds_of(question: Question) -> list[Odds]:
    """One for each roll. The condition is on the first alone."""
    landmarks = [question.target or 0, *_numbers_in(question.event), *_numbers_in(question.given)]
    givens = [question.given, *[None] * (len(question.rolls) - 1)]
    found = []
    for index, (roll, given) in enumerate(zip(question.rolls, givens, strict=True)):
        with blame("roll", index):
            found.append(_settled(roll, question.depth, given, landmarks))
    landmarks += [end for odds in found for end in (odds.totals.lowest, odds.totals.highest)]
    return [
        replace(odds, beyond=_beyond(odds.totals, odds.unseen, given, landmarks))
        for odds, given in zip(found, givens, strict=True)
    ]


def favourable(totals: Distribution, condition: Condition) -> Distribution:
    return totals.where(lambda total: condition.evaluate([total]), condition.steps)


def versus(first: Odds, second: Odds) -> list[Chance]:
    """The chances that the first beats, ties with and loses to the second."""
    weights = contest(first.totals, second.totals)
    total = sum(weights)
    chances = [Ratio(weight, total) for weight in weights]
    if first.is_exact and second.is_exact:
        return [*chances]
    ours, theirs = ({*odds.totals.outcomes, *odds.beyond} for odds in (first, second))
    may = [max(ours) > min(theirs), bool(ours & theirs), min(ours) < max(theirs)]
    return [tails.clamped(p, each, sum(may) > each) for p, each in zip(chances, may, strict=True)]


def _settled(roll: Roll, depth: int | None, given: Condition | None, landmarks: list[int]) -> Odds:
    """A rare condition magnifies what explosions leave out, so they are then followed further."""
    bits = 0
    while True:
        before = remaining()
        result = evaluate(roll, depth, bits=bits)
        odds = _conditioned(result, given, landmarks)
        if odds and (odds.is_exact or _worst_error(odds) <= PROMISE):
            return odds
        if result.bits >= FINEST or not can_afford(before - remaining(), share=1 / 10):
            break
        bits = min(2 * result.bits, FINEST)
    if odds and odds.errors.mean <= PROMISE:
        return odds  # only the standard deviation is looser, and it states its own error
    advice = "too rare to work out with endless explosions. Try a limit on explosions."
    if odds:
        raise TooLarge(f"This is {advice}", field="given")
    raise Invalid(f"This cannot happen, or is {advice}", field="given")


def _conditioned(result: Evaluation, given: Condition | None, landmarks: list[int]) -> Odds | None:
    """None if only longer explosions could meet the condition."""
    totals = result.distribution
    if given is None:
        return Odds(totals, totals.total, result.errors, result.unseen)
    with blame("given"):
        if meeting := favourable(totals, given):
            errors = result.errors.given(meeting.total / totals.total)
            return Odds(meeting, totals.total, errors, result.unseen)
        if _beyond(totals, result.unseen, given, landmarks):
            return None
        raise Invalid(f"It cannot happen that {given.as_test()}, so that cannot be given.")


def _worst_error(odds: Odds) -> float:
    return max(odds.errors.mean, odds.sd_error(odds.totals.sd()))


def _beyond(
    totals: Distribution, unseen: Span | None, given: Condition | None, landmarks: list[int]
) -> list[int]:
    if unseen is None:
        return []
    ends = [int(end) for end in unseen.ends if abs(end) <= limits.NUMBER.most]
    centres = {*landmarks, *ends, totals.lowest, totals.highest}
    sample = tails.sample_missing(totals, lambda total: total in unseen, centres)
    if given is None:
        return sample
    with blame("given"):
        return _passing(sample, given)


def _passing(totals: Sequence[int], condition: Condition) -> list[int]:
    return tails.passing(totals, lambda total: condition.evaluate([total]), condition.steps)


def _numbers_in(condition: Condition | None) -> Iterable[int]:
    if condition is None:
        return
    for node in walk(condition.root):
        if isinstance(node, int):
            yield node
        elif isinstance(node, Membership):
            yield from (end for span in node.spans for end in (span[0], span[-1]))
