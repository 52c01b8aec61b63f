"""A preset's question as one to vary, repeat or compare: by its own controls, in its own words."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from calculators.engine.budget import afresh
from calculators.forms.query import Query
from calculators.record import asdict, replace
from calculators.report import Answer, Changes, Report
from oddsweb.answering.asking import Result
from oddsweb.answering.improving import IMPROVEMENTS
from oddsweb.answering.settings import Setting
from oddsweb.answering.subject import Subject
from oddsweb.presets.blanks import BEST, Value, blanks, filled
from oddsweb.presets.rewording import as_data, find_answer, reworded
from oddsweb.presets.saved import SavedQuestion


class PresetSubject(Subject):
    saved: SavedQuestion
    result: Result  # of the question that was asked, also where this is a neighbour of it
    title: str
    is_data: bool
    worded_keys: Sequence[str]  # of the preset's answers, for as long as its words are true

    @classmethod
    def around(
        cls, result: Result, saved: SavedQuestion, title: str, is_data: bool
    ) -> "PresetSubject":
        plain = result.subject
        keys = [each.key for each in saved.wording.answers] if saved.describes(plain.query) else []
        return cls(
            **asdict(plain),
            saved=saved,
            result=result,
            title=title,
            is_data=is_data,
            worded_keys=keys,
        )

    @cached_property
    def settings(self) -> dict[str, Setting]:
        saved, rest = self.saved, self.plain_settings()
        if saved.settings(self.query) is None:
            return rest
        controls = {}
        for name, control in saved.controls.items():
            label = saved.label(name)
            if sum(saved.label(other) == label for other in saved.controls) > 1:
                label = f"{control.group or name}: {label}"
            texts = saved.setting(name, self.query)
            is_input = name in self.inputs or name not in saved.parameters
            controls[name] = Setting(
                name, label, saved.readers[name], texts, is_input, control.folded
            )
        return controls | {
            name: replace(each, is_offered=name not in saved.parameters)
            for name, each in rest.items()
            if name not in controls
        }

    def departs(self, setting: Setting) -> bool:
        usual = self.saved.with_settings(self.saved.settings(self.query) or {})
        return [*setting.texts] != [*usual.get(setting.name, setting.parameter.default)]

    def worded(self, report: Report) -> Report:
        reword = as_data if self.is_data else reworded
        return reword(replace(self.result, report=report), self.saved, self.title)

    def labels(self, varied: Collection[str]) -> Mapping[str, str]:
        saved, values = self.saved, blanks(self.saved, self.result)
        if values is None:
            return {}
        for name in saved.controls.keys() & set(varied):
            values[f"@{name}"] = values[saved.label(name).lower()] = Value("…")
        return {each.key: filled(each.label, values) for each in saved.wording.answers}

    @property
    def lead(self) -> str:
        keys = [key for key in self.worded_keys if self._has(key)]
        if not keys or keys[0] != self.worded_keys[0]:
            return self.report.lead
        if f"{{{BEST}}}" not in self.saved.wording.sentence:
            return keys[0]
        values = {key: answer.value or 0 for key in keys if (answer := self.answer(key))}
        return max(values, key=lambda key: float(values[key]))

    @property
    def own_keys(self) -> list[str]:
        worded = [key for key in self.worded_keys if self._has(key)]
        if self.is_data or not worded:
            return [*dict.fromkeys([*self.report.answers, *worded])]
        return worded

    def answer(self, key: str) -> Answer | None:
        table, colon, row = key.partition(": ")
        moves = self.calculator.moves
        if not colon:
            return super().answer(key)
        if table != IMPROVEMENTS or moves is None:
            return find_answer(self.report, key)
        changes = moves.named(self.question).get(row)
        if changes is None:
            return None
        return afresh(lambda: self.with_changes(changes).answer(moves.of))

    def query_with(self, settings: Query) -> Query:
        return self.saved.with_entries_chosen({**self.query, **settings})

    def link_changes(self, settings: Mapping[str, str]) -> Changes:
        changes = super().link_changes(settings)
        if settings.keys() <= {*self.saved.parameters, *self.inputs}:
            return changes
        # Such a link is laid over the preset, whose values would fill any default left out.
        parameters = self.saved.parameters.items()
        return {
            **{name: self.query.get(name, each.default) for name, each in parameters},
            **changes,
        }

    def _has(self, key: str) -> bool:
        table, colon, _ = key.partition(": ")
        if colon:
            return table in self.report.tables or table == IMPROVEMENTS
        return key in self.report.answers
