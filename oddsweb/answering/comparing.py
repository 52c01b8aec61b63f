"""A comparison is a calculator whose question is a list of links, so it has every format."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from calculators.calculator import Calculator, Example
from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.forms.parameters import Choice, Parsed
from calculators.forms.query import write_query
from calculators.forms.question import QuestionForm
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.report import Answer, Note, OnDemand, OnDemandList, Report, Step, Table
from calculators.shared.words import listed
from oddsweb.answering import comparison_tables as tables
from oddsweb.answering.asking import Result
from oddsweb.answering.crossing import grid_offer
from oddsweb.answering.ranges import Variation, read_variation
from oddsweb.answering.subject import Subject
from oddsweb.answering.variants import Asker, VariantLinks, VariantNames, ask_variants

NAME = "compare"
_OPENING = write_query(
    {"q": [f"/sums/?roll={roll}&target=9&view=at_least" for roll in ("2d6", "d12")]}
)


class Links(Record):
    links: Sequence[str]
    names: Sequence[str]
    of: str | None
    best: str | None
    vary: Variation | None


class CompareForm(QuestionForm[Links]):
    q = VariantLinks("Questions", "Links to calculators or presets, at least two.")
    name = VariantNames("Names", "One for each question. Without one, what differs names it.")
    of = Parsed("Answer to compare", "Its key. Empty means each link's own.", parse=str.lower)
    best = Choice(
        "Best is",
        "Empty means the highest, but the lowest of a wait.",
        choices={"highest": "Highest", "lowest": "Lowest"},
    )
    vary = Parsed("Vary", "A control and its values, as in need:10..40.", parse=read_variation)

    def build(self, **values: Any) -> Links:
        links, names = values["q"], values["name"]
        if len(names) > len(links):
            raise Invalid("There are more names than questions.", field="name")
        pairs = [pair for pair in zip_longest(links, names, fillvalue="") if pair[0]]
        if len(pairs) < 2:
            raise Invalid(f"Give from 2 to {limits.VARIANTS.most} questions.", field="q")
        links, names = zip(*pairs, strict=True)
        return Links(links, names, values["of"], values["best"], values["vary"])


class ComparisonReport(Report):
    comparison: tables.Comparison | None = None


def comparison_of(result: Result) -> tables.Comparison | None:
    report = result.subject.report
    return report.comparison if isinstance(report, ComparisonReport) else None


def results_of(result: Result) -> list[Result]:
    """Those of a comparison's variants, or else the result itself."""
    comparison = comparison_of(result)
    return [each.result for each in comparison.variants] if comparison else [result]


def subjects_of(result: Result) -> list[Subject]:
    return [each.subject for each in results_of(result)]


def comparer(asker: Asker) -> Calculator[Links]:
    return Calculator(
        name=NAME,
        title="Compare",
        summary="Any questions side by side: which is best, and what differs?",
        form=CompareForm,
        report=partial(_report, asker),
        examples=[Example("2d6 or a d12, to roll 9 or more?", _OPENING)],
        position=1_000,
        opening=_OPENING,
        can_be_explored=False,
    )


def _report(asker: Asker, question: Links) -> Report:
    variants = ask_variants(asker, question.links, question.names, question.of, question.vary)
    comparison = tables.Comparison(variants, question.best, question.vary)
    comparison.check()
    answers = {
        f"q_{number}": Answer(each.name, each.answer.value, each.answer.kind, each.answer.error)
        for number, each in enumerate(variants, 1)
    }
    best = comparison.best_places([each.answer.value for each in variants])
    makers: dict[str, Callable[[], Table]] = {"compared": comparison.by_variant}
    if question.vary:
        makers = {"compared": comparison.by_value, "variants": comparison.by_variant}
    if any(each.subject.value_key for each in variants):
        makers["distributions"] = comparison.distributions
    makers["differences"] = comparison.differences
    return ComparisonReport(
        question=f"Compare {listed([each.name for each in variants])}",
        answers=answers,
        lead=[*answers][best[0] if best else 0],
        sentence=_sentence(comparison, best),
        tables=OnDemand(makers),
        notes=OnDemandList(lambda: _notes(comparison, question)),
        working=[Step(f"{each.name}: {'. '.join(each.result.statement)}") for each in variants],
        comparison=comparison,
    )


def _sentence(comparison: tables.Comparison, best: Sequence[int]) -> str:
    variants = comparison.variants
    if not best:
        return f"for {variants[0].name} ({variants[0].answer.label})"
    names = listed([variants[place].name for place in best])
    end = "lowest" if comparison.is_lowest_best else "highest"
    verdict = "which tie" if len(best) > 1 else f"the {end}"
    return f"for {names}, {verdict} ({variants[best[0]].answer.label})"


def _notes(comparison: tables.Comparison, question: Links) -> Iterator[Note]:
    offer = grid_offer(comparison.variants, question.links, question.names)
    if offer and not question.vary:
        yield offer
    if not comparison.is_of_one_kind:
        yield Note("Some of these answers are chances and some are not, so none is the best.")
    if comparison.variation and (fixed := comparison.unvaried):
        yield Note(f"No {quoted(comparison.variation.name)} to vary in {listed(fixed)}.")
    rules = dict.fromkeys(each.result.rules for each in comparison.variants)
    yield from map(Note, filter(None, rules))
