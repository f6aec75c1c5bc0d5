"""An entry with a game time stops the clock, and only keepers know."""

import json

import pytest

from campaigns.models import Campaign
from tests.campaigns.exports import assert_survives_export, exported

pytestmark = pytest.mark.postgres
TITLE = "Junie is taken"


def set_clock(table, time):
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": time})
    return table.last


@pytest.fixture
def table(table):
    set_clock(table, "2047-03-14 23:00")
    return table


def plan(table, due, title=TITLE):
    return table.run("write-entry", title=title, due=due)["result"]["entry"]


def clock(table):
    return table.keeper.get(f"campaigns/{table.id}/")["clock"][5:16]


def scene(table):
    return Campaign.objects.get(pk=table.id).scene


def told(table):
    return 'id="fallen-due"' in table.keeper.page(f"/campaigns/{table.id}/log/")


def go_on(table, event):
    return table.keeper.send("post", f"campaigns/{table.id}/actions/go-on/", {"event": event["id"]})


def test_a_jump_stops_at_each_time_once_and_goes_on_to_where_it_was_going(table):
    later, first, twin = (
        plan(table, "2047-03-15 03:00"),
        plan(table, "2047-03-15 02:00"),
        plan(table, "2047-03-15T02:00"),
    )
    jump = table.run("advance-clock", minutes=300)
    assert (jump["result"]["due"], clock(table), told(table)) == ([first, twin], "03-15T02:00", True)
    second = go_on(table, jump).json()
    assert (second["result"]["due"], clock(table)) == ([later], "03-15T03:00")
    assert go_on(table, jump).status_code == 409
    assert go_on(table, second).json()["result"]["due"] == []
    assert (clock(table), told(table), go_on(table, second).status_code) == ("03-15T04:00", False, 409)
    assert_survives_export(table)


@pytest.mark.parametrize(
    ("slug", "inputs"),
    [
        ("advance-clock", {"until": "2047-03-15 08:00"}),
        ("next-morning", {}),
        ("end-scene", {"minutes": 540}),
        ("start-session", {"length": 9, "unit": "hours"}),
    ],
)
def test_every_jump_stops_and_players_get_no_hint(table, slug, inputs):
    plan(table, "2047-03-15 02:00")
    seq = table.seq
    jump = table.run(slug, **inputs)
    assert clock(table) == "03-15T02:00"
    pages = table.player.page(f"/campaigns/{table.id}/")
    go_on(table, jump)
    assert clock(table) == "03-15T08:00"
    seen = json.dumps([table.events(table.player, seq), exported(table, table.player)["events"]])
    hints = [TITLE, '"due"', "stopped", "fallen", "paused", "go-on", "Go on", "orning"]
    assert [hint for hint in hints if hint in seen + pages] == []


def test_the_scene_ends_when_the_morning_comes(table):
    plan(table, "2047-03-15 02:00")
    before, jump = scene(table), table.run("next-morning")
    assert scene(table) == before
    go_on(table, jump)
    assert scene(table) == table.seq


def test_a_jump_that_lands_on_it_tells_her_and_has_nowhere_to_go(table):
    entry = plan(table, "2047-03-15 00:00")
    jump = table.run("advance-clock", minutes=60)
    assert (jump["result"]["due"], told(table), go_on(table, jump).status_code) == ([entry], True, 409)
    table.run("dismiss-due")
    assert not told(table)


def test_what_is_past_or_deleted_stops_nothing_until_it_is_moved_on(table):
    now = table.run("write-entry", title=TITLE, due="2047-03-14 23:00")
    assert "will not stop" in now["steps"][-1]
    table.run("delete-entry", entry=plan(table, "2047-03-14 23:30"))
    assert table.run("advance-clock", minutes=60)["result"]["due"] == []
    table.run("edit-entry", entry=now["result"]["entry"], due="2047-03-15 00:10")
    assert table.run("advance-clock", minutes=60)["result"]["due"] == [now["result"]["entry"]]


def test_undo_and_redo_of_a_jump_take_the_notice_along(table):
    entry = plan(table, "2047-03-15 02:00")
    jump = table.run("next-morning")
    undo = table.keeper.undo(jump).json()
    assert (clock(table), told(table), go_on(table, jump).status_code) == ("03-14T23:00", False, 409)
    assert table.keeper.undo(undo).json()["result"]["due"] == [entry]
    onward = go_on(table, jump).json()
    table.keeper.undo(onward)
    assert (clock(table), told(table), go_on(table, jump).status_code) == ("03-15T02:00", True, 201)
    assert table.keeper.undo(jump).status_code == 201
    assert clock(table) == "03-15T05:00"


def test_settings_and_a_fights_rounds_only_tell_her(table):
    entry = plan(table, "2047-03-15 02:00:05")
    assert set_clock(table, "2047-03-16 12:00")["result"]["due"] == [entry]
    assert (clock(table), told(table)) == ("03-16T12:00", True)
    assert len(table.events(table.player, table.seq - 1)[0]["steps"]) == 1
    set_clock(table, "2047-03-15 02:00")
    assert not told(table)
    table.run("start-fight", characters=[table.hero])
    ended = table.run("end-fight")
    assert (ended["result"]["due"], ended["result"]["clock"]) == ([entry], "2047-03-15T02:00:12")


def test_downtime_stops_at_that_weeks_end_and_keeps_its_months(chronicle):
    table = chronicle
    set_clock(table, "2047-03-01 12:00")
    table.keeper.edit(table.hero, damage={"aggravated": 3})
    entry = plan(table, "2047-03-16 02:00")
    first = table.run("downtime", weeks=9, care=[{"character": table.hero}])
    assert (first["result"]["due"], clock(table)) == ([entry], "03-22T12:00")
    assert table.keeper.sheet(table.hero)["damage"]["aggravated"] == 3
    assert go_on(table, first).json()["action"] == "downtime"
    assert clock(table) == "05-03T12:00"
    assert table.keeper.sheet(table.hero)["damage"]["aggravated"] == 1  # 63 days hold two months


def test_going_on_with_downtime_repeats_the_care_that_was_chosen(table):
    table.keeper.edit(table.hero, sanity={"current": 30})
    plan(table, "2047-03-16 02:00")
    care = [{"character": table.hero, "therapy": "psychoanalysis", "skill": 90}]
    first = table.run("downtime", weeks=5, care=care, dice=[])
    assert (clock(table), first["rolls"]) == ("03-21T23:00", [])
    rest = table.run("go-on", event=first["id"], dice=[50, 3], rest="roll")
    assert (clock(table), rest["rolls"][0]["value"]) == ("04-18T23:00", 50)
    assert table.keeper.sheet(table.hero)["sanity"]["current"] == 33
    assert_survives_export(table)


def test_only_keepers_set_or_see_the_time_even_on_a_players_own_entry(table):
    entry = table.does(table.player, "write-entry", title="Diary")["result"]["entry"]
    for slug, inputs in [("write-entry", {"title": "A"}), ("edit-entry", {"entry": entry})]:
        sent = table.player.send("post", f"campaigns/{table.id}/actions/{slug}/", inputs | {"due": "2051-01-01 02:00"})
        assert sent.status_code == 403
    table.run("edit-entry", entry=entry, due="2051-01-01 02:00")
    assert table.keeper.get(f"journal/{entry}/")["due"] == "2051-01-01T02:00:00"
    assert "due" not in table.player.get(f"journal/{entry}/")
    assert exported(table, table.player)["journal"][0]["due"] is None
    assert "2051" not in table.player.page(f"/journal/{entry}/") + table.player.page(f"/campaigns/{table.id}/journal/")
    table.run("edit-entry", entry=entry, due=None)
    assert table.keeper.get(f"journal/{entry}/")["due"] is None


def in_a_copy(table):
    """The keeper's own import of her export, and its last event."""
    table.id = table.keeper.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    return table.last


def test_a_jump_that_waits_goes_on_after_an_export(table):
    plan(table, "2047-03-15 02:00")
    table.run("next-morning")
    assert [exported(table, table.player)[key] for key in ("fallen_due", "paused")] == [[], None]
    jump = in_a_copy(table)
    assert TITLE in table.keeper.page(f"/campaigns/{table.id}/people/")
    assert (told(table), go_on(table, jump).status_code, clock(table)) == (True, 201, "03-15T08:00")


def test_downtime_goes_on_after_an_export_with_the_copys_characters(table):
    table.keeper.edit(table.hero, sanity={"current": 30})
    plan(table, "2047-03-16 02:00")
    table.run("downtime", weeks=5, care=[{"character": table.hero, "therapy": "psychoanalysis", "skill": 90}])
    first = in_a_copy(table)
    table.run("go-on", event=first["id"], dice=[50, 3], rest="roll")
    hero = table.keeper.get(f"characters/?campaign={table.id}")["results"][0]
    assert (hero["name"], hero["sanity"]["current"]) == ("Father Michael", 33)


@pytest.mark.parametrize("result", [{}, {"stopped": {"until": "soon", "ends_scene": True}}, {"stopped": {"weeks": 1}}])
def test_an_export_whose_waiting_jump_is_damaged_is_refused(table, result):
    plan(table, "2047-03-15 02:00")
    table.run("next-morning")
    export = exported(table, table.keeper)
    export["events"][-1]["story"]["result"] = result
    assert "is damaged" in table.keeper.send("post", "campaigns/import/", export).text
