"""A report in a preset's words, for as long as they describe the question."""

from collections.abc import Iterator, Mapping
from functools import partial

from calculators.engine.exact import as_float
from calculators.forms.ticks import Ticks
from calculators.record import replace
from calculators.report import (
    COLUMN,
    ROW,
    Answer,
    Board,
    Cell,
    Heatmap,
    Lines,
    OnDemand,
    Report,
    Step,
    Table,
)
from oddsweb.answering.asking import Result
from oddsweb.answering.changing import changed_question
from oddsweb.answering.improving import is_step
from oddsweb.answering.placeholders import renamed
from oddsweb.presets.blanks import BEST, Value, blanks, filled
from oddsweb.presets.saved import SavedQuestion
from oddsweb.presets.wording import Heading

_MOST_NAMED_ROWS = 6


def reworded(result: Result, saved: SavedQuestion, title: str = "") -> Report:
    """For people: only the preset's own answers and tables."""
    report, wording, values = result.report, saved.wording, blanks(saved, result)
    if values is None:
        return report
    labels = {each.key: each.label for each in wording.answers} or dict.fromkeys(report.answers, "")
    answers = {
        key: replace(answer, label=filled(label, values) or answer.label)
        for key, label in labels.items()
        if (answer := find_answer(report, key))
    }
    lead = wording.answers[0].key if wording.answers else report.lead
    if lead not in answers:
        return report
    if f"{{{BEST}}}" in wording.sentence:
        lead = max(answers, key=lambda key: as_float(answers[key].value or 0))
        values[BEST] = Value(answers[lead].label)
    usual = report.sentence if lead == report.lead else f"· {answers[lead].label}"
    keys = _table_keys(result, saved) or [*report.tables]
    return replace(
        report,
        question=_question(result, saved, title, values),
        answers=answers,
        lead=lead,
        sentence=filled(wording.sentence, values) or usual,
        split=report.split if answers.keys() >= set(report.split) else (),
        tables=OnDemand({key: partial(_table, result, saved, key, values) for key in keys}),
        working=[_step(step, result, saved, values) for step in report.working],
    )


def as_data(result: Result, saved: SavedQuestion, title: str = "") -> Report:
    """For programs: every answer and table of the calculator, with the preset's table first."""
    report, values = result.report, blanks(saved, result)
    if values is None:
        return report
    keys = dict.fromkeys([*_table_keys(result, saved), *report.tables])
    return replace(
        report,
        question=_question(result, saved, title, values),
        tables=OnDemand({key: partial(report.tables.__getitem__, key) for key in keys}),
    )


def answers_on_offer(report: Report) -> dict[str, Answer]:
    """The report's answers, and the first figure in each row of a short table of named rows."""
    offered = dict(report.answers)
    for key, table in report.tables.items():
        offered |= _row_answers(key, table)
    return offered


def find_answer(report: Report, key: str) -> Answer | None:
    table_key, colon, _ = key.partition(": ")
    if colon and table_key in report.tables:
        return dict(_row_answers(table_key, report.tables[table_key])).get(key)
    return report.answers.get(key)


def _row_answers(key: str, table: Table) -> Iterator[tuple[str, Answer]]:
    if not (table.is_exact and _has_named_rows(table)):
        return
    for name, value, *_ in table.rows:
        if not isinstance(value, str) and not is_step(name):
            yield f"{key}: {name}", Answer(str(name), value, table.columns[1].kind)


def _has_named_rows(table: Table) -> bool:
    names = [row[0] for row in table.rows if not is_step(row[0])]
    return len(names) <= _MOST_NAMED_ROWS and all(isinstance(name, str) for name in names)


def _question(result: Result, saved: SavedQuestion, title: str, values: Mapping[str, Value]) -> str:
    """The title, then each control. Those in a group or a fold are left out while they are 0."""
    if not saved.wording.controls and not saved.inputs:
        return result.report.question
    groups: dict[str, list[str]] = {}
    for name, control in saved.controls.items():
        setting = saved.setting(name, result.question_query)
        is_idle = setting == ["0"] and not control.options and (control.group or control.folded)
        if not setting or is_idle:
            continue
        words = values[f"@{name}"].words
        if isinstance(saved.readers[name], Ticks):
            words = ", ".join(setting)  # a sentence wants "6 or 8", but open tiles are all open
        groups.setdefault(control.group, []).append(f"{saved.label(name)}: {words}")
    parts = [
        f"{group} ({'; '.join(facts)})" if group else ". ".join(facts)
        for group, facts in groups.items()
    ]
    opening = title if title.endswith(("?", ".", "!")) or not title else f"{title}."
    return f"{opening} {'. '.join(parts)}".strip()


def _step(step: Step, result: Result, saved: SavedQuestion, values: Mapping[str, Value]) -> Step:
    """The working, with the game's words or the inputs' labels where it quotes a formula."""
    labels = {name: f"{saved.label(name)} ({values[f'@{name}'].words})" for name in saved.inputs}
    text = step.text
    for parameter, words in step.quotes.items():
        if parameter in saved.wording.phrases:
            phrase = filled(saved.wording.phrases[parameter], values)
        elif parameter in saved.formulas:
            phrase = renamed(" ".join(result.question_query[parameter]), labels)
        else:
            continue
        before, _, after = text.rpartition(words)
        text = before + phrase + after
    return replace(step, text=text)


def _table_keys(result: Result, saved: SavedQuestion) -> list[str]:
    chosen = [heading.key for heading in saved.wording.tables]
    if chosen and result.display.table:
        chosen.append(result.display.table)
    return [key for key in dict.fromkeys(chosen) if key in result.report.tables]


def _table(result: Result, saved: SavedQuestion, key: str, values: Mapping[str, Value]) -> Table:
    table = _within_reach(result, saved, result.report.tables[key])
    heading = next((each for each in saved.wording.tables if each.key == key), Heading(key=key))
    first, *others = table.columns
    table = replace(
        table,
        title=filled(heading.title, values) or table.title,
        columns=[replace(first, label=heading.rows or first.label), *others],
    )
    if isinstance(table.chart, Heatmap):
        across = _label_of_count(saved, table.chart.across) or table.chart.across
        table = replace(table, chart=replace(table.chart, across=across))
    if not _has_named_rows(table):
        return table
    labels = {each.key: each.label for each in saved.wording.answers}

    def row_name(name: Cell) -> Cell:
        return filled(labels.get(f"{key}: {name}", ""), values) or name

    # Following a row that is itself an answer would compare the wrong things under its heading.
    is_compared = any(answer.startswith(f"{key}: ") for answer in labels)
    links = {} if is_compared else table.row_links
    return replace(
        table,
        rows=[[row_name(name), *cells] for name, *cells in table.rows],
        current_row=row_name(table.current_row),
        favourable=[*map(row_name, table.favourable)],
        row_links={row_name(name): changes for name, changes in links.items()},
    )


def _label_of_count(saved: SavedQuestion, die: str) -> str:
    """That of the control which says how many of this die are rolled, if there is one."""
    rows = saved.query.get("die", ())
    labels = {name: saved.label(name) for name in saved.controls}
    for name, label in labels.items():
        if any(row.startswith(f"@{name} {die}:") for row in rows):
            is_repeated = [*labels.values()].count(label) > 1
            return f"{saved.controls[name].group}: {label}" if is_repeated else label
    return ""


def _rows_within_reach(result: Result, saved: SavedQuestion, table: Table) -> Table:
    links = {
        name: changes
        for name, changes in table.row_links.items()
        if saved.settings(changed_question(result, changes)) is not None
    }
    if len(links) < 2:  # no control moves along this curve
        return table
    return replace(table, rows=[row for row in table.rows if row[0] in links], row_links=links)


def _within_reach(result: Result, saved: SavedQuestion, table: Table) -> Table:
    """A heatmap, curve or board without the cases that the game's controls cannot show."""
    chart, (first, *columns) = table.chart, table.columns
    if isinstance(chart, Board):
        taps = [tap for tap in chart.taps if tap.asks.keys() <= {*saved.controls, *saved.formulas}]
        return replace(table, chart=replace(chart, taps=taps))
    has_own_controls = any(each.kind for each in saved.controls.values()) or saved.inputs
    if isinstance(chart, Lines) and table.row_links and has_own_controls:
        return _rows_within_reach(result, saved, table)
    if not isinstance(chart, Heatmap) or not has_own_controls:
        return table
    tapped = changed_question(result, chart.asks)

    def can_reach(row: Cell, column: str | None) -> bool:
        query = {
            name: [text.replace(ROW, str(row)).replace(COLUMN, str(column)) for text in texts]
            for name, texts in tapped.items()
        }
        return saved.settings(query) is not None

    places = [n for n, each in enumerate(columns, 1) if can_reach(table.current_row, each.key)]
    rows = [row for row in table.rows if can_reach(row[0], table.current_column)]
    if not (places and rows):
        return table
    return replace(
        table,
        columns=[first, *(table.columns[place] for place in places)],
        rows=[[row[0], *(row[place] for place in places)] for row in rows],
    )
