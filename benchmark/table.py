"""A table to time, and a client light enough not to show in the figures."""

import json
import secrets
from contextlib import closing
from functools import cached_property
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlencode

from websockets.sync.client import connect

from benchmark import prose
from benchmark.copier import Copier
from rules.percentile.ruleset import PERCENTILE


class Caller:
    def __init__(self, port, headers=None, below=300):
        self.below = below
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Accept-Encoding": "gzip", **(headers or {})}

    def __call__(self, method, path, body=None, **headers):
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status < self.below, (path, response.status, content)
        return content


class Person:
    def __init__(self, site, name):
        self.site, self.api = site, site.account(name)
        browser = site.signed_in(name)
        self.cookie = {"Cookie": "; ".join(f"{key}={value}" for key, value in browser.cookies.items())}
        self.pages = Caller(site.port, self.cookie | {"X-CSRFToken": browser.cookies["csrftoken"]})
        self.rest = Caller(site.port, {"Authorization": self.api.headers["Authorization"]})

    def open(self, path):
        return self.pages("GET", path)

    def tap(self, path, /, **form):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        if "was" not in form:  # a field's save needs none: it carries the value that it replaces
            headers["Idempotency-Key"] = secrets.token_hex()
        return self.pages("POST", path, urlencode(form, doseq=True).encode(), **headers)

    def fetch(self, path):
        return self.rest("GET", f"/api/v1{path}")

    def send(self, path, method="POST", /, **data):
        return self.rest(method, f"/api/v1{path}", json.dumps(data).encode(), **{"Content-Type": "application/json"})

    def watch(self, campaign, page, subject=0):
        seq = self.api.get(f"campaigns/{campaign}/").json()["seq"]
        address = (
            f"ws://127.0.0.1:{self.site.port}/campaigns/{campaign}/live/?page={page}&subject={subject}&after={seq}"
        )
        return connect(address, origin=self.site.direct, additional_headers=self.cookie, proxy=None, max_size=None)


def full_sheet(chance, name):
    return {
        "name": name,
        "description": "A long life, and not all of it explained. " * 8,
        "private_notes": "Things that the others must not learn. " * 20,
        "characteristics": {key: chance.randint(9, 18) for key in ("str", "con", "siz", "int", "dex", "app", "edu")},
        "skills": [
            {"name": skill, "value": chance.randint(30, 80)}
            for skill in chance.sample(list(PERCENTILE.rulebook.skills), 25)
        ],
        "reputations": [{"group": group} for group in ("Dockers", "Clergy")],
        "gear": [
            {"name": f"Kit {n}", "rating": 10, "skills": chance.sample(list(PERCENTILE.rulebook.skills), 2)}
            for n in range(6)
        ],
        "weapons": [{"name": "9mm automatic"}],
    }


class Table:
    """A keeper, two players and six full characters, after `events` rolls and with NPCs and entries."""

    def __init__(self, site, npcs, events, entries):
        self.keeper, self.player, self.other = (Person(site, name) for name in ("kim", "ana", "dev"))
        self.id, self.chronicle = map(self.start, ["endtimes", "storyteller"])
        mortal = self.player.api.post(f"campaigns/{self.chronicle}/actions/random-character/").json()
        self.mortal = f"/characters/{mortal['result']['character']}/"
        chance = Random(1)

        def make(person, name, **sheet):
            sheet |= {"campaign": self.id, **full_sheet(chance, name)}
            return person.api.post("characters/", json=sheet).raise_for_status().json()["id"]

        self.party = [make([self.player, self.other][n % 2], f"Investigator {n}") for n in range(6)]
        self.npcs = [make(self.keeper, f"Cultist {n}", kind="npc") for n in range(npcs)]
        for n, (title, text) in enumerate(prose.entries(entries)):
            written = self.keeper.api.post(
                f"campaigns/{self.id}/actions/write-entry/", json={"title": title, "text": text}
            )
            if n % 2:
                entry = written.json()["result"]["entry"]
                self.keeper.send(f"/campaigns/{self.id}/actions/share-entry/", entry=entry, audience="all")
        self.play(site, events, chance)
        self.hero, self.campaign = f"/characters/{self.party[0]}/", f"/campaigns/{self.id}/"
        self.age, self.last_session = 0, max(1, events // 200)

    def play(self, site, events, chance):
        """An evening is 200 events, and one in twenty is a SAN check. Plain rolls are copied after the first 1,000."""
        with closing(Copier(site, self.id)) as copier:
            for n in range(1, events + 1):
                actions = f"/characters/{chance.choice(self.party)}/actions/"
                if n % 200 == 0:
                    self.keeper.send(f"/campaigns/{self.id}/actions/end-session/", reward="3", keep_ticks=True)
                elif n % 20 == 0:
                    self.keeper.send(f"{actions}san-check/", loss="0/1D2")
                elif n < 1000:
                    self.keeper.send(f"{actions}skill-check/", skill="Listen")
                else:
                    copier.repeat_a_roll(chance)

    def start(self, ruleset):
        campaign = self.keeper.api.post("campaigns/", json={"name": "Timed", "ruleset": ruleset}).json()["id"]
        code = self.keeper.api.post(f"campaigns/{campaign}/invites/").json()["code"]
        for person in self.player, self.other:
            person.api.post(f"invites/{code}/accept/")
        return campaign

    @cached_property
    def scene(self):
        """A page of text, with three NPCs and three clues."""

        def write(title, kind, text):
            inputs = {"title": title, "kind": kind, "text": text}
            return self.keeper.api.post(f"campaigns/{self.id}/actions/write-entry/", json=inputs).json()["result"]

        write("The Crypt", "place", "")
        text = "> Frost has grown over the door.\n\n> [!secret]\n> The sight of it costs SAN 1/1D10.\n\n"
        for n in range(3):
            write(f"Clue {n}", "clue", "It points to [[the Crypt]].")
            text += f"{'The pumps go on. ' * 30}[[Cultist {n}]] hides [[Clue {n}]] from a Spot Hidden roll.\n\n"
        return write("The Cold Store", "place", text)["entry"]

    @cached_property
    def linked_entry(self):
        """One of 2,000 shared entries that each link to ten others, in a campaign of its own."""
        campaign = self.start("endtimes")
        self.keeper.send(f"/campaigns/{campaign}/actions/write-entry/", title="Place")
        export = self.keeper.api.get(f"campaigns/{campaign}/export/").json()
        [first] = export["journal"]
        for n in range(1, 2000):
            text = "".join(
                f"{'The road goes on. ' * 10}See [[Place {(n + step) % 2000}]].\n\n" for step in range(1, 11)
            )
            export["journal"].append(
                first | {"id": first["id"] + n, "title": f"Place {n}", "text": text, "audience": "all"}
            )
        campaign = self.keeper.api.post("campaigns/import/", json=export, timeout=600).raise_for_status().json()["id"]
        self.player.api.post(f"invites/{self.keeper.api.post(f'campaigns/{campaign}/invites/').json()['code']}/accept/")
        return f"/journal/{self.player.api.get(f'campaigns/{campaign}/journal/').json()['results'][-1]['id']}/"

    def save_a_field(self):
        self.age += 1
        self.player.tap(f"{self.hero}field/", path="age", value=self.age, was=self.age - 1 or "")

    def seq(self, campaign):
        return self.keeper.api.get(f"campaigns/{campaign}/").json()["seq"]

    def restore(self, campaign):
        """Undoes what a case has cost, so that every round finds the party as fit as the first did."""
        [event] = self.keeper.api.get(f"campaigns/{campaign}/events/?after={self.seq(campaign) - 1}").json()["results"]
        self.keeper.send(f"/events/{event['id']}/undo/")
