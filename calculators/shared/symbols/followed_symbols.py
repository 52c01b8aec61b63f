"""Each symbol's own odds, for a question that has its own way to work out odds."""

from collections.abc import Mapping
from contextlib import suppress
from heapq import nsmallest

from calculators.engine.allowance import Allowance, Overdrawn
from calculators.engine.distribution import Distribution
from calculators.notation.conditions.tree import Name
from calculators.notation.names import BLANK, write_name
from calculators.record import replace
from calculators.report import Cell, Table
from calculators.shared.rows import table_rows
from calculators.shared.symbols.findings import TABLE_STEPS
from calculators.shared.symbols.odds import mean
from calculators.shared.symbols.question import SymbolQuestion
from calculators.shared.symbols.symbol_table import MOST_COLUMNS, MOST_NUMBERS, symbol_odds_table


def followed_symbol_table(question: SymbolQuestion, when: str = "in the finished hand") -> Table:
    rows = question.handful.rows
    numbers = {face.number for row in rows for face in row.faces.every_face}
    lowest = nsmallest(MOST_NUMBERS, (number for number in numbers if number is not None))
    names: dict[Cell, Name] = {}
    for symbol in dict.fromkeys(symbol for row in rows for symbol in row.faces.symbols):
        names[write_name(symbol)] = Name(symbol)
        owners = [row.name for row in rows if symbol in row.faces.symbols]
        if len(owners) > 1 and symbol != BLANK:
            for owner in (name for name in owners if name and owners.count(name) == 1):
                names[f"{write_name(symbol)} ({write_name(owner)})"] = Name(symbol, owner)
    names |= {number: Name("count", of=number) for number in lowest}
    spreads = _spreads(replace(question, given=None), names)
    most = min(MOST_COLUMNS, max([1, *(spread.highest for spread in spreads.values())]))

    def cells(label: Cell) -> list[Cell]:
        if label not in spreads:
            return [label, *[None] * (most + 1)]
        spread = spreads[label]
        return [label, mean(spread), *(spread.at_least(n) for n in range(1, most + 1))]

    lacks_numbers = len(numbers - {None}) > MOST_NUMBERS
    table = symbol_odds_table(table_rows(names, cells), most, bool(question.given), lacks_numbers)
    return replace(table, title=f"{table.title}, {when}")


def _spreads(question: SymbolQuestion, names: Mapping[Cell, Name]) -> dict[Cell, Distribution]:
    """How often each name shows, for as many of them as are cheap."""
    allowance = Allowance()
    allowance.grant(TABLE_STEPS)
    spreads = {}
    with suppress(Overdrawn):
        for label, name in names.items():
            spreads[label] = question.odds(name, allowance).outcomes().regardless()
    return spreads
