"""Importing again is a merge of three: the files, the journal, and both as they were."""

import pytest

from campaigns.journal.vault.planning import Plan
from sheets.models import Picture
from tests.campaigns.journal.vault.vaults import BLOCK, PDF, bring, journal, listed, picture, send

VAULT = {
    "Places/Mill.md": "---\ntags: [old]\n---\nThe wheel turns. ![[map.png]]",
    "Overview.md": "Begin at the [[Mill]].",
    "Ann.md": f"She lies.\n\n{BLOCK}",
    "map.png": picture(),
    "Deed.pdf": PDF,
}
REWRITTEN = VAULT | {"Overview.md": "Begin at dusk."}


@pytest.fixture
def first(table):
    return bring(table, VAULT)


def edit(table, called, **fields):
    table.run("edit-entry", entry=journal(table)[called]["id"], **fields)


@pytest.mark.parametrize("top", ["Vault/", "Something else/", ""])
def test_unchanged_files_change_nothing_whatever_was_done_here(table, first, top):
    edit(table, "Mill", title="The old mill", text="Burnt.", folder="Ruins")
    table.run("delete-entry", entry=journal(table)["Overview"]["id"])
    table.keeper.edit(first["characters"][0]["id"], name="Anna", armour=3)
    before = table.state(), table.seq, Picture.objects.count()
    answer = bring(table, VAULT, top)
    assert (answer["event"], answer["entries"], answer["characters"], answer["conflicts"]) == (None, [], [], [])
    assert (table.state(), table.seq, Picture.objects.count()) == before


@pytest.mark.postgres
def test_each_side_keeps_what_only_it_changed(table, first):
    edit(table, "Mill", title="The old mill")
    table.run("share-entry", entry=journal(table)["The old mill"]["id"], audience="all")
    table.keeper.edit(ann := first["characters"][0]["id"], armour=3)
    changed = {"Places/Mill.md": "It has stopped. ![[map.png]]", "Ann.md": f"She weeps.\n\n{BLOCK.replace('60', '70')}"}
    files, before = VAULT | changed | {"Clues/Key.md": "Cold."}, table.state()
    preview = bring(table, files, "Renamed/", preview=True)
    assert [it["path"] for it in preview["files"] if it["shared"]] == ["Renamed/Places/Mill.md"]
    assert "is shared" in " ".join(preview["notes"])

    answer = bring(table, files, "Renamed/")
    mill, sheet = journal(table)["The old mill"], table.keeper.sheet(ann)
    assert (mill["text"], mill["tags"], mill["audience"]) == (changed["Places/Mill.md"], [], "all")
    assert (mill["folder"], journal(table)["Key"]["folder"], Picture.objects.count()) == ("Places", "Clues", 1)
    assert (sheet["armour"], sheet["keeper_notes"]) == (3, "She weeps.")
    assert next(it["value"] for it in sheet["skills"] if it["name"] == "Spot Hidden") == 70
    assert bring(table, files)["event"] is None

    table.keeper.undo({"id": answer["event"]})
    assert table.state() == before
    assert bring(table, VAULT)["event"] is None
    assert len(bring(table, files)["entries"]) == 2


@pytest.mark.parametrize(("answer", "text"), [("keep", "Mine."), ("replace", "Begin at dusk.")])
def test_it_asks_where_both_changed_and_only_once(table, first, answer, text):
    edit(table, "Overview", text="Mine.")
    for _ in range(2):
        assert bring(table, REWRITTEN)["conflicts"] == ["Vault/Overview.md"]
        assert journal(table)["Overview"]["text"] == "Mine."
    bring(table, REWRITTEN, **{answer: "Vault/Overview.md"})
    assert (journal(table)["Overview"]["text"], bring(table, REWRITTEN)["conflicts"]) == (text, [])
    assert bool(bring(table, VAULT | {"Overview.md": "Begin at dawn."})["conflicts"]) == (answer == "keep")


def test_undoing_an_answer_asks_again(table, first):
    edit(table, "Overview", text="Mine.")
    assert table.keeper.undo({"id": bring(table, REWRITTEN, conflicts="keep")["event"]}).status_code == 201
    assert bring(table, REWRITTEN)["conflicts"] == ["Vault/Overview.md"]


def test_a_vault_within_a_folder_may_be_renamed_too(table):
    bring(table, VAULT, "Downloads/Vault/")
    assert bring(table, VAULT, "Downloads/Autumn/")["event"] is None


def test_the_same_change_on_both_sides_is_no_conflict(table, first):
    edit(table, "Overview", text="Begin at dusk.")
    assert bring(table, REWRITTEN)["conflicts"] == []


def test_what_was_deleted_here_comes_back_only_if_asked_and_unshared(table, first):
    table.run("share-entry", entry=(entry := journal(table)["Overview"]["id"]), audience="all")
    table.run("delete-entry", entry=entry)
    assert bring(table, REWRITTEN)["conflicts"] == ["Vault/Overview.md"]
    [back] = bring(table, REWRITTEN, conflicts="replace")["entries"]
    assert (back["id"], back["text"], back["audience"]) == (entry, "Begin at dusk.", "keepers")


def test_after_an_undo_it_all_comes_once(table, first):
    found, undo = journal(table), table.keeper.undo({"id": first["event"]}).json()
    again = bring(table, VAULT, "Other/")
    assert [it["id"] for it in again["characters"]] == [it["id"] for it in first["characters"]]
    assert (journal(table).keys(), journal(table)["Mill"]["folder"], Picture.objects.count()) == (
        found.keys(),
        "Places",
        1,
    )
    table.keeper.undo(undo)
    assert journal(table).keys() == found.keys()


def test_a_moved_or_renamed_file_is_the_same_entry(table, first):
    ids, files = {it["id"] for it in listed(table)}, dict(VAULT)
    files["Ruins/Mill.md"], files["Start.md"] = files.pop("Places/Mill.md") + " Slowly.", files.pop("Overview.md")
    bring(table, files)
    assert ({it["id"] for it in listed(table)}, journal(table)["Mill"]["folder"]) == (ids, "Ruins")
    assert "Start" in journal(table)


def test_one_file_by_itself_keeps_its_place_and_its_pictures(table, first):
    before = journal(table)["Mill"]
    send(table.keeper, table.id, {"Mill.md": "Nothing is left. ![[map.png]]"})
    after = journal(table)["Mill"]
    assert after["text"].startswith("Nothing")
    assert all(before[key] == after[key] for key in ("id", "folder", "kind", "pictures"))


def test_a_changed_picture_takes_the_place_of_the_old(table, first):
    [old] = journal(table)["Mill"]["pictures"]
    [mill] = bring(table, VAULT | {"map.png": picture("blue")})["entries"]
    assert len(mill["pictures"]) == 1
    assert mill["pictures"] != [old]


def test_another_scenario_with_the_same_names_overwrites_nothing(table, first):
    other = {"Overview.md": "Snow falls on a [[Mill]].", "Places/Mill.md": "A ruin of black stone."}
    before = listed(table)
    overview, mill = bring(table, other, "Winter/")["entries"]
    assert listed(table)[: len(before)] == before
    assert (mill["folder"], table.keeper.get(f"journal/{overview['id']}/")["links"][0]["id"]) == (
        "Winter/Places",
        mill["id"],
    )
    assert bring(table, other, "Winter 2/")["event"] is bring(table, VAULT)["event"] is None


def test_an_edit_made_while_the_files_are_read_is_not_lost(table, first, monkeypatch):
    work_out = Plan.work_out
    monkeypatch.setattr(Plan, "work_out", lambda *args: (work_out(*args), edit(table, "Overview", text="Mine.")))
    assert send(table.keeper, table.id, {"Overview.md": "Theirs."}).status_code == 409
    assert journal(table)["Overview"]["text"] == "Mine."
