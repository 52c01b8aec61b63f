"""Carries a wording over to a new link, and says what it cannot carry."""

from collections.abc import Iterator

from calculators import registry
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.words import listed
from oddsweb.answering.asking import Result
from oddsweb.answering.inputs import with_inputs_of
from oddsweb.answering.naming import texts_of
from oddsweb.answering.placeholders import fill, names_in
from oddsweb.presets.admin.draft import Draft
from oddsweb.presets.admin.figures import figures_of
from oddsweb.presets.admin.freshness import digest
from oddsweb.presets.blanks import BEST, BLANK
from oddsweb.presets.models import Preset
from oddsweb.presets.pasting import pasted
from oddsweb.presets.questions import answered
from oddsweb.presets.wording import PresetControl, Wording


class Relinked(Record):
    draft: Draft
    warnings: list[str]  # to be confirmed before the draft is taken
    source: Preset | None = None  # whose address was pasted

    @property
    def token(self) -> str:
        """A confirmation carries this, so that it holds only for what was read."""
        return digest([self.draft.link, self.warnings])

    def is_confirmed_by(self, token: object) -> bool:
        return not self.warnings or token == self.token


def relinked(old: Draft, link: str) -> Relinked:
    """A draft with no words of its own takes those of a pasted preset."""
    result, source = pasted(link)
    borrowed = Draft.of(source).worded(dials=()) if source else Draft()
    if not _is_for(old, result):
        warnings = []
        if old.has_words:
            warnings.append(
                f"This link is to another calculator, {result.calculator.title}, "
                f"so all the wording would go: {listed(list(_contents(old.wording)))}."
            )
        if not source:
            return Relinked(Draft(link=result.permalink), warnings)
        carried = _carried_over(borrowed, result)
        return Relinked(carried.draft, warnings + carried.warnings, source)
    if source and not old.has_words:
        old = borrowed.worded(dials=old.wording.dials)
    if source or not result.inputs:
        result = _with_inputs_kept(old, result)
    carried = _carried_over(old, result)
    draft = carried.draft
    new_inputs = draft.inputs.keys() - old.controls.keys()
    extra = [control for control in borrowed.wording.controls if control.name in new_inputs]
    return Relinked(
        draft.with_controls([*draft.wording.controls, *extra]), carried.warnings, source
    )


def trimmed(draft: Draft, written_for: Draft) -> Relinked:
    """A draft without the words that were written for another link and do not fit its own."""
    result = draft.answered()
    if _is_for(written_for, result):
        return _carried_over(Draft(link=written_for.link, wording=draft.wording), result)
    return _carried_over(draft, result)


def _carried_over(old: Draft, result: Result) -> Relinked:
    """As much of a wording as fits another question on the same calculator."""
    new, warnings = Draft(link=result.permalink, wording=old.wording), list[str]()
    new = _without_lost_controls(old, new, warnings)
    new = _without_lost_figures(new, result, warnings)
    new = _without_outdated_phrases(old, new, warnings)
    if new.has_words and not old.saved.describes(result.question_query):
        warnings += _other_changes(old, new)
    return Relinked(new, warnings)


def _is_for(draft: Draft, result: Result) -> bool:
    name = draft.link.removeprefix("/").partition("/")[0]
    return name in registry.NAMES and name == result.calculator.name


def _contents(wording: Wording) -> Iterator[str]:
    if wording.sentence:
        yield f"the sentence “{wording.sentence}”"
    yield from (f"the control {quoted(each.label or each.name)}" for each in wording.controls)
    yield from (f"the answer {quoted(each.label or each.key)}" for each in wording.answers)
    yield from (f"the table {quoted(each.title or each.key)}" for each in wording.tables)
    yield from (f"the words {quoted(phrase)}" for phrase in wording.phrases.values())


def _with_inputs_kept(old: Draft, result: Result) -> Result:
    """Puts the old inputs back into each parameter that has only been given other numbers."""
    if old.inputs.keys() <= result.inputs.keys():
        return result
    template = {name: old.query[name] for name in old.inputs if name in old.query}
    kept = None
    for parameter in dict.fromkeys(each for uses in old.inputs.values() for each in uses):
        wider = {**template, parameter: old.query[parameter]}
        if found := with_inputs_of(result.calculator, wider, result.filled_query):
            template, kept = wider, found
    if kept is None:
        return result
    return answered(result.calculator.name, {**kept, **result.display_query})


def _without_lost_controls(old: Draft, new: Draft, warnings: list[str]) -> Draft:
    lost = {name for name, control in old.controls.items() if not _has_place(control, new)}
    for name in old.controls:
        label = quoted(old.label_of(name))
        before, after = old.inputs.get(name, []), new.inputs.get(name, [])
        if name in lost:
            warnings.append(f"The control {label} would go: the new question has no place for it.")
        elif fewer := [each for each in before if after.count(each) < before.count(each)]:
            places = listed(
                [quoted(str(old.parameters[each].label)) for each in dict.fromkeys(fewer)]
            )
            warnings.append(f"The control {label} would no longer set its number in {places}.")
    new = new.with_controls(each for each in new.wording.controls if each.name not in lost)
    gone = {f"@{name}" for name in lost} | {old.label_of(name).lower() for name in lost}
    gone -= {BEST, *(new.label_of(name).lower() for name in new.controls)}

    def unless_it_quotes_one(text: str) -> str:
        if not any(blank[1].strip().lower() in gone for blank in BLANK.finditer(text)):
            return text
        warnings.append(f"The words “{text}” would go, as they quote that control.")
        return ""

    return new.with_texts(unless_it_quotes_one)


def _has_place(control: PresetControl, draft: Draft) -> bool:
    if control.entry:
        texts = texts_of(draft.calculator, draft.query, control.parameter)
        chosen = texts[control.entry - 1] if control.entry <= len(texts) else ""
        return chosen in [option.value for option in control.options]
    in_buttons = [
        name
        for other in draft.wording.controls
        if other.entry and _has_place(other, draft)
        for option in other.options
        for name in names_in(option.value)
    ]
    return control.name in (*draft.parameters, *draft.inputs, *in_buttons)


def _without_lost_figures(draft: Draft, result: Result, warnings: list[str]) -> Draft:
    wording, offered = draft.wording, figures_of(result).answers
    answers = tuple(each for each in wording.answers if each.key in offered)
    tables = tuple(each for each in wording.tables if each.key in result.report.tables)
    lost = Wording(
        answers=tuple(each for each in wording.answers if each not in answers),
        tables=tuple(each for each in wording.tables if each not in tables),
    )
    warnings += [f"The new question lacks {what}, which would go." for what in _contents(lost)]
    if wording.sentence and answers[:1] != wording.answers[:1]:
        warnings.append(f"The sentence “{wording.sentence}” would go with the figure it follows.")
        draft = draft.worded(sentence="")
    return draft.worded(answers=answers, tables=tables)


def _without_outdated_phrases(old: Draft, new: Draft, warnings: list[str]) -> Draft:
    phrases = {}
    for name, phrase in new.wording.phrases.items():
        if name in new.controls or old.query.get(name) == new.query.get(name):
            phrases[name] = phrase
        else:
            warnings.append(f"The words “{phrase}” would go, as they stand for the old formula.")
    return new.worded(phrases=phrases)


def _other_changes(old: Draft, new: Draft) -> list[str]:
    """What no control shows, and so may have made the words untrue."""
    warnings = []
    for name, parameter in new.parameters.items():
        texts = [texts_of(each.calculator, each.query, name) for each in (old, new)]
        before, after = fill("; ".join(texts[0]), old.query), fill("; ".join(texts[1]), new.query)
        if texts[0] != texts[1] and before != after and name not in new.saved.controls:
            warnings.append(
                f"“{parameter.label}” would change from {_in_quotes(before)} to "
                f"{_in_quotes(after)}. Check that the words are still true."
            )
    return warnings


def _in_quotes(text: str) -> str:
    return f"“{text}”" if text else "nothing"
