import pytest

from campaigns.models import Change
from campaigns.visibility import allow_lists
from rules.core.sheet import Sheet
from tests.campaigns.exports import exported
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, Person, row

pytestmark = pytest.mark.postgres

KEEPERS_ONLY = {"keeper_notes", "wants", "san_loss", "secret_ticks", "secret_effects"}
GLIMPSE = {"id", "campaign", "name", "kind", "player", "portrait", "description"}


def latest(table, person):
    found = table.events(person, table.seq - 1)
    return found[0] if found else None


def test_who_sees_what_of_a_player_character(table):
    assert (
        table.keeper.sheet(table.hero).items() >= {"keeper_notes": KEEPERS_NOTE, "private_notes": PRIVATE_NOTE}.items()
    )
    assert table.keeper.sheet(table.hero).keys() - table.player.sheet(table.hero).keys() == KEEPERS_ONLY | {
        "tags",
        "former_player",
    }
    assert table.other.sheet(table.hero).keys() == GLIMPSE | {"status", "free"}
    own = table.player.edit(table.hero, shared=True)
    assert own.keys() - table.other.sheet(table.hero).keys() == {"private_notes", "budget", "afflictions"}
    assert "hx-post" not in table.other.page(f"/characters/{table.hero}/").partition("<aside")[0]


def test_an_npc_is_nothing_until_shown_and_its_own_when_handed_over(table):
    for path in "", "edit/", "actions/roll/":
        assert table.player.browser.get(f"/characters/{table.villain}/{path}").status_code == 404
    assert (
        table.player.send("get", f"characters/{table.villain}/").json()
        == table.player.send("get", "characters/999/").json()
    )
    table.keeper.edit(table.villain, description="A secret, since removed")
    table.keeper.edit(table.villain, description="", shown=True, shared=True)
    assert table.player.sheet(table.villain).keys() == GLIMPSE
    table.keeper.edit(table.villain, player="ana")
    assert row(table.player.sheet(table.villain), "Sneak")["value"] == 87
    assert "since removed" not in str(table.events(table.player))


def test_others_see_the_die_the_outcome_the_loss_and_the_state(table):
    table.keeper.act(table.hero, "san-check", loss="1/1D6", dice=[73, 4], cause=HIDDEN_NAME)
    theirs, own = latest(table, table.other), latest(table, table.player)
    assert theirs["result"] == {"label": "SAN check", "roll": 73, "passed": False, "lost": 4, "state": "imbalance"}
    assert ([roll["value"] for roll in theirs["rolls"]], theirs["steps"], theirs["changes"]) == ([73], [], [])
    assert "73 is over SAN 60: failed." in own["steps"]
    assert HIDDEN_NAME not in str(own)


def test_a_hidden_npcs_roll_has_no_name_and_no_numbers_even_once_it_is_shown(table):
    event = table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[30])
    table.keeper.edit(table.villain, shown=True)
    [seen] = table.events(table.player, event["seq"] - 1)
    assert seen["characters"] == [
        {"id": None, "name": "Someone", "result": {"roll": 30, "outcome": "success"}, "replaced": False}
    ]
    assert "Sneak" not in str(seen)


def test_a_private_roll_and_an_edit_are_for_the_player_and_the_keeper(table):
    table.player.act(table.hero, "skill-check", skill="Climb", private=True)
    assert latest(table, table.player)["steps"] and latest(table, table.other) is None
    table.keeper.edit(table.hero, age=58)
    assert latest(table, table.player)["steps"] == ["Age: 58"] and latest(table, table.other) is None


def test_a_keepers_note_leaves_no_trace(table):
    etag = table.player.send("get", f"characters/{table.hero}/")["ETag"]
    table.keeper.edit(table.hero, keeper_notes="more")
    assert latest(table, table.player) is None
    assert table.player.send("get", f"characters/{table.hero}/")["ETag"] == etag
    table.keeper.edit(table.hero, keeper_notes="still more", age=58)
    assert [change["path"] for change in latest(table, table.player)["changes"]] == ["age"]


def test_psychology_is_secret_until_revealed_and_its_tick_waits(table):
    before = table.player.sheet(table.hero)
    answer = table.player.act(table.hero, "skill-check", skill="psychology", dice=[5])
    assert (answer["rolls"], answer["result"], answer["steps"], answer["changes"]) == ([], {}, [], [])
    assert latest(table, table.player) is None
    assert table.player.sheet(table.hero) == before
    table.run("reveal", event=answer["id"])
    assert table.events(table.player, answer["seq"] - 1)[0]["result"]["outcome"] == "critical"
    assert table.player.act(table.hero, "skill-check", skill="Psychology", secret=False)["steps"]


def test_a_secret_san_check_shows_its_effect_without_its_cause(table):
    event = table.keeper.act(table.hero, "san-check", loss="0/3", dice=[73], secret=True)
    assert table.player.sheet(table.hero)["sanity"].items() >= {"current": 57, "state": "imbalance"}.items()
    assert table.player.undo(event).status_code == 404
    table.keeper.undo(event)
    assert table.events(table.player, event["seq"] - 1) == []


def test_a_blocked_undo_does_not_name_a_secret_event(table):
    edit = table.player.act(table.hero, "adjust", vital="san", by=-1)
    table.keeper.act(table.hero, "san-check", loss="1/1", secret=True)
    assert table.player.undo(edit).json()["blocked_by"] == []
    assert table.player.undo(edit, with_later=True).status_code == 403


def test_a_new_player_cannot_read_notes_that_the_last_one_erased(table):
    table.player.edit(table.hero, private_notes="")
    table.keeper.edit(table.hero, player="dev")
    assert PRIVATE_NOTE not in str(table.events(table.other))


def test_a_name_reaches_its_own_member_and_not_one_much_like_it(table):
    first, second = Person("Mary Ann"), Person("Mary-Ann")
    for person in first, second:
        person.ok("post", f"invites/{table.code}/accept/")
    table.keeper.edit(table.hero, player="mary-ann")
    assert ["private_notes" in person.sheet(table.hero) for person in (first, second)] == [False, True]


def test_what_a_keeper_imports_with_private_notes_is_not_free_to_take(table):
    text = table.keeper.send("get", f"characters/{table.hero}/export/").text
    [copy] = table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})["characters"]
    assert table.other.tries(copy["id"], "claim").status_code == 403


def test_each_field_of_a_sheet_is_listed_or_meant_to_be_hidden():
    assert set(Sheet.__struct_fields__) ^ allow_lists.OWN == KEEPERS_ONLY


def test_a_field_that_nobody_has_listed_is_hidden(table, monkeypatch):
    for level in "FIGURES", "OWN":
        monkeypatch.setattr(allow_lists, level, getattr(allow_lists, level) - {"home"})
    table.keeper.edit(table.hero, home="Innsmouth", shared=True)
    for person in table.keeper, table.player, table.other:
        assert ("Innsmouth" in str(exported(table, person)["characters"])) == (person is table.keeper)


def test_a_change_that_nobody_has_listed_is_hidden(table):
    roll = table.player.act(table.hero, "roll", formula="1D6")
    for kind, record in ("tome", 1), ("character", table.hero), ("campaign", table.id):
        Change.objects.create(event_id=roll["id"], kind=kind, record=record, path="omens/first", after="Innsmouth")
    assert [len(latest(table, person)["changes"]) for person in (table.keeper, table.player)] == [3, 0]
    assert "Innsmouth" not in str(exported(table, table.player))
