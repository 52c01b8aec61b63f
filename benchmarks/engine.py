"""Our engine beside icepool. Each run is a fresh process, timed after its imports."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from benchmarks.harness import (
    in_fresh_process,
    machine,
    milliseconds,
    print_head,
    print_row,
)
from benchmarks.one_side import MOST_BYTES, PACKAGES
from benchmarks.workloads import GROUPS, Workload, workloads

LONG = 2  # seconds: a run this long is not repeated


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    answer: str


def timed(
    workload: Workload, runs: int, python: str, peer_python: str
) -> tuple[Timing | None, dict[str, Timing | None]]:
    """The best of ours, and of each of the peer's ways. They take turns, to meet the same machine.

    None stands for running out of memory.
    """
    commands = [(python, "ours", ""), *((peer_python, "peer", way) for way in workload.peer_ways)]
    timings: list[list[Timing | None]] = [[] for _ in commands]
    for _ in range(runs):
        for (interpreter, side, way), own in zip(commands, timings, strict=True):
            if all(each and each.seconds < LONG for each in own):
                found = in_fresh_process(interpreter, "one_side", side, workload.name, way)
                own.append(found and Timing(**found))
    ours, *theirs = (min(filter(None, own), default=None) for own in timings)
    return ours, dict(zip(workload.peer_ways, theirs, strict=True))


def selected(only: Sequence[str], skip: Sequence[str]) -> list[Workload]:
    """Those that have a peer, group by group. Each word is a group, or else a part of a name."""

    def is_named(workload: Workload, words: Sequence[str]) -> bool:
        return any(w == workload.group if w in GROUPS else w in workload.name for w in words)

    compared = [each for each in workloads().values() if each.peer and not is_named(each, skip)]
    wanted = [each for each in compared if not only or is_named(each, only)]
    return sorted(wanted, key=lambda each: GROUPS.index(each.group))


def summary(group: str, ratios: Sequence[float]) -> str:
    return (
        f"Of {len(ratios)} in “{group}”, the smallest ratio is {min(ratios):,.1f} and the "
        f"geometric mean is {geometric_mean(ratios):,.1f}."
    )


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument(
        "only",
        nargs="*",
        help=f"parts of workloads' names, or of {', '.join(GROUPS)} (default: all)",
    )
    parser.add_argument("--skip", nargs="+", default=[], help="the same, to leave out")
    parser.add_argument("--runs", type=int, default=5, help="take the best of so many")
    parser.add_argument("--ways", action="store_true", help="list icepool's slower ways too")
    parser.add_argument(
        "--peer-python",
        default=sys.executable,
        help=f"a Python with icepool; if it has {', '.join(PACKAGES['ours'])} too, both run on it",
    )
    return parser


def main() -> int:
    parser = arguments()
    options = parser.parse_args()
    peer_python, wanted = options.peer_python, selected(options.only, options.skip)
    if not wanted:
        parser.error("no workload has such a name")
    peer_versions = in_fresh_process(peer_python, "one_side", "peer")
    if not peer_versions:
        parser.error(f"{peer_python} has no icepool")
    python = peer_python if in_fresh_process(peer_python, "one_side", "ours") else sys.executable
    print(f"oddsweb: {in_fresh_process(python, 'one_side', 'ours')}. Peer: {peer_versions}.")
    print(f"{machine()}. CPU time, best of {options.runs} (one run if over {LONG} s).\n")
    print_head("Workload", "oddsweb", "icepool", "Ratio", "Answers")
    ratios, all_equal = defaultdict(list), True
    for workload in wanted:
        name = workload.name
        ours, tried = timed(workload, options.runs, python, peer_python)
        if ours is None:
            raise SystemExit(f"oddsweb ran out of memory on {name}.")
        ways = sorted((peer.seconds, way, peer.answer) for way, peer in tried.items() if peer)
        if not ways:
            too_big = f"over {MOST_BYTES / 1e9:g} GB"
            print_row(name, milliseconds(ours.seconds), too_big, "–", "not compared")
            continue
        is_equal = all(answer == ours.answer for _, _, answer in ways)
        all_equal = all_equal and is_equal
        equal = "equal" if workload.decimals is None else f"equal to {workload.decimals} decimals"
        ratios[workload.group].append(ways[0][0] / ours.seconds)
        for seconds, way, _ in ways if options.ways else ways[:1]:
            print_row(
                f"{name} (icepool: {way})" if way else name,
                *map(milliseconds, (ours.seconds, seconds)),
                f"{seconds / ours.seconds:,.1f}",
                equal if is_equal else "DIFFERENT",
            )
    print("", *(summary(group, each) for group, each in ratios.items()), sep="\n")
    return int(not ratios or not all_equal)


if __name__ == "__main__":
    sys.exit(main())
