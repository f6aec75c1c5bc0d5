from playwright.sync_api import expect

from tests.browser.people import connected, dialog, fits, roll_real_dice, tab


def next_step(page, name):
    assert fits(page)
    page.get_by_role("link", name=f"Next: {name}").click()
    expect(page.locator("[aria-current=step]")).to_have_text(name)
    connected(page)


def test_a_new_player_makes_a_character_on_a_phone(evening):
    ana = evening.join("Ana")
    ana.get_by_role("button", name="New character").click()
    dialog(ana).get_by_label("Name").fill("Ilse Okoro")
    ana.keyboard.press("Enter")
    ana.get_by_role("button", name="Roll all eight").click()
    expect(ana.locator("#age")).not_to_contain_text("Not set")
    for label in "EDU", "INT":
        ana.get_by_label(label, exact=True).fill("14")
    ana.get_by_role("button", name="Set age").click()
    dialog(ana).get_by_label("Age", exact=True).fill("31")
    ana.keyboard.press("Enter")
    expect(ana.get_by_label("EDU", exact=True)).to_have_value("15")

    next_step(ana, "Life")
    ana.get_by_placeholder("A district").fill("Dockers")
    ana.keyboard.press("Enter")
    ana.get_by_role("button", name="Street Medic").click()
    expect(ana.locator("[aria-pressed=true]")).to_contain_text("Surgery")

    next_step(ana, "Skills")
    for skill, total in ("Medicine", "65"), ("Law", "99"), ("Ride", "99"):
        ana.get_by_label(skill, exact=True).fill(total)
    ana.keyboard.press("Tab")
    expect(ana.locator("#budget")).to_contain_text("Occupation 240 left")
    expect(ana.locator("#budget")).to_contain_text("Personal 48 over")
    expect(evening.keeper.locator("#party")).to_contain_text("Over the budget by 48")
    ana.get_by_label("Law is occupational").check()
    expect(ana.locator("#occupational")).to_contain_text("Law")

    for name in "Mind", "Person", "Ready":
        next_step(ana, name)
    ana.get_by_role("button", name="Enter play").click()
    ana.get_by_role("button", name="Medicine 65").click()
    expect(evening.keeper.locator("#log")).to_contain_text("Ilse Okoro · Medicine")


def test_one_tap_makes_a_character(evening):
    ana = evening.join("Ana")
    ana.get_by_role("button", name="Random character").click()
    expect(ana.locator("#vital-san")).to_be_visible()
    expect(evening.keeper.locator("#party li")).to_have_count(5)


def test_a_states_effect_a_forgotten_clock_and_therapy(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Candide Rotor")
    ana.get_by_label("Find a skill").fill("Climb")
    ana.get_by_label("Climb: more ways").click()
    dialog(ana).get_by_role("button", name="At half skill").click()
    expect(ana.locator("#latest")).to_contain_text("needed 20")

    tab(ana, "Mind")
    for loss, faces in ("0/13", [99, 1]), ("0/3", [71, 4]):
        ana.get_by_label("SAN loss on a pass").fill(loss)
        ana.get_by_label("SAN check: more ways").click()
        roll_real_dice(ana, *faces)
    expect(ana.locator("#head")).to_contain_text("Indefinite disorder, 4 months left")
    kim.locator("#log").get_by_role("button", name="over an hour ago").click()
    expect(ana.locator("#head")).not_to_contain_text("disorder")
    expect(ana.locator("#vital-san")).to_contain_text("64")

    evening.visit(kim, "/characters/2/")
    kim.get_by_text("Wounds and care").click()
    kim.get_by_role("button", name="A month of psychoanalysis").click()
    dialog(kim).get_by_role("combobox").select_option("Father Michael")
    expect(dialog(kim)).to_contain_text("35%")
    roll_real_dice(kim, 7, 3, 2)
    expect(ana.locator("#vital-san")).to_contain_text("69")
    expect(ana.locator("#notices")).to_contain_text("this month's psychoanalysis")
