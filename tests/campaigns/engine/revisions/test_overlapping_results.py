"""When results overlap on one value, taking some back leaves what the others would have left by themselves."""

from itertools import permutations

import pytest

from campaigns.models import Campaign, Seat
from tests.campaigns.correcting import keep, made, mind, overrule

WEEK = 7 * 24 * 60


def stored_mind(table):
    return Seat.objects.get(pk=table.hero).sheet.sanity


def disorders(table, *months):
    table.keeper.edit(table.hero, sanity={"current": 90})
    return {each: table.keeper.act(table.hero, "san-check", loss="0/18", dice=[98, each]) for each in months}


def months_of_madness(table):
    bout = stored_mind(table).bout
    return bout.level if bout else 0


def therapy(table, gain):
    event = table.keeper.act(table.hero, "deep-therapy", chance=80, dice=[50, gain])
    table.run("advance-clock", minutes=WEEK)
    return event


@pytest.mark.parametrize("played", [(6, 3, 1), (6, 1, 3), (3, 6, 1)], ids=str)
@pytest.mark.parametrize("order", list(permutations((6, 3, 1))), ids=str)
def test_the_longest_disorder_that_is_left_runs(table, played, order):
    checks = disorders(table, *played)
    for months in order:
        made(keep(table, checks.pop(months)))
        assert months_of_madness(table) == max(checks, default=0)


def test_an_overruled_disorder_does_not_come_back_with_the_undo_of_a_third(table):
    checks = disorders(table, 6, 3, 1)
    ruling = made(overrule(table, checks[6], lost=1, keep_later=True))
    assert months_of_madness(table) == 3
    made(keep(table, checks[1]))
    assert months_of_madness(table) == 3
    made(keep(table, ruling))
    assert months_of_madness(table) == 6
    made(keep(table, checks[6]))
    assert months_of_madness(table) == 3


def test_a_redone_disorder_runs_once_those_that_covered_it_are_undone(table):
    checks = disorders(table, 2, 4, 5)
    undone = made(keep(table, checks[2]))
    for event in checks[4], undone, checks[5]:
        made(keep(table, event))
    assert months_of_madness(table) == 2


def test_the_latest_disorder_that_still_runs_is_the_one_to_play(table):
    checks, words = disorders(table, 6, 3, 1), Seat.objects.get(pk=table.hero).sheet.bouts
    for months in 1, 3, 6:
        assert mind(table, "bout") == (words[str(checks[months]["seq"])],)
        table.run("advance-clock", minutes=9 * WEEK)


def test_propped_san_goes_with_two_therapies_that_had_a_fall_between_them(table):
    table.keeper.edit(table.hero, sanity={"current": 68})  # the score is 65
    first = therapy(table, 1)
    table.keeper.act(table.hero, "lose-san", loss="4")
    second = therapy(table, 3)
    made(keep(table, first))
    assert mind(table, "current", "propped") == (67, True)
    made(keep(table, second))
    assert (mind(table), stored_mind(table).propped) == (64, False)


def test_later_therapy_props_san_though_it_is_lower_than_after_the_first(table):
    table.keeper.edit(table.hero, sanity={"current": 74})
    first = therapy(table, 2)
    table.keeper.act(table.hero, "lose-san", loss="4")
    therapy(table, 1)
    made(keep(table, first))
    assert mind(table, "current", "propped") == (71, True)


def test_a_gain_that_was_not_therapy_props_nothing(table):
    table.keeper.edit(table.hero, sanity={"current": 74})
    first = therapy(table, 2)
    table.keeper.act(table.hero, "adjust", vital="san", by=3)
    made(keep(table, first))
    assert mind(table, "current", "propped") == (77, False)


def test_disorder_that_could_fall_no_further_is_not_given_back_twice(table):
    table.keeper.edit(table.hero, sanity={"disorder": 1})
    undone = made(keep(table, disorders(table, 6)[6]))
    second = table.keeper.act(table.hero, "san-check", loss="0/18", dice=[98, 3])
    made(keep(table, undone))
    made(keep(table, second))
    assert mind(table, "disorder") == (0,)


@pytest.mark.parametrize("redone", [False, True])
def test_san_that_an_undo_brings_down_to_the_score_is_not_propped(table, redone):
    table.keeper.edit(table.hero, sanity={"current": 62})  # the score is 65
    gain = table.keeper.act(table.hero, "adjust", vital="san", by=3)
    therapy(table, 2)
    undone = made(keep(table, gain))
    if redone:
        made(keep(table, undone))
    table.keeper.act(table.hero, "adjust", vital="san", by=6)
    assert mind(table, "current", "propped") == ((73, True) if redone else (70, False))


def test_a_redone_gain_is_not_propped_by_therapy_that_has_been_undone(table):
    table.keeper.edit(table.hero, sanity={"current": 62})
    gain = table.keeper.act(table.hero, "adjust", vital="san", by=6)
    table.keeper.act(table.hero, "adjust", vital="san", by=-1)
    treated = therapy(table, 2)
    undone = made(keep(table, gain))
    made(keep(table, treated))
    made(keep(table, undone))
    assert mind(table, "current", "propped") == (67, False)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_the_scene_is_the_last_that_is_left_though_one_was_pinned_twice(table, order):
    pier, mill = (table.run("write-entry", title=title)["result"]["entry"] for title in ("Pier", "Mill"))
    pins = {index: (entry, table.run("set-scene", entry=entry)) for index, entry in enumerate((pier, mill, pier))}
    for index in order:
        made(keep(table, pins.pop(index)[1]))
        assert Campaign.objects.get(pk=table.id).pinned_id == (pins[max(pins)][0] if pins else None)
