"""Corrections that meet a later result on the same figure: a bound, a refill, a break, or the same thing again."""

import pytest

from tests.campaigns.correcting import adjust, keep, lose, made, mind, overrule, vital
from tests.campaigns.fighting import GUN, answer, effects, start, strike, struck
from tests.cast import HIDDEN_NAME, row


def dots(chronicle, *keys):
    return tuple(chronicle.keeper.sheet(chronicle.hero)["dot_sanity"][key] for key in keys)


def wound(table, character, damage):
    return table.keeper.act(character, "wound", damage=str(damage))


def test_undoing_a_wound_that_has_healed_leaves_a_later_wound(table):
    old = wound(table, table.hero, 4)
    table.run("downtime", weeks=8)
    assert vital(table, "hp") == 12
    wound(table, table.hero, 4)
    made(keep(table, old))
    assert vital(table, "hp") == 8


def test_undoing_a_ts_loss_that_was_made_good_leaves_a_later_loss(chronicle):
    old = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    chronicle.run("end-session", reward="5")
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    made(keep(chronicle, old))
    assert dots(chronicle, "temporary") == (7,)


def test_undoing_a_shot_from_before_a_reload_leaves_the_new_magazine(brawl):
    old = strike(brawl, 90, weapon=GUN)
    brawl.keeper.act(brawl.hero, "reload", weapon=GUN)
    strike(brawl, 90, weapon=GUN)
    made(keep(brawl, old))
    assert brawl.keeper.sheet(brawl.hero)["weapons"][0]["loaded"] == 16


def test_undoing_last_sessions_success_leaves_this_sessions_tick(table):
    old = table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[20])
    table.run("end-session", dice=[1])
    table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[20])
    made(keep(table, old))
    assert row(table.keeper.sheet(table.hero), "Climb")["ticked"]


def test_a_later_shorter_disorder_outlives_the_undoing_of_a_longer_one(table):
    first = lose(table, 18, 6)
    assert lose(table, 12, 2)["result"]["began"] == "indefinite"
    made(keep(table, first))
    assert mind(table, "current", "condition") == (48, "indefinite")


def test_someone_who_is_still_dying_still_runs_out_of_time(table):
    first, _ = wound(table, table.hero, 13), wound(table, table.hero, 13)
    made(keep(table, first))
    assert vital(table, "hp") == -1
    assert "not saved in time" in " ".join(table.run("advance-clock", minutes=5)["steps"])


def test_san_that_later_therapy_built_is_still_propped(table):
    table.keeper.edit(table.hero, sanity={"current": 65})  # the score
    first = table.keeper.act(table.hero, "deep-therapy", chance=80, dice=[50], rest="roll")
    table.run("advance-clock", minutes=7 * 24 * 60)
    table.keeper.act(table.hero, "deep-therapy", chance=80, dice=[50], rest="roll")
    made(keep(table, first))
    assert mind(table) > 65 and mind(table, "propped") == (True,)


def test_a_second_knock_out_outlives_the_undoing_of_the_first(brawl):
    first, _ = (
        brawl.keeper.act(brawl.hero, "attack", weapon="Fist", target=brawl.thug, manoeuvre="knock-out", dice=[10, 3, 1])
        for _ in "ab"
    )
    made(keep(brawl, first))
    assert effects(brawl, brawl.thug) == ["passed_out"]


@pytest.mark.parametrize("since", ["holder down", "fight over"])
def test_a_waiting_grapple_takes_no_hold_that_would_have_ended(brawl, since):
    start(brawl)
    struck(brawl, 10, weapon="Grapple")
    wound(brawl, brawl.thug, 11) if since == "holder down" else brawl.run("end-fight")
    made(answer(brawl, defence="none"))
    assert effects(brawl, brawl.hero) == []


def test_a_miss_overruled_to_a_hold_holds_nobody_once_the_holder_is_down(brawl):
    start(brawl)
    miss = strike(brawl, 90, weapon="Grapple")
    wound(brawl, brawl.hero, 11)
    made(overrule(brawl, miss, outcome="success", keep_later=True))
    assert effects(brawl, brawl.thug) == []


def test_undoing_a_fights_end_gives_no_hold_back_to_someone_who_is_down(brawl):
    start(brawl)
    strike(brawl, 10, weapon="Grapple")
    end = brawl.run("end-fight")
    wound(brawl, brawl.hero, 11)
    made(keep(brawl, end))
    assert effects(brawl, brawl.thug) == []


def test_undoing_an_overrule_brings_back_the_hit_that_was_taken(brawl):
    start(brawl)
    hit = struck(brawl, 40, 3)
    made(answer(brawl, defence="none"))
    brawl.run("end-fight")
    made(brawl.keeper.undo(made(overrule(brawl, hit, outcome="failure", keep_later=True))))
    assert vital(brawl, "hp") == 9


def test_keep_later_does_not_drop_a_good_dodge_unasked(brawl):
    start(brawl)
    hit = struck(brawl, 40, 3)
    dodge = made(answer(brawl, defence="dodge", dice=[5]))
    overrule(brawl, hit, outcome="critical", keep_later=True)  # it stands, or a 409 names it
    assert not brawl.keeper.get(f"events/{dodge['id']}/")["undone"]


def test_an_undo_does_not_name_who_was_hidden_at_the_time(table):
    sneak = table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[5])
    table.keeper.edit(table.villain, shown=True)
    undone = made(table.keeper.undo(sneak))
    assert HIDDEN_NAME not in str(table.player.get(f"events/{sneak['id']}/"))
    assert HIDDEN_NAME not in str(table.events(table.player, undone["seq"] - 1))


def test_undoing_a_reveal_hides_the_correction_made_since(table):
    check = table.keeper.act(table.hero, "san-check", loss="0/4", dice=[91], secret=True)
    reveal = table.run("reveal", event=check["id"])
    ruled = made(overrule(table, check, lost=1))
    if table.keeper.undo(reveal).status_code != 409:
        assert table.other.send("get", f"events/{ruled['id']}/").status_code == 404


def test_a_difference_does_not_leave_a_mortal_at_humanity_0(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 3})
    remorse = chronicle.keeper.act(chronicle.hero, "degeneration", dice=[9, 2, 2, 2])
    chronicle.keeper.act(chronicle.hero, "lose-humanity", amount=2)
    assert overrule(chronicle, remorse, successes=0, keep_later=True).status_code == 409


def test_a_break_from_humanity_0_cannot_stand_without_the_earlier_loss(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 5})
    first, _ = (chronicle.keeper.act(chronicle.hero, "lose-humanity", amount=amount) for amount in (3, 2))
    assert keep(chronicle, first).status_code == 409


def test_a_reward_after_the_end_does_not_let_the_session_end_again(table):
    lose(table, 4)
    table.run("end-session", reward="2")
    table.keeper.act(table.hero, "reward-san", gain="1")
    assert table.keeper.send("post", f"campaigns/{table.id}/actions/end-session/", {"reward": "2"}).status_code == 400


def test_a_session_whose_end_was_undone_still_ends_once(table):
    lose(table, 1)
    too_early = table.run("end-session")
    lose(table, 1)
    made(table.keeper.undo(too_early, keep_later=True))
    table.run("end-session", reward="2")
    assert table.keeper.send("post", f"campaigns/{table.id}/actions/end-session/", {"reward": "2"}).status_code == 400


def test_undoing_damage_before_an_overflow_leaves_the_later_damage_whole(chronicle):
    first, _ = (
        chronicle.keeper.act(chronicle.hero, "take-damage", pool=n, kind="bashing", dice=[9] * n + [2]) for n in (3, 6)
    )
    if keep(chronicle, first).status_code != 409:
        damage = chronicle.keeper.sheet(chronicle.hero)["damage"]
        assert (damage["bashing"], damage["lethal"]) == (6, 0)


def test_a_horrors_count_follows_the_overruled_loss(table):
    def ghoul():
        return table.keeper.act(table.hero, "san-check", loss="0/1D6", horror="Ghoul", dice=[91, 4])

    made(overrule(table, ghoul(), lost=1))
    assert ghoul()["result"]["lost"] == 4


def test_classic_sanity_gets_back_what_an_undone_tome_cut(table):
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": 90})
    tome = table.keeper.act(table.hero, "study", source="teacher", mythos=20, dice=[1])
    table.keeper.act(table.hero, "lose-san", loss="3")
    assert mind(table) == 76
    made(keep(table, tome))
    assert mind(table) == 87


@pytest.mark.parametrize(
    ("mistakes", "san"),
    [
        (["before"], 74),  # 90 is cut to 79, as 88 was
        (["first"], 77),  # 79 - 2
        (["before", "first"], 77),
        (["first", "before"], 77),
        (["before", "second"], 76),
        (["before", "second", "first"], 79),
        (["before", "first", "tome"], 88),
        (["before", "tome"], 85),  # 90 - 3 - 2
        (["tome", "before"], 85),
        (["first", "tome"], 86),
    ],
)
def test_no_undo_gives_back_san_that_a_later_maximum_would_have_cut(table, mistakes, san):
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": 90})
    events = {
        "before": adjust(table, "san", -2),
        "tome": table.keeper.act(table.hero, "study", source="teacher", mythos=20, dice=[1]),
        "first": adjust(table, "san", -3),
        "second": adjust(table, "san", -2),
    }
    assert mind(table) == 74
    undos = [made(keep(table, events[each])) for each in mistakes]
    assert mind(table) == san
    for undo in reversed(undos):
        made(keep(table, undo))
    assert mind(table) == 74


def test_an_overruled_loss_gives_nothing_back_over_a_later_maximum(table):
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": 90})
    check = lose(table, 2)
    table.keeper.act(table.hero, "study", source="teacher", mythos=14, dice=[1])
    adjust(table, "san", -3)
    made(overrule(table, check, lost=1, keep_later=True))
    assert mind(table) == 85 - 3


def test_the_hour_is_whole_when_a_mistaken_month_is_undone(table):
    lose(table, 4), lose(table, 4)
    month = table.run("advance-clock", minutes=30 * 24 * 60)
    lose(table, 1)
    made(table.keeper.undo(month))
    assert mind(table, "lost_this_hour") == (9,)


def test_a_shot_cannot_stand_without_its_reload(brawl):
    brawl.keeper.edit(brawl.hero, weapons=[{"name": GUN, "loaded": 0}])
    reload = brawl.keeper.act(brawl.hero, "reload", weapon=GUN)
    strike(brawl, 10, 4, weapon=GUN)
    assert keep(brawl, reload).status_code == 409


def test_the_keeper_is_told_when_a_correction_leaves_someone_out_of_time(table):
    wound(table, table.hero, 13)
    aid = table.keeper.act(table.friend, "first-aid", patient=table.hero, dice=[10, 3])
    table.run("advance-clock", minutes=60)
    ruled = made(overrule(table, aid, outcome="failure", keep_later=True))
    assert "not saved in time" in " ".join(ruled["steps"] + table.run("advance-clock", minutes=1)["steps"])


def test_an_undo_that_kept_what_came_after_can_be_undone_at_once(table):
    first, _ = wound(table, table.hero, 4), wound(table, table.hero, 9)
    made(keep(table, made(keep(table, first))))
    assert vital(table, "hp") == -1


def test_a_ts_loss_is_undone_before_a_break_that_it_did_not_decide(chronicle):
    first, _ = (chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number) for number in (9, 0))
    made(keep(chronicle, first))  # Loss 0 breaks from any T.S.
    assert dots(chronicle, "temporary", "permanent") == (9, 9)


def test_someone_whose_result_was_overruled_can_still_be_left_out(table):
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="0/4", dice=[91, 91])
    made(overrule(table, made(overrule(table, group, character=table.hero, lost=1)), leave_out=True))
    assert mind(table) == 60


def chart(chronicle):
    return [point["value"] for point in chronicle.keeper.get(f"characters/{chronicle.hero}/course/")["results"]]


def test_a_redone_break_does_not_chart_more_ts_than_there_can_be(chronicle):
    first, _ = (chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number) for number in (1, 3))
    ruled = made(overrule(chronicle, first, lost=2, keep_later=True, with_later=True))
    break_undone = chronicle.events(chronicle.keeper, ruled["seq"] - 2)[0]
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=5)
    keep(chronicle, break_undone)  # from T.S. 8 that loss of 7 breaks nothing, so a 409 would do
    assert max(chart(chronicle)) <= 10


def test_an_overruled_break_is_charted_with_its_whole_refill(chronicle):
    _, second = (chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number) for number in (8, 3))
    chronicle.run("end-session", reward="5")
    assert "T.S. refills to 9." in made(overrule(chronicle, second, lost=9, keep_later=True))["steps"]
    assert chart(chronicle) == [10, 8, 0, 9]


def test_a_correction_that_changed_nothing_today_leaves_no_trace_once_undone(table):
    start = table.state()
    first = table.keeper.act(table.hero, "san-check", loss="0/1", mythos=True, dice=[91])
    second = table.keeper.act(table.hero, "san-check", loss="0/20", mythos=True, dice=[91, 1])
    made(table.keeper.undo(made(overrule(table, first, lost=15, keep_later=True))))
    made(table.keeper.undo(second)), made(table.keeper.undo(first))
    assert table.state() == start


def test_an_undone_state_of_mind_stays_undone_though_the_clock_went_back(table):
    start = table.state()
    hours = table.run("advance-clock", minutes=120)
    first = lose(table, 1)
    made(table.keeper.undo(hours))
    second = lose(table, 1)
    made(keep(table, first)), made(table.keeper.undo(second))
    assert table.state() == start


def test_undoing_a_correction_does_not_bring_back_a_loss_that_was_undone_since(table):
    first, second = lose(table, 2), lose(table, 3)
    broke = made(overrule(table, second, lost=15))
    made(keep(table, first)), made(keep(table, broke))
    assert mind(table, "current", "lost_this_hour", "condition") == (57, 3, "none")


def test_losses_that_a_later_disorder_used_up_do_not_come_back(table):
    first = lose(table, 4)
    lose(table, 9, 1)
    lose(table, 1)
    ruled = made(overrule(table, first, lost=20, keep_later=True))
    lose(table, 1)
    made(keep(table, ruled))
    assert mind(table, "lost_this_hour") == (2,)
