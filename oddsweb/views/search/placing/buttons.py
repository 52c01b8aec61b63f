"""Switches and buttons, which words set without any number."""

from collections.abc import Collection, Iterator, Sequence

from calculators.record import replace
from oddsweb.views.search.controls import Control, Kind, side_of
from oddsweb.views.search.placing.typed import DENIALS, Placing, Typed
from oddsweb.views.search.words import COMMON, is_filler, stem, stems_of, whole_number


def with_switches(typed: Typed, placing: Placing) -> Placing:
    switches = [each for each in typed.controls if each.kind is Kind.SWITCH]
    namings = [(naming, each) for each in switches for naming in each.namings]
    for naming, control in sorted(namings, key=lambda pair: -len(pair[0])):
        for run in _find(typed, placing, naming):
            if control not in placing.values and _is_meant(typed, control, run):
                before = [run[0] - 1] if run[0] else []
                is_off = typed.before(run[0]) in DENIALS
                if is_off or side_of([typed.stems[place] for place in before]):
                    run = [*before, *run]
                placing = placing.plus(control, ["0" if is_off else "1"], run, 1)
    return placing


def with_options(typed: Typed, placing: Placing, shortest: int) -> Placing:
    """Buttons that are named by their own words, such as "blessed" or "full house"."""
    options = [
        (words, control, value)
        for control in typed.controls
        for value, label in control.options.items()
        if len(words := stems_of(label)) >= shortest
        if _is_telling(words) or typed.quotes(label)
    ]
    for words, control, value in sorted(options, key=lambda each: -len(each[0])):
        for run in _find(typed, placing, words):
            beside = _beside(typed, placing, run, control)
            rivals = {each for same, each, _ in options if same == words} - {*placing.values}
            if control in rivals:
                placing = placing.plus(control, [value], [*run, *beside], 1 + len(run) / 2)
                if len(rivals) > 1 and not beside:
                    placing = replace(placing, is_guess=True)
    return placing


def _find(typed: Typed, placing: Placing, words: Collection[str]) -> Iterator[list[int]]:
    """The places at which just these words stand together, in any order."""
    free = [place for place in typed.free(placing) if not is_filler(typed.tokens[place])]
    for start in range(len(free) - len(words) + 1 if words else 0):
        run = free[start : start + len(words)]
        is_together = placing.used.isdisjoint(range(run[0], run[-1]))
        is_together &= "or" not in typed.tokens[run[0] : run[-1]]
        if is_together and {typed.stems[place] for place in run} == {*words}:
            yield run


def _is_meant(typed: Typed, switch: Control, run: Sequence[int]) -> bool:
    before = typed.before(run[0])
    if all(typed.stems[place] in typed.topic for place in run):
        return before in ("with", *DENIALS)  # in "block 2 dice", the block is no skill
    side = side_of([stem(before)]) or typed.side_at(run[0])
    twins = [each for each in typed.controls if each.namings[0] == switch.namings[0]]
    return len(twins) == 1 or side in (None, switch.side)


def _beside(typed: Typed, placing: Placing, run: Sequence[int], control: Control) -> list[int]:
    neighbours = {run[0] - 1, run[-1] + 1}.intersection(typed.free(placing))
    return [place for place in neighbours if typed.stems[place] in control.words]


def _is_telling(option: Sequence[str]) -> bool:
    """Numbers are placed as numbers, and a lone "win" is said of any question."""
    if len(option) == 1 and option[0] in COMMON:
        return False
    return any(whole_number(word) is None for word in option)
