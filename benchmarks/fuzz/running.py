"""Runs seeds in a child process with a memory cap, and starts another when one dies."""

import gc
import multiprocessing
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

from django.db import connections

from benchmarks.fuzz.cases import Case
from benchmarks.fuzz.checks import Fault
from benchmarks.fuzz.trial import HANG, Outcome, guarded
from calculators.engine import limits

_NO_CASE = Case("none", "/", "", "page")
_HEAVY = 0.2  # seconds


def outcomes(
    seeds: Sequence[int], make: Callable[[int], Case], attempt: Callable[[Case], Outcome]
) -> Iterator[Outcome]:
    """One for each seed, in order."""
    context = multiprocessing.get_context("fork")
    done = 0
    while done < len(seeds):
        connections.close_all()  # the child opens its own
        ours, theirs = context.Pipe(duplex=False)
        child = context.Process(target=_run, args=[seeds[done:], make, attempt, theirs])
        child.start()
        theirs.close()
        case = _NO_CASE
        try:
            for message in _messages(ours):
                if isinstance(message, Case):
                    case = message
                    continue
                done, case = done + 1, _NO_CASE
                yield message
            child.join()
        finally:
            child.kill()
            child.join()
            ours.close()
        if done < len(seeds):
            done += 1
            yield Outcome(case, fault="death", details=f"the process ended with {child.exitcode}")


def _messages(pipe: Connection) -> Iterator[Case | Outcome]:
    with suppress(EOFError):
        while True:
            yield pipe.recv()


def _run(
    seeds: Sequence[int],
    make: Callable[[int], Case],
    attempt: Callable[[Case], Outcome],
    pipe: Connection,
) -> None:
    cap = limits.WORKER_MEGABYTES.most * 2**20
    with suppress(ValueError, OSError):  # macOS has no such cap
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for seed in seeds:
        # No handler can interrupt one long call into C, so this signal is left to kill.
        signal.setitimer(signal.ITIMER_VIRTUAL, 4 * HANG)
        try:
            with guarded():
                case = make(seed)
        except Fault as fault:
            pipe.send(Outcome(_NO_CASE, fault=fault.kind, details=fault.details))
            continue
        pipe.send(case)
        outcome = attempt(case)
        pipe.send(outcome)
        if outcome.fault or outcome.seconds > _HEAVY:
            gc.collect()  # on a server, a heavy question's memory ends with its process
