"""The same people in every test: a keeper, a player, another player and an outsider."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from campaigns.models import Campaign, GameSession, JournalEntry, Member, Request, Seat
from endtimes.accounts.models import Token
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.snapshots import set_up_once

# Words that must never reach those who may not know them.
KEEPERS_NOTE = "is-a-ghoul"
PRIVATE_NOTE = "owes-the-mob"
HIDDEN_NAME = "Nyarlathotep"


class Person:
    def __init__(self, name):
        user = UserFactory(username=name)
        self._equip(user, Token.issue(user, "test", can_write=True))
        self.browser.force_login(user, "endtimes.accounts.backend.Backend")

    def _equip(self, user, token):
        self.user, self.token, self.browser = user, token, Client()
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def __getstate__(self):
        return self.user, self.token, self.browser.cookies

    def __setstate__(self, state):
        self._equip(*state[:2])
        self.browser.cookies = state[2]
        self.browser.session.load()  # into the cache, as signing in does

    def send(self, method, path, data=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        call = getattr(self.client, method)
        if method == "get":
            return call(f"/api/v1/{path}", headers=headers)
        return call(f"/api/v1/{path}", {} if data is None else data, "application/json", headers=headers)

    def ok(self, method, path, data=None):
        response = self.send(method, path, data)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("get", path)

    def start_campaign(self, **settings):
        return CampaignFactory(keeper=self.user, **settings).pk

    def sheet(self, character):
        return self.get(f"characters/{character}/")

    def edit(self, character, **patch):
        return self.ok("patch", f"characters/{character}/", patch)

    def act(self, character, slug, /, **inputs):
        return self.ok("post", f"characters/{character}/actions/{slug}/", inputs)

    def tries(self, character, slug, /, **inputs):
        return self.send("post", f"characters/{character}/actions/{slug}/", inputs)

    def undo(self, event, **inputs):
        return self.send("post", f"events/{event['id']}/undo/", inputs)

    def page(self, path):
        response = self.browser.get(path)
        assert response.status_code == 200, response.content
        return response.text

    def tap(self, path, /, **form):
        return self.browser.post(path, form, headers={"HX-Request": "true"})


class Table:
    """`hero` is the player's, `friend` the other player's, and `villain` a hidden NPC."""

    ruleset = "endtimes"
    rulebook = ""
    hero_sheet = {
        "sanity": {"current": 60, "order": 2, "disorder": 6},
        "skills": [{"name": "Spot Hidden", "value": 55}, {"name": "Psychology", "value": 60}],
    }
    villain_sheet = {"skills": [{"name": "Sneak", "value": 87}]}

    def __init__(self):
        set_up_once(self, self._gather)

    def _gather(self):
        self.keeper, self.player, self.other, self.outsider = map(Person, ["kim", "ana", "dev", "zed"])
        self.id = self.keeper.start_campaign(
            ruleset=self.ruleset, **{"rulebook": self.rulebook} if self.rulebook else {}
        )
        self.code = self.keeper.ok("post", f"campaigns/{self.id}/invites/")["code"]
        for person in self.player, self.other:
            person.ok("post", f"invites/{self.code}/accept/")
        self.hero = self.make(self.player, "Father Michael", private_notes=PRIVATE_NOTE, **self.hero_sheet)
        self.friend = self.make(self.other, "Candide Rotor")
        self.villain = self.make(self.keeper, HIDDEN_NAME, kind="npc", **self.villain_sheet)
        self.keeper.edit(self.hero, keeper_notes=KEEPERS_NOTE)

    def make(self, person, name, **sheet):
        return CharacterFactory(by=person.user, campaign=self.id, name=name, **sheet).pk

    def does(self, person, slug, /, **inputs):
        return person.ok("post", f"campaigns/{self.id}/actions/{slug}/", inputs)

    def run(self, slug, /, **inputs):
        return self.does(self.keeper, slug, **inputs)

    def configure(self, **options):
        return self.keeper.ok("patch", f"campaigns/{self.id}/", {"options": options})

    def events(self, person, after=0):
        return person.get(f"campaigns/{self.id}/events/?after={after}")["results"]

    def waiting(self, person):
        return person.get(f"campaigns/{self.id}/requests/")["results"]

    @property
    def seq(self):
        return Campaign.objects.get(pk=self.id).seq

    @property
    def last(self):
        return self.events(self.keeper, self.seq - 1)[0]

    def state(self):
        """All that play can change, but for what has been deleted or has never joined."""
        records = [*Campaign.objects.all(), *Member.objects.filter(active=True), *Seat.objects.filter(deleted=False)]
        records += [*Request.objects.filter(open=True), *JournalEntry.objects.filter(deleted=False)]
        records += GameSession.objects.exclude(title="", previously="")
        return {(record.KIND, record.pk): record.document() for record in records}


class Twenties(Table):
    rulebook = "1920s"


class PresentDay(Table):
    rulebook = "modern"


class Chronicle(Table):
    ruleset = "storyteller"
    hero_sheet = {"attributes": {"wits": 3}, "abilities": [{"name": "Alertness", "dots": 2}]}
    villain_sheet = {"attributes": {"strength": 7}}


def row(sheet, name, rows="skills"):
    return next(each for each in sheet[rows] if name in (each.get("name"), each.get("group")))


def sanity(table, character=None):
    return table.keeper.sheet(character or table.hero)["sanity"]


def png():
    Image.new("RGB", (9, 9)).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())
