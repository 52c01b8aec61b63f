"""Reads one entry of a face list, such as `3 hit`, `-2 + skull x2` or `24% blue`."""

import re
from collections import Counter

from calculators.engine import limits
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.faces.face_list import BLANK_FACE, CARDS, Face, FaceEntry
from calculators.notation.names import (
    BLANK,
    DECK,
    ENDS_LIKE_A_COUNT,
    KEYWORDS,
    LETTER,
    MEASURES,
    QUOTED_NAME,
    WORD,
    looks_like_several,
    read_row_name,
)
from calculators.notation.syntax import unexpected
from calculators.notation.typed import quoted, read_fraction
from calculators.record import Record

_WEIGHT = r"(?P<weight>(?:\d+(?:\.\d+)?|\.\d+)(?:/\d+)?)"
_NAME = rf"{WORD}(?:[ -]{WORD})*"
_NAME_WITHOUT_WEIGHT = rf"{WORD}(?:[ -](?![xX] ?\.?\d){WORD})*"

_WEIGHT_BEFORE = re.compile(
    rf"{_WEIGHT}(?: ?(?P<percent>%) ?"  # 24% blue
    r"|[xX×] | [xX×] (?![\d./]+%?$)"  # 3x hit
    rf"| ?(?![xX] ?\.?\d)(?={LETTER})"  # 3 hit
    r'| ?(?=["“])'  # 3 "2nd"
    r"| (?=[+-]?\d|-$))"  # 5 -1
)
_WEIGHT_AFTER = re.compile(
    rf"(?:(?: |(?<=\d))[xX] ?|(?<=\d) ?× ?| (?=[\d./]+ ?%)){_WEIGHT}(?: ?(?P<percent>%))?$"
)
_RANGE = re.compile(r"([+-]?\d+) ?(?:\.\.\.?|…) ?([+-]?\d+)")
_TERM = re.compile(
    rf"(?:(?P<before>\d+) ?[*×] ?)?(?P<name>{QUOTED_NAME}|{_NAME_WITHOUT_WEIGHT})"
    r"(?: ?[*×] ?(?P<after>\d+))?"
    r"|(?P<number>[+-]? ?\d+)"
)
_WHOLE_DECK = re.compile(r"(?i)(?:deck of )?52 cards|(?:standard )?52-card deck")
_PLUS = re.compile(r" ?\+ ?| (?=- ?\d)")

_TWO_OR_DOUBLE = "Does {} mean several faces, or one face with several symbols?"
# Whole entries with two meanings: the pattern, the question, and each reading.
_AMBIGUOUS = [
    (rf"((?:{LETTER}|-).*?{LETTER}|{LETTER}) ?× ?(\d+)", _TWO_OR_DOUBLE, [r"\1 x\2", r"\1*\2"]),
    (rf"(\d+) ?× ?({_NAME})", _TWO_OR_DOUBLE, [r"\1 \2", r"\2*\1"]),
    (rf"({_NAME})(?<! [xX]) (\d+)", _TWO_OR_DOUBLE, [r"\2 \1", r"\1*\2", r"\1_\2"]),
    (r"(\d+)( ?)[xX×]\2(\d+)", "In {}, which is the face?", [r"\1 x\3", r"\3 x\1"]),
    (r"(\d+) (\d+)", "Is {} a count and a face, or two faces?", [r"\2 x\1", r"\1, \2"]),
    (
        r"([1-9]\d{0,2})\.(\d{3})( \D.*)",
        "Is the point in {} a thousands mark or a decimal point?",
        [r"\1\2\3", r"\1.\g<2>0\3"],
    ),
    (r"(?i)(\d+) cards", "Is {} so many single cards, or whole decks?", [r"\1 card", r"cards x\1"]),
]
# Common slips, and what was probably meant.
_SLIPS = [
    (r"^(\d+)(?: ?- ?| to )(\d+)$", r"\1..\2"),
    (r" and (?=\d)", ", "),
    (rf"^(\d+ {_NAME}) ?\+ ?(?=\d+ {LETTER})", r"\1, "),
    (rf"^({_NAME}) ?(?:= ?(\d+)|\((\d+)\))$", r"\2\3 \1"),
    (rf"^([+-]\d+) (?={LETTER})", r"\1 + "),
    (rf"\+ ?(\d+) ({_NAME})", r"+ \2*\1"),
    (rf"(?<={LETTER}|\d) (?=\d)", ", "),
]


class EntryReader(Record):
    """Reads `text[start:end]`, and words any refusal for the whole text."""

    text: str
    start: int
    end: int

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    def read(self) -> FaceEntry:
        if _WHOLE_DECK.fullmatch(self.typed):
            return FaceEntry(CARDS)
        self._refuse_two_meanings()
        before = _WEIGHT_BEFORE.match(self.text, self.start, self.end)
        start = before.end() if before else self.start
        after = _WEIGHT_AFTER.search(self.text, start, self.end)
        if before and after:
            raise Invalid(
                f"{quoted(self.typed)} has two counts. For several symbols on one face, write "
                "“hit*2”."
            )
        content = self._content(start, after.start() if after else self.end)
        found = before or after
        if not found:
            return FaceEntry(content)
        weight = read_fraction(found["weight"])
        limits.NUMBER.check(weight.numerator)
        return FaceEntry(content, weight, is_percentage=bool(found["percent"]))

    def read_content(self) -> Face | range | tuple[Face, ...]:
        """An entry that has no weight."""
        return self._content(self.start, self.end)

    def _content(self, start: int, end: int) -> Face | range | tuple[Face, ...]:
        if self.text[start:end] == "-":
            return BLANK_FACE
        if self.text[start:end].lower() == DECK:
            return CARDS
        if found := _RANGE.fullmatch(self.text, start, end):
            lowest, highest = sorted(map(_number, found.groups()))
            limits.SIDES.check(highest - lowest + 1)
            return range(lowest, highest + 1)
        return self._face(self._terms(start, end))

    def _terms(self, position: int, end: int) -> list[re.Match[str]]:
        terms = []
        while term := _TERM.match(self.text, position, end):
            terms.append(term)
            if term.end() == end:
                return terms
            plus = _PLUS.match(self.text, term.end(), end)
            if not plus:
                position = term.end() + self.text.startswith(" ", term.end())
                raise self._unexpected(position, ["a comma", "“+”", "a count such as “x3”"])
            position = plus.end()
        raise self._unexpected(position, ["a name", "a whole number"])

    def _face(self, terms: list[re.Match[str]]) -> Face:
        numbers = [_number(term["number"]) for term in terms if term["number"]]
        if len(numbers) > 1:
            raise Invalid(
                f"A face has at most one number, and {quoted(self.typed)} has {len(numbers)}.",
                suggestions=self._corrections(),
            )
        symbols: Counter[str] = Counter()
        for term in terms:
            if term["name"]:
                times = _number(term["before"] or "1") * _number(term["after"] or "1")
                symbols[self._symbol(term)] += times
        limits.COUNT.check(max(symbols.values(), default=0))
        face = Face(numbers[0] if numbers else None, dict(+symbols))
        if BLANK in face.symbols and face != BLANK_FACE:
            raise Invalid(f"A blank face shows nothing else, unlike {quoted(self.typed)}.")
        return face if numbers or face.symbols else BLANK_FACE

    def _symbol(self, term: re.Match[str]) -> str:
        name = read_row_name(term["name"])
        if not name:
            raise Invalid("There is no name between these quotes.")
        is_quoted = bool(re.fullmatch(QUOTED_NAME, term["name"]))
        needs_quotes = name in (*KEYWORDS, DECK) or ENDS_LIKE_A_COUNT.search(name)
        if name in MEASURES or (needs_quotes and not is_quoted):
            end = term.end("name") - int(is_quoted)
            raise Invalid(
                f"{quoted(name)} already has a meaning, so a symbol needs another name.",
                suggestions=[f"{self.text[:end]} symbol{self.text[end:]}"],
            )
        return name

    def _refuse_two_meanings(self) -> None:
        words = self.typed.lower().split()
        if all(map(str.isalpha, words)) and looks_like_several(words):
            raise Ambiguous(
                f"Is {quoted(self.typed)} several faces, or the name of one?",
                suggestions=[self._instead(between.join(words)) for between in (", ", "_")],
            )
        for pattern, question, readings in _AMBIGUOUS:
            if found := re.fullmatch(pattern, self.typed):
                raise Ambiguous(
                    question.format(quoted(self.typed)),
                    suggestions=[self._instead(found.expand(reading)) for reading in readings],
                )

    def _unexpected(self, position: int, expected: list[str]) -> Invalid:
        return unexpected(self.text, position, expected, self._corrections())

    def _corrections(self) -> list[str]:
        corrected = (re.sub(slip, meant, self.typed) for slip, meant in _SLIPS)
        return [self._instead(entry) for entry in corrected if entry != self.typed][:1]

    def _instead(self, entry: str) -> str:
        return self.text[: self.start] + entry + self.text[self.end :]


def _number(text: str) -> int:
    number = int(text.replace(" ", ""))
    limits.NUMBER.check(abs(number))
    return number
