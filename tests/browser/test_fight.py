"""Three rounds, with the keeper at a desk and a player on a phone."""

from playwright.sync_api import expect

from tests.browser.fighting import attack
from tests.browser.people import dialog, fits, pause


def test_three_rounds(evening):
    keeper, ana = evening.keeper, evening.join("Ana", "Candide Rotor")
    hers, theirs = ana.locator("#fight"), keeper.locator("#fight")

    keeper.get_by_role("button", name="Fight").click()
    for name in "Father Michael", "Samantha", "Xltcak":
        dialog(keeper).get_by_label(name, exact=True).uncheck()
    dialog(keeper).get_by_label("Cultist", exact=True).check()
    dialog(keeper).get_by_role("button", name="leave hidden ones hidden").click()
    expect(ana.locator("#waiting")).to_contain_text("Your turn")
    expect(hers).not_to_contain_text("Cultist")
    theirs.get_by_role("button", name="Show Cultist").click()
    expect(hers).to_contain_text("Cultist")

    # She moves up, draws and misses. He hits, and her phone asks what she does.
    hers.get_by_role("button", name="Move up").click()
    expect(hers).to_contain_text("You still act at DEX 4 in phase 1")
    attack(ana, hers.get_by_role("button", name="Attack with").first, "Cultist", 90)
    expect(hers.get_by_role("status")).to_contain_text("Cultist")
    for dex in 12, 2:
        expect(theirs.locator("[aria-current]")).to_have_text(f"{dex} Cultist")
        keeper.get_by_role("button", name="Next", exact=True).click()
        pause(keeper)
    keeper.get_by_role("button", name="Next round", exact=True).click()

    expect(hers).to_contain_text("Round 2")
    expect(hers).to_contain_text("9mm automatic 16 of 17")
    attack(keeper, theirs.get_by_role("button", name="Attack with Cultist").last, "Candide Rotor", 20, 2)
    assert fits(ana)
    ana.locator("#waiting").get_by_role("button", name="Take it").click()
    expect(ana.locator("#vital-hp b")).to_have_text("7")
    keeper.locator("#log .event", has_text="4 damage").last.get_by_role("button", name="Undo").click()
    expect(ana.locator("#vital-hp b")).to_have_text("11")
    keeper.get_by_role("button", name="Skip to the next round").click()

    # A head shot: her D100 and her damage are hers to type.
    expect(hers).to_contain_text("Round 3")
    choose = ["Aim, range and modifiers", "Head ×½"]
    attack(ana, hers.get_by_role("button", name="Attack with").first, "Cultist", 10, 9, choose=choose)
    expect(theirs).to_contain_text("Dying")
    theirs.get_by_role("button", name="Confirm death").click()
    expect(ana.locator("#log")).to_contain_text("They are dead.")
    keeper.get_by_role("button", name="End the fight").click()
    expect(hers).to_be_hidden()
