"""The dialog that asks what to do with later events."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.rulebook.books import book, change, skill
from tests.cast import row


def test_a_redo_shows_the_event_that_comes_back(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    undone = keeper.undo(keeper.act(hero, "sanity-loss", loss=7, cause="A drowned man")).json()
    keeper.act(hero, "sanity-loss", loss=8)
    dialog = keeper.tap(f"/events/{undone['id']}/undo/").text
    assert "To be put back" in dialog and "loses 3 T.S." in dialog and "Taken back" not in dialog


def test_both_choices_come_from_one_reading_of_the_past(table):
    check = table.keeper.act(table.hero, "san-check", loss="2/2", dice=[1], rest="roll")
    table.keeper.act(table.hero, "adjust", vital="san", by=-1)
    with CaptureQueriesContext(connection) as queries:
        dialog = table.keeper.tap(f"/events/{check['id']}/undo/")
    assert dialog.status_code == 409 and "Keep what came after" in dialog.text
    readings = [it["sql"] for it in queries if "campaigns_change" in it["sql"] and '"revises"' in it["sql"]]
    assert readings and len(readings) == len(set(readings))


def test_a_rulebook_change_that_rewrote_the_sheets_can_be_undone_after_another(table):
    change(table, occupations=[{"name": "Groom", "skills": ["Ride", "Swim"]}])
    ride = row(book(table), "Ride", "skills")
    renamed = change(table, skills=[{"id": ride["id"], "name": "Horses", "default": 20}])
    change(table, occupations=[{"name": "Groom", "skills": ["Horses"]}])
    dialog = table.keeper.tap(f"/events/{renamed['id']}/undo/")
    assert dialog.status_code == 409 and "Keep what came after" in dialog.text
    assert skill(table, "Horses")["value"] == 20
    table.keeper.tap(f"/events/{renamed['id']}/undo/", keep_later="on")
    assert skill(table, "Ride")["value"] == 5
