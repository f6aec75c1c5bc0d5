from collections import Counter

import pytest
from msgspec.structs import replace

from rules.core.clock import HOUR, MINUTE, MONTH, ROUND
from rules.core.formulas import Cost
from rules.core.refusal import Refusal
from rules.core.world import Options
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.sanity import traits
from rules.percentile.sanity.disorders import learn_mythos
from rules.percentile.sanity.losses import san_check
from rules.percentile.sanity.mind import State
from rules.percentile.skills.values import mythos
from tests.rules.stage import WORLD, at, person, played, said


def check(sheet, loss, dice, world=WORLD, **inputs):
    return played(san_check, sheet, dice, world, loss=Cost.parse(loss), **inputs)


@pytest.mark.parametrize(
    ("figures", "humanity", "max_order", "insanity_level", "rests", "of_100"),
    [
        pytest.param((30, 0, 0, 3), 0, 10, 49, "insanity", (0, 30, 21, 49), id="Samantha"),
        pytest.param((50, 0, 0, 5), 0, 10, 25, "survival", (0, 50, 25, 25), id="Xltcak"),
        pytest.param((60, 79, 2, 6), 12, 4, 16, "survival", (12, 48, 24, 16), id="Father Michael"),
        pytest.param((80, 20, 9, 10), 72, 10, 0, "humanity", (72, 8, 20, 0), id="Candide Rotor"),
    ],
)
def test_the_four_examples(figures, humanity, max_order, insanity_level, rests, of_100):
    san, mythos, order, disorder = figures
    sheet = person(san, order, disorder, mythos=mythos)
    assert traits.humanity(sheet) == humanity
    assert traits.max_order(sheet) == max_order
    assert traits.insanity_level(sheet) == insanity_level
    assert traits.resting_state(sheet.sanity) == rests
    assert traits.max_san(sheet, WORLD) == 99
    rolled = Counter(check(sheet, "0/0", [roll]).result["state"] for roll in range(1, 101))
    assert tuple(rolled[state] for state in State) == of_100
    assert Counter(traits.landings(sheet.sanity, WORLD)) == rolled


def test_a_failed_zero_is_ten_unless_the_campaign_says_otherwise():
    sheet = person(50, disorder=0)
    assert check(sheet, "0/0", [70]).result["state"] == "insanity"
    assert (
        check(sheet, "0/0", [70], PERCENTILE.world(options=Options(zero_is_zero=True))).result["state"] == "imbalance"
    )


def test_mythos_caps_humanity():
    assert traits.humanity(person(80, 10, mythos=40)) == 59
    assert traits.max_order(person(0)) == 10


@pytest.mark.parametrize(
    ("san", "order", "disorder", "rests"),
    [(50, 6, 0, "humanity"), (50, 4, 9, "survival"), (49, 9, 6, "imbalance"), (49, 9, 4, "insanity"),
     (50, 5, 0, "humanity"), (49, 0, 5, "imbalance")],
)  # fmt: skip
def test_resting_state(san, order, disorder, rests):
    assert traits.resting_state(person(san, order, disorder).sanity) == rests


def test_at_five_the_player_chooses():
    assert traits.resting_state(replace(person(50, 5).sanity, order_leans="survival")) == "survival"


def test_a_passing_state_lasts_for_the_scene_or_an_hour():
    mind = check(person(60), "0/0", [61]).sheet.sanity
    assert traits.state_of(mind, at(HOUR - 1)) == "imbalance"
    assert traits.state_of(mind, at(HOUR)) == "humanity"
    assert traits.state_of(mind, PERCENTILE.world(scene=2)) == "humanity"


def test_four_points_need_no_second_check():
    actor = check(person(64, 2, 6), "0/1D6", [73, 4])
    assert actor.result.items() >= {"passed": False, "lost": 4, "state": "imbalance", "condition": "none"}.items()
    assert traits.breaking_point(actor.sheet, WORLD) == 13


def test_the_second_check_is_against_the_new_san():
    assert check(person(60), "0/5", [99, 55]).result["condition"] == "none"
    assert check(person(60), "0/5", [99, 56, 5]).result["condition"] == "temporary"


@pytest.mark.parametrize(
    ("dice", "lasts"),
    [([1, 3], 7 * ROUND), ([4, 10], 14 * ROUND), ([5], 30 * ROUND), ([7], 30 * ROUND), ([8, 3], 3 * HOUR),
     ([9, 10], 10 * HOUR), ([10, 4], 40 * HOUR)],
)  # fmt: skip
def test_a_temporary_disorder_takes_the_second_digit_and_then_rests(dice, lasts):
    sheet = check(person(60, 9, 6), "0/5", [71, 88, *dice]).sheet
    assert traits.state_of(sheet.sanity, at(lasts - 1)) == "insanity"
    assert traits.state_of(sheet.sanity, at(lasts)) == "humanity"
    assert (traits.condition(sheet, at(lasts - 1)), traits.condition(sheet, at(lasts))) == ("temporary", "none")


def test_a_fifth_in_an_hour_is_indefinite_and_lowers_disorder_after_the_trait_is_fixed():
    sheet = person(60, 9, 6)
    for minutes in 0, 30:
        sheet = check(sheet, "0/4", [99], at(minutes * MINUTE)).sheet
    actor = check(sheet, "0/4", [76, 3], at(59 * MINUTE))
    assert (actor.result["condition"], actor.result["state"]) == ("indefinite", "imbalance")
    assert actor.sheet.sanity.disorder == 5
    assert actor.sheet.sanity.bout.until == 59 * MINUTE + 3 * MONTH
    assert traits.lost_this_hour(actor.sheet.sanity, at(59 * MINUTE)) == 0
    assert check(sheet, "0/4", [76], at(60 * MINUTE)).result["condition"] == "none"


def test_a_passed_check_that_breaks_the_mind_is_read_as_a_failure():
    actor = check(person(50, 9, 6), "10/20", [10, 1])
    assert (actor.result["passed"], actor.result["state"]) == (True, "insanity")


def test_a_running_disorder_keeps_its_trait_and_the_later_end():
    sheet = check(person(60, 9, 6), "0/12", [71, 6]).sheet
    assert check(sheet, "0/0", [1]).result["state"] == "imbalance"
    again = check(sheet, "0/10", [99, 2]).sheet.sanity
    assert (again.bout.trait, again.bout.until, again.disorder) == ("imbalance", 6 * MONTH, 4)


def test_nobody_loses_more_than_they_have_and_nothing_more_is_rolled():
    result = check(person(7), "1/1D100", [50, 80]).result
    assert (result["lost"], result["condition"]) == (7, "permanent")


def test_a_mythos_disorder_teaches_five_and_then_one():
    assert mythos(check(person(60), "0/4", [99], mythos=True).sheet) == 0
    sheet = check(person(60), "0/5", [99, 99, 5], mythos=True).sheet
    assert mythos(sheet) == 5
    assert mythos(check(sheet, "0/20", [99, 1], mythos=True).sheet) == 6


@pytest.mark.parametrize(
    ("system", "san", "told"), [("classic", 88, True), ("classic", 85, False), ("trait", 88, False)]
)
def test_the_steps_say_when_mythos_pushes_san_down(system, san, told):
    reader = played(learn_mythos, person(san), [], replace(WORLD, options=Options(sanity=system)), points=14)
    assert (f"SAN {san} → 85." in said(reader)) == told


def test_a_being_with_no_san_is_always_in_survival():
    sheet = person()
    sheet = replace(sheet, sanity=replace(sheet.sanity, has_san=False))
    assert traits.state_of(sheet.sanity, WORLD) == "survival"
    with pytest.raises(Refusal):
        check(sheet, "0/1", [1])
