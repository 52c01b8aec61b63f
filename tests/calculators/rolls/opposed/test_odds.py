import random
from collections import Counter
from itertools import product
from math import inf

import pytest

from calculators.record import replace
from calculators.rolls.opposed.odds import Contest, Dice, Pool, scores, scores_with


def hands(pool, contest):
    faces = [range(1, sides + 1) for number, sides in pool.dice for _ in range(number)]
    found = Counter()
    for roll in product(*faces):
        if pool.target is not None:
            roll = [f for f in roll if (f <= pool.target if contest.under else f >= pool.target)]
        roll = sorted(inf if contest.criticals and f == pool.target else f for f in roll)[::-1]
        bonuses = [*pool.bonuses, *[0] * len(roll)]
        found[tuple(face + bonus for face, bonus in zip(roll, bonuses, strict=False))] += 1
    return found


def score(ours, theirs, contest):
    if contest.rule == "pairs":
        pairs = [*zip(ours, theirs, strict=False)][: contest.pairs]
        ties = sum(a == b for a, b in pairs)
        return (
            sum(a > b for a, b in pairs) + ties * (contest.ties == "ours"),
            sum(a < b for a, b in pairs) + ties * (contest.ties == "theirs"),
        )
    if contest.rule == "cancel_all":
        return (
            sum(all(a > b for b in theirs) for a in ours),
            sum(all(b > a for a in ours) for b in theirs),
        )
    left, standing = [*ours], 0
    for die in sorted(theirs, reverse=True):
        if reachable := [each for each in left if each <= die]:
            left.remove(max(reachable))
        else:
            standing += 1
    return len(left), standing


def by_every_roll(contest):
    ours, theirs = hands(contest.ours, contest), hands(contest.theirs, contest)
    expected = Counter()
    for a, b in product(ours, theirs):
        expected[score(a, b, contest)] += ours[a] * theirs[b]
    return expected


def random_contest(seed):
    rng = random.Random(seed)
    criticals = rng.random() < 0.25

    def pool():
        dice = [Dice(rng.randint(0, 2), rng.randint(1, 5)) for _ in range(rng.randint(1, 2))]
        bonuses = [rng.randint(-2, 2) for _ in range(0 if criticals else rng.randint(0, 3))]
        return Pool(tuple(dice), rng.choice([None, None, 0, 2, 3, 4, 7]), tuple(bonuses))

    return Contest(
        pool(),
        pool(),
        rule=rng.choice(["pairs", "cancel_one", "cancel_all"]),
        pairs=rng.choice([None, 1, 2]),
        ties=rng.choice(["ours", "theirs", "neither"]),
        under=rng.random() < 0.5,
        criticals=criticals,
    )


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 400, 50)])
def test_the_sweep_agrees_with_every_roll(seeds):
    for contest in map(random_contest, seeds):
        assert scores(contest) == by_every_roll(contest), contest


def like_dice(seed):
    """One size a side and no bonuses, which have a sweep of their own."""
    rng, contest = random.Random(seed), random_contest(seed)
    ours, theirs = (
        Pool((Dice(rng.randint(0, 4), rng.randint(1, 4)),), pool.target, ())
        for pool in (contest.ours, contest.theirs)
    )
    return replace(contest, ours=ours, theirs=theirs)


def test_like_dice_agree_with_every_roll():
    for contest in map(like_dice, range(300)):
        assert scores(contest) == by_every_roll(contest), contest


@pytest.mark.parametrize("rule", ["pairs", "cancel_one", "cancel_all"])
def test_like_dice_are_the_same_in_flints_integers(monkeypatch, rule):
    pool = Pool((Dice(3, 4),), 2, ())
    contest = Contest(pool, pool, rule=rule, ties="neither")
    monkeypatch.setattr("calculators.engine.matchup_plain._LONG", 0)
    assert scores(contest) == by_every_roll(contest)


@pytest.mark.parametrize("kind", [random_contest, like_dice])
@pytest.mark.parametrize("seed", range(10))
def test_many_pools_in_one_sweep_are_the_same_as_each_alone(kind, seed):
    contest, counts = kind(seed), [*product(range(3), repeat=2)]
    assert scores_with(contest, counts) == [scores_with(contest, [each])[0] for each in counts]
