"""A board, and the rules of one token on it."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from functools import cached_property
from typing import TypeAlias

from calculators.engine.chain import Chance, End, Step
from calculators.engine.refusal import blame
from calculators.notation.rolls import Roll
from calculators.record import Record
from calculators.sequences.track.jumps import Fork
from calculators.sequences.track.moves import Move, moves_with_doubles, plain_moves

DOUBLES_TO_JAIL = 3
FINISHED, LANDED = "finished", "landed"


class Stage(IntEnum):
    STARTING = 0  # has not moved yet
    JUMPING = 1  # has reached a space with jumps
    RESTING = 2  # has ended a move


# With the space, and the doubles rolled so far in a turn that goes on.
State: TypeAlias = tuple[Stage, int, int]


class Track(Record):
    length: int
    roll: Roll
    end: str  # pass, exact, bounce or loop
    forks: Mapping[int, Fork]
    jail: int | None = None

    @property
    def is_loop(self) -> bool:
        return self.end == "loop"

    @property
    def spaces(self) -> range:
        """With the finish, where there is one."""
        if self.is_loop:
            return range(self.length)
        return range(self.length + 1)

    @cached_property
    def passed(self) -> set[int]:
        """The spaces on which no move ends, since a token always jumps from them."""
        return {space for space, fork in self.forks.items() if not fork.stay}

    @cached_property
    def moves(self) -> list[Move]:
        with blame("roll"):
            if self.jail is None:
                return plain_moves(self.roll, self._shortened)
            return moves_with_doubles(self.roll, self._shortened)

    def _shortened(self, steps: int) -> int:
        """The shortest move that does the same from every space."""
        if self.is_loop and steps:
            return steps % self.length or self.length
        return max(-self.length, min(steps, 2 * self.length))

    def reached(self, space: int, steps: int) -> int | None:
        """Where a move leads before any jump, or None if the token stays put."""
        target = space + steps
        if steps == 0:
            return None
        if self.is_loop:
            return target % self.length
        if target <= self.length:
            return max(target, 0) if space or target > 0 else None
        if self.end == "pass":
            return self.length
        if self.end == "bounce":
            return max(2 * self.length - target, 0)
        return None


def starting(space: int) -> State:
    return Stage.STARTING, space, 0


class Token(Record):
    """Rules for the solver. Play also ends when a move ends on one of `stops`.

    With `by_move`, the roll after a double counts as a turn of its own.
    """

    track: Track
    stops: Collection[int] = ()
    by_move: bool = False

    def __call__(self, state: State) -> Step:
        stage, space, doubles = state
        if stage is Stage.JUMPING:
            return self._jump(space, doubles)
        if stage is Stage.RESTING and space in self.stops:
            return End(LANDED)
        if space == self.track.length:
            return End(FINISHED)
        moves = [(self._moved(space, doubles, move), move.weight) for move in self.track.moves]
        return Chance(moves, turn=self.by_move or doubles == 0)

    def _moved(self, space: int, doubles: int, move: Move) -> State:
        doubles = doubles + 1 if move.is_double else 0
        if doubles == DOUBLES_TO_JAIL and self.track.jail is not None:
            return self._sent(self.track.jail, doubles)
        target = self.track.reached(space, move.steps)
        if target is None:
            return Stage.RESTING, space, doubles
        return self._landed(target, doubles)

    def _jump(self, space: int, doubles: int) -> Chance:
        fork = self.track.forks[space]
        moves = [(self._sent(target, doubles), weight) for target, weight in fork.targets.items()]
        return Chance([*moves, ((Stage.RESTING, space, doubles), fork.stay)], turn=False)

    def _sent(self, space: int, doubles: int) -> State:
        if space == self.track.jail:
            return self._landed(space, 0)
        return self._landed(space, doubles)

    def _landed(self, space: int, doubles: int) -> State:
        if space in self.track.forks:
            return Stage.JUMPING, space, doubles
        return Stage.RESTING, space, doubles
