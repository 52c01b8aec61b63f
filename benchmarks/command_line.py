"""A command's CPU time from start to exit, beside another checkout's.

`python -m benchmarks.command_line FOLDER`, where the folder holds, say, commit 730d91c.
"""

import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.harness import ROOT, milliseconds, print_head, print_row

RUNS = 21
COMMANDS = [
    "sums --roll 4d6kh3 --target 15 --answer at_least",
    "sums --roll 4d6kh3",
    "seafall --dice 6 --need 5",
    "race --k 20 --format json",
    "pools --dice 7 --need 3 --format csv",
    "custom",
    "draws",
    "risk --attackers 12 --defenders 8",
    "battles",
    "rerolls",
]


def seconds(checkout: Path, command: str) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = so_far()
    arguments = [sys.executable, "-m", "oddsweb", *shlex.split(command)]
    subprocess.run(arguments, cwd=checkout, stdout=subprocess.DEVNULL, check=True)
    return so_far() - start


def main(other: Path) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    print_head("Command", "Here", "There", "Share")
    for command in COMMANDS:
        pairs = [(seconds(ROOT, command), seconds(other, command)) for _ in range(RUNS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        share = median(here / there for here, there in pairs)  # a pair meets the same machine
        print_row(f"`{command}`", milliseconds(ours), milliseconds(theirs), f"{share:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
