import pytest


def sanity(table):
    return table.player.sheet(table.hero)["sanity"]


def test_the_clock_drives_the_hour_and_the_drift(table):
    table.player.act(table.hero, "san-check", loss="0/4", dice=[73])
    table.run("advance-clock", minutes=59)
    assert sanity(table).items() >= {"state": "imbalance", "lost_this_hour": 4, "breaking_point": 12}.items()
    assert table.run("advance-clock", minutes=1)["changes"][0]["path"] == "clock"
    assert sanity(table).items() >= {"state": "survival", "lost_this_hour": 0}.items()


def test_ending_a_scene_ends_a_passing_state_but_not_a_disorder_or_the_hour(table):
    table.player.act(table.hero, "san-check", loss="0/4", dice=[73])
    table.other.act(table.friend, "san-check", loss="0/5", dice=[99, 99, 8, 2])
    table.run("end-scene")
    assert sanity(table).items() >= {"state": "survival", "lost_this_hour": 4}.items()
    assert table.other.sheet(table.friend)["sanity"]["condition_ends"] == "2047-03-14T22:00:00"
    table.run("end-scene", minutes=120)
    assert table.other.sheet(table.friend)["sanity"]["condition"] == "none"


@pytest.mark.parametrize(
    ("now", "morning"), [("14T23:40", "15T08:00"), ("15T02:00", "15T08:00"), ("15T08:00", "16T08:00")]
)
def test_next_morning(table, now, morning):
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": f"2047-03-{now}"})
    assert table.run("next-morning")["result"] == {"clock": f"2047-03-{morning}:00"}


def test_the_calendar_has_an_end(table):
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "9999-12-31T23:00"})
    assert table.keeper.send("post", f"campaigns/{table.id}/actions/next-morning/").status_code == 400


@pytest.mark.parametrize(
    ("slug", "inputs", "lasts"),
    [
        ("advance-clock", {"minutes": 120}, True),
        ("advance-clock", {"minutes": 480}, False),
        ("next-morning", {}, False),
    ],
)
def test_no_scene_lasts_the_night(table, slug, inputs, lasts):
    table.configure(meditation=True)
    table.keeper.edit(table.hero, skills=[{"name": "Meditation", "value": 50}])
    table.player.act(table.hero, "no-mind", dice=[1])
    table.run(slug, **inputs)
    assert bool(table.player.sheet(table.hero)["effects"]) == lasts
