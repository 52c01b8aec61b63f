"""The card under an answer that leads on: vary, improve, repeat, compare and name."""

from collections.abc import Sequence
from functools import cached_property

from calculators.engine import limits
from calculators.engine.refusal import TooLarge
from calculators.forms.query import changed, link, split_link
from calculators.record import Record
from calculators.report import Changes, Kind
from oddsweb.answering import repeating
from oddsweb.answering.asking import Result
from oddsweb.answering.comparing import comparison_of, subjects_of
from oddsweb.answering.display import COMPARE, display_parameters
from oddsweb.answering.improving import IMPROVEMENTS
from oddsweb.answering.offers import common_settings, common_spots, usual_values
from oddsweb.answering.ranges import Range, Variation
from oddsweb.answering.subject import Subject
from oddsweb.answering.sweeping import TooWide, attempt
from oddsweb.answering.variants import variant_link
from oddsweb.formats.html.compare_page import HERE
from oddsweb.formats.html.links import Links
from oddsweb.formats.html.menu_choices import AXES, FIRST, NOTHING, PREFIX, Slip, variations_of

Options = Sequence[tuple[str, str]]  # value and label


class AxisMenu(Record):
    field: str
    picked: str = ""
    values: str = ""
    is_range: bool = False
    offers: Sequence[tuple[str, str]] = ()  # label and address


class Menus(Record):
    """Each part is worked out only if the template shows it."""

    links: Links
    slip: Slip

    @property
    def result(self) -> Result:
        return self.links.result

    @cached_property
    def subjects(self) -> Sequence[Subject]:
        return subjects_of(self.result)

    @property
    def is_comparison(self) -> bool:
        return not self.result.calculator.can_be_explored

    @cached_property
    def free(self) -> set[str]:
        """The display parameters that no parameter or input hides."""
        return display_parameters(self.result.calculator).keys() - self.result.inputs.keys()

    @property
    def start(self) -> str:
        return self.links.page().partition("?")[2]

    @cached_property
    def values(self) -> dict[str, str]:
        given = {name: texts[-1] for name, texts in self.result.query.items() if texts}
        return given | dict(self.slip.typed)

    @property
    def problems(self) -> list[str]:
        return [each.message for each in self.slip.refusals]

    @property
    def found(self) -> list[str]:
        """The keys of the answers that these menus ask for, which are shown beside them."""
        keys = ["tries_to_reach", "reached", "at_least_once"] if self.is_repeating else []
        keys += ["aim"] if self.result.display.aim else []
        return [key for key in keys if key in self.result.report.answers]

    @property
    def vary_link(self) -> str:
        return self._choosing(AXES[0], NOTHING if self.axes else FIRST)

    @property
    def improve_link(self) -> str:
        return self.links.page({"table": None if self.is_improving else IMPROVEMENTS})

    @property
    def is_improving(self) -> bool:
        return self.result.display.table == IMPROVEMENTS

    @property
    def is_repeating(self) -> bool:
        return self.result.subject.repeat is not None

    @property
    def can_reach(self) -> bool:
        return "reach" in self.free and self.result.subject.value_key is not None

    @property
    def reach_label(self) -> str:
        repeat = self.result.subject.repeat
        unit = repeating.unit_of(repeat.value if repeat else None)
        return f"{unit or 'total'} to reach".capitalize()

    @cached_property
    def repeat_link(self) -> str:
        subject = self.result.subject
        if self.is_repeating:
            of = {"of": None} if subject.display.of in repeating.KEYS else {}
            return self._with({"tries": None, "reach": None} | of | self._leaving("by_tries"))
        answer = self.result.report.answers.get(subject.of)
        can_repeat = self.can_reach or (answer and answer.kind is Kind.CHANCE)
        return self._choosing("repeat", "1") if can_repeat and "tries" in self.free else ""

    @property
    def compare_link(self) -> str:
        """Starts a comparison with this question, and stays here to make the next."""
        if self.result.display.comparison:
            return self.links.page({"comparison": None})
        return self.links.page({"comparison": link(COMPARE, {"q": [self._as_variant, HERE]})})

    @property
    def variant_count(self) -> int:
        """Of the others in the comparison that this question is for."""
        _, query = split_link(self.result.display.comparison or "")
        return sum(text != HERE for text in query.get("q", ()))

    @property
    def save_link(self) -> str:
        return self._comparison([self._as_variant])

    @property
    def another_link(self) -> str:
        if self.variant_count + 2 > limits.VARIANTS.most:
            return ""
        return self.links.page({"comparison": self._comparison([self._as_variant], [HERE])})

    @cached_property
    def axes(self) -> list[AxisMenu]:
        variations = variations_of(self.result)
        menus = [self._axis(place, variations) for place in range(len(variations))]
        if len(menus) == 1 and not self.is_comparison:
            menus.append(AxisMenu(AXES[1]))
        return menus

    @cached_property
    def controls(self) -> list[tuple[str, Options]]:
        """What can be varied, under headings."""
        settings = common_settings(self.subjects)
        for variation in variations_of(self.result):
            found = next(filter(None, (s.find_setting(variation.name) for s in self.subjects)))
            settings.setdefault(found.name, found)
        groups: dict[str, list[tuple[str, str]]] = {"Controls": []}
        for key, spot in common_spots(self.subjects).items():
            label = spot.clause_with(f"[{spot.number}]")
            groups.setdefault(f"A number in: {spot.owner}", []).append((key, label))
        for name, each in settings.items():
            heading = "More options" if each.is_folded else "Controls"
            groups.setdefault(heading, []).append((name, each.label))
        return [(heading, options) for heading, options in groups.items() if options]

    @cached_property
    def answers(self) -> Options:
        first, *others = self.subjects
        labels = first.labels([])
        options = []
        for key in first.keys:
            if all(key in other.keys for other in others):
                answer = attempt(lambda: first.answer(key))  # noqa: B023
                options.append((key.lower(), labels.get(key) or (answer.label if answer else key)))
        return options

    @property
    def of(self) -> str:
        keys = {each.of.lower() for each in self.subjects}
        return keys.pop() if len(keys) == 1 else ""

    @property
    def aim_example(self) -> str:
        answer = self.result.subject.answer(self.result.subject.of)
        return "such as 90%" if answer and answer.kind is Kind.CHANCE else "a number"

    @property
    def usual_of(self) -> str:
        """The answer that needs no `of` in the link."""
        return "" if "of" in self.result.query else self.of

    @property
    def is_lowest_best(self) -> bool:
        comparison = comparison_of(self.result)
        return comparison is not None and comparison.is_lowest_best

    @property
    def smaller_link(self) -> str:
        """Where what is varied is too large, the part of it that fits."""
        key = "compared" if self.is_comparison else "varied"
        try:
            if key in self.result.table_keys:
                self.result.report.tables[key]
        except TooLarge as refusal:
            if isinstance(refusal, TooWide):
                return self._with({"vary": [*map(str, refusal.fitting)]})
        return ""

    def _axis(self, place: int, variations: Sequence[Variation]) -> AxisMenu:
        variation, name = variations[place], AXES[place]
        setting = next(filter(None, (s.find_setting(variation.name) for s in self.subjects)))
        is_range = isinstance(variation.values, Range)
        shown = _in_words(variation.spelling)
        if not is_range:
            shown = "\n".join(setting.choices.get(text, text) for text in variation.texts)
        if setting.choices and {*variation.texts} == {*setting.choices}:
            shown = ""  # all of them, so there is nothing to type
        offers = []
        for values in usual_values(setting):
            if ".." in values and values != variation.spelling:
                texts = [*map(str, variations)]
                texts[place] = f"{variation.name}:{values}"
                offers.append((_in_words(values), self._with({"vary": texts})))
        typed = self.slip.typed.get(f"{name}-values", shown)
        return AxisMenu(name, setting.name, typed, is_range, offers[-3:])

    def _with(self, changes: Changes) -> str:
        if not self.is_comparison:
            return self.links.page(changes)
        return link(COMPARE, changed(self.result.query, changes))

    def _leaving(self, table: str) -> dict[str, None]:
        return {"table": None} if self.result.display.table == table else {}

    def _choosing(self, name: str, value: str) -> str:
        address = self.links.page()
        return f"{address}{'&' if '?' in address else '?'}{PREFIX}{name}={value}"

    @property
    def _as_variant(self) -> str:
        return variant_link(self.links.home.path, self.links.query({}))

    def _comparison(self, here: Sequence[str], last: Sequence[str] = ()) -> str:
        _, query = split_link(self.result.display.comparison or "")
        links = query.get("q", [])
        place = links.index(HERE) if HERE in links else len(links)
        return link(COMPARE, {**query, "q": [*links[:place], *here, *links[place + 1 :], *last]})


def _in_words(values: str) -> str:
    return values.replace("..", " to ")
