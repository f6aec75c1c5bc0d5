"""An NPC's notes keep all of its file that its page does not show already."""

import pytest

from tests.campaigns.journal.vault.vaults import BLOCK, bring, picture

TABLE = "| STR | CON | SIZ | INT | POW | DEX |\n|---|---|---|---|---|---|\n| 18 | 14 | 16 | 8 | 15 | 9 |"
SKILLS = "| Skill | % |\n|---|---|\n| Listen | 60 |\n| Swim | 80 |"
DOTS = (
    "Strength 2, Dexterity 3, Stamina 2\nCharisma 2, Manipulation 4, Appearance 2\nPerception 3, Intelligence 3, Wits 2"
)


def imported(table, text):
    [npc] = bring(table, {"Tam.md": text, "tam.png": picture()})["characters"]
    return npc


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (f"![[tam.png]]\nHe rows.\n\n## Stats\n{BLOCK}\n\n## Voice\nSlow.", "He rows.\n\n## Voice\nSlow."),
        (f"He rows.\n\n```\n{BLOCK}\n```\nHe has 3 oars.", "He rows.\n\nHe has 3 oars."),
        (f"He rows.\n\n{TABLE}\n\n**HP** 15\n**Armor:** 2 points of mud", "He rows.\n\n**Armor:** 2 points of mud"),
        (f"He rows.\n\n{TABLE}\n\n{SKILLS}", "He rows."),
        (f"He rows.\n{BLOCK}\nSpells: [[Wither]]", "He rows.\n\nSpells: [[Wither]]"),
        (
            f"He rows.\n{BLOCK} <!-- more at night -->",
            "He rows.\n\nSkills: Spot Hidden 60%, Sneak 45% <!-- more at night -->",
        ),
        (f"He rows.\n{BLOCK}\nAge: older than the river",) * 2,
    ],
    ids=["section", "fence", "table", "list", "link", "comment", "set aside"],
)
def test_what_the_sheet_took_whole_leaves_the_notes(table, text, notes):
    assert imported(table, text)["keeper_notes"] == notes


@pytest.mark.parametrize(("line", "occupation"), [("Tam Lin, ferryman", "ferryman"), ("Tall, tired. A cultist.", "")])
def test_a_line_of_prose_above_the_block_is_no_occupation(table, line, occupation):
    npc = imported(table, f"{line}\n\n{BLOCK}")
    assert (npc["occupation"], npc["keeper_notes"]) == (occupation, line)


def test_in_a_chronicle_too(chronicle):
    assert imported(chronicle, f"He rows.\n\n{DOTS}\n\nHe is owed 3 favours.")["keeper_notes"] == (
        "He rows.\n\nHe is owed 3 favours."
    )


def test_a_figure_that_changes_in_the_file_is_no_conflict_with_notes_written_here(table):
    npc = imported(table, f"He rows.\n\n{BLOCK}")["id"]
    table.keeper.edit(npc, keeper_notes="He rows, and owes Ann.")
    bring(table, {"Tam.md": f"He rows.\n\n{BLOCK.replace('STR 12', 'STR 17')}"})
    sheet = table.keeper.sheet(npc)
    assert (sheet["characteristics"]["str"], sheet["keeper_notes"]) == (17, "He rows, and owes Ann.")


def test_nor_with_what_a_fight_has_used(table):
    text = f"He rows.\n\n{BLOCK}\nWeapons: .38 Revolver 45%, damage 1D10"
    npc = imported(table, text)["id"]
    for skill in ("Spot Hidden", "Climb"):
        table.keeper.act(npc, "skill-check", skill=skill, dice=[20])
    table.keeper.act(npc, "attack", weapon=".38 Revolver", target=table.hero, dice=[80])
    assert table.keeper.sheet(npc)["weapons"][0]["loaded"] == 5
    bring(table, {"Tam.md": text.replace("60%", "70%").replace("1D10", "1D8")})
    sheet = table.keeper.sheet(npc)
    assert sheet["weapons"][0]["damage"] == "1D8"
    assert next(it["value"] for it in sheet["skills"] if it["name"] == "Spot Hidden") == 70
