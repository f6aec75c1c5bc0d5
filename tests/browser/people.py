"""People in browsers of their own."""

from playwright.sync_api import expect

from tests.site import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1360, "height": 860}}


class Evening:
    """A keeper at the sample campaign's table, and whoever joins her. Without `scenario`, the journal is empty."""

    def __init__(self, site, browser, sample="endtimes", scenario=False):
        self.sample, self.scenario = sample, scenario
        self.site, self.browser, self.faults, self.contexts = site, browser, [], []
        self.keeper = self._sign_up("Kim", site.first_link, "Begin", DESKTOP)
        self.keeper.get_by_role("link", name="Invite players").click()
        self.keeper.get_by_role("button", name="Make an invitation").click()
        self.invitation = self.keeper.get_by_label("open this link").input_value()
        self.visit(self.keeper, "/campaigns/1/")

    def _sign_up(self, name, link, button, device):
        self.contexts.append(self.browser.new_context(color_scheme="dark", **device))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.faults.append(note.text))
        # Chance may break a mind in any test. The player reads it, and plays on. A recovery may follow it at once.
        a_break = page.locator("dialog[open] #break")
        page.add_locator_handler(a_break, lambda: page.keyboard.press("Escape"), no_wait_after=True)
        page.goto(link)
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        if button == "Begin":
            page.get_by_label("Start with a sample").select_option(self.sample)
            page.get_by_label("Only its characters").set_checked(not self.scenario)
        page.get_by_role("button", name=button).click()
        connected(page)
        return page

    def join(self, name, plays=None, device=PHONE):
        page = self._sign_up(name, self.invitation, "Join the table", device)
        if plays:
            page.get_by_role("button", name=f"Play {plays}").click()
            expect(page.get_by_role("heading", name=plays)).to_be_visible()
            connected(page)
        return page

    def visit(self, page, path):
        page.goto(self.site.url + path)
        connected(page)

    def close(self):
        for context in self.contexts:
            context.close()


def connected(page):
    expect(page.locator("#connection")).to_have_text("Live", timeout=15_000)


def pause(page):
    """Between two taps on one spot that are meant as two."""
    page.wait_for_timeout(500)


def tab(page, name):
    page.locator(".tabs").get_by_text(name).click()


def dialog(page):
    return page.get_by_role("dialog")


def roll_real_dice(page, *faces):
    """With an action's form open."""
    dialog(page).get_by_label("I roll real dice").check()
    dialog(page).get_by_role("button", name="Roll", exact=True).click()
    for count, face in enumerate(faces):
        expect(dialog(page).locator(".die")).to_have_count(count)
        dialog(page).get_by_label("What does it show").fill(str(face))
        page.keyboard.press("Enter")
    expect(dialog(page)).to_be_hidden()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
