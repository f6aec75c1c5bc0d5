"""A keeper's browser on a link that can be slowed and cut, and the server's own account of what she did."""

import sqlite3
import time
from contextlib import closing, contextmanager
from functools import reduce

from playwright.sync_api import expect

from tests.browser.people import Evening, connected

DOUBLE_TAP, SECOND_THOUGHT = 0.17, 1.0  # seconds between two taps


class Desk:
    """Campaign 1 is the Endtimes sample, with characters 1 to 5. Campaign 2 is the chronicle, with 6 to 8."""

    def __init__(self, site, browser):
        self.site, self.evening = site, Evening(site, browser)
        self.page, self.elsewhere = self.evening.keeper, site.signed_in("Kim")
        self.api = site.client(site.run("token", "Kim", "--write").stdout.strip())
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.page.on("dialog", self._leave_anyway)
        self.rest("campaigns/sample/", "POST", json={"ruleset": "storyteller", "characters_only": True})

    def _leave_anyway(self, question):
        self.evening.faults.append("The page said that something was unsent.")
        question.accept()

    def post(self, path, /, **form):
        """From another device."""
        answer = self.elsewhere.post(path, data=form)
        assert answer.status_code < 400, answer.text
        return answer

    def rest(self, path, method="GET", **options):
        return self.api.request(method, path, **options).raise_for_status().json()

    def value(self, record, path):
        return reduce(dict.get, path.split("."), self.rest(record))

    def set(self, record, path, value):
        self.rest(record, "PATCH", json=reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value))

    def deeds(self):
        """How much has been done on the site."""
        with closing(sqlite3.connect(self.site.data / "endtimes.sqlite3")) as database:
            tables = "campaigns_event", "campaigns_invite"
            return sum(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)

    def visit(self, path):
        self.evening.visit(self.page, path)
        self.settle()
        return self.page

    def settle(self):
        """Until all that was sent is answered, and any page that it led to is here."""
        self.page.wait_for_function(
            "() => document.readyState === 'complete' && !Outbox.busy() && !Leaving.begun()"
            " && !document.querySelector('.htmx-request, .sent, [id^=forecast-]:empty')"
        )

    def leave(self):
        self.page.get_by_role("button", name="Menu").click()
        self.page.locator("#menu").get_by_role("link", name="Games").click()
        expect(self.page.get_by_role("heading", name="Your games")).to_be_visible()

    def back(self):
        self.page.go_back()
        connected(self.page)

    def spot(self, control):
        control.hover()  # which waits until it can be tapped
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def press(self, spot, kind, at=None):
        event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at or time.time()}
        self.devtools.send("Input.dispatchMouseEvent", spot | event)

    def tap(self, spot, at=None):
        for kind in "mousePressed", "mouseReleased":
            self.press(spot, kind, at)

    def tap_twice(self, control, apart, between=None):
        """On one spot, whatever is there by then. Each tap carries its own time, so a busy machine changes nothing."""
        spot = self.spot(control)
        first = time.time()
        self.tap(spot, first)
        if between:
            between()
        self.tap(spot, first + apart)

    @contextmanager
    def slow_link(self, method="POST"):
        """Nothing gets through until the end."""
        held, slow = [], True
        self.page.route(
            "**/*", lambda route: held.append(route) if slow and route.request.method == method else route.continue_()
        )
        yield held
        slow = False
        for route in held:
            route.continue_()

    @contextmanager
    def cut_link(self):
        """The first write arrives, and the link goes before its answer does."""
        cut, arrived = True, []

        def carry(route):
            request = route.request
            if not cut or request.method != "POST":
                return route.continue_()
            if not arrived:
                arrived.append(request)
                direct = request.url.replace(self.site.url, self.site.direct)
                assert route.fetch(url=direct, headers=request.all_headers(), max_redirects=0).status < 400
            route.abort()

        self.page.route("**/*", carry)
        yield
        cut = False
        self.page.evaluate("dispatchEvent(new Event('online'))")
