"""Sorts a turn's faces into kinds, and says what a hand of those kinds is worth in the end."""

from collections.abc import Collection, Sequence

from calculators.choices.rerolls.turn import Turn
from calculators.engine.grouping import kinds_of, merged
from calculators.engine.refusal import blame
from calculators.engine.rerolling.dice import Hand
from calculators.engine.rerolling.hands import Rules
from calculators.engine.tracker import Memo
from calculators.notation.conditions import Condition
from calculators.notation.faces import Face
from calculators.notation.hands import evaluate_hand, hand_steps, measure
from calculators.record import Record
from calculators.shared.symbols.plan import adds_up
from calculators.shared.symbols.watch import Seen, Watch


class Kind(Record):
    """Faces of one row that count the same. A hand holds places in a list of these."""

    row: int
    faces: Sequence[Face]


def judged(turn: Turn) -> tuple[list[Kind], Rules]:
    if turn.is_plain:
        return _of_like_dice(turn)
    return _watched(turn)


def kinds_of_face(faces: Collection[Face], aim: Condition) -> list[list[Face]]:
    """Faces that the aim cannot tell apart are one kind."""
    if not all(map(adds_up, aim.names)):
        return kinds_of(faces, lambda face: face)
    return kinds_of(
        faces, lambda face: tuple(measure(name, [face]) for name in aim.names), hand_steps(aim, 1)
    )


def _of_like_dice(turn: Turn) -> tuple[list[Kind], Rules]:
    """Reading each hand directly is the cheaper way, where there is nothing else to look at."""
    kinds = [Kind(0, faces) for faces in kinds_of_face(turn.rows[0].faces.weights, turn.aim)]

    def payoff(hand: Hand) -> int:
        with blame(turn.aim_name):
            value = evaluate_hand(turn.aim, [kinds[kind].faces[0] for kind in hand])
        return int(value != 0) if turn.is_goal else value

    return kinds, Rules(payoff, hand_steps(turn.aim, turn.dice))


def _watched(turn: Turn) -> tuple[list[Kind], Rules]:
    tests = [turn.until] if turn.until else []
    if turn.is_goal:
        watch = Watch([*turn.rows, *turn.against], tests=[*tests, turn.aim])
    else:
        watch = Watch([*turn.rows, *turn.against], tests, values=[turn.aim])
    kinds, seen_of_kinds = [], []
    for kind in watch.kinds:
        if kind.row < len(turn.rows):
            for faces in kinds_of(kind.faces, turn.is_locked, 15 * len(turn.locked)):
                kinds.append(Kind(kind.row, faces))
                seen_of_kinds.append(kind.seen)
    counts = (*(0 for _ in turn.rows), *(row.count for row in turn.against))
    theirs = merged(watch.rolled(counts), watch.merging(seen_of_kinds).__getitem__)
    our_stand_in = watch.merging(theirs)
    aim = watch.reader(turn.aim)

    joined = Memo[tuple[Seen, int], Seen](lambda key: watch.together(key[0], seen_of_kinds[key[1]]))

    def so_far(hand: Hand) -> Seen:
        seen = watch.nothing
        for kind in hand:
            seen = joined[seen, kind]
        return seen

    def see(hand: Hand) -> Seen:
        return our_stand_in[so_far(hand)]

    def worth(seen: Seen) -> int:
        outcomes = watch.combined({seen: 1}, theirs)
        with blame(turn.aim_name):
            return sum(ways * aim(both, ()) for both, ways in outcomes.items())

    def is_over(seen: Seen) -> bool:
        with blame("until"):
            return any(until(seen, ()) for until in endings)

    endings = [*map(watch.reader, tests)]
    worths, over = Memo(worth), Memo(is_over)
    return kinds, Rules(
        payoff=lambda hand: worths[see(hand)],
        payoff_steps=(1 + len(endings)) * (10 + 3 * turn.dice),
        total=sum(theirs.values()),
        locked={place for place, kind in enumerate(kinds) if turn.is_locked(kind.faces[0])},
        is_final=(lambda hand: over[see(hand)]) if endings else None,
        likeness=so_far,
    )
