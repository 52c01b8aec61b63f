from typing import Any

from calculators.choices.farkle.odds import DICE, STEP, Farkle, Position, Scores
from calculators.choices.farkle.turn import SCORE_NAMES, turn
from calculators.components import Component, numbered
from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.forms.parameters import Choice, Whole
from calculators.forms.question import QuestionForm
from calculators.record import replace
from calculators.shared.stopping.entry import D6
from calculators.shared.stopping.forms import Dice, GameNumber, Tapped, check_roll
from calculators.shared.stopping.turn import Turn

RULES = {
    "common": Scores(
        four_alike=1000, five_alike=2000, six_alike=3000, straight=1500, three_pairs=1500
    ),
    "simple": Scores(),
}


class Points(Whole):
    is_tapped = True
    stride = STEP

    def read(self, text: str) -> int:
        points = super().read(text)
        if points % STEP:
            lower = points - points % STEP
            raise Invalid(
                f"Farkle is scored in steps of {STEP}.", suggestions=[str(lower), str(lower + STEP)]
            )
        return points


class HouseScore(Points):
    is_tapped = False

    def __init__(self, name: str) -> None:
        usual = getattr(RULES["common"], name)
        super().__init__(
            SCORE_NAMES[name],
            least=0,
            most=limits.FARKLE_SCORE,
            start=usual,
            placeholder="Usual",
            fold="House scores (0: it does not count)",
        )


class FarkleForm(QuestionForm[Turn[Position]]):
    points = Points("Points this turn", least=0, most=limits.COUNT, default=0)
    dice = GameNumber("Dice to roll", least=1, most=DICE, default=DICE)
    have = Dice("Your roll", "Its keeps are ranked.", faces=[*D6], placeholder="1, 1, 2, 3, 5, 6")
    minimum = Points("Least to bank", least=0, most=limits.FARKLE_SCORE, default=0)
    rules = Choice(
        "Scores",
        "Simple has only 1s, 5s and three alike.",
        choices={"common": "Common", "simple": "Simple"},
        default="common",
    )
    three_ones = HouseScore("three_ones")
    four_alike = HouseScore("four_alike")
    five_alike = HouseScore("five_alike")
    six_alike = HouseScore("six_alike")
    straight = HouseScore("straight")
    three_pairs = HouseScore("three_pairs")
    two_triples = HouseScore("two_triples")
    four_and_pair = HouseScore("four_and_pair")
    tapped = Tapped()

    def components(self) -> list[Component]:
        return [numbered(6)]

    def build(self, **values: Any) -> Turn[Position]:
        have, tapped = values["have"] or (), values["tapped"] or ()
        check_roll(have, values["dice"], tapped)
        house = {name: values[name] for name in SCORE_NAMES if values[name] is not None}
        game = Farkle(replace(RULES[values["rules"]], **house), values["minimum"])
        return turn(game, values["points"], values["dice"], have, tapped)
