"""An evening that is run from the scene."""

from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import dialog, fits
from tests.browser.scenario import prepare


def test_the_keeper_runs_a_scene_from_its_text(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Father Michael")
    evening.visit(kim, prepare(evening.site.signed_in("Kim")))
    kim.get_by_role("button", name="Make it the scene").click()
    scene = kim.get_by_role("article", name="The scene")

    scene.get_by_role("button", name="Show everyone this quotation").click()
    expect(dialog(ana)).to_contain_text("Frost has grown over the door.")
    kim.get_by_role("button", name="Take down").click()
    expect(dialog(ana)).to_be_hidden()
    scene.get_by_role("button", name="Choose who sees this quotation").click()
    dialog(kim).get_by_label("Ana").check()
    dialog(kim).get_by_role("button", name="Show it").click()
    expect(dialog(ana)).to_contain_text("Not everyone sees this")
    kim.locator("#log").get_by_role("button", name="Undo").first.click()
    expect(dialog(ana)).to_be_hidden()

    scene.get_by_role("button", name="Spot Hidden").click()
    expect(ana.locator("#waiting")).to_contain_text("Spot Hidden")
    scene.get_by_role("button", name="SAN 1/1D10").click()
    expect(dialog(kim).get_by_role("row", name="Father Michael")).to_contain_text("60%")
    assert not faults(kim)
    dialog(kim).get_by_role("button", name="Ask the players").click()
    expect(ana.locator("#waiting")).to_contain_text("SAN check")

    kim.get_by_role("region", name="Here").get_by_role("button", name="Show Dr Ilse Marrow").click()
    expect(kim.get_by_role("region", name="Here")).to_contain_text("Shown")
    expect(kim.get_by_role("region", name="Clues")).to_contain_text("0 of 2 found")
    kim.emulate_media(color_scheme="light")
    kim.set_viewport_size({"width": 390, "height": 844})
    assert fits(kim) and not faults(kim)

    kim.get_by_role("button", name="Next scene").click()
    dialog(kim).get_by_role("region", name="From here").get_by_role("button", name="The Bell Crypt").click()
    expect(scene).to_have_text("It is dry.")
    expect(ana.locator("body")).not_to_contain_text("Crypt")
