from typing import Any

from calculators.engine import limits
from calculators.engine.refusal import Invalid, blame
from calculators.forms.parameters import Whole
from calculators.forms.question import QuestionForm
from calculators.race.odds import Race

RANGE = "Range of the table"


class RaceForm(QuestionForm[Race]):
    k = Whole("Sides (k)", "A turn scores when it shows k.", least=2, most=limits.SIDES, default=6)
    players = Whole("Players", least=2, most=limits.PLAYERS, default=2)
    min_k = Whole("Smallest die", least=2, most=limits.SIDES, default=6, fold=RANGE)
    max_k = Whole("Largest die", least=2, most=limits.SIDES, default=99, fold=RANGE)

    def build(self, **values: Any) -> Race:
        sizes = range(values["min_k"], values["max_k"] + 1)
        with blame("max_k"):
            if not sizes:
                raise Invalid(f"The largest die must have at least {sizes.start:,} sides.")
            limits.SWEEP.check(len(sizes))
        return Race(values["k"], values["players"], sizes)
