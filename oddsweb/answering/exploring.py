"""Adds to any report what `vary`, `aim`, `tries`, `reach` and `table=improvements` ask for."""

from collections.abc import Callable
from functools import partial

from calculators.record import replace
from calculators.report import Answer, OnDemand, Report, Table, joined
from oddsweb.answering import varying
from oddsweb.answering.improving import IMPROVEMENTS, improvements
from oddsweb.answering.subject import Subject


def explored(subject: Subject) -> Report:
    """The subject's report in its page's words. Nothing further is asked until it is read."""
    display = subject.display
    report = subject.worded(_with_repeats(subject, _with_improvements(subject)))
    if display.of:
        subject.key_for(display.of)
    answers: dict[str, Callable[[], Answer]] = {}
    tables: dict[str, Callable[[], Table]] = {}
    if display.vary:
        varying.check(subject)
        tables["varied"] = partial(varying.varied, subject)
    if display.aim:
        varying.check_aim(subject, display.aim)
        answers["aim"] = partial(varying.aimed, subject, display.aim)
    if subject.repeat:
        tables["by_tries"] = subject.repeat.table  # which a preset's own tables then overrule
        answers |= {
            key: partial(subject.repeated.__getitem__, key)
            for key in subject.repeated
            if key not in report.answers
        }
    if not tables:
        return report
    return replace(
        report,
        answers=joined(report.answers, OnDemand(answers)),
        tables=joined(OnDemand(tables), report.tables),
    )


def _with_repeats(subject: Subject, report: Report) -> Report:
    """Added before a preset's wording too, which may lead with them."""
    if subject.repeat is None:
        return report
    return replace(
        report,
        answers=joined(report.answers, subject.repeated, report.answers),
        tables=joined(report.tables, OnDemand({"by_tries": subject.repeat.table})),
    )


def _with_improvements(subject: Subject) -> Report:
    """It stands second where the calculator names moves of its own. Elsewhere it is asked for."""
    report = subject.report
    if not (subject.calculator.moves or subject.display.table == IMPROVEMENTS):
        return report
    makers = [(key, partial(report.tables.__getitem__, key)) for key in report.tables]
    makers.insert(1, (IMPROVEMENTS, partial(improvements, subject)))
    return replace(report, tables=OnDemand(dict(makers)))
