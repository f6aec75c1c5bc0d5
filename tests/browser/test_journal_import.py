"""Bringing a folder into the journal, and bringing it again."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, connected, fits
from tests.campaigns.journal.vault.vaults import BLOCK, PDF, picture, zipped

FILES = {
    "Places/Café Noir.md": b"The wheel turns. ![[map.png|300]]",
    "Overview.md": "Begin at the [[Café Noir]].".encode(),
    "Ann.md": BLOCK.encode(),
    "Deed.pdf": PDF,
    "attachments/map.png": picture(),
    "Templates/NPC.md": b"x",
    "Theme.mp3": b"x",
}


def drop(page, entry):
    """As the system does it, with a real file or folder."""
    session = page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        data = {"items": [], "files": [str(entry)], "dragOperationsMask": 1}
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def test_a_folder_is_previewed_imported_merged_and_undone(evening, tmp_path):
    kim, folder, site = evening.keeper, tmp_path / "Vault", evening.site
    rest = site.client(site.run("token", "Kim", "--write").stdout.strip())
    for path, content in FILES.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    evening.visit(kim, "/campaigns/1/journal/")
    kim.get_by_role("link", name="Import").click()
    connected(kim)
    kim.get_by_label("Choose a zip or files").set_input_files({"name": "a.zip", "mimeType": "", "buffer": b"PK"})
    expect(kim.get_by_role("alert").filter(has_text="not a whole zip")).to_be_visible()
    kim.get_by_label("Choose a folder").set_input_files(folder)
    expect(kim.get_by_text("4 new, 2 skipped. Nothing is saved yet.")).to_be_visible()
    expect(kim.get_by_text("Place · 1 picture · Vault/Places/Café Noir.md")).to_be_visible()
    kim.get_by_role("button", name="Import", exact=True).click()
    expect(kim.get_by_text("Imported: 4 new")).to_be_visible()

    ids = {each["title"]: each["id"] for each in rest.get("campaigns/1/journal/").json()["results"]}
    rest.post("campaigns/1/actions/edit-entry/", json={"entry": ids["Overview"], "text": "Begin at dawn."})
    rest.post("campaigns/1/actions/share-entry/", json={"entry": ids["Café Noir"], "audience": "all"})
    (folder / "Overview.md").write_text("Begin at dusk.")
    (folder / "Places/Café Noir.md").write_text("It has burnt down. ![[map.png]]")
    kim.set_viewport_size(PHONE["viewport"])
    drop(kim, folder)
    expect(kim.get_by_text("Shared: players will see the change")).to_be_visible()
    kim.get_by_label("Begin at dusk.").check()
    assert fits(kim)
    kim.get_by_role("button", name="Import", exact=True).click()
    expect(kim.get_by_text("Imported: 2 updated")).to_be_visible()
    assert rest.get(f"journal/{ids['Overview']}/").json()["text"] == "Begin at dusk."
    kim.locator("#preview").get_by_role("button", name="Undo").click()
    kim.wait_for_url("**/journal/")
    assert rest.get(f"journal/{ids['Overview']}/").json()["text"] == "Begin at dawn."

    evening.visit(kim, "/campaigns/1/journal/import/")
    kim.get_by_label("Choose a zip or files").set_input_files(
        {
            "name": "a.zip",
            "mimeType": "",
            "buffer": zipped(FILES),
        }
    )
    expect(kim.get_by_text("There is nothing new to bring in.")).to_be_visible()
