"""What the filters of the log, a recap and a chart show to each reader."""

import pytest

from campaigns.actions import ACTIONS
from campaigns.log.log_reading import KINDS
from tests.cast import HIDDEN_NAME
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


def test_the_recap_and_the_chart_hold_only_what_their_reader_may_know(table):
    table.keeper.act(table.hero, "san-check", loss="0/12", dice=[73, 1], cause=HIDDEN_NAME)
    table.keeper.act(table.hero, "san-check", loss="2/2", secret=True)
    table.keeper.undo(table.keeper.act(table.hero, "san-check", loss="1/1"))
    for face in 1, 100:
        table.other.act(table.friend, "skill-check", skill="Climb", dice=[face])
    table.run("end-session", keep_ticks=True, reward="1")
    keepers, players = (each.get(f"campaigns/{table.id}/sessions/1/") for each in (table.keeper, table.player))
    assert_matches("Recap", keepers)
    assert (
        keepers["characters"][0].items()
        >= {"lost": 14, "gained": 1, "broke": [{"how": "indefinite", "cause": HIDDEN_NAME}]}.items()
    )
    assert (players["characters"][0]["lost"], players["best"][0]["roll"], players["worst"][0]["roll"]) == (12, 1, 100)
    course = [
        (point["value"], point["cause"]) for point in table.player.get(f"characters/{table.hero}/course/")["results"]
    ]
    assert course == [(60, ""), (48, "SAN check"), (46, ""), (47, "End the session")]
    assert table.other.send("get", f"characters/{table.hero}/course/").status_code == 403


def test_the_logs_filters_do_not_name_the_nameless(table):
    def found(person, query):
        return [event["action"] for event in person.get(f"campaigns/{table.id}/events/?{query}")["results"]]

    table.run("group-skill-check", characters=[table.hero, table.villain], skill="Climb")
    table.run("end-session", keep_ticks=True)
    table.player.act(table.hero, "san-check", loss="0/0")
    table.keeper.edit(table.villain, shown=True)
    assert found(table.keeper, f"character={table.villain}&kind=rolls") == ["group-skill-check"]
    assert found(table.player, f"character={table.villain}") == []
    assert found(table.player, "session=2") == found(table.player, "kind=sanity") == ["san-check"]
    assert found(table.keeper, "as=dev") == found(table.other, "")
    assert table.player.send("get", f"campaigns/{table.id}/events/?as=kim").status_code == 403


def test_the_logs_kinds_name_real_actions():
    assert set(KINDS) == {action.log.kind for action in ACTIONS} - {""}
