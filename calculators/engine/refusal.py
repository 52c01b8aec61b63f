"""The ways in which a question can be turned down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar


class Refusal(Exception):
    """A message for the person who asked, to be shown at the parameter `field`.

    Each suggestion is a text to put in place of that parameter or, in a list, of entry `index`.
    """

    code: ClassVar[str]

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        index: int | None = None,
        suggestions: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.index = index
        self.suggestions = tuple(suggestions)


class Invalid(Refusal):
    code = "invalid"


class Ambiguous(Refusal):
    code = "ambiguous"


class TooLarge(Refusal):
    code = "too_large"


class Postponed(Refusal):
    """Nothing is wrong with the question, but the server has no room for it just now."""

    code = "busy"


@contextmanager
def blame(field: str, index: int | None = None) -> Iterator[None]:
    """Place at `field` any refusal from inside that has no place yet."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field is None:
            refusal.field = field
            if refusal.index is None:
                refusal.index = index
        raise
