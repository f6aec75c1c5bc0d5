"""Giving a clue, passing it on, and the notes on it."""

import json

import pytest

from tests.campaigns.exports import assert_survives_export, exported

pytestmark = pytest.mark.postgres


def write(table, title, kind="clue", **more):
    return table.run("write-entry", title=title, kind=kind, **more)["result"]["entry"]


def give(table, entry, *readers, **more):
    return table.run("share-entry", entry=entry, audience="chosen", readers=readers, **more)


def tries(table, person, slug, **inputs):
    return person.send("post", f"campaigns/{table.id}/actions/{slug}/", inputs).status_code


def reads(person, entry):
    return person.send("get", f"journal/{entry}/").status_code == 200


def finds(table, entry):
    found = table.keeper.get(f"journal/{entry}/")["found"]
    return [(each["reader"], each["clock"][11:16], each["shown_by"]) for each in found]


@pytest.fixture
def table(table):
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "2047-03-14 20:00"})
    return table


def test_a_second_finder_does_not_take_it_from_the_first(table):
    clue = write(table, "Keycard")
    first = give(table, clue, "ana")
    table.run("advance-clock", minutes=30)
    second = give(table, clue, "dev")
    assert finds(table, clue) == [("ana", "20:00", None), ("dev", "20:30", None)]
    assert table.events(table.player, second["seq"] - 1) == []
    assert_survives_export(table)

    undo = table.keeper.undo(first, keep_later=True).json()
    assert (reads(table.player, clue), reads(table.other, clue)) == (False, True)
    assert table.keeper.undo(undo).status_code == 201
    assert finds(table, clue) == [("ana", "20:00", None), ("dev", "20:30", None)]
    give(table, clue, "ana", only=True)
    assert (finds(table, clue), reads(table.other, clue)) == ([("ana", "20:00", None)], False)


@pytest.mark.parametrize("to", [{"audience": "chosen", "readers": ["ana"]}, {"audience": "all"}])
@pytest.mark.parametrize(("undone", "found_at"), [(0, "20:30"), (1, "20:00")])
def test_what_is_given_twice_stays_until_both_gifts_are_undone(table, to, undone, found_at):
    clue = write(table, "Keycard")
    gifts = [table.run("share-entry", entry=clue, **to)]
    table.run("advance-clock", minutes=30)
    gifts.append(table.run("share-entry", entry=clue, **to))
    assert [time for _, time, _ in finds(table, clue)] == ["20:00"]
    assert_survives_export(table)

    assert table.keeper.undo(gifts.pop(undone)).status_code == 201
    assert reads(table.player, clue) and [time for _, time, _ in finds(table, clue)] == [found_at]
    undo = table.keeper.undo(gifts.pop()).json()
    assert not reads(table.player, clue)
    assert table.keeper.undo(undo).status_code == 201
    assert reads(table.player, clue)


def test_a_finder_keeps_a_clue_when_showing_it_to_everyone_is_undone(table):
    clue = write(table, "Keycard")
    to_all = table.run("share-entry", entry=clue, audience="all")
    give(table, clue, "ana")
    assert table.keeper.undo(to_all).status_code == 201
    assert (reads(table.player, clue), reads(table.other, clue)) == (True, False)


@pytest.mark.parametrize("to", [{"audience": "chosen", "readers": ["ana"]}, {"audience": "all"}])
def test_a_clue_that_is_given_again_is_not_found_again_in_a_later_recap(table, to):
    clue = write(table, "Keycard")
    table.run("share-entry", entry=clue, **to)
    table.run("end-session")
    give(table, clue, "ana")
    for reader in table.keeper, table.player:
        recaps = (reader.get(f"campaigns/{table.id}/sessions/{number}/") for number in (1, 2))
        assert [len(recap["found"]) for recap in recaps] == [1, 0]


def test_a_reader_who_was_given_it_again_keeps_their_first_date_when_the_rest_lose_it(table):
    clue = write(table, "Keycard")
    table.run("share-entry", entry=clue, audience="all")
    table.run("advance-clock", minutes=30)
    give(table, clue, "ana")
    table.run("share-entry", entry=clue, audience="chosen", readers=["ana"], only=True)
    assert finds(table, clue) == [("ana", "20:00", None)]


def test_its_finder_may_show_it_and_do_nothing_else(table):
    clue, letter = write(table, "Keycard", text="Wet. %%Marrow's%%"), write(table, "Letter", "handout")
    give(table, clue, "ana"), give(table, letter, "ana")
    assert "Show the others" in table.player.page(f"/journal/{clue}/handout/")
    assert tries(table, table.other, "share-entry", entry=clue, audience="all") == 400
    for slug, inputs in [
        ("share-entry", {"entry": letter, "audience": "all"}),
        ("share-entry", {"entry": clue, "audience": "keepers"}),
        ("share-entry", {"entry": clue, "audience": "chosen", "readers": ["dev"], "only": True}),
        ("edit-entry", {"entry": clue, "text": "Dry"}),
        ("delete-entry", {"entry": clue}),
    ]:
        assert tries(table, table.player, slug, **inputs) == 403
    table.run("advance-clock", minutes=5)
    table.does(table.player, "share-entry", entry=clue, audience="chosen", readers=["dev"])
    assert tries(table, table.other, "share-entry", entry=clue, audience="all") == 403
    table.does(table.player, "share-entry", entry=clue, audience="all")
    assert finds(table, clue) == [("ana", "20:00", None), ("dev", "20:05", "ana"), (None, "20:05", "ana")]
    seen = [table.player.get(f"journal/{clue}/"), table.events(table.player), exported(table, table.player)]
    assert "Marrow" not in json.dumps(seen) + table.player.page(f"/journal/{clue}/")


def test_the_keeper_alone_sees_the_ways_to_a_place_or_a_person(table):
    ferry = write(table, "Ferry", "place", aliases=["Boat"])
    shoe = write(table, "Shoe", text="%%[[Ferry]], the [[Boat]]%%")
    ticket = write(table, "Ticket", text="[[Ferry]] and [[Nyarlathotep]]")
    write(table, "Musing", "note", text="[[Ferry]]")
    table.run("delete-entry", entry=write(table, "Oar", text="[[Ferry]]"))
    table.run("share-entry", entry=ferry, audience="all")
    table.does(table.other, "write-entry", title="A hunch", kind="clue", text="[[Ferry]]")

    def ways():
        clues = table.keeper.get(f"journal/{ferry}/")["clues"]
        return [(each["id"], bool(each["found"]), each["leads"][0]["last_way"]) for each in clues]

    assert ways() == [(shoe, False, False), (ticket, False, False)]
    assert "1 of 1 still unfound" in table.keeper.page(f"/characters/{table.villain}/")
    assert [each["id"] for each in table.keeper.get(f"characters/{table.villain}/clues/")["results"]] == [ticket]
    give(table, ticket, "ana")
    assert ways() == [(shoe, False, True), (ticket, True, False)]
    page = table.keeper.page(f"/journal/{ferry}/")
    assert "1 of 2 still unfound" in page and "the last way to Ferry" in page
    seen = table.player.page(f"/journal/{ferry}/") + json.dumps(table.player.get(f"journal/{ferry}/"))
    assert [word for word in ("unfound", "Shoe", "last_way") if word in seen] == []


def test_notes_are_signed_and_seen_by_its_readers(table):
    clue = write(table, "Keycard")
    assert tries(table, table.player, "add-note", entry=clue, text="Hm") == 400
    table.run("share-entry", entry=clue, audience="all")
    added = table.does(table.player, "add-note", entry=clue, text="**Same** <kbd>pencil</kbd>")
    table.run("add-note", entry=clue, text="Ask [[Nyarlathotep|him]]. %%Lies%%")
    note = added["result"]["note"]
    seen = table.other.get(f"journal/{clue}/")["notes"]
    assert [(it["author"], it["text"].strip()) for it in seen] == [
        ("ana", "**Same** <kbd>pencil</kbd>"),
        ("kim", "Ask him."),
    ]
    page = table.other.page(f"/journal/{clue}/")
    assert "<strong>Same</strong> &lt;kbd&gt;" in page
    assert "Lies" not in page + json.dumps(exported(table, table.other))
    assert tries(table, table.other, "edit-note", entry=clue, note=note, text="No") == 403
    assert tries(table, table.other, "remove-note", entry=clue, note=note) == 403
    assert "**Same**" in table.player.page(f"/campaigns/{table.id}/actions/edit-note/?entry={clue}&note={note}")
    assert table.player.undo(added).status_code == 201
    assert [it["author"] for it in table.other.get(f"journal/{clue}/")["notes"]] == ["kim"]
