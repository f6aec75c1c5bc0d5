import re
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from tests.browser.people import connected, dialog


def confirm(page):
    dialog(page).get_by_role("button", name="Confirm").click()
    expect(dialog(page)).to_be_hidden()


def test_a_whole_evening_from_start_to_recap(evening):
    kim, ana, dev = evening.keeper, evening.join("Ana", "Father Michael"), evening.join("Dev", "Candide Rotor")
    kim.get_by_role("button", name="Start session").click()
    dialog(kim).get_by_label("Game time since").fill("2")
    confirm(kim)
    expect(ana.locator(".clock")).to_contain_text("16 Mar")

    # A handout opens on the one phone that it is for.
    kim.get_by_role("link", name="Journal").click()
    kim.get_by_role("button", name="New entry").click()
    dialog(kim).get_by_label("Title").fill("A wet letter")
    kim.keyboard.press("Enter")
    kim.get_by_label("Text").fill("Come **at once**.")
    kim.get_by_role("button", name="Share").click()
    dialog(kim).get_by_label("Ana").check()
    dialog(kim).get_by_role("button", name="Share with those ticked").click()
    expect(dialog(ana).locator("strong")).to_have_text("at once")
    ana.keyboard.press("Escape")

    evening.visit(kim, "/campaigns/1/")
    kim.keyboard.press("Control+k")
    kim.locator("#palette").press_sequentially("mich spot")
    kim.keyboard.press("Enter")
    expect(dev.locator("#log")).to_contain_text("Father Michael · Spot Hidden")
    expect(dev.locator("#log")).not_to_contain_text("letter")

    # She sees who would break, asks two of them, and rolls for the one who does not answer.
    kim.get_by_label("SAN loss on a pass").fill("12/12")
    expect(kim.locator(".forecast tr", has_text="Michael")).to_contain_text("100%")
    for name in "Samantha", "Xltcak":
        kim.locator(".forecast").get_by_label(name).uncheck()
    kim.get_by_label("What the players are told").fill("The thing in the cistern")
    kim.get_by_role("button", name="Ask the players").click()
    expect(ana.locator("#waiting")).to_contain_text("The thing in the cistern · 60% to pass")
    ana.get_by_role("button", name="Roll for Father Michael").click()
    expect(kim.locator("#waiting li")).to_have_count(1)
    kim.get_by_role("button", name="Roll for Candide Rotor").click()
    expect(dev.locator("#vital-san")).to_contain_text("68")

    kim.locator("#log .event", has_text="Candide Rotor loses 12").get_by_role("button", name="Overrule").click()
    dialog(kim).get_by_label("Loss").fill("2")
    kim.keyboard.press("Enter")
    expect(dev.locator("#vital-san")).to_contain_text("78")
    kim.get_by_label("HP down 1 for Candide Rotor").click()
    expect(dev.locator("#vital-hp")).to_contain_text("10")

    kim.get_by_role("button", name="End session").click()
    dialog(kim).get_by_role("button", name="End the session").click()
    expect(kim.locator("#recap tr", has_text="Michael").first).to_contain_text("Broke: indefinite")
    expect(kim.locator("#recap svg.chart").first).to_be_visible()

    evening.visit(kim, "/campaigns/1/people/")
    kim.get_by_role("link", name="View as Dev").click()
    kim.get_by_role("link", name="Journal").click()
    connected(kim)
    expect(kim.locator("#entries")).to_contain_text("Nothing yet")


def test_no_page_or_fragment_shows_a_player_the_keepers_secrets(evening):
    secret, site = "Yog-Sothoth", evening.site
    ana, kim = evening.join("Ana", "Father Michael"), site.signed_in("Kim")
    received = []
    ana.on("websocket", lambda socket: socket.on("framereceived", received.append))
    evening.visit(ana, "/characters/1/")

    def do(path, /, **form):
        assert kim.post(path, data=form).is_success, path

    do("/campaigns/1/characters/", name=secret, kind="npc")
    do("/campaigns/1/characters/", name="The Lodger", kind="npc")
    do("/characters/7/field/", path="shown", was="false", value="true")
    for character in 1, 2, 7:
        for path in "keeper_notes", "tags", *(["private_notes", "home"] if character != 1 else []):
            do(f"/characters/{character}/field/", path=path, was="", value=secret)
    do("/characters/6/field/", path="skills.psychostructure.value", was="0", value="90")
    do("/characters/6/actions/hypnotise/", subject=1, suggestion=secret, real_dice="on", dice=1)
    do("/campaigns/1/actions/save-horror/", name=secret, cost="1/1D6")
    do("/campaigns/1/actions/write-entry/", title=secret, text=secret)
    do("/campaigns/1/actions/group-san-check/", characters=[1, 2, 6], loss="1/12", cause=secret, horror=secret)
    do("/campaigns/1/actions/group-san-check/", characters=[1, 6], loss="1/1D6", cause=secret, ask="on")
    do("/characters/6/actions/skill-check/", skill="Sneak")
    do("/campaigns/1/actions/end-session/")
    expect(ana.locator("#log")).to_contain_text("Game session 1 ends")

    guesses = ["/characters/6/", "/journal/1/", "/campaigns/1/cast/?shelf=deleted", "/campaigns/1/palette/?q=yog"]
    guesses += ["/campaigns/1/forecast/?loss=1/1", "/campaigns/1/?as=Kim", "/campaigns/1/log/?character=6"]
    paths, browser = ["/", *guesses], site.signed_in("Ana")
    for path in paths:
        for headers in {}, {"HX-Request": "true"}:
            text = browser.get(path, headers=headers, follow_redirects=False).text
            assert secret not in text, path
            links = (
                urljoin(path, link.replace("&amp;", "&")) for link in re.findall(r'(?:href|src|hx-get)="([^"#]+)', text)
            )
            ours = (link for link in links if not urlsplit(link).netloc and not link.startswith(("/static/", "data:")))
            paths += [link for link in dict.fromkeys(ours) if link not in paths and len(paths) < 400]
    assert 50 < len(paths) < 400
    assert received and secret not in "".join(received) + ana.content()
