"""Questions at the edge of the work budget."""

from benchmarks.traffic import HEAVIEST
from benchmarks.workloads import Workload

WORKLOADS = [Workload(f"`{page}`", page) for page in HEAVIEST]
