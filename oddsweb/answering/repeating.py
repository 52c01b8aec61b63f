"""Again and again: a chance within so many tries, and the tries until values add up to a total."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from math import ceil, log

from calculators.engine.distribution import Distribution
from calculators.engine.exact import Number, Ratio, blurred
from calculators.engine.refusal import Invalid
from calculators.engine.tries import at_least_once, every_time, mean_tries, reached_by
from calculators.record import Record
from calculators.report import Answer, Cell, Column, Kind, Lines, OnDemand, Table
from calculators.shared.distribution_table import is_whole
from calculators.shared.rows import caption
from calculators.shared.words import counted

KEYS = ("at_least_once", "every_time", "wait", "tries_to_reach", "reached")
_NO_UNIT = ("total", "value", "result")
_MOST_ROWS = 60
_FEWEST_ROWS = 10
_CUT_ERROR = 1e-12  # the chance that a table of an endless value leaves out


class Repeat(Record):
    chance: Answer | None
    value: Table | None  # with a distribution
    tries: int | None
    reach: int | None

    def __post_init__(self) -> None:
        if self.value and self._values.lowest < 0:
            raise Invalid(
                f"The value can be as low as {self._values.lowest}, so a total that is reached "
                "could be lost again. Keep it from going below 0, as with max(0, ...).",
                field="reach",
            )

    def answers(self) -> Mapping[str, Answer]:
        makers: dict[str, Callable[[], Answer]] = {}
        if self.chance:
            makers["at_least_once"] = lambda: self._within("At least once", at_least_once)
            makers["every_time"] = lambda: self._within("Every time", every_time)
            makers["wait"] = self._wait
        if self.value:
            makers["tries_to_reach"] = lambda: self._tries_to_reach
        if self.value and self.tries:
            makers["reached"] = self._reached
        return OnDemand(makers)

    def table(self) -> Table:
        counts = self._counts()
        columns: dict[Column, Iterator[Number]] = {}
        if self.value:
            label = f"{self._goal_in_words} reached"
            columns[Column("reached", label)] = reached_by(self._values, self._goal, counts)
        if self.chance:
            once = (at_least_once(self._chance, count) for count in counts)
            every = (every_time(self._chance, count) for count in counts)
            columns[Column("at_least_once", "At least once")] = once
            columns[Column("every_time", "Every time")] = every
        rows: list[list[Cell]] = [[*row] for row in zip(counts, *columns.values(), strict=True)]
        return Table(
            "Again and again",
            [Column("tries", "Tries", Kind.NAME), *columns],
            rows,
            Lines([column.key for column in columns]),
            caption=caption(
                (f"What is tried: {self.chance.label}." if self.chance else "", self.chance),
                (f"What adds up: {self.value.columns[0].label}." if self.value else "", self.value),
                ("Each try starts afresh, with any bag refilled.", True),
            ),
            current_row=self.tries,
            row_links={count: {"tries": count} for count in counts},
            is_exact=(not self.chance or self.chance.is_exact) and not self._value_error,
        )

    def _counts(self) -> range:
        """Far enough for it to be all but sure, and through the tries that were asked for."""
        enough = float(_FEWEST_ROWS)
        if self.value:
            enough = 2 * float(self._tries_to_reach.value or 0) + 2
        elif 1e-6 < float(self._chance) < 0.5:
            enough = log(0.05) / log(1 - float(self._chance))
        tries = self.tries or 1
        last = max(tries, _FEWEST_ROWS, ceil(min(enough, 1_000_000)))
        step = ceil(last / _MOST_ROWS)
        return range((tries - 1) % step + 1, last + 1, step)

    @property
    def _chance(self) -> Number:
        assert self.chance
        assert self.chance.value is not None
        return self.chance.value

    @property
    def _values(self) -> Distribution:
        assert self.value
        assert self.value.distribution
        return self.value.distribution

    @property
    def _goal(self) -> int:
        return self.reach or 0

    @property
    def _goal_in_words(self) -> str:
        return f"{self._goal:,} {unit_of(self.value)}".rstrip()

    @property
    def _value_error(self) -> float:
        """A table that stops short lumps the rest together, which matters only below the goal."""
        if self.value is None:
            return 0
        if is_whole(self.value) or (self.value.is_exact and self._goal <= self._values.highest):
            return 0
        return _CUT_ERROR

    def _within(self, label: str, rule: Callable[[Number, int], Number]) -> Answer:
        assert self.chance
        tries = self.tries or 1
        label = f"{label} in {counted(tries, 'try', 'tries')}"
        return _answer(label, rule(self._chance, tries), Kind.CHANCE, tries * self.chance.error)

    def _wait(self) -> Answer:
        assert self.chance
        label, chance, error = "Tries until it happens, on average", self._chance, self.chance.error
        if not chance or (error and float(chance) <= error):
            return Answer(label, None, Kind.NUMBER)
        if isinstance(chance, float) or error:
            size = float(chance)
            return _answer(label, 1 / size, Kind.NUMBER, error / size / (size - error))
        return Answer(label, Ratio(chance.denominator, chance.numerator), Kind.NUMBER)

    @cached_property
    def _tries_to_reach(self) -> Answer:
        label = f"Tries to reach {self._goal_in_words}, on average"
        mean = mean_tries(self._values, self._goal)
        if mean is None:
            return Answer(label, None, Kind.NUMBER)
        error = self._value_error and self._value_error * float(mean) ** 2
        return _answer(label, mean, Kind.NUMBER, error, roundings=self._goal)

    def _reached(self) -> Answer:
        tries = self.tries or 1
        (chance,) = reached_by(self._values, self._goal, range(tries, tries + 1))
        label = f"{self._goal_in_words} reached in {counted(tries, 'try', 'tries')}"
        return _answer(label, chance, Kind.CHANCE, tries * self._value_error)


def unit_of(value: Table | None) -> str:
    """What a value counts, such as "damage". Empty for a plain number, or a formula."""
    label = value.columns[0].label.lower() if value else ""
    return label if label.isalpha() and label not in _NO_UNIT else ""


def _answer(label: str, value: Number, kind: Kind, error: float, roundings: int = 1) -> Answer:
    if not error and not isinstance(value, float):
        return Answer(label, value, kind)
    number = blurred(value)
    return Answer(label, number, kind, error + 1e-14 * roundings * max(1, number))
