"""Inputs: `@name` in any parameter stands for the number that the query gives as `name`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from calculators.calculator import Calculator
from calculators.engine import limits
from calculators.engine.refusal import Invalid, Refusal, blame
from calculators.forms.parameters import Many, Parameter, Whole
from calculators.forms.query import Query
from calculators.notation.typed import tidy
from oddsweb.answering.display import YIELDING, display_parameters
from oddsweb.answering.placeholders import fill, is_always_member, names_in, read_back

Parameters: TypeAlias = Mapping[str, Parameter[Any]]


class NumberInput(Whole):
    def __init__(self, label: str) -> None:
        super().__init__(label, least=-limits.NUMBER.most, most=limits.NUMBER, start=1)


class SetInput(Many[int]):
    """An input that stands only between braces, where it may be several numbers."""

    def __init__(self, label: str) -> None:
        super().__init__(label, item=NumberInput(label), most=limits.MEMBERS)


def all_parameters(calculator: Calculator[Any]) -> dict[str, Parameter[Any]]:
    return {**calculator.form.parameters(), **display_parameters(calculator)}


def find_inputs(calculator: Calculator[Any], query: Query) -> dict[str, Parameter[Any]]:
    """The control for each input that the query's parameters use, in order of first use.

    An `@` in a text that can be read as it is, such as a unit's name, is only an input once the
    query gives it a value.
    """
    parameters = all_parameters(calculator)
    texts = [*_texts_with_at(parameters, query)]
    if not texts:
        return {}
    given = query.keys() - (parameters.keys() - set(YIELDING)) - calculator.form.parameters().keys()
    names: dict[str, None] = {}
    for parameter, text in texts:
        used = names_in(text)
        if not given.issuperset(used) and _can_read(parameter, text):
            used = [name for name in used if name in given]
        names |= dict.fromkeys(used)
    return {name: _control(name, [text for _, text in texts]) for name in names}


def names_left_as_text(calculator: Calculator[Any], query: Query, inputs: Parameters) -> list[str]:
    """Each `@name` that would be an input if the query gave it a value."""
    parameters = all_parameters(calculator)
    texts = _texts_with_at(calculator.form.parameters(), query)
    names = dict.fromkeys(name for _, text in texts for name in names_in(text))
    return [name for name in names if name not in inputs and name not in parameters]


def _texts_with_at(parameters: Parameters, query: Query) -> Iterator[tuple[Parameter[Any], str]]:
    for name, parameter in parameters.items():
        for text in query.get(name, ())[: limits.INPUTS.most]:
            if "@" in text or "＠" in text:
                with suppress(Refusal):  # the form will say what is wrong with it
                    yield parameter, tidy(text)


def _can_read(parameter: Parameter[Any], text: str) -> bool:
    try:
        parameter.read_texts([text])
    except Refusal:
        return False
    return True


def _control(name: str, texts: Sequence[str]) -> Parameter[Any]:
    label = name.replace("_", " ").capitalize() if len(name) > 1 else name
    if all(is_always_member(name, text) for text in texts):
        return SetInput(label)
    return NumberInput(label)


def read_values(inputs: Parameters, query: Query) -> tuple[dict[str, list[str]], list[Refusal]]:
    """Each input's canonical value, and what is wrong with those that have none."""
    if len(inputs) > limits.INPUTS.most:
        return {}, [limits.INPUTS.refusal()]
    values: dict[str, list[str]] = {}
    refusals: list[Refusal] = []
    for name, control in inputs.items():
        try:
            numbers = control.write_all(control.read_texts(query.get(name, ())))
        except Refusal as refusal:
            refusal.field = name
            refusals.append(refusal)
            continue
        if numbers:
            values[name] = numbers
        else:
            refusals.append(Invalid(f"Give @{name} a number.", field=name))
    return values, refusals


def filled_in(calculator: Calculator[Any], query: Query, values: Query) -> dict[str, Sequence[str]]:
    """The same question with no inputs. Raises `Refusal`."""
    filled = {name: texts for name, texts in query.items() if name not in values}
    if not values:
        return filled
    for name, parameter in all_parameters(calculator).items():
        if name in filled and uses_inputs(filled[name], values):
            texts = []
            for index, text in enumerate(filled[name]):
                with blame(name, index if parameter.is_list else None):
                    texts.append(fill(tidy(text), values))
            filled[name] = texts
    return filled


def uses_inputs(texts: Sequence[str], inputs: Mapping[str, object]) -> bool:
    if not inputs:
        return False
    return any(name in inputs for text in texts for name in names_in(text.replace("＠", "@")))


def with_inputs_kept(
    parameters: Parameters, canonical: Query, query: Query, values: Query
) -> Query:
    """The canonical query, but with each text that uses an input as it was typed."""
    kept = {}
    for name in parameters:
        if name in values:
            continue
        if uses_inputs(query.get(name, ()), values):
            kept[name] = _without_last_blanks([tidy(text) for text in query[name]])
        elif name in canonical:
            kept[name] = [*canonical[name]]
    return kept


def _without_last_blanks(texts: list[str]) -> list[str]:
    while not texts[-1]:
        texts.pop()
    return texts


def without_unused(query: Query, inputs: Mapping[str, object]) -> dict[str, Sequence[str]]:
    """Drop the values of those `inputs` that no text uses any longer."""
    if not inputs:
        return dict(query)
    used = {name for texts in query.values() for text in texts for name in names_in(text)}
    return {name: texts for name, texts in query.items() if name in used or name not in inputs}


def with_inputs_of(calculator: Calculator[Any], template: Query, plain: Query) -> Query | None:
    """`plain`, written with the inputs of `template`. None if no values of them give it."""
    inputs = find_inputs(calculator, template)
    parameters = all_parameters(calculator)
    templated = {
        name: texts
        for name, texts in template.items()
        if name in parameters and uses_inputs(texts, inputs)
    }
    asked = {name: plain.get(name) or parameters[name].default for name in templated}
    values = _values_between(templated, asked, [*inputs])
    if values is None:
        return None
    try:
        refilled = filled_in(calculator, templated, values)
    except Refusal:
        return None
    if all(_are_alike(parameters[name], refilled[name], asked[name]) for name in templated):
        return {**plain, **templated, **values}
    return None


def _values_between(templated: Query, asked: Query, names: Sequence[str]) -> Query | None:
    values: dict[str, list[str]] = {}
    for name, templates in templated.items():
        if len(templates) != len(asked[name]):
            return None
        for template, text in zip(templates, asked[name], strict=True):
            found = read_back(template, text, names)
            if found is None:
                return None
            values |= dict(found)
    return {name: values[name] for name in names}


def _are_alike(parameter: Parameter[Any], texts: Sequence[str], others: Sequence[str]) -> bool:
    return [*texts] == [*others] or parameter.respelled(texts) == parameter.respelled(others)
