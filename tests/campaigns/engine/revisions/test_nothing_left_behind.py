"""What one event began and another built on goes with the last of them, in whatever order they are taken back."""

from tests.cast import sanity

MAD, CALM = {"loss": "0/12", "dice": [98, 2]}, {"loss": "0/1", "dice": [98]}
THERAPY = {"chance": 80, "dice": [50], "rest": "roll"}


def severities(table):
    return [row["severity"] for row in table.keeper.sheet(table.hero)["afflictions"]]


def undo(table, event):
    return table.keeper.ok("post", f"events/{event['id']}/undo/", {"keep_later": True})


def overrule(table, event, **ruling):
    return table.keeper.ok("post", f"events/{event['id']}/overrule/", {**ruling, "keep_later": True})


def test_an_affliction_goes_with_the_overrule_that_grew_it_once_its_beginning_is_undone(table):
    start = table.state()
    first, second = (table.keeper.act(table.hero, "san-check", **check) for check in (MAD, CALM))
    ruling = overrule(table, second, lost=12)
    assert severities(table) == [2]
    undo(table, first)
    assert severities(table) == [1]
    undone = undo(table, ruling)
    assert severities(table) == []
    redone = undo(table, undone)
    assert severities(table) == [1]
    undo(table, redone), undo(table, second)
    assert table.state() == start


def test_an_affliction_comes_back_with_the_disorder_that_grew_it_once_its_beginning_is_undone(table):
    start = table.state()
    first, second = (table.keeper.act(table.hero, "san-check", **MAD) for _ in range(2))
    undone = undo(table, second)
    undo(table, first)
    assert severities(table) == []
    redone = undo(table, undone)
    assert severities(table) == [1]
    undo(table, redone)
    assert table.state() == start


def test_san_that_was_above_the_score_before_therapy_is_not_left_propped(table):
    table.keeper.edit(table.hero, sanity={"current": 74})
    start = table.state()
    therapy = table.keeper.act(table.hero, "deep-therapy", **THERAPY)
    loss = table.keeper.act(table.hero, "lose-san", loss="1")
    assert sanity(table)["propped"]
    undo(table, therapy)
    assert (sanity(table)["current"], sanity(table)["propped"]) == (73, False)
    undo(table, loss)
    assert table.state() == start


def test_propped_san_goes_with_the_last_therapy(table):
    table.keeper.edit(table.hero, sanity={"current": 74})
    first = table.keeper.act(table.hero, "deep-therapy", **THERAPY)
    table.run("advance-clock", minutes=7 * 24 * 60)
    second = table.keeper.act(table.hero, "deep-therapy", **THERAPY)
    undo(table, first)
    assert sanity(table)["propped"]
    undo(table, second)
    assert (sanity(table)["current"], sanity(table)["propped"]) == (74, False)
