import re

import pytest

from campaigns.log import log_reading
from campaigns.search import events as event_index
from campaigns.search.words import terms_of
from campaigns.visibility.viewer import Viewer
from tests.campaigns.search.searching import events, hits, titles, write
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE

pytestmark = pytest.mark.postgres

HIDING_PLACES = """---
truth: zzfront
---
A fog. %% zzcomment %% They meet [[zzlinked|a woman]] and [a man](zzfolder/zzrelative.md#zzheading).

> [!secret] zzcallout
> zzquoted

## Keeper's notes
zzsection
"""


def test_no_hiding_place_gives_a_player_a_hit_or_an_excerpt(table):
    write(table, "zzlinked", "zzunshared")
    entry = write(table, "Quay", "zzearlier", folder="zzfiled", tags=["zztag"], aliases=["zzalias"])
    table.run("edit-entry", entry=entry, text=HIDING_PLACES)
    table.run("share-entry", entry=entry, audience="all")
    table.run("edit-session", session=1, previously=HIDING_PLACES)
    table.keeper.edit(table.villain, description="zzdescribed", tags=["zztagged"])
    table.other.edit(table.friend, description=HIDING_PLACES)
    note = table.does(table.other, "add-note", entry=entry, text="Gulls. %% zzaside %%")
    table.keeper.edit(table.hero, keeper_notes="zznoted", tags=["zztagged"])
    table.other.edit(table.friend, private_notes="zzprivate")
    write(table, "Diary", "Fog. %% zzdiary %%", by=table.other, shared=True)
    table.keeper.act(table.hero, "san-check", loss="0/0", cause="zzcause", secret=True, label="zzlabel")

    planted = "front comment linked relative callout quoted section unshared filed tag alias described tagged noted"
    for word in *planted.split(), "private", "diary", "cause", "label", "aside":
        assert hits(table, table.keeper, f"zz{word}"), word
    assert hits(table, table.keeper, "zzearlier") == []
    assert hits(table, table.player, "zz") == []
    assert table.keeper.get(f"campaigns/{table.id}/search/?q=zz&as=ana") == {"results": [], "next": None}
    assert len(seen := hits(table, table.player, "fog")) == 4
    assert "zz" not in str(seen) + table.player.page(f"/campaigns/{table.id}/palette/?q=fog")
    assert len(hits(table, table.other, "zz")) == 3
    assert len(hits(table, table.other, "fog")) == 4
    assert titles(table, table.player, "gulls") == ["Quay"]
    table.other.undo(note)
    assert titles(table, table.player, "gulls") == []


def test_secrets_change_neither_order_nor_paging(table, monkeypatch):
    monkeypatch.setattr("endtimes.api.search.PAGE", 2)
    first, *_ = (write(table, name, "Fogbound.", shared=True) for name in ("Quay", "Mill", "Inn"))
    before = table.player.get(f"campaigns/{table.id}/search/?q=fog"), hits(table, table.player, "fog")
    table.run("edit-entry", entry=first, text="Fogbound.\n\n> [!secret]\n> Fog fog fog.", tags=["fog"])
    for _ in range(3):
        write(table, "Fog")
    assert (table.player.get(f"campaigns/{table.id}/search/?q=fog"), hits(table, table.player, "fog")) == before


def test_a_characters_notes_are_found_by_those_who_read_them(table):
    def finders(query):
        return [bool(titles(table, person, query, "character")) for person in (table.keeper, table.player, table.other)]

    assert finders(PRIVATE_NOTE) == [True, True, False]
    assert finders(KEEPERS_NOTE) == finders(HIDDEN_NAME) == [True, False, False]
    table.keeper.edit(table.villain, shown=True)
    assert finders(HIDDEN_NAME) == [True, True, True]
    table.keeper.edit(table.villain, shown=False)
    assert finders(HIDDEN_NAME) == [True, False, False]


def test_a_hidden_npc_stays_nameless_and_a_secret_roll_waits_for_its_reveal(table):
    table.keeper.act(table.villain, "skill-check", skill="Sneak", secret=False)
    assert hits(table, table.player, HIDDEN_NAME) == hits(table, table.player, "someone") == []
    roll = table.keeper.act(table.hero, "skill-check", skill="Listen", secret=True)
    assert (events(table, table.keeper, "listen"), events(table, table.player, "listen")) == ([roll["id"]], [])
    revealed = table.run("reveal", event=roll["id"])
    assert roll["id"] in events(table, table.other, "listen")
    table.keeper.undo(revealed)
    assert events(table, table.other, "listen") == []


def test_a_quotation_is_found_by_those_who_were_shown_it(table):
    shown = table.run("show-players", quotation="Burn this letter.", readers=["ana"])
    assert (events(table, table.player, "burn"), events(table, table.other, "burn")) == ([shown["id"]], [])
    table.keeper.undo(shown)
    assert hits(table, table.player, "burn") == []


def test_the_index_misses_nothing_that_reading_the_whole_log_finds(table):
    shown = table.make(table.keeper, "Ezra Marsh", kind="npc")
    table.keeper.edit(shown, shown=True)
    for manner in {"secret": False}, {"private": True}, {"secret": True}:
        for who in table.hero, shown, table.villain:
            table.keeper.act(who, "skill-check", skill="Listen", dice=[3], **manner)
        party = [table.hero, table.friend]
        table.run("group-san-check", characters=party, loss="1/1", cause="A shape", dice=[99, 1], **manner)
    table.player.act(table.hero, "opposed-roll", skill="Hide", opponent=table.friend, private=True, dice=[1])
    table.does(table.other, "roll", formula="2D6")
    write(table, "Quay", shared=True)
    words = set(re.findall("[A-Za-z]{2,}", str([(e["steps"], e["characters"]) for e in table.events(table.keeper)])))
    hits(table, table.keeper, "a")
    for person in table.keeper, table.player, table.other:
        viewer = Viewer.of(person.user, pk=table.id)
        log = log_reading.read(viewer, 1000)
        for terms in map(terms_of, {word.lower()[:4] for word in words}):
            read = [entry.event.pk for entry in log if event_index.hit_in(entry, terms)]
            assert [hit.id for hit in event_index.find(viewer, terms, viewer.campaign.seq + 1, 50)] == read, terms
