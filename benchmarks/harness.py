"""What the benchmarks share: fresh processes, and Markdown tables."""

import json
import os
import platform
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent


def in_fresh_process(python: str, module: str, *arguments: str) -> Any:
    """Run a module of this folder, and read the JSON that it prints."""
    command = [python, "-m", f"benchmarks.{module}", *arguments]
    return json.loads(subprocess.check_output(command, cwd=ROOT, text=True))


def chosen(names: Iterable[str], wanted: Sequence[str]) -> list[str]:
    return [name for name in names if not wanted or any(word in name for word in wanted)]


def print_head(*headings: str) -> None:
    print_row(*headings)
    print_row("---", *["---:"] * (len(headings) - 1))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def machine() -> str:
    return f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
