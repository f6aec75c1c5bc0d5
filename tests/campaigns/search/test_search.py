import pytest

from campaigns.models import Campaign
from campaigns.search import events as event_index
from campaigns.search import indexing
from campaigns.search.models import Index
from tests.campaigns.exports import exported
from tests.campaigns.search.searching import events, hits, titles, write

pytestmark = pytest.mark.postgres


def test_it_ignores_case_and_accents_and_matches_the_starts_of_words(table):
    write(
        table,
        "Letters",
        "Große Straße, Łódź, Tromsø, İzmir, Diyarbakır, ＡＲＫＨＡＭ, Café, Пётр. 海の深きものどもとDagon。ｶﾞﾗｽ",
    )
    wanted = ["STRASSE", "groß", "lodz", "tromso", "izmir", "İZMİR", "DIYARBAKIR", "arkh", "ｃａｆ", "петр", "“café”"]
    for query in *wanted, "深きもの", "の", "dagon", "ガラス", "lodz lett":
        assert titles(table, table.keeper, query) == ["Letters"], query
    for query in "rkham", "lodz paris", "深きども", "%", "_", "", " ", "\0", "a'; --\\ zz":
        assert hits(table, table.keeper, query) == [], query


def test_titles_come_first_then_labels_then_texts_and_then_the_log(table):
    write(table, "Lamp")
    write(table, "The lamp room")
    write(table, "Stairs", tags=["lamp"])
    write(table, "Cellar", "A lamp burns.")
    write(table, "Attic", "Lamplight.")
    found = hits(table, table.keeper, "lamp")
    assert [hit["title"] for hit in found[:5]] == ["Lamp", "The lamp room", "Stairs", "Cellar", "Attic"]
    assert [hit["excerpt"] for hit in found[5:]] == ["A new entry: The lamp room", "A new entry: Lamp"]
    assert (found[3]["excerpt"], found[3]["marks"]) == ("A lamp burns.", [[2, 6]])


def test_pages_give_each_hit_once(table, monkeypatch):
    monkeypatch.setattr("endtimes.api.search.PAGE", 2)
    monkeypatch.setattr(event_index, "BLOCK", 8)
    monkeypatch.setattr(indexing, "EVENTS_A_STEP", 3)
    monkeypatch.setattr(indexing, "RECORDS_A_STEP", 2)
    entries = [write(table, f"Tide {number}") for number in range(5)]
    written = [event["id"] for event in table.events(table.keeper) if event["action"] == "write-entry"]
    assert [hit["id"] for hit in hits(table, table.keeper, "tide")] == entries[::-1] + written[::-1]


def test_a_query_past_the_limits_is_refused(table):
    for query, cause in ("a" * 201, "200 characters"), (" ".join("abcdefghijklm"), "12 words"):
        answer = table.player.send("get", f"campaigns/{table.id}/search/?q={query}")
        assert (answer.status_code, cause in answer.text) == (400, True)
        assert cause in table.player.page(f"/campaigns/{table.id}/palette/?q={query}")
    assert hits(table, table.player, "a" * 200) == []
    assert table.player.get(f"campaigns/{table.id}/search/?q=a&skip={10**18 - 1}&before={10**18 - 1}")["results"]


def test_it_follows_edits_sharing_deletion_and_undo_at_once(table):
    def found(query):
        return [bool(titles(table, person, query)) for person in (table.keeper, table.player, table.other)]

    assert found("barnacle") == [False, False, False]
    entry = write(table, "Hull", "Barnacles.\n\n> [!secret]\n> Ichor.")
    assert found("barnacle") == [True, False, False]
    table.run("share-entry", entry=entry, audience="chosen", readers=["ana"])
    assert (found("barnacle"), found("ichor")) == ([True, True, False], [True, False, False])
    [secret] = table.keeper.get(f"journal/{entry}/")["secrets"]
    revealed = table.run("reveal-secret", entry=entry, passage=secret["key"])
    assert found("ichor") == [True, True, False]
    table.keeper.undo(revealed)
    assert found("ichor") == [True, False, False]
    edit = table.run("edit-entry", entry=entry, title="Keel", text="Limpets.")
    assert (found("barnacle"), found("hull"), found("keel limp")) == ([False] * 3, [False] * 3, [True, True, False])
    table.keeper.undo(edit)
    assert (found("barnacle"), found("limpet")) == ([True, True, False], [False] * 3)
    table.run("delete-entry", entry=entry)
    assert found("barnacle") == [False] * 3


def test_the_log_is_found_by_todays_names_and_without_what_is_undone(table):
    roll = table.player.act(table.hero, "skill-check", skill="Spot Hidden", dice=[99])
    assert events(table, table.other, "michael spot") == [roll["id"]]
    table.player.edit(table.hero, name="Brother Cadfael")
    assert events(table, table.other, "cadf spot") == [roll["id"]]
    assert events(table, table.other, "michael spot") == []
    assert titles(table, table.other, "cadf", "character") == ["Brother Cadfael"]
    table.keeper.undo(roll)
    assert roll["id"] not in events(table, table.keeper, "spot")


def test_a_new_character_is_found_at_once(table):
    assert hits(table, table.keeper, "ezra") == []
    table.keeper.ok("post", "characters/", {"campaign": table.id, "name": "Ezra Marsh", "kind": "npc"})
    assert titles(table, table.keeper, "ezra", "character") == ["Ezra Marsh"]


def test_a_game_session_is_found_by_its_title_and_its_previously(table):
    ended = table.run("end-session")
    table.run("edit-session", session=2, title="Low tide", previously="They dug.")
    [hit] = hits(table, table.player, "dug tide")
    assert (hit["type"], hit["id"], hit["title"], hit["excerpt"]) == ("session", 2, "Session 2: Low tide", "They dug.")
    assert table.keeper.undo(ended, keep_later=True).status_code < 300
    assert hits(table, table.player, "dug") == []


def test_a_chronicle_is_searched_alike(chronicle):
    roll = chronicle.player.act(chronicle.hero, "pool-roll", attribute="Wits", ability="Alertness")
    assert events(chronicle, chronicle.player, "alert mich") == [roll["id"]]


def test_an_imported_campaign_is_found_and_no_other_is(table):
    write(table, "Hull", "Barnacles.")
    table.player.act(table.hero, "skill-check", skill="Spot Hidden")
    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    assert titles(table, table.keeper, "barn") == titles(table, table.outsider, "barn", campaign=copy) == ["Hull"]
    assert len(titles(table, table.outsider, "spot", "event", copy)) == len(events(table, table.keeper, "spot")) == 1


def test_an_index_of_another_edition_is_built_again_in_the_background(table):
    write(table, "Hull")
    assert titles(table, table.keeper, "hull") == ["Hull"]
    assert not indexing.far_behind()
    Index.objects.update(edition=0)
    [campaign] = indexing.far_behind()
    indexing.catch_up(campaign)
    assert not indexing.far_behind()
    assert titles(table, table.keeper, "hull") == ["Hull"]


def test_indexing_can_pause_after_each_text_and_each_event(table):
    campaign, pauses = Campaign.objects.get(pk=table.id), []
    assert indexing.step(campaign, pause=lambda: pauses.append(None))
    assert len(pauses) == Index.objects.get().readings.count() + table.seq


def test_a_request_that_began_earlier_does_not_set_the_index_back(table):
    earlier = Campaign.objects.get(pk=table.id)
    indexing.catch_up(earlier)
    write(table, "Hull")
    assert titles(table, table.keeper, "hull") == ["Hull"]
    indexing.catch_up(earlier)
    assert Index.objects.get().log_seq == table.seq


def test_the_queries_do_not_grow_with_the_hits(table, django_assert_max_num_queries):
    for number in range(6):
        write(table, f"Tide {number}", shared=True)
    hits(table, table.player, "tide")
    with django_assert_max_num_queries(10):
        assert len(hits(table, table.player, "tide")) == 12
