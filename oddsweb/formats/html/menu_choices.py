"""From what was picked in a result's menus to the parameters of its link.

The menus' fields are named `explore-…`, which no parameter or input can be. They never reach a
permalink, so they may change between releases.
"""

from collections.abc import Callable, Mapping, Sequence
from math import isqrt

from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.query import Query, changed, link, read_query, split_link
from calculators.record import Record
from oddsweb.answering.asking import Refusals, Result
from oddsweb.answering.comparing import results_of, subjects_of
from oddsweb.answering.naming import unnamed
from oddsweb.answering.offers import (
    affordable_cells,
    common_settings,
    common_spots,
    first_values,
    free_name,
    is_named_by_menu,
    moves_the_answer,
    usual_repeat,
    with_spot_named,
)
from oddsweb.answering.placeholders import fill
from oddsweb.answering.ranges import Variation
from oddsweb.answering.settings import Setting
from oddsweb.answering.subject import Subject

PREFIX = "explore-"
AXES = ("down", "across")
FIRST = "*"  # the control that is most likely wanted
NOTHING = "-"
_MOST_TRIED = 3
_PLAIN_FIELDS = ("title", "digits", "of", "best", "aim", "tries", "reach")


class Slip(Record):
    """Choices that were refused. The answer from before them stays."""

    typed: Mapping[str, str] = {}
    refusals: Sequence[Refusal] = ()


def asked_with_menus(ask: Callable[..., Result], query: Query) -> tuple[Result, Slip]:
    start, fields = starting_query(query), menu_fields(query)
    result = ask(start)
    if not fields:
        return result, Slip()
    try:
        chosen = ask(chosen_query(result, start, fields), earlier=result)
        if chosen.display.aim:
            chosen.report.answers["aim"]  # which may be too large
    except Refusals as refused:
        return result, Slip(fields, refused.refusals)
    except Refusal as refusal:
        return result, Slip(fields, [refusal])
    return chosen, Slip()


def menu_fields(query: Query) -> dict[str, str]:
    return {n.removeprefix(PREFIX): texts[-1] for n, texts in query.items() if n.startswith(PREFIX)}


def starting_query(query: Query) -> Query:
    """The result at which the menus were used."""
    rest = {name: texts for name, texts in query.items() if not name.startswith(PREFIX)}
    return {**read_query(menu_fields(query).get("from", "")), **rest}


def variations_of(result: Result) -> Sequence[Variation]:
    if result.calculator.can_be_explored:
        return result.display.vary
    return [*filter(None, [result.subject.question.vary])]


def chosen_query(result: Result, start: Query, fields: dict[str, str]) -> Query:
    """`start`, which `result` answers, with the choices in `fields`. Raises `Refusal`."""
    query = changed(start, {name: fields[name] for name in _PLAIN_FIELDS if name in fields})
    if "repeat" in fields:
        query = changed(query, usual_repeat(result.subject))
    if AXES[0] in fields:
        query = _with_variations(result, query, fields)
    if "repeat" in fields or fields.get(AXES[0]) == FIRST:
        query = changed(query, {"table": ""})  # so that the new table leads
    return query


def _with_variations(
    result: Result, query: Query, fields: dict[str, str]
) -> dict[str, Sequence[str]]:
    subjects = subjects_of(result)
    settings, spots = common_settings(subjects), common_spots(subjects)
    present = [_name(subjects, each) for each in variations_of(result)]
    picks = [fields.get(axis, "") for axis in AXES]
    most = affordable_cells(subjects)
    if picks[1] not in ("", NOTHING):
        most = isqrt(most)
    if picks[0] == FIRST:
        picks[0] = _first(subjects, settings, [*spots], can_try=most > 1)
    questions = [each.query for each in subjects]
    names = {pick: pick for pick in picks if pick in settings}
    # From the end of the text, so that naming one number does not move the other.
    for pick in sorted(spots.keys() & set(picks), key=lambda key: -spots[key].start):
        names[pick] = free_name(spots[pick], subjects, [*names.values()])
        questions = [
            with_spot_named(subject, question, spots[pick], names[pick])
            for subject, question in zip(subjects, questions, strict=True)
        ]
    variations = []
    for place, pick in enumerate(picks):
        if pick not in names:
            continue
        values = fields.get(f"{AXES[place]}-values", "").strip()
        if present[place : place + 1] != [pick] or not values:
            values = first_values(settings.get(pick) or spots[pick], most)
        variations.append(f"{names[pick]}:{values}")
    if spots.keys() & set(picks):
        query = _with_questions(result, query, questions)
    for name in {*present} - {*picks}:
        undone = _without_made_input(result, query, name)
        if undone != query:  # the texts that are varied may have used it too
            number = {name: settings[name].texts}
            variations = [fill(each, number) for each in variations]
        query = undone
    return _varying(result, query, variations)


def _varying(result: Result, query: Query, variations: Sequence[str]) -> dict[str, Sequence[str]]:
    if not variations and result.display.aim:
        query = changed(query, {"aim": ""})
    if not variations and result.display.table == "varied":
        query = changed(query, {"table": ""})
    return changed(query, {"vary": variations or ""})


def _name(subjects: Sequence[Subject], variation: Variation) -> str:
    found = (each.find_setting(variation.name) for each in subjects)
    return next(filter(None, found)).name


def _first(
    subjects: Sequence[Subject], settings: dict[str, Setting], spots: Sequence[str], can_try: bool
) -> str:
    in_view = [name for name, each in settings.items() if not each.is_folded]
    numbers = [name for name in in_view if settings[name].number is not None]
    inputs = [name for name in numbers if settings[name].is_input]
    others = [name for name, each in settings.items() if each.texts or each.choices]
    for name in [*dict.fromkeys([*inputs, *numbers])][:_MOST_TRIED]:
        if not can_try or any(moves_the_answer(each, name) for each in subjects):
            return name
    for name in (*inputs, *numbers, *spots, *others):
        return name
    if settings:
        raise Invalid("This question has no number or choice to vary.", field="vary")
    raise Invalid("These questions have no control in common.", field="vary")


def _with_questions(result: Result, query: Query, questions: Sequence[Query]) -> Query:
    if result.calculator.can_be_explored:
        return {**query, **questions[0]}
    old = [split_link(address) for address in result.subject.question.links]
    links = [link(path, {**was, **now}) for (path, was), now in zip(old, questions, strict=True)]
    return changed(query, {"q": links, "name": result.subject.question.names})


def _without_made_input(result: Result, query: Query, name: str) -> Query:
    """A text with an input has no editor, so one that was made only to be varied is undone."""
    results = results_of(result)
    if not all(is_named_by_menu(each, name) for each in results):
        return query
    if result.calculator.can_be_explored:
        return unnamed(result.calculator, query, name)
    places = [split_link(address) for address in query["q"] if address.strip()]
    links = [
        link(path, unnamed(each.calculator, question, name))
        for each, (path, question) in zip(results, places, strict=True)
    ]
    return changed(query, {"q": links})
