"""The options for a roll, the spread of the turn's score, and the stopping chart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Any, TypeAlias

from calculators.engine.budget import spend
from calculators.engine.chain import error_of
from calculators.engine.chain.rules import Amount
from calculators.engine.distribution import Distribution
from calculators.record import replace
from calculators.report import Cell, Column, Kind, Table
from calculators.shared.distribution_table import distribution_table
from calculators.shared.rows import caption, table_rows
from calculators.shared.stopping.play import Outlook, Play
from calculators.shared.stopping.turn import Option, Turn

Ranked: TypeAlias = Sequence[tuple[Option[Any], Outlook[Any]]]
Verdicts: TypeAlias = dict[Amount, set[bool]]  # by score: whether play goes on, in each position

ROWS_ON_A_PAGE = 28
_RARE = Fraction(1, 1000)  # the spread's last row gathers a tail as thin as this
_MOST_BANDS = 40
_GO, _DEPENDS, _STOP = {True}, {True, False}, {False}


def options(turn: Turn[Any], ranked: Ranked) -> Table:
    def row(each: tuple[Option[Any], Outlook[Any]]) -> list[Cell]:
        option, outlook = each
        then = turn.words.go if outlook.goes_on else turn.words.stop
        return [option.label, outlook.mean, then, outlook.bust_next]

    return Table(
        "What to do with this roll",
        [
            Column("option", "Option", Kind.NAME),
            Column("mean", "Worth", Kind.NUMBER),
            Column("then", "Then", Kind.NAME),
            Column("bust_next", "Next go busts"),
        ],
        table_rows(ranked, row),
        favourable=[ranked[0][0].label],
        row_links={option.label: option.changes for option, _ in ranked},
    )


def spread(turn: Turn[Any], outlook: Outlook[Any]) -> Table:
    chances = outlook.chain.spread()
    spend(60 * len(chances))
    bands: defaultdict[int, Fraction] = defaultdict(Fraction)
    for score, chance in chances.items():
        bands[turn.band(score)] += Fraction(chance)
    every_score = None  # for adding turns up, which bands and a ceiling would get wrong
    if turn.game.ceiling is None and bands.keys() == chances.keys():
        every_score = Distribution.of_chances(bands)
    last = _last_band(bands)
    if turn.game.ceiling is not None:
        last = min(last, turn.band(turn.game.ceiling))
    tail = [band for band in bands if band >= last]
    is_gathered = len(tail) > 1 or (turn.game.ceiling is not None and bool(tail))
    if is_gathered:
        bands[last] = sum(map(bands.pop, tail), Fraction())
    table = distribution_table(
        "What the turn ends with",
        Column("score", turn.band_unit or turn.words.unit, Kind.NAME),
        Distribution.of_chances(dict(sorted(bands.items()))),
        caption=caption(
            ("Busts are included.", True),
            (f"The row for {last:,} includes all that is higher.", is_gathered),
        ),
        is_exact=not any(map(error_of, chances.values())),
    )
    return replace(table, distribution=every_score)


def _last_band(bands: dict[int, Fraction]) -> int:
    highest_first = sorted(bands, reverse=True)
    if len(bands) <= _MOST_BANDS:
        return highest_first[0]
    tail = Fraction()
    for band in highest_first:
        tail += bands[band]
        if tail > _RARE:
            break
    return band


def policy(turn: Turn[Any], play: Play[Any]) -> Table:
    rows = _one_page(_verdicts(turn, play))
    cases = {"go_on": (f"{turn.words.go} with", _GO), "stop": (f"{turn.words.stop} with", _STOP)}
    depends = any(_DEPENDS in verdicts.values() for _, verdicts in rows)
    if depends:
        cases = {"go_on": cases["go_on"], "depends": ("It depends", _DEPENDS), **cases}
    columns = [Column(key, label, Kind.NAME) for key, (label, _) in cases.items()]
    return Table(
        "When to stop",
        [Column("situation", turn.chart.heading, Kind.NAME), *columns],
        table_rows(rows, lambda row: [row[0], *(_scores(row[1], c) for _, c in cases.values())]),
        caption=caption(
            (turn.chart.caption, turn.chart.caption),
            ("Where it depends, tap the position in.", depends),
        ),
    )


def _verdicts(turn: Turn[Any], play: Play[Any]) -> list[tuple[str, Verdicts]]:
    game, chart = play.game, turn.chart
    spend(40 * len(game.reached))
    rows: defaultdict[Any, Verdicts] = defaultdict(lambda: defaultdict(set))
    for position in [*game.reached]:
        if game.can_go(position) and game.can_stop(position) and (row := chart.row(position)):
            rows[row][chart.score(position)].add(play.goes_on(position))
    return [(name, rows[order, name]) for order, name in sorted(rows)]


def _one_page(rows: list[tuple[str, Verdicts]]) -> list[tuple[str, Verdicts]]:
    """Neighbouring rows are put together until the chart fits on a page."""
    size = ceil(len(rows) / ROWS_ON_A_PAGE)
    if size <= 1:
        return rows
    merged = []
    for start in range(0, len(rows), size):
        names, parts = zip(*rows[start : start + size], strict=True)
        verdicts: Verdicts = defaultdict(set)
        for part in parts:
            for score, seen in part.items():
                verdicts[score] |= seen
        merged.append((_from_to(names[0], names[-1]), verdicts))
    return merged


def _from_to(first: str, last: str) -> str:
    """What both names end with is said once: "8% to 9% to bust"."""
    head, _, ending = first.partition(" ")
    if first == last:
        return first
    return f"{head if last.partition(' ')[2] == ending else first} to {last}"


def _scores(verdicts: Verdicts, case: set[bool]) -> str | None:
    return ", ".join(_runs(verdicts, case)) or None


def _runs(verdicts: Verdicts, case: set[bool]) -> Iterator[str]:
    lowest, highest = min(verdicts), max(verdicts)
    for verdict, run in groupby(sorted(verdicts), key=verdicts.__getitem__):
        scores = [*run]
        if verdict != case:
            continue
        if case == _STOP and scores[-1] == highest:
            yield f"{scores[0]:,} or more"
        elif case == _GO and len(scores) == len(verdicts):
            yield "any"
        elif case == _GO and scores[0] == lowest and scores[-1] > 0:
            yield f"up to {scores[-1]:,}"
        elif len(scores) == 1:
            yield f"{scores[0]:,}"
        else:
            yield f"{scores[0]:,} to {scores[-1]:,}"
