"""What was typed, and how much of it has found a place."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from calculators.record import Record, replace
from oddsweb.views.search.controls import Control, Side
from oddsweb.views.search.names import Mention
from oddsweb.views.search.words import (
    COMMON,
    VERSUS,
    has_digit,
    is_filler,
    near_spellings,
    stem,
    stems_of,
    tokens_of,
)

DENIALS = ("no", "not", "without")


class Placing(Record):
    values: Mapping[Control, Sequence[str]] = {}
    used: frozenset[int] = frozenset()  # the places of the tokens
    score: float = 0
    is_guess: bool = False

    def plus(
        self, control: Control, texts: Sequence[str], places: Collection[int], score: float
    ) -> "Placing":
        values = {**self.values, control: texts}
        return replace(self, values=values, used=self.used | {*places}, score=self.score + score)


class Typed:
    """The words, as one question's controls see them. `topic` holds the stems of its title."""

    def __init__(
        self,
        tokens: Sequence[str],
        controls: Sequence[Control],
        game: Mention,
        topic: Collection[str],
    ) -> None:
        self.tokens = tokens
        self.controls = controls
        # A keyword such as "40k" or "5e" is no number to be placed.
        self.taken = game.name | {place for place in game.related if has_digit(tokens[place])}
        self.topic = topic
        known = {word for each in controls for word in _vocabulary(each)}
        self.stems = [_as_known(token, known, topic) for token in tokens]
        free = [place for place in range(len(tokens)) if place not in self.taken]
        self._labels = {each: [*_runs_of(each.label, tokens)] for each in controls}
        # The 2 in "Throws of two dice" is no value.
        phrases = [run for runs in self._labels.values() for run in runs if len(run) > 1]
        self.in_labels = {place for run in phrases for place in run}
        familiar = {*known, *topic, *COMMON}
        self.strange = {
            place
            for place in free
            if tokens[place].isalpha() and not is_filler(tokens[place])
            if self.stems[place] not in familiar and place not in game.related
        }
        self.versus = next((place for place in free if tokens[place] == VERSUS), None)

    def label_beside(self, control: Control, place: int) -> list[list[int]]:
        """Where its label is typed in full, just after or before a number, going outwards."""
        runs = self._labels[control]
        after = [[*run] for run in runs if run.start == place + 1]
        return after + [[*reversed(run)] for run in runs if run.stop == place]

    def quotes(self, label: str) -> bool:
        """Whether a label of several words, and no number, is typed in full: "on the turn"."""
        return not has_digit(label) and any(len(run) > 1 for run in _runs_of(label, self.tokens))

    def side_at(self, place: int) -> Side | None:
        if self.versus is None:
            return None
        return Side.OURS if place < self.versus else Side.THEIRS

    def free(self, placing: Placing) -> list[int]:
        return [place for place in range(len(self.tokens)) if place not in placing.used]

    def before(self, place: int) -> str:
        return self.tokens[place - 1] if place else ""


def _runs_of(label: str, tokens: Sequence[str]) -> Iterator[range]:
    words = tokens_of(label)
    for start in range(len(tokens) if words else 0):
        if tuple(tokens[start : start + len(words)]) == words:
            yield range(start, start + len(words))


def _vocabulary(control: Control) -> Iterator[str]:
    yield from control.words | control.context
    for label in control.options.values():
        yield from stems_of(label)


def _as_known(token: str, known: Collection[str], topic: Collection[str]) -> str:
    """The stem of a control's word that this is short for, or a misspelling of."""
    word = stem(token)
    if word in known or word in topic or is_filler(token) or not word.isalpha():
        return word
    longer = [each for each in known if len(word) > 2 and each.startswith(word)]
    meant = longer or near_spellings(word, known) or near_spellings(token, known)
    return meant[0] if len(meant) == 1 else word
