"""Sorts the faces of a stage into slots, where dice wait for the steps that may take them."""

from collections.abc import Mapping, Sequence
from functools import partial

from calculators.engine.grouping import grouped, merged, with_some_replaced
from calculators.notation.conditions import Condition
from calculators.notation.faces import Face
from calculators.notation.faces.picking import Rank, ranked
from calculators.notation.hands import can_show
from calculators.record import Record, replace
from calculators.rolls.custom.stages import PlacedStep, Stage
from calculators.rolls.custom.steps import Step, Verb
from calculators.shared.symbols.watch import Seen, Watch
from calculators.shared.symbols.watched_trays import Die

_SLOT_STEPS = 40  # to make one, or to look it up


class Slot(Record):
    """Faces of one row that neither the conditions nor the steps tell apart."""

    row: int
    seen: Seen
    ranks: tuple[Rank | None, ...]  # for each step

    def next_step(self, done: int) -> int | None:
        """The first that may take it, after so many are done."""
        return next((n for n in range(done, len(self.ranks)) if self.ranks[n]), None)

    def past(self, done: int) -> "Slot":
        """Out of the reach of the first steps."""
        return replace(self, ranks=(None,) * done + self.ranks[done:])


class Chains(Record):
    """A die that explodes again, as its faces that stop and those that go on."""

    stops: Die
    goes_on: Die
    odds: tuple[int, int]


class Slots:
    """A die lands in one of `held` if a step may still take it, and is otherwise only seen.

    `narrowed` gives, for each number of steps done, what is still worth seeing.
    """

    def __init__(self, watch: Watch, stage: Stage, narrowed: Sequence[Mapping[Seen, Seen]]) -> None:
        self._watch, self._steps, self._narrowed = watch, stage.steps, narrowed
        self._slot_of = {row: self._sorted_faces(row) for row in stage.rows}
        self.held: list[Slot] = []
        self.first_dice = [self._die(row, self._whole_die(row), 0) for row in stage.rows]
        self.new_dice = [  # for each step, what it puts down in each of its rows
            [self._new_die(number, row) for row in placed.rows]
            for number, placed in enumerate(stage.steps)
        ]

    @property
    def sights(self) -> set[Seen]:
        """All that may be seen of one die."""
        return {slot.seen for slots in self._slot_of.values() for slot in slots.values()}

    def taken_by(self, number: int) -> list[int]:
        """The places in `held` from which a step takes dice, in the order in which it does."""
        rows = self._steps[number].rows
        order = [
            (rows.index(slot.row), slot.ranks[number], place)
            for place, slot in enumerate(self.held)
            if slot.ranks[number]
        ]
        return [place for _, _, place in sorted(order)]

    def _sorted_faces(self, row: int) -> dict[Face, Slot]:
        faces = self._watch.rows[row].faces.every_face
        ranks = [_ranks(placed, row, [*faces]) for placed in self._steps]
        return {
            face: Slot(row, self._watch.showing([face], row), tuple([r.get(face) for r in ranks]))
            for face in faces
        }

    def _whole_die(self, row: int) -> dict[Slot, int]:
        faces = self._watch.rows[row].faces.weights
        return merged(faces, self._slot_of[row].__getitem__, _SLOT_STEPS)

    def _put_down(self, number: int, row: int) -> dict[Slot, int]:
        """For each die that a step takes."""
        step = self._steps[number].step
        if step.verb is Verb.REMOVE:
            return {Slot(row, self._watch.nothing, (None,) * len(self._steps)): 1}
        if step.result:
            return {self._slot_of[row][step.result]: 1}
        return self._whole_die(row)

    def _new_die(self, number: int, row: int) -> Die | Chains:
        die = self._put_down(number, row)
        if not self._steps[number].step.again:
            return self._die(row, die, number + 1)
        halves = grouped(die, lambda slot: bool(slot.ranks[number]), _SLOT_STEPS)
        if len(halves) == 1:
            return self._die(row, die, number + 1)
        stops, goes_on = (self._die(row, halves[each], number + 1) for each in (False, True))
        return Chains(stops, goes_on, (sum(halves[False].values()), sum(halves[True].values())))

    def _die(self, row: int, die: Mapping[Slot, int], done: int) -> Die:
        """Where it lands, if it is rolled after so many steps."""
        places = {slot.past(done): place for place, slot in enumerate(self.held)}

        def landing(slot: Slot) -> int | Seen:
            if slot.next_step(done) is None:
                return self._narrowed[done][slot.seen]
            place = places.setdefault(slot.past(done), len(self.held))
            if place == len(self.held):
                self.held.append(slot.past(done))
            return place

        return merged(self._run_ahead(row, die, done), landing, 3 * _SLOT_STEPS)

    def _run_ahead(self, row: int, die: Mapping[Slot, int], done: int) -> Mapping[Slot, int]:
        """Apply now the later steps that are sure to take a face. That keeps the slots few."""
        for number, placed in enumerate(self._steps[done:], done):
            if any(self._looks_at(formula, row) for formula in placed.step.formulas):
                break
            if row in placed.rows and _replaces_all(placed.step):
                past = partial(Slot.past, done=number + 1)
                fresh = merged(self._put_down(number, row), past, _SLOT_STEPS)
                die = with_some_replaced(die, partial(_is_next_for, done, number), fresh)
        return die

    def _looks_at(self, formula: Condition, row: int) -> bool:
        return any(can_show(self._watch.rows[row], name) for name in formula.names)


def _ranks(placed: PlacedStep, row: int, faces: Sequence[Face]) -> Mapping[Face, Rank]:
    ranks = ranked(faces, placed.step.faces if row in placed.rows else ())
    if placed.step.amount is None:
        return dict.fromkeys(ranks, (0, 0))  # order does not matter, so more faces share a slot
    return ranks


def _replaces_all(step: Step) -> bool:
    return step.amount is None and not step.condition and step.verb is not Verb.EXPLODE


def _is_next_for(done: int, number: int, slot: Slot) -> bool:
    return slot.next_step(done) == number
