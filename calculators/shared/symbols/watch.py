"""Follows dice or a bag over several goes, remembering only what some conditions ask about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from math import comb, lcm
from operator import add, call
from typing import Any, NamedTuple, TypeAlias

from calculators.engine.budget import foresee, keeping_steps, product_steps, spend
from calculators.engine.refusal import Invalid, Refusal
from calculators.engine.tallies import Cuts
from calculators.engine.tracker import Counts, Memo
from calculators.notation.conditions import Condition
from calculators.notation.conditions.evaluation import Evaluator, evaluation_steps, evaluator
from calculators.notation.conditions.tree import Name, truth
from calculators.notation.faces import Face
from calculators.notation.hands import check_names, evaluate_hand, hand_steps
from calculators.notation.nodes import walk
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.shared.symbols.finished import finished_parts
from calculators.shared.symbols.plan import Plan, with_extras
from calculators.shared.symbols.summaries import summary

Seen: TypeAlias = tuple[Any, ...]  # all that the conditions can tell of some faces
Left: TypeAlias = tuple[int, ...]  # how many of each kind are still in the bag
Reader: TypeAlias = Callable[[Seen, Sequence[int]], int]


class Compiled(NamedTuple):
    evaluate: Evaluator
    steps: int  # for each call, which the caller pays


class WatchedKind(Record):
    """The faces of one row that no condition tells apart."""

    row: int
    faces: tuple[Face, ...]
    weight: int  # of them all; in a bag, how many pieces
    seen: Seen  # of any one


class Watch:
    """Reduces the faces of `rows` to what matters to `tests` (true or not) and `values`.

    These may also use the `extra` names, whose numbers are given at each reading; a symbol of the
    same name hides one. The conditions in `apart` are about one face: faces that differ on any
    of them are of different kinds.
    """

    def __init__(
        self,
        rows: Sequence[DiceRow],
        tests: Iterable[Condition] = (),
        values: Iterable[Condition] = (),
        extra: Sequence[str] = (),
        apart: Sequence[Condition] = (),
    ) -> None:
        self.rows = rows
        self._extra = [*map(Name, extra)]
        unhidden = {*self._extra} - {Name(word) for row in rows for word in row.faces.symbols}
        roots = {each: truth(each.root) for each in tests} | {each: each.root for each in values}
        self._plan = Plan()
        self._tracked = {}
        for condition, root in roots.items():
            spend(200 + 40 * condition.steps)
            check_names(condition, rows, extra)
            self._tracked[condition] = self._plan.track(with_extras(root, unhidden), None)
        faces = [(row.name, face) for row in rows for face in row.faces.every_face]
        spend(len(faces) * (20 + 30 * len(self._plan.thresholds)))
        self._summaries = [
            summary(quantity, Cuts(points), faces)
            for quantity, points in self._plan.thresholds.items()
        ]
        self._joins = [each.join for each in self._summaries]
        self._reads = [each.read for each in self._summaries]
        self.steps = 5 + sum(each.steps for each in self._summaries)  # to put two `Seen` together
        spend(len(faces) * self.steps)
        self.nothing: Seen = tuple(each.empty for each in self._summaries)
        self.kinds = [kind for row in range(len(rows)) for kind in self._kinds(row, apart)]
        self.full_bag: Left = tuple(kind.weight for kind in self.kinds)
        self.measured = Memo(self._measure)
        self._first_measuring: dict[tuple[int, ...], Seen] = {}
        self._row_rolls: list[list[Mapping[Seen, int]]] = [[{self.nothing: 1}] for _ in rows]
        self._rolls = Memo(self._roll)

    def reader(self, condition: Condition) -> Reader:
        """Evaluates one of the tests or values, on a `Seen` and a number for each extra name."""
        evaluate, steps = self.compiled(condition)
        measured, steps = self.measured, steps + 8

        def read(seen: Seen, numbers: Sequence[int]) -> int:
            spend(steps)
            return int(evaluate(measured[seen] + tuple(numbers)))

        return read

    def compiled(self, condition: Condition) -> Compiled:
        """Like `reader`, for a tight loop. It takes `measured[seen]` and then the numbers."""
        places = self._plan.places
        places |= {name: len(places) + place for place, name in enumerate(self._extra)}
        tracked = self._tracked[condition]
        return Compiled(evaluator(tracked, places), evaluation_steps(tracked))

    def showing(self, faces: Iterable[Face], row: int = 0) -> Seen:
        """What is seen of these faces, which must be among the row's own."""
        seen = self.nothing
        for face in faces:
            spend(10 + 15 * len(self._summaries))
            seen = self.together(seen, self._of(row, face))
        return seen

    def stake(self, points: int) -> Seen:
        """Points that add to `total`, and to nothing else."""
        return tuple(each.of_stake(points) for each in self._summaries)

    def together(self, seen: Seen, more: Seen) -> Seen:
        spend(self.steps + 3)
        return tuple(map(call, self._joins, seen, more))

    def saturated(self, seen: Seen) -> Seen:
        """With a total that only rises stopped at its last threshold. No stake may follow."""
        spend(self.steps + 3)
        parts = zip(self._summaries, seen, strict=True)
        return tuple([each.saturated(part) for each, part in parts])

    def combined(self, some: Mapping[Seen, int], others: Mapping[Seen, int]) -> dict[Seen, int]:
        """The outcomes of two independent rolls together."""
        spend(self._combining_steps(some, others))
        joins = self._joins
        weights: defaultdict[Seen, int] = defaultdict(int)
        for more, ways in others.items():
            for seen, weight in some.items():
                weights[tuple(map(call, joins, seen, more))] += weight * ways
        return dict(weights)

    def continued(
        self, branches: Sequence[tuple[Mapping[Seen, int], Mapping[Seen, int]]]
    ) -> dict[Seen, int]:
        """Each branch is some of the outcomes so far, and the roll that follows those."""
        totals = [sum(roll.values()) for _, roll in branches]
        whole = lcm(*totals)
        after: Counter[Seen] = Counter()
        for (before, roll), total in zip(branches, totals, strict=True):
            scale = whole // total
            spend(60 + len(before) * 4 * product_steps(whole.bit_length(), scale.bit_length()))
            after.update(self.combined({seen: n * scale for seen, n in before.items()}, roll))
        return after

    def plain_sums(self, unread_by: Iterable[Condition]) -> list[int]:
        """The parts of a `Seen` that simply add up, less any that these conditions ask about."""
        parts = enumerate(zip(self._joins, self._asked_by(unread_by), strict=True))
        return [part for part, (join, is_asked) in parts if join is add and not is_asked]

    def narrowing(self, conditions: Iterable[Condition]) -> Mapping[Seen, Seen]:
        """From each `Seen`, to one that has forgotten whatever these conditions do not ask."""
        is_asked = self._asked_by(conditions)

        def narrowed(seen: Seen) -> Seen:
            spend(self.steps + 5)
            parts = zip(is_asked, seen, self.nothing, strict=True)
            return tuple([part if stays else empty for stays, part, empty in parts])

        return Memo(narrowed)

    def settled(self, seen: Seen) -> Seen:
        """One stand-in for all that read alike. Nothing more may be added to it."""
        return self._first_measuring.setdefault(self.measured[seen], seen)

    def merging(self, others: Iterable[Seen]) -> Mapping[Seen, Seen]:
        """One stand-in for all that will read alike, once just one of `others` is added."""
        columns = zip(self.nothing, *others, strict=True)
        is_shared = [len(set(parts)) > 1 for parts in columns]
        firsts: dict[Seen, Seen] = {}

        def first_alike(seen: Seen) -> Seen:
            parts = zip(is_shared, seen, self.measured[seen], strict=True)
            likeness = tuple([part if shared else value for shared, part, value in parts])
            return firsts.setdefault(likeness, seen)

        return Memo(first_alike)

    def summarising(
        self, conditions: Sequence[Condition], rows_to_come: Iterable[int]
    ) -> Mapping[Seen, Seen]:
        """One stand-in for all that these conditions will read alike, once those rows are added.

        Of `max(0, hit - cover) - block`, with only blocks to come, that keeps one number for two.
        The conditions must have no extra names.
        """
        faces = [(row, face) for row in rows_to_come for face in self.rows[row].faces.every_face]
        spend(len(faces) * 2 * self.steps + sum(30 * each.steps for each in conditions))
        columns = zip(self.nothing, *(self._of(*each) for each in faces), strict=True)
        changes = [len(set(parts)) > 1 for parts in columns]
        places = self._plan.places
        changing = {*compress(places, changes)}
        trees = [self._tracked[each] for each in conditions]
        parts = {part for tree in trees for part in finished_parts(tree, changing)}
        evaluators = [evaluator(part, places) for part in parts]
        steps = 15 + sum(3 + evaluation_steps(part) for part in parts)
        narrowed = self.narrowing(conditions)
        firsts: dict[tuple[Any, ...], Seen] = {}

        def first_alike(whole: Seen) -> Seen:
            spend(steps)
            seen = narrowed[whole]
            values = [_attempt(evaluate, self.measured[seen]) for evaluate in evaluators]
            return firsts.setdefault((*values, *compress(seen, changes)), seen)

        return Memo(first_alike)

    def rolled(self, counts: Counts | None = None, settled: bool = False) -> Mapping[Seen, int]:
        """The weight of each outcome of rolling so many of each row, by default its own count."""
        if counts is None:
            counts = tuple(row.count for row in self.rows)
        return self._rolls[counts, settled]

    def without(self, faces: Iterable[Face]) -> Left:
        """The bag, less these pieces."""
        pieces = dict(self.rows[0].faces.weights)
        for face in faces:
            if not pieces.get(face):
                raise Invalid(f"The bag does not hold that many of {quoted(str(face))}.")
            pieces[face] -= 1
        return tuple(sum(pieces[face] for face in kind.faces) for kind in self.kinds)

    def drawn(self, left: Left, count: int = 1) -> dict[tuple[Seen, Left], int]:
        """The ways to draw `count` pieces, or all if there are fewer: what shows, and is left."""
        undealt = sum(left)
        hands = [(self.nothing, left, min(count, undealt), 1)]
        finished = {}
        for place, (kind, pieces) in enumerate(zip(self.kinds, left, strict=True)):
            undealt -= pieces
            unfinished = []
            for seen, rest, wanted, ways in hands:
                most = min(wanted, pieces)
                spend((most + 1) * (self.steps + 12 + len(left) / 8 + most / 4))
                for taken in range(most + 1):
                    if taken:
                        seen = tuple(map(call, self._joins, seen, kind.seen))
                        rest = (*rest[:place], pieces - taken, *rest[place + 1 :])
                    if taken == wanted:
                        finished[seen, rest] = ways * comb(pieces, taken)
                    elif wanted - taken <= undealt:
                        unfinished.append((seen, rest, wanted - taken, ways * comb(pieces, taken)))
            hands = unfinished
        return finished

    def _asked_by(self, conditions: Iterable[Condition]) -> list[bool]:
        asked = {node for each in conditions for node in walk(self._tracked[each])}
        return [name in asked for name in self._plan.places]

    def _of(self, row: int, face: Face) -> Seen:
        return tuple([each.of(self.rows[row].name, face) for each in self._summaries])

    def _kinds(self, row: int, apart: Sequence[Condition]) -> list[WatchedKind]:
        weights = self.rows[row].faces.weights
        spend(len(weights) * sum(hand_steps(each, 1) for each in apart))
        groups = defaultdict(list)
        for face in weights:
            verdicts = tuple(evaluate_hand(each, [face]) for each in apart)
            groups[self._of(row, face), verdicts].append(face)
        return [
            WatchedKind(row, tuple(faces), sum(weights[face] for face in faces), seen)
            for (seen, _), faces in groups.items()
        ]

    def _measure(self, seen: Seen) -> tuple[int, ...]:
        spend(5 * self.steps)
        return tuple(map(call, self._reads, seen))

    def _roll(self, key: tuple[Counts, bool]) -> Mapping[Seen, int]:
        counts, is_settled = key
        weights: Mapping[Seen, int] = {self.nothing: 1}
        for row, count in enumerate(counts):
            weights = self.combined(weights, self._row_roll(row, count))
        if not is_settled:
            return weights
        merged: defaultdict[Seen, int] = defaultdict(int)
        for seen, weight in weights.items():
            merged[self.settled(seen)] += weight
        return dict(merged)

    def _row_roll(self, row: int, count: int) -> Mapping[Seen, int]:
        die: defaultdict[Seen, int] = defaultdict(int)
        for kind in self.kinds:
            if kind.row == row:
                die[kind.seen] += kind.weight
        rolls = self._row_rolls[row]
        while len(rolls) <= count:
            keeping = keeping_steps(sum(map(int.bit_length, rolls[-1].values())))
            foresee((count + 1 - len(rolls)) * (self._combining_steps(rolls[-1], die) + keeping))
            spend(keeping)
            rolls.append(self.combined(rolls[-1], die))
        return rolls[max(0, count)]

    def _combining_steps(self, some: Mapping[Seen, int], others: Mapping[Seen, int]) -> float:
        bits = (max(each.values()).bit_length() for each in (some, others))
        return 30 + len(some) * len(others) * (self.steps + product_steps(*bits))


def _attempt(evaluate: Evaluator, values: Sequence[int]) -> int | str:
    """A part may be refused where the whole would never have read it."""
    try:
        return evaluate(values)
    except Refusal as refusal:
        return refusal.message
