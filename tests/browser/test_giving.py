import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, fits, pause, tab


@pytest.fixture
def sample():
    return "storyteller"


def test_things_change_hands_and_experience_is_spent(evening):
    ana, kim = evening.join("Ana", "Ray Kowalczyk"), evening.keeper
    evening.visit(kim, "/characters/2/edit/")
    kim.get_by_label("Money").fill("40")
    kim.get_by_label("Add gear").fill("Flare")
    kim.get_by_role("button", name="Add gear").click()
    kim.locator("#gear-flare").get_by_label("Count").fill("3")
    kim.locator("#gear-flare").get_by_label("Description").fill("Burns red for a minute.")
    kim.get_by_label("Add weapon").fill(".45 automatic")
    kim.get_by_role("button", name="Add weapon").click()
    expect(kim.locator("#weapon-45-automatic")).to_be_visible()
    evening.visit(kim, "/characters/1/")

    tab(ana, "Things")
    expect(ana.locator("#things")).to_contain_text("Flare ×3")
    ana.get_by_role("button", name="Give Flare").click()
    dialog(ana).get_by_label("How many").press("Enter")  # which must not choose a receiver
    dialog(ana).get_by_role("button", name=kim.get_by_role("heading", level=1).inner_text()).click()
    expect(kim.locator("#things")).to_contain_text("Burns red for a minute.")
    expect(ana.locator("#things")).to_contain_text("Flare ×2")

    pause(ana)
    ana.get_by_role("button", name="Give money").click()
    dialog(ana).get_by_label("How much").fill("25")
    dialog(ana).get_by_role("button", name="The party's stash").click()
    expect(ana.locator("#things")).to_contain_text("Money 15")
    kim.get_by_role("button", name="The party's stash").click()
    dialog(kim).get_by_label("How much money").fill("10")
    dialog(kim).get_by_role("button", name="Take money").click()
    expect(kim.locator("#things")).to_contain_text("Money 10")

    tab(ana, "Things")
    ana.locator("#arms").get_by_role("button", name=".45 automatic").click()
    expect(dialog(ana)).to_contain_text("5 dice of lethal damage")
    dialog(ana).get_by_role("button", name="Attack").click()
    expect(ana.locator("#arms")).to_contain_text("6 of 7")

    evening.visit(kim, "/campaigns/1/")
    kim.get_by_role("button", name="The party's stash").click()
    dialog(kim).get_by_label("How much money").fill("5")
    dialog(kim).get_by_role("button", name="Money to Ray Kowalczyk").click()
    expect(ana.locator("#things")).to_contain_text("Money 20")
    pause(kim)
    kim.get_by_role("button", name="Start session").click()
    dialog(kim).get_by_role("button", name="Confirm").click()
    kim.get_by_role("button", name="End session").click()
    dialog(kim).get_by_label("3", exact=True).check()
    dialog(kim).get_by_role("button", name="End the session").click()
    ana.locator("#experience").get_by_role("button", name="Spend").click()
    dialog(ana).get_by_role("button", name="From 0 to 1").first.click()
    expect(ana.locator("#experience")).to_contain_text("Experience 0")
    assert fits(ana)
