"""The public pages of games and presets."""

import logging
from collections.abc import Callable
from functools import wraps

from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponsePermanentRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from calculators import registry
from calculators.forms.query import read_query
from calculators.record import replace
from oddsweb.presets.browsing import Tile, shelves
from oddsweb.presets.gone import calculator_for
from oddsweb.presets.lookup import (
    find_game,
    find_preset,
    moved_game,
    moved_preset,
    open_presets,
    page_of,
    public_games,
)
from oddsweb.presets.models import Preset
from oddsweb.serving.cors import readable_anywhere
from oddsweb.views.calculator import file_response, is_staff, page_response
from oddsweb.views.search import games_matching

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponseBase]


def needs_database(view: View) -> View:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, **captured: str) -> HttpResponseBase:
        try:
            return view(request, **captured)
        except DatabaseError as error:
            logger.warning("The database cannot be used: %s", error)
            response = render(request, "presets/unavailable.html", status=503)
            response["Retry-After"] = "30"
            add_never_cache_headers(response)
            return response

    return guarded


@needs_database
def games_page(request: HttpRequest) -> HttpResponseBase:
    words, games = request.GET.get("q", "").strip(), public_games()
    by_kind = shelves(games)
    chosen = by_kind.get(request.GET.get("kind", ""))
    if chosen:
        games = [tile.game for tile in chosen.tiles]
    if words:
        games = games_matching(words, games)
    context = {
        "words": words,
        "shelves": by_kind.values(),
        "chosen": chosen,
        "shown": [chosen] if chosen else by_kind.values(),
        "matches": [*map(Tile, games)],
        "count": len(games),
    }
    return render(request, "presets/games.html", context)


@needs_database
def game_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Opens on the game's first question, which a query changes as it would on that one's page."""
    game, sees_drafts = find_game(slug), is_staff(request)
    if game and not (sees_drafts or game.presets.filter(published=True).exists()):
        game = moved_game(slug)
    if game is None:
        raise Http404
    if game.slug != slug:
        return _moved(request, game.get_absolute_url())
    presets = open_presets(game, sees_drafts)
    if presets:
        main = min(presets, key=lambda preset: not preset.published)
        return page_response(request, replace(page_of(main, sees_drafts), is_front=True))
    if not sees_drafts:
        raise Http404
    response = render(request, "presets/empty_game.html", {"game": game})
    add_never_cache_headers(response)
    return response


@needs_database
def preset_page(request: HttpRequest, game: str, slug: str) -> HttpResponseBase:
    return _preset(request, game, slug, "")


@readable_anywhere
@needs_database
def preset_file(request: HttpRequest, game: str, slug: str, suffix: str) -> HttpResponseBase:
    return _preset(request, game, slug, suffix)


def _preset(request: HttpRequest, game: str, slug: str, suffix: str) -> HttpResponseBase:
    address, ending = f"{game}/{slug}", f".{suffix}" if suffix else "/"
    preset, draft = find_preset(address), None
    if preset and not (preset.published or is_staff(request)):
        preset, draft = moved_preset(address), preset
    if preset is None or preset.calculator not in registry.NAMES:
        return _not_shown(request, address, draft, ending)
    if preset.address != address:
        return _moved(request, f"/games/{preset.address}{ending}")
    if suffix:
        response = file_response(request, page_of(preset), suffix)
    else:
        response = page_response(request, page_of(preset, is_staff(request)))
    if not preset.published:
        add_never_cache_headers(response)
    return response


def _not_shown(
    request: HttpRequest, address: str, draft: Preset | None, ending: str
) -> HttpResponseBase:
    if name := calculator_for(address, draft, read_query(request.GET.urlencode())):
        return _moved(request, f"/{name}{ending}")
    if draft is None:
        raise Http404
    response = render(request, "presets/draft.html", status=404)
    add_never_cache_headers(response)
    return response


def _moved(request: HttpRequest, path: str) -> HttpResponseBase:
    _, mark, query = request.get_full_path().partition("?")
    # A browser that kept this for good would go round in circles once the slug is changed back.
    return HttpResponsePermanentRedirect(path + mark + query, headers={"Cache-Control": "no-cache"})
