"""A player's journal is dated by when they learned each thing, and a keeper's is paged."""

import re

import pytest

from campaigns.journal import learning
from campaigns.models import Campaign, JournalEntry
from tests.campaigns.exports import exported

pytestmark = pytest.mark.postgres


def listed(table, person, query="?by=session"):
    page = person.page(f"/campaigns/{table.id}/journal/{query}")
    entries = page[page.index('id="entries"') :].partition("</section>")[0]
    return re.findall(r'(?:class="folder"|class="title")>([^<]+)<', entries)


@pytest.fixture
def played(table):
    """Both are written in 2001. The older is found in session 2, after the newer in session 1."""
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2001-01-01 20:00"})
    older, newer = (table.run("write-entry", title=title)["result"]["entry"] for title in ("Older", "Newer"))
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2047-03-14 20:00"})
    table.run("share-entry", entry=newer, audience="chosen", readers=["ana"])
    table.does(table.player, "write-entry", title="Diary")
    table.run("end-session")
    table.run("start-session", length=1)
    table.keeper.edit(table.villain, shown=True)
    table.run("share-entry", entry=older, audience="all")
    table.run("share-entry", entry=newer, audience="all")
    return older, newer


def found(table, person, session):
    return [each["title"] for each in person.get(f"campaigns/{table.id}/sessions/{session}/")["found"]]


def test_each_player_has_their_own_dates_and_the_recap_agrees(table, played):
    assert listed(table, table.player) == ["Session 2", "Older", "Nyarlathotep", "Session 1", "Diary", "Newer"]
    assert listed(table, table.other) == ["Session 2", "Newer", "Older", "Nyarlathotep"]
    assert [found(table, table.player, session) for session in (1, 2)] == [["Newer"], ["Older"]]
    assert [found(table, table.other, session) for session in (1, 2)] == [[], ["Older", "Newer"]]
    dates = [
        person.get(f"journal/{played[1]}/")["written"][:10] for person in (table.player, table.other, table.keeper)
    ]
    assert dates == ["2047-03-14", "2047-03-15", "2001-01-01"]
    assert min(entry["clock"] for entry in exported(table, table.player)["journal"]) > 2 * 10**9


def test_a_players_journal_opens_on_previously_and_the_latest_of_each_kind(table, played):
    table.run("edit-session", session=1, previously="You answered the call. %%It was bait.%%")
    for kind, title in [("place", "Mill"), *(("clue", f"Key {number}") for number in range(7))]:
        entry = table.run("write-entry", title=title, kind=kind)["result"]["entry"]
        table.run("share-entry", entry=entry, audience="all")
    table.run("write-entry", title="Unfound", kind="clue")
    clues = [f"Key {number}" for number in range(6, 0, -1)]
    rest = ["People", "Nyarlathotep", "Places", "Mill", "Notes", "Older", "Diary", "Newer"]
    assert listed(table, table.player, "") == ["Clues", *clues, *rest]
    page = table.player.page(f"/campaigns/{table.id}/journal/")
    assert "You answered the call." in page and "bait" not in page and "All 7 clues" in page


def test_what_is_withdrawn_is_learned_anew_unless_that_is_undone(table, played):
    withdrawal = table.run("share-entry", entry=played[1], audience="keepers")
    assert "Newer" not in listed(table, table.player)
    table.keeper.undo(withdrawal)
    assert found(table, table.player, 1) == ["Newer"]
    table.run("share-entry", entry=played[1], audience="keepers")
    table.run("share-entry", entry=played[1], audience="all")
    assert (found(table, table.player, 1), found(table, table.player, 2)) == ([], ["Older", "Newer"])


def test_the_log_gives_the_same_dates_to_entries_that_have_none(table, played):
    campaign = Campaign.objects.get(pk=table.id)
    dates = campaign.journal.order_by("pk").values_list("seq", "learned")
    recorded = list(dates.all())
    campaign.journal.update(seq=0, learned={})
    learning.date_from_the_log(campaign.journal.all(), campaign.events)
    assert list(dates.all()) == recorded


def test_a_players_export_keeps_what_was_found_and_who_was_met(table, played):
    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.player))["id"]
    recaps = [table.outsider.get(f"campaigns/{copy}/sessions/{session}/") for session in (1, 2)]
    assert [[each["name"] for each in recap["met"]] for recap in recaps] == [[], ["Nyarlathotep"]]
    assert [[each["title"] for each in recap["found"]] for recap in recaps] == [["Newer"], ["Older"]]


def test_a_large_journal_is_paged_and_narrowed(table, django_assert_max_num_queries):
    campaign = Campaign.objects.get(pk=table.id)
    common = {"campaign": campaign, "author": campaign.members.get(name="kim"), "clock": 0, "deleted": False}
    JournalEntry.objects.bulk_create(
        JournalEntry(title=f"E{n}", kind="clue" if n % 2 else "place", folder=f"Act {n % 4}/Part {n % 8}", **common)
        for n in range(2000)
    )

    def titles(query):
        return [each for each in listed(table, table.keeper, query) if each.startswith("E")]

    with django_assert_max_num_queries(12):
        assert len(titles("")) == 50
    assert titles("?folder=Act+1&kind=clue&page=10")[-1] == "E5"
    assert titles("?folder=Act+1&kind=place") == titles("?folder=Act") == []
    assert titles("?page=x") == titles("")
