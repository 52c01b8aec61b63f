"""Finds where the words name a game: in full, misspelt, or by one of its keywords."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from calculators.record import Record
from oddsweb.views.search.words import (
    COMMON,
    has_digit,
    is_filler,
    near_spellings,
    stem,
    tokens_of,
    whole_number,
)

_LONGEST_NAME = 7  # words
_LARGE = 1_000  # a smaller number among keywords may as well be a count

# What a typed word is worth towards a game.
_IN_FULL, _MISSPELT, _PART, _KEYWORD = 3.0, 2.5, 1.0, 0.6
_OPENING = 2  # times as much, since the game is usually typed first


class Names(Record):
    """What one game is called, with spaces and signs left out."""

    full: frozenset[str]
    parts: frozenset[str]  # stems of the words of its name
    keywords: frozenset[str]
    shortest_misspelt: int = 4  # letters in a name that is known through a slip


class Mention(Record):
    strength: float = 0
    name: frozenset[int] = frozenset()  # the places of the words that are its name, and no more
    related: frozenset[int] = frozenset()  # of those that point to it, but may name a control too
    words: Sequence[str] = ()  # its name as it was typed, or else what stands for it
    is_by_name: bool = False


def _squashed(tokens: Iterable[str]) -> str:
    return "".join(token for token in tokens if token not in ("and", "the", ",", ";"))


@lru_cache(maxsize=2_048)
def names_of(name: str, slug: str = "", keywords: str = "") -> Names:
    spellings = [name, slug.replace("-", " "), name.rpartition(":")[2]]
    spellings += re.split(r"[()]", name)
    full = {_squashed(tokens_of(each)) for each in spellings}
    full |= {re.sub("000$", "k", each) for each in full}  # 40,000 is also 40k
    parts = {stem(token) for token in tokens_of(name) if not is_filler(token)}
    parts |= {re.sub("000$", "k", each) for each in parts}
    others = {stem(_squashed(tokens_of(word))) for word in keywords.split()}
    return Names(frozenset(full - {""}), _telling(parts), _telling(others))


def _telling(words: set[str]) -> frozenset[str]:
    words = words.difference(COMMON)
    return frozenset(word for word in words if not word.isdecimal() or int(word) >= _LARGE)


class Mentions:
    """The typed words, ready to be tried against the names of each game."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens
        self._runs = {_squashed(tokens[run.start : run.stop]): run for run in _runs(tokens)}

    def of(self, names: Names) -> Mention | None:
        strength, name = self._full_name(names)
        is_by_name = bool(name)
        words = {place: stem(token) for place, token in enumerate(self._tokens)}
        for text, run in self._runs.items():
            if len(run) > 1 and text in names.keywords and not name & {*run}:  # "ti 4", "d and d"
                strength, name = strength + _KEYWORD, name | {*run}
        related = set()
        for place, word in words.items():
            worth = self._worth(word, names)
            if worth and place not in name and not is_filler(self._tokens[place]):
                strength += worth * (_OPENING if place == 0 else 1)
                related.add(place)
        if not strength:
            return None
        ends = [place for place in (0, len(words) - 1) if place in related]
        said = name or {*ends[:1]}
        said |= {p for p in related if p - 1 in said and has_digit(self._tokens[p])}  # "dnd 5e"
        typed = [self._tokens[place] for place in sorted(said)]
        return Mention(strength, frozenset(name), frozenset(related), typed, is_by_name)

    def _full_name(self, names: Names) -> tuple[float, set[int]]:
        """The longest run of words that is a name. A longer name is worth a little more."""
        for text in sorted(names.full & self._runs.keys(), key=len, reverse=True):
            return _IN_FULL + len(text) / 100, {*self._runs[text]}
        for name in sorted(names.full, key=len, reverse=True):
            for text in (
                near_spellings(name, self._runs) if len(name) >= names.shortest_misspelt else ()
            ):
                return _MISSPELT + len(text) / 100, {*self._runs[text]}
        return 0, set()

    @staticmethod
    def _worth(word: str, names: Names) -> float:
        if word in names.parts:
            return _PART
        if word in names.keywords:
            return _KEYWORD
        if len(word) > 6 and near_spellings(word, names.parts):
            return _KEYWORD
        return 0


def _runs(tokens: Sequence[str]) -> Iterator[range]:
    """Each run of words that could be a name. Later ones take the place of earlier ones."""
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(tokens) - length, -1, -1):
            run = tokens[start : start + length]
            if any(whole_number(token) is None for token in run):
                yield range(start, start + length)
