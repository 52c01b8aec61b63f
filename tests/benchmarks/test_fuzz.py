"""A seeded share of the fuzzer's run, and proof that each of its checks can fail."""

import os
import signal
from fractions import Fraction
from functools import partial
from itertools import count
from zlib import crc32

import pytest

from benchmarks.fuzz import running, trial
from benchmarks.fuzz.cases import Case, case_for
from benchmarks.fuzz.starts import families
from benchmarks.fuzz.trial import Outcome, try_case
from calculators.engine import limits
from calculators.forms.query import read_query
from calculators.forms.question import QuestionForm
from calculators.record import replace
from calculators.report import Answer
from calculators.rolls.seafall import app
from oddsweb.answering.inputs import all_parameters
from oddsweb.formats import FORMATS, as_json
from oddsweb.formats.html.render import PARTS

SEAFALL = Case("seafall", "/seafall/", "?dice=6&need=5", "json")
DEAR_STEPS = 300_000


def share_of(family, client):
    """Seeds of its own for each calculator, until enough are answered: fewer where that is dear."""
    wanted = 2 if family.bare.keys.steps > DEAR_STEPS else 13
    first, outcomes = crc32(family.page.name.encode()), []
    for seed in range(first, first + 100):
        case = case_for(seed, [family], bold_share=0, heavy_share=0)
        outcomes.append(try_case(case, client, trial.HANG))
        if sum(each.is_answered for each in outcomes) == wanted:
            return outcomes
    pytest.fail(f"Too few of the questions for {family.page.name} are answered.")


@pytest.mark.usefixtures("bundled_games")
def test_a_share_of_the_run_finds_no_fault_in_any_calculator(client):
    outcomes = [outcome for family in families() for outcome in share_of(family, client)]
    assert [each for each in outcomes if each.fault] == []

    answered = [each.case for each in outcomes if each.is_answered]
    assert len(outcomes) * 0.45 < len(answered) < len(outcomes)
    assert "compare" in {case.calculator for case in answered}
    features = {feature for case in answered for feature in case.features}
    assert features >= {"preset", "inputs", "vary", "tries", "mangled"}


@pytest.mark.django_db
def test_seeds_replay_and_cover_every_parameter_and_format():
    seafall = families(["seafall"])
    cases = [case_for(seed, seafall) for seed in range(1500)]
    assert cases[70:80] == [case_for(seed, seafall) for seed in range(70, 80)]
    assert {case.format for case in cases} == {*FORMATS, *PARTS}
    names = {name for case in cases for name in read_query(case.query[1:])}
    assert names >= all_parameters(app.CALCULATOR).keys() - {"comparison"}


def test_heavy_work_is_passed_over_only_where_the_case_says_so(client):
    assert try_case(SEAFALL, client).is_answered
    assert try_case(replace(SEAFALL, heavy_after=10), client).is_passed_over


def fault_with(monkeypatch, client, spoil, **options):
    """What the fuzzer finds once `spoil` has been at each of SeaFall's reports."""
    honest = app.CALCULATOR.report
    spoiled = replace(app.CALCULATOR, report=lambda question: spoil(honest(question)))
    monkeypatch.setattr(app, "CALCULATOR", spoiled)
    return try_case(SEAFALL, client, **options).fault


def with_answer(report, key, answer):
    return replace(report, answers={**report.answers, key: answer})


def with_rows(report, change):
    key = next(key for key, table in report.tables.items() if table.distribution)
    table = replace(report.tables[key], rows=change([*report.tables[key].rows]))
    return replace(report, tables={**report.tables, key: table})


def with_sunk_off_by(report, gap, error):
    sunk = Answer("Sunk", float(report.answers["sunk"].value) + gap, error=error)
    return with_answer(report, "sunk", sunk)


SPOILERS = [
    ("", lambda report: report),
    ("exception", lambda report: 1 / 0),
    ("range", lambda report: with_answer(report, "odd", Answer("Odd", Fraction(7, 6)))),
    ("range", lambda report: with_answer(report, "odd", Answer("Odd", -1e-17))),
    ("range", lambda report: with_rows(report, lambda rows: [*rows, [9, 0, 0, 2]])),
    ("sum", lambda report: with_answer(report, "sunk", Answer("Sunk", Fraction(1, 2)))),
    ("sum", lambda report: with_sunk_off_by(report, 1e-6, error=1e-7)),
    ("", lambda report: with_sunk_off_by(report, 1e-6, error=2e-6)),
    ("sum", lambda report: with_rows(report, lambda rows: rows[:2] + rows[3:])),
    ("shape", lambda report: with_rows(report, lambda rows: rows + rows[:1])),
    ("shape", lambda report: with_rows(report, lambda rows: [*rows, [9, 0, 0, 1, 1]])),
]


@pytest.mark.parametrize(("fault", "spoil"), SPOILERS)
def test_a_spoiled_report_is_found(monkeypatch, client, fault, spoil):
    monkeypatch.setattr(as_json, "render", lambda result: b'{"answers": {}}')
    assert fault_with(monkeypatch, client, spoil) == fault


def test_an_answer_that_does_not_repeat_is_found(monkeypatch, client):
    turns = count(2)

    def unsteady(report):
        return with_answer(report, "odd", Answer("Odd", Fraction(1, next(turns))))

    assert fault_with(monkeypatch, client, unsteady) == "permalink"


@pytest.mark.parametrize("canonical", [{"dice": ["6"]}, {"dice": ["many"]}])
def test_a_permalink_that_loses_the_question_is_found(monkeypatch, client, canonical):
    monkeypatch.setattr(QuestionForm, "canonical", lambda form: canonical)
    assert try_case(SEAFALL, client).fault == "permalink"


def test_another_status_and_a_broken_file_are_found(monkeypatch, client):
    assert try_case(replace(SEAFALL, path="/nowhere/"), client).fault == "status"
    monkeypatch.setattr(as_json, "render", lambda result: b'{"answers": ')
    assert try_case(SEAFALL, client).fault == "body"


def test_a_slow_reply_and_a_hang_are_found(monkeypatch, client):
    def forever(report):
        while True:
            pass

    assert try_case(SEAFALL, client, patience=0).fault == "slow"
    monkeypatch.setattr(trial, "guarded", partial(trial.guarded, 0.05))
    assert fault_with(monkeypatch, client, forever) == "hang"


@pytest.mark.filterwarnings("ignore:This process.*is multi-threaded")
def test_a_run_is_held_to_its_memory_and_outlives_a_death():
    def make(seed):
        if seed == 2:
            bytearray(limits.WORKER_MEGABYTES.most * 2**20)
        return replace(SEAFALL, query=f"?dice={seed}")

    def attempt(case):
        if case.query == "?dice=1":
            os.kill(os.getpid(), signal.SIGKILL)
        return Outcome(case)

    outcomes = [*running.outcomes(range(4), make, attempt)]
    assert [each.fault for each in outcomes] == ["", "death", "exception", ""]
    assert outcomes[1].case.query == "?dice=1"
    assert "MemoryError" in outcomes[2].details
