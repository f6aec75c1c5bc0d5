"""What a chronicle's pages say of a sixth dot, of a pool with no dice, and of a correction that is undone."""

from tests.campaigns.correcting import made, overrule


def test_a_break_says_that_a_sixth_dot_spreads(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"derangements": [{"name": "Snakes", "dots": 5}]})
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0, derangement="Snakes")
    assert "Snakes can get no worse, so it spreads." in chronicle.player.page(f"/campaigns/{chronicle.id}/break/")


def test_no_dice_are_not_the_worst_roll(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    keeper.edit(hero, dot_sanity={"permanent": 0})
    keeper.act(chronicle.villain, "resisted-roll", pool=1, opponent=hero, opponent_attribute="Wits", dice=[8])
    assert keeper.get(f"campaigns/{chronicle.id}/sessions/1/")["worst"] == []


def test_undoing_a_correction_does_not_say_that_the_roll_is_gone(chronicle):
    roll = chronicle.keeper.act(chronicle.hero, "pool-roll", pool=1, dice=[8])
    undone = made(chronicle.keeper.undo(made(overrule(chronicle, roll, successes=0))))
    assert undone["steps"] == ["Taken back: the correction of Dice pool."]
