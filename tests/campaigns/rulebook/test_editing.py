"""Editing a rulebook over REST, and who may read what of it."""

import json

import pytest

from campaigns.models import Campaign
from tests.campaigns.exports import assert_survives_export, exported
from tests.campaigns.rulebook.books import HOMEBREW, book, change, names, skill, toml, tries, undo
from tests.cast import row

SECRETS = ["Call the Tide", "Brannock", "Omens", "dead gull", "Tide height", "call-the-tide"]


@pytest.mark.postgres
def test_each_list_takes_rows_and_one_undo_takes_them_all_back(table):
    before, state = book(table), table.state()
    event = change(table, **HOMEBREW)
    after = book(table)
    for part, rows in HOMEBREW.items():
        found, sent = (after[part], rows) if part == "thresholds" else (row(after, rows[0]["name"], part), rows[0])
        assert found.items() >= sent.items()
    assert "Skill “Beekeeping” added." in event["steps"]
    undone = undo(table, event)
    assert (book(table), table.state()) == (before, state)
    undo(table, undone)
    assert (book(table), skill(table, "Beekeeping")["value"]) == (after, 15)
    assert_survives_export(table)


def test_emptying_a_presets_field_can_be_undone(table):
    change(table, skills=[{"name": "Computer Use", "default": 30}])
    event = change(table, skills=[{"name": "Computer Use", "offline": None}])
    assert row(book(table), "Computer Use")["offline"] is None
    undo(table, event)
    assert row(book(table), "Computer Use")["offline"] == 0


def test_a_campaign_stores_only_what_it_has_changed(table):
    change(table, skills=[{"name": "climb", "default": 50}, {"name": "Ride", "remove": True}])
    stored = json.loads(Campaign.objects.get(pk=table.id).house_rules)
    assert stored == {"skills.climb.default": 50, "skills.ride": {"remove": True}}
    change(table, skills=[{"id": "climb", "default": 40}, {"name": "Ride"}])
    assert Campaign.objects.get(pk=table.id).house_rules == "{}"


def test_another_campaign_is_not_touched(table):
    other = table.keeper.start_campaign()
    change(table, **HOMEBREW)
    assert "Beekeeping" not in names(table.keeper.get(f"campaigns/{other}/rulebook/")["skills"])


@pytest.mark.parametrize("cast", ["table", "chronicle"])
def test_what_was_fetched_can_be_sent_back_and_changes_nothing(cast, request):
    table = request.getfixturevalue(cast)
    seq = table.seq
    assert tries(table, **book(table)).json()["event"] is None
    assert table.seq == seq


def test_an_imported_campaign_has_the_rulebook(table):
    change(table, **HOMEBREW | {"skills": [*HOMEBREW["skills"], {"id": "climb", "name": "Scale"}]})
    copy = table.keeper.ok("post", "campaigns/import/", exported(table, table.keeper))
    assert table.keeper.get(f"campaigns/{copy['id']}/rulebook/") == book(table)


@pytest.mark.parametrize(
    "stored",
    [{"skills.x": 3}, {"nothing.x": {}}, {"skills.climb": {"default": "1/0"}}, {"thresholds.critical_divisor": 0},
     {"skills.x": {"name": "Climb"}}, {"tables.x": {"name": "Empty"}}],
)  # fmt: skip
def test_an_export_with_a_damaged_rulebook_is_refused(table, stored):
    response = table.keeper.send("post", "campaigns/import/", exported(table, table.keeper) | {"house_rules": stored})
    assert (response.status_code, "damaged" in response.text) == (400, True)


def test_a_campaign_starts_from_a_preset_of_its_own_ruleset(table):
    start = lambda **more: table.keeper.send("post", "campaigns/", {"name": "New", **more})  # noqa: E731
    assert start(rulebook="endtimes").json()["rulebook"] == start().json()["rulebook"] == "endtimes"
    assert start(ruleset="storyteller").json()["rulebook"] == "storyteller"
    assert start(rulebook="1066").status_code == start(rulebook="storyteller").status_code == 400


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"skills": [{"name": "Odd", "default": "DEX/0"}]}, "divides by zero"),
        ({"skills": [{"name": "Odd", "default": "DEX/(STR-STR)"}]}, "plain numbers only"),
        ({"skills": [{"name": "Odd", "default": "Odd×2"}]}, "and not “ODD”"),
        ({"skills": [{"name": "Odd", "default": "9**9**9"}]}, "is not a number"),
        ({"skills": [{"name": "Odd", "default": "1D6"}]}, "is not a number"),
        ({"skills": [{"name": "Odd", "default": "DEX+" * 20 + "1"}]}, "at most 60"),
        ({"skills": [{"name": "Odd", "default": -1}]}, "from 0 to 999"),
        ({"skills": [{"default": 5}]}, "Give it a name"),
        ({"skills": [{"name": "Odd", "remove": True}]}, "not in the rulebook"),
        ({"skills": [{"id": "climb", "name": "swim"}]}, "in the list already"),
        ({"skills": [{"id": "cthulhu-mythos", "name": "Lore"}]}, "cannot be renamed"),
        ({"skills": [{"name": "Cthulhu Mythos", "remove": True}]}, "cannot be removed"),
        ({"skills": [{"name": f"Skill {n}"} for n in range(300)]}, "at most 300"),
        ({"occupations": [{"name": "Roofer", "skills": ["Climbing"]}]}, "Did you mean Climb?"),
        ({"tomes": [{"name": "Odd", "loss": "1D4"}]}, "a slash"),
        ({"tables": [{"name": "Odd"}]}, "at least one row"),
        ({"tables": [{"name": f"T{n}", "rows": ["x" * 500] * 200} for n in range(6)]}, "at most 500 kB"),
        ({"rolls": [{"name": "Odd", "formula": "1D6+luckk"}]}, "is not a number"),
        ({"thresholds": {"critical_divisor": 0}}, "greater than or equal to 1"),
        ({"abilities": [{"name": "Odd"}]}, "has no abilities"),
        ({"skils": []}, "no such field"),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_saves_nothing(table, patch, cause):
    state, response = table.state(), tries(table, **{"spells": [{"name": "Fine"}], **patch})
    assert (response.status_code, cause in response.text) == (400, True), response.text
    assert table.state() == state


def all_that_is_seen(table, person):
    seen = [book(table, person), toml(table, person), table.events(person), exported(table, person)]
    return json.dumps([*seen, person.get(f"campaigns/{table.id}/"), person.page(f"/campaigns/{table.id}/log/")])


def test_players_see_neither_tables_nor_what_they_have_not_met(table):
    undo(table, undo(table, change(table, **HOMEBREW)))
    change(table, tables=[{"name": "Omens", "rows": ["A dead gull"]}])
    table.run("roll-table", table="Omens")
    table.keeper.edit(table.villain, spells=[{"name": "Call the Tide"}], gear=[{"name": "The Brannock Psalter"}])
    seen = all_that_is_seen(table, table.player)
    assert [word for word in SECRETS if word in seen] == []
    assert all(word in seen for word in ("Beekeeping", "Apiarist", "Elephant gun"))


def test_a_player_sees_a_tome_in_hand_and_a_spell_once_learned(table):
    change(table, **HOMEBREW)
    table.keeper.edit(table.hero, gear=[{"name": "the brannock psalter"}])
    seen = book(table, table.player)
    assert (names(seen["tomes"]), seen["tomes"][0]["spells"], seen["spells"]) == (["The Brannock Psalter"], [], [])
    table.keeper.edit(table.hero, spells=[{"name": "Call the Tide"}])
    assert names(book(table, table.player)["spells"]) == ["Call the Tide"]
    assert book(table, table.other)["spells"] == book(table, table.other)["tomes"] == []
    assert table.player.send("post", "campaigns/import/", exported(table, table.player)).status_code == 201


def test_a_table_is_one_die_with_a_side_for_each_row(table):
    change(table, tables=[{"name": "Weather", "rows": "1-3 Fog\n4-5 Rain\n6 A red sky"}])
    event = table.run("roll-table", table="weather", dice=[5])
    assert (event["result"]["text"], event["rolls"][0]["sides"], event["audience"]) == ("Rain", 6, "secret")
    assert table.run("roll-table", table="Weather", dice=[6], secret=False)["audience"] == "public"
    assert table.events(table.player)[-1]["result"]["text"] == "A red sky"


def test_tomes_follow_a_renamed_spell(table):
    change(table, **HOMEBREW)
    change(table, spells=[{"id": "call-the-tide", "name": "Summon the Sea"}])
    assert book(table)["tomes"][0]["spells"] == ["Summon the Sea"]


def test_an_undo_that_would_give_two_rows_one_name_is_refused(table):
    renamed = change(table, skills=[{"id": "climb", "name": "Scale"}])
    change(table, skills=[{"name": "Climb"}])
    assert "two skills called “Climb”" in table.keeper.undo(renamed).text
