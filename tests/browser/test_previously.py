from playwright.sync_api import expect

from tests.browser.people import dialog


def start_session(page):
    page.get_by_role("button", name="Start session").click()
    dialog(page).get_by_role("button", name="Confirm").click()


def test_what_the_keeper_writes_opens_for_everyone_when_the_next_session_starts(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Father Michael")
    start_session(kim)
    kim.get_by_role("button", name="End session").click()
    dialog(kim).get_by_role("button", name="End the session").click()
    evening.visit(ana, "/campaigns/1/sessions/1/")
    kim.get_by_label("Title").fill("Low tide")
    kim.get_by_label("Previously").fill("The **bell** rang.\n\n> [!secret]\n> The verger rang it.")
    kim.get_by_label("Title").focus()
    expect(ana.get_by_role("heading", level=1)).to_have_text("Session 1: Low tide")
    expect(ana.locator(".previously .long-text")).to_have_text("The bell rang.")
    expect(kim.locator(".previously")).to_contain_text("The verger rang it.")
    expect(kim.get_by_label("Previously")).to_be_visible()
    kim.emulate_media(media="print")
    expect(kim.get_by_label("Previously")).to_be_hidden()
    expect(kim.locator(".previously").get_by_text("The verger rang it.")).to_be_hidden()
    kim.emulate_media(media="screen")

    evening.visit(ana, "/characters/1/")
    ana.get_by_label("Find a skill").fill("occ")
    evening.visit(kim, "/campaigns/1/")
    start_session(kim)
    expect(dialog(kim).locator(".long-text")).to_have_text("The bell rang.")
    expect(ana.locator("#latest")).to_contain_text("Game session 2 begins")
    expect(dialog(ana)).to_be_hidden()
    ana.get_by_label("Find a skill").blur()
    expect(dialog(ana).locator(".long-text")).to_have_text("The bell rang.")

    late = evening.join("Dev", "Candide Rotor")
    evening.visit(late, "/campaigns/1/")
    late.locator("#controls").get_by_role("link", name="Previously").click()
    expect(dialog(late)).to_contain_text("Session 1: Low tide")
