import io
import json

import pytest

from calculators.engine import limits
from oddsweb.presets.bundled import load_bundled
from oddsweb.presets.entries import BadFile
from oddsweb.presets.file import read_file
from oddsweb.presets.models import Game, Offered, Preset
from tests.oddsweb.presets.helpers import HAUNT, RAID, export, file_of, game, load, shelve

pytestmark = pytest.mark.django_db

ACCENTED = game(RAID | {"notes": "Épée 🎲\nSecond line"}, HAUNT, name="Æther")
TEXT = json.dumps({"version": 1, "games": [ACCENTED]}, indent=1, ensure_ascii=False)


def addresses():
    return sorted(preset.address for preset in Preset.objects.all())


def empty_the_database():
    Game.objects.all().delete()
    Offered.objects.all().delete()


def test_the_smallest_file_imports(client):
    summary = shelve(RAID, edition="", notes="")
    assert summary == "Imported 1 game and 1 preset (1 new, 0 changed, 0 unchanged)."
    assert "35.1%" in client.get("/games/seafall/raid/").text


def test_an_import_matches_by_slug_and_deletes_nothing():
    shelve(RAID, HAUNT)
    raid = Preset.objects.get(slug="raid")
    assert "0 new, 0 changed, 2 unchanged" in shelve(RAID, HAUNT)
    assert "0 new, 1 changed, 0 unchanged" in shelve(RAID | {"title": "Plunder"}, name="Renamed")
    raid.refresh_from_db()
    assert (raid.title, raid.game.name) == ("Plunder", "Renamed")
    assert addresses() == ["seafall/haunt", "seafall/raid"]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").replace("\\n", "\\r\\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("É", "E\u0301").replace('"Raid', '"  Raid').encode(),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(data):
    load(TEXT.encode())
    clean = export()
    empty_the_database()
    load(data)
    assert export() == clean


def with_preset(**changes):
    return file_of(game(RAID, slug="fine"), game(RAID, HAUNT | changes))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "The file is empty"),
        (b'{"version": 1,\n "games": [}', "not valid JSON at line 2, column 12"),
        (b'{"version": 1, "games": [],\n}', "remove the comma"),
        (b'// mine\n{"version": 1}', "cannot hold comments"),
        (b'```json\n{"version": 1}\n```', "remove the ``` lines"),
        (b"[" * 100_000, "nesting too deep"),
        (TEXT.replace("🎲", "").encode("cp1252"), "Line 6 is not UTF-8"),
        (b" " * limits.PRESET_FILE_BYTES.most + b"{}", "5 MB"),
        (b"[]", "must be an object"),
        (b'{"games": []}', "“version” is missing"),
        (b'{"version": 1}', "“games” is missing"),
        (b'{"version": 2, "shelves": 0}', "version 2, newer than 1"),
        (b'{"version": 1, "games": [{"slug": "a", "name": "A", "name": "B"}]}', "“a” has the key"),
        (file_of(game(), game()), "game 2 (“seafall”): An earlier entry has the same slug"),
        (file_of(game(slug="two words")), "game 1 (“two words”): “slug”"),
        (file_of(game(formerly=["a/b"])), "“a/b” cannot be in “formerly”"),
        (
            with_preset(link="/seafall/?dice=x"),
            "game 2 (“seafall”), preset 2 (“haunt”): Dice (dice)",
        ),
        (with_preset(slug="raid"), "preset 2 (“raid”): An earlier entry"),
        (with_preset(title=None), "“title” is missing"),
        (with_preset(title=["x"]), "“title” must be text"),
        (with_preset(title="x" * 201), "at most 200 characters"),
        (with_preset(notes="a\0b"), "U+0000"),
        (with_preset(sentence="\ud800"), "U+D800"),
        (with_preset(order=2**31), "“order” must be a whole number"),
        (with_preset(order=1.5), "“order” must be a whole number"),
        (with_preset(published="maybe"), "must be true or false"),
        (with_preset(answers=[{"key": "doom"}]), "no answer “doom”"),
        (with_preset(controls=[{"parameter": "event", "number": 9}]), "needs a label"),
        (with_preset(controls={"event": "Omens"}), "“controls” must be a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_whole_and_the_fault_is_named(data, message):
    with pytest.raises(BadFile) as refused:
        load(data)
    assert message in str(refused.value)
    assert not Game.objects.exists()


def test_unknown_keys_are_named():
    (line,) = read_file(io.BytesIO(with_preset(publised=False))).ignored
    assert line.endswith("preset 2 (“haunt”): ignored “publised”.")


@pytest.fixture
def start(tmp_path):
    """Starts a release that bundles these games."""

    def start(*games):
        (tmp_path / "games.json").write_bytes(file_of(*games))
        load_bundled(tmp_path)

    return start


def test_a_later_start_adds_what_is_new_and_keeps_edits(start):
    start(game(RAID))
    Preset.objects.update(title="Edited")
    Game.objects.update(name="Edited")
    start(game(RAID | {"title": "Reworded"}, HAUNT), game(RAID, slug="new"))
    assert addresses() == ["new/raid", "seafall/haunt", "seafall/raid"]
    raid = Preset.objects.get(game__slug="seafall", slug="raid")
    assert (raid.title, raid.game.name) == ("Edited", "Edited")


def test_a_deletion_stays_deleted(start):
    start(game(RAID, HAUNT), game(RAID, slug="gone"))
    Preset.objects.get(slug="haunt").delete()
    Game.objects.get(slug="gone").delete()
    start(game(RAID, HAUNT), game(RAID, HAUNT, slug="gone"))
    assert addresses() == ["seafall/raid"]
    assert Game.objects.count() == 1


def test_a_new_preset_joins_a_game_that_was_renamed(start):
    start(game(RAID))
    renamed = Game.objects.get()
    renamed.slug = "ours"
    renamed.save()
    start(game(RAID, HAUNT))
    assert addresses() == ["ours/haunt", "ours/raid"]


def test_a_newly_bundled_slug_leaves_the_admins_own_alone(start):
    shelve(RAID | {"title": "Ours"}, name="Ours")
    start(game(RAID))
    assert (Game.objects.get().name, Preset.objects.get().title) == ("Ours", "Ours")


def test_an_export_carries_drafts_renames_and_deletions_to_a_new_site(start, client):
    release = game(RAID, HAUNT | {"published": False, "order": 7}), game(RAID, slug="gone")
    start(*release)
    Game.objects.get(slug="gone").delete()
    raid = Preset.objects.get(slug="raid")
    raid.slug = "plunder"
    raid.save()
    first = export()

    empty_the_database()
    load(first)
    assert export() == first
    start(*release)
    assert export() == first
    assert client.get("/games/seafall/raid/").url == "/games/seafall/plunder/"
    assert client.get("/games/seafall/haunt/").status_code == 404
