import re
from collections import Counter
from html import unescape
from itertools import pairwise
from random import Random

import pytest

from oddsweb.formats.board import ring, winding
from oddsweb.formats.palette import RAMP
from tests.calculators.sequences.track.plain_board import PlainBoard

FOR_EVER = 1_000  # turns


def near(number):
    return pytest.approx(number, abs=1e-9)


def value(reply, key):
    return reply["answers"][key]["value"]


def column(reply, table, key):
    table = reply["tables"][table]
    return {row[0]: row[table["columns"].index(key)] for row in table["rows"]}


def random_board(seed, end):
    luck = Random(seed)
    length, has_jail = luck.randint(5, 9), seed % 2
    dice = [[1, 2, 3], [-1, 0, 1, 2]] if has_jail else [[luck.choice([-2, 0, 7]), 1, 1, 2, 3]]
    first, second, third = luck.sample(range(length), 3)
    jumps = {
        first: [(second, 1)],
        second: [(third, 1 / 4)],
        third: [(first, 1 / 4), (second, 1 / 4)],
    }
    jail = luck.randrange(length) if has_jail else None
    query = {
        "length": length,
        "end": end,
        "roll": "+".join(f"d{{{','.join(map(str, die))}}}" for die in dice),
        "jump": [f"{a}>{b} {chance}" for a in jumps for b, chance in jumps[a]],
        "jail": "" if jail is None else jail,
    }
    return PlainBoard(length, dice, end, jumps, jail), query, luck


@pytest.mark.parametrize("end", ["pass", "exact", "bounce", "loop"])
@pytest.mark.parametrize("seed", range(4))
def test_landing_agrees_with_playing_it_out(ask, seed, end):
    board, query, luck = random_board(seed, end)
    start, *marked = (luck.randrange(board.length) for _ in range(3))
    reply = ask("track", **query, start=start, spaces=marked, turns=3)
    assert value(reply, "lands") == near(board.lands(start, marked, 3))
    soon = sum((landings for _, _, landings in board.first(3, start)), Counter())
    shown = column(reply, "soon", "landings")
    assert shown == {space: near(soon[space]) for space in shown}


@pytest.mark.parametrize("end", ["pass", "exact", "bounce"])
@pytest.mark.parametrize("seed", range(4, 7))
def test_a_race_agrees_with_playing_it_out(ask, seed, end):
    board, query, luck = random_board(seed, end)
    starts = [luck.randrange(board.length) for _ in range(3)]
    reply = ask("track", **query, start=starts)
    turns = board.first(FOR_EVER, starts[0])
    assert sum(finished for _, finished, _ in turns) == near(1)
    mean = sum(number * finished for number, (_, finished, _) in enumerate(turns, 1))
    assert (
        value(reply, "turns")
        == pytest.approx(mean)
        == column(reply, "by_space", "turns")[starts[0]]
    )
    for seat, chance in enumerate(board.wins(starts, 400), 1):
        answer = reply["answers"][f"seat_{seat}"]
        assert abs(answer["value"] - chance) <= answer["error"] + 1e-13 < 1e-10
    landings = sum((each for _, _, each in turns), Counter())
    shares = column(reply, "by_space", "share")
    assert shares == {space: near(landings[space] / landings.total()) for space in shares}


@pytest.mark.parametrize("seed", range(4))
def test_the_long_run_agrees_with_playing_it_out(ask, seed):
    board, query, _ = random_board(seed, "loop")
    shares, expected = column(ask("track", **query), "by_space", "share"), board.long_run()
    assert shares == {space: near(expected.get(space, 0)) for space in range(board.length)}


def test_a_race_that_must_end_is_exact(ask):
    answers = ask("track", length=2, roll="d2", players=2)["answers"]
    assert [answers[key]["exact"] for key in ("seat_1", "seat_2", "rounds")] == [
        "3/4",
        "1/4",
        "5/4",
    ]


def test_a_board_that_cannot_be_finished_says_so(ask):
    reply = ask("track", length=9, roll="2", end="exact")
    assert (value(reply, "turns"), value(reply, "seat_1")) == (None, 0)
    assert "cannot be finished" in reply["notes"][0]


def test_tokens_that_can_get_stuck_leave_a_chance_that_nobody_wins(ask):
    reply = ask("track", length=3, roll="d2+1", end="exact", players=2)
    assert [value(reply, key) for key in ("seat_1", "seat_2", "nobody")] == [0.5, 0.25, 0.25]
    assert value(reply, "rounds") is None


def test_a_hopeless_seat_is_not_called_impossible(ask):
    reply = ask("track", length=400, roll="d2", end="exact", start=[399, 0], table="none")
    assert 0 < value(reply, "seat_2") < 1e-50
    assert 0.999 < value(reply, "seat_1") < 1


def test_a_long_race_of_many_turns_to_floats_within_their_error(ask):
    reply = ask("track", length=3, players=7, roll="4d4dl1", end="exact", show="fraction")
    first = reply["answers"]["seat_1"]
    assert abs(first["value"] - (1 / 256) / (1 - (255 / 256) ** 7)) <= first["error"]
    assert isinstance(reply["tables"]["by_turn"]["rows"][-1][1], float)


def test_a_race_that_drags_on_is_refused(refusal):
    error = refusal("track", length=30, roll="d{-5,-5,1}", players=8)
    assert "too long to follow" in error["message"]


def test_a_thousand_spaces_are_answered(ask):
    jumps = [f"{space}>{space - 40}" for space in range(50, 1000, 50)]
    reply = ask("track", length=1000, jump=jumps, end="exact", players=2)
    assert value(reply, "seat_1") + value(reply, "seat_2") == near(1)
    assert len(reply["tables"]["by_space"]["rows"]) == 1001


@pytest.mark.parametrize(
    "typed", ["4>14, 9>31", "4->14; 9 → 31", "4 to 14\n9-31", "4>14,9>31,", "4>14 9>31 100%"]
)
def test_jumps_are_read_as_people_type_them(ask, typed):
    reply = ask("track", jump=typed, table="none")
    assert reply["permalink"] == "/track/?jump=4%3E14&jump=9%3E31&table=none"


@pytest.mark.parametrize("typed", ["3, 5..7", "7 6 5 3 3", "3 and 5 - 7", ["3", "5 to 7"]])
def test_spaces_are_read_as_people_type_them(ask, typed):
    assert ask("track", length=9, spaces=typed)["permalink"] == "/track/?length=9&spaces=3,5..7"


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ({"jump": ["5>9 1/2", "5>7 2/3"]}, "jump", "more than certainty"),
        ({"jump": ["5>9 1/2", "5>7 1/2", "7>5", "9>7"]}, "jump", "ring"),
        ({"jump": "5>101"}, "jump", "no space 101"),
        ({"jump": "100>5"}, "jump", "on the finish"),
        ({"jump": "5"}, "jump", "not a jump"),
        ({"start": 100}, "start", "on the finish"),
        ({"end": "loop", "spaces": 100}, "spaces", "0 to 99"),
        ({"spaces": "-3"}, "spaces", "not the number"),
        ({"jail": 10}, "roll", "two plain dice"),
        ({"players": 3, "start": [1, 2]}, "start", "one for each seat"),
        ({"length": 1, "names": "a,b,c"}, "names", "3 names"),
    ],
)
def test_a_board_that_makes_no_sense_is_refused(refusal, query, field, words):
    error = refusal("track", **query)
    assert error["field"] == field
    assert words in error["message"]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 24, 39, 40])
@pytest.mark.parametrize("width", [2, 3, 11])
def test_each_space_is_drawn_next_to_the_one_before(count, width):
    for layout in winding(count, width), ring(count, min(width, max(2, count // 4 + 1))):
        places = layout.places
        assert len(set(places)) == count
        for (row, along), (next_row, next_along) in pairwise(places):
            assert abs(row - next_row) + abs(along - next_along) == 1


def test_taps_are_plain_links(client):
    def tap(page, label):
        address = re.search(rf'href="([^"]*)"[^>]*aria-label="{label}', page.text)[1]
        return client.get(unescape(address))

    page = client.get("/track/?length=12&end=loop&names=Home,<b>Inn</b>")
    assert "<b>Inn" not in page.text
    page = tap(
        tap(tap(page, "Mark spaces: Space 5,"), "Mark spaces: Space 6,"),
        "Move your token: Space 3,",
    )
    assert "<strong>33.3%</strong> to land on space 5 or space 6" in page.text
    assert "<strong>16.7%</strong>" in tap(page, "Mark spaces: Space 5,").text


def test_a_picture_shows_the_board(client):
    picture = client.get("/track.svg?length=8&end=loop&names=Home,Inn&jump=3>5").text
    assert all(text in picture for text in (">Inn<", ">→5<", RAMP[-1]))
