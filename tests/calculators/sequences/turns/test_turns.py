from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

from calculators.forms.query import read_query
from calculators.record import replace
from calculators.sequences.turns.app import DEATH_SAVES, DECK
from calculators.sequences.turns.forms import ProcessForm
from calculators.sequences.turns.lines import parse_update
from calculators.sequences.turns.sample import play

# Each is a text, and the same rule over the counters `c`, the dice `d` and the turn `t`.
UPDATES = [
    ("add total to a", lambda c, d, t: {"a": c["a"] + sum(d)}),
    ("take 1 from b if highest = 3", lambda c, d, t: {"b": c["b"] - (3 in d)}),
    ("b = max(b, count(1)) + turn", lambda c, d, t: {"b": max(c["b"], d.count(1)) + t}),
    ("a = b if odd(total)", lambda c, d, t: {"a": c["b"] if sum(d) % 2 else c["a"]}),
    ("add a to b if turn >= 2", lambda c, d, t: {"b": c["b"] + c["a"] * (t >= 2)}),
]
ENDINGS = [
    ("a >= 7", lambda c, d, t: c["a"] >= 7),
    ("b > a + 3", lambda c, d, t: c["b"] > c["a"] + 3),
    ("total < turn", lambda c, d, t: sum(d) < t),
    ("alike = 2 and b != 1", lambda c, d, t: len(d) == 2 and d[0] == d[1] and c["b"] != 1),
]


def exact(reply, key):
    return Fraction(reply["answers"][key]["exact"])


def played_out(updates, endings, rolls, most):
    """Every history. `rolls` gives the equally likely hands, and what is left after each."""
    totals = Counter()

    def go(counters, turn, chance, left):
        hands = rolls(counters, left)
        for dice, rest in hands:
            after = dict(counters)
            for _, rule in updates:
                after |= rule(after, dice, turn)
            held = [f"end_{n}" for n, (_, test) in enumerate(endings, 1) if test(after, dice, turn)]
            share = chance / len(hands)
            if held or turn == most or rest == ():
                totals[[*held, "unfinished"][0]] += share
                totals["turns"] += share * turn
                totals["mean"] += share * (after["b"] * turn + sum(dice))
            else:
                go(after, turn + 1, share, rest)

    go({"a": 1, "b": 2}, 1, Fraction(1), None)
    return totals


def dice(counters, _):
    return [(roll, None) for roll in product((1, 2, 3), repeat=max(0, min(2, counters["b"])))]


def bag(_, left):
    left = left or (1, 1, 2, 3, 3)
    return [
        ([left[n] for n in taken], tuple(each for n, each in enumerate(left) if n not in taken))
        for taken in permutations(range(len(left)), min(2, len(left)))
    ]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("query", "rolls", "most"),
    [
        ({"die": "(min(2, b))d3", "turns": 3}, dice, 3),
        ({"bag": "1 x2, 2, 3 x2", "draw": 2}, bag, None),
    ],
)
def test_a_process_agrees_with_every_history(ask, seed, query, rolls, most):
    luck = Random(seed)
    updates, endings = luck.sample(UPDATES, 3), luck.sample(ENDINGS, 2)
    reply = ask(
        "turns",
        counter=["a = 1", "b = 2"],
        update=[text for text, _ in updates],
        end=[text for text, _ in endings],
        value="b * turn + total",
        **query,
    )
    totals = played_out(updates, endings, rolls, most)
    assert {key: exact(reply, key) for key in reply["answers"]} == {
        key: totals[key] for key in ("end_1", "end_2", "unfinished", "turns", "mean")
    }
    last = reply["tables"]["by_turn"]["rows"][-1]
    assert last[2:] == pytest.approx([totals[key] for key in ("end_1", "end_2", "unfinished")])


SHIFTS = [
    ("add 2 to a if total >= 4", lambda c, d, t: {"a": c["a"] + 2 * (sum(d) >= 4)}),
    ("take highest from a", lambda c, d, t: {"a": c["a"] - max(d, default=0)}),
    ("add 1 to b", lambda c, d, t: {"b": c["b"] + 1}),
    ("b = 1 if a > 3", lambda c, d, t: {"b": 1 if c["a"] > 3 else c["b"]}),
]


@pytest.mark.parametrize("seed", range(8))
def test_rolls_that_share_their_later_updates_agree_with_every_history(ask, seed):
    luck = Random(seed)
    updates, endings = luck.sample(UPDATES[:2] + SHIFTS, 4), ENDINGS[:2]
    reply = ask(
        "turns",
        counter=["a = 1", "b = 2"],
        die="(min(2, b))d3",
        turns=3,
        update=[text for text, _ in updates],
        end=[text for text, _ in endings],
    )
    totals = played_out(updates, endings, dice, 3)
    for key in ("end_1", "end_2", "unfinished", "turns"):
        assert exact(reply, key) == totals[key]


def test_many_rolls_that_lead_to_one_state_are_all_counted(ask):
    reply = ask("turns", counter="a = 0", die="d20", update="add total > a + 5 to a", end="a = 2")
    assert exact(reply, "turns") == Fraction(20, 15) + Fraction(20, 14)


def test_an_amount_is_not_worked_out_where_its_test_fails(ask):
    updates = ["add 6 / count(1) to a if count(1) >= 1", "add 1 / count(2) to a if a > 99"]
    reply = ask("turns", counter="a = 0", die="d2", update=updates, end="a >= 6")
    assert exact(reply, "turns") == 2


def test_a_rule_that_begins_on_some_turn_does_not_count_turns_for_ever(ask):
    assert exact(ask("turns", die="d6", end="turn > 3 and total = 6"), "turns") == 9


def test_a_counter_that_decides_nothing_may_grow(ask):
    reply = ask("turns", counter="n", die="d6", update="add total to n", end="total = 1")
    assert exact(reply, "turns") == 6


def test_a_process_that_may_never_end_says_so(ask):
    reply = ask("turns", counter="x", die="d3", update="x = total if x = 0", end="x = 1", value="x")
    assert (exact(reply, "end_1"), exact(reply, "unfinished")) == (Fraction(1, 3), Fraction(2, 3))
    assert reply["answers"]["turns"]["value"] is reply["answers"]["mean"]["value"] is None
    assert "may never end" in reply["notes"][0]


def test_with_no_ending_each_counter_is_reported(ask):
    updates = ["add total to pips", "add 1 to sixes if total = 6"]
    reply = ask("turns", counter=["pips", "sixes"], die="d6", update=updates, turns=2)
    assert [exact(reply, "counter_1"), exact(reply, "counter_2")] == [7, Fraction(1, 3)]
    assert reply["tables"]["by_counter"]["rows"][1] == ["Sixes", 1 / 3, 25 / 36]


def test_a_counter_that_explodes_is_named(refusal):
    error = refusal("turns", counter="n = 2", die="d2", update="add n to n", end="n < 0")
    assert error["code"] == "too_large"
    assert "“n”" in error["message"]


@pytest.mark.parametrize(("query", "chance"), [(DEATH_SAVES, 4761 / 8000), (DECK, 14 / 33)])
def test_samples_end_as_often_as_the_odds_say(query, chance):
    form, firsts = ProcessForm(read_query(query)), 0
    assert not form.refusals()
    for seed in range(150):
        *_, last = play(replace(form.question, seed=seed))
        firsts += last.over.ending == 1
    assert firsts / 150 == pytest.approx(chance, abs=0.11)


def test_a_sample_shows_each_roll_with_the_counters_after_it(ask):
    query = {"counter": "n = 5", "die": "d6", "update": "add total to n", "turns": 4, "seed": 3}
    start, *turns = rows = ask("turns", **query)["tables"]["sample"]["rows"]
    assert (start, len(turns)) == (["Start", "", 5], 4)
    assert all(now[2] == before[2] + int(now[1]) for before, now in zip(rows, turns, strict=False))
    assert ask("turns", **query)["tables"]["sample"]["rows"] == rows


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Luck += 1 if total>=10", "add 1 to luck if total >= 10"),
        ("Subtract total from hit points, when skull", "take total from hit_points if skull"),
        ("set stock to 3", "stock = 3"),
        ("add if (a, 1, 2) to b if (c or d)", "add if(a, 1, 2) to b if c or d"),
        ("x = a and if (b, 1, 0)", "x = a and if(b, 1, 0)"),
    ],
)
def test_updates_are_read_as_people_type_them(typed, canonical):
    assert str(parse_update(typed)) == canonical
    assert parse_update(canonical) == parse_update(typed)


@pytest.mark.parametrize(
    ("changes", "field", "words", "suggestions"),
    [
        ({"update": "add 1 to glod"}, "update", "no counter", ["add 1 to gold"]),
        ({"update": "add totl to gold"}, "update", "not a name", ["add total to gold"]),
        ({"end": "rich: glod > 5"}, "end", "not a name", ["rich: gold > 5"]),
        ({"update": "gold + 1"}, "update", "not an update", []),
        ({"update": "add 6 / (total - 1) to gold"}, "update", "divide by zero", []),
        ({"update": "add total / gold to gold"}, "update", "divide by zero", []),
        ({"update": "add 6 / gold to gold"}, "update", "divide by zero", []),
        ({"end": "6 / (gold - 1) < 2"}, "end", "divide by zero", []),
        ({"die": "(6 / gold)d6"}, "die", "divide by zero", []),
        ({"update": "add 600000000000000 to gold", "end": "gold < 0"}, "end", "can reach", []),
        ({"counter": ["gold", "Gold = 2"]}, "counter", "Two counters", []),
        ({"counter": ["gold", "total"]}, "counter", "another name", []),
        ({"die": "gold, blank"}, "counter", "another name", []),
        ({"die": "(glod)d6"}, "die", "not a name", ["(gold)d6"]),
        ({"bag": "3 red"}, "bag", "either dice or a bag", []),
        ({"end": ""}, "end", "Add an ending", []),
    ],
)
def test_a_slip_is_named(refusal, changes, field, words, suggestions):
    query = {"counter": "gold", "die": "d6", "update": "add 1 to gold", "end": "gold > 5"}
    error = refusal("turns", **query | changes)
    assert (error["field"], error["suggestions"]) == (field, suggestions)
    assert words in error["message"]


def test_the_question_states_every_rule(ask):
    reply = ask("turns", counter="a = 0", die="d6", update="add total to a", turns=2, value="a")
    assert reply["question"].endswith("After each roll: add the total to a. The value is a")
