from playwright.sync_api import expect

from tests.browser.people import PHONE, fits


def test_brackets_offer_names_and_the_link_leads_there_and_back(evening):
    page, kim = evening.keeper, evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    for title in "Old Mill", "Old Well", "Rumours":
        written = kim.post("campaigns/1/actions/write-entry/", json={"title": title, "folder": "Places"}).json()
    page.set_viewport_size(PHONE["viewport"])
    evening.visit(page, f"/journal/{written['result']['entry']}/")
    page.get_by_label("Text").press_sequentially("See [[old m")
    page.get_by_role("button", name="Old Mill").click()
    page.keyboard.type(" and [[old ")
    expect(page.get_by_role("button", name="Old Well")).to_be_visible()
    assert fits(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Text")).to_have_value("See [[Old Mill]] and [[Old Well]]")
    page.get_by_label("Kind").focus()
    page.get_by_label("Kind").select_option("Clue")
    expect(page.locator("#text h1 + small")).to_contain_text("Clue")
    page.locator("#text").get_by_role("link", name="Old Well").click()
    expect(page.locator("#backlinks").get_by_role("link", name="Rumours")).to_be_visible()
    evening.visit(page, "/campaigns/1/journal/")
    expect(page.get_by_role("heading", name="Places")).to_be_visible()
