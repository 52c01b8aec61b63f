"""Whole uncached requests for a result fragment, through Django's test client.

Each page gets a fresh process, and the memory is that process's peak, Django included.
"""

import argparse
import platform
import sys

from benchmarks.harness import (
    chosen,
    in_fresh_process,
    machine,
    milliseconds,
    print_head,
    print_row,
)
from benchmarks.workloads import workloads
from calculators.registry import NAMES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.requests", description=__doc__)
    parser.add_argument("only", nargs="*", help="parts of the names of workloads (default: all)")
    parser.add_argument("--runs", type=int, default=11, help="take the median of so many")
    options = parser.parse_args()
    pages = {f"{name}, default": f"/{name}/" for name in NAMES}
    pages |= {name: workload.page for name, workload in workloads().items()}
    print(f"Python {platform.python_version()}, {machine()}. Median of {options.runs}.\n")
    print_head("Request", "Time", "Peak memory", "Fragment")
    statuses = set()
    for name in chosen(pages, options.only):
        found = in_fresh_process(sys.executable, "one_page", pages[name], str(options.runs))
        statuses.add(found["status"])
        print_row(
            name if found["status"] == 200 else f"{name}: STATUS {found['status']}",
            milliseconds(found["seconds"]),
            f"{found['peak_bytes'] / 1e6:,.0f} MB",
            f"{found['bytes'] / 1e3:,.0f} KB",
        )
    return int(statuses != {200})


if __name__ == "__main__":
    sys.exit(main())
