"""What a request costs must not depend on how much else the campaign holds. Cost is counted in SQLite's own steps."""

import re
from copy import copy
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log import sanity_history
from campaigns.log.periods import periods
from campaigns.models import Campaign, Event, JournalEntry, Link
from endtimes.web.table import table_contexts
from tests.routes import taken_back

MORE = 1000


def cost(request):
    """How many queries it makes, and how many steps they take."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")
    steps = []
    with taken_back(), CaptureQueriesContext(connection) as queries:
        connection.connection.set_progress_handler(lambda: steps.append(None), 1)
        try:
            request()
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(queries), len(steps)


def copies(row, changes):
    made = [copy(row) for _ in changes]
    for each, values in zip(made, changes, strict=True):
        vars(each).update(id=None, **values)
    return type(row).objects.bulk_create(made)


def roll_on(table):
    """Copies of the latest event, which must have changed nothing."""
    seq = table.seq
    copies(Event.objects.get(campaign=table.id, seq=seq), [{"seq": seq + n} for n in range(1, MORE + 1)])
    Campaign.objects.filter(pk=table.id).update(seq=seq + MORE)


@pytest.fixture
def old(table):
    """Two sessions have been played, and the third has a failed roll in it."""
    table.run("end-session")
    check = table.player.act(table.hero, "san-check", loss="1/3", dice=[90], rest="roll")
    table.run("advance-clock", minutes=90)
    table.player.act(table.hero, "san-check", loss="1/3", dice=[90], rest="roll")
    table.run("end-session")
    table.player.act(table.hero, "skill-check", skill="Climb", dice=[90])
    return SimpleNamespace(check=f"events/{check['id']}", campaign=f"/campaigns/{table.id}")


OF_THE_LOG = {
    "an undo": lambda t, old: t.keeper.ok("post", f"{old.check}/undo/", {"keep_later": True}),
    "an undo with what follows": lambda t, old: t.keeper.ok("post", f"{old.check}/undo/", {"with_later": True}),
    "an overruling": lambda t, old: t.keeper.ok("post", f"{old.check}/overrule/", {"lost": 1, "keep_later": True}),
    "a recap": lambda t, old: t.player.page(f"{old.campaign}/sessions/2/"),
    "a chart": lambda t, old: t.player.page(f"/characters/{t.hero}/history/"),
    "a character's session": lambda t, old: t.player.page(f"{old.campaign}/log/?character={t.hero}&session=2"),
    "a session's rolls": lambda t, old: t.player.page(f"{old.campaign}/log/?kind=rolls&session=2"),
    "passed notes": lambda t, old: t.player.page(f"{old.campaign}/actions/pass-note/"),
}


@pytest.mark.parametrize("name", OF_THE_LOG)
def test_later_rolls_are_not_read(table, old, name):
    queries, steps = cost(lambda: OF_THE_LOG[name](table, old))
    roll_on(table)
    later_queries, later_steps = cost(lambda: OF_THE_LOG[name](table, old))
    assert later_queries <= queries
    assert later_steps < steps + MORE


def test_other_sessions_finds_are_not_read_for_a_recap(table):
    entry = table.run("write-entry", title="Map")["result"]["entry"]
    table.run("share-entry", entry=entry, audience="all")
    table.run("end-session")
    queries, steps = cost(lambda: table.player.get(f"campaigns/{table.id}/sessions/2/"))
    copies(JournalEntry.objects.get(pk=entry), [{}] * MORE)
    later_queries, later_steps = cost(lambda: table.player.get(f"campaigns/{table.id}/sessions/2/"))
    assert later_queries == queries
    assert later_steps < steps + MORE


def test_bound_links_are_not_read_when_a_name_appears(table):
    table.run("write-entry", title="Map")
    table.run("write-entry", title="Diary", text="See [[Map]].")
    queries, steps = cost(lambda: table.make(table.keeper, "Thug", kind="npc"))
    copies(Link.objects.get(), [{"path": f"map {n}"} for n in range(MORE)])
    later_queries, later_steps = cost(lambda: table.make(table.keeper, "Thug", kind="npc"))
    assert later_queries == queries
    assert later_steps < steps + MORE


def test_each_downtime_between_sessions_costs_no_query(table):
    def evening():
        table.run("end-session")
        table.run("downtime", weeks=1)
        table.player.act(table.hero, "skill-check", skill="Climb", dice=[90])
        return cost(partial(periods, Campaign.objects.get(pk=table.id)))[0]

    assert [evening() for _ in range(3)] == [2, 2, 2]


def test_a_chart_reaches_past_any_number_of_undone_changes(table, monkeypatch):
    monkeypatch.setattr(sanity_history, "LONGEST_COURSE", 2)
    monkeypatch.setattr(sanity_history, "SPARE", 1)
    for _ in range(3):
        table.keeper.act(table.hero, "adjust", vital="san", by=-1)
    for _ in range(3):
        table.keeper.undo(table.keeper.act(table.hero, "adjust", vital="san", by=-2))
    assert [point["value"] for point in table.player.get(f"characters/{table.hero}/course/")["results"]] == [59, 58, 57]


def test_a_history_s_pages_hold_every_change_once(table, monkeypatch):
    monkeypatch.setattr(sanity_history, "PAGE", 3)
    losses = [table.keeper.act(table.hero, "adjust", vital="san", by=-1) for _ in range(7)]
    table.keeper.undo(losses[1], keep_later=True)
    pages, query = [], [""]
    while query:
        page = table.player.page(f"/characters/{table.hero}/history/{query[0]}")
        pages.append(re.findall(r"nowrap\">(\d+) → (\d+)</td>", page))
        query = re.findall(r'href="[^"]*(\?until=\d+)">Earlier', page)
    assert len(pages) == 3
    assert [change for page in pages for change in page] == [(str(san + 1), str(san)) for san in range(54, 60)]


def test_a_recap_s_page_lists_only_so_many_finds_and_rest_lists_all(table, monkeypatch):
    monkeypatch.setattr(table_contexts, "MOST_FOUND", 2)
    for title in "Map", "Key", "Lamp":
        table.run("share-entry", entry=table.run("write-entry", title=title)["result"]["entry"], audience="all")
    page = table.player.page(f"/campaigns/{table.id}/sessions/1/")
    assert re.findall(r'cover" href="/journal/\d+/">(\w+)', page) == ["Map", "Key"]
    assert "More in the journal" in page
    assert len(table.player.get(f"campaigns/{table.id}/sessions/1/")["found"]) == 3
