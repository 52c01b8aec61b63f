"""Our engine beside icepool. Each run is a fresh process, timed after its imports."""

import argparse
import sys
from dataclasses import dataclass
from statistics import geometric_mean

from benchmarks.harness import (
    chosen,
    in_fresh_process,
    machine,
    milliseconds,
    print_head,
    print_row,
)
from benchmarks.one_side import MOST_BYTES
from benchmarks.workloads import workloads

SLOW = 0.03  # seconds: ratios count for the workloads that take icepool longer than this
LONG = 2  # seconds: a run this long is not repeated


@dataclass(frozen=True)
class Timing:
    seconds: float
    answer: str


def best_of(runs: int, python: str, side: str, name: str) -> Timing | None:
    """None if it runs out of memory."""
    timings: list[Timing] = []
    while not timings or (len(timings) < runs and timings[0].seconds < LONG):
        found = in_fresh_process(python, "one_side", side, name)
        if found is None:
            return None
        timings.append(Timing(**found))
    return min(timings, key=lambda timing: timing.seconds)


def summary(results: list[tuple[Timing, Timing]]) -> str:
    ratios = [peer.seconds / ours.seconds for ours, peer in results if peer.seconds > SLOW]
    lags = [ours.seconds - peer.seconds for ours, peer in results if peer.seconds <= SLOW]
    lines = []
    if ratios:
        lines.append(
            f"On the {len(ratios)} workloads that take icepool over {SLOW * 1000:.0f} ms, the "
            f"smallest ratio is {min(ratios):,.1f} and the geometric mean is "
            f"{geometric_mean(ratios):,.0f}."
        )
    if lags:
        lag = f"at most {milliseconds(max(lags))}" if max(lags) > 0 else "never"
        lines.append(f"On the other {len(lags)}, oddsweb is {lag} slower.")
    return " ".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("only", nargs="*", help="parts of the names of workloads (default: all)")
    parser.add_argument("--runs", type=int, default=5, help="take the best of so many")
    parser.add_argument(
        "--peer-python",
        default=sys.executable,
        help="a Python with icepool; if it has python-flint and lark too, both sides run on it",
    )
    options = parser.parse_args()
    peer_python = options.peer_python
    peer_versions = in_fresh_process(peer_python, "one_side", "peer")
    if not peer_versions:
        parser.error(f"{peer_python} has no icepool")
    python = peer_python if in_fresh_process(peer_python, "one_side", "ours") else sys.executable
    print(f"oddsweb: {in_fresh_process(python, 'one_side', 'ours')}. Peer: {peer_versions}.")
    print(f"{machine()}. CPU time, best of {options.runs} (one run if over {LONG} s).\n")
    print_head("Workload", "oddsweb", "icepool", "Ratio", "Answers")
    results = []
    for name in chosen((n for n, each in workloads().items() if each.peer), options.only):
        ours = best_of(options.runs, python, "ours", name)
        peer = best_of(options.runs, peer_python, "peer", name)
        if ours is None:
            raise SystemExit(f"oddsweb ran out of memory on {name}.")
        if peer is None:
            too_big = f"over {MOST_BYTES / 1e9:g} GB"
            print_row(name, milliseconds(ours.seconds), too_big, "–", "not compared")
            continue
        results.append((ours, peer))
        times = map(milliseconds, (ours.seconds, peer.seconds))
        verdict = "equal" if ours.answer == peer.answer else "DIFFERENT"
        print_row(name, *times, f"{peer.seconds / ours.seconds:,.1f}", verdict)
    print(f"\n{summary(results)}")
    return int(not results or any(ours.answer != peer.answer for ours, peer in results))


if __name__ == "__main__":
    sys.exit(main())
