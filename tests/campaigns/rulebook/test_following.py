"""Sheets, creation, odds and print follow the rulebook at once, and no change of it takes anything from a sheet."""

import re

import pytest

from campaigns.rulebook import following
from tests.campaigns.rulebook.books import HOMEBREW, book, change, names, skill, tries, undo
from tests.cast import row

BEES = {"name": "Beekeeping", "default": 15}


def test_a_new_skill_is_on_every_persons_sheet(table):
    creature = table.make(table.keeper, "Gaki", kind="npc", creature=True)
    change(table, skills=[BEES])
    later = table.make(table.player, "Ambrose")
    assert [skill(table, "Beekeeping", each)["value"] for each in (table.hero, table.villain, later)] == [15] * 3
    assert skill(table, "Beekeeping", creature) is None
    assert table.player.act(table.hero, "skill-check", skill="beekeeping", dice=[16])["result"]["chance"] == 15
    assert "Beekeeping" in table.keeper.page(f"/campaigns/{table.id}/print/blank/")


@pytest.mark.parametrize(("formula", "value"), [("dex x 3", 39), ("(STR + DEX) / 2", 11), ("POW*2+5", 29), ("25%", 25)])
def test_a_default_can_be_a_formula(table, formula, value):
    table.keeper.edit(table.hero, characteristics={"str": 10, "dex": 13, "pow": 12})
    change(table, skills=[{"name": "Dodge", "default": formula}])
    assert skill(table, "Dodge")["value"] == value


def test_a_changed_default_moves_the_untrained_and_leaves_the_trained(table):
    change(table, skills=[{"name": "Spot Hidden", "default": 35}])
    assert [skill(table, "Spot Hidden", each)["value"] for each in (table.hero, table.friend)] == [55, 35]


@pytest.mark.parametrize("default", [12, 30])
def test_a_changed_default_moves_a_skill_that_a_weapon_brought_before_it_was_listed(table, default):
    change(table, weapons=[{"name": "Whaling iron", "skill": "Harpoon", "damage": "1D8", "start": 15}])
    table.keeper.edit(table.hero, weapons=[{"name": "Whaling iron"}])
    change(table, skills=[{"name": "Harpoon", "default": 10}])
    assert [skill(table, "Harpoon", each)["value"] for each in (table.hero, table.friend)] == [15, 10]
    change(table, skills=[{"name": "Harpoon", "default": default}])
    assert [skill(table, "Harpoon", each)["value"] for each in (table.hero, table.friend)] == [default] * 2


def test_an_occupation_spells_a_weapons_skill_as_the_weapon_does(table):
    change(table, weapons=[{"name": "Whaling iron", "skill": "Harpoon", "damage": "1D8"}])
    change(table, occupations=[{"name": "Whaler", "skills": ["harpoon", "sabre", "swim"]}])
    assert row(book(table), "Whaler", "occupations")["skills"] == ["Harpoon", "Sabre", "Swim"]


def test_the_braincase_cap_follows_its_default(table):
    table.keeper.edit(table.hero, braincased=True)
    event = change(table, skills=[{"name": "Braincase", "default": 30}])
    assert skill(table, "Spot Hidden")["effective"] == 30
    undo(table, event)
    assert skill(table, "Spot Hidden")["effective"] == 10


def test_a_renamed_skill_takes_its_points_and_all_that_names_it(table):
    table.configure(watched=["Handgun"])
    kit = {"weapons": [{"name": ".38 revolver"}], "gear": [{"name": "Sight", "rating": 5, "skills": ["Handgun"]}]}
    table.keeper.edit(table.hero, skills=[{"name": "Handgun", "value": 60, "ticked": True}], **kit)
    state = table.state()
    event = change(table, skills=[{"id": "handgun", "name": "Pistol"}])
    sheet, rules = table.keeper.sheet(table.hero), book(table)
    assert (row(sheet, "Pistol")["value"], row(sheet, "Pistol")["ticked"], skill(table, "Handgun")) == (60, True, None)
    assert sheet["attacks"][0]["chance"] == 65
    assert "Pistol" in row(rules, "Detective", "occupations")["skills"]
    assert row(rules, ".45 automatic", "weapons")["skill"] == "Pistol"
    assert table.keeper.get(f"campaigns/{table.id}/")["options"]["watched"] == ["Pistol"]
    undo(table, event)
    assert table.state() == state


def test_a_rename_can_be_undone_after_the_new_name_has_been_used(table):
    event = change(table, skills=[{"id": "climb", "name": "Scale"}])
    change(table, occupations=[{"name": "Roofer", "skills": ["scale"]}])
    later = table.make(table.player, "Ambrose", skills=[{"name": "Scale", "value": 70}])
    undo(table, event)
    assert skill(table, "Climb", later)["value"] == 70
    assert row(book(table), "Roofer", "occupations")["skills"] == ["Climb"]


def test_a_sheet_that_has_both_names_keeps_both(table):
    table.keeper.edit(table.hero, skills=[{"name": "Scale", "value": 70}])
    event = change(table, skills=[{"id": "climb", "name": "Scale"}])
    assert (skill(table, "Scale")["value"], skill(table, "Climb")["value"]) == (70, 40)
    undo(table, event)
    assert (skill(table, "Scale")["value"], skill(table, "Climb")["value"]) == (70, 40)


def test_a_renamed_social_skill_is_still_rolled_in_secret_against_someone(table):
    change(table, skills=[{"id": "fast-talk", "name": "Bluff"}])
    assert table.keeper.act(table.hero, "skill-check", skill="Bluff", against=table.friend)["audience"] == "secret"


def test_removing_rows_takes_no_points_or_things(table):
    table.keeper.edit(table.hero, skills=[{"name": "Climb", "ticked": True}], weapons=[{"name": ".38 revolver"}])
    state, gone = table.state(), [{"name": name, "remove": True} for name in ("Spot Hidden", "Climb", "Handgun")]
    event = change(table, skills=gone, weapons=[{"name": ".38 revolver", "remove": True}])
    assert [skill(table, each["name"])["value"] for each in gone] == [55, 40, 20]
    assert [skill(table, each["name"], table.friend) for each in gone] == [None] * 3
    assert table.keeper.sheet(table.hero)["weapons"][0]["damage"] == "1D10"
    assert "Handgun" not in row(book(table), "Detective", "occupations")["skills"]
    undo(table, event)
    assert table.state() == state


@pytest.mark.postgres
def test_an_addition_is_undone_ten_events_later_and_trained_points_stay(table):
    event = change(table, skills=[BEES])
    table.keeper.edit(table.hero, skills=[{"name": "Beekeeping", "value": 45}])
    later = table.make(table.player, "Ambrose")
    change(table, skills=[{"name": "Falconry", "default": 5}], thresholds={"fumble_from": 90})
    for _ in range(7):
        table.player.act(table.hero, "skill-check", skill="Beekeeping", dice=[10])
    undone = undo(table, event)
    assert {"Beekeeping", "Falconry"} & set(names(book(table)["skills"])) == {"Falconry"}
    assert (skill(table, "Beekeeping")["value"], skill(table, "Beekeeping")["ticked"]) == (45, True)
    assert skill(table, "Beekeeping", table.friend) is skill(table, "Beekeeping", later) is None
    undo(table, undone)
    assert [skill(table, "Beekeeping", each)["value"] for each in (table.hero, table.friend, later)] == [45, 15, 15]


USES = {
    "weapon": lambda table: table.keeper.edit(table.hero, weapons=[{"name": "Smoker", "skill": "Beekeeping"}]),
    "gear": lambda table: table.keeper.edit(table.hero, gear=[{"name": "Veil", "skills": ["Beekeeping"]}]),
    "secret tick": lambda table: table.keeper.act(
        table.hero, "skill-check", skill="Beekeeping", dice=[10], secret=True
    ),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("by_redoing_a_removal", [False, True])
def test_an_undo_leaves_an_untrained_skill_that_has_come_into_use(table, use, by_redoing_a_removal):
    event = change(table, skills=[BEES])
    if by_redoing_a_removal:
        event = undo(table, change(table, skills=[{"name": "Beekeeping", "remove": True}]))
    USES[use](table)
    undo(table, event)
    assert skill(table, "Beekeeping", table.friend) is None
    assert skill(table, "Beekeeping")["value"] == 15


def test_an_undo_takes_back_a_skill_that_gear_named_before_it_was_added(table):
    table.keeper.edit(table.hero, skills=[{"name": "Beekeeping", "value": 5}])
    USES["gear"](table)
    table.keeper.act(table.hero, "give", to=table.friend, item="Veil")
    event = change(table, skills=[BEES])
    assert skill(table, "Beekeeping", table.friend)["value"] == 15
    undo(table, event)
    assert skill(table, "Beekeeping", table.friend) is None


def test_a_change_of_the_rulebook_does_not_keep_a_character_from_being_unmade(table):
    table.make(table.keeper, "Mistake", kind="npc")
    made = table.last
    change(table, skills=[BEES])
    undo(table, made)
    assert skill(table, "Beekeeping")["value"] == 15


@pytest.mark.parametrize(
    ("edit", "name", "chance", "today"),
    [
        ({"id": "jump", "name": "Leap"}, "Leap", 25, ("Jump", 25, True)),
        ({"name": "Swim", "default": 50}, "Swim", 50, ("Swim", 25, True)),
        (BEES, "Beekeeping", 15, None),
    ],
)
def test_a_roll_is_corrected_at_its_own_chance_after_the_house_rule_is_undone(table, edit, name, chance, today):
    event = change(table, skills=[edit])
    check = table.keeper.act(table.hero, "skill-check", skill=name, dice=[90])
    undo(table, event)
    state = table.state()
    again = table.keeper.ok("post", f"events/{check['id']}/overrule/", {"outcome": "success"})
    assert again["result"]["chance"] == chance
    now = skill(table, today[0] if today else name)
    assert (now and (now["name"], now["value"], now["ticked"])) == today
    undo(table, again)
    assert table.state() == state


def test_a_correction_keeps_the_thresholds_of_its_time_when_they_have_been_undone(table):
    event = change(table, thresholds={"temporary_loss": 8})
    check = table.keeper.act(table.hero, "san-check", loss="0/7", dice=[99])
    undo(table, event)
    again = table.keeper.ok("post", f"events/{check['id']}/overrule/", {"lost": 6})
    assert (again["result"]["lost"], [roll["sides"] for roll in again["rolls"]]) == (6, [100])


def develop_dodge(table, gain):
    table.keeper.act(table.hero, "skill-check", skill="Dodge", dice=[1])
    return table.keeper.act(table.hero, "develop", dice=[100, gain])


def taken_back(table, event):
    return table.keeper.ok("post", f"events/{event['id']}/undo/", {"keep_later": True})


@pytest.mark.parametrize("dex", [5, 18])
@pytest.mark.parametrize("by_the_rulebook", [True, False])
def test_a_first_gain_is_taken_back_at_its_own_size_after_the_default_has_moved(table, by_the_rulebook, dex):
    table.keeper.edit(table.hero, characteristics={"dex": 10})
    first = develop_dodge(table, 4)
    if by_the_rulebook:
        change(table, skills=[{"name": "Dodge", "default": dex * 2}])
    else:
        table.keeper.edit(table.hero, characteristics={"dex": dex})
    second = develop_dodge(table, 5)
    undos = []
    for event, left in (first, 20 + 5), (second, dex * 2):
        undos.append(taken_back(table, event))
        assert skill(table, "Dodge")["value"] == left
    table.keeper.act(table.hero, "san-check", loss="1/1", dice=[1])
    for event, value in zip(reversed(undos), (20 + 5, 20 + 4 + 5), strict=True):
        taken_back(table, event)
        assert skill(table, "Dodge")["value"] == value


def test_a_skill_whose_only_gain_is_taken_back_follows_the_new_default(table):
    table.keeper.edit(table.hero, characteristics={"dex": 10})
    gain = develop_dodge(table, 4)
    change(table, skills=[{"name": "Dodge", "default": 50}])
    table.keeper.act(table.hero, "san-check", loss="1/1", dice=[1])
    undone = taken_back(table, gain)
    assert skill(table, "Dodge")["value"] == 50
    table.keeper.act(table.hero, "san-check", loss="1/1", dice=[1])
    taken_back(table, undone)
    assert skill(table, "Dodge")["value"] == 24


def test_a_correction_goes_by_the_rulebook_of_its_time(table):
    check = table.keeper.act(table.hero, "san-check", loss="0/1D10", dice=[99, 2])
    change(table, thresholds={"temporary_loss": 2})
    again = table.keeper.ok("post", f"events/{check['id']}/overrule/", {"lost": 3})
    assert (again["result"]["lost"], [roll["sides"] for roll in again["rolls"]].count(100)) == (3, 1)
    assert book(table)["thresholds"]["temporary_loss"] == 2


def test_a_weapons_skill_has_its_default_before_the_weapon_is_carried(table):
    change(table, occupations=[{"name": "Hussar", "skills": ["Sabre"]}])
    table.keeper.edit(table.hero, in_play=False)
    table.player.act(table.hero, "choose-occupation", occupation="Hussar")
    table.player.edit(table.hero, skills=[{"name": "Hatchet"}])
    assert [skill(table, name)["value"] for name in ("Sabre", "Hatchet")] == [15, 20]
    table.player.act(table.hero, "choose-occupation", occupation="Priest")
    assert skill(table, "Sabre") is None


def test_creation_offers_the_tables_own_occupations_and_weapons(table):
    change(table, **HOMEBREW)
    table.keeper.edit(table.hero, in_play=False)
    assert "Apiarist" in table.player.page(f"/characters/{table.hero}/make/life/")
    table.player.act(table.hero, "choose-occupation", occupation="Apiarist")
    sheet = table.player.edit(table.hero, weapons=[{"name": "Elephant gun"}])
    assert [each["name"] for each in sheet["skills"] if each["occupational"]] == ["Bargain", "Beekeeping"]
    assert (sheet["weapons"][0]["damage"], sheet["weapons"][0]["loaded"]) == ("3D6+4", 2)


@pytest.mark.parametrize(("cast", "left"), [("table", {"skills": [{"name": "Cthulhu Mythos"}]}), ("chronicle", {})])
def test_a_random_character_can_be_made_from_an_almost_empty_rulebook(cast, left, request):
    table = request.getfixturevalue(cast)
    change(table, complete=True, **left)
    made = table.run("random-character")["characters"][0]["id"]
    for path in (
        f"characters/{made}/",
        f"characters/{made}/edit/",
        f"characters/{made}/print/",
        f"campaigns/{table.id}/",
    ):
        assert table.keeper.page(f"/{path}")


def test_a_copied_character_takes_up_the_rulebook_that_it_comes_to(table):
    change(table, skills=[BEES, {"id": "spot-hidden", "name": "Notice"}])
    table.keeper.edit(table.hero, skills=[{"name": "Beekeeping", "ticked": True}])
    there = table.keeper.start_campaign()
    event = table.keeper.ok("post", f"campaigns/{there}/actions/copy-character/", {"character": table.hero})
    copy = event["characters"][0]["id"]
    assert (skill(table, "Spot Hidden", copy)["value"], skill(table, "Beekeeping", copy)["value"]) == (55, 15)


def test_the_log_and_the_printed_sheet_name_the_thresholds_in_force(table):
    old = table.keeper.act(table.hero, "skill-check", skill="Psychology", dice=[6])
    change(table, thresholds=HOMEBREW["thresholds"])
    new = table.keeper.act(table.hero, "skill-check", skill="Psychology", dice=[6])
    assert "within 12, a fifth of" in " ".join(table.keeper.get(f"events/{old['id']}/")["steps"])
    assert "within 6, a tenth of" in " ".join(new["steps"])
    paper = " ".join(table.keeper.page(f"/characters/{table.hero}/print/").split())
    assert re.search("a tenth is critical.*90 to 99.*Losing 8 at once.*A quarter of SAN", paper)


def test_a_chronicles_sheets_gain_its_abilities_traits_and_pools(chronicle):
    state = chronicle.state()
    event = change(
        chronicle,
        abilities=[{"name": "Enigmas", "group": "knowledge"}, {"id": "alertness", "name": "Awareness"}],
        traits=[{"name": "Potence", "dots": 1}],
        pools=[{"name": "Blood", "max": 12}],
    )
    assert row(chronicle.keeper.sheet(chronicle.hero), "Awareness", "abilities")["dots"] == 2
    sheet = chronicle.keeper.sheet(chronicle.friend)
    assert row(sheet, "Enigmas", "abilities")["group"] == "knowledge"
    assert (sheet["traits"][0]["dots"], sheet["pools"][0]["current"], sheet["pools"][0]["max"]) == (1, 12, 12)
    undone = undo(chronicle, event)
    assert chronicle.state() == state
    undo(chronicle, undone)
    new = chronicle.keeper.sheet(chronicle.make(chronicle.player, "Newcomer"))
    assert (names(new["traits"]), names(new["pools"])) == (["Potence"], ["Blood"])


def test_a_chronicles_removed_rows_stay_where_they_have_dots(chronicle):
    change(chronicle, traits=[{"name": "Potence", "dots": 1}])
    change(chronicle, abilities=[{"name": "Alertness", "remove": True}], traits=[{"name": "Potence", "remove": True}])
    hero, friend = map(chronicle.keeper.sheet, (chronicle.hero, chronicle.friend))
    assert (row(hero, "Alertness", "abilities")["dots"], names(hero["traits"])) == (2, ["Potence"])
    assert "Alertness" not in names(friend["abilities"])


def test_a_renamed_ability_takes_weapons_and_saved_rolls_with_it(chronicle):
    chronicle.keeper.edit(chronicle.hero, weapons=[{"name": "Sabre"}])
    change(chronicle, rolls=[{"name": "Riposte", "formula": "1D10+Melee"}])
    change(chronicle, abilities=[{"id": "melee", "name": "Weaponry"}])
    assert chronicle.keeper.sheet(chronicle.hero)["weapons"][0]["skill"] == "Weaponry"
    assert row(book(chronicle), "Sabre", "weapons")["skill"] == "Weaponry"
    assert book(chronicle)["rolls"][0]["formula"] == "1D10+Weaponry"


def test_a_weapon_in_the_stash_follows_a_renamed_skill(table):
    table.keeper.edit(table.hero, weapons=[{"name": ".38 revolver"}])
    table.keeper.act(table.hero, "give", item=".38 revolver", stash=True)
    event = change(table, skills=[{"id": "handgun", "name": "Pistol"}])
    assert table.keeper.get(f"campaigns/{table.id}/")["stash"]["weapons"][0]["skill"] == "Pistol"
    table.keeper.act(table.friend, "take", item=".38 revolver")
    undo(table, event)
    assert table.keeper.sheet(table.friend)["weapons"][0]["skill"] == "Handgun"


def test_a_change_that_would_rewrite_too_much_is_refused(table, monkeypatch):
    monkeypatch.setattr(following, "MOST_AT_ONCE", 6)
    assert "at most 2 rows" in tries(table, skills=[{"name": name} for name in "ABC"]).text
    change(table, skills=[{"name": name} for name in "AB"])


def test_an_exported_character_keeps_its_figures_under_any_rulebook(table):
    change(table, skills=[BEES, {"id": "spot-hidden", "name": "Notice"}])
    text = table.keeper.send("get", f"characters/{table.hero}/export/").text

    def imported(campaign):
        [sheet] = table.keeper.ok("post", f"campaigns/{campaign}/imports/", {"text": text})["characters"]
        return {each["name"]: each["value"] for each in sheet["skills"]}

    assert imported(table.id) == {each["name"]: each["value"] for each in table.keeper.sheet(table.hero)["skills"]}
    assert (
        imported(table.keeper.start_campaign()).items() >= {"Beekeeping": 15, "Notice": 55, "Spot Hidden": 25}.items()
    )


def test_an_import_uses_the_tables_own_names(table):
    change(
        table,
        skills=[*HOMEBREW["skills"], {"id": "spot-hidden", "name": "Notice"}, {"id": "handgun", "name": "Pistol"}],
    )
    text = "Ezra Marsh\nSTR 13 CON 12 SIZ 15 INT 11 POW 9 DEX 10 APP 7 EDU 12\nSkills: Spot Hidden 70%, beekeeping 45%."
    text += "\nWeapons: .38 revolver 50%, damage 1D10"
    [ezra] = table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})["characters"]
    assert (row(ezra, "Notice")["value"], row(ezra, "Beekeeping")["value"]) == (70, 45)
    assert (ezra["weapons"][0]["skill"], ezra["attacks"][0]["chance"]) == ("Pistol", 50)
    assert {"Spot Hidden", "Handgun"}.isdisjoint(names(ezra["skills"]))
