"""Regaining Order, changing state, spells, and classic sanity."""

import pytest
from msgspec.structs import replace

from rules.core.clock import HOUR, MONTH, ROUND, WEEK
from rules.core.formulas import Cost, Formula
from rules.core.refusal import Refusal
from rules.core.sheet import Spell
from rules.percentile import figures
from rules.percentile.sanity import shifts, spells, traits
from rules.percentile.sanity.disorders import regain_order
from rules.percentile.sanity.losses import san_check
from rules.percentile.sanity.mind import Bout, Condition, State
from rules.percentile.skills.checks import chance_for
from rules.percentile.skills.values import mythos
from tests.rules.stage import CLASSIC, WORLD, at, person, played, staged


def in_bout(kind, level, lasts):
    sheet = person(60, 9, 6)
    return replace(sheet, sanity=replace(sheet.sanity, bout=Bout(kind, 0, lasts, level, State.IMBALANCE)))


@pytest.mark.parametrize(("months", "roll", "after"), [(5, 60, 4), (5, 69, 6), (5, 61, 7), (1, 60, 0)])
def test_regaining_order_by_months(months, roll, after):
    bout = played(regain_order, in_bout(Condition.INDEFINITE, months, months * MONTH), [roll]).sheet.sanity.bout
    assert (bout.until if bout else 0) == after * MONTH


@pytest.mark.parametrize(
    ("rung", "lasts", "dice", "after"),
    [(2, 5 * HOUR, [60], 30 * ROUND), (0, 9 * ROUND, [60], 0), (0, 9 * ROUND, [69], 30 * ROUND),
     (0, 9 * ROUND, [61, 4], 4 * HOUR), (2, HOUR, [61, 3], 30 * HOUR), (3, 20 * HOUR, [61], 20 * HOUR)],
)  # fmt: skip
def test_regaining_order_by_rungs(rung, lasts, dice, after):
    bout = played(regain_order, in_bout(Condition.TEMPORARY, rung, lasts), dice).sheet.sanity.bout
    assert (bout.until if bout else 0) == after


def test_father_michael_has_a_one_in_five_pang_of_conscience():
    states = [played(shifts.trait_test, person(60, 2, 6), [roll]).result["state"] for roll in range(1, 11)]
    assert states == ["humanity"] * 2 + ["survival"] * 8


def test_a_state_shift_costs_nothing():
    actor = played(shifts.state_shift, person(60, 9, 6), [77])
    assert (actor.result["state"], actor.sheet.sanity.current) == ("insanity", 60)


@pytest.mark.parametrize(("method", "chance"), [("POW", 13), ("Psychology", 12), ("Meditation", 8), ("Occult", 1)])
def test_the_chances_of_changing_state(method, chance):
    sheet = person(skills={"Psychology": 60, "Meditation": 40})
    assert played(shifts.change_state, sheet, [95], method=method).result["chance"] == chance


def test_a_helper_rolls_half():
    with staged([person(), person(skills={"Psychoanalysis": 60})], [30, 59]) as (actor, helper):
        shifts.change_state(actor, method="Psychoanalysis", helper=helper)
    assert (helper.result["chance"], actor.result["state"]) == (30, "survival")


@pytest.mark.parametrize(("roll", "outcome", "state"), [(59, "success", "survival"), (61, "failure", "humanity")])
def test_any_state_but_the_wanted_one_changes_nothing(roll, outcome, state):
    result = played(shifts.change_state, person(), [13, roll], wanted="survival").result
    assert (result["outcome"], result["state"]) == (outcome, state)


def test_acting_against_a_test():
    actor = played(shifts.act_against, person(), [], loss=Formula.parse("1"), penalty=15)
    assert (actor.sheet.sanity.current, chance_for(actor, "Climb").value) == (59, 25)
    shifts.leave_scene(actor)
    assert chance_for(actor, "Climb").value == 40


def test_order_comes_down_to_its_maximum():
    assert [played(shifts.correct_order, person(60, order, mythos=79), []).sheet.sanity.order for order in (9, 2)] == [
        4,
        2,
    ]


@pytest.mark.parametrize(("kind", "order_that_may", "order_that_may_not"), [("violence", 4, 6), ("values", 0, 1)])
def test_losses_that_can_be_ignored(kind, order_that_may, order_that_may_not):
    inputs = {"loss": Cost.parse("1/1D6"), "ignore": kind}
    assert played(san_check, person(60, order_that_may), [], **inputs).result["lost"] == 0
    with pytest.raises(Refusal):
        played(san_check, person(60, order_that_may_not), [], **inputs)


def test_getting_used_to_a_horror():
    sheet, lost = person(90), []
    for time in 0, HOUR, 2 * HOUR, 2 * HOUR + WEEK:
        actor = played(san_check, sheet, [99, 4], at(time), loss=Cost.parse("0/1D6"), horror="Deep Ones")
        sheet = actor.sheet
        lost.append(actor.result["lost"])
    assert lost == [4, 2, 0, 4]


def caster(*mind, **costs):
    return person(*mind, spells={"ward": Spell("Ward", **costs)})


def test_a_spell_takes_mp_pow_and_san():
    actor = played(spells.cast, caster(65, mp="1D6", pow="2", san="1D4"), [5, 3], spell="ward")
    sheet = actor.sheet
    assert (figures.current_mp(sheet, WORLD), sheet.characteristics["pow"]) == (8, 11)
    assert (sheet.sanity.current, sheet.sanity.score) == (62, 55)
    with pytest.raises(Refusal, match="14 MP"):
        played(spells.cast, caster(mp="14"), [], spell="Ward")
    assert played(spells.cast, caster(mp="1D20"), [14], spell="Ward").result["outcome"] == "failure"


def test_samantha_is_immune_on_49_and_must_wait_after_50():
    samantha = caster(30, 0, 3, san="1D4")
    immune = played(spells.cast, samantha, [49, 8, 2], spell="Ward", immunity=True).sheet
    assert played(spells.cast, immune, [], at(2 * HOUR - 1), spell="Ward").sheet.sanity.current == 30
    assert played(spells.cast, immune, [1], at(2 * HOUR), spell="Ward").sheet.sanity.current == 29
    exposed = played(spells.cast, samantha, [50, 5, 1], spell="Ward", immunity=True).sheet
    assert [spells.may_seek_immunity(exposed, at(rounds * ROUND)) for rounds in (29, 30)] == [False, True]
    assert not spells.may_seek_immunity(caster(60), WORLD)


@pytest.mark.parametrize(
    ("source", "dice", "learned", "taught"),
    [("tome", [50, 70], True, 3), ("tome", [50, 71], False, 3), ("tome", [51], False, 0), ("teacher", [70], True, 3)],
)
def test_a_tome_takes_edu_and_then_int(source, dice, learned, taught):
    sheet = played(
        spells.study, person(stats={"edu": 10, "int": 14}), dice, source=source, spell="Ward", mythos=3
    ).sheet
    assert (bool(sheet.spells), mythos(sheet)) == (learned, taught)


@pytest.mark.parametrize(("dice", "condition"), [([99, 65, 5], "temporary"), ([99, 66], "none")])
def test_classic_sanity_breaks_on_a_successful_idea_roll(dice, condition):
    result = played(san_check, person(stats={"int": 13}), dice, CLASSIC, loss=Cost.parse("0/5")).result
    assert (result["condition"], result["state"]) == (condition, None)


def test_classic_sanity_is_capped_by_mythos_and_leaves_disorder_alone():
    assert [traits.san(person(60, mythos=79), world) for world in (CLASSIC, WORLD)] == [20, 60]
    assert played(san_check, person(), [99, 3], CLASSIC, loss=Cost.parse("0/12")).sheet.sanity.disorder == 9
