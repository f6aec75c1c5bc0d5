import pytest
from playwright.sync_api import expect

from tests.browser.people import tab

BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]{2,}/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const seen = !texts.currentNode.parentElement.closest(".unseen");
      if (seen && new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.fixture
def sample():
    return "storyteller"


def test_no_word_breaks_at_any_width(evening):
    ana = evening.join("Ana", "Ray Kowalczyk")
    ana.get_by_label("Manipulation").check()  # which makes it bold
    broken = {}
    for path in None, "/characters/2/edit/", "/campaigns/1/":
        if path:
            evening.visit(ana, path)
        for width in 320, 360, 375, 390, 414, 540, 700, 870, 1024, 1200, 1360:
            ana.set_viewport_size({"width": width, "height": 800})
            broken |= dict.fromkeys(ana.evaluate(BROKEN_WORDS), (path, width))
    assert broken == {}


def test_marking_and_healing(evening):
    ana = evening.join("Ana", "Ray Kowalczyk")
    tab(ana, "Things")
    ana.get_by_role("button", name="Injured").click()
    expect(ana.locator(".levels .bashing")).to_have_count(3)
    ana.get_by_role("button", name="Heal one bashing level").click()
    expect(ana.locator("#vital-health")).to_contain_text("Hurt")
    expect(ana.get_by_role("button", name="Heal one lethal level")).to_be_disabled()


def test_a_recap_breaks_no_name_on_a_phone(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Ray Kowalczyk")
    kim.get_by_label("Loss number").fill("0")
    kim.get_by_role("button", name="Show them").click()
    expect(kim.locator("#log")).to_contain_text("The mind breaks")
    evening.visit(ana, "/campaigns/1/sessions/1/")
    expect(ana.locator("#recap")).to_contain_text("Lost 1 P.S.")
    for width in 360, 390, 414:
        ana.set_viewport_size({"width": width, "height": 800})
        assert ana.evaluate(BROKEN_WORDS) == []
