"""Whatever leaves the site states its whole question, and keeps users' text as text."""

import io
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from pypdf import PdfReader

from calculators.record import replace
from oddsweb.formats import FORMATS
from tests.examples import answered

REROLLED = "dice=7&need=3&reroll=misses"


def battle(client, suffix, name):
    query = {"attacker": f"2 {name}: 1/6", "defender": "b: 1/6", "table": "survivors"}
    return client.get(f"/battles.{suffix}", query)


def test_a_headline_names_the_rule_that_made_its_figure(client):
    page = client.get(f"/pools/?{REROLLED}").text
    title = "85.4% to roll at least 3 successes on 7 dice at 5+, with misses rerolled"
    assert f'og:title" content="{title}"' in page


@pytest.mark.parametrize("suffix", ["svg", "md", "bbcode", "html"])
@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"/pools.?{REROLLED}", "misses rerolled"),
        ("/points.?chance=3/5", "chance 3/5"),
        ("/custom.?die=3 red: hit, 5 blank&event=hit>=1", "3 red: hit, 5 blank"),
        ("/battles.?attacker=2 tank: 3/6&defender=1 inf: 2/6", "2 tank: 3/6"),
    ],
)
def test_a_file_states_the_whole_question(client, suffix, link, words):
    assert words in client.get(link.replace(".?", f".{suffix}?")).text


@pytest.mark.parametrize("suffix", ["md", "bbcode", "html"])
def test_a_pasted_table_keeps_its_caption(client, suffix):
    assert "best ending to the worst" in client.get(f"/risk.{suffix}?table=survivors").text


def test_a_pdf_holds_the_whole_table(client):
    pages = PdfReader(io.BytesIO(client.get("/sums.pdf?roll=d500").content)).pages
    words = " ".join(page.extract_text() for page in pages[1:]).split()
    assert {str(total) for total in range(1, 501)} <= set(words)
    assert len(PdfReader(io.BytesIO(client.get("/seafall.pdf").content)).pages) == 1


def test_the_workbook_has_labelled_axes_real_numbers_and_fractions_as_text(client):
    reply = client.get("/seafall.xlsx?dice=6&need=5")
    assert reply["Content-Disposition"] == 'attachment; filename="seafall.xlsx"'
    book = load_workbook(io.BytesIO(reply.content))
    assert book.sheetnames[1:] == [*client.get("/seafall.json").json()["tables"]]
    question = [*book["Question"].values]
    assert question[0][0] == "6 dice against a defence of 5"
    [enough] = [row for row in question if row[4] == "enough"]
    assert enough[1:3] == (pytest.approx(256 / 729), "256/729")
    _, _, across, heads, first, *_ = book["at_least"].values
    assert (across[1], heads[:3]) == ("Successes needed", ("Dice", 1, 2))
    assert first[:3] == (1, pytest.approx(2 / 3), 0)
    fractions = load_workbook(io.BytesIO(client.get("/seafall.xlsx?show=fraction").content))
    assert fractions["at_least"]["B5"].value == "2/3"


@pytest.mark.parametrize("name", ["=A1", "{=A1}", "http//x"])
def test_a_name_is_text_in_the_workbook(name):
    result = answered("/race/")
    result = replace(result, report=replace(result.report, question=name))
    cell = load_workbook(io.BytesIO(FORMATS["xlsx"].render(result)))["Question"]["A1"]
    assert (cell.value, cell.data_type) == (name, "s")


def test_a_semicolon_starts_no_formula_in_csv(client):
    assert "a;'=1+1;\"" in battle(client, "csv", "a;=1+1;").text


def test_a_name_is_no_link_in_markdown_and_no_tag_in_html(client):
    page = MarkdownIt().enable("table").render(battle(client, "md", "<3zq@a.b>").text)
    assert page.count("<a ") == 1
    assert "<i>" not in battle(client, "html", "<i>").text


def test_a_control_character_does_not_break_a_drawing():
    result = answered("/points/")
    result = replace(result, report=replace(result.report, sentence="bell\x07 rings"))
    assert "bell rings" in "".join(ElementTree.fromstring(FORMATS["svg"].render(result)).itertext())


def test_each_table_has_its_own_code_and_embeds(client):
    page = client.get("/race/").text
    assert 'src="/qr.svg?path=/race/%3Ftable%3Dby_players"' in page
    assert 'value="/race/?table=by_players&amp;embed=chart"' in page


def test_the_chart_alone_and_the_form_may_be_framed(client):
    chart, form = client.get("/race/?embed=chart"), client.get("/race/?embed=form&k=0")
    assert 'id="headline"' not in chart.text
    assert "2 players race" in chart.text
    assert 'name="embed" value="form"' in form.text
    assert "masthead" not in form.text
    assert "X-Frame-Options" not in chart
    assert "X-Frame-Options" not in form
