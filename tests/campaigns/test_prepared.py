"""A prepared query gives what its queryset gives. A new one is found by itself, and fails until it has calls here."""

from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

from campaigns.models import Event, JournalEntry, Member, Seat
from campaigns.prepared import prepared
from endtimes.accounts.models import Token

pytestmark = pytest.mark.postgres

ROOT = Path(__file__).parents[2]
QUERIES = {
    name: value
    for package in ("campaigns", "endtimes")
    for path in sorted((ROOT / package).rglob("*.py"))
    if "prepared" in path.read_text("utf-8")
    for name, value in vars(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))).items()
    if isinstance(value, prepared)
}
EITHER = [False, True]


def call(*values, **shape):
    return values, shape


def the_clue():
    return JournalEntry.objects.get(kind="clue").pk


def member_calls(table):
    ids = {
        "pk": table.id,
        "seats": table.hero,
        "events": table.last["id"],
        "requests": table.waiting(table.player)[0]["id"],
        "journal": the_clue(),
    }
    return [call(table.player.user.pk, ids[key], key=key, lock=lock) for key, lock in product(ids, EITHER)]


def log_calls(table):
    filters = [
        {"campaign": table.id},
        {"campaign": table.id, "session": 1, "kind": "rolls"},
        {"character": table.hero},
        {"others": table.friend},
    ]
    return [
        call(
            table.seq + 1 if back else 0, *by.values(), by=tuple(by), backward=back, keepers=keepers, fold=fold, size=3
        )
        for by, back, keepers, fold in product(filters, EITHER, EITHER, EITHER)
    ]


# For each query, calls that find something: one for each shape that it can take.
def revision_calls(t):
    roll = t.run("roll", formula="1D6")
    t.keeper.undo(roll)
    return [call(t.id, 1, roll["seq"])]


def citing_calls(t):
    first, second = (t.run("roll", formula="1D6")["id"] for _ in range(2))
    Event.objects.filter(pk=second).update(cites=first)
    return [call(first)]


def draft_calls(t):
    t.keeper.edit(t.hero, in_play=False)
    return [call(t.hero, t.friend)]


def change_calls(t):
    first, _ = (t.keeper.act(t.hero, "adjust", vital="san", by=-1)["seq"] for _ in range(2))
    return [call(t.id, 1, first, t.hero, t.friend, "sanity/current", "in_play", seats=2, later=it) for it in EITHER]


CALLS = {
    "campaign_by_id": lambda t: [call(t.id)],
    "_latest_rolls": lambda t: [call(t.hero, secret=secret) for secret in EITHER],
    "_actions_before": lambda t: [call(t.id, t.seq)],
    "members_of": lambda t: [call(t.id)],
    "member_by": member_calls,
    "seats_among": lambda t: [call(t.id, t.hero), call(t.id, t.hero, t.villain, 10**9)],
    "player_characters": lambda t: [call(t.id)],
    "newest_npcs": lambda t: [
        call(t.id, Member.objects.get(name="ana").pk, keeper=keeper, count=count)
        for keeper, count in product(EITHER, [1, 10])
    ],
    "open_requests": lambda t: [call(t.id)],
    "events_from": log_calls,
    "events_between": lambda t: [call(t.id, 1, t.seq - 1, most=most) for most in (2, 100)],
    "changes_by": lambda t: [call(*(event["id"] for event in t.events(t.keeper)))],
    "receipt_for": lambda t: [call(t.keeper.user.pk, "once")],
    "_entry": lambda t: [call(the_clue())],
    "_from_entry": lambda t: [call(the_clue())],
    "_next_due": lambda t: [call(t.id, 0, most=8)],
    "_clues_among": lambda t: [call(t.id, the_clue(), 10**9)],
    "_named_ways": lambda t: [call(the_clue())],
    "_unfound_ways": lambda t: [call(t.id, the_clue())],
    "_leading_nowhere": lambda t: [call(t.id)],
    "_marks": lambda t: [call(t.id)],
    "_written": lambda t: [call(t.id, 1)],
    "_played": lambda t: [call(t.id, 1, t.seq)],
    "_revised_later": revision_calls,
    "_size": lambda t: [call(t.id, 1, t.seq)],
    "_revisions": lambda t: [call(*values[:1]) for values, _ in revision_calls(t)],
    "_returns_to_draft": draft_calls,
    "_changes": change_calls,
    "event_by_id": lambda t: [call(t.last["id"])],
    "citing": citing_calls,
    "writes_to": lambda t: [call(t.hero, t.id, 1, kind=Seat.KIND)],
    "_user": lambda t: [call(t.player.user.pk)],
    "_token": lambda t: [call(Token.objects.get(user=t.player.user).digest)],
}


def fields(row):
    own = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return own | {name: other and fields(other) for name, other in row._state.fields_cache.items() if name != "seat"}


def test_every_prepared_query_has_calls():
    assert QUERIES.keys() == CALLS.keys()


@pytest.mark.parametrize("name", QUERIES)
def test_a_prepared_query_gives_what_its_queryset_gives(table, name):
    table.make(table.keeper, "Thug", kind="npc", shown=True)
    table.run("write-entry", title="The docks", kind="place")
    table.run("write-entry", title="Key", kind="clue", text="[[The docks]], [[Thug]], [[Lock]]", due="2100-01-01 02:00")
    table.run("edit-session", session=1, title="The docks")
    table.run("start-session")
    table.run("group-skill-check", characters=[table.hero, table.friend], skill="Climb")
    table.player.act(table.hero, "skill-check", skill="Climb")
    table.keeper.act(table.hero, "san-check", loss="1/1", ask=True)
    table.keeper.send("post", f"campaigns/{table.id}/actions/roll/", {"formula": "1D6"}, Idempotency_Key="once")
    query = QUERIES[name]
    for values, shape in CALLS[name](table):
        rows = list(query.queryset(*values, **shape))
        assert rows, (values, shape)
        if isinstance(rows[0], tuple):
            assert query.tuples(*values, **shape) == rows, (values, shape)
            continue
        expected = list(map(fields, rows))
        assert list(map(fields, query(*values, **shape))) == expected, (values, shape)
        key = query.queryset(*values, **shape).model._meta.pk.attname
        assert query.columns([key], *values, **shape) == [[row[key]] for row in expected], (values, shape)
