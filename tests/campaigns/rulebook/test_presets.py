"""The 1920s and the present day: the base game, with whichever of Endtimes' rules the keeper takes."""

from importlib.resources import files
from random import Random

import pytest

from campaigns.models import Campaign
from tests.campaigns.exports import assert_survives_export
from tests.cast import Twenties, row, sanity

OF_THE_2040S = {
    "Braincase",
    "Hightech Repair",
    "Hypertech",
    "LiSe",
    "Psychostructure",
    "Smallfire",
    "Surgery",
    "Wealth",
}
STAT_BLOCK = """Ezra Marsh, age 54, harbour master
STR 13 CON 12 SIZ 15 INT 11 POW 9 DEX 10 APP 7 EDU 12 SAN 30 HP 14
Skills: Credit Rating 35%, Hypnosis 20%, Library Use 45%.
"""


@pytest.fixture
def twenties(db):
    return Twenties()


def edit_rulebook(table, **parts):
    table.keeper.ok("patch", f"campaigns/{table.id}/rulebook/", parts)


def turns(table):
    fight = table.keeper.get(f"campaigns/{table.id}/fight/")
    return [slot["dex"] for slot in next(it for it in fight["combatants"] if it["character"] == table.hero)["left"]]


@pytest.mark.parametrize(("preset", "year", "computers"), [("1920s", "1925", False), ("modern", "2026", True)])
def test_what_a_preset_starts_with(table, preset, year, computers):
    campaign = table.keeper.ok("post", "campaigns/", {"name": "Classic", "rulebook": preset})
    options, path = campaign["options"], f"campaigns/{campaign['id']}/"
    assert campaign["clock"].startswith(year)
    assert (options["sanity"], options["martial_arts"], options["dex_rule"]) == ("classic", "off", False)
    assert options["pow_dice"] == "3D6"  # the kinder 2D6+6 is one of Endtimes' house rules

    book = table.keeper.get(f"{path}rulebook/")
    skills = {skill["name"]: skill["default"] for skill in book["skills"]}
    assert (skills["Library Use"], skills["Credit Rating"], skills["Physics"], skills["Cthulhu Mythos"]) == (
        25,
        15,
        1,
        0,
    )
    assert OF_THE_2040S.isdisjoint(skills)
    assert ("Computer Use" in skills) == ("Electronics" in skills) == computers
    assert len(book["occupations"]) >= 15
    assert {name.partition(" (")[0] for each in book["occupations"] for name in each["skills"]} <= skills.keys()
    assert all(weapon["start"] or (weapon["skill"] or weapon["name"]) in skills for weapon in book["weapons"])
    assert any(weapon["automatic"] for weapon in book["weapons"])
    assert {name for tome in book["tomes"] for name in tome["spells"]} == {spell["name"] for spell in book["spells"]}


@pytest.mark.parametrize("preset", ["1920s", "modern"])
def test_a_presets_file_passes_the_checks_that_a_keepers_must(table, preset):
    text = files("rules").joinpath("rulebooks", f"{preset}.toml").read_bytes()
    response = table.keeper.client.put(f"/api/v1/campaigns/{table.id}/rulebook.toml", text, "application/toml")
    assert response.status_code == 200, response.content


@pytest.mark.parametrize(
    ("game", "ruleset", "preset"),
    [("endtimes",) * 3, ("1920s", "endtimes", "1920s"), ("modern", "endtimes", "modern"), ("storyteller",) * 3],
)
@pytest.mark.parametrize("button", [{"name": "New"}, {"sample": ""}])
def test_the_one_question(table, game, ruleset, preset, button):
    assert table.keeper.browser.post("/", {"game": game, **button}).status_code == 302
    started = Campaign.objects.latest("pk")
    assert (started.ruleset, started.world.rulebook.preset) == (ruleset, preset)


@pytest.mark.parametrize(
    ("slug", "reason"),
    [
        ("deep-therapy", "no skill called Psychostructure"),
        ("hypnotise", "no skill called Psychostructure"),
        ("rehabilitate", "no skill called Braincase"),
        ("state-shift", "Trait Sanity is off"),
        ("regain-order", "Trait Sanity is off"),
        ("buy-extra", "Martial arts are off"),
        ("move-up", "The DEX rule is off"),
    ],
)
def test_an_action_that_is_not_played_is_refused_with_the_reason(twenties, slug, reason):
    refused = twenties.keeper.tries(twenties.hero, slug)
    assert refused.status_code == 400
    assert reason in refused.json()["detail"][0]


def test_the_dex_rule_is_a_switch_of_its_own(twenties):
    twenties.keeper.edit(twenties.hero, characteristics={"dex": 14})
    twenties.run("start-fight", characters=[twenties.hero, twenties.friend])
    assert (twenties.keeper.sheet(twenties.hero)["action_order"], turns(twenties)) == ([14], [14])
    twenties.configure(dex_rule=True)
    assert (twenties.keeper.sheet(twenties.hero)["action_order"], turns(twenties)) == ([14, 4], [14, 4])
    assert sanity(twenties)["state"] is None
    twenties.keeper.undo(twenties.last)
    assert turns(twenties) == [14]


def test_the_default_of_martial_arts_makes_nobody_an_artist(twenties):
    twenties.configure(martial_arts="extras")
    assert twenties.keeper.sheet(twenties.hero)["styles"] == []


def test_sanity_is_the_base_games_and_a_switch_loses_nothing(twenties):
    kim, hero = twenties.keeper, twenties.hero
    kim.edit(hero, skills=[{"name": "Cthulhu Mythos", "value": 10}])
    kim.act(hero, "san-check", loss="0/5", dice=[99, 1], rest="roll")  # the Idea roll succeeds
    assert [sanity(twenties)[key] for key in ("current", "max", "condition", "state")] == [55, 89, "temporary", None]
    kim.act(hero, "psychoanalysis", chance=50, dice=[1, 3])  # a critical success, and still one die
    before = kim.sheet(hero)
    assert before["sanity"]["current"] == 58

    twenties.configure(sanity="trait")
    assert [sanity(twenties)[key] for key in ("current", "max", "order")] == [58, 99, 2]
    twenties.configure(sanity="classic")
    assert kim.sheet(hero)["sanity"] == before["sanity"]


@pytest.mark.parametrize("listed", [False, True])
def test_downtime_suggests_deep_therapy_only_where_it_is_played(twenties, listed):
    if listed:
        edit_rulebook(twenties, skills=[{"name": "Psychostructure"}])
    twenties.keeper.edit(twenties.hero, sanity={"current": 50, "score": 50})
    care = {"character": twenties.hero, "therapy": "psychoanalysis", "skill": 60}
    steps = " ".join(twenties.run("downtime", weeks=5, care=[care])["steps"])
    assert "stops at the SAN score" in steps
    assert ("deep therapy" in steps) == listed


def test_a_listed_skill_brings_its_rules(twenties):
    ana, hero = twenties.player, twenties.hero
    assert "no skill called LiSe" in ana.tries(hero, "skill-check", skill="History", lise="full").text
    edit_rulebook(twenties, skills=[{"name": "LiSe", "default": 30}, {"name": "Psychostructure", "default": 25}])
    assert "Link rating" in ana.page(f"/characters/{hero}/edit/")
    assert "LiSe and the link" in ana.page(f"/campaigns/{twenties.id}/rules/skills.md")
    assert ana.act(hero, "skill-check", skill="History", lise="full", dice=[50])["result"]["outcome"] == "success"
    ana.act(hero, "detect-lie", subject=twenties.friend)


def test_a_random_character_is_of_the_time(twenties):
    made = twenties.keeper.sheet(twenties.run("random-character", kind="npc")["result"]["character"])
    book, era = twenties.keeper.get(f"campaigns/{twenties.id}/rulebook/"), Campaign.objects.get().world.era
    assert made["occupation"] in [each["name"] for each in book["occupations"]]
    assert (made["name"].split()[0] in era.given, made["home"] in era.homes, made["reputations"]) == (True, True, [])


def test_random_characters_of_one_party_share_no_name(twenties):
    made = [twenties.run("random-character", kind="pc")["characters"][0]["name"] for _ in range(12)]
    assert len({part for name in made for part in name.split()}) == 24
    era = Campaign.objects.get().world.era
    assert era.random_name(Random(1), taken=era.given).split()[0] in era.given


def test_an_import_keeps_its_classic_skills(twenties):
    event = twenties.keeper.ok("post", f"campaigns/{twenties.id}/imports/", {"text": STAT_BLOCK})
    made = twenties.keeper.sheet(event["characters"][0]["id"])
    assert [row(made, name)["value"] for name in ("Credit Rating", "Hypnosis", "Library Use")] == [35, 20, 45]
    assert made["reputations"] == []
    assert OF_THE_2040S.isdisjoint(skill["name"] for skill in made["skills"])


def test_an_imported_thompson_is_the_tommy_gun_of_its_time_and_fires_bursts(twenties):
    def imported(text):
        event = twenties.keeper.ok("post", f"campaigns/{twenties.id}/imports/", {"text": text})
        made = twenties.keeper.sheet(event["characters"][0]["id"])
        return made["id"], [(gun["range"], gun["holds"], gun["automatic"]) for gun in made["weapons"]]

    figures = "Silas Crane\nSTR 12 CON 14 SIZ 14 INT 11 POW 13 DEX 8\n"
    made, guns = imported(figures + "Weapons: Thompson submachine gun 45%, damage 1D10+2\nLuger 30%, damage 1D10")
    assert guns == [("20", 20, True), ("15", 6, False)]
    assert imported(twenties.keeper.send("get", f"characters/{made}/stat-block.txt").text)[1] == guns


def test_the_preset_and_its_switches_survive_an_export(twenties):
    twenties.configure(dex_rule=True)
    assert_survives_export(twenties)
