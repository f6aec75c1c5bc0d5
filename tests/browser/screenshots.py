"""The pictures in docs/. Run by scripts/screenshots."""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.people import Evening, dialog, roll_real_dice, tab
from tests.site import Site

with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
    evening = Evening(site, chromium.launch(playwright))
    dev, ana = evening.join("Dev", "Father Michael"), evening.join("Ana", "Candide Rotor")
    for page, skill, face in (dev, "Occult", 31), (ana, "Hightech Repair", 9):
        page.get_by_label(f"{skill}: more ways").click()
        roll_real_dice(page, face)
    tab(dev, "Mind")
    dev.get_by_label("SAN check: more ways").click()
    roll_real_dice(dev, 73, 4)
    evening.keeper.get_by_label("SAN loss on a pass").fill("1/1D10")
    expect(evening.keeper.locator(".forecast tr", has_text="Samantha")).to_contain_text("35%")
    evening.keeper.screenshot(path="docs/table.png", caret="initial")
    evening.keeper.get_by_role("button", name="Fight").click()
    dialog(evening.keeper).get_by_label("Cultist", exact=True).check()
    dialog(evening.keeper).get_by_label("Guns are in hand").check()
    dialog(evening.keeper).get_by_role("button", name="show the NPCs").click()
    ana.locator("#waiting").get_by_role("button", name="Attack").click()
    dialog(ana).get_by_text("Cultist").click()
    expect(dialog(ana).locator(".preview")).to_contain_text("20%")
    ana.screenshot(path="docs/attack.png")
    evening.keeper.get_by_role("button", name="End the fight").click()
    evening.visit(evening.keeper, "/characters/1/")
    expect(evening.keeper.locator(".rolls .last")).to_be_visible()
    evening.keeper.screenshot(path="docs/sheet.png")
