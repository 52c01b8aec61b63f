"""The tables of totals, for one roll and for several."""

from collections.abc import Collection, Sequence
from itertools import combinations

from calculators.engine import tails
from calculators.notation.rolls import Roll
from calculators.record import replace
from calculators.report import Bars, Cell, Column, Kind, Lines, Table
from calculators.rolls.sums.odds import Odds, Question, versus
from calculators.shared.distribution_table import distribution_table
from calculators.shared.rows import caption, table_rows

TOTAL = Column("total", "Total", Kind.NAME)
TITLES = {
    "exactly": "Chance of each total",
    "at_least": "Chance of each total or more",
    "at_most": "Chance of each total or less",
}
LONGEST_NAME = 30  # characters
MOST_BARS = 60  # side by side; beyond that, lines are clearer


def names(rolls: Sequence[Roll]) -> list[str]:
    """Short enough for a heading, and numbered where two would be the same."""
    texts = [_shortened(str(roll)) for roll in rolls]
    return [text if texts.count(text) == 1 else f"{text} #{n}" for n, text in enumerate(texts, 1)]


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_NAME:
        return text
    return f"{text[: LONGEST_NAME - 1]}…"


def distribution(
    question: Question,
    odds: Odds,
    name: str,
    given: str = "",
    favourable: Collection[Cell] = (),
    colour: int = 0,
) -> Table:
    totals = chances = None
    if not odds.is_exact:
        totals, chances = _worth_listing(odds, question.target), odds.in_every_view
    is_cut = totals is not None and len(totals) < len(odds.totals)
    table = distribution_table(
        f"{TITLES[question.view]} on {name}{given}",
        TOTAL,
        odds.totals,
        outcomes=totals,
        chances=chances,
        view=question.view,
        current=question.target,
        favourable=favourable,
        caption=caption(("Totals too far out to matter are left off.", is_cut)),
        is_exact=odds.is_exact,
    )
    return replace(table, chart=Bars([question.view], colours=[colour]))


def comparison(question: Question, all_odds: Sequence[Odds]) -> Table:
    totals = sorted({n for odds in all_odds for n in _worth_listing(odds, question.target)})
    columns = _roll_columns(question)
    chances = [odds.viewed(question.view) for odds in all_odds]
    rows = table_rows(
        totals,
        lambda total: [total, *(chance(total) for chance in chances)],
        steps_each=50 * len(all_odds),
        bits=2 * sum(odds.totals.bits for odds in all_odds),
    )
    chart = Bars if len(totals) * len(columns) <= MOST_BARS else Lines
    return Table(
        TITLES[question.view],
        [TOTAL, *columns],
        rows,
        chart([column.key for column in columns]),
        current_row=question.target,
        is_exact=all(odds.is_exact for odds in all_odds),
    )


def who_beats_whom(question: Question, all_odds: Sequence[Odds]) -> Table:
    rows: list[list[Cell]] = [[name, *[None] * len(all_odds)] for name in names(question.rolls)]
    for (one, first), (other, second) in combinations(enumerate(all_odds), 2):
        rows[one][other + 1], _, rows[other][one + 1] = versus(first, second)
    return Table(
        "Who beats whom",
        [Column("roll", "Roll", Kind.NAME), *_roll_columns(question)],
        rows,
        caption="The chance that the roll on the left comes out higher. A tie counts for neither.",
        is_exact=all(odds.is_exact for odds in all_odds),
    )


def _roll_columns(question: Question) -> list[Column]:
    return [Column(f"roll_{n}", name) for n, name in enumerate(names(question.rolls), 1)]


def _worth_listing(odds: Odds, target: int | None) -> Sequence[int]:
    """Every total, less the far ends of a roll that has endlessly many."""
    if odds.beyond:
        return tails.worth_listing(odds.totals, keep=target)
    return odds.totals.outcomes
