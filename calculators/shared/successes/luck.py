"""Was I cursed? How often a roll is as bad as the one that was rolled."""

from calculators.engine.exact import Ratio
from calculators.engine.pool import Pool
from calculators.record import replace
from calculators.report import Answer, Note, OnDemandList, Report, Step, joined
from calculators.shared.successes.question import Check
from calculators.shared.successes.wording import signed, successes_text
from calculators.shared.words import abridged, dice_text

RARE = Ratio(1, 20)
UNUSUAL = Ratio(1, 4)


def with_luck(report: Report, check: Check, pool: Pool, aside: str = "") -> Report:
    """Leads with "Was I cursed?", where the successes that were rolled on `pool` are given."""
    if check.rolled is None:
        return report
    better = pool.at_least(check.dice, check.rolled + 1)
    as_bad = 1 - better
    as_good = pool.at_least(check.dice, check.rolled)
    rolled = successes_text(check.rolled)
    answers = {
        "as_bad": Answer("A roll that bad or worse", as_bad),
        "as_good": Answer("A roll that good or better", as_good),
    }
    verdict = Note(_verdict(check, as_bad, as_good, impossible=as_good == better))
    rule = f"A roll is that bad unless it has {signed(check.rolled + 1)} or more."

    def working() -> list[Step]:
        return [Step(rule, f"1 − {abridged(better)} = {abridged(as_bad)}"), *report.working]

    return replace(
        report,
        question=f"{report.question}, having rolled {rolled}",
        answers=joined(answers, report.answers),
        lead="as_bad",
        sentence=f"to roll {rolled} or fewer on {dice_text(check.dice)}{aside}",
        notes=OnDemandList(lambda: [verdict, *report.notes]),
        working=OnDemandList(working),
    )


def _verdict(check: Check, as_bad: Ratio, as_good: Ratio, impossible: bool) -> str:
    if impossible:
        return f"That roll cannot happen on {dice_text(check.dice)}. Check the numbers."
    if as_bad <= RARE:
        return "Cursed: no more than 1 roll in 20 is that bad."
    if as_good <= RARE:
        return "Blessed: no more than 1 roll in 20 is that good."
    if as_bad <= UNUSUAL:
        return "Unlucky, but not cursed: more than 1 roll in 20 is that bad."
    if as_good <= UNUSUAL:
        return "Lucky: no more than 1 roll in 4 is that good."
    return "Not cursed: that is an ordinary roll."
