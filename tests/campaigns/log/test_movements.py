"""Charts and recaps tell of the results in force, and add up to the sheet."""

from itertools import pairwise
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import HIDDEN_NAME
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres


def points(table, query="", person=None):
    return (person or table.keeper).get(f"characters/{table.hero}/course/{query}")["results"]


def values(table, query=""):
    return [point["value"] for point in points(table, query)]


def recap(table, session=1, person=None):
    return (person or table.keeper).get(f"campaigns/{table.id}/sessions/{session}/")


def hero_in(table, part):
    return next(each for each in part["characters"] if each["id"] == table.hero)


def tally(table, session=1, person=None):
    return hero_in(table, recap(table, session, person))


def figures(tally, suffix=""):
    return [tally[key + suffix] for key in ("first", "lost", "gained", "last")]


def overrule(table, event, **ruling):
    return table.keeper.ok("post", f"events/{event['id']}/overrule/", ruling)


def lose(table, amount, **inputs):
    return table.keeper.act(table.hero, "san-check", loss=f"{amount}/{amount}", dice=[1], rest="roll", **inputs)


def adjust(table, by, vital="san"):
    return table.keeper.act(table.hero, "adjust", vital=vital, by=by)


def test_an_overruled_break_is_gone_from_chart_and_recap(table):
    broke = lose(table, 18, cause="Ghoul")
    assert [(each["value"], each["broke"]) for each in points(table)] == [(60, False), (42, True)]
    table.run("end-session")
    table.run("advance-clock", minutes=90)
    ruling = overrule(table, broke, lost=2)
    assert points(table)[1:] == [
        {"value": 58, "state": "humanity", "cause": "Ghoul", "broke": False, "session": 1, "downtime": False}
        | {"clock": broke["clock"], "event": ruling["id"]}
    ]
    assert (figures(tally(table)), tally(table)["broke"], recap(table, 2)["characters"]) == ([60, 2, 0, 58], [], [])
    assert ">42<" not in table.keeper.page(f"/campaigns/{table.id}/sessions/1/")
    table.keeper.undo(ruling)
    assert (values(table), tally(table)["broke"]) == ([60, 42], [{"how": "indefinite", "cause": "Ghoul"}])


def test_one_left_out_and_a_loss_over_an_hour_ago(table):
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="3/3")
    overrule(table, group, character=table.hero, leave_out=True)
    assert values(table) == [60]
    assert [(each["id"], each["lost"]) for each in recap(table)["characters"]] == [(table.friend, 3)]
    for _ in range(3):
        tipping = lose(table, 4)
    table.keeper.ok("post", f"events/{tipping['id']}/over-an-hour-ago/")
    assert [(each["value"], each["broke"]) for each in points(table)] == [(n, False) for n in (60, 56, 52, 48)]


def test_changes_by_hand_count_and_undone_ones_do_not(table):
    lose(table, 4)
    adjust(table, -5)
    table.keeper.edit(table.hero, sanity={"current": 53})
    undo = table.keeper.undo(adjust(table, -9)).json()
    assert (values(table), figures(tally(table))) == ([60, 56, 51, 53], [60, 9, 2, 53])
    table.keeper.undo(undo)
    assert (values(table), figures(tally(table))) == ([60, 56, 51, 53, 44], [60, 18, 2, 44])


def test_a_correction_that_keeps_what_came_after_counts_where_the_roll_stood(table):
    broke = lose(table, 18)
    table.run("end-session")
    adjust(table, -5)
    overrule(table, broke, lost=2, keep_later=True)
    assert [(each["value"], each["broke"]) for each in points(table)] == [(60, False), (58, False), (53, False)]
    assert [figures(tally(table, session)) for session in (1, 2)] == [[60, 2, 0, 58], [58, 5, 0, 53]]


@pytest.mark.parametrize(
    ("later", "ruling", "course"),
    [([2], None, [10]), ([3, -4], None, [10, 6]), ([2], {"lost": 1}, [10, 9, 10])],
)
def test_what_did_not_fit_on_the_sheet_comes_out_of_what_followed(chronicle, later, ruling, course):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    for by in later:
        adjust(chronicle, by, "ts")
    how = "overrule" if ruling else "undo"
    chronicle.keeper.ok("post", f"events/{loss['id']}/{how}/", {**(ruling or {}), "keep_later": True})
    assert values(chronicle) == course
    assert loss["id"] not in [each["event"] for each in points(chronicle)]


def test_a_drafts_edits_are_its_making(table):
    table.hero = table.make(table.player, "Newcomer", in_play=False)
    for power in 16, 11:
        table.player.edit(table.hero, characteristics={"pow": power})
    assert (values(table), recap(table)["characters"]) == ([55], [])
    table.player.act(table.hero, "enter-play")
    lose(table, 2)
    assert (values(table), figures(tally(table))) == ([55, 53], [55, 2, 0, 53])


def test_classic_sanitys_maximum_is_a_loss_like_any_other(table):
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 45}])
    table.configure(sanity="classic")
    lose(table, 2)
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 50}])
    assert (values(table), figures(tally(table))) == ([60, 54, 52, 49], [60, 11, 0, 49])
    table.configure(sanity="trait")
    assert values(table) == [60, 54, 52, 49, table.keeper.sheet(table.hero)["sanity"]["current"]]


def test_a_break_counts_only_the_ts_that_there_was(chronicle):
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=3)
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=2, derangement="Graves", cause=HIDDEN_NAME)
    mine, theirs = tally(chronicle, person=chronicle.player), tally(chronicle, person=chronicle.other)
    assert values(chronicle) == [10, 3, 0, 9]
    assert (figures(mine, "_dots"), figures(mine, "_permanent")) == ([10, 10, 9, 9], [10, 1, 0, 9])
    assert (mine["derangements"], mine["broke"]) == ({"Graves": 1}, [{"how": "a break", "cause": ""}])
    assert (figures(theirs, "_dots"), figures(theirs, "_permanent")) == ([None, 10, 0, None], [None, 0, 0, None])
    assert (theirs["derangements"], theirs["broke"]) == ({}, mine["broke"])
    page = chronicle.player.page(f"/campaigns/{chronicle.id}/sessions/1/")
    assert "Lost 1 P.S." in page and "Graves worsens by 1." in page and HIDDEN_NAME not in page


@pytest.mark.parametrize("by_hand", [False, True])
def test_humanity_0_is_a_break_that_refills_nothing(chronicle, by_hand):
    adjust(chronicle, -4, "ts")
    if by_hand:
        chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 0})
    else:
        chronicle.keeper.act(chronicle.hero, "lose-humanity", amount=7)
    assert [(each["value"], each["broke"]) for each in points(chronicle)] == [(10, False), (6, False), (6, True)]
    found = tally(chronicle)
    assert (len(found["broke"]), found["lost_permanent"], found["dots_owed"]) == (1, 1, 1)


def test_a_recap_tells_of_lost_humanity_those_who_may_know(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    keeper.act(hero, "lose-humanity", amount=2)
    keeper.undo(keeper.act(hero, "lose-humanity"))
    keeper.act(hero, "lose-humanity", secret=True)
    keeper.act(hero, "sanity-loss", loss=9)
    readers = keeper, chronicle.player, chronicle.other
    assert [tally(chronicle, person=each)["humanity"] for each in readers] == [-3, -2, 0]
    assert "Lost 2 Humanity." in chronicle.player.page(f"/campaigns/{chronicle.id}/sessions/1/")


def test_ts_0_by_hand_is_a_break_and_a_lower_ps_is_none(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 8})
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"temporary": 0})
    assert [(each["value"], each["broke"]) for each in points(chronicle)][1:] == [(8, False), (0, True), (7, False)]


def test_a_player_counts_no_secret_and_none_of_anothers_edits(table):
    lose(table, 3)
    adjust(table, -1)
    assert figures(tally(table, person=table.player)) == [60, 4, 0, 56]
    lose(table, 2, secret=True)
    assert figures(tally(table)) == [60, 6, 0, 54]
    assert figures(tally(table, person=table.player)) == [None, 4, 0, None]
    assert figures(tally(table, person=table.other)) == [None, 3, 0, None]
    assert points(table, person=table.player)[-1].items() >= {"value": 54, "cause": "", "clock": None}.items()


def test_downtime_has_its_own_place_and_a_point_for_each_month(table):
    lose(table, 4), lose(table, 4)
    table.run("end-session")
    care = [{"character": table.hero, "therapy": "psychoanalysis", "skill": 50}]
    table.run("downtime", weeks="13", care=care, dice=[30, 3, 80, 97, 1])
    assert [(each["value"], each["session"], each["downtime"], each["clock"][:10]) for each in points(table)[3:]] == [
        (55, 1, True, "2047-04-13"),
        (54, 1, True, "2047-06-12"),
    ]
    assert recap(table, 2)["characters"] == []
    lose(table, 2)
    assert_matches("Recap", first := recap(table))
    assert [figures(hero_in(table, part)) for part in (first, first["downtime"], recap(table, 2))] == [
        [60, 8, 0, 52],
        [52, 1, 3, 54],
        [54, 2, 0, 52],
    ]
    assert "The downtime after it" in table.player.page(f"/campaigns/{table.id}/sessions/1/")


def test_downtime_within_a_session_is_part_of_it(table):
    table.run("end-session"), table.run("start-session")
    care = [{"character": table.hero, "therapy": "psychoanalysis", "skill": 50}]
    table.run("downtime", weeks=5, care=care, dice=[30, 3])
    assert (recap(table)["downtime"], figures(tally(table, 2))) == (None, [60, 0, 3, 63])


def test_what_followed_an_undone_end_belongs_to_the_session_that_went_on(table):
    end = table.run("end-session")
    adjust(table, -2)
    table.keeper.undo(end)
    adjust(table, -1)
    table.run("end-session")
    assert (figures(tally(table)), recap(table, 2)["characters"]) == ([60, 3, 0, 57], [])


def test_a_recap_asks_no_more_of_the_database_as_the_campaign_grows(table):
    def queries():
        lose(table, 1), table.keeper.undo(adjust(table, -1)), table.run("end-session")
        table.other.act(table.make(table.other, "One more"), "san-check", loss="1/1")
        with CaptureQueriesContext(connection) as asked:
            table.keeper.page(f"/campaigns/{table.id}/sessions/1/")
        return len(asked)

    queries()  # this moves the making of the NPCs out of the page's log, which fetches them
    assert queries() == queries()


@pytest.mark.parametrize("seed", range(3))
def test_every_period_begins_where_the_last_ended_and_they_end_at_the_sheet(table, seed, monkeypatch):
    """Each recap reads only its own stretch of the log, and the chart reads all of it."""
    monkeypatch.setattr("campaigns.engine.perform.CHANCE", Random(seed))
    chance, hero, keeper = Random(seed), table.hero, table.keeper
    table.configure(dot_sanity=True)
    start = table.seq
    care = [{"character": hero, "therapy": "deep", "skill": 70}]

    def revise(how, **inputs):
        event = chance.choice(table.events(keeper, max(start, table.seq - 12)) or [table.last])
        if event["seq"] > start:
            keeper.send(
                "post", f"events/{event['id']}/{how}/", inputs | {chance.choice(["with_later", "keep_later"]): True}
            )

    def run(slug, **inputs):
        keeper.send("post", f"campaigns/{table.id}/actions/{slug}/", inputs)

    moves = [
        lambda: keeper.tries(hero, "san-check", loss=f"1/{chance.randint(1, 9)}", mythos=True),
        lambda: keeper.tries(hero, "sanity-loss", loss=chance.randint(3, 9)),
        lambda: keeper.tries(hero, "adjust", vital=chance.choice(["san", "ts"]), by=chance.choice([-3, 2, 4])),
        lambda: keeper.edit(hero, skills=[{"name": "Cthulhu Mythos", "value": chance.randint(30, 60)}]),
        lambda: table.configure(sanity=chance.choice(["trait", "classic"])),
        lambda: (run("start-session"), run("end-session", reward="2")),
        lambda: run("downtime", weeks=2, care=care),
        *[lambda: revise("undo"), lambda: revise("overrule", lost=chance.randint(0, 6))] * 2,
    ]
    for _ in range(40):
        chance.choice(moves)()

    sheet, sessions = keeper.sheet(hero), keeper.get(f"campaigns/{table.id}/")["session"]
    recaps = [recap(table, number) for number in range(1, sessions + 1)]
    parts = [part for each in recaps for part in (each, each["downtime"]) if part]
    tallies = [each for part in parts for each in part["characters"] if each["id"] == hero]
    for suffix, query, value, today in [
        ("", "", 60, sheet["sanity"]["current"]),
        ("_dots", "?dots=1", 10, sheet["dot_sanity"]["temporary"]),
    ]:
        course = values(table, query)
        assert (course[0], course[-1]) == (value, today)
        assert sum(each["lost" + suffix] for each in tallies) == sum(max(0, a - b) for a, b in pairwise(course))
        for first, lost, gained, last in (figures(each, suffix) for each in tallies):
            assert (first, first - lost + gained) == (value, last)
            value = last
        assert value == today


def test_a_long_campaigns_recap_charts_the_sessions_up_to_its_own(table, monkeypatch):
    monkeypatch.setattr("endtimes.web.character.charts.MOST_SESSIONS", 2)
    for _ in range(4):
        lose(table, 1), table.run("end-session")
    page = table.player.page(f"/campaigns/{table.id}/sessions/3/")
    assert "SAN in sessions 2 to 3" in page and "M0 90.2H" in page  # it begins at 59 of 100, on a height of 220


def test_a_session_ends_once(table):
    table.run("end-session", reward="2")
    table.player.edit(table.hero, age=40), table.run("downtime", weeks=1)
    again = table.keeper.send("post", f"campaigns/{table.id}/actions/end-session/", {"reward": "2"})
    assert (again.status_code, values(table)) == (400, [60, 62])
    assert "session 1 has ended already" in again.text
    table.player.act(table.hero, "skill-check", skill="Climb", dice=[99])
    assert table.run("end-session")["result"]["session"] == 2
    table.run("start-session")
    assert table.run("end-session")["result"]["session"] == 3


@pytest.mark.parametrize(
    ("slug", "inputs"), [("end-session", {}), ("downtime", {"weeks": 9}), ("start-session", {"length": 3})]
)
def test_a_scene_does_not_outlast_the_session(chronicle, slug, inputs):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"derangements": [{"name": "Snakes", "dots": 1}]})
    chronicle.keeper.act(chronicle.hero, "resist-derangement", derangement="Snakes", dice=[9] * 3)
    event = chronicle.run(slug, **inputs)
    assert chronicle.player.sheet(chronicle.hero)["effects"] == []
    chronicle.keeper.undo(event)
    assert len(chronicle.player.sheet(chronicle.hero)["effects"]) == 1


def test_revealing_an_overruled_roll_reveals_the_ruling(table):
    roll = table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[14], secret=True)
    ruling = overrule(table, roll, outcome="failure")
    reveal = table.run("reveal", event=roll["id"])
    seen = [each["result"].get("outcome") for each in table.events(table.other, roll["seq"] - 1)]
    assert (seen, reveal["result"]["event"]) == (["success", "failure", None], ruling["id"])
    page = table.player.page(f"/campaigns/{table.id}/log/")
    assert (page.count("needed 40"), page.count("by ruling")) == (1, 1)
    assert "14 Mar 2047 · 20:00<time" in page
    table.keeper.undo(reveal)
    assert "skill-check" not in [each["action"] for each in table.events(table.other)]
