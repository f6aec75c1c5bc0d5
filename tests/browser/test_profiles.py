"""An NPC beside the scene, and the scene edited where it stands."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import connected, dialog, fits, pause
from tests.browser.scenario import prepare


@pytest.fixture
def kim(evening):
    evening.visit(evening.keeper, prepare(evening.site.signed_in("Kim")))
    evening.keeper.get_by_role("button", name="Make it the scene").click()
    expect(evening.keeper.locator("#scene")).to_be_visible()
    connected(evening.keeper)
    return evening.keeper


def test_an_npc_opens_beside_the_scene(kim):
    scene, here, beside, table = kim.locator("#scene"), kim.locator("#here"), kim.locator("#beside"), kim.url
    link, place = scene.get_by_role("link", name="Dr Ilse Marrow"), scene.bounding_box()
    link.click()
    expect(beside).to_be_focused()
    assert scene.bounding_box() == place
    beside.get_by_label("Wants").fill("To keep her post")
    kim.keyboard.press("Escape")
    expect(here).to_contain_text("To keep her post")
    kim.keyboard.press("Escape")
    expect(beside).to_be_hidden()
    expect(link).to_be_focused()

    here.get_by_role("link", name="Cultist").click()
    expect(beside.get_by_label("Wants")).not_to_have_value("To keep her post")
    beside.get_by_role("button", name="STR").first.click()
    expect(kim.locator("#log li").first).to_contain_text("STR")
    here.get_by_role("button", name="Show Cultist").click()
    expect(beside.get_by_role("button", name="Hide Cultist")).to_be_visible()
    beside.get_by_role("button", name="Damage").click()
    expect(dialog(kim)).to_be_visible()
    kim.keyboard.press("Escape")
    expect(beside).to_be_visible()
    assert not faults(kim)

    kim.set_viewport_size({"width": 390, "height": 844})
    kim.emulate_media(color_scheme="light")
    expect(scene).to_be_hidden()
    assert fits(kim) and not faults(kim)
    kim.go_back()
    expect(scene).to_be_visible()
    assert kim.url == table


def test_the_scene_is_edited_and_ticked_on_the_table(kim):
    scene = kim.locator("#scene")
    scene.get_by_text("Write").click()
    scene.get_by_role("textbox").fill("- [ ] Ring the bell")
    pause(kim)
    scene.get_by_text("Done").click()
    scene.get_by_role("checkbox").check()
    expect(scene.locator("textarea")).to_have_attribute("data-was", "- [x] Ring the bell")
    kim.reload()
    expect(scene.get_by_role("checkbox")).to_be_checked()
