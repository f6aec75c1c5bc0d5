import pytest

from tests.cast import row

pytestmark = pytest.mark.postgres


def sanity(table):
    return table.keeper.sheet(table.hero)["sanity"]


def clock(table):
    return table.keeper.get(f"campaigns/{table.id}/")["clock"]


def test_a_later_write_to_the_same_path_blocks(table):
    before = table.state()
    first, second = (table.player.act(table.hero, "san-check", loss="1/1") for _ in range(2))
    refusal = table.keeper.undo(first)
    assert (refusal.status_code, refusal.json()["blocked_by"]) == (409, [second["id"]])
    assert table.keeper.undo(first, with_later=True).status_code == 201
    assert table.state() == before
    assert [event["undone"] for event in table.events(table.keeper, first["seq"] - 1)] == [True, True, False, False]


def test_what_builds_on_a_blocker_goes_with_it(table):
    events = []
    for patch in {"age": 1}, {"age": 2, "move": 2}, {"move": 3}, {"occupation": "Priest"}:
        table.player.edit(table.hero, **patch)
        events.append(table.last)
    assert table.player.undo(events[0]).json()["blocked_by"] == [events[1]["id"], events[2]["id"]]
    table.player.undo(events[0], with_later=True)
    assert table.player.sheet(table.hero).items() >= {"age": None, "move": 8, "occupation": "Priest"}.items()


def test_an_event_that_was_undone_blocks_nothing_and_is_not_undone_twice(table):
    first, second = (table.player.act(table.hero, "adjust", vital="hp", by=-1) for _ in range(2))
    undone_second = table.player.undo(second).json()
    assert table.player.undo(first).status_code == 201
    assert table.player.undo(first).status_code == 409
    assert table.keeper.undo(undone_second).status_code == 409
    assert table.player.sheet(table.hero)["hp"]["current"] == 12


def test_a_passing_state_and_the_clock_never_block(table):
    loss = table.player.act(table.hero, "san-check", loss="0/3", dice=[73])
    table.run("advance-clock", minutes=10)
    shift = table.player.act(table.hero, "san-check", loss="0/0", dice=[79])
    assert table.keeper.undo(loss).status_code == 201
    assert sanity(table).items() >= {"current": 60, "lost_this_hour": 0, "state": "insanity"}.items()
    table.keeper.undo(shift)
    assert sanity(table)["state"] == "survival"


def test_one_move_of_the_clock_comes_out_from_among_others(table):
    hour = table.run("advance-clock", minutes=60)
    minutes = table.run("advance-clock", minutes=10)
    table.keeper.undo(hour)
    assert clock(table) == "2047-03-14T20:10:00"
    table.keeper.undo(minutes)
    assert clock(table) == "2047-03-14T20:00:00"


def test_undoing_one_success_leaves_the_tick_that_another_earned(table):
    first, second = (table.player.act(table.hero, "skill-check", skill="Climb", dice=[1]) for _ in range(2))
    table.keeper.undo(first)
    assert row(table.player.sheet(table.hero), "Climb")["ticked"]
    table.keeper.undo(second)
    assert not row(table.player.sheet(table.hero), "Climb")["ticked"]


def test_a_row_that_was_edited_later_is_not_taken_away(table):
    table.player.edit(table.hero, gear=[{"name": "Rope"}])
    added = table.last
    table.player.edit(table.hero, gear=[{"name": "Rope", "rating": 5}])
    assert table.player.undo(added).status_code == 409


@pytest.mark.parametrize(("role", "status"), [("player", 403), ("other", 403), ("outsider", 404), ("keeper", 201)])
def test_only_keepers_undo_rolls(table, role, status):
    roll = table.player.act(table.hero, "skill-check", skill="Climb")
    assert getattr(table, role).undo(roll).status_code == status


def test_players_undo_their_own_edits_only(table):
    assert table.player.undo(table.keeper.act(table.hero, "adjust", vital="mp", by=-1)).status_code == 403
    table.player.ok("delete", f"characters/{table.hero}/")
    assert table.keeper.send("get", f"characters/{table.hero}/").status_code == 404
    assert table.player.undo(table.last).status_code == 201
    assert table.player.sheet(table.hero)["name"] == "Father Michael"


def test_a_scene_can_end_again_after_its_end_was_undone(table):
    ended = table.run("end-scene")
    table.player.act(table.hero, "state-shift", dice=[73])
    table.keeper.undo(ended)
    assert sanity(table)["state"] == "imbalance"
    table.run("end-scene")
    assert sanity(table)["state"] == "survival"


def test_a_row_may_have_any_name(table):
    table.player.edit(table.hero, gear=[{"name": "Ticks"}], skills=[{"name": "Ticks"}])
    assert table.player.undo(table.last).status_code == 201


def test_undoing_a_creation_is_blocked_by_any_later_work_on_it(table):
    table.make(table.player, "New")
    made = table.last
    table.keeper.edit(made["characters"][0]["id"], age=30)
    assert table.player.undo(made).status_code == 409


def test_an_undo_keeps_within_limits_that_came_later(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=5)
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"lores": [{"name": "Vampire", "dots": 4}]})
    chronicle.keeper.undo(loss)
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]["temporary"] == 6
