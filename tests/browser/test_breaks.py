"""A break takes over its player's screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.people import dialog, fits, pause, tab

SIX_HOURS = {"loss": "0/6", "dice": [98, 99, 8, 6]}


def keepers_client(evening):
    client = evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    return lambda path, **inputs: client.post(path, json=inputs).raise_for_status().json()


def attentive(page):
    page.remove_locator_handler(page.locator("dialog[open] #break"))
    return page


def test_a_disorder_arrives_once_follows_the_keeper_and_ends(evening):
    post, kim, ana = keepers_client(evening), evening.keeper, attentive(evening.join("Ana", "Father Michael"))
    evening.visit(ana, "/characters/1/edit/")
    ana.get_by_label("Pronouns").press_sequentially("he/")
    event = post("characters/1/actions/san-check/", **SIX_HOURS)
    expect(kim.locator("#triggers")).to_contain_text("In a disorder")
    pause(ana)
    ana.keyboard.type("him")
    expect(ana.get_by_label("Pronouns")).to_have_value("he/him")
    ana.get_by_label("Pronouns").blur()
    expect(dialog(ana)).to_contain_text("Insanity · for 6 hours · SAN 60 to 54")
    expect(dialog(ana).get_by_role("heading")).to_be_focused()
    post(f"events/{event['id']}/undo/")
    expect(dialog(ana)).to_be_hidden()

    ana.goto("about:blank")
    post("characters/1/actions/san-check/", **SIX_HOURS)
    evening.visit(ana, "/campaigns/1/journal/")
    expect(dialog(ana)).to_contain_text("You come loose")
    kim.get_by_role("button", name="Other words").click()
    dialog(kim).get_by_label("Write your own").fill("The bell is for you.")
    dialog(kim).get_by_role("button", name="Give them these words").click()
    expect(dialog(ana)).to_contain_text("The bell is for you.")
    dialog(ana).get_by_role("button", name="The dice").click()
    expect(dialog(ana).get_by_text("98 is over SAN 60")).to_be_visible()
    ana.emulate_media(reduced_motion="reduce")
    assert fits(ana)
    assert not axe.faults(ana)
    dialog(ana).get_by_role("button", name="Play it").click()

    evening.visit(ana, "/characters/1/")
    pause(ana)
    expect(dialog(ana)).to_be_hidden()
    ana.get_by_role("button", name="How to play it").click()
    expect(dialog(ana)).to_contain_text("The bell is for you.")
    post("campaigns/1/actions/advance-clock/", minutes=360)
    expect(dialog(ana)).to_contain_text("It lets you go")


@pytest.mark.parametrize("sample", ["storyteller"])
def test_a_lost_point_of_sanity_its_dot_and_its_trigger(evening):
    post, kim, ana = keepers_client(evening), evening.keeper, attentive(evening.join("Ana", "Dr. Miriam Adler"))
    post("characters/1/actions/sanity-loss/", loss=0)
    expect(dialog(ana)).to_contain_text("P.S. 10 to 9")
    post("characters/1/actions/place-dot/", derangement="Fear of snakes")
    expect(dialog(ana)).to_contain_text("Only the thing itself sets it off")
    dialog(ana).get_by_role("button", name="Play it").click()
    kim.get_by_role("button", name="Ask to resist: Dr. Miriam Adler").click()
    expect(ana.locator("#waiting")).to_contain_text("Resist")


def test_a_players_own_roll_does_not_wait_for_the_field_that_made_it(evening):
    ana = attentive(evening.join("Ana", "Father Michael"))
    tab(ana, "Mind")
    ana.get_by_label("SAN loss on a pass and on a failure").fill("12/12")
    ana.keyboard.press("Enter")
    expect(dialog(ana)).to_contain_text("What stays with you")
