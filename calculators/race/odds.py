"""The race: what each seat rolls, what it needs, and who gets there first."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from calculators.engine.distribution import Distribution
from calculators.engine.race import Finish, Runner, finish
from calculators.engine.refusal import Invalid, blame
from calculators.notation.rolls import Evaluation, Roll, evaluate


@dataclass(frozen=True)
class Race:
    """`needs` has an entry for each seat, and so has `rolls` unless the race is to roll a `k`."""

    k: int
    needs: tuple[int, ...]
    rolls: tuple[Roll, ...]
    sizes: range

    @property
    def players(self) -> int:
        return len(self.needs)

    @property
    def is_level(self) -> bool:
        return len(set(self.needs)) == 1 and len(set(self.rolls)) <= 1

    @property
    def is_sudden_death(self) -> bool:
        """The first to roll a `k` wins."""
        return not self.rolls and max(self.needs) == 1

    @cached_property
    def turns(self) -> list[Evaluation]:
        """What one turn scores, for each seat."""
        if not self.rolls:
            return [Evaluation(top_face(self.k))] * self.players
        known = {roll: _turn(roll, self.rolls.index(roll)) for roll in dict.fromkeys(self.rolls)}
        return [known[roll] for roll in self.rolls]

    @cached_property
    def runners(self) -> list[Runner]:
        """Seats that are alike share one runner, and so its work."""
        seats = [*zip(self.rolls or [None] * self.players, self.needs, strict=True)]
        known = {
            seat: Runner(self.turns[seats.index(seat)].distribution, seat[1])
            for seat in dict.fromkeys(seats)
        }
        if not any(runner.can_finish for runner in known.values()):
            raise Invalid("Nobody can finish this race: no roll ever scores.", field="roll")
        return [known[seat] for seat in seats]

    @cached_property
    def finish(self) -> Finish:
        with blame("need"):
            return finish(self.runners)

    @cached_property
    def error(self) -> float:
        """Bounds the chance that some throw of the race is one that an inexact roll left out."""
        worst = max(turn.error for turn in self.turns)
        return worst and worst * self._most_throws

    @property
    def throws_error(self) -> float:
        return self.error and self.error * self._most_throws

    @cached_property
    def _most_throws(self) -> float:
        """No position has a longer mean wait: a seat finishes once it has scored `need` times."""
        waits = (Fraction(r.need * r.total, r.total - r.idle) for r in self.runners if r.can_finish)
        return float(min(*waits, Fraction(10**100)) + 1) * self.players


def _turn(roll: Roll, index: int) -> Evaluation:
    with blame("roll", index):
        turn = evaluate(roll)
        if turn.distribution.lowest < 0:
            raise Invalid(
                f"This roll can be negative (−{-turn.distribution.lowest:,}), "
                "but in a race nobody moves back.",
                suggestions=[f"max({roll}, 0)"],
            )
    return turn


def top_face(k: int) -> Distribution:
    """A turn that scores 1 when a k-sided die shows k."""
    return Distribution([0, 1], [k - 1, 1], k)


def seat_chances(k: int, players: int) -> list[Fraction]:
    """A round that nobody wins changes nothing, so the seats share the first round's chances."""
    weights = [(k - 1) ** seat * k ** (players - 1 - seat) for seat in range(players)]
    total = sum(weights)
    return [Fraction(weight, total) for weight in weights]
