import argparse
import logging
import signal
import sys
import time
from contextlib import suppress
from functools import partial

from django.test import Client, override_settings

from benchmarks import fuzz
from benchmarks.site import fragments
from calculators import registry

_NO_CACHE = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=fuzz.__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=235_000, help="how many seeds")
    parser.add_argument("--seconds", type=float, help="stop early after so long")
    parser.add_argument(
        "--only", nargs="+", choices=registry.NAMES, default=(), metavar="CALCULATOR"
    )
    parser.add_argument("--boldness", type=float, help="the share of questions that try the limits")
    parser.add_argument("--heavy", action="store_true", help="pass over no heavy question")
    parser.add_argument("--patience", type=float, default=2, help="seconds of CPU time for a reply")
    return parser.parse_args()


def _fuzz(options: argparse.Namespace) -> int:
    # These need Django to be set up.
    from benchmarks.fuzz import cases, running, starts, tally, trial
    from oddsweb.presets.start import prepare_database
    from oddsweb.serving.warming import warm_up

    prepare_database()
    warm_up()  # as a server does
    boldness = cases.BOLD_SHARE if options.boldness is None else options.boldness
    make = partial(
        cases.case_for,
        families=starts.families(options.only),
        bold_share=boldness,
        heavy_share=1 if options.heavy else cases.HEAVY_SHARE,
    )
    client = Client(headers={"Host": "localhost"})
    attempt = partial(trial.try_case, client=client, patience=options.patience)
    seeds = range(options.seed, options.seed + options.count)
    counts, start = tally.Tally(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so a stopped run still reports
    with suppress(KeyboardInterrupt):
        for seed, outcome in zip(seeds, running.outcomes(seeds, make, attempt), strict=True):
            counts.add(outcome)
            if outcome.fault:
                print(f"Seed {seed}: {outcome.fault}: {outcome.details}")
            if outcome.fault or options.count == 1:
                print(f"    {outcome.case.format} {outcome.case.link}", flush=True)
            if options.seconds and time.monotonic() - start > options.seconds:
                break
    counts.print()
    print(f"Seeds {options.seed} to {options.seed + counts.all.asked + counts.passed_over - 1}.")
    return int(bool(counts.faults))


def main() -> int:
    options = _options()
    with fragments(), override_settings(CACHES=_NO_CACHE):
        logging.disable(logging.ERROR)  # each fault is printed once, with its link
        return _fuzz(options)


if __name__ == "__main__":
    sys.exit(main())
