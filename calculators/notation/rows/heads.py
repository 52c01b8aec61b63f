"""Reads and writes what comes before a row's colon: `3 red`, `tanks (3)`, `3 "101 airborne"`."""

import re

from calculators.engine import limits
from calculators.engine.refusal import Ambiguous, Invalid, Refusal
from calculators.notation.conditions import Condition, parse_condition
from calculators.notation.names import (
    KEYWORDS,
    QUOTED_NAME,
    WORDS,
    in_quotes,
    masked,
    read_name,
    read_row_name,
    without_quotes,
    write_name,
)
from calculators.notation.syntax import bracket_depths, suggesting_within, unexpected
from calculators.notation.typed import quoted, read_whole
from calculators.record import Record

WHOLE_COUNT = r"\d+(?:[, ]\d{3})*"

_HEAD_WITH_QUOTES = re.compile(rf'[^:"“”]*{QUOTED_NAME}[^:"“”]*(?=:)')
_COUNT_IN_BRACKETS = re.compile(rf"\( ?[xX×]? ?({WHOLE_COUNT}) ?\) ?")
# Words never begin with a digit, so `3red` has one meaning. Free text may, as `88mm gun` does.
_COUNT_BEFORE_WORDS = re.compile(rf"({WHOLE_COUNT}) ?(?:[xX×] )?")
_COUNT_BEFORE_TEXT = re.compile(r"([+-]?\d(?:[\d.,'’]| (?=\d{3}\b))*)(?:[xX]\b ?| ?[×*] ?| |$)")
_COUNT_LAST = re.compile(rf"(?: [xX]| ?[×*]) ?({WHOLE_COUNT})$| ?{_COUNT_IN_BRACKETS.pattern}$")
_WORDS = re.compile(f"{WORDS} ?")
_SECOND_COUNT = re.compile(r"[\d×*]+( |$)|[×*]")


class Head(Record):
    count: int | None = None  # None if it is left out, or is a formula
    name: str = ""
    formula: Condition | None = None  # the count in `(attack.hit) save`


def split_row(text: str) -> tuple[int, int]:
    """Where the head ends and where the entries start. Without a colon, both are 0."""
    limits.FIELD_LENGTH.check(len(text))
    with_quotes = _HEAD_WITH_QUOTES.match(text)
    colon = with_quotes.end() if with_quotes else _first_colon(text)
    if colon < 0:
        return 0, 0
    return colon, colon + 1


def _first_colon(text: str) -> int:
    """Not one in a quoted face. A quote within a word, as in `6" gun`, opens no name."""
    if re.match(r'[^:"“”]*[^\s,;+(.:"“”]["“”]', text):
        return text.find(":")
    return masked(text).find(":")


def read_amount(text: str, what: str) -> int:
    """A number of things, which `what` names in the plural."""
    try:
        amount = read_whole(text)
    except Refusal:
        raise Invalid(f"The number of {what}, {quoted(text)}, is not a whole number.") from None
    if amount < 0:
        raise Invalid(f"The number of {what} cannot be negative.")
    limits.COUNT.check(amount)
    return amount


class HeadGrammar(Record):
    """The heads of one kind of row.

    Names are free text, kept as typed, unless `named_in_conditions`: those are words, and are
    folded as a condition spells them. In quotes, either sort may hold anything.
    """

    what: str  # what a row counts, in the plural
    example: str
    named_in_conditions: bool = False
    takes_formula: bool = False

    def read(self, text: str, end: int) -> Head:
        """The head in `text[:end]`. Columns and suggestions are those of the whole text."""
        first = _COUNT_IN_BRACKETS.match(text, 0, end) or self._count_first.match(text, 0, end)
        end = len(text[:end].rstrip(" "))
        if first:
            return Head(read_amount(first[1], self.what), self._name(text, first.end(), end))
        if self.takes_formula and text.startswith("(", 0, end):
            return self._with_formula(text, end)
        if found := _COUNT_LAST.search(text, 1, end):
            count = read_amount(found[1] or found[2], self.what)
            return Head(count, self._name(text, 0, found.start()))
        if found := re.fullmatch(r"(\d+)(\D.*)", text[:end]):
            raise Ambiguous(
                f"Is the number in {quoted(found[0])} a count, or a part of the name?",
                suggestions=[f"{found[1]} {found[2]}{text[end:]}", f"1 {text}"],
            )
        return Head(None, self._name(text, 0, end))

    def write(self, count: int | str | Condition, name: str) -> str:
        """The canonical spelling. A `count` that is text goes in as it is, and may be empty."""
        if isinstance(count, Condition):
            count = f"({count})"
        return f"{count} {self._spelled(name)}".strip()

    @property
    def _count_first(self) -> re.Pattern[str]:
        if self.named_in_conditions:
            return _COUNT_BEFORE_WORDS
        return _COUNT_BEFORE_TEXT

    def _with_formula(self, text: str, end: int) -> Head:
        depths = bracket_depths(text[:end])
        if 0 not in depths:
            raise unexpected(text, end, ["“)”"])
        close = depths.index(0)
        with suggesting_within("(", text[close:]):
            formula = parse_condition(text[1:close])
        name_start = end - len(text[close + 1 : end].lstrip())
        return Head(None, self._name(text, name_start, end), formula)

    def _name(self, text: str, start: int, end: int) -> str:
        name = text[start:end]
        if re.fullmatch(QUOTED_NAME, name):
            if self.named_in_conditions:
                return read_row_name(name)
            return without_quotes(name)
        with_quotes = text[:start] + in_quotes(name) + text[end:]
        if self.named_in_conditions:
            return self._words(text, start, end, with_quotes)
        if _SECOND_COUNT.match(name):
            raise Invalid(
                f"{quoted(text[:end])} should be one count and then a name, as in "
                f"“{self.example}”.",
                suggestions=[with_quotes],
            )
        return name

    def _words(self, text: str, start: int, end: int, with_quotes: str) -> str:
        if start >= end:
            return ""
        words = _WORDS.match(text, start, end)
        expected = [f"a count and a name before the colon, as in “{self.example}”"]
        if not words:
            raise unexpected(text, start, expected)
        if words.end() < end:
            raise unexpected(text, words.end(), expected, [with_quotes])
        name = read_name(words[0])
        if name in KEYWORDS:
            raise Invalid(
                f"{quoted(name)} is a word of conditions, so {self.what} cannot have that name.",
                suggestions=[with_quotes],
            )
        return name

    def _spelled(self, name: str) -> str:
        """In quotes only if it would not read back without them."""
        plain = write_name(name) if self.named_in_conditions else name
        row = f"1 {plain}:"
        try:
            reads_back = self.read(row, split_row(row)[0]) == Head(1, name)
        except Refusal:
            reads_back = False
        return plain if reads_back else in_quotes(name)
