"""A deck that is stacked from piles, each with one special piece shuffled into it."""

from collections.abc import Mapping

from calculators.notation.conditions import Condition
from calculators.notation.faces import Face, FaceList
from calculators.notation.hands import faces_that_meet
from calculators.record import Record


class Piles(Record):
    """They are as even as they can be, with the larger ones on top."""

    specials: frozenset[Face]
    count: int
    size: int  # of the whole deck

    @classmethod
    def of(cls, bag: FaceList, stacked: Condition) -> "Piles":
        specials = frozenset(faces_that_meet(stacked, bag.weights))
        return cls(specials, sum(bag.weights[face] for face in specials), bag.size)

    def end_of(self, piles: int) -> int:
        """How many pieces the top `piles` hold."""
        small, larger = divmod(self.size, self.count)
        return piles * small + min(piles, larger)

    def places_for_next_special(self, drawn: int, specials: int) -> int:
        """The pieces left in the top pile if its special one is still among them, or else 0."""
        if drawn < self.end_of(specials):
            return 0
        return self.end_of(specials + 1) - drawn

    def can_give(self, pieces: Mapping[Face, int]) -> bool:
        """Whether these can be the top of the deck."""
        drawn = sum(pieces.values())
        specials = sum(count for face, count in pieces.items() if face in self.specials)
        return self.end_of(specials - 1) < drawn < self.end_of(specials + 1)
