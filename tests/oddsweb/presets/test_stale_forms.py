"""Two admins open the same thing, and the second to save loses nothing and overwrites nothing."""

import pytest

from oddsweb.presets.models import Game, Preset
from tests.oddsweb.presets.helpers import HAUNT, RAID, export, fields_of, shelve, submit, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def pages(admin_client):
    shelve(RAID, HAUNT)
    rows = {"game": Game.objects.get(), **{preset.slug: preset for preset in Preset.objects.all()}}
    return {
        name: admin_client.get(f"/admin/presets/{row._meta.model_name}/{row.pk}/change/")
        for name, row in rows.items()
    }


@pytest.fixture
def save(admin_client):
    def save(page, changes=None, /, **more):
        assert submit(admin_client, page, changes, **more).status_code == 302

    return save


@pytest.fixture
def refused(admin_client):
    def refused(page, changes=None, /, **more):
        before = export()
        page = submit(admin_client, page, changes, **more)
        assert "while you were editing, so nothing has been saved" in text_of(page)
        assert export() == before
        return page

    return refused


def test_changes_to_different_fields_both_survive(pages, save, refused):
    save(pages["raid"], title="Theirs", published=None)
    save(refused(pages["raid"], notes="Mine"))
    raid = Preset.objects.get(slug="raid")
    assert (raid.title, raid.published, raid.notes) == ("Theirs", False, "Mine")


def test_a_clash_shows_both_versions(pages, save, refused):
    save(pages["game"], name="Theirs")
    page = refused(pages["game"], name="Mine")
    assert "You both changed the name. Saving replaces theirs, which is “Theirs”" in text_of(page)
    save(page)
    assert Game.objects.get().name == "Mine"


def test_their_wording_survives(pages, save, refused):
    save(pages["haunt"], {"answer-event-label": "Theirs", "sentence": "of doom"})
    save(refused(pages["haunt"], title="Mine"))
    haunt = Preset.objects.get(title="Mine")
    assert (haunt.wording.answers, haunt.wording.sentence) == ({"event": "Theirs"}, "of doom")


def test_an_untouched_inline_row_does_not_undo_their_change(pages, save, refused):
    save(pages["raid"], link="/seafall/?dice=9")
    save(refused(pages["game"], {"presets-1-title": "Mine"}))
    assert Preset.objects.get(slug="raid").link == "/seafall/?dice=9"
    assert Preset.objects.get(slug="haunt").title == "Mine"


def test_a_row_that_they_changed_is_not_deleted_unseen(pages, save, refused):
    save(pages["raid"], title="Theirs")
    save(refused(pages["game"], {"presets-0-DELETE": "on"}))
    assert Preset.objects.get().slug == "haunt"


def test_a_row_that_they_added_is_left_alone(pages, save):
    shelve(RAID | {"slug": "first", "order": -1})
    save(pages["game"], {"presets-0-title": "Mine"})
    assert [p.title for p in Preset.objects.all()] == [RAID["title"], "Mine", HAUNT["title"]]


def test_a_row_that_they_deleted_keeps_what_was_typed(pages, save, refused):
    Preset.objects.get(slug="raid").delete()
    page = refused(pages["game"], {"presets-0-title": "Mine", "presets-1-notes": "Also mine"})
    assert {"Mine", "Also mine"} <= {str(value) for value in fields_of(page).values()}
    save(page)
    assert [(p.title, p.notes) for p in Preset.objects.all()] == [
        ("Mine", ""),
        (HAUNT["title"], "Also mine"),
    ]


def test_a_deleted_preset_can_be_saved_anew_with_its_wording(pages, save, refused):
    Preset.objects.get(slug="haunt").delete()
    save(refused(pages["haunt"], title="Mine"))
    assert Preset.objects.get(title="Mine").wording.sentence == HAUNT["sentence"]


def test_a_deleted_game_can_be_saved_anew(pages, save, refused):
    Game.objects.get().delete()
    save(refused(pages["game"], name="Mine"))
    assert Game.objects.get(name="Mine").presets.count() == 2


def test_an_import_makes_a_form_stale(pages, refused):
    shelve(RAID | {"notes": "Imported"})
    assert fields_of(refused(pages["raid"], title="Mine"))["notes"] == "Imported"
