from collections import Counter
from collections.abc import Sequence
from typing import Any

from calculators.choices.push.report import Question
from calculators.choices.push.rules import Rules
from calculators.engine import limits
from calculators.engine.refusal import Invalid, blame
from calculators.forms.bag import Bag
from calculators.forms.conditions import Expression, Predicate
from calculators.forms.dice import DiceRows
from calculators.forms.parameters import Parsed, Whole
from calculators.forms.question import QuestionForm
from calculators.notation.faces import Face, FaceList
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.hands import check_names
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted
from calculators.shared.gone import GonePieces
from calculators.shared.stopping.forms import Tapped, TappedWhole

_BAG = "Draw from a bag instead"
_SO_FAR = "The turn so far"
_SOURCES = ("die", "bag")


class Shown(Parsed[FaceList]):
    is_tapped = True

    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label, help_text, parse=parse_faces, fold=_SO_FAR)

    def read(self, text: str) -> FaceList:
        faces = super().read(text)
        if not faces.is_counted:
            raise Invalid("These are on the table, so their counts must be whole numbers.")
        limits.FACES_SHOWN.check(faces.size)
        return faces

    def takes(self) -> str:
        return "a face list"


class PushForm(QuestionForm[Question]):
    die = DiceRows("Dice", "They are all rolled afresh at each go.")
    bag = Bag("In the bag or deck", "It is not refilled.", fold=_BAG)
    draw = Whole("Draw at each go", least=1, most=limits.COUNT, default=1, fold=_BAG)
    bust = Predicate(
        "Bust when",
        "This, like the others, sees all that has shown in the turn.",
        names_from=_SOURCES,
        placeholder="such as skull >= 3",
    )
    score = Expression("Stopping scores", names_from=_SOURCES, default="total")
    consolation = Expression(
        "A bust scores", names_from=_SOURCES, default="0", fold="Points for a bust"
    )
    stop = Predicate(
        "Stop when",
        "A rule of thumb, to follow and to compare with best play.",
        names_from=_SOURCES,
        placeholder="such as total >= 25",
        fold="Try a rule of thumb",
    )
    have = Shown("Shown so far", "Your own dice or pieces, in this turn.")
    gone = GonePieces(
        "Gone elsewhere", "Pieces that are out of the bag, and are not yours.", fold=_SO_FAR
    )
    stake = TappedWhole(
        "At stake already",
        "It is added to the total.",
        least=-limits.COUNT.most,
        most=limits.COUNT,
        default=0,
        fold=_SO_FAR,
    )
    tapped = Tapped()

    def build(self, **values: Any) -> Question:
        rows, is_bag = _rows(values["die"], values["bag"], values["draw"]), bool(values["bag"])
        if not values["bust"]:
            raise Invalid("Say what makes a bust.", field="bust")
        conditions = {name: values[name] for name in ("bust", "score", "consolation", "stop")}
        for name, condition in conditions.items():
            if condition:
                with blame(name):
                    check_names(condition, rows)
        have = _each(values["have"])
        gone: Counter[Face] = Counter()
        if is_bag:
            _check_supply(values["bag"], have)
        if values["gone"]:
            with blame("gone"):
                if not is_bag:
                    raise Invalid("Only the pieces of a bag can be gone.")
                gone = values["gone"].pieces_of(values["bag"], in_hand=have)
        rules = Rules(
            rows, is_bag, have=_in_rows(have, rows), gone=gone, stake=values["stake"], **conditions
        )
        return Question(rules, values["tapped"] or ())


def _rows(dice: Sequence[DiceRow], bag: FaceList | None, draw: int) -> Sequence[DiceRow]:
    if dice and bag:
        raise Invalid("Give dice or a bag, not both: remove the dice to use the bag.", field="die")
    if bag:
        if not bag.is_counted:
            raise Invalid("A bag that is not refilled needs whole counts.", field="bag")
        if draw > bag.size:
            raise Invalid(f"You cannot draw {draw:,} from {bag.size:,}.", field="draw")
        return [DiceRow(draw, "", bag)]
    if not any(row.count for row in dice):
        raise Invalid("Add a die, or fill the bag.", field="die", suggestions=["d6"])
    return dice


def _each(faces: FaceList | None) -> list[Face]:
    """In the order that they were given."""
    entries = faces.entries if faces else ()
    return [face for entry in entries if entry.weight for face in [*entry] * int(entry.weight)]


def _check_supply(bag: FaceList, have: Sequence[Face]) -> None:
    for face, count in Counter(have).items():
        held = bag.weights.get(face, 0)
        if not held:
            raise Invalid(f"There is no {quoted(str(face))} in the bag.", field="have")
        if count > held:
            message = f"That makes {count:,} of {quoted(str(face))}, and the bag has {held:,}."
            raise Invalid(message, field="have")


def _in_rows(have: Sequence[Face], rows: Sequence[DiceRow]) -> list[tuple[int, Face]]:
    """Faces go to the dice in order, go after go, or else to the first row that has them."""
    dice = [place for place, row in enumerate(rows) for _ in range(min(row.count, len(have)))]
    placed = []
    for number, face in enumerate(have):
        places = (dice[number % len(dice)], *range(len(rows)))
        place = next((each for each in places if face in rows[each].faces.weights), None)
        if place is None:
            raise Invalid(f"{quoted(str(face))} cannot show on these dice.", field="have")
        placed.append((place, face))
    return placed
