"""Wounds, healing, therapy and the collapse."""

import pytest
from msgspec.structs import replace

from rules.core import effects
from rules.core.clock import WEEK
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.core.world import Options
from rules.percentile import injury
from rules.percentile.combat import recovery
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.sanity.losses import reward, san_check
from rules.percentile.skills.therapy import deep_therapy, psychoanalysis
from tests.rules.stage import CLASSIC, WORLD, at, person, played, said, staged

THERAPIST = person(skills={"Psychoanalysis": 98, "Psychostructure": 50})


def wounded(sheet, *amounts, dice=()):
    for amount in amounts:
        sheet = played(injury.wound, sheet, dice, damage=Formula.parse(str(amount))).sheet
    return sheet


def treated(rule, sheet, dice, world=WORLD, **inputs):
    with staged([sheet, THERAPIST], dice, world) as (patient, therapist):
        rule(patient, therapist=therapist, **inputs)
    return patient


def propped(sheet):
    return replace(sheet, sanity=replace(sheet.sanity, propped=True))


@pytest.mark.parametrize(
    ("damage", "dice", "health"),
    [(5, [], "hurt"), (6, [50], "hurt"), (6, [51], "unconscious"), (10, [], "unconscious"), (12, [], "dying")],
)
def test_a_wound_on_twelve_hit_points(damage, dice, health):
    assert injury.health(wounded(person(), damage, dice=dice), WORLD) == health


def test_first_aid_heals_each_wound_once_and_no_more_than_it_cost():
    sheet = wounded(person(), 1, 4)
    assert played(recovery.first_aid, sheet, [31]).sheet.hp == 7
    for roll, hp in (2, 9), (3, 10):
        sheet = played(recovery.first_aid, sheet, [30, roll]).sheet
        assert sheet.hp == hp
    with pytest.raises(Refusal, match="no wound"):
        played(recovery.first_aid, sheet, [])
    assert injury.untreated(injury.with_hp(sheet, 7)) == [3]


def test_alternate_medicine_gives_no_first_aid():
    sheet = wounded(person(skills={"Medicine": 60}), 3)
    assert played(recovery.first_aid, sheet, [60, 3], skill="Medicine").sheet.hp == 12
    with pytest.raises(Refusal):
        played(
            recovery.first_aid, sheet, [], PERCENTILE.world(options=Options(alternate_medicine=True)), skill="Medicine"
        )


@pytest.mark.parametrize(
    ("care", "dice", "hp"), [(None, [2], 9), (60, [60, 2, 2], 11), (60, [61, 2], 9), (60, [1, 3, 3], 12)]
)
def test_a_week_of_healing(care, dice, hp):
    assert played(injury.heal_for_a_week, wounded(person(), 5), dice, chance=care).sheet.hp == hp


def test_imbalance_stays_up_until_order_is_regained_or_the_wounds_are_too_severe():
    sheet = played(injury.stay_up, wounded(person(40, 9, 7), 18), []).sheet
    assert injury.health(sheet, WORLD) == "staying up"
    assert injury.health(wounded(sheet, 1), WORLD) == "dying"
    assert injury.health(replace(sheet, sanity=replace(sheet.sanity, current=60)), WORLD) == "dying"


@pytest.mark.parametrize(
    ("san", "dice", "change"),
    [(50, [19, 3, 2], 5), (50, [20, 3], 3), (59, [20, 3], 1), (65, [20, 3], 0), (50, [96, 4], -4)],
)
def test_psychoanalysis_alone_stays_within_the_score(san, dice, change):
    assert treated(psychoanalysis, person(san, score=60), dice).result["change"] == change


@pytest.mark.parametrize(("dice", "change"), [([10, 3, 3], 6), ([50, 2], 2), ([51, 4], -4), ([96, 1, 2, 3], -3)])
def test_deep_therapy_rolls_the_lesser_skill_and_passes_the_score(dice, change):
    patient = treated(deep_therapy, person(60), dice)
    assert (patient.result["change"], patient.sheet.sanity.propped) == (change, change > 0)


def test_deep_therapy_passes_the_classic_maximum_but_not_99():
    assert treated(deep_therapy, person(70, mythos=29), [50, 3], CLASSIC).sheet.sanity.current == 73
    assert treated(deep_therapy, person(98), [50, 3]).sheet.sanity.current == 99


def test_a_critical_failure_bars_it_for_the_rolled_weeks():
    sheet = treated(deep_therapy, person(60), [100, 1, 1, 3]).sheet
    with pytest.raises(Refusal, match="weeks of analysis"):
        treated(deep_therapy, sheet, [], at(3 * WEEK - 1))
    assert treated(deep_therapy, sheet, [50, 1], at(WEEK), despite_bar=True).result["change"] == 1
    assert not effects.find(sheet, "therapy_barred", at(3 * WEEK))


def test_the_keeper_is_warned_and_not_stopped_when_it_is_too_early():
    sheet = treated(deep_therapy, person(50), [50, 1]).sheet
    assert "This is early" in said(treated(deep_therapy, sheet, [50, 1], at(WEEK - 1)))
    assert "This is early" not in said(treated(deep_therapy, sheet, [50, 1], at(WEEK)))


@pytest.mark.parametrize(
    ("mind", "dice", "state"), [((20, 9, 2), [51, 4, 3], "insanity"), ((20, 9, 6), [51, 4, 3], "imbalance")]
)
def test_failed_therapy_counts_like_any_loss_and_keeps_a_disordered_state(mind, dice, state):
    result = treated(deep_therapy, person(*mind), dice).result
    assert (result["condition"], result["state"]) == ("indefinite", state)


@pytest.mark.parametrize(("d10", "state"), [(6, "imbalance"), (7, "insanity")])
def test_from_an_ordered_state_a_d10_picks_the_trait(d10, state):
    sheet = played(san_check, person(60, 9, 6), [1], loss=Cost.parse("0/0")).sheet
    assert treated(deep_therapy, sheet, [99, 6, 6, 1, d10, 2]).result["state"] == state


def test_the_collapse_loses_twice_what_is_over_the_maximum():
    # 85 loses 5 and understands: SAN 80, score 60, maximum 70. The 30 then reach a fifth, for 1D6 months.
    sheet = propped(person(85, score=60, mythos=29))
    actor = played(san_check, sheet, [99, 1, 5, 81, 2], CLASSIC, loss=Cost.parse("0/5"))
    assert (actor.sheet.sanity.current, actor.result["lost"], actor.result["condition"]) == (50, 35, "indefinite")
    assert not actor.sheet.sanity.propped
    assert played(san_check, sheet, [99, 1, 5, 80], CLASSIC, loss=Cost.parse("0/5")).result["lost"] == 5


def test_under_trait_sanity_only_what_is_over_the_score_is_lost():
    sheet = propped(person(69, score=60, mythos=50))
    assert played(san_check, sheet, [99, 99, 5, 99], loss=Cost.parse("0/5")).sheet.sanity.current == 60


def test_a_reward_passes_the_score_with_no_danger_and_stops_at_the_maximum():
    sheet = played(reward, person(60), [], gain="20").sheet
    assert played(san_check, sheet, [99, 99, 5], loss=Cost.parse("0/5")).sheet.sanity.current == 75
    assert played(reward, person(60, mythos=35), [], CLASSIC, gain="20").result["gained"] == 4
