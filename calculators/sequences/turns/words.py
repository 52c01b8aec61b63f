"""A process in words."""

import re

from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Gauge, Name, substituted
from calculators.notation.names import write_name
from calculators.notation.rows.dice import DiceRow
from calculators.record import replace
from calculators.sequences.turns.lines import ADD, TAKE, Update
from calculators.sequences.turns.process import Process
from calculators.shared.words import counted, dice_text, listed


def said(process: Process, condition: Condition) -> Condition:
    """To be restated, with its counters spoken of as numbers."""
    gauges = {Name(name): Gauge(name) for name in process.names}
    return replace(condition, root=substituted(condition.root, gauges))


def title(name: str) -> str:
    """`ore_from_b` is "Ore from B"."""
    words = re.sub(r"(?<= )[a-z]$", lambda letter: letter[0].upper(), name.replace("_", " "))
    return words[:1].upper() + words[1:]


def ending_label(process: Process, number: int) -> str:
    name = process.endings[number - 1].name
    return name[:1].upper() + name[1:] or f"Ending {number}"


def unfinished_label(process: Process) -> str:
    if process.most_turns is not None:
        return f"No ending in {counted(process.most_turns, 'turn')}"
    if process.draw is not None:
        return "The bag runs out"
    return "Never ends"


def start_words(process: Process) -> str:
    return listed([f"{write_name(each.name)} at {each.start:,}" for each in process.counters])


def roll_words(process: Process) -> str:
    if process.draw is None:
        return listed([_row_words(process, row) for row in process.rows])
    pieces = sum(process.rows[0].faces.weights.values())
    return f"{process.draw:,} from a bag of {pieces:,}, which is not refilled"


def _row_words(process: Process, row: DiceRow) -> str:
    kind = write_name(row.name) or row.faces.short_form
    if row.formula:
        dice = f"{kind} dice".strip()
        return f"as many {dice} as {said(process, row.formula).as_value()}"
    if row.faces.short_form and not row.name:
        return str(row)
    if not kind:
        return dice_text(row.count)
    return counted(row.count, f"{kind} die", f"{kind} dice")


def updates_words(process: Process) -> str:
    return "; then ".join(_update_words(process, update) for update in process.updates)


def _update_words(process: Process, update: Update) -> str:
    name, amount = write_name(update.name), said(process, update.amount).as_value()
    if update.verb == ADD:
        text = f"add {amount} to {name}"
    elif update.verb == TAKE:
        text = f"take {amount} from {name}"
    else:
        text = f"{name} becomes {amount}"
    if update.test:
        return f"if {said(process, update.test).as_test()}, {text}"
    return text


def endings_words(process: Process) -> str:
    parts = []
    for ending in process.endings:
        name = f" (“{ending.name}”)" if ending.name else ""
        parts.append(f"{said(process, ending.test).as_test()}{name}")
    return "; or else if ".join(parts)
