"""The tables that only an endeavour has."""

from calculators.engine import limits
from calculators.engine.exact import Ratio
from calculators.engine.multinomial import every_split, likeliest_splits
from calculators.record import replace
from calculators.report import Bars, Cell, Column, Kind, Table
from calculators.rolls.seafall.odds import Endeavour
from calculators.shared.distribution_table import distribution_table
from calculators.shared.rows import caption, table_rows

TOKENS_AHEAD = 5
TOKENS_BEHIND = 3
LIKELIEST = 100


def damage(endeavour: Endeavour) -> Table:
    taken, hull = endeavour.damage, endeavour.hull
    outcomes = range(taken.lowest, taken.highest + 1)
    return distribution_table(
        "Damage taken",
        Column("damage", "Damage", Kind.NAME),
        taken,
        outcomes=outcomes,
        favourable=[amount for amount in outcomes if amount <= hull],
        caption=f"The ship sinks at {hull + 1:,} damage.",
    )


def by_fortune(endeavour: Endeavour) -> Table:
    """Runs on from the tokens in hand, until another would change nothing."""
    held = endeavour.fortune
    first = max(0, held - TOKENS_BEHIND)
    useful = min(endeavour.check.dice, max(1, endeavour.check.need))
    tokens = range(first, max(held, min(useful, held + TOKENS_AHEAD)) + 1)
    variants = {n: replace(endeavour, fortune=n) for n in range(max(0, first - 1), tokens.stop)}

    def row(count: int) -> list[Cell]:
        enough, gain = variants[count].enough(), None
        if count:
            gain = enough - variants[count - 1].enough()
        return [count, enough, gain, variants[count].sunk()]

    return Table(
        "What each fortune token buys",
        [
            Column("fortune", "Tokens", Kind.NAME),
            Column("enough", "No damage"),
            Column("gain", "Token adds", Kind.GAIN),
            Column("sunk", "Sunk"),
        ],
        table_rows(tokens, row),
        Bars(["enough", "sunk"]),
        current_row=held,
        row_links={count: {"fortune": count} for count in tokens},
    )


def faces(endeavour: Endeavour) -> Table:
    dice, count = endeavour.check.dice, endeavour.distinct_rolls
    counts = [kind.count for kind in endeavour.faces.values()]
    if count <= limits.SWEEP.most:
        splits, shown = every_split(dice, counts), f"All {count:,} distinct rolls, likeliest first"
    else:
        splits = likeliest_splits(dice, counts, LIKELIEST)
        shown = f"The {LIKELIEST} likeliest of {count:,} distinct rolls"
    total = sum(counts) ** dice

    def row(place: int) -> list[Cell]:
        split, weight = splits[place]
        return [place + 1, *split, Ratio(weight, total)]

    return Table(
        "Which faces show",
        [
            Column("rank", "#", Kind.NAME),
            *(Column(name, name.capitalize(), Kind.NUMBER) for name in endeavour.faces),
            Column("chance", "Chance"),
        ],
        table_rows(range(len(splits)), row, steps_each=6),
        caption=caption((f"{shown}, before any fortune is spent.", dice)),
    )
