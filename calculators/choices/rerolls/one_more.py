"""Another die, or a reroll? The same turn with one more of each thing."""

from collections.abc import Iterator
from contextlib import suppress

from calculators.choices.rerolls.odds import Play
from calculators.choices.rerolls.tables import worth_column
from calculators.choices.rerolls.turn import Turn
from calculators.engine.allowance import Allowance, Overdrawn
from calculators.engine.exact import Ratio
from calculators.engine.refusal import Invalid
from calculators.record import Record, replace
from calculators.report import Cell, Changes, Column, Kind, Table
from calculators.shared.rows import caption, table_rows
from calculators.shared.symbols.readings import row_title

AS_IT_IS = "As it is"
MOST_STEPS = 5_000_000  # for all the other turns together


class Option(Record):
    label: str
    turn: Turn
    changes: Changes


def one_more(play: Play) -> Table:
    options = [*_options(play.turn)]
    allowance = Allowance()
    allowance.grant(MOST_STEPS)
    worths: dict[Cell, Ratio | None] = {AS_IT_IS: play.plan.best}
    for option in options:
        worths[option.label] = None
        with suppress(Overdrawn, Invalid), allowance.counting():
            worths[option.label] = Play(option.turn).plan.best

    def cells(label: Cell) -> list[Cell]:
        worth = worths[label]
        return [label, worth, None if worth is None else worth - play.plan.best]

    best = max(worth for worth in worths.values() if worth is not None)
    return Table(
        "Another die, or a reroll?",
        [
            Column("option", "With", Kind.NAME),
            worth_column(play.turn),
            Column("gain", "Gain", Kind.GAIN if play.turn.is_goal else Kind.NUMBER),
        ],
        table_rows(worths, cells),
        caption=caption(
            ("An empty row has no quick answer: tap it to ask it.", None in worths.values())
        ),
        current_row=AS_IT_IS,
        favourable={label for label, worth in worths.items() if worth == best != play.plan.best},
        row_links={option.label: option.changes for option in options},
    )


def _options(turn: Turn) -> Iterator[Option]:
    rerolls = turn.rerolls + 1
    yield Option("One more reroll", replace(turn, rerolls=rerolls), {"rerolls": rerolls})
    if turn.rerolls and turn.most_rerolled < turn.dice:
        limit = turn.most_rerolled + 1
        yield Option("One more die in each reroll", replace(turn, limit=limit), {"limit": limit})
    titles = [row_title(turn.rows, place) for place in range(len(turn.rows))]
    for place, (row, title) in enumerate(zip(turn.rows, titles, strict=True)):
        rows = (*turn.rows[:place], replace(row, count=row.count + 1), *turn.rows[place + 1 :])
        label = "One more die"
        if len(rows) > 1:
            label += f": {title}" if titles.count(title) == 1 else f": row {place + 1}"
        yield Option(label, replace(turn, rows=rows), {"die": [*map(str, rows)]})
