from collections.abc import Sequence
from contextlib import AbstractContextManager
from difflib import get_close_matches
from typing import Any

from calculators.engine import limits
from calculators.engine.refusal import Invalid, blame
from calculators.forms.bag import Bag
from calculators.forms.conditions import Expression
from calculators.forms.dice import DiceRows
from calculators.forms.parameters import Parsed, Whole
from calculators.forms.question import QuestionForm
from calculators.forms.sentences import Sentences
from calculators.notation.conditions import Condition, parse_condition
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import FaceList
from calculators.notation.hands import check_names
from calculators.notation.rows.dice import DiceRow
from calculators.notation.syntax import suggesting_within
from calculators.notation.typed import quoted
from calculators.record import replace
from calculators.sequences.turns import menus
from calculators.sequences.turns.lines import (
    Counter,
    Ending,
    Update,
    parse_counter,
    parse_ending,
    parse_update,
)
from calculators.sequences.turns.process import TURN, Process
from calculators.shared.words import listed

BAG = "Draw from a bag instead"
MORE = "Turn limit and final value"


class ProcessForm(QuestionForm[Process]):
    counter = Sentences[Counter](
        "Counters",
        item=Parsed("Counter", parse=parse_counter),
        sentences=menus.COUNTERS,
        most=limits.LINES,
        add_label="Add a counter",
        placeholder="such as saves = 0",
    )
    die = DiceRows("Roll each turn", takes_formula=True)
    bag = Bag("Bag", "It is not refilled. Remove the dice to use it.", fold=BAG)
    draw = Whole("Pieces a turn", least=1, most=limits.COUNT, default=1, fold=BAG)
    update = Sentences[Update](
        "After each roll",
        item=Parsed("Update", parse=parse_update),
        sentences=menus.UPDATES,
        most=limits.LINES,
        order="In order, from the top",
        add_label="Change a counter",
        placeholder="such as add 1 to saves if total >= 10",
    )
    end = Sentences[Ending](
        "Endings",
        item=Parsed("Ending", parse=parse_ending),
        sentences=menus.ENDINGS,
        most=limits.ENDINGS,
        order="The first that holds counts",
        add_label="Add an ending",
        placeholder="such as lives: saves >= 3",
    )
    turns = Whole("Most turns", least=1, most=limits.COUNT, start=10, fold=MORE)
    value = Expression(
        "Value at the end", names_from=menus.SOURCES, also=menus.counters_and_turn, fold=MORE
    )
    seed = Whole("Sample play-through", least=0, most=limits.COUNT, default=0, fold=MORE)

    def build(self, **values: Any) -> Process:
        process = Process(
            values["counter"],
            _rows(values["die"], values["bag"]),
            values["draw"] if values["bag"] else None,
            values["update"],
            values["end"],
            values["turns"],
            values["value"],
            values["seed"],
        )
        _check_counters(process)
        _check_names(process)
        if not process.endings and not process.is_limited:
            raise Invalid("Add an ending, or limit the turns.", field="end")
        return process


def _rows(dice: tuple[DiceRow, ...], bag: FaceList | None) -> tuple[DiceRow, ...]:
    if dice and bag:
        raise Invalid("Use either dice or a bag. Remove one of them.", field="bag")
    if bag:
        if not bag.is_counted:
            raise Invalid("A bag needs a whole number of each piece.", field="bag")
        return (DiceRow(1, "", bag),)
    if not dice:
        raise Invalid("Add some dice to roll each turn, or a bag to draw from.", field="die")
    return dice


def _check_counters(process: Process) -> None:
    for index, counter in enumerate(process.counters):
        with blame("counter", index):
            if counter.name in process.names[:index]:
                raise Invalid(f"Two counters are called {quoted(counter.name)}.")
            if counter.name == TURN or _is_of_roll(counter.name, process.rows):
                raise Invalid(
                    f"{quoted(counter.name)} already names the turn or something about the roll. "
                    "Give the counter another name."
                )


def _is_of_roll(word: str, rows: Sequence[DiceRow]) -> bool:
    try:
        check_names(parse_condition(word), rows)
    except Invalid:
        return False
    return True


def _check_names(process: Process) -> None:
    rows, names = process.rows, process.names
    for index, row in enumerate(rows):
        if row.formula:
            with blame("die", index), _in_line(str(row), row.formula):
                row.formula.check([*map(Name, names)])
    for index, update in enumerate(process.updates):
        with blame("update", index):
            _check_target(update, names[:-1])
            for condition in update.conditions:
                with _in_line(str(update), condition):
                    check_names(condition, rows, names)
    for index, ending in enumerate(process.endings):
        with blame("end", index), _in_line(str(ending), ending.test):
            check_names(ending.test, rows, names)
    if process.value:
        with blame("value"):
            check_names(process.value, rows, names)


def _in_line(line: str, condition: Condition) -> AbstractContextManager[None]:
    """Makes a suggestion for the condition into one for its whole line."""
    before, _, after = line.rpartition(str(condition))
    return suggesting_within(before, after)


def _check_target(update: Update, counters: Sequence[str]) -> None:
    if update.name in counters:
        return
    advice = "Add it under Counters"
    if counters:
        advice += f", or use {listed([*map(quoted, counters)], 'or')}"
    nearest = get_close_matches(update.name, counters, n=1)
    raise Invalid(
        f"There is no counter called {quoted(update.name)}. {advice}.",
        suggestions=[str(replace(update, name=name)) for name in nearest],
    )
