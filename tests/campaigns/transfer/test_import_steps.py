"""A campaign comes in a little at a time, and appears whole or not at all."""

import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import httpx
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns.errors import Conflict
from campaigns.models import Campaign, Change, Event, Import, JournalEntry, Member, Request, Seat
from campaigns.transfer import checking, leftovers, scanning
from campaigns.transfer.reading import unpacked
from endtimes.server.housekeeping import STANDSTILL
from rules.core.refusal import Refusal
from sheets.models import Character, Picture
from tests.campaigns.exports import download, exported, lengthened
from tests.cast import png
from tests.remote import campaign_with, roll
from tests.site import eventually

pytestmark = pytest.mark.postgres

MODELS = (
    Campaign,
    Import,
    Member,
    Character,
    Seat,
    JournalEntry,
    Picture,
    Request,
    Event,
    Event.others.through,
    Change,
)


def rows():
    return [model.objects.count() for model in MODELS]


@pytest.fixture
def export(table):
    table.player.tap(f"/characters/{table.hero}/portrait/", file=png())
    table.run("write-entry", title="Map")
    table.run("group-skill-check", characters=[table.hero], skill="Listen", ask=True)
    [request] = table.player.get(f"campaigns/{table.id}/requests/")["results"]
    table.player.ok("post", f"requests/{request['id']}/answer/")
    table.run("group-san-check", characters=[table.hero, table.villain], loss="1/1")
    undo = table.keeper.undo(table.keeper.act(table.hero, "wound", damage="3")).json()
    table.keeper.undo(undo)
    return exported(table, table.keeper)


documents = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=20,
)


@pytest.mark.slow
@given(st.lists(documents), documents, st.sampled_from([None, 2]), st.integers(1, 300), st.booleans())
def test_the_records_are_those_that_json_would_give(events, options, indent, piece, escaped):
    whole = {"events": events, "options": options, "type": "endtimes-campaign", "pictures": {"7": "é"}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "PIECE", piece)
        outline = scanning.Outline(BytesIO(json.dumps(whole, indent=indent, ensure_ascii=escaped).encode()))
        assert [json.loads(record) for _, record in outline.records("events")] == events
        assert [(key, json.loads(record)) for key, record in outline.records("pictures")] == [("7", "é")]
    assert json.loads(outline.head) == whole | {"events": [], "pictures": {}}


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        (b'"events": [{}, {]}' + b" " * 50, r"not a whole Endtimes export: Expecting .* \(byte 46\)"),
        (b'"events": [{} {}]}', "expected , or ]"),
        (b'"events": []} {}', "more follows"),
        (b'"events": [{"a": "b', "cut short"),
        (b'"events": [' + b"[" * 100_000, "too deep"),
        (b'"events": ["' + b"x" * scanning.LARGEST_RECORD + b'"]}', "over 16 MiB"),
        (b'"events": [[' + b"[]," * 1_000_000 + b"0]]}", "over 500,000 values"),
        (b'"options": "' + b"x" * scanning.LARGEST_HEAD + b'"}', "over 2 MiB of settings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_in_little_memory_is_refused_with_its_cause(rest, why):
    with pytest.raises(Refusal, match=why):
        scanning.Outline(BytesIO(b'{"type": "endtimes-campaign", ' + rest))


@pytest.mark.parametrize("batch", [1, 2, 100])
def test_events_keep_their_links_within_a_step_and_between_steps(table, export, batch, monkeypatch):
    def links(campaign):
        return list(Event.objects.filter(campaign=campaign).order_by("seq").values_list("cites__seq", "revises"))

    monkeypatch.setattr(checking, "BATCH", batch)
    copy = table.outsider.ok("post", "campaigns/import/", export)["id"]
    wound = table.seq - 2
    assert links(copy) == links(table.id) and links(copy)[-2:] == [(wound, wound), (wound + 1, wound)]


def test_damage_at_the_very_end_leaves_nothing(table, export):
    before = rows()
    export = lengthened(export, 250)
    export["events"][-1]["member"] = 999
    assert "member 999" in table.outsider.send("post", "campaigns/import/", export).text
    assert rows() == before


def test_nobody_sees_it_before_its_last_step(table, export):
    zed = table.outsider
    with unpacked(zed.user, BytesIO(json.dumps(export).encode())) as arrival:
        assert zed.get("campaigns/")["results"] == zed.get("characters/")["results"] == []
        assert zed.send("get", f"campaigns/{arrival.campaign.pk}/export/").status_code == 404
        arrival.hand_over()
    assert len(zed.get("campaigns/")["results"]) == 1


def test_one_that_has_been_given_up_cannot_go_on(table, export):
    before = rows()
    with unpacked(table.outsider.user, BytesIO(json.dumps(export).encode())) as arrival:
        leftovers.clear(Import.objects.all())
        with pytest.raises(Conflict):
            arrival.hand_over()
    assert rows() == before


def test_too_many_records_or_members_are_refused(table, export, monkeypatch):
    crowded = export | {"members": [{"id": id, "name": "Extra"} for id in range(2001)]}
    assert "at most 2,000 members" in table.outsider.send("post", "campaigns/import/", crowded).text
    monkeypatch.setattr(scanning, "MOST_RECORDS", 1000)
    assert "over 1,000 events, characters" in table.outsider.send("post", "campaigns/import/", crowded).text


def test_a_retry_brings_it_once(table):
    file = download(table.keeper, f"campaigns/{table.id}/export/")
    first, again, other = (
        table.outsider.send("post", "campaigns/import/", body, Idempotency_Key="k")
        for body in (file, file, file + b" ")
    )
    assert (first.status_code, again.json(), other.status_code) == (201, first.json(), 409)
    assert Campaign.objects.count() == 2


def test_other_tables_play_on_and_a_kill_leaves_nothing(site):
    keeper, other = site.account("kim"), site.account("ana")
    sample, elsewhere = keeper.post("campaigns/sample/", json={}).json()["id"], campaign_with(other)
    export = lengthened(keeper.get(f"campaigns/{sample}/export/").json(), 20_000)
    with site.orm():
        before = rows()
        with ThreadPoolExecutor() as pool:
            importing = pool.submit(keeper.post, "campaigns/import/", json=export)
            eventually(lambda: Event.objects.count() > before[MODELS.index(Event)] + 300)
            roll(other, elsewhere), roll(keeper, sample)
            site.kill()
        assert isinstance(importing.exception(), httpx.TransportError)
        if site.env["DATABASE_URL"]:  # there it might be another worker's, until it has stood still
            Import.objects.update(touched=timezone.now() - STANDSTILL)
    site.start()
    assert [each["id"] for each in keeper.get("campaigns/").json()["results"]] == [sample]
    with site.orm():
        eventually(lambda: not Import.objects.exists())
        before[MODELS.index(Event)] += 2
        assert rows() == before


@pytest.mark.parametrize("twin", [1, 150])
def test_an_event_that_comes_twice_is_refused_in_one_step_or_in_two(table, export, twin):
    export = lengthened(export, 200)
    export["events"][twin]["id"] = export["events"][0]["id"]
    assert "one event twice" in table.outsider.send("post", "campaigns/import/", export).text
