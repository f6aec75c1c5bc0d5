from collections import Counter
from random import Random

import pytest

from tests.campaigns.exports import assert_survives_export
from tests.cast import HIDDEN_NAME, row
from tests.factories import CharacterFactory

ROPE = {"name": "Rope", "quantity": 5, "description": "Tarred."}


@pytest.fixture
def stocked(table):
    table.keeper.edit(table.hero, money=100, gear=[ROPE], weapons=[{"name": ".38 revolver", "loaded": 4}])
    return table


def holdings(table):
    """The hero's, the friend's and the stash's."""
    found = [*map(table.keeper.sheet, (table.hero, table.friend)), table.player.get(f"campaigns/{table.id}/")["stash"]]
    return [
        +Counter({it["name"]: it.get("quantity", 1) for it in each["gear"] + each["weapons"]} | {"$": each["money"]})
        for each in found
    ]


@pytest.mark.parametrize("fixture", ["table", "chronicle"])
def test_gear_and_money_change_hands_and_like_things_stack(request, fixture):
    table = request.getfixturevalue(fixture)
    table.player.edit(table.hero, money=100, gear=[ROPE])
    for what in {"item": "rope", "quantity": 2}, {"item": "Rope"}, {"money": 30}:
        table.player.act(table.hero, "give", to=table.friend, **what)
    assert holdings(table) == [{"Rope": 2, "$": 70}, {"Rope": 3, "$": 30}, {}]


def test_unlike_things_of_one_name_keep_their_descriptions(stocked):
    stocked.other.edit(stocked.friend, gear=[{"name": "Rope", "description": "Silk."}])
    for _ in range(2):
        stocked.player.act(stocked.hero, "give", to=stocked.friend, item="Rope")
    theirs = [(it["name"], it["quantity"], it["description"]) for it in stocked.other.sheet(stocked.friend)["gear"]]
    assert theirs == [("Rope", 1, "Silk."), ("Rope (2)", 2, "Tarred.")]


def test_a_weapon_goes_with_its_ammunition_and_can_be_used(stocked):
    stocked.keeper.edit(stocked.hero, weapons=[{"name": "Sabre"}])
    stocked.keeper.edit(stocked.friend, weapons=[{"name": ".38 revolver"}])
    for item in ".38 revolver", "Sabre":
        stocked.player.act(stocked.hero, "give", to=stocked.friend, item=item)
    theirs = stocked.other.sheet(stocked.friend)
    assert [(it["name"], it["loaded"]) for it in theirs["weapons"][:2]] == [
        (".38 revolver", 6),
        (".38 revolver (2)", 4),
    ]
    assert row(theirs, "Sabre")["value"] == 15


def test_a_weapon_in_hand_leaves_the_hand(stocked):
    stocked.run("start-fight", characters=[stocked.hero, stocked.friend])
    stocked.player.act(stocked.hero, "ready-weapon", weapon=".38 revolver")
    stocked.player.act(stocked.hero, "give", to=stocked.friend, item=".38 revolver")
    assert stocked.state()["campaign", stocked.id]["fight"]["tallies"].popitem()[1]["holding"] == ""


def test_a_wrong_gift_changes_nothing(stocked):
    elsewhere = stocked.keeper.start_campaign()
    stranger = CharacterFactory(by=stocked.keeper.user, campaign=elsewhere, name="Stranger").pk
    before = stocked.state()
    for wrong in [
        *({"money": 1, "to": to} for to in (stocked.hero, stocked.villain, stranger)),
        *({"money": money} for money in (0, -5, 101, 1.5)),
        *({"item": "Rope", "quantity": quantity} for quantity in (0, -1, 6)),
        {"item": ".38 revolver", "quantity": 2},
        {"item": "Lamp"},
        {"item": "Rope", "money": 1},
        {"item": "Rope", "stash": True},
        {},
    ]:
        answer = stocked.player.tries(stocked.hero, "give", **{"to": stocked.friend} | wrong)
        assert answer.status_code == 400 and HIDDEN_NAME not in answer.text, wrong
    assert stocked.other.tries(stocked.hero, "give", to=stocked.friend, money=1).status_code == 403
    assert stocked.state() == before


def test_a_hidden_npc_gives_without_being_named(table):
    table.keeper.edit(table.villain, money=777, gear=[{"name": "Key"}, {"name": "Poison"}])
    seq = table.seq
    table.keeper.act(table.villain, "give", to=table.hero, item="Key", private=True)
    table.keeper.act(table.villain, "give", to=table.hero, money=7)
    seen = table.events(table.player, seq)
    assert seen[0]["steps"] == ["Key goes from someone to Father Michael."]
    assert not any(secret in str(seen) for secret in (HIDDEN_NAME, "Poison", "777", "770"))
    assert len(table.events(table.other, seq)) == 1


def test_the_stash_is_shared_and_survives_an_export(stocked):
    for what in {"item": "Rope", "quantity": 5}, {"money": 60}, {"item": ".38 revolver"}:
        stocked.player.act(stocked.hero, "give", stash=True, **what)
    stocked.other.act(stocked.friend, "take", item="Rope", quantity=2)
    stocked.other.act(stocked.friend, "take", money=10)
    assert holdings(stocked) == [{"$": 40}, {"Rope": 2, "$": 10}, {"Rope": 3, ".38 revolver": 1, "$": 50}]
    assert stocked.other.tries(stocked.friend, "take", money=51).status_code == 400
    assert "Tarred." in stocked.other.page(f"/characters/{stocked.friend}/actions/take/")
    assert_survives_export(stocked)


def test_an_editor_that_still_shows_the_old_row_does_not_bring_it_back(stocked):
    stocked.player.act(stocked.hero, "give", to=stocked.friend, item="Rope", quantity=5)
    stale = stocked.player.tap(f"/characters/{stocked.hero}/field/", path="gear.rope.quantity", was="5", value="4")
    assert stale.status_code == 400 and "Rope" not in holdings(stocked)[0]


def test_a_gift_is_undone_around_later_events_only_while_it_is_still_there(stocked):
    gift = stocked.player.act(stocked.hero, "give", to=stocked.friend, money=50)
    stocked.other.edit(stocked.friend, money=80)
    passed_on = stocked.other.act(stocked.friend, "give", stash=True, money=40)
    assert stocked.keeper.undo(gift, keep_later=True).json()["blocked_by"] == [passed_on["id"]]
    stocked.keeper.undo(passed_on)
    assert stocked.keeper.undo(gift, keep_later=True).status_code == 201
    assert [each["$"] for each in holdings(stocked)] == [100, 30, 0]


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_gifts_and_undos_makes_or_loses_anything(stocked, seed):
    draw, events, total = Random(seed), [], sum(holdings(stocked), Counter())
    for _ in range(45):
        if events and draw.random() < 0.45:
            how = draw.choice([{}, {"keep_later": True}, {"keep_later": True}, {"with_later": True}])
            answer = stocked.keeper.undo(draw.choice(events[-6:]), **how)
        else:
            one, other = draw.sample([stocked.hero, stocked.friend], 2)
            slug, where = draw.choice([("give", {"to": other}), ("give", {"stash": True}), ("take", {})])
            rope = {"item": "Rope", "quantity": draw.choice([1, 2, 3])}
            what = draw.choice([rope, rope, {"money": draw.choice([30, 50])}, {"item": ".38 revolver"}])
            answer = stocked.keeper.tries(one, slug, **where, **what)
        assert answer.status_code in (201, 400, 409)
        if answer.status_code == 201:
            events.append(answer.json())
            assert sum(holdings(stocked), Counter()) == total
