"""The spread of a value, and how an answer moves with the number of dice or draws."""

from collections.abc import Callable, Collection

from calculators.engine.allowance import Allowance, Overdrawn
from calculators.engine.distribution import Distribution
from calculators.engine.refusal import Refusal, TooLarge
from calculators.notation.conditions.evaluation import evaluation_steps, evaluator
from calculators.notation.conditions.restating import as_value
from calculators.notation.conditions.tree import Membership, Name, is_test, truth
from calculators.notation.nodes import Call, Comparison, Node, Sum
from calculators.record import replace
from calculators.report import Changes, Column, Kind, Lines, Table
from calculators.shared.distribution_table import distribution_table
from calculators.shared.rows import caption, table_rows
from calculators.shared.symbols.findings import TABLE_STEPS, Finding
from calculators.shared.symbols.question import SymbolQuestion

CURVE_POINTS = 20
_NARROWED = "Other numbers take too long to work out at once. Set one, and the table follows."
_MOST_TESTED_VALUES = 400
_TESTED = Name("tested")
_VALUE = Column("value", "Value", Kind.NAME)


def value_table(words: str, values: Distribution, favourable: Collection[int] = ()) -> Table:
    return distribution_table(
        f"The spread of {words}", _VALUE, values, favourable=favourable, row_steps=12
    )


def tests_one_value(event: Finding) -> bool:
    return _split(truth(event.condition.root)) is not None


def tested_table(question: SymbolQuestion, event: Finding) -> Table:
    """The spread of the value in an event that `tests_one_value`. It is empty if that is costly."""
    parts = _split(truth(event.condition.root))
    assert parts
    tested, test = parts
    allowance = Allowance()
    allowance.grant(TABLE_STEPS / 4)
    reason = "It has too many values, or takes too much work, to list unless you ask for it."
    try:
        values = question.odds(tested, allowance).outcomes().given()
        if len(values) <= _MOST_TESTED_VALUES:
            holds = evaluator(test, {_TESTED: 0})
            favourable = values.where(lambda value: holds([value]), evaluation_steps(test))
            return value_table(as_value(tested), values, set(favourable.outcomes))
    except (Overdrawn, TooLarge):
        pass
    except Refusal as refusal:  # the table's own, since the event itself has been answered
        reason = refusal.message
    return replace(value_table(as_value(tested), Distribution.of({})), chart=None, caption=reason)


def _split(test: Node) -> tuple[Node, Node] | None:
    """The value that is tested, and the test with a stand-in for it."""
    match test:
        case Membership(operand):
            return operand, replace(test, operand=_TESTED)
        case Call(function, (operand,)) if not is_test(operand):
            return operand, Call(function, (_TESTED,))
        case Comparison(operands, operators):
            varying = [each for each in operands if not isinstance(each, int)]
            if len(varying) == 1:
                stand_ins = tuple(each if isinstance(each, int) else _TESTED for each in operands)
                return varying[0], Comparison(stand_ins, operators)
            if len(varying) == len(operands) == 2:
                return Sum(operands, ("-",)), Comparison((_TESTED, 0), operators)
    return None


def curve_table(
    finding: Finding, counted: Column, by: str, highest: int, asks: Callable[[int], Changes]
) -> Table:
    """How the finding moves with the first row's count. `by` ends the title: "number of dice"."""
    figures = finding.nearby(CURVE_POINTS, [1], highest)
    column = Column(finding.key, finding.label, finding.kind)
    return Table(
        f"{column.label}, by {by}",
        [counted, column],
        table_rows(figures, lambda counts: [counts[0], figures[counts]]),
        Lines([column.key]),
        caption=caption((_NARROWED, len(figures) < min(CURVE_POINTS, highest))),
        current_row=finding.odds.handful.counts[0],
        row_links={count: asks(count) for (count,) in figures},
    )
