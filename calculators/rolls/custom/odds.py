"""The odds of a roll in stages: each stage is settled in turn, and added to what has been seen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product

from calculators.engine import limits
from calculators.engine.allowance import Allowance
from calculators.engine.grouping import grouped, merged
from calculators.engine.refusal import blame
from calculators.engine.tracker import Counts, Memo
from calculators.notation.conditions import Condition
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.conditions.tree import spell, truth
from calculators.notation.nodes import Node
from calculators.notation.rows.dice import DiceRow
from calculators.rolls.custom.settling import Settling
from calculators.rolls.custom.stages import Stage
from calculators.shared.symbols.odds import Handful, Outcomes, Verdict
from calculators.shared.symbols.question import SymbolQuestion
from calculators.shared.symbols.watch import Reader, Seen, Watch


class StagedQuestion(SymbolQuestion):
    stages: tuple[Stage, ...] = ()

    def odds(self, target: Node, allowance: Allowance | None = None) -> "StagedOdds":
        return StagedOdds(self, target, allowance or Allowance())

    @property
    def is_exact(self) -> bool:
        return not any(placed.step.again for stage in self.stages for placed in stage.steps)


class StagedOdds:
    """Like `Odds`. Its `handful` is the rows that have a count of their own, which can vary."""

    def __init__(self, question: StagedQuestion, target: Node, allowance: Allowance) -> None:
        self.rows, self.stages = question.handful.rows, question.stages
        self.handful = Handful(tuple(row for row in self.rows if not row.formula))
        self.allowance = allowance
        asked = [Condition.of(each, spell(each)) for each in (truth(question.given_test), target)]
        steps = [placed.step for stage in self.stages for placed in stage.steps]
        tests = [step.condition for step in steps if step.condition]
        amounts = [step.amount for step in steps if isinstance(step.amount, Condition)]
        counts = [row.formula for row in self.rows if row.formula]
        with allowance.counting():
            self.watch = Watch(self.rows, tests, [*amounts, *counts, *asked])
            self._given, self._target = map(self.watch.reader, asked)
            self._counts = {formula: self.watch.reader(formula) for formula in counts}
            later = [
                [*asked, *(each for stage in self.stages[n:] for each in self._formulas(stage))]
                for n in range(1, len(self.stages) + 1)
            ]
            self._narrowed = [*map(self.watch.narrowing, later)]
            self._summarised = [
                self.watch.summarising(formulas, range(stage.rows.stop, len(self.rows)))
                for stage, formulas in zip(self.stages[:-1], later, strict=False)
            ]
            self._settlings = [
                Settling(self.watch, *each) for each in zip(self.stages, later, strict=True)
            ]
        self._settled = Memo[tuple[int, Counts, Seen], Mapping[Seen, int]](
            lambda key: self._settlings[key[0]].outcomes(key[1], key[2])
        )
        self._verdicts = Memo(self._judge)

    def outcomes(self) -> Outcomes:
        with self.allowance.counting():
            return self._outcomes(self.handful.counts)

    def over(self, counts: Sequence[range]) -> dict[Counts, Outcomes]:
        """There are no outcomes for counts at which a step can divide by zero."""
        found = {}
        for chosen in product(*counts):
            found[chosen] = Outcomes({})
            with self.allowance.counting(), suppress(DividesByZero):
                found[chosen] = self._outcomes(chosen)
        return found

    def _formulas(self, stage: Stage) -> list[Condition]:
        counts = [self.rows[place].formula for place in stage.rows]
        return [*filter(None, counts), *(f for each in stage.steps for f in each.step.formulas)]

    def _outcomes(self, chosen: Counts) -> Outcomes:
        own_counts = iter(chosen)
        counts = [row.formula or next(own_counts) for row in self.rows]
        weights: Mapping[Seen, int] = {self.watch.nothing: 1}
        for number in range(len(self.stages)):
            if number:
                weights = merged(weights, self._summarised[number - 1].__getitem__)
            weights = self._after(number, weights, counts)
        return Outcomes(merged(weights, self._verdicts.__getitem__))

    def _after(
        self, number: int, before: Mapping[Seen, int], counts: Sequence[int | Condition]
    ) -> Mapping[Seen, int]:
        """A stage is settled once for each different thing that it can learn of earlier rows."""
        settling, narrowed = self._settlings[number], self._narrowed[number]

        def learnt(seen: Seen) -> tuple[Counts, Seen]:
            dice = tuple([self._count(row, counts[row], seen) for row in settling.rows])
            return dice, settling.context(dice, seen)

        groups = grouped(before, learnt, 10 * len(settling.rows))
        # The largest go first, so that a roll which is too large is refused sooner.
        keys = sorted(groups, key=lambda key: -sum(key[0]))
        remembered = [merged(groups[key], narrowed.__getitem__) for key in keys]
        rolls = [self._settled[number, *key] for key in keys]
        return self.watch.continued([*zip(remembered, rolls, strict=True)])

    def _count(self, row: int, count: int | Condition, seen: Seen) -> int:
        if isinstance(count, int):
            return count
        with blame("die", row):
            dice = max(0, self._counts[count](seen, ()))
            limits.COUNT.check(dice)
        return dice

    def _judge(self, seen: Seen) -> Verdict:
        return Verdict(_attempt(self._given, seen), _attempt(self._target, seen))


def _attempt(read: Reader, seen: Seen) -> int | None:
    try:
        return read(seen, ())
    except DividesByZero:
        return None


def is_staged(rows: Sequence[DiceRow], stages: Sequence[Stage]) -> bool:
    return any(row.formula for row in rows) or any(stage.steps for stage in stages)
