"""Keeps heavy questions and pictures out of the web process, in a few workers with hard limits.

The work budget is what decides whether a question is answered. The deadline and the memory cap are
a backstop, in case some step is priced too low.
"""

import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from calculators.engine import limits
from calculators.engine.budget import Heavy
from oddsweb.formats import FORMATS
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.serving.replies import Job, Reply, reply_to
from oddsweb.serving.warming import warm_up
from oddsweb.serving.worker_process import follow_parent, run_apart

_TURN_SECONDS = 0.05  # of a thread. Most light jobs then run in one piece, and stay in CPU caches

logger = logging.getLogger(__name__)


class Busy(Exception):
    """No answer this time, though the same question may get one in a moment."""


class Workers:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(limits.WORKER_QUEUE.most)
        self._turns = threading.BoundedSemaphore(limits.WORKERS.most)

    def reply_to(self, job: Job) -> Reply:
        """Tries the job here, for as long as it stays light. May raise `Busy`."""
        if not (job.format in FORMATS and FORMATS[job.format].is_picture):
            with suppress(Heavy):
                return reply_to(job, limits.LIGHT_WORK.most)
        return self.run(reply_to, job)

    def run(
        self, work: Callable[[Job], Reply], job: Job, seconds: float = limits.WORKER_SECONDS.most
    ) -> Reply:
        if not self._places.acquire(blocking=False):
            raise Busy("The server is busy with other large questions.")
        try:
            with self._turns:
                return run_apart(work, job, seconds)
        except TimeoutError as error:
            raise self._lost(job, f"ran past its {seconds:g} seconds") from error
        except (ChildProcessError, MemoryError) as error:
            raise self._lost(job, "was stopped, or ran out of memory") from error
        finally:
            self._places.release()

    @staticmethod
    def _lost(job: Job, fate: str) -> Busy:
        logger.warning("A worker %s on %s: %.300r", fate, job.page.name, job.query)
        return Busy(f"The worker on this question {fate}.")


_workers: Workers | None = None


def start() -> None:
    """Returns once this process and its workers are warm."""
    global _workers
    if _workers is None:
        follow_parent()  # or a server that is killed outright leaves this one holding the port
        _workers = Workers()
        sys.setswitchinterval(_TURN_SECONDS)
        warm_up()
        # A job starts here and moves to a worker, and each part is slow once in every process.
        rehearsal = Job(CalculatorPage("sums"), "roll=30d30", "json", "")
        reply_to(rehearsal)
        run_apart(reply_to, rehearsal, limits.WORKER_SECONDS.most)


def dispatch(job: Job) -> Reply:
    """Outside a server nobody else is waiting, so there is no pool and every job runs in place."""
    return _workers.reply_to(job) if _workers else reply_to(job)
