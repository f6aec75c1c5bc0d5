"""What a state of mind costs after a SAN check, and the skills that it might halve.

The hero has SAN 60, Order 2 and Disorder 6, so 11 is Humanity, 15 Survival, 71 Imbalance and 78 Insanity.
"""

import pytest

from tests.campaigns.correcting import overrule
from tests.cast import Twenties, row

HUMANITY, SURVIVAL, IMBALANCE, INSANITY = 11, 15, 71, 78


def check(table, die):
    return table.player.act(table.hero, "san-check", loss="0/0", dice=[die])


def pay(table, event, cost, person=None):
    return (person or table.keeper).tries(table.hero, "state-cost", event=event["id"], cost=cost)


def spot(table, die=50, **inputs):
    return table.player.act(table.hero, "skill-check", skill="Spot Hidden", dice=[die], **inputs)


def spot_hidden(table):
    return row(table.player.sheet(table.hero), "Spot Hidden")


def fight(table):
    table.run("start-fight", characters=[table.hero, table.friend])


def next_round(table):
    table.run("next-turn", whole_round=True)


@pytest.mark.parametrize(
    ("die", "words", "costs"),
    [
        (HUMANITY, "an action or half skill", {"half", "lost-action"}),
        (SURVIVAL, "full DEX", set()),
        (IMBALANCE, "half skill for a round", {"half", "lost-action"}),
        (INSANITY, "wild or uncontrolled", {"lost-action"}),
    ],
)
def test_a_san_check_says_what_its_state_usually_costs(table, die, words, costs):
    result = check(table, die)["result"]
    assert words in result["usual_cost"] and set(result.get("costs", {})) == costs
    assert "usual_cost" not in table.events(table.other, table.seq - 1)[0]["result"]
    assert ("/state-cost/" in table.keeper.page(f"/campaigns/{table.id}/")) == bool(costs)
    assert "/state-cost/" not in table.player.page(f"/characters/{table.hero}/")


def test_classic_sanity_has_no_such_costs(db):
    table = Twenties()
    assert "usual_cost" not in check(table, IMBALANCE)["result"]
    assert "if_halved" not in spot(table)["result"]


def test_a_cost_is_the_keepers_to_apply_once_and_can_be_undone(table):
    shock = check(table, IMBALANCE)
    assert pay(table, shock, "half", table.player).status_code == 403
    paid = pay(table, shock, "half").json()
    assert spot_hidden(table)["chance"] == 27
    assert "already" in pay(table, shock, "lost-action").text
    assert table.keeper.undo(shock).status_code == 409
    assert table.keeper.undo(paid).status_code == 201
    assert spot_hidden(table)["chance"] == 55
    assert pay(table, shock, "lost-action").status_code == 201


def test_a_cost_is_refused_unless_that_check_still_holds(table):
    assert pay(table, check(table, INSANITY), "half").status_code == 400
    shock = check(table, IMBALANCE)
    calm = check(table, HUMANITY)
    assert "no longer in Imbalance" in pay(table, shock, "half").text
    table.run("end-scene")
    assert "scene" in pay(table, calm, "half").text


def test_each_of_a_group_has_a_cost_of_their_own(table):
    group = table.run("group-san-check", characters=[table.hero, table.friend], loss="0/0", dice=[71, 71])
    assert pay(table, group, "half").status_code == 201
    assert table.keeper.tries(table.friend, "state-cost", event=group["id"], cost="half").status_code == 201


def test_outside_a_fight_half_skill_is_for_one_roll_and_never_stacks(table):
    pay(table, check(table, IMBALANCE), "half")
    assert table.player.tries(table.hero, "skill-check", skill="Spot Hidden", effect="half").status_code == 400
    result = spot(table)["result"]
    assert (result["chance"], "if_halved" in result) == (27, False)
    assert spot(table)["result"]["chance"] == 55


def test_in_a_fight_half_skill_is_for_a_round(table):
    fight(table)
    pay(table, check(table, IMBALANCE), "half")
    assert [spot(table)["result"]["chance"] for _ in range(2)] == [27, 27]
    next_round(table)
    assert spot(table)["result"]["chance"] == 55


def punches(table):
    return table.player.tries(table.hero, "attack", weapon="Fist/Punch", target=table.friend, dice=[90]).status_code


def test_a_lost_action_is_the_next_one(table):
    table.keeper.edit(table.hero, characteristics={"dex": 10})
    pay(table, check(table, HUMANITY), "lost-action")
    fight(table)
    assert punches(table) == 400
    next_round(table)
    assert punches(table) == 201
    pay(table, check(table, HUMANITY), "lost-action")
    next_round(table)
    assert punches(table) == 400
    next_round(table)
    assert punches(table) == 201


@pytest.mark.parametrize(
    ("die", "marked"),
    [(HUMANITY, {"Dodge", "Handgun"}), (SURVIVAL, set()), (IMBALANCE, {"Persuade", "Spot Hidden"}), (INSANITY, set())],
)
def test_the_skills_that_a_state_might_halve(table, die, marked):
    check(table, die)
    for skill in "Dodge", "Handgun", "Persuade", "Spot Hidden":
        preview = table.player.ok("post", f"characters/{table.hero}/actions/skill-check/preview/", {"skill": skill})
        assert ("might halve" in " ".join(preview["steps"])) == (skill in marked)


def test_a_mind_at_rest_in_humanity_is_not_reacting_to_anything(table):
    assert "if_halved" not in table.other.act(table.friend, "skill-check", skill="Dodge")["result"]


def test_the_keeper_reads_the_same_die_at_half_and_the_tick_goes(table):
    check(table, IMBALANCE)
    roll = spot(table, 28)
    assert (roll["result"]["if_halved"], spot_hidden(table)["ticked"]) == (27, True)
    assert table.player.send("post", f"events/{roll['id']}/overrule/", {"half": True}).status_code == 403
    again = overrule(table, roll, half=True).json()
    assert again["result"].items() >= {"roll": 28, "chance": 27, "outcome": "failure"}.items()
    assert not spot_hidden(table)["ticked"]
    assert [overrule(table, each, half=True).status_code for each in (roll, again)] == [400, 400]
    assert table.keeper.undo(again).status_code == 201
    assert spot_hidden(table)["ticked"]


def test_a_die_is_read_at_half_by_the_state_at_the_time(table):
    check(table, IMBALANCE)
    roll = spot(table, 27)
    check(table, SURVIVAL)
    assert overrule(table, roll, half=True).json()["result"].items() >= {"chance": 27, "outcome": "success"}.items()
    assert overrule(table, spot(table), half=True).status_code == 400


def test_a_blow_that_misses_at_half_does_no_damage(table):
    check(table, HUMANITY)
    before = table.other.sheet(table.friend)["hp"]
    blow = table.player.act(table.hero, "attack", weapon="Fist/Punch", target=table.friend, dice=[40, 2], rest="roll")
    assert table.other.sheet(table.friend)["hp"] != before
    assert overrule(table, blow, half=True).json()["result"].items() >= {"chance": 25, "outcome": "failure"}.items()
    assert table.other.sheet(table.friend)["hp"] == before


def test_of_a_combined_roll_only_the_marked_skill_is_halved(table):
    check(table, IMBALANCE)
    roll = table.player.act(table.hero, "combined-roll", skills=["Climb", "Spot Hidden"], dice=[30])
    outcomes = overrule(table, roll, half=True).json()["result"]["outcomes"]
    assert outcomes == {"Climb": "success", "Spot Hidden": "failure"}
