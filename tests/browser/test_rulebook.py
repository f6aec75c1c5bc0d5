"""A keeper makes the rulebook her own, while a player's phone follows."""

from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import connected, dialog, fits, pause


def open_list(page, name):
    page.get_by_role("navigation", name="Parts of the rulebook").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    connected(page)


def save(page):
    dialog(page).get_by_role("button", name="Save").click()
    expect(dialog(page)).to_be_hidden()
    pause(page)


def test_a_keeper_edits_the_rulebook_on_a_phone(evening, tmp_path):
    kim, ana = evening.keeper, evening.join("Ana", "Father Michael")
    kim.set_viewport_size({"width": 390, "height": 844})
    evening.visit(kim, "/campaigns/1/rulebook/")
    kim.get_by_role("button", name="Add skill").click()
    dialog(kim).get_by_label("Name").fill("Beekeeping")
    dialog(kim).get_by_label("Default").fill("dex/0")
    dialog(kim).get_by_role("button", name="Save").click()
    expect(dialog(kim)).to_contain_text("That divides by zero.")
    dialog(kim).get_by_label("Default").fill("15")
    pause(kim)
    save(kim)
    expect(kim.get_by_role("button", name="Beekeeping added 15")).to_be_visible()
    expect(ana.locator("#main")).to_contain_text("Beekeeping")
    assert fits(kim) and not faults(kim)

    open_list(kim, "Occupations")
    kim.get_by_role("button", name="Add occupation").click()
    dialog(kim).get_by_label("Name").fill("Apiarist")
    dialog(kim).get_by_label("Beekeeping").check()
    dialog(kim).get_by_label("Other skills").fill("art: Candles, bargain")
    assert not faults(kim)
    save(kim)
    expect(kim.get_by_role("button", name="Apiarist")).to_contain_text("Beekeeping, Art (Candles), Bargain")

    open_list(kim, "Tables")
    kim.get_by_role("button", name="Add table").click()
    dialog(kim).get_by_label("Name").fill("Omens")
    dialog(kim).get_by_label("Rows").fill("1-3 A dead gull\n4 A dead gull, rising")
    save(kim)
    with kim.expect_download() as download:
        kim.get_by_role("link", name="Download").click()
    file = tmp_path / "rulebook.toml"
    file.write_text(
        download.value.path().read_text("utf-8") + '\n[[rolls]]\nname = "Tide"\nformula = "2D6+3"\n', "utf-8"
    )
    kim.get_by_label("Bring a file in").set_input_files(file)
    expect(dialog(kim).get_by_role("listitem")).to_have_text(["Saved roll “Tide” added."])
    dialog(kim).get_by_role("button", name="Make this change").click()
    expect(dialog(kim)).to_be_hidden()

    evening.visit(kim, "/campaigns/1/")
    expect(kim.get_by_role("button", name="Tide (2D6+3)")).to_be_visible()
    kim.get_by_role("button", name="Omens").click()
    expect(kim.locator("#latest")).to_contain_text("A dead gull")
    evening.visit(ana, "/campaigns/1/rulebook/?list=tables")
    expect(ana.locator("#lists")).to_contain_text("Beekeeping")
    expect(ana.locator("body")).not_to_contain_text("Omens")
    expect(ana.locator("#lists").get_by_role("button")).to_have_count(0)
