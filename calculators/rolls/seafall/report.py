from calculators.record import replace
from calculators.report import Answer, Kind, Note, OnDemand, OnDemandList, Report, Step
from calculators.rolls.seafall import tables
from calculators.rolls.seafall.odds import USUAL_HULL, Endeavour
from calculators.shared.successes import tables as shared
from calculators.shared.successes.cross_check import with_simulation
from calculators.shared.successes.luck import with_luck
from calculators.shared.successes.wording import (
    binomial_step,
    falling_short_step,
    successes_text,
)
from calculators.shared.words import abridged, counted, dice_text, listed


def report(endeavour: Endeavour) -> Report:
    check, pool, successes = endeavour.check, endeavour.pool, endeavour.successes
    sentence = f"to roll at least {successes_text(check.need)} on {dice_text(check.dice)}"
    caption = aside = ""
    if endeavour.fortune:
        sentence += f" with {_tokens(endeavour)}"
        caption = f"With {_tokens(endeavour)}."
        aside = ", before fortune"
    result = Report(
        question=_question(endeavour),
        answers=_answers(endeavour),
        lead="enough",
        sentence=sentence,
        split=["unharmed", "damaged", "failed", "sunk"],
        tables=OnDemand(
            {
                "at_least": lambda: shared.at_least(pool, check, caption),
                "damage": lambda: tables.damage(endeavour),
                "by_fortune": lambda: tables.by_fortune(endeavour),
                "successes": lambda: shared.successes(check, successes, successes.highest, caption),
                "faces": lambda: tables.faces(endeavour),
            }
        ),
        notes=_notes(endeavour),
        working=OnDemandList(lambda: [*_enough_working(endeavour), _sinking_step(endeavour)]),
    )
    if check.trials:
        from calculators.rolls.seafall.simulation import simulation  # NumPy is slow to load

        result = with_simulation(result, check, pool, simulation(endeavour), caption)
    return with_luck(result, check, replace(endeavour, fortune=0).pool, aside)


def _tokens(endeavour: Endeavour) -> str:
    return counted(endeavour.fortune, "fortune token")


def _question(endeavour: Endeavour) -> str:
    text = f"{dice_text(endeavour.check.dice)} against a defence of {endeavour.check.need:,}"
    extras = {
        _tokens(endeavour): endeavour.fortune > 0,
        f"a ship that can take {endeavour.hull:,} damage": endeavour.hull != USUAL_HULL,
        "weak faces blank": endeavour.weak == "blank",
        "weak faces rerolled": endeavour.weak == "reroll",
        "strong faces counting two": endeavour.strong == 2,
    }
    if given := [extra for extra, applies in extras.items() if applies]:
        text += f", with {listed(given)}"
    return text


def _answers(endeavour: Endeavour) -> dict[str, Answer]:
    return {
        "enough": Answer(f"At least {successes_text(endeavour.check.need)}", endeavour.enough()),
        "unharmed": Answer("Unharmed", endeavour.unharmed()),
        "damaged": Answer("Damaged but successful", endeavour.damaged()),
        "failed": Answer("Failed", endeavour.failed()),
        "sunk": Answer("Sunk", endeavour.sunk()),
        "success": Answer("Succeeds", endeavour.success()),
        "damage": Answer("Average damage", endeavour.damage.mean(), Kind.NUMBER),
        "combinations": Answer("Distinct rolls", endeavour.distinct_rolls, Kind.NUMBER),
    }


def _notes(endeavour: Endeavour) -> list[Note]:
    check = endeavour.check
    if endeavour.fortune and check.need > endeavour.successes.highest:
        return [Note("Fortune turns dice and adds none, so some damage is certain.")]
    if not check.need:
        return [Note("Even against no defence, an endeavour fails without one success.")]
    return []


def _enough_working(endeavour: Endeavour) -> list[Step]:
    dice, need, fortune = endeavour.check.dice, endeavour.check.need, endeavour.fortune
    chance, sides = endeavour.scoring_chance(), endeavour.pool.sides
    kept = "faces that are not rerolled" if endeavour.weak == "reroll" else "faces"
    text = f"A die succeeds on {chance * sides} of its {sides} {kept}"
    if endeavour.strong == 2:
        text += ", and one of those counts two"
    steps = [Step(f"{text}.", f"p = {abridged(chance)}")]
    if endeavour.strong == 2:
        if fortune:
            steps.append(Step(f"Up to {dice_text(fortune)} that scored nothing then score one."))
        return [*steps, falling_short_step(endeavour.successes.lowest, need, endeavour.enough())]
    if fortune and 0 < need <= dice:
        spent = min(fortune, need)
        steps.append(Step("Fortune leaves fewer to roll.", f"{need} − {spent} = {need - spent}"))
        need -= spent
    return [*steps, binomial_step(dice, need, chance, endeavour.enough())]


def _sinking_step(endeavour: Endeavour) -> Step:
    need, hull = endeavour.check.need, endeavour.hull
    rule = f"Damage is {need:,} less the successes, and the ship can take {hull:,}"
    if not endeavour.fewest_afloat:
        return Step(f"{rule}, so it cannot sink.")
    return Step(
        f"{rule}, so it sinks with fewer than {successes_text(endeavour.fewest_afloat)}.",
        f"P(successes < {endeavour.fewest_afloat:,}) = {abridged(endeavour.sunk())}",
    )
