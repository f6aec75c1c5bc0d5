"""The dialog that asks what to do with later events."""


def test_a_redo_shows_the_event_that_comes_back(chronicle):
    keeper, hero = chronicle.keeper, chronicle.hero
    undone = keeper.undo(keeper.act(hero, "sanity-loss", loss=7, cause="A drowned man")).json()
    keeper.act(hero, "sanity-loss", loss=8)
    dialog = keeper.tap(f"/events/{undone['id']}/undo/").text
    assert "To be put back" in dialog and "loses 3 T.S." in dialog and "Taken back" not in dialog
