"""The pictures in docs/. Run by scripts/screenshots."""

import tempfile
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.people import Evening, connected, dialog, roll_real_dice, tab
from tests.site import Site

GAP = 20
WORDS = "The line is still open. Keep everyone quiet, and keep listening: it is nearly your turn."


def picture(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(name, *pictures):
    """Side by side."""
    width, height = pictures[0].size
    row = Image.new("RGB", ((width + GAP) * len(pictures) - GAP, height))
    for place, each in enumerate(pictures):
        row.paste(each, (place * (width + GAP), 0))
    row.save(f"docs/{name}.webp", quality=92, method=6)


with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
    evening = Evening(site, chromium.launch(playwright), scenario=True)
    kim, dev, ana = evening.keeper, evening.join("Dev", "Father Michael"), evening.join("Ana", "Candide Rotor")
    evening.join("Jo", "Samantha")
    evening.join("Sam", "Xltcak")
    kim.set_viewport_size({"width": 1440, "height": 900})
    kim.get_by_role("button", name="Start session").click()
    dialog(kim).get_by_role("button", name="Confirm").click()
    kim.get_by_role("button", name="Share The hold message").click()
    dialog(kim).get_by_role("button", name="Share with everyone").click()
    expect(dialog(ana)).to_contain_text("You cannot hang up")
    handout = picture(ana)
    for page, skill, face in (dev, "Occult", 31), (ana, "Spot Hidden", 9):
        expect(dialog(page)).to_be_visible()
        page.keyboard.press("Escape")
        page.get_by_label(f"{skill}: more ways").click()
        roll_real_dice(page, face)
    evening.visit(dev, "/characters/1/")
    sheet = picture(dev)
    tab(dev, "Mind")
    dev.get_by_label("SAN check: more ways").click()
    roll_real_dice(dev, 73, 4)
    evening.visit(dev, "/characters/1/")
    tab(dev, "Mind")
    mind = picture(dev)

    kim.get_by_role("button", name="Next scene").click()
    dialog(kim).get_by_role("button", name="The Exchange").first.click()
    expect(kim.get_by_role("heading", name="The Exchange")).to_be_visible()
    kim.reload()
    connected(kim)
    kim.get_by_text("Steps").first.click()
    kim.mouse.move(0, 0)
    save("table", picture(kim))

    dev.remove_locator_handler(dev.locator("dialog[open] #break"))
    keeper = site.client(site.run("token", "Kim", "--write").stdout.strip())
    keeper.post("characters/1/actions/san-check/", json={"loss": "0/6", "dice": [98, 99, 8, 6]}).raise_for_status()
    keeper.post("characters/1/actions/set-bout/", json={"words": WORDS}).raise_for_status()
    expect(dialog(dev)).to_contain_text(WORDS)
    save("phones", sheet, mind, picture(dev), handout)

    kim.get_by_role("button", name="Fight", exact=True).click()
    dialog(kim).get_by_label("Guns are in hand").check()
    dialog(kim).get_by_role("button", name="show the NPCs").click()
    ana.locator("#waiting").get_by_role("button", name="Attack").click()
    dialog(ana).locator("label").get_by_text("Cultist").click()
    expect(dialog(ana).locator(".preview")).to_contain_text("%")
    save("attack", picture(ana))
