"""What the report says differently for a roll in stages."""

from collections.abc import Iterator, Mapping
from functools import partial

from calculators.engine.exact import Ratio
from calculators.engine.refusal import Invalid
from calculators.engine.tails import clamped
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import Face
from calculators.notation.hands import can_show
from calculators.notation.typed import quoted
from calculators.record import replace
from calculators.report import (
    Answer,
    Cell,
    Kind,
    Note,
    OnDemand,
    OnDemandList,
    Report,
    Step,
    Table,
    joined,
)
from calculators.rolls.custom.odds import StagedQuestion
from calculators.rolls.custom.words import staged_words
from calculators.shared.cautions import foregone
from calculators.shared.rows import table_rows
from calculators.shared.symbols.followed_symbols import followed_symbol_table
from calculators.shared.symbols.report import Setting, symbol_report

EXPLOSION_ERROR = 1e-12  # a million times the chance of a chain that is cut short


def staged_report(question: StagedQuestion, setting: Setting) -> Report:
    story = staged_words(question.handful.rows, question.stages)
    setting = replace(
        setting,
        action=f"{story}. In the end",
        counting="The ways that the dice and their steps can go, in equal shares",
    )
    plain = _plain_report(question, setting)
    method = Step(
        f"{story}. Follow every outcome through in that order, merging those that end alike.",
        quotes={"step": story},
    )
    symbols = partial(followed_symbol_table, question, "after the steps")
    report = replace(
        plain,
        tables=joined(plain.tables, OnDemand({"symbols": symbols})),
        notes=OnDemandList(lambda: [*plain.notes, *_notes(question)]),
        working=OnDemandList(lambda: [method, *plain.working]),
    )
    if question.is_exact:
        return report
    return replace(
        report,
        answers=_with_errors(report.answers),
        tables=OnDemand({key: partial(_inexact, report.tables, key) for key in report.tables}),
        notes=OnDemandList(lambda: [note for note in report.notes if not _is_foregone(note)]),
        working=[method],
    )


def _plain_report(question: StagedQuestion, setting: Setting) -> Report:
    try:
        return symbol_report(question, setting)
    except Invalid as refusal:
        if question.is_exact or refusal.field != "given" or isinstance(refusal, DividesByZero):
            raise
        raise Invalid(
            "This cannot happen, or takes a chain of explosions that is too rare to follow.",
            field="given",
        ) from None


def _is_foregone(note: Note) -> bool:
    """What never happens in the chains that are followed may still happen in a longer one."""
    return note in [*foregone(0), *foregone(1)]


def _with_errors(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    """An error grows with the answer, and as `given` gets rarer."""
    error = EXPLOSION_ERROR
    if "given" in answers:
        error /= max(float(answers["given"].value or 0), EXPLOSION_ERROR)
    return {key: _with_error(answer, error) for key, answer in answers.items()}


def _with_error(answer: Answer, error: float) -> Answer:
    value = answer.value
    if answer.kind is Kind.CHANCE and isinstance(value, Ratio):
        value = clamped(value, may_hold=True, may_fail=True)
    return replace(answer, value=value, error=error * max(1, abs(float(value or 0))))


def _inexact(tables: Mapping[str, Table], key: str) -> Table:
    """No chance is 0 or 1, since a chain that was cut short might have changed that."""
    table = tables[key]
    kinds = [column.kind for column in table.columns]
    rows = table_rows(
        table.rows, lambda row: [*map(_unsure, row, kinds)], steps_each=5 * len(kinds)
    )
    return replace(table, rows=rows, is_exact=False)


def _unsure(cell: Cell, kind: Kind) -> Cell:
    if kind is Kind.CHANCE and isinstance(cell, Ratio) and cell.numerator in (0, cell.denominator):
        return clamped(cell, may_hold=True, may_fail=True)
    return cell


def _notes(question: StagedQuestion) -> Iterator[Note]:
    if not question.is_exact:
        yield Note(
            "Explosions are followed until a longer chain has a chance below 1e-18, so nothing is "
            "shown as 0% or 100%."
        )
    if passed_over := next(_faces_passed_over(question), None):
        named, other = (quoted(str(face)) for face in passed_over)
        yield Note(f"A step takes whole faces: {named} does not include {other}.")
    for name in dict.fromkeys(_names_past_own_row(question)):
        yield Note(f"In a step, {quoted(str(name))} also counts the rows that were rolled before.")


def _names_past_own_row(question: StagedQuestion) -> Iterator[Name]:
    """Names in a step that could be taken to mean its own dice, but look at earlier ones too."""
    rows = question.handful.rows
    for stage in question.stages:
        sides = rows[: stage.rows.start], rows[stage.rows.start : stage.rows.stop]
        formulas = (formula for placed in stage.steps for formula in placed.step.formulas)
        for name in (name for formula in formulas for name in formula.names):
            if all(any(can_show(row, name) for row in side) for side in sides):
                yield name


def _faces_passed_over(question: StagedQuestion) -> Iterator[tuple[Face, Face]]:
    """Each face that a step names, with one that it leaves though it shows the same and more."""
    for placed in (placed for stage in question.stages for placed in stage.steps):
        lists = [question.handful.rows[place].faces for place in placed.rows]
        faces = [e.content for each in lists for e in each.entries if isinstance(e.content, Face)]
        for other in (face for face in faces if not placed.step.takes(face)):
            parts = [Face(other.number), *(Face(None, {name: 1}) for name in other.symbols)]
            yield from ((part, other) for part in parts if placed.step.takes(part))
