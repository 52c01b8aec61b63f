"""The questions of a comparison: their links, their names, and what differs between them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_
from textwrap import shorten
from typing import Any, TypeAlias

from calculators.engine import limits
from calculators.engine.budget import afresh
from calculators.engine.refusal import Invalid, Refusal, blame
from calculators.forms.parameters import Parameter
from calculators.forms.query import Query, changed, link, split_link
from calculators.notation.typed import quoted, tidy
from calculators.record import Record
from calculators.report import Answer
from oddsweb.answering.asking import Refusals, Result
from oddsweb.answering.display import COMPARE, read_title
from oddsweb.answering.ranges import Variation
from oddsweb.answering.settings import Setting
from oddsweb.answering.subject import Subject

# Answers the query at a path, or gives None where no calculator or preset is there.
Asker: TypeAlias = Callable[[str, Query], Result | None]

_PATH = re.compile(r"/?(?P<place>\w+|games/[-\w]+/[-\w]+)(/|\.\w+)?")
_NOT_A_VARIANTS = ("vary", "aim", "table", "show", "digits", "embed", "page", "comparison")
_BETWEEN_ENTRIES = re.compile(r"[:;,] (?![^({]*[)}])")
_LONGEST_NAME = 48


def read_variant_link(text: str) -> str:
    """With or without a host or a format, to the page's own path and the question alone."""
    limits.LINK_LENGTH.check(len(text))
    try:
        path, query = split_link(text)
    except ValueError:
        path, query = "", {}
    found = _PATH.fullmatch(path.lower())
    if not found:
        raise Invalid(f"{quoted(text)} is not a link to a question, such as /sums/?roll=2d6.")
    if f"/{found['place']}/" == COMPARE:
        raise Invalid("A comparison cannot be one of the questions of another.")
    return variant_link(f"/{found['place']}/", query)


def variant_link(path: str, query: Query) -> str:
    return link(path, changed(query, dict.fromkeys(_NOT_A_VARIANTS)))


class ByVariant(Parameter[str]):
    """A list with one entry for each variant. An empty entry keeps its place."""

    is_list = True

    def read_texts(self, typed: Sequence[str]) -> tuple[str, ...]:
        texts = [text.strip() for text in typed]
        while texts and not texts[-1]:
            texts.pop()
        limits.VARIANTS.check(len(texts))
        entries = []
        for index, text in enumerate(texts):
            with blame(self.label, index):
                entries.append(text and self.read(text))
        return tuple(entries)

    def write_all(self, value: Sequence[str]) -> list[str]:
        return [*value]

    def takes(self) -> str:
        return f"text, given up to {limits.VARIANTS.most} times"

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string"}, "maxItems": limits.VARIANTS.most}


class VariantLinks(ByVariant):
    control = "compare/variants.html"
    refreshed = "compare/refreshed.html"

    def read(self, text: str) -> str:
        return read_variant_link(text)


class VariantNames(ByVariant):
    def read(self, text: str) -> str:
        return read_title(tidy(text))


class Variant(Record):
    name: str
    result: Result
    answer: Answer

    @property
    def subject(self) -> Subject:
        return self.result.subject


def ask_variants(
    asker: Asker, links: Sequence[str], names: Sequence[str], of: str | None, vary: Variation | None
) -> list[Variant]:
    results, answers = [], []
    for index, address in enumerate(links):
        result, answer = _answered(asker, address, of, vary, index)
        results.append(result)
        answers.append(answer)
    variants = []
    taken: set[str] = set()
    facts = differences(results)
    for index, (result, answer) in enumerate(zip(results, answers, strict=True)):
        name = names[index] or result.display.title or _name_from(facts, index)
        while name in taken:
            name = f"{name} #{index + 1}"
        taken.add(name)
        variants.append(Variant(name, result, answer))
    return variants


def _answered(
    asker: Asker, address: str, of: str | None, vary: Variation | None, index: int
) -> tuple[Result, Answer]:
    path, query = split_link(address)

    def ask() -> tuple[Result, Answer]:
        result = asker(path, changed(query, {"of": of} if of else {}))
        if result is None:
            raise Invalid(f"There is no calculator or preset at {quoted(path)}.")
        key = result.subject.of
        return result, result.subject.answer(key) or Answer(key, None)

    try:
        return afresh(ask)
    except Refusals as refused:
        refusal = refused.refusals[0]
    except Refusal as refused:
        refusal = refused
    if vary and refusal.field == vary.name and vary.name not in query:
        # Links to weapons need no target of their own, where the targets are what is varied.
        started = link(path, changed(query, {vary.name: vary.cut_to(1).texts}))
        return _answered(asker, started, of, None, index)
    if of and refusal.field == "of":
        message = f"Question {index + 1}: {refusal.message}"
        raise Invalid(message, field="of", suggestions=refusal.suggestions)
    place = f", at {refusal.field}" if refusal.field else ""
    raise type(refusal)(f"Question {index + 1}{place}: {refusal.message}", field="q", index=index)


def differences(results: Sequence[Result]) -> dict[str, list[str | None]]:
    """By label, what each question has where they are not all alike. None: it has no such thing."""
    facts = [*map(_facts, results)]
    labels = dict.fromkeys(label for each in facts for label in each)
    rows = {label: [each.get(label) or None for each in facts] for label in labels}
    return {label: row for label, row in rows.items() if len(set(row)) > 1}


def telling_settings(subject: Subject) -> list[Setting]:
    """All but those that a preset hides and the link leaves alone."""
    return [each for each in subject.settings.values() if each.is_offered or subject.departs(each)]


def _facts(result: Result) -> dict[str, str]:
    settings = telling_settings(result.subject)
    return {"Question": result.page_title} | {each.label: _in_words(each) for each in settings}


def _in_words(setting: Setting) -> str:
    return "; ".join(setting.choices.get(text, text) for text in setting.texts)


def _name_from(facts: dict[str, list[str | None]], index: int) -> str:
    titles = facts.get("Question", [])
    if titles and titles.count(titles[index]) == 1:
        return str(titles[index])
    for row in facts.values():  # as with weapons, whose rows begin with their names
        heads = [text.partition(":")[0] for text in row if text and ":" in text]
        if len(set(heads)) == len(row):
            return heads[index][:_LONGEST_NAME]
    parts = []
    for label, row in facts.items():
        if text := _own_part(row, index):
            is_bare = text in ("Yes", "No") or re.fullmatch(r"[-\d/%; ]+", text)
            parts.append(f"{label} {text}" if is_bare else text)
    name = shorten(", ".join(parts), _LONGEST_NAME, placeholder="…")
    return name if name.strip("…") else f"Variant {index + 1}"


def _own_part(row: Sequence[str | None], index: int) -> str | None:
    """Of profiles such as "10 rifle: hit 3+, S4", the entries that they do not all have."""
    if not all(text and ":" in text for text in row):
        return row[index]
    entries = [Counter(_BETWEEN_ENTRIES.split(text or "")) for text in row]
    own = entries[index] - reduce(and_, entries)
    return ", ".join(own or [*entries[index]][:1])
