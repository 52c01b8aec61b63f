"""The work budget: each step is paid for before it is taken.

Work is counted, not timed, so a link that works once works on every machine. A step is about a
tenth of a microsecond: one short line of Python on small numbers. The `*_steps` functions price
arithmetic on large ones. Outside `budget()` nothing is counted.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf, log2

from calculators.engine import limits
from calculators.engine.refusal import TooLarge


class Heavy(Exception):
    """The question is within the budget so far, but past what this caller will wait for."""


@dataclass
class Budget:
    patience: float = inf
    spent: float = 0


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def budget(patience: float = inf) -> Iterator[Budget]:
    """Count the work done inside, raising `Heavy` once it passes `patience` steps."""
    account = Budget(patience)
    token = _current.set(account)
    try:
        yield account
    finally:
        _current.reset(token)


def spend(steps: float) -> None:
    account = _current.get()
    if account is None:
        return
    # Compared before adding, since an estimate may be an integer too large for a float.
    if steps > limits.WORK.most - account.spent:
        raise TooLarge(
            f"This question is too large: it passes the limit of {limits.WORK.most:,} "
            f"{limits.WORK.what}. Try smaller numbers."
        )
    account.spent += steps
    if account.spent > account.patience:
        raise Heavy


def remaining() -> float:
    """The steps that are left, for a table that would rather shrink than cause a refusal."""
    account = _current.get()
    return limits.WORK.most - (account.spent if account else 0)


def sum_steps(bits: float) -> float:
    """Adding integers of this size, or multiplying one by a small number."""
    return 1 + bits / 1_500


def product_steps(bits: float, other_bits: float) -> float:
    """Multiplying two Python integers, which switches to Karatsuba's method at 2,100 bits."""
    short, long = sorted((max(bits, 30), max(other_bits, 30)))
    return 1 + long * min(short, 2_100 * float((short / 2_100) ** 0.585)) / 70_000


def fraction_steps(bits: float) -> float:
    """One operation on `Fraction`s of this size, most of which is a quadratic gcd."""
    return 12 + bits / 20 + bits * bits / 60_000


def polynomial_steps(length: float, bits: float) -> float:
    """A FLINT product or power with this many coefficients of this size, read back as integers."""
    size = length * (bits + 64)
    return 30 + 4 * length + size * log2(size + 2) / 700
