import ast
import pickle
import pkgutil
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

from calculators.notation.conditions import parse_condition
from calculators.record import Record, replace

ROOT = Path(__file__).parents[2]


class Pile(Record):
    cards: int
    marks: dict = {}

    @cached_property
    def pairs(self):
        return self.cards // 2


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_a_record_cannot_change_and_shares_no_default():
    with pytest.raises(AttributeError):
        Pile(4).cards = 5
    assert Pile(4).marks is not Pile(4).marks


def test_what_was_worked_out_stays_behind():
    pile = Pile(4)
    assert pile.pairs == 2
    assert replace(pile, cards=8).pairs == 4
    assert vars(pickle.loads(pickle.dumps(pile))) == {}


def test_conditions_are_equal_however_they_were_typed():
    tight, loose = parse_condition("hit>=2"), parse_condition("hit  >= 2")
    assert (tight == loose, tight != loose, len({tight, loose})) == (True, False, 1)


def test_no_default_is_read_from_a_class():
    """`Pile.marks` is not the default, as a dataclass's would be, and mypy does not know that."""
    for module in pkgutil.walk_packages([ROOT / "calculators"], "calculators."):
        import_module(module.name)
    import_module("oddsweb.urls")
    fields = {f"{kind.__name__}.{n}" for kind in kinds_of(Record) for n in kind.__struct_fields__}
    sources = [*ROOT.glob("calculators/**/*.py"), *ROOT.glob("oddsweb/**/*.py")]
    read = {
        f"{node.value.id}.{node.attr}"
        for source in sources
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    }
    assert not fields & read
