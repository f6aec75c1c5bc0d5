"""Rules and waiting requests still find a skill or an ability once it has been renamed."""

import pytest

from tests.campaigns.exports import assert_survives_export
from tests.campaigns.rulebook.books import change, skill, undo
from tests.cast import row


def rename(table, was, now, part="skills"):
    return change(table, **{part: [{"id": was.lower().replace(" ", "-"), "name": now}]})


def asked(table):
    return [request["roll"]["label"] for request in table.waiting(table.player)]


def test_a_waiting_roll_follows_its_skill_there_and_back(table):
    change(table, skills=[{"name": "Beekeeping", "default": 15}])
    table.keeper.act(table.hero, "skill-check", skill="beekeeping", ask=True)
    table.keeper.act(table.hero, "combined-roll", skills=["Beekeeping", "Listen"], ask=True)
    renaming = rename(table, "Beekeeping", "Bees")
    assert asked(table) == ["Bees", "Bees + Listen"]
    assert_survives_export(table)
    answer = table.player.act(table.hero, "skill-check", skill="Bees", dice=[15])
    assert (answer["result"]["outcome"], asked(table)) == ("success", ["Bees + Listen"])
    undo(table, renaming)
    undo(table, answer)
    assert asked(table) == ["Beekeeping", "Beekeeping + Listen"]


def test_a_sheet_with_both_names_is_still_asked_for_the_old_one(table):
    table.keeper.edit(table.hero, skills=[{"name": "Notice", "value": 5}])
    table.keeper.act(table.hero, "skill-check", skill="Spot Hidden", ask=True)
    rename(table, "Spot Hidden", "Notice")
    assert asked(table) == ["Spot Hidden"]


def test_first_aid_is_given_under_its_new_name(table):
    table.keeper.act(table.hero, "wound", damage="2")
    table.keeper.act(table.hero, "first-aid", skill="First Aid", ask=True)
    rename(table, "First Aid", "Patching")
    assert "Patching" in table.player.page(f"/characters/{table.hero}/actions/first-aid/")
    result = table.player.act(table.hero, "first-aid", skill="First Aid", dice=[30, 1])["result"]
    assert (result["label"], result["chance"], skill(table, "Patching")["ticked"]) == ("Patching", 30, True)


@pytest.mark.parametrize(
    ("name", "slug", "inputs", "chance"),
    [
        ("Occult", "change-state", {"method": "Occult"}, 10),
        ("Computer Use", "skill-check", {"skill": "Lore", "inlink": True}, 30),
        ("Dodge", "skill-check", {"skill": "Dodge"}, 50),
    ],
)
def test_a_rule_finds_its_skill(table, name, slug, inputs, chance):
    table.keeper.edit(table.hero, link_rating=3, skills=[{"name": name, "value": 50}])
    rename(table, name, "Lore")
    assert table.player.act(table.hero, slug, **inputs, dice=[99])["result"]["chance"] == chance


def test_psychostructure_is_still_played(table):
    table.keeper.edit(table.friend, skills=[{"name": it, "value": 50} for it in ("Psychoanalysis", "Psychostructure")])
    rename(table, "Psychostructure", "Mesmerism")
    treated = table.keeper.act(table.hero, "deep-therapy", therapist=table.friend, dice=[50, 2])
    assert treated["result"]["change"] == 2


def test_a_chronicles_fight_and_requests_follow_its_abilities(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    keeper.edit(hero, abilities=[{"name": "Brawl", "dots": 3}])
    keeper.act(hero, "pool-roll", attribute="Wits", ability="Alertness", ask=True)
    for was, now in ("Brawl", "Scrap"), ("Dodge", "Evade"), ("Alertness", "Notice"):
        rename(chronicle, was, now, "abilities")
    assert asked(chronicle) == ["Wits + Notice"]
    attack = keeper.act(hero, "weapon-attack", weapon="Bare hands", target=chronicle.friend, dodges=True)
    assert attack["result"]["label"] == "Dexterity + Scrap"


def test_renamed_unarmed_attacks_are_still_bare_handed(table):
    rename(table, "fist-punch", "Brawl")
    rename(table, "Grapple", "Wrestle")
    punch = table.keeper.act(table.hero, "attack", weapon="Fist", target=table.friend, defence="none", dice=[90])
    assert (punch["result"]["label"], punch["result"]["chance"]) == ("Brawl", 50)
    hold = table.keeper.act(table.hero, "attack", weapon="Grapple", target=table.friend, defence="none", dice=[20])
    assert (hold["result"]["label"], hold["result"]["damage"]) == ("Wrestle", 0)


def test_an_imported_knife_does_not_become_a_renamed_fist(table):
    rename(table, "fist-punch", "Brawl")
    text = "Ezra Marsh\nSTR 13 CON 12 SIZ 15 INT 11 POW 9 DEX 10 APP 7 EDU 12\n"
    text += "Weapons: Fist/Punch 70%, damage 1D3+db\nMeat hook 40%, damage 1D6"
    [ezra] = table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})["characters"]
    assert (row(ezra, "Brawl")["value"], row(ezra, "Meat hook")["value"]) == (70, 40)


def test_a_rename_does_not_bring_the_2040s_in(table):
    path = f"campaigns/{table.keeper.start_campaign(rulebook='1920s')}/rulebook/"
    refused = table.keeper.send("patch", path, {"skills": [{"id": "credit-rating", "name": "Wealth"}]})
    assert (refused.status_code, "rules of its own" in refused.text) == (400, True)
