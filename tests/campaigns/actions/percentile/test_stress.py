"""Stress and violence lower Order, if the keeper says so as a game session ends (T23)."""

import pytest

from tests.campaigns.correcting import overrule
from tests.cast import Twenties, sanity

pytestmark = pytest.mark.postgres


def stressed(table):
    return {row["character"]: row["why"] for row in table.keeper.get(f"campaigns/{table.id}/stress/")["results"]}


def lose(table, amount):
    """An hour passes after it, so that no disorder follows."""
    event = table.player.act(table.hero, "lose-san", loss=str(amount))
    table.run("advance-clock", minutes=61)
    return event


def ends(table, **inputs):
    return table.keeper.send("post", f"campaigns/{table.id}/actions/end-session/", inputs)


def test_a_fifth_of_san_lost_in_the_session_qualifies(table):
    for amount in 4, 4, 3:
        lose(table, amount)
    assert (stressed(table), list(ends(table, stressed=[table.hero]).json())) == ({}, ["stressed"])
    lose(table, 1)
    table.keeper.act(table.hero, "reward-san", gain="6")
    assert stressed(table) == {table.hero: "lost 12 of 60 SAN in this session"}
    assert "Father Michael lost 12 of 60" in table.keeper.page(f"/campaigns/{table.id}/actions/end-session/")
    end = ends(table, stressed=[table.hero, table.hero]).json()
    assert (sanity(table)["order"], stressed(table)) == (1, {})
    assert "worn them down" not in str(table.events(table.other))
    table.keeper.undo(end)
    assert (sanity(table)["order"], list(stressed(table))) == (2, [table.hero])
    ends(table)
    assert sanity(table)["order"] == 2


def test_only_losses_in_force_count(table):
    *_, second, last = [lose(table, 4) for _ in range(3)]
    correction = overrule(table, last, lost=3).json()
    assert not stressed(table)
    table.keeper.undo(correction)
    assert stressed(table)
    assert table.keeper.undo(second, keep_later=True).status_code == 201
    assert not stressed(table)


def test_a_fight_in_each_of_the_last_three_sessions_qualifies(table):
    for fighters in [table.hero, table.friend], [table.hero, table.villain]:
        table.run("start-fight", characters=fighters)
        table.run("end-fight")
        assert not stressed(table)
        ends(table)
    third = table.run("start-fight", characters=[table.hero, table.friend])
    assert stressed(table) == {table.hero: "fought in each of the last three sessions"}
    table.keeper.undo(third)
    assert not stressed(table)
    table.player.act(table.hero, "attack", weapon="Kick", target=table.friend, dice=[90])
    assert list(stressed(table)) == [table.hero]
    table.keeper.edit(table.hero, sanity={"order": 0})
    assert not stressed(table)


def test_classic_sanity_has_no_order_to_lower(db):
    table = Twenties()
    for _ in range(3):
        lose(table, 4)
    assert (stressed(table), ends(table, stressed=[table.hero]).status_code) == ({}, 400)
