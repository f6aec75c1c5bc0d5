"""The table of limits in docs/hosting.md: each row holds at its figure, and refuses one more."""

import json
import re
import time
from io import BytesIO

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, override_settings
from PIL import Image

from endtimes import settings as site_settings
from endtimes.accounts import rate
from tests.campaigns.examples import STAT_BLOCK
from tests.cast import Chronicle, Table, png
from tests.endtimes.server.limits import LIMITS
from tests.remote import campaign_with
from tests.routes import taken_back
from tests.site import PASSWORD, PLAIN

pytestmark = pytest.mark.postgres

# These need a real server: see the end of this file, and test_sockets.py.
ON_A_SERVER = {
    "A request with its upload",
    "A campaign to import",
    "Sockets of one account to one campaign",
    "A message sent to a socket",
}
# These need a large party: see tests/campaigns/engine/test_size_limits.py.
OF_A_LARGE_PARTY = {
    "A game session that has a recap",
    "Sheets in one campaign",
    "Sheets in one group check, fight, downtime, end of a session or set of copies",
}
TRIALS = {}


def trial(what, kind=Table):
    """The function tries a size, and gives the answer."""

    def register(function):
        TRIALS[what] = kind, function

    return register


def edit(table, **patch):
    return table.keeper.send("patch", f"characters/{table.hero}/", patch)


def run(table, slug, **inputs):
    return table.keeper.send("post", f"campaigns/{table.id}/actions/{slug}/", inputs)


def bring(table, text):
    return table.keeper.send("post", f"campaigns/{table.id}/imports/", {"text": text, "preview": True})


def dhole(**sections):
    sheet = {"PersonalDetails": {"Name": "Ada"}, "Characteristics": {"STR": "50", "POW": "50", "CON": "50"}}
    return json.dumps({"Investigator": sheet | sections})


def crowd(table, count):
    found = []
    while len(found) < count:
        found += table.keeper.act(table.villain, "duplicate", copies=20)["result"]["characters"]
    return found[:count]


def rows(count):
    return [{"name": f"Thing {number}"} for number in range(count)]


for what, function in {
    "A name": lambda t, n: edit(t, name="x" * n, gear=[{"name": "㎉" * n}]),  # its id spells that out
    "A line": lambda t, n: edit(t, home="x" * n),
    "A note": lambda t, n: edit(t, description="x" * n),
    "An account's name": lambda t, n: Client().post(f"/join/{t.code}/", {"username": "x" * n, "password": PASSWORD}),
    "A password": lambda t, n: Client().post(f"/join/{t.code}/", {"username": "new", "password": "x" * n}),
    "Skills, gear, weapons or spells on one sheet": lambda t, n: edit(t, gear=rows(n)),
    "A formula": lambda t, n: run(t, "roll", formula="1D6+".ljust(n - 1) + "1"),
    "Dice in a formula": lambda t, n: run(t, "roll", formula=f"{n}D6"),
    "Sides of a die": lambda t, n: run(t, "roll", formula=f"1D{n}"),
    "Downtime in one event": lambda t, n: run(t, "downtime", weeks=n),
    "Copies of an NPC at once": lambda t, n: t.keeper.tries(t.villain, "duplicate", copies=n),
    "Characters in one group check": lambda t, n: run(t, "group-san-check", loss="0/1", characters=crowd(t, n)),
    "Characters in one fight": lambda t, n: run(t, "start-fight", characters=crowd(t, n)),
    "Tags on a character": lambda t, n: edit(t, tags=["cult"] * n),
    "A file of characters": lambda t, n: bring(t, dhole().ljust(n)),
    "Stat blocks in one file or paste": lambda t, n: bring(t, STAT_BLOCK.ljust(n, "\n")),
    "Characters in one import": lambda t, n: bring(t, f"[{', '.join([dhole()] * n)}]"),
    "Nesting of imported JSON": lambda t, n: bring(t, dhole(Header=json.loads("[" * (n - 2) + "]" * (n - 2)))),
    "A list in another tool's JSON": lambda t, n: bring(t, dhole(Possessions={"item": [{"description": ""}] * n})),
    "A name or figure in another tool's JSON": lambda t, n: bring(t, dhole(PersonalDetails={"Name": "x" * n})),
    "An `Idempotency-Key`": lambda t, n: t.keeper.send("post", "campaigns/", {"name": "A"}, Idempotency_Key="k" * n),
}.items():
    trial(what)(function)


@trial("Characters of one player at one table")
def _(table, count):
    text = f"[{', '.join([dhole()] * (count - 1))}]"  # besides the one that she has
    return table.player.send("post", f"campaigns/{table.id}/imports/", {"text": text})


@trial("Requests by one account")
def _(table, count):
    rate.COUNTS.clear()
    with override_settings(RATE_LIMIT=site_settings.RATE_LIMIT):
        for _ in range(count - 1):
            rate.count_request(table.keeper.user.pk)
        assert table.player.send("get", "campaigns/").status_code == 200
        return table.keeper.send("get", "campaigns/")


@trial("Tries at one account's password from one address")
def _(table, count):
    table.player.user.set_password(PASSWORD)
    table.player.user.save()
    for password in ["guess"] * (count - 1) + [PASSWORD]:
        answer = Client().post("/login/", {"username": "ana", "password": password})
    return answer


@trial("A JSON body or a form")
def _(table, size):
    form = table.keeper.browser.post("/", "name=A&pad=".ljust(size, "x"), "application/x-www-form-urlencoded")
    call = table.keeper.send("post", "campaigns/", '{"name": "A"}'.ljust(size))
    assert (form.status_code == 413) == (call.status_code == 413)
    return call


@trial("A picture")
def _(table, pixels):
    Image.new("1", (8000, -(-pixels // 8000))).save(file := BytesIO(), "PNG")
    return table.keeper.tap(f"/characters/{table.hero}/portrait/", file=SimpleUploadedFile("a.png", file.getvalue()))


@trial("Pictures in a journal entry")
def _(table, count):
    entry = table.run("write-entry", title="Album")["result"]["entry"]
    return [table.keeper.tap(f"/journal/{entry}/pictures/", file=png()) for _ in range(count)][-1]


@trial("Values in imported JSON")
def _(table, count):
    others = len(re.findall(r"[,\[{]", dhole(Header="")))
    file = SimpleUploadedFile("a.json", dhole(Header="," * (count - others)).encode())
    return table.keeper.client.post(f"/api/v1/campaigns/{table.id}/imports/", {"file": file, "preview": True})


@trial("Horrors on the list")
def _(table, count):
    return [run(table, "save-horror", name=f"Horror {number}", cost="0/1") for number in range(count)][-1]


@trial("Typed dice in one action")
def _(table, count):
    """No rule rolls so many, so the limit shows in which refusal comes."""
    answer = run(table, "roll", formula="1D6", dice=[1] * count)
    return answer if "no more than" in answer.text else run(table, "roll", formula="1D6", dice=[1])


@trial("Odds of a SAN loss")
def _(table, span):
    loss = {"loss": f"0/1D1000+1D{span - 998}"}
    return table.keeper.send("post", f"characters/{table.hero}/actions/san-check/odds/", loss)


@trial("Odds of a pool whose specialty rolls again", Chronicle)
def _(table, size):
    return table.keeper.send(
        "post", f"characters/{table.hero}/actions/pool-roll/odds/", {"pool": size, "specialty": True}
    )


def test_every_row_has_a_trial():
    assert LIMITS.keys() == TRIALS.keys() | ON_A_SERVER | OF_A_LARGE_PARTY


@pytest.mark.slow
@pytest.mark.parametrize("what", TRIALS)
def test_just_under_and_over(db, what):
    kind, attempt = TRIALS[what]
    table = kind()
    with taken_back():
        under = attempt(table, LIMITS[what])
    over = attempt(table, LIMITS[what] + 1)
    assert under.status_code < 400, under.text
    assert over.status_code in (400, 413, 429) or 'class="error"' in over.text
    assert over.status_code != under.status_code


def test_the_next_minute_starts_afresh(table, settings, monkeypatch):
    settings.RATE_LIMIT, start = 1, time.time()
    for seconds, status in (0, 200), (59, 429), (61, 200), (62, 429):
        monkeypatch.setattr(time, "time", lambda seconds=seconds: start + seconds)
        assert table.keeper.send("get", "campaigns/").status_code == status


def test_the_largest_request(site):
    keeper, most = site.account("kim"), LIMITS["A request with its upload"]
    sheet = keeper.post("characters/", json={"campaign": campaign_with(keeper), "name": "Large"}).json()["id"]

    def upload(size):
        def request(padding):
            files = {"file": ("a.png", png().read() + bytes(padding))}
            return keeper.build_request("PUT", f"characters/{sheet}/portrait/", files=files)

        return request(size - int(request(0).headers["Content-Length"]))

    assert keeper.send(upload(most)).status_code == 200
    assert keeper.send(upload(most + 1)).status_code == 413
    in_a_page = httpx.post(f"{site.direct}/", content=bytes(most + 1), headers={"HX-Request": "true"}, **PLAIN)
    assert '<p role="alert">A request holds at most 25 MiB' in in_a_page.text
    assert keeper.post("campaigns/", content=iter([bytes(most), b"x"])).status_code == 413


def test_the_largest_campaign(site):
    keeper, most = site.account("kim"), LIMITS["A campaign to import"]
    export = keeper.get(f"campaigns/{campaign_with(keeper)}/export/").content
    for size, status in (most, 201), (most + 1, 413):
        answer = keeper.post(
            "campaigns/import/", content=export.ljust(size), headers={"Content-Type": "application/json"}
        )
        assert answer.status_code == status
