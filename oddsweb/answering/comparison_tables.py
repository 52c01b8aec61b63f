"""The tables of a comparison. A variant has the same colour in each."""

from collections.abc import Sequence
from functools import cached_property, partial

from calculators.engine.exact import Number
from calculators.engine.refusal import TooLarge
from calculators.record import Record
from calculators.report import Bars, Cell, Column, Kind, Lines, Table
from calculators.shared.distribution_table import is_whole
from calculators.shared.rows import caption, table_rows
from oddsweb.answering.ranges import Variation
from oddsweb.answering.repeating import unit_of
from oddsweb.answering.subject import FEWER_IS_BETTER, Gone
from oddsweb.answering.sweeping import TooMany, attempt, sweep
from oddsweb.answering.variants import Variant, differences
from oddsweb.answering.varying import (
    EMPTY_CELLS,
    Axis,
    fitted,
    in_sentence,
    neighbour,
    shared_label,
    value_of,
)

_MOST_BARS = 60  # side by side; beyond that, lines are clearer
_TIE = 1e-12  # of its size, by which an inexact answer may miss the best and share its place


class Comparison(Record):
    variants: Sequence[Variant]
    best: str | None
    variation: Variation | None

    @property
    def is_of_one_kind(self) -> bool:
        return len({each.answer.kind for each in self.variants}) == 1

    @property
    def is_lowest_best(self) -> bool:
        if self.best:
            return self.best == "lowest"
        return all(each.subject.of in FEWER_IS_BETTER for each in self.variants)

    @property
    def label(self) -> str:
        keys = {each.subject.of for each in self.variants}
        key = keys.pop() if len(keys) == 1 else "answer"
        varied = [self.variation.name] if self.variation else []
        labels = (v.subject.labels(varied).get(key) or v.answer.label for v in self.variants)
        return shared_label(labels, key)

    @property
    def unvaried(self) -> list[str]:
        """The names of the variants that lack the control that is varied."""
        axes = self._axes(self.variation.cut_to(1)) if self.variation else []
        return [each.name for each, axis in zip(self.variants, axes, strict=False) if not axis]

    def check(self) -> None:
        if self.variation:
            axes = self._axes(self.variation.within_limit())
            min(filter(None, axes), key=lambda axis: len(axis.refused)).check()

    def best_places(self, values: Sequence[Number | None]) -> list[int]:
        known = {place: value for place, value in enumerate(values) if value is not None}
        if not (known and self.is_of_one_kind):
            return []
        pick = min if self.is_lowest_best else max
        if not any(isinstance(value, float) for value in known.values()):
            top = pick(known.values())
            return [place for place, value in known.items() if value == top]
        size = pick(map(float, known.values()))
        return [n for n, value in known.items() if abs(float(value) - size) <= _TIE * abs(size)]

    def by_variant(self) -> Table:
        values = [value_of(each.answer) for each in self.variants]
        kind = self.variants[0].answer.kind if self.is_of_one_kind else Kind.NUMBER
        columns = [Column("name", "Variant", Kind.NAME), Column("answer", self.label, kind)]
        rows: list[list[Cell]] = [[v.name, n] for v, n in zip(self.variants, values, strict=True)]
        if any(self._values):
            mean = Column("mean", f"Average {self._unit}".rstrip(), Kind.NUMBER)
            columns += [mean, Column("sd", "Spread", Kind.NUMBER)]
            for row, table in zip(rows, self._values, strict=True):
                row += _mean_and_spread(table)
            if all(row[1] == row[2] for row in rows):
                columns[1] = Column("answer", "Compared", kind)
        return Table(
            "Side by side",
            columns,
            rows,
            Bars(["answer"], is_coloured_by_row=True),
            caption=caption(("The spread is the standard deviation.", any(self._values))),
            best={(rows[place][0], "answer") for place in self._marked(values)},
        )

    def by_value(self) -> Table:
        assert self.variation
        return fitted([self.variation], self._by_value)

    def _by_value(self, variations: Sequence[Variation], is_trial: bool) -> Table:
        axes, width = self._axes(variations[0]), len(self.variants)
        shown = next(filter(None, axes))
        keys = [each.subject.of for each in self.variants]

        def ask(place: int) -> Number | None:
            row, column = divmod(place, width)
            variant, axis = self.variants[column], axes[column]
            if axis is None:
                return value_of(variant.answer)
            text = axis.spellings[shown.typed[row]]
            return value_of(neighbour(variant.subject, [axis], [text]).answer(keys[column]))

        try:
            cells = sweep(len(shown.texts) * width, ask, is_trial=is_trial)
        except TooMany as error:
            raise TooMany(error.most // width) from None
        lines = {
            shown.name(t): cells[n * width : (n + 1) * width] for n, t in enumerate(shown.texts)
        }
        names = [each.name for each in self.variants]
        return Table(
            f"{self.label}, by {in_sentence(shown.setting.label)}",
            [shown.column, *(Column(v.name, v.name, v.answer.kind) for v in self.variants)],
            [[name, *line] for name, line in lines.items()],
            Lines(names) if shown.is_scale else Bars(names),
            caption=caption(
                ("The best in each row is marked.", self.is_of_one_kind),
                (EMPTY_CELLS, any(cell is None for cell in cells)),
            ),
            row_labels=shown.labels,
            best={(name, names[n]) for name, line in lines.items() for n in self._marked(line)},
        )

    def distributions(self) -> Table:
        chances = {
            place: {row[0]: row[1] for row in table.rows}
            for place, table in enumerate(self._values)
            if table
        }
        names = [self.variants[place].name for place in chances]
        outcomes = sorted({n for each in chances.values() for n in each if isinstance(n, int)})
        chart = Bars if len(outcomes) * len(names) <= _MOST_BARS else Lines
        others = [each.name for each in self.variants if each.name not in names]
        return Table(
            "Chance of each value",
            [
                Column("value", self._unit.capitalize() or "Value", Kind.NAME),
                *(Column(name, name) for name in names),
            ],
            table_rows(
                outcomes,
                lambda outcome: [outcome, *(each.get(outcome, 0) for each in chances.values())],
                steps_each=10 + 3 * len(names),
            ),
            chart(names, colours=[*chances]),
            caption=caption((f"Left out, with none to show: {', '.join(others)}.", others)),
            is_exact=all(table.is_exact for table in self._values if table),
        )

    def differences(self) -> Table:
        facts = differences([each.result for each in self.variants])
        return Table(
            "What differs",
            [
                Column("setting", "Setting", Kind.NAME),
                *(Column(each.name, each.name, Kind.NAME) for each in self.variants),
            ],
            [[label, *row] for label, row in facts.items()],
            caption="All else is the same." if facts else "Nothing: these are the same question.",
        )

    def _marked(self, values: Sequence[Number | None]) -> list[int]:
        """Where all tie, none stands out."""
        places = self.best_places(values)
        return places if len(places) < len(values) else []

    @property
    def _unit(self) -> str:
        units = {unit_of(table) for table in self._values if table}
        return units.pop() if len(units) == 1 else ""

    @cached_property
    def _values(self) -> list[Table | None]:
        try:
            return [attempt(partial(getattr, each.subject, "value")) for each in self.variants]
        except TooLarge:
            return [None] * len(self.variants)

    def _axes(self, variation: Variation) -> list[Axis | None]:
        axes: list[Axis | None] = []
        missing = []
        for each in self.variants:
            try:
                axes.append(Axis.of(each.subject, variation))
            except Gone as gone:
                axes.append(None)
                missing.append(gone)
        if not any(axes):
            raise missing[0]
        return axes


def _mean_and_spread(table: Table | None) -> list[Cell]:
    if table is None or table.distribution is None:
        return [None, None]
    mean = table.distribution.unreduced_mean()
    return [mean if is_whole(table) else round(float(mean), 10), table.distribution.sd()]
