"""Success pools: like dice whose faces each score a few successes.

A die is a polynomial whose powers are scores, and a pool is a power of it. An exploding die is a
ratio of polynomials instead. No die scores under -1, so each coefficient of its series is a finite
sum, and chances are exact however far the explosions run.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice, pairwise
from math import comb, log2
from operator import sub

from flint import fmpz_poly

from calculators.engine.budget import polynomial_steps, spend, sum_steps
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio
from calculators.record import Record


class Faces(Record):
    """`count` faces of a die that act alike. A first roll of one that is `redone` is replaced."""

    count: int
    score: int
    redone: bool = False


class Pool(Record):
    """The rules for a pool of any size."""

    faces: tuple[Faces, ...]  # lowest first
    redo_limit: int | None = None  # at most so many dice are redone, lowest first
    redo_score: int | None = None  # a redone die is turned to this score, instead of rolled again
    explodes: bool = False  # the last face adds a die, which is never redone
    against: int = 0  # opposing dice, each of which takes a success away...
    against_chance: Fraction = Fraction(0)  # ...with this chance

    @cached_property
    def sides(self) -> int:
        return sum(faces.count for faces in self.faces)

    @cached_property
    def worst_face(self) -> int:
        return min(faces.score for faces in self.faces if faces.count)

    @property
    def best_face(self) -> int:
        return self.faces[-1].score

    def successes(self, dice: int, cap: int) -> Distribution:
        """Net successes, with all that reach `cap` counted as `cap`."""
        weights, total = self._weights_below(dice, cap)
        spend(len(weights) * (4 + sum_steps(total.bit_length())))
        below = dict(enumerate(map(int, weights.coeffs()), self._floor(dice)))
        return Distribution.of({**below, cap: total - int(weights(1))})

    def at_least(self, dice: int, need: int) -> Ratio:
        weights, total = self._weights_below(dice, need)
        return Ratio(total - int(weights(1)), total)

    def at_least_each(self, dice: int, needs: range) -> list[Ratio]:
        weights, total = self._weights_below(dice, needs[-1])
        before = needs.start - self._floor(dice)
        left = total - int(weights.truncate(max(0, before))(1))
        passed = weights.right_shift(max(0, before)).coeffs()
        spend(60 + len(needs) / 4 + len(passed) * (6 + 2 * sum_steps(total.bit_length())))
        # Certain and impossible cells are most of a wide table, so each run shares one object.
        row = [Ratio(left, total)] * min(max(0, -before), len(needs) - 1)
        row += Ratio.each(accumulate(map(int, passed), sub, initial=left), total)
        return row + row[-1:] * (len(needs) - len(row))

    @property
    def hit_and_miss(self) -> tuple[int, int] | None:
        """The weights of one die, if all dice are alike and each scores just 1 or 0."""
        is_plain = not (self.explodes or self.against or self.redo_limit or self.worst_face)
        if is_plain and self._die.degree() == 1:
            return int(self._die[1]), int(self._die[0])
        return None

    def mean(self, dice: int) -> Fraction:
        spend(self.steps(dice, self.best_face * dice))
        weights = self._numerator(dice, self._length(dice))
        mean = self._floor(dice) + Fraction(int(weights.derivative()(1)), int(weights(1)))
        if self.explodes:
            mean += Fraction(dice * self.best_face, self.sides - 1)
        return mean

    def steps(self, dice: int, cap: int) -> float:
        """What it costs to weigh the outcomes below `cap`."""
        length = max(1, cap - self._floor(dice))
        bits = dice * self._die_bits + self.against * log2(self.against_chance.denominator)
        whole = self._length(dice)
        if self._limit_binds(dice):
            limit, sums = self.redo_limit or 0, 2 * len(self._redone)
            horner = limit * (50 + limit * sum_steps(bits) * whole / dice)
            steps = sums * (200 + horner + polynomial_steps(whole, bits) / 3)
        else:
            steps = 80 + 1.3 * polynomial_steps(min(length, whole), bits)
        if self.explodes:
            steps += 1.3 * polynomial_steps(length, bits + (2 * dice + length) * log2(self.sides))
        return steps

    def _weights_below(self, dice: int, cap: int) -> tuple[fmpz_poly, int]:
        """The weight of each outcome from the floor up to `cap`, and the weight of all."""
        spend(self.steps(dice, cap))
        length = cap - self._floor(dice)
        if length <= 0:
            return fmpz_poly(), 1
        weights, total = self._numerator(dice, length), self._total(dice)
        if self.explodes and dice:
            series, scale = self._explosions(dice, length)
            return weights.mul_low(series, length), total * scale
        return weights, total

    def _explosions(self, dice: int, length: int) -> tuple[fmpz_poly, int]:
        """The denominator as a series: the top faces that come before `dice` other ones."""
        most = (length - 1) // self.best_face
        weights = [(self.sides - 1) ** dice * self.sides**most]
        for tops in range(1, most + 1):
            weights.append(weights[-1] * (dice + tops - 1) // (tops * self.sides))
        return fmpz_poly(weights).inflate(self.best_face), self.sides ** (dice + most)

    def _numerator(self, dice: int, length: int) -> fmpz_poly:
        length = min(length, self._length(dice))
        if self._limit_binds(dice):
            own = self._with_limited_redos(dice)
        else:
            own = self._die.pow_trunc(dice, length)
        if not self.against:
            return own.truncate(length)
        hit, whole = self.against_chance.as_integer_ratio()
        return own.mul_low(fmpz_poly([hit, whole - hit]) ** self.against, length)

    def _total(self, dice: int) -> int:
        die = self.sides * self._unit(1) if self._limit_binds(dice) else self._die(1)
        return int(die**dice * self.against_chance.denominator**self.against)

    def _with_limited_redos(self, dice: int) -> fmpz_poly:
        """Sums over the kind of face at which the redos run out, if they do.

        Where they run out, every lower die is redone. So let those dice stand as that kind too,
        and then exchange `limit` of that kind for fresh dice. It costs O(limit) short products.
        """
        limit = self.redo_limit or 0
        rest = self._kept + self._standing(self._redone.items())
        weights, lower = fmpz_poly(), 0
        for score, count in self._redone.items():
            kind = self._standing([(score, 1)])
            reached = _at_most(limit, dice, lower * kind, rest)
            lower, rest = lower + count, rest - count * kind
            run_out = reached - _at_most(limit, dice, lower * kind, rest)
            weights += run_out // kind**limit * self._fresh**limit
        return weights + _at_most(limit, dice, lower * self._fresh, rest)

    def _limit_binds(self, dice: int) -> bool:
        return bool(self._redone and self.redo_limit and self.redo_limit < dice)

    def _floor(self, dice: int) -> int:
        """The outcome that a polynomial's constant term stands for."""
        return self.worst_face * dice - self.against

    def _length(self, dice: int) -> int:
        spread = (1 + self.explodes) * self.best_face - self.worst_face
        return spread * dice + self.against + 1

    @cached_property
    def _die_bits(self) -> float:
        if self._redone:
            return log2(int(self.sides * self._unit(1)))
        return log2(int(self._die(1)))

    @cached_property
    def _redone(self) -> dict[int, int]:
        """How many faces with each score are redone, lowest first."""
        counts: Counter[int] = Counter()
        for faces in self.faces:
            if faces.redone and faces.count and self.redo_limit != 0:
                counts[faces.score] += faces.count
        return counts

    @cached_property
    def _die(self) -> fmpz_poly:
        """One die, where there are redos enough for all."""
        die = self._kept + sum(self._redone.values()) * self._fresh
        return die // die.content()

    @cached_property
    def _kept(self) -> fmpz_poly:
        """The first rolls that are never redone."""
        kept = self._standing((faces.score, faces.count) for faces in self._final_faces)
        if self.explodes:
            kept += self._fresh.left_shift(self.best_face)
        return kept - self._standing(self._redone.items())

    @cached_property
    def _fresh(self) -> fmpz_poly:
        """What takes the place of a redone die, over `_unit`."""
        if self.redo_score is not None:
            return self._standing([(self.redo_score, 1)])
        return self._scores((faces.score, faces.count) for faces in self._final_faces)

    @cached_property
    def _unit(self) -> fmpz_poly:
        """The denominator of a fresh die."""
        if self.explodes:
            return self.sides - fmpz_poly([1]).left_shift(self.best_face)
        return fmpz_poly([self.sides if self.redo_score is None else 1])

    @property
    def _final_faces(self) -> tuple[Faces, ...]:
        return self.faces[:-1] if self.explodes else self.faces

    def _standing(self, counts: Iterable[tuple[int, int]]) -> fmpz_poly:
        return self._scores(counts) * self._unit

    def _scores(self, counts: Iterable[tuple[int, int]]) -> fmpz_poly:
        terms = (fmpz_poly([n]).left_shift(score - self.worst_face) for score, n in counts if n)
        return sum(terms, fmpz_poly())


def _at_most(most: int, dice: int, some: fmpz_poly, others: fmpz_poly) -> fmpz_poly:
    """The terms of (some + others) ** dice that take `some` at most `most` times."""
    terms = power = fmpz_poly([1])
    for taken in range(1, most + 1):
        power *= some
        terms = terms * others + comb(dice, taken) * power
    return terms * others ** (dice - most)


def at_least_rows(pool: Pool, sizes: range, needs: range) -> list[list[Ratio]]:
    """For each size of pool, the chance to reach each of `needs`."""
    if sizes.start <= 1 and needs.start == 1 and (weights := pool.hit_and_miss):
        return [*islice(_pascal_rows(*weights, len(needs)), sizes.start, sizes.stop)]
    return [pool.at_least_each(dice, needs) for dice in sizes]


def _pascal_rows(hit: int, miss: int, width: int) -> Iterator[list[Ratio]]:
    """From no dice upwards, at one sum a cell: the next die either hits or misses."""
    total = 1
    tails: list[int] = []  # the weights of at least 1, 2, ... successes
    while True:
        spend(40 + width / 4 + len(tails) * (4 + 3 * sum_steps(total.bit_length())))
        yield Ratio.each(tails, total) + [Ratio(0, total)] * (width - len(tails))
        tails = [hit * fewer + miss * same for fewer, same in pairwise([total, *tails, 0])][:width]
        total *= hit + miss
