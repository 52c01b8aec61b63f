"""How a game's preset dresses a calculator's page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from calculators.forms.query import read_query
from calculators.report import Report
from oddsweb.asking import Result


@dataclass(frozen=True)
class Frame:
    """Plain data, since it travels to worker processes and into cache keys."""

    path: str
    title: str
    opening: str  # the preset's own question, as a canonical query string
    game: str
    game_path: str
    edition: str = ""
    notes: str = ""
    game_notes: str = ""
    # The parameters in view, with their labels; the rest fold away. Empty: the usual ones.
    controls: Mapping[str, str] = field(default_factory=dict)
    # The answers in view, with their labels; the first one leads. Empty: the usual ones.
    answers: Mapping[str, str] = field(default_factory=dict)
    sentence: str = ""  # follows the leading figure; {name} is that parameter's value
    siblings: Sequence[tuple[str, str]] = ()  # the game's other presets: title and path
    edit_path: str = ""  # in the admin

    def reworded(self, result: Result) -> Report:
        """The report in the game's words, for as long as they describe the question."""
        report = result.report
        if not self._describes(result):
            return report
        answers = {
            key: replace(report.answers[key], label=label or report.answers[key].label)
            for key, label in self.answers.items()
            if key in report.answers
        }
        if answers:
            lead = next(iter(answers))
            sentence = report.sentence if lead == report.lead else answers[lead].label
            split = report.split if answers.keys() >= set(report.split) else ()
            report = replace(report, answers=answers, lead=lead, sentence=sentence, split=split)
        return replace(report, sentence=self._sentence(result) or report.sentence)

    def _describes(self, result: Result) -> bool:
        """False once a folded parameter is changed, or the leading answer is gone."""
        saved, asked = read_query(self.opening), result.question_query
        parameters = result.calculator.form.parameters()
        in_view = self.controls or [name for name, each in parameters.items() if not each.fold]
        return next(iter(self.answers), result.report.lead) in result.report.answers and all(
            saved.get(name, parameter.default) == asked.get(name, parameter.default)
            for name, parameter in parameters.items()
            if name not in in_view
        )

    def _sentence(self, result: Result) -> str:
        values = {
            name: ", ".join(result.question_query.get(name, parameter.default))
            for name, parameter in result.calculator.form.parameters().items()
        }
        return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), self.sentence)
