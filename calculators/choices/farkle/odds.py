"""Farkle's rules. A position is the points at stake and the dice to roll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import ceil
from typing import TypeAlias

from calculators.engine.chain import Price, RollAndChoose
from calculators.engine.tracker import Memo
from calculators.record import Record
from calculators.shared.stopping.play import Game, bust
from calculators.shared.stopping.rolls import rolls

Position: TypeAlias = tuple[int, int]
Counts: TypeAlias = tuple[int, ...]  # of 1s, 2s and so on
Keep: TypeAlias = tuple[int, int]  # how many dice, and their points

DICE = 6
STEP = 50  # every score is a multiple of this
FARKLE: Keep = (0, 0)
_SINGLES = {1: 100, 5: 50}


class Scores(Record):
    """A score of 0 means that the house does not count it."""

    three_ones: int = 1000
    four_alike: int = 0
    five_alike: int = 0
    six_alike: int = 0
    straight: int = 0
    three_pairs: int = 0
    two_triples: int = 0
    four_and_pair: int = 0

    def alike(self, face: int, count: int) -> int | None:
        """The most that so many of one face score, or None if some of them do not."""
        if not count:
            return 0
        triple = self.three_ones if face == 1 else 100 * face
        groups = {1: _SINGLES.get(face), 3: triple}
        groups |= {4: self.four_alike, 5: self.five_alike, 6: self.six_alike}
        totals = [
            points + rest
            for size, points in groups.items()
            if points and size <= count and (rest := self.alike(face, count - size)) is not None
        ]
        return max(totals, default=None)

    def all_six(self, counts: Counts) -> int:
        patterns = {
            (1, 1, 1, 1, 1, 1): self.straight,
            (2, 2, 2): self.three_pairs,
            (3, 3): self.two_triples,
            (2, 4): self.four_and_pair,
        }
        return patterns.get(tuple(sorted(filter(None, counts))), 0)


class Throw(Record):
    """A roll of some number of dice: each set of keeps on offer, with its ways."""

    rolls: Sequence[tuple[Sequence[Keep], int]]
    keeps: Sequence[Keep]
    busts: Fraction
    hot: Fraction  # the chance that every die can score
    gain: Fraction  # the mean of the most points on offer

    @cached_property
    def break_even(self) -> int:
        """With fewer points than this, even a single roll gains on average."""
        return ceil(self.gain / self.busts)


class Farkle(Game[Position]):
    """Banking is always right past a point, since a roll adds little and risks everything.

    With n dice and P points, one roll gains at most `gain - busts * P`, and leads to six fresh
    dice with chance `hot`. Suppose that fewer than six dice are always banked. Then six are worth
    at most `extra` above P, where extra = gain - busts * P + hot * extra. The supposition holds
    from the P at which `gain - busts * P + hot * extra` is below 0 for every smaller n, since P
    only rises. Six dice are banked once `extra` itself is 0.
    """

    price = Price(state=20, move=4, roll=0)

    def __init__(self, scores: Scores, minimum: int) -> None:
        super().__init__()
        self.scores = scores
        self.minimum = minimum
        self.house_rules = scores, minimum
        self._takes = Memo(self._takes_of)
        self._throws = Memo(self._throw)
        self._limits = Memo(self._always_banked)

    def banked(self, position: Position) -> int:
        return position[0] if self.can_stop(position) else 0

    def can_stop(self, position: Position) -> bool:
        return position[0] >= self.minimum

    def must_go(self, position: Position) -> bool:
        points, dice = position
        return not self.can_stop(position) or points < self._throws[dice].break_even

    def is_settled(self, position: Position) -> bool:
        points, dice = position
        return points >= self.always_banked(dice)

    def always_banked(self, dice: int) -> int:
        return self._limits[dice == DICE]

    def go(self, position: Position) -> RollAndChoose:
        points, dice = position
        throw, at = self._throws[dice], self.at
        options = {keep: at((points + keep[1], dice - keep[0] or DICE)) for keep in throw.keeps}
        return RollAndChoose({FARKLE: bust(), **options}, throw.rolls)

    def keeps(self, counts: Counts) -> Iterator[tuple[Counts, int]]:
        """Each set of dice that can be set aside from a roll, with its points."""
        whole = self.scores.all_six(counts)
        for takes in product(*(self._takes[each] for each in enumerate(counts, 1))):
            kept, points = zip(*takes, strict=True)
            if kept == counts:
                whole = max(whole, sum(points))
            elif any(kept):
                yield kept, sum(points)
        if whole:
            yield counts, whole

    def _takes_of(self, showing: tuple[int, int]) -> list[tuple[int, int]]:
        face, count = showing
        scored = [(taken, self.scores.alike(face, taken)) for taken in range(count + 1)]
        return [(taken, points) for taken, points in scored if points is not None]

    def _throw(self, dice: int) -> Throw:
        offers: Counter[tuple[Keep, ...]] = Counter()
        for counts, ways in rolls(dice, 6, steps_each=120):
            best: dict[int, int] = {}  # more points on the same number of dice are never worse
            for kept, points in self.keeps(counts):
                best[sum(kept)] = max(points, best.get(sum(kept), 0))
            offers[tuple(sorted(best.items())) or (FARKLE,)] += ways
        total = offers.total()
        hot = sum(ways for offer, ways in offers.items() if offer[-1][0] == dice)
        gain = sum(ways * max(points for _, points in offer) for offer, ways in offers.items())
        return Throw(
            [*offers.items()],
            sorted({keep for offer in offers for keep in offer} - {FARKLE}),
            *(Fraction(ways, total) for ways in (offers[FARKLE,], hot, gain)),
        )

    def _always_banked(self, is_all_six: bool) -> int:
        six = self._throws[DICE]
        limits = []
        for throw in (self._throws[dice] for dice in range(1, DICE)):
            again = throw.hot / (1 - six.hot)
            limits.append(Fraction(throw.break_even))
            limits.append((throw.gain + again * six.gain) / (throw.busts + again * six.busts))
        if is_all_six:
            limits.append(Fraction(six.break_even))
        return ceil(max(limits))
