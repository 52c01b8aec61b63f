"""The preset file: reading it into unsaved models, and writing models out."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from django.core.exceptions import ValidationError

from calculators.engine import limits
from calculators.record import Record
from oddsweb.presets.decoding import decoded
from oddsweb.presets.entries import Location, fault_at, ignored_keys
from oddsweb.presets.fingerprints import Origin, fingerprint
from oddsweb.presets.fitting import fitted
from oddsweb.presets.models import Game, Preset
from oddsweb.presets.questions import answered, read_link
from oddsweb.presets.schema import VERSION, GameEntry, OldPresetEntry, PresetEntry, read_contents
from oddsweb.presets.version_1.converter import convert_row
from oddsweb.presets.version_1.released import released_origin
from oddsweb.presets.wording import Wording

_GAME_KEYS = ("slug", "name", "kind", "rank", "edition", "notes", "keywords", "pieces")

# Gives a preset the question in a link, and a wording.
Asker: TypeAlias = Callable[[Preset, str, Wording], None]


class FiledPreset(Record):
    preset: Preset
    formerly: Sequence[str]
    origin: Origin | None = None


class FiledGame(Record):
    game: Game
    formerly: Sequence[str]
    presets: Sequence[FiledPreset]
    origin: Origin | None = None


class PresetFile(Record):
    games: Sequence[FiledGame]
    removed: Sequence[str]  # addresses of bundled games and presets that an admin did away with
    ignored: Sequence[str] = ()  # a line for each unknown key


def ask_and_keep(preset: Preset, link: str, wording: Wording) -> None:
    result = answered(*read_link(link))
    preset.keep(result, fitted(wording, result))


def read_file(source: IO[bytes], asker: Asker = ask_and_keep) -> PresetFile:
    """Checks all of it without touching the database. Raises `BadFile`."""
    data = decoded(source.read(limits.PRESET_FILE_BYTES.most + 1))
    contents = read_contents(data)
    reader = _Reader(data, contents.version, asker)
    games = [reader.game(entry, ("games", index)) for index, entry in enumerate(contents.games)]
    return PresetFile(games, contents.removed, ignored_keys(contents, data))


class _Reader:
    """Makes rows of entries, with the checks that need a model or a calculator."""

    def __init__(self, data: object, version: int, asker: Asker) -> None:
        self.data = data
        self.version = version
        self.asker = asker
        self.taken: set[str] = set()  # addresses

    def game(self, entry: GameEntry[Any], location: Location) -> FiledGame:
        game = Game(**entry.model_dump(include=set(_GAME_KEYS)))
        with self._blaming(location):
            self._check(game, game.slug)
        presets = []
        for index, each in enumerate(entry.presets):
            with self._blaming((*location, "presets", index)):
                presets.append(self._preset(each, f"{game.slug}/{each.slug}", index + 1))
        addresses = [*entry.formerly, game.slug]
        if self.version == 1:
            origin = released_origin(addresses, fingerprint(game), fingerprint(game))
        else:
            origin = _own_origin(entry.bundled, addresses)
        return FiledGame(game, entry.formerly, presets, origin)

    def _preset(self, entry: PresetEntry | OldPresetEntry, address: str, place: int) -> FiledPreset:
        preset = Preset(**entry.model_dump(include={"slug", "title", "notes", "published"}))
        preset.order = place if entry.order is None else entry.order
        self._check(preset, address)
        addresses = [*entry.formerly, address]
        if isinstance(entry, PresetEntry):
            self.asker(preset, entry.link, entry.wording)
            return FiledPreset(preset, entry.formerly, _own_origin(entry.bundled, addresses))
        # Dials count the numbers of the canonical question, so that is kept before it is converted.
        preset.keep(answered(*read_link(entry.link)), Wording())
        preset.wording_data = entry.wording.as_data()
        before = fingerprint(preset)
        convert_row(preset)
        self.asker(preset, preset.link, preset.wording)
        origin = released_origin(addresses, before, fingerprint(preset))
        return FiledPreset(preset, entry.formerly, origin)

    def _check(self, row: Game | Preset, address: str) -> None:
        try:
            row.clean_fields(exclude={"game", "calculator"})
        except ValidationError as error:
            faults = [f"“{key}”: {each[0]}" for key, each in error.message_dict.items()]
            raise ValidationError(faults) from error
        if address in self.taken:
            raise ValidationError("An earlier entry has the same slug.")
        self.taken.add(address)

    @contextmanager
    def _blaming(self, location: Location) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            raise fault_at(self.data, location, " ".join(error.messages)) from error


def _own_origin(origin: Origin | None, addresses: Sequence[str]) -> Origin | None:
    """An entry that was copied under a new slug does not take the place of its original."""
    if origin and origin.address in addresses:
        return origin
    return None


def write_file(contents: PresetFile) -> bytes:
    data = {
        "version": VERSION,
        "games": [_game_data(each) for each in contents.games],
        **_if_any("removed", contents.removed),
    }
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def _game_data(filed: FiledGame) -> dict[str, Any]:
    return {
        **{key: getattr(filed.game, key) for key in _GAME_KEYS},
        **_history(filed),
        "presets": [_preset_data(each) for each in filed.presets],
    }


def _preset_data(filed: FiledPreset) -> dict[str, Any]:
    keys = ("slug", "title", "link", "notes", "order", "published")
    wording = filed.preset.wording.as_data()
    if "phrases" in wording:  # whose keys PostgreSQL keeps in an order of its own
        wording["phrases"] = dict(sorted(wording["phrases"].items()))
    return {
        **{key: getattr(filed.preset, key) for key in keys},
        **wording,
        **_history(filed),
    }


def _history(filed: FiledGame | FiledPreset) -> dict[str, Any]:
    data: dict[str, Any] = _if_any("formerly", filed.formerly)
    if filed.origin:
        data["bundled"] = filed.origin.as_data()
    return data


def _if_any(key: str, addresses: Iterable[str]) -> dict[str, list[str]]:
    ordered = sorted(addresses)
    return {key: ordered} if ordered else {}
