"""The rules of a battle in Risk."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from calculators.engine.attrition import Attrition, Pair
from calculators.engine.budget import budget, can_afford, foresee
from calculators.engine.chain.arithmetic import EXACT_STEPS
from calculators.engine.exact import Number
from calculators.engine.matchup import Side, matchups
from calculators.engine.matchup_rules import Pairs
from calculators.record import Record

if TYPE_CHECKING:
    from calculators.engine.rounded_attrition import RoundedAttrition

Solver: TypeAlias = "Attrition | RoundedAttrition"


class Armies(NamedTuple):
    attackers: int
    defenders: int

    @property
    def is_taken(self) -> bool:
        return self.attackers > 0 and self.defenders == 0

    def less(self, losses: "Armies") -> "Armies":
        return Armies(self.attackers - losses.attackers, self.defenders - losses.defenders)


class Dice(NamedTuple):
    """What one side rolls."""

    most: int
    sides: int = 6
    bonus: int = 0  # on the highest die

    @property
    def side(self) -> Side:
        return Side((self.sides,), range(1, self.sides + 1), (self.bonus,))


CLASSIC = Dice(3), Dice(2)


class Fight:
    """Highest die meets highest, and a tie goes to the defender.

    `losses` has the chances of one roll for each two numbers of dice, the attacker's best first.
    """

    def __init__(self, attack: Dice, defence: Dice) -> None:
        rolls = [*product(range(1, attack.most + 1), range(1, defence.most + 1))]
        scores = matchups(Pairs(), attack.side, defence.side, [((a,), (d,)) for a, d in rolls])
        self.losses: dict[Pair, Mapping[Pair, Fraction]] = {}
        for roll, weights in zip(rolls, scores, strict=True):
            total = sum(weights.values())
            chances = {(lost, won): Fraction(ways, total) for (won, lost), ways in weights.items()}
            self.losses[roll] = dict(sorted(chances.items()))
        self.exact = Attrition(self.losses)

    @cached_property
    def rounded(self) -> "RoundedAttrition":
        """Imported on first use, so that only a large battle loads NumPy."""
        from calculators.engine.rounded_attrition import RoundedAttrition

        return RoundedAttrition(self.losses)


@cache
def classic_fight() -> Fight:
    """Worked out once, and charged to no question."""
    with budget():
        return Fight(*CLASSIC)


class Attack(Record):
    armies: Armies
    stop: int = 0
    dice: tuple[Dice, Dice] = CLASSIC

    @property
    def is_over(self) -> bool:
        return self.armies.attackers <= self.stop or self.armies.defenders == 0

    @cached_property
    def fight(self) -> Fight:
        if self.dice == CLASSIC:
            return classic_fight()
        return Fight(*self.dice)

    @property
    def next_dice(self) -> Pair:
        attack, defence = self.dice
        return min(self.armies.attackers, attack.most), min(self.armies.defenders, defence.most)

    @property
    def next_losses(self) -> dict[Armies, Fraction]:
        return {Armies(*lost): p for lost, p in self.fight.losses[self.next_dice].items()}

    def can_be_exact(self, steps: float, share: float = 1) -> bool:
        """Classic battles are exact for as long as the budget lasts, as their links promise."""
        return can_afford(steps, share) and (self.dice == CLASSIC or steps <= EXACT_STEPS)


class Endings(NamedTuple):
    weights: dict[Armies, int]  # the attacker's best first
    total: int
    error: float = 0  # of any chance, as a share of itself


def endings(attack: Attack) -> Endings:
    if attack.is_over:
        return Endings({attack.armies: 1}, 1)
    size = attack.armies.attackers - attack.stop, attack.armies.defenders
    solver: Solver = attack.fight.exact
    error = 0.0
    if not attack.can_be_exact(attack.fight.exact.ending_steps(*size)):
        solver, error = attack.fight.rounded, attack.fight.rounded.error(*size)
    weights, total = solver.endings(attack.armies, attack.stop)
    return Endings({Armies(*end): weight for end, weight in weights.items()}, total, error)


def wins_by_armies(
    attack: Attack, attackers: Sequence[int], defenders: Sequence[int]
) -> list[list[Number]]:
    """The chance to win for every pair, from one pass up to the largest."""
    at_risk, most = max(0, max(attackers) - attack.stop), max(defenders)

    def steps(solver: Solver) -> float:
        reading = len(attackers) * len(defenders) * solver.chance_steps(at_risk, most)
        return solver.rows_steps(at_risk, most) + reading

    solver: Solver = attack.fight.exact
    if not attack.can_be_exact(steps(solver)):
        solver = attack.fight.rounded
    foresee(steps(solver))
    wanted = set(attackers)
    counts = range(attack.stop + 1, max(attackers) + 1)
    coming = zip(counts, solver.win_rows(attack.stop, most), strict=False)
    rows = {count: row.against_each(defenders) for count, row in coming if count in wanted}
    return [rows.get(a) or [int(Armies(a, d).is_taken) for d in defenders] for a in attackers]
