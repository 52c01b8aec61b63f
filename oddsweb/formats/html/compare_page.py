"""The page of a comparison: its form is the list of variants, each with links that act on it."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from calculators import registry
from calculators.calculator import Calculator
from calculators.engine import limits
from calculators.engine.refusal import Refusal
from calculators.forms.query import Query, changed, link, split_link
from calculators.record import Record, asdict, replace
from oddsweb.answering.asking import Result
from oddsweb.answering.comparing import NAME, comparer
from oddsweb.answering.display import COMPARE
from oddsweb.answering.variants import read_variant_link
from oddsweb.formats.html.controls import FormState, Group, Panel
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.formats.palette import colour

HERE = "here"  # in a comparison's link, the place of the question that is being edited


class Entry(Record):
    """A variant in the form. An address is empty where there is nothing to do."""

    link: str
    name: str
    colour: str
    edit: str
    copy: str
    up: str
    down: str
    remove: str


class ComparePanel(Panel):
    entries: Sequence[Entry] = ()


class ComparePage(CalculatorPage):
    name: str = NAME
    presets: Mapping[str, CalculatorPage] = {}  # by path, as linked

    @property
    def calculator(self) -> Calculator[Any]:
        return comparer(self._ask_variant)

    @property
    def can_change(self) -> bool:
        return bool(self.presets)

    def _ask_variant(self, path: str, query: Query) -> Result | None:
        name = path.strip("/")
        page = CalculatorPage(name) if name in registry.NAMES else self.presets.get(path)
        if page is None:
            return None
        return page.ask(query, "", is_adjusting=False, is_data=False)

    def panel(self, query: Query, refusals: Sequence[Refusal]) -> Panel:
        state = FormState(self.calculator, self.path, query, refusals)
        controls = state.controls()
        # The others are set from the result's menus, and show here only to be put right.
        rest = [controls[name] for name in ("of", "best", "vary")]
        panel = Panel(
            controls,
            [Group("", [controls["q"], *(each for each in rest if each.problems)])],
            [],
            [],
            state.problems_beyond(controls.keys() - {"name"}),
            [replace(each, stand_in="compare/hidden.html") for each in rest if not each.problems],
        )
        return ComparePanel(**asdict(panel), entries=entries(query))


def preset_paths(query: Query) -> list[str]:
    """Those that the links of a comparison name."""
    paths = []
    for text in query.get("q", ())[: limits.VARIANTS.most]:
        try:
            paths.append(split_link(read_variant_link(text))[0])
        except Refusal:
            continue  # the form will say what is wrong with it
    return [path for path in dict.fromkeys(paths) if path.startswith("/games/")]


def entries(query: Query) -> list[Entry]:
    named = zip_longest(query.get("q", ()), query.get("name", ()), fillvalue="")
    pairs = [pair for pair in named if pair[0].strip()][: 2 * limits.VARIANTS.most]

    def with_pairs(new: Sequence[tuple[str, str]]) -> str:
        links, names = [each[0] for each in new], [each[1] for each in new]
        return link(COMPARE, changed(query, {"q": links, "name": names if any(names) else None}))

    def swapped(first: int) -> str:
        if not 0 <= first < len(pairs) - 1:
            return ""
        return with_pairs([*pairs[:first], pairs[first + 1], pairs[first], *pairs[first + 2 :]])

    def opened(address: str, new: Sequence[tuple[str, str]]) -> str:
        try:
            path, question = split_link(read_variant_link(address))
        except Refusal:
            return ""
        return link(path, {**question, "comparison": [with_pairs(new)]})

    found = []
    for place, (address, name) in enumerate(pairs):
        before, after = pairs[:place], pairs[place + 1 :]
        has_room = len(pairs) < limits.VARIANTS.most
        found.append(
            Entry(
                address,
                name,
                colour(place),
                edit=opened(address, [*before, (HERE, name), *after]),
                copy=opened(address, [*pairs, (HERE, "")]) if has_room else "",
                up=swapped(place - 1),
                down=swapped(place),
                remove=with_pairs([*before, *after]) if len(pairs) > 2 else "",
            )
        )
    return found
