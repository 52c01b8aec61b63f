"""Hit, wound, save and feel no pain: squads of 16 weapons, each into ten models of three wounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.from_link import game
from benchmarks.workloads import Workload

MODELS, WOUNDS = 10, 3


def volley(squads: int, decimals: int | None = None) -> Workload:
    question = {
        "weapon": [
            f"{10 * squads} rifle: 2 attacks, hit 3+, S4, AP-1, sustained hits 1",
            f"{4 * squads} launcher: d6 attacks, hit 4+, S8, AP-2, damage d3, lethal hits",
            f"{2 * squads} lascannon: hit 3+, S12, AP-3, damage d6+1, reroll hits",
        ],
        "target": f"{MODELS * squads} guard: T5, save 3+, W{WOUNDS}, feel no pain 6+",
    }
    ways = {
        "wound by wound": partial(wound_by_wound, squads),
        "map with repeat": partial(by_repeat, squads),
    }
    name = f"{16 * squads} weapons into {MODELS * squads} models"
    return replace(game(name, "attacks", question, "slain", ways), decimals=decimals)


def weapons(squads: int) -> list[tuple[Any, Any, Any]]:
    """For each row: its attacks, the unsaved wounds of one attack, and the damage of one wound."""
    from icepool import Die, d3, d6

    def passing(need: int) -> Any:
        return Die({0: need - 1, 1: 7 - need})

    def felt(damage: Any) -> Any:
        return (damage @ Die({0: 1, 1: 5})).clip(0, WOUNDS).simplify()

    rifle_hits = Die({0: 2, 1: 3, 2: 1})
    rifle = rifle_hits @ (passing(5) * (1 - passing(4)))
    launcher = Die([0, passing(3), 1], times=[3, 2, 1]) * (1 - passing(5))
    lascannon = passing(3).reroll([0], depth=1) * passing(2) * (1 - passing(6))
    return [
        (Die([20 * squads]), rifle.simplify(), felt(1)),
        ((4 * squads) @ d6, launcher.simplify(), felt(d3)),
        (Die([2 * squads]), lascannon.simplify(), felt(d6 + 1)),
    ]


def landing(squads: int) -> Callable[[int, int], int]:
    most = squads * MODELS * WOUNDS
    return lambda lost, damage: min(lost + damage, lost - lost % WOUNDS + WOUNDS, most)


def slain(lost: Any) -> object:
    return (lost // WOUNDS).mean()


def wound_by_wound(squads: int) -> Callable[[], object]:
    import icepool

    land = landing(squads)

    def mean() -> object:
        lost: Any = icepool.Die([0])
        for attacks, unsaved, damage in weapons(squads):
            wounds = attacks @ unsaved
            if damage.max_outcome() == 1:  # nothing can be wasted, so a sum will do
                lost = (lost + wounds @ damage).clip(0, squads * MODELS * WOUNDS)
                continue
            after = [lost]
            for _ in range(wounds.max_outcome()):
                after.append(icepool.map(land, after[-1], damage))
            lost = wounds.map(dict(enumerate(after)))
        return slain(lost)

    return mean


def by_repeat(squads: int) -> Callable[[], object]:
    import icepool

    land = landing(squads)

    def fired(lost: Any, wounds: Any, damage: Any) -> Any:
        return wounds.map(lambda count: lost.map(land, damage, repeat=count))

    def mean() -> object:
        lost: Any = icepool.Die([0])
        for attacks, unsaved, damage in weapons(squads):
            lost = fired(lost, attacks @ unsaved, damage)
        return slain(lost)

    return mean


WORKLOADS = [volley(1), volley(4, decimals=10)]
