"""Every state that one side can be in, and the dice that it rolls in each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from calculators.engine.budget import spend
from calculators.engine.crossfire import Cells, Chances, Counts
from calculators.engine.melee.hits import Salvo
from calculators.engine.melee.losses import Losses
from calculators.engine.melee.squads import Army, Group, Presence
from calculators.engine.melee.weapons import Switch, Weapon
from calculators.record import Record


class Incoming(Record, eq=False):
    """A salvo, and where it comes in the battle."""

    salvo: Salvo
    is_opening: bool
    ends_round: bool


class Camp:
    """States are numbered from 0, the start. `after[incoming][state, tally]` is the next one.

    Who strikes first is settled as a round begins. So beside its units, a state holds the results
    that the tests for that gave then: one column for each of `_remembered`.
    """

    def __init__(
        self, army: Army, enemy: Army, openings: Sequence[Incoming], rounds: Sequence[Incoming]
    ) -> None:
        self.army, self._losses = army, Losses(army)
        self._remembered = [*_strike_tests(army, False), *_strike_tests(enemy, True)]
        start = np.hstack([self._losses.start(), np.zeros((1, 1 + len(self._remembered)), int)])
        self._remember(start)
        self._numbers: dict[bytes, int] = {}
        self._number(start)
        self.after = {incoming: self._hit(self._states(), incoming) for incoming in openings}
        self._close_under(rounds)

        self.states = self._states()
        self.size = len(self.states)
        self.units = self._losses.units(self.states)
        self.on_field: Counts = self.units[:, army.on_field].sum(axis=1)
        afresh = self.states.copy()
        self._remember(afresh)
        # A change of state lowers the rank, unless it stays among kin: those that repair connects.
        self.rank: Counts = 2 * self._losses.lives(afresh) + (afresh != self.states).any(axis=1)
        self.kin: Counts = np.arange(self.size)
        if army.repairs:
            self.rank = self.on_field
            self.kin = np.unique(self.units, axis=0, return_inverse=True)[1]

    def count(self, group: Group) -> Counts:
        counts: Counts = self.units[:, self.army.rows_named(group.names)].sum(axis=1)
        return counts

    def passes(self, test: Presence, *, at_round_start: bool) -> Cells:
        if at_round_start:
            return self.states[:, self._losses.width + self._remembered.index(test)] > 0
        return self._passes(self.units, test)

    def supported(self) -> Counts:
        """The units of each row that have support. None has it twice."""
        supported = np.zeros_like(self.units)
        for giver, squad in enumerate(self.army.squads):
            spare = self.units[:, giver].copy()
            for row in self.army.rows_named(squad.supports):
                given = np.minimum(spare, self.units[:, row] - supported[:, row])
                supported[:, row] += given
                spare -= given
        return supported

    def _close_under(self, rounds: Sequence[Incoming]) -> None:
        parts: defaultdict[Incoming, list[Counts]] = defaultdict(list)
        done = 0
        while done < len(self._numbers):
            new = self._states()[done:]
            done += len(new)
            for incoming in rounds:
                parts[incoming].append(self._hit(new, incoming))
        self.after |= {incoming: np.vstack(part) for incoming, part in parts.items()}

    def _hit(self, states: Counts, incoming: Incoming) -> Counts:
        salvo = incoming.salvo
        spend(500 + len(states) * salvo.size * (3 + states.shape[1] / 3))
        before = np.repeat(states, salvo.size, axis=0)
        after = before.copy(order="F")
        self._losses.take(after, salvo.kinds, np.tile(salvo.tallies(), (len(states), 1)))
        if incoming.ends_round and self.army.repairs:
            self._losses.repair(after, before)
        if incoming.ends_round or incoming.is_opening:
            self._remember(after)
        return self._number(after).reshape(len(states), salvo.size)

    def _remember(self, states: Counts) -> None:
        if self._remembered:
            units = self._losses.units(states)
            for column, test in enumerate(self._remembered, self._losses.width):
                states[:, column] = self._passes(units, test)

    def _passes(self, units: Counts, test: Presence) -> Cells:
        present = units[:, self.army.rows_named(test.group.names)].sum(axis=1)
        passes: Cells = (present >= test.least) != test.is_lack
        return passes

    def _number(self, states: Counts) -> Counts:
        packed = np.ascontiguousarray(states, dtype=np.int32)
        keys = packed.view(f"V{4 * packed.shape[1]}").ravel().tolist()
        numbers = self._numbers
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])

    def _states(self) -> Counts:
        spend(20 + len(self._numbers))
        packed = np.frombuffer(b"".join(self._numbers), dtype=np.int32)
        return packed.reshape(len(self._numbers), -1).astype(int)


def _strike_tests(army: Army, of_enemy: bool) -> list[Presence]:
    tests = [test for squad in army.squads if squad.count for test in squad.strikes_first or ()]
    return [test for test in dict.fromkeys(tests) if test.group.is_enemy == of_enemy]


class Fire:
    """What one camp's salvo does to the other.

    Most of the target's states look alike to the shooter. The chances of each tally are worked
    out once for each of the shooter's states and each such look.
    """

    def __init__(self, shooter: Camp, target: Camp, incoming: Incoming) -> None:
        self._shooter, self._target, self._salvo = shooter, target, incoming.salvo
        self._after = target.after[incoming]
        spend(1_000 + 10 * target.size)
        looks = np.column_stack([np.zeros(target.size, int), *self._seen_of_target()])
        _, self._examples, self._look = np.unique(
            looks, axis=0, return_index=True, return_inverse=True
        )
        dice = self._dice()
        if not incoming.is_opening:
            dice[shooter.on_field == 0] = 0
        lines = dice.reshape(shooter.size * len(self._examples), dice.shape[2])
        self._chances = self._salvo.chances(lines).reshape(*dice.shape[:2], -1)
        self.steps_each = (self._salvo.size + target.size / 3) / 10

    def results(self, shooters: Counts, targets: Counts) -> Chances:
        """For each pair of states, the chance of each state that the target is left in."""
        size = self._target.size
        places = self._after[targets] + size * np.arange(len(targets))[:, None]
        chances = self._chances[shooters, self._look[targets]]
        results = np.bincount(places.ravel(), chances.ravel(), size * len(targets))
        return np.asarray(results, dtype=float).reshape(len(targets), size)

    def can_change(self) -> Cells:
        """By the shooter's state and the target's: whether the target's may change."""
        spend(200 + self._shooter.size * self._target.size * (1 / 20 + self._salvo.size / 2_000))
        changes = self._after != np.arange(len(self._after))[:, None]
        found = np.zeros((self._shooter.size, self._target.size), dtype=bool)
        for look in range(len(self._examples)):
            alike = self._look == look
            found[:, alike] = self._chances[:, look] @ changes[alike].T > 0
        return found

    def _seen_of_target(self) -> Iterable[Counts | Cells]:
        for weapon in self._salvo.weapons:
            if weapon.cap and weapon.cap.is_enemy:
                yield self._target.count(weapon.cap)
            for switch, at_round_start in _switches(weapon):
                for test in switch.unless:
                    if test.group.is_enemy:
                        yield self._target.passes(test, at_round_start=at_round_start)

    def _dice(self) -> Counts:
        """By the shooter's state, the target's look and the weapon."""
        shooter, weapons = self._shooter, self._salvo.weapons
        shape = shooter.size, len(self._examples)
        spend((1 + len(weapons)) * (300 + shape[0] * shape[1] / 3))
        dice = np.zeros((*shape, len(weapons)), dtype=int)
        supported = shooter.supported()
        room: dict[Group | None, Counts] = {
            weapon.cap: np.zeros(shape, dtype=int) + self._count(weapon.cap)
            for weapon in weapons
            if weapon.cap
        }
        for place, weapon in enumerate(weapons):
            units = shooter.units[:, weapon.row]
            if weapon.is_supported:
                units = supported[:, weapon.row]
            elif not weapon.is_opening:
                units = units - supported[:, weapon.row]
            rolled = units[:, None] * weapon.dice * self._is_firing(weapon)
            if weapon.cap:
                rolled = np.minimum(rolled, room[weapon.cap])
                room[weapon.cap] -= rolled
            dice[:, :, place] = rolled
        if shooter.army.most_dice:
            capped = [place for place, weapon in enumerate(weapons) if not weapon.is_opening]
            so_far = np.minimum(dice[:, :, capped].cumsum(axis=2), shooter.army.most_dice)
            dice[:, :, capped] = np.diff(so_far, axis=2, prepend=0)
        return dice

    def _count(self, group: Group) -> Counts:
        if group.is_enemy:
            return self._target.count(group)[self._examples]
        return self._shooter.count(group)[:, None]

    def _is_firing(self, weapon: Weapon) -> Cells:
        firing = np.ones((self._shooter.size, len(self._examples)), dtype=bool)
        for switch, at_round_start in _switches(weapon):
            is_off = np.full(firing.shape, bool(switch.unless))
            for test in switch.unless:
                if test.group.is_enemy:
                    is_off &= self._target.passes(test, at_round_start=at_round_start)[
                        self._examples
                    ]
                else:
                    is_off &= self._shooter.passes(test, at_round_start=at_round_start)[:, None]
            firing &= is_off != switch.is_on
        return firing


def _switches(weapon: Weapon) -> list[tuple[Switch, bool]]:
    """Each with whether it is judged as the round began."""
    return [(weapon.at_round_start, True), (weapon.at_firing, False)]
