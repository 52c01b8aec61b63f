"""What all notations share: brackets, places in a text, and the wording of syntax errors."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, repeat

from calculators.engine.refusal import Invalid, Refusal
from calculators.notation.typed import quoted
from calculators.shared.words import listed

_DEPTH_CHANGES = {"(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1}


def bracket_depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return [*accumulate(map(_DEPTH_CHANGES.get, text, repeat(0)))]


@contextmanager
def suggesting_within(before: str, after: str) -> Iterator[None]:
    """A suggestion replaces a whole field, so put the rest back around any that is for a part."""
    try:
        yield
    except Refusal as refusal:
        refusal.suggestions = tuple(before + part + after for part in refusal.suggestions)
        raise


@contextmanager
def quoting(typed: str, read: str) -> Iterator[None]:
    """Make refusals quote `typed`, where they would quote the same columns of `read`."""

    def as_typed(quote: re.Match[str]) -> str:
        start = read.rfind(quote[0])
        if start < 0 or quote[0] in typed:
            return quote[0]
        return typed[start : start + len(quote[0])]

    try:
        yield
    except Refusal as refusal:
        refusal.message = re.sub("(?<=“)(?<!as “)[^”…]{2,}", as_typed, refusal.message)
        raise


def unexpected(
    text: str, position: int, expected: Sequence[str], suggestions: Sequence[str] = ()
) -> Invalid:
    """The syntax error at `text[position]`."""
    rest = text[position:].split("\n")[0]
    found = f"found {quoted(rest)}" if rest else "the text ends"
    return Invalid(
        f"At {place(text, position)}, expected {listed(expected, 'or')}, but {found}.",
        suggestions=suggestions,
    )


def place(text: str, position: int) -> str:
    lines = text[:position].split("\n")
    column = f"column {len(lines[-1]) + 1}"
    if "\n" in text:
        return f"line {len(lines)}, {column}"
    return column
