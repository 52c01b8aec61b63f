"""Races: seats take turns to score, and the first to reach its need wins.

Seats never affect each other, so each is described alone, by its chance to be still short after
t turns. The race is a sum, over rounds, of products of those chances.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from math import exp, gcd, log, log1p, log2
from operator import mul

from flint import fmpz, fmpz_poly

from calculators.engine.budget import polynomial_steps, spend, sum_steps
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.record import Record


def runner_steps(turn: Distribution, need: int) -> float:
    """What it costs to set a `Runner` up."""
    return 40 + 4 * bisect_left(turn.outcomes, need)


class Runner:
    """A seat that scores `turn`, never less than 0, until it has `need` points."""

    def __init__(self, turn: Distribution, need: int) -> None:
        spend(runner_steps(turn, need))
        useful = bisect_left(turn.outcomes, need)
        self.turn, self.need = turn, need
        self.total = turn.total
        self.idle = turn.exactly(0).numerator  # the weight of a turn that scores nothing
        self._scores = {score: weight for score, weight in islice(turn, useful) if score}
        # The most scoring turns that it can take.
        self.longest = -(-need // min(self._scores, default=need))
        self._short: list[fmpz] = []
        self._further = self._short_after_scoring()

    @property
    def can_finish(self) -> bool:
        return self.idle < self.total

    def short(self, turns: int) -> list[fmpz]:
        """The weight, over total**t, of being still short after t = 0, 1, ... `turns` turns."""
        pending = self._scoring(turns + 1)
        if not self.idle:
            return pending + [fmpz()] * (turns + 1 - len(pending))
        spend(self._idling_steps(turns))
        # Entry m is the weight of being short after t turns and then m more that score.
        ahead, weights = fmpz_poly(pending), []
        for _ in range(turns + 1):
            weights.append(ahead[0])
            ahead = self.idle * ahead + ahead.right_shift(1)
        return weights

    def steps(self, turns: int) -> float:
        """What `short` would cost now."""
        return self._scoring_steps(turns + 1) + self._idling_steps(turns)

    def roughly_short(self, turns: int) -> float:
        """The same chance as a float, at a cost that does not grow with `turns`."""
        scoring = self._scoring(turns + 1)
        if not self.idle:
            spend(20 + len(scoring) / 20 + 10 * sum_steps(len(scoring) * self.turn.bits))
            if turns >= len(scoring):
                return 0
            return int(scoring[turns]) / int(self.total**turns)
        spend(20 + len(scoring) * (10 + 2 * sum_steps(len(scoring) * self.turn.bits)))
        chance = log_ways = 0.0
        for scored, weight in enumerate(scoring):
            if scored:
                log_ways += log((turns - scored + 1) / scored) - log(self.total)
            chance += exp(log_ways + log(int(weight)) + (turns - scored) * self._log_idle)
        return min(1, chance)

    @cached_property
    def _log_idle(self) -> float:
        if 2 * self.idle < self.total:
            return log(self.idle) - log(self.total)
        return log1p((self.idle - self.total) / self.total)

    def _scoring(self, count: int) -> list[fmpz]:
        """The weight of being short after m turns that all score, for m up to `count`."""
        spend(self._scoring_steps(count))
        self._short += islice(self._further, max(0, min(count, self.longest) - len(self._short)))
        return self._short[:count]

    def _idling_steps(self, turns: int) -> float:
        if not self.idle:
            return 0
        length = min(turns + 1, self.longest)
        scaling = sum_steps(turns * self.turn.bits) * (1 + self.turn.bits / 100) / 2
        return turns * (25 + length * scaling)

    def _scoring_steps(self, count: int) -> float:
        count = min(count, self.longest)
        unknown = count - len(self._short)
        if unknown <= 0:
            return 0
        return unknown * self._steps_per_turn(count)

    def _steps_per_turn(self, turns: int) -> float:
        scores = self._scores or {1: 1}
        spread = (max(scores) - min(scores)) // self._stride
        length = min(self.need // self._stride // 2, spread * turns // 2) + 1
        bits = turns * (log2(max(scores.values())) + log2(len(scores)) / 2.7)
        if spread < 6:  # FLINT multiplies by so short a polynomial term by term
            return 20 + length * (spread + 2) * sum_steps(bits) / 5
        return 20 + spread + polynomial_steps(length, bits) / 4

    @cached_property
    def _stride(self) -> int:
        lowest = min(self._scores, default=0)
        return gcd(*(score - lowest for score in self._scores)) or 1

    def _short_after_scoring(self) -> Iterator[fmpz]:
        """Powers of the turn's polynomial, counted from the least score and cut off at the need."""
        yield fmpz(1)
        lowest, stride = min(self._scores), self._stride
        turn = fmpz_poly()
        for score, weight in self._scores.items():
            turn[(score - lowest) // stride] = weight
        points = fmpz_poly([1])
        for left in range(self.need - lowest, 0, -lowest):
            points = points.mul_low(turn, -(-left // stride))
            yield points(1)


class Finish(Record):
    wins: Sequence[Ratio]  # by seat
    throws: Ratio  # the mean, by all seats together


def finish(runners: Sequence[Runner]) -> Finish:
    """Who wins, and after how many throws. At least one runner must be able to finish.

    A seat's mean number of throws is the sum over rounds of the chance that it gets to throw,
    and it wins just when it throws and the next seat does not.
    """
    spend(_summing_steps(runners))
    rounds = _rounds_to_sum(runners)
    idle = total = fmpz(1)
    for runner in runners:
        idle, total = idle * runner.idle, total * runner.total
    short = {runner: runner.short(rounds) for runner in dict.fromkeys(runners)}
    # A seat's chance to throw in round t is (idle/total)**t times a polynomial of degree under
    # `rounds`. So its series is a polynomial over `below`, which the first terms determine.
    below = fmpz_poly([1, -idle]) ** rounds
    whole = (total - idle) ** rounds
    throws, later = [], total
    for runner, weights in zip(runners, _throwing([short[r] for r in runners]), strict=True):
        above = fmpz_poly(weights).mul_low(below, rounds)
        throws.append(fmpz_poly([above[t] for t in reversed(range(rounds))])(total) * later)
        later //= runner.total
    wins = [own - following for own, following in pairwise([*throws, throws[0] - whole])]
    return Finish([Ratio(int(w), int(whole)) for w in wins], Ratio(int(sum(throws)), int(whole)))


def finish_steps(runners: Sequence[Runner]) -> float:
    """What `finish` would cost now."""
    rounds = _rounds_to_sum(runners)
    return _summing_steps(runners) + sum(runner.steps(rounds) for runner in dict.fromkeys(runners))


def _rounds_to_sum(runners: Sequence[Runner]) -> int:
    return last_round(runners) or sum(runner.longest - 1 for runner in runners) + 1


def _summing_steps(runners: Sequence[Runner]) -> float:
    rounds = _rounds_to_sum(runners)
    bits = rounds * sum(log2(runner.total) for runner in runners)
    each_seat = 250 + rounds * 12 + rounds * polynomial_steps(1, bits) / 12
    if not last_round(runners):
        each_seat += 1.6 * polynomial_steps(2 * rounds, bits)
    return len(runners) * each_seat


def _throwing(short: Sequence[list[fmpz]]) -> Iterator[list[fmpz]]:
    """For each seat and round, the weight of all being short when its turn comes."""
    waiting = [*accumulate((each[:-1] for each in reversed(short)), _times)]
    yield waiting.pop()
    for gone in accumulate((each[1:] for each in short[:-1]), _times):
        yield _times(gone, waiting.pop())


def _times(left: list[fmpz], right: list[fmpz]) -> list[fmpz]:
    return [*map(mul, left, right)]


def last_round(runners: Sequence[Runner]) -> int | None:
    """The round by which the race is certain to be over, if there is one."""
    return min((runner.longest for runner in runners if not runner.idle), default=None)


def over_by(runners: Sequence[Runner], rounds: range) -> list[Ratio]:
    """The chance that someone has finished by the end of each of `rounds`."""
    short = {runner: runner.short(rounds[-1]) for runner in dict.fromkeys(runners)}
    bits = rounds[-1] * sum(runner.turn.bits for runner in runners)
    spend(len(rounds) * len(runners) * polynomial_steps(1, bits))
    chances = []
    for played in rounds:
        going = total = fmpz(1)
        for runner in runners:
            going, total = going * short[runner][played], total * runner.total**played
        chances.append(Ratio(int(total - going), int(total)))
    return chances


def roughly_over_by(runners: Sequence[Runner], played: int) -> float:
    going = 1.0
    for runner in dict.fromkeys(runners):
        going *= runner.roughly_short(played) ** runners.count(runner)
    return 1 - going
