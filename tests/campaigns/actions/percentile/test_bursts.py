import json

import pytest

from tests.cast import row

GUN = "9mm submachine gun"  # 1D10, holds 32, malfunctions from 98


@pytest.fixture
def fire(table):
    table.keeper.edit(table.hero, weapons=[{"name": GUN}], skills=[{"name": "Submachine Gun", "value": 40}])
    for target in table.villain, table.friend:
        table.keeper.edit(target, extra_hp=60, armour=2)

    def fire(burst, dice, **inputs):
        inputs = {"weapon": GUN, "target": table.villain, "defence": "none"} | inputs
        return table.keeper.act(table.hero, "attack", burst=burst, dice=dice, **inputs)

    return fire


def gun(table):
    return row(table.keeper.sheet(table.hero), GUN, "weapons")


def wounds(table, character):
    hp = table.keeper.sheet(character)["hp"]
    return hp["max"] - hp["current"]


@pytest.mark.parametrize(("shots", "chance"), [(1, 40), (2, 50), (5, 65), (8, 80), (20, 80)])
def test_each_shot_adds_five_until_the_chance_has_doubled(table, fire, shots, chance):
    assert fire(shots, [90])["characters"][0]["result"]["chance"] == chance
    assert gun(table)["loaded"] == 32 - shots


def test_only_the_first_bullet_impales_and_each_meets_armour(table, fire):
    before = table.state()
    burst = fire(5, [13, 3, 4, 5, 6, 1])
    assert burst["result"].items() >= {"hits": 3, "shots": 5, "dealt": 16, "damage": 7 + 4 + 0}.items()
    assert wounds(table, table.villain) == 11
    assert table.keeper.undo(burst).status_code == 201
    assert table.state() == before


def test_a_malfunction_stops_the_burst(table, fire):
    fire(10, [98])
    assert (gun(table)["loaded"], gun(table)["jammed"]) == (31, True)


def test_an_overruled_burst_keeps_its_ammunition_spent(table, fire):
    burst = fire(5, [50, 2, 6, 6])
    table.keeper.ok("post", f"events/{burst['id']}/overrule/", {"character": table.hero, "outcome": "failure"})
    assert (gun(table)["loaded"], wounds(table, table.villain)) == (27, 0)


def test_a_dodge_avoids_only_the_first_bullet(table, fire):
    fire(5, [50, 3, 9, 5, 6], target=table.friend, defence="ask")
    [hit] = table.waiting(table.other)
    table.other.ok("post", f"requests/{hit['id']}/answer/", {"defence": "dodge", "dice": [1]})
    assert wounds(table, table.friend) == 3 + 4


@pytest.mark.parametrize("inputs", [{"burst": 33}, {"burst": 3, "aim": "head"}, {"burst": 3, "weapon": "Fist"}])
def test_an_impossible_burst_is_refused(table, fire, inputs):
    answer = table.player.tries(table.hero, "attack", **{"weapon": GUN, "target": table.friend} | inputs)
    assert list(answer.json()) == ["burst"]


def test_a_sweep_is_one_action_with_a_roll_for_each_target(table, fire):
    table.keeper.edit(table.hero, characteristics={"dex": 10})
    table.keeper.edit(table.villain, shown=True)
    table.run("start-fight", characters=[table.hero, table.friend, table.villain])

    def burst(target, **more):
        return table.player.tries(table.hero, "attack", weapon=GUN, target=target, burst=3, dice=[90], **more)

    tried = [burst(table.villain, targets=2), burst(table.villain), burst(table.friend), burst(table.villain)]
    assert [each.status_code for each in tried] == [201, 400, 201, 400]


def test_the_dialog_shows_the_chance_of_a_burst(table, fire):
    form = f"weapon={GUN}&burst=5&target={table.friend}"
    assert "65%" in table.player.page(f"/characters/{table.hero}/actions/attack/?{form}")


def test_the_dialog_of_a_burst_offers_a_sweep_in_plain_sight_and_no_aim(table, fire):
    page = table.player.page(f"/characters/{table.hero}/actions/attack/?weapon={GUN}&burst=5&aim=limb")
    assert page.index('name="targets"') < page.index("<details")
    assert ('name="aim"' in page, 'name="limb"' in page) == (False, False)


def test_a_player_is_told_how_to_go_on_with_a_sweep(table, fire):
    table.keeper.edit(table.hero, characteristics={"dex": 10})
    table.run("start-fight", characters=[table.hero, table.friend, table.villain])
    fire(3, [90], targets=2)
    refused = table.player.tries(table.hero, "attack", weapon=GUN, target=table.friend, dice=[90])
    assert "goes on with a burst at another target" in refused.text


def test_the_turns_button_goes_on_with_the_same_burst_until_the_sweep_is_over(table, fire):
    table.run("start-fight", characters=[table.hero, table.friend, table.villain])
    fire(5, [90], targets=2)
    assert '"burst": 5' in table.player.page(f"/characters/{table.hero}/")
    fire(5, [90], target=table.friend)
    assert '"burst": 5' not in table.player.page(f"/characters/{table.hero}/")


def test_whoever_a_burst_fells_goes_down_once(table, fire):
    table.keeper.edit(table.villain, hp={"current": 2})
    burst = fire(5, [50, 3, 9, 9, 9])
    assert json.dumps(burst).count("They go down.") == json.dumps(burst).count("HP: 2 ") > 0
