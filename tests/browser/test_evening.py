from playwright.sync_api import expect

from tests.browser.people import connected, dialog, fits, pause, roll_real_dice, tab


def test_a_keeper_and_two_players(evening):
    kim, ana, dev = evening.keeper, evening.join("Ana", "Father Michael"), evening.join("Dev", "Candide Rotor")
    michael = kim.locator("#seat-1")
    expect(michael).to_contain_text("Ana")

    # She edits, and rolls the skill that she raised.
    ana.get_by_role("link", name="Edit").click()
    ana.get_by_label("Climb", exact=True).fill("99")
    ana.get_by_role("link", name="Done").click()
    ana.get_by_role("button", name="Climb 99").click()
    for page in ana, dev:
        expect(page.locator("#latest")).to_contain_text("Father Michael · Climb")
    expect(kim.locator("#log")).to_contain_text("Climb: 40 → 99")
    expect(dev.locator("#log")).not_to_contain_text("40 → 99")
    expect(ana.locator("[id^=event-]", has_text="· Climb")).to_have_count(1)  # its answer and the socket both bring it

    # A SAN check with real dice reaches every screen.
    tab(ana, "Mind")
    ana.get_by_label("SAN loss on a pass").fill("1 / d6")
    ana.get_by_label("SAN check: more ways").click()
    roll_real_dice(ana, 73, 4)
    expect(ana.locator("#head")).to_contain_text("Imbalance")
    expect(ana.locator(".rolls .last")).to_have_text("73")
    expect(dev.locator("#latest")).to_contain_text("loses 4 SAN")
    expect(michael).to_contain_text("Imbalance")
    expect(michael).to_contain_text("56")

    # Dev's Wi-Fi drops, and he catches up.
    dev.context.set_offline(True)
    expect(dev.locator("#connection")).to_have_text("Offline")
    kim.get_by_role("button", name="+10 min").click()
    expect(ana.locator(".clock")).to_contain_text("23:50")
    expect(dev.locator(".clock")).to_contain_text("23:40")
    dev.context.set_offline(False)
    expect(dev.locator(".clock")).to_contain_text("23:50")

    # Psychology is secret, even from its roller, until the keeper reveals it.
    tab(ana, "Roll")
    ana.get_by_role("button", name="Psychology 60 might be halved").click()  # in Imbalance
    expect(ana.locator("#latest")).to_contain_text("Rolled in secret")
    expect(kim.locator("#log")).to_contain_text("Psychology")
    kim.get_by_role("button", name="+10 min").click()
    for page in ana, dev:
        expect(page.locator(".clock")).to_contain_text("00:00")
        expect(page.locator("#log")).not_to_contain_text("Psychology")
    kim.locator("#log").get_by_role("button", name="Reveal").click()
    expect(dev.locator("#log")).to_contain_text("Psychology")

    # The keeper takes the SAN check back, whole.
    kim.locator("#log .event", has_text="loses 4 SAN").get_by_role("button", name="Undo").click()
    expect(ana.locator("#vital-san")).to_contain_text("60")
    expect(ana.locator("#head")).to_contain_text("Survival")
    expect(dev.locator("#log .undone")).to_contain_text("loses 4 SAN")


def test_a_tap_whose_answer_is_lost_rolls_once_and_a_restart_loses_nothing(evening):
    ana = evening.join("Ana", "Father Michael")
    sent = []

    def lose_two_answers(route):
        sent.append(route.request.headers["idempotency-key"])
        if len(sent) > 2:
            return route.continue_()
        direct = route.request.url.replace(evening.site.url, evening.site.direct)
        assert route.fetch(url=direct, headers=route.request.all_headers()).ok
        route.abort()

    ana.route("**/skill-check/", lose_two_answers)
    ana.get_by_role("button", name="Occult 65").click()
    expect(ana.locator("#trouble")).to_be_visible()
    expect(ana.locator("#trouble")).to_be_hidden()
    assert (len(sent), len(set(sent))) == (3, 1)
    expect(evening.keeper.locator("#log .event", has_text="Occult")).to_have_count(1)

    evening.site.stop()
    for _ in range(3):
        ana.get_by_label("HP down 1").click()
    evening.site.start()
    expect(ana.locator("#vital-hp")).to_contain_text("10/13")
    expect(evening.keeper.locator("#seat-1")).to_contain_text("10/13")


def test_editing_together(evening):
    kim, ana = evening.keeper, evening.join("Ana", "Father Michael")
    for page in kim, ana:
        evening.visit(page, "/characters/1/edit/")

    # Her unsaved text outlives his edits, to another field and to this one.
    ana.get_by_label("Occupation").fill("Exorcist")
    for label, text in ("Occupation", "Bishop"), ("Age", "61"):
        kim.get_by_label(label, exact=True).fill(text)
        kim.keyboard.press("Tab")
    expect(ana.get_by_label("Age", exact=True)).to_have_value("61")
    expect(ana.get_by_label("Occupation")).to_have_value("Exorcist")
    expect(ana.get_by_label("Occupation")).to_be_focused()
    ana.keyboard.press("Tab")
    expect(ana.locator(".conflict")).to_contain_text("Bishop")
    ana.get_by_role("button", name="Keep mine").click()
    expect(kim.get_by_label("Occupation")).to_have_value("Exorcist")

    # A save that fails says so, keeps the text and tries again.
    ana.context.set_offline(True)
    ana.get_by_label("Private notes").fill("The crypt is not empty.")
    ana.keyboard.press("Tab")
    expect(ana.locator("#notes")).to_contain_text("Not saved")
    ana.context.set_offline(False)
    expect(kim.get_by_label("Private notes")).to_have_value("The crypt is not empty.")

    kim.get_by_label("Add skill").fill("art: Icons")
    kim.keyboard.press("Enter")
    expect(ana.get_by_label("Art (Icons)", exact=True)).to_have_value("5")
    expect(kim.get_by_label("Add skill")).to_have_value("")
    kim.get_by_label("Remove Art (Icons)").click()
    expect(ana.get_by_label("Art (Icons)", exact=True)).to_have_count(0)


def test_a_creature_appears_when_shown_and_goes_when_hidden(evening):
    kim, ana = evening.keeper, evening.join("Ana")
    kim.get_by_role("button", name="New NPC").click()
    dialog(kim).get_by_label("Name").fill("The Lodger")
    dialog(kim).get_by_label("Creature").check()
    dialog(kim).get_by_role("button", name="Create").click()
    kim.get_by_label("The players see").check()
    ana.get_by_role("link", name="The Lodger").click()
    connected(ana)
    pause(kim)
    kim.get_by_label("The players see").uncheck()
    expect(ana.get_by_role("heading", name="Not found")).to_be_visible()
    kim.get_by_role("button", name="Delete this character").click()
    kim.locator("#log .event", has_text="is deleted").get_by_role("button", name="Undo").click()
    expect(kim.locator("#others")).to_contain_text("The Lodger")


def test_a_page_that_is_far_behind_gets_the_present(evening):
    ana, keeper = evening.join("Ana"), evening.site.signed_in("Kim")
    ana.context.set_offline(True)
    for _ in range(140):
        keeper.post("/campaigns/1/actions/advance-clock/", data={"minutes": 1})
    ana.context.set_offline(False)
    expect(ana.locator(".clock")).to_contain_text("02:00")
    expect(ana.locator("#log .event").first).to_contain_text("02:00")


def test_no_page_scrolls_sideways_on_a_phone_and_the_api_docs_are_our_own(evening):
    kim = evening.keeper
    kim.set_viewport_size({"width": 390, "height": 844})
    evening.visit(kim, "/characters/1/edit/")
    kim.get_by_label("Name", exact=True).fill("W" * 100)
    kim.get_by_role("link", name="Done").click()
    expect(kim.get_by_role("heading", name="W" * 100)).to_be_visible()
    campaign = [
        f"/campaigns/1/{page}" for page in ("", "log/", "people/", "settings/", "cast/", "journal/", "sessions/1/")
    ]
    for path in [
        "/",
        "/account/",
        *campaign,
        "/rules/states.md",
        "/characters/1/history/",
        "/characters/1/edit/",
        "/characters/1/",
    ]:
        kim.goto(evening.site.url + path, wait_until="networkidle")
        assert fits(kim), path
    for name in "Mind", "Things", "Log":
        tab(kim, name)
        assert fits(kim), name
    kim.goto(evening.site.url + "/api/docs/")
    expect(kim.get_by_role("button", name="POST /api/v1/campaigns/", exact=True)).to_be_visible()


def test_a_button_that_a_live_update_removes_still_finishes(evening):
    ana = evening.join("Ana")

    def answer_late(route):
        direct = route.request.url.replace(evening.site.url, evening.site.direct)
        answer = route.fetch(url=direct, headers=route.request.all_headers())
        expect(ana.get_by_role("button", name="Play Xltcak")).to_have_count(0)
        route.fulfill(response=answer)

    ana.route("**/claim/", answer_late)
    ana.get_by_role("button", name="Play Xltcak").click()
    expect(ana.get_by_role("heading", name="Xltcak")).to_be_visible()
