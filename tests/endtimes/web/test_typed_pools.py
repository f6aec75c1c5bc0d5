"""A pool's real dice, typed together."""

import re

import pytest


def roll(chronicle, face, **form):
    path = f"/characters/{chronicle.hero}/actions/pool-roll/"
    return chronicle.player.tap(path, pool="4", real_dice="on", sides="10", face=face, **form)


@pytest.mark.parametrize("typed", ["8 3 10 1", "8, 3, 0, 1", "8.3.0.1."])
def test_a_pool_is_typed_in_one_go(chronicle, typed):
    roll(chronicle, typed)
    result = chronicle.events(chronicle.player)[-1]["result"]
    assert (result["faces"], result["successes"]) == ([8, 3, 10, 1], 1)


def test_too_few_are_kept_and_the_next_is_asked_for(chronicle):
    assert re.findall(r'name="dice" value="(\d+)"', roll(chronicle, "3 0", dice="8").text) == ["8", "3", "10"]


@pytest.mark.parametrize(("typed", "error"), [("8 33 1", "cannot show 33"), ("8 3 10 1 5", "Too many dice")])
def test_a_slip_comes_back_to_be_mended(chronicle, typed, error):
    before = chronicle.seq
    answer = roll(chronicle, typed).text
    assert error in answer and f'value="{typed}"' in answer
    assert chronicle.seq == before


def test_the_halves_of_a_d100_are_not_taken_for_two_dice(table):
    before, path = table.seq, f"/characters/{table.hero}/actions/san-check/"
    table.player.tap(path, loss="1d6/1d6", real_dice="on", sides="100", face="4 3")
    assert table.seq == before


@pytest.mark.parametrize(("rule", "struck"), [("reroll", 1), ("reroll-cancel", 2)])
def test_only_a_one_that_cancels_is_struck_out(chronicle, rule, struck):
    chronicle.configure(specialty=rule)
    assert roll(chronicle, "8 3 10 1 1", specialty="on").text.count('<span class="one">') == struck


def test_each_pool_of_an_attack_says_its_size_and_takes_no_more(chronicle):
    def attack(**form):
        path = f"/characters/{chronicle.hero}/actions/weapon-attack/"
        return chronicle.player.tap(path, weapon="Bare hands", real_dice="on", **form).text

    chronicle.keeper.edit(chronicle.hero, attributes={"dexterity": 3, "strength": 4})
    assert "Roll 3 D10s" in attack()
    refused = attack(sides="10", count="3", face="8 9 2 7")
    assert "That is 4 dice, and this roll takes 3." in refused and "Roll 3 D10s" in refused
    assert "Roll a D10" in attack(sides="10", count="3", face="8 9")
    assert "Roll 5 D10s" in attack(sides="10", count="3", face="8 9 2")  # Strength, and a second success
