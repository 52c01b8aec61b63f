"""Sweeps over the kinds of face, branching on how many dice or draws show each.

A layer holds the weights of the tracker's states for one number of dice or draws used so far.
The weights do not depend on how many are still to come, so one sweep answers for a whole range
of counts. It costs kinds × layers × states × branches, and never lists rolls or hands.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import lgamma, log, log2, prod
from typing import Generic, TypeAlias, TypeVar

from flint import fmpz

from calculators.engine.allowance import Allowance
from calculators.engine.budget import product_steps, sum_steps
from calculators.engine.tallies import Group
from calculators.engine.tracker import Counts, Kind, Memo, Tracker, Verdict

Key = TypeVar("Key", bound=Hashable)
Layers: TypeAlias = Mapping[Counts, Mapping[Key, int]]


@dataclass(frozen=True)
class Stage:
    """Kinds that are dealt together: a group of like faces, or any that no pattern looks at."""

    kinds: Sequence[Kind]
    group: Group | None = None


@dataclass(frozen=True)
class Ways:
    """Counts ordered rolls or, without replacement, unordered hands."""

    replace: bool
    allowance: Allowance

    def of(self, weight: int, count: int, used: int = 0) -> int:
        """The ways for `count` to show a kind of this weight, among `used` that do not."""
        bits = self.bits(weight, count, used)
        self.allowance.spend(12 + bits / 100 + bits * bits**0.5 / 10_000)
        if self.replace:
            return int(fmpz.bin_uiui(used + count, count) * fmpz(weight) ** count)
        return int(fmpz.bin_uiui(weight, count))

    def table(self, weight: int, counts: range, used: int) -> list[int]:
        """`of` for each count, each from the one before."""
        bits = self.bits(weight, min(counts[-1], weight if self.replace else weight // 2), used)
        bits = max(bits, *(self.bits(weight, counts[end], used) for end in (0, -1)))
        self.allowance.spend(len(counts) * (2 + bits / 200))
        ways = [self.of(weight, counts.start, used)]
        for count in counts[1:]:
            factor = (used + count) * weight if self.replace else weight - count + 1
            ways.append(ways[-1] * factor // count)
        return ways

    def bits(self, weight: int, count: int, used: int = 0) -> float:
        if self.replace:
            return _binomial_bits(used + count, count) + count * log2(weight)
        return _binomial_bits(weight, count)


def _binomial_bits(size: int, count: int) -> float:
    return max(0, lgamma(size + 1) - lgamma(count + 1) - lgamma(size - count + 1)) / log(2)


class FaceSweep(Generic[Verdict]):
    """`counts` has a range for each source. Without `replace`, weights are counts of tokens."""

    def __init__(
        self,
        tracker: Tracker[Verdict],
        stages: Sequence[Stage],
        counts: Sequence[range],
        replace: bool,
    ) -> None:
        self.tracker = tracker
        self.stages = stages
        self.counts = counts
        self.ways = Ways(replace, tracker.allowance)
        self.kinds = [kind for stage in stages for kind in stage.kinds]
        self.sizes = [0] * len(counts)
        for kind in self.kinds:
            self.sizes[kind.source] += kind.weight
        self.undealt = [*self.sizes]

    def run(self) -> dict[Counts, dict[Verdict, int]]:
        """The weight of each verdict, for every choice of one count from each range."""
        tracker = self.tracker
        bits = sum(map(self.ways.bits, self.sizes, (each[-1] for each in self.counts)))
        # Faces that leave no mark only make up the numbers, so they come after the verdict.
        layers: Layers[Verdict] = {
            used: tracker.judged(weights, bits) for used, weights in self._deal_marked().items()
        }
        same: Memo[Verdict, Verdict] = Memo(lambda verdict: verdict)
        for kind in self.kinds:
            if kind.marks == tracker.idle:
                layers = self._deal(layers, kind, lambda _: same, same)
        tracker.allowance.spend(10 * prod(map(len, self.counts)))
        return {
            chosen: self._completed(dict(layers.get(chosen, {})), chosen)
            for chosen in product(*self.counts)
        }

    def _deal_marked(self) -> Layers[int]:
        tracker = self.tracker
        last_marked = {
            place: index
            for index, stage in enumerate(self.stages)
            for kind in stage.kinds
            for place, mark in enumerate(kind.marks)
            if mark != tracker.idle[place]
        }
        layers: Layers[int] = {(0,) * len(self.counts): {tracker.start: 1}}
        for index, stage in enumerate(self.stages):
            finished = frozenset(place for place, last in last_marked.items() if last == index)
            ending = tracker.ending[stage.group, finished]
            marked = [kind for kind in stage.kinds if kind.marks != tracker.idle]
            for kind in marked:
                then = ending if kind is marked[-1] else tracker.ending[None, frozenset()]
                layers = self._deal(layers, kind, self._moves(kind), then)
            if stage.group and not marked:
                layers = {used: self._moved(weights, ending) for used, weights in layers.items()}
        return layers

    def _moves(self, kind: Kind) -> Callable[[int], Mapping[int, int]]:
        tracker = self.tracker

        def move(count: int) -> Mapping[int, int]:
            tracker.allowance.spend(20 + 3 * len(kind.marks))
            if not count:
                return tracker.ending[None, frozenset()]
            return tracker.adding[tracker.times(kind.marks, count)]

        return Memo(move).__getitem__

    def _moved(self, weights: Mapping[int, int], move: Mapping[int, int]) -> Mapping[int, int]:
        self.tracker.allowance.spend(10 + 2 * len(weights))
        after: defaultdict[int, int] = defaultdict(int)
        for state, weight in weights.items():
            after[move[state]] += weight
        return after

    def _deal(
        self,
        layers: Layers[Key],
        kind: Kind,
        moves: Callable[[int], Mapping[Key, Key]],
        then: Mapping[Key, Key],
    ) -> Layers[Key]:
        source = kind.source
        self.undealt[source] -= kind.weight
        self.tracker.allowance.spend(60 + 35 * len(layers))
        branches = {used: counts for used in layers if (counts := self._branches(kind, used))}
        tables = self._tables(kind, branches)
        self.tracker.allowance.spend(
            sum(_steps(layers[used], tables[used]) for used in branches),
        )
        after: defaultdict[Counts, defaultdict[Key, int]] = defaultdict(lambda: defaultdict(int))
        for used, counts in branches.items():
            before, here, behind = used[:source], used[source], used[source + 1 :]
            weights = layers[used].items()
            for count, ways in zip(counts, tables[used], strict=True):
                move, target = moves(count), after[(*before, here + count, *behind)]
                for state, weight in weights:
                    target[then[move[state]]] += weight * ways
        return after

    def _branches(self, kind: Kind, used: Counts) -> range:
        """How many can show this kind, so that a wanted count is still within reach."""
        wanted, here = self.counts[kind.source], used[kind.source]
        fewest, most = wanted.start - here, wanted[-1] - here
        if not self.ways.replace:
            fewest, most = fewest - self.undealt[kind.source], min(most, kind.weight)
        elif self.undealt[kind.source]:
            fewest = 0
        ceiling = self.tracker.ceiling
        if ceiling is not None and kind.marks != self.tracker.idle:
            most = min(most, ceiling - 1 - sum(used))  # `_completed` adds the rest
        return range(max(fewest, 0), most + 1)

    def _tables(self, kind: Kind, branches: Mapping[Counts, range]) -> dict[Counts, list[int]]:
        """The ways of each branch. Layers share what they can."""
        keys = {used: used[kind.source] if self.ways.replace else 0 for used in branches}
        spans: dict[int, range] = {}
        for used, counts in branches.items():
            span = spans.get(keys[used], counts)
            spans[keys[used]] = range(min(span.start, counts.start), max(span.stop, counts.stop))
        self.tracker.allowance.foresee(5 * sum(map(len, branches.values())))
        shared = {key: self.ways.table(kind.weight, span, key) for key, span in spans.items()}
        tables = {}
        for used, counts in branches.items():
            first = counts.start - spans[keys[used]].start
            tables[used] = shared[keys[used]][first : first + len(counts)]
        return tables

    def _completed(self, verdicts: dict[Verdict, int], chosen: Counts) -> dict[Verdict, int]:
        """Whatever was not dealt has reached the ceiling."""
        tracker = self.tracker
        if tracker.ceiling is not None:
            everything = prod(map(self.ways.of, self.sizes, chosen))
            if rest := everything - sum(verdicts.values()):
                verdict = tracker.verdicts[tracker.adding[(tracker.ceiling,)][tracker.start]]
                verdicts[verdict] = verdicts.get(verdict, 0) + rest
        return verdicts


def _steps(weights: Mapping[Key, int], ways: Sequence[int]) -> float:
    bits, other_bits = next(iter(weights.values())).bit_length(), ways[len(ways) // 2].bit_length()
    each = product_steps(bits, other_bits) + sum_steps(bits + other_bits)
    return len(ways) * (4 + len(weights) * each)
