"""The rules of a run of checks, for the solver to find the best use of the rerolls."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from calculators.engine.chain import BestPlay, Chance, Choice, End, Figure, Price, Step
from calculators.record import Record
from calculators.sequences.checks.rows import Check

NAMED, SHARED = "named", "shared"
THROUGH = "through"
PRICE = Price(state=70)


class Run(Record):
    checks: tuple[Check, ...]
    rerolls: int

    @cached_property
    def rolls(self) -> list[Check]:
        return [check for check in self.checks for _ in range(check.count)]


class Position(NamedTuple):
    passed: int
    shared: int
    named: frozenset[str]  # those that are unused, and that a roll to come can use
    stage: str = "roll"  # then "failed", and then the reroll that is taken


class Plan:
    """Best play. An ending is `THROUGH`, or else the number of rolls passed before the failure."""

    def __init__(self, run: Run) -> None:
        self.run, self.rolls = run, run.rolls
        self._names_from = [frozenset[str]()]
        for check in reversed(self.rolls):
            self._names_from.insert(0, self._names_from[0] | ({check.reroll} - {""}))
        self.best = BestPlay(self._rules, self._start(run.rerolls), price=PRICE)

    def chances_with(self, rerolls: range) -> dict[int, Figure]:
        """For other numbers of shared rerolls."""
        starts = {count: self._start(count) for count in rerolls}
        best = BestPlay(self._rules, starts[rerolls[-1]], also=starts.values(), price=PRICE)
        return {count: best.worth(start) for count, start in starts.items()}

    @cached_property
    def endings(self) -> dict[int | str, Figure]:
        return self.best.chain().endings()

    def choices(self) -> list[Position]:
        """The failures after which either kind of reroll may be taken."""
        positions = [at for at in self.best.states if isinstance(at, Position)]
        failed = [at for at in positions if at.stage == "failed"]
        return [at for at in failed if at.shared and self.rolls[at.passed].reroll in at.named]

    def _rules(self, at: Position | int) -> Step:
        if isinstance(at, int):
            return End(at)
        if at.passed == len(self.rolls):
            return End(THROUGH, value=1)
        check = self.rolls[at.passed]
        if at.stage == "failed":
            return self._rerolls(at, check)
        chance = check.odds.chance
        if at.stage == SHARED:
            chance *= Fraction(7 - check.loner, 6)
        on_failure = at._replace(stage="failed") if at.stage == "roll" else at.passed
        onward = self._position(at.passed + 1, at.shared, at.named)
        return Chance(
            [(onward, chance.numerator), (on_failure, chance.denominator - chance.numerator)]
        )

    def _rerolls(self, at: Position, check: Check) -> Step:
        """A failure ends the run, so holding a reroll back gains nothing."""
        options = {}
        if check.reroll in at.named:
            options[NAMED] = at._replace(named=at.named - {check.reroll}, stage=NAMED)
        if at.shared:
            options[SHARED] = at._replace(shared=at.shared - 1, stage=SHARED)
        if not options:
            return End(at.passed)
        return Choice(options)

    def _start(self, rerolls: int) -> Position:
        return self._position(0, rerolls, self._names_from[0])

    def _position(self, passed: int, shared: int, named: frozenset[str]) -> Position:
        to_come = len(self.rolls) - passed
        return Position(passed, min(shared, to_come), named & self._names_from[passed])
