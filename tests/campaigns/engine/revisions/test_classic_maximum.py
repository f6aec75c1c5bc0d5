"""Under classic sanity, SAN never stands over 99 less Mythos. Undos in any order leave what the rest would have."""

from itertools import groupby
from random import Random

import pytest

from tests.campaigns.correcting import adjust, keep, lose, made, mind, overrule

START = 90


def replayed(moves):
    """SAN at first, and after each move."""
    san, mythos = START, 0
    yield san
    for lost, learned in moves:
        mythos += learned
        san = min(san - lost, 99 - mythos)
        yield san


def charted(table):
    """From the start of play."""
    values = [point["value"] for point in table.keeper.get(f"characters/{table.hero}/course/")["results"]]
    return values[values.index(START) :]


@pytest.mark.parametrize("seed", range(20))
def test_san_is_what_the_events_in_force_add_up_to(table, seed):
    chance = Random(seed)
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": START})
    moves = [(0, chance.randint(5, 14)) if chance.random() < 0.35 else (chance.randint(1, 3), 0) for _ in range(7)]
    events = [
        adjust(table, "san", -lost)
        if lost
        else table.keeper.act(table.hero, "study", source="teacher", mythos=learned, dice=[1])
        for lost, learned in moves
    ]
    undos = {}
    for place in chance.choices(range(7), k=5):
        if place in undos:
            made(keep(table, undos.pop(place)))
        else:
            undos[place] = made(keep(table, events[place]))
        course = [san for san, _ in groupby(replayed(move for at, move in enumerate(moves) if at not in undos))]
        assert mind(table) == course[-1]
        assert charted(table) == course


@pytest.mark.parametrize(("lost", "course"), [(1, [90, 89, 85, 83]), (4, [90, 86, 85, 83])])
def test_a_chart_has_the_cut_at_the_tome_when_an_earlier_loss_is_overruled(table, lost, course):
    table.configure(sanity="classic")
    table.keeper.edit(table.hero, sanity={"current": START})
    first = lose(table, 3)
    table.keeper.act(table.hero, "study", source="teacher", mythos=14, dice=[1])
    lose(table, 2)
    made(overrule(table, first, lost=lost, keep_later=True))
    assert charted(table) == course
