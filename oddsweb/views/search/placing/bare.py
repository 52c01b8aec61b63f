"""Numbers that no word names, which only their place can explain."""

import re
from collections.abc import Sequence

from calculators.record import replace
from oddsweb.views.search.controls import Control, Kind, Side
from oddsweb.views.search.placing.typed import Placing, Typed
from oddsweb.views.search.words import stems_of, whole_number

_COUNTED = stems_of("dice cards")


def with_bare_numbers(typed: Typed, placing: Placing) -> Placing:
    bare = [p for p in typed.free(placing) if whole_number(typed.tokens[p]) is not None]
    bare = [place for place in bare if _is_bare(typed, place, placing)]
    if typed.versus is None:
        return _with_list(typed, placing, bare) or _with_one(typed, placing, bare, None)
    for side in Side:
        placing = _with_one(typed, placing, [p for p in bare if typed.side_at(p) is side], side)
    return placing


def _is_bare(typed: Typed, place: int, placing: Placing) -> bool:
    """Not if it counts what there is no control for: "2 dragons", or dice in "two dice"."""
    after = place + 1
    if place in typed.in_labels or typed.tokens[place] in typed.topic:
        return False  # "Will a 7 come?" has its 7 already
    if after in typed.free(placing) and typed.stems[after] in _COUNTED:
        return any(each.is_strength for each in typed.controls) and typed.stems[after] == "die"
    return typed.strange.isdisjoint((place - 1, after))


def _with_list(typed: Typed, placing: Placing, bare: Sequence[int]) -> Placing | None:
    """Such as the numbers that one has settled on, or the dice that are showing."""
    lists = [c for c in typed.controls if c.kind is Kind.NUMBERS and not c.is_folded]
    numbers = [typed.tokens[place] for place in bare]
    if not lists or not bare or not all(map(str.isdecimal, numbers)):
        return None
    named = [c for c in lists if any(typed.stems[p] in c.words for p in typed.free(placing))]
    control = [*named, *lists][0]
    places = [*bare, *(p for p in typed.free(placing) if typed.stems[p] in control.words)]
    texts = [", ".join(numbers)] if control.name == "have" else numbers
    is_guess = (len(lists) > 1 and not named) or (control.name == "have" and len(bare) < 3)
    placed = placing.plus(control, texts, places, len(bare) * (1 if is_guess else 1.6))
    return replace(placed, is_guess=placing.is_guess or is_guess)


def _with_one(typed: Typed, placing: Placing, bare: Sequence[int], side: Side | None) -> Placing:
    if len(bare) != 1:
        return placing
    token = typed.tokens[bare[0]]
    number = whole_number(token) or 0
    open_ = [
        each
        for each in typed.controls
        if each.value_for(number) and each.kind is not Kind.NUMBERS
        if each.most is None or number <= each.most
        if not each.is_folded and each not in placing.values and _may_stand(each, side)
    ]
    if side is Side.OURS and any(each.is_obstacle for each in typed.controls[1:2]):
        open_ = [each for each in open_ if each is typed.controls[0]]  # a skill, a difficulty
    likely = _likeliest(open_, token, side)
    if not likely:
        return placing
    control, is_guess = likely[0], len(likely) > 1 or bool(likely[0].force and side is None)
    if side is None and any(each.side not in (None, control.side) for each in placing.values):
        is_guess = True  # nothing says which side is which
    score = 1 if is_guess else 1.5 + (side is Side.THEIRS and control.side is side)
    placed = placing.plus(control, [control.value_for(number) or ""], bare, score)
    return replace(placed, is_guess=placing.is_guess or is_guess)


def _may_stand(control: Control, side: Side | None) -> bool:
    if side is Side.THEIRS:
        return control.side is side or control.is_obstacle
    return side is None or (control.side is not Side.THEIRS and not control.is_obstacle)


def _likeliest(controls: Sequence[Control], token: str, side: Side | None) -> Sequence[Control]:
    """Those that a bare number is most likely meant for. Only if there is one is that sure."""
    if token[0] in "+-":
        return [each for each in controls if each.is_bonus]
    if token.endswith("+"):
        needed = [each for each in controls if each.is_roll_needed]
        return needed or [each for each in controls if re.search("need|target", each.name)]
    counts = [each for each in controls if each.kind is Kind.NUMBER]
    strengths = [each for each in counts if each.is_strength and side]
    in_play = [each for each in counts if each.is_in_play]
    if len(in_play) == 1 and in_play[0].force:
        return strengths or counts
    return strengths or in_play or counts or controls
