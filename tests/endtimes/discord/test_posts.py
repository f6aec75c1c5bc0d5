"""What is in the channel."""

import pytest

from campaigns.actions import ACTIONS
from rules.percentile.ruleset import PERCENTILE
from tests.campaigns.moves import Move
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, Chronicle, Table, png

pytestmark = pytest.mark.postgres


def spot(table, die, **more):
    return table.player.act(table.hero, "skill-check", skill="Spot Hidden", dice=[die], **more)


def free(table, die, **more):
    return table.run("roll", formula="1D100", dice=[die], **more)


def write(table, text="Come at once.", title="A letter"):
    return table.run("write-entry", title=title, text=text)["result"]["entry"]


def undo(table, event):
    return table.keeper.ok("post", f"events/{event['id']}/undo/")


def test_posting_starts_when_the_address_is_set_and_keeps_the_order(table, unconnected):
    free(table, 11)
    unconnected.connect(table, "?thread_id=77")
    assert unconnected.flush() == unconnected.calls == []
    spot(table, 23)
    free(table, 42)
    first, second = unconnected.flush()
    assert first.startswith("**Father Michael** · Spot Hidden · Rolled 23 · Success")
    assert "55" not in first
    assert "42" in second
    for call in unconnected.calls:
        assert call.query == "wait=true&thread_id=77"
        assert (call.payload["allowed_mentions"], call.payload["flags"]) == ({"parse": []}, 4)
    assert unconnected.flush() == [first, second]


def test_a_chronicles_pool(chronicle, unconnected):
    unconnected.connect(chronicle)
    chronicle.player.act(chronicle.hero, "pool-roll", pool=3, difficulty=6, dice=[7, 2, 9])
    [post] = unconnected.flush()
    assert "Success" in post
    assert "7 2 9" in post


def test_only_what_an_onlooker_sees(table, hook):
    spot(table, 23, private=True)
    secret = free(table, 42, secret=True)
    table.keeper.edit(table.hero, description="Tall.")
    table.run("share-entry", entry=write(table), audience="chosen", readers=["ana"])
    table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[31], secret=False)
    [post] = hook.flush()
    assert "Someone" in post
    assert not any(word in post for word in (HIDDEN_NAME, "87"))
    reveal = table.run("reveal", event=secret["id"])
    assert "42" in hook.flush()[1]
    undo(table, reveal)
    assert hook.flush() == [post]


def test_an_npc_that_is_hidden_again_loses_its_name(table, hook):
    table.keeper.edit(table.villain, shown=True)
    table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[31], secret=False)
    assert HIDDEN_NAME in hook.flush()[0]
    table.keeper.edit(table.villain, shown=False)
    assert HIDDEN_NAME not in hook.flush()[0]


def test_a_break(table, hook):
    table.keeper.act(table.hero, "san-check", loss="0/20", dice=[99], rest="roll")
    [post] = hook.flush()
    assert "loses 20 SAN" in post
    assert table.player.sheet(table.hero)["sanity"]["state"] in post.lower()


def test_undo_and_redo(table, hook):
    roll = spot(table, 23)
    posted = hook.flush()
    undone = undo(table, roll)
    assert hook.flush() == []
    undo(table, undone)
    assert hook.flush() == posted
    undo(table, free(table, 42))
    assert hook.flush() == posted
    assert hook.methods == ["POST", "DELETE", "POST"]


def test_an_overrule_and_its_undo(table, hook):
    roll = spot(table, 77)
    [failure] = hook.flush()
    ruling = table.keeper.ok("post", f"events/{roll['id']}/overrule/", {"outcome": "success"})
    [post] = hook.flush()
    assert "Success" in post
    assert "Failure" not in post
    undo(table, ruling)
    assert hook.flush() == [failure]


def test_overruling_one_of_a_group_keeps_the_others(table, hook):
    roll = table.run(
        "group-skill-check", skill="Spot Hidden", characters=[table.hero, table.friend], dice=[77, 78], secret=False
    )
    hook.flush()
    table.keeper.ok("post", f"events/{roll['id']}/overrule/", {"character": table.hero, "outcome": "success"})
    group, correction = hook.flush()
    assert "Candide" in group
    assert "Michael" not in group
    assert "Michael" in correction


def test_a_handout_comes_when_it_is_shared_and_follows_its_entry(table, hook):
    lair = write(table, title="The lair")
    entry = write(
        table,
        "Come *now* to [[The lair|the docks]]. %%It is a trap.%%\n\n"
        "- Bring a [lamp](https://a.example)\n- \\|\\|Alone\\|\\|",
    )
    table.keeper.client.post(f"/api/v1/journal/{entry}/pictures/", {"file": png()})
    free(table, 42)
    table.run("share-entry", entry=entry, audience="all")
    _, text, _ = hook.flush()
    assert text == "**A letter**\nCome now to the docks.\n• Bring a lamp (https\\://a.example)\n• \\|\\|Alone\\|\\|"
    assert hook.calls[-1].files[0][8:12] == b"WEBP"

    table.run("edit-entry", entry=lair, text="Ghouls.")
    table.run("edit-entry", entry=entry, text="Stay away. %%![The ghoul](1)%%")
    assert hook.flush()[1:] == ["**A letter**\nStay away."]
    deleted = table.run("delete-entry", entry=entry)
    assert hook.flush()[1:] == []
    undo(table, deleted)
    assert len(hook.flush()) == 2
    table.run("share-entry", entry=entry, audience="keepers")
    assert hook.flush()[1:] == []


def test_an_edit_does_not_post_an_older_handout(table, unconnected):
    table.run("share-entry", entry=(entry := write(table)), audience="all")
    unconnected.connect(table)
    table.run("edit-entry", entry=entry, text="Later.")
    assert unconnected.flush() == []


def test_what_is_shown_to_everyone(table, hook):
    table.run("show-players", quotation="For Ana.", readers=["ana"])
    table.run("show-players", quotation="The door\nis open.")
    assert hook.flush() == ["The door\nis open."]


def test_a_recap_follows_its_session(table, hook):
    spot(table, 23)
    spot(table, 1, private=True)
    ended = table.run("end-session", keep_ticks=True)
    assert hook.flush()[1].startswith("**Recap · Session 1**")
    table.run("edit-session", session=1, title="The docks", previously="They fled. %%It followed.%%")
    _, recap = hook.flush()
    assert all(words in recap for words in ("The docks", "They fled.", "Rolled 23"))
    assert not any(words in recap for words in ("followed", "Rolled 01"))
    undo(table, ended)
    assert len(hook.flush()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("action", [each for each in ACTIONS if each.rolls], ids=lambda action: action.slug)
def test_every_roll_can_be_posted_and_keeps_its_secrets(db, unconnected, action):
    table = Table() if action.played_in(PERCENTILE.world()) else Chronicle()
    move = Move(table, action)
    unconnected.connect(table)
    move.make()
    channel = "\n".join(unconnected.flush())
    assert unconnected.status["problem"] is None
    assert not any(secret in channel for secret in (HIDDEN_NAME, KEEPERS_NOTE, PRIVATE_NOTE, "None"))
