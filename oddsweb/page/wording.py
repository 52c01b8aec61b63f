"""What a preset shows of a report, and in which words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from calculators.calculator import Calculator
from calculators.forms.parameters import Choice
from calculators.forms.query import Query
from calculators.report import Answer, Cell, Report, Table
from oddsweb.asking import Result
from oddsweb.page.dials import Dial, Dials

# {Dice} is the value of the control with that label, and {Dice|die|dice} is "1 die" or "6 dice".
# In lower case, {you are} turns the button "Blessed" into "blessed".
BLANK = re.compile(r"\{([^{}|]+)(?:\|([^{}|]*)\|([^{}|]*))?\}")
_MOST_NAMED_ROWS = 6


@dataclass(frozen=True)
class Heading:
    title: str = ""
    rows: str = ""  # above the first column


@dataclass(frozen=True)
class Wording:
    """Where this says nothing, the calculator decides."""

    controls: Sequence[Dial] = ()  # in view; the other parameters fold away
    answers: Mapping[str, str] = field(default_factory=dict)  # key and label; the first one leads
    tables: Mapping[str, Heading] = field(default_factory=dict)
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
                value = parameter.choices.get(value, "") if isinstance(parameter, Choice) else value
            else:
                value = dial.in_words(turned[dial.label])
            values[(dial.label or str(parameter.label)).lower()] = value
        return values

    def applied(self, result: Result, saved: Query) -> Report:
        """The report in these words, for as long as they describe the question."""
        report, blanks = result.report, self.blanks(result, saved)
        offered = answers_on_offer(report)
        lead = next(iter(self.answers), report.lead)
        if blanks is None or lead not in offered:
            return report
        answers = {
            key: replace(answer, label=_filled(self.answers.get(key, ""), blanks) or answer.label)
            for key in self.answers or report.answers
            if (answer := offered.get(key))
        }
        tables = {
            key: self._table(key, table, blanks)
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

    def _table(self, key: str, table: Table, blanks: Mapping[str, str]) -> Table:
        heading = self.tables.get(key, Heading())
        first, *others = table.columns
        table = replace(
            table,
            title=_filled(heading.title, blanks) or table.title,
            columns=[replace(first, label=heading.rows or first.label), *others],
        )
        if not _has_named_rows(table):
            return table

        def renamed(name: Cell) -> Cell:
            return _filled(self.answers.get(f"{key}: {name}", ""), blanks) or name

        return replace(
            table,
            rows=[[renamed(name), *cells] for name, *cells in table.rows],
            current_row=renamed(table.current_row),
            favourable=[*map(renamed, table.favourable)],
            row_links={renamed(name): changes for name, changes in table.row_links.items()},
        )


def answers_on_offer(report: Report) -> dict[str, Answer]:
    """The report's answers, and the first figure in each row of a short table of named rows."""
    offered = dict(report.answers)
    for key, table in report.tables.items():
        for name, value, *_ in table.rows if _has_named_rows(table) else ():
            if table.is_exact and not isinstance(value, str):
                offered[f"{key}: {name}"] = Answer(str(name), value, table.columns[1].kind)
    return offered


def _has_named_rows(table: Table) -> bool:
    return len(table.rows) <= _MOST_NAMED_ROWS and all(isinstance(r[0], str) for r in table.rows)


def _filled(text: str, blanks: Mapping[str, str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        label, one, many = blank.groups()
        value = blanks.get(label.strip().lower(), blank[0])
        value = value[:1].lower() + value[1:] if label.islower() else value
        return value if one is None else f"{value} {one if value == '1' else many}"

    return BLANK.sub(fill, text)
