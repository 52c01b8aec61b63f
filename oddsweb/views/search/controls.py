"""The controls of a preset or a calculator, as places where a typed number or word can go."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from calculators import registry
from calculators.components import COLOURS
from calculators.forms.parameters import Choice, Many, Parameter, Switch, Whole
from calculators.forms.query import read_query
from calculators.record import Record
from oddsweb.presets.controls import Buttons
from oddsweb.presets.pieces import read_pieces
from oddsweb.presets.saved import SavedQuestion
from oddsweb.presets.wording import Wording
from oddsweb.views.search.words import stem, stems_of, tokens_of, whole_number

_DICE_SHOWING = "have"  # what every calculator calls the roll that is on the table


class Kind(Enum):
    NUMBER = auto()
    NUMBERS = auto()
    SWITCH = auto()
    OPTION = auto()
    OTHER = auto()


class Side(Enum):
    """Which side of a "vs" something stands on."""

    OURS = auto()
    THEIRS = auto()


# The first of these that fits decides, so "Their attackers" are theirs.
_SIDES = [
    (Side.THEIRS, stems_of("their they enemy opponent dealer")),
    (Side.OURS, stems_of("our your you")),
    (Side.THEIRS, stems_of("defender")),
    (Side.OURS, stems_of("attacker weapon")),
]
_OBSTACLES = stems_of("target difficulty threshold toughness")
_STRENGTHS = stems_of("dice pool armies attackers defenders")
# Words that a label has and a player may leave out.
_SLIGHT = stems_of("our your you their they token left need number")


class Control(Record, eq=False):
    name: str
    label: str
    group: str
    kind: Kind
    usual: Sequence[str]  # its value where the words say nothing
    options: Mapping[str, str]  # by value, the labels of its buttons
    namings: Sequence[frozenset[str]]  # the stems of its label, and those of its name
    context: frozenset[str]  # other stems that may stand beside those
    side: Side | None
    is_folded: bool
    is_variant: bool  # buttons for a rule of the calculator, which the question has changed
    most: int | None
    colour: str  # the stem of that of the die that it counts, where its label does not say
    force: str  # shared by the counts of one army or one handful of dice

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*self.namings)

    @property
    def is_strength(self) -> bool:
        """Whether it is what "12 vs 8" would count."""
        return not self.namings[0].isdisjoint(_STRENGTHS)

    @property
    def is_obstacle(self) -> bool:
        return not self.namings[0].isdisjoint(_OBSTACLES)

    @property
    def is_bonus(self) -> bool:
        return bool(re.search("bonus|modifier", self.label.lower()))

    @property
    def is_roll_needed(self) -> bool:
        """Whether it is written "4+"."""
        is_said_so = re.search(r" on$|^save|^accuracy", self.label.lower())
        return bool(is_said_so) or any(label.endswith("+") for label in self.options.values())

    @property
    def is_in_play(self) -> bool:
        return any(text not in ("", "0") for text in self.usual)

    def value_for(self, number: int) -> str | None:
        """The text that sets it to this number, if it takes one."""
        if self.kind in (Kind.NUMBER, Kind.NUMBERS):
            return str(number)
        for value, label in self.options.items():
            if number in [whole_number(token) for token in tokens_of(label)]:
                return value
        return None

    def reads(self, texts: Sequence[str]) -> str:
        """As the page shows it: "Tanks 2", "Focus off"."""
        if self.kind is Kind.SWITCH:
            return f"{self.label} {'on' if [*texts] == ['1'] else 'off'}"
        return f"{self.label} {', '.join(self.options.get(text, text) for text in texts)}"


@lru_cache(maxsize=1_024)
def controls_of(
    calculator: str, parameters: str = "", wording: str = "{}", pieces: str = ""
) -> Sequence[Control]:
    """Takes a preset as the texts that are stored, so that an edit is never served stale."""
    saved = SavedQuestion(
        registry.calculator(calculator),
        read_query(parameters),
        Wording.model_validate_json(wording),
    )
    colours = _colours(pieces)
    return [_control(saved, name, colours.get(name, "")) for name in saved.controls]


def _colours(pieces: str) -> dict[str, str]:
    """By the rest of its name, the colour of each die that the game lists: "red attack"."""
    names = [each.name.partition(" ") for each in read_pieces(pieces)]
    return {rest: colour for colour, _, rest in names if colour in COLOURS}


def _control(saved: SavedQuestion, name: str, colour: str) -> Control:
    control, reader, label = saved.controls[name], saved.readers[name], saved.label(name)
    in_label = stems_of(re.sub(r"\(.*\)|, or .*", "", label))
    in_name, in_group = stems_of(name.replace("_", " ")), stems_of(control.group)
    side = side_of(in_name[:1], in_label, in_group, in_name)
    namings = [frozenset(in_label).difference(_SLIGHT) or frozenset(in_label)]
    namings.append(frozenset(in_name).difference(stems_of("our their")))
    if colour:
        namings.append(frozenset(stems_of(colour)))
        in_group += stems_of("dice")
    beside = [word for each, words in _SIDES if each is side for word in words]
    has_buttons = isinstance(reader, Buttons | Choice)
    is_changed_rule = name in saved.query and name in saved.calculator.form.parameters()
    return Control(
        name=name,
        label=label,
        group=control.group,
        kind=_kind(name, reader),
        usual=saved.setting(name, saved.query),
        options=reader.choices if isinstance(reader, Buttons | Choice) else {},
        namings=namings,
        context=frozenset([*in_label, *in_group, *beside, *_slight_for(side)]),
        side=side,
        is_folded=control.folded,
        is_variant=has_buttons and is_changed_rule and not control.folded,
        most=control.most,
        colour=stem(colour),
        force=_force(saved, name, side),
    )


def _slight_for(side: Side | None) -> list[str]:
    """The word "their" has no place beside one of our controls."""
    others = {Side.THEIRS: stems_of("our your you")}.get(side or Side.OURS, stems_of("their they"))
    return [word for word in _SLIGHT if word not in others]


def side_of(*sayings: Sequence[str]) -> Side | None:
    for side, words in _SIDES:
        if any(word in words for stems in sayings for word in stems):
            return side
    return None


def _kind(name: str, reader: Parameter[Any]) -> Kind:
    if isinstance(reader, Switch):
        return Kind.SWITCH
    if isinstance(reader, Buttons | Choice):
        return Kind.OPTION
    if isinstance(reader, Whole):
        return Kind.NUMBER
    if name == _DICE_SHOWING or (isinstance(reader, Many) and isinstance(reader.item, Whole)):
        return Kind.NUMBERS
    return Kind.OTHER


def _force(saved: SavedQuestion, name: str, side: Side | None) -> str:
    """Inputs that count the rows of one list, under one heading, make up one force."""
    control = saved.controls[name]
    if control.least:
        return ""
    for parameter in saved.formulas:
        rows = saved.query.get(parameter, ())
        if any(re.match(rf"@{re.escape(name)} [^:,]+:", row) for row in rows):
            return f"{parameter} {control.group} {side}"
    return ""
