"""Asks `sums` random questions, well formed and not. Each must be answered or refused in 2 s."""

import argparse
import logging
import sys
import time
from collections import Counter
from collections.abc import Callable
from random import Random
from urllib.parse import urlencode

from benchmarks.site import fragments

PATIENCE = 2  # seconds
SMALL = [0, 1, 1, 2, 2, 3, 4, 5, 6, 6, 8, 10, 12, 20]
LARGE = [66, 100, 300, 1000, 5000, 10**5, 10**6, 10**9, 10**15]
RELATIONS = ["=", "!=", "<", "<=", ">", ">="]
SCRAPS = [*"d0169fkhlprxe!%<>=+-*/(){},.  _×−≥İſ٣\n\0", "min", "max(", "cs", "ro", "..", " x5"]
CONDITIONS = [
    "even",
    "prime",
    "7 or 11",
    "total > N",
    "total = N",
    "N / total",
    "total * total < N",
]


class Questions:
    """`boldness` is the share of numbers that are large."""

    def __init__(self, seed: int, boldness: float) -> None:
        self.random = Random(seed)
        self.boldness = boldness

    def query(self) -> str:
        pick = self.random.choice
        query = {"roll": [self._spoiled(self._roll(3)) for _ in range(pick([1, 1, 1, 1, 2, 3]))]}
        options = {
            "target": self._number(),
            "depth": self._number(),
            "event": self._spoiled(pick(CONDITIONS).replace("N", self._number())),
            "given": pick(CONDITIONS).replace("N", self._number()),
            "view": pick(["at_least", "at_most"]),
            "show": pick(["fraction", "one_in"]),
        }
        query |= {name: [value] for name, value in options.items() if self.random.random() < 0.2}
        return urlencode(query, doseq=True)

    def _number(self) -> str:
        return str(self.random.choice(LARGE if self.random.random() < self.boldness else SMALL))

    def _roll(self, levels: int) -> str:
        if not levels or self.random.random() < 0.55:
            return self._filled(self.random.choice(["N", "dFM", "NdFM", "NdFM", "NdFMM", "NdFMMM"]))
        shapes = ["R+R", "R-R", "R R", "(R)*R", "(R)/R", "(R)TR", "max(R, R)", "abs(R)", "-(R)"]
        shape = self.random.choice([*shapes, "(R)dFM", "{R, R, R}khN", "{R, R}dlNcsTN"])
        return self._filled(shape, levels - 1)

    def _filled(self, shape: str, levels: int = 0) -> str:
        """Capitals stand for a roll, a number, faces, a modifier and a test."""
        pick = self.random.choice
        modifiers = ["", "", "khN", "klN", "dlN", "dhN", "roTN", "rrN", "!", "!!", "!p", "eTN"]
        faces = ["N", "N", "N", "6", "10", "f", "{N,N,-N}", "{N..N,N xN}"]
        parts: dict[str, Callable[[], str]] = {
            "R": lambda: self._roll(levels),
            "N": self._number,
            "F": lambda: self._filled(pick(faces)),
            "M": lambda: self._filled(pick([*modifiers, "minN", "maxN", "csTN", "csTNfN"])),
            "T": lambda: pick(RELATIONS),
        }
        return "".join(parts[letter]() if letter in parts else letter for letter in shape)

    def _spoiled(self, text: str) -> str:
        while self.random.random() < 0.25:
            at = self.random.randint(0, len(text))
            text = text[:at] + self.random.choice(SCRAPS) + text[at + self.random.randint(0, 2) :]
        return text


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("--seconds", type=float, default=300, help="how long to go on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--boldness", type=float, default=0.15, help="the share of large numbers")
    options = parser.parse_args()
    questions = Questions(options.seed, options.boldness)
    statuses = Counter[int]()
    slowest = 0.0
    with fragments() as client:
        client.raise_request_exception = False
        logging.disable(logging.WARNING)  # one for each refusal
        while time.process_time() < options.seconds:
            query = questions.query()
            start = time.process_time()
            status = client.get(f"/sums/?{query}").status_code
            seconds = time.process_time() - start
            statuses[status] += 1
            slowest = max(slowest, seconds)
            if status not in (200, 422) or seconds > PATIENCE:
                print(f"{status} after {seconds:.1f} s: /sums/?{query}", flush=True)
    print(f"Statuses: {dict(statuses)}. The slowest took {slowest:.2f} s of CPU time.")
    return int(slowest > PATIENCE or not statuses.keys() <= {200, 422})


if __name__ == "__main__":
    sys.exit(main())
