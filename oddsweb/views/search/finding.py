"""From the typed words to suggestions, the best first, and whether the first is sure.

Each reader offers what it can make of the words. A reading is sure only if it has a place for every
number and every word, and no other reading does as well.
"""

from collections.abc import Iterator, Sequence

from django.db import Error as DatabaseError

from calculators import registry
from calculators.engine import limits
from calculators.forms.query import split_link
from calculators.record import Record, replace
from oddsweb.formats.html.page import CalculatorPage
from oddsweb.presets.lookup import public_games
from oddsweb.presets.models import Game
from oddsweb.views.search.catalogue import published_presets
from oddsweb.views.search.filling import (
    Filled,
    filled_calculator,
    filled_presets,
    in_plain_terms,
)
from oddsweb.views.search.general import general_questions, notation_questions, questions_beside
from oddsweb.views.search.missing import OtherGame, other_games_named
from oddsweb.views.search.names import Mention, Mentions, names_of
from oddsweb.views.search.ranking import (
    MOST_WORDS,
    Hit,
    calculator_places,
    game_places,
    is_clear_winner,
    ranked,
)
from oddsweb.views.search.suggestion import Suggestion, unsure
from oddsweb.views.search.words import (
    VERSUS,
    has_digit,
    plain,
    stems_of,
    tokens_of,
    with_digits,
)

_MOST_FILLED = 3
_MOST_GAMES = 6  # whose questions are tried
_NO_MENTION = Mention()


class Findings(Record):
    suggestions: Sequence[Suggestion]
    missing: OtherGame | None = None  # a game that was named, and is not here
    are_games_away: bool = False


class _Named(Record):
    """The games that the words point to most strongly."""

    games: Sequence[tuple[Game, Mention]]
    missing: OtherGame | None
    mention: Mention

    @property
    def rolls_d20(self) -> bool:
        """Whether "with advantage" can be about a d20."""
        presets = [preset for game, _ in self.games[:1] for preset in game.presets.all()]
        return not presets or any("d20" in preset.parameters for preset in presets)


def typed_words(text: str) -> str:
    return " ".join(text[: 2 * limits.FIELD_LENGTH.most].split())


def findings_for(typed: str) -> Findings:
    """While the database is down there are no games, and the calculators are still found."""
    if not typed:
        return Findings([])
    try:
        return _findings(typed, public_games())
    except DatabaseError:
        return replace(_findings(typed, []), are_games_away=True)


def _findings(typed: str, games: Sequence[Game]) -> Findings:
    tokens = tokens_of(in_plain_terms(with_digits(plain(typed))))
    if len(tokens) > MOST_WORDS:
        return Findings(notation_questions(typed))
    named = _named(tokens, games)
    general = general_questions(typed)
    needs_no_game = _asks(general) and not named.mention.is_by_name
    if named.mention.words and not _asks(general):
        general = questions_beside(named.mention, typed, named.rolls_d20) or general
    if named.missing:
        nearest = map(_calculator, named.missing.calculators)
        return Findings(unsure([*general, *nearest]), named.missing)
    pages = _pages(typed, games)
    if pages and pages[0].is_sure and pages[0].is_verbatim:
        return Findings(_in_order(pages, general))
    if needs_no_game:
        return Findings(_in_order(general, unsure(each for each in pages if each.is_complete)))
    filled, is_weak = _filled(tokens, named, games)
    if not any(map(has_digit, tokens)) and _is_about_another(pages, filled):
        return Findings(_in_order(pages, filled, general))
    if _asks(general) or (_asks(filled) and not is_weak):
        # These merely have the words, or the first has the game's name.
        pages = unsure(each for each in pages if each is pages[0] or not each.unread)
    if is_weak:
        return Findings(_in_order(general, pages, filled))
    return Findings(_in_order(filled, general, pages))


def _asks(suggestions: Sequence[Suggestion]) -> bool:
    return any(each.is_complete for each in suggestions)


def _is_about_another(pages: Sequence[Suggestion], filled: Sequence[Suggestion]) -> bool:
    """A word may be a button of one question, and the very subject of another."""
    if not (pages and filled and pages[0].is_sure and pages[0].path.startswith("/games/")):
        return False
    return pages[0].title not in (pages[0].detail, filled[0].title, filled[0].detail)


def _in_order(*readers: Sequence[Suggestion]) -> list[Suggestion]:
    """The first sure one leads. Then come those that use all the words, reader by reader."""
    merged = [each for suggestions in readers for each in suggestions]
    sure = [each for each in merged if each.is_sure]
    merged.sort(key=lambda each: (not each.is_complete, not (each.is_complete or each.page)))
    by_path: dict[str, Suggestion] = {}
    for each in [*sure[:1], *unsure(merged)]:
        by_path.setdefault(each.path, each)
    return [*by_path.values()]


def _calculator(name: str) -> Suggestion:
    calculator = registry.calculator(name)
    return Suggestion(calculator.title, calculator.summary, f"/{name}/")


def _named(tokens: Sequence[str], games: Sequence[Game]) -> _Named:
    mentions = Mentions(tokens)
    ours = [
        (game, mention)
        for game in games
        if (mention := mentions.of(names_of(game.name, game.slug, game.keywords)))
    ]
    ours.sort(key=lambda pair: (not pair[1].is_by_name, -pair[1].strength))
    if ours and ours[0][1].is_by_name:
        ours = [(g, m) for g, m in ours if m.is_by_name and m.strength == ours[0][1].strength]
    for other, mention in sorted(other_games_named(mentions), key=lambda pair: -pair[1].strength):
        if not any(_covers(each, mention, tokens) for _, each in ours):
            return _Named([], other, mention)
    return _Named(ours[:_MOST_GAMES], None, ours[0][1] if ours else _NO_MENTION)


def _covers(ours: Mention, other: Mention, tokens: Sequence[str]) -> bool:
    """Whether a game that is here has the other's name, or is named beside it."""
    telling = {place for place in other.name if tokens[place] not in ("of", "the", "and")}
    if telling <= ours.name | ours.related:
        return True
    return bool(ours.name - other.name) or 0 in ours.related - other.name


def _pages(typed: str, games: Sequence[Game]) -> list[Suggestion]:
    hits = ranked(typed, [*game_places(games), *calculator_places()])
    is_clear = is_clear_winner(hits) and not typed.isdecimal()
    return [_page(hit, is_clear and hit is hits[0], typed) for hit in hits]


def _page(hit: Hit, is_clear: bool, typed: str) -> Suggestion:
    place = hit.place
    found = Suggestion(
        place.title,
        place.detail,
        place.path,
        is_clear and not hit.unused,
        unused=hit.unused,
        unread=hit.unread,
        is_verbatim=hit.is_verbatim,
    )
    if not (place.numbers and any(map(has_digit, tokens_of(typed)))):
        return found
    # An example with the very numbers that were typed, which may yet mean other things by them.
    page, query = CalculatorPage(place.family.strip("/")), split_link(place.path)[1]
    return replace(found, is_sure=is_clear and hit.is_verbatim, page=page, query=query)


def _filled(
    tokens: Sequence[str], named: _Named, games: Sequence[Game]
) -> tuple[list[Suggestion], bool]:
    """Presets and calculators with their controls set, and whether the words barely point there."""
    found = [*_filled_presets(tokens, named, games), *_filled_calculators(tokens, named)]
    found = [each for each in found if each.is_complete or each.mention.strength >= 1]
    found.sort(key=lambda each: (not each.is_complete, -each.mention.strength - each.score))
    if not found:
        return [], True
    best = found[0]
    is_sure = best.is_complete and not best.is_weak and not _has_rival(best, found[1:])
    return [
        each.suggestion(is_sure and each is best) for each in found[:_MOST_FILLED]
    ], best.is_weak


def _filled_presets(
    tokens: Sequence[str], named: _Named, games: Sequence[Game]
) -> Iterator[Filled]:
    tried = dict(named.games)
    if not named.mention.is_by_name and any(map(has_digit, tokens)):
        tried = dict.fromkeys(_with_inputs_named(tokens, games), _NO_MENTION) | tried
    presets = published_presets(tried)
    for game, mention in tried.items():
        yield from filled_presets(tokens, [each for each in presets if each.game == game], mention)


def _with_inputs_named(tokens: Sequence[str], games: Sequence[Game]) -> list[Game]:
    """No game is named in "3 infantry vs 2 tanks", but few have inputs of those names."""
    words = {word for word in stems_of(" ".join(tokens)) if len(word) > 3 and word.isalpha()}
    links = {game: " ".join(each.parameters for each in game.presets.all()) for game in games}
    counts = {game: sum(f"_{word}" in text for word in words) for game, text in links.items()}
    return sorted(filter(counts.get, games), key=lambda game: -counts[game])[:_MOST_GAMES]


def _filled_calculators(tokens: Sequence[str], named: _Named) -> Iterator[Filled]:
    if named.mention.is_by_name:
        return
    mentions = Mentions(tokens)
    for calculator in registry.calculators():
        mention = mentions.of(names_of(calculator.title, calculator.name))
        if mention and mention.name:
            yield from filled_calculator(tokens, calculator, mention)
        elif VERSUS in tokens:
            yield from filled_calculator(tokens, calculator, _NO_MENTION)


def _has_rival(best: Filled, others: Sequence[Filled]) -> bool:
    """Whether another game reads the words about as well. Within a game, the order decides."""
    return any(
        each.is_complete and each.mention.strength > best.mention.strength - 0.3
        for each in others
        if each.game is None or each.game != best.game
    )
