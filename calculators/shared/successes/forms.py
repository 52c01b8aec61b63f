"""The parameters that every success pool takes."""

from typing import Any

from calculators.engine import limits
from calculators.forms.parameters import Whole
from calculators.shared.successes.question import Check

RANGE = "Range of the heatmap"
SIMULATION = "Check by simulation"


def dice(default: int) -> Whole:
    return Whole("Dice", least=0, most=limits.POOL, default=default)


def rolled(least: int) -> Whole:
    return Whole("Was I cursed?", "Successes you rolled.", least=least, most=limits.COUNT)


def min_dice() -> Whole:
    return Whole("Fewest dice", least=0, most=limits.POOL, start=1, fold=RANGE)


def max_dice() -> Whole:
    return Whole("Most dice", least=0, most=limits.POOL, start=15, fold=RANGE)


def trials() -> Whole:
    help_text = "Really roll the dice this many times. Try 10,000."
    count = Whole("Trials", help_text, least=0, most=limits.TRIALS, default=0, fold=SIMULATION)
    count.control = "controls/short_text.html"  # nobody steps to 10,000
    return count


def seed() -> Whole:
    help_text = "The same seed gives the same rolls."
    return Whole("Seed", help_text, least=0, most=limits.NUMBER, default=0, fold=SIMULATION)


def take_check(values: dict[str, Any]) -> Check:
    """Moves the shared parameters out of a form's values."""
    return Check(**{name: values.pop(name) for name in Check.__struct_fields__})
