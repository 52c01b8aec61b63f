"""What holds for every kind of page: it fits a small phone, and axe finds nothing wrong."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from calculators.registry import NAMES
from tests.browser.conftest import DESKTOP, PHONE, SMALL_PHONE, Gate
from tests.sampling import one_in, thorough

PAGES = [
    "/",
    "/games/",
    "/games/seafall/",
    "/search/?q=dice",
    "/notation/",
    "/api/",
    *(f"/{name}/" for name in NAMES),
    "/sums/?roll=5d10%3E7",
    "/no/such/page",
]
# Between them these have each kind of chart, and cells of every shade.
CHARTED = ["/games/seafall/sink/", "/sums/?roll=100d100&roll=5000&show=fraction", "/race/?embed=1"]
LATER_ROWS = ".rows tbody tr:nth-child(n + 3)"  # which take most of axe's time
UNFOLD = "for (const fold of document.querySelectorAll('details:not(.menu)')) fold.open = true"

# Small targets, text that is cut off, and fields out of line with their neighbours.
BLEMISHES = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && !each.closest('.rows, .chart, .visually-hidden'));
  const box = (each) => each.getBoundingClientRect();
  const kinds = 'button, select, summary, .button, .chip, .switch, .segments > *, .board a';
  const isSmall = (each) => Math.min(box(each).width, box(each).height) < 42; // inside a border
  const isCut = (each) =>
    getComputedStyle(each).overflowX !== 'visible' && each.scrollWidth > each.clientWidth + 1;
  const fields = shown('.controls > .control > .label + :is(.stepper, input, select)');
  const isLower = (a, b) =>
    box(a.parentElement).top === box(b.parentElement).top && box(a).top > box(b).top + 1;
  return [
    ...shown(`.calculator :is(${kinds})`).filter(isSmall),
    ...shown(':is(#question, #answer) :not(input, select, textarea)').filter(isCut),
    ...fields.filter((field) => fields.some((other) => isLower(field, other))),
  ].map((each) => each.outerHTML.slice(0, 120));
}"""


def wait_for_charts(page):
    """Plotly draws only what is in view."""
    for chart in page.locator("[data-view=chart] > .chart").all():
        chart.evaluate("chart => chart.scrollIntoView()")
        expect(chart.locator(".main-svg").first).to_be_visible()
        # Plotly draws a kind of chart that it lacks as a scatter, without a word.
        kinds = "plot => [plot.data, plot._fullData].map(traces => traces.map(each => each.type))"
        asked, drawn = chart.locator(".js-plotly-plot").evaluate(kinds)
        assert drawn == asked


def assert_sound(page, but=()):
    found = Axe().run(page, context={"exclude": [[selector] for selector in but]} if but else None)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("path", PAGES[::3])
def test_on_a_small_phone_in_the_light(visit, path):
    """A quick share of the next test."""
    page = visit(path, may_log_errors="no/such" in path)
    page.evaluate(UNFOLD)
    assert_sound(page, but=[LATER_ROWS])
    assert page.evaluate(BLEMISHES) == []


@pytest.mark.charts
@pytest.mark.parametrize("path", [*one_in(2, CHARTED), *map(thorough, PAGES)])
def test_on_a_small_phone_with_its_charts(open_page, path):
    page = open_page(may_log_errors="no/such" in path, **SMALL_PHONE)
    page.goto(path)
    wait_for_charts(page)
    page.evaluate(UNFOLD)
    assert_sound(page)
    assert page.evaluate(BLEMISHES) == []


@pytest.mark.parametrize(
    "path", ["/", "/custom/", *map(thorough, ["/games/seafall/sink/", "/rerolls/", "/battles/"])]
)
def test_on_a_desktop_in_the_dark(open_page, path):
    page = open_page(color_scheme="dark", **DESKTOP)
    page.goto(path)
    assert_sound(page)


def test_a_stale_result_and_an_open_menu_are_sound_too(open_page):
    page = open_page(color_scheme="dark", **SMALL_PHONE)
    page.goto("/seafall/")
    page.locator("[name=dice]").fill("many")
    expect(page.locator(".stale")).to_be_visible()
    page.locator(".toolbar .menu > summary").click()
    assert_sound(page)


@pytest.mark.parametrize("name", NAMES)
def test_the_controls_and_the_figure_fit_a_phone_without_scrolling(visit, name):
    figure = visit(f"/{name}/", PHONE).locator("#headline strong").bounding_box()
    assert figure["y"] + figure["height"] <= 660  # what a phone's browser leaves of 844


@pytest.mark.charts
def test_controls_work_before_plotly_and_nothing_moves_when_it_arrives(phone):
    gate = Gate(phone, "plotly")
    phone.goto("/seafall/", wait_until="domcontentloaded")
    phone.get_by_role("button", name="Increase Dice").tap()
    expect(phone.locator("#headline strong")).to_have_text("79.0%")
    phone.locator("#table-at_least").evaluate("card => card.scrollIntoView()")
    expect(phone.locator("#rows-at_least td.current")).to_have_text("79.01%")
    phone.keyboard.press("Control+f")  # which fetches every table
    expect(phone.locator(".unsent")).to_have_count(0)
    places = "[...document.querySelectorAll('.card, .rows')].map((each) => each.offsetTop)"
    before = phone.evaluate(places)
    gate.open()
    wait_for_charts(phone)
    assert phone.evaluate(places) == before


def test_the_keyboard_alone_asks_a_question_and_reaches_its_table(desktop):
    def tab_to(target):
        for _ in range(60):
            desktop.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reached {target}")

    desktop.goto("/seafall/")
    tab_to(desktop.locator("[name=dice]"))
    desktop.keyboard.press("ArrowUp")
    expect(desktop.get_by_role("status")).to_contain_text("79.0% to roll at least 3 successes")
    tab_to(desktop.locator("#table-at_least .menu > summary"))
    desktop.keyboard.press("Enter")
    expect(desktop.get_by_role("link", name="CSV")).to_be_visible()
    desktop.keyboard.press("Escape")
    expect(desktop.get_by_role("link", name="CSV")).to_be_hidden()
    tab_to(desktop.locator("#rows-at_least"))
