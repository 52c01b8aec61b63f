"""Ranks the site's pages against a few typed words. There are few enough to look at them all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from calculators.record import Record
from calculators.registry import calculators
from oddsweb.presets.models import Game
from oddsweb.views.search.names import names_of
from oddsweb.views.search.words import (
    COMMON,
    has_digit,
    is_filler,
    near_spellings,
    stem,
    stems_of,
    tokens_of,
    whole_number,
)

MOST_WORDS = 40

# What a word is worth, by where it is found. A game's own page wins until a question is named.
_GAME_NAME, _CALCULATOR_NAME, _OWNER, _QUESTION, _KEYWORD, _PROSE = 10, 9, 8, 6, 5, 2
_BEGUN, _MISSPELT = 0.8, 0.7
_CLEAR_LEAD = 0.9
_MOST_PARTIAL = 4


class Place(Record):
    title: str
    detail: str
    path: str
    words: Mapping[str, float]
    family: str  # the path of its game or its calculator
    numbers: Sequence[str] = ()  # that an example fixes, in order

    @property
    def is_of_a_game(self) -> bool:
        return self.family.startswith("/games/")


class Hit(Record):
    place: Place
    score: float
    weakest: float  # what the word that fits least is worth
    unused: Sequence[str]  # typed numbers that it lacks
    unread: Sequence[str]  # and other words
    is_verbatim: bool


@lru_cache(maxsize=2_048)
def _weighed(*texts: tuple[str, float]) -> Mapping[str, float]:
    weights: dict[str, float] = {}
    for text, weight in sorted(texts, key=lambda pair: pair[1]):
        # A number in passing does not make a page the answer to that number.
        stems = [word for word in stems_of(text) if weight > _PROSE or not has_digit(word)]
        weights |= dict.fromkeys(stems, weight)
    return weights


def _spellings(name: str) -> str:
    names = names_of(name)
    return " ".join([name, *names.full, *filter(has_digit, names.parts)])  # "xwing", "40k"


def game_places(games: Iterable[Game]) -> Iterator[Place]:
    for game in games:
        path, name = game.get_absolute_url(), _spellings(game.name)
        joined = " ".join(names_of(game.name, keywords=game.keywords).keywords)
        extra = f"{game.keywords} {joined}"
        words = _weighed((name, _GAME_NAME), (extra, _KEYWORD), (game.edition, _KEYWORD - 1))
        yield Place(game.name, game.edition or "Game", path, words, path)
        for preset in game.presets.all():
            texts = (name, _OWNER), (preset.title, _QUESTION), (extra, _KEYWORD - 1)
            slug = preset.slug.replace("-", " ")
            words = _weighed(*texts, (slug, _QUESTION - 1), (preset.notes, _PROSE))
            yield Place(preset.title, game.name, preset.get_absolute_url(), words, path)


def calculator_places() -> Iterator[Place]:
    for each in calculators():
        path, name = f"/{each.name}/", f"{each.name} {_spellings(each.title)}"
        words = _weighed(
            (name, _CALCULATOR_NAME), (each.keywords, _KEYWORD), (each.summary, _PROSE)
        )
        yield Place(each.title, "Calculator", path, words, path)
        for example in each.examples:
            words = _weighed((name, _OWNER - 1), (example.question, _KEYWORD - 1))
            numbers = [*filter(has_digit, stems_of(example.question))]
            address = f"{path}?{example.query}".rstrip("?")
            yield Place(example.question, each.title, address, words, path, numbers)


def games_matching(text: str, games: Sequence[Game]) -> list[Game]:
    """Those with a page that holds every word, the best first."""
    by_path = {game.get_absolute_url(): game for game in games}
    hits = [hit for hit in ranked(text, game_places(games)) if not hit.unread]
    return [by_path[path] for path in dict.fromkeys(hit.place.family for hit in hits)]


def ranked(text: str, places: Iterable[Place]) -> list[Hit]:
    """Best first. Pages that hold only some of the words are listed if none holds them all."""
    places, phrase = [*places], tokens_of(text)
    vocabulary = {word for place in places for word in place.words}
    telling = [token for token in phrase if not is_filler(token)] or phrase
    joined = _joined(telling[:MOST_WORDS], places)
    typed, spellings = [word for word, _ in joined], dict(joined)
    meanings = {word: _meanings(word, vocabulary) for word in typed}
    numbers = [*filter(has_digit, typed)]
    words = [word for word in typed if whole_number(word) is None] or typed
    hits = []
    for place in places:
        if numbers and place.numbers and numbers != place.numbers:
            continue  # it would answer with other numbers than were typed
        scores = {
            word: max(
                (place.words.get(each, 0) * share for each, share in meant.items()), default=0
            )
            for word, meant in meanings.items()
        }
        if any(scores[word] for word in words):
            hits.append(_hit(place, scores, phrase, spellings))
    hits.sort(key=lambda hit: -hit.score)
    return [hit for hit in hits if not hit.unread] or hits[:_MOST_PARTIAL]


def _hit(
    place: Place, scores: Mapping[str, float], phrase: Sequence[str], spellings: Mapping[str, str]
) -> Hit:
    title = tokens_of(place.title)
    # A title that is just what was typed wins a tie, and then one that is phrased alike.
    is_titled = tuple(map(stem, scores)) == stems_of(place.title)
    likeness = is_titled + len({*phrase} & {*title}) / 100
    is_verbatim = tuple(phrase) == title
    is_quoted = len(title) > 2 and " ".join(phrase).endswith(" ".join(title))  # after the game
    lacking = [word for word, score in scores.items() if not score]
    return Hit(
        place,
        sum(scores.values()) + likeness + _QUESTION * (is_verbatim or is_quoted),
        min(scores.values()),
        unused=[spellings[word] for word in lacking if has_digit(word)],
        unread=[spellings[word] for word in lacking if not has_digit(word)],
        is_verbatim=is_verbatim or (is_quoted and not lacking),
    )


def is_clear_winner(hits: Sequence[Hit]) -> bool:
    """Whether the first holds every word and number, in more than passing, and no rival is near."""
    if not hits or hits[0].weakest <= _PROSE:
        return False
    best = hits[0]
    for rival in hits[1:]:
        lead = best.score - rival.score
        is_kin = rival.place.family == best.place.family
        if best.is_verbatim and not rival.is_verbatim:
            continue
        if best.place.is_of_a_game and not rival.place.is_of_a_game and lead > 0:
            continue  # the game's own words come before the calculator behind them
        if lead < (0.5 if is_kin else _CLEAR_LEAD):
            return False
    return True


def _joined(tokens: Sequence[str], places: Sequence[Place]) -> list[tuple[str, str]]:
    """Each word and how it was typed. A name that came as two words, such as "ti 4", is mended."""
    names = {word for place in places for word, worth in place.words.items() if worth >= _KEYWORD}
    joined: list[tuple[str, str]] = []
    for token in tokens:
        last, typed = joined[-1] if joined else ("", "")
        is_name = last and stem(last + token) in names and not last.isdigit()
        if is_name and not {stem(last), stem(token)} <= {*COMMON}:
            joined[-1] = last + token, f"{typed} {token}"
        else:
            joined.append((token, token))
    return joined


def _meanings(token: str, vocabulary: set[str]) -> dict[str, float]:
    """The known words that a typed one may stand for, and how surely."""
    word = stem(token)
    if has_digit(word):
        return {word: 1}
    begun = {known: _BEGUN for known in vocabulary if known.startswith(token)}
    if word in vocabulary:
        return begun | {word: 1}
    # What is half typed may already be longer than the stem: "attacki".
    begun |= {
        token[:-cut]: _BEGUN for cut in (1, 2) if token[:-cut] in vocabulary and len(word) > 5
    }
    near = [*near_spellings(word, vocabulary), *near_spellings(token, vocabulary)]
    return begun or dict.fromkeys(near, _MISSPELT)
