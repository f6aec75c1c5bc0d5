"""Rolling what the keeper has asked for, and real dice in an answer."""

import pytest

from tests.campaigns.exports import exported


def ask(table, slug, **inputs):
    table.keeper.act(table.hero, slug, ask=True, **inputs)
    return table.waiting(table.player)[-1]["id"]


def test_tapping_the_skill_answers_the_request_on_the_keepers_terms(table):
    request = ask(table, "skill-check", skill="Spot Hidden", modifier=-20)
    assert table.player.act(table.hero, "skill-check", skill="Listen")["answers"] is None
    assert table.other.act(table.friend, "skill-check", skill="Spot Hidden")["answers"] is None
    roll = table.player.act(table.hero, "skill-check", skill="spot hidden", modifier=30, dice=[36])
    assert (roll["answers"], roll["result"]["chance"], roll["result"]["outcome"]) == (request, 35, "failure")
    assert table.waiting(table.keeper) == []
    table.keeper.undo(roll)
    assert [each["id"] for each in table.waiting(table.player)] == [request]


def test_a_san_check_answers_with_the_keepers_cost_and_secrecy(table):
    ask(table, "san-check", loss="2/2", secret=True)
    assert table.player.tap(f"/characters/{table.hero}/actions/san-check/", loss="0/0").status_code == 201
    assert (table.last["audience"], table.last["result"]["lost"], table.waiting(table.keeper)) == ("secret", 2, [])


def test_a_pool_answers_with_the_players_willpower(chronicle):
    ask(chronicle, "pool-roll", attribute="Wits", ability="Alertness", difficulty=9)
    roll = chronicle.player.act(
        chronicle.hero, "pool-roll", attribute="wits", ability="alertness", willpower=True, dice=[8] * 5
    )
    assert (roll["result"]["successes"], chronicle.waiting(chronicle.keeper)) == (1, [])


def test_the_keepers_own_roll_answers_only_if_it_is_the_same(table):
    request = ask(table, "san-check", loss="1/2")
    assert table.keeper.act(table.hero, "san-check", loss="0/1")["answers"] is None
    assert table.keeper.act(table.hero, "san-check", loss="1/2")["answers"] == request


@pytest.mark.parametrize("headers", [{}, {"Idempotency_Key": "one"}])
def test_a_face_binds_though_more_dice_are_needed(table, headers):
    request = ask(table, "san-check", loss="1D4/1D20")

    def answer(**inputs):
        return table.player.send("post", f"requests/{request}/answer/", inputs, **headers)

    assert answer(dice=[1]).json()["needs"]["sides"] == 4
    assert answer(dice=[99]).status_code == answer(dice=[99, 3]).status_code == 409
    assert table.player.tries(table.hero, "san-check", loss="0/0", dice=[99]).status_code == 409
    assert answer(dice=[]).json()["needs"]["sides"] == 4
    done = answer(dice=[1, 3]).json()
    assert done["result"]["lost"] == 3
    table.keeper.undo(done)
    assert table.player.send("post", f"requests/{request}/answer/", {"dice": [99]}).status_code == 422


def test_a_refused_die_binds_those_before_it_and_the_server_goes_on_from_them(table):
    request = ask(table, "san-check", loss="1D4/1D20")
    assert table.player.send("post", f"requests/{request}/answer/", {"dice": [7, 19]}).status_code == 400
    page = table.player.tap(f"/requests/{request}/answer/", real_dice="on").text
    assert "Roll a D4" in page and 'name="dice" value="7"' in page
    assert table.player.ok("post", f"requests/{request}/answer/")["result"]["roll"] == 7


def test_the_keeper_can_start_an_answer_again(table):
    request = ask(table, "san-check", loss="1D4/1D4")
    table.player.send("post", f"requests/{request}/answer/", {"dice": [17]})
    assert table.keeper.ok("post", f"requests/{request}/answer/", {"dice": [71, 1]})["result"]["roll"] == 71


def test_faces_still_bind_after_a_campaigns_move(table):
    request = ask(table, "san-check", loss="1D4/1D20")
    assert table.player.send("post", f"requests/{request}/answer/", {"dice": [1]}).status_code == 422
    export = exported(table, table.keeper)
    table.id = table.keeper.ok("post", "campaigns/import/", export)["id"]
    [moved] = table.waiting(table.keeper)
    assert table.keeper.ok("post", f"requests/{moved['id']}/answer/")["result"]["roll"] == 1
    export["requests"][0]["begun"] = {"dice": "one"}
    assert table.keeper.send("post", "campaigns/import/", export).status_code == 400
