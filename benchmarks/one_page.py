"""Times one uncached fragment, again and again: `python -m benchmarks.one_page PAGE RUNS`."""

import json
import resource
import sys
import time
from statistics import median

from django.core.cache import cache

from benchmarks.site import fragments


def measure(page: str, runs: int) -> dict[str, float]:
    times = []
    with fragments() as client:
        for _ in range(1 + runs):
            cache.clear()
            start = time.perf_counter()
            response = client.get(page)
            times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "status": response.status_code,
        "seconds": median(times[1:]),  # the first also pays for imports and templates
        "peak_bytes": peak * (1 if sys.platform == "darwin" else 1024),
        "bytes": len(response.content),
    }


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
