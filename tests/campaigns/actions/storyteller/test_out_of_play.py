"""At P.S. 0 a character is out of play (W9)."""


def test_no_roll_waits_for_a_character_until_the_last_loss_is_undone(chronicle):
    def is_asked():
        return "Roll for " in chronicle.keeper.page(f"/characters/{chronicle.hero}/")

    chronicle.keeper.edit(chronicle.hero, dot_sanity={"permanent": 1})
    chronicle.keeper.act(chronicle.hero, "pool-roll", attribute="Wits", ask=True)
    assert is_asked()
    loss = chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0)
    assert not is_asked()
    chronicle.keeper.undo(loss)
    assert is_asked()
