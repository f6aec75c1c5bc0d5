"""Copying characters, and deleting a campaign."""

import pytest

from tests.cast import KEEPERS_NOTE

pytestmark = pytest.mark.postgres


def test_four_more_cultists(table):
    cultist = table.make(table.keeper, "Cultist", kind="npc", tags=["docks"], shown=True)
    copies = table.keeper.act(cultist, "duplicate", copies=2)["result"]["characters"]
    copies += table.keeper.act(copies[0], "duplicate", copies=2)["result"]["characters"]
    assert [table.keeper.sheet(each)["name"] for each in copies] == [f"Cultist {n}" for n in (2, 3, 4, 5)]
    table.keeper.edit(copies[0], status="archived")

    def search(person, query):
        return person.browser.get(f"/campaigns/{table.id}/cast/?{query}", headers={"HX-Request": "true"}).text

    assert "4 found" in search(table.keeper, "q=DOCK") and "1 found" in search(table.keeper, "shelf=archived")
    assert "Nobody is found" in search(table.player, "q=docks") and "1 found" in search(table.player, "shelf=deleted")


@pytest.mark.parametrize(("role", "notes"), [("keeper", KEEPERS_NOTE), ("player", "")])
def test_a_copy_takes_the_keepers_notes_only_for_the_keeper(table, role, notes):
    person = getattr(table, role)
    table.keeper.act(table.hero, "set-disorder", condition="temporary", length=2, unit="hours")
    elsewhere = person.start_campaign(name="Elsewhere", clock="2050-01-01T00:00")
    copy = person.ok("post", f"campaigns/{elsewhere}/actions/copy-character/", {"character": table.hero})
    sheet = person.sheet(copy["result"]["character"])
    assert (sheet["keeper_notes"], sheet["sanity"]["condition_ends"]) == (notes, "2050-01-01T02:00:00")
    for other in table.friend, table.villain:
        answer = person.send("post", f"campaigns/{elsewhere}/actions/copy-character/", {"character": other})
        assert answer.status_code == (201 if role == "keeper" else 400)


def test_a_deleted_campaign_can_be_restored(table):
    table.keeper.ok("delete", f"campaigns/{table.id}/")
    assert table.player.get("campaigns/")["results"] == table.player.get("characters/")["results"] == []
    assert table.player.send("get", f"characters/{table.hero}/").status_code == 404
    assert "Restore it" in table.keeper.page(f"/campaigns/{table.id}/")
    table.run("restore-campaign")
    assert table.player.sheet(table.hero)["name"] == "Father Michael"
