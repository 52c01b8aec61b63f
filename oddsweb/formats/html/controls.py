"""The form as the page shows it: a control for each parameter and input, with its refusals."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from calculators.calculator import Calculator
from calculators.engine.refusal import Refusal
from calculators.forms.editor import Around, Editor, Line
from calculators.forms.parameters import Parameter
from calculators.forms.query import Query, changed, link
from calculators.record import Record, field, replace
from oddsweb.answering.inputs import (
    Parameters,
    filled_in,
    find_inputs,
    read_values,
    uses_inputs,
    without_unused,
)

MORE = "More options"
REST_OF_QUESTION = "Change the question"


class Problem(Record):
    message: str
    index: int | None
    suggestions: Sequence[tuple[str, str]]  # text and link
    is_prompt: bool = False  # its field is only waiting to be filled in


class Control(Record):
    name: str
    label: str
    help: str
    parameter: Parameter[Any]
    texts: Sequence[str]
    problems: Sequence[Problem]
    stand_in: str = ""  # a template to show in place of the parameter's own
    around: Around = field(default_factory=lambda: Around({}, {}))
    has_inputs: bool = False

    @cached_property
    def values(self) -> Sequence[str]:
        """Canonical, or as typed if the query was refused. A result alone shows few of them."""
        return self.texts if self.has_inputs else shown_values(self.parameter, self.texts)

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def template(self) -> str:
        return self.stand_in or self.parameter.control

    @cached_property
    def parts(self) -> object:
        return self.parameter.parts(self.values)

    @cached_property
    def lines(self) -> list[Line]:
        assert isinstance(self.parameter, Editor)
        texts = [*self.values]
        while texts and not texts[-1]:
            texts.pop()  # the spare field of a list
        return self.parameter.lines(texts, {}, self.around)

    @property
    def new_line(self) -> Line:
        assert isinstance(self.parameter, Editor)
        return self.parameter.new_line(self.around)


class Group(Record):
    title: str
    controls: Sequence[Control]


class Fold(Record):
    title: str
    controls: Sequence[Control]
    usual: Query | None  # it opens for a problem, or for a value that departs from these

    @property
    def is_open(self) -> bool:
        return any(each.problems or self._is_unusual(each) for each in self.controls)

    def _is_unusual(self, control: Control) -> bool:
        if self.usual is None:
            return False
        usual = shown_values(control.parameter, self.usual.get(control.name, ()))
        return [*control.values] != usual


class Panel(Record):
    controls: Mapping[str, Control]
    groups: Sequence[Group]  # in view
    inputs: Sequence[Control]  # in view too, and they come and go as the user types
    folds: Sequence[Fold]
    problems: Sequence[Problem]  # those that belong to no control
    hidden: Sequence[Control] = ()

    @property
    def folds_title(self) -> str:
        """Several folds go inside one, which takes a single line of a phone's screen."""
        return self.folds[0].title if len(self.folds) == 1 else MORE

    @property
    def has_open_fold(self) -> bool:
        return any(fold.is_open for fold in self.folds)

    @property
    def scripts(self) -> list[str]:
        return sorted({path for c in self.controls.values() for path in c.parameter.scripts})

    @property
    def styles(self) -> list[str]:
        return sorted({path for c in self.controls.values() for path in c.parameter.styles})


class FormState(Record):
    """What the form holds, and what is wrong with it."""

    calculator: Calculator[Any]
    path: str
    query: Query
    refusals: Sequence[Refusal]

    @cached_property
    def inputs(self) -> Parameters:
        return find_inputs(self.calculator, self.query)

    @cached_property
    def _filled(self) -> Query:
        with suppress(Refusal):
            return filled_in(self.calculator, self.query, read_values(self.inputs, self.query)[0])
        return self.query

    @cached_property
    def around(self) -> Around:
        return Around(self.calculator.form.parameters(), self._filled)

    def controls(self) -> dict[str, Control]:
        """An input takes the place of a parameter that it hides."""
        parameters = {**self.calculator.form.parameters(), **self.inputs}
        return {name: self.control(name, parameter) for name, parameter in parameters.items()}

    def control(self, name: str, parameter: Parameter[Any]) -> Control:
        texts = self.query.get(name, ())
        label, help_text = str(parameter.label), str(parameter.help_text)
        problems = self.problems(each for each in self.refusals if each.field == name)
        control = Control(name, label, help_text, parameter, texts, problems, around=self.around)
        if uses_inputs(texts, self.inputs):
            # Steppers and chips cannot show an input, and would write over it.
            return replace(control, stand_in="controls/with_inputs.html", has_inputs=True)
        if problems and not "".join(control.values).strip():
            return replace(control, problems=[replace(each, is_prompt=True) for each in problems])
        return control

    def problems(self, refusals: Iterable[Refusal]) -> list[Problem]:
        return [
            Problem(
                each.message, each.index, [(s, self._taking(each, s)) for s in each.suggestions]
            )
            for each in refusals
        ]

    def problems_beyond(self, names: Collection[str]) -> list[Problem]:
        return self.problems(each for each in self.refusals if each.field not in names)

    def _taking(self, refusal: Refusal, suggestion: str) -> str:
        texts = [suggestion]
        if refusal.index is not None:
            texts = list(self.query.get(refusal.field or "", ()))
            texts[refusal.index : refusal.index + 1] = [suggestion]
        query = changed(self.query, {refusal.field or "": texts})
        return link(self.path, without_unused(query, self.inputs))


def calculator_panel(state: FormState, usual: Query) -> Panel:
    """The calculator's own form. A fold opens if something in it departs from `usual`."""
    controls, parameters = state.controls(), state.calculator.form.parameters()
    if state.inputs and "".join(state.query.get("title", "")).strip():
        # Somebody's own page: only the numbers that they named are in view.
        rest = [controls[name] for name in parameters if name not in state.inputs]
        fold = Fold(REST_OF_QUESTION, rest, usual=None)
        inputs = [controls[name] for name in state.inputs]
        return Panel(controls, [], inputs, [fold], state.problems_beyond(controls))
    own = [controls[name] for name in parameters]
    return Panel(
        controls,
        [Group("", [control for control in own if not control.parameter.fold])],
        [controls[name] for name in state.inputs if name not in parameters],
        folds([(each.parameter.fold, each) for each in own if each.parameter.fold], usual),
        state.problems_beyond(controls),
    )


def folds(titled: Iterable[tuple[str, Control]], usual: Query) -> list[Fold]:
    return [Fold(group.title, group.controls, usual) for group in grouped(titled)]


def grouped(titled: Iterable[tuple[str, Control]]) -> list[Group]:
    by_title: dict[str, list[Control]] = {}
    for title, control in titled:
        by_title.setdefault(title, []).append(control)
    return [Group(title, controls) for title, controls in by_title.items()]


def shown_values(parameter: Parameter[Any], texts: Sequence[str]) -> list[str]:
    """Valid input is respelled, so that a choice typed as "Blank" still finds its button."""
    if not any(text.strip() for text in texts):
        return parameter.default
    return parameter.respelled(texts) if parameter.is_picked else list(texts)
