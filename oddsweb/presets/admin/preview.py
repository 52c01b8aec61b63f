"""What a player would see of a preset that may not be saved yet."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from calculators.engine.budget import budget
from calculators.forms.query import write_query
from calculators.record import Record
from oddsweb.answering.asking import Result
from oddsweb.formats.answers import answers
from oddsweb.presets.fitting import fitted
from oddsweb.presets.page import PresetPage
from oddsweb.presets.rewording import reworded
from oddsweb.presets.saved import SavedQuestion
from oddsweb.presets.wording import Wording


class Preview(Record):
    headline: str = ""
    controls: str = ""  # a whole document, since the site's styles and the admin's do not mix
    problems: Sequence[str] = ()


def headline(result: Result, wording: Wording) -> str:
    report = reworded(result, SavedQuestion(result.calculator, result.query, wording))
    return answers(report, result.display.show).headline


def preview_of(result: Result, wording: Wording) -> Preview:
    """Raises `ValidationError` where saving would."""
    with budget():
        wording = fitted(wording, result)
        page = PresetPage(
            result.calculator.name,
            address="",
            title="",
            parameters=write_query(result.query),
            game="",
            game_path="",
            wording=wording,
        )
        context = {"panel": page.panel(result.question_query, [])}
        controls = render_to_string("presets/form_preview.html", context)
        return Preview(headline(result, wording), controls)
