"""The lines that describe a process: counters, updates and endings."""

import re

from calculators.engine import limits
from calculators.engine.refusal import Invalid, Refusal
from calculators.notation.conditions import Condition, parse_condition
from calculators.notation.conditions.bare_numbers import refuse_bare_numbers
from calculators.notation.conditions.tree import Name
from calculators.notation.names import WORDS, read_name
from calculators.notation.syntax import suggesting_within
from calculators.notation.typed import quoted
from calculators.record import Record

ADD, TAKE, SET = "add", "take", "set"

_NAME = rf"(?P<name>{WORDS})"
_COUNTER = re.compile(rf"{_NAME}(?: ?[=:] ?(?P<start>.+))?")
_UPDATES = [
    (verb, re.compile(pattern))
    for verb, pattern in [
        (ADD, rf"(?i:add) (?P<amount>[^=].*) (?i:to) {_NAME}"),
        (TAKE, rf"(?i:take|subtract) (?P<amount>[^=].*) (?i:from) {_NAME}"),
        (SET, rf"(?i:set) {_NAME} (?i:to) (?P<amount>.+)"),
        (ADD, rf"{_NAME} ?\+= ?(?P<amount>.+)"),
        (TAKE, rf"{_NAME} ?-= ?(?P<amount>.+)"),
        (SET, rf"{_NAME} ?:?= ?(?P<amount>[^=].*)"),
    ]
]
# After an operand, "if" cannot be the function of that name.
_IF = re.compile(
    r"(?<=[\w)}])(?<!\band)(?<!\bor)(?<!\bnot)(?<!\badd)(?<!\btake)(?<!\bto),? (?:if|when) ",
    re.IGNORECASE,
)


class Counter(Record):
    name: str
    start: int

    def __str__(self) -> str:
        return f"{self.name} = {self.start}"


class Update(Record):
    verb: str
    name: str
    amount: Condition
    test: Condition | None = None

    def __str__(self) -> str:
        text = {
            ADD: f"add {self.amount} to {self.name}",
            TAKE: f"take {self.amount} from {self.name}",
            SET: f"{self.name} = {self.amount}",
        }[self.verb]
        if self.test:
            return f"{text} if {self.test}"
        return text

    @property
    def conditions(self) -> list[Condition]:
        if self.test:
            return [self.amount, self.test]
        return [self.amount]

    @property
    def sign(self) -> int:
        """With which the amount is added, or 0 if it replaces the old number."""
        return {ADD: 1, TAKE: -1, SET: 0}[self.verb]


class Ending(Record):
    name: str  # may be empty
    test: Condition

    def __str__(self) -> str:
        if self.name:
            return f"{self.name}: {self.test}"
        return str(self.test)


def parse_counter(text: str) -> Counter:
    found = _COUNTER.fullmatch(text)
    if not found:
        raise Invalid(f"{quoted(text)} is not a counter. Write one as in “saves = 0”.")
    name = _counter_name(found["name"])
    if not found["start"]:
        return Counter(name, 0)
    start = _part(text, *found.span("start"))
    if start.names:
        raise Invalid(f"A counter starts at a whole number, unlike {quoted(found['start'])}.")
    limits.NUMBER.check(abs(start.evaluate([])))
    return Counter(name, start.evaluate([]))


def parse_update(text: str) -> Update:
    end, test = len(text), None
    if word := _IF.search(text):
        end, test = word.start(), _test(text, word.end())
    for verb, pattern in _UPDATES:
        if found := pattern.fullmatch(text, 0, end):
            amount = _part(text, *found.span("amount"))
            update = Update(verb, _counter_name(found["name"]), amount, test)
            limits.FIELD_LENGTH.check(len(str(update)))
            return update
    raise Invalid(
        f"{quoted(text)} is not an update. Write one as in “add 1 to saves if total >= 10” "
        "or “gold = gold * 2”."
    )


def parse_ending(text: str) -> Ending:
    name, colon, _ = text.rpartition(":")
    if ":" in name or "\n" in name:
        raise Invalid("Give each ending a line of its own, as in “lives: saves >= 3”.")
    limits.LABEL_LENGTH.check(len(name))
    ending = Ending(name.strip(), _test(text, len(name + colon)))
    limits.FIELD_LENGTH.check(len(str(ending)))
    return ending


def _counter_name(text: str) -> str:
    name = read_name(text)
    try:
        is_name = parse_condition(name).root == Name(name)
    except Refusal:
        is_name = False
    if not is_name:
        raise Invalid(f"{quoted(text)} cannot be the name of a counter. Choose another word.")
    return name


def _part(text: str, start: int, end: int) -> Condition:
    with suggesting_within(text[:start], text[end:]):
        return parse_condition(text[start:end].strip())


def _test(text: str, start: int) -> Condition:
    test = _part(text, start, len(text))
    with suggesting_within(text[:start], ""):
        refuse_bare_numbers(test)
    return test
