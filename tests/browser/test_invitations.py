"""A People page that is left open shows the invitations that work."""

from playwright.sync_api import expect

from tests.browser.people import connected


def test_an_open_page_follows_invitations_that_are_changed_elsewhere(evening):
    evening.join("Ana")
    page, elsewhere = evening.keeper, evening.site.signed_in("Kim")
    evening.visit(page, "/campaigns/1/people/")
    cards = page.locator(".invite")
    expect(cards).to_have_count(1)
    elsewhere.post("/campaigns/1/invites/")
    expect(cards).to_have_count(2)
    connected(page)
    elsewhere.post("/campaigns/1/invites/", data={"revoke": 2})
    expect(cards).to_have_count(1)
    connected(page)
    elsewhere.post("/campaigns/1/actions/remove-member/", data={"member": "Ana"})
    expect(cards).to_have_count(0)
