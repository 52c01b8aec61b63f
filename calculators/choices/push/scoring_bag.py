"""A bag whose pieces add points, drawn one at a time, in which the risk only rises."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from calculators.choices.push.points import Points
from calculators.choices.push.rules import PushGame, Rules
from calculators.engine.chain import Chance, Price
from calculators.record import Record
from calculators.shared.stopping.bags import PointsDrawn, next_pieces
from calculators.shared.stopping.play import bust
from calculators.shared.symbols.watch import Left, Seen, Watch

# The risky pieces that are left; how many harmless ones have been drawn, and their points.
Position: TypeAlias = tuple[Left, int, int]


class Danger(Record):
    """What follows from the risky pieces that are left."""

    points: int  # so far, without the harmless pieces to come
    busting: frozenset[int]  # the kinds that would bust
    busts: int  # how many pieces those are
    safe_points: int  # on the other risky pieces
    onward: Sequence[tuple[Left, int]]  # by drawing one of those, with its ways


class ScoringBag(PushGame):
    """Best play draws while the points on the safe pieces outweigh what the busting ones cost.

    The first only fall and the second only rises, so once that fails it fails for good, and
    looking one piece ahead is enough. Whether play reaches a set of pieces then does not depend
    on their order. So all the sets of harmless pieces (those that no bust looks at) with one size
    and sum are one position.
    """

    price = Price(state=30, move=6)

    def __init__(self, rules: Rules, points: Points) -> None:
        super().__init__()
        self._consolation = points.consolation
        self._watch = Watch(rules.rows, [rules.bust])
        self._busts = self._watch.reader(rules.bust)
        risky: Counter[tuple[Seen, int]] = Counter()
        harmless: Counter[int] = Counter()
        for face, count in rules.in_bag.items():
            seen, gain = self._watch.showing([face]), points.gains[0, face]
            if seen == self._watch.nothing:
                harmless[gain] += count
            else:
                risky[seen, gain] += count
        self._kinds = [*risky]
        self._harmless = PointsDrawn(harmless)
        self.start = tuple(risky.values()), 0, 0
        self._dangers: dict[Left, Danger] = {}
        seen = rules.seen(self._watch)
        self.risk_only_rises = not self._busts(seen, ()) and self._explore(seen, points.now)

    def banked(self, position: Position) -> int:
        return self._dangers[position[0]].points + position[2]

    def can_go(self, position: Position) -> bool:
        return position[1] < self._harmless.count or any(position[0])

    def must_go(self, position: Position) -> bool:
        left, _, gained = position
        danger = self._dangers[left]
        to_gain = danger.safe_points + self._harmless.points - gained
        return to_gain > danger.busts * (danger.points + gained - self._consolation)

    def is_settled(self, position: Position) -> bool:
        return self.banked(position) >= self._consolation and not self.must_go(position)

    def risk(self, position: Position) -> int:
        return self._dangers[position[0]].busts

    def go(self, position: Position) -> Chance:
        left, drawn, gained = position
        danger, at = self._dangers[left], self.at
        sets, harmless = self._harmless.next_piece(drawn, gained)
        return Chance(
            [
                (bust(self._consolation), sets * danger.busts),
                *((at((rest, drawn, gained)), sets * ways) for rest, ways in danger.onward),
                *((at((left, drawn + 1, gained + gain)), ways) for gain, ways in harmless),
            ]
        )

    def _explore(self, seen: Seen, points: int) -> bool:
        """Find each `Danger`, and whether every piece that would bust goes on doing so."""
        found = {self.start[0]: (seen, points)}
        waiting = [*found]
        for left in waiting:  # which grows as it is read
            seen, points = found[left]
            busting, safe_points, onward = set(), 0, []
            for place, pieces, rest in next_pieces(left):
                more, gain = self._kinds[place]
                then = self._watch.together(seen, more)
                if self._busts(then, ()):
                    busting.add(place)
                    continue
                safe_points += gain * pieces
                onward.append((rest, pieces))
                if rest not in found:
                    found[rest] = then, points + gain
                    waiting.append(rest)
            busts = sum(left[place] for place in busting)
            self._dangers[left] = Danger(points, frozenset(busting), busts, safe_points, onward)
        return all(
            danger.busting <= self._dangers[rest].busting
            for danger in self._dangers.values()
            for rest, _ in danger.onward
        )
