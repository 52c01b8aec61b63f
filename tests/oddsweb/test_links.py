"""Permalinks, and the JSON behind them."""

import pytest
from openapi_spec_validator import validate

from calculators.record import replace
from calculators.registry import calculators
from tests.examples import EXAMPLES, answered


@pytest.mark.parametrize("link", EXAMPLES)
def test_a_permalink_brings_the_same_result_back(link):
    first = answered(link)
    again = answered(first.permalink)
    assert again.permalink == first.permalink
    assert replace(again.report, pad=None) == replace(first.report, pad=None)  # a function


def test_a_permalink_has_a_fixed_order_and_no_defaults(client):
    reply = client.get("/race.json?show=Fraction&PLAYERS=+3&amp;max_k=99&min_k=&k=1,000").json()
    assert reply["permalink"] == "/race/?k=1000&players=3&show=fraction"
    assert reply["notes"] == []


def test_the_json_has_the_promised_shape(ask):
    reply = ask("seafall", dice=6, need=5)
    assert [*reply] == ["calculator", "question", "permalink", "answers", "tables", "notes"]
    assert reply["answers"]["enough"] == {
        "label": "At least 5 successes",
        "value": 256 / 729,
        "exact": "256/729",
        "error": 0,
    }
    assert reply["tables"]["at_least"]["rows"][0][:3] == [1, 2 / 3, 0]


def test_fractions_are_strings_but_row_names_stay(ask):
    row = ask("race", show="fraction")["tables"]["by_size"]["rows"][0]
    assert row == [6, "1/6", "6/11", "5/11"]


def test_an_inexact_answer_bounds_its_error(ask):
    deviation = ask("sums")["answers"]["sd"]
    assert deviation["exact"] is None
    assert 0 < deviation["error"] < 1e-12


def test_a_number_past_any_float_is_whole_in_exact(ask):
    sequences = ask("sums", roll="1000d6")["answers"]["sequences"]
    assert (sequences["value"], sequences["exact"]) == (None, str(6**1000))


def test_an_unknown_parameter_is_named_unless_it_tracks(ask):
    [note] = ask("race", sides=8, utm_source="chat", fbclid="x")["notes"]
    assert "“sides”" in note
    assert "utm" not in note


def test_unescaped_text_in_a_url_is_read_as_utf_8(client):
    reply = client.get("/sums.json", QUERY_STRING="roll=2d6−1".encode().decode("latin-1"))
    assert reply.json()["answers"]["mean"]["exact"] == "6"


def test_two_values_for_one_parameter_are_ambiguous(ask, refusal):
    assert refusal("race", k=[6, 8])["suggestions"] == ["6", "8"]
    assert ask("race", k=["8", " 8"])["permalink"] == "/race/?k=8"


def test_a_list_of_whole_numbers_may_use_commas(ask, refusal):
    assert ask("race", need="2, 3")["permalink"] == "/race/?need=2&need=3"
    error = refusal("race", need="2,500")
    assert (error["code"], error["suggestions"]) == ("ambiguous", ["2500", "2, 500"])


def test_under_a_range_is_invalid_and_over_it_too_large(refusal):
    assert refusal("race", k=1)["code"] == "invalid"
    error = refusal("race", k="1,000,001")
    assert (error["field"], error["code"]) == ("k", "too_large")
    assert "1,000,000 sides" in error["message"]


def test_an_unknown_table_is_refused_with_those_there_are(refusal):
    error = refusal("race", table="nope")
    assert error["field"] == "table"
    assert "by_size" in error["suggestions"]


def test_the_race_api_gives_the_sweep_or_one_number(client):
    sweep = client.get("/api/race")
    assert sweep.json() == pytest.approx([k / (2 * k - 1) for k in range(6, 100)])
    one = client.get("/api/race", headers={"k": " 100 "})
    assert one.json() == 100 / 199
    assert "k" in sweep["Vary"].split(", ")
    assert "k" in one["Vary"].split(", ")
    assert client.get("/api/race", headers={"k": "x"}).status_code == 422


@pytest.mark.parametrize("path", ["/race.json", "/race.json?k=0", "/race.csv", "/api/race"])
def test_other_sites_may_read_data(client, path):
    assert client.get(path)["Access-Control-Allow-Origin"] == "*"
    assert client.options(path)["Access-Control-Allow-Methods"] == "GET"
    assert client.post(path).status_code == 405


def test_openapi_is_valid_and_covers_every_parameter(client):
    document = client.get("/openapi.json").json()
    # A calculator's formats are all written alike. The next test validates the rest.
    paths = {
        path: item
        for path, item in document["paths"].items()
        if path.endswith(".json") or path.startswith("/race")
    }
    validate(document | {"paths": paths})
    for calculator in calculators():
        listed = document["paths"][f"/{calculator.name}.json"]["get"]["parameters"]
        assert {each["name"] for each in listed} > calculator.form.parameters().keys()


@pytest.mark.thorough
def test_the_whole_openapi_document_is_valid(client):
    validate(client.get("/openapi.json").json())
