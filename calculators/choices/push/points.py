"""Recognises the usual kind of scoring, in which each face adds its own points."""

from calculators.choices.push.rules import Rules
from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Name
from calculators.notation.names import MEASURES
from calculators.notation.nodes import Call, Node, Product, Sum, walk
from calculators.record import Record
from calculators.shared.stopping.scored_roll import Gains
from calculators.shared.symbols.watch import Watch


class Points(Record):
    """A bust is worth the score divided by `divisor`, if there is one, or else `consolation`."""

    now: int
    gains: Gains
    consolation: int = 0
    divisor: int = 0

    @property
    def can_fall(self) -> bool:
        return min(self.gains.values()) < 0

    def after_bust(self, points: int) -> int:
        if self.divisor:
            return points // self.divisor
        return self.consolation


def points_of(rules: Rules) -> Points | None:
    """None if the score is no sum, or if a bust is worth something else."""
    if not _adds_up(rules.score.root):
        return None
    now, gains = rules.value_now(rules.score), _gains(rules, rules.score)
    if not rules.consolation.names:
        return Points(now, gains, consolation=rules.consolation.evaluate(()))
    if divisor := _divisor(rules.consolation.root, rules.score.root):
        return Points(now, gains, divisor=divisor)
    return None


def busts_lose_nothing(rules: Rules) -> bool:
    """Whether the score rises and never falls, and a bust is always worth at least as much."""
    if not (_adds_up(rules.score.root) and _adds_up(rules.consolation.root)):
        return False
    gains, in_bust = _gains(rules, rules.score), _gains(rules, rules.consolation)
    return (
        any(gains.values())
        and all(0 <= gain <= in_bust[face] for face, gain in gains.items())
        and rules.value_now(rules.score) <= rules.value_now(rules.consolation)
    )


def _gains(rules: Rules, sum_: Condition) -> Gains:
    watch = Watch(rules.rows, values=[sum_])
    read = watch.reader(sum_)
    base = read(watch.nothing, ())
    gains: Gains = {}
    for kind in watch.kinds:
        gain = read(kind.seen, ()) - base
        gains |= {(kind.row, face): gain for face in kind.faces}
    return gains


def _divisor(consolation: Node, score: Node) -> int:
    if consolation == score:
        return 1
    if isinstance(consolation, Product) and consolation.operators == ("/",):
        top, bottom = consolation.operands
        if top == score and isinstance(bottom, int):
            return max(0, bottom)
    return 0


def _adds_up(node: Node) -> bool:
    if _is_constant(node):
        return True
    match node:
        case Name():
            if node.of is not None:
                return node.word == "count"
            return node.word == "total" or node.word not in MEASURES
        case Sum() | Call(function="-"):
            return all(map(_adds_up, node.children))
        case Product():
            varying = [each for each in node.operands if not _is_constant(each)]
            return "/" not in node.operators and len(varying) == 1 and _adds_up(varying[0])
    return False


def _is_constant(node: Node) -> bool:
    return not any(isinstance(each, Name) for each in walk(node))
