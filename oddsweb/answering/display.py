"""The parameters that every calculator takes: how a report is shown, and what more is asked."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from calculators.calculator import Calculator
from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.forms.parameters import Choice, Many, Parameter, Parsed, Switch, Whole
from calculators.forms.question import QuestionForm
from calculators.notation.typed import quoted
from calculators.record import Record
from oddsweb.answering.ranges import Aim, Variation, read_aim, read_variation

NO_TABLE = "none"
SHOW = {"percent": "Percent", "fraction": "Fraction", "decimal": "Decimal", "one_in": "1 in N"}
COMPARE = "/compare/"
# Those that ask further questions. Like `title` and `digits`, their names are free for inputs.
EXPLORING = ("of", "vary", "aim", "tries", "reach", "comparison")
YIELDING = (*EXPLORING, "title", "digits")


class Display(Record):
    table: str | None = None
    show: str = "percent"
    embed: str = ""  # "1" for the result, "chart" or "form"
    page: int | None = None
    title: str | None = None
    digits: int | None = None
    of: str | None = None
    vary: Sequence[Variation] = ()
    aim: Aim | None = None
    tries: int | None = None
    reach: int | None = None
    comparison: str | None = None

    @property
    def has_form(self) -> bool:
        return self.embed in ("", "form")


class Embed(Parameter[str]):
    """On or off like a switch, or a kind of embed."""

    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label, help_text, default="0")

    def read(self, text: str) -> str:
        if text.lower() in ("chart", "form"):
            return text.lower()
        try:
            return "1" if Switch("").read(text) else ""
        except Invalid:
            message = f"{quoted(text)} is not one of {self.takes()}."
            raise Invalid(message, suggestions=["1", "chart", "form"]) from None

    def write(self, value: str) -> str:
        return value or "0"

    def takes(self) -> str:
        return "0, 1, chart or form"


def read_title(text: str) -> str:
    limits.TITLE_LENGTH.check(len(text))
    return " ".join(text.split())


class ComparisonLink(Parameter[str]):
    """It holds several questions, so it may be longer than other fields."""

    def read_texts(self, typed: Sequence[str]) -> str | None:
        text = "".join(typed[-1:]).strip()
        if text and not (text.startswith(f"{COMPARE}?") and text.isprintable()):
            raise Invalid(f"This must be a link that begins with {COMPARE}?")
        return text or None


class DisplayForm(QuestionForm[Display]):
    table = Parsed(
        "Table",
        "The key of the table to lead with, or none for the answers alone.",
        parse=str.lower,
    )
    show = Choice("Show chances as", choices=SHOW, default="percent")
    embed = Embed("Embed", "For an iframe: the result alone, its chart alone, or with its form.")
    page = Whole("Page", "Which part of a long table a web page shows.", least=1, most=limits.COUNT)
    title = Parsed("Title", "A name for the result.", parse=read_title)
    digits = Whole(
        "Decimals", "For people: JSON and CSV keep them all.", least=0, most=limits.DIGITS
    )
    of = Parsed(
        "Answer to work on",
        "The key of the answer to vary, repeat or improve. Empty means the leading one.",
        parse=str.lower,
    )
    vary = Many(
        "Vary",
        "A parameter or an input and its values, as in dice:1..10, need:10..50 by 10 or "
        "reroll:none|ones. One gives a curve, and two a heatmap.",
        item=Parsed("Vary", parse=read_variation),
        most=limits.VARIATIONS,
    )
    aim = Parsed(
        "Aim",
        "A chance or a number. Finds the first varied value at which the answer reaches it.",
        parse=read_aim,
    )
    tries = Whole("Tries", "Repeats the question afresh.", least=1, most=limits.COUNT)
    reach = Whole(
        "Total to reach",
        "Repeats the question until its values add up to this.",
        least=1,
        most=limits.COUNT,
    )
    comparison = ComparisonLink(
        "Comparison",
        "A link to a comparison with q=here, where the web page offers to put this question.",
    )

    def build(self, **values: Any) -> Display:
        return Display(**values)


def display_parameters(calculator: Calculator[Any]) -> Mapping[str, Parameter[Any]]:
    """A calculator's own parameter hides one of the same name."""
    hidden = tuple(calculator.form.parameters())
    return _all_but(hidden if calculator.can_be_explored else (*hidden, *EXPLORING))


@cache
def _all_but(hidden: tuple[str, ...]) -> Mapping[str, Parameter[Any]]:
    return {name: each for name, each in DisplayForm.parameters().items() if name not in hidden}
