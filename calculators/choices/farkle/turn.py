"""A turn of Farkle, in the game's words."""

from collections.abc import Iterator
from itertools import product

from calculators.choices.farkle.odds import DICE, STEP, Farkle, Position, Scores
from calculators.record import asdict
from calculators.report import Note, Step
from calculators.shared.stopping.entry import D6, Entry, Faces, as_roll, spelled
from calculators.shared.stopping.turn import Chart, Option, Turn, Words
from calculators.shared.words import dice_text, listed

WORDS = Words("Points", stop="Bank", bust="Farkle")
SCORE_NAMES = {
    "three_ones": "Three 1s",
    "four_alike": "Four alike",
    "five_alike": "Five alike",
    "six_alike": "Six alike",
    "straight": "A straight",
    "three_pairs": "Three pairs",
    "two_triples": "Two triples",
    "four_and_pair": "Four alike with a pair",
}


def turn(game: Farkle, points: int, dice: int, have: Faces, tapped: Faces) -> Turn[Position]:
    entry = Entry(D6, dice, tapped, as_roll)
    options = [*_options(game, points, have)]
    standing = f"{points:,} points, {dice_text(dice)} to roll"
    if have:
        standing = f"{points:,} points before this roll"
    question = f"Farkle with {standing}"
    if have:
        question += f" of {spelled(have)}"
    if game.minimum:
        question += f"; at least {game.minimum:,} to bank"
    return Turn(
        game,
        (points, dice),
        question=question,
        standing=standing,
        words=WORDS,
        entry=entry,
        restart={"points": None, "dice": None, "have": None},
        chart=_chart(),
        rules=[
            Step(
                "Set aside dice that score, then bank or roll the rest. When all six have scored, "
                "roll six again. A roll with no score loses the turn's points."
            )
        ],
        options=options,
        bust_worth=0 if have and not options else None,
        showing=entry.shown(have),
        undo={"have": None} if have else None,
        notes=[_scores_note(game.scores)],
    )


def _options(game: Farkle, points: int, have: Faces) -> Iterator[Option[Position]]:
    keeps = game.keeps(tuple(map(have.count, D6)))
    for kept, gain in sorted(keeps, key=lambda keep: -keep[1]):
        faces = [face for face, count in zip(D6, kept, strict=True) for _ in range(count)]
        total, left = points + gain, len(have) - len(faces) or DICE
        label = f"Keep {spelled(faces)}"
        if len(faces) == 1:
            label = f"Keep the {faces[0]}"
        elif len(faces) == len(have):
            label = "Keep all"
        yield Option(label, (total, left), {"points": total, "dice": left, "have": None})


def _chart() -> Chart[Position]:
    """It is whole wherever this turn stands, since these few points lead to all that are higher."""
    positions = [*product(range(STEP, 1000, STEP), range(1, DICE + 1))]
    return Chart(
        "Dice to roll",
        row=lambda position: (position[1], str(position[1])),
        score=lambda position: position[0],
        caption="By the points that you have in this turn.",
        positions=positions,
    )


def _scores_note(scores: Scores) -> Note:
    house = [f"{SCORE_NAMES[key].lower()} {n:,}" for key, n in asdict(scores).items() if n]
    usual = ["a 1 is 100", "a 5 is 50", "three alike 100 times the face"]
    return Note(f"Scores, within one roll: {listed([*usual, *house])}.")
