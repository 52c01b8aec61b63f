from typing import Any

from calculators.components import Component, die
from calculators.engine import limits
from calculators.forms.parameters import AtLeast, Choice, Whole
from calculators.forms.question import QuestionForm
from calculators.notation.faces.parsing import parse_faces
from calculators.rolls.seafall.odds import USUAL_HULL, Endeavour
from calculators.shared.successes import forms as shared

SPOILERS = "Campaign rules (spoilers!)"


class SeaFallForm(QuestionForm[Endeavour]):
    dice = shared.dice(default=4)
    need = AtLeast("Defence", least=0, most=limits.COUNT, default=3)
    fortune = Whole(
        "Fortune tokens",
        "Each saves one miss.",
        least=0,
        most=limits.COUNT,
        default=0,
    )
    hull = Whole(
        "Damage you can take",
        "2, plus 1 per upgrade.",
        least=0,
        most=limits.COUNT,
        default=USUAL_HULL,
    )
    rolled = shared.rolled(least=0)
    weak = Choice(
        "Weak faces",
        choices={"success": "Succeed", "blank": "Are blank", "reroll": "Are rerolled"},
        default="success",
        fold=SPOILERS,
    )
    strong = Choice(
        "Strong faces", choices={"1": "Count one", "2": "Count two"}, default="1", fold=SPOILERS
    )
    min_dice = shared.min_dice()
    max_dice = shared.max_dice()
    trials = shared.trials()
    seed = shared.seed()

    def components(self) -> list[Component]:
        return [die(parse_faces("strong success, 2 success, weak success, 2 blank"))]

    def build(self, **values: Any) -> Endeavour:
        check = shared.take_check(values)
        return Endeavour(check, strong=int(values.pop("strong")), **values)
