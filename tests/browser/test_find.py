from playwright.sync_api import expect

from tests.browser.people import dialog, fits


def test_find_leads_to_an_entry_and_to_the_log_by_keyboard_and_on_a_phone(evening, site):
    kim, ana = evening.keeper, evening.join("Ana")
    hers = site.signed_in("Kim")

    def do(slug, **form):
        return hers.post(f"/campaigns/1/actions/{slug}/", data=form, headers={"HX-Request": "true"}).raise_for_status()

    for number in range(11):
        do("write-entry", title=f"Zinc ledger {number}", text="Weights and measures.")
    text = "The keeper of the **Zürich** light has not been seen since the storm. " * 4 + "%% He is a zombie. %%"
    entry = do("write-entry", title="The lighthouse", text=text).headers["hx-redirect"].split("/")[2]
    do("share-entry", entry=entry, audience="all")

    # The answer to the first letter comes only after that to the whole word.
    held = []
    kim.route("**/palette/?q=z", lambda route: held.append(route))
    kim.keyboard.press("Control+k")
    with kim.expect_request("**/palette/?q=z"):
        kim.locator("#palette").press("z")
    kim.locator("#palette").press_sequentially("uri")
    expect(kim.locator("#choices .choice")).to_have_count(1)
    held[0].continue_()
    kim.wait_for_timeout(300)
    expect(kim.locator("#choices .choice")).to_have_count(1)

    kim.locator("#palette").fill("zinc")
    expect(kim.locator("#choices .hit")).to_have_count(10)
    for _ in range(11):
        kim.keyboard.press("ArrowDown")
    kim.keyboard.press("Enter")
    expect(kim.locator("#choices .hit").nth(10)).to_be_focused()
    kim.keyboard.press("ArrowDown")
    kim.keyboard.press("Enter")
    expect(kim.locator("#log .event").first).to_contain_text("A new entry: Zinc ledger 10")

    ana.keyboard.press("Escape")
    evening.visit(ana, "/campaigns/1/journal/")
    ana.keyboard.press("Control+k")
    ana.locator("#palette").fill("zombie")
    expect(dialog(ana)).to_contain_text("Nothing matches.")
    ana.locator("#palette").fill("zuri")
    expect(dialog(ana).locator("mark").first).to_have_text("Züri")
    assert fits(ana)
    assert ana.locator("#choices .hit").bounding_box()["height"] >= 44
    ana.locator("#choices .hit").tap()
    expect(ana).to_have_url(f"{site.url}/journal/{entry}/")


def test_what_is_typed_before_find_arrives_is_kept(evening):
    kim, held = evening.keeper, []
    kim.route("**/palette/", lambda route: held.append(route))
    with kim.expect_request("**/palette/"):
        kim.keyboard.press("Control+k")
    kim.keyboard.type("mich spo")
    held[0].continue_()
    expect(kim.locator("#palette")).to_have_value("mich spo")
    expect(kim.locator("#choices .choice").first).to_contain_text("Spot Hidden")
