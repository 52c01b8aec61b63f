"""Which modifiers go together, and in what order."""

from collections.abc import Sequence

from calculators.engine.modifiers import Count, Explode, Keep, Modifier, Reroll, Test, Triggered
from calculators.engine.refusal import Invalid
from calculators.notation.rolls.tree import Die
from calculators.record import replace


def for_dice(die: Die, typed: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """With the top face for an explosion that names none, and conditions in a row joined."""
    modifiers: list[Modifier] = []
    for modifier in typed:
        if modifiers and (both := _joined(modifiers[-1], modifier)):
            modifiers[-1] = both
        else:
            modifiers.append(modifier)
    on_top = (Test("=", die.highest),)
    modifiers = [
        replace(each, tests=on_top) if isinstance(each, Explode) and not each.tests else each
        for each in modifiers
    ]
    _check_order(modifiers)
    for modifier in modifiers:
        _check_it_ends(die, modifier)
    return tuple(modifiers)


def for_group(modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
    if any(isinstance(each, Triggered) for each in modifiers):
        raise Invalid(
            "A group cannot be rerolled or exploded as a whole. Put that on the dice inside it, "
            "as in {d8!, d6!}kh1."
        )
    _check_order(modifiers)
    return tuple(modifiers)


def _joined(first: Modifier, second: Modifier) -> Modifier | None:
    if not (isinstance(first, Triggered) and isinstance(second, Triggered)):
        return None
    if not (first.tests and second.tests) or replace(first, tests=()) != replace(second, tests=()):
        return None
    return replace(first, tests=(*first.tests, *second.tests))


def _check_order(modifiers: Sequence[Modifier]) -> None:
    if any(isinstance(each, Count) for each in modifiers[:-1]):
        raise Invalid("Counting successes comes last, after any keep, reroll, explosion or clamp.")
    if sum(isinstance(each, Explode) for each in modifiers) > 1:
        raise Invalid(
            "Two explosions on the same dice cannot be computed. For several faces, use one "
            "explosion, as in d10!(>=9)."
        )
    keeps = [place for place, each in enumerate(modifiers) if isinstance(each, Keep)]
    if keeps and any(isinstance(each, Triggered) for each in modifiers[keeps[0] : keeps[-1]]):
        raise Invalid(
            "Keeping or dropping dice both before and after a reroll or an explosion cannot be "
            "computed. Put the keeps and drops together."
        )


def _check_it_ends(die: Die, modifier: Modifier) -> None:
    if not isinstance(modifier, Triggered) or (isinstance(modifier, Reroll) and modifier.once):
        return
    if all(map(modifier.triggers, die.telling_faces(modifier.tests))):
        fate = "explode" if isinstance(modifier, Explode) else "be rerolled"
        raise Invalid(f"Every face would {fate}, so the roll would never end.")
