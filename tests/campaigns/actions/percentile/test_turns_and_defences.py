"""Turns, defences and holds stay right through waiting hits, crossed taps and corrections (C11 to C17)."""

import pytest

from tests.campaigns.correcting import blockers, keep, made, overrule, vital
from tests.campaigns.fighting import (
    GUN,
    RIFLE,
    answer,
    artist,
    choices,
    effects,
    fight,
    left,
    next_round,
    start,
    strike,
    struck,
)


@pytest.mark.parametrize(
    "since", [{"hp": {"current": 0}}, {"status": "dead"}, {"weapons": [{"name": GUN, "dropped": True}]}]
)
def test_an_attack_that_was_legal_can_be_overruled_whatever_became_of_the_attacker(brawl, since):
    start(brawl)
    shot = strike(brawl, 10, 4, weapon=GUN)
    brawl.keeper.edit(brawl.hero, **since)
    made(overrule(brawl, shot, outcome="failure"))
    assert vital(brawl, "hp", brawl.thug) == 12


def test_a_shot_is_overruled_without_undoing_the_guns_later_shots(brawl):
    start(brawl, guns_drawn=True)
    first = strike(brawl, 10, 4, weapon=GUN)
    next_round(brawl)
    strike(brawl, 10, 3, weapon=GUN), strike(brawl, 90, weapon=GUN)
    turns = left(brawl)
    ruled = made(overrule(brawl, first, outcome="failure", keep_later=True))
    assert (vital(brawl, "hp", brawl.thug), brawl.keeper.sheet(brawl.hero)["weapons"][0]["loaded"]) == (9, 14)
    made(keep(brawl, ruled))
    made(keep(brawl, first))
    assert (brawl.keeper.sheet(brawl.hero)["weapons"][0]["loaded"], left(brawl)) == (15, turns)


def test_whoever_still_has_an_attack_in_force_cannot_dodge(brawl):
    start(brawl)
    first, _ = strike(brawl, 90), strike(brawl, 90)
    made(brawl.keeper.undo(first))
    hit = struck(brawl, 10, 3)
    assert (brawl.waiting(brawl.player), left(brawl)) == ([], [(2, 14)])
    assert "Whoever has attacked this round cannot dodge" in " ".join(hit["steps"])
    strike(brawl, 90)


def test_a_squeeze_cannot_stand_without_its_hold(brawl):
    start(brawl)
    hold, squeeze = strike(brawl, 10, weapon="Grapple"), strike(brawl, 10, 4, weapon="Grapple")
    for refusal in brawl.keeper.undo(hold), keep(brawl, hold), overrule(brawl, hold, outcome="failure"):
        assert blockers(refusal) == [squeeze["id"]]
    assert "cannot stand" in brawl.keeper.tap(f"/events/{hold['id']}/undo/").text
    made(overrule(brawl, hold, outcome="critical"))
    made(overrule(brawl, brawl.last, outcome="failure", keep_later=True, with_later=True))
    assert (vital(brawl, "hp", brawl.thug), effects(brawl, brawl.thug)) == (12, [])


def test_a_plain_attack_is_not_replayed_as_part_of_a_later_double_strike(brawl):
    artist(brawl, brawl.hero, "Double Strike")
    start(brawl)
    plain, double = strike(brawl, 90), strike(brawl, 90, strikes=2)
    assert (made(overrule(brawl, plain, outcome="fumble"))["result"]["chance"], left(brawl)) == (50, [(2, 3)])
    second_blow = strike(brawl, 90)
    assert blockers(keep(brawl, double)) == [second_blow["id"]]


def test_an_undone_attack_gives_its_turn_back_when_its_round_returns(brawl):
    start(brawl)
    miss, second = strike(brawl, 90), next_round(brawl)
    made(brawl.keeper.undo(miss)), made(brawl.keeper.undo(second))
    assert left(brawl) == [(2, 14), (2, 4)]


def test_a_redo_does_not_spend_a_turn_twice(brawl):
    start(brawl)
    undone = made(brawl.keeper.undo(strike(brawl, 90)))
    again = strike(brawl, 90)
    assert blockers(keep(brawl, undone)) == [again["id"]]


def test_a_correction_does_not_leave_someone_acting_while_down(brawl):
    start(brawl)
    brawl.keeper.edit(brawl.hero, hp={"current": 3})
    miss = struck(brawl, 90, defence="none")
    reply = strike(brawl, 90)
    assert blockers(overrule(brawl, miss, outcome="success", keep_later=True)) == [reply["id"]]


def test_undoing_a_defence_asks_for_it_again_only_while_the_fight_lasts(brawl):
    start(brawl)
    struck(brawl, 10, 3)
    made(brawl.keeper.undo(made(answer(brawl))))
    defence = made(answer(brawl))
    brawl.run("end-fight")
    made(brawl.keeper.undo(defence))
    assert (brawl.waiting(brawl.keeper), vital(brawl, "hp")) == ([], 12)


def test_a_bolt_rifle_fired_early_does_not_send_the_round_back(brawl):
    brawl.keeper.edit(brawl.hero, weapons=[{"name": GUN, "remove": True}, {"name": RIFLE}])
    start(brawl, guns_drawn=True)
    strike(brawl, 90, weapon=RIFLE), next_round(brawl), strike(brawl, 90, weapon=RIFLE)
    assert (fight(brawl)["now"]["phase"], left(brawl)) == (2, [(2, 14)])
    assert brawl.player.tries(brawl.hero, "attack", weapon=RIFLE, target=brawl.thug).status_code == 400


def test_a_latecomers_ready_gun_fires_in_the_phase_that_the_round_has_reached(brawl):
    start(brawl, characters=[brawl.thug, brawl.friend])
    brawl.run("next-turn")
    brawl.run("join-fight", characters=[brawl.hero], guns_drawn=True)
    assert (fight(brawl)["now"]["phase"], left(brawl)) == (2, [(2, 14), (2, 14), (2, 4), (3, 7)])


def test_a_declared_parry_leaves_the_dodge_open_and_comes_before_the_hit(brawl):
    brawl.keeper.edit(brawl.thug, weapons=[{"name": GUN}])
    start(brawl)
    struck(brawl, 10, 3)
    assert "hit is waiting" in brawl.player.tries(brawl.hero, "set-stance", guard="parry").text
    made(answer(brawl))
    brawl.player.act(brawl.hero, "set-stance", guard="parry")
    struck(brawl, 10, 3, weapon=GUN)
    assert choices(brawl) == ["Dodge", "Take it"]


@pytest.mark.parametrize(
    ("slug", "inputs"),
    [("attack", {"weapon": GUN, "target": 0}), ("end-turn", {}), ("move-up", {}), ("ready-weapon", {"weapon": GUN}),
     ("skill-check", {"skill": "Climb"}), ("first-aid", {"patient": 0})],
)  # fmt: skip
def test_a_waiting_hit_holds_its_target_back_and_nobody_else(brawl, slug, inputs):
    start(brawl, characters=[brawl.hero, brawl.friend, brawl.thug])
    struck(brawl, 10, 3)
    inputs = {key: value or brawl.thug for key, value in inputs.items()}
    for person in brawl.player, brawl.keeper:
        assert "hit is waiting" in person.tries(brawl.hero, slug, **inputs).text
    brawl.other.act(brawl.friend, "end-turn"), brawl.run("next-turn")


@pytest.mark.parametrize("then", ["next-turn", "end-fight"])
def test_a_hit_is_defended_under_the_limits_of_its_own_round(brawl, then):
    artist(brawl, brawl.hero)
    start(brawl)
    strike(brawl, 90)
    for _ in range(3):
        struck(brawl, 10, 1)
    brawl.run(then, **{"whole_round": True} if then == "next-turn" else {})
    assert choices(brawl) == ["Parry", "Parry, then Fist", "Take it"]
    made(answer(brawl, defence="riposte", dice=[10, 90]))
    assert choices(brawl) == choices(brawl, 1) == ["Take it"]
    assert answer(brawl, defence="dodge").status_code == answer(brawl, defence="parry").status_code == 400
    assert then == "end-fight" or left(brawl) == [(2, 14), (2, 4)]


def test_nobody_who_is_down_takes_an_action(brawl):
    brawl.keeper.edit(brawl.hero, spells=[{"name": "Ward"}])
    brawl.keeper.act(brawl.hero, "wound", damage="12")
    for person in brawl.player, brawl.keeper:
        assert "is down" in person.tries(brawl.hero, "first-aid").text
        assert "is down" in person.tries(brawl.hero, "cast-spell", spell="Ward").text
    assert "is down" in brawl.player.tries(brawl.hero, "skill-check", skill="Climb").text
    brawl.keeper.act(brawl.hero, "skill-check", skill="Luck")


def test_first_aid_is_an_action_and_can_come_too_late(brawl):
    start(brawl)
    brawl.keeper.act(brawl.thug, "wound", damage="12")
    brawl.player.act(brawl.hero, "first-aid", patient=brawl.thug, dice=[90])
    assert left(brawl) == [(2, 4)]
    next_round(brawl), next_round(brawl)
    brawl.player.act(brawl.hero, "first-aid", patient=brawl.thug, dice=[1])
    assert vital(brawl, "hp", brawl.thug) == 0
    told = ["time to save them" in str(brawl.events(person, brawl.seq - 1)) for person in (brawl.keeper, brawl.player)]
    assert told == [True, False]


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_keeper_is_told_once_when_time_is_up_however_it_passes(brawl, by_hand):
    start(brawl)
    brawl.keeper.act(
        brawl.thug,
        *(["adjust"] if by_hand else ["wound"]),
        **{"vital": "hp", "by": -12} if by_hand else {"damage": "12"},
    )
    events = brawl.run("end-fight"), brawl.run("advance-clock", minutes=1), brawl.run("advance-clock", minutes=1)
    assert ["Thug was not saved" in " ".join(event["steps"]) for event in events] == [False, True, False]
    assert "not saved" not in str(brawl.events(brawl.player))


@pytest.mark.parametrize("first", ["keeper", "player"])
def test_crossed_taps_end_one_turn(brawl, first):
    start(brawl)
    turn = brawl.player.get(f"campaigns/{brawl.id}/fight/")["now"]["turn"]
    assert f'name="turn" value="{turn}">Done' in brawl.player.page(f"/characters/{brawl.hero}/")
    taps = {
        "keeper": lambda: brawl.keeper.send("post", f"campaigns/{brawl.id}/actions/next-turn/", {"turn": turn}),
        "player": lambda: brawl.player.tries(brawl.hero, "end-turn", turn=turn),
    }
    assert [taps.pop(first)().status_code, taps.popitem()[1]().status_code] == [201, 409]
    assert (left(brawl), fight(brawl)["now"]["name"]) == ([(2, 4)], "Thug")


def test_a_riposte_with_the_rest_of_a_double_strike_is_at_half_skill(brawl):
    artist(brawl, brawl.hero, "Double Strike")
    start(brawl)
    strike(brawl, 90, strikes=2), struck(brawl, 10, 1)
    assert made(answer(brawl, defence="riposte", dice=[10, 26]))["result"]["counter"] == "failure"
    assert left(brawl) == [(2, 4)]


def test_no_hit_waits_for_the_dead(brawl):
    start(brawl)
    struck(brawl, 10, 3)
    death = brawl.keeper.act(brawl.hero, "confirm-death")
    assert brawl.waiting(brawl.keeper) == []
    made(brawl.keeper.undo(death))
    assert choices(brawl) == ["Dodge", "Take it"]


@pytest.mark.parametrize(
    "end",
    [
        lambda t: t.keeper.act(t.hero, "wound", damage="11"),
        lambda t: t.keeper.edit(t.hero, hp={"current": 1}),
        lambda t: t.keeper.act(t.hero, "confirm-death"),
        lambda t: t.keeper.act(t.hero, "leave-fight"),
        lambda t: t.keeper.act(t.thug, "leave-fight"),
        lambda t: t.keeper.ok("delete", f"characters/{t.hero}/"),
        lambda t: t.run("end-fight"),
    ],
)
def test_a_hold_ends_with_its_holder_or_the_fight(brawl, end):
    start(brawl)
    strike(brawl, 10, weapon="Grapple")
    end(brawl)
    assert effects(brawl, brawl.thug) == []
    made(brawl.keeper.undo(brawl.last))
    assert effects(brawl, brawl.thug) == ["held"]


def test_a_disarm_takes_only_what_is_in_hand(brawl):
    artist(brawl, brawl.thug)
    start(brawl)
    disarm = {"weapon": "Fist", "target": brawl.hero, "manoeuvre": "disarm"}
    assert "hold nothing" in brawl.keeper.tries(brawl.thug, "attack", **disarm).text
    strike(brawl, 90, weapon=GUN)
    brawl.keeper.act(brawl.thug, "attack", **disarm, dice=[10, 3, 1])
    assert brawl.keeper.sheet(brawl.hero)["weapons"][0]["dropped"]


def test_the_attack_form_offers_only_the_rules_that_are_played(brawl):
    def offers():
        page = brawl.keeper.page(f"/characters/{brawl.hero}/actions/attack/")
        return [words in page for words in ("Disorder to CON", "riposte", "Combination")]

    assert offers() == [True, True, True]
    brawl.configure(sanity="classic", martial_arts="basic")
    assert offers() == [False, True, False]
    brawl.configure(martial_arts="off")
    assert offers() == [False, False, False]


def test_a_miss_that_is_overruled_after_the_fight_still_lands(brawl):
    start(brawl)
    miss = struck(brawl, 90)
    brawl.run("end-fight")
    ruled = made(overrule(brawl, miss, outcome="success"))
    made(answer(brawl))
    assert vital(brawl, "hp") == 12 - ruled["result"]["dealt"]
    made(brawl.keeper.undo(ruled))
    assert (vital(brawl, "hp"), brawl.waiting(brawl.keeper)) == (12, [])
