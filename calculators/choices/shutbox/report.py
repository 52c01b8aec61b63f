"""Shut the Box has no stopping, so it shares only the advice and the pad with the other games."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from calculators.choices.shutbox.odds import Box, Tiles, totals
from calculators.components import Piece
from calculators.engine.chain import Figure, error_of
from calculators.record import Record
from calculators.report import (
    Advice,
    Answer,
    Cell,
    Changes,
    Column,
    Key,
    Kind,
    Note,
    OnDemand,
    Pad,
    Report,
    Step,
    Table,
)
from calculators.shared.rows import table_rows
from calculators.shared.words import counted, listed

Ranked: TypeAlias = Sequence[tuple[Tiles, Figure]]

_CHANCE = Column("best", "Then shuts the box")


class Position(Record):
    tiles: Tiles
    one_die: bool
    rolled: int | None

    @property
    def totals(self) -> dict[int, int]:
        return totals(self.tiles, self.one_die)


def report(position: Position) -> Report:
    box = Box(position.tiles, position.one_die)
    tables: dict[str, Callable[[], Table]] = {}
    ranked: Ranked = []
    if position.rolled is None:
        action = "Roll one die" if 1 in position.totals else "Roll"
        best = box.best.worth()
    elif ranked := _ranked(box, position.tiles, position.rolled):
        action, best = _shut(ranked[0][0]), ranked[0][1]
        tables["options"] = partial(_options, position, ranked)
    else:
        action, best = "Stuck", Fraction(0)
    return Report(
        question=_question(position),
        answers={"best": Answer("Shuts the box", best, error=error_of(best))},
        lead="best",
        sentence="to shut the box, with best play",
        advice=Advice(action, "best"),
        pad=partial(_pad, position, ranked),
        tables=OnDemand({**tables, "policy": partial(_policy, box, position)}),
        notes=[Note("Best play means the best chance to shut every tile, not the lowest score.")],
        working=[
            Step(
                "Shut any open tiles that add up to the roll, or lose. Some open tiles are worth "
                "the average, over the rolls, of the best that can be left. Work back from none.",
                counted(len(box.best.states), "position"),
            )
        ],
    )


def _numbers(tiles: Tiles) -> str:
    return listed([*map(str, sorted(tiles))])


def _shut(tiles: Tiles) -> str:
    return f"Shut {_numbers(tiles)}"


def _question(position: Position) -> str:
    text = f"Shut the Box with {_numbers(position.tiles)} open"
    if position.rolled:
        text += f", and a roll of {position.rolled}"
    if position.one_die:
        text += "; one die once they total 6 or less"
    return text


def _ranked(box: Box, tiles: Tiles, total: int) -> Ranked:
    chances = [(group, box.best.worth(tiles - group)) for group in box.groups(tiles, total)]
    return sorted(chances, key=lambda each: -each[1])


def _shutting(position: Position, group: Tiles) -> Changes:
    """Shutting the last tile starts a new game."""
    return {"open": sorted(position.tiles - group) or None, "have": None}


def _pad(position: Position, ranked: Ranked) -> Pad:
    restart: Changes = {"open": None, "have": None}
    standing = f"Open: {_numbers(position.tiles)}"
    if position.rolled is None:
        keys = [Key(Piece(str(total)), {"have": total}) for total in position.totals]
        return Pad("Tap your total", keys, [], None, restart, standing)
    keys = [
        Key(Piece(_shut(group)), _shutting(position, group), is_advised=place == 0)
        for place, (group, _) in enumerate(ranked)
    ]
    prompt = "Tap what you do" if keys else "The turn is over"
    return Pad(prompt, keys, [Piece(str(position.rolled))], {"have": None}, restart, standing)


def _options(position: Position, ranked: Ranked) -> Table:
    return Table(
        "What to do with this roll",
        [Column("option", "Option", Kind.NAME), _CHANCE],
        table_rows(ranked, lambda each: [_shut(each[0]), each[1]]),
        favourable=[_shut(ranked[0][0])],
        row_links={_shut(group): _shutting(position, group) for group, _ in ranked},
    )


def _policy(box: Box, position: Position) -> Table:
    def row(total: int) -> list[Cell]:
        if ranked := _ranked(box, position.tiles, total):
            return [total, _numbers(ranked[0][0]), ranked[0][1]]
        return [total, None, 0]

    return Table(
        "What to shut, for each roll",
        [Column("roll", "Roll", Kind.NAME), Column("shut", "Shut", Kind.NAME), _CHANCE],
        table_rows(position.totals, row),
        caption=f"With {_numbers(position.tiles)} open.",
        current_row=position.rolled,
    )
