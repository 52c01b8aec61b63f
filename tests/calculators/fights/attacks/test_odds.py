"""The attack sequence against a twin that rolls one die at a time, straight from the rules."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from calculators.engine import wounds
from calculators.fights.attacks.odds import Barrage, Outcome
from calculators.fights.attacks.profiles import Reroll, Volley
from calculators.fights.attacks.rows import read_target, read_weapon
from calculators.fights.attacks.tables import funnel
from calculators.record import replace

D6 = range(1, 7)
ROLLS = {"0": [0], "1": [1], "2": [2], "3": [3], "d3": [1, 2, 3], "d3+1": [2, 3, 4]}
WEAPON_RULES = [
    ["+1 to hit", "-1 to hit", "+2 to hit"],
    ["+1 to wound", "-1 to wound"],
    ["reroll hits", "reroll hits of 1", "reroll non-critical hits"],
    ["reroll wounds", "reroll wounds of 1", "reroll non-critical wounds"],
    ["lethal hits", "mortal hits"],
    ["sustained hits 1", "sustained hits d3"],
    ["rapid fire 1, half range", "melta 2, half range", "rapid fire 1, melta 1"],
    ["heavy, stationary", "heavy"],
    ["lance, charged", "lance"],
    *([rule] for rule in ("twin-linked", "critical hits 5+", "anti 4+", "devastating wounds")),
    *([rule] for rule in ("blast", "ignores cover")),
]
TARGET_RULES = ["4++", "fnp 5+", "cover", "-1 damage", "half damage"]
TARGET_RULES += ["-1 to hit", "-1 to wound", "+1 to save"]


def random_volley(seed):
    rng = random.Random(seed)

    def weapon():
        rules = [rng.choice(each) for each in WEAPON_RULES if rng.random() < 0.3]
        if rng.random() < 0.15:
            rules = ["torrent", *(rule for rule in rules if "hit" not in rule)]
        rules += [
            f"{rng.choice(['1', '2', 'd3'])} attacks, hit {rng.randint(2, 6)}+",
            rng.choice([f"S{rng.randint(1, 9)}", f"wound {rng.randint(2, 6)}+"]),
            f"AP-{rng.randint(0, 2)}, damage {rng.choice(['1', '2', '3', 'd3', 'd3+1'])}",
        ]
        return read_weapon(f"{rng.randint(1, 2)} gun: {', '.join(rules)}")

    rules = [rule for rule in TARGET_RULES if rng.random() < 0.3]
    rules += [f"T{rng.randint(2, 6)}, save {rng.randint(2, 7)}+, W{rng.randint(1, 3)}"]
    target = read_target(f"{rng.choice([1, 2, 3, 5])} foe: {', '.join(rules)}")
    return Volley(tuple(weapon() for _ in range(rng.randint(1, 2))), target, rng.random() < 0.3)


def average(spreads):
    total = Counter()
    for spread in spreads:
        total.update(spread)
    return {lost: Fraction(chance, len(spreads)) for lost, chance in total.items()}


def then(spread, step):
    total = Counter()
    for lost, chance in spread.items():
        for after, further in step(lost).items():
            total[after] += chance * further
    return total


def repeated(step, times, lost):
    spread = {lost: 1}
    for _ in range(times):
        spread = then(spread, step)
    return spread


def roll(need, modifier, critical, reroll, failed, passed, crit):
    def outcome(face):
        if face >= critical:
            return crit
        return passed if face > 1 and face + max(-1, min(1, modifier)) >= need else failed

    def is_rerolled(face):
        return {
            Reroll.NONE: False,
            Reroll.ONES: face == 1,
            Reroll.FAILURES: outcome(face) is failed,
            Reroll.NON_CRITICAL: face < critical,
        }[reroll]

    second = average([outcome(face) for face in D6])
    return average([second if is_rerolled(face) else outcome(face) for face in D6])


@cache
def one_weapon(gun, foe, spill, standing):
    def allocate(lost, damage):
        felt = repeated(lambda n: average([{n + (f < foe.feel_no_pain): 1} for f in D6]), damage, 0)
        room = foe.total_wounds - lost
        if not spill:
            room = min(room, foe.wounds - lost % foe.wounds)
        return then(felt, lambda points: {lost + min(points, room): 1})

    @cache
    def damage(lost):
        rolled = ROLLS[str(gun.damage)]
        if foe.half_damage:
            rolled = [-(-each // 2) for each in rolled]
        change = gun.melta * gun.half_range - foe.damage_reduction
        return average([allocate(lost, max(1, each + change)) for each in rolled])

    @cache
    def save(lost):
        cover = foe.cover and not gun.ignores_cover and (gun.piercing > 0 or foe.save > 3)
        bonus = min(1, cover + foe.save_modifier - gun.piercing)
        saved = [f > 1 and (f + bonus >= foe.save or f >= foe.invulnerable) for f in D6]
        return average([{lost: 1} if each else damage(lost) for each in saved])

    @cache
    def wound(lost):
        s, t = gun.wounding.strength, foe.toughness
        need = gun.wounding.need or 4 - (s > t) - (s >= 2 * t) + (s < t) + (2 * s <= t)
        modifier = gun.wound_modifier + foe.wound_modifier + (gun.lance and gun.charged)
        reroll = gun.reroll_wounds
        if gun.twin_linked and reroll is not Reroll.NON_CRITICAL:
            reroll = Reroll.FAILURES
        crit = damage(lost) if gun.devastating_wounds else save(lost)
        return roll(need, modifier, gun.anti, reroll, {lost: 1}, save(lost), crit)

    @cache
    def attack(lost):
        if gun.torrent:
            return wound(lost)
        first = damage if gun.mortal_hits else save if gun.lethal_hits else wound
        extras = ROLLS[str(gun.sustained_hits)]
        crit = then(first(lost), lambda n: average([repeated(wound, x, n) for x in extras]))
        modifier = gun.hit_modifier + foe.hit_modifier + (gun.heavy and gun.stationary)
        return roll(
            gun.hit, modifier, gun.critical_hit, gun.reroll_hits, {lost: 1}, wound(lost), crit
        )

    more = gun.blast * (standing // 5) + gun.half_range * int(str(gun.rapid_fire))
    return cache(
        lambda n: average([repeated(attack, a + more, n) for a in ROLLS[str(gun.attacks)]])
    )


def twin(volley, lost=0):
    standing = volley.target.count - lost // volley.target.wounds
    spread = {lost: 1}
    for gun in volley.weapons:
        for _ in range(gun.count):
            spread = then(spread, one_weapon(gun, volley.target, volley.spill, standing))
    return {lost: chance for lost, chance in spread.items() if chance}


def chances(distribution):
    return {lost: Fraction(weight, distribution.total) for lost, weight in distribution}


@pytest.mark.parametrize("seed", range(40))
def test_a_volley_agrees_with_rolling_die_by_die(seed):
    volley = random_volley(seed)
    outcome = Outcome(volley)
    assert outcome.error == 0
    assert chances(outcome.damage) == twin(volley)


@pytest.mark.parametrize("seed", range(15))
def test_volleys_to_destroy_agree_with_working_backwards(seed):
    volley = random_volley(seed)
    means = {volley.target.total_wounds: 0}
    for lost in reversed(range(volley.target.total_wounds)):
        after = twin(volley, lost)
        stays = after.pop(lost, 0)
        means[lost] = (1 + sum(p * means[n] for n, p in after.items())) / (1 - stays)
    mean, error = Barrage(volley).mean_volleys()
    assert abs(Fraction(mean) - means[0]) <= error < 1e-6


@pytest.mark.parametrize("seed", range(15))
def test_floats_are_within_their_error(seed, monkeypatch):
    volley = random_volley(seed)
    exact = chances(Outcome(volley).damage)
    monkeypatch.setattr(wounds, "EXACT_STEPS", -1)
    outcome = Outcome(volley)
    rounded = chances(outcome.damage)
    assert rounded.keys() == exact.keys()
    assert 0 < outcome.error < 1e-12
    assert all(abs(rounded[lost] / exact[lost] - 1) <= outcome.error for lost in exact)


@pytest.mark.parametrize("seed", range(15))
def test_the_funnel_ends_in_the_damage_to_a_model_too_large_to_waste_any(seed):
    volley = random_volley(seed)
    outcome = Outcome(replace(volley, target=replace(volley.target, wounds=400)))
    felt = sum(funnel(attack)["Damage felt"] for attack in outcome.attacks)
    assert float(outcome.damage.mean()) == pytest.approx(float(felt))


def test_a_chance_too_small_for_a_float_is_still_possible():
    guns = read_weapon("2000 gun: hit 2+, wound 2+, damage d3")
    outcome = Outcome(Volley((guns,), read_target("30 foe: W3")))
    assert outcome.error
    assert outcome.damage.exactly(0) > 0
    assert outcome.damage.at_least(90) < 1
