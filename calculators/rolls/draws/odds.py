"""The odds of a hand that is drawn by rules, and of several hands from one bag."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from math import inf

from calculators.engine.allowance import Allowance
from calculators.engine.chain import Chain, Chance, End
from calculators.engine.distribution import Distribution
from calculators.engine.refusal import Invalid, blame
from calculators.engine.tracker import Counts
from calculators.notation.conditions import Condition
from calculators.notation.conditions.evaluation import DividesByZero
from calculators.notation.faces import Face
from calculators.notation.hands import check_names
from calculators.notation.nodes import Node
from calculators.rolls.draws.dealing import Dealer, Hand
from calculators.rolls.draws.rules import DRAWN, Rules
from calculators.shared.symbols.odds import AnyOdds, Outcomes, Verdict
from calculators.shared.symbols.question import SymbolQuestion
from calculators.shared.symbols.watch import Left


class DrawsQuestion(SymbolQuestion, kw_only=True):
    """Its `handful` is drawn from what is left of the bag."""

    rules: Rules
    gone: Mapping[Face, int] = {}
    shows_pad: bool = False

    def __post_init__(self) -> None:
        for name, condition in {**self.conditions, "until": self.rules.until}.items():
            if condition:
                with blame(name):
                    check_names(condition, self.handful.rows, [DRAWN])
        for name, condition in self.rules.about_one_piece.items():
            with blame(name):
                check_names(condition, self.handful.rows)

    @property
    def draw(self) -> int:
        return self.handful.rows[0].count

    @cached_property
    def goes_piece_by_piece(self) -> bool:
        if self.rules.draws_more or self.rules.stacked:
            return True
        words = {name.word for each in self.conditions.values() for name in each.names}
        return DRAWN in words and DRAWN not in self.rules.bag.symbols

    def odds(self, target: Node, allowance: Allowance | None = None) -> AnyOdds:
        if self.goes_piece_by_piece:
            return DealtOdds(self, target, allowance or Allowance())
        return super().odds(target, allowance)

    def dealer(self, tests: Sequence[Condition] = (), values: Sequence[Condition] = ()) -> Dealer:
        return Dealer(self.handful, self.rules, self.value, tests, values)


class DealtOdds:
    """Follows `target` where `given` holds, for the first hand."""

    def __init__(self, question: DrawsQuestion, target: Node, allowance: Allowance) -> None:
        self.handful, self.allowance = question.handful, allowance
        given, followed = Condition.of(question.given_test), Condition.of(target)
        with allowance.counting():
            self._dealer = question.dealer([given], [followed])
        self._given, self._target = _reader(self._dealer, given), _reader(self._dealer, followed)
        self._outcomes = cache(self._deal)

    def outcomes(self) -> Outcomes:
        return self._outcomes(self.handful.counts[0])

    def over(self, counts: Sequence[range]) -> dict[Counts, Outcomes]:
        found: dict[Counts, Outcomes] = {}
        for draw in counts[0]:
            with suppress(Invalid):
                found[draw,] = self._outcomes(draw)
        return found

    def _deal(self, draw: int) -> Outcomes:
        weights: Counter[Verdict] = Counter()
        with self.allowance.counting():
            for hand, weight in self._dealer.hands(self._dealer.watch.full_bag, draw).items():
                weights[Verdict(self._given(hand), self._target(hand))] += weight
        return Outcomes(weights)


def _reader(dealer: Dealer, condition: Condition) -> Callable[[Hand], int | None]:
    """It gives None where the condition divides by zero."""
    read = dealer.watch.reader(condition)

    def attempt(hand: Hand) -> int | None:
        with suppress(DividesByZero):
            return read(hand.seen, [hand.drawn])
        return None

    return attempt


def pieces_drawn(question: DrawsQuestion) -> Distribution:
    """For the first hand, where `given` holds. Pieces must not be put back."""
    given = Condition.of(question.given_test)
    dealer = question.dealer([given])
    is_given = _reader(dealer, given)
    weights: Counter[Verdict] = Counter()
    for hand, weight in dealer.hands(dealer.watch.full_bag, question.draw).items():
        weights[Verdict(is_given(hand), hand.drawn)] += weight
    return Outcomes(weights).given()


def piece_by_piece(question: DrawsQuestion) -> Chain:
    """One hand, with a turn for each piece."""
    dealer = question.dealer()
    return dealer.chain(dealer.watch.full_bag, question.draw)


def hands_that_hold(question: DrawsQuestion) -> Distribution:
    """How many hands meet the event, where `given` holds for the first."""
    assert question.event
    given, hands = Condition.of(question.given_test), question.rules.hands
    dealer = question.dealer([question.event, given])
    holds, is_given = dealer.watch.reader(question.event), dealer.watch.reader(given)

    @cache
    def deal(left: Left, is_first: bool, is_last: bool) -> Mapping[tuple[Left, bool], int]:
        weights: Counter[tuple[Left, bool]] = Counter()
        for hand, weight in dealer.hands(left, question.draw, keeps_bag=not is_last).items():
            if not is_first or is_given(hand.seen, [hand.drawn]):
                weights[hand.left, bool(holds(hand.seen, [hand.drawn]))] += weight
        return weights

    def rules(state: tuple[Left, int, int]) -> Chance | End:
        left, dealt, held = state
        if dealt == hands:
            return End(value=held)
        outcomes = deal(left, dealt == 0, dealt == hands - 1).items()
        return Chance([((rest, dealt + 1, held + met), ways) for (rest, met), ways in outcomes])

    with blame("hands"):
        chain = Chain(rules, (dealer.watch.full_bag, 0, 0), exact_steps=inf)
        return Distribution.of_chances({int(held): p for held, p in chain.spread().items()})
