import pytest

from campaigns.log import log_entries, log_reading
from campaigns.models import Member
from campaigns.visibility import roster, viewer


def fields(row):
    own = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return own | {name: fields(other) for name, other in row._state.fields_cache.items() if name != "seat"}


@pytest.mark.parametrize("name", ["member", "seats", "events", "changes", "members"])
def test_a_prepared_query_gives_what_its_queryset_gives(table, name):
    ana = Member.objects.get(name="ana")
    query, values, shape = {
        "member": (viewer.member_by, [ana.user_id, table.hero], {"key": "seats", "lock": False}),
        "seats": (roster.seats_among, [table.id, table.hero, table.villain, 10**9], {}),
        "events": (
            log_reading.events_from,
            [table.seq, table.id],
            {"by": ("campaign",), "backward": True, "keepers": False, "fold": True, "size": 3},
        ),
        "changes": (log_entries.changes_by, [event["id"] for event in table.events(table.keeper)], {}),
        "members": (roster.members_of, [table.id], {}),
    }[name]
    expected = list(map(fields, query.queryset(*values, **shape)))
    assert expected and list(map(fields, query(*values, **shape))) == expected
