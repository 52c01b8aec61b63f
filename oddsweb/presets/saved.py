"""A preset's question, and what a visitor's query makes of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from calculators.calculator import Calculator
from calculators.engine.budget import budget
from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Parameter
from calculators.forms.query import Query
from calculators.record import Record
from oddsweb.answering.asking import Refusals, read
from oddsweb.answering.inputs import (
    NumberInput,
    Parameters,
    find_inputs,
    uses_inputs,
    without_unused,
)
from oddsweb.presets import old_links
from oddsweb.presets.controls import parameter_for
from oddsweb.presets.wording import PresetControl, Wording


class SavedQuestion(Record):
    calculator: Calculator[Any]
    query: Query  # canonical, with its inputs and its ways of showing
    wording: Wording

    @cached_property
    def parameters(self) -> Parameters:
        return self.calculator.form.parameters()

    @cached_property
    def inputs(self) -> Parameters:
        return find_inputs(self.calculator, self.query)

    @cached_property
    def controls(self) -> dict[str, PresetControl]:
        """The wording's, or else the calculator's usual ones; then other inputs and taps."""
        controls = {control.name: control for control in self.wording.controls}
        if not controls:
            usual = [name for name, each in self.parameters.items() if not each.fold]
            controls = {n: PresetControl(name=n) for n in usual if n not in self.formulas}
        for name in self.inputs:
            controls.setdefault(name, PresetControl(name=name))
        for name, parameter in self.parameters.items():
            if parameter.is_tapped and name not in self.formulas:
                label = str(parameter.label)
                controls.setdefault(name, PresetControl(name=name, label=label, folded=True))
        return controls

    @cached_property
    def readers(self) -> dict[str, Parameter[Any]]:
        """What reads and shows each control."""
        own = {**self.parameters, **self.inputs}
        return {
            name: parameter_for(control, own.get(name) or NumberInput(name))
            for name, control in self.controls.items()
        }

    @cached_property
    def formulas(self) -> list[str]:
        """The parameters that a visitor changes only through other controls."""
        shown = {control.name for control in self.wording.controls}
        chosen = {control.parameter for control in self.wording.controls}
        return [
            name
            for name in self.parameters
            if name not in shown
            and (name in chosen or uses_inputs(self.query.get(name, ()), self.inputs))
        ]

    def asked(self, query: Query) -> Query:
        """The whole question that a visitor's query asks. Raises `Refusals`."""
        old_links.refuse_lost_dials(self, query)
        spelled = self.spelled_out(query)
        if refusals := self._out_of_range(spelled):
            raise Refusals(refusals)
        return {name: texts for name, texts in spelled.items() if not self._chooses_entry(name)}

    def spelled_out(self, query: Query) -> Query:
        """A whole question stands alone. Anything less is laid over the preset's own."""
        query = self._with_blanks_read(old_links.with_dials_named(self, query))
        if self.is_whole(query):
            query = old_links.with_inputs_found(self, query)
        else:
            query = without_unused({**self.query, **query}, self.inputs)
        return self.with_entries_chosen(query)

    def is_whole(self, query: Query) -> bool:
        if not query.keys() & self.parameters.keys():
            return False
        try:
            with budget():  # of its own, since the question will be read again
                own_inputs = read(self.calculator, query).inputs
        except Refusals:
            return False
        lacking = [name for name in self._own_names if name not in own_inputs]
        texts = [text for texts in query.values() for text in texts]
        return not (query.keys() & lacking or uses_inputs(texts, dict.fromkeys(lacking)))

    def label(self, name: str) -> str:
        return self.controls[name].label or str(self.readers[name].label)

    def setting(self, name: str, query: Query) -> Sequence[str]:
        control = self.controls[name]
        if not control.parameter or name in query:
            return self._texts(query, name)
        entry = self._texts(query, control.parameter)[(control.entry or 1) - 1 :][:1]
        places = enumerate(control.options, 1)
        return [str(place) for place, option in places if [option.value] == entry][:1]

    def settings(self, query: Query) -> dict[str, Sequence[str]] | None:
        """What each control holds in a canonical query. None if they cannot show that question."""
        settings = {name: self.setting(name, query) for name in self.controls}
        if not self.has_formulas_of(query) or self._unreadable(settings):
            return None
        return settings

    def has_formulas_of(self, query: Query) -> bool:
        chosen = {name: self.setting(name, query) for name in self.controls}
        ours = self.with_entries_chosen({**self.query, **chosen})
        return all(self._texts(ours, name) == self._texts(query, name) for name in self.formulas)

    def with_settings(self, settings: Query) -> Query:
        query = self.with_entries_chosen({**self.query, **settings})
        return {name: texts for name, texts in query.items() if not self._chooses_entry(name)}

    def differences(self, query: Query) -> dict[str, Sequence[str]] | None:
        """The settings, parameters and inputs that set a canonical query apart from the preset."""
        settings = self.settings(query)
        if settings is None:
            return None
        moved = {n: texts for n, texts in settings.items() if texts != self.setting(n, self.query)}
        known = {*self.parameters, *self.controls}
        new_inputs = {name: texts for name, texts in query.items() if name not in known}
        return moved | self._other_changes(query, settings) | new_inputs

    def describes(self, query: Query) -> bool:
        """Whether only the preset's controls have moved, so that the game's words are true."""
        settings = self.settings(query)
        return settings is not None and not self._other_changes(query, settings)

    def _other_changes(self, query: Query, settings: Query) -> dict[str, Sequence[str]]:
        ours = self.with_settings(settings)
        return {
            name: self._texts(query, name)
            for name in self.parameters
            if self._texts(query, name) != self._texts(ours, name)
        }

    @property
    def _own_names(self) -> list[str]:
        return [name for name in self.controls if name not in self.parameters]

    def _chooses_entry(self, name: str) -> bool:
        return name in self.controls and bool(self.controls[name].parameter)

    def _texts(self, query: Query, name: str) -> list[str]:
        default = self.parameters[name].default if name in self.parameters else []
        return [*(query.get(name) or default)]

    def with_entries_chosen(self, query: Query) -> Query:
        query = dict(query)
        for name in filter(self._chooses_entry, [*query]):
            control = self.controls[name]
            options = {str(place): each for place, each in enumerate(control.options, 1)}
            if option := options.get("".join(query[name])):
                texts, index = self._texts(query, control.parameter), (control.entry or 1) - 1
                texts[index : index + 1] = [option.value]
                query[control.parameter] = texts
        return query

    def _with_blanks_read(self, query: Query) -> Query:
        """A field that is cleared takes the preset's value. A switch or a hand stays clear."""
        query = dict(query)
        for name in query.keys() & self.controls.keys():
            reader = self.readers[name]
            if not (reader.is_picked or reader.is_tapped) and not "".join(query[name]).strip():
                query[name] = self.query.get(name, [""])
            elif name not in self.parameters:
                query[name] = reader.respelled(query[name])
        return query

    def _out_of_range(self, query: Query) -> list[Refusal]:
        return self._unreadable({name: query[name] for name in self._own_names if name in query})

    def _unreadable(self, settings: Query) -> list[Refusal]:
        refusals = []
        for name, texts in settings.items():
            if self.readers[name] is self.parameters.get(name):
                continue  # the calculator's form judges its own parameters
            try:
                self.readers[name].read_texts(texts)
            except Refusal as refusal:
                refusal.field = name
                refusals.append(refusal)
        return refusals
