"""Sets a simulation beside the exact heatmap, and judges the gap between them."""

from collections.abc import Mapping
from math import log, sqrt
from typing import TYPE_CHECKING, cast

from calculators.engine import limits
from calculators.engine.budget import can_afford, deferred, foresee
from calculators.engine.exact import Number
from calculators.engine.pool import Pool
from calculators.engine.refusal import TooLarge, blame
from calculators.record import replace
from calculators.report import Answer, Link, Note, OnDemand, OnDemandList, Report, Table, joined
from calculators.shared.grid import Axis, grid
from calculators.shared.successes.question import Check
from calculators.shared.successes.tables import TAP, at_least, axes
from calculators.shared.successes.wording import signed
from calculators.shared.words import counted

if TYPE_CHECKING:
    from calculators.engine.simulation import Simulation

Z_95 = 1.959964
RARE = 0.05


def with_simulation(
    report: Report, check: Check, pool: Pool, simulation: "Simulation", caption: str = ""
) -> Report:
    """Adds a simulated twin of the `at_least` table, and leads with the two."""
    sizes, needs = axes(pool, check)
    own_size, own_need = range(check.dice, check.dice + 1), range(check.need, check.need + 1)
    with blame("trials"):
        foresee(simulation.steps(check.dice, own_size))
    fits = can_afford(simulation.steps(check.dice, sizes.values), share=1)

    @deferred
    def rolled() -> tuple[int, list[list[int]]]:
        with blame("trials"):
            return simulation.count(check.dice, check.need, sizes.values, needs.values)

    def answer() -> Answer:
        # A seed gives the same rolls for any range, so the table's run serves where it fits.
        if fits:
            enough, _ = rolled()
        else:
            enough, _ = simulation.count(check.dice, check.need, own_size, own_need)
        label = f"At least {signed(check.need)}, simulated"
        return Answer(label, enough / check.trials, error=_margin(enough, check.trials))

    # The exact table is put off afresh from here, so that it shrinks just as `sizes` did.
    tables = OnDemand(
        {
            "at_least": lambda: at_least(pool, check, caption),
            "simulated": lambda: _simulated(check, sizes, needs, rolled()[1], caption),
        }
    )
    return replace(
        report,
        answers=joined(report.answers, OnDemand({"simulated": answer})),
        tables=joined(tables, report.tables, tables),  # first in order, and last to prevail
        notes=OnDemandList(lambda: [*report.notes, *_comparison(tables, check.trials)]),
    )


def _simulated(
    check: Check, sizes: Axis, needs: Axis, counts: list[list[int]], caption: str
) -> Table:
    table = grid(
        f"At least so many, in {counted(check.trials, 'simulated trial')}",
        sizes,
        needs,
        ([count / check.trials for count in row] for row in counts),
        asks=TAP,
        caption=caption,
        shortcuts=[Link("Roll again", {"seed": (check.seed + 1) % limits.NUMBER.most})],
        is_exact=False,
    )
    return replace(table, beside="at_least")


def _comparison(tables: Mapping[str, Table], trials: int) -> list[Note]:
    """The verdict on the gap. There is none where either table is too large, as it will say."""
    try:
        exact, simulated = tables["at_least"], tables["simulated"]
    except TooLarge:
        return []
    gap = max(
        abs(float(cast(Number, share)) - float(cast(Number, chance)))
        for row, exact_row in zip(simulated.rows, exact.rows, strict=True)
        for share, chance in zip(row[1:], exact_row[1:], strict=True)
    )
    return [Note(_finding(gap, _gap_by_chance(trials, len(exact.rows))))]


def _margin(hits: int, trials: int) -> float:
    """The far end of Wilson's 95% interval, which is sound even with no hits at all."""
    share, pull = hits / trials, Z_95**2 / trials
    spread = sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (pull * abs(0.5 - share) + spread) / (1 + pull)


def _gap_by_chance(trials: int, rows: int) -> float:
    """In 95% of runs no cell is further off: Dvoretzky–Kiefer–Wolfowitz, over all rows."""
    return min(1, sqrt(log(2 * rows / RARE) / (2 * trials)))


def _finding(gap: float, explained: float) -> str:
    if gap <= explained:
        verdict = "so the two agree."
    else:
        verdict = "and goes further in under 1 run in 20. Try another seed."
    return (
        f"The simulation's largest gap from the exact table is {100 * gap:.2f} percentage points. "
        f"Chance alone explains up to {100 * explained:.2f}, {verdict}"
    )
