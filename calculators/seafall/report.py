from dataclasses import replace

from calculators.report import Answer, Kind, Report
from calculators.seafall.odds import Endeavour
from calculators.successes import tables
from calculators.successes.wording import dice_text, successes_text


def report(endeavour: Endeavour) -> Report:
    check, pool = endeavour.check, endeavour.pool
    answers = {
        "enough": Answer(f"At least {successes_text(check.need)}", endeavour.enough()),
        "unharmed": Answer("Unharmed", endeavour.unharmed()),
        "damaged": Answer("Damaged but successful", endeavour.damaged()),
        "failed": Answer("Failed", endeavour.failed()),
        "sunk": Answer("Sunk", endeavour.sunk()),
        "success": Answer("The endeavour succeeds", endeavour.success()),
        "damage": Answer("Damage on average", endeavour.damage.mean(), Kind.NUMBER),
    }
    if check.rolled is not None:
        as_bad = replace(endeavour, fortune=0).successes.at_most(check.rolled)
        answers["as_bad"] = Answer(f"{successes_text(check.rolled)} or fewer", as_bad)
    return Report(
        question=f"{dice_text(check.dice)} against a defence of {check.need:,}",
        answers=answers,
        lead="enough",
        sentence=f"to roll at least {successes_text(check.need)} on {dice_text(check.dice)}",
        split=["unharmed", "damaged", "failed", "sunk"],
        tables={
            "at_least": tables.at_least(pool, check, *tables.axes(pool, check)),
            "successes": tables.successes(check, endeavour.successes, endeavour.successes.highest),
        },
    )
