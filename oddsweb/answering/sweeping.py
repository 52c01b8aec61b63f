"""Asks one question for each cell of a grid, or refuses early with a size that would fit."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd, isqrt, prod
from typing import TypeVar

from calculators.engine import limits
from calculators.engine.budget import Exhausted, afresh, grid_steps, spent, widen
from calculators.engine.refusal import Refusal, TooLarge
from oddsweb.answering.ranges import Variation

Found = TypeVar("Found")

_FOR_SHOWING = 2_000_000  # steps that are kept back for writing the result out
_SAMPLE_SHARE = 1 / 16  # of the steps, after which the cost of the whole is foreseen
_DOUBT = 1.05  # how far a forecast may pass the steps before it is believed
_SAFE_SHARE = 0.6


@dataclass
class TooMany(Exception):
    most: int  # questions that would fit


class TooWide(TooLarge):
    fitting: Sequence[Variation] = ()


def attempt(ask: Callable[[], Found]) -> Found | None:
    """With a whole budget of its own. None if it is refused."""
    try:
        return afresh(ask)
    except Exhausted:
        raise
    except Refusal:
        return None


def sweep(count: int, ask: Callable[[int], Found], *, is_trial: bool = False) -> list[Found | None]:
    """`ask` for each place below `count`. Raises `TooMany`.

    The places are taken in scattered order, so that the first few foretell the cost of all. A
    trial stops once they do.
    """
    widen(count)
    start = spent()
    steps = _room(count, start)
    found: list[Found | None] = [None] * count
    for asked, place in enumerate(_scattered(count), 1):
        try:
            found[place] = attempt(lambda: ask(place))  # noqa: B023
        except Exhausted:
            each = (grid_steps(count) - start) / asked
            raise TooMany(min(asked - 1, cells_that_fit(each, start))) from None
        used = spent() - start
        if used < _SAMPLE_SHARE * steps or asked == count:
            continue
        each = used / asked
        if count * each > steps * (_SAFE_SHARE if is_trial else _DOUBT) or used > steps:
            raise TooMany(cells_that_fit(each, start))
        if is_trial:
            break
    return found


def cells_that_fit(steps_each: float, start: float, share: float = _SAFE_SHARE) -> int:
    """At least 1, in a `share` of the steps that they would have once `start` are spent."""
    counts = range(2, limits.CELLS.most + 1)
    return 1 + bisect_left(counts, True, key=lambda n: n * steps_each > share * _room(n, start))


def _room(cells: int, start: float) -> float:
    return max(1, grid_steps(cells) - start - _FOR_SHOWING)


def _scattered(count: int) -> Iterator[int]:
    stride = max(1, round(count * 0.618))
    while gcd(stride, count) > 1:
        stride += 1
    return ((count // 2 + turn * stride) % count for turn in range(count))


def cut_to(variations: Sequence[Variation], cells: int) -> list[Variation]:
    """The first values of each, with at most so many cells. The longer one gives way first."""
    cells = max(1, cells)
    shortest = min(each.count for each in variations)
    if len(variations) == 1:
        return [variations[0].cut_to(min(shortest, cells))]
    first, second = variations
    short = min(shortest, isqrt(cells))
    if first.count < second.count:
        return [first.cut_to(short), second.cut_to(min(second.count, cells // short))]
    return [first.cut_to(min(first.count, cells // short)), second.cut_to(short)]


def too_large(variations: Sequence[Variation], fitting: Sequence[Variation]) -> TooLarge:
    cut = [n for n, each in enumerate(fitting) if each.count < variations[n].count]
    size, fit = (" by ".join(f"{v.count:,}" for v in each) for each in (variations, fitting))
    what = "cells" if len(variations) > 1 else "values"
    if prod(each.count for each in variations) > limits.CELLS.most:
        cause = f"pass the limit of {limits.CELLS.most:,} {limits.CELLS.what}"
    else:
        cause = "of this question are too much work"
    refusal = TooWide(
        f"{size} {what} {cause}. {fit} would fit: {' and '.join(map(str, fitting))}.",
        field="vary",
        index=cut[0] if cut else None,
        suggestions=[str(fitting[place]) for place in cut[:1]],
    )
    refusal.fitting = fitting
    return refusal
