"""A game session's title and "Previously", and what its recap says was found and who was met."""

import pytest

from tests.campaigns.exports import exported
from tests.cast import HIDDEN_NAME

pytestmark = pytest.mark.postgres

SECRETS = "The **bell** rang. %% is-a-ghoul %%\n\n> [!secret]\n> is-a-ghoul\n\n## Keeper's notes\n\nis-a-ghoul"


@pytest.fixture(params=["table", "chronicle"])
def either(request, db):
    return request.getfixturevalue(request.param)


def recap(table, person, session=1):
    return person.get(f"campaigns/{table.id}/sessions/{session}/")


def found(table, person, session=1):
    return [each["title"] for each in recap(table, person, session)["found"]]


def met(table, session=1):
    return [each["name"] for each in recap(table, table.player, session)["met"]]


def next_session(table):
    table.run("end-session")
    return table.run("start-session")


def entry(table, title):
    return table.run("write-entry", title=title)["result"]["entry"]


def show(table, npc, shown=True):
    table.keeper.edit(npc, shown=shown)
    return table.last


def test_everyone_reads_the_title_and_text_and_an_undo_takes_them_back(either):
    either.run("start-session"), next_session(either)
    written = either.run("edit-session", session=1, title="Low <tide>", previously="The **bell** rang.")
    page = either.player.page(f"/campaigns/{either.id}/sessions/1/")
    assert "Session 1: Low &lt;tide&gt;" in page
    assert "<strong>bell</strong>" in page
    assert "<textarea" not in page
    assert "Session 1: Low &lt;tide&gt;" in either.player.page(f"/campaigns/{either.id}/log/")
    assert recap(either, either.player, 2)["title"] == ""

    either.run("edit-session", session=1, title="")
    assert either.keeper.undo(either.last).status_code == 201
    assert recap(either, either.player)["title"] == "Low <tide>"
    assert either.keeper.undo(written).status_code == 201
    assert recap(either, either.player).items() >= {"title": "", "previously": ""}.items()


def test_a_session_that_is_yet_to_come_is_refused(table):
    answer = table.keeper.send("post", f"campaigns/{table.id}/actions/edit-session/", {"session": 2, "title": "Soon"})
    assert (answer.status_code, answer.json()) == (400, {"session": ["There is no game session 2 yet."]})
    assert table.player.browser.get(f"/campaigns/{table.id}/sessions/2/previously/").status_code == 404


def test_a_field_reports_another_keepers_change_and_its_saves_are_one_line(table):
    def save(was, value):
        return table.keeper.tap(f"/campaigns/{table.id}/sessions/1/", path="previously", was=was, value=value)

    answers = [save("", "A"), save("A", "A bell"), save("A", "A gull")]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    assert table.last["result"]["saves"] == 2
    assert recap(table, table.player)["previously"] == "A bell"


def test_a_start_opens_the_text_only_if_the_players_have_something_to_read(table):
    assert "previously" not in table.run("start-session")["result"]
    table.run("edit-session", session=1, previously="%% Not yet written. %%")
    assert "previously" not in next_session(table)["result"]
    table.run("edit-session", session=2, previously="The bell rang.")
    started = next_session(table)
    opens = f'data-handout="/campaigns/{table.id}/sessions/2/previously/"'
    assert started["result"]["previously"] == 2
    assert opens in table.player.page(f"/campaigns/{table.id}/log/")
    table.keeper.undo(started)
    assert opens not in table.player.page(f"/campaigns/{table.id}/log/")


def test_no_secret_passage_reaches_a_player(table):
    table.run("start-session"), table.run("edit-session", session=1, previously=SECRETS)
    table.keeper.undo(table.run("edit-session", session=1, previously=f"{SECRETS}!"))
    next_session(table)
    here = f"/campaigns/{table.id}/"
    fetched = [table.player.page(here + at) for at in ("", "log/", "sessions/1/", "sessions/1/previously/")]
    fetched += [table.keeper.page(here + at) for at in ("sessions/1/?as=ana", "sessions/1/previously/")]
    fetched += [table.player.send("get", here[1:] + at).getvalue().decode() for at in ("events/", "log.csv", "export/")]
    assert not [text for text in fetched if "is-a-ghoul" in text]
    assert "The **bell** rang." in fetched[-1]
    assert recap(table, table.player)["previously"] == "The **bell** rang."
    assert recap(table, table.keeper)["previously"] == SECRETS


def test_found_is_what_was_shared_with_the_reader_in_that_session(either):
    letter, map_, undone, withdrawn, deleted = (entry(either, title) for title in ("Letter", "Map", "U", "W", "D"))
    either.run("start-session")
    for each in map_, withdrawn, deleted:
        either.run("share-entry", entry=each, audience="all")
    either.run("share-entry", entry=letter, audience="chosen", readers=["ana"])
    either.keeper.undo(either.run("share-entry", entry=undone, audience="all"))
    either.run("share-entry", entry=withdrawn, audience="keepers"), either.run("delete-entry", entry=deleted)
    next_session(either)
    for each in letter, withdrawn:
        either.run("share-entry", entry=each, audience="all")

    assert found(either, either.keeper) == found(either, either.player) == ["Map", "Letter"]
    assert found(either, either.other) == ["Map"]
    assert found(either, either.other, 2) == ["Letter", "W"]
    either.run("share-entry", entry=map_, audience="keepers")
    assert found(either, either.keeper) == ["Letter"]
    either.run("share-entry", entry=letter, audience="chosen", readers=["dev"])
    assert found(either, either.player) == []


def test_met_is_who_was_first_shown_in_that_session(either):
    slip, undone, gone = (either.make(either.keeper, name, kind="npc") for name in ("Slip", "Undone", "Gone"))
    either.run("start-session")
    show(either, either.villain), show(either, gone), show(either, slip), show(either, slip, False)
    either.keeper.undo(show(either, undone))
    either.make(either.keeper, "Born shown", kind="npc", shown=True)
    next_session(either)
    show(either, either.villain, False), show(either, gone, False), show(either, slip), show(either, undone)
    assert met(either) == ["Born shown"]
    assert HIDDEN_NAME not in either.player.page(f"/campaigns/{either.id}/sessions/1/")

    show(either, either.villain)
    assert (met(either), met(either, 2)) == ([HIDDEN_NAME, "Born shown"], ["Slip", "Undone"])


def test_it_all_moves_with_the_campaign(table):
    table.run("share-entry", entry=entry(table, "Map"), audience="all"), show(table, table.villain)
    table.run("edit-session", session=1, title="Low tide", previously=SECRETS)
    moved = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))["id"]
    there = table.outsider.get(f"campaigns/{moved}/sessions/1/")
    assert (there["title"], there["previously"]) == ("Low tide", SECRETS)
    assert (there["found"][0]["title"], there["met"][0]["name"]) == ("Map", HIDDEN_NAME)


def test_an_export_with_one_session_twice_is_refused(table):
    table.run("edit-session", session=1, title="Low tide")
    export = exported(table, table.keeper)
    export["sessions"].append(export["sessions"][0] | {"id": 0})
    answer = table.outsider.send("post", "campaigns/import/", export)
    assert answer.status_code == 400
    assert "holds game session 1 twice" in answer.text
