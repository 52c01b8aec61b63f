"""Sorts rows and steps into the order in which they are settled, and refuses what cannot be."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from calculators.engine.refusal import Ambiguous, Invalid, blame
from calculators.notation.conditions import Condition
from calculators.notation.faces import Face, FaceEntry
from calculators.notation.faces.picking import ranked
from calculators.notation.hands import can_show, check_names
from calculators.notation.names import write_name
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted
from calculators.record import Record, replace
from calculators.rolls.custom.steps import Step, Verb
from calculators.shared.words import listed


class PlacedStep(Record):
    step: Step
    index: int  # in the parameter
    rows: tuple[int, ...]  # in the order that the step names them


class Stage(Record):
    """Rows that are rolled together, and then changed by their steps.

    That is one row, unless a step names several: then it is those, and any between them.
    """

    rows: range
    steps: tuple[PlacedStep, ...]  # without those that can never do anything


def stages_of(rows: Sequence[DiceRow], steps: Sequence[Step]) -> tuple[Stage, ...]:
    placed = []
    for index, step in enumerate(steps):
        with blame("step", index):
            placed.append(PlacedStep(step, index, _places(step, rows)))
            _check_faces(step, [rows[place] for place in placed[-1].rows])
    stages = []
    for span in _spans(len(rows), placed):
        for place in span:
            if formula := rows[place].formula:
                with blame("die", place):
                    _check_scope(formula, rows, span.start, "A count looks only at earlier rows.")
        own = [each for each in placed if each.rows[0] in span]
        stages.append(Stage(span, tuple(_in_force(own, rows, span.stop))))
    return tuple(stages)


def _spans(row_count: int, steps: Sequence[PlacedStep]) -> Iterator[range]:
    start = 0
    for stop in range(1, row_count + 1):
        if not any(min(each.rows) < stop <= max(each.rows) for each in steps):
            yield range(start, stop)
            start = stop


def _in_force(
    steps: Sequence[PlacedStep], rows: Sequence[DiceRow], rolled: int
) -> Iterator[PlacedStep]:
    advice = "To settle two rows together, name both before the step's colon."
    for placed in steps:
        step = placed.step
        with blame("step", placed.index):
            for formula in step.formulas:
                _check_scope(formula, rows, rolled, advice)
            if step.condition and not step.condition.names:
                if not step.condition.evaluate([]):
                    continue
                step = replace(step, condition=None)
        if step.amount != 0:
            yield replace(placed, step=step)


def step_name(row: DiceRow) -> str:
    """What a step calls a row: its name, or else a short form such as "d6"."""
    return row.name or row.faces.short_form.lower()


def _places(step: Step, rows: Sequence[DiceRow]) -> tuple[int, ...]:
    names = [*map(step_name, rows)]
    known = [*dict.fromkeys(filter(None, names))]
    if len(rows) == 1 and not step.rows:
        return (0,)
    if not known:
        raise Invalid(
            "No row of dice has a name, so this step cannot say which it changes. "
            "Name one, as in “3 attack: d6”."
        )
    if not step.rows:
        raise Ambiguous(
            "Which row does this step change?",
            suggestions=[str(replace(step, rows=(name,))) for name in known],
        )
    for name in step.rows:
        if name not in known:
            (nearest,) = get_close_matches(name, known, n=1, cutoff=0)
            mended = tuple(nearest if each == name else each for each in step.rows)
            raise Invalid(
                f"No row of dice is called {quoted(name)}.",
                suggestions=[str(replace(step, rows=mended))],
            )
        if names.count(name) > 1:
            raise Invalid(f"Two rows of dice are called {quoted(name)}. Rename one of them.")
    if step.verb is Verb.ADD and len(step.rows) > 1:
        raise Invalid("A die is added to one row, so name just one.")
    return tuple(map(names.index, step.rows))


def _check_faces(step: Step, rows: Sequence[DiceRow]) -> None:
    faces = [face for row in rows for face in row.faces.every_face]
    for entry in step.faces:
        if not ranked(faces, [entry]):
            mended = [
                replace(step, faces=tuple(near if each is entry else each for each in step.faces))
                for near in map(FaceEntry, _nearest(entry.label, faces))
            ]
            raise Invalid(_no_such_face(entry.label, rows), suggestions=[*map(str, mended)])
    for row in rows:
        if step.result and step.result not in row.faces.every_face:
            nearest = _nearest(str(step.result), [*row.faces.every_face])
            raise Invalid(
                f"{_no_such_face(str(step.result), [row])} If only steps can give it, add "
                f"{quoted(f'{step.result} x0')} to the row.",
                suggestions=[str(replace(step, result=face)) for face in nearest],
            )
        if step.again and ranked(row.faces.weights, step.faces).keys() == row.faces.weights.keys():
            raise Invalid("Every face would explode again, so this would never end.")


def _no_such_face(label: str, rows: Sequence[DiceRow]) -> str:
    names = [write_name(row.name) for row in rows if row.name]
    dice = f"the {listed(names, 'or')} dice" if names else "these dice"
    if len(rows) > 1:
        return f"{quoted(label)} is not a face of {dice}."
    return f"{quoted(label)} is not a face of {dice}, which have {quoted(str(rows[0].faces))}."


def _nearest(label: str, faces: Sequence[Face]) -> list[Face]:
    by_label = {str(face): face for face in faces[:100] if face.symbols}
    return [by_label[each] for each in get_close_matches(label, by_label, n=1)]


def _check_scope(formula: Condition, rows: Sequence[DiceRow], rolled: int, advice: str) -> None:
    """The formula may look only at the first `rolled` rows."""
    check_names(formula, rows)
    for name in formula.names:
        if not any(can_show(row, name) for row in rows[:rolled]):
            raise Invalid(f"{quoted(str(name))} has not been rolled yet at this point. {advice}")
