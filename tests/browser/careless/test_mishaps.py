"""What a redraw, a moving list or an earlier choice must not do to a person's tap."""

import os
import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.careless.desk import DOUBLE_TAP, SECOND_THOUGHT
from tests.browser.careless.kinds import BUTTONS, choose_picture, new_entry
from tests.browser.people import dialog, pause, roll_real_dice, tab
from tests.campaigns.examples import STAT_BLOCK


@pytest.fixture(scope="module", autouse=True)
def ana(shared_desk):
    """She joins first, since removing someone later revokes the invitation."""
    return shared_desk.evening.join("Ana", "Father Michael")


def gear(desk):
    return [row["name"] for row in desk.value("characters/3/", "gear")]


def test_two_rolls_a_second_apart_are_two(desk):
    control = BUTTONS["roll"].find(desk)
    before = desk.deeds()
    desk.tap_twice(control, SECOND_THOUGHT, desk.settle)
    desk.settle()
    assert desk.deeds() == before + 2


def test_a_finger_and_a_key_tap_twice_as_a_mouse_does(desk, ana):
    desk.evening.visit(ana, "/characters/1/")
    before, hp = desk.deeds(), desk.value("characters/1/", "hp.current")
    touch = ana.context.new_cdp_session(ana)
    for name in "Spot Hidden 55", "HP down 1":
        spot, first = desk.spot(ana.get_by_role("button", name=name)), time.time()
        for at in first, first + DOUBLE_TAP:
            for kind, points in ("touchStart", [spot]), ("touchEnd", []):
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
    expect(ana.locator("#vital-hp b")).to_have_text(str(hp - 2))
    assert desk.deeds() == before + 3

    BUTTONS["next morning"].find(desk).focus()
    desk.page.keyboard.down("Enter")
    desk.settle()
    desk.page.keyboard.down("Enter")  # held down, it repeats
    desk.page.keyboard.up("Enter")
    desk.settle()
    assert desk.deeds() == before + 4


def test_a_double_tap_leaves_a_dialog_open(desk):
    desk.tap_twice(desk.visit("/characters/1/").get_by_label("Climb: more ways"), DOUBLE_TAP, desk.settle)
    expect(dialog(desk.page)).to_be_visible()


def test_the_log_stands_still_under_a_finger(desk):
    spot = desk.spot(BUTTONS["undo"].find(desk))
    meant = desk.page.locator("#log .event").first.get_attribute("id")
    desk.press(spot, "mousePressed")
    desk.post("/characters/2/actions/adjust/", vital="mp", by=-1)
    desk.page.wait_for_timeout(200)
    desk.press(spot, "mouseReleased")
    expect(desk.page.locator(".event.undone").first).to_have_id(meant)


def test_a_button_that_has_just_slid_under_the_pointer_takes_no_tap(desk):
    spot = desk.spot(BUTTONS["undo"].find(desk))
    look = """spot => document.addEventListener("live:updated", () => requestAnimationFrame(() => setTimeout(() => {
      window.under ??= document.elementFromPoint(spot.x, spot.y).localName;
    })))"""
    desk.page.evaluate(look, spot)
    desk.post("/campaigns/1/actions/advance-clock/", minutes=1)
    assert desk.page.wait_for_function("() => window.under").json_value() != "button"
    desk.page.wait_for_function("spot => document.elementFromPoint(spot.x, spot.y).localName === 'button'", arg=spot)


def test_a_queued_tap_outlives_its_button(desk):
    desk.post("/campaigns/1/actions/group-skill-check/", characters=[3], skill="Hide", ask="on")
    page = desk.visit("/campaigns/1/")
    with desk.slow_link():
        page.get_by_role("button", name="+10 min").click()
        page.get_by_role("button", name="Roll for Samantha").click()
        page.get_by_label("MP down 1 for Xltcak").click()
        page.get_by_role("button", name="Roll for Samantha").evaluate("button => button.remove()")
    expect(page.locator("#log")).to_contain_text("Samantha · Hide")
    expect(page.locator("#seat-4")).to_contain_text("13")


def test_a_redrawn_form_keeps_the_later_choice(desk):
    desk.visit("/characters/2/").locator("#arms").get_by_role("button", name="Fist").click()
    form = dialog(desk.page)
    form.locator("label").get_by_text("Samantha").click()
    with desk.slow_link("GET"):
        form.locator("label").get_by_text("9mm automatic").click()
        form.locator("label").get_by_text("Cultist").click()
        form.locator("summary").click()
        form.get_by_label("Modifier").fill("1")
    expect(form).to_contain_text("Aim, range")
    expect(form.get_by_role("radio", name="Cultist")).to_be_checked()
    desk.page.keyboard.press("0")
    expect(form.get_by_label("Modifier")).to_have_value("10")


def test_looking_changes_nothing(desk):
    desk.evening.join("Dev", "Xltcak").close()
    desk.post("/campaigns/1/actions/remove-member/", member="Dev")
    desk.set("characters/4/", "spells", [{"name": "Toll", "notes": "One line.\nAnd another."}])
    before = desk.deeds()
    page = desk.visit("/characters/4/edit/")
    expect(page.get_by_label("What it does")).to_have_value("One line.\nAnd another.")
    for label in "Player", "What it does":
        page.get_by_label(label, exact=True).focus()
    desk.leave()
    assert desk.deeds() == before


def test_a_tidied_value_whose_answer_is_lost_is_no_conflict(desk):
    page = desk.visit("/characters/2/edit/")
    with desk.cut_link():
        page.get_by_label("Damage", exact=True).fill("d6 + 1")
        page.keyboard.press("Tab")
        expect(page.locator("#trouble")).to_be_visible()
    expect(page.get_by_label("Damage", exact=True)).to_have_value("1D6+1")
    expect(page.locator(".conflict")).to_have_count(0)


def test_an_add_box_loses_nothing(desk):
    page = desk.visit("/characters/3/edit/")
    box = page.get_by_label("Add gear")
    page.context.set_offline(True)
    box.fill("Rope")
    box.press("Enter")
    box.fill("Rope ladder")
    page.context.set_offline(False)
    desk.settle()
    expect(box).to_have_value("Rope ladder")
    page.get_by_role("link", name="Done").click()
    expect(page.get_by_role("link", name="Edit")).to_be_visible()
    assert gear(desk) == ["Brass lighter", "Rope", "Rope ladder"]


def test_done_stays_on_a_field_that_is_refused(desk):
    page = desk.visit("/characters/3/edit/")
    page.get_by_label("Age", exact=True).fill("old")
    with desk.slow_link():
        page.get_by_role("link", name="Done").click()
    expect(page.locator(".note .error")).to_be_in_viewport()
    page.get_by_label("Age", exact=True).fill("24")
    pause(page)
    page.get_by_role("link", name="Done").click()
    expect(page.locator("#story")).to_contain_text("24")


def test_a_slow_upload_shows_its_progress_and_holds_up_no_field(desk):
    page, noise = desk.visit(new_entry(desk)), BytesIO()
    Image.frombytes("RGB", (400, 400), os.urandom(480_000)).save(noise, "PNG")
    link = {"offline": False, "latency": 0, "downloadThroughput": -1}
    desk.devtools.send("Network.enable")
    desk.devtools.send("Network.emulateNetworkConditions", link | {"uploadThroughput": 50_000})
    page.locator("#picture").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": noise.getvalue()})
    page.wait_for_function("() => document.querySelector('#uploading progress').value > 0")
    page.get_by_label("Title").fill("A map")
    page.keyboard.press("Tab")
    expect(page.locator("#text h1")).to_have_text("A map")
    expect(page.locator("#uploading")).to_contain_text("Sending map.png")
    desk.devtools.send("Network.emulateNetworkConditions", link | {"uploadThroughput": -1})
    expect(page.locator("#text img")).to_have_count(1)
    expect(page.locator("#uploading")).to_be_hidden()


def test_a_picture_whose_answer_is_lost_is_added_once(desk):
    page = desk.visit(new_entry(desk))
    before = desk.deeds()
    page.evaluate("""() => {
      const send = XMLHttpRequest.prototype.send;
      XMLHttpRequest.prototype.send = function (body) {
        XMLHttpRequest.prototype.send = send;
        Object.defineProperty(this, "status", { value: 0 });
        send.call(this, body);
      };
    }""")  # Playwright cannot pass an upload on by itself
    choose_picture(page.locator("#picture"))
    expect(page.locator("#trouble")).to_be_visible()
    desk.settle()
    assert desk.deeds() == before + 1


def test_a_handout_is_announced_and_opens_once_the_player_stops_typing(desk, ana):
    desk.evening.visit(ana, "/characters/1/")
    ana.get_by_label("Find a skill").fill("occ")
    entry = new_entry(desk).split("/")[2]
    desk.post("/campaigns/1/actions/share-entry/", entry=entry, audience="chosen", readers="Ana")
    expect(ana.locator("#latest")).to_contain_text("A letter")
    expect(dialog(ana)).to_be_hidden()
    tab(ana, "Mind")
    expect(dialog(ana)).to_contain_text("A letter")


def test_willpower_is_spent_once_when_the_roll_goes_by_the_dialog(desk):
    page = desk.visit("/characters/6/")
    pool = page.locator("#pool")
    page.get_by_label("Strength").check()
    pool.get_by_label("Willpower").check()
    pool.get_by_label("More ways").click()
    roll_real_dice(page, 7, 7)
    expect(pool.get_by_label("Willpower")).not_to_be_checked()
    assert desk.value("characters/6/", "dot_sanity.willpower.temporary") == 5


def test_a_chip_leaves_nothing_of_the_last_and_an_emptied_cost_no_forecast(desk):
    desk.post("/campaigns/1/actions/save-horror/", name="Shoggoth", cost="1D6/1D20", mythos="on", told="A black tide")
    desk.set("characters/5/", "san_loss", "0/1")
    panel = desk.visit("/campaigns/1/").locator("#horrors-san")
    panel.get_by_role("button", name="Shoggoth 1D6").click()
    expect(panel.get_by_label("Mythos")).to_be_checked()
    panel.get_by_role("button", name="Cultist").click()
    expect(panel.get_by_label("Mythos")).not_to_be_checked()
    expect(panel.get_by_label("What the players are told")).to_have_value("")
    expect(panel.locator(".forecast")).to_contain_text("%")
    panel.get_by_label("SAN loss on a pass").fill("")
    expect(panel.locator(".forecast")).not_to_contain_text("%")


def test_dropped_files_add_up_and_can_be_taken_out(desk):
    page = desk.visit("/campaigns/1/import/")
    holding = """([name, text]) => {
      const files = new DataTransfer();
      files.items.add(new File([text], name));
      return files;
    }"""
    for name in "Obed", "Asa":
        dropped = page.evaluate_handle(holding, [f"{name}.txt", STAT_BLOCK.replace("Ezra", name)])
        page.get_by_label("Paste stat blocks").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_role("button", name="Import all 2")).to_be_visible()
    page.get_by_label("Take out Obed.txt").click()
    page.get_by_role("button", name="Import Asa Marsh").click()
    expect(page.get_by_role("heading", name="Asa Marsh", level=1)).to_be_visible()


def test_real_dice_are_not_offered_when_no_die_would_be_asked_for(desk, ana):
    desk.evening.visit(ana, "/characters/1/")
    ana.get_by_label("Psychology: more ways").click()
    expect(dialog(ana).get_by_label("I roll real dice")).to_be_visible()
    dialog(ana).get_by_label("Working on").select_option("Samantha")
    expect(dialog(ana).get_by_label("I roll real dice")).to_be_hidden()
    ana.keyboard.press("Escape")

    ana.get_by_label("LiSe: more ways").click()
    expect(dialog(ana).get_by_label("I roll real dice")).to_be_visible()
    dialog(ana).get_by_label("A basic reference").check()
    expect(dialog(ana).get_by_label("I roll real dice")).to_be_hidden()


def test_real_dice_are_not_offered_for_a_request_that_the_server_rolls(desk, ana):
    desk.post("/characters/1/actions/skill-check/", skill="Psychology", against=3, ask="on")
    desk.post("/characters/1/actions/skill-check/", skill="Occult", ask="on")
    expect(ana.locator("#waiting li")).to_have_count(2)
    expect(ana.locator("#waiting li", has_text="Real dice")).to_contain_text("Occult")
