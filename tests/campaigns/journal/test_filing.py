import pytest

from tests.campaigns.exports import assert_survives_export, download
from tests.schema import assert_matches

pytestmark = pytest.mark.postgres

FILING = {"kind": "place", "folder": "Lairs/Sunken", "tags": ["doomed"], "aliases": ["The Spawning Pool"]}


def write(table, **entry):
    return table.run("write-entry", **{"title": "Old Mill", **entry})["result"]["entry"]


def filing(table, entry):
    seen = table.keeper.get(f"journal/{entry}/")
    assert_matches("Entry", seen)
    return {key: seen[key] for key in FILING}


def test_filing_is_tidied_undone_and_exported(table):
    entry = write(table, **FILING)
    edit = table.run("edit-entry", entry=entry, kind="clue", folder="/ A \\B//", tags=["#x", "x", "#"], aliases=[])
    assert filing(table, entry) == {"kind": "clue", "folder": "A/B", "tags": ["x"], "aliases": []}
    table.keeper.undo(edit)
    assert filing(table, entry) == FILING
    assert_survives_export(table)


def test_a_reader_learns_only_its_kind(table):
    entry = write(table)
    table.run("share-entry", entry=entry, audience="all")
    table.run("edit-entry", entry=entry, **FILING)
    campaign = f"campaigns/{table.id}/"
    paths = [f"journal/{entry}/", *(campaign + each for each in ("journal/", "events/", "export/", "log.csv"))]
    seen = [download(table.player, path).decode() for path in paths]
    seen += [table.player.page(path) for path in (f"/journal/{entry}/", f"/{campaign}journal/", f"/{campaign}log/")]
    assert not [word for word in ("Lairs", "doomed", "Spawning") if word in "".join(seen)]
    assert table.player.get(f"journal/{entry}/")["kind"] == "place"


def test_folders_order_the_list_only_for_editors(table):
    for title, folder in ("First", "A"), ("Second", "B"):
        table.run("share-entry", entry=write(table, title=title, folder=folder), audience="all")
    keepers, players = (each.page(f"/campaigns/{table.id}/journal/") for each in (table.keeper, table.player))
    assert keepers.index(">A</h2>") < keepers.index(">First<") < keepers.index(">B</h2>") < keepers.index(">Second<")
    assert players.index(">Second<") < players.index(">First<")


def test_an_unknown_kind_is_refused(table):
    answer = table.keeper.send("post", f"campaigns/{table.id}/actions/write-entry/", {"title": "A", "kind": "map"})
    assert answer.status_code == 400 and "kind" in answer.json()
