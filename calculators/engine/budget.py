"""The work budget: each step is paid for before it is taken.

Work is counted, not timed, so a link that works once works on every machine. A step is about a
tenth of a microsecond: one short line of Python on small numbers. The `*_steps` functions price
arithmetic on large ones. Outside `budget()` only deferred work is counted.

A question may take `limits.WORK`. Each part that is put off with `deferred`, such as a table, may
take what the question had left at that point, whichever other parts are made. All of it together
may take `limits.WORK_IN_ALL`, or `grid_steps` once it is varied.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf, log2
from typing import Any, TypeVar

from calculators.engine import limits
from calculators.engine.refusal import Refusal, TooLarge

Made = TypeVar("Made")

USUAL_SHARE = 1 / 4  # of the remaining steps, for work that nobody asked for by name


class Heavy(Exception):
    """The question is within the budget so far, but past what this caller will wait for."""


class Exhausted(TooLarge):
    """This part might have fitted alone, but the others have used up the steps."""


@dataclass
class Budget:
    heavy_after: float = inf
    spent: float = 0  # by the question and all of its parts
    left: float = limits.WORK.most  # to the question, or to the part that is being made
    in_all: limits.Limit = limits.WORK_IN_ALL
    kept: dict[object, Any] = field(default_factory=dict)


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def budget(heavy_after: float = inf) -> Iterator[Budget]:
    """Count the work done inside, raising `Heavy` once it passes `heavy_after` steps."""
    account = Budget(heavy_after)
    token = _current.set(account)
    try:
        yield account
    finally:
        _current.reset(token)


def always_counted() -> AbstractContextManager[object]:
    """Opens a budget unless one is open. A form is read again, outside any, to be shown."""
    return nullcontext() if _current.get() else budget()


def spend(steps: float) -> None:
    account = _current.get()
    if account is None:
        return
    # Compared before adding, since an estimate may be an integer too large for a float.
    if steps > account.left:
        raise _too_large(limits.WORK)
    if steps > account.in_all.most - account.spent:
        raise Exhausted(_too_large(account.in_all).message)
    account.left -= steps
    account.spent += steps
    if account.spent > account.heavy_after:
        raise Heavy


def _too_large(limit: limits.Limit) -> TooLarge:
    return TooLarge(
        f"This question is too large: it passes the limit of {limit.most:,} {limit.what}. "
        "Try smaller numbers."
    )


def remaining() -> float:
    """The steps that are left to the question, or to the part that is being made."""
    account = _current.get()
    if account is None:
        return limits.WORK.most
    return account.left


def spent() -> float:
    """By the question and all of its parts so far."""
    account = _current.get()
    return account.spent if account else 0


def kept() -> dict[object, Any]:
    """Work that is paid for, where the further questions of this budget can find it."""
    account = _current.get()
    return account.kept if account else {}


def grid_steps(cells: int) -> int:
    """The steps that a question and so many further ones may take in all."""
    return min(
        limits.WORK_IN_ALL.most + cells * limits.WORK_FOR_CELL.most, limits.WORK_IN_GRID.most
    )


def widen(cells: int = limits.CELLS.most) -> None:
    """Make room for so many further questions. By default, all the room that there is."""
    if account := _current.get():
        account.in_all = limits.Limit(grid_steps(cells), limits.WORK_IN_GRID.what)


def can_afford(steps: float, share: float = USUAL_SHARE) -> bool:
    """Whether `steps` fit in a `share` of what remains. Nothing is spent."""
    return steps <= share * remaining()


def affordable(most: int, steps_each: float, share: float = USUAL_SHARE) -> int:
    """How many pieces of work, from 1 to `most`, fit in a `share` of what remains."""
    if can_afford(most * steps_each, share):
        return most
    return max(1, int(share * remaining() // steps_each))


def foresee(steps: float) -> None:
    """Refuse now if work that is sure to come cannot be paid for. Nothing is spent."""
    if steps > remaining():
        raise limits.WORK.refusal()


@contextmanager
def capped(steps: float) -> Iterator[None]:
    """Refuse the work inside once it passes `steps`, and so keep the rest of what remains."""
    account = _current.get() or Budget()
    kept = max(0, account.left - steps)
    account.left -= kept
    try:
        yield
    finally:
        account.left += kept


def deferred(make: Callable[[], Made]) -> Callable[[], Made]:
    """Put `make` off until the result is first called for, and then keep its value or refusal.

    It starts with the steps that remain now, and takes none from the caller or from other deferred
    work. So what it makes does not depend on what else has been made. Use it for work that several
    tables or answers share.
    """
    steps = remaining()
    made: list[Made | Refusal] = []

    def result() -> Made:
        if not made:
            made.append(_attempt(make, steps))
        if isinstance(made[0], Refusal):
            raise made[0]
        return made[0]

    return result


def afresh(ask: Callable[[], Made]) -> Made:
    """Work out a further question now, with all the steps that it would have at its own link."""
    made = _attempt(ask, limits.WORK.most)
    if isinstance(made, Refusal):
        raise made
    return made


def _attempt(make: Callable[[], Made], steps: float) -> Made | Refusal:
    """The limit of `steps` holds even where the result is read after its budget has closed."""
    account = _current.get() or Budget()
    token = _current.set(account)
    left, account.left = account.left, steps
    try:
        return make()
    except Refusal as refusal:
        return refusal
    finally:
        account.left = left
        _current.reset(token)


def sum_steps(bits: float) -> float:
    """Adding integers of this size, or multiplying one by a small number."""
    return 1 + bits / 1_500


def product_steps(bits: float, other_bits: float) -> float:
    """Multiplying two Python integers, which switches to Karatsuba's method at 2,100 bits."""
    short, long = sorted((max(bits, 30), max(other_bits, 30)))
    return 1 + long * min(short, 2_100 * float((short / 2_100) ** 0.585)) / 70_000


def keeping_steps(bits: float) -> float:
    """Holding on to an integer that was quick to make. A question's steps then hold 240 MB."""
    return bits / 160


def fraction_steps(bits: float) -> float:
    """One operation on `Fraction`s of this size, most of which is a quadratic gcd."""
    return 12 + bits / 20 + bits * bits / 60_000


def reducing_steps(bits: float) -> float:
    """Putting a fraction in lowest terms with FLINT, whose gcd is not quadratic."""
    return 20 + bits * log2(bits + 2) ** 2 / 600


def polynomial_steps(length: float, bits: float) -> float:
    """A FLINT product or power with this many coefficients of this size, read back as integers."""
    size = length * (bits + 64)
    return 30 + 4 * length + size * log2(size + 2) / 700
