"""The fields of a unit's editor: its numbers, and a chip for each special rule."""

from collections.abc import Callable
from typing import Any

from calculators.forms.editor import Around, Parts
from calculators.forms.fields import Chip, Field, Menu, Options, Several, Stepper, Text

Offer = Callable[[Around, Parts], Options]


class AnyOf(Several, kw_only=True):
    """Names of units, written with "or"."""

    def parts_for(self, value: str | None) -> dict[str, Any]:
        names = value.split(" or ") if value else []
        return {**super().parts_for(value), self.key: [{"name": name} for name in names]}

    def value(self, parts: Parts, around: Around) -> str:
        return " or ".join(self.chosen(parts, around))


def _names(side: str, before: str = "") -> Offer:
    def offer(around: Around, parts: Parts) -> Options:
        return {before + unit.name: before + unit.name for unit in around.values(side)}

    return offer


def _all_of(*offers: Offer) -> Offer:
    def offer(around: Around, parts: Parts) -> Options:
        return {text: label for each in offers for text, label in each(around, parts).items()}

    return offer


def _strikes(tests: Offer) -> Offer:
    def offer(around: Around, parts: Parts) -> Options:
        unless = {f"strikes first unless {test}": f"unless {test}" for test in tests(around, parts)}
        return {"strikes first": "always", **unless}

    return offer


def _number(key: str, label: str, spelling: str, start: int = 1) -> Stepper:
    return Stepper(key, label, spelling, main=False, least=1, start=start)


def _modifier(key: str, label: str, spelling: str) -> Stepper:
    return Stepper(key, label, spelling, main=False, least=-20, most=20, signed=True)


def fields(own: str, enemy: str) -> list[Field]:
    """`own` and `enemy` are the parameters from which menus take the names of units."""
    friends, enemies = _names(own), _names(enemy)
    groups = _all_of(_names(enemy, "enemy "), _names(own, "friendly "))
    tests = _all_of(groups, _names(enemy, "no enemy "), _names(own, "no friendly "))

    def any_of(key: str, label: str, spelling: str, names: Offer) -> AnyOf:
        return AnyOf(key, label, spelling, main=False, options=names)

    def menu(key: str, label: str, spelling: str, options: Offer) -> Menu:
        return Menu(key, label, spelling, main=False, options=options)

    return [
        Text("hit", "Chance to hit", placeholder="2/6 or 40%"),
        Stepper("dice", "Dice each", "{} dice"),
        Stepper("lives", "Lives each", "{} lives", least=1),
        Text("cost", "Cost", "cost {}", main=False, start=3),
        Chip("cannot_take_ground", "Cannot take ground"),
        menu("strikes_first", "Strikes first", "{}", _strikes(tests)),
        _number("initiative", "Initiative", "initiative {}"),
        Chip("wins_ties", "First on a tie"),
        any_of("supports", "Gives +1 to one", "supports {}", friends),
        any_of("only_hits", "Only hits", "only hits {}", enemies),
        any_of("cannot_hit", "Cannot hit", "cannot hit {}", enemies),
        menu("cannot_hit_unless", "Lift “Cannot hit” if", "hits them with {}", tests),
        _modifier("bonus", "Bonus to hit", "{} to hit"),
        _modifier("first_bonus", "Bonus in round 1", "{} to hit in round 1"),
        Chip("has_naturals", "Best face hits, worst misses"),
        _number("shield", "Shield", "shield {}"),
        _number("damage", "Damage from a hit", "{} damage", start=2),
        Text("more_dice", "Further dice", "plus {}", main=False, start="1 dice of 2 damage"),
        _number("damaged", "Already damaged", "{} damaged"),
        Chip("is_finished_first", "Damaged ones go first"),
        Chip("is_off_field", "Off the field"),
        _number("opening_dice", "Opening volley: dice", "opening {} dice"),
        Text("opening_hit", "Volley: chance to hit", "opening at {}", main=False, start="1/6"),
        _number("opening_damage", "Volley: damage", "opening {} damage", start=2),
        any_of("opening_only_hits", "Volley: only hits", "opening only hits {}", enemies),
        menu("opening_cap", "Volley: at most 1 die per", "opening at most 1 per {}", groups),
        menu("opening_unless", "Volley: unless", "opening unless {}", tests),
        Chip("opening_is_answered", "Volley: victims fire back"),
        _number("most_dice", "Side: most dice", "at most {} dice", start=5),
        _number("rerolls", "Side: rerolls", "{} rerolls"),
        _number("repairs", "Side: repairs", "{} repairs"),
        _number("retreat_at", "Side: retreat at units", "retreat at {}"),
        Chip("has_low_luck", "Side: low luck"),
    ]
