"""What an NPC wants is for keepers alone."""

WANTS = "To drown the zzbell"


def test_only_keepers_read_find_or_export_it(table):
    table.keeper.edit(table.villain, wants=WANTS, shown=True)
    paths = ["search/?q=drown", "export/", "events/"]
    for path in f"characters/{table.villain}/", *(f"campaigns/{table.id}/{path}" for path in paths):
        assert b"zzbell" in table.keeper.send("get", path).getvalue(), path
        assert b"zzbell" not in table.player.send("get", path).getvalue(), path


def test_a_player_cannot_write_it(table):
    assert table.player.send("patch", f"characters/{table.hero}/", {"wants": WANTS}).status_code == 403


def test_it_is_undone(chronicle):
    chronicle.keeper.edit(chronicle.villain, wants=WANTS)
    chronicle.keeper.undo(chronicle.last)
    assert chronicle.keeper.sheet(chronicle.villain)["wants"] == ""
