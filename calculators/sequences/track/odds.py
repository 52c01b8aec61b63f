"""What is asked of a board: how long it takes, and where a token lands."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import inf

from calculators.engine.chain import Chain, Chance, End, Figure, Price, Step, Turn
from calculators.record import Record
from calculators.sequences.track.rules import LANDED, Stage, State, Token, Track, starting

PRICE = Price(state=20, move=13)


class Game(Record):
    track: Track
    starts: tuple[int, ...]  # by seat
    marked: tuple[int, ...] = ()
    turns: int = 1  # in which to land on a marked space
    names: Sequence[str] = ()  # from space 0
    width: int = 10

    def name(self, space: int) -> str:
        """Empty for a space that has none."""
        if space < len(self.names):
            return self.names[space]
        return ""

    @cached_property
    def alone(self) -> Chain:
        """Player 1, with nobody to race."""
        return self.chain(Token(self.track))

    def chain(self, token: Token, also: Iterable[State] = ()) -> Chain:
        return Chain(token, starting(self.starts[0]), also=also, price=PRICE)


def landing_by_turn(game: Game) -> Iterator[Turn]:
    """From turn 0. It stops once no marked space can be landed on for the first time."""
    return game.chain(Token(game.track, frozenset(game.marked))).by_turn()


def landed(turn: Turn) -> Figure:
    return turn.ended_so_far.get(LANDED, Fraction(0))


def lands(game: Game) -> Figure:
    """The chance that a move ends on a marked space within the game's turns."""
    chance: Figure = Fraction(0)
    for turn in islice(landing_by_turn(game), game.turns + 1):
        chance = landed(turn)
    return chance


def resting_space(state: State) -> int | None:
    stage, space, _ = state
    if stage is Stage.RESTING:
        return space
    return None


def move_chain(game: Game) -> Chain:
    """Player 1's moves, each counted as a turn."""
    return game.chain(Token(game.track, by_move=True))


def game_shares(moves: Chain) -> dict[int, Figure]:
    """The share of all moves that end on each space, over many games that are sure to finish."""
    visits = moves.visits(resting_space)
    visits.pop(None)
    total = moves.mean_turns()
    return {space: count / total for space, count in visits.items()}


def turns_left(game: Game) -> dict[int, Figure]:
    """The mean turns to finish from each space from which a finish is certain."""
    states = {space: starting(space) for space in game.track.spaces}
    chain = game.chain(Token(game.track), also=states.values())
    means = {space: chain.mean_turns(state) for space, state in states.items()}
    return {space: mean for space, mean in means.items() if mean != inf}


def landings_soon(game: Game) -> dict[int, Figure]:
    """The mean number of moves that end on each space within the game's turns."""
    token = Token(game.track)

    def rules(timed: tuple[int, State]) -> Step:
        turns, state = timed
        step = token(state)
        if not isinstance(step, Chance) or (step.turn and turns == game.turns):
            return End()
        turns += step.turn
        return Chance([((turns, move[0]), move[1]) for move in step.moves])

    chain = Chain(rules, (0, starting(game.starts[0])), price=Price(state=30, move=11))
    landings = chain.visits(lambda timed: resting_space(timed[1]))
    landings.pop(None)
    return landings


def landings_steps(game: Game) -> int:
    """Roughly what `landings_soon` costs."""
    track = game.track
    states_a_space = 1 if track.jail is None else 3
    return 40 * game.turns * track.length * states_a_space * (len(track.moves) + 3)
