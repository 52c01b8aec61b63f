"""The menus from which counters, updates and endings are built."""

from calculators.engine import limits
from calculators.forms.editor import Around, Parts
from calculators.forms.fields import Menu, Options, Roll, Stepper, Text
from calculators.forms.formula import Formula
from calculators.forms.offers import dice_in
from calculators.forms.sentences import Sentence
from calculators.notation.faces import FaceEntry
from calculators.notation.names import write_name
from calculators.sequences.turns.process import TURN

SOURCES = ("die", "bag")
_LEAST = -limits.COUNT.most
_MOST_COUNTED = 20  # past so many numbers, the menu counts only the lowest and the highest


def counters(around: Around, parts: Parts) -> Options:
    return {each.name: write_name(each.name) for each in around.values("counter")}


def counters_and_turn(around: Around, parts: Parts) -> Options:
    return {**counters(around, parts), TURN: "the turn’s number"}


def amounts(around: Around, parts: Parts) -> Options:
    """What can be read off the roll, and then the counters."""
    rows = [row for source in SOURCES for row in dice_in(around, source)]
    options = {name: f"each {write_name(name)}" for row in rows for name in row.faces.symbols}
    options |= {"total": "the total", "highest": "the highest", "lowest": "the lowest"}
    entries = [entry for row in rows for entry in row.faces.entries if entry.weight]
    counted = sorted({number for entry in entries for number in _some_numbers(entry)})
    if len(counted) > _MOST_COUNTED:
        counted = [counted[0], counted[-1]]
    options |= {f"count({number})": f"each {number} rolled" for number in counted}
    return {**options, **counters_and_turn(around, parts)}


def _some_numbers(entry: FaceEntry) -> list[int]:
    """All of them or, of a long range, its ends and more than the menu would list."""
    if isinstance(entry.content, range):
        return [*entry.content[:_MOST_COUNTED], entry.content[-1]]
    return [face.number for face in entry if face.number is not None]


_COUNTER = Menu("counter", "Counter", options=counters)
_AMOUNT = Roll("amount", "Amount", options=amounts, least=_LEAST)
_ONLY_IF = Formula(
    "test", "Only if", " if {}", names_from=SOURCES, also=counters_and_turn, main=False
)

COUNTERS: dict[str, Sentence] = {
    "Counter": [
        Text("name", "Name", placeholder="such as health"),
        " = ",
        Stepper("start", "Starts at", least=_LEAST, start=0),
    ]
}
UPDATES: dict[str, Sentence] = {
    "Add": ["add ", _AMOUNT, " to ", _COUNTER, _ONLY_IF],
    "Take away": ["take ", _AMOUNT, " from ", _COUNTER, _ONLY_IF],
    "Set to": [_COUNTER, " = ", _AMOUNT, _ONLY_IF],
}
ENDINGS: dict[str, Sentence] = {
    "Ending": [
        Text("name", "Called", start="ends"),
        ": ",
        Formula("test", "When", names_from=SOURCES, also=counters_and_turn),
    ]
}
