"""The log's sessions are the recaps' sessions."""

import pytest

pytestmark = pytest.mark.postgres


def test_downtime_is_listed_with_the_session_before_it(table):
    def listed(session):
        events = table.player.get(f"campaigns/{table.id}/events/?after={start}&session={session}")["results"]
        return [event["action"] for event in events]

    start = table.seq
    table.run("start-session")
    table.run("end-session", keep_ticks=True)
    between = table.run("downtime", weeks="1")
    table.run("start-session")
    table.run("downtime", weeks="1")
    table.player.act(table.hero, "san-check", loss="0/0")
    assert listed(1) == ["start-session", "end-session", "downtime"]
    assert listed(2) == ["start-session", "downtime", "san-check"]
    pages = [table.player.page(f"/campaigns/{table.id}/log/?session={session}") for session in (1, 2)]
    assert [f'id="event-{between["id"]}"' in page for page in pages] == [True, False]
