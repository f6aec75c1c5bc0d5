import pytest
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.rulebook import ListedSkill, preset
from rules.core.world import Options
from rules.percentile import figures
from rules.percentile.ruleset import PERCENTILE
from tests.sheets.formats.files import CLASSIC, SEVENTH, arms, everyone, one, skills

BODY = "Abe\nSTR 14 CON 12 SIZ 14 INT 10 POW 10 DEX 10 APP 10 EDU 10\n"  # a damage bonus of +1D4


def test_an_older_block_keeps_its_figures():
    mabel = one(CLASSIC)
    sheet = mabel.sheet
    assert (mabel.kind, mabel.edition, sheet.name, sheet.age) == ("npc", 6, "MABEL QUARRIE", 47)
    assert list(sheet.characteristics.values()) == [13, 12, 14, 15, 11, 10, 9, 16]
    assert (sheet.hp, sheet.mp, sheet.sanity.current, sheet.sanity.score) == (13, 11, 42, 55)
    assert skills(sheet, "Climb", "LiSe", "Reputation (Society)", "Read Tide Tables", "Swim") == [10, 55, 30, 80, 25]
    assert arms(sheet) == [("Boat Hook", 45, "1D8", "full"), (".32 Revolver", 35, "1D8", "none")]
    assert [spell.name for spell in sheet.spells.values()] == ["Count the Drowned", "Still the Water"]
    assert "Library Use to LiSe" in " ".join(mabel.notes)
    assert not sheet.keeper_notes


def test_a_seventh_edition_creature_is_converted_and_keeps_its_secret():
    warden = one(SEVENTH)
    sheet = warden.sheet
    assert sheet.characteristics == {"str": 24, "con": 14, "siz": 22, "int": 6, "pow": 13, "dex": 9}
    assert (warden.edition, sheet.creature, sheet.sanity.has_san) == (7, True, False)
    assert (sheet.hp, sheet.mp, sheet.move, sheet.armour, sheet.san_loss) == (18, 12, 5, 4, "1/1D8")
    assert skills(sheet, "Hide", "Sneak", "Listen", "Dodge") == [60, 60, 25, 22]
    assert arms(sheet) == [("Fighting", 55, "1D8", "full")]
    assert all(words in sheet.keeper_notes for words in ("fears bells", "11 swimming", "weed and rust"))
    assert "lines 4-5, 8, 10-11" in " ".join(warden.notes)
    assert not sheet.spells
    assert not any(secret in " ".join(warden.notes) for secret in ("bells", "1/1D8"))


@pytest.mark.parametrize(
    "saved",
    [
        CLASSIC.encode("utf-8-sig"),
        CLASSIC.replace("\n", "\r\n").encode("utf-16"),
        CLASSIC.replace("\n", "\r"),
        CLASSIC.replace("\n", "\n\n").replace(" ", "\xa0"),
        " ".join(CLASSIC.split()),
        CLASSIC.replace("Archae", "Archae-\n").replace("Library ", "Library\n").replace("HP ", "HP\n"),
        CLASSIC.replace("Tide Clerk", "Tide\nClerk").replace("Still the ", "Still the\n").replace("%,", "%."),
        "## " + CLASSIC.replace("Skills:", "**Skills:**").replace("STR", "**STR**").replace("\n.32", "\n- .32"),
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    assert one(saved).sheet == one(CLASSIC).sheet


def test_letter_case_and_a_title_change_no_figure():
    for text in CLASSIC.lower(), CLASSIC.upper(), f"Appendix B\n\n{CLASSIC}":
        sheet = one(text).sheet
        assert (sheet.name.upper(), sheet.hp, skills(sheet, "LiSe", "Handgun")) == ("MABEL QUARRIE", 13, [55, 35])
    assert sheet.keeper_notes == "Appendix B"


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("Club 40%, damage 1D6 + 1 + 1D4", [("Club", 40, "1D6+1", "full")]),
        ("Club 40%, damage 1D6 + damage bonus (1D4)", [("Club", 40, "1D6", "full")]),
        ("Spit 40%, damage 1D4", [("Spit", 40, "1D4", "none")]),
        ("Kick 40% 1D6", [("Kick", 40, "1D6", "full")]),
        ("Dart 40%, damage 1D3+½db", [("Dart", 40, "1D3", "half")]),
        ("Sting 40%, damage 1D6 + 2 rounds of pain", [("Sting", 40, "1D6", "none")]),
        ("Kiss 40%, damage 1D3 STR a round", [("Kiss", 40, "0", "none")]),
        ("Shotgun 40%, damage 4D6/2D6/1D6", [("Shotgun", 40, "4D6/2D6/1D6", "none")]),
        (
            "Brawl 60%, (30/12), damage 1D3+db or cosh 1D8+db",
            [("Brawl", 60, "1D3", "full"), ("Cosh", 60, "1D8", "full")],
        ),
        ("Luger 30% 1D10; Derringer 55% 1D6", [("Luger", 30, "1D10", "none"), ("Derringer", 55, "1D6", "none")]),
        (
            "Bite 30%, damage 2 + rot (50% chance) Claw 45%, 1D6+db",
            [("Bite", 30, "2", "none"), ("Claw", 45, "1D6", "full")],
        ),
    ],
)
def test_attacks(printed, read):
    assert arms(one(f"{BODY}Weapons: {printed}").sheet) == read


def test_skills_in_their_many_spellings():
    listed = "Sciences (Biology 70%, Physics 20%), Art: Song 35%*, Mech. Repair 45, Latin 15%, and Hypnosis (30%)."
    sheet = one(f"{BODY}Skills: {listed} He has a 40% chance of fleeing.\nLanguages: Welsh 50%, Dutch 60%").sheet
    names = "Biology", "Physics", "Art (Song)", "Mechanical Repair", "Other Language (Latin)", "Psychostructure"
    assert skills(sheet, *names, "Own Language (Welsh)", "Other Language (Dutch)") == [70, 20, 35, 45, 15, 30, 50, 60]
    assert not sheet.skill_id("He has a")


@pytest.mark.parametrize(
    "table",
    [
        "GANG\nSTR CON SIZ HP\nAbe 15 13 14 14\nOld Tom 09 10 11 11\n",
        "GANG\n|Name|STR|CON|SIZ|HP|\n|---|---|\n| Abe | 15 | 13 | 14 | 14 |\n| Old Tom | 9 | 10 | 11 | 11 |\n",
        "GANG\n\tAbe\tOld Tom\nSTR\t15\t9\nCON\t13\t10\nSIZ\t14\t11\nHP\t14\t11\n",
    ],
)
def test_a_table_shares_its_skills(table):
    gang = [each.sheet for each in everyone(f"{table}Skills: Listen 35%, Swim 60% 45%")]
    assert [(s.name, s.characteristics["str"], s.hp, *skills(s, "Listen", "Swim")) for s in gang] == [
        ("Abe", 15, 14, 35, 60),
        ("Old Tom", 9, 11, 35, 45),
    ]


@pytest.mark.parametrize("table", ["STR CON SIZ HP\nAbe 15 13 14 14\nTom 9 10 11", "STR 9 9 9\nSIZ 9 9 9\nCON 8 8"])
def test_a_gap_in_a_table_is_refused_and_not_guessed(table):
    with pytest.raises(Refusal, match="Line 3 has"):
        everyone(table)


def test_several_blocks_and_a_door_that_is_none():
    text = f"{CLASSIC}Her door (STR 20, SIZ 30) is barred.\n{SEVENTH}RATS\n#1 #2\nSTR 2 3\nCON 5 6\nDEX 15 16"
    assert [each.sheet.name for each in everyone(text)] == ["MABEL QUARRIE", "The Sluice Warden", "RATS 1", "RATS 2"]


def test_a_bestiary_gives_its_averages():
    sheet = one("EEL\nchar. rolls averages\nSTR 2D6 + 6 13\nCON 3D6 10–11\nSIZ 2D6\nHP 30\nSAN 1D3/1D10").sheet
    assert sheet.characteristics == {"str": 13, "con": 10, "siz": 7}
    assert (sheet.hp, sheet.extra_hp, sheet.san_loss, sheet.sanity.has_san) == (30, 21, "1D3/1D10", False)


def test_hit_points_tell_a_large_old_monster_from_a_new_person_and_the_keeper_can_overrule():
    block = "Hulk\nSTR 60 CON 50 SIZ 70 POW 50 HP "
    assert [one(block + hp).edition for hp in ("60", "12")] == [6, 7]
    assert one(block + "60", edition=7).sheet.characteristics["str"] == 12


def test_a_misprint_is_named():
    abe = one("Abe\nSTR 1O CON 12 SIZ 14 POW 10 DEX 10")
    assert (abe.sheet.name, "str" in abe.sheet.characteristics) == ("Abe", False)
    assert "The figure for STR could not be read." in [doubt.text for doubt in abe.doubts]


def test_figures_past_a_limit_come_down_to_it_with_a_note():
    abe = one(f"{BODY}SAN 80 MP 30\nSkills: Cthulhu Mythos 40%", PERCENTILE.world(options=Options(sanity="classic")))
    assert (abe.sheet.sanity.current, abe.sheet.mp, figures.max_mp(abe.sheet)) == (59, 10, 10)
    assert sum("became" in note for note in abe.notes) == 2


def test_a_table_may_come_in_parts():
    sheet = one("Abe\nSTR\tCON\tSIZ\n9\t10\t11\nEDU\tLuck\tMove\n12\t50\t7\nSAN\tHP\n44\t13").sheet
    assert (sheet.characteristics["edu"], sheet.move, sheet.sanity.current, sheet.hp) == (12, 7, 44, 13)


@pytest.mark.parametrize("levels", ["(25/10)", "(Hard 25%, Extreme 10%)", "(HARD: 25 / EXTREME: 10)"])
def test_hard_and_extreme_are_no_part_of_an_attack(levels):
    body = "Abe\nSTR 70 CON 60 SIZ 70 INT 50 POW 50 DEX 50 APP 50 EDU 50\n"
    abe = one(f"{body}Fighting 50% {levels}, damage 1D3 + damage bonus (1D4)")
    assert (abe.edition, arms(abe.sheet)) == (7, [("Fighting", 50, "1D3", "full")])


def test_a_thrown_weapon_has_a_range():
    [knife] = one(f"{BODY}Weapons: Thrown Knife 40%, damage 1D4+1/2 db").sheet.weapons.values()
    assert (knife.bonus, knife.range) == ("half", "10")


def test_a_skill_that_the_campaigns_rulebook_lists_is_not_renamed():
    world = PERCENTILE.world()
    listed = world.rulebook.skills | {"Stealth": ListedSkill("Stealth", 20)}
    world = replace(world, rulebook=replace(world.rulebook, skills=listed))
    sheet = one(f"{BODY}Skills: Discrétion 60%", world).sheet
    assert skills(sheet, "Stealth", "Hide") == [60, 10]


def test_a_campaign_of_the_1920s_keeps_classic_skills():
    world = replace(PERCENTILE.world(), rulebook=preset("1920s"))
    for text in CLASSIC, f"{BODY}Skills: Bibliothèque 55%, Crédit 30%\nWeapons: .32 Revolver 35%, damage 1D8":
        given = {skill.name: skill.value for skill in one(text, world).sheet.skills.values()}
        assert [given.get(name) for name in ("Library Use", "Credit Rating", "Handgun")] == [55, 30, 35]
        assert given.keys().isdisjoint(("LiSe", "Wealth", "Reputation (Society)"))


def test_things_are_counted_unless_the_count_is_part_of_a_name():
    sheet = one(f"{BODY}Equipment: Rope x3, Plank 2 x 4, “Flares x2”, Matches ×9999999.").sheet
    things = {thing.name: thing.quantity for thing in sheet.gear.values()}
    assert things == {"Rope": 3, "Plank 2 x 4": 1, "Flares x2": 1, "Matches": 1_000_000}


def test_a_gun_that_the_eras_rulebook_lacks_is_still_a_gun():
    world = replace(PERCENTILE.world(), rulebook=preset("1920s"))
    [gun] = one(f"{BODY}Weapons: Thompson 40%, damage 1D10+2", world).sheet.weapons.values()
    assert (gun.skill, gun.bonus, bool(gun.range), bool(gun.holds)) == ("Submachine Gun", "none", True, True)


@pytest.mark.parametrize(
    ("name", "figures"),
    [("9mm pistol", ("20", "3", 17)), ("Colt .45 pistol", ("15", "1", 7)), (".45 revolver", ("15", "2", 6))],
)
def test_a_gun_takes_what_it_lacks_from_one_of_its_calibre(name, figures):
    [gun] = one(f"{BODY}Weapons: {name} 40%, damage 1D10").sheet.weapons.values()
    assert (gun.range, gun.shots, gun.holds, gun.loaded) == (*figures, figures[2])


def test_a_block_with_no_name_keeps_its_details():
    nurse = one("Occupation: Nurse\nAge: 33\nSTR 14 CON 12 SIZ 14 POW 10")
    assert (nurse.sheet.occupation, nurse.sheet.age, nurse.doubts[0].text) == ("Nurse", 33, "No name was found.")


@pytest.mark.parametrize(
    ("title", "occupation", "kept"),
    [
        ("Ilse Varga\nPump engineer, age 44. Grey braid, oily arms.", "Pump engineer", True),
        ("Ilse Varga, pump engineer, age 44. Grey braid, oily arms.", "pump engineer", True),
        ("Ilse Varga, age 44. Pump engineer", "Pump engineer", False),
    ],
)
def test_a_sentence_after_the_occupation_and_the_age_is_kept_in_the_notes(title, occupation, kept):
    sheet = one(f"{title}\nSTR 11 CON 13 SIZ 12 INT 17 POW 15 DEX 12 APP 10 EDU 19").sheet
    assert (sheet.name, sheet.age, sheet.occupation) == ("Ilse Varga", 44, occupation)
    assert ("Grey braid" in sheet.keeper_notes) == kept
