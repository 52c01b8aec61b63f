"""Asks the site one case, through all of its middleware, and checks what comes back."""

import signal
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.test import Client

from benchmarks.fuzz import checks
from benchmarks.fuzz.cases import Case
from benchmarks.fuzz.checks import Fault
from benchmarks.harness import ROOT
from calculators.engine.budget import Heavy, budget
from calculators.engine.refusal import Refusal
from calculators.forms.query import split_link
from oddsweb.answering.asking import Refusals, Result
from oddsweb.answering.calculator_link import calculator_link
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.formats.html.render import PARTS
from oddsweb.presets.page import PresetPage
from oddsweb.serving import responses
from oddsweb.serving.replies import Job, Reply, reply_to

PATIENCE = 2.0  # seconds of CPU time for a reply
HANG = 15.0  # after which it is interrupted
_WITH_EVERY_TABLE = ("json", "xlsx", "page")


@dataclass(frozen=True)
class Outcome:
    case: Case
    is_answered: bool = False
    seconds: float = 0  # of CPU time, for the reply
    fault: str = ""  # its kind
    details: str = ""
    is_passed_over: bool = False


@dataclass(frozen=True)
class _Asked:
    page: CalculatorPage
    result: Result
    is_data: bool


class _Hang(BaseException):
    """Not an `Exception`, so that nothing in the site can catch it."""


class _PassedOver(BaseException):
    """Nor is this."""


@contextmanager
def guarded(seconds: float = HANG) -> Iterator[None]:
    """Turns any exception, or so many seconds of CPU time, into a `Fault`."""

    def interrupt(*_: object) -> None:
        raise _Hang

    before = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except Fault:
        raise
    except _Hang as hang:
        raise Fault("hang", f"still going after {seconds:g} s, {_place(hang)}") from hang
    except Exception as error:
        raise Fault("exception", f"{error!r:.200} {_place(error)}") from error
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _place(error: BaseException) -> str:
    """The innermost line of the project's own."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if (
            path.is_relative_to(ROOT)
            and "site-packages" not in path.parts
            and frame.name != "interrupt"
        ):
            return f"at {path.relative_to(ROOT)}:{frame.lineno}"
    return ""


def try_case(case: Case, client: Client, patience: float = PATIENCE) -> Outcome:
    status, seconds = 0, 0.0
    try:
        status, seconds, asked = _reply(case, client)
        if seconds > patience:  # a first use imports things, and a crowded machine is slower
            seconds = min(seconds, _reply(case, client)[1])
        if seconds > patience:
            raise Fault("slow", f"{seconds:.1f} s for a {status}")
        if status == 200:
            with guarded():
                _check_result(asked[-1], case.format)
    except _PassedOver:
        return Outcome(case, is_passed_over=True)
    except Fault as fault:
        return Outcome(case, status == 200, seconds, fault.kind, fault.details)
    return Outcome(case, status == 200, seconds)


def _reply(case: Case, client: Client) -> tuple[int, float, list[_Asked]]:
    dispatch = partial(_dispatch, heavy_after=case.heavy_after)
    with guarded(), _watching(case.path) as asked, patch.object(responses, "dispatch", dispatch):
        start = time.process_time()
        response = client.get(case.link, headers=case.headers)
        seconds = time.process_time() - start
    status = response.status_code
    checks.check_reply(status, response.content, case.format, is_page=case.format in PARTS)
    return status, seconds, asked


def _dispatch(job: Job, heavy_after: float) -> Reply:
    try:
        return reply_to(job, heavy_after)
    except Heavy:
        raise _PassedOver from None


@contextmanager
def _watching(path: str) -> Iterator[list[_Asked]]:
    """Keeps the results of the page at `path`, since no format says which figures are chances."""
    asked: list[_Asked] = []

    def watched(ask: Callable[..., Result]) -> Callable[..., Result]:
        def keeping(page: CalculatorPage, *arguments: Any, **options: Any) -> Result:
            result = ask(page, *arguments, **options)
            if page.path == path:
                asked.append(_Asked(page, result, options["is_data"]))
            return result

        return keeping

    with ExitStack() as stack:
        for kind in (CalculatorPage, PresetPage):
            stack.enter_context(patch.object(kind, "ask", watched(kind.ask)))
        yield asked


def _check_result(asked: _Asked, format: str) -> None:
    """A part that the format did not need may still be refused, and is then passed over."""
    result, report = asked.result, asked.result.report
    error = 0.0
    with suppress(Refusal):
        checks.check_answers(report)
        error = max(answer.error for answer in report.answers.values())
    for key in result.table_keys[: None if format in _WITH_EVERY_TABLE else 1]:
        with suppress(Refusal):
            checks.check_table(key, report.tables[key], error)
    with budget(), suppress(Refusal):
        _check_permalink(asked)
    if result.address:
        with budget(), suppress(Refusal):
            _check_link_to_calculator(asked)


def _check_permalink(asked: _Asked) -> None:
    first = asked.result
    link = first.address or first.permalink
    again = _ask_again(asked.page, link, asked.is_data)
    if (again.address or again.permalink) != link:
        raise Fault("permalink", f"{link} leads on to {again.address or again.permalink}")
    checks.check_same_answers(first.report.answers, again.report.answers, link)
    if first.display.vary and first.table_keys:
        checks.check_same_table(first.table, again.table, link)


def _check_link_to_calculator(asked: _Asked) -> None:
    """A preset also links to the same question in its calculator."""
    first = asked.result
    link = calculator_link(first)
    plain = _ask_again(CalculatorPage(first.calculator.name), link, asked.is_data)
    checks.check_same_answers(first.subject.report.answers, plain.report.answers, link)
    checks.check_same_answers(plain.subject.repeated, first.subject.repeated, link)


def _ask_again(page: CalculatorPage, link: str, is_data: bool) -> Result:
    try:
        return page.ask(split_link(link)[1], "", is_adjusting=False, is_data=is_data)
    except (Refusals, Refusal) as refused:
        raise Fault("permalink", f"{link} is refused: {refused}") from refused
