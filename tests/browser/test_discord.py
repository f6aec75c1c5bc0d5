"""The Discord panel of the settings, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import fits
from tests.endtimes.discord.stand_in import TOKEN, StandIn


@pytest.fixture
def hook():
    with StandIn() as hook:
        yield hook


@pytest.fixture
def site(new_site, hook):
    with new_site(ENDTIMES_WEBHOOK_ORIGINS=hook.origin) as running:
        yield running


def test_an_address_is_refused_then_taken_then_forgotten(evening, hook):
    page = evening.keeper
    page.set_viewport_size({"width": 390, "height": 800})
    evening.visit(page, "/campaigns/1/settings/")
    panel = page.locator("#discord")
    panel.get_by_label("webhook's address").fill("general")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("alert")).to_contain_text("That is not a webhook's address")
    panel.get_by_label("webhook's address").fill(f" {hook.url} ")
    panel.get_by_role("button", name="Start posting").click()
    expect(panel.get_by_text("Posting is on")).to_be_in_viewport()
    assert fits(page)
    assert TOKEN not in page.content()
    panel.get_by_role("button", name="Stop posting").click()
    expect(panel.get_by_role("button", name="Start posting")).to_be_visible()
    assert hook.calls == []
