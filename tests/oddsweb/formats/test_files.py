"""Every format, over every table of every example, and over text that would like to be code."""

import csv
import io
import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from PIL import Image
from plotly.graph_objects import Figure
from pypdf import PdfReader

from calculators.record import replace
from calculators.registry import calculator, calculators
from calculators.report import Answer, Bars, Column, Heatmap, Kind, Lines, Note, Report, Table
from oddsweb.answering.asking import ask
from oddsweb.formats import FORMATS, plotly_figure
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.formats.html.render import render_answer
from oddsweb.formats.plot import Graph, Grid, plot
from tests.examples import EXAMPLES, answered
from tests.sampling import one_in

UNRULY = "=1+1 <a href='x'>$\\nope$</a> [b]|%{y} 盾"
CHARTS = [Heatmap(UNRULY), Bars(["a"]), Lines(["a"]), None]


def unruly(chart):
    columns = [Column(UNRULY, UNRULY, Kind.NAME), Column("a", UNRULY)]
    table = Table(UNRULY, columns, [[UNRULY, Fraction(1, 3)], [-1, Fraction(2, 3)]], chart, UNRULY)
    answers = {"x": Answer(UNRULY, Fraction(1, 3))}
    report = Report(UNRULY, answers, "x", UNRULY, {"t": table}, notes=[Note(UNRULY)])
    return replace(ask(calculator("race"), {}), report=report)


def rows_of(body):
    return list(csv.reader(io.StringIO(body.decode("utf-8-sig"))))


@pytest.mark.parametrize("link", EXAMPLES)
def test_every_figure_is_one_that_plotly_accepts(link):
    plots = [plot(table, "percent") for table in answered(link).report.tables.values()]
    assert all(
        Figure(plotly_figure.figure(each)).data for each in plots if isinstance(each, Grid | Graph)
    )


@pytest.mark.parametrize("name", [each.name for each in calculators()])
def test_every_table_comes_whole_as_csv(client, name):
    for key, table in client.get(f"/{name}.json").json()["tables"].items():
        head, *rows = rows_of(client.get(f"/{name}.csv", {"table": key}).content)
        assert head == table["columns"]
        assert len(rows) == len(table["rows"])


@pytest.mark.parametrize("name", one_in(3, [each.name for each in calculators()]))
def test_every_table_can_be_drawn(client, name):
    for key, table in client.get(f"/{name}.json").json()["tables"].items():
        drawing = ElementTree.fromstring(client.get(f"/{name}.svg", {"table": key}).content)
        assert table["title"][:30] in "".join(drawing.itertext())


def test_csv_is_made_for_excel(client):
    response = client.get("/race.csv?max_k=7&show=fraction")
    assert response.content.startswith(b"\xef\xbb\xbfk,single,seat_1,seat_2\r\n6,1/6,6/11,5/11\r\n")
    assert response["Content-Disposition"] == 'attachment; filename="race-by_size.csv"'


def test_text_cannot_become_a_formula():
    head, first, second = rows_of(FORMATS["csv"].render(unruly(None)))
    assert head[0] == first[0] == f"'{UNRULY}"
    assert second[0] == "-1"


@pytest.mark.parametrize("chart", CHARTS)
def test_text_stays_text_in_pictures(chart):
    drawing = ElementTree.fromstring(FORMATS["svg"].render(unruly(chart)))
    assert UNRULY in "".join(drawing.itertext())
    assert FORMATS["png"].render(unruly(chart)).startswith(b"\x89PNG")


@pytest.mark.parametrize("chart", CHARTS[:3])
def test_text_stays_text_in_pages_and_plotly(chart):
    result = unruly(chart)
    page = CalculatorPage(result.calculator.name)
    assert b"<a href='x'" not in render_answer(page, "page", result, is_staff=False)
    figure = json.dumps(plotly_figure.figure(plot(result.table, "percent")))
    assert "<a " not in figure
    assert "|%{y}" not in figure


def test_text_stays_text_in_forum_markup():
    assert r"\<a href='x'>$\\nope$\</a> \[b\]\|" in FORMATS["md"].render(unruly(None)).decode()
    assert FORMATS["bbcode"].render(unruly(None)).decode().count("[b]") == 1


def test_markdown_and_bbcode_hold_the_table_and_its_link(client):
    markdown, bbcode = (client.get(f"/race.{suffix}?max_k=7").text for suffix in ("md", "bbcode"))
    assert "| 6 | 16.67% | 54.55% | 45.45% |" in markdown
    assert "[tr][td]6[/td][td]16.67%[/td][td]54.55%[/td][td]45.45%[/td][/tr]" in bbcode
    assert "[url=http://testserver/race/?max_k=7]" in bbcode


def test_the_player_aid_is_one_titled_and_labelled_page_with_its_link(client):
    [page] = PdfReader(io.BytesIO(client.get("/seafall.pdf").content)).pages
    for text in "SeaFall", "Dice", "59.3%", "http://testserver/seafall/":
        assert text in page.extract_text()
    assert page["/Annots"][0].get_object()["/A"]["/URI"] == "http://testserver/seafall/"


def test_the_png_has_the_shape_of_a_link_preview(client):
    assert Image.open(io.BytesIO(client.get("/race.png").content)).size == (1200, 630)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_refusal_is_a_422_in_every_format(client, suffix):
    response = client.get(f"/race.{suffix}?k=0")
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, "k")


def test_a_heatmap_blanks_the_impossible_and_mutes_the_near_certain():
    grid = plot(answered("/seafall/?dice=6&need=5").report.tables["at_least"], "percent")
    assert grid.squares[0][1] is None
    assert [row[0].is_muted for row in grid.squares[5:7]] == [False, True]
    assert grid.current == (5, 4)


def test_a_huge_heatmap_is_thinned_around_its_question():
    table = answered("/seafall/?dice=77&need=51&min_dice=1&max_dice=200").report.tables["at_least"]
    grid = plot(table, "percent")
    row, column = grid.current
    assert (grid.row_names[row], grid.column_keys[column]) == (77, "51")
    assert len(grid.squares) <= 50
    assert grid.remark
