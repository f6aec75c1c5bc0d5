"""Putting an import right before it is saved."""

import re

from playwright.sync_api import expect

from tests.browser.people import fits
from tests.campaigns.transfer.bringing import MISPRINTED, SOUND, UNREAD


def test_a_figure_and_a_name_are_corrected_and_a_character_is_left_out(evening):
    page = evening.keeper
    evening.visit(page, "/campaigns/1/import/")
    page.get_by_label("Paste stat blocks").fill(SOUND + UNREAD + MISPRINTED)
    doubts = page.locator("#preview > :first-child")
    expect(doubts).to_contain_text("CON 600 makes no sense")
    expect(doubts).to_contain_text("Luisteren 40")
    page.set_viewport_size({"width": 390, "height": 800})
    assert fits(page)
    ada, bert = page.locator(".arrival").all()
    bert.get_by_label("con", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect(doubts).not_to_contain_text("CON 600")
    bert.get_by_label("Name").fill("Bart Oddy")
    ada.get_by_label("Leave out").check()
    page.get_by_role("button", name="Import Bart Oddy").click()
    expect(page.get_by_role("heading", name="Bart Oddy")).to_be_visible()


def test_a_preview_with_more_fields_than_the_server_takes_is_imported(evening):
    page = evening.keeper
    evening.visit(page, "/campaigns/1/import/")
    page.get_by_label("Paste stat blocks").fill(SOUND * 70)
    page.get_by_label("Leave out").first.check()
    page.get_by_role("button", name="Import 69 of 70").click()
    expect(page).to_have_url(re.compile("/campaigns/1/$"), timeout=30_000)
