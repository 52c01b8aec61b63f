"""How an army takes hits. Each function changes many states at once, one to a line.

A state counts the units of each row that have each number of lives left.
"""

from collections.abc import Sequence

import numpy as np

from calculators.engine.budget import spend
from calculators.engine.crossfire import Counts
from calculators.engine.melee.squads import Army
from calculators.engine.melee.weapons import Hit


class Losses:
    def __init__(self, army: Army) -> None:
        self._army = army
        spend(20 * sum(army.squads[row].lives for row in army.on_field))
        places = [
            (row, lives) for row in army.on_field for lives in range(1, army.squads[row].lives + 1)
        ]
        self._column = {place: column for column, place in enumerate(places)}
        self.width = len(places)
        self._with_spare_lives = [
            (row, lives)
            for row in army.on_field
            if not army.squads[row].is_finished_first
            for lives in range(army.squads[row].lives, 1, -1)
        ]

    def start(self) -> Counts:
        state = np.zeros((1, self.width), dtype=int)
        for row in self._army.on_field:
            squad = self._army.squads[row]
            state[0, self._column[row, squad.lives]] = squad.count
            if squad.damaged:
                self._move(state, row, squad.lives, squad.lives - 1, np.array(squad.damaged))
        return state

    def units(self, states: Counts) -> Counts:
        """The number of units in each row, on the field or off it."""
        units = np.tile([squad.count for squad in self._army.squads], (len(states), 1))
        for row in self._army.on_field:
            units[:, row] = self._of_row(states, row).sum(axis=1)
        return units

    def lives(self, states: Counts) -> Counts:
        return np.asarray(states[:, : self.width] @ [lives for _, lives in self._column], dtype=int)

    def take(self, states: Counts, kinds: Sequence[Hit], tallies: Counts) -> None:
        """Hits of more damage go first, one by one. The rest are then shared out together."""
        light = [place for place, hit in enumerate(kinds) if hit.damage == 1]
        for hit, numbers in zip(kinds, tallies.T, strict=True):
            if hit.damage > 1:
                for taken in range(int(numbers.max())):
                    self._take_heavy(states, hit, (numbers > taken).astype(int))
        if light:
            self._take_light(states, [kinds[place] for place in light], tallies[:, light])

    def _take_heavy(self, states: Counts, hit: Hit, pending: Counts) -> None:
        """It goes to the first unit that can spare so many lives, or else to the first unit."""
        spend(self.width * (100 + len(states) / 8))
        surviving = [(row, lives) for row, lives in self._with_spare_lives if lives > hit.damage]
        for row, lives in [*surviving, *self._column]:
            if row in hit.targets:
                struck = np.minimum(pending, states[:, self._column[row, lives]])
                self._move(states, row, lives, lives - hit.damage, struck)
                pending -= struck

    def _take_light(self, states: Counts, kinds: Sequence[Hit], tallies: Counts) -> None:
        """Lives go in order of loss, each if the hits can still be matched to all that have gone.

        So as many hits as possible count. By Hall's theorem they can be matched if no set of kinds
        has fewer hits than the lost lives that only those kinds could take. `room` holds the
        difference for each set, numbered by its bits.
        """
        claims = self.width + len(self._with_spare_lives)
        spend(2 ** len(kinds) * (20 + claims * (10 + len(states) / 30)))
        spend(claims * (200 + len(states) / 4))
        sets = np.arange(2 ** len(kinds))
        room = (sets[:, None] >> np.arange(len(kinds)) & 1) @ tallies.T

        def claim(row: int, lives: Counts) -> Counts:
            able = sum(1 << place for place, hit in enumerate(kinds) if row in hit.targets)
            covering = sets & able == able
            lost: Counts = np.minimum(lives, room[covering].min(axis=0))
            room[covering] -= lost
            return lost

        for row, lives in self._with_spare_lives:
            lost = claim(row, states[:, self._column[row, lives]])
            self._move(states, row, lives, lives - 1, lost)
        for (row, lives), column in self._column.items():
            destroyed, wounds = np.divmod(claim(row, states[:, column] * lives), lives)
            states[:, column] -= destroyed
            if lives > 1:
                hurt = np.flatnonzero(wounds)
                states[hurt, column] -= 1
                states[hurt, column - wounds[hurt]] += 1

    def repair(self, states: Counts, before: Counts) -> None:
        """Only damage that a row had `before` is mended, from the last row and its worst unit."""
        left = np.full(len(states), self._army.repairs)
        for row in reversed(self._army.on_field):
            full = self._army.squads[row].lives
            spend(full * (150 + len(states) / 5))
            old_damage = self._of_row(before, row) @ np.arange(full - 1, -1, -1)
            for lives in range(1, full):
                mended = np.minimum(
                    np.minimum(left, old_damage), states[:, self._column[row, lives]]
                )
                self._move(states, row, lives, lives + 1, mended)
                left -= mended
                old_damage -= mended

    def _of_row(self, states: Counts, row: int) -> Counts:
        first = self._column[row, 1]
        return states[:, first : first + self._army.squads[row].lives]

    def _move(self, states: Counts, row: int, lives: int, new_lives: int, units: Counts) -> None:
        states[:, self._column[row, lives]] -= units
        if new_lives > 0:
            states[:, self._column[row, new_lives]] += units
