from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, connected, fits, pause, tab
from tests.weighing import cold_weights

SMALL_DOTS = """() => [...document.querySelectorAll(".rating input, .levels button, .traits input")]
  .map((dot) => dot.getBoundingClientRect())
  .filter((box) => box.width && Math.min(box.width, box.height) < 44).length"""


@pytest.mark.parametrize(("sample", "name"), [("endtimes", "Father Michael"), ("storyteller", "June Marlowe")])
def test_a_sheet_is_under_two_screens_and_its_bar_reaches_the_journal_and_back(evening, name):
    ana = evening.join("Ana", name)
    expect(ana.locator(".tabs > *")).to_have_text(["Roll", "Mind", "Things", "Journal", "Log"])
    for part in "Roll", "Mind", "Things":
        tab(ana, part)
        assert ana.evaluate("document.documentElement.scrollHeight") < 2 * PHONE["viewport"]["height"], part
        assert fits(ana) and ana.evaluate(SMALL_DOTS) == 0, part
    for place in "Journal", "Log":
        tab(ana, place)
        expect(ana.locator(".tabs [aria-current]")).to_have_text(place)
        connected(ana)
    tab(ana, "Mind")
    expect(ana.locator("#mind, #dots")).to_be_visible()
    pause(ana)
    ana.get_by_role("link", name="Edit").click()
    connected(ana)
    assert fits(ana) and ana.evaluate(SMALL_DOTS) == 0


def test_a_folded_skill_is_found_and_rolling_it_moves_no_button(evening):
    ana = evening.join("Ana", "Father Michael")
    tiles, swim = ana.locator(".tiles span"), ana.get_by_role("button", name="Swim 25")
    usual = ["Spot Hidden", "Listen", "Persuade", "Occult", "Idea", "Luck"]
    expect(tiles).to_have_text(usual)
    expect(swim).to_be_hidden()
    ana.get_by_label("Find a skill").fill("swi")
    for count in 1, 2:
        swim.click()
        expect(ana.locator("#log .event", has_text="· Swim")).to_have_count(count)
        pause(ana)
    evening.keeper.get_by_role("button", name="HP down 1 for Father Michael").click()
    expect(ana.locator("#vital-hp b")).to_have_text("12")
    expect(tiles).to_have_text(usual)
    ana.reload()
    expect(tiles).to_have_text([*usual[:5], "Swim"])


@pytest.mark.parametrize("sample", ["storyteller"])
def test_a_usual_pool_is_one_tap_and_any_other_can_be_found(evening):
    ana = evening.join("Ana", "Ray Kowalczyk")
    ana.get_by_role("button", name="Perception + Alertness 6").click()
    expect(ana.locator("#latest")).to_contain_text("Perception + Alertness")
    expect(ana.locator("#latest .faces span")).to_have_count(6)
    ana.get_by_label("Find a trait").fill("cour")
    ana.get_by_label("Courage").check()
    expect(ana.locator("#pool")).to_contain_text("Courage 4")
    expect(ana.get_by_label("Wits")).to_be_visible()


def test_a_sheet_on_a_cold_cache_is_light(evening):
    ana = evening.join("Ana", "Father Michael")
    cold = evening.browser.new_context(storage_state=ana.context.storage_state(), **PHONE)
    evening.contexts.append(cold)
    page = cold.new_page()
    page.goto(ana.url, wait_until="networkidle")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => new URL(each.name).pathname)")
    weights = cold_weights(evening.site.signed_in("Ana"), urlsplit(ana.url).path)
    assert len(fetched) > 10 and set(fetched) <= weights.keys()
    assert 50_000 < sum(weights.values()) <= 88_000


def test_a_die_lands_unless_motion_is_reduced(evening):
    ana = evening.join("Ana", "Father Michael")
    ana.evaluate("""() => {
      const toast = document.getElementById("latest"), die = () => toast.querySelector(".die");
      window.moving = [];
      const note = () => die() && moving.push(die().getAnimations().length);
      new MutationObserver(note).observe(toast, { childList: true });
    }""")
    for motion, skill in ("no-preference", "Listen"), ("reduce", "Occult"):
        ana.emulate_media(reduced_motion=motion)
        ana.get_by_role("button", name=skill).first.click()
        expect(ana.locator("#latest")).to_contain_text(skill)
    assert ana.evaluate("moving") == [1, 0]


def test_a_long_skill_stays_on_one_line_beside_its_marks(evening):
    ana = evening.join("Ana", "Father Michael")
    rest = evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    character, names = urlsplit(ana.url).path.lstrip("/"), ["Psychoanalysis", "Psychostructure"]
    rest.patch(character, json={"skills": [{"name": name, "value": 60} for name in names]}).raise_for_status()
    rest.post(f"{character}actions/skill-check/", json={"skill": names[1], "dice": [30]}).raise_for_status()
    rest.post(f"{character}actions/san-check/", json={"loss": "0/1", "dice": [91]}).raise_for_status()  # Imbalance
    for name in names:
        skill = ana.locator(f"#skill-{name.lower()}")
        expect(skill.get_by_label("might be halved")).to_be_visible()
        assert skill.get_by_text(name).bounding_box()["height"] < 20
