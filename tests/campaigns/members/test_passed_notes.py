"""A note is between a keeper and one player."""

import json

import pytest

from tests.campaigns.exports import assert_survives_export, exported

WORDS = "your shadow is late"


def all_that_reaches(table, person):
    at = f"campaigns/{table.id}/"
    pages = [person.page(f"/{at}{page}") for page in ("", "log/", "actions/pass-note/", "sessions/1/")]
    pages.append(person.browser.get(f"/{at}log.csv").getvalue().decode())
    found = [person.get(f"{at}search/?q={word}") for word in ("shadow", "passed")]
    return json.dumps([table.events(person), exported(table, person), found, pages])


@pytest.mark.postgres
@pytest.mark.parametrize(("sender", "inputs"), [("keeper", {"to": "Ana "}), ("player", {}), ("player", {"to": "kim"})])
def test_only_its_two_people_learn_of_it(table, sender, inputs):
    before = table.events(table.other)
    note = table.does(getattr(table, sender), "pass-note", text=WORDS, **inputs)
    for person in table.keeper, table.player:
        assert table.events(person)[-1]["result"]["message"] == WORDS
        assert WORDS in person.page(f"/events/{note['id']}/note/")
        assert WORDS in person.page(f"/campaigns/{table.id}/actions/pass-note/")
        assert [hit["id"] for hit in person.get(f"campaigns/{table.id}/search/?q=shadow")["results"]] == [note["id"]]
    seen = all_that_reaches(table, table.other)
    assert WORDS not in seen and "A note is passed" not in seen
    assert table.other.browser.get(f"/events/{note['id']}/note/").status_code == 404
    assert table.other.send("get", f"events/{note['id']}/").status_code == 404
    assert_survives_export(table)
    assert table.keeper.undo(note).status_code == 201
    assert table.events(table.other) == before
    assert table.events(table.player)[-1]["action"] == "undo"


def test_an_undo_takes_the_words_back_and_a_redo_returns_them(chronicle):
    note = chronicle.run("pass-note", to="ana", text=WORDS)
    assert chronicle.player.undo(note).status_code == 403
    undo = chronicle.keeper.undo(note).json()
    assert WORDS not in all_that_reaches(chronicle, chronicle.player)
    chronicle.keeper.undo(undo)
    assert WORDS in chronicle.player.page(f"/events/{note['id']}/note/")


def test_a_player_takes_back_their_own(table):
    note = table.does(table.player, "pass-note", text=WORDS)
    assert table.player.undo(note).status_code == 201
    assert WORDS not in table.keeper.page(f"/campaigns/{table.id}/actions/pass-note/")


def test_it_stays_with_the_person_when_the_character_changes_hands(table):
    table.run("pass-note", to="ana", text=WORDS)
    table.keeper.edit(table.hero, player="dev")
    assert WORDS not in all_that_reaches(table, table.other)
    assert WORDS in all_that_reaches(table, table.player)


@pytest.mark.parametrize(
    ("sender", "inputs", "field"),
    [
        ("keeper", {"text": WORDS}, "to"),
        ("keeper", {"text": WORDS, "to": "zed"}, "to"),
        ("player", {"text": WORDS, "to": "dev"}, "to"),
        ("player", {"text": " "}, "text"),
        ("player", {"text": "x" * 2001}, "text"),
    ],
)
def test_what_is_refused(table, sender, inputs, field):
    answer = getattr(table, sender).send("post", f"campaigns/{table.id}/actions/pass-note/", inputs)
    assert (answer.status_code, list(answer.json())) == (400, [field])


def test_its_text_stays_text(table):
    note = table.run("pass-note", to="ana", text="<b>{name}</b>")
    for path in f"/events/{note['id']}/note/", f"/campaigns/{table.id}/":
        assert "&lt;b&gt;{name}&lt;/b&gt;" in table.player.page(path)
