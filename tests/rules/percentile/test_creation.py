from random import Random

import pytest

from rules.core.dice import Dice
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.world import Options
from rules.percentile.creation import body, budget, stranger
from rules.percentile.creation.occupations import take_up
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.skills import catalogue
from rules.percentile.skills.values import value_of, with_value
from tests.rules.stage import WORLD, person, played


@pytest.mark.parametrize(("method", "dice", "power"), [("2D6+6", 2, 8), ("3D6", 3, 3), ("1D6+12", 1, 13)])
def test_the_lowest_characteristics_by_each_pow_method(method, dice, power):
    world = PERCENTILE.world(options=Options(pow_dice=method))
    sheet = played(body.roll_characteristics, person(), [1] * (19 + dice), world).sheet
    assert sheet.characteristics == {"str": 3, "con": 3, "siz": 8, "int": 8, "pow": power, "dex": 3, "app": 3, "edu": 6}
    assert sheet.sanity.current == sheet.sanity.score


def test_age_adds_edu_and_wears_the_body_and_can_be_set_again():
    young = person(stats={"edu": 14})
    old = played(body.set_age, young, [], age=60, wear=["app", "app"]).sheet
    assert (old.characteristics["edu"], old.characteristics["app"]) == (18, 8)
    assert played(body.set_age, old, [], age=29).sheet.characteristics == young.characteristics
    assert played(body.set_age, old, [], age=49).sheet.aged == {"edu": 2}
    with pytest.raises(Refusal, match="at least 20"):
        played(body.set_age, old, [], age=19)


def test_every_occupation_has_eight_real_skills():
    assert len(WORLD.rulebook.occupations) >= 15
    for occupation in WORLD.rulebook.occupations.values():
        assert len({skill for skill in occupation.skills if catalogue.family(skill) in WORLD.rulebook.skills}) == 8


def test_another_occupation_leaves_nothing_of_the_first_but_points():
    priest = with_value(played(take_up, person(), [], occupation="Priest").sheet, "Reputation (Clergy)", 30)
    courier = played(take_up, priest, [], occupation="Courier").sheet
    assert not courier.skill_id("Other Language (Latin)")
    assert value_of(courier, "Reputation (Clergy)", WORLD) == 30
    assert sum(skill.occupational for skill in courier.skills.values()) == 9


def test_the_budget_counts_points_over_the_defaults():
    skills = {"Occult": 95, "History": 99, "Wealth": 60, "Climb": 90}
    sheet = played(take_up, person(50, stats={"edu": 10, "int": 6}, skills=skills), [], occupation="Priest").sheet
    assert budget.budget(sheet, WORLD) == budget.Budget(200, 200, 60, 59)
    assert budget.warnings(sheet, WORLD) == []
    assert budget.warnings(with_value(sheet, "Cthulhu Mythos", 3), WORLD) == [
        "Over the budget by 2 skill points.",
        "Points are spent on Cthulhu Mythos.",
    ]
    assert budget.warnings(person(order=7), WORLD) == ["Order is under 8."]


def test_a_random_character_is_complete_and_legal():
    for seed in range(150):
        actor = Actor(person(), Play(WORLD, Dice(Random(seed))))
        stranger.invent(actor)
        sheet, points = actor.sheet, budget.budget(actor.sheet, WORLD)
        assert budget.warnings(sheet, WORLD) == []
        assert (points.occupation_spent, points.personal_spent) == (points.occupation_points, points.personal_points)
        assert sheet.occupation and sheet.age and sheet.sanity.forms.insanity
        assert sheet.sanity.current == 5 * sheet.characteristics["pow"]
