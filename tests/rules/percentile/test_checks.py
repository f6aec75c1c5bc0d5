import pytest
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.percentile import figures
from rules.percentile.skills.catalogue import spelled
from rules.percentile.skills.chance import Chance
from rules.percentile.skills.checks import resistance, skill_check
from rules.percentile.skills.values import find, value_of
from tests.rules.stage import WORLD, person, played


@pytest.mark.parametrize(
    ("chance", "roll", "outcome"),
    [
        (55, 11, "critical"), (55, 12, "success"), (55, 55, "success"), (55, 56, "failure"), (55, 95, "failure"),
        (55, 96, "fumble"), (97, 97, "success"), (97, 98, "fumble"), (150, 99, "success"), (150, 100, "fumble"),
        (3, 1, "critical"), (3, 2, "success"), (0, 1, "failure"),
    ],
)  # fmt: skip
def test_outcomes(chance, roll, outcome):
    assert Chance("", chance).outcome(roll, WORLD) == outcome


def test_bonuses_come_before_multipliers_and_rounding_is_once():
    sheet = person(skills={"Climb": 45})
    assert played(skill_check, sheet, [50], skill="climb", modifier=10, fraction="half").result["chance"] == 27
    assert played(skill_check, sheet, [50], skill="Climb", fraction="fifth").result["chance"] == 9
    assert played(skill_check, sheet, [50], skill="Climb", modifier=-60).result["chance"] == 0


@pytest.mark.parametrize(
    ("name", "times", "chance"), [("STR", 5, 55), ("con", 3, 36), ("Idea", 5, 70), ("know", 5, 99), ("Luck", 5, 80)]
)
def test_characteristic_rolls(name, times, chance):
    sheet = person(stats={"str": 11, "con": 12, "int": 14, "edu": 21, "pow": 16})
    actor = played(skill_check, sheet, [1], skill=name, times=times)
    assert actor.result["chance"] == chance
    assert actor.sheet == sheet


@pytest.mark.parametrize(("skill", "roll", "ticks"), [("Climb", 40, 1), ("Climb", 41, 0), ("Cthulhu Mythos", 1, 0)])
def test_a_success_ticks_any_skill_but_mythos(skill, roll, ticks):
    assert find(played(skill_check, person(mythos=20), [roll], skill=skill).sheet, skill).ticks == ticks


@pytest.mark.parametrize("skill", ["Library Use", "Credit Rating", "Hypnosis", "Braincase", "Meditation"])
def test_skills_that_an_ordinary_person_lacks(skill):
    with pytest.raises(Refusal, match="no skill"):
        played(skill_check, person(), [1], skill=skill)


@pytest.mark.parametrize(
    ("active", "passive", "dice", "chance", "outcome"),
    [(12, 12, [50], 50, "success"), (10, 14, [31], 30, "failure"), (19, 10, [95], 95, "success"),
     (20, 10, [], 100, "success"), (3, 13, [], 0, "failure")],
)  # fmt: skip
def test_resistance(active, passive, dice, chance, outcome):
    result = played(resistance, person(), dice, active=active, passive=passive).result
    assert (result["chance"], result["outcome"]) == (chance, outcome)


@pytest.mark.parametrize(
    ("background", "computer_use", "lise"), [("urban", 20, 28), ("marginal", 10, 14), ("offline", 0, 0)]
)
def test_defaults_by_background(background, computer_use, lise):
    sheet = person(stats={"edu": 14}, background=background)
    assert (value_of(sheet, "Computer Use", WORLD), value_of(sheet, "LiSe", WORLD)) == (computer_use, lise)


def test_the_other_defaults():
    sheet = person(stats={"edu": 14, "dex": 11})
    expected = {"Dodge": 22, "Own Language": 70, "Wealth": 20, "First Aid": 30, "Medicine": 5, "Psychology": 5}
    expected |= {"Smallfire": 20, "Braincase": 10, "Hypertech": 0, "Psychostructure": 0, "Surgery": 0}
    assert {name: value_of(sheet, name, WORLD) for name in expected} == expected
    assert value_of(replace(sheet, citizenship="illegal"), "Wealth", WORLD) == 0


@pytest.mark.parametrize(
    ("bulk", "bonus"),
    [
        (12, "-1D6"),
        (13, "-1D4"),
        (17, "0"),
        (24, "0"),
        (25, "+1D4"),
        (40, "+1D6"),
        (41, "+2D6"),
        (56, "+2D6"),
        (57, "+3D6"),
    ],
)
def test_damage_bonus(bulk, bonus):
    assert figures.damage_bonus(person(stats={"str": bulk - 5, "siz": 5})) == bonus


def test_hit_points_round_up_and_dex_gives_further_actions():
    assert figures.max_hp(person(stats={"con": 12, "siz": 13})) == 13
    assert [figures.action_order(person(stats={"dex": dex})) for dex in (10, 14, 21)] == [[10], [14, 4], [21, 11, 1]]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("lise", "LiSe"), ("art: Painting", "Art (Painting)"), ("Reputation <New York>", "Reputation (New York)"),
     ("pilot(Drone)", "Pilot (Drone)"), ("Knife  Throwing", "Knife Throwing")],
)  # fmt: skip
def test_names_as_typed(typed, name):
    assert spelled(typed, WORLD) == name
