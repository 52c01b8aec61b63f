"""One way to read the words, and the page that it leads to."""

from collections.abc import Iterable, Sequence

from calculators.forms.query import Query, changed, link
from calculators.record import Record, replace
from calculators.report import Changes
from oddsweb.formats.html.page import CalculatorPage


class Suggestion(Record):
    title: str
    detail: str  # the game or the calculator
    path: str
    is_sure: bool = False
    # Where the words ask a question, which then has a figure:
    page: CalculatorPage | None = None
    query: Query = {}
    settings: str = ""  # what the words set, where the title does not say
    assumed: str = ""  # what they left open
    unused: Sequence[str] = ()  # typed numbers that have no place in it
    unread: Sequence[str] = ()  # and other words
    is_verbatim: bool = False  # the words are its very title or notation
    is_notation: bool = False
    # Once it has been asked:
    figure: str = ""
    sentence: str = ""
    problem: str = ""

    @property
    def is_complete(self) -> bool:
        return not (self.unused or self.unread)

    @property
    def left_out(self) -> list[str]:
        return [f"“{word}”" for word in (*self.unused, *self.unread)]


def question(
    title: str, calculator: str, parameters: Changes, *, is_sure: bool = True, assumed: str = ""
) -> Suggestion:
    page, query = CalculatorPage(calculator), changed({}, parameters)
    path = link(page.path, query)
    return Suggestion(title, page.calculator.title, path, is_sure, page, query, assumed=assumed)


def unsure(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    return [replace(each, is_sure=False) for each in suggestions]


def sure_if_alone(suggestions: list[Suggestion]) -> list[Suggestion]:
    return unsure(suggestions) if len(suggestions) > 1 else suggestions
