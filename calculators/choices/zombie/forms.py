from collections import Counter
from collections.abc import Mapping
from typing import Any

from calculators.choices.zombie.odds import ALL_DICE, FATAL, HAND, SIDES, Position
from calculators.choices.zombie.turn import COLOURS, FACES, turn
from calculators.components import Component, die
from calculators.engine.refusal import Invalid
from calculators.forms.question import QuestionForm
from calculators.notation.faces.parsing import parse_faces
from calculators.shared.stopping.entry import Faces
from calculators.shared.stopping.forms import Dice, Tapped
from calculators.shared.stopping.turn import Turn

_ALSO = {spelling: colour for colour in COLOURS for spelling in (colour[0], f"{colour}s")}


class ZombieForm(QuestionForm[Turn[Position]]):
    brains = Dice("Brains", faces=COLOURS, also=_ALSO, placeholder="such as 2 green, red")
    shotguns = Dice("Shotguns", faces=COLOURS, also=_ALSO, placeholder="such as red")
    feet = Dice("Feet", "They are rolled again.", faces=COLOURS, also=_ALSO)
    tapped = Tapped()

    def components(self) -> list[Component]:
        return [
            die(parse_faces(f"{brains} brain, {feet} feet, {shotguns} shotgun"), colour)
            for colour, (brains, feet, shotguns) in zip(COLOURS, SIDES, strict=True)
        ]

    def build(self, **values: Any) -> Turn[Position]:
        table = {name: values[name] or () for name in FACES}
        _check(table)
        return turn(table, values["tapped"] or ())


def _check(table: Mapping[str, Faces]) -> None:
    if len(table["feet"]) > HAND:
        raise Invalid(f"Only {HAND} dice are rolled, so no more can show feet.", field="feet")
    if len(table["shotguns"]) >= FATAL + HAND:
        raise Invalid("The turn would have ended before so many shotguns.", field="shotguns")
    out: Counter[str] = Counter()
    for name, dice in table.items():
        out.update(dice)
        for colour, most in zip(COLOURS, ALL_DICE, strict=True):
            if out[colour] > most:
                message = f"That makes {out[colour]} {colour} dice, and the game has {most}."
                raise Invalid(message, field=name)
