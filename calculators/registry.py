"""Finds the calculators: each is a folder here with an `app.py`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from calculators.calculator import Calculator

# Found without importing them, since the settings need the names and a command needs only one.
NAMES = tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/app.py")))


def calculator(name: str) -> "Calculator[Any]":
    found: Calculator[Any] = import_module(f"calculators.{name}.app").CALCULATOR
    return found


def calculators() -> list["Calculator[Any]"]:
    return sorted(map(calculator, NAMES), key=lambda each: each.position)
