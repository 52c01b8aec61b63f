"""A push-your-luck game's rules, and best play under them.

A position is where the player stands between two goes. It is anything hashable.
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from calculators.engine.budget import kept
from calculators.engine.chain import (
    BestPlay,
    Chain,
    Chance,
    Choice,
    End,
    Figure,
    Price,
    RollAndChoose,
    Step,
)
from calculators.engine.chain.rules import Amount
from calculators.record import Record

Position = TypeVar("Position", bound=Hashable)
State: TypeAlias = tuple[Any, ...]  # the solver's: one of these stages, and what it needs
Go: TypeAlias = Chance | RollAndChoose

CHOOSE, GO, MIDWAY, STOP, BUST, GAIN = "choose", "go", "midway", "stop", "bust", "gain"


def bust(worth: Amount = 0) -> State:
    return BUST, worth


def gaining(points: Amount, state: State) -> State:
    """`state`, with points that are safe and so need be no part of a position."""
    if not points:
        return state
    return GAIN, points, state


class Game(Generic[Position]):
    """One turn's rules. Make one for each question, since it remembers the positions reached."""

    price = Price(state=20, move=8)
    ceiling: Amount | None = None  # with `gaining`: the least score that it may have cut short
    house_rules: Hashable = None  # if given, games with equal ones are the same game

    def __init__(self) -> None:
        self.reached: dict[Position, State] = {}

    def banked(self, position: Position) -> Amount:
        """What stopping is worth."""
        raise NotImplementedError

    def go(self, position: Position) -> Go:
        """One more go. Each outcome is a `bust`, or else `self.at` the next position."""
        raise NotImplementedError

    def midway(self, detail: Any) -> Chance:
        """The rest of a go that leads to `(MIDWAY, detail)`, which many positions may share."""
        raise NotImplementedError

    def can_go(self, position: Position) -> bool:
        return True

    def can_stop(self, position: Position) -> bool:
        return True

    def is_settled(self, position: Position) -> bool:
        """Whether stopping is known to be right. This is what ends a game with no last position."""
        return False

    def must_go(self, position: Position) -> bool:
        return not self.can_stop(position)

    def at(self, position: Position) -> State:
        if position not in self.reached:
            self.reached[position] = self._arrive(position)
        return self.reached[position]

    def _arrive(self, position: Position) -> State:
        if not self.can_go(position):
            stage = STOP if self.can_stop(position) else BUST
            return stage, self.banked(position)
        if self.must_go(position):
            return GO, position
        if self.is_settled(position):
            return STOP, self.banked(position)
        return CHOOSE, position


class Play(Generic[Position]):
    """Best play from each of `positions`. The `charted` ones are solved too, for the chart."""

    def __init__(
        self, game: Game[Position], positions: Iterable[Position], charted: Iterable[Position] = ()
    ) -> None:
        self.game = game
        roots: list[State] = []
        for position in positions:
            roots.append(game.at(position))
            if game.can_go(position):
                roots.append((GO, position))
        self.best = BestPlay(
            self._rules, roots[0], also=[*roots, *map(game.at, charted)], price=game.price
        )

    def covers(self, position: Position) -> bool:
        return self.game.reached.get(position) in self._solved and (GO, position) in self._solved

    @cached_property
    def _solved(self) -> set[State]:
        return set(self.best.states)

    def goes_on(self, position: Position) -> bool:
        state = self.game.at(position)
        if state[0] == CHOOSE:
            return bool(self.best.choose(state) == GO)
        return bool(state[0] == GO)

    def _rules(self, state: State) -> Step:
        stage, detail = state[:2]
        if stage == GO:
            return self.game.go(detail)
        if stage == MIDWAY:
            return self.game.midway(detail)
        if stage == CHOOSE:
            return Choice({STOP: (STOP, self.game.banked(detail)), GO: (GO, detail)})
        if stage == GAIN:
            return Chance([(state[2], 1, detail)], turn=False)
        return End(stage, detail)


def play_from(
    game: Game[Position], positions: Sequence[Position], charted: Iterable[Position]
) -> Play[Position]:
    """Varied questions often differ only in where the turn stands, and then share one `Play`."""
    if game.house_rules is None:
        return Play(game, positions, charted)
    earlier: Play[Position] | None = kept().get(Play)
    is_same_game = earlier and game.house_rules == earlier.game.house_rules
    if earlier and is_same_game and all(map(earlier.covers, positions)):
        return earlier
    play = kept()[Play] = Play(game, positions, charted)
    return play


class Outlook(Record, Generic[Position]):
    """The rest of the turn, from one of the positions that `play` was asked about."""

    play: Play[Position]
    position: Position

    @cached_property
    def state(self) -> State:
        return self.play.game.at(self.position)

    @cached_property
    def goes_on(self) -> bool:
        return self.play.goes_on(self.position)

    @cached_property
    def mean(self) -> Figure:
        return self.play.best.worth(self.state)

    @property
    def stop_now(self) -> Amount:
        return self.play.game.banked(self.position)

    @cached_property
    def go_on(self) -> Figure | None:
        if not self.play.game.can_go(self.position):
            return None
        return self.play.best.worth((GO, self.position))

    @cached_property
    def bust_next(self) -> Fraction | None:
        if not self.play.game.can_go(self.position):
            return None
        return _bust_chance(self.play.game, self.play.game.go(self.position))

    @cached_property
    def chain(self) -> Chain:
        return self.play.best.chain(self.state)


def _bust_chance(game: Game[Any], go: Go) -> Fraction:
    """The chance that a go leaves nothing but a bust."""

    def chance_at(state: Any) -> Amount:
        if state[0] == MIDWAY:
            return _bust_chance(game, game.midway(state[1]))
        return int(state[0] == BUST)

    if isinstance(go, Chance):
        outcomes = [([move[0]], move[1]) for move in go.moves]
    else:
        outcomes = [([go.options[each] for each in offer], ways) for offer, ways in go.rolls]
    busting = sum(ways * min(map(chance_at, states)) for states, ways in outcomes)
    return Fraction(busting, sum(ways for _, ways in outcomes))
