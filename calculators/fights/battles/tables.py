"""The tables of a battle report."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate

from calculators.engine.crossfire import Chances, by_side, gathered, shares
from calculators.fights.battles.odds import Course, Remains
from calculators.fights.battles.orders import ORDERS
from calculators.record import astuple
from calculators.report import Bars, Cell, Column, Kind, Lines, Table
from calculators.shared.rows import table_rows
from calculators.shared.words import counted


def endings(course: Course) -> Table:
    chances = course.endings()
    return Table(
        "Who is left at the end",
        [Column("left", "Left", Kind.NAME), Column("chance", "Chance")],
        [[_ending(left), chance] for left, chance in chances.items()],
        Bars(["chance"]),
        caption="From the attacker's best ending to the worst.",
        favourable={_ending(left) for left in chances if left and left[0]},
        is_exact=False,
    )


def _ending(left: tuple[int, int] | None) -> str:
    if left is None:
        return "Both sides"
    attackers, defenders = left
    if attackers:
        return counted(attackers, "attacker")
    if defenders:
        return counted(defenders, "defender")
    return "Nobody"


def survivors(course: Course) -> Table:
    attack, defence = by_side(course.grid)
    return Table(
        "Likely survivors",
        [
            Column("unit", "Unit", Kind.NAME),
            Column("start", "Start", Kind.NUMBER),
            Column("mean", "Average left", Kind.NUMBER),
            Column("likeliest", "Likeliest", Kind.NUMBER),
            Column("any", "Any left"),
            Column("all", "All left"),
        ],
        [
            *_survivor_rows("Attacking", course.attacker, attack),
            *_survivor_rows("Defending", course.defender, defence),
        ],
        Bars(["start", "mean"]),
        caption="Over all endings, won or lost.",
        is_exact=False,
    )


def _survivor_rows(side: str, remains: Remains, by_state: Chances) -> Iterator[list[Cell]]:
    names: set[str] = set()
    for row, unit in enumerate(remains.force.units):
        if unit.count and not unit.is_off_field:
            name = f"{side} {unit.name}"
            while name in names:
                name += f" (row {row + 1})"
            names.add(name)
            left = shares(gathered(by_state, remains.units[:, row]))
            yield [
                name,
                unit.count,
                sum(count * chance for count, chance in enumerate(left)),
                left.index(max(left)),
                shares([sum(left[1:]), left[0]])[0],
                left[-1],
            ]


def by_round(course: Course) -> Table:
    standings = course.by_round()
    chances = [
        Column("attacker_wins", "Attacker has won"),
        Column("defender_wins", "Defender has won"),
        Column("both_lost", "Both lost"),
        Column("undecided", "Undecided"),
    ]
    return Table(
        "Round by round",
        [
            Column("round", "Round", Kind.NAME),
            *chances,
            Column("attackers_left", "Attackers", Kind.NUMBER),
            Column("defenders_left", "Defenders", Kind.NUMBER),
        ],
        [
            [number, *astuple(standing.outcome), standing.attackers, standing.defenders]
            for number, standing in standings.items()
        ],
        Lines([column.key for column in chances]),
        caption="How the battle stands after each round, with the average number of units left.",
        row_links={number: {"rounds": number} for number in standings if number},
        is_exact=False,
    )


def swing(course: Course) -> Table:
    chances = course.swings()
    below = accumulate(chances.values(), initial=0.0)
    above = [*accumulate(reversed(chances.values()))][::-1]
    at_least = {
        value: shares([enough, short])[0]
        for value, enough, short in zip(chances, above, below, strict=False)
    }
    return Table(
        "The swing in value",
        [
            Column("swing", "Swing", Kind.NAME),
            Column("exactly", "Exactly"),
            Column("at_least", "At least"),
        ],
        table_rows(chances, lambda value: [_amount(value), chances[value], at_least[value]]),
        Bars(["exactly"]),
        caption="The value that the defender loses, less what the attacker loses.",
        favourable={_amount(value) for value in chances if value > 0},
        is_exact=False,
    )


def _amount(value: float) -> float:
    if value.is_integer():
        return int(value)
    return value


def orders(courses: Mapping[str, Course], current: str, *, has_ground: bool) -> Table:
    figures: dict[Column, Callable[[Course], float]] = {}
    if has_ground:
        figures[Column("attacker_takes", "Takes the ground")] = lambda course: course.takes
    figures[Column("attacker_wins", "Wins")] = lambda course: course.end.outcome.attacker_wins
    figures[Column("swing", "Swing", Kind.NUMBER)] = lambda course: course.swing
    return Table(
        "The attacker's order of loss",
        [Column("order", "Order", Kind.NAME), *figures],
        [
            [ORDERS[order], *(figure(course) for figure in figures.values())]
            for order, course in courses.items()
        ],
        caption="Each is kept to for the whole battle. Those that come to the same are left out.",
        current_row=ORDERS[current],
        row_links={ORDERS[order]: {"order": order} for order in courses},
        is_exact=False,
    )
