"""Tables of other races: other dice, more players and head starts."""

from collections.abc import Callable, Sequence
from functools import cache

from calculators.engine import limits
from calculators.engine.budget import USUAL_SHARE, can_afford, foresee, fraction_steps, remaining
from calculators.engine.exact import Exact, Ratio
from calculators.engine.race import Runner, finish, finish_steps
from calculators.engine.refusal import blame
from calculators.record import replace
from calculators.report import COLUMN, ROW, Cell, Changes, Column, Kind, Lines, Table
from calculators.sequences.race.head_start import HeadStarts
from calculators.sequences.race.odds import Race, seat_chances, top_face
from calculators.shared.grid import Axis, grid, shrunk_to_fit, window
from calculators.shared.rows import caption, table_rows
from calculators.shared.words import counted

USUAL_SIZES = range(6, 100)
USUAL_SIZES_STEPS = 1_800_000  # the most for a table whose range nobody chose
EDGES_STEPS = 600_000
SEAT_STEPS = fraction_steps(160)  # one seat's chance in the plain race
HEAD_STARTS_AROUND = 2
LEAST_CELLS = 8  # a smaller table of edges says less than the plain race does
SWEPT_ROWS = 11
PLAIN_ROWS = 19
PLAYERS = Axis("players", "Players", range(2, limits.PLAYERS.most + 1))

EDGE_TITLE = "The first player's edge"
EDGE = "How far the first player's chance is above a fair share."
ALL_ALIKE = "Here everyone has that player's roll and need."
COMPARISON = "For comparison: the plain race, which the first top face wins."
SHORTENED = "Only the nearest cases are shown, since each takes much work."
TOO_LONG = "This race is too long to search for its fairest head start."


def by_size(race: Race) -> Table:
    with blame("max_k"):
        if race.is_sudden_death:
            return _size_table(race, _plain_size_rows(race), current=race.k)
        if not race.rolls and (rows := _size_rows(race)):
            remark = caption((SHORTENED, len(rows) < len(race.sizes)))
            return _size_table(race, rows, remark, current=race.k)
        return _size_table(race, _plain_size_rows(race), COMPARISON)


def chosen_sizes_steps(race: Race) -> float:
    """About what `by_size` costs, if it has to run a long race for each size that was asked for."""
    if race.rolls or race.is_sudden_death or race.sizes == USUAL_SIZES:
        return 0
    middle = race.sizes[len(race.sizes) // 2]
    return len(race.sizes) * finish_steps(_runners(middle, race.needs))


def _size_table(
    race: Race, rows: Sequence[Sequence[Cell]], remark: str = "", current: int | None = None
) -> Table:
    seats = [Column(f"seat_{n}", f"Player {n}") for n in range(1, race.players + 1)]
    return Table(
        "Chance to win, by size of die",
        [Column("k", "Sides", Kind.NAME), Column("single", "One throw"), *seats],
        rows,
        Lines([seat.key for seat in seats]),
        caption=remark,
        current_row=current,
    )


def _plain_size_rows(race: Race) -> list[Sequence[Cell]]:
    return table_rows(
        race.sizes,
        lambda k: [k, Ratio(1, k), *seat_chances(k, race.players)],
        steps_each=race.players * SEAT_STEPS,
    )


def _size_rows(race: Race) -> list[Sequence[Cell]]:
    """The usual range stops early rather than cause a refusal. A chosen one is whole or refused."""
    share = _share_for(USUAL_SIZES_STEPS)
    races, steps = {}, 0.0
    for k in race.sizes:
        runners = _runners(k, race.needs)
        steps += finish_steps(runners)
        if race.sizes == USUAL_SIZES and not can_afford(steps, share):
            break
        foresee(steps)
        races[k] = runners
    return [[k, Ratio(1, k), *finish(races.pop(k)).wins] for k in list(races)]


def _share_for(most_steps: float) -> float:
    """The usual share of the remaining steps, or a smaller one if that is over `most_steps`."""
    return min(USUAL_SHARE, most_steps / max(remaining(), 1))


def _runners(k: int, needs: Sequence[int]) -> list[Runner]:
    known = {need: Runner(top_face(k), need) for need in set(needs)}
    return [known[need] for need in needs]


def by_players(race: Race) -> Table:
    """Everyone has the first seat's roll and need. The rows vary `k`, or with a roll the need."""
    if race.is_sudden_death:
        return _plain_edges(race)
    first = race.runners[0]
    if race.rolls:
        needs = window(first.need, SWEPT_ROWS, highest=limits.COUNT.most)
        down = Axis("need", "Points needed", needs, first.need)
        asks: Changes = {"need": ROW, "roll": str(race.rolls[0])}
        return _edges(race, down, lambda need: Runner(first.turn, need), asks)
    asks = {"k": ROW, "need": first.need}
    return _edges(race, _sides(race, SWEPT_ROWS), lambda k: Runner(top_face(k), first.need), asks)


def _sides(race: Race, count: int) -> Axis:
    return Axis("k", "Sides", window(race.k, count, lowest=2, highest=limits.SIDES.most), race.k)


def _edges(race: Race, whole: Axis, runner_for: Callable[[int], Runner], asks: Changes) -> Table:
    """The fewest players and the rows nearest the question's, or else the plain race."""
    runner = cache(runner_for)

    @cache
    def cell_steps(row: int, players: int) -> float:
        return finish_steps([runner(row)] * players)

    def steps(rows: range, counts: range) -> float:
        return sum(cell_steps(row, players) for row in rows for players in counts)

    share = _share_for(EDGES_STEPS)
    own = whole.nearest(1).values[0]
    if not race.runners[0].can_finish or not can_afford(LEAST_CELLS * cell_steps(own, 2), share):
        return replace(_plain_edges(race), caption=f"{COMPARISON} {EDGE}", current_row=None)
    down, across = shrunk_to_fit(whole, PLAYERS, steps, share)
    is_shortened = down != whole or across != PLAYERS
    if not race.is_level:
        down = replace(down, current=None)
    return grid(
        EDGE_TITLE,
        down,
        replace(across, current=race.players),
        (
            [_edge(finish([runner(row)] * n).wins[0], n) for n in across.values]
            for row in down.values
        ),
        asks={**asks, "players": COLUMN},
        kind=Kind.GAIN,
        caption=caption((EDGE, True), (ALL_ALIKE, not race.is_level), (SHORTENED, is_shortened)),
        is_exact=not race.error,
    )


def _plain_edges(race: Race) -> Table:
    down, counts = _sides(race, PLAIN_ROWS), PLAYERS.values
    return grid(
        EDGE_TITLE,
        down,
        replace(PLAYERS, current=race.players),
        ([_edge(seat_chances(k, n)[0], n) for n in counts] for k in down.values),
        cell_steps=sum(counts) / len(counts) * SEAT_STEPS,
        asks={"k": ROW, "need": None, "roll": None, "players": COLUMN},
        kind=Kind.GAIN,
        caption=EDGE,
    )


def _edge(chance: Exact, players: int) -> Ratio:
    return chance - Ratio(1, players)


def head_starts(race: Race, starts: HeadStarts) -> Table:
    rows: list[list[Cell]] = []
    links: dict[Cell, Changes] = {}
    for points, chance in starts.near_fairest(HEAD_STARTS_AROUND).items():
        chances, needs = [1 - chance, 1 - chance], list(race.needs)
        chances[starts.seat] = chance
        needs[starts.seat] -= points
        rows.append([points, *chances])
        links[points] = {"need": needs}
    remark, favourable = TOO_LONG, []
    if starts.is_hopeless:
        remark = f"Player {starts.seat + 1} cannot win, and no head start makes the race fairer."
    elif starts.fairest is not None:
        fairest = counted(starts.fairest, "point") if starts.fairest else "none"
        remark, favourable = f"It is fairest with {fairest}.", [starts.fairest]
        if len(links) > 1 and 1 not in links:
            remark += " Smaller head starts are left out."
    return Table(
        f"A head start for player {starts.seat + 1}",
        [
            Column("head_start", "Points ahead", Kind.NAME),
            Column("seat_1", "Player 1"),
            Column("seat_2", "Player 2"),
        ],
        rows,
        Lines(["seat_1", "seat_2"]),
        caption=remark,
        current_row=0,
        favourable=favourable,
        row_links=links,
        is_exact=not race.error,
    )
