"""The question, and the weights of its scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from calculators.engine.exact import Ratio
from calculators.engine.matchup import Scores, Side, matchups
from calculators.engine.matchup_rules import CancelAll, CancelOne, Pairs, Rule
from calculators.record import Record


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


class Pool(Record):
    dice: tuple[Dice, ...]
    target: int | None
    bonuses: tuple[int, ...]

    def counts(self, first: int) -> tuple[int, ...]:
        """With `first` dice of the first size."""
        return first, *(each.number for each in self.dice[1:])


class Contest(Record):
    ours: Pool
    theirs: Pool
    rule: str = "pairs"
    need: int = 1
    pairs: int | None = None
    ties: str = "theirs"
    under: bool = False
    criticals: bool = False

    @property
    def first_counts(self) -> tuple[int, int]:
        return self.ours.dice[0].number, self.theirs.dice[0].number


def scores(contest: Contest) -> Scores:
    return scores_with(contest, [contest.first_counts])[0]


def scores_with(contest: Contest, first_counts: Sequence[tuple[int, int]]) -> list[Scores]:
    """For several numbers of each side's first size of die."""
    ours, theirs = contest.ours, contest.theirs
    rules: dict[str, Rule] = {
        "pairs": Pairs(contest.pairs, contest.ties),
        "cancel_one": CancelOne(),
        "cancel_all": CancelAll(),
    }
    pools = [(ours.counts(a), theirs.counts(b)) for a, b in first_counts]
    return matchups(rules[contest.rule], _side(ours, contest), _side(theirs, contest), pools)


def mean(weights: Scores, of: Callable[[int, int], int]) -> Ratio:
    """Of a function of the two scores. That of a test is its chance."""
    total = sum(of(*score) * weight for score, weight in weights.items())
    return Ratio(total, sum(weights.values()))


def _side(pool: Pool, contest: Contest) -> Side:
    sizes = tuple(each.sides for each in pool.dice)
    counted = range(1, max(sizes) + 1)
    if pool.target is not None and contest.under:
        counted = range(1, pool.target + 1)
    elif pool.target is not None:
        counted = range(max(pool.target, 1), max(sizes) + 1)
    critical = pool.target if contest.criticals else None
    return Side(sizes, counted, pool.bonuses, critical)
