"""Waiting for a person: rolls that the keeper asks for, and rationalizing."""

from tests.cast import HIDDEN_NAME
from tests.schema import assert_matches


def answer(person, request, **dice):
    return person.send("post", f"requests/{request['id']}/answer/", dice)


def dots(chronicle):
    return chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]


def ask_both(table):
    check = {"loss": "1/1D10", "cause": HIDDEN_NAME, "horror": HIDDEN_NAME, "label": "The cistern"}
    return table.run("group-san-check", characters=[table.hero, table.friend], ask=True, **check)


def test_a_player_is_told_their_chance_and_the_label_but_not_the_cost(table):
    ask_both(table)
    [request] = table.waiting(table.player)
    assert_matches("Request", request)
    assert (request["label"], request["roll"]) == ("The cistern", {"label": "SAN check", "chance": 60})
    assert answer(table.other, request).status_code == 404
    seen = table.player.page(f"/characters/{table.hero}/") + str([table.events(table.player), request])
    assert answer(table.player, request, dice=[73]).json() == {"needs": {"sides": 10, "for": "SAN loss"}}
    seen += answer(table.player, request, dice=[73], rest="roll").text
    assert "1/1D10" not in seen and HIDDEN_NAME not in seen
    assert answer(table.player, request).status_code == 409
    assert [each["character"] for each in table.waiting(table.keeper)] == [table.friend]


def test_answers_are_undone_one_by_one_or_with_their_root(table):
    before = table.state()
    root = ask_both(table)
    first, _ = (answer(table.keeper, request).json() for request in table.waiting(table.keeper))
    assert table.keeper.undo(first).status_code == 201
    [again] = table.waiting(table.player)
    answer(table.player, again)
    assert table.keeper.undo(root).status_code == 201
    assert table.state() == before


def test_only_a_keeper_asks_and_she_hears_of_a_refusal_herself(table):
    assert table.player.tries(table.hero, "skill-check", skill="Climb", ask=True).status_code == 403
    assert table.keeper.tries(table.hero, "skill-check", skill="Nonsense", ask=True).status_code == 400
    table.keeper.act(table.hero, "skill-check", skill="Climb", modifier=-10, ask=True)
    [request] = table.waiting(table.player)
    assert request["roll"]["chance"] == 30
    assert table.player.send("post", f"requests/{request['id']}/decline/").status_code == 403
    table.keeper.ok("post", f"requests/{request['id']}/decline/")
    assert table.waiting(table.player) == []


def test_rationalizing_is_a_conversation(chronicle):
    keeper, player, hero = chronicle.keeper, chronicle.player, chronicle.hero
    keeper.edit(hero, dot_sanity={"lores": [{"name": "Vampire", "dots": 1}]})
    loss = keeper.act(hero, "sanity-loss", loss=7)
    assert player.tries(hero, "rationalize", event=loss["id"], difficulty=2).status_code == 403
    player.act(hero, "rationalize", event=loss["id"], explanation="Drugs")
    assert player.tries(hero, "rationalize", event=loss["id"]).status_code == 409
    [offer] = chronicle.waiting(keeper)
    assert answer(player, offer).status_code == 403

    keeper.act(hero, "rationalize", **offer["inputs"], difficulty=5, lore="Vampire", ask=True)
    [roll] = chronicle.waiting(player)
    result = answer(player, roll, dice=[6, 6] + [5] * 8).json()["result"]
    assert (result["difficulty"], result["outcome"], result["regained"], dots(chronicle)["temporary"]) == (
        6,
        "success",
        2,
        8,
    )
    assert "already" in keeper.tries(hero, "rationalize", event=loss["id"], difficulty=3).text
    assert keeper.act(hero, "recover-sanity", event=loss["id"])["result"]["regained"] == 1
    assert keeper.undo(loss).status_code == 409
    keeper.undo(loss, with_later=True)
    assert (dots(chronicle)["temporary"], chronicle.waiting(keeper)) == (9, [])


def test_what_cannot_be_rationalized(chronicle):
    for number in 0, 10:
        loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=number)
        assert chronicle.player.tries(chronicle.hero, "rationalize", event=loss["id"]).status_code == 400
    others = chronicle.keeper.act(chronicle.friend, "sanity-loss", loss=5)
    assert chronicle.player.tries(chronicle.hero, "rationalize", event=others["id"]).status_code == 400


def test_rationalizing_a_private_loss_is_private(chronicle):
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7, private=True)
    chronicle.player.act(chronicle.hero, "rationalize", event=loss["id"])
    chronicle.keeper.act(chronicle.hero, "rationalize", event=loss["id"], difficulty=3, ask=True)
    answer(chronicle.player, chronicle.waiting(chronicle.player)[0])
    assert chronicle.events(chronicle.other, loss["seq"] - 1) == []


def test_one_who_cannot_roll_is_left_out_of_a_group(chronicle):
    chronicle.keeper.edit(chronicle.hero, abilities=[{"name": "Occult", "dots": 1}])
    event = chronicle.run(
        "group-pool-roll", characters=[chronicle.friend, chronicle.hero], attribute="Wits", ability="Occult", ask=True
    )
    assert "Candide Rotor: Occult is a Knowledge" in event["steps"][1]
    assert [each["character"] for each in chronicle.waiting(chronicle.keeper)] == [chronicle.hero]


def test_a_group_is_asked_with_each_states_effect_on_it(table):
    table.run(
        "group-skill-check", characters=[table.hero, table.friend], skill="Climb", effect_if_offered="half", ask=True
    )
    assert [each["roll"]["chance"] for each in table.waiting(table.keeper)] == [40, 20]  # Survival, and Humanity
