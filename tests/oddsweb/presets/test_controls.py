"""A preset's controls, and the links that set them."""

import re
from html import unescape

import pytest

from tests.oddsweb.presets.helpers import HAUNT, fields_of, file_of, game, headline, load, shelve
from tests.oddsweb.presets.helpers import text_of as words_of

pytestmark = pytest.mark.django_db

PATH = "/games/seafall/shot/"
SHOT = {
    "slug": "shot",
    "title": "Do I hit?",
    "link": "/custom/?die=@dice red: hit, aim, 2 blank&die=@dice blue: hit, 2 blank"
    "&event=hit %2B @aimed * aim >= @need&dice=2&aimed=1&need=2",
    "controls": [
        {"name": "dice", "label": "Each", "kind": "stepper", "least": 1, "most": 3, "group": "You"},
        {"name": "aimed", "label": "Aimed", "kind": "switch", "group": "You"},
        {
            "name": "need",
            "label": "Target",
            "kind": "buttons",
            "options": [{"label": "Scout", "value": "1"}, {"label": "Tank", "value": "2"}],
        },
    ],
    "sentence": "against a {target} with {Each|die|dice} of each, {Aimed|aimed|wild}",
}
NUMBERS = {
    "slug": "shot",
    "title": "Mine?",
    "link": "/sums/?event=total in {@mine}&mine=6&mine=8",
    "controls": [{"name": "mine", "label": "Mine", "kind": "ticks", "least": 2, "most": 12}],
    "sentence": "to roll {Mine}",
    "phrases": {"event": "you roll {Mine}"},
}
REROLLED = {
    "slug": "shot",
    "title": "Pass?",
    "link": "/pools/?dice=3&reroll=misses",
    "controls": [{"name": "dice", "label": "Skill"}],
}
FIGHT = {
    "slug": "shot",
    "title": "Win?",
    "link": "/battles/?attacker=@ours a: 1/2&defender=1 b: 1/2&ours=1",
}


def keep(preset):
    load(file_of(game(preset), version=2))


def address(page):
    return unescape(re.search('data-address="(.*?)"', page.text)[1])


def problem(page, name):
    return page.text.split(f'id="problems-{name}"')[1].split("</p>")[0]


def test_the_form_leads_to_a_short_address_that_brings_it_back(client):
    keep(SHOT)
    assert address(client.get(PATH)) == PATH
    page = client.get(PATH, fields_of(client.get(PATH)) | {"dice": " 1 ", "aimed": ""})
    assert headline(page) == "8.3% against a tank with 1 die of each, wild"
    assert address(page) == f"{PATH}?dice=1&aimed=0"
    assert fields_of(client.get(address(page))) == fields_of(page)


def test_a_preset_answers_as_data_under_the_calculators_keys(client):
    keep(SHOT)
    reply = client.get("/games/seafall/shot.json?dice=1&need=1")
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert reply.json()["answers"]["event"]["exact"] == "2/3"
    assert reply.json()["permalink"] == f"{PATH}?dice=1&need=1"
    assert reply.json()["question"] == "Do I hit? You (Each: 1; Aimed: yes). Target: Scout"
    table = client.get("/games/seafall/shot.csv?table=symbols").content
    assert table == client.get(SHOT["link"].replace("/?", ".csv?table=symbols&")).content


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("dice", "x", "is not a whole number"),
        ("dice", "0", "at least 1"),
        ("dice", "4", "the limit is 3"),
        ("dice", "1 or 1", "whole"),
        ("need", "3", "1 (Scout) or 2 (Tank)"),
        ("aimed", "2", "neither on"),
    ],
)
def test_a_control_refuses_at_its_own_field(client, name, typed, message):
    keep(SHOT)
    page = client.get(PATH, {name: typed})
    assert page.status_code == 422
    assert message in problem(page, name)
    assert fields_of(page)["dice"] == (typed if name == "dice" else "2")


def test_what_is_wrong_with_a_formula_is_said_at_its_control(client):
    keep(FIGHT)
    assert "too large" in problem(client.get(PATH, {"ours": 99_999_999}), "ours")


def test_a_cleared_field_takes_the_presets_value(client):
    keep(REROLLED)
    page = client.get(PATH, fields_of(client.get(PATH)) | {"dice": ""})
    assert address(page) == PATH


def test_a_cleared_hand_stays_clear(client):
    keep({"slug": "shot", "title": "Keep?", "link": "/rerolls/?goal=run >= 4&have=1, 3, 3, 5, 5"})
    page = client.get(PATH, {"have": "", "rerolls": 2, "goal": "alike >= 3", "die": "5d6"})
    assert headline(page).startswith("74.3%")
    assert headline(client.get(address(page))) == headline(page)


def test_a_whole_question_stands_alone(client):
    keep(REROLLED)
    page = client.get(PATH, {"dice": 1})
    assert headline(page).startswith("33.3%")
    changed = client.get(PATH, fields_of(client.get(PATH)) | {"dice": 1})
    assert headline(changed).startswith("55.6%")
    assert headline(client.get(address(changed))) == headline(changed)


def test_less_than_a_question_is_laid_over_the_presets(client):
    keep(FIGHT)
    reply = client.get("/games/seafall/shot.json?rounds=1").json()
    assert reply["answers"]["attacker_wins"]["value"] == pytest.approx(1 / 4)
    assert reply["permalink"] == f"{PATH}?rounds=1"


def test_the_games_words_give_way_once_they_would_be_false(client):
    keep(SHOT)
    other_dice = client.get(PATH, {"die": "2d6", "event": "total < 5"})
    other_test = client.get(PATH, {"event": "hit = 0"})
    assert "against" not in headline(other_dice) + headline(other_test)
    assert "aimed" not in fields_of(other_test)
    assert headline(client.get(address(other_test))) == headline(other_test)


def test_several_numbers_are_ticked(client):
    keep(NUMBERS)
    page = client.get(PATH, {"mine": ["9", "5", "6", ""]})
    assert headline(page) == "36.1% to roll 5, 6 or 9"
    assert fields_of(page)["mine"] == ["5", "6", "9", ""]
    assert "Pick at least one number" in client.get(PATH, {"mine": ""}).text


def test_the_working_uses_the_games_words_or_else_the_labels(client):
    keep(NUMBERS)
    assert "Count the cases in which you roll 6 or 8." in words_of(client.get(PATH))
    keep(SHOT)
    assert "hit + Aimed (yes) * aim >= Target (Tank)" in words_of(client.get(PATH))


def test_a_heatmap_stops_where_the_controls_do(client):
    link = "/custom/?die=@r red: hit, blank&die=@b blue: hit, 2 blank&event=hit >= 2&r=2&b=2"
    controls = [
        {"name": "r", "label": "Red", "kind": "stepper", "most": 3},
        {"name": "b", "label": "Blue", "kind": "stepper", "most": 2},
    ]
    keep(SHOT | {"link": link, "controls": controls, "sentence": ""})
    lines = client.get("/games/seafall/shot.md?table=by_count").text.splitlines()
    head, _, *rows = (line.split(" | ") for line in lines if line.startswith("|"))
    assert head[1:] == ["0", "1", "2 |"]
    assert [row[0] for row in rows] == ["| 1", "| 2", "| 3"]


@pytest.mark.parametrize(
    "query",
    [
        {"dial_1": "13"},
        {"die": "6 house: 0, 0, 1, 1, 2, 2", "event": "total < 13"},
        {"die": "6 house: 0, 0, 1, 1, 2, 2", "event": "total < 5", "dial_1": "13"},
    ],
)
def test_a_link_to_a_preset_of_version_1_keeps_its_words(client, query):
    shelve(HAUNT)
    page = client.get("/games/seafall/haunt/", query)
    assert headline(page) == "100% that the haunt starts with 13 omens"
    assert address(page) == "/games/seafall/haunt/?omens=13"
