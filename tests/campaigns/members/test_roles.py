"""Keepers who are made, step down and leave."""


def test_a_former_keeper_leaves_working_requests_and_keeps_no_rights(table):
    table.run("set-role", member="ana", role="keeper")
    table.player.act(table.friend, "san-check", loss="1/1", horror="Ghouls", ask=True)
    table.player.edit(table.hero, keeper_notes="Mine now")
    edit = table.last
    table.run("set-role", member="ana", role="player")
    assert table.player.undo(edit).status_code == 403
    table.other.ok("post", f"requests/{table.waiting(table.other)[0]['id']}/answer/")


def test_co_keepers_and_leaving(table):
    def role(person):
        return person.send("get", f"campaigns/{table.id}/").json().get("role")

    assert (
        table.keeper.send("post", f"campaigns/{table.id}/actions/remove-member/", {"member": "kim"}).status_code == 400
    )
    promotion = table.run("set-role", member="dev", role="keeper")
    table.does(table.other, "remove-member", member="kim")
    assert (role(table.keeper), table.other.undo(promotion).status_code) == (None, 400)
    assert table.keeper.send("post", f"invites/{table.code}/accept/").status_code == 404
    table.keeper.ok("post", f"invites/{table.other.ok('post', f'campaigns/{table.id}/invites/')['code']}/accept/")
    assert role(table.keeper) == "player"
