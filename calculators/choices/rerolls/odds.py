"""The best play of a turn, in the player's own faces."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import prod
from typing import TypeAlias

from calculators.choices.rerolls.judging import judged
from calculators.choices.rerolls.turn import Turn
from calculators.engine.budget import can_afford
from calculators.engine.exact import Ratio
from calculators.engine.refusal import blame
from calculators.engine.rerolling.dice import Hand, PatternDice, RerolledDice
from calculators.engine.rerolling.plan import Plan
from calculators.notation.faces import Face
from calculators.notation.hands import asks_only_for_matches
from calculators.record import Record

MOST_KEEPS = 500  # past this, keeps that differ only in faces of one kind are listed once

Die: TypeAlias = tuple[int, Face]  # its row, and what it shows


class Keep(Record):
    faces: Sequence[Counter[Face]]  # for each row
    worth: Ratio

    @property
    def size(self) -> int:
        return sum(faces.total() for faces in self.faces)


def only_pattern_counts(turn: Turn) -> bool:
    """Whether swapping any two faces would change neither the die nor the aim."""
    if not turn.is_plain:
        return False
    weights = turn.rows[0].faces.weights
    if len(set(weights.values())) > 1 or len({face.likeness for face in weights}) < len(weights):
        return False
    return asks_only_for_matches(turn.aim)


class Play:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.showing: list[Counter[Face]] = [Counter() for _ in turn.rows]
        if turn.have:
            with blame("have"):
                self.showing = turn.have.counts_on(turn.rows)
        self.kinds, rules = judged(turn)
        self._kind_of = {
            (kind.row, face): place for place, kind in enumerate(self.kinds) for face in kind.faces
        }
        rows = self._rows()
        first = rows[0]
        # Where they can be afforded, real faces make the clearer table of keeps.
        fits = can_afford(first.plan_steps(turn.rerolls, rules.payoff_steps), share=1)
        self.is_by_pattern = not fits and only_pattern_counts(turn)
        if self.is_by_pattern:
            rows = [PatternDice(first.count, first.weights, first.limit)]
        self._dice_showing = Counter(
            {(row, face): n for row, faces in enumerate(self.showing) for face, n in faces.items()}
        )
        self.plan = Plan(rows, turn.rerolls, self._hand(self._dice_showing), rules)

    def ranked_keeps(self) -> list[Keep]:
        """All that may be kept from a full hand, the best first. A tie keeps more dice."""
        groups = self._interchangeable()
        keeps = []
        for counts, worth in self.plan.ranked_keeps([self._hand(Counter(g)) for g in groups]):
            faces: list[Counter[Face]] = [Counter() for _ in self.turn.rows]
            for group, count in zip(groups, counts, strict=True):
                for row, face in group[:count]:
                    faces[row][face] += 1
            keeps.append(Keep(faces, worth))
        return keeps

    def _rows(self) -> list[RerolledDice]:
        rows, limit = self.turn.rows, self.turn.most_rerolled
        weights: list[list[int]] = [[] for _ in rows]
        for kind in self.kinds:
            weights[kind.row].append(sum(map(rows[kind.row].faces.weights.__getitem__, kind.faces)))
        return [RerolledDice(row.count, weights[n], limit) for n, row in enumerate(rows)]

    def _interchangeable(self) -> list[list[Die]]:
        """The dice showing, grouped by face or, if that makes too many keeps, by kind."""
        if prod(count + 1 for count in self._dice_showing.values()) <= MOST_KEEPS:
            return [[die] * count for die, count in self._dice_showing.items()]
        by_kind = defaultdict(list)
        for die in self._dice_showing.elements():
            by_kind[self._kind_of[die]].append(die)
        return [*by_kind.values()]

    def _hand(self, dice: Counter[Die]) -> Hand:
        hand: list[int] = []
        for die in sorted(dice, key=self._kind_of.__getitem__):
            hand += [self._kind_of[die]] * dice[die]
        return tuple(hand)
