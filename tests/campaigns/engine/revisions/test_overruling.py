"""Overruling a result, and saying that a loss was over an hour ago."""

from tests.campaigns.correcting import overrule
from tests.cast import HIDDEN_NAME, row, sanity


def san(table, character):
    return table.keeper.sheet(character)["sanity"]["current"]


def longer_ago(person, event):
    return person.send("post", f"events/{event['id']}/over-an-hour-ago/")


def test_a_forgotten_clock_settles_the_same_dice_again(table):
    first = table.player.act(table.hero, "san-check", loss="0/9", dice=[99, 1])
    tipped = table.player.act(table.hero, "san-check", loss="0/1D6", dice=[73, 3, 6], private=True)
    assert sanity(table).items() >= {"condition": "indefinite", "disorder": 5}.items()
    assert "over an hour ago" in table.keeper.page(f"/campaigns/{table.id}/")
    assert (longer_ago(table.player, tipped).status_code, longer_ago(table.keeper, first).status_code) == (403, 400)
    again = longer_ago(table.keeper, tipped).json()
    assert ([roll["value"] for roll in again["rolls"]], again["audience"]) == ([73, 3], "private")
    assert sanity(table).items() >= {"current": 48, "condition": "none", "disorder": 6, "lost_this_hour": 3}.items()


def test_in_a_group_the_others_keep_all_their_dice(table):
    table.player.act(table.hero, "san-check", loss="0/9", dice=[99, 1])
    dice = [73, 3, 6, 99, 5, 99, 8, 2]
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="0/1D6", dice=dice)
    friend = sanity(table, table.friend)
    assert longer_ago(table.keeper, group).status_code == 201
    assert (sanity(table)["condition"], sanity(table, table.friend)) == ("none", friend)


def test_an_overruled_roll_keeps_its_die_and_the_log_keeps_both(table):
    roll = table.player.act(table.hero, "skill-check", skill="Climb", dice=[77])
    assert table.player.send("post", f"events/{roll['id']}/overrule/", {"outcome": "success"}).status_code == 403
    assert list(overrule(table, roll, lost=3).json()) == ["lost"]
    assert (
        overrule(table, roll, outcome="success").json()["result"].items() >= {"roll": 77, "outcome": "success"}.items()
    )
    assert row(table.player.sheet(table.hero), "Climb")["ticked"]
    rolls = [event for event in table.events(table.other, roll["seq"] - 1) if event["action"] == "skill-check"]
    assert [(each["result"]["outcome"], each["characters"][0]["replaced"]) for each in rolls] == [
        ("failure", True),
        ("success", False),
    ]


def test_a_group_check_is_corrected_for_one_character(table):
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="1/1D4", dice=[99, 4, 99, 3])
    table.other.act(table.friend, "san-check", loss="1/1")  # what another has done since is not in the way
    correction = overrule(table, group, character=table.hero, passed=True).json()
    assert (san(table, table.hero), san(table, table.friend)) == (59, 61)
    assert overrule(table, group, character=table.friend, leave_out=True).status_code == 409
    overrule(table, group, character=table.friend, leave_out=True, with_later=True)
    assert (san(table, table.hero), san(table, table.friend)) == (59, 65)
    table.keeper.undo(correction)
    assert san(table, table.hero) == 56


def test_corrections_build_on_each_other_and_stay_in_their_session(table):
    before = table.state()
    first = table.player.act(table.hero, "san-check", loss="9/9", dice=[1, 1])
    roll = table.player.act(table.hero, "san-check", loss="1/1", dice=[1])
    end = table.run("end-session")
    tipping = overrule(table, roll, lost=3).json()
    assert tipping["result"]["condition"] == "indefinite"
    settled = table.keeper.ok("post", f"events/{tipping['id']}/over-an-hour-ago/")
    assert settled["result"].items() >= {"lost": 3, "condition": "none"}.items()
    assert overrule(table, settled, lost=4).json()["result"].items() >= {"lost": 4, "condition": "none"}.items()
    assert table.keeper.get(f"campaigns/{table.id}/sessions/1/")["characters"][0]["lost"] == 13
    for event in first, end:
        table.keeper.undo(event, with_later=True)
    assert table.state() == before


def test_an_overruled_npc_stays_nameless(table):
    roll = table.keeper.act(table.villain, "skill-check", skill="Sneak", dice=[90])
    table.keeper.edit(table.villain, shown=True)
    overrule(table, roll, outcome="success")
    assert HIDDEN_NAME not in str(table.events(table.player, roll["seq"] - 1))


def test_overruling_an_answer_does_not_ask_again(table):
    table.keeper.act(table.hero, "san-check", loss="1/1D4", ask=True)
    [request] = table.waiting(table.player)
    answer = table.player.ok("post", f"requests/{request['id']}/answer/", {"dice": [99, 4]})
    assert overrule(table, answer, lost=0).status_code == 201
    assert (san(table, table.hero), table.waiting(table.player)) == (60, [])


def test_overruling_a_pool_and_a_rationalization(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=6)
    roll = chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=6, dice=[1] + [2] * 9)
    again = overrule(chronicle, roll, successes=3).json()
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"].items() >= {"temporary": 9, "dots_owed": 0}.items()
    assert again["cites"] == loss["id"]


def test_a_keeper_who_changes_her_mind_gets_the_first_loss_back(table):
    check = table.player.act(table.hero, "san-check", loss="0/1D4", dice=[99, 3])
    passed = overrule(table, check, passed=True).json()
    assert overrule(table, passed, passed=False).json()["rolls"] == check["rolls"]
    assert san(table, table.hero) == 57


def test_a_pool_that_shrinks_and_grows_again_gets_its_dice_back(chronicle):
    chronicle.keeper.edit(chronicle.hero, abilities=[{"name": "Brawl", "dots": 2}])
    punch = chronicle.keeper.act(
        chronicle.hero, "weapon-attack", weapon="Bare hands", target=chronicle.friend, dice=[7, 7, 7, 9, 8, 2, 3]
    )
    latest = punch
    for successes in 1, 0, 3:
        latest = overrule(chronicle, latest, character=chronicle.hero, successes=successes).json()
    assert latest["rolls"] == punch["rolls"]
