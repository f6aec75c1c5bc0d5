"""Tabs that close or sleep without a word, as on a phone."""

import pytest
from playwright.sync_api import expect

from campaigns.engine.idempotency import LIFETIME
from tests.browser.careless.kinds import EDIT, MICHAEL, choose_picture, new_entry
from tests.browser.people import connected, pause
from tests.site import PASSWORD, eventually

NO_WARNING = (
    "for (const name of ['beforeunload', 'pagehide']) addEventListener(name, (e) => e.stopImmediatePropagation())"
)
LATER = "() => { const now = Date.now; Date.now = () => now() + 600e3 }"
FORBIDDEN = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("No", "SecurityError") } })"""
FULL = "try { for (let i = 0; ; i++) localStorage[i] = 'x'.repeat(2 ** Math.max(0, 22 - i)) } catch {}"


class Phone:
    """Kim's. Its tabs are told nothing when they close."""

    def __init__(self, desk, browser):
        self.desk, self.context = desk, browser.new_context()
        self.context.add_init_script(NO_WARNING)
        self.context.set_default_timeout(10_000)
        self.context.on("weberror", lambda error: desk.evening.faults.append(error.error.stack))
        self.sign_in("Kim").close()

    def open(self, path="/", *, later=False):
        tab = self.context.new_page()
        if later:
            tab.add_init_script(f"({LATER})()")
        tab.goto(self.desk.site.url + path)
        return tab

    def cut_off(self, path):
        """A tab whose writes do not get through."""
        connected(tab := self.open(path))
        tab.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
        return tab

    def sign_in(self, name):
        tab = self.open("/login/")
        tab.get_by_label("Name").fill(name)
        tab.get_by_label("Password").fill(PASSWORD)
        tab.get_by_role("button", name="Sign in").click()
        expect(tab.get_by_role("heading", name="Your games")).to_be_visible()
        return tab


@pytest.fixture
def phone(desk, browser):
    desk.set(MICHAEL, "private_notes", "Damp.")
    phone = Phone(desk, browser)
    yield phone
    phone.context.close()


def notes(desk):
    return desk.value(MICHAEL, "private_notes")


def write(tab, text, *, and_leave=False):
    tab.get_by_label("Private notes").fill(text)
    if and_leave:
        tab.keyboard.press("Tab")
        expect(tab.locator("#trouble")).to_be_visible()
    return tab


def emptied(tab):
    tab.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('unsent/'))")
    return tab


def test_text_is_sent_once_from_whichever_pages_are_opened_next(desk, phone):
    tab = write(phone.cut_off(EDIT), "Damp. Cold.", and_leave=True)
    write(tab, "Damp. Cold. Not empty.").close()
    before = desk.deeds()
    for tab in [phone.open(later=True), phone.open("/campaigns/1/", later=True)]:
        expect(emptied(tab).locator(".unsent")).to_have_count(0)
    assert (notes(desk), desk.deeds()) == ("Damp. Cold. Not empty.", before + 2)


@pytest.mark.parametrize(("choice", "result"), [("Keep mine", "<b>Mine</b>"), ("Use theirs", "Theirs")])
def test_text_that_has_changed_meanwhile_is_a_conflict(desk, phone, choice, result):
    write(phone.cut_off(EDIT), "<b>Mine</b>").close()
    desk.set(MICHAEL, "private_notes", "Theirs")
    tab = phone.open(EDIT)
    expect(tab.locator(".conflict")).to_have_text("It now says: Theirs")
    expect(tab.get_by_label("What you wrote")).to_have_value("<b>Mine</b>")
    tab.get_by_role("button", name=choice).click()
    expect(emptied(tab).get_by_role("textbox", name="Private notes")).to_have_value(result)
    assert notes(desk) == result


def test_a_save_whose_answer_was_lost_stays_undone(desk, phone):
    def lose_the_answer(route):
        direct = route.request.url.replace(desk.site.url, desk.site.direct)
        route.fetch(url=direct, headers=route.request.all_headers())
        route.abort()

    connected(tab := phone.open(EDIT))
    tab.route(f"**{tab.get_by_label('Private notes').get_attribute('data-to')}", lose_the_answer)
    write(tab, "Rash.", and_leave=True).unroute_all(behavior="ignoreErrors")
    kept = tab.evaluate("({...localStorage})")
    tab.close()
    assert notes(desk) == "Rash." and kept
    desk.set(MICHAEL, "private_notes", "Damp.")
    tab = phone.open("/health/")
    tab.evaluate("kept => Object.assign(localStorage, kept) && null", kept)  # in case a retry got through
    expect(emptied(phone.open()).locator(".unsent")).to_have_count(0)
    assert notes(desk) == "Damp."


def test_a_tab_that_is_awake_keeps_its_own_text(desk, phone):
    first = write(phone.cut_off(EDIT), "Half a tho")
    second = phone.open()
    second.wait_for_function("() => Kept.recovery")
    second.evaluate("Kept.recovery()")
    assert notes(desk) == "Damp."
    first.unroute_all()
    write(first, "Half a thought.").keyboard.press("Tab")
    emptied(first)
    assert notes(desk) == "Half a thought."


def test_a_picture_outlives_its_tab(desk, phone):
    entry = new_entry(desk)
    tab = phone.cut_off(entry)
    choose_picture(tab.locator("#picture"))
    eventually(lambda: tab.evaluate("Kept.files((store) => store.count())"))
    tab.close()
    before, tabs = desk.deeds(), [phone.open(), phone.open(entry)]
    expect(emptied(tabs[1]).locator("#text img")).to_have_count(1)
    eventually(lambda: tabs[0].evaluate("Kept.files((store) => store.count())") == 0)
    assert desk.deeds() == before + 1


def test_a_picture_that_does_not_get_through_holds_up_no_text(desk, phone):
    tab = phone.cut_off(EDIT)
    choose_picture(tab.locator("#portrait"))
    eventually(lambda: tab.evaluate("Kept.files((store) => store.count())"))
    write(tab, "Behind a picture.").close()
    phone.context.route("**/portrait/", lambda route: route.abort())
    tab = phone.open()
    tab.wait_for_function("() => Kept.keys().length === 1")
    assert notes(desk) == "Behind a picture."


def test_a_tap_that_the_server_has_forgotten_is_not_promised_to_count_once(phone):
    tab = phone.cut_off("/characters/1/")
    tab.get_by_role("button", name="Occult 65").first.click()
    expect(tab.locator("#trouble")).to_be_visible()
    tab.close()
    phone.context.add_init_script(f"({LATER.replace('600e3', str(LIFETIME.total_seconds() * 1000))})()")
    expect(phone.open().locator(".unsent")).to_contain_text("it will count twice")


@pytest.mark.parametrize(("closed", "choice", "rolls"), [(True, "Send", 1), (True, "Discard", 0), (False, "Send", 1)])
def test_an_old_tap_asks_first(desk, phone, closed, choice, rolls):
    tab, before = phone.cut_off("/characters/1/"), desk.deeds()
    tab.get_by_role("button", name="Occult 65").first.click()
    expect(tab.locator("#trouble")).to_be_visible()
    if closed:
        tab.close()
        tab = phone.open(later=True)
    else:
        tab.evaluate(LATER)
        tab.unroute_all()
    expect(tab.locator(".unsent")).to_contain_text("Occult")
    assert desk.deeds() == before
    tab.locator(".unsent").get_by_role("button", name=choice).click()
    expect(emptied(tab).locator(".unsent")).to_have_count(0)
    assert desk.deeds() == before + rolls


def test_a_half_written_form_is_offered_back(desk, phone):
    tab = phone.cut_off("/characters/3/edit/")
    tab.get_by_label("Add gear").fill("A bent key")
    tab.close()
    tab = phone.open()
    expect(tab.get_by_label("What you wrote")).to_have_value("A bent key")
    tab.get_by_role("button", name="Send").click()
    emptied(tab)
    assert desk.value("characters/3/", "gear")[-1]["name"] == "A bent key"


def test_a_half_written_note_is_kept_until_its_dialog_is_closed(desk, phone):
    tab = phone.cut_off("/campaigns/1/")
    for text in "Thought better of.", "Look behind you.":
        tab.keyboard.press("Escape")
        emptied(tab).evaluate("htmx.ajax('get', '/campaigns/1/actions/pass-note/', Dialog.content)")
        tab.get_by_role("textbox", name="The note").fill(text)
    tab.close()
    expect(phone.open().get_by_label("What you wrote")).to_have_value("Look behind you.")


@pytest.mark.parametrize("same_tab", [False, True])
def test_a_half_written_note_is_in_its_dialog_or_on_offer_but_never_both_or_neither(desk, phone, same_tab):
    def open_form():
        connected(tab)
        tab.evaluate("htmx.ajax('get', '/campaigns/1/actions/pass-note/', Dialog.content)")
        return tab.get_by_role("textbox", name="The note")

    tab = phone.open("/campaigns/1/")
    open_form().fill("Look behind you.")
    if same_tab:
        tab.reload()
    else:
        tab.close()
        tab = phone.open("/campaigns/1/")
    offer = tab.get_by_label("What you wrote")
    expect(offer).to_have_value("Look behind you.")
    expect(open_form()).to_have_value("Look behind you." if same_tab else "")
    expect(offer).to_have_count(0 if same_tab else 1)
    tab.reload()
    expect(offer).to_have_value("Look behind you.")


def test_words_in_a_dialog_are_there_after_back_until_they_are_sent(desk, phone):
    def open_form(path):
        connected(tab)
        tab.evaluate("(path) => htmx.ajax('get', path, Dialog.content)", path)
        expect(tab.get_by_role("dialog")).to_be_visible()
        return tab.get_by_role("dialog").locator("[name=cause], [name=text]")

    note, check = "/campaigns/1/actions/pass-note/?to=Noor", "/characters/3/actions/san-check/"
    desk.evening.join("Noor").close()
    tab = phone.open("/campaigns/1/")
    tab.goto(desk.site.url + "/characters/3/")
    open_form(check).fill("A drowned man")
    tab.go_back()
    open_form(note).fill("Look behind you.")
    tab.keyboard.press("Escape")
    expect(open_form(check)).to_have_value("A drowned man")
    tab.keyboard.press("Escape")
    expect(open_form(check + "?cause=Rats")).to_have_value("Rats")
    tab.keyboard.press("Escape")
    expect(open_form(note)).to_have_value("Look behind you.")
    tab.get_by_role("button", name="Pass it").click()
    expect(tab.get_by_role("dialog")).to_be_hidden()
    expect(open_form(note)).to_have_value("")


def test_words_in_a_dialog_come_back_only_for_those_they_were_meant_for(desk, phone):
    def open_form(query):
        tab.keyboard.press("Escape")
        expect(tab.get_by_role("dialog")).to_be_hidden()
        path = "/campaigns/1/actions/group-san-check/?" + query
        tab.evaluate("(path) => htmx.ajax('get', path, Dialog.content)", path)
        expect(tab.get_by_role("dialog")).to_be_visible()

    tab = phone.open("/campaigns/1/")
    connected(tab)
    told = tab.get_by_role("dialog").locator("[name=label]")
    first, second = (tab.get_by_role("dialog").locator(f"[name=characters][value='{pk}']") for pk in (1, 2))
    open_form("characters=1&characters=2")
    told.fill("You hear your dead son.")
    second.uncheck()
    open_form("characters=2")
    expect(told).to_have_value("")
    open_form("characters=1&characters=2")
    expect(told).to_have_value("You hear your dead son.")
    expect(first).to_be_checked()
    expect(second).not_to_be_checked()


def open_again_after_a_reload(tab, button):
    tab.reload()
    connected(tab)
    pause(tab)
    tab.get_by_role("button", name=button).click()


def test_words_in_a_dialog_come_back_with_the_numbers_beside_them(desk, phone):
    tab = phone.open("/campaigns/1/rulebook/?list=tomes")
    connected(tab)
    weeks, name, mythos = (tab.get_by_role("dialog").locator(f"[name={it}]") for it in ("weeks", "name", "mythos"))
    tab.get_by_role("button", name="Add tome").click()
    weeks.fill("3")
    name.fill("Liber Nox")
    mythos.fill("7")
    open_again_after_a_reload(tab, "Add tome")
    expect(name).to_have_value("Liber Nox")
    assert (weeks.input_value(), mythos.input_value()) == ("3", "7")


def test_words_in_a_dialog_come_back_with_the_date_beside_them(desk, phone):
    tab = phone.open("/campaigns/1/journal/")
    connected(tab)
    title, due = (tab.get_by_role("dialog").locator(f"[name={it}]") for it in ("title", "due"))
    tab.get_by_role("button", name="New entry").click()
    title.fill("High tide")
    tab.get_by_role("dialog").get_by_text("More", exact=True).click()
    due.fill("2049-12-01T04:10")
    open_again_after_a_reload(tab, "New entry")
    expect(title).to_have_value("High tide")
    expect(due).to_have_value("2049-12-01T04:10")


def test_nothing_is_sent_as_another_account_or_shown_to_it(desk, phone):
    desk.evening.join("Lee").close()
    desk.post("/campaigns/1/actions/set-role/", member="Lee", role="keeper")
    first = write(phone.cut_off(EDIT), "Kim's secret.", and_leave=True)
    phone.context.clear_cookies()
    lees = phone.sign_in("Lee")
    first.unroute_all()
    expect(first.locator("#trouble")).to_contain_text("Someone else has signed in")
    first.close()
    lees.reload()
    assert lees.evaluate("Kept.keys()") == [] and notes(desk) == "Damp."
    phone.context.clear_cookies()
    emptied(phone.sign_in("Kim"))
    assert notes(desk) == "Kim's secret."


def test_signing_out_warns_and_clears_everything(desk, phone):
    writing, illustrating = write(phone.cut_off(EDIT), "Unsent.", and_leave=True), phone.cut_off(new_entry(desk))
    choose_picture(illustrating.locator("#picture"))
    tab, warnings = phone.open("/account/"), []
    eventually(lambda: tab.evaluate("Kept.files((store) => store.count())"))
    before = desk.deeds()
    tab.once("dialog", lambda question: (warnings.append(question.message), question.dismiss()))
    tab.get_by_role("button", name="Sign out", exact=True).click()
    assert "Private notes" in warnings[0] and "A picture" in warnings[0]
    tab.reload()
    tab.once("dialog", lambda question: question.accept())
    tab.get_by_role("button", name="Sign out", exact=True).press("Enter")
    expect(emptied(tab).get_by_role("heading", name="Sign in")).to_be_visible()
    expect(writing.locator("#trouble:visible")).to_have_count(0)
    assert phone.sign_in("Kim").evaluate("Kept.files((store) => store.count())") == 0
    assert desk.deeds() == before


@pytest.mark.parametrize("storage", [FORBIDDEN, FULL], ids=["forbidden", "full"])
def test_the_page_works_without_storage(desk, phone, storage):
    phone.context.add_init_script(storage)
    connected(tab := phone.open(EDIT))
    write(tab, "Saved all the same.").keyboard.press("Tab")
    choose_picture(tab.locator("#portrait"))
    tab.wait_for_function("() => !Outbox.busy()")
    assert notes(desk) == "Saved all the same."
    assert not tab.evaluate("Kept.files((store) => store.count())")
    tab.goto(desk.site.url + "/account/")
    tab.get_by_role("button", name="Sign out", exact=True).click()
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
