"""A loss goes together with its rationalization, so later losses are judged by the sum of the two."""

import pytest


def temporary(table):
    return table.keeper.sheet(table.hero)["dot_sanity"]["temporary"]


@pytest.fixture
def evening(chronicle):
    """T.S. 10, 7, 9 and then 1. Without the rationalization alone, the second loss would have broken the mind."""
    keeper, hero = chronicle.keeper, chronicle.hero
    first = keeper.act(hero, "sanity-loss", loss=7)
    explained = keeper.act(hero, "rationalize", event=first["id"], difficulty=5, dice=[5, 6] + [2] * 8)
    return first, explained, keeper.act(hero, "sanity-loss", loss=2)


@pytest.mark.parametrize("regained", [0, 2])
@pytest.mark.parametrize(("how", "ruling", "left"), [("overrule", {"lost": 1}, 1), ("undo", {}, 2)])
def test_a_later_loss_stands_if_it_still_breaks_nothing(chronicle, evening, how, ruling, left, regained):
    first, explained, _ = evening
    if regained:
        chronicle.keeper.act(chronicle.hero, "recover-sanity", amount=regained)
    path, sent = f"events/{first['id']}/{how}/", ruling | {"keep_later": True}
    assert chronicle.keeper.send("post", path, sent).json()["blocked_by"] == [explained["id"]]
    chronicle.keeper.ok("post", path, sent | {"with_later": True})
    assert temporary(chronicle) == left + regained


def test_it_is_in_the_way_if_it_would_break_the_mind(chronicle, evening):
    first, explained, second = evening
    refused = chronicle.keeper.send("post", f"events/{first['id']}/overrule/", {"lost": 2, "keep_later": True})
    assert refused.json()["blocked_by"] == [explained["id"], second["id"]]
    assert chronicle.keeper.undo(explained, keep_later=True).json()["blocked_by"] == [second["id"]]
