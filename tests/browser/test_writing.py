from playwright.sync_api import expect

from tests.browser.people import PHONE, fits


def keepers_client(evening):
    return evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())


def test_an_entry_is_edited_where_it_is_tapped_and_its_boxes_are_ticked(evening):
    page, kim = evening.keeper, keepers_client(evening)
    text = "The wheel turns\n\n> [!gm]\n> - [ ] A key\n\n- [ ] A rope\n- [ ] A lamp"
    entry = kim.post("campaigns/1/actions/write-entry/", json={"title": "Mill", "text": text}).json()["result"]["entry"]
    page.set_viewport_size(PHONE["viewport"])
    evening.visit(page, f"/journal/{entry}/")
    read, field = page.locator(".as-read"), page.get_by_role("textbox", name="Text")
    read.get_by_text("The wheel turns").click()
    page.keyboard.type(" slowly")
    assert fits(page)
    page.locator(".written summary").click()
    expect(read).to_contain_text("The wheel turns slowly")
    expect(field).to_be_hidden()

    read.get_by_role("checkbox").last.check()
    expect(read.locator("[checked]")).to_have_count(1)
    ticked = text.replace("turns", "turns slowly").replace("[ ] A lamp", "[x] A lamp")
    assert kim.get(f"journal/{entry}/").json()["text"] == ticked

    read.get_by_text("The wheel turns").click()
    page.keyboard.press("End")  # the caret is where the tap fell
    page.keyboard.type("!")
    kim.post("campaigns/1/actions/edit-entry/", json={"entry": entry, "text": "It has burnt down"})
    page.get_by_role("heading", name="Mill").click()
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator(".written .saved")).to_be_visible()
    assert "slowly!" in kim.get(f"journal/{entry}/").json()["text"]


def test_a_description_is_written_on_the_sheet_with_links_and_a_secret(evening):
    page, kim = evening.keeper, keepers_client(evening)
    kim.post("campaigns/1/actions/write-entry/", json={"title": "Old Mill"})
    npc = kim.post("characters/", json={"campaign": 1, "name": "Miller", "kind": "npc", "shown": True}).json()["id"]
    player = evening.join("Ana")
    for each in page, player:
        evening.visit(each, f"/characters/{npc}/")
    page.get_by_text("What do the players see?").click()
    page.keyboard.type("Floury. %%He drowned.%% See [[old")
    page.get_by_role("button", name="Old Mill").click()
    page.get_by_role("heading", name="Miller", level=1).click()
    expect(page.locator("#profile-who").get_by_role("link", name="Old Mill")).to_be_visible()
    expect(player.locator("#profile-who")).to_contain_text("Floury. See Old Mill")
    page.get_by_role("button", name="Reveal").click()
    expect(player.locator("#profile-who")).to_contain_text("Floury. He drowned. See Old Mill")
