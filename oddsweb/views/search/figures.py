"""Asks the questions among the suggestions, for their leading answers alone."""

from collections.abc import Iterable

from calculators.engine import limits
from calculators.engine.budget import Heavy, budget
from calculators.engine.refusal import Refusal
from calculators.record import replace
from oddsweb.answering.asking import Refusals
from oddsweb.answering.display import NO_TABLE
from oddsweb.formats.answers import answers
from oddsweb.views.search.suggestion import Suggestion


def with_figures(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Together they may take what one page may in the web process. The rest get no figure."""
    steps: float = limits.LIGHT_WORK.most
    asked = []
    for suggestion in suggestions:
        if suggestion.page and steps > 0:
            with budget(steps) as account:
                suggestion = _asked(suggestion)
            # Work is paid for before it is done, so a refused payment cost less than it says.
            steps -= min(account.spent, max(steps / 2, limits.LIGHT_WORK.most / 4))
        asked.append(suggestion)
    return asked


def _asked(suggestion: Suggestion) -> Suggestion:
    assert suggestion.page
    query = {**suggestion.query, "table": [NO_TABLE]}
    try:
        report = suggestion.page.ask(query, "", is_adjusting=False, is_data=False).report
        lead = report.answers[report.lead]
        shown = answers(replace(report, answers={report.lead: lead}, split=()), "percent")
    except Heavy:
        return suggestion
    except Refusals as refused:
        return replace(suggestion, problem=refused.refusals[0].message)
    except Refusal as refusal:
        return replace(suggestion, problem=refusal.message)
    return replace(suggestion, figure=shown.large, sentence=shown.after_large)
