from playwright.sync_api import expect

from tests.browser.people import PHONE, dialog, fits


def writer(evening):
    kim = evening.site.client(evening.site.run("token", "Kim", "--write").stdout.strip())
    return lambda **entry: kim.post("campaigns/1/actions/write-entry/", json=entry).json()["result"]["entry"]


def test_a_clue_is_given_kept_annotated_and_shown(evening):
    write = writer(evening)
    kim, ana, dev = evening.keeper, evening.join("Ana", "Father Michael"), evening.join("Dev", "Candide Rotor")
    ferry = write(title="The Night Ferry", kind="place", folder="Places", text="It leaves at two.")
    ticket = write(title="A ticket", kind="clue", folder="Clues", text="Punched twice. %%[[The Night Ferry]]%%")
    write(title="A shoe", kind="clue", folder="Clues", text="[[The Night Ferry]]")
    evening.visit(dev, "/campaigns/1/journal/?kind=clue")
    evening.visit(kim, f"/journal/{ferry}/")
    kim.get_by_role("button", name="Give A ticket").click()
    dialog(kim).get_by_label("Ana").check()
    dialog(kim).get_by_role("button", name="Give it to those ticked").click()
    expect(kim.locator("#leads")).to_contain_text("the last way to The Night Ferry")
    expect(dialog(ana)).to_contain_text("You found something")
    assert fits(ana)
    dialog(ana).get_by_role("button", name="Keep it to myself").click()
    expect(dialog(ana)).to_be_hidden()

    evening.visit(ana, f"/journal/{ticket}/")
    ana.get_by_role("button", name="Add a note").click()
    dialog(ana).get_by_label("The note").fill("Same *pencil*?")
    dialog(ana).get_by_role("button", name="Save the note").click()
    expect(ana.locator("#notes em")).to_have_text("pencil")
    expect(dev.locator("#entries")).not_to_contain_text("A ticket")
    ana.get_by_role("button", name="Show the others").click()
    expect(dialog(dev)).to_contain_text("Ana shows you something")
    expect(dialog(dev)).to_contain_text("Same pencil?")
    expect(dev.locator("#entries")).to_contain_text("from Ana")
    expect(dev.locator("#entries").get_by_role("link", name="Clues")).to_have_attribute("aria-current", "true")
    dev.keyboard.press("Escape")
    evening.visit(kim, "/campaigns/1/journal/")


def test_the_clock_stops_and_a_double_tap_goes_on_once(evening):
    write, kim = writer(evening), evening.keeper
    write(title="The tide turns", due="2100-01-01 04:00")
    evening.visit(kim, f"/journal/{write(title='Junie is taken')}/")
    kim.get_by_label("Due").fill("2100-01-01T02:00")
    kim.get_by_label("Due").blur()
    expect(kim.locator("#finding")).to_contain_text("Due 1 Jan 2100 · 02:00")

    kim.get_by_role("button", name="+ Time").click()
    dialog(kim).get_by_label("Or until").fill("2100-01-01T08:00")
    dialog(kim).get_by_role("button", name="Move the clock").click()
    notice = kim.locator("#fallen-due")
    expect(notice).to_contain_text("Junie is taken")
    evening.visit(kim, "/campaigns/1/")
    notice.get_by_role("link", name="Junie is taken").click()
    expect(kim.locator("#beside")).to_contain_text("Was due")
    kim.locator("#beside").get_by_role("button", name="Make it the scene").click()
    expect(kim.get_by_role("heading", level=1)).to_have_text("Junie is taken")
    expect(kim.locator("#beside")).to_be_hidden()
    expect(kim.locator(".table-log .when:visible")).to_have_text(["1 Jan 2100 · 02:00"])  # once, for two lines
    kim.set_viewport_size(PHONE["viewport"])
    evening.visit(kim, "/campaigns/1/")
    assert fits(kim)
    notice.get_by_role("button", name="Go on to 1 Jan 2100 · 08:00").dblclick(delay=80)
    expect(notice).to_contain_text("The tide turns")
    kim.reload()
    expect(notice).to_contain_text("The tide turns")
    notice.get_by_role("button", name="Stay here").click()
    expect(notice).to_be_hidden()
