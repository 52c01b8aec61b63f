"""How a game's preset dresses a calculator's page."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from calculators.calculator import Calculator
from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Choice
from calculators.forms.query import Query, read_query
from calculators.report import Report
from oddsweb.asking import Result
from oddsweb.page.controls import Control, Panel, Problem, panel
from oddsweb.page.dials import Dial, Dials

# {Dice} is the value of the control with that label, and {Dice|die|dice} is "1 die" or "6 dice".
BLANK = re.compile(r"\{([^{}|]+)(?:\|([^{}|]*)\|([^{}|]*))?\}")


@dataclass(frozen=True)
class Wording:
    """What a preset shows, in the game's words. Where it says nothing, the calculator decides."""

    controls: Sequence[Dial] = ()  # in view; the other parameters fold away
    answers: Mapping[str, str] = field(default_factory=dict)  # key and label; the first one leads
    tables: Mapping[str, str] = field(default_factory=dict)  # key and title
    sentence: str = ""  # follows the leading figure

    def dials(self, calculator: Calculator[Any], saved: Query) -> Dials:
        special = [dial for dial in self.controls if not dial.is_plain]
        return Dials(special, saved, calculator.form.parameters())

    def blanks(self, result: Result, saved: Query) -> dict[str, str] | None:
        """Each control's value, by its label in lower case. None once anything else is changed."""
        parameters, asked = result.calculator.form.parameters(), result.question_query
        in_view = self.controls or [Dial(name) for name, p in parameters.items() if not p.fold]
        turned = self.dials(result.calculator, saved).read(asked)
        if turned is None or any(
            saved.get(name, parameters[name].default) != asked.get(name, parameters[name].default)
            for name in parameters.keys() - {dial.parameter for dial in in_view}
        ):
            return None
        values = {}
        for dial in in_view:
            parameter = parameters[dial.parameter]
            if dial.is_plain:
                value = ", ".join(asked.get(dial.parameter, parameter.default))
                names = parameter.choices if isinstance(parameter, Choice) else {}
            else:
                value = turned[dial.label]
                names = {each: label for label, each in dial.options.items()}
            values[(dial.label or str(parameter.label)).lower()] = names.get(value, value)
        return values

    def applied(self, result: Result, saved: Query) -> Report:
        """The report in these words, for as long as they describe the question."""
        report, blanks = result.report, self.blanks(result, saved)
        lead = next(iter(self.answers), report.lead)
        if blanks is None or lead not in report.answers:
            return report
        answers = {
            key: replace(answer, label=_filled(self.answers.get(key), blanks) or answer.label)
            for key in self.answers or report.answers
            if (answer := report.answers.get(key))
        }
        tables = {
            key: replace(table, title=_filled(self.tables.get(key), blanks) or table.title)
            for key in [*(self.tables or report.tables), result.display.table or ""]
            if (table := report.tables.get(key))
        }
        usual = report.sentence if lead == report.lead else f"· {answers[lead].label}"
        return replace(
            report,
            answers=answers,
            lead=lead,
            sentence=_filled(self.sentence, blanks) or usual,
            split=report.split if answers.keys() >= set(report.split) else (),
            tables=tables or report.tables,
        )


def _filled(text: str | None, blanks: Mapping[str, str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        label, one, many = blank.groups()
        value = blanks.get(label.strip().lower(), blank[0])
        return value if one is None else f"{value} {one if value == '1' else many}"

    return BLANK.sub(fill, text or "")


@dataclass(frozen=True)
class Frame:
    """Plain data, since it travels to worker processes and into cache keys."""

    path: str
    title: str
    opening: str  # the preset's own question, as a canonical query string
    game: str
    game_path: str
    edition: str = ""
    notes: str = ""
    game_notes: str = ""
    wording: Wording = field(default_factory=Wording)
    siblings: Sequence[tuple[str, str]] = ()  # the game's other presets: title and path
    edit_path: str = ""  # in the admin

    @property
    def controls(self) -> dict[str, str]:
        return {dial.parameter: dial.label for dial in self.wording.controls}

    def turned(self, calculator: Calculator[Any], query: Query) -> Query:
        """What the form sent, in the calculator's own parameters. Raises `Refusals`."""
        return self.wording.dials(calculator, read_query(self.opening)).turned(query)

    def reworded(self, result: Result) -> Report:
        return self.wording.applied(result, read_query(self.opening))

    def panel(
        self, calculator: Calculator[Any], query: Query, refusals: Sequence[Refusal]
    ) -> Panel:
        saved = read_query(self.opening)
        dials = self.wording.dials(calculator, saved)
        is_turned = bool(query.keys() & dials.inputs.keys())
        values = dials.read(saved if is_turned else query)
        if values is None or (not is_turned and any(r.field in dials.driven for r in refusals)):
            return panel(calculator, self.path, query, refusals, {}, saved)
        # What is wrong with a driven parameter is said at its first dial.
        homes = {dial.parameter: name for name, dial in reversed(dials.inputs.items())}
        homes |= {name: name for name in dials.inputs}
        others = [refusal for refusal in refusals if refusal.field not in homes]
        usual = panel(calculator, self.path, query, others, self.controls, saved)
        if not dials.dials:
            return usual
        knobs = {
            dial.label: Control(
                name,
                dial.label,
                "",
                dial.control(),
                query.get(name) or [dial.setting_for(values[dial.label]) or ""],
                [
                    Problem(r.message, None, ())
                    for r in refusals
                    if homes.get(r.field or "") == name
                ],
            )
            for name, dial in dials.inputs.items()
        }
        controls = {**usual.controls, **{knob.name: knob for knob in knobs.values()}}
        controls |= {name: _hidden(controls[name]) for name in dials.driven}
        names = [d.parameter if d.is_plain else knobs[d.label].name for d in self.wording.controls]
        main = [controls[name] for name in dict.fromkeys([*names, *sorted(dials.driven)])]
        return replace(usual, controls=controls, main=main)


def _hidden(control: Control) -> Control:
    """A driven parameter stays in the form, since other controls may read it there."""
    parameter = copy(control.parameter)
    parameter.control, parameter.refreshed = "presets/driven.html", ""
    parameter.scripts = parameter.styles = ()
    return replace(control, parameter=parameter)
