"""Times one side of one workload, once: `python -m benchmarks.one_side ours|peer [NAME [WAY]]`.

Without a name, it gives the versions that the side would run on, or null if it cannot run here.
"""

import gc
import json
import platform
import resource
import sys
import time
from fractions import Fraction
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from typing import Any, cast

from benchmarks.workloads import workloads

PACKAGES = {"ours": ["python-flint", "lark", "django", "msgspec", "numpy"], "peer": ["icepool"]}
MOST_BYTES = 2 * 10**9  # so that one workload cannot take the whole machine


def versions(side: str) -> str | None:
    try:
        packages = [f"{name} {version(name)}" for name in PACKAGES[side]]
    except PackageNotFoundError:
        return None
    return ", ".join([f"Python {platform.python_version()}", *packages])


def spelled(answer: Any) -> str:
    """The same text for equal answers, whichever side's types they come in."""
    if hasattr(answer, "weights"):  # our Distribution
        return spelled([(n, Fraction(weight, answer.total)) for n, weight in answer])
    if hasattr(answer, "quantities"):  # icepool's Die
        total = answer.denominator()
        return spelled([(n, Fraction(weight, total)) for n, weight in answer.items() if weight])
    if hasattr(answer, "numerator"):
        number = Fraction(answer.numerator, answer.denominator)
        return f"{number.numerator:x}/{number.denominator:x}"
    if isinstance(answer, str | float):
        raise TypeError(f"Only exact numbers can be compared, not {answer!r}.")
    return f"[{','.join(map(spelled, answer))}]"


def measure(side: str, name: str, way: str = "") -> dict[str, object] | None:
    """None if it runs out of memory."""
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    workload = workloads()[name]
    prepare = workload.ours if side == "ours" else workload.peer_ways[way]
    assert prepare
    work = prepare()
    gc.freeze()  # or the imports would be swept on the clock, whenever the count fell due
    start = time.process_time()
    try:
        answer = work()
    except MemoryError:
        return None
    seconds = time.process_time() - start
    if workload.decimals is not None:
        answer = round(float(cast(Fraction, answer)) * 10**workload.decimals)
    return {"seconds": seconds, "answer": sha256(spelled(answer).encode()).hexdigest()}


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:]) if sys.argv[2:] else versions(sys.argv[1])))
