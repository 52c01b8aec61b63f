"""Attrition: each round costs two sides at least one piece between them, until one gives out.

Chances are integer weights over a scale to the power of the pieces lost, so sums need no gcd.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, compress, count, repeat
from math import ceil, lcm, log2
from operator import mul
from typing import Protocol, TypeAlias

from flint import fmpz, fmpz_poly

from calculators.engine.budget import product_steps, spend, sum_steps
from calculators.engine.exact import Number, Ratio
from calculators.record import Record

Pair: TypeAlias = tuple[int, int]  # attackers and defenders
Move: TypeAlias = tuple[int, int, int]  # attackers lost, defenders lost, and the weight of that


class Chances(Protocol):
    """The attacker's chance with some number of pieces, by the number of defenders."""

    def against(self, defenders: int) -> Number: ...

    def against_each(self, defenders: Sequence[int]) -> list[Number]: ...


class WinRow(Record):
    """The attacker's chance from `at_risk` pieces above the stop, against 0, 1, 2... defenders."""

    at_risk: int
    weights: list[int]
    scale: int

    def against(self, defenders: int) -> Ratio:
        return Ratio(self.weights[defenders], self.scale ** (self.at_risk + defenders))

    def against_each(self, defenders: Sequence[int]) -> list[Number]:
        bits = (self.at_risk + max(defenders)) * log2(self.scale)
        spend(len(defenders) * (10 + product_steps(bits, bits)))
        return [*map(self.against, defenders)]


class Attrition:
    """`losses` gives the chances of one round's losses, for each pair of numbers that can fight.

    A side with more pieces than any pair names fights with the most that is named. The attack ends
    when no defender is left, or when `stop` attackers or fewer are. As when dice are paired off, a
    round that beats all the defenders in it must cost the attacker nothing.
    """

    def __init__(self, losses: Mapping[Pair, Mapping[Pair, Fraction]]) -> None:
        for (_, defending), chances in losses.items():
            if any(lost and beaten == defending for lost, beaten in chances):
                raise ValueError("A round that beats all its defenders cannot cost an attacker.")
        self._most_fighting = max(losses)
        self._scale = lcm(*(_least_scale(chances) for chances in losses.values()))
        self._moves = {
            fighting: [(*lost, int(p * self._scale ** sum(lost))) for lost, p in chances.items()]
            for fighting, chances in losses.items()
        }
        self._most_moves = max(map(len, losses.values()))
        self._most_lost = max(lost for chances in losses.values() for lost, _ in chances)

    def endings(self, start: Pair, stop: int) -> tuple[dict[Pair, int], int]:
        """The weight of each way to end, the attacker's best first, and the total.

        Weight flows from each position to those a round away, so the cost is at most attackers ×
        defenders sums of long integers.
        """
        attackers, defenders = start
        if attackers <= stop or defenders == 0:
            return {start: 1}, 1
        spend(self.ending_steps(attackers - stop, defenders))
        rows: defaultdict[int, list[int]] = defaultdict(lambda: [0] * (defenders + 1))
        for (left, facing), weight in self._past_full_strength(start, stop):
            rows[left][facing] += weight
        ended = {}
        for left in range(attackers, stop, -1):
            row, moves = rows[left], self._moves_facing(left, defenders)
            # The positions that have any weight, by the time that each is reached.
            for facing in compress(range(defenders, 0, -1), reversed(row)):
                weight = row[facing]
                for lost, beaten, share in moves[facing]:
                    rows[left - lost][facing - beaten] += weight * share
            ended[left, 0] = rows.pop(left)[0]
        stopped = sorted(rows, reverse=True)
        for facing in range(1, defenders + 1):
            ended |= {(left, facing): rows[left][facing] for left in stopped}
        return self._over_one_total({end: weight for end, weight in ended.items() if weight})

    def win_rows(self, stop: int, most_defenders: int) -> Iterator[Chances]:
        """Rows without end, from the fewest attackers that fight. Each builds on the last few."""
        beaten_off = [0] * (most_defenders + 1)
        after_losing = deque([beaten_off] * self._most_lost, maxlen=self._most_lost + 1)
        for at_risk in count(1):
            spend(self.row_steps(at_risk, most_defenders))
            row = [self._scale**at_risk]
            after_losing.appendleft(row)
            moves = self._moves_facing(stop + at_risk, most_defenders)
            for defenders in range(1, most_defenders + 1):
                weight = 0
                for lost, beaten, share in moves[defenders]:
                    weight += share * after_losing[lost][defenders - beaten]
                row.append(weight)
            yield WinRow(at_risk, row, self._scale)

    def row_steps(self, at_risk: int, defenders: int) -> float:
        """What one of `win_rows` costs, with one chance read from it."""
        each = 5 + 2 * self._most_moves * sum_steps(self._bits(at_risk + defenders // 2))
        return 50 + defenders * each + self.chance_steps(at_risk, defenders)

    def rows_steps(self, most_at_risk: int, defenders: int) -> float:
        """About what all of `win_rows` cost, up to `most_at_risk`."""
        return most_at_risk * self.row_steps(most_at_risk // 2, defenders)

    def chance_steps(self, at_risk: int, defenders: int) -> float:
        """What `WinRow.against` costs."""
        bits = self._bits(at_risk + defenders)
        return 10 + product_steps(bits, bits)

    def ending_steps(self, at_risk: int, defenders: int) -> float:
        mean_bits = self._bits(at_risk + defenders) / 2
        flow = at_risk * defenders * (5 + self._most_moves * sum_steps(mean_bits))
        return flow + (at_risk + defenders) * (30 + product_steps(mean_bits, mean_bits))

    def _past_full_strength(self, start: Pair, stop: int) -> Iterator[tuple[Pair, int]]:
        """The weight of each first position at which a side fights with less than its most.

        If every round until then costs the same number of pieces, the positions after each lie on
        one diagonal. That is a polynomial in the attackers lost, and a round is one product.
        """
        moves = self._moves[self._most_fighting]
        toll, *other_tolls = {lost + beaten for lost, beaten, _ in moves}
        if other_tolls:
            yield start, 1
            return
        one_round = fmpz_poly()
        for lost, _, share in moves:
            one_round[lost] = share
        most_attacking, most_defending = self._most_fighting
        fewest = max(most_attacking, stop + 1)
        attackers, defenders = start
        # Until either side can have fallen short, the rounds are one power.
        rounds = max(0, min(attackers - fewest, defenders - most_defending) // toll)
        diagonal = one_round**rounds
        defenders -= rounds * toll  # from here on, both are those of the diagonal's constant term
        while diagonal:
            first = max(0, most_defending - defenders)
            end = max(first, attackers - fewest + 1)
            for lost in (*range(first), *range(end, len(diagonal))):
                if weight := diagonal[lost]:
                    yield (attackers - lost, defenders + lost), int(weight)
            diagonal = diagonal.truncate(end).right_shift(first) * one_round
            attackers, defenders = attackers - first, defenders + first - toll

    def _bits(self, pieces_lost: int) -> float:
        return pieces_lost * log2(self._scale)

    def _moves_facing(self, attackers: int, most_defenders: int) -> list[list[Move]]:
        """The moves against 0, 1, 2... defenders."""
        most_attacking, most_defending = self._most_fighting
        attacking = min(attackers, most_attacking)
        few = [self._moves[attacking, defending] for defending in range(1, most_defending + 1)]
        return [[], *few] + [few[-1]] * (most_defenders - most_defending)

    def _over_one_total(self, weights: Mapping[Pair, int]) -> tuple[dict[Pair, int], int]:
        fewest, most = min(map(sum, weights)), max(map(sum, weights))
        powers = [*accumulate(repeat(self._scale, most - fewest), mul, initial=1)]
        scaled = {end: weight * powers[sum(end) - fewest] for end, weight in weights.items()}
        return scaled, sum(scaled.values())


def _least_scale(chances: Mapping[Pair, Fraction]) -> int:
    """The least number that makes each chance whole, when used once for each piece lost."""
    powers = [
        int(prime) ** ceil(power / sum(lost))
        for lost, chance in chances.items()
        for prime, power in fmpz(chance.denominator).factor()
    ]
    return lcm(*powers)
