from fractions import Fraction

from calculators.engine import limits
from calculators.engine.budget import fraction_steps, spend
from calculators.race.odds import Race, seat_chances
from calculators.report import (
    COLUMN,
    ROW,
    Answer,
    Column,
    Heatmap,
    Kind,
    Lines,
    Report,
    Step,
    Table,
)
from calculators.sweep import window
from calculators.words import abridged, raised


def report(race: Race) -> Report:
    k = race.k
    chances = seat_chances(k, race.players)
    seats = {f"seat_{n}": Answer(f"Player {n} wins", p) for n, p in enumerate(chances, 1)}
    return Report(
        question=f"{race.players} players race to roll a {k} on a {k}-sided die",
        answers={
            **seats,
            "single": Answer(f"One throw shows {k}", Fraction(1, k)),
            "throws": Answer("Throws on average", k, Kind.NUMBER),
        },
        lead="seat_1",
        sentence=f"that the first of {race.players} players is the first to roll a {k}",
        split=[*seats],
        tables={"by_size": by_size(race), "by_players": by_players(race)},
        working=[
            Step(
                "A round that nobody wins changes nothing, so divide those out.",
                f"(1/{k}) ÷ (1 − ({k - 1}/{k}){raised(race.players)}) = {abridged(chances[0])}",
            )
        ],
    )


def by_size(race: Race) -> Table:
    spend(len(race.sizes) * race.players * 2 * fraction_steps(160))
    seats = [Column(f"seat_{n}", f"Player {n}") for n in range(1, race.players + 1)]
    return Table(
        "Chance to win, by size of die",
        [Column("k", "Sides", Kind.NAME), Column("single", "One throw"), *seats],
        [[k, Fraction(1, k), *seat_chances(k, race.players)] for k in race.sizes],
        Lines([seat.key for seat in seats]),
        current_row=race.k,
    )


def by_players(race: Race) -> Table:
    counts = range(2, limits.PLAYERS.most + 1)
    return Table(
        "The first player's edge",
        [Column("k", "Sides", Kind.NAME), *(Column(str(n), str(n), Kind.GAIN) for n in counts)],
        [
            [k, *(seat_chances(k, n)[0] - Fraction(1, n) for n in counts)]
            for k in window(race.k, 19, lowest=2, highest=limits.SIDES.most)
        ],
        Heatmap("Players", asks={"k": ROW, "players": COLUMN}),
        caption="How far the first player's chance is above a fair share.",
        current_row=race.k,
        current_column=str(race.players),
    )
