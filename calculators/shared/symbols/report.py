"""The report on any question about faces. Each calculator adds its own words and its own sweep."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from calculators.engine.exact import Ratio
from calculators.record import Record, replace
from calculators.report import Answer, Note, OnDemand, OnDemandList, Reading, Report, Step, Table
from calculators.shared.cautions import foregone, misreadings
from calculators.shared.symbols.findings import Finding, findings
from calculators.shared.symbols.question import SymbolQuestion
from calculators.shared.symbols.symbol_table import symbol_table
from calculators.shared.symbols.tables import tested_table, tests_one_value, value_table
from calculators.shared.words import abridged

_MOST_TERMS = 4
_OF_NUMBERS = ("total", "highest", "lowest", "run")


class Setting(Record):
    action: str  # "Roll 3 red and 2 green"
    outcomes: str  # what is counted: "rolls"
    counting: str  # the formula for how many of those there are
    readings: Sequence[Reading]
    sweep_key: str
    sweep: Callable[[Finding], Table]


def symbol_report(question: SymbolQuestion, setting: Setting) -> Report:
    found = findings(question)
    lead = found[0]
    given = f", given that {question.given.as_test()}" if question.given else ""
    asked = " and ".join(f"the {_asked(each).lower()}" for each in found)
    return Report(
        question=f"{setting.action}: {asked}{given}",
        answers=dict(_answers(question, found)),
        lead=lead.key,
        sentence=(f"that {lead.words}" if lead.is_event else f"on average for {lead.words}")
        + given,
        tables=_tables(question, found, setting),
        readings=setting.readings,
        notes=OnDemandList(lambda: [*_notes(question), *_cautions(question, lead, setting)]),
        working=OnDemandList(lambda: _working(question, found, setting)),
    )


def _asked(finding: Finding) -> str:
    return f"{finding.label} {'that' if finding.is_event else 'of'} {finding.words}"


def _answers(question: SymbolQuestion, found: Sequence[Finding]) -> Iterator[tuple[str, Answer]]:
    for each in found:
        label = _asked(each)
        yield each.key, Answer(label, each.figure, each.kind)
        if question.given:
            label = f"{each.label} without the condition"
            yield f"{each.key}_regardless", Answer(label, each.figure_regardless, each.kind)
    if question.given:
        yield "given", Answer("Chance of the condition", _chance_of_given(found[0]))


def _chance_of_given(finding: Finding) -> Ratio:
    return Ratio(finding.distribution.total, finding.outcomes.total)


def _tables(
    question: SymbolQuestion, found: Sequence[Finding], setting: Setting
) -> OnDemand[Table]:
    lead, last = found[0], found[-1]
    makers: dict[str, Callable[[], Table]] = {
        "symbols": partial(symbol_table, question.handful, bool(question.given)),
        setting.sweep_key: lambda: _unless_alone(setting.sweep(lead)),
    }
    if not last.is_event:
        makers["distribution"] = lambda: value_table(last.words, last.distribution)
    elif tests_one_value(last):
        makers["distribution"] = partial(tested_table, question, last)
    if question.value:
        order = ["distribution", setting.sweep_key, "symbols"]
    elif question.event:
        order = [setting.sweep_key, "distribution", "symbols"]
    else:
        order = ["symbols", "distribution", setting.sweep_key]
    return OnDemand({key: makers[key] for key in order if key in makers})


def _unless_alone(sweep: Table) -> Table:
    """One cell makes no chart."""
    if len(sweep.rows) > 1 or len(sweep.columns) > 2:
        return sweep
    return replace(sweep, chart=None, caption="No other count is within reach.")


def _cautions(question: SymbolQuestion, lead: Finding, setting: Setting) -> Iterator[Note]:
    if lead.is_event:
        whatever = "the dice show" if setting.outcomes == "rolls" else "is drawn"
        yield from foregone(lead.figure, whatever, bool(question.given))
    for parameter, condition in question.conditions.items():
        yield from misreadings(parameter, condition, is_test=parameter != "value")


def _notes(question: SymbolQuestion) -> Iterator[Note]:
    names = (name for condition in question.conditions.values() for name in condition.names)
    for name in dict.fromkeys(names):
        is_of_numbers = name.word in _OF_NUMBERS or (name.word == "count" and name.of is not None)
        rows = [row for row in question.handful.rows if name.row in ("", row.name)]
        if is_of_numbers and not any(row.faces.has_numbers for row in rows):
            yield Note(f"“{name}” is always 0 here, since it looks at faces without numbers.")


def _working(
    question: SymbolQuestion, found: Sequence[Finding], setting: Setting
) -> Iterator[Step]:
    total = found[0].outcomes.total
    is_counted = all(row.faces.is_counted for row in question.handful.rows)
    scaled = "" if is_counted else ", with the weights scaled up to whole numbers of faces"
    yield Step(
        f"Count the equally likely {setting.outcomes}{scaled}.",
        f"{setting.counting} = {abridged(total)}",
    )
    if question.given:
        yield Step(
            f"Count those in which {question.given.as_test()}.",
            f"P(given) = {_division(found[0].distribution.total, total)}",
            quotes={"given": question.given.as_test()},
        )
    for each in found:
        if not each.is_event:
            yield Step("Weigh each value by its chance, and add up.", _weighed(each))
        elif question.given:
            yield from _conditional_steps(each)
        else:
            yield Step(
                f"Count those in which {each.words}, and divide.",
                _division(each.figure.numerator, total),
                quotes={"event": each.words},
            )


def _conditional_steps(event: Finding) -> Iterator[Step]:
    both = Ratio(event.figure.numerator, event.outcomes.total)
    yield Step(
        f"Of those, count the ones in which {event.words}.",
        f"P(both) = {_division(both.numerator, both.denominator)}",
        quotes={"event": event.words},
    )
    parts = f"({abridged(both)}) / ({abridged(_chance_of_given(event))})"
    regardless = event.figure_regardless
    beside = ""
    if regardless is not None:
        beside = f"\nWithout the condition: {abridged(regardless)}"
    yield Step(
        "Divide the one by the other.",
        f"P(both) / P(given) = {parts} = {abridged(event.figure)}{beside}",
    )


def _division(part: int, whole: int) -> str:
    plain, reduced = f"{abridged(part)}/{abridged(whole)}", abridged(Ratio(part, whole))
    return plain if plain == reduced else f"{plain} = {reduced}"


def _weighed(value: Finding) -> str:
    spread = value.distribution
    terms = [
        f"{abridged(outcome)} × {abridged(spread.exactly(outcome))}"
        for outcome in spread.outcomes[:_MOST_TERMS]
    ]
    if len(spread) > _MOST_TERMS:
        terms.append("…")
    return f"{' + '.join(terms)} = {abridged(value.figure)}"
