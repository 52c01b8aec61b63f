"""Reads the words as one of a game's questions, or a calculator's, with its controls filled in."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any

from calculators.calculator import Calculator
from calculators.forms.query import link
from calculators.notation.bounds import UPWARDS
from calculators.record import Record, replace
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.presets.lookup import page_of
from oddsweb.presets.models import Game, Preset
from oddsweb.views.search.controls import Control, Kind, controls_of
from oddsweb.views.search.names import Mention
from oddsweb.views.search.placing import Placing, Typed, best_placing
from oddsweb.views.search.suggestion import Suggestion
from oddsweb.views.search.words import (
    COMMON,
    has_digit,
    is_filler,
    near_spellings,
    stem,
    stems_of,
    tokens_of,
)

_MAIN_QUESTION = 0.6  # less than a word of a title is worth
_SHARED_WITH_TITLE = 0.55  # for a word that names a control as well
_FIGHTS = {
    r"\battack(?:ing)? (\d+\b.*?) with (\d+\b[^?]*)": r"attack \2 vs \1",
    r"(?<=\d )(\w+ )?(?:attacking|into) (?=\d+\b)": r"\1vs ",
    r"(?<=\d) on (?=\d+(?:\s|$))": " vs ",
}
_WITH_ARMIES = re.compile(r"\b(defend|hold)(?:ing)? with (?=\d+ (?:\w+ )?vs\b)")
_TO_HIT = re.compile(r"(?<!\w)(\+\d+) to hit\b")
_AT_LEAST = re.compile(rf"at ?least (\d+)\b\+?|(\d+) (?:or|and) (?:{UPWARDS})\b")


class Filled(Record):
    """A question with what the words put into it."""

    source: Preset | Calculator[Any]
    controls: Sequence[Control]
    mention: Mention
    placing: Placing
    unused: Sequence[str]
    unread: Sequence[str]
    is_weak: bool  # no game is named, or no more than a switch is set
    score: float

    @property
    def game(self) -> Game | None:
        return self.source.game if isinstance(self.source, Preset) else None

    @property
    def is_complete(self) -> bool:
        return not (self.unused or self.unread or self.placing.is_guess)

    def suggestion(self, is_sure: bool) -> Suggestion:
        values = {**self._rest_of_forces(), **self.placing.values}
        query = {control.name: values[control] for control in self.controls if control in values}
        if isinstance(self.source, Preset):
            preset = page_of(self.source)
            if preset.saved.query.keys() - query.keys() and preset.saved.is_whole(query):
                # On its own it would be a whole question, and lose the preset's other values.
                query = dict(preset.saved.with_settings(query))
            page: CalculatorPage = preset
            detail = preset.game
        else:
            page, detail = CalculatorPage(self.source.name), "Calculator"
        left = {each: each.usual for each in self.controls if _is_worth_saying(each)}
        return Suggestion(
            self.source.title,
            detail,
            link(page.path, query),
            is_sure,
            page,
            query,
            settings=self._in_words(self.placing.values),
            assumed=self._in_words({c: texts for c, texts in left.items() if c not in values}),
            unused=self.unused,
            unread=self.unread,
        )

    def _rest_of_forces(self) -> dict[Control, Sequence[str]]:
        """Whoever lists some of an army has listed all of it."""
        forces = {control.force for control in self.placing.values} - {""}
        return {each: ["0"] for each in self.controls if each.force in forces and each.is_in_play}

    def _in_words(self, values: Mapping[Control, Sequence[str]]) -> str:
        parts = []
        in_order = [control for control in self.controls if control in values]
        for group, controls in groupby(in_order, key=lambda control: control.group):
            text = ", ".join(control.reads(values[control]) for control in controls)
            parts.append(f"{group}: {text}" if group else text)
        return "; ".join(parts)


def _is_worth_saying(control: Control) -> bool:
    return control.is_in_play and not control.is_folded and control.kind is not Kind.OTHER


def in_plain_terms(text: str) -> str:
    """Controls ask for "at least" anyway, so "3 or more" is `3+`. And a fight has a "vs"."""
    text = _AT_LEAST.sub(lambda found: f"{found[1] or found[2]}+", text)
    text = _TO_HIT.sub(r"attack bonus \1", text)
    text = _WITH_ARMIES.sub(r"\1 ", text)
    if re.search(r"\bvs\b|\bdefen", text):
        return text
    for pattern, spelling in _FIGHTS.items():
        text = re.sub(pattern, spelling, text, count=1)
    return text


def filled_presets(
    tokens: Sequence[str], presets: Iterable[Preset], mention: Mention
) -> Iterator[Filled]:
    controls = {
        each: controls_of(
            each.calculator, each.parameters, json.dumps(each.wording_data), each.game.pieces
        )
        for each in presets
    }
    mention = _without_buttons(mention, tokens, chain(*controls.values()))
    telling = {stem(token) for token in tokens if not is_filler(token)}.difference(COMMON)
    for order, preset in enumerate(controls):
        wording = preset.wording_data
        topic = stems_of(f"{preset.title} {preset.slug.replace('-', ' ')}")
        labels = [answer.get("label", "") for answer in wording.get("answers", ())]
        prose = stems_of(re.sub("{.*?}", "", " ".join([wording.get("sentence", ""), *labels])))
        # A game's first question is its main one.
        head_start = _MAIN_QUESTION * (order == 0) - order / 100
        head_start += tuple(tokens[:3]) == tokens_of(preset.title)[:3]  # "will i farkle"
        is_asked_for = order == 0 or not telling.isdisjoint(topic)
        for filled in _filled(preset, tokens, controls[preset], mention, topic, prose, head_start):
            yield filled if is_asked_for else _doubting_buttons(filled)


def _without_buttons(
    mention: Mention, tokens: Sequence[str], controls: Iterable[Control]
) -> Mention:
    """A keyword that is some question's button, as "commander" is, must find a place."""
    buttons = {stems_of(label) for control in controls for label in control.options.values()}
    related = {place for place in mention.related if (stem(tokens[place]),) not in buttons}
    return replace(mention, related=frozenset(related))


def _doubting_buttons(filled: Filled) -> Filled:
    """A side question that only happens to fit is a guess if it assumes a variant, such as d8s."""
    assumed = [each for each in filled.controls if each not in filled.placing.values]
    if any(each.is_variant for each in assumed):
        return replace(filled, placing=replace(filled.placing, is_guess=True))
    return filled


def filled_calculator(
    tokens: Sequence[str], calculator: Calculator[Any], mention: Mention
) -> Iterator[Filled]:
    prose = stems_of(f"{calculator.summary} {calculator.keywords}")
    controls = controls_of(calculator.name)
    return _filled(calculator, tokens, controls, mention, (), prose, -0.5)


def _filled(
    source: Preset | Calculator[Any],
    tokens: Sequence[str],
    controls: Sequence[Control],
    mention: Mention,
    topic: Collection[str],
    prose: Collection[str],
    head_start: float,
) -> Iterator[Filled]:
    """Nothing, unless the words set something."""
    placing = best_placing(Typed(tokens, controls, mention, topic))
    if not placing.values:
        return
    rest = {
        place: token
        for place, token in enumerate(tokens)
        if place not in placing.used and not is_filler(token)
    }
    unused = [token for token in rest.values() if has_digit(token)]
    words = {place: token for place, token in rest.items() if not has_digit(token)}
    on_topic = [place for place, word in words.items() if _is_among(word, topic)]
    beside = {word for control in placing.values for word in control.words | control.context}
    of_others = {word for control in controls for word in control.words} - beside
    known = {*prose, *COMMON, *beside}
    unread = [
        word
        for place, word in words.items()
        if place not in on_topic and stem(word) not in known
        if place not in mention.related or stem(word) in of_others
    ]
    telling = [place for place in on_topic if stem(tokens[place]) not in COMMON]
    score = placing.score + head_start + len(telling) + (len(on_topic) - len(telling)) / 4
    if any(stem(tokens[place]) in topic for place in placing.used - mention.name):
        score += _SHARED_WITH_TITLE
    score -= 2 * len(unused) + len(unread) / 2
    only_switches = all(control.kind is Kind.SWITCH for control in placing.values)
    is_weak = not mention.strength or (only_switches and not telling)
    yield Filled(source, controls, mention, placing, unused, unread, is_weak, score)


def _is_among(word: str, stems: Collection[str]) -> bool:
    return stem(word) in stems or bool(len(word) > 5 and near_spellings(stem(word), stems))
