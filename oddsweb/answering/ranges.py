"""What `vary` and `aim` take, as typed."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from calculators.engine import limits
from calculators.engine.exact import fraction_text
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.typed import quoted, read_fraction
from calculators.record import Record, replace

# It takes no comma or space that a separator could, or a long list would take for ever to fail.
_NUMBER = r"[+-]?(?:\d+(?:,\d+)*(?:\.\d+|/\d+)?|\.\d+)(?: ?%)?"
_RANGE = re.compile(
    rf"(?:from )?(?P<first>{_NUMBER}) ?(?:\.\.\.?|…|to|-) ?(?P<last>{_NUMBER})"
    rf"(?:,? ?(?:by|step) ?(?P<step>{_NUMBER}))?",
    re.IGNORECASE,
)
_SEVERAL_NUMBERS = re.compile(rf"{_NUMBER}(?:[,;]? {_NUMBER})+|\d\d?(?:,\d\d?)+")
_BAR = re.compile(r"(?<!\|)\|(?!\|)|\n")  # a doubled bar is a condition's "or"


class Range(Record):
    first: Fraction
    step: Fraction  # negative, to count down
    count: int

    def text_at(self, place: int) -> str:
        return self._written(self.first + place * self.step)

    def _written(self, number: Fraction) -> str:
        is_whole = self.first.denominator == self.step.denominator == 1
        if not is_whole and (100 * number).denominator == 1:
            return f"{100 * number}%"
        return fraction_text(number)

    def thinned_to(self, most: int) -> "Range":
        """Over about the same span, in longer steps."""
        stride = ceil((self.count - 1) / (most - 1))
        return Range(self.first, self.step * stride, (self.count - 1) // stride + 1)

    def __str__(self) -> str:
        ends = f"{self.text_at(0)}..{self.text_at(self.count - 1)}"
        return ends if abs(self.step) == 1 else f"{ends} by {self._written(abs(self.step))}"


class Variation(Record):
    name: str
    values: Range | tuple[str, ...]

    @property
    def count(self) -> int:
        return self.values.count if isinstance(self.values, Range) else len(self.values)

    @property
    def texts(self) -> Sequence[str]:
        if isinstance(self.values, Range):
            return [*map(self.values.text_at, range(self.count))]
        return self.values

    @property
    def spelling(self) -> str:
        if isinstance(self.values, Range):
            return str(self.values)
        text = "|".join(self.values)
        is_misread = _SEVERAL_NUMBERS.fullmatch(text) or _RANGE.fullmatch(text)
        return f"{text}|" if is_misread else text

    def cut_to(self, count: int) -> "Variation":
        if isinstance(self.values, Range):
            return replace(self, values=replace(self.values, count=count))
        return replace(self, values=self.values[:count])

    def within_limit(self) -> "Variation":
        return self.cut_to(min(self.count, limits.CELLS.most))

    def __str__(self) -> str:
        return f"{self.name}:{self.spelling}"


def read_variation(text: str) -> Variation:
    found = re.fullmatch(r"([^:=|]+?) ?[:=]\s?(.*[^|\s].*)", text, re.DOTALL)
    if not found:
        raise Invalid(
            f"{quoted(text)} needs a name, a colon and values, as in dice:1..10 or "
            "reroll:none|ones."
        )
    name, values = found[1].lower(), found[2]
    if ends := _RANGE.fullmatch(values):
        return Variation(name, _range(ends))
    if _SEVERAL_NUMBERS.fullmatch(values):
        numbers = re.split("[,; ]+", values)
        raise Ambiguous(
            f"Is {quoted(values)} several values, or one list?",
            suggestions=[f"{name}:{'|'.join(numbers)}", f"{name}:{values}|"],
        )
    texts = tuple(filter(None, map(str.strip, _BAR.split(values))))
    if re.match(r"[\d\s+-]*\.\.", texts[0]):
        raise Invalid(f"{quoted(values)} is not a range. Write 1..10, or 10..50 by 10.")
    return Variation(name, texts)


def _range(ends: re.Match[str]) -> Range:
    first, last = read_fraction(ends["first"].strip()), read_fraction(ends["last"].strip())
    is_whole = first.denominator == last.denominator == 1 and "%" not in ends[0]
    step = Fraction(1) if is_whole else Fraction(1, 10)
    if ends["step"]:
        step = abs(read_fraction(ends["step"].strip()))
    if not step:
        raise Invalid("A range cannot go by steps of 0.")
    return Range(first, step if last >= first else -step, abs(last - first) // step + 1)


class Aim(Record):
    number: Fraction
    text: str

    def __str__(self) -> str:
        return self.text


def read_aim(text: str) -> Aim:
    number = read_fraction(text)
    if "%" in text and 0 <= number <= 1 and (100 * number).denominator == 1:
        return Aim(number, f"{100 * number}%")
    return Aim(number, text)
