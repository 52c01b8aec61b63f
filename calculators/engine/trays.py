"""Every way that some dice may lie, while some of them can still be picked up again.

A tray has places, each of which counts something: dice of one kind, or the points of a sum. Its
outcomes are the terms of a polynomial with a variable for each place. So a roll is a product, and
picking up dice is a division with remainder, and FLINT does either to all outcomes at once.
What cannot be counted, such as the highest die, is a key with a polynomial of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import gcd, log2
from typing import Any, TypeAlias

from flint import fmpz_mpoly, fmpz_mpoly_ctx

from calculators.engine.budget import foresee, product_steps, spend
from calculators.engine.explosions import further_explosions
from calculators.engine.tracker import Counts, Memo

Key: TypeAlias = Any
Move: TypeAlias = tuple[int, Sequence[int]]  # a die leaves a place, and adds one to each of those
Parts: TypeAlias = Sequence[tuple[Key, fmpz_mpoly]]

_CALL_STEPS = 14  # for one operation of FLINT, however small
_WORD_BITS = 62  # FLINT allocates memory for each weight that is longer


class Layout:
    """What the trays of one question share. `join` puts two keys together."""

    def __init__(self, places: int, nothing: Key, join: Callable[[Key, Key], Key]) -> None:
        spend(300 + places * (40 + places))
        self.places, self.nothing = places, nothing
        self.ring = fmpz_mpoly_ctx.get(("x", places), "lex")
        self.variables = self.ring.gens()
        self.joining = Memo[Key, Mapping[Key, Key]](lambda more: Memo(partial(join, more)))
        self.empty = Tray(self, [(nothing, self.ring.constant(1))], bits=0)

    def die(self, faces: Mapping[tuple[Key, Counts], int]) -> "Tray":
        """From the weight of each key, with what it adds to each place."""
        spend(50 + len(faces) * (20 + 3 * self.places))
        terms: defaultdict[Key, dict[Counts, int]] = defaultdict(dict)
        for (key, counts), weight in faces.items():
            terms[key][counts] = weight
        parts = [(key, self.ring.from_dict(each)) for key, each in terms.items()]
        return Tray(self, parts, log2(sum(faces.values())))

    def gathered(self, trays: Sequence["Tray"]) -> "Tray":
        """The outcomes of all these, which must be weighted over one total."""
        if len(trays) == 1:
            return trays[0]
        spend(sum(tray.pass_steps for tray in trays) * log2(len(trays)))
        parts = [part for tray in trays for part in tray.parts.items()]
        return Tray(self, parts, max(tray.bits for tray in trays))


class Tray:
    """`bits` is about the size of the largest weight, for pricing."""

    def __init__(self, layout: Layout, parts: Parts, bits: float) -> None:
        self.layout, self.bits = layout, bits
        self.parts: dict[Key, fmpz_mpoly] = dict(parts)
        if len(self.parts) < len(parts):
            by_key = defaultdict(list)
            for key, polynomial in parts:
                by_key[key].append(polynomial)
            self.parts = {key: _sum(each) for key, each in by_key.items()}
        self.size = sum(map(len, self.parts.values()))

    @cached_property
    def total(self) -> int:
        spend(self.pass_steps + 2 * self.size)
        return int(sum(sum(part.coeffs()) for part in self.parts.values()))

    @property
    def pass_steps(self) -> float:
        """To do one simple thing to every outcome."""
        return 30 + len(self.parts) * _CALL_STEPS + self.size * self._term_steps(0)

    def outcomes(self) -> Iterator[tuple[Key, Counts, int]]:
        """Each key, with the count in each place and a weight, in lowest terms."""
        spend(self.size * (15 + 3 * self.layout.places + product_steps(self.bits, self.bits)))
        terms = [(key, *term) for key, part in self.parts.items() for term in part.terms()]
        common = gcd(*[int(weight) for _, _, weight in terms])
        for key, counts, weight in terms:
            yield key, tuple(map(int, counts)), int(weight) // common

    def with_another(self, die: "Tray", to_come: int = 1) -> "Tray":
        """Refused at once if the dice `to_come`, this among them, are sure to cost too much."""
        calls = len(self.parts) * len(die.parts)
        steps = 40 + 2 * _CALL_STEPS * calls + self.size * die.size * self._term_steps(die.bits)
        foresee(to_come * steps)
        spend(steps)
        parts = []
        for more, faces in die.parts.items():
            joined = self.layout.joining[more]
            parts += [(joined[key], part * faces) for key, part in self.parts.items()]
        return Tray(self.layout, parts, self.bits + die.bits)

    def with_keys(self, becomes: Callable[[Key], Key]) -> "Tray":
        spend(self.pass_steps)
        parts = [(becomes(key), part) for key, part in self.parts.items()]
        return Tray(self.layout, parts, self.bits)

    def adding(self, place: int, count: int) -> "Tray":
        return self._times(self.layout.variables[place] ** count, bits=0)

    def taking(self, most: float, moves: Sequence[Move]) -> "Tray":
        """Move up to `most` dice in all, emptying each place before the next is touched."""
        wanting, finished = {most: self}, []
        for place, targets in moves:
            moved = self.layout.ring.constant(1)
            for target in targets:
                moved *= self.layout.variables[target]
            after = defaultdict(list)
            for left, tray in wanting.items():
                for taken, layer in tray._layers(place, left).items():
                    after[left - taken].append(layer._times(moved**taken, bits=0))
            finished += after.pop(0, [])
            wanting = {left: self.layout.gathered(trays) for left, trays in after.items()}
        return self.layout.gathered([*finished, *wanting.values()])

    def rolling(self, place: int, die: "Tray") -> "Tray":
        """Empty the place, and roll `die` once for each that it held."""
        return _rolled(self._layers(place), die)

    def exploding(self, place: int, stops: "Tray", goes_on: "Tray", odds: Counts) -> "Tray":
        """Like `rolling`, with a die that stops or goes on by these `odds`, until it stops."""
        layers = self._layers(place)
        chains = {dice: further_explosions(dice, *odds) for dice in layers}
        whole = max(map(sum, chains.values()))
        lengths = defaultdict(list)
        for dice, layer in layers.items():
            scale = whole // sum(chains[dice])
            for more, weight in enumerate(chains[dice]):
                lengths[more].append(layer.adding(place, dice)._scaled(weight * scale))
        by_length = {more: self.layout.gathered(trays) for more, trays in lengths.items()}
        return _rolled(by_length, goes_on).rolling(place, stops)

    def sorted_by(
        self, read: Callable[[Key], Hashable], view: Callable[[Key], Key], held: Mapping[int, Key]
    ) -> dict[Any, "Tray"]:
        """The outcomes for each thing that `read` says of a `view` of the key.

        The view takes in the dice in some places: `held` gives the key of one die in each.
        """
        spend(self.pass_steps + 30 * len(self.parts))
        views = self._collected(
            (view(key), Tray(self.layout, [(key, part)], self.bits))
            for key, part in self.parts.items()
        )
        for place, die in held.items():
            joined, seen_so = self.layout.joining[die], []
            for key, tray in views.items():
                layers = tray._layers(place)
                spend(3 * max(layers))
                seen = key
                for count in range(max(layers) + 1):
                    if count in layers:
                        seen_so.append((seen, layers[count].adding(place, count)))
                    seen = joined[seen]
            views = self._collected(seen_so)
        return self._collected((read(key), tray) for key, tray in views.items())

    def _collected(self, labelled: Iterable[tuple[Any, "Tray"]]) -> dict[Any, "Tray"]:
        groups = defaultdict(list)
        for label, tray in labelled:
            groups[label].append(tray)
        return {label: self.layout.gathered(trays) for label, trays in groups.items()}

    def _layers(self, place: int, most: float = float("inf")) -> dict[int, "Tray"]:
        """The outcomes by how many dice they have in a place, up to `most`, without those dice."""
        variable, places = self.layout.variables[place], self.layout.places
        layers = defaultdict(list)
        for key, part in self.parts.items():
            deepest = int(min(most, int(part.degrees()[place])))
            calls = 1 + min(deepest, len(part) * deepest.bit_length())
            passes = 1 + deepest.bit_length()
            spend(calls * 3 * _CALL_STEPS + places / 3 + passes * len(part) * self._term_steps(0))
            for count, layer in _split(part, variable, 0, deepest):
                layers[count].append((key, layer))
        return {count: Tray(self.layout, parts, self.bits) for count, parts in layers.items()}

    def _scaled(self, scale: int) -> "Tray":
        return self._times(self.layout.ring.constant(scale), log2(scale))

    def _times(self, factor: fmpz_mpoly, bits: float) -> "Tray":
        if factor.is_one():
            return self
        spend(40 + len(self.parts) * _CALL_STEPS + self.size * self._term_steps(bits))
        parts = [(key, part * factor) for key, part in self.parts.items()]
        return Tray(self.layout, parts, self.bits + bits)

    def _term_steps(self, other_bits: float) -> float:
        """Multiplying one term by another, whose weight has so many bits."""
        size = self.bits + other_bits
        each = 0.4 if size <= _WORD_BITS else 1.2
        return each + self.layout.places / 300 + size / 1_200 + self.bits * other_bits / 300_000


def _rolled(layers: Mapping[int, Tray], die: Tray) -> Tray:
    """Roll as many dice for each layer as its number, by Horner's rule, over one total."""
    most = max(layers)
    tray = layers[most]
    for count in reversed(range(most)):
        tray = tray.with_another(die, to_come=count + 1)
        if count in layers:
            tray = tray.layout.gathered([tray, layers[count]._scaled(die.total ** (most - count))])
    return tray


def _split(
    polynomial: fmpz_mpoly, variable: fmpz_mpoly, least: int, most: int
) -> Iterator[tuple[int, fmpz_mpoly]]:
    """The multiple of each power of `variable` from `least`, which is already divided out."""
    if not polynomial:
        return
    if least == most:
        yield least, polynomial
        return
    middle = (least + most + 1) // 2
    higher, lower = divmod(polynomial, variable ** (middle - least))
    yield from _split(lower, variable, least, middle - 1)
    yield from _split(higher, variable, middle, most)


def _sum(polynomials: Sequence[fmpz_mpoly]) -> fmpz_mpoly:
    """By halves, so that no term is copied more than a few times."""
    if len(polynomials) == 1:
        return polynomials[0]
    half = len(polynomials) // 2
    return _sum(polynomials[:half]) + _sum(polynomials[half:])
