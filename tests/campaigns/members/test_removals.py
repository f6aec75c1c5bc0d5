"""What a keeper takes away stays away: a seat at the table, a role, a deleted entry."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import JournalEntry
from endtimes.accounts.models import Token
from tests.campaigns.exports import exported
from tests.cast import Person

pytestmark = pytest.mark.postgres


def test_removing_someone_revokes_the_open_invitations(table):
    invites = f"campaigns/{table.id}/invites/"
    removal = table.run("remove-member", member="ana")
    assert table.keeper.get(invites)["results"] == []
    assert Person("anna").send("post", f"invites/{table.code}/accept/").status_code == 404
    assert table.outsider.browser.get(f"/join/{table.code}/").status_code == 404
    assert "Make an invitation" in table.keeper.page(f"/campaigns/{table.id}/people/")
    table.outsider.ok("post", f"invites/{table.keeper.ok('post', invites)['code']}/accept/")
    table.keeper.undo(removal)
    assert len(table.keeper.get(invites)["results"]) == 2


def test_a_token_that_only_reads_gets_no_invitation_code(table):
    path, token = f"campaigns/{table.id}/invites/", Token.issue(table.keeper.user, "reader", can_write=False)
    [listed] = table.keeper.send("get", path, Authorization=f"Bearer {token}").json()["results"]
    assert listed.keys() == {"id", "expires"}
    assert table.keeper.get(path)["results"][0]["code"] == table.code


@pytest.mark.parametrize("how", ["delete", "undo"])
def test_a_player_cannot_restore_what_a_keeper_deleted(table, how):
    ana, written = table.player, table.does(table.player, "write-entry", title="Rude")
    entry = written["result"]["entry"]
    if how == "undo":
        last = table.keeper.undo(written).json()
        earlier = []
    else:
        earlier = [table.does(ana, slug, entry=entry) for slug in ("delete-entry", "restore-entry")]
        last = table.run("delete-entry", entry=entry)
    assert "Restore" not in ana.page(f"/campaigns/{table.id}/journal/").partition("<aside")[0]
    assert ana.send("post", f"campaigns/{table.id}/actions/restore-entry/", {"entry": entry}).status_code == 403
    for event in written, *earlier, last:
        for manner in {}, {"with_later": True}, {"keep_later": True}:
            assert ana.undo(event, **manner).status_code >= 400
    assert ana.send("get", f"journal/{entry}/").status_code == 404
    table.run("restore-entry", entry=entry)


def test_a_former_keeper_is_out_of_her_private_events(table):
    table.run("set-role", member="dev", role="keeper")
    seq = table.seq
    table.other.act(table.hero, "skill-check", skill="Climb", private=True)
    entry = table.does(table.other, "write-entry", title="The truth")["result"]["entry"]
    table.does(table.other, "share-entry", entry=entry, audience="chosen", readers=["ana"])
    table.run("set-role", member="dev", role="player")
    assert [event["action"] for event in table.events(table.other, seq)] == ["set-role"]


def test_what_was_written_as_keeper_stays_with_the_keepers(table):
    def titles():
        return [entry["title"] for entry in dev.get(f"campaigns/{table.id}/journal/")["results"]]

    dev = table.other
    table.does(dev, "write-entry", title="Diary")
    table.run("set-role", member="dev", role="keeper")
    plot = table.does(dev, "write-entry", title="The plot")["result"]["entry"]
    demotion = table.run("set-role", member="dev", role="player")
    assert titles() == ["Diary"] and "The plot" not in str(exported(table, dev))
    table.run("share-entry", entry=plot, audience="all")
    assert titles() == ["Diary", "The plot"]
    edit = f"campaigns/{table.id}/actions/edit-entry/", {"entry": plot, "text": "Mine"}
    assert dev.send("post", *edit).status_code == 403
    table.keeper.undo(demotion)
    dev.ok("post", *edit)


@pytest.mark.parametrize(("member", "place"), [("ana", "/campaigns/{}/people/"), ("kim", "/")])
def test_a_removal_leads_to_the_next_invitation(table, member, place):
    table.run("set-role", member="dev", role="keeper")
    answer = table.keeper.tap(f"/campaigns/{table.id}/actions/remove-member/", member=member)
    assert answer["HX-Redirect"] == place.format(table.id)


def test_the_migration_finds_the_entries_that_keepers_wrote(table):
    for person in table.keeper, table.player:
        table.does(person, "write-entry", title=person.user.username)
    JournalEntry.objects.update(by_keeper=False)
    name = "campaigns", "0005_entries_by_keepers"
    loader = MigrationLoader(None)
    loader.get_migration(*name).operations[-1].code(loader.project_state(name).apps, connection.schema_editor())
    assert dict(JournalEntry.objects.values_list("title", "by_keeper")) == {"kim": True, "ana": False}


def test_a_former_keeper_cannot_undo_what_she_did_as_keeper(table):
    entry = table.does(table.player, "write-entry", title="Rude")["result"]["entry"]
    table.run("set-role", member="dev", role="keeper")
    deletion = table.does(table.other, "delete-entry", entry=entry)
    table.run("set-role", member="dev", role="player")
    assert table.other.undo(deletion).status_code == 403


def test_a_former_keepers_retry_gets_no_invitation_code(table):
    table.run("set-role", member="dev", role="keeper")
    assert table.other.send("post", f"campaigns/{table.id}/invites/", Idempotency_Key="a").status_code == 201
    table.run("set-role", member="dev", role="player")
    assert table.other.send("post", f"campaigns/{table.id}/invites/", Idempotency_Key="a").status_code == 403


def test_undoing_an_arrival_revokes_them_too_until_it_is_redone(table):
    accept = "post", f"invites/{table.code}/accept/"
    table.outsider.ok(*accept)
    undo = table.keeper.undo(table.last).json()
    assert table.outsider.send(*accept).status_code == 404
    table.keeper.undo(undo)
    assert table.outsider.get(f"campaigns/{table.id}/")["role"] == "player"
    Person("anna").ok(*accept)


def test_redoing_a_removal_revokes_those_made_since(table):
    undo = table.keeper.undo(table.run("remove-member", member="ana")).json()
    code = table.keeper.ok("post", f"campaigns/{table.id}/invites/")["code"]
    assert table.keeper.undo(undo).status_code == 201
    assert table.player.send("post", f"invites/{code}/accept/").status_code == 404
