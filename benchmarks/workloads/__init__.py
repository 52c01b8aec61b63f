"""Each module here lists its `WORKLOADS`.

The peer's Python may have nothing but icepool, so a module imports the project, and icepool, only
inside the functions that prepare a side.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeAlias

# Does its imports, and returns the function to time. That gives a `Distribution`, an icepool `Die`,
# an exact number, or lists of those.
Side: TypeAlias = Callable[[], Callable[[], object]]

# Each group has a summary of its own, and its own share of reading inside the time.
LARGE = "large"  # the first ones that took icepool over 30 ms. Rolls are parsed, and symbols not
PATTERNS = "patterns"  # read before the clock starts, as icepool's decks and pools are built
STEPS = "steps"  # also read before
GAMES = "games"  # every parameter is parsed and checked
OTHER = "other"
GROUPS = LARGE, PATTERNS, STEPS, GAMES, OTHER


@dataclass(frozen=True)
class Workload:
    name: str
    page: str  # the path and query that ask the site the same question
    ours: Side | None = None  # without both sides, only the page is measured
    peer: Side | Mapping[str, Side] | None = None  # of several ways, by name, the fastest counts
    group: str = OTHER
    decimals: int | None = None  # to which one number is compared, where ours is not exact

    @property
    def peer_ways(self) -> Mapping[str, Side]:
        if callable(self.peer):
            return {"": self.peer}
        return self.peer or {}


def workloads() -> dict[str, Workload]:
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {workload.name: workload for module in modules for workload in module.WORKLOADS}
