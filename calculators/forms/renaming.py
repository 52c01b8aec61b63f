"""Carries the new name of a face, or of a row of dice, into the text that refers to it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from calculators.notation.conditions.tree import Name
from calculators.notation.names import (
    QUOTED_NAME,
    WORD,
    read_row_name,
    write_row_name,
    write_symbol,
)

_NAME = f"{QUOTED_NAME}|{WORD}"
# Compiled on first use, since that is slow and no command renames anything.
_REFERENCE = rf"(?:({_NAME})\.)?({_NAME})(\()?"


@dataclass
class Renaming:
    symbols: dict[Name, str] = field(default_factory=dict)  # in one row, or with no row, in all
    rows: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.symbols or self.rows)

    def in_condition(self, spelling: str) -> str:
        """`spelling` is canonical."""
        return re.sub(_REFERENCE, self._reference, spelling)

    def in_names(self, text: str, row: str) -> str:
        """`text` is the name of a row, or canonical faces of the dice called `row`."""

        def replaced(found: re.Match[str]) -> str:
            name = read_row_name(found[0])
            if name == row and name in self.rows:
                return write_row_name(self.rows[name])
            new = self.symbols.get(Name(name, row))
            return write_symbol(new) if new else found[0]

        return re.sub(f"{QUOTED_NAME}|{WORD}(?: {WORD})*", replaced, text)

    def _reference(self, found: re.Match[str]) -> str:
        row, word, bracket = read_row_name(found[1] or ""), read_row_name(found[2]), found[3] or ""
        new_word = word if bracket else self.symbols.get(Name(word, row), word)
        new = Name(new_word, self.rows.get(row, row))
        if new == Name(word, row):
            return found[0]
        return f"{new}{bracket}"


def renamed(
    was: Sequence[str], now: Sequence[str], taken: Collection[str]
) -> dict[str, str] | None:
    """The new name for each old one, or None if the question must keep the old ones for now.

    It must while a field is empty, or holds a name that is `taken`, as "hit" is on the way to
    "hits": the question could not tell the two apart again.
    """
    gone = [name for name in was if name not in now and name not in taken]
    pairs = dict(zip(gone, (name for name in now if name not in was), strict=False))
    if not now or any(name in taken for name in pairs.values()):
        return None
    return pairs
