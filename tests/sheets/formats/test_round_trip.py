"""A stat block that we write is read back to the same figures, whatever things are called."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, plain
from rules.core.world import Options
from rules.percentile import figures
from rules.percentile.combat.weapons import skill_of
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.ruleset import PERCENTILE
from rules.percentile.skills import values
from rules.storyteller.ruleset import STORYTELLER
from sheets.formats.conversion import edited
from sheets.formats.recognise import read
from sheets.formats.stat_block.writer import write

WORLD = PERCENTILE.world(options=Options(mythos_default=3))
AWKWARD = [
    "Library Use", "Stealth", "Climb", "Handgun", "Art (Song)", "Own Language (Welsh)", "Reputation (Dockers)", "Brawl",
    "Luck", "STR 12", "Skills", "Combat", "Armor:", "none", "and", "of the", "Dr.", "Jr.", "age 30", "50%", "1D6", "db",
    ".38", "12-gauge", "Knife,", "(old)", "small", "Keeper", "Кузнец", "鍛冶", "Zoë", "O'Neil", "7", "Bite",
    "Stats", "x",
]  # fmt: skip
names = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)
dice = st.sampled_from(["0", "3", "1D6", "2D6+4", "1D4-1", "1D6+1D4", "1D10×10"])


def rows(**fields):
    return st.lists(st.fixed_dictionaries({"name": names}, optional=fields), max_size=3)


patches = st.fixed_dictionaries(
    {
        "name": names,
        "creature": st.booleans(),
        "characteristics": st.fixed_dictionaries(dict.fromkeys(CHARACTERISTICS, st.none() | st.integers(0, 199))),
        "skills": rows(value=st.integers(0, 150)),
        "spells": rows(mp=dice, pow=dice, san=dice),
        "gear": rows(quantity=st.integers(0, 5000)),
        "weapons": rows(
            skill=names,
            damage=dice | st.just("4D6/2D6/1D6"),
            bonus=st.sampled_from(["none", "half", "full"]),
            range=st.sampled_from(["15", "10/20/50"]),
            shots=st.sampled_from(["3", "1/2"]),
            holds=st.integers(0, 50),
            malfunction=st.integers(1, 100),
            impales=st.booleans(),
            small=st.booleans(),
        ),
    },
    optional={
        "occupation": names,
        "age": st.integers(0, 5000),
        "background": st.just("offline"),
        "move": st.integers(0, 99),
        "armour": st.integers(0, 99),
        "extra_hp": st.integers(-20, 200),
        "hp": st.fixed_dictionaries({"current": st.integers(-9, 0)}),
        "mp": st.just({"current": 0}),
        "san_loss": st.sampled_from(["0/1", "1/1D6", "1D4+1/2D10"]),
        "sanity": st.fixed_dictionaries(
            {"current": st.none() | st.integers(0, 99), "order": st.integers(0, 10), "disorder": st.integers(0, 10)}
        ),
    },
)


def essentials(sheet):
    mind = sheet.sanity
    return {
        "who": (sheet.name, sheet.age, sheet.occupation, sheet.creature, sheet.characteristics),
        "points": (sheet.hp, figures.max_hp(sheet), sheet.mp, sheet.move, sheet.armour, sheet.san_loss),
        "mind": mind.has_san and (mind.current, mind.order, mind.disorder),
        "skills": {plain(skill.name): values.value(sheet, skill, WORLD) for skill in sheet.skills.values()},
        "weapons": [replace(weapon, skill=plain(skill_of(weapon))) for weapon in sheet.weapons.values()],
        "things": (list(sheet.spells.values()), list(sheet.gear.values())),
    }


@given(st.lists(patches, min_size=1, max_size=2))
def test_what_we_write_is_read_back(party):
    sheets = [edited(newcomer("", WORLD, creature=patch["creature"]), patch, WORLD) for patch in party]
    characters = read("\n".join(write(sheet, WORLD) for sheet in sheets), WORLD).characters
    assert [essentials(each.sheet) for each in characters] == [essentials(sheet) for sheet in sheets]
    assert [each.sheet.keeper_notes for each in characters] == [""] * len(sheets)


def test_a_block_reads_well_and_holds_no_notes():
    patch = {
        "age": 41,
        "occupation": "Ferry pilot",
        "hp": {"current": 9},
        "skills": [{"name": "Pilot (Boat)", "value": 60}, {"name": "Handgun", "value": 45}],
        "weapons": [{"name": ".38 revolver"}],
        "spells": [{"name": "Still the Water", "mp": "4", "san": "1D3"}],
        "private_notes": "Owes money",
        "keeper_notes": "Drowned in 1921",
    }
    assert write(
        edited(newcomer("Ines Calloway", PERCENTILE.world()), patch, PERCENTILE.world()), PERCENTILE.world()
    ) == (
        "Ines Calloway, age 41, Ferry pilot\n"
        "Rules: Endtimes\n"
        "STR 10  CON 10  SIZ 13  INT 13  POW 13  DEX 10  APP 10  EDU 13\n"
        "HP 9/12  MP 13  Move 8  SAN 65  Order 9  Disorder 9\n"
        "Damage Bonus: none\n"
        "Weapons:\n"
        "  .38 revolver 45%, damage 1D10, skill Handgun, range 15 yards, shots 2, holds 6, impales\n"
        "Skills: Pilot (Boat) 60%.\n"
        "Spells: Still the Water (4 MP, 1D3 SAN).\n"
    )


def test_a_storyteller_character_has_no_stat_block():
    with pytest.raises(Refusal, match="percentile"):
        write(newcomer("Ines", WORLD), STORYTELLER.world())
