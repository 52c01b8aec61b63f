"""Edits a second on a real server, beside another checkout's in the same run.

Chromium first taps a stepper on each page, and every request that follows is noted. Those are then
replayed, in short turns for each side, so that both meet the same machine. None can come from a
cache of replies. The questions are ordinary ones, on the ten calculators of the first release.
"""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Request, sync_playwright

from benchmarks import traffic
from benchmarks.chromium import DESKTOP, PHONE, launch
from benchmarks.harness import machine, milliseconds, print_head, print_row
from benchmarks.load import HEADERS, Ask, drive
from benchmarks.server import Server, serving

CLIENTS = 8
QUIET = 250  # ms without a request, after which an edit is over
ANSWER_ALONE = HEADERS | {"Tables-Out-Of-View": "*", "Numbers-Only": "1"}
SETTLED = "!document.querySelector('[aria-busy]')"


@dataclass
class Side:
    name: str
    server: Server
    edits: list[list[Ask]]
    seconds: float = 0
    cpu_seconds: float = 0
    replayed: int = 0
    errors: int = 0

    def take_turn(self, edits: int) -> None:
        asks = chain.from_iterable(islice(cycle(self.edits), edits))
        before = self.server.cpu_seconds()
        run = drive(self.server, asks, CLIENTS, seconds=300)
        self.cpu_seconds += self.server.cpu_seconds() - before
        self.seconds += run.seconds
        self.replayed += edits
        self.errors += run.errors


def recorded(
    browser: Browser, server: Server, screen: dict[str, Any], paths: Sequence[str]
) -> tuple[list[list[Ask]], list[list[Ask]]]:
    """For each page, the requests of an edit, and those with a scroll to the end after it."""
    asks: list[Ask] = []

    def note(request: Request) -> None:
        if "hx-request" in request.headers:
            headers = {**request.headers, "accept-encoding": "gzip"}
            asks.append(Ask(request.url.removeprefix(server.url), headers))

    alone, scrolled = [], []
    with browser.new_context(**screen) as context:
        page = context.new_page()
        page.route("**/*plotly*", lambda route: route.abort())
        page.on("request", note)
        for path in paths:
            page.goto(server.url + path)
            asks.clear()
            with page.expect_response(lambda reply: "hx-request" in reply.request.headers):
                _stepper(page).click()
            page.wait_for_function(f"() => {SETTLED}")
            page.wait_for_timeout(QUIET)
            alone.append([*asks])
            _scroll_to_the_end(page)
            scrolled.append([*asks])
    return alone, scrolled


def _stepper(page: Page) -> Locator:
    """A parameter's own if one is in sight, since that is the same in every release."""
    own = page.locator("#question .stepper:has(input[name]) > [data-step='1']:visible")
    return (own if own.count() else page.locator("#question [data-step='1']:visible")).first


def _scroll_to_the_end(page: Page) -> None:
    while page.locator(".unsent").count():
        page.evaluate("scrollBy(0, innerHeight / 2), dispatchEvent(new Event('scroll'))")
        page.wait_for_timeout(QUIET)


def report(sides: Sequence[Side], base: Side) -> None:
    print_head("", "Requests an edit", "Edits a second", "Ratio", "CPU an edit", "Ratio", "Errors")
    for side in sides:
        print_row(
            side.name,
            f"{sum(map(len, side.edits)) / len(side.edits):.2f}",
            f"{side.replayed / side.seconds:,.0f}",
            f"{base.seconds / side.seconds:.2f}",
            milliseconds(side.cpu_seconds / side.replayed),
            f"{base.cpu_seconds / side.cpu_seconds:.2f}",
            str(side.errors),
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.edits", description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="such as a release's")
    parser.add_argument("--its-python", metavar="PATH", help="default: CHECKOUT/.venv/bin/python")
    parser.add_argument("--pages", type=int, default=50, help="default: %(default)s")
    parser.add_argument("--turns", type=int, default=10, help="default: %(default)s")
    options = parser.parse_args()
    paths = [*islice(traffic.ordinary(), options.pages)]
    sides = []
    with ExitStack() as servers:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            if options.beside:
                python = options.its_python or str(options.beside.resolve() / ".venv/bin/python")
                other = servers.enter_context(serving(options.beside, python))
                edits, _ = recorded(browser, other, DESKTOP, paths)
                sides.append(Side("The other checkout", other, edits))
            server = servers.enter_context(serving())
            on_phone, _ = recorded(browser, server, PHONE, paths)
            on_desktop, scrolled = recorded(browser, server, DESKTOP, paths)
        bare = [[Ask(path, ANSWER_ALONE)] for path in paths]
        sides += [
            Side("The answer alone: no table in view, and no editor changed", server, bare),
            Side("On a phone", server, on_phone),
            Side("On a desktop", server, on_desktop),
            Side("On a desktop, then scrolling to every table", server, scrolled),
        ]
        for side in sides:  # so that all is imported, in each process
            drive(side.server, chain.from_iterable(side.edits * 4), CLIENTS, seconds=300)
        for _ in range(options.turns):
            for side in sides:
                side.take_turn(4 * len(paths))
    print(f"{machine()}, {CLIENTS} clients. Ratios are to the first row.\n")
    report(sides, sides[0])
    return int(any(side.errors for side in sides))


if __name__ == "__main__":
    sys.exit(main())
