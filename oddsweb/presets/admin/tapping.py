"""The question as the admin shows it, with numbers to tap, and what each tap does to the draft."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Choice
from calculators.record import Record, astuple
from oddsweb.answering.naming import Part, Place, part_at, texts_of
from oddsweb.presets.admin import control_edits
from oddsweb.presets.admin.draft import Draft
from oddsweb.presets.admin.rows import Text


class Piece(Record):
    text: str
    place: str = ""  # of a number that can be tapped
    control: str = ""  # the name of the control that sets it, and then its label
    label: str = ""


class Line(Record):
    """One text of a parameter."""

    pieces: list[Piece]
    entry: int
    can_have_buttons: bool


class ParameterLines(Record):
    name: str
    label: str
    lines: list[Line]
    can_be_shown: bool
    is_rare: bool  # neither set by the link nor usually in view


class NamingForm(forms.Form):
    """Opens under the number that was tapped."""

    prefix = "naming"
    place = forms.CharField(required=False, widget=forms.HiddenInput)
    label = Text(widget=forms.TextInput({"autocomplete": "off"}))
    everywhere = forms.BooleanField(required=False)


class Naming:
    """What can be done with the number at one place."""

    def __init__(self, draft: Draft, key: str, data: Mapping[str, Any] | None = None) -> None:
        self.key, self.place = key, _read_place(key)
        try:
            self.part = part_at(draft.calculator, draft.query, self.place)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from refusal
        self.form = NamingForm(data, initial={"place": key})
        self.others = len(control_edits.alike(draft, self.part))
        self.sharers = [(n, draft.label_of(n)) for n in control_edits.sharers(draft, self.part)]


def question_lines(draft: Draft) -> Iterator[ParameterLines]:
    formulas = draft.saved.formulas
    for name, parameter in draft.parameters.items():
        count = len(texts_of(draft.calculator, draft.query, name))
        lines = [_line(draft, name, entry) for entry in range(count)]
        is_in_view = name in draft.controls
        is_rare = not (is_in_view or name in draft.query or (lines and not parameter.fold))
        can_be_shown = not (is_in_view or name in formulas)
        yield ParameterLines(name, str(parameter.label), lines, can_be_shown, is_rare)


def edited(draft: Draft, edit: str, data: Mapping[str, Any]) -> Draft:
    """Carries out what a button of the editor asks for: a verb, then what it applies to."""
    form = NamingForm(data)
    if not form.is_valid():
        raise ValidationError([str(fault) for each in form.errors.values() for fault in each])
    typed = form.cleaned_data
    try:
        match edit.split():
            case ["name"]:
                place, everywhere = _read_place(typed["place"]), typed["everywhere"]
                return control_edits.with_new_control(
                    draft, place, typed["label"], everywhere=everywhere
                )
            case ["share", name] if name in draft.controls:
                return control_edits.with_control_at(draft, _read_place(typed["place"]), name)
            case ["show", name] if name in draft.parameters:
                return control_edits.with_parameter(draft, name)
            case ["buttons", name, entry] if entry in _entries(draft, name):
                return control_edits.with_entry_buttons(draft, name, int(entry))
            case ["remove", name] if name in draft.controls:
                return control_edits.without_control(draft, name)
    except Refusal as refusal:
        raise ValidationError(refusal.message) from refusal
    return draft


def _entries(draft: Draft, name: str) -> list[str]:
    if name not in draft.parameters or not draft.parameters[name].is_list:
        return []
    return [str(entry) for entry, _ in enumerate(texts_of(draft.calculator, draft.query, name))]


def _line(draft: Draft, name: str, entry: int) -> Line:
    parameter = draft.parameters[name]
    parts = control_edits.parts_of(draft, name, entry)
    owner = control_edits.chooser_of(draft, name, entry)
    if name in draft.controls and (len(parts) == 1 and not parts[0].input):
        owner = draft.controls[name]
    if isinstance(parameter, Choice):
        parts = [Part(parameter.choices.get(parts[0].text, parts[0].text))]
    if owner:
        pieces = [Piece(parts[0].text, control=owner.name, label=draft.label_of(owner.name))]
    else:
        pieces = [_piece(draft, part) for part in parts]
    return Line(pieces, entry, parameter.is_list and not owner and name not in draft.controls)


def _piece(draft: Draft, part: Part) -> Piece:
    if part.input:
        value = ", ".join(draft.query.get(part.input, ()))
        return Piece(value, control=part.input, label=draft.label_of(part.input))
    if part.place:
        return Piece(part.text, place="-".join(map(str, astuple(part.place))))
    return Piece(part.text)


def _read_place(key: str) -> Place:
    parameter, *numbers = key.split("-")
    if len(numbers) != 3 or not all(number.isdecimal() for number in numbers):
        raise ValidationError("Tap a number in the question first.")
    return Place(parameter, *map(int, numbers))
