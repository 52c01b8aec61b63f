"""Well-known games that may have no page here, each with the calculators that come nearest."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from calculators.record import Record, replace
from oddsweb.views.search.names import Mention, Mentions, names_of


class OtherGame(Record):
    name: str
    calculators: Sequence[str]  # none if it has no chance in it


@cache
def other_games() -> list[OtherGame]:
    kinds = tomllib.loads(Path(__file__).with_name("missing.toml").read_text("utf-8"))["kind"]
    return [OtherGame(name, kind["calculators"]) for kind in kinds for name in kind["games"]]


def other_games_named(mentions: Mentions) -> Iterator[tuple[OtherGame, Mention]]:
    for game in other_games():
        mention = mentions.of(replace(names_of(game.name), shortest_misspelt=7))
        if mention and mention.name:
            yield game, mention
