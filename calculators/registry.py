"""Finds the calculators: each is a folder with an `app.py`, here or in a family's folder."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from calculators.calculator import Calculator

_ROOT = Path(__file__).parent
FOLDERS = [app.parent for app in (*_ROOT.glob("*/app.py"), *_ROOT.glob("*/*/app.py"))]

# Found without importing them, since the settings need the names and a command needs only one.
PACKAGES = {folder.name: ".".join(folder.relative_to(_ROOT.parent).parts) for folder in FOLDERS}
NAMES = tuple(sorted(PACKAGES))


def calculator(name: str) -> "Calculator[Any]":
    found: Calculator[Any] = _app(name).CALCULATOR
    return found


@cache
def _app(name: str) -> ModuleType:
    return import_module(f"{PACKAGES[name]}.app")


def calculators() -> list["Calculator[Any]"]:
    return sorted(map(calculator, NAMES), key=lambda each: each.position)
