from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculators.record import replace
from calculators.registry import calculator
from oddsweb.views.search.figures import with_figures
from oddsweb.views.search.finding import Findings, findings_for, typed_words
from oddsweb.views.search.landing import landing_path
from oddsweb.views.search.suggestion import Suggestion

MOST_SUGGESTIONS = 7
MOST_RESULTS = 20
_FOR_ANY_GAME = ("sums", "pools", "custom", "draws")  # offered where nothing matches


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """Goes straight to the page if that is sure, unless the `list` is asked for."""
    words = typed_words(request.GET.get("q", ""))
    findings = findings_for(words)
    if "list" not in request.GET and (best := _sure(findings.suggestions)):
        return HttpResponseRedirect(landing_path(best, words))
    context = _context(words, _with_figures(findings, MOST_RESULTS))
    return render(request, "search/page.html", context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    words = typed_words(request.GET.get("q", ""))
    context = _context(words, _with_figures(findings_for(words), MOST_SUGGESTIONS))
    return render(request, "search/suggestions.html", {**context, "is_live": True})


def _with_figures(findings: Findings, most: int) -> Findings:
    return replace(findings, suggestions=with_figures(findings.suggestions[:most]))


def _sure(suggestions: Sequence[Suggestion]) -> Suggestion | None:
    """A question that is refused was probably misread. A roll's own page explains it best."""
    if not (suggestions and suggestions[0].is_sure):
        return None
    best = suggestions[0]
    if best.is_notation or not with_figures([best])[0].problem:
        return best
    return None


def _context(words: str, findings: Findings) -> dict[str, object]:
    best = next(iter(findings.suggestions), None)
    is_lost = not findings.missing and (best is None or (bool(best.unread) and not best.page))
    return {
        "words": words,
        "suggestions": findings.suggestions,
        "missing": findings.missing,
        "are_games_away": findings.are_games_away,
        "offered": [*map(calculator, _FOR_ANY_GAME)] if words and is_lost else [],
    }
