"""A short evening in the 1920s, from starting the campaign to a fit of madness and a tome."""

from playwright.sync_api import expect

from tests.browser.fighting import attack
from tests.browser.people import connected, dialog, fits, roll_real_dice, tab
from tests.eras import out_of_time


def in_period(*pages):
    for page in pages:
        assert fits(page)
        assert out_of_time(page.content(), "1920s") == set()


def test_from_creation_to_a_fight_a_san_check_and_a_tome(evening):
    kim = evening.keeper
    kim.goto(evening.site.url)
    kim.get_by_label("Name").fill("The Patience Gray")
    kim.get_by_label("The 1920s").check()
    kim.get_by_role("button", name="Start", exact=True).click()
    kim.get_by_role("link", name="Invite players").click()
    kim.get_by_role("button", name="Make an invitation").click()
    evening.invitation = kim.get_by_label("open this link").input_value()
    evening.visit(kim, "/campaigns/2/")
    expect(kim.get_by_role("banner")).to_contain_text("Oct 1925")

    ana = evening.join("Ana")
    ana.get_by_role("button", name="New character").click()
    dialog(ana).get_by_label("Name").fill("Nora Delaney")
    ana.keyboard.press("Enter")
    ana.get_by_label("DEX", exact=True).fill("17")
    for step in "Life", "Skills", "Mind", "Person", "Ready":
        in_period(ana)
        ana.get_by_role("link", name=f"Next: {step}").click()
        expect(ana.locator("[aria-current=step]")).to_have_text(step)
        connected(ana)
        if step == "Life":
            ana.get_by_role("button", name="Private Eye").click()
            expect(ana.locator("[aria-pressed=true]")).to_contain_text("Library Use")
        elif step == "Skills":
            ana.get_by_label("Library Use", exact=True).fill("65")
        elif step == "Person":
            ana.get_by_placeholder(".38 revolver").fill("Tommy gun")
            ana.keyboard.press("Enter")
            expect(ana.locator("#weapons").get_by_label("Damage", exact=True)).to_have_value("1D10+2")
    ana.get_by_role("button", name="Enter play").click()
    ana.get_by_role("button", name="Library Use 65").click()
    expect(kim.locator("#log")).to_contain_text("Nora Delaney · Library Use")
    in_period(kim, ana)

    # At DEX 17 she acts once. Five shots add 25 to her 15, which can only double.
    kim.get_by_role("button", name="New NPC").click()
    dialog(kim).get_by_label("Name").fill("Ezra Coffin")
    dialog(kim).get_by_role("button", name="Create").click()
    expect(kim.get_by_role("heading", name="Ezra Coffin")).to_be_visible()
    evening.visit(kim, "/campaigns/2/")
    kim.get_by_role("button", name="Fight").click()
    dialog(kim).get_by_label("Ezra Coffin", exact=True).check()
    dialog(kim).locator("button.main").click()
    expect(ana.locator("#fight")).to_contain_text("You still act at DEX 17 in phase 2")
    in_period(kim, ana)
    attack(ana, ana.locator("#fight").get_by_role("button", name="Attack with").first, "Ezra Coffin", 31, choose=["5"])
    expect(ana.locator("#latest")).to_contain_text("needed 30")
    expect(ana.locator("#fight")).to_contain_text("Tommy gun 15 of 20")
    expect(ana.locator("#fight")).to_contain_text("No turn left")

    # She loses 6 of 65, and her Idea roll succeeds: she understands, for 30 rounds.
    tab(ana, "Mind")
    ana.get_by_label("SAN loss on a pass").fill("0/6")
    ana.get_by_label("SAN check: more ways").click()
    roll_real_dice(ana, 90, 10, 5)
    expect(ana.locator("#vital-san b")).to_have_text("59")
    expect(ana.locator("#head")).to_contain_text("Temporary disorder")
    in_period(kim, ana)

    # The keeper hands her the ship's log. She begins it in a week off, and then reads to the end.
    log, nora = "The Log of the Patience Gray", ana.url.removeprefix(evening.site.url).partition("#")[0]
    kim.get_by_role("button", name="End the fight").click()
    evening.visit(kim, nora)
    kim.get_by_text("For the keeper", exact=True).click()
    kim.get_by_role("button", name="Hand over a tome").click()
    dialog(kim).get_by_label("Tome").select_option(log)
    dialog(kim).get_by_role("button", name="Confirm").click()
    expect(kim.locator("#tomes")).to_contain_text("Unread")
    evening.visit(kim, "/campaigns/2/")
    kim.get_by_role("button", name="Downtime").click()
    dialog(kim).get_by_label("Weeks", exact=True).fill("1")
    dialog(kim).get_by_label("Nora Delaney studies").select_option(log)
    dialog(kim).get_by_role("button", name="Let the weeks pass").click()
    expect(ana.locator("#tomes")).to_contain_text("1 of 2 weeks")
    tab(ana, "Things")
    ana.get_by_role("button", name=f"Study {log}").click()
    expect(dialog(ana)).to_contain_text("Reading it costs 1/1D4 SAN, and gives 3 Cthulhu Mythos")
    in_period(kim, ana)
    roll_real_dice(ana, 5, 5, 5)
    expect(ana.locator("#vital-san b")).to_have_text("58")
    expect(ana.get_by_role("button", name="Cast Salt the Threshold")).to_be_visible()
    evening.visit(kim, "/campaigns/2/rulebook/?list=tomes")
    expect(kim.locator("#lists")).to_contain_text("Read by Nora Delaney")
    in_period(kim, ana)
