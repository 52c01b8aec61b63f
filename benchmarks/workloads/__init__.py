"""Each module here lists its `WORKLOADS`.

The peer's Python may have nothing but icepool, so a module imports the project, and icepool, only
inside the functions that prepare a side.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeAlias

# Does its imports, and returns the function to time. That gives a `Distribution`, an icepool `Die`,
# an exact number, or lists of those.
Side: TypeAlias = Callable[[], Callable[[], object]]


@dataclass(frozen=True)
class Workload:
    name: str
    page: str  # the path and query that ask the site the same question
    ours: Side | None = None  # without both sides, only the page is measured
    peer: Side | None = None


def workloads() -> dict[str, Workload]:
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {workload.name: workload for module in modules for workload in module.WORKLOADS}
