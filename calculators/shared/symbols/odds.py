"""The odds of an event or of a value, given a condition, for any dice or any bag."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from calculators.engine.allowance import Allowance
from calculators.engine.dealing import Dealer
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.engine.refusal import Invalid, blame
from calculators.engine.tracker import Counts, Tracker
from calculators.notation.conditions.evaluation import (
    DividesByZero,
    Evaluator,
    evaluation_steps,
    evaluator,
)
from calculators.notation.conditions.tree import truth
from calculators.notation.nodes import Node
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record
from calculators.shared.symbols.marks import Marking
from calculators.shared.symbols.plan import Plan


class Handful(Record):
    """What is rolled or drawn: rows of dice, or a bag as one row, drawn without `replace`."""

    rows: tuple[DiceRow, ...]
    replace: bool = True

    @property
    def counts(self) -> Counts:
        return tuple(row.count for row in self.rows)


class Verdict(NamedTuple):
    """None where the expression divides by zero."""

    given: int | None
    target: int | None


class Outcomes(Record):
    """The weight of each verdict, for one number of dice or draws."""

    weights: Mapping[Verdict, int]

    @cached_property
    def total(self) -> int:
        return sum(self.weights.values())

    def given(self) -> Distribution:
        """The target's distribution where the condition holds."""
        with blame("given"):
            if any(verdict.given is None for verdict in self.weights):
                raise DividesByZero
            if not any(verdict.given for verdict in self.weights):
                raise Invalid("This cannot happen, so nothing can be said about when it does.")
        return self._distribution(lambda verdict: bool(verdict.given))

    def regardless(self) -> Distribution:
        return self._distribution(lambda _: True)

    def _distribution(self, counts: Callable[[Verdict], bool]) -> Distribution:
        weights: dict[int, int] = {}
        for verdict, weight in self.weights.items():
            if counts(verdict):
                if verdict.target is None:
                    raise DividesByZero
                weights[verdict.target] = weights.get(verdict.target, 0) + weight
        return Distribution.of(weights)


def mean(distribution: Distribution) -> Ratio:
    """For an event, whose outcomes are 1 and 0, this is its chance."""
    return Ratio(sum(outcome * weight for outcome, weight in distribution), distribution.total)


class AnyOdds(Protocol):
    """What a report needs of a way to work out odds. `over` varies the counts of `handful`."""

    handful: Handful
    allowance: Allowance

    def outcomes(self) -> Outcomes: ...

    def over(self, counts: Sequence[range]) -> dict[Counts, Outcomes]: ...


class Odds:
    """Follows `target` where `given` holds, for any numbers of dice or draws."""

    def __init__(
        self,
        handful: Handful,
        target: Node,
        given: Node = 1,
        allowance: Allowance | None = None,
    ) -> None:
        self.handful = handful
        self.allowance = allowance or Allowance()
        plan = Plan()
        with blame("given"):
            given = plan.track(truth(given), None)
        target = plan.track(target, None)
        steps = 10 + evaluation_steps(given) + evaluation_steps(target)
        self.allowance.spend(100 + 40 * steps)
        self._given, self._target = evaluator(given, plan.places), evaluator(target, plan.places)
        marking = Marking(plan.thresholds, handful.rows, self.allowance)
        tracker = Tracker(marking.tallies, self._judge, steps, self.allowance)
        self._dealer = Dealer(tracker, marking.stages(), handful.replace)

    def outcomes(self) -> Outcomes:
        return self.over([range(n, n + 1) for n in self.handful.counts])[self.handful.counts]

    def over(self, counts: Sequence[range]) -> dict[Counts, Outcomes]:
        """The outcomes for every choice of one count from each row's range."""
        found = self._dealer.deal(counts)
        self.allowance.spend(sum(100 + 10 * len(weights) for weights in found.values()))
        return {chosen: Outcomes(weights) for chosen, weights in found.items()}

    def _judge(self, values: Sequence[int]) -> Verdict:
        return Verdict(_attempt(self._given, values), _attempt(self._target, values))


def _attempt(evaluate: Evaluator, values: Sequence[int]) -> int | None:
    try:
        return int(evaluate(values))
    except DividesByZero:
        return None
