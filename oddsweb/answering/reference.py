"""Each parameter in words, for `--help`, OpenAPI, the API page and the docs."""

from typing import Any

from calculators.calculator import Calculator
from calculators.forms.parameters import Choice, Parameter, Switch
from calculators.forms.query import Query
from calculators.forms.question import QuestionForm
from calculators.record import Record
from oddsweb.answering.display import DisplayForm, display_parameters


class Entry(Record):
    name: str
    meaning: str
    takes: str
    default: str
    parameter: Parameter[Any]

    @property
    def is_spoiler(self) -> bool:
        return "spoiler" in self.parameter.fold.lower()

    @property
    def description(self) -> str:
        default = f"; default {self.default}" if self.default else ""
        return f"{self.meaning} ({self.takes}{default})"


def entries(form: type[QuestionForm[Any]]) -> list[Entry]:
    return [
        Entry(name, _meaning(each), each.takes(), ", ".join(each.default), each)
        for name, each in form.parameters().items()
    ]


def display_entries(calculator: Calculator[Any]) -> list[Entry]:
    return [each for each in entries(DisplayForm) if each.name in display_parameters(calculator)]


def particulars_of(calculator: Calculator[Any], query: Query) -> str:
    """Each parameter that a canonical query sets, under its label."""
    facts = []
    for name, parameter in calculator.form.parameters().items():
        if name not in query:
            continue
        value = "; ".join(query[name])
        if isinstance(parameter, Choice):
            value = parameter.choices.get(value, value)
        if isinstance(parameter, Switch):
            value = "yes" if value == "1" else "no"
        facts.append(f"{parameter.label}: {value}")
    return " · ".join(facts)


def _meaning(parameter: Parameter[Any]) -> str:
    label = str(parameter.label)
    stop = "" if label.endswith("?") else "."
    return f"{label}{stop} {parameter.help_text}" if parameter.help_text else label
