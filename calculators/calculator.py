"""What a calculator declares, in the `CALCULATOR` of its folder's `app.py`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic

from calculators.engine.exact import Number
from calculators.forms.question import Question, QuestionForm
from calculators.record import Record
from calculators.report import Changes, Report


class Example(Record):
    """A question in a player's words, and the query string that asks it."""

    question: str
    query: str


class OnePassGrid(Record, Generic[Question]):
    """A short cut for `vary`: the answer `of`, for every pair of values of two parameters.

    `fill(question, downs, acrosses)` gives a row for each of `downs`. Where it gives None or is
    refused, the cells are asked one by one.
    """

    down: str
    across: str
    of: str
    fill: Callable[[Question, Sequence[int], Sequence[int]], Sequence[Sequence[Number]] | None]


class Moves(Record, Generic[Question]):
    """Changes with names of their own for "What would help most", which is then always shown."""

    of: str  # the answer that they improve
    named: Callable[[Question], Mapping[str, Changes]]
    covers: Collection[tuple[str, int]] = ()  # the parameters and steps that they stand for


class Calculator(Record, Generic[Question]):
    name: str  # its folder, URL and command
    title: str
    summary: str  # one sentence
    form: type[QuestionForm[Question]]
    report: Callable[[Question], Report]
    examples: Sequence[Example]
    position: int  # in lists, lowest first
    asks: str = ""  # the question by which a player chooses it, if not by its summary
    keywords: str = ""  # further words that people search for
    opening: str = ""  # the query for a bare URL, where the defaults ask no question
    value: str = "distribution"  # the `distribution_table` that `reach` adds up, if there is one
    grids: Sequence[OnePassGrid[Question]] = ()
    moves: Moves[Question] | None = None
    can_be_explored: bool = True
    is_for_one_game: bool = False  # so it is listed with that game, and not among the calculators
    offers_examples: bool = False  # in its form too, where rules are hard to start from nothing
