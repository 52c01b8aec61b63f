"""A question that further questions are asked about: its controls, and its neighbours' answers."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, Self

from calculators.calculator import Calculator
from calculators.engine.refusal import Invalid
from calculators.forms.query import Query, changed
from calculators.notation.typed import quoted
from calculators.record import Record, replace
from calculators.report import Answer, Changes, Kind, Report, Table, joined
from calculators.shared.words import listed
from oddsweb.answering import repeating
from oddsweb.answering.display import Display, DisplayForm
from oddsweb.answering.inputs import Parameters, filled_in
from oddsweb.answering.rereading import Rereader
from oddsweb.answering.settings import Setting, Spot, spots

FEWER_IS_BETTER = ("wait", "tries_to_reach", "volleys", "sunk", "busts", "bust_next")
_REPEATS = ("tries", "reach")


class Gone(Invalid):
    """It names something that this question lacks, though the one before may have had it."""


class Subject(Record):
    """A preset extends this with its own controls and words."""

    calculator: Calculator[Any]
    query: Query  # with its inputs
    inputs: Parameters
    question: Any
    report: Report  # as the calculator made it
    display: Display
    rereader: Rereader  # shared with its neighbours

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return self.plain_settings()

    @property
    def offered(self) -> list[Setting]:
        return [each for each in self.settings.values() if each.is_offered]

    @property
    def spots(self) -> list[Spot]:
        return [spot for setting in self.offered for spot in spots(setting)]

    def plain_settings(self) -> dict[str, Setting]:
        own = {**self.calculator.form.parameters(), **self.inputs}
        settings = {
            name: Setting(
                name,
                str(each.label),
                each,
                self.query.get(name, each.default),
                is_input=name in self.inputs,
                is_folded=bool(each.fold),
            )
            for name, each in own.items()
        }
        for name in _REPEATS:
            if number := getattr(self.display, name):
                each = DisplayForm.parameters()[name]
                settings[name] = Setting(name, str(each.label), each, [str(number)])
        return settings

    def find_setting(self, name: str) -> Setting | None:
        """By its name, or else by its label."""
        by_label = {each.label.lower(): each for each in self.settings.values()}
        return self.settings.get(name.replace(" ", "_").replace("-", "_")) or by_label.get(name)

    def setting(self, name: str) -> Setting:
        found = self.find_setting(name)
        if found is None:
            names = listed([*self.settings])
            raise Gone(f"There is no {quoted(name)} to vary here, only {names}.", field="vary")
        return found

    def departs(self, setting: Setting) -> bool:
        """Whether it is not where the page starts it."""
        return [*setting.texts] != setting.parameter.default

    def worded(self, report: Report) -> Report:
        """`report` as its page shows it."""
        return report

    def labels(self, varied: Collection[str]) -> Mapping[str, str]:
        """The answers' labels where they are not the calculator's, while `varied` have no value."""
        return {}

    @property
    def lead(self) -> str:
        return self.report.lead

    @property
    def own_keys(self) -> list[str]:
        return [*self.report.answers]

    @property
    def keys(self) -> list[str]:
        return [*dict.fromkeys([*self.own_keys, *self.repeated])]

    @property
    def of(self) -> str:
        """The key of the answer that is worked on."""
        return self.key_for(self.display.of) if self.display.of else self.lead

    def key_for(self, typed: str) -> str:
        # The repeats' own keys wait on this one, so they are read only when one of them is meant.
        shown = self.keys if typed in repeating.KEYS else self.own_keys
        for key in [*shown, *self.report.answers]:
            if key.lower() == typed:
                return key
        message = f"This question has no answer {quoted(typed)}, only {listed(shown)}."
        raise Gone(message, field="of", suggestions=shown)

    def answer(self, key: str) -> Answer | None:
        if key in self.report.answers:
            return self.report.answers[key]
        return self.repeated.get(key)

    @cached_property
    def repeat(self) -> repeating.Repeat | None:
        tries, reach, of = self.display.tries, self.display.reach, self.display.of
        if not (tries or reach):
            return None
        key = self.lead if of is None or of in repeating.KEYS else self.key_for(of)
        chance = self.answer(key) if tries else None
        if chance and (chance.kind is not Kind.CHANCE or chance.value is None):
            chance = None
        if not (chance or reach):
            raise Gone(
                f"The answer {quoted(key)} is not a chance, so it cannot happen within so many "
                "tries. Choose another answer, or give a total to reach.",
                field="tries",
            )
        value = self.value if reach else None
        if reach and value is None:
            raise Gone("This question has no value that could add up to a total.", field="reach")
        return repeating.Repeat(chance, value, tries, reach)

    @cached_property
    def repeated(self) -> Mapping[str, Answer]:
        return self.repeat.answers() if self.repeat else joined()

    @property
    def value_key(self) -> str | None:
        """The key of the table of the question's value, found without making any table."""
        keys = (self.display.of, self.calculator.value, self.report.lead)
        return next((key for key in keys if key in self.report.tables), None)

    @property
    def value(self) -> Table | None:
        table = self.report.tables[self.value_key] if self.value_key else None
        return table if table and table.distribution else None

    @property
    def filled_query(self) -> Query:
        return filled_in(self.calculator, self.query, {n: self.query[n] for n in self.inputs})

    def query_with(self, settings: Query) -> Query:
        return {**self.query, **settings}

    def link_changes(self, settings: Mapping[str, str]) -> Changes:
        """What a link changes to set these controls."""
        return {
            f"@{name}" if self.settings[name].is_input else name: text
            for name, text in settings.items()
        }

    def with_settings(self, settings: Query) -> Self:
        """The neighbour in which these controls have moved. Raises `Refusal`."""
        repeats = {
            name: int(settings[name][0])
            for name in _REPEATS
            if name in settings and getattr(self.display, name)
        }
        return self._asking(self.query_with(settings), self.inputs, repeats)

    def with_changes(self, changes: Changes) -> Self:
        """The neighbour that a report's `changes` describe, which know nothing of inputs."""
        return self._asking(changed(self.filled_query, changes), {}, {})

    def _asking(self, query: Query, inputs: Parameters, repeats: Mapping[str, Any]) -> Self:
        question = self.rereader.question(query, inputs)
        return replace(
            self,
            query=query,
            inputs=inputs,
            question=question,
            report=self.calculator.report(question),
            display=replace(self.display, **repeats) if repeats else self.display,
        )
