"""A first visit on a phone at 1.6 Mbit/s with 150 ms of latency, in the Chromium on PATH."""

import shutil
import time

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import milliseconds, print_head, print_row
from benchmarks.server import HOST, serving

PAGES = ["/seafall/", "/sums/", "/custom/", "/battles/", "/games/seafall/sink/"]
THROTTLE = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 94e3}
WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (!entry.hadRecentInput) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
"""


def visit(browser: Browser, url: str) -> list[str]:
    page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", THROTTLE)
    page.add_init_script(WATCH_SHIFTS)
    start = time.monotonic()
    page.goto(url, wait_until="domcontentloaded")
    with page.expect_response(lambda reply: "hx-request" in reply.request.headers):
        page.locator("[data-step='1']").first.tap()
    refreshed = time.monotonic() - start
    page.locator(".main-svg").first.wait_for(state="attached")
    charted = time.monotonic() - start
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    shift = page.evaluate("window.shift")
    page.close()
    return [*map(milliseconds, (painted / 1e3, refreshed, charted)), f"{shift:.3f}"]


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        print_head("Page", "Answer shown", "A first tap answered", "Chart shown", "Layout shift")
        for path in PAGES:
            print_row(f"`{path}`", *visit(browser, f"http://{HOST}:{server.port}{path}"))


if __name__ == "__main__":
    main()
