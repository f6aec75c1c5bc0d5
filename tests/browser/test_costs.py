from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import dialog, fits, roll_real_dice, tab


def test_the_keeper_reads_a_die_at_half_and_applies_what_a_state_costs(evening):
    ana, kim = evening.join("Ana", "Father Michael"), evening.keeper
    history = ana.locator("#skill-history")
    tab(ana, "Mind")
    ana.get_by_label("SAN loss on a pass").fill("0/1")
    ana.get_by_label("SAN check: more ways").click()
    roll_real_dice(ana, 73)
    expect(kim.locator("#log")).to_contain_text("usually costs half skill for a round")
    tab(ana, "Roll")
    expect(history.get_by_label("might be halved")).to_be_visible()
    expect(ana.locator("#skill-handgun").get_by_label("might be halved")).to_have_count(0)

    history.get_by_label("more ways to roll").click()
    expect(dialog(ana)).to_contain_text("Imbalance might halve this, to 30")
    roll_real_dice(ana, 31)
    expect(history.get_by_label("ticked")).to_be_visible()
    assert fits(ana) and not faults(ana) + faults(kim)
    kim.locator("#log").get_by_role("button", name="Read it at half: 30").click()
    expect(history.get_by_label("ticked")).to_have_count(0)

    kim.locator("#log").get_by_role("button", name="Half skill: Father Michael").click()
    expect(history.locator("b")).to_have_text("30")
    expect(kim.locator("#log")).to_contain_text("Applied: half skill")
    expect(kim.locator("#log").get_by_role("button", name="Half skill")).to_have_count(0)
