from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.choices.rerolls.judging import kinds_of_face
from calculators.choices.rerolls.odds import Play
from calculators.choices.rerolls.showing import read_showing, spelled_by_row
from calculators.choices.rerolls.turn import Turn
from calculators.engine.budget import budget
from calculators.notation.conditions import parse_condition
from calculators.notation.faces import FaceEntry
from calculators.notation.hands import measure
from calculators.notation.rows.dice import parse_dice_row
from calculators.record import replace


class EveryChoice:
    """Tries each set of dice to reroll against each way for them to land, die by die.

    A die on the table is the name of its row, and its face.
    """

    def __init__(self, turn):
        self.turn = turn
        self.hand, self.rolling = cache(self.hand), cache(self.rolling)

    def hand(self, dice, rerolls):
        if rerolls:
            return max(self.rolling(keep, rerolls - 1) for keep in self.keeps(dice))
        values = (
            (value(self.turn.aim, dice + roll), p) for roll, p in rolls(self.turn.against, ())
        )
        return sum(chance * (bool(each) if self.turn.is_goal else each) for each, chance in values)

    def keeps(self, dice):
        if self.turn.until and value(self.turn.until, dice):
            return [dice]
        locked = Counter(die for die in dice if FaceEntry(die[1]) in self.turn.locked)
        sizes = range(len(dice) - self.turn.limit, len(dice) + 1)
        return [keep for n in sizes for keep in combinations(dice, n) if Counter(keep) >= locked]

    def rolling(self, keep, rerolls):
        return sum(
            chance * self.hand(tuple(sorted(keep + roll, key=str)), rerolls)
            for roll, chance in rolls(self.turn.rows, keep)
        )


def rolls(rows, keep):
    kept = Counter(name for name, _ in keep)
    dice = [row for row in rows for _ in range(row.count - kept[row.name])]
    for faces in product(*(row.faces.weights for row in dice)):
        pairs = [*zip(dice, faces, strict=True)]
        chance = prod(Fraction(row.faces.weights[face], row.faces.size) for row, face in pairs)
        yield tuple((row.name, face) for row, face in pairs), chance


def value(condition, dice):
    return condition.evaluate(
        [measure(n, [face for row, face in dice if n.row in ("", row)]) for n in condition.names]
    )


def dice_of(turn, counts):
    pairs = zip(turn.rows, counts, strict=True)
    return tuple(sorted(((row.name, f) for row, faces in pairs for f in faces.elements()), key=str))


DICE = ["1..4", "-1, 0, 1", "1, 2 x3, 3 x0.5", "1, 2, 2 claw, heart", "claw*2, 1+claw, blank, 0"]
AIMS = [
    "alike >= 2",
    "run >= 2",
    "total",
    "-total",
    "count(1) = 1",
    "claw",
    "claw >= 2 or blank",
    "highest - lowest",
    "sets(2)",
    "claw * total",
    "2 * a.total > total",
    "a.alike + (a.highest >= 2) - lowest",
]


@st.composite
def turns(draw, *, unrolled):
    def row(count, name):
        return parse_dice_row(f"{count} {name}: {draw(st.sampled_from(DICE))}, 0 claw")

    counts = draw(st.sampled_from([[1], [2], [3], [3], [1, 1], [2, 1], [1, 0, 2]]))
    rows = tuple(map(row, counts, "abc"))
    dice = [(place, each) for place, each in enumerate(rows) for _ in range(each.count)]
    shown = [Counter() for _ in rows]
    missing = draw(st.integers(1, len(dice))) if unrolled else 0
    for place, each in draw(st.permutations(dice))[missing:]:
        shown[place][draw(st.sampled_from([*each.faces.weights]))] += 1
    turn = Turn(
        rows,
        rerolls=draw(st.sampled_from([2, 1, 0])),
        limit=len(dice) - draw(st.integers(0, len(dice))),
        aim=parse_condition(draw(st.sampled_from(AIMS))),
        is_goal=draw(st.booleans()),
        have=read_showing(spelled_by_row(rows, shown)),
    )
    if draw(st.booleans()):
        faces = st.sampled_from([*rows[0].faces.weights]).map(FaceEntry)
        turn = replace(
            turn,
            against=tuple(map(row, draw(st.lists(st.just(1), max_size=1)), "z")),
            locked=tuple(draw(st.lists(faces, max_size=2))),
            until=draw(st.none() | st.sampled_from(AIMS[:2] + AIMS[4:7]).map(parse_condition)),
        )
    return turn, dice_of(turn, shown)


@given(turns(unrolled=True))
def test_best_play_matches_trying_every_choice(drawn):
    turn, faces = drawn
    play, brute = Play(turn), EveryChoice(turn)
    worths = play.plan.by_rerolls(2)
    assert play.plan.without_rerolls == worths[0]
    assert len(worths) == turn.rerolls + 3
    for rerolls, worth in worths.items():
        assert worth == brute.rolling(faces, rerolls)


@given(turns(unrolled=True))
def test_the_likely_keeps_average_out_to_the_best(drawn):
    play = Play(drawn[0])
    keeps = play.plan.likely_keeps(1_000)
    assert sum(float(often) for _, often, _ in keeps) == pytest.approx(1)
    mean = sum(float(often) * float(worth) for _, often, worth in keeps)
    assert mean == pytest.approx(float(play.plan.best))


@given(turns(unrolled=False))
def test_every_allowed_keep_is_ranked_once_at_its_worth(drawn):
    turn, faces = drawn
    play, brute = Play(turn), EveryChoice(turn)
    worths = {faces: brute.hand(faces, 0)}
    if turn.rerolls:
        keeps = brute.keeps(faces)
        worths = {keep: brute.rolling(keep, turn.rerolls - 1) for keep in keeps}
    ranked = [(dice_of(turn, keep.faces), keep.worth) for keep in play.ranked_keeps()]
    assert dict(ranked) == worths
    assert [worth for _, worth in ranked] == sorted(worths.values(), reverse=True)
    assert play.plan.best == ranked[0][1]


@pytest.mark.parametrize(("aim", "kinds"), [("claw >= 3", 2), ("total", 4), ("alike", 6)])
def test_faces_that_count_the_same_are_one_kind(aim, kinds):
    faces = parse_dice_row("1, 2, 3, claw, heart, energy").faces.weights
    assert len(kinds_of_face(faces, parse_condition(aim))) == kinds


@pytest.mark.parametrize("aim", ["alike >= 3", "sets(2) + 3 * sets(1)"])
@pytest.mark.parametrize(("die", "limit"), [("4d3", 4), ("4d5", 2)])
@pytest.mark.parametrize("have", ["?, ?, ?, ?", "3, 2, 3, ?", "3, 1, 2, 3"])
def test_merging_hands_by_pattern_changes_no_worth(monkeypatch, aim, die, limit, have):
    turn = Turn((parse_dice_row(die),), 2, limit, parse_condition(aim), False, read_showing(have))
    plain = Play(turn)
    monkeypatch.setattr("calculators.choices.rerolls.odds.can_afford", lambda *_, **__: False)
    merged = Play(turn)
    assert merged.plan.hand_count < plain.plan.hand_count
    assert merged.plan.best == plain.plan.best
    if not turn.unrolled:
        assert merged.ranked_keeps() == plain.ranked_keeps()


def test_a_set_of_polyhedral_dice_is_worth_the_sum_of_its_dice():
    def alone(sides):
        worth = Fraction(0)
        for _ in range(3):
            worth = sum(max(worth, face) for face in range(1, sides + 1)) / Fraction(sides)
        return worth

    sizes = (4, 6, 8, 10, 12, 20)
    rows = tuple(parse_dice_row(f"d{sides}") for sides in sizes)
    with budget():
        plan = Play(Turn(rows, 2, None, parse_condition("total"), False)).plan
    assert plan.best == sum(map(alone, sizes))


def test_unlike_dice_stay_exact_once_their_numbers_outgrow_a_word():
    rows = parse_dice_row("2 a: 1, 2 x3, -3 x0.5"), parse_dice_row("1 b: 1..4")
    turn = Turn(rows, 9, 2, parse_condition("total * a.alike"), False)
    plan = Play(turn).plan
    assert plan.best.denominator > 2**64
    assert plan.best == EveryChoice(turn).rolling((), 9)
    assert sum(often * worth for _, often, worth in plan.likely_keeps(100)) == plan.best


def test_ten_d10_are_answered_for_four_alike(ask):
    # Counted apart: 10! times the x^10 term of (1 + x + x^2/2 + x^3/6)^10 have no four alike.
    ways = {0: 1}
    for _ in range(10):
        ways = {n: sum(ways.get(n - k, 0) * comb(n, k) for k in range(4)) for n in range(11)}
    answers = ask("rerolls", die="10d10", goal="alike >= 4")["answers"]
    assert Fraction(answers["no_reroll"]["exact"]) == 1 - Fraction(ways[10], 10**10)
    assert answers["best"]["value"] > answers["no_reroll"]["value"]
