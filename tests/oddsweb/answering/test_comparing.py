import pytest

from calculators.forms.query import changed
from oddsweb.cli.compare import compare
from oddsweb.formats import FORMATS
from oddsweb.formats.html.compare_page import ComparePage
from oddsweb.formats.palette import colour
from oddsweb.formats.plot import plot

ROLLS = ["/sums/?roll=2d6", "/sums/?roll=d12"]


def compared(**query):
    return ComparePage().ask(query, "", is_adjusting=False, is_data=False).report


def test_each_variant_has_its_own_mean_and_spread(ask):
    tables = ask("compare", q=ROLLS)["tables"]
    assert tables["compared"]["rows"] == [
        ["2d6", 7, 7, pytest.approx((35 / 6) ** 0.5)],
        ["d12", 6.5, 6.5, pytest.approx((143 / 12) ** 0.5)],
    ]
    assert tables["distributions"]["rows"][:2] == [[1, 0, 1 / 12], [2, 1 / 36, 1 / 12]]
    assert tables["differences"]["rows"] == [["Roll", "2d6", "d12"]]


def test_a_variant_keeps_its_colour_where_another_has_no_distribution():
    tables = compared(q=["/race/", *ROLLS]).tables
    assert [s.colours for s in plot(tables["distributions"], "percent").series] == [
        [colour(1)],
        [colour(2)],
    ]
    assert plot(tables["compared"], "percent").series[0].colours == [*map(colour, range(3))]
    assert not tables["compared"].best  # a chance and a mean


def test_the_best_is_marked_in_each_row_and_of_a_wait_it_is_the_lowest():
    links = [f"{link}&target=2&view=at_least" for link in ROLLS]
    table = compared(q=links, vary=["target:7..9"]).tables["compared"]
    assert table.best == {(7, "2d6"), (9, "d12")}  # at 8 they tie
    assert compared(q=[f"{link}&reach=30" for link in ROLLS], of=["tries_to_reach"]).lead == "q_1"
    assert (
        compared(q=["/seafall/?dice=4&need=5", "/seafall/?dice=7&need=5"], of=["sunk"]).lead
        == "q_2"
    )


def test_weapons_meet_targets_that_their_links_do_not_name(ask):
    weapons = [f"/attacks/?weapon=hit+{skill}%2B,+wound+4%2B" for skill in (2, 4)]
    reply = ask("compare", q=weapons, vary="target:ork: W1|marine: save 4+", show="fraction")
    rows = reply["tables"]["compared"]["rows"]
    assert [row[1:] for row in rows] == [["5/12", "1/4"], ["5/24", "1/8"]]


def test_presets_are_compared_and_varied_by_their_controls(ask, bundled_games):
    links = [f"https://example.org/games/x-wing/damage.json?attack={n}" for n in (2, 4)]
    table = ask("compare", q=links, name=["", "Four"], vary="defence:0..1")["tables"]["compared"]
    assert (
        table["rows"][1][2]
        == (ask("games/x-wing/damage", attack=4, defence=1)["answers"]["mean"]["value"])
    )
    assert table["columns"][2] == "Four"


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ({"q": "/sums/"}, "q", "2 to 24"),
        ({"q": ROLLS * 13}, "q", "limit is 24"),
        ({"q": ["/sums/", "/dice/"]}, "q", "no calculator or preset"),
        ({"q": ["/sums/", "/games/no/such/"]}, "q", "no calculator or preset"),
        ({"q": ["/sums/", "two dice"]}, "q", "not a link"),
        ({"q": ["/sums/", "/pools/?dice=x"]}, "q", "Question 2, at dice"),
        ({"q": ROLLS, "of": "enough"}, "of", "Question 1"),
        ({"q": ROLLS, "name": ["a", "b", "c"]}, "name", "more names"),
        ({"q": ROLLS, "vary": "dise:1..2"}, "vary", "dise"),
    ],
)
def test_a_slip_is_named_and_the_page_keeps_the_variants(client, refusal, db, query, field, words):
    error = refusal("compare", **query)
    assert (error["field"], words in error["message"]) == (field, True)
    page = client.get("/compare/", query)
    assert (page.status_code, 'name="q" value="/sums/' in page.text) == (422, True)


@pytest.mark.parametrize("suffix", [key for key, each in FORMATS.items() if not each.is_binary])
def test_names_reach_every_format_of_text(client, suffix):
    assert "Axe" in client.get(f"/compare.{suffix}", {"q": ROLLS, "name": "Axe"}).text


def test_the_command_line_compares(capfd):
    compare(["--q", *ROLLS, "--answer", "q_2", "--digits", "3"])
    assert capfd.readouterr().out == "6.500\n"


def test_each_of_several_rolls_has_its_spread_and_a_tie_takes_no_rolls_colour(client, ask):
    answers = ask("sums", roll=["2d6", "d12"])["answers"]
    assert answers["sd_2"]["value"] == pytest.approx((143 / 12) ** 0.5)
    page = client.get("/sums/?roll=2d6&roll=d12").text
    assert f'background: {colour(1)}"></span>d12 wins' in page


def test_pins_of_weapons_and_of_targets_are_offered_as_a_grid():
    def attack(skill, save):
        return f"/attacks/?weapon=gun: hit {skill}%2B, wound 4%2B&target=ork: save {save}%2B"

    pins = [attack(2, 3), attack(4, 3), attack(4, 4), attack(4, 6)]
    (offer,) = compared(q=pins, name=["Axe"]).notes
    assert offer.link.label == "Show all 6 pairings"
    grid = compared(**changed({}, offer.link.changes))
    assert [[float(cell) for cell in row[1:]] for row in grid.tables["compared"].rows] == [
        [pytest.approx((7 - skill) / 6 / 2 * (save - 1) / 6) for skill in (2, 4)]
        for save in (3, 4, 6)
    ]
    assert (grid.answers["q_1"].label, [*grid.notes]) == ("Axe", [])
    assert not [*compared(q=pins[:2]).notes]
    assert grid.tables["variants"].columns[2].label == "Average damage"


def test_profiles_are_named_by_the_entries_in_which_they_differ():
    rows = ["S4", "S6", "S6, damage 2"]
    answers = compared(
        q=[f"/attacks/?weapon=9 gun: hit 3%2B, {row}&target=T4" for row in rows]
    ).answers
    assert [each.label for each in answers.values()] == rows
