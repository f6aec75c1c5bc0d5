"""For those who play by keyboard, with a screen reader, or zoomed in."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import DESKTOP, dialog, fits
from tests.campaigns.examples import STAT_BLOCK

ZOOMED = {"viewport": {"width": 680, "height": 430}, "reduced_motion": "reduce"}  # a desktop at 200%
OF_A_CAMPAIGN = ["", "log/", "people/", "settings/", "cast/", "journal/", "sessions/1/", "import/", "print/party/"]
OF_A_CHARACTER = ["", "edit/", "history/", "print/"]
OF_THE_SITE = [
    "/",
    "/login/",
    "/account/",
    "/account/password/",
    "/account/delete/",
    "/site/",
    "/rules/combat.md",
    "/no/",
]


@pytest.mark.parametrize(("sample", "scheme"), [("endtimes", "dark"), ("storyteller", "light")])
def test_axe_finds_nothing_serious(evening, sample, scheme):
    kim, site, found = evening.keeper, evening.site, []
    kim.emulate_media(color_scheme=scheme)
    taps = site.signed_in("Kim")
    check = (
        {"slug": "group-san-check", "loss": "1/1D10"}
        if sample == "endtimes"
        else {"slug": "group-sanity-loss", "loss": 3}
    )
    for slug, form in [(check.pop("slug"), check), ("start-fight", {}), ("write-entry", {"title": "Map"})]:
        assert taps.post(f"/campaigns/1/actions/{slug}/", data={"characters": [1, 2], **form}).is_success
    if sample == "endtimes":  # so that a disorder is on the pages whatever the dice have said
        assert taps.post("/characters/1/actions/san-check/", data={"loss": "20/20"}).is_success
    draft = taps.post("/campaigns/1/characters/", data={"name": "Draft"}).headers["HX-Redirect"]
    steps = ["life", "skills", "ready"] if sample == "endtimes" else ["attributes", "abilities", "edges"]
    for path in [
        *(f"/campaigns/1/{page}" for page in OF_A_CAMPAIGN),
        *(f"/characters/1/{page}" for page in OF_A_CHARACTER),
        *(draft.replace("start", step) for step in ["start", *steps]),
        *(OF_THE_SITE if sample == "endtimes" else ["/journal/1/", "/campaigns/1/print/blank/"]),
    ]:
        kim.goto(site.url + path)
        found += faults(kim)

    evening.visit(kim, "/campaigns/1/")
    kim.emulate_media(color_scheme={"dark": "light", "light": "dark"}[scheme])
    found += faults(kim)
    for name in "Attack with|Roll a pool for", "more ways to fight", "Add combatants", "Downtime", "Find":
        kim.get_by_role("button", name=re.compile(name)).first.click()
        expect(dialog(kim)).to_be_visible()
        found += faults(kim)
        kim.keyboard.press("Escape")
    if sample == "endtimes":
        evening.visit(kim, "/campaigns/1/import/")
        kim.get_by_label("Paste stat blocks").fill(STAT_BLOCK)
        expect(kim.get_by_role("button", name="Import Ezra")).to_be_visible()
        found += faults(kim)
        kim.set_viewport_size({"width": 390, "height": 844})
        evening.visit(kim, "/characters/1/")
        found += faults(kim)
    assert not found, "\n".join(found)


def test_a_player_by_keyboard_alone_at_double_size(evening):
    ana, kim = evening.join("Ana", "Father Michael", ZOOMED), evening.keeper
    assert fits(ana) and ZOOMED["viewport"]["width"] * 2 == DESKTOP["viewport"]["width"]
    announced = ana.locator('#latest[aria-live="polite"]')
    ana.keyboard.type("/spot")
    ana.keyboard.press("Enter")
    expect(announced).to_contain_text("Spot Hidden")

    for _ in range(3):
        if ana.evaluate("document.activeElement.value") != "Spot Hidden":
            ana.keyboard.press("Tab")
    kim.get_by_role("button", name="HP down 1 for Father Michael").click()
    expect(ana.locator("#vital-hp b")).to_have_text("12")
    expect(ana.locator("#skill-spot-hidden button").first).to_be_focused()

    kim.get_by_role("button", name="Ask the players").click()
    expect(ana.locator('#waiting[aria-live="polite"]')).to_contain_text("SAN check")
    ana.keyboard.press("Alt+a")
    ana.keyboard.press("Enter")
    expect(announced).to_contain_text("SAN")
    assert ana.evaluate("document.getAnimations().length") == 0
