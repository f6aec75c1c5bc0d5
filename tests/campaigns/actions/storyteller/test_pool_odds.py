"""The chances of resisted rolls and therapy, and what a pool's result says."""

from fractions import Fraction

import pytest


def odds(person, character, slug, **inputs):
    answer = person.ok("post", f"characters/{character}/actions/{slug}/odds/", inputs)
    return {outcome: Fraction(chance) for outcome, chance in answer.items()}


@pytest.mark.parametrize(
    ("more", "win"),
    [
        ({}, Fraction(1, 4)),  # a success against none
        ({"willpower": True}, Fraction(3, 4)),  # all but a miss against a success
        ({"specialty": True}, Fraction(1, 4) + Fraction(1, 10) * Fraction(1, 2) * Fraction(1, 2)),  # or a 10 and a hit
    ],
)
def test_the_chance_to_win_a_resisted_roll_of_one_die_each(chronicle, more, win):
    chronicle.keeper.edit(chronicle.villain, attributes={"strength": 1})
    contest = {"pool": 1, "opponent": chronicle.villain, "opponent_attribute": "Strength"}
    assert odds(chronicle.keeper, chronicle.hero, "resisted-roll", **contest, **more) == {"win": win, "lose": 1 - win}


def test_a_closed_sheet_does_not_show_in_the_odds(chronicle):
    chronicle.keeper.edit(chronicle.villain, shown=True)
    contest = {"pool": 1, "opponent": chronicle.villain, "opponent_attribute": "Strength"}
    own = {"success": Fraction(1, 2), "failure": Fraction(2, 5), "botch": Fraction(1, 10)}
    assert odds(chronicle.player, chronicle.hero, "resisted-roll", **contest) == own


def test_therapy_has_a_chance_from_either_sheet(chronicle):
    patient, therapist = chronicle.hero, chronicle.friend
    chronicle.keeper.edit(patient, dot_sanity={"derangements": [{"name": "Snakes", "dots": 2}]})
    chronicle.keeper.edit(therapist, attributes={"manipulation": 1}, abilities=[{"name": "Empathy", "dots": 0}])
    received = odds(chronicle.keeper, patient, "treat-derangement", derangement="Snakes", therapist=therapist)
    assert received == odds(chronicle.keeper, therapist, "give-therapy", patient=patient)
    assert received["success"] == Fraction(3, 10)  # one die at 7, and 1 more for Empathy
    assert odds(chronicle.other, therapist, "give-therapy", patient=patient) == {}


@pytest.mark.parametrize(
    ("specialty", "pool"),
    [("Psychiatry", "Medicine 3: a pool of 5, at difficulty 7"), ("Surgery", "Empathy 1: a pool of 3")],
)
def test_therapy_starts_on_what_the_therapist_is_trained_in(chronicle, specialty, pool):
    patient, therapist = chronicle.hero, chronicle.friend
    chronicle.keeper.edit(patient, dot_sanity={"derangements": [{"name": "Snakes", "dots": 2}]})
    abilities = [{"name": "Empathy", "dots": 1}, {"name": "Medicine", "dots": 3, "specialty": specialty}]
    chronicle.keeper.edit(therapist, attributes={"manipulation": 2}, abilities=abilities)
    assert pool in chronicle.keeper.page(f"/characters/{therapist}/actions/give-therapy/?patient={patient}")
    assert pool in chronicle.keeper.page(f"/characters/{patient}/actions/treat-derangement/?therapist={therapist}")


def test_damage_does_not_botch(chronicle):
    steps = " ".join(chronicle.keeper.act(chronicle.hero, "take-damage", pool=1, dice=[1])["steps"])
    assert "botch" not in steps and "Successes: 0" in steps


def test_an_extended_roll_offers_the_next_until_it_is_done(chronicle):
    path, task = f"/characters/{chronicle.hero}/actions/extended-roll/", {"task": "Dig", "needed": 2, "pool": 1}
    first, second = (chronicle.player.tap(path, **task, real_dice="on", dice=7).text for _ in range(2))
    assert "1 so far" in first and "task=Dig" in first and "needed=2" in first
    assert "the task is done" in second and "Go on with it" not in second


def test_a_weapon_that_is_only_named_as_a_gun_shoots(chronicle):
    chronicle.keeper.edit(chronicle.hero, weapons=[{"name": "Revolver"}])
    assert "Dexterity + Firearms · 4 lethal" in chronicle.player.page(f"/characters/{chronicle.hero}/")


def test_overruling_asks_for_what_was_lost_and_not_for_a_loss_number(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    assert "T.S. lost" in chronicle.keeper.page(f"/events/{loss['id']}/overrule/")
