"""What a calculator declares, in the `CALCULATOR` of its folder's `app.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from calculators.forms.question import Question, QuestionForm
from calculators.report import Report


@dataclass(frozen=True)
class Example:
    """A question in a player's words, and the query string that asks it."""

    question: str
    query: str


@dataclass(frozen=True)
class Calculator(Generic[Question]):
    name: str  # its folder, URL and command
    title: str
    summary: str  # one sentence
    form: type[QuestionForm[Question]]
    report: Callable[[Question], Report]
    examples: Sequence[Example]
    position: int  # in lists, lowest first
    keywords: str = ""  # further words that people search for
    opening: str = ""  # the query for a bare URL, where the defaults ask no question
