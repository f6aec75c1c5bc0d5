"""Humanity at and near 0 (W8): in edits, undos and recaps."""

import pytest

from tests.campaigns.correcting import blockers, keep, made


def mind(chronicle):
    dots = chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]
    return dots["humanity"], dots["permanent"], dots["dots_owed"]


def recap(chronicle):
    return chronicle.keeper.get(f"campaigns/{chronicle.id}/sessions/1/")


@pytest.mark.parametrize(
    ("fall", "rescue", "after"),
    [({"foul": True, "humanity": 0}, {"foul": False}, (1, 10, 0)), ({"permanent": 0}, {"permanent": 3}, (1, 3, 0))],
)
def test_whoever_is_a_mortal_again_is_back_at_1_at_no_cost(chronicle, fall, rescue, after):
    chronicle.keeper.edit(chronicle.hero, dot_sanity=fall)
    assert mind(chronicle)[0] == 0
    chronicle.keeper.edit(chronicle.hero, dot_sanity=rescue)
    assert mind(chronicle) == after


def test_the_last_ps_brings_no_return_to_1(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 1})
    fall = chronicle.keeper.act(chronicle.hero, "lose-humanity")
    assert mind(chronicle) == (0, 0, 1)
    assert "returns to 1" not in str(fall["steps"])


def test_a_later_fall_to_1_stands_without_the_earlier_one(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 3})
    first, _ = (chronicle.keeper.act(chronicle.hero, "lose-humanity") for _ in range(2))
    made(keep(chronicle, first))
    assert mind(chronicle) == (2, 10, 0)


def test_an_undo_tells_of_the_conscience_that_it_gives_back(chronicle):
    botch = chronicle.keeper.act(chronicle.hero, "degeneration", dice=[1, 2, 2, 2])
    chronicle.keeper.act(chronicle.hero, "lose-humanity")
    assert "Today, Conscience: 3 → 4" in str(made(keep(chronicle, botch))["steps"])


def test_a_bought_dot_hides_no_lost_one_from_the_recap(chronicle):
    chronicle.keeper.edit(chronicle.hero, experience=20)
    chronicle.keeper.act(chronicle.hero, "lose-humanity", amount=2)
    chronicle.player.act(chronicle.hero, "spend-experience", trait="Humanity")
    (hero,) = recap(chronicle)["characters"]
    assert (hero["humanity"], hero["improved"]) == (-2, {"Humanity": 1})


def buy(chronicle, trait, **sheet):
    chronicle.keeper.edit(chronicle.hero, experience=20, **sheet)
    return chronicle.player.act(chronicle.hero, "spend-experience", trait=trait)


def test_a_fall_takes_with_it_the_purchase_that_it_priced_and_no_more(chronicle):
    fall = chronicle.keeper.act(chronicle.hero, "lose-humanity")
    bought = buy(chronicle, "Humanity")
    chronicle.keeper.act(chronicle.hero, "degeneration", dice=[2] * 4)
    assert blockers(keep(chronicle, fall)) == [bought["id"]]
    made(keep(chronicle, fall, with_later=True))
    assert (mind(chronicle), chronicle.keeper.sheet(chronicle.hero)["experience"]) == ((6, 10, 0), 20)


def test_a_loss_of_sanity_outlasts_the_purchase_of_a_lore(chronicle):
    bought = buy(chronicle, "Vampire Lore", dot_sanity={"lores": [{"name": "Vampire", "dots": 1}]})
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=7)
    made(keep(chronicle, bought))
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]["temporary"] == 9 - 3


def test_a_fall_to_1_rests_on_the_dot_that_was_bought(chronicle):
    bought = buy(chronicle, "Humanity", dot_sanity={"humanity": 1})
    fall = chronicle.keeper.act(chronicle.hero, "lose-humanity")
    assert blockers(keep(chronicle, bought)) == [fall["id"]]


def test_a_dot_that_was_typed_over_is_not_refunded(chronicle):
    bought = buy(chronicle, "Humanity")
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"humanity": 9})
    assert len(blockers(keep(chronicle, bought))) == 1
