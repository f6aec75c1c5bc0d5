"""Correcting the past: on the world as it stood then, and keeping what came after.

The hero starts with SAN 60, Disorder 6, 12 HP and 13 MP, and the friend with SAN 65 and Disorder 9.
"""

import re

import pytest

from campaigns.engine.revisions import obstacles, revising, undo
from tests.campaigns.correcting import adjust, blockers, keep, lose, made, mind, overrule, vital
from tests.cast import png, row

pytestmark = pytest.mark.postgres


def test_an_overrule_reads_the_traits_of_its_own_time(table):
    check = table.keeper.act(table.friend, "san-check", loss="0/1D4", dice=[99, 2])
    table.keeper.act(table.friend, "shift-trait", trait="disorder", by=-1)
    assert made(overrule(table, check, lost=3))["result"]["state"] == "imbalance"
    assert mind(table, "current", "state", "disorder", of=table.friend) == (62, "imbalance", 8)


def test_an_overrule_reads_the_skill_and_the_options_of_its_own_time(table):
    climb = table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[50])
    check = table.keeper.act(table.hero, "san-check", loss="0/1", dice=[90])
    table.keeper.edit(table.hero, skills=[{"name": "Climb", "value": 90}])
    table.configure(zero_is_zero=True)
    ruled = made(overrule(table, climb, outcome="success"))
    assert ruled["result"]["chance"] == 40 and "90" not in " ".join(ruled["steps"])
    assert row(table.keeper.sheet(table.hero), "Climb").items() >= {"value": 90, "ticked": True}.items()
    assert made(overrule(table, check, lost=2))["result"]["state"] == "insanity"


def test_a_wrong_group_check_goes_and_the_real_check_after_it_stays(table):
    wrong = table.run("group-san-check", characters=[table.hero, table.friend], loss="0/4", dice=[91, 91])
    real = lose(table, 3)
    assert blockers(table.keeper.undo(wrong)) == [real["id"]]
    undone = made(keep(table, wrong))
    assert mind(table, "current", "lost_this_hour", "breaking_point", "state") == (57, 3, 12, "imbalance")
    assert mind(table, "current", "lost_this_hour", "state", of=table.friend) == (65, 0, "humanity")
    assert "Father Michael: Today, SAN: 53 → 57" in undone["steps"]
    assert not table.keeper.get(f"events/{real['id']}/")["undone"]


def test_only_a_keeper_keeps_what_came_after(table):
    first, _ = (table.player.act(table.hero, "adjust", vital="hp", by=-1) for _ in range(2))
    assert table.player.undo(first, keep_later=True).status_code == 403


def test_a_disorder_ends_with_the_loss_that_began_it(table):
    broke = lose(table, 18, 3)
    lose(table, 2)
    assert mind(table, "current", "condition", "disorder") == (40, "indefinite", 5)
    before = table.state()
    ruled = made(overrule(table, broke, lost=2, keep_later=True))
    assert mind(table, "current", "condition", "disorder", "lost_this_hour") == (56, "none", 6, 4)
    assert {"path": "sanity/current", "before": 40, "after": 56}.items() <= next(
        change for change in ruled["changes"] if change["path"] == "sanity/current"
    ).items()
    made(table.keeper.undo(ruled))
    assert table.state() == before


def test_a_later_disorder_outlives_the_undoing_of_an_earlier_one(table):
    first = lose(table, 5, 91, 5)
    lose(table, 20, 2)
    made(keep(table, first))
    assert mind(table, "current", "condition") == (40, "indefinite")


def test_an_undone_disorder_does_not_come_back_with_the_one_that_replaced_it(table):
    start = table.state()
    first, second = lose(table, 5, 91, 5), lose(table, 20, 2)
    made(keep(table, first))
    made(table.keeper.undo(second))
    assert table.state() == start


def test_a_later_correction_sees_the_earlier_ones(table):
    first, second = lose(table, 4), lose(table, 4)
    lose(table, 1)
    made(overrule(table, first, lost=0, keep_later=True))
    ruled = made(overrule(table, second, lost=9, keep_later=True))
    assert ruled["result"].get("began") != "indefinite" and "SAN 60 → 51" in " ".join(ruled["steps"])
    assert mind(table, "current", "lost_this_hour") == (50, 10)


def test_a_correction_can_be_corrected(table):
    first = lose(table, 4)
    lose(table, 3)
    again = made(overrule(table, made(overrule(table, first, lost=1, keep_later=True)), lost=2, keep_later=True))
    assert mind(table, "current", "lost_this_hour") == (55, 5)
    made(keep(table, again))
    assert mind(table, "current", "lost_this_hour") == (56, 4)


def test_a_difference_stops_at_a_bound_and_its_undo_is_exact(table):
    wound, rest = adjust(table, "hp", -4), adjust(table, "hp", 3)
    undone = made(keep(table, wound))
    assert vital(table, "hp") == 12
    redone = made(table.keeper.undo(undone))
    assert vital(table, "hp") == 11
    made(keep(table, redone))
    made(table.keeper.undo(rest))
    assert vital(table, "hp") == 12


def test_magic_points_that_had_come_back_are_not_given_again(table):
    first = adjust(table, "mp", -10)
    table.run("advance-clock", minutes=24 * 60)
    second = adjust(table, "mp", -6)
    adjust(table, "mp", -2)
    made(keep(table, first))
    assert vital(table, "mp") == 5
    made(keep(table, second))
    assert vital(table, "mp") == 11


def test_a_rating_moves_by_the_difference_unless_it_has_been_typed_since(table):
    def mythos():
        return row(table.keeper.sheet(table.hero), "Cthulhu Mythos")["value"]

    first, second, _ = (
        table.keeper.act(table.hero, "study", source="teacher", mythos=gain, dice=[1]) for gain in (5, 3, 1)
    )
    made(keep(table, first))
    assert mythos() == 4
    table.keeper.edit(table.hero, skills=[{"name": "Cthulhu Mythos", "value": 20}])
    made(keep(table, second))
    assert mythos() == 20


def test_a_difference_does_not_cross_san_0(table):
    first, last = lose(table, 4), lose(table, 56)
    assert blockers(keep(table, first)) == [last["id"]]
    made(table.keeper.undo(last))
    near = lose(table, 54, 1)
    assert blockers(overrule(table, first, lost=6, keep_later=True)) == [near["id"]]
    assert mind(table) == 2


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_difference_does_not_cross_a_death(table, by_hand):
    first = table.keeper.act(table.hero, "wound", damage="4")
    table.keeper.act(table.hero, "wound", damage="9")
    table.keeper.edit(table.hero, status="dead") if by_hand else table.keeper.act(table.hero, "confirm-death")
    death = table.last
    assert blockers(keep(table, first)) == [death["id"]]
    made(keep(table, first, with_later=True))
    sheet = table.keeper.sheet(table.hero)
    assert (sheet["status"], sheet["hp"]["current"], sheet["effects"]) == ("active", 3, [])
    assert sheet["untreated_wounds"] == [9]


def test_regaining_order_cannot_stand_without_its_disorder(table):
    broke = lose(table, 18, 3)
    lose(table, 1)
    calmed = table.keeper.act(table.hero, "regain-order", dice=[1])
    assert blockers(keep(table, broke)) == [calmed["id"]]


def test_work_on_a_row_or_a_character_cannot_stand_without_it(table):
    newcomer = table.make(table.keeper, "New")
    created = table.last
    table.keeper.edit(newcomer, gear=[{"name": "Rope"}])
    added = table.last
    table.keeper.edit(newcomer, gear=[{"name": "Rope", "rating": 5}])
    assert blockers(keep(table, added)) == [table.last["id"]]
    assert blockers(keep(table, created)) == [added["id"], table.last["id"]]


def test_a_redo_needs_what_it_rested_on(table):
    check = lose(table, 4)
    undone_ruling = made(table.keeper.undo(made(overrule(table, check, lost=1))))
    undone_check = made(table.keeper.undo(check))
    assert blockers(keep(table, undone_ruling)) == [undone_check["id"]]
    assert mind(table) == 60


def test_an_event_is_not_taken_back_twice_by_way_of_its_redo(table):
    hour = table.run("advance-clock", minutes=60)
    redone = made(table.keeper.undo(made(table.keeper.undo(hour))))
    made(table.keeper.undo(hour))
    assert blockers(table.keeper.undo(redone)) == []


def test_only_so_many_events_are_undone_together(table, monkeypatch):
    monkeypatch.setattr(obstacles, "MOST_TOGETHER", 3)
    first, *_ = (adjust(table, "san", -1) for _ in range(10))
    assert "At most 3" in table.keeper.undo(first, with_later=True).json()["detail"]
    page = table.keeper.tap(f"/events/{first['id']}/undo/").text
    assert "Keep what came after" in page and "Undo them" not in page
    made(keep(table, first))
    assert mind(table) == 51


def test_dot_sanity_is_carried_but_not_across_a_break(chronicle):
    def dots():
        found = chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]
        return found["temporary"], found["permanent"]

    first, second, _ = (chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number) for number in (7, 8, 9))
    made(keep(chronicle, first))
    assert dots() == (7, 10)
    broke = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=3)
    assert (blockers(keep(chronicle, second)), dots()) == ([broke["id"]], (9, 9))


def test_a_rationalization_can_be_overruled_after_later_losses(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=6)
    excuse = chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=6, dice=[7] + [2] * 9)
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=8)
    made(overrule(chronicle, excuse, successes=3, keep_later=True))
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]["temporary"] == 7


def test_the_page_shows_each_figure_as_it_will_be_and_saves_nothing(table):
    miss = table.keeper.act(table.hero, "san-check", loss="0/1D4", dice=[10])
    table.keeper.act(table.hero, "san-check", loss="1/1", dice=[10])
    first = lose(table, 2)
    lose(table, 3)
    before = table.state(), table.seq
    page = " ".join(table.keeper.tap(f"/events/{first['id']}/overrule/", lost="4").text.split())
    assert '<th scope="row">SAN</th><td>54</td><td><b>52</b>' in page
    assert page.index("Keep what came after") < page.index("Undo them and go on")
    assert (table.state(), table.seq) == before

    # A die that the first result never needed falls the same way each time, so a preview of it holds.
    losses = set()
    for _ in range(6):
        ruled = made(overrule(table, miss, passed=False, keep_later=True))
        losses.add(ruled["result"]["lost"])
        made(table.keeper.undo(ruled))
    assert len(losses) == 1


@pytest.mark.parametrize("by_undo", [True, False])
def test_what_began_after_the_new_time_begins_at_it(table, by_undo):
    """T21."""
    month = table.run("advance-clock", minutes=30 * 24 * 60)
    lose(table, 4), lose(table, 4), adjust(table, "mp", -10)
    table.keeper.act(table.hero, "set-disorder", condition="temporary", length=10, unit="rounds")
    table.keeper.act(table.friend, "deep-therapy", chance=50, dice=[100, 1, 1, 2])
    before = table.state()
    if by_undo:
        made(table.keeper.undo(month))
    else:
        table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2047-03-14T20:00"})
    assert mind(table, "lost_this_hour", "condition_ends") == (8, "2047-03-14T20:02:00")
    bars = {effect["kind"]: effect["ends"] for effect in table.keeper.sheet(table.friend)["effects"]}
    assert bars == {"treated_lately": "2047-03-21T20:00:00", "therapy_barred": "2047-03-28T20:00:00"}
    undone = made(table.keeper.undo(table.last))
    assert table.state() == before
    made(table.keeper.undo(undone))

    table.run("advance-clock", minutes=7 * 24 * 60)
    lose(table, 3), lose(table, 2)
    assert (mind(table, "lost_this_hour", "condition"), vital(table, "mp")) == ((5, "none"), 13)


def test_a_correction_from_before_the_clock_went_back_begins_at_the_new_time(table):
    table.run("advance-clock", minutes=30 * 24 * 60)
    check = lose(table, 5, 91, 5)
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2047-03-14T20:00"})
    table.run("advance-clock", minutes=1)
    made(overrule(table, check, lost=6))
    assert mind(table, "condition_ends", "lost_this_hour") == ("2047-03-14T20:06:00", 6)
    made(overrule(table, table.last, lost=1))
    table.run("advance-clock", minutes=59)
    assert mind(table, "condition", "lost_this_hour") == ("none", 0)


@pytest.mark.parametrize("later", ["nothing", "picture", "text"])
@pytest.mark.parametrize("undone", ["adding", "removing"])
def test_an_undo_that_keeps_later_events_leaves_each_caption_with_its_picture(table, undone, later):
    entry = table.run("write-entry", title="Map", text="![Door](1) ![Stair](2) ![Well](3)")["result"]["entry"]

    def add():
        table.keeper.tap(f"/journal/{entry}/pictures/", file=png())
        return table.last

    def shown():
        page = table.keeper.page(f"/journal/{entry}/handout/")
        return set(re.findall('<img src="([^"]*)" alt="(Door|Stair|Well)"', page))

    event, *_ = add(), add(), add()
    at_first = shown()
    if undone == "removing":
        event = table.run("remove-picture", entry=entry, picture=1)
    if later == "picture":
        add()
    elif later == "text":
        table.run("edit-entry", entry=entry, text=table.keeper.get(f"journal/{entry}/")["text"] + " Damp.")
    assert table.keeper.undo(event, keep_later=True).status_code == 201
    assert shown() <= at_first and {"Stair", "Well"} <= {caption for _, caption in shown()}
    assert shown() == at_first or (undone, later) != ("removing", "nothing")


def test_a_long_undo_saves_each_step_by_itself(table):
    start = table.state()
    first, *rest = (adjust(table, "san", -1) for _ in range(revising.QUICK_STEPS + 5))
    headers = {"Idempotency_Key": "once"}
    answers = [table.keeper.send("post", f"events/{first['id']}/undo/", {"with_later": True}, **headers) for _ in "ab"]
    assert made(answers[0])["id"] == made(answers[1])["id"]
    assert (table.state(), table.seq) == (start, first["seq"] + 2 * len(rest) + 1)


def test_a_correction_is_planned_again_if_someone_plays_meanwhile(table):
    first, _ = lose(table, 4), lose(table, 3)

    def interrupted(viewer, event, **how):
        plan = undo.plan(viewer, event, **how)
        if mind(table) == 53:
            adjust(table, "san", -10)
        return plan

    revising.revise(table.keeper.user, first["id"], interrupted, keep_later=True)
    assert mind(table) == 47


def test_a_disorder_from_a_correction_outlasts_a_later_and_shorter_one(table):
    first = lose(table, 1)
    lose(table, 5, 91, 5)
    ruled = made(overrule(table, first, lost=20, keep_later=True))
    assert mind(table, "current", "condition") == (35, "indefinite")
    adjust(table, "hp", -1)
    made(table.keeper.undo(ruled))
    assert mind(table, "current", "condition", "condition_ends") == (54, "temporary", "2047-03-14T20:06:00")
