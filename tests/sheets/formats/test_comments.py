"""What a keeper hides in an Obsidian comment goes to her notes, and into no name or possession."""

import pytest
from msgspec.structs import replace

from tests.sheets.formats.files import one

BODY = "Abe\nSTR 14 CON 12 SIZ 14 INT 10 POW 10 DEX 10 APP 10 EDU 10\n"


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Gear: a key %%old, and cursed%%, rope",
        BODY + "Gear: a key, rope\n%%cursed%%",
        BODY + "Gear: a key, rope %% cursed",
        BODY + "Gear: a key, rope %%it is old,\nand cursed%%",
        BODY + "Gear: a key, rope %%cursed, it saps\nstrength and power%%",
        BODY + "Gear: a key, rope\n<!--\ncursed: STR -2, POW -1\n-->",
        BODY + "Gear: a key, rope\n%%\nWeapons: cursed knife 40%, 1D4\n%%",
        BODY + "Gear: a key <!-- cursed -->, rope",
        BODY + "Gear: a key, rope <!-- it is old,\nand cursed -->",
        f"%%\n{BODY}Gear: a key %%cursed%%, rope\n%%",
        BODY + "Gear: a key [GM: cursed], rope",
        BODY + "Gear: a key (DM: old (very), and cursed), rope",
        BODY + "Gear: a key (GM - cursed), rope",
        BODY + "Gear: a key (GM: it is old (very),\nand cursed), rope",
        BODY + "Gear: a key [GM: STR -2, CON -2,\nPOW -1, DEX -1, cursed], rope",
        BODY.replace("Abe", "Abe (Keeper — cursed)") + "Gear: a key, rope",
        BODY.replace("Abe", "Abe (GM: cursed") + "Skills: Art (Song) 40%\nGear: a key, rope",
        BODY + "Gear: a key {**Storyteller only**: cursed}, rope",
        BODY + "Gear: a key, rope (Secret: old, cursed",
        BODY + "Gear: a key ||old, cursed||, rope",
        BODY + "Gear: a key, rope\nDM: old, cursed",
        BODY + "Gear: a key, rope. Not for players: old, cursed",
        BODY.replace("Abe", "Abe (KP: cursed)") + "Gear: a key, rope",
        BODY + "Occupation: fisher %%cursed%%\nGear: a key, rope",
        BODY.replace("Abe", "Abe %%cursed%%") + "Gear: a key, rope",
        "%%cursed%%\n" + BODY + "Gear: a key, rope",
    ],
)
def test_a_comment_is_for_the_keeper(text):
    sheet = one(text).sheet
    assert (sheet.name, [gear.name for gear in sheet.gear.values()]) == ("Abe", ["a key", "rope"])
    assert "cursed" in sheet.keeper_notes
    assert "cursed" not in repr(replace(sheet, keeper_notes=""))


@pytest.mark.parametrize("comment", ["%%\n{}\n%%", "<!--\n{}\n-->"])
def test_a_block_that_is_all_inside_a_comment_is_still_read(comment):
    sheet = one(comment.format(f"{BODY}Gear: rope")).sheet
    assert (sheet.characteristics["str"], [gear.name for gear in sheet.gear.values()]) == (14, ["rope"])


@pytest.mark.parametrize("skills", ["Listen: 40%, Spot Hidden: 55%", "Listen: 40, Spot Hidden: 55"])
def test_a_skill_is_not_taken_for_a_label(skills):
    sheet = one(f"{BODY}Skills: {skills}").sheet
    assert (sheet.skills["spot-hidden"].value, sheet.keeper_notes) == (55, "")


def test_german_strength_is_not_taken_for_a_storyteller():
    assert one("Hans Meier\n(ST: 10, KO: 12, GR: 13, GE: 10, IN: 14, MA: 12)").sheet.characteristics["str"] == 10
