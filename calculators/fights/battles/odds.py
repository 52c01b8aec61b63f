"""The course of a battle: how it ends, and how it stands after its first rounds."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from calculators.engine.budget import affordable, can_afford
from calculators.engine.crossfire import (
    NEGLIGIBLE,
    Chances,
    Counts,
    Crossfire,
    by_side,
    gathered,
    shares,
)
from calculators.engine.melee.melee import Melee
from calculators.engine.melee.squads import Army
from calculators.fights.battles.forces import Battle, Force
from calculators.fights.battles.orders import in_order
from calculators.record import Record

MOST_ROUNDS_SHOWN = 30
ROUNDS_SHARE = 1 / 2  # of the remaining steps, for rounds that are played only to be shown
ALL_BUT_OVER = 1e-4


class Outcome(Record):
    attacker_wins: float
    defender_wins: float
    both_lost: float
    undecided: float


class Standing(Record):
    """How things stand on one grid, with the mean number of units on each side."""

    outcome: Outcome
    attackers: float
    defenders: float


class Remains:
    """What is left of one force in each of its states. `units` is by state and row."""

    def __init__(self, force: Force, units: Counts) -> None:
        self.force, self.units = force, units
        self.size: Counts = units @ np.array([not unit.is_off_field for unit in force.units])
        self.is_left = self.size > 0

    @cached_property
    def value_lost(self) -> Chances:
        lost = np.array([unit.count for unit in self.force.units]) - self.units
        return np.asarray(lost @ [float(unit.cost) for unit in self.force.units])

    @cached_property
    def takers(self) -> Counts:
        can = [not (unit.is_off_field or unit.cannot_take_ground) for unit in self.force.units]
        return np.asarray(self.units @ can)


class Course:
    """`grid` holds the chance of each ending, by the states of the attacker and the defender."""

    def __init__(self, battle: Battle, order: str) -> None:
        self._battle, self.order = battle, order
        forces = in_order(battle.attacker, order), battle.defender
        self._fire: Crossfire | Melee
        if battle.is_plain:
            self._fire = Crossfire(*forces)
            units = _units_by_lives(forces[0]), _units_by_lives(forces[1])
        else:
            self._fire = Melee(Army(forces[0].units), Army(forces[1].units))
            units = self._fire.units
        self.attacker, self.defender = map(Remains, forces, units)
        self._early_grids: list[Chances] = []
        if battle.rounds is None:
            self.grid, self.rounds = self._fire.to_the_end()
            self.error = self._fire.error_bound(max(sum(self.grid.shape), MOST_ROUNDS_SHOWN + 1))
        else:
            self.grid, self.rounds, played = self._break_off(battle.rounds)
            self.error = self._fire.error_bound(played + 1)
        self.end = self._standing(self.grid)

    @property
    def states(self) -> tuple[int, int]:
        return self._fire.shape

    @property
    def can_be_stalemate(self) -> bool:
        return bool(self.grid[self._fire.stalled].any())

    @cached_property
    def takes(self) -> float:
        """The chance that the attacker wins with a unit that can take ground."""
        taken = np.outer(self.attacker.takers > 0, ~self.defender.is_left)
        return shares([float(self.grid[taken].sum()), float(self.grid[~taken].sum())])[0]

    @cached_property
    def value_lost(self) -> tuple[float, float]:
        attack, defence = by_side(self.grid)
        return float(attack @ self.attacker.value_lost), float(defence @ self.defender.value_lost)

    @property
    def swing(self) -> float:
        return self.value_lost[1] - self.value_lost[0]

    def swings(self) -> dict[float, float]:
        """The chance of each difference: the defender's value lost, less the attacker's."""
        rows, columns = np.nonzero(self.grid)
        swings = (self.defender.value_lost[columns] - self.attacker.value_lost[rows]).round(2)
        values, places = np.unique(swings, return_inverse=True)
        chances = np.bincount(places, weights=self.grid[rows, columns])
        return dict(zip((values + 0).tolist(), shares(chances.tolist()), strict=True))

    def score(self, goal: str) -> float:
        if goal == "take":
            return self.takes
        if goal == "win":
            return self.end.outcome.attacker_wins
        return self.swing

    def left_alone(self) -> tuple[list[float], list[float]]:
        """For either side, the chances that the other is gone and it has 0, 1, 2... units."""
        return (
            gathered(self.grid @ ~self.defender.is_left, self.attacker.size),
            gathered(~self.attacker.is_left @ self.grid, self.defender.size),
        )

    def endings(self) -> dict[tuple[int, int] | None, float]:
        """By units left on each side, the attacker's best first. None is any undecided ending."""
        attackers, defenders = self.left_alone()
        found: dict[tuple[int, int] | None, float] = {
            **{(left, 0): attackers[left] for left in range(len(attackers) - 1, 0, -1)},
            None: float(self.attacker.is_left @ self.grid @ self.defender.is_left),
            **{(0, left): chance for left, chance in enumerate(defenders)},
        }
        chances = shares([*found.values()])
        return {ending: chance for ending, chance in zip(found, chances, strict=True) if chance}

    def by_round(self) -> dict[int, Standing]:
        """From round 0 until the battle is all but over, and the round that it is broken off."""
        if self._battle.rounds is None:
            return self._standings(self._affordable_rounds())
        return self._standings(self._early_grids) | {self._battle.rounds: self.end}

    def _break_off(self, rounds: int) -> tuple[Chances, float, int]:
        """The last grid, the mean rounds fought, and the rounds that it took to settle."""
        grid, fought, played = self._fire.start(), 0.0, 0
        for played, (after, chance) in enumerate(islice(self._fire.rounds(), rounds), 1):
            is_shown = played == 1 or not self._is_all_but_over(grid)
            if played < min(rounds, MOST_ROUNDS_SHOWN) and is_shown:
                self._early_grids.append(after)
            grid, before = after, grid
            fought += chance
            if self._is_settled(before, after):
                break
        return grid, fought, played

    def _is_settled(self, before: Chances, after: Chances) -> bool:
        """More rounds could change neither a chance by much, nor what is possible."""
        still_fighting = after.sum(where=self._fire.fighting)
        return bool(still_fighting < NEGLIGIBLE) and np.array_equal(before > 0, after > 0)

    def _affordable_rounds(self) -> Iterator[Chances]:
        steps = self._fire.round_steps
        if can_afford(steps, ROUNDS_SHARE):
            rounds = affordable(MOST_ROUNDS_SHOWN, steps, ROUNDS_SHARE)
            for played in islice(self._fire.rounds(), rounds):
                yield played.grid

    def _standings(self, grids: Iterable[Chances]) -> dict[int, Standing]:
        standings = {0: self._standing(self._fire.start())}
        for number, grid in enumerate(grids, 1):
            standings[number] = self._standing(grid)
            if self._is_all_but_over(grid):
                break
        return standings

    def _standing(self, grid: Chances) -> Standing:
        attack, defence = by_side(grid)
        left, gone = self.attacker.is_left, ~self.attacker.is_left
        opposed, unopposed = grid @ self.defender.is_left, grid @ ~self.defender.is_left
        parts = [left @ unopposed, gone @ opposed, gone @ unopposed, left @ opposed]
        return Standing(
            Outcome(*shares([float(part) for part in parts])),
            float(attack @ self.attacker.size),
            float(defence @ self.defender.size),
        )

    def _is_all_but_over(self, grid: Chances) -> bool:
        return bool(grid.sum(where=self._fire.fighting) < ALL_BUT_OVER)


def _units_by_lives(force: Force) -> Counts:
    """The units in each row of a force with no special rule, for each number of lives left."""
    counts = np.array([unit.count for unit in force.units])
    lost_later = counts.sum() - counts.cumsum()
    return np.asarray(np.clip(np.arange(force.lives + 1)[:, None] - lost_later, 0, counts))
