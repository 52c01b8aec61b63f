"""The race: what each seat rolls, what it needs, and who gets there first."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import ceil, inf, log2, nextafter
from typing import NamedTuple

from calculators.engine.distribution import Distribution
from calculators.engine.exact import Number
from calculators.engine.race import Finish, Runner, finish
from calculators.engine.refusal import Invalid, TooLarge, blame
from calculators.notation.rolls import Evaluation, Roll, evaluate
from calculators.notation.rolls.spans import Span
from calculators.record import Record

TOLERANCE = 1e-12


class Pace(NamedTuple):
    """The fewest and the most turns in which a seat finishes. Either may be infinite."""

    fastest: float
    slowest: float


class Race(Record):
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
        """What one turn scores, for each seat. The longer the race, the finer its explosions."""
        if not self.rolls:
            return [Evaluation(top_face(self.k))] * self.players
        turns = {roll: _turn(roll, self.rolls.index(roll)) for roll in dict.fromkeys(self.rolls)}
        throws = _most_throws([turns[roll] for roll in self.rolls], self.needs)
        for roll, turn in turns.items():
            if turn.error and turn.error * throws**2 > TOLERANCE:
                finer = ceil(log2(turn.error * throws**2 / TOLERANCE)) + 1
                turns[roll] = _turn(roll, self.rolls.index(roll), turn.bits + finer)
        return [turns[roll] for roll in self.rolls]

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
        return max(turn.error for turn in self.turns) * _most_throws(self.turns, self.needs)

    @property
    def throws_error(self) -> float:
        return self.error * _most_throws(self.turns, self.needs)

    @cached_property
    def paces(self) -> list[Pace]:
        return [*map(_pace, self.turns, self.needs)]

    @property
    def last_round(self) -> float:
        return min(pace.slowest for pace in self.paces)

    def can_win(self, seat: int) -> bool:
        fastest = self.paces[seat].fastest
        rivals = (rival for rival in range(self.players) if rival != seat)
        return fastest < inf and all(fastest + (n < seat) <= self.paces[n].slowest for n in rivals)

    def wins(self, seat: int) -> Number:
        chance = self.finish.wins[seat]
        is_open = self.can_win(seat) and sum(map(self.can_win, range(self.players))) > 1
        if self.error and is_open:
            return uncertain(float(chance))
        return chance


def uncertain(chance: float) -> float:
    """Keeps an inexact chance from passing for impossible or certain."""
    return min(max(chance, nextafter(0, 1)), nextafter(1, 0))


def _turn(roll: Roll, index: int, bits: int | None = None) -> Evaluation:
    with blame("roll", index):
        turn = evaluate(roll) if bits is None else evaluate(roll, bits=bits)
        if _span(turn).low < 0:
            raise Invalid(
                "This roll can be negative, but in a race nobody moves back.",
                suggestions=[f"max({roll},0)"],
            )
        if _span(turn).high > 0 and turn.distribution.highest == 0:
            raise TooLarge("This roll scores only past the limit to which explosions are followed.")
    return turn


def _span(turn: Evaluation) -> Span:
    """The least and most that a turn scores, even by explosions that were not followed."""
    seen = Span(turn.distribution.lowest, turn.distribution.highest)
    if turn.unseen:
        return seen | turn.unseen
    return seen


def _pace(turn: Evaluation, need: int) -> Pace:
    span = _span(turn)
    return Pace(fastest=_turns_to(need, span.high), slowest=_turns_to(need, span.low))


def _turns_to(need: int, score: float) -> float:
    if score == 0:
        return inf
    return ceil(need / min(score, need))


def _most_throws(turns: Sequence[Evaluation], needs: Sequence[int]) -> float:
    """Bound the mean throws from any position: a seat that scores `need` times has finished."""
    scoring = (max(float(turn.distribution.at_least(1)), 1e-100) for turn in turns)
    rounds = min(need / chance for need, chance in zip(needs, scoring, strict=True))
    return (rounds + 1) * len(needs)


def top_face(k: int) -> Distribution:
    """A turn that scores 1 when a k-sided die shows k."""
    return Distribution([0, 1], [k - 1, 1], k)


def seat_chances(k: int, players: int) -> list[Fraction]:
    """Each seat's chance to roll the first `k`. Rounds that nobody wins are divided out."""
    weights = [(k - 1) ** seat * k ** (players - 1 - seat) for seat in range(players)]
    total = sum(weights)
    return [Fraction(weight, total) for weight in weights]
