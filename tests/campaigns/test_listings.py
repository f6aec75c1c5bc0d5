"""REST's list of characters reuses what it wrote, and the roster skims each sheet. Neither must ever show."""

import csv

import pytest
from msgspec.structs import replace

from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Skill
from sheets.models import Character

pytestmark = pytest.mark.postgres


def listed(table, person):
    return person.get(f"characters/?campaign={table.id}")["results"]


def roster(table, person):
    text = person.send("get", f"campaigns/{table.id}/roster.csv").getvalue().decode("utf-8-sig")
    return {row["Name"]: row for row in csv.DictReader(text.splitlines())}


def as_they_are_now(table):
    """Checks each person's lists against the characters fetched one by one, and gives the keeper's."""
    for person in table.player, table.other, table.keeper:
        characters, rows = listed(table, person), roster(table, person)
        assert characters == [person.sheet(each["id"]) for each in characters]
        assert {name: (row["Player"], row["MP"], row["SAN"]) for name, row in rows.items()} == {
            each["name"]: (
                each["player"] or "",
                str(each["mp"]["current"]) if "mp" in each else "",
                str(each["sanity"]["current"]) if "sanity" in each else "",
            )
            for each in characters
        }
    return characters


CHANGES = {
    "an edit": lambda t: t.player.edit(t.hero, name="Brother Michael"),
    "an undo": lambda t: t.keeper.undo(t.last),
    "the clock": lambda t: t.run("advance-clock", minutes=600),
    "the rulebook": lambda t: t.keeper.ok(
        "patch", f"campaigns/{t.id}/rulebook/", {"thresholds": {"indefinite_divisor": 2}}
    ),
    "an option": lambda t: t.configure(sanity="classic"),
    "showing an NPC": lambda t: t.keeper.edit(t.villain, shown=True),
    "sharing a sheet": lambda t: t.player.edit(t.hero, shared=not t.player.sheet(t.hero)["shared"]),
    "a member's name": lambda t: t.other.user.memberships.update(name="Someone else"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once(table, change):
    table.keeper.act(table.hero, "adjust", vital="mp", by=-5)
    before = as_they_are_now(table)
    CHANGES[change](table)
    assert as_they_are_now(table) != before


@pytest.mark.parametrize("id", ["cthulhu-mythos", "cthulhu-mythos-2"])
def test_mythos_caps_classic_san_on_the_roster_under_any_id(table, id):
    table.configure(sanity="classic")
    character = Character.objects.get(pk=table.hero)
    sheet, skills = character.sheet, {"cthulhu-mythos": Skill("Folklore", 5), id: Skill("Cthulhu Mythos", 70)}
    character.store(replace(sheet, skills=skills, sanity=replace(sheet.sanity, current=60)))
    assert roster(table, table.keeper)[sheet.name]["SAN"] == "29"


def test_the_roster_leaves_out_figures_that_are_not_in_play(table):
    name = table.keeper.sheet(table.hero)["name"]
    assert all(roster(table, table.keeper)[name][column] for column in ("SAN score", "Order", "Disorder"))
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": None})
    row = roster(table, table.keeper)[name]
    assert [row[column] for column in ("SAN", "SAN score", "Order", "Disorder", "State")] == [""] * 5


def test_a_keeper_who_steps_down_sees_no_more_than_a_player(table):
    table.keeper.edit(table.hero, keeper_notes="He is the traitor.")
    table.player.user.memberships.update(is_keeper=True)
    assert "traitor" in str(listed(table, table.player))
    table.player.user.memberships.update(is_keeper=False)
    assert "traitor" not in str(listed(table, table.player))


def test_only_a_character_that_has_changed_is_written_again(table, monkeypatch):
    listed(table, table.keeper)
    table.player.edit(table.hero, age=71)
    table.run("advance-clock", minutes=600)
    written, character = [], Viewer.character
    monkeypatch.setattr(Viewer, "character", lambda viewer, seat: written.append(seat.pk) or character(viewer, seat))
    listed(table, table.keeper)
    assert set(written) <= {table.hero}


TIMED = {
    "a passing state": lambda t: t.keeper.act(t.hero, "san-check", loss="0/0", dice=[90]),
    "the hour's losses": lambda t: t.keeper.act(t.hero, "san-check", loss="1/1", dice=[90]),
    "a disorder": lambda t: t.keeper.act(t.hero, "san-check", loss="30/30", dice=[90], rest="roll"),
}


@pytest.mark.parametrize("timed", TIMED)
def test_what_runs_out_is_gone_from_the_next_list(table, timed):
    TIMED[timed](table)
    before = as_they_are_now(table)
    table.run("end-scene")
    as_they_are_now(table)
    table.run("downtime", weeks=52)
    assert as_they_are_now(table) != before


@pytest.mark.parametrize("game", ["table", "chronicle"])
def test_a_sheet_that_is_not_timed_is_written_without_the_time(request, game):
    """Any sum or comparison with None raises, so this fails if a figure comes to depend on the clock unnoticed."""
    table = request.getfixturevalue(game)
    viewer = Viewer.of(table.keeper.user, pk=table.id)
    seat = viewer.seat(table.hero)
    usual = viewer.character(seat)
    viewer.campaign.world = replace(viewer.campaign.world, now=None, scene=None)
    assert not seat.sheet.is_timed
    assert viewer.character(seat) == usual
