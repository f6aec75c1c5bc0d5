"""The rulebook's tomes and spells in play (S19a, T19a)."""

import json
import re

import pytest

from tests.campaigns.correcting import blockers, keep, made, overrule
from tests.campaigns.exports import assert_survives_export, exported
from tests.campaigns.rulebook.books import HOMEBREW, book, change, names, put, skill, toml, undo
from tests.cast import row, sanity

PSALTER, TIDE = "The Brannock Psalter", "Call the Tide"
READ = [1, 1, 1, 2]  # EDU, INT, the SAN check, and the 1D4 of a pass


@pytest.fixture
def table(table):
    psalter = HOMEBREW["tomes"][0] | {"spells": [TIDE, "Hush"]}
    change(table, spells=HOMEBREW["spells"], tomes=[psalter, {"name": "Unseen Hours", "mythos": 9}])
    table.keeper.act(table.hero, "hand-tome", tome=PSALTER)
    table.mythos_at_first = skill(table, "Cthulhu Mythos")["value"]
    return table


def gained(table):
    return skill(table, "Cthulhu Mythos")["value"] - table.mythos_at_first


def study(table, dice, tome=PSALTER, **more):
    return table.player.act(table.hero, "study", tome=tome, dice=dice, **more)


def costs(table, character=None):
    spells = table.keeper.sheet(character or table.hero)["spells"]
    return {spell["name"]: (spell["mp"], spell["pow"], spell["san"]) for spell in spells}


def psalter(table):
    return table.player.sheet(table.hero)["tomes"][0]


def downtime(table, weeks, dice=()):
    return table.run("downtime", weeks=weeks, care=[{"character": table.hero, "tome": PSALTER}], dice=list(dice))


@pytest.mark.parametrize(
    ("dice", "san", "mythos", "spells"),
    [(READ, 58, 5, 2), ([1, 1, 61, 4], 56, 5, 2), ([1, 95, 1, 2], 58, 5, 0), ([95], 60, 0, 0)],
)
def test_reading_takes_san_and_gives_mythos_and_understanding_teaches(table, dice, san, mythos, spells):
    result = table.player.act(table.hero, "study", tome=PSALTER, dice=dice, rest="roll")["result"]
    assert (sanity(table)["current"], gained(table), len(costs(table))) == (san, mythos, spells)
    assert (result["label"], result["roll"], psalter(table)["read"]) == ("EDU×5", dice[0], bool(mythos))


def test_a_second_reading_is_only_for_the_spells(table):
    study(table, [1, 95, 1, 2])
    study(table, [1], spell=TIDE)
    assert costs(table) == {TIDE: ("4", "0", "1D3")}
    change(table, spells=[{"id": "call-the-tide", "name": "Summon the Sea", "mp": "9"}])
    study(table, [1])
    assert costs(table) == {TIDE: ("4", "0", "1D3"), "Hush": ("?", "?", "?")}
    assert (sanity(table)["current"], gained(table)) == (58, 5)


def test_a_renamed_or_relisted_tome_is_the_same_one(table):
    table.keeper.edit(table.friend, gear=[{"name": PSALTER}])
    table.other.act(table.friend, "give", item=PSALTER, stash=True)
    renaming = change(table, tomes=[{"id": "the-brannock-psalter", "name": "Wet Hymns"}])
    assert names(table.player.sheet(table.hero)["gear"]) == names(book(table, table.other)["tomes"]) == ["Wet Hymns"]
    study(table, READ, "wet hymns")
    undo(table, renaming)
    study(table, [1])
    change(table, tomes=[{"name": PSALTER, "remove": True}])
    change(table, tomes=[{"name": "Wet Hymns", "mythos": 5}])
    study(table, [1], "Wet Hymns")
    assert gained(table) == 5


def test_an_undone_reading_can_be_made_again_but_not_redone_as_well(table):
    undoing = undo(table, study(table, READ))
    assert (gained(table), psalter(table)["read"], costs(table)) == (0, False, {})
    second = study(table, READ)
    assert blockers(keep(table, undoing)) == [second["id"]]
    made(table.keeper.undo(undoing, with_later=True))
    assert gained(table) == 5


@pytest.mark.parametrize("in_downtime", [False, True])
def test_a_failure_overruled_does_not_give_the_mythos_twice(table, in_downtime):
    failed = study(table, [95])
    later = downtime(table, 6, READ) if in_downtime else study(table, READ)
    assert blockers(overrule(table, failed, outcome="success", keep_later=True)) == [later["id"]]
    assert gained(table) == 5


def test_a_second_reading_cannot_stand_without_the_first(table):
    first, second = study(table, [1, 95, 1, 2]), study(table, [1])
    assert blockers(keep(table, first)) == [second["id"]]


def test_overruling_the_san_check_keeps_the_one_reading(table):
    made(overrule(table, study(table, READ), lost=0))
    assert (sanity(table)["current"], gained(table), psalter(table)["read"]) == (60, 5, True)


def test_weeks_carry_over_and_are_undone(table):
    first = downtime(table, 2)
    assert f"{PSALTER}: 2 of 6 weeks studied." in json.dumps(table.events(table.player))
    assert f'value="{PSALTER}" selected' in table.keeper.page(f"/campaigns/{table.id}/actions/downtime/")
    undo(table, first)
    assert psalter(table)["weeks_studied"] == 0
    downtime(table, 2), downtime(table, 3)
    assert (psalter(table)["weeks_studied"], gained(table)) == (5, 0)
    downtime(table, 20, READ)
    assert (psalter(table)["weeks_studied"], gained(table), sanity(table)["current"]) == (0, 5, 58)
    assert "Psalter" not in json.dumps(table.events(table.other))


def test_study_goes_on_after_something_falls_due(table):
    table.run("write-entry", title="The tide turns", due="2047-03-25 02:00")
    stopped = downtime(table, 6)
    assert psalter(table)["weeks_studied"] == 2
    change(table, tomes=[{"id": "the-brannock-psalter", "name": "Wet Hymns"}, {"name": PSALTER}])
    table.run("go-on", event=stopped["id"], dice=READ)
    assert gained(table) == 5


def test_a_player_learns_nothing_of_a_tome_that_they_have_not_met(table):
    table.keeper.edit(table.villain, gear=[{"name": "Unseen Hours"}])
    refusals = [table.player.tries(table.hero, "study", tome=it) for it in ("Unseen Hours", "tomes/unseen-hours", "No")]
    assert {(it.status_code, it.text) for it in refusals} == {(400, refusals[0].text)}
    assert table.other.tries(table.friend, "study", tome=PSALTER).text == refusals[0].text
    form = table.player.page(f"/characters/{table.hero}/actions/study/")
    assert "6 weeks of study. Reading it costs 1D4/1D8 SAN" in form
    assert not any(secret in form for secret in ("Unseen", TIDE, "Hush"))


def test_a_tome_is_given_on_and_its_reader_still_knows_of_it(table):
    study(table, READ)
    table.player.act(table.hero, "give", item=PSALTER, to=table.friend)
    assert [it["spells"] for who in (table.player, table.other) for it in book(table, who)["tomes"]] == [
        [TIDE, "Hush"],
        [],
    ]
    page = f"/campaigns/{table.id}/rulebook/?list=tomes"
    assert "Read by Father Michael · Carried by Candide Rotor" in table.keeper.page(page)
    assert "Read by" not in table.other.page(page)


def test_readings_weeks_and_unknown_costs_survive_an_export(table):
    study(table, READ)
    table.run("downtime", weeks=1, care=[{"character": table.friend, "tome": PSALTER}])
    assert_survives_export(table)
    assert "Unseen" not in json.dumps(exported(table, table.player))


def test_the_rulebook_has_the_terms(table):
    assert "has this tome's terms" in table.player.tries(table.hero, "study", tome=PSALTER, loss="0").text


def test_an_unknown_cost_asks_the_keeper_once(table):
    table.player.act(table.hero, "study", source="teacher", spell="Hush", dice=[1])
    mp = table.player.sheet(table.hero)["mp"]["current"]
    assert table.player.tries(table.hero, "cast-spell", spell="Hush", mp="0").status_code == 403
    free = {"spells": [{"name": "Hush", "mp": "0"}]}
    assert table.player.send("patch", f"characters/{table.hero}/", free).status_code == 403
    table.player.act(table.hero, "cast-spell", spell="hush")
    assert table.player.tries(table.hero, "cast-spell", spell="Hush").status_code == 409
    assert [request["waits_for"] for request in table.waiting(table.keeper)] == ["keeper"]
    assert "is unknown" in table.keeper.tries(table.hero, "cast-spell", spell="Hush").text
    form = f"/characters/{table.hero}/actions/cast-spell/?spell=Hush"
    assert ["Its cost in MP" in who.page(form) for who in (table.keeper, table.player)] == [True, False]
    table.keeper.act(table.hero, "cast-spell", spell="Hush", mp="3")
    assert (table.waiting(table.keeper), costs(table)) == ([], {"Hush": ("3", "0", "0")})
    table.player.act(table.hero, "cast-spell", spell="Hush")
    assert table.player.sheet(table.hero)["mp"]["current"] == mp - 6


def test_an_unknown_cost_is_looked_up_again_when_it_is_cast(table):
    study(table, READ)
    change(table, spells=[{"name": "Hush", "mp": "2"}])
    assert table.player.act(table.hero, "cast-spell", spell="Hush")["result"]["mp"] == 2


def test_imported_spells_take_their_costs_from_the_rulebook(table):
    figures = "STR 10 CON 10 SIZ 10 INT 10 POW 10 DEX 10 APP 10 EDU 10"
    text = f"Old Brannock\n{figures}\nSpells: call the tide, Hush, Still the Water (2 MP)."
    made = table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})["characters"][0]
    found = {name.lower(): cost for name, cost in costs(table, made["id"]).items()}
    assert found == {"call the tide": ("4", "0", "1D3"), "hush": ("?", "?", "?"), "still the water": ("2", "0", "0")}


def test_a_spell_written_in_by_hand_takes_the_rulebooks_cost(table):
    sheet = table.keeper.edit(table.hero, spells=[{"name": TIDE, "san": "1"}])
    assert [row(sheet, TIDE, "spells")[key] for key in ("mp", "san")] == ["4", "1"]


def test_a_tome_that_is_renamed_removed_and_listed_again_gives_no_more_mythos(table):
    study(table, READ)
    change(table, tomes=[{"id": "the-brannock-psalter", "name": "Wet Hymns"}])
    change(table, tomes=[{"name": "Wet Hymns", "remove": True}])
    change(table, tomes=[{"name": "Wet Hymns", "mythos": 5}])
    change(table, tomes=[{"id": "wet-hymns", "name": "Dry Hymns"}])
    table.player.act(table.hero, "study", tome="Dry Hymns", dice=[1], rest="roll")
    assert_survives_export(table)
    assert gained(table) == 5


def test_a_reading_is_undone_after_its_tome_is_renamed(table):
    reading = study(table, READ)
    table.keeper.act(table.friend, "study", tome=PSALTER, ask=True)
    change(table, tomes=[{"id": "the-brannock-psalter", "name": "Wet Hymns"}])
    undoing = undo(table, reading)
    assert (gained(table), psalter(table)["read"]) == (0, False)
    undo(table, undoing)
    assert (gained(table), psalter(table)["read"]) == (5, True)
    assert table.waiting(table.keeper)[0]["inputs"]["tome"] == "Wet Hymns"


def test_a_player_meets_nothing_by_writing_its_name(table):
    table.other.edit(table.friend, gear=[{"name": "Unseen Hours"}, {"name": "Rope"}], spells=[{"name": TIDE}])
    table.other.edit(table.friend, gear=[{"id": "rope", "name": PSALTER}])
    table.other.act(table.friend, "give", item=PSALTER, stash=True)
    table.make(table.other, "Another", gear=[{"name": PSALTER}], spells=[{"name": TIDE, "mp": "1"}])
    assert book(table, table.other)["spells"] == book(table, table.other)["tomes"] == []
    assert (costs(table, table.friend), table.other.sheet(table.friend)["tomes"]) == ({TIDE: ("?", "?", "?")}, [])
    assert_survives_export(table)

    table.keeper.act(table.friend, "hand-tome", tome="Unseen Hours")
    assert table.other.act(table.friend, "cast-spell", spell=TIDE)["result"]["mp"] == 4
    assert [names(book(table, table.other)[part]) for part in ("spells", "tomes")] == [[TIDE], ["Unseen Hours"]]
    assert [it["quantity"] for it in table.other.sheet(table.friend)["gear"]] == [1]


def test_a_spell_that_is_written_in_with_no_cost_asks_the_keeper(table):
    table.player.edit(table.hero, spells=[{"name": "Hush"}, {"name": "Ward"}, {"name": "Toll", "san": "1"}])
    table.player.edit(table.hero, spells=[{"name": "Ward", "mp": "2"}])
    assert costs(table) == {"Hush": ("?", "?", "?"), "Ward": ("2", "0", "0"), "Toll": ("0", "0", "1")}
    assert table.player.act(table.hero, "cast-spell", spell="Ward")["result"]["mp"] == 2
    table.player.act(table.hero, "cast-spell", spell="Hush")
    assert [request["inputs"] for request in table.waiting(table.keeper)] == [{"spell": "Hush"}]


def test_a_tome_and_a_spell_that_are_renamed_in_the_file_are_still_known(table):
    study(table, READ)
    text = toml(table).replace(f'name = "{PSALTER}"', 'name = "The Wet Book"')
    assert put(table, text.replace(f'name = "{TIDE}"', 'name = "Flood"')).status_code == 200
    assert row(book(table), "The Wet Book", "tomes")["spells"] == ["Flood", "Hush"]
    assert "The Wet Book" in names(table.keeper.sheet(table.hero)["gear"])
    study(table, [1], tome="The Wet Book")
    assert (gained(table), len(table.keeper.sheet(table.hero)["spells"])) == (5, 2)


def test_players_still_see_a_spell_that_was_renamed_after_they_learned_it(table):
    study(table, READ)
    change(table, spells=[{"id": "call-the-tide", "name": "Flood"}, {"name": "Unmet"}])
    seen = book(table, table.player)
    assert set(names(seen["spells"])) == {"Flood"}
    assert row(seen, PSALTER, "tomes")["spells"] == ["Flood", "Hush"]


def test_so_they_do_one_that_the_keeper_wrote_on_their_sheet(table):
    change(table, spells=[{"id": "call-the-tide", "name": "Flood"}])
    table.keeper.edit(table.hero, spells=[{"name": "Flood"}])
    change(table, spells=[{"id": "call-the-tide", "name": "Deluge"}])
    assert set(names(book(table, table.player)["spells"])) == {"Deluge"}


def test_a_casting_cannot_stand_without_the_study_that_taught_it(table):
    table.keeper.edit(table.hero, spells=[{"name": "Old Charm", "mp": "1"}])
    read = study(table, READ)
    table.player.act(table.hero, "cast-spell", spell="Old Charm")
    cast = table.player.act(table.hero, "cast-spell", spell=TIDE, dice=[1])
    assert blockers(keep(table, read)) == [cast["id"]]


def test_the_log_tells_the_roll_to_read_from_the_san_check(table):
    study(table, [1, 1, 99, 2])
    line = re.sub(r"<[^>]+>", "", table.player.page(f"/campaigns/{table.id}/log/"))
    assert re.search(r"needed \d+\s+· SAN check failed", line)


def test_secret_passages_in_the_notes_of_a_tome_or_a_spell_stay_with_the_keeper(table):
    notes = "It smells of salt.\n\n> [!secret]\n> Zebulon forged it.\n\nDamp. %% Zebulon lives %%"
    change(table, tomes=[{"name": PSALTER, "notes": notes}], spells=[{"name": TIDE, "notes": notes}])
    study(table, READ)
    table.keeper.edit(table.friend, spells=[{"name": TIDE}])
    for seen in (
        toml(table, table.player),
        json.dumps(book(table, table.player)),
        json.dumps(exported(table, table.player)),
        json.dumps(table.player.sheet(table.hero)),
        json.dumps(table.other.sheet(table.friend)),
        table.player.page(f"/campaigns/{table.id}/rulebook/?list=tomes"),
        table.player.page(f"/campaigns/{table.id}/rulebook/?list=spells"),
    ):
        assert ("It smells of salt." in seen, "Zebulon" in seen) == (True, False)
    change(table, skills=[{"name": "Climb", "default": 50}])
    assert row(book(table), TIDE, "spells")["notes"] == notes


@pytest.mark.parametrize(("part", "field"), [("weapons", "notes"), ("occupations", "about")])
def test_so_do_those_of_a_weapon_or_an_occupation(table, part, field):
    change(table, **{part: [{"name": "Whaler", field: "Old."}]})
    change(table, **{part: [{"name": "Whaler", field: "Salty. %% Zebulon %%"}]})
    table.player.edit(table.hero, weapons=[{"name": "Whaler"}])
    for seen in (
        toml(table, table.player),
        json.dumps(exported(table, table.player)),  # with their sheet and the log
        table.player.page(f"/campaigns/{table.id}/rulebook/?list={part}"),
    ):
        assert ("Salty." in seen, "Zebulon" in seen) == (True, False)
    assert row(book(table), "Whaler", part)[field] == "Salty. %% Zebulon %%"
