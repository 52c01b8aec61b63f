"""How far endless explosions are followed, and what that leaves out.

At a precision of n bits, a die is followed until a longer run has a chance under 2**-n, and
weights are rounded about as finely. So the computed total differs from the true one only when
some die is cut short. If no die would have been at 2n bits, both totals lie within the bounds for
2n bits, and so on upwards. Summing over those levels bounds the error of any moment.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import dropwhile
from math import inf, log2

from calculators.engine.budget import spend
from calculators.engine.dice import rolls_to_fade
from calculators.engine.distribution import Distribution
from calculators.engine.modifiers import Burst, Explode, Keep, Reroll
from calculators.notation.nodes import Call, Chain, Node, walk
from calculators.notation.rolls.spans import Span, combined, exploding_faces, span_of
from calculators.notation.rolls.tree import Dice, Die, Group
from calculators.record import Record

FINEST = 900  # bits: an error much below this would not fit in a float
CUTS_PER_DIE = 4  # its run, and the roundings that it takes part in


class Errors(Record):
    """Bounds on how far off any chance, the mean and the variance are."""

    chance: float = 0
    mean: float = 0
    variance: float = 0

    def given(self, chance: float) -> "Errors":
        """The bounds that are left among only those rolls which have this computed chance."""
        if not self.chance:
            return self
        least = chance - self.chance
        if least <= 0:
            return Errors(inf, inf, inf)
        return Errors(self.chance / least, self.mean / least, self.variance / least)


class Tails:
    """The endless dice of one roll. `dice` holds the distribution of each die in it."""

    def __init__(self, root: Node, dice: Mapping[Die, Distribution]) -> None:
        self.root = root
        self.dice = dice
        nodes = [*walk(root)]
        pools = [node for node in nodes if isinstance(node, Dice)]
        self.endless = [pool for pool in pools if pool.explosion]
        self.hits = {
            id(pool): pool.explosion.weight_on(dice[pool.die]) for pool in pools if pool.explosion
        }
        # One pass over the tree, with room for bounding each count and operand afresh.
        self.steps = 100 * len(nodes) + sum(map(_span_steps, pools))

    def rolls(self, pool: Dice, bits: int) -> int:
        return rolls_to_fade(self.hits[id(pool)], self.dice[pool.die].total, bits)

    def is_cut_short(self, pool: Dice) -> bool:
        return bool(self.hits.get(id(pool))) and pool.count != 0

    def errors(self, bits: int) -> Errors:
        chance = mean = variance = 0.0
        while bits <= FINEST:
            spend(self.steps * (1 + sum(not isinstance(p.count, int) for p in self.endless)))
            dice = sum(
                self._span(pool.count, bits).magnitude
                for pool in self.endless
                if self.is_cut_short(pool)
            )
            # The factor of 8 allows for both totals being off, and for the levels past FINEST.
            cut = 8 * CUTS_PER_DIE * dice * 2.0**-bits
            bits *= 2
            spread = max(2 * self._span(self.root, bits).magnitude, 1) if cut else 0
            chance, mean, variance = chance + cut, mean + cut * spread, variance + cut * spread**2
        return Errors(chance, mean, variance)

    def unseen(self, node: Node, bits: int) -> Span | None:
        """Bounds on the totals that `node` can truly reach, but not at this precision."""
        if isinstance(node, int):
            return None
        if isinstance(node, Dice):
            spend(_span_steps(node))
            if self.unseen(node.count, bits):
                return span_of(node)
            if self.is_cut_short(node):
                return self._unseen_of_dice(node, bits)
            return None
        assert isinstance(node, Group | Chain | Call)
        parts = [self.unseen(operand, bits) for operand in node.operands]
        if not any(parts):
            return None
        spend(self.steps + 30 * len(parts) ** 2)
        if isinstance(node, Group):
            return span_of(node)
        whole = [span_of(operand) for operand in node.operands]
        cases = [[*whole[:n], part, *whole[n + 1 :]] for n, part in enumerate(parts) if part]
        return reduce(Span.__or__, [combined(node, spans) for spans in cases])

    def _unseen_of_dice(self, pool: Dice, bits: int) -> Span:
        """Where each explosion raises the total, a low total takes few rolls, and so was seen."""
        whole, explode, die = span_of(pool), pool.explosion, self.dice[pool.die]
        assert explode
        hits = exploding_faces(pool.die, explode)
        if not hits or die.lowest < explode.penalty or not _only_rises(pool.modifiers):
            return whole
        seen_rolls = (bits - 8) / (log2(die.total) - log2(min(die.weights)))
        first_rolls = span_of(pool.count).high * len(pool.modifiers)
        explosions = seen_rolls - first_rolls
        if any(isinstance(each, Keep) for each in pool.modifiers):
            # With keeps, all that is sure is that the die with the longest run counts.
            explosions /= max(first_rolls, 1)
        if not explosions >= 1:
            return whole
        low = max(whole.low, int(explosions) * (hits.low - explode.penalty))
        return Span(min(low, whole.high), whole.high)

    def _span(self, node: Node, bits: int) -> Span:
        return span_of(node, lambda pool: self.rolls(pool, bits))


def _span_steps(pool: Dice) -> int:
    steps = 100 * len(pool.modifiers)
    if pool.explosion:
        tests = len(pool.explosion.tests)
        steps += 150 + 10 * tests * (tests + len(pool.die.runs))
    return steps


def _only_rises(modifiers: Sequence[object]) -> bool:
    """Rerolls, then the explosion, then perhaps keeping the best of dice that stay whole."""
    explode, *rest = dropwhile(lambda each: isinstance(each, Reroll), modifiers)
    if not isinstance(explode, Explode) or len(rest) > 1:
        return False
    if not rest:
        return True
    (keep,) = rest
    keeps_best = isinstance(keep, Keep) and keep.keeps and keep.highest and keep.number > 0
    return keeps_best and explode.burst is not Burst.ADDS_DICE
