"""The keys with which a player taps each piece as it is drawn."""

from collections.abc import Mapping

from calculators.components import Style
from calculators.notation.faces import Face
from calculators.record import replace
from calculators.report import Changes, Key, Pad
from calculators.rolls.draws.odds import DrawsQuestion
from calculators.rolls.draws.piles import Piles
from calculators.shared.gone import spelled, with_another, without_last

MOST_KEYS = 60


def has_pad(question: DrawsQuestion) -> bool:
    return question.shows_pad and len(question.rules.bag.weights) <= MOST_KEYS


def pad(question: DrawsQuestion) -> Pad:
    bag, gone, stacked = question.rules.bag, question.gone, question.rules.stacked
    style = Style.of_bag(bag)
    piles = stacked and Piles.of(bag, stacked)
    left = question.handful.rows[0].faces.size
    needed = 1 if question.handful.replace else max(1, question.draw * question.rules.hands)

    def leaving(pieces: Mapping[Face, int]) -> Changes | None:
        if piles and not piles.can_give(pieces):
            return None
        return {"tap": 1, "gone": spelled(pieces, bag)}

    def key(face: Face) -> Key:
        copies = bag.weights[face] - gone.get(face, 0)
        untapped = Key(style.piece(face), None, left=copies if bag.weights[face] > 1 else None)
        if not copies or left <= needed:
            return untapped
        return replace(untapped, changes=leaving(with_another(gone, face)))

    undo = None
    if gone:
        undo = leaving(without_last(gone))
    return Pad(
        "Tap what is drawn",
        [*map(key, bag.weights)],
        [replace(style.piece(face), copies=f"{n:,}" if n > 1 else "") for face, n in gone.items()],
        undo,
        restart={"tap": 1, "gone": None},
        restart_label="Reshuffle",
        standing=f"{left:,} of {bag.size:,} left",
    )
