"""A preset's page: the calculator's, with the game's own address, controls and words."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from calculators.components import Component, Piece
from calculators.engine.refusal import Refusal
from calculators.forms.query import Query, read_query
from calculators.record import Record, field, replace
from oddsweb.answering.asking import VALUES_OF_INPUTS, Refusals, Result, ask, never_bare
from oddsweb.answering.display import display_parameters
from oddsweb.answering.placeholders import names_in
from oddsweb.formats.html.controls import (
    MORE,
    REST_OF_QUESTION,
    Control,
    FormState,
    Panel,
    calculator_panel,
    folds,
    grouped,
)
from oddsweb.formats.html.links import Links
from oddsweb.formats.html.page import CalculatorPage, Stem
from oddsweb.presets.cards import with_cards
from oddsweb.presets.equipment import Asked, Equipment
from oddsweb.presets.saved import SavedQuestion
from oddsweb.presets.subject import PresetSubject
from oddsweb.presets.wording import Wording


class Tab(Record):
    title: str
    path: str
    questions: Sequence[Asked]  # its own first
    is_draft: bool = False


class PresetPage(CalculatorPage):
    address: str  # GAME/PRESET
    title: str
    parameters: str  # the preset's own question, as a canonical query string
    game: str
    game_path: str
    edition: str = ""
    notes: str = ""
    game_notes: str = ""
    wording: Wording = field(default_factory=Wording)
    kind: str = ""  # of the game
    equipment: Equipment = field(default_factory=Equipment)
    tabs: Sequence[Tab] = ()  # the game's presets, this one among them
    is_front: bool = False  # shown at the game's own address
    game_edit_path: str = ""
    edit_path: str = ""  # in the admin
    is_draft: bool = False
    is_preset: ClassVar[bool] = True

    @cached_property
    def saved(self) -> SavedQuestion:
        return SavedQuestion(self.calculator, read_query(self.parameters), self.wording)

    @property
    def path(self) -> str:
        return f"/games/{self.address}/"

    @property
    def components(self) -> Sequence[Component]:
        questions = (each for tab in self.tabs for each in tab.questions)
        return self.equipment.components(questions)

    @property
    def handful(self) -> Sequence[Piece]:
        return self.equipment.handful(tab.questions[0] for tab in self.tabs)

    def spelled_out(self, query: Query) -> Query:
        return self.saved.spelled_out(query)

    def ask(
        self,
        query: Query,
        origin: str,
        *,
        is_adjusting: bool,
        is_data: bool,
        earlier: Result | None = None,
    ) -> Result:
        subject = partial(PresetSubject.around, saved=self.saved, title=self.title, is_data=is_data)
        asked = self.saved.asked(query)
        try:
            result = ask(
                self.calculator,
                asked,
                origin,
                is_adjusting=is_adjusting,
                subject_of=subject,
                earlier=earlier,
            )
        except Refusals as refused:
            if not is_data and self.saved.has_formulas_of(asked):
                for refusal in refused.refusals:
                    # The controls show those values, and a player knows no input's name.
                    refusal.message = refusal.message.partition(VALUES_OF_INPUTS + "@")[0]
            raise
        is_described = self.saved.describes(result.question_query)
        has_cards = self.equipment.has_cards and not is_data
        return replace(
            result,
            report=with_cards(result.report) if has_cards else result.report,
            address=Links(result, self).page(),
            game=self.game,
            preset_title=self.title,
            rules=self.notes if is_described else "",
        )

    def stem(self, question: Query) -> Stem:
        """Only what differs from the preset, unless that would be read as a whole question."""
        saved = self.saved
        differences = saved.differences(question)
        if differences is None or not all(differences.values()) or saved.is_whole(differences):
            return Stem(never_bare(self.calculator, question))
        names = display_parameters(self.calculator).keys() - saved.inputs.keys()
        shown = {name: texts for name, texts in saved.query.items() if name in names}
        return Stem(differences, shown)

    def panel(self, query: Query, refusals: Sequence[Refusal]) -> Panel:
        saved = self.saved
        is_shown = saved.has_formulas_of(query) if refusals else saved.settings(query) is not None
        if not is_shown:
            return calculator_panel(
                FormState(self.calculator, self.path, query, refusals), saved.query
            )
        settings = {name: saved.setting(name, query) for name in saved.controls}
        at_controls = [self._at_its_control(refusal) for refusal in refusals]
        state = FormState(self.calculator, self.path, {**query, **settings}, at_controls)
        controls = state.controls() | {name: self._control(state, name) for name in saved.controls}
        for name in saved.formulas:  # they stay in the form, where other controls may read them
            controls[name] = replace(controls[name], stand_in="presets/hidden.html")
        in_view = [(c.group, controls[name]) for name, c in saved.controls.items() if not c.folded]
        usual = {**saved.query, **(saved.settings(saved.query) or {})}
        return Panel(
            controls,
            grouped(in_view),
            [],
            folds(self._folded(controls), usual),
            state.problems_beyond(controls),
            [controls[name] for name in saved.formulas],
        )

    def _control(self, state: FormState, name: str) -> Control:
        control, label = state.control(name, self.saved.readers[name]), self.saved.label(name)
        if label == control.label:
            return control
        return replace(control, label=label, help="")  # the help is in the calculator's words

    def _folded(self, controls: dict[str, Control]) -> list[tuple[str, Control]]:
        saved = self.saved
        own = [(c.group or MORE, controls[name]) for name, c in saved.controls.items() if c.folded]
        rest = [
            (parameter.fold or REST_OF_QUESTION, controls[name])
            for name, parameter in saved.parameters.items()
            if name not in saved.controls and name not in saved.formulas
        ]
        titles = {title for title, _ in own + rest}
        if len(titles) == 1 and rest and self.wording.controls:
            return [(MORE, control) for _, control in rest]  # its own title is not the game's
        return own + rest

    def _at_its_control(self, refusal: Refusal) -> Refusal:
        """What is wrong with a formula is said at the first control that changes it."""
        saved, name = self.saved, refusal.field or ""
        if name not in saved.formulas:
            return refusal
        texts = saved.query.get(name, ())
        if refusal.index is not None:
            texts = texts[refusal.index : refusal.index + 1]
        used = [each for text in texts for each in names_in(text) if each in saved.controls]
        return type(refusal)(refusal.message, field=used[0] if used else None)
