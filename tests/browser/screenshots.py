"""The pictures in docs/. Run by scripts/screenshots."""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.people import DESKTOP, Evening, dialog, roll_real_dice, tab
from tests.browser.scenario import prepare
from tests.site import Site

with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
    evening = Evening(site, chromium.launch(playwright))
    dev, ana = evening.join("Dev", "Father Michael"), evening.join("Ana", "Candide Rotor")
    evening.keeper.set_viewport_size({"width": 1440, "height": 1040})
    evening.visit(evening.keeper, prepare(site.signed_in("Kim")))
    evening.keeper.get_by_role("button", name="Make it the scene").click()
    for page, skill, face in (dev, "Occult", 31), (ana, "Hightech Repair", 9):
        page.get_by_label(f"{skill}: more ways").click()
        roll_real_dice(page, face)
    tab(dev, "Mind")
    dev.get_by_label("SAN check: more ways").click()
    roll_real_dice(dev, 73, 4)
    evening.keeper.get_by_role("button", name="SAN 1/1D10").click()
    expect(dialog(evening.keeper).get_by_role("row", name="Samantha")).to_contain_text("35%")
    evening.keeper.screenshot(path="docs/table.png", caret="initial")
    evening.keeper.keyboard.press("Escape")
    evening.keeper.get_by_role("button", name="Fight").click()
    dialog(evening.keeper).get_by_label("Cultist", exact=True).check()
    dialog(evening.keeper).get_by_label("Guns are in hand").check()
    dialog(evening.keeper).get_by_role("button", name="show the NPCs").click()
    ana.locator("#waiting").get_by_role("button", name="Attack").click()
    dialog(ana).locator("label").get_by_text("Cultist").click()
    expect(dialog(ana).locator(".preview")).to_contain_text("20%")
    ana.screenshot(path="docs/attack.png")
    evening.keeper.get_by_role("button", name="End the fight").click()
    evening.keeper.set_viewport_size(DESKTOP["viewport"])
    evening.visit(evening.keeper, "/characters/1/")
    expect(evening.keeper.locator(".rolls .last")).to_be_visible()
    evening.keeper.screenshot(path="docs/sheet.png")
