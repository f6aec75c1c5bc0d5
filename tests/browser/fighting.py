"""Attacking from a page, with real dice."""

from playwright.sync_api import expect

from tests.browser.people import dialog


def attack(page, button, target, *faces, choose=()):
    button.click()
    for text in (*choose, target):
        dialog(page).locator("label, summary").get_by_text(text, exact=True).click()
        expect(page.locator(".htmx-request")).to_have_count(0)
    if not dialog(page).get_by_label("I roll real dice").is_visible():
        dialog(page).locator("summary").click()
    dialog(page).get_by_label("I roll real dice").check()
    dialog(page).get_by_role("button", name="Attack").click()
    for count, face in enumerate(faces):
        expect(dialog(page).locator(".die")).to_have_count(count)
        dialog(page).get_by_label("What does it show").fill(str(face))
        page.keyboard.press("Enter")
    expect(dialog(page)).to_be_hidden()
