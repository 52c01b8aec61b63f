"""Jumps: chutes, ladders and the cards that move a token, as in `4>14` or `7>0 1/16`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from calculators.engine import limits
from calculators.engine.refusal import Invalid
from calculators.notation.typed import quoted, read_chance, read_whole, write_chance
from calculators.record import Record
from calculators.shared.words import listed

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+"
_ARROW = r" ?(?:[-=]*>|→|to|-) ?"
_JUMP = re.compile(
    rf"(?:from )?({_NUMBER}){_ARROW}({_NUMBER})(?:[ ,:]+(?:with chance )?\(?([^()]+)\)?)?",
    re.IGNORECASE,
)
_BETWEEN_JUMPS = re.compile(
    rf"[;\n]|,$|(?:, |,(?!\d{{3}}\D)| )(?=\d+{_ARROW}\d)|(?<=>\d\d),(?=\d+>)", re.IGNORECASE
)
_MOST_NAMED = 6


class Jump(Record):
    source: int
    target: int
    chance: Fraction = Fraction(1)

    def __str__(self) -> str:
        if self.chance == 1:
            return f"{self.source}>{self.target}"
        return f"{self.source}>{self.target} {write_chance(self.chance)}"


class Fork(Record):
    """What landing on one space does: the weight of each target, and that of staying."""

    targets: dict[int, int]
    stay: int

    @property
    def certain_target(self) -> int | None:
        if self.stay or len(self.targets) > 1:
            return None
        return next(iter(self.targets))


def split_jumps(text: str) -> list[str]:
    """A pasted list, such as "4>14, 9>31", as single jumps."""
    return [part.strip() for part in _BETWEEN_JUMPS.split(text) if part.strip()]


def parse_jump(text: str) -> Jump:
    found = _JUMP.fullmatch(text)
    if not found:
        raise Invalid(
            f"{quoted(text)} is not a jump. Write one as 4>14 or, with a chance, as 7>0 1/16."
        )
    jump = Jump(read_whole(found[1]), read_whole(found[2]))
    if found[3]:
        jump = Jump(jump.source, jump.target, read_chance(found[3]))
    limits.NUMBER.check(jump.chance.denominator)
    if jump.source == jump.target:
        raise Invalid(f"{quoted(text)} leads from a space to itself.")
    return jump


def forks_of(jumps: Sequence[Jump]) -> dict[int, Fork]:
    """By space. Refuses chances that pass 1, and jumps that would never let a token rest."""
    chances: dict[int, dict[int, Fraction]] = {}
    for index, jump in enumerate(jumps):
        if not jump.chance:
            continue
        targets = chances.setdefault(jump.source, {})
        targets[jump.target] = targets.get(jump.target, 0) + jump.chance
        total = sum(targets.values())
        if total > 1:
            raise Invalid(
                f"The jumps from space {jump.source} add up to more than certainty. "
                "Give each its chance, as in 7>0 1/16.",
                index=index,
            )
        limits.NUMBER.check(total.denominator)
    forks = {space: _fork(targets) for space, targets in chances.items()}
    _refuse_rings(forks)
    return forks


def _fork(chances: dict[int, Fraction]) -> Fork:
    total = lcm(*(chance.denominator for chance in chances.values()))
    targets = {target: int(chance * total) for target, chance in chances.items()}
    return Fork(targets, total - sum(targets.values()))


def _refuse_rings(forks: dict[int, Fork]) -> None:
    trapped = {space for space, fork in forks.items() if not fork.stay}
    while freed := {space for space in trapped if forks[space].targets.keys() - trapped}:
        trapped -= freed
    if trapped:
        spaces = [str(space) for space in sorted(trapped)[:_MOST_NAMED]]
        raise Invalid(f"The jumps from {listed(spaces)} go round in a ring for ever.")
