"""Under classic sanity, SAN never stands over 99 less Mythos. Undos in any order leave what the rest would have."""

from random import Random

import pytest

from tests.campaigns.correcting import adjust, keep, made, mind

START = 90


def replayed(moves):
    san, mythos = START, 0
    for lost, learned in moves:
        mythos += learned
        san = min(san - lost, 99 - mythos)
    return san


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
        assert mind(table) == replayed(move for at, move in enumerate(moves) if at not in undos)
