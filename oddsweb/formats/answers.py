"""A report's answers, written out for people."""

from collections.abc import Mapping, Sequence

from calculators.record import Record
from calculators.report import Kind, Report
from oddsweb.formats.cells import charge
from oddsweb.formats.numbers import NONE, figure, other_forms, places_for
from oddsweb.formats.palette import NEUTRAL, colour

_LONGEST_FRACTION = 17


class Figure(Record):
    label: str
    text: str
    others: Sequence[str]

    @property
    def readable_others(self) -> list[str]:
        """Without a fraction too long to take in, which `show=fraction` still gives."""
        return [form for form in self.others if "/" not in form or len(form) <= _LONGEST_FRACTION]


class Share(Record):
    figure: Figure
    size: float
    colour: str


class Answers(Record):
    lead: Figure
    sentence: str
    split: Sequence[Share]
    rest: Sequence[Figure]
    figures: Mapping[str, Figure]  # all of them
    large: str  # the advice, or else the leading figure
    after_large: str

    @property
    def is_advice(self) -> bool:
        return self.large != self.lead.text

    @property
    def headline(self) -> str:
        return f"{self.large} {self.after_large}".strip()


def answers(report: Report, show: str, decimals: int | None = None) -> Answers:
    charge([[answer.value] for answer in report.answers.values()], steps=200, reduced=True)
    in_order = [report.answers[report.lead], *report.answers.values()]
    places = next((places_for(each) for each in in_order if each.kind is Kind.CHANCE), 1)
    figures = {
        key: Figure(
            answer.label,
            figure(answer, show, decimals, places),
            other_forms(answer, show, decimals),
        )
        for key, answer in report.answers.items()
    }
    sides = [key for key in report.split if key != report.tie]
    colours = {key: colour(place) for place, key in enumerate(sides)} | {report.tie: NEUTRAL}
    split = [
        Share(figures[key], round(float(report.answers[key].value or 0), 4), colours[key])
        for key in report.split
    ]
    idle = [key for key, answer in report.answers.items() if answer.is_idle]
    rest = [each for key, each in figures.items() if key not in (report.lead, *report.split, *idle)]
    rest = [*{(each.label, each.text): each for each in rest}.values()]  # an aim may repeat one
    if report.advice:  # a choice that is not open needs no figure
        rest = [each for each in rest if each.text != NONE]
    lead = figures[report.lead]
    large, after_large = _headline(report, lead, show, decimals)
    return Answers(lead, report.sentence, split, rest, figures, large, after_large)


def _headline(report: Report, lead: Figure, show: str, decimals: int | None) -> tuple[str, str]:
    advice = report.advice
    if advice is None or advice.about != report.lead:
        return lead.text, report.sentence
    if report.answers[report.lead].value is None:
        return advice.action, ""
    worth = lead.text
    if advice.unit:
        worth += f" {advice.unit.removesuffix('s') if worth in ('1', '−1') else advice.unit}"
    if advice.against is None:
        return f"{advice.action}:", f"{worth} {report.sentence}"
    rival = f"{figure(advice.against, show, decimals)} {advice.against.label}"
    return f"{advice.action}:", f"worth {worth}, against {rival}"
