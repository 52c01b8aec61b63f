"""What a page offers to vary or repeat, and the values that it starts from."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from math import ceil

from calculators.engine.budget import afresh, spent
from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.parameters import Chance, Whole
from calculators.forms.query import Query
from calculators.record import replace
from calculators.report import Changes, Kind
from oddsweb.answering.asking import Result
from oddsweb.answering.inputs import all_parameters
from oddsweb.answering.naming import Place, name_for, named
from oddsweb.answering.placeholders import fill, names_in
from oddsweb.answering.ranges import Range, read_variation
from oddsweb.answering.settings import Setting, Spot, spots
from oddsweb.answering.subject import Subject
from oddsweb.answering.sweeping import attempt, cells_that_fit

_USUAL_TRIES = 3
_FEW = 12  # values, which a phone can show side by side
_MOST_SPOTS = 60


def common_settings(subjects: Sequence[Subject]) -> dict[str, Setting]:
    first, *others = subjects
    return {
        each.name: each
        for each in first.offered
        if all(each.name in other.settings for other in others)
    }


def common_spots(subjects: Sequence[Subject]) -> dict[str, Spot]:
    """The numbers in texts that all the questions share, each under a key for a menu."""
    first, *others = subjects

    def is_shared(setting: Setting) -> bool:
        theirs = [other.settings.get(setting.name) for other in others]
        return all(each and [*each.texts] == [*setting.texts] for each in theirs)

    shared = [spot for spot in first.spots if is_shared(spot.setting)][:_MOST_SPOTS]
    return {f"{spot.setting.name}.{spot.entry}.{spot.start}": spot for spot in shared}


def moves_the_answer(subject: Subject, name: str) -> bool:
    """False for a stepper that is idle, as the race's Sides is beside a roll. In doubt, True."""
    number, now = subject.settings[name].number or 0, subject.answer(subject.of)
    try:
        then = afresh(lambda: subject.with_settings({name: [str(number + 3)]}).answer(subject.of))
    except Refusal:
        return True
    return not (now and then) or now.value != then.value


def affordable_cells(subjects: Sequence[Subject]) -> int:
    """Call this before any further question, while all that is spent is the price of one cell."""
    attempt(lambda: [[*each.report.answers.values()] for each in subjects])
    return cells_that_fit(spent(), start=2 * spent(), share=1)  # one more is asked as a trial


def first_values(control: Setting | Spot, most: int) -> str:
    """The likeliest spelling for `vary`. A range is thinned out to `most` values, or to 2."""
    usual = usual_values(control)[0]
    most = max(2, most)
    with suppress(Refusal):  # a text that is no range is left for the form to judge
        values = read_variation(f"values:{usual}").values
        if isinstance(values, Range) and values.count > most:
            return str(values.thinned_to(most))
    return usual


def usual_values(control: Setting | Spot) -> list[str]:
    """Spellings for `vary`, the likeliest first."""
    if isinstance(control, Spot):
        is_target = re.match(r"\++(,|$)", control.text[control.end :]) and control.number <= 6
        return ["2..6"] if is_target else _ranges(control.number, min(1, control.number), None)
    item = control.item
    if control.choices:
        return ["|".join(control.choices)]
    if isinstance(item, Chance):
        return ["10%..90% by 10%", "5%..95% by 5%"]
    if not isinstance(item, Whole):
        return ["|".join(control.texts) or "0|1"]
    number = item.start if control.number is None else control.number
    if item.stride > 1:
        last = min(max(2 * number, 12 * item.stride), item.most.most)
        return [f"{item.least}..{last} by {item.stride * ceil(last / 24 / item.stride)}"]
    least = item.least if item.least >= -_FEW else min(0 if control.is_input else 1, number)
    if least == 0 and number > 1:
        least = 1
    return _ranges(number, least, item.most.most)


def _ranges(number: int, least: int, most: int | None) -> list[str]:
    def within(first: int, last: int, step: int = 1) -> str:
        first, last = max(first, least), last if most is None else min(last, most)
        return f"{first}..{last}" + (f" by {step}" if step > 1 else "")

    near = within(number - 3, number + 3)
    if number <= _FEW:
        usual = within(least, max(min(2 * number, number + 6), least + 5))
        return [*dict.fromkeys([usual, near, within(least, 20), within(least, 50)])]
    step = next(s for n in range(16) for s in (10**n, 2 * 10**n, 5 * 10**n) if 10 * s >= number)
    return [*dict.fromkeys([within(number % step or step, 2 * number, step), near])]


def usual_repeat(subject: Subject) -> Changes:
    answer = subject.answer(subject.of)
    if answer and answer.kind is Kind.CHANCE:
        return {"tries": _USUAL_TRIES}
    values = subject.value.distribution if subject.value else None
    if values is None:
        raise Invalid("This question has no chance or value to repeat.", field="reach")
    reach = max(2, ceil(_USUAL_TRIES * float(values.unreduced_mean())))
    changes: dict[str, str | int] = {"tries": _USUAL_TRIES, "reach": reach}
    if (key := subject.value_key) and key != subject.of and key in subject.own_keys:
        changes["of"] = key  # or the menu would name one answer while another adds up
    return changes


def free_name(spot: Spot, subjects: Sequence[Subject], taken: Collection[str]) -> str:
    """For the input that a number is to become."""
    used = {*taken}
    for subject in subjects:
        used |= {*all_parameters(subject.calculator), *subject.settings}
    return name_for(_words_for(spot), lambda name: name not in used)


def _words_for(spot: Spot) -> str:
    if re.match(r"d[\d%]", spot.text[spot.end :]):
        return "dice"
    if re.search(r"(?<![a-z])d$", spot.text[: spot.start]):
        return "sides"
    words = " ".join(re.findall(r"[^\W\d]+", spot.clause_with(" ")))
    if len(words) == 1:  # the T of T4 would be a poor name for an axis
        return f"{spot.setting.name} {words}"
    return words or f"{spot.setting.name} {spot.entry + 1}"


def is_named_by_menu(result: Result, name: str) -> bool:
    """Whether an input is as `free_name` would have made it. A preset's or a titled page's stay."""
    if name not in result.inputs or result.game or result.display.title:
        return False
    uses = [
        (parameter, entry)
        for parameter, texts in result.query.items()
        for entry, text in enumerate(texts)
        if name in names_in(text)
    ]
    if len(uses) != 1:
        return False
    (parameter, entry), subject = uses[0], result.subject
    texts = [
        fill(text, {n: subject.query[n] for n in result.inputs}) for text in result.query[parameter]
    ]
    setting = subject.settings.get(parameter)
    found = spots(replace(setting, texts=texts)) if setting else ()
    stems = {name_for(_words_for(spot), lambda _: True) for spot in found if spot.entry == entry}
    return not stems.isdisjoint({name, re.sub(r"_?\d+$", "", name)})


def with_spot_named(subject: Subject, query: Query, spot: Spot, name: str) -> Query:
    name_of, entry = spot.setting.name, spot.entry
    try:
        return named(subject.calculator, query, Place(name_of, entry, spot.start, spot.end), name)
    except Invalid:  # a minus sign may be part of the number
        place = Place(name_of, entry, spot.start - 1, spot.end)
        return named(subject.calculator, query, place, name)
