"""A first import: what each file becomes, however untidy it is."""

import unicodedata

import pytest

from campaigns.journal.vault import uploads
from campaigns.models import PdfPiece
from sheets.models import Picture
from tests.campaigns.exports import assert_survives_export
from tests.campaigns.journal.vault.vaults import BLOCK, PDF, bring, causes, journal, listed, picture, send, zipped
from tests.schema import assert_matches

SCENARIO = {
    "Overview.md": "---\nshared: true\naudience: all\ntitle: Other\n---\nGo to [[the docks]] and meet [[Old Zadok]].",
    "02 - Locations/Harbour.md": "---\naliases: [The Docks]\ntags: [wet, 1920]\n---\n![[map.png|300]] [A](../Deed.pdf)",
    "Clues/Key.md": "It is cold. SAN 1/1D6. The door has STR 20, SIZ 30.",
    "Tide.md": "---\ntype: Location\ndue: 1926-10-31 23:00\nmood: grim\n---\n\nIt rises. ![](attachments/map.png)",
    "NPCs/Zadok.md": f"---\naliases: Old Zadok\n---\n# The drunk\n\nHe **saw** them.\n\n![[face.jpg]]\n\n{BLOCK}",
    "attachments/map.png": picture(),
    "attachments/face.jpg": picture("blue", "JPEG"),
    "attachments/unused.png": picture("green"),
    "Deed.pdf": PDF,
}


@pytest.mark.postgres
def test_a_scenario_comes_in_as_one_event_that_one_undo_takes_back(table):
    before, seq = table.state(), table.seq
    answer = bring(table, SCENARIO)
    assert_matches("JournalImport", answer)
    found = journal(table)
    assert {title: (it["kind"], it["folder"], len(it["pictures"])) for title, it in found.items()} == {
        "Overview": ("note", "", 0),
        "Harbour": ("place", "02 - Locations", 1),
        "Key": ("clue", "Clues", 0),
        "Tide": ("place", "", 1),
        "unused": ("handout", "attachments", 1),
        "Deed": ("handout", "", 0),
    }
    assert {it["audience"] for it in found.values()} == {"keepers"}
    assert (found["Harbour"]["tags"], found["Harbour"]["aliases"]) == (["wet", "1920"], ["The Docks"])
    assert found["Tide"]["due"].startswith("1926-10-31T23:00")
    assert found["Tide"]["text"] == "---\nmood: grim\n---\n\nIt rises. ![](attachments/map.png)"
    assert found["Key"]["text"] == SCENARIO["Clues/Key.md"]
    assert [it["title"] for it in found["Overview"]["links"]] == ["Harbour", "Zadok"]
    assert [it["title"] for it in found["Harbour"]["links"]] == ["Deed"]
    assert 'width="300"' in table.keeper.page(f"/journal/{found['Harbour']['id']}/")
    [npc] = answer["characters"]
    assert (npc["name"], npc["kind"], npc["shown"], npc["description"]) == ("Zadok", "npc", False, "")
    assert npc["keeper_notes"] == SCENARIO["NPCs/Zadok.md"].partition("\n\n![[face.jpg]]")[0]
    assert (npc["characteristics"]["str"], bool(npc["portrait"]), Picture.objects.count()) == (12, True, 3)
    assert (table.seq, table.last["steps"]) == (seq + 1, ["From files: 7 new, 0 updated."])
    assert not [note for note in answer["notes"] if "name" in note]
    assert table.events(table.player, seq) == table.player.get(f"campaigns/{table.id}/journal/")["results"] == []

    after, undo = table.state(), table.keeper.undo({"id": answer["event"]}).json()
    assert table.state() == before
    table.keeper.undo(undo)
    assert (table.state(), journal(table)) == (after, found)
    assert_survives_export(table)


def test_a_preview_saves_nothing(table):
    before = table.state(), table.seq
    answer = bring(table, SCENARIO, preview=True)
    assert (len(answer["entries"]), [it["name"] for it in answer["characters"]], answer["event"]) == (
        6,
        ["Zadok"],
        None,
    )
    assert (table.state(), table.seq, Picture.objects.count(), PdfPiece.objects.count()) == (*before, 0, 0)


def test_only_a_keeper_imports_and_a_retry_gives_the_same_answer(table):
    files, key = {"A.md": "a", "b.pdf": PDF}, {"Idempotency-Key": "once"}
    assert [send(it, table.id, files).status_code for it in (table.player, table.outsider)] == [403, 404]
    first, second = (send(table.keeper, table.id, files, key).json() for _ in range(2))
    assert (first["event"], first["entries"]) == (second["event"], second["entries"])
    assert (len(journal(table)), PdfPiece.objects.count()) == (2, 1)


def test_loose_files_may_say_their_paths(table):
    send(table.keeper, table.id, {"A.md": "a", "B.md": ""}, path=["Places/A.md", "B.md"])
    assert {title: it["kind"] for title, it in journal(table).items()} == {"A": "place", "B": "note"}


def test_a_text_that_is_not_one_person_keeps_its_stat_blocks(table):
    files = {"Ambush.md": f"They wait.\n\n## Ann\n{BLOCK}\n\n## Bob\n{BLOCK}", "Places/Cellar.md": f"Damp.\n\n{BLOCK}"}
    files["Tomb.md"] = "It is shut.\n\n**The door**\nSTR 20, SIZ 30, HP 15, Armour 5"
    assert bring(table, files)["characters"] == []
    assert [it["text"] for it in listed(table)] == list(files.values())


def test_a_secret_picture_is_no_portrait(table):
    [npc] = bring(table, {"Ann.md": f"> [!secret]\n> ![[a.png]]\n\n{BLOCK}", "a.png": picture()})["characters"]
    assert (npc["portrait"], len(journal(table)["a"]["pictures"])) == (None, 1)


def test_a_chronicle_takes_a_vault_too(chronicle):
    block = "Physical: Strength 3, Dexterity 2, Stamina 4\nSocial: Charisma 2, Manipulation 3, Appearance 2\n"
    block += "Mental: Perception 3, Intelligence 2, Wits 3\nTalents: Alertness 2, Brawl 3\nWillpower: 5"
    answer = bring(chronicle, {"Places/Elysium.md": "Loss 7", "Sheriff.md": f"He is owed a boon.\n\n{block}"})
    [npc] = answer["characters"]
    assert (npc["name"], npc["attributes"]["stamina"], list(journal(chronicle))) == ("Sheriff", 4, ["Elysium"])


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff---\r\ntags: [a, b]\r\n---\r\nCafé\r\nnoir\r\n".encode(),
        "---\ntags: a, b\n---\nCafé\nnoir".encode("utf-16"),
        "---\ntags: a b\n---\nCafé\nnoir".encode("utf-16-be"),
        "\n---\rTags: #a #b\r---\rCafe\u0301\rnoir",
        "---\ntags:\n- '#a'\n- b\n- a\n-\n...\nCafé\nnoir",
        "---\ntags:\n\t- a\n\t- #b\n---\nCafé\nnoir",
        "---\ntag: [a, b\naliases:\n---\nCafé\nnoir",
    ],
)
def test_however_a_file_was_saved(table, content):
    [entry] = bring(table, {"Bar.MD": content})["entries"]
    assert (entry["title"], entry["tags"], entry["text"]) == ("Bar", ["a", "b"], "Café\nnoir")


def test_front_matter_that_means_nothing_here_stays_as_a_secret(table):
    text = "---\nkind: [[\ndue: soon\nculprit: the: vicar\n---\nHello."
    answer = bring(table, {"A.txt": text})
    assert (journal(table)["A"]["text"], journal(table)["A"]["public_text"]) == (text, "Hello.")
    assert "due time is left out" in answer["notes"][0]


def test_each_bad_file_is_listed_and_the_rest_come_in(table):
    bad = {
        "__MACOSX/._Good.md": "hidden folder",
        ".obsidian/app.md": "hidden folder",
        ".trash/Old.md": "hidden folder",
        "_Templates/NPC.md": "templates",
        "Clue template.md": "A template",
        "Places/.DS_Store": "hidden file",
        "../Out.md": "out of the folder",
        "Board.canvas": "canvas",
        "Sketch.excalidraw.md": "Excalidraw",
        "More.zip": "zip inside a zip",
        "Theme.mp3": "Only Markdown",
        "torn.png": "not a whole",
        "used.png": "not a whole",
        "Fake.pdf": "not a PDF",
    }
    files = dict.fromkeys(bad, "x") | {"Long.md": "x" * 50_001, "Old.md": b"caf\xe9", "Huge.md": "x" * 2**20}
    answer = bring(table, files | {"Good.md": "![[used.png]]", "Empty.md": "", "T" * 120 + ".md": "t"}, top="")
    assert list(journal(table)) == ["Empty", "Good", "T" * 99 + "…"]
    for path, cause in (bad | {"Long.md": "50,000", "Old.md": "UTF-8", "Huge.md": "256 KiB"}).items():
        assert cause in (causes(answer).get(path) or causes(answer)[path.partition("/")[0] + "/"])


def test_names_as_other_systems_zip_them(table):
    files = {"Places\\Mill.md": "[[Café]] [[Müller]] [[Señor]]", unicodedata.normalize("NFD", "Café.md"): "a"}
    content = zipped(files | {"M?ller.md": "b", "Se??or.md": "c"})
    content = content.replace(b"M?ller", "Müller".encode("cp437")).replace(b"Se??or", "Señor".encode())
    send(table.keeper, table.id, {"V.ZIP": content})
    mill = journal(table)["Mill"]
    assert (mill["folder"], [it["title"] for it in mill["links"]]) == ("Places", ["Café", "Müller", "Señor"])


def test_an_export_from_notion(table):
    one, two = "0123456789abcdef" * 2, "f" * 32
    files = {
        f"Start {one}.md": f"[the mill](Places%20{one}/Old%20Mill%20{two}.md) ![x](Start%20{one}/Untitled.png)",
        f"Places {one}/Old Mill {two}.md": "![x](Old%20Mill/Untitled.png)",
        f"Start {one}/Untitled.png": picture(),
        f"Places {one}/Old Mill/Untitled.png": picture("blue"),
    }
    bring(table, files)
    start, mill = journal(table)["Start"], journal(table)["Old Mill"]
    assert (start["links"][0]["id"], mill["kind"], mill["folder"], len(journal(table))) == (
        mill["id"],
        "place",
        "Places",
        2,
    )
    assert start["pictures"][0].split("/")[-2] != mill["pictures"][0].split("/")[-2]


def test_a_link_finds_the_nearest_of_one_name(table):
    bring(table, {"A/Hall.md": "a", "B/Hall.md": "b", "B/Clues/Key.md": "[[Hall]] [[A/Hall]]"})
    a, key, b = listed(table)
    assert [it["id"] for it in key["links"]] == [b["id"], a["id"]]


def test_a_damaged_or_locked_zip(table):
    locked = bytearray(zipped({"A.md": "a", "B.md": "b"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    answer = send(table.keeper, table.id, {"v.zip": bytes(locked), "torn.zip": b"PK\3\4"}).json()
    assert (list(journal(table)), list(causes(answer))) == (["B"], ["A.md", "torn.zip"])
    assert "password" in causes(answer)["A.md"]
    refusal = send(table.keeper, table.id, {"torn.zip": b"PK\3\4"})
    assert (refusal.status_code, "not a whole zip" in refusal.text) == (400, True)


@pytest.mark.parametrize(
    ("count", "name", "size", "limit"),
    [(2001, "md", 0, "2,000 files"), (501, "png", 0, "500 pictures"), (41, "md", 2**18, "10 MiB of text")],
)
def test_limits(table, count, name, size, limit):
    refusal = send(table.keeper, table.id, {"v.zip": zipped({f"{n}.{name}": "x" * size for n in range(count)})})
    assert (refusal.status_code, limit in refusal.text) == (400, True)


def test_too_many_loose_files_are_told_to_come_in_a_zip(table):
    refusal = send(table.keeper, table.id, {f"{n}.md": "" for n in range(501)})
    assert (refusal.status_code, "Zip them" in refusal.text) == (400, True)


def test_what_a_zip_would_unpack_to_is_limited(table, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_UNPACKED", 2**20)
    assert "1 MiB, unpacked" in send(table.keeper, table.id, {"v.zip": zipped({"a.pdf": PDF + b" " * 2**20})}).text


@pytest.mark.postgres
def test_a_pdf_is_a_download_for_its_readers_and_moves_with_the_campaign(table):
    content = PDF + b"x" * 2**20
    [entry] = bring(table, {"Deed.pdf": content})["entries"]
    assert table.player.client.get(entry["pdf"]).status_code == 404
    assert b"JVBERi" not in b"".join(table.player.send("get", f"campaigns/{table.id}/export/").streaming_content)
    table.run("share-entry", entry=entry["id"], audience="all")
    assert f"/journal/{entry['id']}/pdf/" in table.player.page(f"/journal/{entry['id']}/")
    response = table.player.browser.get(f"/journal/{entry['id']}/pdf/")
    assert b"".join(response.streaming_content) == content
    assert response["Content-Disposition"] == 'attachment; filename="Deed.pdf"'
    assert (response["X-Content-Type-Options"], "sandbox" in response["Content-Security-Policy"]) == ("nosniff", True)

    export = b"".join(table.keeper.send("get", f"campaigns/{table.id}/export/").streaming_content)
    moved = table.keeper.ok("post", "campaigns/import/", export)["id"]
    assert b"".join(table.keeper.client.get(journal(table, moved)["Deed"]["pdf"]).streaming_content) == content
    assert bring(table, {"Deed.pdf": content}, campaign=moved)["event"] is None


def test_a_stat_block_needs_no_name_since_its_file_has_one(table):
    answer = bring(table, {"Ezra.md": BLOCK})
    assert ([each["name"] for each in answer["characters"]], answer["notes"]) == (["Ezra"], [])
