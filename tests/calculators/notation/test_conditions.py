import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.engine.refusal import Ambiguous, Invalid, Refusal, TooLarge
from calculators.notation.conditions import parse_condition
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.hands import check_names, evaluate_hand
from calculators.notation.rows.dice import parse_dice_row

ROWS = [parse_dice_row("3 red: hit, white shield, auto-fail"), parse_dice_row("0 green: evade")]


def worth(text, hand="1, 2, 2, 3+hit, 6, hit*2, blank"):
    faces = [face for entry in parse_faces(hand).entries for face in entry]
    return evaluate_hand(parse_condition(text), faces)


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "hit": 3,
        "total": 14,
        "highest * 10 + lowest": 61,
        "count(2) + count(5)": 2,
        "alike": 2,
        "run": 3,
        "sets(1)": 5,
        "blank": 1,
        "2 + 3 × 4 - -1": 15,
        "-7 / 2": -4,
        "7 / 2 * 2": 6,
        "min(hit, 2, 9) + max(-1, -2) + abs(-5)": 6,
        "(hit = 3) + (hit == 3) + (hit ≠ 3) + (hit != 2) + (hit ≤ 3) + (hit ≥ 4)": 4,
        "3 < total <= 14": 1,
        "3 < total <= 9": 0,
        "total in {2, 3, 14}": 1,
        "total not in -5..13": 1,
        "even(total) + odd(-3) + prime(hit) + prime(1) + prime(-3)": 3,
        "hit and total": 1,
        "0 and 0 or 5": 1,
        "NOT hit = 4": 1,
        "not not hit": 1,
        "hit total": 17,
        "total < 1,000": 1,
        "count(5) and hit / count(5)": 0,
    }.items(),
)
def test_an_expression_has_its_usual_value(text, expected):
    assert worth(text) == expected


def test_faces_without_numbers_are_alike_only_if_they_are_the_same():
    assert worth("alike", "hit, hit+crit, crit+hit, crit") == 2
    assert worth("highest + lowest + run + total", "hit") == 0


def test_an_ace_is_high_or_low_but_a_straight_does_not_turn_the_corner():
    runs = [worth("run", f"14+ace, {rest}") for rest in ("2..5", "10..13", "12, 13, 2, 3", "2..13")]
    assert runs == [5, 5, 3, 13]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hit >", "column 6, expected a name, a whole number or “\\(”"),
        ("(hit", "column 5, expected .*“\\)”"),
        ("hit > 2.5", "column 8"),
        ("=1+1", "column 1"),
        ("2 hit > 1", "column 3"),
        ("hit + sqrt(4)", "column 7, expected count"),
        ("count(hit)", "expected one number"),
        ("abs(1, 2)", "expected one value"),
        ("hit / (total - 14)", "divide by zero"),
    ],
)
def test_a_bad_condition_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        worth(text)


@pytest.mark.parametrize("text", ["total in {5,100}", "min(1,000, total)"])
def test_two_meanings_are_refused_with_both(text):
    with pytest.raises(Ambiguous) as caught:
        parse_condition(text)
    assert len({parse_condition(each) for each in caught.value.suggestions}) == 2


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("hitt > evade", "hit > evade"),
        ("gren.evade", "green.evade"),
        ("red > 1", "red.hit > 1"),
        ("red hit", "red.hit"),
        ("White Shield > 1", "white_shield > 1"),
        ("red.auto-fail", "red.auto_fail"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(text, suggestion):
    with pytest.raises(Invalid) as caught:
        check_names(parse_condition(text), ROWS)
    assert caught.value.suggestions == (suggestion,)


def test_a_name_that_two_rows_share_cannot_pick_one():
    with pytest.raises(Invalid, match="Two rows"):
        check_names(parse_condition("red.hit"), ROWS * 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hit", "at least 1 hit shows"),
        ("hearts", "at least 1 heart shows"),
        ("hearts = 2", "exactly 2 hearts show"),
        ("black_shield >= 2", "at least 2 black shields show"),
        ("red >= 2", "at least 2 red show"),
        ("rocks", "at least 1 “rocks” symbol shows"),
        ("not focus", "no focus shows"),
        ("not red.white_shield", "no white shield shows on red"),
        ("3 < total <= 9", "the total is more than 3 and at most 9"),
        ("a < b = c", "a is less than b, which is the same as c"),
        ("2 <= count(6)", "at least two 6s show"),
        ("total in {7, 11} or odd(total)", "the total is 7 or 11 or the total is odd"),
        (
            "a = b and (alike > 2 or c < 2)",
            "a is the same as b and (more than 2 are alike or fewer than 2 c show)",
        ),
        ("max(0, a - (b - c)) != -1", "a − (b − c) (never below 0) is not −1"),
    ],
)
def test_a_test_is_restated_in_words(text, words):
    assert parse_condition(text).as_test() == words


@pytest.mark.parametrize(
    "text",
    ["1" + "+1" * 499, "not " * 249 + "hit", "-" * 999 + "1", "abs(1+1*-" * 32 + "hit" + ")" * 32],
    ids=["sum", "not", "minus", "brackets"],
)
def test_the_longest_and_deepest_are_evaluated_and_spelled(text):
    condition = parse_condition(text)
    assert worth(str(condition)) == worth(text)
    assert condition.as_test()


@pytest.mark.parametrize(
    "text",
    ["(" * 33 + "1" + ")" * 33, "1" + "+1" * 500, "9" * 16, "total" + "*total" * 20],
    ids=["nesting", "length", "number", "product"],
)
def test_what_passes_a_limit_is_too_large(text):
    with pytest.raises(TooLarge):
        worth(text)


def test_nested_chains_are_restated_without_repeating_themselves():
    assert parse_condition("1<(" * 12 + "hit" + ")<2" * 12).as_test().count("hit") == 1


PIECES = [*"()-+*/<=,12 ", "hit", "r.a", " and ", " or ", "not ", " in 1..2", "max(", "count(1)"]


@settings(max_examples=700)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        condition = parse_condition(text)
    except Refusal:
        return
    assert parse_condition(str(condition)).root == condition.root
