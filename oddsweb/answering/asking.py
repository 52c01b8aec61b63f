"""The one way from a query to a result, for every format, the command line and presets."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from calculators.calculator import Calculator
from calculators.components import Component
from calculators.engine import limits
from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.query import Query, changed, link, read_query, write_query
from calculators.forms.question import QuestionForm
from calculators.notation.typed import quoted, tidy
from calculators.record import Record, replace
from calculators.report import Link, Note, Report, Table
from calculators.shared.words import listed
from oddsweb.answering.display import NO_TABLE, Display, DisplayForm, display_parameters
from oddsweb.answering.exploring import explored
from oddsweb.answering.inputs import (
    Parameters,
    all_parameters,
    filled_in,
    find_inputs,
    names_left_as_text,
    read_values,
    uses_inputs,
    with_inputs_kept,
)
from oddsweb.answering.placeholders import names_in
from oddsweb.answering.ranges import Range, read_variation
from oddsweb.answering.reference import particulars_of
from oddsweb.answering.rereading import Rereader
from oddsweb.answering.subject import Gone, Subject

_TRACKING = re.compile(r"(utm|mc|pk|mtm|hsa)_\w+|\w*clid|[gw]braid|igsh(id)?|ref(_src)?|si|_g[al]|")
_MOST_NAMED = 5
_MOST_DICE_DRAWN = 3

VALUES_OF_INPUTS = " Here "  # opens the sentence of a refusal that gives them


class Refusals(Exception):
    """All that is wrong with a query."""

    def __init__(self, refusals: Sequence[Refusal]) -> None:
        super().__init__(refusals)
        self.refusals = refusals


class ReadQuery(Record):
    """A query that has been read, and not yet answered."""

    form: QuestionForm[Any]
    display: DisplayForm
    inputs: Parameters
    values: Query  # of the inputs


class Result(Record):
    calculator: Calculator[Any]
    report: Report
    display: Display
    question_query: Query  # canonical, with its inputs
    display_query: Query
    filled_query: Query  # canonical, with numbers in their place
    subject: Subject  # for further questions about this one
    inputs: Parameters = {}
    query_notes: Sequence[Note] = ()  # on how the query was read
    origin: str = ""  # the site's scheme and host, where there is a site
    components: Callable[[], Iterable[Component]] = tuple
    # A preset puts its own page and its game in place of the calculator's.
    address: str = ""
    game: str = ""
    preset_title: str = ""
    rules: str = ""  # what the preset assumes, and leaves out

    @property
    def query(self) -> Query:
        return {**self.question_query, **self.display_query}

    @property
    def permalink(self) -> str:
        return link(f"/{self.calculator.name}/", self.query)

    @property
    def url(self) -> str:
        return self.origin + (self.address or self.permalink)

    @property
    def question(self) -> str:
        """In words, with each input's value. A preset has put its own labels there already."""
        if self.game or not self.inputs:
            return self.report.question
        values = [f"{name} = {', '.join(self.question_query[name])}" for name in self.inputs]
        return f"{self.report.question.rstrip('.')} ({'; '.join(values)})"

    @property
    def statement(self) -> list[str]:
        """The whole question, for whatever leaves the site: in words, and then its particulars."""
        particulars = self.rules or particulars_of(self.calculator, self.filled_query)
        if not self.calculator.can_be_explored:  # its parameters are links, which say little
            particulars = " · ".join(step.text for step in self.report.working)
        question = f"{self.display.title}: {self.question}" if self.display.title else self.question
        return [text for text in (question, " ".join(particulars.split())) if text]

    @property
    def ordinary_dice(self) -> list[Component]:
        """To draw beside the question, unless they are too many or it has other pieces too."""
        dice = [*dict.fromkeys(self.components())]
        is_few = len(dice) <= _MOST_DICE_DRAWN
        return dice if is_few and all(each.is_ordinary for each in dice) else []

    @property
    def notes(self) -> list[Note]:
        return [*self.query_notes, *self.report.notes]

    @property
    def page_title(self) -> str:
        return f"{self.game}: {self.preset_title}" if self.game else self.calculator.title

    @property
    def heading(self) -> str:
        return f"{self.display.title or self.game or self.calculator.title}: {self.table.title}"

    @property
    def table_keys(self) -> list[str]:
        """Those of the tables that are wanted, the leading one first."""
        if self.table_key == NO_TABLE:
            return []
        return [*dict.fromkeys([self.table_key, *self.report.tables])]

    @property
    def table_key(self) -> str:
        return self.display.table or next(iter(self.report.tables), NO_TABLE)

    @property
    def table(self) -> Table:
        if self.table_key == NO_TABLE:
            message = "This format shows one table, and none was asked for."
            raise Invalid(message, field="table", suggestions=[*self.report.tables])
        return self.report.tables[self.table_key]


def with_opening(calculator: Calculator[Any], query: Query) -> Query:
    """Use the worked example when the query asks nothing."""
    if query.keys() & calculator.form.parameters().keys():
        return query
    return {**read_query(calculator.opening), **query}


def read(calculator: Calculator[Any], query: Query) -> ReadQuery:
    """Check a query without answering it. Raises `Refusals`."""
    inputs = find_inputs(calculator, query)
    values, refusals = read_values(inputs, query)
    if refusals:
        raise Refusals(refusals)
    try:
        filled = filled_in(calculator, query, values)
    except Refusal as refusal:
        raise Refusals([refusal]) from refusal
    shown = {name: filled[name] for name in display_parameters(calculator) if name in filled}
    if values and sum(bool(text.strip()) for text in shown.get("vary", ())) > 1:
        pairs = zip(query["vary"], shown["vary"], strict=True)
        shown["vary"] = [_axis_text(typed, text, inputs) for typed, text in pairs]
    form, display = calculator.form(filled), DisplayForm(shown)
    if refusals := form.refusals() + display.refusals():
        raise Refusals([_with_values(each, query, values) for each in refusals])
    return ReadQuery(form, display, inputs, values)


def _axis_text(typed: str, filled: str, inputs: Parameters) -> str:
    """In a heatmap, a parameter's listed values keep their inputs: the other axis may move them."""
    with suppress(Refusal):
        variation = read_variation(tidy(filled))
        if not (isinstance(variation.values, Range) or variation.name in inputs):
            return typed
    return filled


def ask(
    calculator: Calculator[Any],
    query: Query,
    origin: str = "",
    *,
    is_adjusting: bool = False,
    subject_of: Callable[[Result], Subject] = lambda result: result.subject,
    earlier: Result | None = None,
) -> Result:
    """Call this inside a `budget`. It raises `Refusals`.

    While someone `is_adjusting` a question on the page, the table that they lead with, what they
    vary or an input that the form still sends may cease to exist. Those are then dropped without a
    word. A preset passes `subject_of`, to have its own controls and words.

    An `earlier` result from the same budget lends its report, if its question is the same. Worked
    out again with the steps that are left, that might be refused or rounded.
    """
    query = _with_names_bare(with_opening(calculator, query))
    asked = read(calculator, query)
    try:
        result = _unexplored(calculator, query, asked, origin, is_adjusting, earlier)
        earlier = result
        subject = subject_of(result)
        report = explored(subject)
        _check_table(report, result.display.table)
    except Refusal as refusal:
        if not (is_adjusting and isinstance(refusal, Gone)):
            raise Refusals([_with_values(refusal, query, asked.values)]) from refusal
        gone = ["vary", "aim"] if refusal.field == "vary" else [str(refusal.field)]
        query = changed(query, dict.fromkeys(gone))
        return ask(
            calculator, query, origin, is_adjusting=True, subject_of=subject_of, earlier=earlier
        )
    return replace(result, report=report, subject=subject)


def _with_names_bare(query: Query) -> Query:
    """In `vary=@n:1..6`, the input is named and not used."""
    if "vary" not in query:
        return query
    return changed(query, {"vary": [text.strip().removeprefix("@") for text in query["vary"]]})


def _unexplored(
    calculator: Calculator[Any],
    query: Query,
    asked: ReadQuery,
    origin: str,
    is_adjusting: bool,
    earlier: Result | None,
) -> Result:
    display, values, question = asked.display, asked.values, asked.form.question
    filled_query = asked.form.canonical()
    question_query = with_inputs_kept(calculator.form.parameters(), filled_query, query, values)
    limits.LINK_LENGTH.check(len(write_query(question_query)))
    if earlier and earlier.filled_query == filled_query:
        report = earlier.subject.report
    else:
        report = calculator.report(question)
    if calculator.opening:
        question_query = never_bare(calculator, question_query)
    question_query = {**question_query, **values}
    notes = [*_left_as_text(calculator, query, asked.inputs)] if calculator.can_be_explored else []
    if not is_adjusting:
        notes[:0] = _ignored(unknown_names(calculator, query, asked.inputs))
    return Result(
        calculator,
        report,
        display.question,
        question_query,
        with_inputs_kept(display_parameters(calculator), display.canonical(), query, values),
        filled_query,
        Subject(
            calculator,
            question_query,
            asked.inputs,
            question,
            report,
            display.question,
            Rereader(calculator),
        ),
        asked.inputs,
        notes,
        origin,
        asked.form.components,
    )


def never_bare(calculator: Calculator[Any], query: Query) -> dict[str, Sequence[str]]:
    """Spell out one default where an empty query would be taken for an opening question."""
    name, parameter = next(iter(calculator.form.parameters().items()))
    return dict(query) or changed(query, {name: parameter.default or ""})


def _with_values(refusal: Refusal, query: Query, values: Query) -> Refusal:
    """A message about a text with inputs speaks of their numbers, so say what those were."""
    texts = query.get(refusal.field or "", ())
    if refusal.index is not None:
        texts = texts[refusal.index : refusal.index + 1]
    if uses_inputs(texts, values):
        names = dict.fromkeys(name for text in texts for name in names_in(text) if name in values)
        facts = [f"@{name} is {', '.join(values[name])}" for name in names]
        refusal.message += f"{VALUES_OF_INPUTS}{listed(facts)}."
    return refusal


def _check_table(report: Report, key: str | None) -> None:
    if key not in (None, NO_TABLE) and key not in report.tables:
        keys = [*report.tables]
        message = f"This question has no table {quoted(str(key))}, only {listed(keys)}."
        raise Gone(message, field="table", suggestions=keys)


def unknown_names(calculator: Calculator[Any], query: Query, inputs: Parameters) -> list[str]:
    known = {*all_parameters(calculator), *inputs}
    return [name for name in query if name not in known and not _TRACKING.fullmatch(name)]


def _ignored(unknown: Sequence[str]) -> list[Note]:
    if not unknown:
        return []
    names = [*map(quoted, unknown)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return [Note(f"Ignored {listed(names)}: this calculator has no such parameter.")]


def _left_as_text(calculator: Calculator[Any], query: Query, inputs: Parameters) -> Iterator[Note]:
    for name in names_left_as_text(calculator, query, inputs)[:_MOST_NAMED]:
        yield Note(
            f"{quoted('@' + name)} has no value, so it is read as part of a name.",
            Link("Make it an input", {**_texts_naming(query, name), name: 1}),
        )


def _texts_naming(query: Query, name: str) -> Query:
    """As they were typed: the canonical spelling has put a count before the name."""
    return {key: texts for key, texts in query.items() if uses_inputs(texts, {name: None})}
