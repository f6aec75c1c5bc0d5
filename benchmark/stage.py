"""What the member has set up beforehand, all of it within the limits. Each part is made when wanted."""

import json
from functools import cached_property
from http.client import HTTPConnection
from random import Random

import httpx

from benchmark.table import Person, full_sheet
from sheets.fields import LONGEST_PROSE
from tests.campaigns.exports import lengthened
from tests.remote import campaign_with

JSON = "application/json"
PROSE = "The tide came in, and something came with it. ".ljust(50) * (LONGEST_PROSE // 50)


def multipart(content, name="file"):
    """A body with one file, and its type."""
    request = httpx.Request("POST", "/", files={"file": (name, content)})
    return request.read(), request.headers["Content-Type"]


def huge_sheet(name):
    """A thousand rows, and notes of the greatest length. A hundred of these just fit in a campaign."""

    def rows(kind, **more):
        return [{"name": f"{kind} {number}".ljust(60, "x"), **more} for number in range(240)]

    notes = dict.fromkeys(["description", "private_notes", "keeper_notes"], PROSE)
    many = {"skills": rows("Skill", value=50)[:200], "gear": rows("Kit"), "spells": rows("Spell")}
    many["weapons"] = rows("Club", skill="Fist")
    return full_sheet(Random(1), name) | notes | many


class Stage:
    def __init__(self, site, events):
        self.site, self.events = site, events
        self.member = Person(site, "kim")  # the first account, and so the administrator

    def open(self, method, path, body=None, kind=JSON):
        """Sends a request on a connection of its own, and leaves the answer unread."""
        caller = self.member.rest if path.startswith("/api/") else self.member.pages
        connection = HTTPConnection("127.0.0.1", self.site.port, timeout=600)
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request(method, path, body, caller.headers | {"Content-Type": kind})
        return connection

    def call(self, method, path, body=None, kind=JSON, *, refused=()):
        """Reads the answer and throws it away, so that this process stays free to time the other table."""
        connection = self.open(method, path, body, kind)
        answer = connection.getresponse()
        assert answer.status < 400 or answer.status in refused, (path, answer.status, answer.read(500))
        while answer.read(2**20):
            pass
        connection.close()

    def post(self, path, **data):
        answer = self.member.api.post(path, json=data, timeout=600)
        assert answer.is_success, (path, answer.text[:500])
        return answer.json()

    def export(self, campaign):
        return self.member.api.get(f"campaigns/{campaign}/export/", timeout=600).json()

    def campaign(self):
        return campaign_with(self.member.api)

    def character(self, campaign, sheet=None, **more):
        sheet = sheet or full_sheet(Random(1), "Investigator")
        return self.post("characters/", campaign=campaign, **sheet, **more)["id"]

    def multiplied(self, sheet, copies, **seat):
        """A campaign with so many of this character. Gives its id and theirs."""
        self.character(campaign := self.campaign(), sheet)
        export = self.export(campaign)
        [first] = export["characters"]
        export["characters"] = [first | seat | {"id": first["id"] + number} for number in range(copies)]
        campaign = self.post("campaigns/import/", **export)["id"]
        return campaign, [each["id"] for each in self.export(campaign)["characters"]]

    @cached_property
    def party(self):
        return self.multiplied(full_sheet(Random(1), "Investigator"), 100, player=None)

    @cached_property
    def giants(self):
        return self.multiplied(huge_sheet("Giant"), 100, player=None)

    @cached_property
    def cast(self):
        return self.multiplied(full_sheet(Random(1), "Cultist"), 1000, player=None, kind="npc")

    @cached_property
    def years(self):
        """The export of one character's SAN checks, all in one session."""
        hero = self.character(campaign := self.campaign())
        self.post(f"characters/{hero}/actions/san-check/", loss="1/1")
        return lengthened(self.export(campaign), self.events)

    @cached_property
    def long_log(self):
        campaign = self.post("campaigns/import/", **self.years)["id"]
        return campaign, self.member.api.get(f"characters/?campaign={campaign}").json()["results"][0]["id"]

    def journal(self, entries):
        """The export of so many entries of the greatest length."""
        self.post(f"campaigns/{(campaign := self.campaign())}/actions/write-entry/", title="Tome", text=PROSE)
        export = self.export(campaign)
        [first] = export["journal"]
        return export | {"journal": [first | {"id": first["id"] + number} for number in range(entries)]}

    @cached_property
    def library(self):
        return self.post("campaigns/import/", **self.journal(2000))["id"]
