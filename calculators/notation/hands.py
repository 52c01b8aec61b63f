"""What the names in a condition mean for dice or cards that are on the table."""

from collections.abc import Collection, Sequence

from calculators.engine.budget import spend
from calculators.engine.refusal import Invalid
from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import Face
from calculators.notation.faces.face_list import CARD_NAMES
from calculators.notation.names import BLANK, MEASURES
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted


def check_names(condition: Condition, rows: Sequence[DiceRow], extra: Sequence[str] = ()) -> None:
    """Refuse a condition that names what these rows lack, unless it is an `extra` name."""
    scopes = [row.name for row in rows]
    known = [
        Name(word, scope)
        for row in rows
        for scope in dict.fromkeys(("", row.name))
        for word in (*row.faces.symbols, BLANK, *MEASURES)
    ]
    known += [
        Name(name.word, scope, name.of)
        for name in condition.names
        if name.of is not None
        for scope in ("", *scopes)
    ]
    decks = [row.name for row in rows if row.faces.has_deck]
    cards = [name for name in condition.names if name.word in CARD_NAMES]
    known += [card for card in cards if decks and card.row in ("", *decks)]
    known += map(Name, extra)
    condition.check([*dict.fromkeys(known)])
    for name in condition.names:
        if name.row and scopes.count(name.row) > 1:
            raise Invalid(f"Two rows of dice are called {quoted(name.row)}. Rename one of them.")


def can_show(row: DiceRow, name: Name) -> bool:
    """Whether the name looks at this row."""
    is_on_any_die = name.of is not None or name.word in (*MEASURES, BLANK)
    return name.row in ("", row.name) and (is_on_any_die or name.word in row.faces.symbols)


def asks_only_for_matches(condition: Condition) -> bool:
    """Whether all that counts is how many faces are alike, and not which they are."""
    return all(
        name.word == "alike" or (name.word == "sets" and name.of is not None)
        for name in condition.names
    )


def evaluate_hand(condition: Condition, hand: Sequence[Face]) -> int:
    """The condition's value where all the faces come from one row."""
    return condition.evaluate([measure(name, hand) for name in condition.names])


def faces_that_meet(condition: Condition, faces: Collection[Face]) -> list[Face]:
    """Those for which a condition about one piece holds."""
    spend(len(faces) * hand_steps(condition, 1))
    return [face for face in faces if evaluate_hand(condition, [face])]


def hand_steps(condition: Condition, size: int) -> int:
    """What `evaluate_hand` costs for a hand of this size."""
    return condition.steps + len(condition.names) * (25 + 3 * size)


def measure(name: Name, hand: Sequence[Face]) -> int:
    """The value of `name`, given the faces that it looks at."""
    match name.word, name.of:
        case "count", int(number):
            return _numbers(hand).count(number)
        case "sets", int(size):
            return _set_sizes(hand).count(size)
        case "total", _:
            return sum(_numbers(hand))
        case "highest" | "lowest", place:
            return nth(sorted(_numbers(hand), reverse=name.word == "highest"), place or 1)
        case "alike", _:
            return max(_set_sizes(hand), default=0)
        case "run", _:
            low = [1 if face.is_ace else face.number for face in hand if face.number is not None]
            return max(_longest_straight(_numbers(hand)), _longest_straight(low))
    return sum(face.count_of(name.word) for face in hand)


def nth(numbers: Sequence[int], place: int) -> int:
    """Counting from 1, or 0 if there are too few."""
    if place > len(numbers):
        return 0
    return numbers[place - 1]


def _numbers(hand: Sequence[Face]) -> list[int]:
    return [face.number for face in hand if face.number is not None]


def _set_sizes(hand: Sequence[Face]) -> list[int]:
    sizes: dict[int | Face, int] = {}  # a Counter takes three times as long over so few
    for face in hand:
        likeness = face.likeness
        sizes[likeness] = sizes.get(likeness, 0) + 1
    return [*sizes.values()]


def _longest_straight(numbers: Sequence[int]) -> int:
    ending_at: dict[int, int] = {}
    for number in sorted(numbers):
        ending_at[number] = ending_at.get(number - 1, 0) + 1
    return max(ending_at.values(), default=0)
