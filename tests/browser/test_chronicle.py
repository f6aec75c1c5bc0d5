import pytest
from playwright.sync_api import expect

from tests.browser.people import dialog, fits, tab


@pytest.fixture
def sample():
    return "storyteller"


def show_ray(storyteller, loss, foreseen):
    storyteller.get_by_label("Loss number").fill(str(loss))
    for name in "Dr. Miriam Adler", "June Marlowe":
        storyteller.locator(".forecast").get_by_label(name).uncheck()
    expect(storyteller.locator(".forecast tr", has_text="Ray")).to_contain_text(foreseen)
    storyteller.get_by_role("button", name="Show them").click()


def test_a_loss_a_rationalization_and_a_break(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Ray Kowalczyk")
    for trait in "Perception", "Alertness":
        ana.get_by_label(trait).check()
    expect(ana.locator("#pool")).to_contain_text("a pool of 6")
    assert fits(ana)
    ana.get_by_role("button", name="Roll", exact=True).click()
    expect(kim.locator("#log .faces span")).to_have_count(6)

    tab(ana, "Mind")
    show_ray(kim, 6, "2 T.S.No")
    expect(ana.locator("#dots")).to_contain_text("T.S. 3 of 7")
    ana.locator("#latest").get_by_role("button", name="Rationalize").click()
    dialog(ana).get_by_label("The explanation").fill("A man on drugs")
    ana.keyboard.press("Enter")

    expect(kim.locator("#waiting")).to_contain_text("A man on drugs")
    kim.get_by_role("button", name="Rule on it").click()
    dialog(kim).get_by_role("radio", name="3", exact=True).check()
    dialog(kim).get_by_label("The Lore that").fill("Vampire")
    dialog(kim).get_by_role("button", name="Ask the player").click()
    expect(ana.locator("#waiting")).to_contain_text("8 dice at difficulty 6")
    ana.locator("#waiting").get_by_role("button", name="Real dice").click()
    for count, face in enumerate([0, 5, 5, 5, 5, 5, 5, 5]):
        expect(dialog(ana).locator(".die")).to_have_count(count)
        dialog(ana).get_by_label("What does it show").fill(str(face))
        ana.keyboard.press("Enter")
    expect(ana.locator("#dots")).to_contain_text("T.S. 4 of 7")

    show_ray(kim, 2, "6 T.S.Yes")
    expect(ana.locator("#dots")).to_contain_text("T.S. 7 of 7 · P.S. 7")
    ana.get_by_role("button", name="Place it").click()
    dialog(ana).get_by_label("Derangement").fill("fear of tunnels")
    ana.keyboard.press("Enter")
    expect(kim.locator("#party")).to_contain_text("Fear of tunnels 3")

    ana.get_by_role("radiogroup", name="Willpower points").get_by_label("2").check()
    expect(kim.locator("#seat-2")).to_contain_text("2/5")
    assert fits(ana)


def test_downtime_asks_for_a_therapist_only_once_there_is_a_therapy(evening):
    kim = evening.keeper
    kim.get_by_role("button", name="Downtime").click()
    dialog(kim).get_by_text("Care for Ray").click()
    care = dialog(kim).locator("details[open]")
    expect(care.get_by_label("Therapist")).to_be_hidden()
    care.get_by_role("combobox", name="Therapy", exact=True).select_option("derangement")
    expect(care.get_by_label("Therapist")).to_be_visible()
