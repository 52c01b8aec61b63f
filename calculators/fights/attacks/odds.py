"""What a volley does to the unit, and how many volleys it takes to destroy it."""

from functools import cached_property
from math import inf

from calculators.engine.chain import Chain, Chance, End, Price, Step, error_of
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Number
from calculators.engine.refusal import blame
from calculators.engine.wounds import Line, Losses, Salvo, losses_by_salvo, losses_by_start
from calculators.fights.attacks.profiles import Target, Volley
from calculators.fights.attacks.sequence import BLAST_MODELS, Attack
from calculators.record import replace

EXACT_VOLLEY_STEPS = 40_000


class Outcome:
    """One volley into the fresh unit. `error` is relative, and holds for every figure."""

    def __init__(self, volley: Volley) -> None:
        self.volley = volley
        self.attacks = [Attack(weapon, volley.target) for weapon in volley.weapons]
        self.after_each, self.error = losses_by_salvo(_line(volley), _salvos(self.attacks))
        self.damage = self.after_each[-1]

    @cached_property
    def slain(self) -> Distribution:
        return self.slain_by(self.damage)

    def slain_by(self, damage: Distribution) -> Distribution:
        wounds = self.volley.target.wounds
        return damage.map(lambda lost: lost // wounds)

    def alone(self, attack: Attack) -> Losses:
        return losses_by_salvo(_line(self.volley), [attack.salvo])


class Barrage:
    """Volley after volley, until the unit is destroyed. The state is the wounds that it has lost.

    Dead models only shift what a volley does. So it is worked out once for each number of wounds
    that the first model can have lost, and again only where blast has fewer models to count.
    """

    def __init__(self, volley: Volley) -> None:
        self._volley = volley
        self._period = 1 if volley.spill else volley.target.wounds
        self._losses: dict[Target, Losses] = {}
        exact_steps = 0 if self._volley_at(0).error else EXACT_VOLLEY_STEPS
        self.chain = Chain(self._rules, 0, price=Price(move=8), exact_steps=exact_steps)

    def mean_volleys(self) -> tuple[Number, float]:
        """With its error. Each state that is passed through adds that of one volley's chances."""
        mean = self.chain.mean_turns()
        relative = 2 * self._volley.target.total_wounds * self.error
        if not relative or mean == inf:
            return mean, error_of(mean)
        return mean, error_of(mean) + float(mean) * relative

    @property
    def error(self) -> float:
        return max(losses.error for losses in self._losses.values())

    def _rules(self, lost: int) -> Step:
        most = self._volley.target.total_wounds
        if lost == most:
            return End("destroyed")
        start = lost % self._period
        after = self._volley_at(lost).lost[start]
        return Chance((min(lost - start + wounds, most), weight) for wounds, weight in after)

    def _volley_at(self, lost: int) -> Losses:
        volley, target = self._volley, self._volley.target
        if any(weapon.blast for weapon in volley.weapons):
            standing = target.count - lost // target.wounds
            target = replace(target, count=standing - standing % BLAST_MODELS)
        if target not in self._losses:
            salvos = _salvos([Attack(weapon, target) for weapon in volley.weapons])
            self._losses[target] = losses_by_start(_line(volley), salvos, self._period)
        return self._losses[target]


def _line(volley: Volley) -> Line:
    """Where damage carries over, the unit is as good as one large model."""
    if volley.spill:
        return Line(1, volley.target.total_wounds)
    return Line(volley.target.count, volley.target.wounds)


def _salvos(attacks: list[Attack]) -> list[Salvo]:
    salvos = []
    for index, attack in enumerate(attacks):
        with blame("weapon", index):
            salvos.append(attack.salvo)
    return salvos
