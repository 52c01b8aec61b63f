"""What someone wants from a handful of dice: a total, so many of a face, or a pattern."""

import re
from collections.abc import Iterator

from calculators.notation.bounds import BOUND, DOWNWARDS, UPWARDS, Bound, read_bound
from calculators.record import Record
from calculators.report import Changes
from calculators.shared.words import counted, listed
from oddsweb.views.search.suggestion import Suggestion, question, sure_if_alone

PATTERN = (
    r"(?:[123] )?pairs?|doubles?|triples?|trips|quads|yahtzee|full house"
    r"|(?:(?:small|short|large|long) )?straight|\d+ (?:of a kind|alike|of the same|in a row)"
)

_SAYINGS = {">=": "at least", ">": "more than", "<=": "at most", "<": "less than", "=": "exactly"}
_AMOUNT = rf"(?P<amount>{BOUND}|\d+|no|all|both|an?|any|double|triple|(?:a )?pair of)"
_FACE = rf"(?P<face>\d+)s?(?P<onwards>\+s?| (?:or|and) (?:{UPWARDS}|{DOWNWARDS}))?"
_SUCCESSES = r"(?:hits?|success(?:es)?)"
_LATE_BOUND = rf"(?P<late> or (?:{UPWARDS}|{DOWNWARDS}))"
_COUNTS = [
    re.compile(
        rf"{_AMOUNT} {_SUCCESSES}{_LATE_BOUND}? (?:needing |hitting |target |tn |dc )?{_FACE}"
    ),
    re.compile(rf"(?:needing |target |tn |hitting )?{_FACE} (?:need )?{_AMOUNT} {_SUCCESSES}"),
    re.compile(rf"{_AMOUNT} (?:(?:die|dice) )?(?:are |is |show |shows |showing )?{_FACE}"),
]
_RANGE = re.compile(r"between (\d+) and (\d+)|(?:from )?(\d+)(?: to |-|\.\.)(\d+)")
_TOTAL = re.compile(r"\b(?:totall?(?:ing|s)?|sum(?:ming|s)?|add(?:ing|s)? up|adding)\b ?")


class Dice(Record):
    notation: str
    tries: int = 0  # if they are rolled until the goal is met

    @property
    def _plain(self) -> tuple[int, int]:
        found = re.fullmatch(r"(\d{0,9})d(\d{1,9})", self.notation)
        return (int(found[1] or 1), int(found[2])) if found else (0, 0)

    @property
    def count(self) -> int:
        """0 unless they are so many plain dice of one size."""
        return self._plain[0]

    @property
    def sides(self) -> int:
        return self._plain[1]

    def __str__(self) -> str:
        return self.notation


def goal_questions(dice: Dice, goal: str) -> list[Suggestion]:
    """Each way to read `goal`, the likeliest first. Where there are several, none is sure."""
    if not goal:
        return [question(f"Roll {dice}", "sums", {"roll": dice.notation})]
    if _TOTAL.search(goal):
        return [*_totals(dice, _TOTAL.sub("", goal).strip())]
    if dice.count > 1:
        found = [*_patterns(dice, goal)] or [*_of_several(dice, goal)]
    else:
        found = [*_totals(dice, goal)]
    if not found and dice.count == 1 and dice.tries > 1:
        # So many of a face "in 4 rolls" of one die are as many on four dice.
        found = [*_counts(Dice(f"{dice.tries}d{dice.sides}"), goal)]
    return sure_if_alone(found)


def _of_several(dice: Dice, goal: str) -> Iterator[Suggestion]:
    """On two dice, "a 6" may be their total, or either of them."""
    totals = [*_totals(dice, goal)]
    if not totals:
        yield from _counts(dice, goal)
        return
    faces = re.findall(r"\d+", goal)
    if " or " in goal and len(faces) > 1 and all(1 <= int(face) <= dice.sides for face in faces):
        event = " + ".join(f"count({face})" for face in faces) + " >= 1"
        title = f"At least 1 of {dice} showing a {listed(faces, 'or')}"
        yield _chance(dice, title, "custom", {"die": dice.notation, "event": event}, event)
    bound = _bound_of_total(goal)
    is_a_face = bound is not None and 1 <= bound.number <= dice.sides
    if not (bound and is_a_face and bound.number < dice.count):
        yield from totals
    if bound and is_a_face and not goal.startswith(("vs", "beat")):
        onwards = {"=": "", ">=": "+", "<=": " or less"}
        if bound.sign in onwards:
            yield from _counts(dice, f"a {bound.number}{onwards[bound.sign]}")


def _bound_of_total(goal: str) -> Bound | None:
    goal = re.sub(r"\b(?:an?|nat|natural) ", "", goal)
    if found := re.fullmatch(r"(?:vs |hit |need |needing )?(?:vs|dc|ac|tn|target) ?(\d+)\+?", goal):
        return Bound(">=", int(found[1]))
    if found := re.fullmatch(r"(?:beat|beats|beating) (\d+)", goal):
        return Bound(">", int(found[1]))
    if found := re.fullmatch(r"(?:need|needing|hit) (\d+)\+?", goal):
        return Bound(">=", int(found[1]))
    if re.fullmatch(r"-?\d+", goal):
        return Bound("=", int(goal))
    return read_bound(goal)


def _chance(
    dice: Dice, title: str, calculator: str, parameters: Changes, condition: str
) -> Suggestion:
    """The question for one roll, or the same `condition` as the end of a run of rolls."""
    if not dice.tries:
        return question(title, calculator, parameters)
    run: Changes = {"die": dice.notation, "end": f"success: {condition}", "turns": dice.tries}
    return question(f"{title}, within {counted(dice.tries, 'roll')}", "turns", run)


def _totals(dice: Dice, goal: str) -> Iterator[Suggestion]:
    if bound := _bound_of_total(goal):
        view, step = _view(bound)
        parameters: Changes = {
            "roll": dice.notation,
            "target": str(bound.number + step),
            "view": view,
        }
        title = f"A total of {_said(bound)} on {dice}"
        yield _chance(dice, title, "sums", parameters, f"total {bound}")
        return
    goal = re.sub(r"\ban? | numbers?$", "", goal)
    if found := _RANGE.fullmatch(goal):
        least, most = filter(None, found.groups())
        yield _event(dice, f"from {least} to {most}", f"total in {least}..{most}")
    elif re.fullmatch(r"\d+(?:,? \d+)*,?(?: or \d+)+", goal):
        totals = re.findall(r"\d+", goal)
        yield _event(dice, f"of {listed(totals, 'or')}", f"total in {{{', '.join(totals)}}}")
    elif goal in ("even", "odd", "prime"):
        yield _event(dice, f"that is {goal}", f"{goal}(total)")


def _event(dice: Dice, words: str, event: str) -> Suggestion:
    parameters = {"roll": dice.notation, "event": event}
    return _chance(dice, f"A total {words} on {dice}", "sums", parameters, event)


def _view(bound: Bound) -> tuple[str | None, int]:
    """The `view` of the totals calculator, and how far its target is from the bound's number."""
    views = {"=": None, ">": "at_least", "<": "at_most"}
    return views[bound.sign[0]], {">": 1, "<": -1}.get(bound.sign, 0)


def _said(bound: Bound) -> str:
    return f"{_SAYINGS[bound.sign]} {bound.number}"


def _patterns(dice: Dice, goal: str) -> Iterator[Suggestion]:
    goal = re.sub(r"^(?:an?|any) ", "", goal)
    if re.fullmatch(r"(?:all )?(?:the )?same(?: number)?|all (?:alike|match|matching)", goal):
        goal = f"{dice.count} alike"
    if re.fullmatch(PATTERN, goal):
        parameters = {"die": dice.notation, "event": goal}
        yield _chance(dice, f"{goal.capitalize()} on {dice}", "custom", parameters, goal)


def _counts(dice: Dice, goal: str) -> Iterator[Suggestion]:
    goal = re.sub(r"^need(?:ing)? (\d+) ", r"at least \1 ", goal)
    goal = re.sub(rf"\b{dice.sides - 1}s? or (?:an? )?{dice.sides}s?$", f"{dice.sides - 1}+", goal)
    found = next(filter(None, (pattern.fullmatch(goal) for pattern in _COUNTS)), None)
    if found is None:
        return
    face, onwards = int(found["face"]), found["onwards"] or ""
    is_bare = found["amount"].isdigit() and not (onwards or goal.endswith("s"))
    counts_successes = re.search(_SUCCESSES, goal)
    if is_bare and not counts_successes and found["amount"] != "1":
        return  # "3 4" could be anything
    sign = "="
    if re.search(DOWNWARDS, onwards):
        sign = "<="
    elif onwards or counts_successes:
        sign = ">="
    amount = found["amount"] + (found.groupdict().get("late") or "")
    for bound in _amounts(amount, dice.count, is_enough=bool(counts_successes)):
        yield from _count(dice, bound, Bound(sign, face))


def _amounts(amount: str, dice: int, is_enough: bool) -> list[Bound]:
    """A bare number, as in "two sixes", may mean at least or exactly."""
    if amount.isdigit():
        signs = [">="] if is_enough or int(amount) >= dice else [">=", "="]
        return [Bound(sign, int(amount)) for sign in signs]
    if amount == "no":
        return [Bound("=", 0)]
    least = {"all": dice, "both": 2, "double": 2, "pair of": 2, "a pair of": 2, "triple": 3}
    return [read_bound(amount) or Bound(">=", least.get(amount, 1))]


def _count(dice: Dice, amount: Bound, face: Bound) -> Iterator[Suggestion]:
    onwards = {"=": "", ">=": " or more", "<=": " or less"}[face.sign]
    title = f"{_said(amount).capitalize()} of {dice} showing a {face.number}{onwards}"
    view, step = _view(amount)
    event = f"count({face.number}) {amount}"
    if face.sign != "=":  # so many are that high if the last of them is
        event = f"{'highest' if face.sign == '>=' else 'lowest'}({amount.number + step}) {face}"
    if (
        dice.tries
        and face.sign != "="
        and not (view == "at_least" and 0 < amount.number <= dice.count)
    ):
        return
    if view == "at_least" and (face.sign == ">=" or face == Bound("=", dice.sides)):
        pool = {"dice": dice.count, "sides": dice.sides, "target": face.number}
        yield _chance(dice, title, "pools", {**pool, "need": amount.number + step}, event)
    elif face.sign == "=":
        yield _chance(dice, title, "custom", {"die": dice.notation, "event": event}, event)
    else:
        roll = f"{dice}cs{face.sign}{face.number}"
        parameters: Changes = {"roll": roll, "target": amount.number + step, "view": view}
        yield _chance(dice, title, "sums", parameters, event)
