"""The samples' scenarios, played as a new keeper would."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, fits


@pytest.fixture
def scenario():
    return True


def go_to(kim, title):
    kim.get_by_role("button", name="Next scene").click()
    dialog(kim).get_by_role("region", name="From here").get_by_role("button", name=title).click()
    expect(kim.get_by_role("heading", name=title)).to_be_visible()


def put_away(page, words):
    expect(dialog(page)).to_contain_text(words)
    assert fits(page)
    page.keyboard.press("Escape")


def test_please_hold_from_the_first_scene_to_an_ending(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Candide Rotor")
    scene = kim.get_by_role("article", name="The scene")
    expect(kim.get_by_role("region", name="Here")).to_contain_text("To be told that someone is coming")
    scene.get_by_role("button", name="Show everyone this quotation").first.click()
    put_away(ana, "Forty cots")
    scene.get_by_role("button", name="Spot Hidden").click()
    ana.locator("#waiting").get_by_role("button", name="Roll").click()

    kim.get_by_role("button", name="Give A dispatcher's badge").click()
    dialog(kim).get_by_label("Ana").check()
    dialog(kim).get_by_role("button", name="Give it to those ticked").click()
    expect(dialog(ana)).to_contain_text("Heron Tower")
    assert "She dropped it" not in ana.content()
    ana.keyboard.press("Escape")
    kim.get_by_role("button", name="Share The hold message").click()
    dialog(kim).get_by_role("button", name="Share with everyone").click()
    put_away(ana, "You cannot hang up")
    expect(kim.get_by_role("region", name="Clues")).to_contain_text("Shared")

    kim.get_by_role("button", name="+1 hour").click()
    expect(kim.locator("#fallen-due")).to_contain_text("Tuva slips away")
    go_to(kim, "The Operator's Flat")
    go_to(kim, "The Exchange")
    scene.get_by_role("button", name="Show everyone this picture").click()
    expect(dialog(ana).locator("img")).to_have_js_property("naturalWidth", 720)
    ana.keyboard.press("Escape")
    scene.get_by_role("button", name="SAN 1D3/1D10").click()
    dialog(kim).get_by_role("button", name="Ask the players").click()
    expect(ana.locator("#waiting")).to_contain_text("SAN check")
    kim.get_by_role("button", name="Fight", exact=True).click()
    dialog(kim).get_by_role("button", name="show the NPCs").click()
    expect(ana.locator("body")).to_contain_text("The Queue")
    kim.get_by_role("button", name="End the fight").click()
    go_to(kim, "Endings")


@pytest.mark.parametrize("sample", ["storyteller"])
def test_after_you_asks_for_pools_and_losses(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Ray Kowalczyk")
    scene = kim.get_by_role("article", name="The scene")
    scene.get_by_role("button", name="Wits + Alertness").click()
    ana.locator("#waiting").get_by_role("button", name="Roll").click()
    kim.get_by_role("button", name="+1 hour").click()
    expect(kim.locator("#fallen-due")).to_contain_text("The last train")
    go_to(kim, "Garland Street")
    scene.get_by_role("button", name="Loss 4").click()
    expect(dialog(kim).get_by_role("row", name="Ray Kowalczyk")).to_be_visible()
