"""How much is taken at once: sheets by an event, and events by a recap or a socket's message."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from campaigns.engine import size_limits
from campaigns.live.news import News
from campaigns.log import recaps
from campaigns.models import Campaign, Seat
from campaigns.visibility.roster import Roster
from tests.campaigns.exports import exported

pytestmark = pytest.mark.postgres


def swell(seat_id, size):
    character = Seat.objects.get(pk=seat_id).character
    character.store(replace(character.sheet, description="x" * size))


def refusal(table, slug, **inputs):
    before = table.seq
    answer = table.keeper.send("post", f"campaigns/{table.id}/actions/{slug}/", inputs)
    assert (answer.status_code, table.seq) == (400, before)
    return answer.text


@pytest.fixture
def giants(table):
    swell(table.hero, 4_100_000)
    return [table.hero, table.friend]


@pytest.fixture
def hundred(table):
    swell(table.villain, 20_000)
    copies = [table.keeper.act(table.villain, "duplicate", copies=20) for _ in range(5)]
    return [each for event in copies for each in event["result"]["characters"]]


def test_a_hundred_full_sheets_make_one_check(table, hundred):
    event = table.run("group-san-check", characters=hundred, loss="1/1")
    assert [line["result"]["lost"] for line in event["characters"]] == [1] * 100


def test_a_group_that_is_too_large_plays_in_smaller_ones(table, giants):
    assert "at most 4 MB" in refusal(table, "group-san-check", characters=giants, loss="1/1")
    for each in giants:
        assert table.run("group-san-check", characters=[each], loss="1/1")["characters"][0]["id"] == each


@pytest.mark.parametrize(("slug", "inputs"), [("end-session", {}), ("downtime", {"weeks": 1})])
@pytest.mark.parametrize("remedy", [{"description": "Short."}, {"status": "archived"}])
def test_a_party_that_is_too_large_can_be_brought_down(table, giants, slug, inputs, remedy):
    assert "Archive some of the party" in refusal(table, slug, **inputs)
    table.keeper.edit(table.hero, **remedy)
    assert table.run(slug, **inputs)["action"] == slug


def test_those_who_give_care_in_a_downtime_count_too(table):
    swell(table.villain, 4_100_000)
    care = [{"character": table.hero, "doctor": table.villain}]
    assert "at most 4 MB" in refusal(table, "downtime", weeks=1, care=care)


def test_a_long_downtime_with_many_in_therapy_is_passed_in_parts(table, hundred):
    care = [{"character": each, "therapy": "deep", "skill": 50} for each in hundred[:50]]
    assert "at most 26 weeks at a time" in refusal(table, "downtime", weeks=27, care=care)
    assert table.run("downtime", weeks=26, care=care)["action"] == "downtime"


def test_a_group_check_takes_no_more_queries_for_more_characters(table, hundred):
    def queries(characters):
        with CaptureQueriesContext(connection) as made:
            table.run("group-san-check", characters=characters, loss="1/1", dice=[50] * len(characters), rest="roll")
        return len(made)

    # Changes are written in two parts: whole fifties, if there are so many, and the rest.
    assert queries(hundred[2:62]) <= queries(hundred[:2]) + 1


def test_copies_of_a_large_sheet_come_a_few_at_a_time(table):
    swell(table.villain, 1_200_000)
    assert "Make 3 at a time" in table.keeper.tries(table.villain, "duplicate", copies=4).text
    assert len(table.keeper.act(table.villain, "duplicate", copies=3)["result"]["characters"]) == 3


@pytest.mark.parametrize("limit", [("MOST_EVENTS", 3), ("MOST_MB", 0.0001)])
def test_a_session_too_long_for_a_recap_is_refused_and_the_next_is_not(table, monkeypatch, limit):
    table.player.act(table.hero, "skill-check", skill="Listen")
    table.run("end-session")
    monkeypatch.setattr(recaps, *limit)
    page = table.keeper.browser.get(f"/campaigns/{table.id}/sessions/1/")
    assert page.status_code == 400
    assert "the log has all of it" in page.text
    assert table.keeper.page(f"/campaigns/{table.id}/sessions/2/")


def test_large_events_reach_a_socket_in_several_batches_and_none_is_lost(table, hundred):
    after = table.seq
    made = [table.run("group-san-check", characters=hundred, loss="0/0")["seq"] for _ in range(12)]
    roster, batches = Roster(Campaign.objects.get(pk=table.id)), []
    while events := News(roster, after).events:
        batches.append([event.seq for event in events])
        after = events[-1].seq
    assert len(batches) > 1
    assert [seq for batch in batches for seq in batch] == made


@pytest.mark.slow
def test_a_campaign_with_40_mb_of_sheets_plays_on_but_does_not_grow(table):
    npcs = [table.make(table.keeper, f"Giant {number}", kind="npc") for number in range(5)]
    for npc in npcs:
        swell(npc, 8_000_000)

    refused = [
        table.player.send("post", "characters/", {"campaign": table.id, "name": "One more"}),
        table.player.send("patch", f"characters/{table.hero}/", {"private_notes": "x" * 30_000}),
    ]
    assert [(each.status_code, "at most 40 MB" in each.text) for each in refused] == [(400, True)] * 2
    assert table.player.act(table.hero, "roll", formula="1D6")

    table.keeper.edit(npcs[0], description="")
    assert table.make(table.player, "One more")


def test_an_upload_with_too_much_in_sheets_is_left_to_the_administrator(table, monkeypatch):
    monkeypatch.setattr(size_limits, "CAMPAIGN_MB", 0.001)
    answer = table.keeper.send("post", "campaigns/import/", exported(table, table.keeper))
    assert (answer.status_code, "endtimes import" in answer.text, Campaign.objects.count()) == (400, True, 1)
