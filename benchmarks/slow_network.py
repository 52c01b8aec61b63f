"""A first visit on a phone at 1.6 Mbit/s with 150 ms of latency, in the Chromium on PATH.

The visitor scrolls to the first chart as soon as it is there. The longest task is the most that a
tap could wait, from then until Plotly has drawn. It is also given in CPU time, which other work on
the machine does not stretch.
"""

import argparse
import json
import time
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.chromium import PHONE, launch
from benchmarks.harness import milliseconds, print_head, print_row
from benchmarks.server import serving

PAGES = ["/seafall/", "/sums/", "/custom/", "/battles/", "/games/seafall/sink/"]
THROTTLE = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 94e3}
WATCH = """
window.seen = { shift: 0 };
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (!entry.hadRecentInput) seen.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });

requestAnimationFrame(function look() {
  const box = document.querySelector(".chart")?.parentElement;
  if (seen.hasScrolled) seen.picture ??= performance.now(); // a frame later, so it was painted
  if (!seen.hasScrolled && box?.querySelector("td[style]")) {
    box.scrollIntoView({ block: "center" });
    seen.hasScrolled = true;
  }
  if (document.querySelector(".chart .main-svg")) seen.chart = performance.now();
  else requestAnimationFrame(look);
});
"""


def slow_page(browser: Browser) -> Page:
    page = browser.new_page(**PHONE)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", THROTTLE)
    return page


def first_tap(browser: Browser, url: str) -> float:
    with slow_page(browser) as page:
        start = time.monotonic()
        page.goto(url, wait_until="domcontentloaded")
        with page.expect_response(lambda reply: "hx-request" in reply.request.headers):
            page.locator("#question [data-step='1']:visible").first.tap()
        return time.monotonic() - start


def first_look(browser: Browser, url: str) -> list[str]:
    with slow_page(browser) as page:
        page.add_init_script(WATCH)
        page.goto(url, wait_until="domcontentloaded")
        browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
        page.wait_for_function("() => seen.chart", timeout=90_000)
        page.wait_for_timeout(500)
        tasks = _main_tasks(json.loads(browser.stop_tracing())["traceEvents"])
        seen = page.evaluate("seen")
        paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    longest = [max(task.get(clock, 0) for task in tasks) / 1e3 for clock in ("dur", "tdur")]
    times = [paint, max(paint, seen["picture"]), seen["chart"], *longest]
    return [*(milliseconds(each / 1e3) for each in times), f"{seen['shift']:.3f}"]


def _main_tasks(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those of the thread that runs the page's scripts."""
    threads = {(each["pid"], each["tid"]) for each in events if each["name"] == "EvaluateScript"}
    tasks = (each for each in events if each["name"].endswith("RunTask"))
    return [each for each in tasks if (each["pid"], each["tid"]) in threads]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.slow_network", description=__doc__)
    parser.add_argument("paths", nargs="*", default=PAGES)
    options = parser.parse_args()
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        times = "Answer shown", "First picture", "Plotly's chart", "Longest task", "Its CPU time"
        print_head("Page", *times, "Layout shift", "A first tap answered")
        for path in options.paths:
            url = server.url + path
            tapped = milliseconds(first_tap(browser, url))
            print_row(f"`{path}`", *first_look(browser, url), tapped)


if __name__ == "__main__":
    main()
