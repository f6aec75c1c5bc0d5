"""Playing by a rulebook that differs from the preset."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.core.formulas import Cost
from rules.core.rulebook import from_contents, from_toml
from rules.percentile.combat import weapons
from rules.percentile.creation.occupations import take_up
from rules.percentile.sanity import traits
from rules.percentile.sanity.losses import san_check
from rules.percentile.skills import checks, values
from rules.percentile.skills.chance import Chance
from tests.rules.stage import WORLD, person, played

HOMEBREW = replace(
    WORLD,
    rulebook=from_toml("""
        skills = [
            { name = "Beekeeping", default = 15 },
            { name = "Climb", default = 60 },
            { name = "Dodge", default = "DEX×2" },
        ]
        weapons = [
            { name = "Elephant gun", skill = "Rifle", damage = "3D6+4", range = "100", holds = 2 },
            { name = "Smoker", start = 35, damage = "1D4" },
            { name = "Foil", skill = "Fencing", damage = "1D4" },
            { name = "Sword cane", skill = "Fencing", start = 20, damage = "1D6" },
            { name = "Hive tool", skill = "Beekeeping", start = 40, damage = "1D3" },
        ]
        occupations = [{ name = "Apiarist", about = "Keeps bees.", reputation = "Farmers", skills = ["Beekeeping"] }]

        [thresholds]
        temporary_loss = 8
        indefinite_divisor = 4
        critical_divisor = 10
        fumble_from = 90
    """),
)
KEEPER_OF_BEES = HOMEBREW.ruleset.new_sheet("Ambrose", HOMEBREW)


def test_a_new_character_has_its_skills_at_its_defaults():
    found = {skill.name: values.value(KEEPER_OF_BEES, skill, HOMEBREW) for skill in KEEPER_OF_BEES.skills.values()}
    assert found == {"Beekeeping": 15, "Climb": 60, "Dodge": 20}
    assert values.value_of(KEEPER_OF_BEES, "Climb", WORLD) == 40


def test_its_occupations_can_be_taken_up():
    sheet = played(take_up, KEEPER_OF_BEES, [], HOMEBREW, occupation="Apiarist").sheet
    assert [it.name for it in sheet.skills.values() if it.occupational] == ["Beekeeping", "Reputation (Farmers)"]


def test_its_weapons_come_with_their_figures_and_their_skills():
    gun = weapons.new("elephant GUN", HOMEBREW)
    assert (gun.name, gun.damage, gun.loaded, gun.is_firearm) == ("Elephant gun", "3D6+4", 2, True)
    assert weapons.new("Elephant gun", WORLD).damage == weapons.new("Sabre", HOMEBREW).damage == "0"
    armed = weapons.with_skills(replace(KEEPER_OF_BEES, weapons={"it": weapons.new("Smoker", HOMEBREW)}), HOMEBREW)
    assert values.value_of(armed, "Smoker", HOMEBREW) == 35


@pytest.mark.parametrize(("name", "default"), [("Sword cane", 20), ("Foil", 20), ("Hive tool", 15)])
def test_a_weapon_gives_its_default_to_any_skill_that_the_list_lacks(name, default):
    weapon = weapons.new(name, HOMEBREW)
    armed = weapons.with_skills(replace(KEEPER_OF_BEES, skills={}, weapons={"it": weapon}), HOMEBREW)
    assert values.value_of(armed, weapon.skill, HOMEBREW) == default


def test_a_weapon_that_changes_hands_after_its_row_is_renamed_keeps_its_default():
    contents = HOMEBREW.rulebook.contents
    rows = {"smoker": contents["weapons"]["smoker"] | {"name": "Bellows"}}
    later = replace(HOMEBREW, rulebook=from_contents(contents | {"weapons": rows}))
    armed = weapons.with_skills(replace(KEEPER_OF_BEES, weapons={"it": weapons.new("Smoker", HOMEBREW)}), later)
    assert values.value_of(armed, "Smoker", later) == 35


@pytest.mark.parametrize(("roll", "outcome"), [(6, "critical"), (7, "success"), (89, "failure"), (90, "fumble")])
def test_a_check_goes_by_its_thresholds(roll, outcome):
    assert played(checks.skill_check, KEEPER_OF_BEES, [roll], HOMEBREW, skill="Climb").results[0].outcome == outcome


def test_so_do_the_odds():
    odds = Chance("", 60).odds(HOMEBREW)
    assert (odds["critical"], odds["fumble"]) == (Fraction(6, 100), Fraction(11, 100))


def test_losses_of_san_go_by_its_thresholds():
    def rolls_for(loss, dice):
        actor = played(san_check, person(60), dice, HOMEBREW, loss=Cost.parse(f"0/{loss}"))
        return [roll.purpose for roll in actor.play.rolls]

    assert len(rolls_for(7, [70])) == 1
    assert rolls_for(8, [70, 10])[1] == "the second SAN check"
    assert (traits.breaking_point(person(60), HOMEBREW), traits.breaking_point(person(60), WORLD)) == (15, 12)
