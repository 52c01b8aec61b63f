"""Chromium against a real `oddsweb serve`. Any error in the console fails the test."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import serving
from tests.services import missing

ARGUMENTS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server


# Not for the whole session: Django refuses its database while Playwright's event loop runs.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing("Browser tests were skipped: no Chromium is on PATH, and Playwright has none.")
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, site, request):
    """Makes pages whose `goto` takes a path. Options are those of Playwright's `new_context`.

    Plotly takes seconds to start, so it loads only in tests that are marked `charts`.
    """
    contexts, errors = [], []

    def note(message):
        # Chromium logs each refusal and each blocked request. A missing file still counts.
        is_expected = "Failed to load resource" in message.text and "404" not in message.text
        if message.type == "error" and not is_expected:
            errors.append(f"{message.text} {message.location['url']}")

    def open_page(*, may_log_errors=False, **options):
        contexts.append(browser.new_context(base_url=site.url, **options))
        if not request.node.get_closest_marker("charts"):
            contexts[-1].route(re.compile("plotly"), lambda route: route.abort())
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        if not may_log_errors:
            page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def desktop(open_page):
    return open_page(**DESKTOP)


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)
