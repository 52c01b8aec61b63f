"""The nodes that only a roll has. The rest are in `notation.nodes`."""

from collections.abc import Sequence
from functools import cached_property

from calculators.engine.modifiers import Explode, Modifier, Test
from calculators.notation.faces import FaceEntry, FaceList
from calculators.notation.faces.face_list import FUDGE
from calculators.notation.nodes import Node, Term
from calculators.record import Record


class Die(Record):
    """`runs` are the numbers that it can show, as first and last."""

    spelling: str
    runs: tuple[tuple[int, int], ...]
    faces: FaceList

    def __hash__(self) -> int:
        return hash(self.spelling)

    @cached_property
    def lowest(self) -> int:
        return min(first for first, _ in self.runs)

    @cached_property
    def highest(self) -> int:
        return max(last for _, last in self.runs)

    @property
    def sides(self) -> int | None:
        """How many it has, if it is a plain die."""
        is_plain = self.faces.entries == (FaceEntry(range(1, self.highest + 1)),)
        return self.highest if is_plain else None

    @property
    def is_fate(self) -> bool:
        return self.faces == FUDGE

    def telling_faces(self, tests: Sequence[Test]) -> set[int]:
        """A few faces, among them the first and last of each stretch on which `tests` agree."""
        near = {test.number + step for test in tests for step in (-1, 0, 1)}
        return {
            face
            for first, last in self.runs
            for face in (first, last, *near)
            if first <= face <= last
        }


class Dice(Term):
    count: Node
    die: Die
    modifiers: tuple[Modifier, ...] = ()

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.count,)

    @property
    def explosion(self) -> Explode | None:
        return next((each for each in self.modifiers if isinstance(each, Explode)), None)


class Group(Term):
    """Each member's total is treated as one die."""

    operands: tuple[Node, ...]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands
