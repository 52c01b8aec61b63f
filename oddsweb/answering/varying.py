"""One control's values make a curve, and two make a heatmap."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from math import prod
from typing import TypeVar

from calculators.engine import limits
from calculators.engine.budget import spend
from calculators.engine.exact import Number, blurred
from calculators.engine.refusal import Invalid, Refusal, TooLarge
from calculators.forms.parameters import Chance
from calculators.notation.typed import quoted, read_fraction
from calculators.record import Record
from calculators.report import COLUMN, ROW, Answer, Bars, Cell, Column, Heatmap, Kind, Lines, Table
from calculators.shared.rows import caption
from oddsweb.answering.inputs import uses_inputs
from oddsweb.answering.placeholders import names_in
from oddsweb.answering.ranges import Aim, Variation
from oddsweb.answering.settings import Setting
from oddsweb.answering.subject import Subject
from oddsweb.answering.sweeping import TooMany, attempt, cut_to, sweep, too_large

Found = TypeVar("Found")

USUAL_CELLS = 2_500
EMPTY_CELLS = "A question that is refused leaves its place empty."
_NONE_FIT = "These values are too much work beside this question. Try smaller numbers."
_VALUE_STEPS = 150
_WHOLE = re.compile(r"-?\d{1,16}")
_MOST_LINES = 4


class Axis(Record):
    """A control, and the values that it takes in turn."""

    setting: Setting
    spellings: Mapping[str, str]  # from each value as typed: canonical, unless it is refused
    refused: Mapping[str, Refusal]

    @classmethod
    def of(cls, subject: Subject, variation: Variation) -> "Axis":
        setting = subject.setting(variation.name)
        spend(variation.count * _VALUE_STEPS)
        by_label = {label.lower(): text for text, label in setting.choices.items()}
        spellings, refused = {}, {}
        for typed in variation.texts:
            text = typed if typed in setting.choices else by_label.get(typed.lower(), typed)
            try:
                if not uses_inputs([text], subject.inputs):
                    _refuse_unknown_inputs(text, setting)
                    spelled = setting.parameter.write_all(setting.parameter.read_texts([text]))
                    text = spelled[0] if len(spelled) == 1 else text
            except Refusal as refusal:
                refused[text] = refusal
            spellings[typed] = text
        return cls(setting, spellings, refused)

    @cached_property
    def texts(self) -> Sequence[str]:
        return [*dict.fromkeys(self.spellings.values())]

    @cached_property
    def typed(self) -> Sequence[str]:
        """How each of `texts` was typed."""
        return [*{text: typed for typed, text in self.spellings.items()}.values()]

    def check(self) -> None:
        """Values that are all refused are a slip, and not a gap in the table."""
        if len(self.refused) == len(self.texts):
            text, refusal = next(iter(self.refused.items()))
            message = f"{self.setting.label} cannot be {quoted(text)}. {refusal.message}"
            raise type(refusal)(message, field="vary")

    @cached_property
    def is_whole(self) -> bool:
        return all(map(_WHOLE.fullmatch, self.texts))

    @property
    def is_scale(self) -> bool:
        is_numeric = self.is_whole or isinstance(self.setting.parameter, Chance)
        return is_numeric and not self.setting.choices

    def name(self, text: str) -> Cell:
        return int(text) if self.is_whole else text

    @property
    def column(self) -> Column:
        return Column(self.setting.name, self.setting.label, Kind.NAME)

    @property
    def labels(self) -> dict[Cell, str]:
        choices = self.setting.choices
        return {self.name(text): choices[text] for text in self.texts if text in choices}

    @property
    def current(self) -> str | None:
        texts = set(self.setting.texts)
        return texts.pop() if len(texts) == 1 and texts <= set(self.texts) else None


def _refuse_unknown_inputs(text: str, setting: Setting) -> None:
    """In "@count rifle" it would pass for part of a name, and the count for 1."""
    own = {name for each in setting.texts for name in names_in(each)}
    for name in names_in(text):
        if name not in own:
            raise Invalid(f"This question has no input {quoted('@' + name)}.")


def neighbour(subject: Subject, axes: Sequence[Axis], texts: Sequence[str]) -> Subject:
    spend(_VALUE_STEPS)  # also for a cell that is refused unasked
    settings = {}
    for axis, text in zip(axes, texts, strict=True):
        if text in axis.refused:
            raise axis.refused[text]
        settings[axis.setting.name] = [text]
    return subject.with_settings(settings)


def fitted(
    variations: Sequence[Variation], make: Callable[[Sequence[Variation], bool], Found]
) -> Found:
    """`make(variations, is_trial)`, or a refusal that names smaller ones."""
    asked = variations
    is_over_limit = prod(each.count for each in variations) > limits.CELLS.most
    if is_over_limit:
        asked = cut_to(variations, USUAL_CELLS)
    try:
        made = make(asked, is_over_limit)
    except TooMany as error:
        if not error.most:
            raise TooLarge(_NONE_FIT, field="vary") from None
        raise too_large(variations, cut_to(asked, error.most)) from None
    if is_over_limit:
        raise too_large(variations, asked)
    return made


def check(subject: Subject) -> None:
    """Refuse at once what no table could be made of."""
    variations = subject.display.vary
    names = [subject.setting(each.name).name for each in variations]
    if len(set(names)) < len(names):
        raise Invalid("Vary two different controls, or just one.", field="vary")
    for each in variations:
        first = Axis.of(subject, each.cut_to(1))
        if first.refused:
            Axis.of(subject, each.within_limit()).check()


def varied(subject: Subject) -> Table:
    make = _curve if len(subject.display.vary) == 1 else _heatmap
    return fitted(subject.display.vary, partial(make, subject))


def _curve(subject: Subject, variations: Sequence[Variation], is_trial: bool) -> Table:
    axis, of = Axis.of(subject, variations[0]), subject.of

    def ask(place: int) -> dict[str, Answer]:
        other = neighbour(subject, [axis], [axis.texts[place]])
        answers = {key: attempt(partial(other.answer, key)) for key in {*other.keys, of}}
        return {key: answer for key in [of, *other.keys] if (answer := answers[key])}

    found = [each or {} for each in sweep(len(axis.texts), ask, is_trial=is_trial)]
    keys = dict.fromkeys([of, *(key for answers in found for key in answers)])
    labels = subject.labels([axis.setting.name])
    columns = [
        _column(subject, key, labels, [answers[key] for answers in found if key in answers])
        for key in keys
    ]
    series = [of]
    if of in subject.report.split and not labels:
        series += [key for key in subject.report.split if key != of and key in keys]
    chart = Lines if axis.is_scale else Bars
    return Table(
        f"{columns[0].label}, by {in_sentence(axis.setting.label)}",
        [axis.column, *columns],
        [
            [axis.name(text), *(value_of(answers.get(key)) for key in keys)]
            for text, answers in zip(axis.texts, found, strict=True)
        ],
        chart(series if len(series) <= _MOST_LINES else [of]),
        caption=caption((EMPTY_CELLS, not all(found))),
        current_row=axis.current and axis.name(axis.current),
        row_labels=axis.labels,
        row_links={
            axis.name(text): subject.link_changes({axis.setting.name: text})
            for text, answers in zip(axis.texts, found, strict=True)
            if answers
        },
    )


def _heatmap(subject: Subject, variations: Sequence[Variation], is_trial: bool) -> Table:
    down, across = axes = [Axis.of(subject, each) for each in variations]
    of, width = subject.of, len(across.texts)

    def ask(place: int) -> Answer | None:
        texts = down.texts[place // width], across.texts[place % width]
        return neighbour(subject, axes, texts).answer(of)

    names = [axis.setting.name for axis in axes]
    count = len(down.texts) * width
    cells: Sequence[Cell] | None = _in_one_pass(subject, down, across)
    if cells is None:
        found = sweep(count, ask, is_trial=is_trial)
        cells = [*map(value_of, found)]
    else:
        found = [attempt(partial(ask, place)) for place in (0, 1 % count, width % count)]
    shown = _column(subject, of, subject.labels(names), [each for each in found if each])
    by = " and ".join(in_sentence(axis.setting.label) for axis in axes)
    choices = across.setting.choices
    return Table(
        f"{shown.label}, by {by}",
        [down.column, *(Column(t, choices.get(t, t), shown.kind) for t in across.texts)],
        [[down.name(t), *cells[n * width : (n + 1) * width]] for n, t in enumerate(down.texts)],
        Heatmap(across.setting.label, subject.link_changes({names[0]: ROW, names[1]: COLUMN})),
        caption=caption((EMPTY_CELLS, any(cell is None for cell in cells))),
        current_row=down.current and down.name(down.current),
        current_column=across.current,
        row_labels=down.labels,
    )


def _in_one_pass(subject: Subject, down: Axis, across: Axis) -> list[Number] | None:
    """The cells row by row, if the calculator has a short cut for this pair of parameters."""
    axes = {axis.setting.name: axis for axis in (down, across)}
    if any(a.refused or a.setting.is_input or not a.is_whole for a in axes.values()):
        return None
    for short_cut in subject.calculator.grids:
        if short_cut.of != subject.of or axes.keys() != {short_cut.down, short_cut.across}:
            continue
        values = {name: [*map(int, axis.texts)] for name, axis in axes.items()}
        fill = partial(
            short_cut.fill, subject.question, values[short_cut.down], values[short_cut.across]
        )
        if rows := attempt(fill):  # if not, cell by cell will say what fits
            lines = rows if short_cut.down == down.setting.name else zip(*rows, strict=True)
            return [cell for line in lines for cell in line]
    return None


def value_of(answer: Answer | None) -> Number | None:
    """As a table's cell, in which only a float is known to be inexact."""
    if answer is None or answer.value is None:
        return None
    return blurred(answer.value) if answer.error else answer.value


def _column(
    subject: Subject, key: str, labels: Mapping[str, str], answers: Sequence[Answer]
) -> Column:
    if not answers:
        answers = [subject.answer(key) or Answer(key, None)]
    label = labels.get(key) or shared_label((each.label for each in answers), key)
    return Column(key, label, answers[0].kind)


def shared_label(labels: Iterable[str], key: str) -> str:
    """One label for all: "At least … successes". Where they have too little in common, the key."""
    first, *others = [label.split() for label in dict.fromkeys(labels)]
    words = []
    for place, word in enumerate(first):
        theirs = {other[place] for other in others if len(other) == len(first)} | {word}
        longest = max(theirs, key=len)
        is_plural = all(longest in (each, f"{each}s", f"{each}es") for each in theirs)
        words.append(longest if is_plural else "…")
    if any(len(other) != len(first) for other in others) or set(words) == {"…"}:
        return key.replace("_", " ").capitalize()
    return " ".join(words)


def in_sentence(label: str) -> str:
    return label.lower() if label[1:] == label[1:].lower() else label


def check_aim(subject: Subject, aim: Aim) -> None:
    if not subject.display.vary:
        raise Invalid("Say what to vary in order to reach this, as in dice:1..20.", field="aim")
    answer = subject.answer(subject.of)
    if answer and answer.kind is Kind.CHANCE and not 0 <= aim.number <= 1:
        raise Invalid(
            f"A chance lies between 0% and 100%, and {quoted(aim.text)} does not.",
            field="aim",
            suggestions=[f"{aim}%"] if 1 < aim.number <= 100 else [],
        )
    axis = Axis.of(subject, subject.display.vary[0].cut_to(2))
    if not (axis.is_whole or axis.is_scale):
        label = axis.setting.label
        raise Invalid(f"An aim finds a number, and {quoted(label)} is not one.", field="aim")


def _reaches(value: Number, aim: Aim) -> bool:
    return value >= float(aim.number) if isinstance(value, float) else value >= aim.number


def _found(label: str, axis: Axis, text: str) -> Answer:
    if isinstance(axis.setting.parameter, Chance):
        return Answer(label, read_fraction(text))
    if not _WHOLE.fullmatch(text):
        raise Invalid(f"An aim finds a number, and {quoted(text)} is not one.", field="aim")
    return Answer(label, int(text), Kind.NUMBER)


def aimed(subject: Subject, aim: Aim) -> Answer:
    """The first value of the first variation that is enough. The second stays where it is."""
    variation = subject.display.vary[0]
    axis, of = Axis.of(subject, variation.within_limit()), subject.of
    label = f"{axis.setting.label} for {aim}"
    for place, text in enumerate(axis.texts):
        try:
            value = value_of(attempt(lambda: neighbour(subject, [axis], [text]).answer(of)))  # noqa: B023
        except Refusal:
            raise too_large([variation], cut_to([variation], place // 2)) from None
        if value is not None and _reaches(value, aim):
            return _found(label, axis, text)
    return Answer(f"{label}, among {axis.texts[0]} to {axis.texts[-1]}", None, Kind.NUMBER)
