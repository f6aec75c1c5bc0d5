"""Notes, alerts, the home screen and the television."""

from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.browser.people import connected, dialog, fits

# A headless page is never in the background, and has no speaker.
GO_AWAY = """() => {
  document.hasFocus = () => false;
  window.chimes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () { chimes++; start.call(this); };
}"""
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll("[data-fits]")]
  .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1).length"""


def pass_note(page, button, words):
    page.get_by_role("button", name=button).click()
    dialog(page).get_by_label("The note").fill(words)
    dialog(page).get_by_role("button", name="Pass it").click()
    expect(dialog(page)).to_be_hidden()


def test_notes_are_passed_and_noticed(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Father Michael")
    expect(kim.get_by_role("img", name="Ana is connected")).to_be_visible()
    title = ana.title()
    ana.evaluate(GO_AWAY)
    pass_note(kim, "Pass a note to Ana", "Your shadow is late.")
    expect(dialog(ana)).to_contain_text("Your shadow is late.")
    expect(ana).to_have_title(f"(1) A note · {title}")
    ana.wait_for_function("() => chimes === 1")
    assert fits(ana) and not faults(ana)
    pass_note(ana, "Answer", "I watch it.")
    expect(dialog(kim)).to_contain_text("A note from Ana")

    ana.get_by_role("button", name="Menu").click()
    ana.get_by_label("Sound and buzz").uncheck()
    keeper = evening.site.signed_in("Kim")
    keeper.post("/characters/1/actions/skill-check/", data={"skill": "Listen", "ask": "on"}).raise_for_status()
    expect(ana).to_have_title(f"(2) A request · {title}")
    keeper.post("/campaigns/1/actions/start-fight/", data={"characters": [1]}).raise_for_status()
    expect(ana).to_have_title(f"(3) Your turn · {title}")
    assert ana.evaluate("chimes") == 1
    ana.evaluate("document.hasFocus = () => true; dispatchEvent(new Event('focus'))")
    expect(ana).to_have_title(title)

    ana.goto("about:blank")
    expect(kim.locator("#party [aria-label='Ana is not connected']")).to_be_attached()
    keeper.post("/campaigns/1/actions/pass-note/", data={"to": "Ana", "text": "Come back."}).raise_for_status()
    evening.visit(ana, "/characters/1/")
    expect(dialog(ana)).to_contain_text("Come back.")
    expect(ana.locator("#alert-sound")).not_to_be_checked()

    manifest = keeper.get(ana.locator("[rel=manifest]").get_attribute("href"))
    assert manifest.json()["display"] == "standalone"
    icons = [manifest.url.join(icon["src"]) for icon in manifest.json()["icons"]]
    for icon in *icons, ana.locator("[rel=apple-touch-icon]").get_attribute("href"):
        assert keeper.get(icon).content.startswith(b"\x89PNG")


def test_a_television_follows_the_table_until_it_is_switched_off(evening):
    kim, keeper = evening.keeper, evening.site.signed_in("Kim")
    evening.visit(kim, "/campaigns/1/people/")
    kim.get_by_role("button", name="Make a screen").click()
    tv = kim.context.new_page()
    tv.on("pageerror", lambda error: evening.faults.append(error.stack))
    tv.goto(kim.get_by_label("The screen's address").input_value())
    connected(tv)
    keeper.post("/campaigns/1/actions/start-fight/", data={"characters": [1, 2, 3, 4, 5]}).raise_for_status()
    keeper.post("/campaigns/1/actions/group-skill-check/", data={"skill": "Listen", "characters": [1, 2, 3, 4]})
    expect(tv.get_by_label("The latest roll")).to_contain_text("Listen")
    assert not faults(tv)
    evening.site.stop()
    expect(tv.locator("#connection")).to_have_text("Offline")
    evening.site.start()
    keeper.post("/campaigns/1/actions/show-players/", data={"quotation": "Black water. " * 400}).raise_for_status()
    expect(tv.get_by_label("On show")).to_contain_text("Black water.")
    for width, height in (1920, 1080), (1280, 720):
        tv.set_viewport_size({"width": width, "height": height})
        tv.wait_for_function(f"() => !{OVERFLOWING}")
    kim.get_by_role("button", name="Switch it off for good").click()
    expect(tv.locator("body")).to_have_text("This screen has been switched off.")


def test_missed_notes_open_once_however_much_has_happened_since(evening):
    ana, keeper = evening.join("Ana", "Father Michael"), evening.site.signed_in("Kim")

    def send(words):
        keeper.post("/campaigns/1/actions/pass-note/", data={"to": "Ana", "text": words}).raise_for_status()

    def read():
        words = ana.locator("dialog[open] .passed").inner_text()
        ana.keyboard.press("Escape")
        expect(ana.locator("dialog[open] .passed", has_text=words)).to_have_count(0)
        return words

    ana.wait_for_function("() => Object.keys(localStorage).some((key) => key.startsWith('note-read'))")
    ana.goto("about:blank")
    for words in "Run.", "Hide.":
        send(words)
    for _ in range(13):  # more than a page's log holds
        keeper.post("/campaigns/1/actions/roll/", data={"formula": "1D6"}).raise_for_status()
    evening.visit(ana, "/characters/1/")
    assert [read(), read()] == ["Run.", "Hide."]

    # It arrives in a hidden tab, which the phone then discards.
    evening.visit(ana, "/characters/1/")
    ana.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    send("Now.")
    expect(dialog(ana)).to_contain_text("Now.")
    evening.visit(ana, "/characters/1/")
    assert read() == "Now."

    # On waking, her own roll is answered before the socket has caught up.
    ana.evaluate("window.Socket = WebSocket; WebSocket = class { close() {} }; dispatchEvent(new Event('offline'))")
    send("Too late.")
    ana.get_by_role("button", name="Occult 65").first.click()
    expect(ana.locator("#latest")).to_contain_text("Occult")
    ana.evaluate("WebSocket = Socket; dispatchEvent(new Event('online'))")
    assert read() == "Too late."
