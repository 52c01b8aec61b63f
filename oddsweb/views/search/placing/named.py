"""Numbers that take the words just before or after them, which name a control.

No word or control is taken twice. That is what tells "4 attack 2 defence" from "attack 4 defence
2". The ways to do so are searched number by number, keeping only the best few.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from calculators.record import replace
from oddsweb.views.search.controls import Control, Kind, side_of
from oddsweb.views.search.placing.typed import DENIALS, Placing, Typed
from oddsweb.views.search.words import stem, whole_number

_BEAM = 12
_LONGEST_NAMING = 4  # words
_LINKS = ("of", "on", "is", "at", "to", "the", "a", "an")  # as in "a defence of 5"
_ONE_OF = ("a", "an", "with", "and")  # "a tank", "with evade"
_ROLLING = re.compile("(roll|throw)(ing|ed|n)?")
_VERBATIM = 1.2  # for a label typed just as it stands, which outweighs a game's main question
_AS_WELL = 0.1  # more than the order of the controls can account for
_EITHER_WAY = 1e-9  # two scores that differ by less are a tie
_TIE_BREAK = 1e-11  # which lists "3 tanks" before "tanks 3"


class _Naming(NamedTuple):
    control: Control
    value: str
    places: Sequence[int]  # of the number and its words
    fit: float


def with_named_numbers(typed: Typed, start: Placing) -> Placing:
    placings = [start]
    for place in range(len(typed.tokens)):
        namings = [*_namings(typed, place)]
        further = [
            _with(placing, naming, namings)
            for placing in placings
            for naming in namings
            if naming.control not in placing.values and placing.used.isdisjoint(naming.places)
        ]
        placings = sorted([*further, *placings], key=lambda each: -each.score)[:_BEAM]
    first, *others = placings
    if others and first.score - others[0].score < _EITHER_WAY:
        return replace(first, is_guess=first.is_guess or others[0].values != first.values)
    return first


def _with(placing: Placing, naming: _Naming, rivals: Sequence[_Naming]) -> Placing:
    """It is a guess if the same words fit another label as well: "attack" or "defence" dice?"""
    is_contested = any(
        each.places == naming.places
        and each.control.label != naming.control.label
        and abs(each.fit - naming.fit) < _AS_WELL
        for each in rivals
    )
    placed = placing.plus(naming.control, [naming.value], naming.places, naming.fit)
    return replace(placed, is_guess=placed.is_guess or is_contested)


def with_single_ones(typed: Typed, placing: Placing) -> Placing:
    """Takes "a tank" as one tank, and "no evade" as none."""
    for place, token in enumerate(typed.tokens):
        if token not in (*_ONE_OF, *DENIALS) or place in placing.used:
            continue
        fits = [
            (_fit(typed, control, place, run) - order / 1_000, control, run)
            for order, control in enumerate(typed.controls)
            if control.kind is Kind.NUMBER and control not in placing.values
            if control.force or not control.is_in_play
            for run in _runs(typed, place, 1, control)
            if placing.used.isdisjoint(run)
            and (token in DENIALS or not re.search("[a-z]{3}s$", typed.tokens[run[-1]]))
            and not all(typed.stems[other] in typed.topic for other in run)
        ]
        score, control, run = max(fits, key=lambda fit: fit[0], default=(0, None, []))
        if control and score > 0:
            value = "0" if token in DENIALS else "1"
            placing = placing.plus(control, [value], [place, *run], score / 2)
    return placing


def _namings(typed: Typed, place: int) -> Iterator[_Naming]:
    """Each control that the words beside this number name, with its value and those words."""
    token = typed.tokens[place]
    number = whole_number(token.removesuffix("s"))
    if number is None or place in typed.in_labels:
        return
    for order, control in enumerate(typed.controls):
        value = control.value_for(number)
        if value is None or control.kind is Kind.NUMBERS:
            continue
        if token.endswith("s") and not control.is_roll_needed:
            continue  # "hitting on 3s", but not "two 3s"
        quoted = typed.label_beside(control, place)
        for run in [*quoted, *_runs(typed, place, 1, control), *_runs(typed, place, -1, control)]:
            if score := _fit(typed, control, place, run):
                score += _VERBATIM * (run in quoted)
                # All else being equal, the first control: "3 tanks" are the attacker's.
                yield _Naming(control, value, [place, *run], score - order / 1_000)


def _runs(typed: Typed, place: int, step: int, control: Control) -> Iterator[list[int]]:
    """The runs of words, going one way from a number, that all belong to the control."""
    run: list[int] = []
    for other in range(place + step, place + step * (_LONGEST_NAMING + 1), step):
        if not 0 <= other < len(typed.tokens):
            return
        if typed.tokens[other].isdecimal() and other not in typed.in_labels:
            return
        if typed.stems[other] in control.words | control.context:
            run = [*run, other]
            yield run
        elif typed.tokens[other] not in _LINKS or (step > 0 and not run):
            return


def _fit(typed: Typed, control: Control, place: int, run: Sequence[int]) -> float:
    """How well these words name the control for the number at `place`. 0 if they do not."""
    words = {typed.stems[other] for other in run}
    share = max(len(words & naming) / len(naming) for naming in control.namings if naming)
    if not share or "other" in control.namings[0] - words:
        return 0  # "60 cards" are all of them, and not the "Other cards"
    if run[0] < place and all(_ROLLING.fullmatch(typed.tokens[other]) for other in run):
        return 0  # "rolling a 7" is not 7 rolls
    agreement = _agreement(typed, control, place, words)
    if agreement < 0 and (share < 1 or _has_twin(typed, control)):
        return 0
    slips = sum(typed.stems[other] != stem(typed.tokens[other]) for other in run)
    is_linked = abs(run[0] - place) > 1  # "stop at 3"
    return (
        2
        + share
        + 0.25 * (len(run) - control.is_folded)
        + 0.5 * agreement
        + 0.1 * is_linked
        - 0.7 * slips
        + _fit_of_spelling(typed, control, place)
        + _TIE_BREAK * (run[0] > place)
    )


def _agreement(typed: Typed, control: Control, place: int, words: Collection[str]) -> int:
    """1 if the number is on the control's side of the "vs", and -1 if it is on the other."""
    stands = typed.side_at(place)
    if not (stands and control.side) or side_of([*words]) is control.side:
        return 0  # words such as "their" count for more than the place
    if control.colour in words:
        return 0
    return 1 if stands is control.side else -1


def _fit_of_spelling(typed: Typed, control: Control, place: int) -> float:
    """A `+3` is usually a bonus, and a `3+` a roll that is needed."""
    token = typed.tokens[place]
    if token.startswith("+") and not control.is_bonus:
        return -1
    if control.is_roll_needed:
        return 0.4 if token.endswith(("+", "s")) or typed.before(place) == "on" else -0.2
    return -0.3 if token.endswith("+") else 0


def _has_twin(typed: Typed, control: Control) -> bool:
    """Whether it is one of a force, or its name would fit the other side as well."""
    twins = [each for each in typed.controls if each.label == control.label]
    return len(twins) > 1 or (bool(control.force) and bool(control.group))
