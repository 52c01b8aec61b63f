"""A preset's wording as JSON, and whether it fits the preset's question."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import ValidationError

from calculators.forms.parameters import Many, Parameter, Whole
from calculators.notation.typed import quoted
from calculators.words import listed
from oddsweb.asking import Result
from oddsweb.page.dials import NUMBER, Dial
from oddsweb.page.frame import BLANK, Wording
from oddsweb.presets.entries import Entry
from oddsweb.presets.questions import answered

LONGEST_LABEL = 100
LONGEST_SENTENCE = 300
MOST_OPTIONS = 8


def read_wording(entry: Entry) -> Wording:
    return Wording(
        [_read_dial(each) for each in entry.entries("controls", "control")],
        _read_pairs(entry.entries("answers", "answer"), "key", "label"),
        _read_pairs(entry.entries("tables", "table"), "key", "title"),
        entry.text("sentence"),
    )


def _read_dial(entry: Entry) -> Dial:
    return Dial(
        entry.text("parameter", needed=True),
        entry.text("label"),
        entry.whole("entry", least=1),
        entry.whole("number", least=1),
        entry.whole("least"),
        entry.whole("most"),
        _read_pairs(entry.entries("options", "option"), "label", "value"),
    )


def _read_pairs(entries: Iterable[Entry], first: str, second: str) -> dict[str, str]:
    pairs = {}
    for entry in entries:
        key = entry.text(first, needed=True)
        if key in pairs:
            entry.refuse(f"{quoted(key)} comes twice.")
        pairs[key] = entry.text(second)
    return pairs


def write_wording(wording: Wording) -> dict[str, Any]:
    """Whatever has an order is a list, since PostgreSQL and many JSON tools sort keys."""
    controls = [
        _present(asdict(dial) | {"options": _write_pairs(dial.options, "label", "value")})
        for dial in wording.controls
    ]
    return _present(
        {
            "sentence": wording.sentence,
            "controls": controls,
            "answers": _write_pairs(wording.answers, "key", "label"),
            "tables": _write_pairs(wording.tables, "key", "title"),
        }
    )


def _write_pairs(pairs: Mapping[str, str], first: str, second: str) -> list[dict[str, Any]]:
    return [_present({first: key, second: text}) for key, text in pairs.items()]


def _present(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in (None, "", [])}


def fitted(wording: Wording, result: Result) -> Wording:
    """`wording`, with its buttons' values respelled. Raises `ValidationError` at any misfit."""
    parameters = result.calculator.form.parameters()
    _check_known("parameter", [dial.parameter for dial in wording.controls], parameters)
    _check_known("answer", wording.answers, result.report.answers)
    _check_known("table", wording.tables, result.report.tables)
    controls = [_fitted_dial(dial, parameters[dial.parameter], result) for dial in wording.controls]
    wording = replace(wording, controls=controls)
    _check_overlaps(wording)
    _check_dials(wording, result)
    _check_texts(wording, result)
    return wording


def _check_known(noun: str, keys: Iterable[str], known: Mapping[str, object]) -> None:
    for key in keys:
        if key not in known:
            message = f"This question has no {noun} {quoted(key)}, only {listed([*known])}."
            raise ValidationError(message)


def is_whole(parameter: Parameter[Any]) -> bool:
    return isinstance(parameter.item if isinstance(parameter, Many) else parameter, Whole)


def _fitted_dial(dial: Dial, parameter: Parameter[Any], result: Result) -> Dial:
    if dial.is_plain:
        return dial
    texts = result.question_query.get(dial.parameter, parameter.default) or [""]
    text = texts[dial.index] if dial.index < len(texts) else None
    fault = ""
    if not dial.label:
        fault = "needs a label"
    elif text is None or (dial.number or 0) > len(NUMBER.findall(text)):
        fault = "stands for something that is not in this question"
    elif not (dial.number or dial.options or is_whole(parameter)):
        fault = "is not a whole number, so it needs buttons"
    elif dial.most is not None and dial.most <= (dial.least or 0):
        fault = "must stop higher than it starts"
    elif len(dial.options) > MOST_OPTIONS:
        fault = f"can have at most {MOST_OPTIONS} buttons"
    if fault:
        raise ValidationError(f"The control {quoted(dial.label or str(parameter.label))} {fault}.")
    if dial.number:
        return dial
    return replace(dial, options={k: _respelled(parameter, v) for k, v in dial.options.items()})


def _respelled(parameter: Parameter[Any], text: str) -> str:
    texts = parameter.respelled([text])
    return texts[0] if len(texts) == 1 else text


def _check_overlaps(wording: Wording) -> None:
    for place, dial in enumerate(wording.controls):
        for other in wording.controls[:place]:
            is_apart = (
                dial.parameter != other.parameter
                or (dial.index != other.index and not (dial.is_plain or other.is_plain))
                or (dial.number and other.number and dial.number != other.number)
            )
            if not is_apart:
                names = listed([quoted(each.label or each.parameter) for each in (other, dial)])
                raise ValidationError(f"The controls {names} set the same thing. Keep one.")


def _check_dials(wording: Wording, result: Result) -> None:
    saved = result.question_query
    dials = wording.dials(result.calculator, saved)
    values = dials.read(saved)
    if values is None:
        raise ValidationError(
            "The controls cannot show the saved question. Buttons must include its value, "
            "and controls with the same label must start at the same value."
        )
    for dial in dials.inputs.values():
        for label, value in dial.options.items():
            pressed = {**values, dial.label: value}
            try:
                other = answered(result.calculator.name, {**saved, **dials.write(pressed)})
            except ValidationError as error:
                message = f"The button {quoted(label)} does not work. {' '.join(error.messages)}"
                raise ValidationError(message) from error
            if dials.read(other.question_query) != pressed:
                raise ValidationError(f"The button {quoted(label)} needs a whole number.")


def _check_texts(wording: Wording, result: Result) -> None:
    labels = [*wording.answers.values(), *wording.tables.values()]
    fixed = [text for dial in wording.controls for text in (dial.label, *dial.options)]
    lengths = dict.fromkeys(labels + fixed, LONGEST_LABEL) | {wording.sentence: LONGEST_SENTENCE}
    for text, longest in lengths.items():
        if len(text) > longest:
            raise ValidationError(f"{quoted(text)} is longer than {longest} characters.")
    known = wording.blanks(result, result.question_query) or {}
    for blank in BLANK.finditer("\n".join([wording.sentence, *labels])):
        if blank[1].strip().lower() not in known:
            names = listed([f"{{{label}}}" for label in known], "or")
            raise ValidationError(f"{quoted(blank[0])} names no control in view. Use {names}.")
