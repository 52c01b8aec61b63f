"""The answer to one part of a question: the chance of an event, or the spread of a value."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from calculators.engine import limits
from calculators.engine.allowance import Overdrawn
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.engine.refusal import Invalid, blame
from calculators.engine.tracker import Counts
from calculators.notation.conditions import Condition
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.conditions.tree import Name, truth
from calculators.notation.names import BLANK
from calculators.record import Record
from calculators.report import Kind
from calculators.shared.grid import window
from calculators.shared.symbols.odds import AnyOdds, Outcomes, mean
from calculators.shared.symbols.question import SymbolQuestion

TABLE_STEPS = 500_000  # what a table that nobody asked for may cost, besides the question's own
_CHEAP_STEPS = 10_000  # a question this cheap skips the narrowest window
_HEAVY_STEPS = 4_000_000  # one this heavy is not worked out a second time


class Finding(Record):
    key: str  # of its answer
    condition: Condition
    kind: Kind  # CHANCE for an event, NUMBER for a value
    odds: AnyOdds
    outcomes: Outcomes
    distribution: Distribution  # where `given` holds

    @property
    def is_event(self) -> bool:
        return self.kind is Kind.CHANCE

    @property
    def label(self) -> str:
        return "Chance" if self.is_event else "Average"

    @property
    def words(self) -> str:
        return self.condition.as_test() if self.is_event else self.condition.as_value()

    @cached_property
    def figure(self) -> Ratio:
        return mean(self.distribution)

    @property
    def figure_regardless(self) -> Ratio | None:
        """The figure without `given`, or None if it then divides by zero."""
        with suppress(DividesByZero):
            return mean(self.outcomes.regardless())
        return None

    def nearby(self, size: int, lowest: Sequence[int], highest: int) -> dict[Counts, Ratio | None]:
        """The figure for other counts of the first rows, one for each of `lowest`.

        The window widens, up to `size` a side, for as long as that stays cheap.
        """
        counts, allowance = self.odds.handful.counts, self.odds.allowance
        found = {counts: self.outcomes}
        own = allowance.spent
        if own < _HEAVY_STEPS:
            # The narrowest window costs a little more than the question itself.
            allowance.grant(TABLE_STEPS + 1.3 * own)
        else:
            allowance.grant(TABLE_STEPS)
        windows = _widening(counts, size, lowest, highest)
        if own < _CHEAP_STEPS:
            windows = windows[-2:]
        with suppress(Overdrawn):
            for ranges in windows:
                before = allowance.spent
                found = self.odds.over(ranges)
                if 2 * max(own, allowance.spent - before) > allowance.left:
                    break
        return {chosen[: len(lowest)]: _figure(outcomes) for chosen, outcomes in found.items()}


def _widening(counts: Counts, size: int, lowest: Sequence[int], highest: int) -> list[list[range]]:
    swept = [*zip(counts, lowest, strict=False)]
    fixed = [range(count, count + 1) for count in counts[len(swept) :]]
    widest = [window(count, size, min(least, count), highest) for count, least in swept]
    narrower = [
        [
            range(max(whole.start, count - below), min(whole.stop, count + above + 1))
            for count, whole in zip(counts, widest, strict=False)
        ]
        for below, above in ((size // 4, 0), (size, 2))
    ]
    return [[*ranges, *fixed] for ranges in dict.fromkeys(map(tuple, [*narrower, widest]))]


def _figure(outcomes: Outcomes) -> Ratio | None:
    with suppress(Invalid):
        return mean(outcomes.given())
    return None


def findings(question: SymbolQuestion) -> list[Finding]:
    """The event and the value. A question with neither gets an example to start from."""
    asked = [("event", question.event, Kind.CHANCE), ("mean", question.value, Kind.NUMBER)]
    found = [_find(question, key, each, kind) for key, each, kind in asked if each]
    return found or [_find(question, *_unasked(question))]


def _unasked(question: SymbolQuestion) -> tuple[str, Condition, Kind]:
    lists = [row.faces for row in question.handful.rows]
    symbols = [symbol for faces in lists for symbol in faces.symbols if symbol != BLANK]
    if symbols:
        return "first_symbol", Condition.of(Name(symbols[0])), Kind.CHANCE
    return "mean_total", Condition.of(Name("total")), Kind.NUMBER


def _find(question: SymbolQuestion, key: str, condition: Condition, kind: Kind) -> Finding:
    is_event = kind is Kind.CHANCE
    target = truth(condition.root) if is_event else condition.root
    with blame("event" if is_event else "value"):
        odds = question.odds(target)
        outcomes = odds.outcomes()
        distribution = outcomes.given()
        limits.NUMBER.check(max(-distribution.lowest, distribution.highest))
    return Finding(key, condition, kind, odds, outcomes, distribution)
