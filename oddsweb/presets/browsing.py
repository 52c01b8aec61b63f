"""How the public games are arranged: by kind, with the most played first."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf

from calculators.components import Piece
from calculators.record import Record
from oddsweb.presets.kinds import Kind
from oddsweb.presets.models import Game

MOST_PLAYED = 12
OTHER = "other"  # the shelf of the games that have no kind

_TITLES = {**dict(Kind.choices), OTHER: "Other games"}


class Tile(Record):
    game: Game  # with its published presets

    @cached_property
    def pieces(self) -> Sequence[Piece]:
        questions = (each.question for each in self.game.presets.all())
        return self.game.equipment.handful(questions)

    @property
    def question(self) -> str:
        return self.game.presets.all()[0].title


class Shelf(Record):
    kind: str  # as in an address
    title: str
    tiles: Sequence[Tile]


def kind_of(game: Game) -> str:
    return game.kind if game.kind in _TITLES else OTHER


def shelves(games: Sequence[Game]) -> dict[str, Shelf]:
    """By kind, leaving out the empty ones. The classic problems come after all the games."""
    kinds = sorted(_TITLES, key=lambda kind: kind == Kind.CLASSIC)
    tiles = {kind: _by_rank(game for game in games if kind_of(game) == kind) for kind in kinds}
    return {kind: Shelf(kind, _TITLES[kind], tiles[kind]) for kind in kinds if tiles[kind]}


def most_played(games: Sequence[Game]) -> Shelf:
    tiles = _by_rank(game for game in games if game.kind != Kind.CLASSIC)
    return Shelf("", "Most played", tiles[:MOST_PLAYED])


def _by_rank(games: Iterable[Game]) -> list[Tile]:
    """Games of equal rank keep their order."""
    return [Tile(game) for game in sorted(games, key=lambda game: game.rank or inf)]
