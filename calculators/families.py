"""The calculators in their families, for someone who has a question and must choose one."""

from collections.abc import Sequence
from typing import Any

from calculators import registry
from calculators.calculator import Calculator
from calculators.record import Record

# By folder. A calculator directly under `calculators/` is in none.
_FAMILIES = {
    "rolls": "One roll or draw",
    "fights": "A fight",
    "choices": "A choice to make",
    "sequences": "Over many turns",
    "": "More",
}


class Family(Record):
    name: str
    title: str
    calculators: Sequence[Calculator[Any]]


def families() -> list[Family]:
    """Without the calculators that are for one game, which are listed with that game."""
    general = [each for each in registry.calculators() if not each.is_for_one_game]
    found = [
        Family(name, title, [each for each in general if _family_of(each) == name])
        for name, title in _FAMILIES.items()
    ]
    return [family for family in found if family.calculators]


def _family_of(calculator: Calculator[Any]) -> str:
    folder = registry.PACKAGES[calculator.name].split(".")[1]
    return folder if folder in _FAMILIES else ""
