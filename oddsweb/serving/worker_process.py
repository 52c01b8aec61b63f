"""Sets up a process of the worker pool."""

import multiprocessing
import os
import resource
import threading
from contextlib import suppress

import django

from calculators import registry
from calculators.engine import limits

_NICENESS = 5  # ordinary questions go first


def prepare() -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    django.setup()
    registry.calculators()
    os.nice(_NICENESS)
    cap = limits.WORKER_MEGABYTES.most * 2**20
    with suppress(ValueError, OSError):  # macOS has no such cap, and a lower one may be in force
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))


def _follow_parent() -> None:
    """A web process that is killed outright cannot stop its workers, so they stop themselves."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
