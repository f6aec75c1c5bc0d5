"""Back, a double tap, a slow link and a network cut, on every kind of field and button."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless.desk import DOUBLE_TAP, SECOND_THOUGHT
from tests.browser.careless.kinds import BUTTONS, FIELDS, INPUTS, PLAIN_FORM, draft, new_entry


def every(name, kinds):
    return pytest.mark.parametrize(name, kinds.values(), ids=kinds)


every_field, every_button, every_input = every("field", FIELDS), every("button", BUTTONS), every("input", INPUTS)
with_plain_forms = every("button", BUTTONS | {"plain form": PLAIN_FORM})

# A control's kind is all that the scripts treat differently: its element, and these attributes.
KIND = """control => {
  const sender = control.closest("[data-path], [hx-post]:not([data-reads]), form[method=post]");
  const marks = "data-path data-repeats data-then data-reset data-adds aria-pressed hx-swap hx-encoding method";
  const held = marks.split(" ").filter((name) => sender.hasAttribute(name));
  return [sender.localName, sender.matches("input") ? sender.type : "", ...held].join(" ");
}"""
# Follows links, and the buttons that open dialogs, to one address of each pattern.
KINDS_FROM = r"""async (addresses) => {
  const [kinds, seen, kindOf] = [new Set(), new Set(), KIND];
  for (const address of addresses) {
    const pattern = address.split(/[?#]/)[0].replace(/\d+/g, "");
    if (seen.has(pattern) || /rules|print|api/.test(pattern)) continue;
    seen.add(pattern);
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    const all = (selector) => [...page.querySelectorAll(selector)];
    for (const control of all("[data-path], [hx-post]:not([data-reads]), [method=post]")) kinds.add(kindOf(control));
    addresses.push(...all("a[href^='/']:not([download])").map((link) => link.getAttribute("href")));
    addresses.push(...all("button[hx-get]").map((button) => button.getAttribute("hx-get")));
  }
  return [...kinds];
}""".replace("KIND", KIND)


def test_no_kind_is_missed(desk):
    tested = {field.open(desk).evaluate(KIND) for field in FIELDS.values()}
    tested |= {each.find(desk).evaluate(KIND) for each in [*BUTTONS.values(), PLAIN_FORM, *INPUTS.values()]}
    desk.post("/campaigns/1/actions/start-fight/", characters=[1, 5])
    starts = (
        ["/characters/1/", "/campaigns/1/", draft(desk, "life"), new_entry(desk)],
        ["/characters/7/", "/campaigns/2/"],
    )
    found = {kind for addresses in starts for kind in desk.page.evaluate(KINDS_FROM, addresses)}
    desk.post("/campaigns/1/actions/end-fight/")
    desk.evening.faults.clear()  # the boxes that were filled in were not sent
    assert found == tested


@every_field
def test_back_shows_the_present_and_saves_nothing(desk, field):
    _, mine, theirs = field.values
    control = field.open(desk)
    field.enter(mine)
    desk.leave()
    assert field.holds(desk, mine)
    desk.set(field.record, field.path, theirs)
    before = desk.deeds()
    desk.back()
    assert field.shows(theirs)
    control.focus()
    desk.leave()
    assert field.holds(desk, theirs) and desk.deeds() == before


@every_field
def test_a_double_tap_on_a_field_is_one_tap(desk, field):
    control = field.open(desk)
    before = desk.deeds()
    desk.tap_twice(control.get_by_label("3") if field.tag == "fieldset" else control, DOUBLE_TAP, desk.settle)
    desk.page.keyboard.press("Escape")
    control.blur()
    desk.settle()
    changes = field.tag in ("checkbox", "fieldset")
    assert field.holds(desk, field.values[changes]) and desk.deeds() == before + changes


@every_field
def test_on_a_slow_link_the_later_change_stands(desk, field):
    control = field.open(desk)
    with desk.slow_link():
        for value in field.values[1:]:
            field.enter(value)
            control.blur()
        desk.set(field.record, "name", name := f"Redrawn {desk.deeds()}")
        expect(desk.page.locator("#log")).to_contain_text(name)
        assert field.shows(value)
    desk.settle()
    assert field.holds(desk, value) and field.shows(value)


@every_field
def test_a_cut_loses_no_change_and_makes_no_conflict(desk, field):
    control = field.open(desk)
    before = desk.deeds()
    with desk.cut_link():
        for value in field.values[1:]:
            field.enter(value)
            control.blur()
            expect(desk.page.locator(".note .error")).to_contain_text("Not saved")
    desk.settle()
    assert field.holds(desk, value) and field.shows(value) and desk.deeds() == before + 2
    expect(desk.page.locator(".note .error, #trouble:visible")).to_have_count(0)


@with_plain_forms
def test_a_double_tap_is_one_tap_and_back_adds_none(desk, button):
    control = button.find(desk)
    before = desk.deeds()
    desk.tap_twice(control, DOUBLE_TAP, None if button.leaves else desk.settle)
    desk.settle()
    assert desk.deeds() == before + 1 + button.counts_each_tap
    expect(desk.page.get_by_role("dialog")).to_be_hidden()
    desk.page.goto(desk.site.url + "/health/")
    desk.back()
    desk.settle()
    assert desk.deeds() == before + 1 + button.counts_each_tap


@with_plain_forms
def test_on_a_slow_link_an_impatient_tap_adds_nothing(desk, button):
    control = button.find(desk)
    before = desk.deeds()
    with desk.slow_link():
        desk.tap_twice(control, SECOND_THOUGHT)
    desk.settle()
    assert desk.deeds() == before + 1 + button.counts_each_tap


@every_button
def test_a_tap_whose_answer_is_cut_off_counts_once(desk, button):
    control = button.find(desk)
    desk.settle()
    before = desk.deeds()
    with desk.cut_link():
        control.click()
        expect(desk.page.locator("#trouble")).to_contain_text("Not sent yet")
    desk.settle()
    assert desk.deeds() == before + 1
    expect(desk.page.locator("#trouble:visible, dialog[open]")).to_have_count(0)


@every_input
def test_what_is_chosen_offline_is_sent_later_and_not_again_after_back(desk, input):
    control = input.find(desk)
    before = desk.deeds()
    desk.page.context.set_offline(True)
    input.fill(control)
    expect(desk.page.locator("#trouble")).to_contain_text("Not sent yet")
    desk.page.context.set_offline(False)
    desk.leave()
    assert desk.deeds() == before + 1
    desk.back()
    desk.settle()
    assert desk.deeds() == before + 1


@every_input
def test_on_a_slow_link_leaving_waits_for_it(desk, input):
    control = input.find(desk)
    before = desk.deeds()
    with desk.slow_link():
        input.fill(control)
        desk.page.get_by_role("button", name="Menu").click()
        desk.page.locator("#menu").get_by_role("link", name="Games").dblclick()
        assert desk.deeds() == before
    expect(desk.page.get_by_role("heading", name="Your games")).to_be_visible()
    assert desk.deeds() == before + 1
