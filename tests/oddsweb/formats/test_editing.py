"""What editors post, and what the server writes from it."""

import json
import re

import pytest

from calculators import registry
from calculators.engine.budget import budget
from calculators.engine.refusal import Invalid
from calculators.forms.editor import Around, Editor
from calculators.forms.query import read_query, write_query
from oddsweb.formats.html.editing import Edits
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.serving.replies import Job, refuse

NAMES = ["2x", "2nd", "101 airborne", "level 1", "hit/crit", "attack (red)", 'a: "b", c', "or"]


def edited(calculator, name, parts, **query):
    query = {name: [""], **query, f"{name}.parts": [json.dumps([parts])]}
    return Edits(CalculatorPage(calculator), query)


def line(calculator, name, text):
    parameters = registry.calculator(calculator).form.parameters()
    return parameters[name].line(text, None, Around(parameters, {}))


@pytest.mark.parametrize("name", NAMES)
def test_any_name_comes_back_from_the_text_with_its_count(name):
    entries = [{"label": name, "count": "3"}, {"label": "other", "count": "1"}]
    (bag,) = edited("draws", "bag", {"entries": entries}).query["bag"]
    shown = line("draws", "bag", bag).view
    assert [{"label": each.label, "count": each.count} for each in shown] == entries
    (die,) = edited("custom", "die", {"count": "2", "name": name, "entries": entries}).query["die"]
    dice = line("custom", "die", die).view
    assert (dice.count, dice.name, dice.entries[0].label) == ("2", name, name)
    unit = {"#count": "3", "#name": name, "hit": "1/6"}
    (text,) = edited("battles", "attacker", unit).query["attacker"]
    row = line("battles", "attacker", text).view
    assert (row.count, row.name) == ("3", name)


@pytest.mark.parametrize(
    ("calculator", "name", "parts", "message"),
    [
        ("battles", "attacker", {"#count": "1.5", "hit": "1/6"}, "not a whole number"),
        ("battles", "attacker", {"hit": "1/6, 3 dice"}, "cannot be read as"),
        ("draws", "bag", {"entries": [{"label": "red", "count": "-2"}]}, "cannot be negative"),
        ("draws", "bag", {"entries": [{"label": "1.5"}]}, "neither a whole number"),
        ("sums", "roll", {"count": "-2", "sides": "6"}, "cannot be negative"),
    ],
)
def test_a_part_that_does_not_fit_its_field_is_refused(calculator, name, parts, message):
    (refusal,) = edited(calculator, name, parts).refusals
    assert (refusal.field, refusal.index) == (name, 0)
    assert message in refusal.message


@pytest.mark.parametrize("posted", ["[", "{}", "[{},{}]", '[{"name":"\\ud800"}]', "[" * 5000])
def test_broken_parts_are_refused(client, posted):
    response = client.get("/custom/", {"die": "d6", "die.parts": posted})
    assert response.status_code == 422
    assert "cut short or changed" in response.text


def test_parts_of_the_wrong_type_count_as_missing(client):
    posted = json.dumps([{"count": 7, "entries": [3, {"label": "6", "count": []}], "name": {}}])
    response = client.get("/custom.json", {"die": "d6", "die.parts": posted, "event": "total = 6"})
    assert response.status_code == 200


def test_the_builder_does_not_guess_at_bare_numbers_and_says_what_pairs_leave_out():
    view = line("sums", "event", "7 or 11").view
    assert [clause["typed"] for clause in view["clauses"]] == ["total in {7, 11}"]
    assert "larger sets are left out" in line("custom", "event", "sets(2) >= 1").view["note"]


def test_a_face_that_other_dice_share_is_renamed_only_in_its_own_row():
    entries = [{"label": "eye", "count": "1", "was": "focus", "was_in_row": "focus"}]
    parts = {"name": "red", "was": "red", "entries": entries}
    query = {"die": ["red: focus", "green: focus"], "event": ["red.focus + green.focus > focus"]}
    edits = edited("custom", "die", parts, **query)
    assert edits.query["event"] == ["red.eye + green.focus > focus"]


@pytest.mark.parametrize("name", registry.NAMES)
def test_every_line_of_every_example_can_be_edited_without_typing(name):
    calculator = registry.calculator(name)
    parameters = calculator.form.parameters()
    for example in calculator.examples:
        query = read_query(example.query)
        for key, texts in query.items():
            if isinstance(editor := parameters.get(key), Editor) and "@" not in "".join(texts):
                lines = editor.lines(texts, {}, Around(parameters, query))
                assert [each.text for each in lines if each.view is None] == []


def test_the_builder_reads_a_word_as_the_form_does():
    parameters = registry.calculator("custom").form.parameters()
    around = Around(parameters, {"die": ["3: pair, hit"]})
    (clause,) = parameters["event"].line("pair", None, around).view["clauses"]
    assert clause["terms"][0]["symbol"] == "pair"
    (clause,) = parameters["event"].line("2+ hits", None, around).view["clauses"]
    assert (clause["terms"][0]["symbol"], clause["relation"], clause["number"]) == (
        "hit",
        ">=",
        "2",
    )


@pytest.mark.parametrize("name", ["2x", "hit/crit", "a, b?"])
def test_a_quoted_name_is_answered_and_offered(client, name):
    symbol = f'"{name}"'
    for path, query in {
        "custom": {"die": f"2 red: {symbol}, blank", "event": f"{symbol} = 2"},
        "draws": {"bag": f"{symbol}, 3 blank", "draw": 1, "event": symbol},
        "rerolls": {"die": f"2: {symbol}, blank", "rerolls": 0, "goal": f"{symbol} = 2"},
    }.items():
        page = client.get(f"/{path}/", query).text
        assert "25.0%" in page or "25%" in page
        assert f'<option value="{name}"' not in page
    hand = {"die": f"2: {symbol}, blank", "goal": f"{symbol} = 2", "have": f"{symbol}, ?"}
    assert client.get("/rerolls.json", hand).status_code == 200


def test_after_a_change_of_numbers_only_the_edited_line_is_redrawn():
    query = {
        "attacker": ["3 infantry: 1/6", "2 tank: 3/6", ""],
        "attacker.parts": [json.dumps([None, {"#count": "5", "#name": "tank", "hit": "3/6"}])],
        "defender": ["2 fighter: 4/6", ""],
    }
    edits = Edits(CalculatorPage("battles"), query)
    whole, least = edits.render().decode(), edits.render(is_numbers_only=True).decode()
    assert all(f">{row}</textarea>" in whole for row in ("3 infantry: 1/6", "2 fighter: 4/6"))
    assert re.findall(">(.+)</textarea>", least) == ["5 tank: 3/6"]
    assert 'data-places="[1]"' in least


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        (calculator.name, name)
        for calculator in registry.calculators()
        for name, parameter in calculator.form.parameters().items()
        if parameter.has_faces
    ],
)
def test_a_form_never_lists_the_faces_of_a_huge_die(name, parameter):
    """It is drawn outside any budget, so nothing would stop it."""
    faces = "1..1000000" if parameter == "bag" else "2 big: 1..1000000"
    query = read_query(registry.calculator(name).opening) | {parameter: [faces]}
    with budget() as account:
        page = refuse(Job(CalculatorPage(name), write_query(query), "page", ""), Invalid("No."))
    assert b"1..1000000" in page.body
    assert account.spent < 100_000
