"""A keeper takes back one house rule, and the others stay."""

import pytest

from tests.campaigns.rulebook.books import HOMEBREW, book, change, skill, undo
from tests.cast import row


@pytest.fixture
def job(table):
    """Gives the skills of the first occupation, as they are by then."""
    name = book(table)["occupations"][0]["name"]
    return lambda: row(book(table), name, "occupations")["skills"]


def plain_skills(job):
    return [name for name in job() if "(" not in name and name not in ("LiSe", "Wealth")]


def test_changes_to_two_skills_of_one_occupation_are_undone_separately(table, job):
    usual, (first, second, *_) = job(), plain_skills(job)
    renaming = change(table, skills=[{"id": row(book(table), first)["id"], "name": "Knack"}])
    removal = change(table, skills=[{"name": second, "remove": True}])
    undo(table, renaming)
    assert job() == [name for name in usual if name != second]
    undo(table, removal)
    assert job() == usual


def test_changes_to_two_fields_of_one_row_are_undone_separately(table):
    raising = change(table, skills=[{"id": "climb", "default": 50}])
    change(table, skills=[{"id": "climb", "name": "Scale"}])
    undo(table, raising)
    assert row(book(table), "Scale")["default"] == skill(table, "Scale")["value"] == 40


def test_a_skill_that_is_brought_back_returns_to_its_occupations(table, job):
    usual, name = job(), plain_skills(job)[0]
    change(table, skills=[{"name": name, "remove": True}])
    assert name not in job()
    change(table, skills=[{"name": name}])
    assert job() == usual


def test_an_occupation_whose_skills_the_keeper_chose_gains_none(table, job):
    name, *chosen = plain_skills(job)[:4]
    change(table, occupations=[{"name": book(table)["occupations"][0]["name"], "skills": chosen}])
    change(table, skills=[{"name": name, "remove": True}])
    change(table, skills=[{"name": name}])
    assert job() == chosen


def test_a_removed_skill_has_cost_only_the_points_that_were_put_in_it(table):
    table.keeper.edit(table.hero, skills=[{"name": "Climb", "value": 60}])
    before = skill(table, "Climb")
    change(table, skills=[{"name": "Climb", "remove": True}])
    assert skill(table, "Climb") == before


def test_an_undo_says_which_house_rule_went_to_those_who_knew_of_it(table):
    taken_back = undo(table, change(table, skills=[{"name": "Dowsing"}], spells=[{"name": "Call the Tide"}]))
    skill, spell = "Skill “Dowsing” removed.", "Spell “Call the Tide” removed."
    assert taken_back["steps"] == ["Taken back: Rulebook.", skill, spell]
    assert table.player.get(f"events/{taken_back['id']}/")["steps"] == ["Taken back: Rulebook.", skill]
    assert undo(table, taken_back)["steps"][:2] == ["Put back: Rulebook.", "Skill “Dowsing” added."]


def rename(table, part, was, now):
    change(table, **{part: [{"id": row(book(table), was, part)["id"], "name": now}]})


def test_rows_that_an_undo_brings_back_catch_up_with_renames(table):
    change(table, **HOMEBREW)
    gone = {part: [{"name": HOMEBREW[part][0]["name"], "remove": True}] for part in ("occupations", "weapons", "tomes")}
    removal = change(table, **gone)
    rename(table, "skills", "Rifle", "Long Gun")
    rename(table, "skills", "Beekeeping", "Hives")
    rename(table, "spells", "Call the Tide", "Flood")
    undo(table, removal)
    assert row(book(table), "Elephant gun", "weapons")["skill"] == "Long Gun"
    assert row(book(table), "Apiarist", "occupations")["skills"] == ["Hives", "Bargain"]
    assert row(book(table), "The Brannock Psalter", "tomes")["spells"] == ["Flood"]


def test_so_does_a_field_that_an_undo_puts_back(table):
    edit = change(table, weapons=[{"name": "Assault rifle", "skill": "Machine Gun"}])
    rename(table, "skills", "Rifle", "Long Gun")
    undo(table, edit)
    assert row(book(table), "Assault rifle", "weapons")["skill"] == "Long Gun"


def test_so_does_a_row_of_the_preset_that_is_listed_again(table):
    change(table, weapons=[{"name": "Assault rifle", "remove": True}])
    rename(table, "skills", "Rifle", "Long Gun")
    change(table, weapons=[{"name": "Assault rifle"}])
    assert row(book(table), "Assault rifle", "weapons")["skill"] == "Long Gun"


def test_so_do_the_fields_of_things_on_a_sheet(table):
    change(table, **HOMEBREW)
    gear = [{"name": "The Brannock Psalter", "skills": ["Climb"]}]
    table.keeper.edit(table.hero, weapons=[{"name": "Gun", "skill": "Rifle"}], gear=gear)
    gear = [{"id": "the-brannock-psalter", "name": "A book", "skills": ["Jump"]}]
    table.keeper.edit(table.hero, weapons=[{"name": "Gun", "skill": "Handgun"}], gear=gear)
    edit = table.last
    rename(table, "skills", "Rifle", "Long Gun")
    rename(table, "skills", "Climb", "Scale")
    rename(table, "tomes", "The Brannock Psalter", "Psalms")
    undo(table, edit)
    assert row(table.keeper.sheet(table.hero), "Gun", "weapons")["skill"] == "Long Gun"
    assert row(table.keeper.sheet(table.hero), "Psalms", "gear")["skills"] == ["Scale"]


def test_so_do_the_skills_on_the_roster(table):
    def watched():
        return table.keeper.get(f"campaigns/{table.id}/")["options"]["watched"]

    for name in "Climb", "Jump":
        table.keeper.send("patch", f"campaigns/{table.id}/", {"options": {"watched": [name]}})
    choice = table.last
    rename(table, "skills", "Climb", "Scale")
    renaming = table.last
    undo(table, choice)
    assert watched() == ["Scale"]
    taken_back = undo(table, renaming)
    assert watched() == ["Climb"]
    undo(table, taken_back)
    assert watched() == ["Scale"]
