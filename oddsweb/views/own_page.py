"""`/own/?q=LINK`: names the numbers of a question, which makes its link a small calculator."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculators import registry
from calculators.calculator import Calculator
from calculators.engine.budget import budget
from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.query import Query, changed, link
from calculators.record import Record, astuple
from oddsweb.answering.asking import Refusals, read, with_opening
from oddsweb.answering.inputs import all_parameters, find_inputs
from oddsweb.answering.naming import Part, Place, name_for, named, parts_of, texts_of, unnamed
from oddsweb.presets.questions import read_link


class Line(Record):
    label: str
    parts: list[tuple[Part, str]]  # each with the key of its place, if it can be named


@require_safe
def own_page(request: HttpRequest) -> HttpResponse:
    with budget():
        try:
            name, query = read_link(request.GET.get("q", ""))
            calculator = registry.calculator(name)
            query = with_opening(calculator, query)
            read(calculator, query)
        except ValidationError as error:
            return _refused(request, error.messages)
        except Refusals as refused:
            return _refused(request, [each.message for each in refused.refusals])
        problems = []
        try:
            if request.GET.keys() - {"q"}:
                return _edited(calculator, query, request.GET)
        except Refusal as refusal:
            problems = [refusal.message]
        context = {
            "link": link(f"/{name}/", query),
            "title": request.GET.get("title", "".join(query.get("title", []))),
            "lines": [*_lines(calculator, query)],
            "inputs": [*find_inputs(calculator, query)],
            "typed": request.GET,
            "problems": problems,
        }
    return render(request, "own_page.html", context, status=422 if problems else 200)


def _refused(request: HttpRequest, problems: list[str]) -> HttpResponse:
    return render(request, "own_page.html", {"problems": problems}, status=422)


def _edited(calculator: Calculator[Any], query: Query, form: QueryDict) -> HttpResponse:
    label, places = str(form.get("label", "")).strip(), form.getlist("place")
    if form.get("unname") in find_inputs(calculator, query):
        query = unnamed(calculator, query, str(form["unname"]))
    elif places or label:
        query = _with_input(calculator, query, places, label)
    query = changed(query, {"title": str(form.get("title", "")).strip() or None})
    try:
        read(calculator, query)
    except Refusals as refused:
        raise refused.refusals[0] from refused
    address = link(f"/{calculator.name}/", query)
    return HttpResponseRedirect(address if "open" in form else link("/own/", {"q": [address]}))


def _with_input(calculator: Calculator[Any], query: Query, keys: list[str], label: str) -> Query:
    if not (keys and label):
        raise Invalid("Tap a number, and give it a name.")
    known = {
        _key(part.place): part.place
        for line in _lines(calculator, query)
        for part, _ in line.parts
        if part.place
    }
    if not known.keys() >= set(keys):
        raise Invalid("That number is no longer in the question.")
    name = name_for(label, lambda name: name not in all_parameters(calculator))
    # From the end, so that naming one number does not move those still to be named.
    for place in sorted({known[key] for key in keys}, key=astuple, reverse=True):
        query = named(calculator, query, place, name)
    return query


def _lines(calculator: Calculator[Any], query: Query) -> Iterator[Line]:
    inputs = find_inputs(calculator, query)
    for name, parameter in calculator.form.parameters().items():
        if name in inputs or (parameter.fold and name not in query):
            continue
        for entry, _ in enumerate(texts_of(calculator, query, name)):
            parts = parts_of(calculator, query, name, entry)
            if any(part.place or part.input for part in parts):
                yield Line(str(parameter.label), [(part, _key(part.place)) for part in parts])


def _key(place: Place | None) -> str:
    return ".".join(map(str, astuple(place))) if place else ""
