"""An evening with a fight, in which people are careless and the keeper puts it right."""

from playwright.sync_api import expect

from tests.browser.fighting import attack
from tests.browser.people import dialog, fits, pause


def entry(page, text):
    return page.locator("#log .event", has_text=text)


def figures(page, name):
    """What the open correction says that it will do to one character."""
    return dialog(page).locator("table", has_text=name).locator("tbody tr")


def test_an_evening_and_its_corrections(evening):
    kim, ana, dev = evening.keeper, evening.join("Ana", "Candide Rotor"), evening.join("Dev", "Father Michael")
    tracker = kim.locator("#fight")

    def attack_with(page, name, target, *faces, choose=()):
        button = page.locator("#fight").get_by_role("button", name=f"Attack with {name}").last
        attack(page, button, target, *faces, choose=choose)

    # A wrong SAN check, and then the real one. Each is tapped twice.
    for loss, left in (3, "77"), (1, "76"):
        kim.get_by_label("SAN loss on a pass").fill(f"{loss}/{loss}")
        expect(kim.locator(".forecast")).to_contain_text(f"{loss}.0")
        kim.get_by_role("button", name="Roll for them").dblclick()
        expect(ana.locator("#vital-san b")).to_have_text(left)

    kim.get_by_role("button", name="Fight").click()
    dialog(kim).get_by_label("Cultist", exact=True).check()
    dialog(kim).get_by_role("button", name="show the NPCs").click()
    attack_with(ana, "Candide Rotor", "Cultist", 15, 5)
    expect(tracker).to_contain_text("7/12")

    # While a hit waits, he is offered only its answers.
    attack_with(kim, "Cultist", "Father Michael", 30, 2)
    expect(dev.locator("#fight")).to_contain_text("A hit is waiting")
    expect(dev.locator("#fight").get_by_role("button", name="Attack with")).to_be_disabled()
    expect(dev.locator("#your-turn, #skills button, #arms button:enabled")).to_have_count(0)
    dev.get_by_role("button", name="more ways to fight").click()
    expect(dialog(dev)).to_contain_text("Answer it first")
    # Whoever the SAN checks have left Imbalanced may still add Disorder to CON.
    expect(dialog(dev).get_by_role("button").filter(has_not_text="Disorder")).to_have_text(["×"])
    dev.keyboard.press("Escape")
    dev.get_by_role("button", name="Take it").click()
    expect(dev.locator("#vital-hp b")).to_have_text("9")

    # He takes hold and squeezes, which is all that he has time for.
    attack_with(dev, "Father Michael", "Cultist", 10, choose=["Grapple"])
    attack_with(dev, "Father Michael", "Cultist", 10, 2, choose=["Grapple"])
    expect(tracker).to_contain_text("5/12")
    expect(dev.locator("#fight").get_by_role("button", name="Attack with")).to_be_disabled()
    assert fits(dev)

    # The hold should have missed. The squeeze cannot stand without it, and the shot can.
    entry(kim, "is held").get_by_role("button", name="Overrule").click()
    dialog(kim).get_by_label("Outcome").select_option("failure")
    dialog(kim).get_by_role("button", name="Overrule for").click()
    expect(dialog(kim).locator("section", has_text="To be corrected")).to_contain_text("Cultist is held")
    expect(dialog(kim).locator("section", has_text="cannot stand")).to_contain_text("takes 2 damage")
    expect(figures(kim, "Cultist").first.locator("th, td")).to_have_text(["HP", "5", "7"])
    dialog(kim).get_by_role("button", name="Keep the rest of what came after").click()
    expect(tracker).to_contain_text("7/12")
    expect(tracker).not_to_contain_text("Held")

    # The wrong SAN check goes, long after. The log returns to its newest entry.
    entry(kim, "loses 3 SAN").get_by_role("button", name="Undo").click()
    expect(dialog(kim).locator("section", has_text="To be undone")).to_contain_text("loses 3 SAN")
    expect(figures(kim, "Candide Rotor").first.locator("th, td")).to_have_text(["SAN", "76", "79"])
    dialog(kim).get_by_role("button", name="Keep what came after").dblclick()
    expect(ana.locator("#vital-san b")).to_have_text("79")
    expect(entry(kim, "Taken back: Group SAN check")).to_be_in_viewport()

    # The cultist is dying as the fight ends, and his time runs out after it.
    attack_with(ana, "Candide Rotor", "Cultist", 15, 8)
    expect(tracker).to_contain_text("2 rounds left")
    kim.get_by_role("button", name="End the fight").click()
    expect(tracker).to_be_hidden()
    expect(kim.locator("#waiting li")).to_have_count(0)
    pause(kim)
    kim.get_by_role("button", name="+10 min").click()
    expect(kim.locator("#waiting")).to_contain_text("Cultist Not saved in time")
    expect(ana.locator("#waiting li")).to_have_count(0)
    kim.get_by_role("button", name="Confirm death: Cultist").click()
    expect(ana.locator("#log")).to_contain_text("They are dead.")
    expect(kim.locator("#waiting li")).to_have_count(0)

    # The recap counts the real check alone, and says why a roll of 10 was a failure.
    evening.visit(kim, "/campaigns/1/sessions/1/")
    expect(kim.get_by_role("row", name="Candide Rotor").first).to_contain_text("80 → 79")
    expect(kim.locator("main .failure", has_text="Grapple")).to_contain_text("by ruling")


def test_a_note_that_is_saved_again_and_again_has_one_line_in_an_open_log(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Candide Rotor")
    evening.visit(ana, "/characters/2/edit/")
    for count, words in enumerate(["The crypt", "The crypt is not", "The crypt is not empty."], 1):
        ana.get_by_label("Private notes").fill(words)
        ana.keyboard.press("Tab")
        expect(entry(kim, "Private notes").first).to_contain_text(f"{count} saves" if count > 1 else "Ana")
        expect(entry(kim, "Private notes")).to_have_count(1)
    entry(kim, "3 saves").get_by_role("button", name="Undo").click()
    expect(entry(kim, "Taken back")).to_have_count(1)
    expect(kim.locator("#log .undone")).to_have_count(1)
    expect(ana.get_by_label("Private notes")).to_have_value("")
