from typing import Any

from calculators.choices.pickomino.odds import DICE, TILES, Pickomino, Position
from calculators.choices.pickomino.turn import PIECES, turn
from calculators.components import Component, die
from calculators.engine.refusal import Invalid
from calculators.forms.question import QuestionForm
from calculators.forms.ticks import Ticks
from calculators.notation.faces.parsing import parse_faces
from calculators.shared.stopping.forms import Dice, GameNumber, Tapped, check_roll
from calculators.shared.stopping.turn import Turn
from calculators.shared.words import counted, listed

_WORMS = {"w": "worm", "worms": "worm", "6": "worm"}


def _tiles(label: str, help_text: str = "", **options: Any) -> Ticks:
    return Ticks(GameNumber(label, least=TILES[0], most=TILES[-1]), help_text, **options)


class PickominoForm(QuestionForm[Turn[Position]]):
    kept = Dice("Dice kept", faces=[*PIECES], also=_WORMS, placeholder="such as 4, 4, worm")
    have = Dice("Your roll", "Its faces are ranked.", faces=[*PIECES], also=_WORMS)
    tiles = _tiles("Tiles on offer", default=TILES)
    risk = GameNumber("Worms on your top tile", "A bust loses them.", least=0, most=4, default=0)
    steal = _tiles(
        "Other players’ top tiles",
        "You take one with exactly its number.",
        may_be_empty=True,
        fold="Tiles to steal",
    )
    tapped = Tapped()

    def components(self) -> list[Component]:
        return [die(parse_faces("1..5, worm"))]

    def build(self, **values: Any) -> Turn[Position]:
        kept, have, tapped = (values[name] or () for name in ("kept", "have", "tapped"))
        tiles, steal, risk = values["tiles"], values["steal"], values["risk"]
        if len(kept) > DICE:
            raise Invalid(f"That is {len(kept)} dice, and the game has {DICE}.", field="kept")
        check_roll(have, DICE - len(kept), tapped)
        # A tile that someone holds is not on offer, whether or not it was unticked there.
        tiles = [tile for tile in tiles if tile not in steal]
        facts = ["every tile on offer"]
        if len(tiles) < len(TILES):
            facts = [f"on offer: {listed([*map(str, tiles)]) or 'nothing'}"]
        if steal:
            facts.append(f"to steal: {listed([*map(str, steal)])}")
        if risk:
            facts.append(f"a bust loses {counted(risk, 'worm')}")
        return turn(Pickomino(tiles, steal, risk), kept, have, tapped, "; ".join(facts))
