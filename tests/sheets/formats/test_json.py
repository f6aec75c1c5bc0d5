import json

import pytest

from rules.core.refusal import Refusal
from rules.percentile import figures
from rules.storyteller.ruleset import STORYTELLER
from tests.sheets.formats.files import CLASSIC, actor, arms, everyone, investigator, item, one, skills


def test_an_investigator_from_the_dholes_house():
    zoe = one(investigator())
    sheet = zoe.sheet
    assert (zoe.kind, zoe.portrait, sheet.name, sheet.age, sheet.move) == ("pc", b"picture", "Zoë Прайс", 31, 7)
    assert list(sheet.characteristics.values()) == [8, 11, 12, 14, 12, 10, 9, 21]
    assert (sheet.hp, figures.max_hp(sheet), sheet.mp, sheet.sanity.current) == (9, 12, 9, 51)  # still 3 down
    names = "Climb", "Wealth", "Fist/Punch", "Rifle", "Shotgun", "Geology", "Other Language (Welsh)", "Dowsing"
    assert skills(sheet, *names, "Survival") == [40, 45, 60, 35, 35, 30, 30, 15, 25]
    assert not sheet.skill_id("Science")
    gun = sheet.weapons["pocket-gun"]
    assert arms(sheet) == [("Pocket gun", 40, "1D8", "none")]
    assert (gun.skill, gun.range, gun.shots, gun.holds, gun.loaded, gun.malfunction) == ("Handgun", "15", "3", 8, 8, 99)
    assert (sheet.description, sheet.private_notes) == ("Tall\nStooped", "Injuries and scars: A bad knee")
    assert list(sheet.gear) == ["theodolite"]
    assert all(said in " ".join(zoe.notes) for said in ("EDU 93 became 21", "Luck 35 became 60"))


def test_a_skill_is_raised_to_a_default_that_is_over_99():
    zoe = one(investigator(Skills={"Skill": [{"name": "Language (Own)", "value": "93"}]}))
    assert skills(zoe.sheet, "Own Language") == [21 * 5]
    assert "Skills raised to our defaults: Own Language 93 to 105." in zoe.notes


def test_what_is_unknown_or_too_long_is_kept_and_named():
    zoe = one(investigator(Pets={"cat": "Mungo"}, Possessions={"item": [{"description": "rope " * 30}, "Tin", "Tin"]}))
    assert [len(thing.name) for thing in zoe.sheet.gear.values()] == [100, 3, 5]
    assert "Mungo" in zoe.sheet.keeper_notes
    assert "rope " * 29 in zoe.sheet.keeper_notes
    assert any("Pets" in note for note in zoe.notes)


def test_a_knife_used_with_brawl_is_not_a_bare_hand():
    sheet = one(investigator(Weapons={"weapon": {"name": "Kukri", "skillname": "Brawl", "damage": "1D6+DB"}})).sheet
    assert (arms(sheet), sheet.weapons["kukri"].skill) == ([("Kukri", 60, "1D6", "full")], "")


@pytest.mark.parametrize(
    ("kind", "root", "dodge", "total"),
    [
        ("character", "data", {"base": "1/2*@DEX", "value": -1, "adjustments": {"personal": "10"}}, 42),
        ("character", "system", {"base": "1/2 @DEX", "value": 99, "adjustments": {"experience": 3}}, 35),
        ("npc", "system", {"base": "@EDU", "value": "61", "adjustments": {"personal": 5}}, 61),
        ("npc", "data", {"base": "@EDU", "value": None}, 75),
        ("character", "system", {"base": "32", "adjustments": {"base": 32, "occupation": 20}}, 52),
        ("npc", "system", {"base": "32", "adjustments": {"personal": 32}}, 32),
    ],
)
def test_a_skills_total_in_each_generation_of_foundry(kind, root, dodge, total):
    sheet = one(actor(kind, [item("skill", "Dodge", root, **dodge)], root)).sheet
    assert (skills(sheet, "Dodge"), sheet.hp, figures.max_hp(sheet), sheet.sanity.current) == ([total], 9, 11, 47)


def test_translated_skills_are_known_by_their_ids():
    def translated(name, english):
        flags = {"CoC7": {"cocidFlag": {"id": f"i.skill.{english}"}}}
        return item("skill", name, adjustments={"base": 80}) | {"flags": flags}

    items = [
        translated("Horchen", "listen"),
        translated("Nahkampf (Handgemenge)", "fighting-brawl"),
        translated("Sprache (Deutsch)", "language-own"),
        item("skill", "Pilot (Any)", base=1, value=None),
    ]
    sheet = one(actor(items=items)).sheet
    assert skills(sheet, "Listen", "Fist/Punch", "Own Language (Deutsch)") == [80, 80, 80]
    assert not sheet.skill_id("Pilot (Any)")


def test_a_foundry_creature():
    items = [
        item("skill", "Fighting (Lash)", value=45),
        item(
            "weapon",
            "Barb",
            skill={"main": {"id": "Fighting (Lash)"}},
            range={"normal": {"value": "30ft", "damage": "1d6"}},
            properties={"ahdb": True, "thrown": True},
        ),
        item("spell", "Hush", costs={"magicPoints": "1D4", "sanity": "varies"}),
        item("spell", "Drown", costs={"magicPoints": 0}),
    ]
    body = {"str": {"formula": "(2D6+6)*5"}, "siz": {"value": 100}, "con": {"value": 100}, "pow": {"value": 0}}
    special = {"sanLoss": {"checkPassed": None, "checkFailled": "1d6"}}
    sheet = one(actor("creature", items, characteristics=body, special=special, attribs={"hp": {"value": 50}})).sheet
    assert (sheet.creature, sheet.characteristics) == (True, {"str": 13, "con": 20, "siz": 20})
    assert (sheet.hp, sheet.extra_hp, sheet.san_loss, sheet.sanity.has_san) == (50, 30, "0/1D6", False)
    assert (arms(sheet), sheet.weapons["barb"].range) == ([("Barb", 45, "1D6", "half")], "10")
    assert (sheet.spells["hush"].mp, "varies" in sheet.keeper_notes) == ("1D4", True)
    assert (sheet.spells["hush"].san, sheet.spells["drown"].mp) == ("?", "?")


def test_foundrys_secrets_reach_only_the_keepers_notes():
    hidden = '<section class="secret"><section>SECRET 1</section>SECRET 2</section>'
    ines = one(
        actor(
            items=[item(kind, kind, description={"keeper": f"SECRET {kind}"}) for kind in ("skill", "item", "spell")],
            biography=[{"title": "Personal Description", "value": f"<p>Salt &amp; ink</p>{hidden}<p>Tall</p>"}],
            backstory="<p>Born at sea</p><div class='x secret'>SECRET 3",
            description={"keeper": "<p>SECRET 4</p>"},
        )
    )
    assert (ines.sheet.description, ines.sheet.private_notes) == ("Salt & ink\nTall", "Backstory: Born at sea")
    assert ines.sheet.keeper_notes.count("SECRET") == repr(ines).count("SECRET") == 7


def test_json_however_it_was_saved():
    text = json.dumps(investigator(), indent=1, ensure_ascii=False)
    shouted = text.replace("Investigator", "INVESTIGATOR").replace("HitPts", "hitpts")
    for saved in text.encode("utf-16"), text.encode("utf-8-sig"), f"My surveyor\n```json\n{text}\n```\n", shouted:
        assert one(saved).sheet == one(text).sheet
    assert len(everyone([investigator(), actor()])) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "empty"),
        ("Dear keeper,\nno figures here.", "No character was found"),
        (b"\x89PNG\r\n\x1a\n", "Line 1 is not UTF-8"),
        ("Abe\nZoë".encode("cp1252"), "Line 2 is not UTF-8"),
        ("%PDF-1.4", "copy the text"),
        ("Abe\nSTR\0", "Line 2 is not plain text"),
        ('{"Investigator":\n{,}}', "line 2, column 2"),
        ("[" * 50 + "]" * 50, "more than 40 deep"),
        pytest.param("[" * 100_000, "more than 40 deep", id="brackets"),
        pytest.param("x" * 200_001, "200,000 letters", id="long"),
        pytest.param(CLASSIC * 101, "more than 100 characters", id="crowd"),
        ({"hello": 1}, r"The file should be a character from"),
        (actor("vehicle"), r"\$.type should be"),
        (investigator(Characteristics={"STR": "lots"}), r"\$.Investigator.Characteristics.str should be a number"),
        (actor(items=[{"name": ["x"]}]), r"\$.items\[0\].name should be text"),
        (investigator(Possessions={"item": ["Tin"] * 301}), "more than 300 possessions"),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(content, message):
    with pytest.raises(Refusal, match=message):
        everyone(content)


def test_a_chronicle_takes_no_percentile_character():
    with pytest.raises(Refusal, match="Storyteller"):
        everyone(actor(), STORYTELLER.world())


def test_a_foundry_pack_has_an_actor_a_line_and_the_last_of_each_counts():
    folder = actor() | {"_id": "f", "name": "#[CF_tempEntity]"}
    ines, gone = actor("npc") | {"_id": "a"}, actor("npc") | {"_id": "b", "name": "Gone"}
    lines = [ines, folder, gone, ines | {"name": "Ines Roe"}, {"_id": "b", "$$deleted": True}]
    assert one("\n".join(map(json.dumps, lines))).sheet.name == "Ines Roe"


def test_foundrys_odd_moves_weapons_and_translated_skills():
    crush = item("weapon", "Crush", skill={"main": {"id": "Pelea"}}, properties={"addb": True})
    knife = item("weapon", "Nóż", skill={"main": {"id": "Pelea"}}, range={"normal": {"damage": "1k4"}})
    items = [item("skill", "Pelea", value=60), item("skill", "Nasłuchiwanie", value=45), crush, knife]
    sheet = one(actor("creature", items, attribs={"mov": {"value": "6 / 14 flying"}})).sheet
    assert (sheet.move, skills(sheet, "Listen"), "14 flying" in sheet.keeper_notes) == (6, [45], True)
    assert arms(sheet) == [("Crush", 60, "0", "full"), ("Nóż", 60, "1D4", "none")]


def test_ccfolia_without_params_gives_its_characteristics_as_rolls():
    rolls = {"STR": 50, "CON": 60, "SIZ": 60, "POW": 65, "アイデア": 70, "射撃（拳銃）": 45, "目星": 40}
    commands = "CC<={SAN} 【正気度ロール】\n" + "\n".join(f"CC<={n} 【{name}】" for name, n in rolls.items())
    status = [{"label": "HP", "value": 9, "max": 12}, {"label": "SAN", "value": 50, "max": 65}]
    sheet = one({"kind": "character", "data": {"name": "湊", "commands": commands, "status": status}}).sheet
    assert sheet.characteristics == {"str": 10, "con": 12, "siz": 12, "pow": 13}
    assert (sheet.hp, sheet.sanity.current, skills(sheet, "Handgun", "Spot Hidden", "Idea")) == (9, 50, [45, 40, 0])
    with pytest.raises(Refusal, match="another game"):
        everyone({"kind": "character", "data": {"name": "湊", "params": [{"label": "器用度", "value": "12"}]}})
