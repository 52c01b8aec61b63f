"""Reads and writes a kind of row whose entries are declared as a table of phrases."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any, NamedTuple

from calculators.engine.refusal import Invalid
from calculators.notation.conditions import Condition
from calculators.notation.rows.heads import HeadGrammar, split_row
from calculators.notation.syntax import bracket_depths, suggesting_within
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.words import listed

# A comma between digits may be part of a number, as in "0,5" and "1,000". Like a space, it
# separates only where the entry cannot be read whole.
_SEPARATOR = re.compile(r";|(?<!\d),|,(?!\d)")
_GAP = re.compile(r"[ ,]|(?<=%)(?=\d)")
_MOST_GAPS = 40  # dividing an entry costs the square of its gaps
_EXAMPLES_SHOWN = 3
_IF = re.compile(r" if (-?\d+)(?: ?= ?(-?\d+))?$", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2,}")


def _present() -> bool:
    return True


class Phrase(Record):
    """One thing that a row may say, at most once.

    `pattern` ignores case, and `read` makes the value from its groups; without `read`, the value is
    True. A refusal from `read` suggests texts to put in place of the first group that matched.
    `write` gives the canonical spelling, which is left out for the `default`.
    """

    key: str
    what: str  # completes "... is given twice"
    example: str  # its words are also what misspellings are compared with
    pattern: str
    write: Callable[[Any], str]
    read: Callable[..., Any] = _present
    default: Any = None
    needed: bool = False

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)


class Row(Record):
    count: int | Condition  # a Condition only where the heads take a formula
    name: str
    values: Mapping[str, Any]  # by the key of every phrase


class _Said(NamedTuple):
    phrase: Phrase
    found: re.Match[str]


class RowKind(Record):
    """Entries come in any order. Where two phrases fit the same text, the earlier one is meant."""

    heads: HeadGrammar
    phrases: Sequence[Phrase]
    unnamed: str = ""  # the name of a row that gives none

    def read(self, text: str) -> Row:
        head_end, start = split_row(text)
        entries = text[start:].strip()
        if ":" in entries or "\n" in text:
            raise Invalid(
                f"Give each kind a row of its own, with one colon, as in “{self.heads.example}”."
            )
        head = self.heads.read(text, head_end)
        count = head.formula or head.count
        if count is None:
            count = 1
        name = head.name or self.unnamed
        with suggesting_within(f"{self.heads.write(count, name)}: ", ""):
            return Row(count, name, self._values(entries))

    def write(self, row: Row) -> str:
        return f"{self.heads.write(row.count, row.name)}: {self.write_entries(row.values)}".strip()

    def write_entries(self, values: Mapping[str, Any]) -> str:
        given = [phrase for phrase in self.phrases if values[phrase.key] != phrase.default]
        return ", ".join(phrase.write(values[phrase.key]) for phrase in given)

    def _values(self, entries: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for phrase, found in self._all_said(entries):
            start, end = _first_group(found)
            with suggesting_within(entries[:start], entries[end:]):
                values[phrase.key] = phrase.read(*found.groups())
        for phrase in self.phrases:
            if phrase.needed and phrase.key not in values:
                raise Invalid(
                    f"{_capitalised(phrase.what)} is missing: write it as in "
                    f"“{self.heads.example}”."
                )
            values.setdefault(phrase.key, phrase.default)
        return values

    def _all_said(self, entries: str) -> list[_Said]:
        all_said: list[_Said] = []
        for start, end in _pieces(entries, 0, len(entries), _SEPARATOR):
            test = _IF.search(entries, start, end)
            said = self._divided(entries, start, test.start() if test else end)
            if not said:
                with suggesting_within(entries[:start], entries[end:]):
                    raise self._unknown(entries[start:end])
            _check_brackets(entries[start:end])
            if test and not _holds(*test.groups()):
                said = said[:-1]
            for each in said:
                if any(earlier.phrase is each.phrase for earlier in all_said):
                    raise Invalid(f"{_capitalised(each.phrase.what)} is given twice.")
                all_said.append(each)
        return all_said

    def _divided(self, text: str, start: int, end: int) -> list[_Said]:
        """`text[start:end]` as one phrase, or as several in a row; empty if it is neither."""
        if whole := self._said(text, start, end):
            return [whole]
        words = [*_pieces(text, start, end, _GAP)]
        if len(words) > _MOST_GAPS:
            return []

        @cache
        def up_to(last: int) -> list[_Said]:
            """The longest last phrase is tried first, so that "1/6,1,000 lives" has 1,000."""
            for first in range(last + 1):
                said = self._said(text, words[first][0], words[last][1])
                if said and first == 0:
                    return [said]
                if said and (earlier := up_to(first - 1)):
                    return [*earlier, said]
            return []

        return up_to(len(words) - 1)

    def _said(self, text: str, start: int, end: int) -> _Said | None:
        for phrase in self.phrases:
            if found := phrase.regex.fullmatch(text, start, end):
                return _Said(phrase, found)
        return None

    def _unknown(self, entry: str) -> Invalid:
        examples = [phrase.example for phrase in self.phrases]
        nearest = get_close_matches(entry, examples, n=_EXAMPLES_SHOWN, cutoff=0)
        respelled = _respelled(entry, _LETTERS.findall(" ".join(examples).lower()))
        is_readable = self._divided(respelled, 0, len(respelled))
        return Invalid(
            f"{quoted(entry)} has no meaning in a row of {self.heads.what}, which takes entries "
            f"such as {listed([*map(quoted, nearest)], 'or')}.",
            suggestions=[respelled] if is_readable else [],
        )


def _pieces(
    text: str, start: int, end: int, separator: re.Pattern[str]
) -> Iterator[tuple[int, int]]:
    """The spans of `text[start:end]` between separators that are outside brackets, trimmed."""
    depths = bracket_depths(text[start:end])
    cuts = [
        found.span()
        for found in separator.finditer(text, start, end)
        if depths[found.start() - start] <= 0
    ]
    for cut_start, cut_end in [*cuts, (end, end)]:
        piece = text[start:cut_start]
        if piece.strip():
            yield cut_start - len(piece.lstrip()), start + len(piece.rstrip())
        start = cut_end


def _check_brackets(entry: str) -> None:
    """A name is free text, so one with an open bracket would take in the entries after it."""
    depths = bracket_depths(entry)
    if depths[-1] or min(depths) < 0:
        raise Invalid(f"The brackets in {quoted(entry)} do not pair up.")


def _holds(number: str, wanted: str | None) -> bool:
    """`if 1` and `if 2 = 2`, which is what `if @lethal` and `if @ability = 2` come to."""
    if wanted is None:
        return int(number) != 0
    return int(number) == int(wanted)


def _first_group(found: re.Match[str]) -> tuple[int, int]:
    """The span of the first group that took part in the match, or else of the whole match."""
    for number, group in enumerate(found.groups(), start=1):
        if group is not None:
            return found.span(number)
    return found.span()


def _respelled(entry: str, vocabulary: Sequence[str]) -> str:
    """The entry with each word changed to a known one that is close to it, if there is one."""

    def nearest(word: re.Match[str]) -> str:
        close = get_close_matches(word[0].lower(), vocabulary, n=1, cutoff=0.7)
        return close[0] if close else word[0]

    return _LETTERS.sub(nearest, entry)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
