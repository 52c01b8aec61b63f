"""Goals that need no typing, and the players' words for them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import floor

from calculators.choices.rerolls.turn import with_sides_named
from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import Face
from calculators.notation.hands import can_show
from calculators.notation.names import BLANK, MEASURES, write_name
from calculators.notation.nodes import Comparison
from calculators.notation.rows.dice import DiceRow
from calculators.record import Record
from calculators.shared.words import dice_text, so_many

MOST_FACES = 24  # to offer as buttons
SIZES_OFFERED = 4  # of sets and of straights, from the longest
SYMBOLS_OFFERED = 3  # of each side, to set against each other
FULL_HOUSE = "sets(3) and sets(2)"
THREE_PAIRS = "sets(2) = 3"
_PATTERNS = {FULL_HOUSE: (5, "a full house"), THREE_PAIRS: (6, "three pairs")}
_YAHTZEE_STRAIGHTS = {5: "Large straight", 4: "Small straight"}


class Ready(Record):
    """A `label` that stands for `text` in the parameter `goal` or `score`."""

    label: str
    text: str
    parameter: str = "goal"


def faces_of(row: DiceRow) -> list[Face]:
    """Each different face, or none if there are too many to choose from."""
    every = chain.from_iterable(entry for entry in row.faces.entries if entry.weight)
    faces = [*dict.fromkeys(islice(every, 1_000))]
    return faces if len(faces) <= MOST_FACES else []


def ready_goals(rows: Sequence[DiceRow], against: Sequence[DiceRow] = ()) -> Iterator[Ready]:
    if against:
        yield from _against(*with_sides_named(rows, against))
        return
    dice = sum(row.count for row in rows)
    for size in range(dice, 1, -1)[:SIZES_OFFERED]:
        yield Ready(f"{size} alike", f"alike >= {size}")
    for text, (size, words) in _PATTERNS.items():
        if size == dice:
            yield Ready(words.removeprefix("a ").capitalize(), text)
    numbers = {face.number for row in rows for face in faces_of(row)} - {None}
    for size in range(min(dice, len(numbers)), 2, -1)[:SIZES_OFFERED]:
        label = f"Straight of {size}"
        if dice == 5:
            label = _YAHTZEE_STRAIGHTS.get(size, label)
        yield Ready(label, f"run >= {size}")
    if any(row.faces.has_numbers for row in rows):
        yield Ready("Highest total", "total", "score")


def _against(rows: Sequence[DiceRow], against: Sequence[DiceRow]) -> Iterator[Ready]:
    """To beat their total, or each of their symbols with each of ours."""
    if all(row.name and row.faces.has_numbers for row in against):
        theirs = " + ".join(str(Name("total", row.name)) for row in against)
        ours = " + ".join(str(Name("total", row.name)) for row in rows)
        if not all(row.name for row in rows):
            ours = f"total - {theirs.replace(' + ', ' - ')}"
        yield Ready("Beat their total", f"{ours} > {theirs}")
        yield Ready("At least tie their total", f"{ours} >= {theirs}")
    for ours, our_label in _own_symbols(rows, against).items():
        for theirs, their_label in _own_symbols(against, rows).items():
            yield Ready(f"More {our_label} than their {their_label}", f"{ours} > {theirs}")


def _own_symbols(rows: Sequence[DiceRow], others: Sequence[DiceRow]) -> dict[str, str]:
    """A side's first few symbols, as expressions that leave out the other side, with labels."""
    shared = {symbol for row in others for symbol in row.faces.symbols}
    found = {}
    for symbol in (symbol for row in rows for symbol in row.faces.symbols if symbol != BLANK):
        owners = [row.name for row in rows if symbol in row.faces.symbols]
        if symbol not in shared:
            found[str(Name(symbol))] = write_name(symbol)
        elif all(owners):
            found[" + ".join(str(Name(symbol, owner)) for owner in owners)] = write_name(symbol)
    return dict(islice(found.items(), SYMBOLS_OFFERED))


def countable(rows: Sequence[DiceRow], against: Sequence[DiceRow] = ()) -> dict[str, str]:
    """What "at least so many of a face" can count: its name in a condition, and its label."""
    faces = [face for row in rows for face in faces_of(row)]
    symbols = [name for row in rows for name in row.faces.symbols[:MOST_FACES]]
    labels = {Name(name): write_name(name) for name in symbols}
    labels |= {Name("count", of=f.number): f"{f.number}s" for f in faces if f.number is not None}
    theirs = {name for name in labels for row in against if can_show(row, name)}
    return {str(name): label for name, label in labels.items() if name not in theirs}


def usual_total(rows: Sequence[DiceRow]) -> int | None:
    """A total to aim for at first: just over the average. None if the dice have no such total."""
    average = Fraction(0)
    for row in rows:
        entries = row.faces.entries
        weight = sum(entry.weight * len(entry) for entry in entries)
        # An entry's numbers are evenly spaced, so its two ends give their mean.
        ends = sum(e.weight * len(e) * (e.numbers[0] + e.numbers[-1]) for e in entries)
        if weight:
            average += row.count * Fraction(ends) / weight / 2
    return floor(average) + 1 if average > 0 else None


def at_least(goal: Condition, dice: int) -> tuple[Name, int] | None:
    """The name and number of a goal such as `claw >= 3`. With five dice, `run = 5` is one too."""
    match goal.root:
        case Comparison((Name() as name, int(least)), (operator,)):
            is_the_most = name.word in ("alike", "run", "count") and least == dice
            if least > 0 and (operator == ">=" or (operator == "=" and is_the_most)):
                return name, least
    return None


def to_get(goal: Condition, dice: int) -> str:
    """Words to follow a chance: "to get a full house"."""
    if str(goal) in _PATTERNS:
        return f"to get {_PATTERNS[str(goal)][1]}"
    match at_least(goal, dice):
        case Name("alike"), size:
            return _or_more(f"to get {size:,} alike", size, dice)
        case Name("run"), size if dice == 5 and size in _YAHTZEE_STRAIGHTS:
            return f"to get a {_YAHTZEE_STRAIGHTS[size].lower()}"
        case Name("run"), size:
            return _or_more(f"to get a straight of {size:,}", size, dice)
        case Name("count", _, int(number)), size:
            return f"to get at least {dice_text(size)} showing {number}"
        case Name("total", "", None), size:
            return f"to total at least {size:,}"
        case Name(word, _, None), size if word not in MEASURES:
            return f"to get at least {so_many(size, write_name(word))}"
    return f"that, in the end, {goal.as_test()}"


def wanted(goal: Condition) -> str:
    """The same on their own, and for any number of dice: "a full house"."""
    return to_get(goal, dice=0).removeprefix("to get ").removeprefix("that, in the end, ")


def to_beat(goal: Condition, rows: Sequence[DiceRow], against: Sequence[DiceRow]) -> str:
    """The same for a contest: "to beat their total"."""
    for ready in _against(rows, against):
        if ready.text == str(goal):
            words = ready.label[0].lower() + ready.label[1:]
            return f"to get {words}" if words.startswith("more") else f"to {words}"
    return f"that, in the end, {goal.as_test()}"


def _or_more(words: str, size: int, dice: int) -> str:
    if size < dice:
        return f"{words} or more"
    return words
