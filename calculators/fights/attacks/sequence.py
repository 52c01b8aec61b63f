"""The attack sequence for one row of weapons, up to the point where damage meets a model."""

from enum import IntEnum
from functools import cached_property
from math import gcd

from calculators.engine.distribution import Distribution, mixture
from calculators.engine.refusal import Invalid
from calculators.engine.wounds import Salvo
from calculators.fights.attacks.profiles import NO_SAVE, Reroll, Target, Weapon
from calculators.notation.rolls import Roll, evaluate
from calculators.record import Record

FACES = range(1, 7)
BLAST_MODELS = 5
NOTHING = Distribution.constant(0)
ONCE = Distribution.constant(1)


class Result(IntEnum):
    FAILS = 0
    PASSES = 1
    CRITICAL = 2


class Check(Record):
    """A roll to hit or to wound."""

    need: int
    modifier: int
    critical: int
    reroll: Reroll

    @cached_property
    def least_face(self) -> int:
        """A natural 1 fails, a critical passes, and modifiers come to at most 1 either way."""
        modified = self.need - max(-1, min(self.modifier, 1))
        return max(2, min(modified, self.critical))

    def result(self, face: int) -> Result:
        if face >= self.critical:
            return Result.CRITICAL
        if face >= self.least_face:
            return Result.PASSES
        return Result.FAILS

    def results(self) -> Distribution:
        kept_from = {
            Reroll.NONE: 1,
            Reroll.ONES: 2,
            Reroll.FAILURES: self.least_face,
            Reroll.NON_CRITICAL: self.critical,
        }[self.reroll]
        rerolled = min(kept_from - 1, len(FACES))
        weights = [0] * len(Result)
        for face in FACES:
            weights[self.result(face)] += rerolled  # the ways to show it on a second roll
            if face >= kept_from:
                weights[self.result(face)] += len(FACES)
        return _reduced(Distribution.from_terms(weights, lowest=0, stride=1))


def wound_needed(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    if 2 * strength <= toughness:
        return 6
    return 5


class Attack(Record):
    """A row of weapons against a target. Distributions are for one attack, unless they say not."""

    weapon: Weapon
    target: Target

    @cached_property
    def to_hit(self) -> Check | None:
        weapon = self.weapon
        if weapon.torrent or weapon.hit is None:
            return None
        modifier = weapon.hit_modifier + self.target.hit_modifier
        if weapon.heavy and weapon.stationary:
            modifier += 1
        return Check(weapon.hit, modifier, weapon.critical_hit, weapon.reroll_hits)

    @property
    def to_wound(self) -> Check:
        weapon, need = self.weapon, self.weapon.wounding.need
        if weapon.wounding.strength:
            assert self.target.toughness
            need = wound_needed(weapon.wounding.strength, self.target.toughness)
        modifier = weapon.wound_modifier + self.target.wound_modifier
        if weapon.lance and weapon.charged:
            modifier += 1
        reroll = weapon.reroll_wounds
        if weapon.twin_linked:
            reroll = max(reroll, Reroll.FAILURES)
        return Check(need, modifier, weapon.anti, reroll)

    @property
    def save(self) -> int:
        """The least face that saves, or `NO_SAVE`."""
        weapon, target = self.weapon, self.target
        modifier = target.save_modifier - weapon.piercing
        is_too_good_for_cover = target.save <= 3 and not weapon.piercing
        if target.cover and not weapon.ignores_cover and not is_too_good_for_cover:
            modifier += 1
        armour = target.save - min(modifier, 1)
        return max(2, min(armour, target.invulnerable, NO_SAVE))

    @cached_property
    def attacks(self) -> Distribution:
        """How many one weapon makes."""
        attacks = _rolled(self.weapon.attacks)
        if self.weapon.half_range:
            attacks += _rolled(self.weapon.rapid_fire)
        if self.weapon.blast:
            attacks += Distribution.constant(self.target.count // BLAST_MODELS)
        return attacks

    @cached_property
    def hits(self) -> Distribution:
        return self._after_hit_roll(ONCE, ONCE)

    @cached_property
    def wounds(self) -> Distribution:
        return self._after_wound_roll(ONCE, ONCE)

    @cached_property
    def unsaved(self) -> Distribution:
        return self._after_save(ONCE)

    @cached_property
    def damage(self) -> Distribution:
        """Of one unsaved wound, before feel no pain."""
        rolled = _rolled(self.weapon.damage)
        if rolled.lowest < 1:
            raise Invalid(f"Damage must be at least 1, and “{self.weapon.damage}” can be less.")
        return rolled.map(self._modified)

    @cached_property
    def felt(self) -> Distribution:
        """Of one unsaved wound, after feel no pain."""
        return _compound(self.damage, _failing(self.target.feel_no_pain))

    @cached_property
    def salvo(self) -> Salvo:
        """The whole row. A wound that is not felt at all is no blow."""
        blows = self._after_save(_reduced(self.felt.map(lambda damage: min(damage, 1))))
        of_the_row = _compound(self.attacks, blows).repeat(self.weapon.count)
        return Salvo(of_the_row, _reduced(self.felt.where(bool)))

    def _modified(self, damage: int) -> int:
        if self.target.half_damage:
            damage = (damage + 1) // 2
        if self.weapon.half_range:
            damage += self.weapon.melta
        return max(1, damage - self.target.damage_reduction)

    # Each of these is given what an attack counts for if it gets that far.

    def _after_save(self, unsaved: Distribution) -> Distribution:
        return self._after_wound_roll(_compound(_failing(self.save), unsaved), unsaved)

    def _after_wound_roll(self, saveable: Distribution, unsaveable: Distribution) -> Distribution:
        critical_wound = unsaveable if self.weapon.devastating_wounds else saveable
        hit = _by_result(self.to_wound, saveable, critical_wound)
        if self.weapon.mortal_hits:
            return self._after_hit_roll(hit, unsaveable)
        if self.weapon.lethal_hits:
            return self._after_hit_roll(hit, saveable)
        return self._after_hit_roll(hit, hit)

    def _after_hit_roll(self, hit: Distribution, critical_hit: Distribution) -> Distribution:
        if self.to_hit is None:
            return hit
        added = _compound(_rolled(self.weapon.sustained_hits), hit)
        return _by_result(self.to_hit, hit, critical_hit + added)


def _rolled(roll: Roll) -> Distribution:
    rolled = evaluate(roll).distribution
    if rolled.lowest < 0:
        raise Invalid(f"“{roll}” can be less than 0, so it cannot count attacks, hits or damage.")
    return rolled


def _failing(need: int) -> Distribution:
    """1 if a d6 shows less than `need`, and otherwise 0."""
    failing = len([face for face in FACES if face < need])
    return _reduced(Distribution.of({0: len(FACES) - failing, 1: failing}))


def _by_result(check: Check, passing: Distribution, critical: Distribution) -> Distribution:
    following = [NOTHING, passing, critical]
    return _reduced(mixture((weight, following[result]) for result, weight in check.results()))


def _compound(times: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of copies."""
    if len(each) == 1:
        return times.map(lambda count: count * each.lowest)
    if len(times) == 1:
        return _reduced(each.repeat(times.lowest))
    return _reduced(mixture((weight, each.repeat(count)) for count, weight in times))


def _reduced(distribution: Distribution) -> Distribution:
    """In lowest terms, which keeps its powers short."""
    common = gcd(*distribution.weights)
    if common == 1:
        return distribution
    weights = [weight // common for weight in distribution.weights]
    return Distribution(distribution.outcomes, weights, distribution.total // common)
