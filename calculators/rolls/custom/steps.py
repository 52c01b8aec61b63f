"""Reads and writes a step, such as `attack: reroll 2 of blank, focus if crit = 0`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import StrEnum

from calculators.engine import limits
from calculators.engine.refusal import Ambiguous, Invalid
from calculators.notation.conditions import Condition, parse_condition
from calculators.notation.conditions.bare_numbers import refuse_bare_numbers
from calculators.notation.conditions.english import read_condition
from calculators.notation.faces import Face, FaceEntry
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.names import (
    LETTER,
    QUOTED_NAME,
    WORDS,
    read_row_name,
    write_row_name,
)
from calculators.notation.rows import read_amount
from calculators.notation.syntax import bracket_depths, suggesting_within
from calculators.notation.typed import quoted
from calculators.notation.vocabulary import Vocabulary
from calculators.record import Record
from calculators.shared.words import listed


class Verb(StrEnum):
    REROLL = "reroll"
    TURN = "turn"
    REMOVE = "remove"
    EXPLODE = "explode"
    ADD = "add"


_VERBS = {verb.value: verb for verb in Verb} | {
    "re-roll": Verb.REROLL,
    "change": Verb.TURN,
    "convert": Verb.TURN,
    "cancel": Verb.REMOVE,
    "discard": Verb.REMOVE,
}
_EXAMPLES = {
    Verb.REROLL: "reroll 2 of blank, focus",
    Verb.TURN: "turn all of focus to hit",
    Verb.REMOVE: "remove 1 of hit",
    Verb.EXPLODE: "explode all of crit",
    Verb.ADD: "add evade",
}
_ROW_NAME = rf"{QUOTED_NAME}|{WORDS}"
_HEAD = re.compile(rf"(?:{_ROW_NAME})(?: ?, ?(?:{_ROW_NAME}))* ?: ?")
_VERB = re.compile(r"([^ (]*) ?(?:up to )?", re.IGNORECASE)
_AMOUNT_WITHOUT_OF = re.compile(rf"((?i:all|every)(?= )|\d+(?= {LETTER})|\(.*\)) ?")
_JOINING_WORD = re.compile(r" (?:or|and) ", re.IGNORECASE)
_STEP_WORD = re.compile(r"\b(?:all|every|up|of|to|into|if|again|or|and)\b")


class Step(Record):
    rows: tuple[str, ...]  # their names, or none where there is only one row
    verb: Verb
    amount: int | Condition | None  # None: all
    faces: tuple[FaceEntry, ...] = ()  # that it takes, in order
    result: Face | None = None  # what they are turned to, or what is added
    again: bool = False
    condition: Condition | None = None

    def __str__(self) -> str:
        words = [self.verb.value]
        if self.rows:
            words.insert(0, ", ".join(map(write_row_name, self.rows)) + ":")
        if self.verb is not Verb.ADD or self.amount != 1:
            words += [self.amount_text, "of"]
        if self.faces:
            words.append(", ".join(face_text(entry.label) for entry in self.faces))
        if self.verb is Verb.TURN:
            words.append("to")
        if self.result:
            words.append(face_text(str(self.result)))
        if self.again:
            words.append("again")
        if self.condition:
            words += ["if", str(self.condition)]
        return " ".join(words)

    @property
    def amount_text(self) -> str:
        if isinstance(self.amount, Condition):
            return f"({self.amount})"
        return "all" if self.amount is None else str(self.amount)

    @property
    def formulas(self) -> list[Condition]:
        return [each for each in (self.amount, self.condition) if isinstance(each, Condition)]

    def takes(self, face: Face) -> bool:
        return any(face in entry for entry in self.faces)


def face_text(label: str) -> str:
    """With underscores, if the name has a word in it that a step would take for its own."""
    if not _STEP_WORD.search(label):
        return label
    return re.sub(f"({QUOTED_NAME})| ", lambda found: found[1] or "_", label)


def parse_step(text: str) -> Step:
    limits.FIELD_LENGTH.check(len(text))
    step = _StepReader(text).read()
    limits.FIELD_LENGTH.check(len(str(step)))
    return step


class _StepReader:
    """Takes the parts off both ends of `text[start:end]`, until only the faces are left."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.start, self.end = 0, len(text)
        # The step's own words are looked for here, since a name in quotes may hold anything.
        self.unquoted = re.sub(QUOTED_NAME, lambda name: "q" * len(name[0]), text)

    def read(self) -> Step:
        rows = self._rows()
        verb = self._verb()
        condition = self._condition()
        again = self._again(verb)
        amount = self._amount(verb)
        if verb is Verb.ADD:
            return Step(rows, verb, amount, (), self._one_face(self.start), condition=condition)
        result = self._result() if verb is Verb.TURN else None
        return Step(rows, verb, amount, self._faces(self.start), result, again, condition)

    def _rows(self) -> tuple[str, ...]:
        head = _HEAD.match(self.text)
        if not head:
            if ":" in self.unquoted:
                raise Invalid("Before the colon, give only the row's name, as in “attack: …”.")
            return ()
        self.start = head.end()
        return tuple(dict.fromkeys(map(read_row_name, re.findall(_ROW_NAME, head[0]))))

    def _verb(self) -> Verb:
        found = _VERB.match(self.text, self.start)
        assert found
        word = found[1].lower()
        if word not in _VERBS:
            nearest = get_close_matches(word, [*_VERBS], n=1)
            raise Invalid(
                f"A step begins with {listed([*Verb], 'or')}, as in “{_EXAMPLES[Verb.REROLL]}”.",
                suggestions=[self._instead(*found.span(1), verb) for verb in nearest],
            )
        self.start = found.end()
        if self.start == self.end:
            raise Invalid(f"Say which faces, as in “{_EXAMPLES[_VERBS[word]]}”.")
        return _VERBS[word]

    def _condition(self) -> Condition | None:
        for found in self._outside_brackets(r"(?<!,)(?<! of)(?<! to) if(?: |(?=\()|$)"):
            self.end = found.start()
            with suggesting_within(self.text[: found.end()], ""):
                condition = read_condition(self.text[found.end() :], Vocabulary(), as_test=True)
                if condition.names:  # a bare number is a switch, such as an input
                    refuse_bare_numbers(condition)
            return condition
        return None

    def _again(self, verb: Verb) -> bool:
        for found in self._outside_brackets(r"(?<! of)(?<! to)(?<!,),? again$"):
            if verb is not Verb.EXPLODE:
                raise Invalid(f"“again” goes only with “explode”. To {verb} twice, add a step.")
            self.end = found.start()
            return True
        return False

    def _amount(self, verb: Verb) -> int | Condition | None:
        first = self.start
        if of := next(self._outside_brackets(r"(?<=\))of\b ?| of\b ?"), None):
            last, self.start = of.start(), of.end()
        elif bare := _AMOUNT_WITHOUT_OF.match(self.unquoted, first, self.end):
            last, self.start = bare.end(1), bare.end()
        else:
            return self._unsaid_amount(verb)
        typed = self.text[first:last]
        if typed.lower() in ("all", "every"):
            if verb is Verb.ADD:
                raise Invalid("Say how many to add, as in “add 2 of evade”.")
            return None
        if re.fullmatch(r"[-+\d.,]+", typed):
            return read_amount(typed, "dice")
        with suggesting_within(self.text[:first], self.text[last:]):
            amount = parse_condition(typed)
        return amount if amount.names else max(0, amount.evaluate([]))

    def _unsaid_amount(self, verb: Verb) -> int | None:
        if verb is Verb.ADD:
            return 1
        if number := re.match(r"\d+", self.text[self.start :]):
            rest = re.sub(r"(?<=\d)'?s\b", "", self.text[self.start :])
            raise Ambiguous(
                f"Is {number[0]} a face, or how many dice? Give both, as in “{_EXAMPLES[verb]}”.",
                suggestions=[f"{self.text[: self.start]}all of {rest}"],
            )
        return None

    def _result(self) -> Face:
        for found in self._outside_brackets(" (?:to|into) "):
            face = self._one_face(found.end())
            self.end = found.start()
            return face
        raise Invalid(f"Say what they turn to, as in “{_EXAMPLES[Verb.TURN]}”.")

    def _one_face(self, start: int) -> Face:
        first, *others = self._faces(start)
        if others or not isinstance(first.content, Face):
            raise Invalid(f"Give one face in place of {quoted(self.text[start : self.end])}.")
        return first.content

    def _faces(self, start: int) -> tuple[FaceEntry, ...]:
        # Spaces keep the length, so that a message's column still points into what was typed.
        text = self.text
        for word in _JOINING_WORD.finditer(self.unquoted, start, self.end):
            text = text[: word.start()] + ",".ljust(len(word[0])) + text[word.end() :]
        entries = parse_faces(text, start, self.end).entries
        for entry in entries:
            if entry.weight != 1 or entry.is_percentage:
                raise Invalid(
                    f"In a step, faces have no counts, unlike {quoted(str(entry))}. "
                    "Say how many dice before “of”."
                )
        return entries

    def _outside_brackets(self, pattern: str) -> Iterator[re.Match[str]]:
        depths = bracket_depths(self.unquoted)
        regex = re.compile(pattern, re.IGNORECASE)
        for found in regex.finditer(self.unquoted, self.start, self.end):
            if depths[found.start()] == 0:
                yield found

    def _instead(self, start: int, end: int, part: str) -> str:
        return self.text[:start] + part + self.text[end:]
