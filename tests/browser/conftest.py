"""Browsers against a real `oddsweb serve`. Any error in the console fails the test."""

import re
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import serving, wait_until
from tests.services import missing

ARGUMENTS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


class Gate:
    """Holds the page's requests, by default those for results, until it is opened."""

    def __init__(self, page, address=r"/\?"):
        self.held, self.is_open = [], False
        page.route(re.compile(address), self.arrive)

    def arrive(self, route):
        if self.is_open:
            route.continue_()
        else:
            self.held.append(route)

    def open(self):
        self.is_open = True
        for route in self.held:
            route.continue_()


def scroll_to_table(page, key):
    """A table that was out of view at the last change is fetched only once it comes near."""
    card = page.locator(f"#table-{key}")

    def has_arrived():
        card.evaluate("card => card.scrollIntoView()")
        return page.locator(f"[aria-busy], #table-{key}.unsent").count() == 0

    wait_until(has_arrived, seconds=15)
    return card


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server


# Not for the whole session: Django refuses its database while Playwright's event loop runs.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not Path(path).exists():
        missing("Browser tests were skipped: no Chromium is on PATH, and Playwright has none.")
    with playwright.chromium.launch(executable_path=path, args=ARGUMENTS) as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox(playwright):
    """The system's own build, through WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        missing("Tests in Firefox were skipped: it is not on PATH.")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser


@pytest.fixture
def browser(request):
    """Chromium, unless the test names its browsers as an indirect parameter."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@contextmanager
def failing_on_errors(page, may_log_errors=False):
    errors = []

    def note_error(error):
        errors.append(str(error))

    def note_message(message):
        # Chromium logs each refusal and each blocked request. A missing file still counts.
        is_expected = "Failed to load resource" in message.text and "404" not in message.text
        if message.type == "error" and not (is_expected or may_log_errors):
            errors.append(f"{message.text} {message.location['url']}")

    page.on("pageerror", note_error)
    page.on("console", note_message)
    try:
        yield
    finally:
        page.remove_listener("pageerror", note_error)
        page.remove_listener("console", note_message)
    assert not errors


def keep_plotly_out(context):
    context.route(re.compile("plotly"), lambda route: route.abort())


@pytest.fixture
def open_page(browser, site, request):
    """Makes pages whose `goto` takes a path. Options are those of Playwright's `new_context`.

    Charts take time to draw, so Plotly loads only in tests that are marked `charts`.
    """

    def open_page(*, may_log_errors=False, **options):
        context = browser.new_context(base_url=site.url, **options)
        if not request.node.get_closest_marker("charts"):
            keep_plotly_out(context)
        page = context.new_page()
        cleanup.enter_context(failing_on_errors(page, may_log_errors))
        cleanup.callback(context.close)
        return page

    with ExitStack() as cleanup:
        yield open_page


@pytest.fixture(scope="module")
def kept_tab(chromium, site):
    with chromium.new_context(base_url=site.url, **SMALL_PHONE) as context:
        keep_plotly_out(context)
        yield context.new_page()


@pytest.fixture
def visit(kept_tab):
    """Opens a path on a phone, for a test that only looks at the page. Such tests share a tab."""

    def visit(path, screen=SMALL_PHONE, *, may_log_errors=False):
        kept_tab.set_viewport_size(screen["viewport"])
        cleanup.enter_context(failing_on_errors(kept_tab, may_log_errors))
        kept_tab.goto(path)
        cleanup.callback(kept_tab.evaluate, "localStorage.clear(); sessionStorage.clear()")
        return kept_tab

    with ExitStack() as cleanup:
        yield visit


@pytest.fixture
def desktop(open_page):
    return open_page(**DESKTOP)


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)
