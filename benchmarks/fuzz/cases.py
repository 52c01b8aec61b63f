"""From a seed to a case: a link, and the format in which it is asked for."""

import json
from collections.abc import Sequence
from copy import deepcopy
from math import inf
from typing import Any

from benchmarks.fuzz.picker import Picker
from benchmarks.fuzz.questions import Question, random_question
from benchmarks.fuzz.starts import Family
from calculators.engine import limits
from calculators.forms.editor import Editor
from calculators.forms.query import link
from calculators.record import Record
from oddsweb.answering.comparing import NAME as COMPARE
from oddsweb.answering.display import NO_TABLE, SHOW
from oddsweb.formats import FORMATS
from oddsweb.formats.html.editing import PARTS_SUFFIX
from oddsweb.formats.html.menu_choices import FIRST, PREFIX
from oddsweb.formats.html.render import PARTS
from oddsweb.views.calculator import OUT_OF_VIEW

BOLD_SHARE = 0.02
# Heavy questions would take nearly all of a run's time, so only this share of them is seen through,
# besides those that try the limits.
HEAVY_SHARE = 0.03
# The dear ones are asked for less often. Any that is not named here has a weight of 4.
_FORMAT_WEIGHTS = {
    "json": 50,
    "csv": 10,
    "result": 10,
    "calculator": 2,
    "tables": 2,
    "page": 2,
    "xlsx": 1,
}
_PICTURE_WEIGHT = 0.2
_LIGHT_STEPS = 100_000  # a calculator whose first question takes more is asked less often
_RAREST = 0.05
_TITLES = ["Plan B", "<b>&amp;</b>", "=1+1", "$x^$ 50%", "盾 | [b]", "long " * 39, "a\\b_c*"]


class Case(Record):
    calculator: str
    path: str  # of its page
    query: str  # with its question mark
    format: str  # a key of FORMATS, or of a page's PARTS
    features: frozenset[str] = frozenset()
    heavy_after: float = inf  # steps, after which it is passed over
    out_of_view: str = ""  # the tables that a page can do without

    @property
    def headers(self) -> dict[str, str]:
        if self.format == "page" or self.format not in PARTS:
            return {}
        return {
            "HX-Request": "true",
            "HX-Target": self.format,
            OUT_OF_VIEW: self.out_of_view,
        }

    @property
    def link(self) -> str:
        if self.format in PARTS:
            return self.path + self.query
        return f"{self.path.removesuffix('/')}.{self.format}{self.query}"


def case_for(
    seed: int,
    families: Sequence[Family],
    bold_share: float = BOLD_SHARE,
    heavy_share: float = HEAVY_SHARE,
) -> Case:
    """The same for as long as the forms, the examples and the presets are."""
    picker = Picker(seed)
    family, format = _family(picker, families), _format(picker)
    if picker.happens(bold_share):
        picker.boldness = picker.choice([0.1, 0.3])
    question = random_question(picker, family)
    name, path = family.page.name, question.start.page.path
    if picker.happens(0.05):
        name, path = COMPARE, f"/{COMPARE}/"
        _compare(question, families)
    else:
        if picker.happens(0.2):
            question.explore()
        _choose_table(question, format)
        if format in PARTS:
            _use_page(question)
    _choose_display(question)
    if picker.happens(0.15):
        _mangle(question)
    heavy_after = _LIGHT_STEPS + 1.5 * family.bare.keys.steps
    if picker.boldness:
        question.features.add("limits")
    if picker.boldness or picker.happens(heavy_share):
        heavy_after = inf
    features = frozenset(question.features)
    out_of_view = " ".join(key for key in family.bare.keys.tables if picker.happens(0.3))
    return Case(name, path, link("", question.query), format, features, heavy_after, out_of_view)


def _family(picker: Picker, families: Sequence[Family]) -> Family:
    while True:
        family = picker.choice(families)
        if picker.happens(max(_RAREST, _LIGHT_STEPS / (family.bare.keys.steps + 1))):
            return family


def _format(picker: Picker) -> str:
    weights: dict[str, float] = dict.fromkeys([*FORMATS, *PARTS], 4)
    pictures = {name: _PICTURE_WEIGHT for name, each in FORMATS.items() if each.is_picture}
    return picker.weighted(weights | _FORMAT_WEIGHTS | pictures)


def _compare(question: Question, families: Sequence[Family]) -> None:
    """Makes the question's query that of a comparison with others, which are mostly like it."""
    picker, links = question.picker, [question.link]
    for _ in range(picker.length(limits.VARIANTS.most - 1)):
        other = Question(picker, question.start)
        other.query = deepcopy(question.query)
        other.change()
        other.mend()
        if picker.happens(0.2):
            other = random_question(picker, _family(picker, families))
        if picker.happens(0.1):
            other.explore()
        links.append(other.link)
    options = {
        "vary": [question.variation()],
        "of": [picker.choice(question.start.keys.answers)],
        "best": [picker.choice(["highest", "lowest"])],
        "name": picker.choices([*_TITLES, ""], k=len(links)),
        "table": [picker.choice(["differences", "distributions"])],
    }
    chosen = {name: texts for name, texts in options.items() if picker.happens(0.2)}
    question.query = {"q": links, **chosen}
    question.features |= chosen.keys() & {"vary", "of"}


def _choose_table(question: Question, format: str) -> None:
    picker = question.picker
    if "table" in question.query or "vary" in question.query:
        return
    if format == "json" and picker.happens(0.3):
        question.query["table"] = [NO_TABLE]
    elif picker.happens(0.3):
        question.query["table"] = [picker.choice([*question.start.keys.tables * 5, NO_TABLE])]


def _choose_display(question: Question) -> None:
    picker = question.picker
    options = {
        "show": (0.15, picker.choice([*SHOW])),
        "digits": (0.05, picker.number(0, limits.DIGITS.most)),
        "title": (0.05, picker.choice(_TITLES)),
        "embed": (0.04, picker.choice(["1", "chart", "form"])),
        "page": (0.02, picker.number(least=1)),
    }
    for name, (chance, value) in options.items():
        if picker.happens(chance):
            question.query.setdefault(name, [str(value)])


def _use_page(question: Question) -> None:
    """Adds what only a page sends: a choice from its menus, or the parts of an edited line."""
    picker = question.picker
    if picker.happens(0.06):
        menu = picker.choice([{"down": FIRST}, {"repeat": "1"}, {"tries": "3"}])
        question.query |= {PREFIX + name: [text] for name, text in menu.items()}
        question.features.add("menus")
    around = question.values.around
    for name, texts in [*question.query.items()]:
        editor = question.controls.get(name)
        if isinstance(editor, Editor) and texts and picker.happens(0.15):
            parts = editor.parts_of(texts[0], around)
            if parts is not None:
                edited = _edited(picker, dict(parts.fields))
                question.query[name + PARTS_SUFFIX] = [json.dumps([edited])]
                question.features.add("editors")


def _edited(picker: Picker, part: Any) -> Any:
    """With one field changed, however deep it lies."""
    if isinstance(part, dict) and part:
        key = picker.choice([*part])
        return {**part, key: _edited(picker, part[key])}
    if isinstance(part, list) and part:
        place = picker.randrange(len(part))
        return [*part[:place], _edited(picker, part[place]), *part[place + 1 :]]
    text = str(part)
    return picker.choice([*[picker.renumbered(text)] * 4, picker.mangled(text), "on", "", None, []])


def _mangle(question: Question) -> None:
    picker = question.picker
    lists = [texts for texts in question.query.values() if texts]
    if not lists:
        return
    for _ in range(picker.choice([1, 1, 1, 2, 3])):
        texts = picker.choice(lists)
        place = picker.randrange(len(texts))
        if picker.happens(0.05):
            texts.append(picker.mangled(texts[place]))
        else:
            texts[place] = picker.mangled(texts[place])
    question.features.add("mangled")
