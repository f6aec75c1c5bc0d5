"""What one event began and another built on goes with the last of them, in whatever order they are taken back."""

from tests.campaigns.rulebook.books import change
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


def test_a_severity_that_was_typed_since_stays(table):
    table.keeper.edit(table.hero, afflictions=[{"name": "Dread of wells", "trait": "insanity"}])
    check = table.keeper.act(table.hero, "san-check", **MAD)
    table.keeper.edit(table.hero, afflictions=[{"id": "dread-of-wells", "severity": 3}])
    undo(table, check)
    assert severities(table) == [3]


def test_undoing_a_redo_does_not_bring_back_the_state_of_mind_of_an_undone_check(table):
    start = table.state()
    first, second = (table.keeper.act(table.hero, "san-check", **check) for check in (CALM, MAD))
    undo(table, undo(table, second))
    undo(table, first), undo(table, second)
    assert table.state() == start


def test_the_last_undo_brings_back_no_disorder_that_was_undone_before(table):
    table.keeper.edit(table.hero, sanity={"current": 90}, afflictions=[{"name": "Wells", "severity": 3}])
    change(table, tables=[{"name": "Afflictions of Insanity", "rows": ["Wells"]}])  # so that none is left to grow
    start = table.state()
    checks = [table.keeper.act(table.hero, "san-check", loss="0/18", dice=[98, months]) for months in (6, 3, 1)]
    ruling = overrule(table, checks[0], lost=1)
    undone = undo(table, checks[2])
    checks.append(table.keeper.act(table.hero, "san-check", loss="0/18", dice=[98, 1]))
    undo(table, ruling), undo(table, undone)
    for check in reversed(checks):
        undo(table, check)
    assert table.state() == start
