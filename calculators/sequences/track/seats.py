"""Who finishes first. Tokens never meet, so each is followed alone, a round at a time."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat
from math import inf, nextafter, prod

from calculators.engine import limits
from calculators.engine.budget import affordable
from calculators.engine.chain import Chain, Figure, Rounded, Turn, error_of
from calculators.engine.chain.arithmetic import ROUNDING, TINY
from calculators.engine.refusal import TooLarge
from calculators.record import Record
from calculators.sequences.track.odds import PRICE, Game
from calculators.sequences.track.rules import FINISHED, Token, starting

NEGLIGIBLE = 1e-13  # the chance of a later win, at which the rounds are no longer followed
_EXACT_STEPS = 300_000  # for each token: a race that can go on for ever ends up in floats anyway
_EXACT_BITS = 5_000  # in a product, whose cost grows with the square of that


class Round(Record):
    wins: Sequence[Figure]  # by seat, in this round
    going: Figure  # the chance that nobody has finished after it
    error: float  # of any of these
    finishing: Sequence[bool]  # by seat: whether it could finish in this round, if left alone


class Outcome(Record):
    wins: Sequence[Figure]
    nobody: Figure
    rounds: Figure | None  # the mean, if every token is sure to finish


class Race:
    def __init__(self, game: Game) -> None:
        self._starts = game.starts
        self._chains = {
            start: Chain(Token(game.track), starting(start), price=PRICE, exact_steps=_EXACT_STEPS)
            for start in dict.fromkeys(game.starts)
        }
        self._stuck = [self._chains[start].never_ends() for start in game.starts]
        self.nobody = _product(self._stuck)

    @property
    def round_steps(self) -> int:
        """What putting the seats together costs for each round, besides following the tokens."""
        seats = len(self._starts)
        return 300 + (seats + 1) * (150 + 50 * seats)

    def rounds(self) -> Iterator[Round]:
        """From round 1, for as long as the game can last."""
        walks = [_for_ever(each) for each in self._chains.values()]
        before: list[Figure] = [Fraction(1)] * len(self._starts)
        for turns in zip(*walks, strict=True):
            by_start = dict(zip(self._chains, turns, strict=True))
            ends = [by_start[start].ended.get(FINISHED, Fraction(0)) for start in self._starts]
            after = [by_start[start].going for start in self._starts]
            wins = [
                _product([*after[:seat], end, *before[seat + 1 :]]) for seat, end in enumerate(ends)
            ]
            going = _product(after)
            yield Round(wins, going, max(map(error_of, [*wins, going])), [*map(bool, ends)])
            if not going:
                return
            before = after

    def outcome(self) -> Outcome:
        rounds = self._telling_rounds()
        last = rounds[-1]
        is_complete = not last.going
        unseen = 0.0 if is_complete else NEGLIGIBLE + 2 * (last.error + error_of(self.nobody))
        wins = [_sum(each, unseen) for each in zip(*(each.wins for each in rounds), strict=True)]
        if sum(map(bool, [*wins, self.nobody])) == 1:
            wins = [Fraction(bool(each)) for each in wins]
        else:
            wins = [*map(_short_of_certain, wins)]
        return Outcome(wins, self.nobody, self._mean_rounds(rounds))

    def _telling_rounds(self) -> list[Round]:
        """Until a win is all but ruled out, and each seat has had its first chance of one."""
        waiting = {seat for seat, stuck in enumerate(self._stuck) if stuck != 1}
        most = affordable(limits.COUNT.most, self.round_steps, share=1)
        rounds: list[Round] = []
        for each in self.rounds():
            if len(rounds) == most:
                raise TooLarge(
                    f"This race is too long to follow: it is still open after {most:,} rounds. "
                    "Try a shorter board, or fewer players."
                )
            rounds.append(each)
            waiting = {seat for seat in waiting if not each.finishing[seat]}
            undecided = float(each.going) - float(self.nobody)
            if not waiting and undecided <= NEGLIGIBLE + each.error + error_of(self.nobody):
                break
        return rounds

    def _mean_rounds(self, rounds: Sequence[Round]) -> Figure | None:
        if any(self._stuck):
            return None
        unseen = 0.0
        if rounds[-1].going:
            # The rest of the game is no longer than the rest of player 1's own.
            first = self._chains[self._starts[0]]
            longest = max(first.mean_turns(state) for state in first.states)
            unseen = 2 * float(rounds[-1].going) * float(longest)
        return _sum([Fraction(1), *(each.going for each in rounds)], unseen)


def _for_ever(token: Chain) -> Iterator[Turn]:
    """From turn 1, and on past the last."""
    turns = token.by_turn()
    next(turns)
    return chain(turns, repeat(Turn(0, {}, {}, Fraction(0))))


def _product(chances: Sequence[Figure]) -> Figure:
    if not all(chances):
        return Fraction(0)
    bits = sum(inf if isinstance(p, float) else p.denominator.bit_length() for p in chances)
    if bits <= _EXACT_BITS:
        return prod(chances, start=Fraction(1))
    value = max(prod(map(float, chances)), TINY)
    relative = sum(error_of(each) / each + ROUNDING for each in chances if isinstance(each, float))
    return _short_of_certain(Rounded(value, value * (relative + len(chances) * ROUNDING) + TINY))


def _sum(parts: Sequence[Figure], unseen: float) -> Figure:
    """`unseen` is the most that parts which were not worked out could add."""
    if not any(parts):
        return Fraction(0)
    if not unseen and not any(isinstance(each, float) for each in parts):
        return sum(parts, Fraction(0))
    value = max(sum(map(float, parts)), TINY)
    return Rounded(value, unseen + sum(map(error_of, parts)) + value * len(parts) * ROUNDING)


def _short_of_certain(chance: Figure) -> Figure:
    if isinstance(chance, float) and chance >= 1:
        return Rounded(nextafter(1, -inf), error_of(chance) + ROUNDING)
    return chance
