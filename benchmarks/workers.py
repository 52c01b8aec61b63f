"""A real server's first heavy question beside its next ones, and its memory after the heaviest.

`python -m benchmarks.workers`
"""

import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from benchmarks import traffic
from benchmarks.harness import milliseconds, print_head, print_row
from benchmarks.server import HOST, Server, serving

HEAVY = "/sums.json?roll=60d80"
REPEATS = 8
STARTS = 5


def wait_for(server: Server, path: str) -> float:
    with closing(HTTPConnection(HOST, server.port, timeout=60)) as connection:
        start = time.monotonic()
        # The tag is ignored, but it makes the request one that no cache has seen.
        connection.request("GET", f"{path}&utm_id={time.monotonic_ns()}")
        reply = connection.getresponse()
        reply.read()
    if reply.status != 200:
        raise SystemExit(f"{path} gave {reply.status}.")
    return time.monotonic() - start


def first_and_next(server: Server) -> tuple[float, float]:
    for _ in range(REPEATS):  # so that each web process is likely to have started
        wait_for(server, "/healthz?")
    first, *later = (wait_for(server, HEAVY) for _ in range(1 + REPEATS))
    return first, median(later)


def main() -> None:
    waits = []
    for _ in range(STARTS):
        with serving() as server:
            waits.append(first_and_next(server))
    first, later = map(median, zip(*waits, strict=True))
    print_head("What", "Measured")
    print_row(f"The first heavy question, median of {STARTS} starts", milliseconds(first))
    print_row("The next ones", milliseconds(later))
    with serving() as server:
        first_and_next(server)
        print_row("Memory before the heaviest questions", f"{server.megabytes():,.0f} MB")
        for path in [*traffic.HEAVIEST, "/sums.png?"] * 3:
            wait_for(server, path)
        time.sleep(1)  # for the last worker to end
        print_row("Memory after the heaviest questions", f"{server.megabytes():,.0f} MB")


if __name__ == "__main__":
    main()
