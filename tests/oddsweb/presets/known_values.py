"""One preset of each bundled game, worked out from the game's rules without the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod

D6 = range(1, 7)


def chance(holds, *dice):
    """Or the mean, if `holds` gives a number."""
    rolls = [*product(*dice)]
    return Fraction(sum(holds(*roll) for roll in rolls), len(rolls))


def exactly(hits, dice, p):
    return comb(dice, hits) * p**hits * (1 - p) ** (dice - hits)


def at_least(hits, dice, p):
    return sum(exactly(each, dice, p) for each in range(hits, dice + 1))


@cache
def risk(attackers, defenders):
    if not attackers or not defenders:
        return Fraction(not defenders)

    def then(*roll):
        mine = min(attackers, 3)
        pairs = [*zip(sorted(roll[:mine])[::-1], sorted(roll[mine:])[::-1], strict=False)]
        won = sum(a > d for a, d in pairs)
        return attackers - len(pairs) + won, defenders - won

    after = Counter(
        then(*roll) for roll in product(D6, repeat=min(attackers, 3) + min(defenders, 2))
    )
    return sum(ways * risk(*state) for state, ways in after.items()) / after.total()


@cache
def battle(mine, theirs):
    """My chance to win. A side lists each life's chance to hit, in order of loss."""
    if not mine or not theirs:
        return float(bool(mine))

    def hits(side):
        counts = Counter()
        for shots in product((0, 1), repeat=len(side)):
            counts[sum(shots)] += prod(
                p if hit else 1 - p for hit, p in zip(shots, side, strict=True)
            )
        return counts.items()

    rounds = {(a, b): p * q for (a, p), (b, q) in product(hits(mine), hits(theirs))}
    nothing = rounds.pop((0, 0))
    return sum(p * battle(mine[b:], theirs[a:]) for (a, b), p in rounds.items()) / (1 - nothing)


def splits(a, b, c, d):
    return {a + b, c + d, a + c, b + d, a + d, b + c}


def war_of_the_ring(*roll):
    hits = sum(roll[:5])
    return hits + sum(roll[5:][: 5 - hits]) >= 2


def x_wing(*roll):
    return max(0, sum(roll[:3]) - sum(roll[3:]))


HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
QUACKS = [1, 1, 1, 1, 2, 2, 3, 0, 0]
CHAOS = [1, 0, 0, -1, -1, -1, -2, -2, -3, -4, -1, -1, -1, -2, -99, 1]
GLOOMHAVEN = [3] * 6 + [4] * 5 + [2] * 5 + [5, 1, 6, 0]  # what an attack of 3 deals

KNOWN = {
    "arcs/hits": lambda: chance(lambda *r: sum(r) >= 3, *[(0, 1)] * 2, *[(0, 2, 2, 1, 1, 1)] * 2),
    "arkham-horror/check": lambda: at_least(1, 3, THIRD),
    "arkham-horror-card-game/test": lambda: chance(lambda token: 4 + token >= 2, CHAOS),
    "armada/damage": lambda: chance(
        lambda *r: sum(r) >= 4, *[(0, 0, 1, 1, 1, 1, 0, 2)] * 2, *[(1, 1, 1, 0)] * 2
    ),
    "axis-and-allies/infantry": lambda: battle((2 / 6,) * 6, (1 / 6,) * 3 + (3 / 6,) * 3),
    "betrayal/haunt": lambda: chance(lambda *r: sum(r) < 5, *[range(3)] * 6),
    "blades-in-the-dark/resist": lambda: chance(
        lambda a, b: -1 if a == b == 6 else 6 - max(a, b), D6, D6
    ),
    "blood-bowl/knock-down": lambda: at_least(1, 2, THIRD),
    "cant-stop/bust": lambda: chance(lambda *r: not splits(*r) & {6, 7, 8}, *[D6] * 4),
    "catan/numbers": lambda: chance(lambda a, b: a + b in (6, 8), D6, D6),
    "classics/huygens": lambda: Fraction(30, 61),
    "descent/defeat": lambda: chance(
        lambda blue, red, grey: blue is not None and blue + red - grey >= 3,
        (None, 2, 2, 2, 1, 1),
        (1, 2, 2, 2, 3, 3),
        (0, 1, 1, 1, 2, 3),
    ),
    "eldritch-horror/blessing": lambda: at_least(1, 3, HALF),
    "farkle/farkle": lambda: chance(lambda *r: not {1, 5} & {*r} and len({*r}) > 1, D6, D6, D6),
    "first-to-roll/first": lambda: Fraction(1, 6) / (1 - Fraction(5, 6) ** 2),
    "gloomhaven/advantage": lambda: chance(lambda two: max(two) >= 3, combinations(GLOOMHAVEN, 2)),
    "heroquest/attack": lambda: chance(
        lambda *r: sum(r[:3]) > sum(r[3:]), *[(0, 1)] * 3, *[(0, 0, 0, 0, 0, 1)] * 2
    ),
    "king-of-tokyo/claws": lambda: at_least(3, 6, 1 - Fraction(5, 6) ** 3),
    "legion/hits": lambda: 4 * Fraction(4, 8) + 2 * Fraction(2, 8),
    "machi-koro/radio-tower": lambda: at_least(1, 2, chance(lambda a, b: a + b in (7, 8), D6, D6)),
    "memoir-44/eliminate": lambda: at_least(2, 3, HALF),
    "poker/sets": lambda: Fraction(comb(13, 2) * comb(4, 2) ** 2 * 44, comb(52, 5)),
    "quacks/round": lambda: chance(lambda chips: sum(chips) > 7, combinations(QUACKS, 6)),
    "risk/attack": lambda: risk(10, 7),
    "root/losses": lambda: chance(lambda a, b: min(a, b, 2), range(4), range(4)),
    "savage-worlds/trait": lambda: chance(lambda d8, d6: max(d8, d6) >= 4, range(1, 9), D6),
    "seafall/sink": lambda: 1 - at_least(3, 5, 2 * THIRD),
    "shadowrun/glitch": lambda: chance(lambda *r: r.count(1) > 2, *[D6] * 4),
    "twilight-imperium/invasion": lambda: battle((0, 0.3, 0.3, 0.3, 0.5), (0.3,) * 3),
    "urns-and-bayes/sweets": lambda: Fraction(20 * 20, 20 * 20 + 10 * 14),
    "war-of-the-ring/combat": lambda: chance(war_of_the_ring, *[(0, 0, 1)] * 7),
    "x-wing/damage": lambda: chance(x_wing, *[(1, 1, 1, 0)] * 3, *[(1, 1, 1, 0, 0, 0, 0, 0)] * 2),
    "yahtzee/upper": lambda: at_least(3, 5, 1 - Fraction(5, 6) ** 3),
    "zombicide/skill": lambda: at_least(2, 3, 2 * THIRD),
}
