"""The journal as a zip."""

import re

import pytest
import yaml

from tests.campaigns.journal.vault.vaults import BLOCK, PDF, bring, journal, listed, picture, unzipped
from tests.cast import HIDDEN_NAME, png

TITLES = [
    'Who? What: "why" a/b',
    "Twin",
    "Twin",
    "twin",
    "CON",
    ".hidden",
    "…",
    "雪" * 100,
    "x.excalidraw",
    "#1 [a]",
    "The template",
]


@pytest.fixture
def written(table):
    def write(title, **fields):
        return table.run("write-entry", title=title, **fields)["result"]["entry"]

    bring(table, {"Mill.md": "![[Map.png|300]]\n\n%% ![[b.png]] %%", "Map.png": picture(), "b.png": picture("blue")})
    bring(table, {"Deed.pdf": PDF}, top="")
    for number, title in enumerate(TITLES):
        write(title, text=f"Number {number}", folder=["Templates", ".a/b?", "Places", ""][number % 4])
    write("Lair", text=f"---\nmood: grim\n---\n{BLOCK}", tags=["two words", "no", "#1"], aliases=["A, B", "[x]"])
    write("Own", text="---\ntags: [typed]\nbroken: [\n---\n---\nx", kind="clue", due="1926-10-31T23:00:00")
    renamed = write("Old name", text="r")
    text = '[[Old name]] [[Who? What: "why" a/b|it]] [[Places/Twin]] [[Mill#Wheel]] [[Deed]] [[A, B]] `[[Old name]]`'
    index = write("Index", text=f"{text}\n\n| a |\n|---|\n| [[Old name]] |\n\n![One](1)")
    table.run("edit-entry", entry=renamed, title="New name")
    for _ in range(2):
        table.keeper.client.post(f"/api/v1/journal/{index}/pictures/", {"file": png()})


def whole(table, campaign):
    entries = listed(table, campaign)
    texts = {each["id"]: each["text"] for each in entries}

    def fetched(url):
        response = table.keeper.client.get(url)
        return b"".join(response.streaming_content) if response.streaming else response.content

    rows = [
        [each[key] for key in ("text", "title", "public_text", "kind", "folder", "tags", "aliases", "due")]
        + [sorted(texts[link["id"]] for link in each["links"])]
        + [list(map(fetched, filter(None, [*each["pictures"], each["pdf"]])))]
        for each in entries
    ]
    return sorted(rows, key=lambda row: row[0])


@pytest.mark.parametrize("top", ["", "Unzipped/"])
def test_we_read_it_back_whole(table, written, top):
    files, other = unzipped(table.keeper, table.id), table.keeper.start_campaign()
    answer = bring(table, files, top, campaign=other)
    assert (answer["skipped"], answer["characters"]) == ([], [])
    assert whole(table, other) == whole(table, table.id)
    assert bring(table, files, top, campaign=other)["event"] is bring(table, files, top)["event"] is None


def test_obsidian_finds_every_link_and_picture(table, written):
    files = unzipped(table.keeper, table.id)
    assert len({name.casefold() for name in files}) == len(files)
    assert not [name for name in files if re.search(r'[\\:*?"<>|#^\[\]]|(^|/)\.|[^/]{200}', name)]
    parts = {name: content.decode().split("---\n", 2) for name, content in files.items() if name.endswith(".md")}
    assert all(yaml.safe_load(matter)["kind"] for _, matter, _ in parts.values())
    names = {name.rpartition("/")[2].removesuffix(".md") for name in files} | {name[:-3] for name in files}
    linked = re.findall(r"(?<!`)\[\[([^\]|#\\]+)", parts["Index.md"][2] + parts["Mill.md"][2])
    assert (len(linked), set(linked) - names) == (11, set())


def test_what_was_edited_in_the_export_merges_back(table):
    for title in "ABC":
        table.run("write-entry", title=title, text="Before", folder="Only")
    files = {
        name: it.replace(b"Before", b"There") if "A" not in name else it
        for name, it in unzipped(table.keeper, table.id).items()
    }
    for title in "AC":
        table.run("edit-entry", entry=journal(table)[title]["id"], text="Here")
    assert bring(table, files, "")["conflicts"] == ["Only/C.md"]
    files["Only/B.md"] += b"again"
    bring(table, files, "")
    assert [(it["text"], it["folder"]) for it in listed(table)] == [
        (it, "Only") for it in ("Here", "There\nagain", "Here")
    ]


def test_a_players_zip_holds_only_what_they_may_read(table):
    matter = "---\naliases: [ghoul-alias]\ntags: [ghoul-tag]\ndue: 1931-01-01\nwho: ghoul\n---\n"
    text = f"Hello [[Ghoul lair|there]], [[{HIDDEN_NAME}|you]] and [[ghoul-name|this]]. ![[ghoul.png]] %% ![[b.png]] %%"
    files = {"Ghouls/Letter.md": matter + text, "Ghouls/Reply.md": "---\naliases: ghoul-name\n---\nYes."}
    bring(table, files | {"Ghoul lair.md": "x", "ghoul.png": picture(), "b.png": picture("blue"), "ghoul.pdf": PDF})
    for title in "Letter", "Reply":
        table.run("share-entry", entry=journal(table)[title]["id"], audience="chosen", readers=["ana"])
    theirs = unzipped(table.player, table.id)
    assert theirs.keys() == {"Letter.md", "Reply.md", "attachments/Letter 1.webp"}
    assert not re.search(f"(?i)ghoul|1931-|{HIDDEN_NAME}", str(theirs))
    assert "Hello there, you and [[Reply|this]]. ![[Letter 1.webp]]" in theirs["Letter.md"].decode()
    assert unzipped(table.other, table.id) == {}
    assert bring(table, theirs, "")["event"] is None
