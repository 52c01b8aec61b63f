"""Varying, improving and repeating agree with asking each question at its own link."""

import json
import re
from functools import partial
from html import unescape
from pathlib import Path

import pytest

from calculators.engine import limits
from calculators.engine.budget import Budget, budget
from calculators.forms.query import changed, read_query, split_link
from calculators.registry import calculator, calculators
from oddsweb.answering import asking
from oddsweb.answering.changing import changed_question
from oddsweb.answering.ranges import Variation, read_variation
from tests.sampling import one_in

PROMISES = Path(__file__).parents[2] / "promises" / "links.jsonl"
EVERY_CALCULATOR = pytest.mark.parametrize("each", calculators(), ids=lambda each: each.name)
ADJUSTING = {"HX-Request": "true"}


def address_of(page):
    return unescape(re.search(r'data-address="([^"]*)"', page.text)[1])


def lead_at(each, query, key):
    return asking.ask(each, query).report.answers[key].value


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("dice:1..3", ["1", "2", "3"]),
        ("Dice = 1 to 3", ["1", "2", "3"]),
        ("dice: 1-3", ["1", "2", "3"]),
        ("n:1..-1", ["1", "0", "-1"]),
        ("n:-3--2", ["-3", "-2"]),
        ("n:10..35 by 10", ["10", "20", "30"]),
        ("p:10%..30%", ["10%", "20%", "30%"]),
        ("p:0..2/3 by 1/3", ["0%", "1/3", "2/3"]),
        ("event:a || b | c", ["a || b", "c"]),
        ("die:2 red: hit, miss\n3 red: hit", ["2 red: hit, miss", "3 red: hit"]),
    ],
)
def test_values_are_read_as_people_type_them(typed, values):
    variation = read_variation(typed)
    assert [*variation.texts] == values
    assert read_variation(str(variation)) == variation


@pytest.mark.parametrize(
    ("query", "field", "code"),
    [
        ("vary=dice", "vary", "invalid"),
        ("vary=dice:1..", "vary", "invalid"),
        ("vary=dice:1..%0A3", "vary", "invalid"),
        ("vary=dice:|1..|3", "vary", "invalid"),
        ("vary=dice:1..5 by 0", "vary", "invalid"),
        ("vary=dice:1,2,3", "vary", "ambiguous"),
        ("vary=dice:a|b", "vary", "invalid"),
        ("vary=dice:1..2&vary=Dice:3..4", "vary", "invalid"),
        ("vary=dice:1..999999999999", "vary", "too_large"),
        ("aim=90%25", "aim", "invalid"),
        ("vary=dice:1..9&aim=90", "aim", "invalid"),
        ("vary=reroll:none|ones&aim=0.9", "aim", "invalid"),
        ("of=nothing", "of", "invalid"),
        ("of=mean&tries=3", "tries", "invalid"),
        ("cancel=1&reach=3", "reach", "invalid"),
        ("comparison=https://example.org/", "comparison", "invalid"),
    ],
)
def test_a_slip_is_named(refusal, query, field, code):
    error = refusal("pools", **read_query(query))
    assert (error["field"], error["code"]) == (field, code)


def test_vary_says_when_a_question_has_nothing_to_vary(client):
    assert "no number or choice to vary" in client.get("/zombie/?table=none&explore-down=*").text


@pytest.mark.parametrize(
    "each",
    one_in(3, [each for each in calculators() if each.name != "zombie"]),
    ids=lambda each: each.name,
)
def test_the_first_tap_on_vary_gives_a_curve_whose_rows_are_their_own_questions(client, each):
    _, query = split_link(address_of(client.get(f"/{each.name}/?table=none&explore-down=*")))
    variation = read_variation(query["vary"][0])
    middle = variation.count // 2  # a board, say, cannot be shorter than its jumps
    three = Variation(variation.name, tuple(variation.texts[max(0, middle - 1) :][:3]))
    result = asking.ask(each, changed(query, {"vary": str(three)}))
    table = result.report.tables["varied"]
    assert table.row_links
    for name, value, *_ in table.rows:
        if name in table.row_links:
            other = changed_question(result, table.row_links[name])
            alone = lead_at(each, other, table.columns[1].key)
            assert float(value) == pytest.approx(float(alone), abs=1e-12)


@EVERY_CALCULATOR
def test_each_change_that_would_help_links_to_its_own_figure(each):
    result = asking.ask(each, {"table": ["improvements"]})
    table = result.table
    figures = [float(row[1]) for row in table.rows]
    assert figures in (sorted(figures), sorted(figures, reverse=True))
    for name, value, _ in [*table.rows[:2], *table.rows[-1:]]:
        other = changed_question(result, table.row_links[name])
        assert float(value) == pytest.approx(float(lead_at(each, other, table.columns[1].key)))


def released_questions_with_a_short_cut():
    for line in PROMISES.read_text("utf-8").splitlines():
        path, query = split_link(json.loads(line)["link"])
        for each in calculators():
            if path == f"/{each.name}/":
                yield from ((each, grid, query) for grid in each.grids)


def test_a_grid_in_one_pass_agrees_with_its_cells_under_every_parameter():
    checked = 0
    for each, grid, query in released_questions_with_a_short_cut():
        query = {name: query[name] for name in each.form.parameters() if name in query}
        downs, acrosses = [5, 0, 1], [0, 3, 1]
        rows = grid.fill(asking.read(each, query).form.question, downs, acrosses)
        for down, row in zip(downs, rows or [], strict=False):
            for across, cell in zip(acrosses, row, strict=True):
                other = changed(query, {grid.down: down, grid.across: across})
                assert cell == lead_at(each, other, grid.of), other
                checked += 1
    assert checked > 100


def test_risk_fifty_by_fifty_is_light_work_either_way_round():
    with budget() as account:
        query = read_query("vary=defenders:1..50&vary=attackers:1..50")
        table = asking.ask(calculator("risk"), query).table
    assert account.spent < 200_000
    assert table.rows[7][12] == lead_at(
        calculator("risk"), read_query("attackers=12&defenders=8"), "attacker_wins"
    )


def test_the_size_that_a_refusal_names_does_fit(ask, refusal, monkeypatch):
    monkeypatch.setattr(limits, "WORK_IN_GRID", limits.Limit(3_500_000, "steps"))
    question = {"defenders": 30}
    error = refusal("risk", **question, vary=["attackers:30..79", "stop:0..49"])
    fitting = error["message"].partition("would fit: ")[2].rstrip(".").split(" and ")
    assert len(ask("risk", **question, vary=fitting)["tables"]["varied"]["rows"]) > 1


def test_a_few_heavy_values_get_less_work_than_many_light_ones(ask, refusal, monkeypatch):
    monkeypatch.setattr(limits, "WORK_IN_ALL", limits.Limit(2_500_000, "steps"))
    with budget() as account:
        asking.ask(calculator("pools"), read_query("vary=dice:1..20&vary=against:1..20")).table  # noqa: B018
    assert account.spent > 500_000  # which is all that there would be but for the cells
    heavy = {"roll": "1000d6", "target": 1, "table": "varied"}
    error = refusal("sums", **heavy, vary="target:1..9")
    assert error["message"].startswith("9 values of this question are too much work.")
    assert ask("sums", **heavy, vary=error["suggestions"][0])["tables"]["varied"]["rows"]


def test_no_size_is_named_where_none_fits(refusal, monkeypatch):
    monkeypatch.setattr(limits, "WORK_IN_ALL", limits.Limit(100_000, "steps"))
    error = refusal("sums", vary="roll:1000d6|1001d6")
    assert (error["field"], error["suggestions"]) == ("vary", [])
    assert error["message"].startswith("These values are too much work")


def test_the_first_tap_on_vary_takes_longer_steps_where_each_value_is_heavy(client):
    page = client.get("/farkle/?explore-down=*")
    assert split_link(address_of(page))[1]["vary"] == ["points:0..600 by 150"]
    assert "is left out" not in page.text


@pytest.mark.parametrize(
    "vary", [["points:0..300 by 150", "dice:3|6"], ["points:0|300", "minimum:0|500"]]
)
def test_farkle_cells_that_share_a_solved_turn_are_their_own_questions(ask, vary):
    reply = ask("farkle", vary=vary)
    table, across = reply["tables"]["varied"], vary[1].partition(":")
    for points, *cells in table["rows"][-1:]:
        for value, cell in zip(across[2].split("|"), cells, strict=True):
            alone = ask("farkle", points=points, table="none", **{across[0]: value})
            assert cell == alone["answers"]["mean"]["value"]
    assert reply["tables"]["policy"] == ask("farkle")["tables"]["policy"]


def test_varying_the_points_of_farkle_solves_the_turn_once():
    def steps(query):
        with budget() as account:
            assert asking.ask(calculator("farkle"), read_query(query)).table.rows
        return account.spent

    assert steps("vary=points:50..300 by 50") < 4 * steps("")  # and not 7 times


@pytest.mark.parametrize("between", ["|", "\n"])
def test_listed_values_follow_an_input_that_is_varied_beside_them(ask, between):
    vary = ["dice:1..2", f"roll:(@dice)d6{between}(@dice)d8"]
    table = ask("sums", roll="(@dice)d6", dice=3, vary=vary)["tables"]["varied"]
    assert table["rows"] == [[1, 3.5, 4.5], [2, 7, 9]]


def test_a_rounded_chance_in_a_curve_is_not_made_certain(ask):
    reply = ask("risk", defenders=2000, vary="attackers:500|", of="defender_holds", table="varied")
    assert 0.9999 < reply["tables"]["varied"]["rows"][0][1] < 1


def test_an_aim_that_the_calculator_also_answers_is_listed_once(client):
    page = client.get("/risk/?vary=attackers:1..16&aim=80%25")
    assert page.text.count("<dt>Attackers for 80%</dt>") == 1


def test_a_long_list_of_numbers_before_a_bar_is_read():
    hand = ", ".join(["12"] * 200)
    assert read_variation(f"have:{hand}|7").texts == (hand, "7")


def test_a_large_pool_keeps_its_own_moves_and_tries_fewer_others(monkeypatch):
    monkeypatch.setattr("oddsweb.answering.improving._MOST_STEPS", 0)
    table = asking.ask(calculator("pools"), {}).report.tables["improvements"]
    assert {row[0] for row in table.rows} == {
        "One more die",
        "Target one easier",
        "One more reroll",
    }
    assert "Only the first 3" in table.caption


def test_a_refused_cell_is_empty(ask):
    rows = ask("pools", dice=1, vary=["target:6..7", "sides:6..7"], show="fraction")
    assert rows["tables"]["varied"]["rows"] == [[6, "1/6", "2/7"], [7, None, "1/7"]]


def test_an_aim_that_is_never_reached_has_no_value(ask):
    assert ask("pools", vary="dice:1..3", aim="99%")["answers"]["aim"]["value"] is None


def test_the_tries_to_reach_a_total_can_be_varied(ask):
    reply = ask("sums", roll="d2", reach=2, of="tries_to_reach", vary="reach:1..3")
    assert [row[:2] for row in reply["tables"]["varied"]["rows"]] == [[1, 1], [2, 1.5], [3, 2.25]]


def test_an_input_wins_over_a_way_of_showing(ask):
    reply = ask("sums", roll="(@tries)d6 + @aim", tries=2, aim=1, vary="@tries:1..2")
    assert [row[1] for row in reply["tables"]["varied"]["rows"]] == [4.5, 8]
    assert "wait" not in reply["answers"]


def test_what_is_varied_is_dropped_when_its_input_goes(client):
    page = client.get("/sums/?roll=2d6&n=2&vary=n:1..3&aim=5", headers=ADJUSTING)
    assert "vary" not in address_of(page)


def test_a_slip_in_a_menu_keeps_the_answer_and_what_was_typed(client):
    page = client.get("/pools/", {"explore-from": "vary=dice:1..3", "explore-aim": "lots"})
    assert address_of(page) == "/pools/?vary=dice:1..3"
    assert 'value="lots"' in page.text
    assert 'role="alert"' in page.text


@pytest.mark.parametrize(
    "detour", ["explore-title=Mine", "explore-down=*", "vary=gone:1..3&of=gone"]
)
def test_a_menu_or_a_dropped_choice_gives_the_result_of_its_link(client, monkeypatch, detour):
    query = "attackers=60&defenders=60&table=none"
    with budget() as account:
        asking.ask(calculator("risk"), read_query(query))
    room_for_one = partial(Budget, left=1.5 * account.spent)
    monkeypatch.setattr("calculators.engine.budget.Budget", room_for_one)
    page = client.get(f"/risk/?{query}&{detour}", headers=ADJUSTING)
    assert page.status_code == 200
    assert page.text == client.get(address_of(page), headers=ADJUSTING).text


def test_two_numbers_of_one_text_become_inputs(client):
    fields = {"from": "roll=2d6%2B3", "down": "roll.0.0", "across": "roll.0.2"}
    page = client.get("/sums/", {f"explore-{name}": text for name, text in fields.items()})
    _, query = split_link(address_of(page))
    assert (query["dice"], query["sides"]) == (["2"], ["6"])
    assert float(asking.ask(calculator("sums"), query).table.rows[0][4]) == 5.5


@pytest.mark.parametrize(
    "start",
    [
        "/sums/?roll=3d8",
        "/attacks/",
        "/compare/?q=/sums/%3Froll%3D2d6&q=/sums/%3Froll%3D2d6%26target%3D7",
    ],
)
def test_a_number_that_was_named_to_be_varied_is_written_back(client, db, start):
    start = address_of(client.get(start))
    varied = address_of(client.get(f"{start}&explore-down=*"))
    assert "40" in varied  # an @
    assert address_of(client.get(f"{varied}&explore-down=-")) == start


@pytest.mark.parametrize("query", ["roll=(@n)d6&n=2", "roll=(@dice)d6&dice=2&title=Mine"])
def test_an_input_of_ones_own_stays_when_it_is_no_longer_varied(client, query):
    name = re.search(r"@(\w+)", query)[1]
    assert f"&{name}=2" in address_of(client.get(f"/sums/?{query}&vary={name}:1..2&explore-down=-"))


def test_repeating_an_attack_says_that_damage_adds_up(client):
    page = client.get("/attacks/?explore-repeat=1")
    assert "of=damage" in address_of(page)
    assert "Damage to reach" in page.text
    assert "5 damage reached in 3 tries" in page.text


def test_a_presets_heatmap_has_the_labels_of_its_controls(client, bundled_games):
    page = client.get("/games/x-wing/damage.md?table=by_count").text
    assert "| Attack dice ↓ Defender: Dice → |" in page


def test_a_presets_link_keeps_an_input_that_a_menu_made(client, bundled_games):
    varied = client.get("/games/hi-ho-cherry-o/winner/?start=3&start=2&explore-down=*")
    assert "start_1=3" in address_of(varied)
    assert address_of(client.get(address_of(varied))) == address_of(varied)


def test_a_preset_is_varied_by_its_controls_names_or_labels(ask, bundled_games):
    table = ask("games/eldritch-horror/blessing", vary="dice:1..2")["tables"]["varied"]
    assert [row[1] for row in table["rows"]] == [1 / 2, 3 / 4]  # the blessing, which leads
    shot = partial(ask, "games/x-wing/damage", attack=1, defence=0)
    by_label = shot(vary="Lock:No|yes")["tables"]["varied"]["rows"]
    locked = shot(lock=1)["answers"]["mean"]["value"]
    assert by_label[1] == [1, locked]
    helps = shot(table="improvements")["tables"]["improvements"]["rows"]
    assert ["Lock: No → Yes", locked] in [row[:2] for row in helps]


@pytest.mark.parametrize(
    ("query", "headline"),
    [
        ("digits=4", "86.8313%"),
        ("digits=0", "87%"),
        ("digits=0&dice=20", "&gt;99%"),
        ("digits=1&dice=20&need=20", "&lt;0.1%"),
        ("digits=2&need=0", "100.00%"),
        ("digits=2&show=decimal", "0.87"),
    ],
)
def test_decimals_never_round_to_a_certainty(client, query, headline):
    assert f"<strong>{headline}</strong>" in client.get(f"/pools/?{query}").text


def test_a_title_names_the_result_and_stays_text(client, ask):
    assert ask("pools", title=" <b>Axe ")["title"] == "<b>Axe"
    assert "<title>&lt;b&gt;Axe" in client.get("/pools/", {"title": "<b>Axe"}).text
    assert "[Axe: " in client.get("/pools.md?title=Axe").text


def test_the_races_form_has_as_many_players_as_seats(client):
    assert 'name="players" value="3"' in client.get("/race/?need=3&need=4&need=5").text


def test_vary_does_not_start_on_a_control_that_is_idle(client):
    assert "vary=need:" in address_of(client.get("/race/?roll=2d6&table=none&explore-down=*"))


def test_a_file_that_is_asked_for_before_the_menus_reply_is_of_their_question(client):
    fields = {"explore-from": "roll=3d6&reach=21", "explore-reach": "30", "table": "by_tries"}
    assert client.get("/sums.json", fields).json()["permalink"] == (
        "/sums/?roll=3d6&table=by_tries&reach=30"
    )
    assert client.get("/sums.xlsx", fields | {"explore-reach": "lots"}).status_code == 422


RIFLES = "target=5+trooper:+T4,+save+4%2B,+W2&weapon={}+rifle:+hit+3%2B,+S4"


def test_a_count_that_is_no_longer_varied_is_written_into_the_new_values(client):
    start = f"/attacks/?{RIFLES.format('@rifle')}&rifle=10&vary=rifle:1..16"
    _, query = split_link(address_of(client.get(f"{start}&explore-down=weapon")))
    assert query["vary"] == ["weapon:10 rifle: hit 3+, S4"]


def test_a_value_with_an_input_that_the_question_lacks_is_refused(client):
    reply = client.get(f"/attacks.json?{RIFLES.format(10)}&vary=weapon:@n+gun:+hit+3%2B,+S4")
    assert "no input “@n”" in reply.json()["errors"][0]["message"]


def test_an_aim_among_other_texts_is_still_a_number(client):
    page = client.get("/points/?need=1&pot=106&vary=pot:53|112|3,+3|&aim=25%25")
    assert "<strong>53</strong>" in page.text


def test_long_names_get_a_table_before_a_heatmap(client):
    grid = "vary=weapon:10+rifle:+hit+3%2B,+S4|2+gun:+hit+2%2B,+S9&vary=target:5+orc:+T5|2+elf:+T3"
    assert "data-table-first" in client.get(f"/attacks/?{RIFLES.format(10)}&{grid}").text
    assert "data-table-first" not in client.get("/pools/?vary=dice:1..3&vary=need:1..3").text
