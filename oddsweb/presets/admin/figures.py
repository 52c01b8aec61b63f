"""The answers and tables that a wording can choose from."""

from calculators.engine.budget import budget
from calculators.engine.refusal import Refusal
from calculators.record import Record, replace
from oddsweb.answering.asking import Result
from oddsweb.presets.rewording import answers_on_offer


class Figures(Record):
    """The calculator's own words for each, by key."""

    answers: dict[str, str]
    tables: dict[str, str]


def figures_of(result: Result) -> Figures:
    """A table that is too large to make is known by its key alone."""
    report, made = result.report, {}
    titles = {key: key for key in report.tables}
    with budget():
        for key in report.tables:
            try:
                made[key] = report.tables[key]
            except Refusal:
                continue
            titles[key] = made[key].title
        offered = answers_on_offer(replace(report, tables=made))
    return Figures({key: answer.label for key, answer in offered.items()}, titles)
