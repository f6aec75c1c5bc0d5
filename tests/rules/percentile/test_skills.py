"""Braincase, LiSe, gear, contests, study and development."""

import pytest
from msgspec.structs import replace

from rules.core.clock import DAY, HOUR, MONTH
from rules.core.refusal import Refusal
from rules.core.sheet import Gear, Skill
from rules.core.world import Options
from rules.percentile import figures
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.sanity import traits
from rules.percentile.skills.chance import Chance
from rules.percentile.skills.checks import combined_roll, opposed_roll, skill_check
from rules.percentile.skills.development import can_rehabilitate, develop, rehabilitate
from rules.percentile.skills.values import effective_of, find, value_of, with_skill
from tests.rules.stage import WORLD, at, person, played, said, staged

OFF_LINK = PERCENTILE.world(options=Options(off_link=True))


def chance(sheet, world=WORLD, **inputs):
    return played(skill_check, sheet, [99], world, **inputs).result["chance"]


def ticked(sheet, *names):
    for name in names:
        sheet = with_skill(sheet, replace(find(sheet, name), ticks=1))
    return sheet


def test_a_braincase_caps_effective_values_and_not_stored_ones():
    skills = {"Braincase": 34, "Physics": 80, "Wealth": 60, "Familiarity (Crawler)": 70, "Reputation (Labs)": 50}
    sheet = person(mythos=50, skills=skills, stats={"int": 17, "edu": 20, "dex": 5, "pow": 15}, braincased=True)
    assert {name: effective_of(sheet, name, WORLD) for name in skills} == skills | {"Physics": 34}
    assert value_of(sheet, "Physics", WORLD) == 80
    assert [chance(sheet, skill=name) for name in ("Idea", "Know", "DEX", "Luck")] == [30, 30, 25, 75]
    assert (chance(sheet, skill="Cthulhu Mythos"), traits.humanity_cap(sheet)) == (34, 49)
    assert chance(with_skill(sheet, Skill("Physics", 80, uncapped=True)), skill="Physics") == 80


def test_a_capped_skill_ticks_braincase_too():
    sheet = person(braincased=True)
    assert find(played(skill_check, sheet, [10], skill="Climb").sheet, "Braincase").ticks
    assert not find(played(skill_check, sheet, [10], skill="Wealth").sheet, "Braincase").ticks


def test_rehabilitation_is_monthly_and_stops_at_fifty():
    sheet = played(rehabilitate, person(braincased=True, skills={"Braincase": 42}), [43, 7]).sheet
    assert value_of(sheet, "Braincase", WORLD) == 49
    with pytest.raises(Refusal, match="too soon"), staged([sheet], [], at(MONTH - 1), by_keeper=False) as [actor]:
        rehabilitate(actor)
    assert not can_rehabilitate(played(rehabilitate, sheet, [50, 1], at(MONTH)).sheet, WORLD)


def test_the_link_limits_lise_and_inlink_work():
    sheet = person(skills={"LiSe": 70, "Computer Use": 60}, link_rating=4)
    assert [chance(sheet, skill="LiSe"), chance(sheet, OFF_LINK, skill="LiSe")] == [40, 0]
    assert [chance(sheet, skill="Computer Use", inlink=inlink) for inlink in (False, True)] == [60, 40]


@pytest.mark.parametrize(("share", "total"), [("full", 118), ("half", 94), ("fifth", 79)])
def test_lise_as_a_bonus(share, total):
    sheet = person(skills={"LiSe": 48, "Physics": 70})
    assert chance(sheet, skill="Physics", lise=share) == total
    assert chance(sheet, OFF_LINK, skill="Physics", lise=share) == 70


def test_a_basic_reference_needs_no_roll_from_25():
    assert played(skill_check, person(skills={"LiSe": 25}), [], skill="LiSe", basic=True).result["outcome"] == "success"
    assert chance(person(skills={"LiSe": 24}), skill="LiSe", basic=True) == 24


def test_the_best_gear_in_use_adds_its_rating_after_the_cap():
    kits = [Gear("Kit", 20, ("First Aid",)), Gear("Pod", 75, ("first aid",)), Gear("Lab", 99, ("First Aid",), False)]
    sheet = person(skills={"First Aid": 75}, gear={kit.name: kit for kit in kits})
    assert [chance(sheet, skill="First Aid", without_gear=bare) for bare in (False, True)] == [150, 75]
    assert chance(replace(sheet, braincased=True), skill="First Aid") == 85


def test_degrees_at_150():
    assert [Chance("", 150).degrees(roll, WORLD) for roll in (1, 6, 7, 30, 31, 99, 100)] == [3, 3, 2, 2, 1, 1, 0]


@pytest.mark.parametrize(("dice", "left"), [([50, 51], 1), ([50, 50], 0), ([10, 50], 1), ([2, 11], 2), ([51, 99], 0)])
def test_the_defenders_degrees_cancel_the_attackers(dice, left):
    with staged([person(skills={"Sneak": 50}), person(skills={"Listen": 50})], dice) as (thief, guard):
        opposed_roll(thief, skill="Sneak", opponent=guard, opponent_skill="listen")
    assert (thief.result["degrees_left"], thief.result["won"]) == (left, left > 0)


def test_a_combined_roll_is_one_die_read_twice():
    actor = played(
        combined_roll, person(skills={"Hypertech": 40, "Medicine": 60}), [50], skills=["Hypertech", "Medicine"]
    )
    assert actor.result["outcomes"] == {"Hypertech": "failure", "Medicine": "success"}
    assert actor.result["outcome"] == "failure"
    assert [find(actor.sheet, name).ticks for name in ("Hypertech", "Medicine")] == [0, 1]


def test_development():
    sheet = ticked(person(skills={"Reputation (Clergy)": 20}), "Climb", "Swim", "Jump", "Reputation (Clergy)")
    sheet = replace(sheet, secret_ticks={"psychology": 1})
    actor = played(develop, sheet, [40, 6, 4, 21, 10], without=["swim", "Jump"])
    assert actor.result["improved"] == {"Psychology": 4, "Reputation (Clergy)": 10}
    assert [value_of(actor.sheet, name, WORLD) for name in ("Climb", "Psychology", "Reputation (Clergy)")] == [
        40,
        9,
        30,
    ]
    assert not actor.sheet.secret_ticks and not any(skill.ticks for skill in actor.sheet.skills.values())


@pytest.mark.parametrize(("before", "dice", "san"), [(85, [86, 5, 3, 4], 67), (85, [86, 4], 60), (90, [95, 5], 60)])
def test_reaching_ninety_gives_san(before, dice, san):
    assert played(develop, ticked(person(skills={"Law": before}), "Law"), dice).sheet.sanity.current == san


def test_reaching_ninety_does_not_end_permanent_insanity():
    sheet = played(develop, ticked(person(san=0, skills={"Law": 85}), "Law"), [86, 5]).sheet
    assert (value_of(sheet, "Law", WORLD), sheet.sanity.current) == (90, 0)


def test_magic_points_return_over_a_day():
    sheet = figures.with_mp(person(stats={"pow": 12}), 0, WORLD)
    assert [figures.current_mp(sheet, at(time)) for time in (2 * HOUR - 1, 12 * HOUR, DAY, 9 * DAY)] == [0, 6, 12, 12]


@pytest.mark.parametrize(
    ("mind", "inputs", "expected"),
    [
        ((60, 9), {"skill": "Climb", "effect": "half"}, 20),
        ((60, 9), {"skill": "DEX", "effect": "half-dex"}, 25),
        ((60, 2), {"skill": "Climb", "effect": "focus", "modifier": -20, "fraction": "half"}, 40),
        ((40, 9, 7), {"skill": "Climb", "effect": "half"}, 20),
        ((40, 9, 7), {"skill": "Climb", "effect": "surge"}, 47),
        ((40, 9, 7), {"skill": "CON", "effect": "surge"}, 85),
        ((40, 9, 7), {"skill": "Climb"}, 40),
    ],
)
def test_what_a_state_offers(mind, inputs, expected):
    assert chance(person(*mind), **inputs) == expected


@pytest.mark.parametrize(
    ("mind", "skill", "effect"),
    [((60, 2), "DEX", "half-dex"), ((60, 9), "Climb", "surge"), ((40, 9, 7), "INT", "surge")],
)
def test_what_a_state_does_not_offer(mind, skill, effect):
    with pytest.raises(Refusal):
        chance(person(*mind), skill=skill, effect=effect)


def test_a_lost_action_is_no_roll():
    assert played(skill_check, person(), [], skill="Dodge", effect="lost-action").result["outcome"] == "failure"


@pytest.mark.parametrize(
    ("mind", "skill", "roll", "disturbs"),
    [((60, 2), "Persuade", 96, True), ((60, 2), "Persuade", 95, False), ((40, 9, 2), "Persuade", 16, True),
     ((40, 9, 2), "Persuade", 15, False), ((40, 9, 2), "Climb", 99, False), ((60, 9), "Persuade", 100, False)],
)  # fmt: skip
def test_a_social_roll_that_disturbs_says_so(mind, skill, roll, disturbs):
    assert ("disturbed" in said(played(skill_check, person(*mind), [roll], skill=skill))) == disturbs
