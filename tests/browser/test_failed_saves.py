"""What a page does when the server cannot save."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, fits, pause
from tests.site import PASSWORD


@pytest.fixture
def site(new_site):
    """Its log will have errors in it. The full disk is SQLite's."""
    return new_site("sqlite").start()


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit")
def test_a_full_disk_and_an_expired_sign_in_keep_what_was_typed(evening):
    kim, site = evening.keeper, evening.site
    evening.visit(kim, "/characters/1/edit/")
    with site.full_disk():
        kim.get_by_label("Private notes").fill("The crypt is not empty.")
        kim.keyboard.press("Tab")
        expect(kim.locator("#trouble")).to_contain_text("disk is full")
        expect(kim.locator("#notes")).to_contain_text("Not saved")
    expect(kim.locator("#trouble")).to_be_hidden()
    kim.reload()
    expect(kim.get_by_label("Private notes")).to_have_value("The crypt is not empty.")

    evening.visit(kim, "/campaigns/1/")
    kim.get_by_role("button", name="New NPC").click()
    dialog(kim).get_by_label("Name").fill("The Lodger")
    with site.full_disk():
        dialog(kim).get_by_role("button", name="Create").click()
        expect(dialog(kim)).to_contain_text("disk is full")

    kim.context.clear_cookies()
    pause(kim)
    dialog(kim).get_by_role("button", name="Create").click()
    with kim.expect_popup() as opened:
        dialog(kim).get_by_role("link", name="Sign in").click()
    opened.value.get_by_label("Name").fill("Kim")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    expect(opened.value.get_by_role("heading", name="Your games")).to_be_visible()
    pause(kim)
    dialog(kim).get_by_role("button", name="Create").click()
    expect(kim.get_by_role("heading", name="The Lodger", level=1)).to_be_visible()
    expect(dialog(kim)).to_be_hidden()

    kim.set_viewport_size({"width": 390, "height": 844})
    for path in "/site/", "/account/password/", "/account/delete/", "/nowhere/":
        kim.goto(site.url + path)
        assert fits(kim), path
