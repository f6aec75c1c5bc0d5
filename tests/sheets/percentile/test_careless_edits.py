"""Emptying, renaming and changing one's mind must not cost a character anything."""

import pytest

from tests.cast import row


@pytest.mark.parametrize("in_play", [False, True])
def test_san_waits_while_pow_is_empty(table, in_play):
    character = table.make(table.player, "Candide", in_play=in_play)
    assert table.player.edit(character, characteristics={"pow": None})["sanity"]["current"] == 65
    sheet = table.player.edit(character, characteristics={"pow": 16})
    assert (sheet["sanity"]["current"], sheet["sanity"]["score"], sheet["mp"]["current"]) == (80, 80, 16)


def test_retyping_pow_keeps_lost_san_and_a_raised_score(table):
    before = table.keeper.edit(table.hero, sanity={"score": 70})
    table.keeper.edit(table.hero, characteristics={"pow": None})
    assert table.keeper.edit(table.hero, characteristics={"pow": 13}) == before


def test_a_being_made_with_no_pow_has_no_san(table):
    zombie = table.make(table.keeper, "Zombie", kind="npc", characteristics={"pow": None})
    assert table.keeper.sheet(zombie)["sanity"]["current"] is None


def test_a_draft_is_told_what_it_lacks(table):
    draft = table.make(table.player, "Draft", in_play=False)
    sheet = table.player.edit(draft, characteristics={"str": 0, "pow": None}, sanity={"current": None})
    assert sheet["budget"]["warnings"] == ["Empty or at 0: STR, POW.", "SAN is empty or at 0."]
    assert "None" not in table.player.page(f"/characters/{draft}/make/start/")


def chances(sheet):
    return {attack["weapon"]: attack["chance"] for attack in sheet["attacks"]}


@pytest.mark.parametrize(("old", "new"), [("Harpoon", "Old Ahab"), ("Knife", "Biter"), ("Harpoon", "Rifle")])
def test_a_renamed_weapon_keeps_its_chance(table, old, new):
    sheet = table.player.edit(table.hero, weapons=[{"name": old}], skills=[{"name": old, "value": 55}])
    sheet = table.player.edit(table.hero, weapons=[{"id": row(sheet, old, "weapons")["id"], "name": new}])
    assert chances(sheet)[new] == 55


def test_weapons_gear_and_extras_follow_a_new_name(table):
    table.player.edit(
        table.hero,
        skills=[{"name": "Harpoon", "value": 55}, {"name": "Martial Arts (Aikido)", "value": 60}],
        weapons=[{"name": "Harpoon"}, {"name": "Spare", "skill": "Harpoon"}],
        gear=[{"name": "Sight", "rating": 10, "skills": ["Harpoon"]}],
    )
    table.player.act(table.hero, "buy-extra", extra="Deadly Strike", attack="Harpoon")
    sheet = table.player.edit(table.hero, weapons=[{"id": "harpoon", "name": "Lance"}])
    assert chances(sheet).items() >= {"Lance": 65, "Spare": 65}.items()
    assert sheet["styles"][0]["extras"][0]["attack"] == "Lance"
    sheet = table.player.edit(table.hero, skills=[{"id": "harpoon", "name": "Spears"}])
    assert chances(sheet).items() >= {"Lance": 65, "Spare": 65}.items()


def test_gear_covers_only_what_is_a_skill(table):
    refused = table.player.send(
        "patch", f"characters/{table.hero}/", {"gear": [{"name": "Rope", "skills": ["Climbing"]}]}
    )
    assert refused.json() == {"gear": ["There is no skill called “Climbing”. Did you mean Climb?"]}
    sheet = table.player.edit(table.hero, gear=[{"name": "Rope", "rating": 10, "skills": ["climb", "Pilot (Drone)"]}])
    assert row(sheet, "Climb")["chance"] == 50


def test_errors_speak_of_the_sheet_and_not_of_ids_or_formats(table):
    removal = table.player.tap(f"/characters/{table.hero}/row/", rows="spells", remove="elder-sign").text
    assert "That is not on this sheet." in removal and "elder-sign" not in removal
    refused = table.keeper.send("patch", f"campaigns/{table.id}/", {"clock": "soon"})
    assert refused.json() == {"clock": ["Give a date and a time, such as 2047-03-14 20:00."]}
    assert table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2047-03-14 21:00"})["clock"][11:] == "21:00:00"
