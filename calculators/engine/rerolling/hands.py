"""One reroll, worked back: from what each hand is worth to what each keep is, and its best."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from operator import mul

from calculators.engine.budget import spend
from calculators.engine.exact import Ratio
from calculators.engine.rerolling.dice import Hand, RerolledDice
from calculators.record import Record, replace

_MOST_LINKS_KEPT = 5_000


class Rules(Record):
    """How a turn ends. `payoff` is what a full hand is worth, over `total`, for `payoff_steps`."""

    payoff: Callable[[Hand], int]
    payoff_steps: float
    total: int = 1
    locked: Collection[int] = ()  # faces that cannot be rerolled
    is_final: Callable[[Hand], bool] | None = None  # whether a full hand allows no more rerolls
    # Hands that share this end alike, whatever other rows join them. Only unlike dice use it.
    likeness: Callable[[Hand], Hashable] = tuple


class Hands:
    """Every hand and keep, by size, and which of them differ by one die."""

    def __init__(self, dice: RerolledDice, locked: Collection[int] = ()) -> None:
        self.dice, self.total, self.weights = dice.count, dice.total, dice.weights
        self.by_size = [[*dice.hands(size)] for size in range(dice.count + 1)]
        self.standard = standard = dice.standard
        self.place = {hand: place for hands in self.by_size for place, hand in enumerate(hands)}
        faces = range(len(dice.weights))
        # For each keep by size: the places of the keeps with one more die, by its face.
        self.larger = [
            [[self.place[standard((*keep, face))] for face in faces] for keep in keeps]
            for keeps in self.by_size[:-1]
        ]
        self.unlocked = self.larger  # those of them whose extra die may be rerolled
        if locked:
            free = [face for face in faces if face not in locked]
            self.unlocked = [
                [[places[face] for face in free] for places in keeps] for keeps in self.larger
            ]

    def completions(self, keep: Hand) -> dict[int, int]:
        """The weight of each full hand, by its place, once the other dice are rolled."""
        reached = {self.place[self.standard(keep)]: 1}
        for size in range(len(keep), self.dice):
            larger = self.larger[size]
            before, reached = reached, defaultdict(int)
            for place, weight in before.items():
                for next_place, face_weight in zip(larger[place], self.weights, strict=True):
                    reached[next_place] += weight * face_weight
        return reached


def hands_of(dice: RerolledDice, locked: Collection[int] = ()) -> Hands:
    """A player asks about the same few dice all evening, so those are listed once."""
    if dice.link_count > _MOST_LINKS_KEPT:
        return Hands(dice, locked)
    return _usual_hands(replace(dice, weights=tuple(dice.weights)), frozenset(locked))


_usual_hands = lru_cache(maxsize=16)(Hands)


class Worth(Record):
    """What each full hand is worth: `weights` over `total`."""

    weights: Sequence[int]
    total: int


class Prospects:
    """What each keep is worth, once the other dice are rolled and the hand has this `worth`."""

    def __init__(self, hands: Hands, worth: Worth) -> None:
        self.hands, self.worth = hands, worth
        self._by_size = [worth.weights]
        for size in reversed(range(hands.dice)):
            weight_of = self._by_size[-1].__getitem__
            larger = hands.larger[size]
            self._by_size.append(
                [sum(map(mul, hands.weights, map(weight_of, places))) for places in larger]
            )
        self._by_size.reverse()

    def of(self, keep: Hand) -> Ratio:
        weight = self._by_size[len(keep)][self.hands.place[self.hands.standard(keep)]]
        return Ratio(weight, self.worth.total * self.hands.total ** (self.hands.dice - len(keep)))

    def choose(self, limit: int, final: Collection[int]) -> tuple[Worth, list[Hand]]:
        """Each hand's worth and best keep, rerolling at most `limit`. A tie keeps more dice."""
        hands, fewest = self.hands, self.hands.dice - limit
        best = self._options(fewest, 1)
        for size in range(fewest + 1, hands.dice + 1):
            options = self._options(size, hands.total ** (size - fewest))
            for option, places in zip(best, hands.unlocked[size - 1], strict=True):
                for place in places:
                    if option > options[place]:
                        options[place] = option
            best = options
        for place in final:
            weight = self.worth.weights[place] * hands.total**limit
            best[place] = weight, hands.dice, hands.by_size[-1][place]
        worth = Worth([weight for weight, _, _ in best], self.worth.total * hands.total**limit)
        return worth, [keep for _, _, keep in best]

    def _options(self, size: int, scale: int) -> list[tuple[int, int, Hand]]:
        keeps = zip(self._by_size[size], self.hands.by_size[size], strict=True)
        return [(weight * scale, size, keep) for weight, keep in keeps]


class LikeStage(Record):
    """A `Stage` for one row of dice."""

    dice: RerolledDice
    final: Collection[int]  # the places of the full hands that allow no more rerolls
    rerolls: int
    prospects: Prospects  # of the dice that are showing, before the rest are rolled
    keeps: Sequence[Hand]  # the best for each full hand

    @classmethod
    def last(cls, dice: RerolledDice, rules: Rules) -> "LikeStage":
        spend(dice.plan_steps(0, rules.payoff_steps))
        hands = hands_of(dice, rules.locked)
        full_hands = hands.by_size[-1]
        final = []
        if rules.is_final:
            final = [hands.place[hand] for hand in filter(rules.is_final, full_hands)]
        worth = Worth([*map(rules.payoff, full_hands)], rules.total)
        return cls(dice, final, 0, Prospects(hands, worth), full_hands)

    @property
    def total(self) -> int:
        return self.prospects.worth.total

    @property
    def hand_count(self) -> int:
        return len(self.keeps)

    @property
    def reroll_steps(self) -> float:
        return self.dice.stage_steps(self.rerolls + 1)

    def with_another_reroll(self) -> "LikeStage":
        spend(self.reroll_steps)
        worth, keeps = self.prospects.choose(self.dice.limit, self.final)
        prospects = Prospects(self.prospects.hands, worth)
        return LikeStage(self.dice, self.final, self.rerolls + 1, prospects, keeps)

    def worth_of(self, keep: Hand) -> Ratio:
        return self.prospects.of(keep)

    def commonest_keeps(self, showing: Hand, most: int) -> list[tuple[Hand, Ratio]]:
        spend(self.dice.stage_steps(0))
        often: Counter[Hand] = Counter()
        for place, weight in self.prospects.hands.completions(showing).items():
            often[self.keeps[place]] += weight
        total = often.total()
        return [(keep, Ratio(weight, total)) for keep, weight in often.most_common(most)]
