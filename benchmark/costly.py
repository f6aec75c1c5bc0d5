"""The costly things that one member can do. Each case sets its stage, and gives the thing to do."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from random import Random

from PIL import Image
from websockets.sync.client import connect

from benchmark.cases import STAT_BLOCK
from benchmark.stage import huge_sheet, multipart
from benchmark.vault import five_hundred_files

API = "/api/v1"
FORM = "application/x-www-form-urlencoded"
AT_LEAST = 0.7  # seconds for which a costly thing is repeated
CASES = {}


def case(name):
    return partial(CASES.__setitem__, name)


def read(name, path):
    CASES[name] = lambda stage: partial(stage.call, "GET", path(stage))


def act(name, where, slug, inputs, **how):
    """On one of the stage's campaigns. `inputs` is given its characters."""

    @case(name)
    def _(stage):
        campaign, ids = getattr(stage, where)
        return partial(stage.call, "POST", f"{API}/campaigns/{campaign}/actions/{slug}/", inputs(ids), **how)


# Files out

read("Export a long log", lambda s: f"{API}/campaigns/{s.long_log[0]}/export/")
read("Export a long log as CSV", lambda s: f"{API}/campaigns/{s.long_log[0]}/log.csv")
read("Export 100 MB of journal", lambda s: f"{API}/campaigns/{s.library}/export/")
read("Export 100 MB of journal as a zip", lambda s: f"{API}/campaigns/{s.library}/journal.zip")
read("Export 100 huge sheets", lambda s: f"{API}/campaigns/{s.giants[0]}/export/")
read("Export 1,000 NPCs as CSV", lambda s: f"{API}/campaigns/{s.cast[0]}/roster.csv")


@case("Ten downloads that are not read")
def _(stage):
    path = f"{API}/campaigns/{stage.long_log[0]}/export/"

    def job():
        connections = [stage.open("GET", path) for _ in range(10)]
        time.sleep(2)
        for connection in connections:
            connection.close()

    return job


# Files in


def campaign_import(name, export, **how):
    @case(name)
    def _(stage):
        return partial(stage.call, "POST", f"{API}/campaigns/import/", json.dumps(export(stage)).encode(), **how)


def character_import(name, file, **how):
    @case(name)
    def _(stage):
        path = f"{API}/campaigns/{stage.campaign()}/imports/"
        return partial(stage.call, "POST", path, *multipart(file(stage)), **how)


campaign_import("Import a long log", lambda s: s.years)
campaign_import(
    "Import a log that is damaged at its end",
    lambda s: s.years | {"events": [*s.years["events"][:2000], {}]},
    refused=[400],
)
campaign_import("Import a campaign of empty lists", lambda s: s.years | {"events": [[[]] * 3_000_000]}, refused=[400])
character_import("Import 100 stat blocks", lambda s: STAT_BLOCK.encode() * 100)
character_import("Import 20 MB of empty lists", lambda s: b"[" + b"[]," * 6_600_000 + b"[]]", refused=[400])
character_import("Import a million small values", lambda s: b"[" + b'{"a":[]},' * 333_000 + b"{}]", refused=[400])


@case("Import a vault of 500 files")
def _(stage):
    body = multipart(five_hundred_files(), "vault.zip")
    return lambda: stage.call("POST", f"{API}/campaigns/{stage.campaign()}/journal/imports/", *body)


def giants_file(stage):
    export = stage.export(stage.giants[0])
    return json.dumps(export | {"characters": export["characters"][:30], "events": []}).encode()


character_import("Import 30 huge sheets", giants_file, refused=[400])  # once the campaign is full

# Pictures and text


def picture(name, make, format, **options):
    @case(f"A picture: {name}")
    def _(stage):
        make().save(file := BytesIO(), format, **options)
        hero = stage.character(stage.campaign())
        path = f"{API}/characters/{hero}/portrait/"
        return partial(stage.call, "PUT", path, *multipart(file.getvalue()), refused=[400])


picture("64 million pixels of PNG", lambda: Image.new("RGBA", (8000, 8000)), "PNG", compress_level=1)
picture("64 million of progressive JPEG", lambda: Image.new("RGB", (8000, 8000)), "JPEG", progressive=True)
picture("16 million of WebP", lambda: Image.new("RGBA", (4000, 4000)), "WEBP", lossless=True, method=0)
picture("a million pixels wide", lambda: Image.new("RGB", (1_000_000, 60)), "PNG", compress_level=1)
picture("20 MB of noise", lambda: Image.frombytes("RGB", (2600, 2600), Random(1).randbytes(3 * 2600**2)), "PNG")


def markdown(name, text):
    @case(f"Markdown: {name}")
    def _(stage):
        path = f"campaigns/{stage.campaign()}/actions/write-entry/"

        def job():
            answer = stage.member.api.post(path, json={"title": "Odd", "text": text})
            assert answer.status_code in (201, 400), answer.text
            if answer.is_success:
                stage.call("GET", f"/journal/{answer.json()['result']['entry']}/")

        return job


markdown("tables", ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 33)
markdown("brackets", "![" * 25_000)
markdown("emphasis", "*a* " * 12_500)

# Large pages

read("A recap of a long session", lambda s: f"/campaigns/{s.long_log[0]}/sessions/1/")
read("A chart of a long log", lambda s: f"/characters/{s.long_log[1]}/history/")
read("A journal of 100 MB", lambda s: f"/campaigns/{s.library}/journal/")
read("That journal as JSON", lambda s: f"{API}/campaigns/{s.library}/journal/")
read("The palette over 100 huge sheets", lambda s: f"/campaigns/{s.giants[0]}/palette/?q=nothing")
read("Search 1,000 NPCs", lambda s: f"/campaigns/{s.cast[0]}/cast/?q=cult")
read("A table of 100 huge sheets", lambda s: f"/campaigns/{s.giants[0]}/")
read("100 huge sheets as JSON", lambda s: f"{API}/characters/?campaign={s.giants[0]}")
read("The forecast for 100", lambda s: f"/campaigns/{s.party[0]}/forecast/?loss=1D10/1D100")
read("The API's schema", lambda s: f"{API}/schema/")


@case("The widest odds")
def _(stage):
    path = f"{API}/characters/{stage.party[1][0]}/actions/san-check/odds/"
    return partial(stage.call, "POST", path, {"loss": "10D100/100D10"})


# Long turns at the lock

act("A group skill check for 100", "party", "group-skill-check", lambda ids: {"characters": ids, "skill": "Listen"})
act("A group SAN check for 100", "party", "group-san-check", lambda ids: {"characters": ids, "loss": "0/1"})
act(
    "A group SAN check for 100 huge sheets",
    "giants",
    "group-san-check",
    lambda ids: {"characters": ids, "loss": "0/1"},
    refused=[400],
)
act(
    "A group SAN check for 10 huge sheets",
    "giants",
    "group-san-check",
    lambda ids: {"characters": ids[:10], "loss": "0/1"},
)
act("Downtime for 100 huge sheets", "giants", "downtime", lambda ids: {"weeks": 1}, refused=[400])
act(
    "104 weeks of downtime for 100, with twelve in poor therapy",
    "party",
    "downtime",
    lambda ids: {"weeks": 104, "care": [{"character": id, "therapy": "deep", "skill": 5} for id in ids[:12]]},
)


@case("A list of 150,000 characters")
def _(stage):
    body = json.dumps({"skill": "Listen", "characters": [99999] * 149_000}).encode()
    return partial(
        stage.call, "POST", f"{API}/campaigns/{stage.campaign()}/actions/group-skill-check/", body, refused=[400]
    )


@case("End a session for 100")
def _(stage):
    actions = f"{API}/campaigns/{stage.party[0]}/actions"

    def job():  # of four at once, one starts it and one ends it
        stage.call("POST", f"{actions}/start-session/", {}, refused=[400])
        stage.call("POST", f"{actions}/end-session/", {"reward": "1D6"}, refused=[400])

    return job


@case("Put the clock back over 100 huge sheets")
def _(stage):
    campaign = f"{API}/campaigns/{stage.giants[0]}/"

    def job():
        for year in 2045, 2044:
            stage.call("PATCH", campaign, {"clock": f"{year}-01-01T12:00"})

    return job


@case("Save a huge sheet")
def _(stage):
    campaign = stage.campaign()
    sheet = huge_sheet("Giant") | {"campaign": campaign, "kind": "npc"}
    return partial(stage.call, "POST", f"{API}/characters/", json.dumps(sheet).encode())


@case("Ten copies of a huge sheet")
def _(stage):
    npc = stage.character(stage.campaign(), huge_sheet("Giant"), kind="npc")
    return partial(stage.call, "POST", f"{API}/characters/{npc}/actions/duplicate/", {"copies": 10}, refused=[400])


@case("The rounds of a fight of 60")
def _(stage):
    campaign, ids = stage.cast
    stage.post(f"campaigns/{campaign}/actions/start-fight/", characters=ids[:60])
    return partial(stage.call, "POST", f"{API}/campaigns/{campaign}/actions/next-turn/", {"whole_round": True})


def built_on(stage, later):
    """The id of a SAN check that so many later events depend on."""
    hero = stage.character(stage.campaign())
    check = partial(stage.post, f"characters/{hero}/actions/san-check/", loss="1/1", dice=[1], rest="roll")
    first = check()["id"]
    for _ in range(later // 2):
        stage.post(f"characters/{hero}/actions/reward-san/", gain="1")
        check()
    return first


def far_back(name, operation, inputs):
    """An undo is itself undone, so that there is one to repeat."""

    @case(name)
    def _(stage):
        first = built_on(stage, 500)

        def job():
            answer = stage.member.api.post(f"events/{first}/{operation}/", json=inputs, timeout=600)
            assert answer.status_code in (201, 400, 409), answer.text
            if answer.is_success:
                stage.call("POST", f"{API}/events/{answer.json()['id']}/undo/", {}, refused=[400, 409])

        return job


far_back("Undo with 500 later events", "undo", {"with_later": True})
far_back("Undo under 500 later events", "undo", {"keep_later": True})
far_back("Overrule under 500 later events", "overrule", {"keep_later": True, "lost": 3})


@case("Undo with 100 later events")
def _(stage):
    """It cannot be repeated, so there are five to undo: one alone, and four at once."""
    checks = [built_on(stage, 100) for _ in range(5)]

    def job():
        began = time.monotonic()
        stage.post(f"events/{checks.pop()}/undo/", with_later=True)
        time.sleep(max(0, began + AT_LEAST - time.monotonic()))

    return job


@case("The page's preview of an undo under 500 later events")
def _(stage):
    return partial(stage.call, "POST", f"/events/{built_on(stage, 500)}/undo/", b"", FORM, refused=[409])


# The site


@case("Download a backup")
def _(stage):
    assert stage.library
    return partial(stage.call, "POST", "/site/backup/")


@case("Hash passwords")
def _(stage):
    return partial(stage.site.signed_in, "kim")


@case("25 sockets to each of two campaigns")
def _(stage):
    for campaign, ids in stage.party, stage.cast:
        for _ in range(50):
            stage.post(f"campaigns/{campaign}/actions/group-skill-check/", characters=ids[:100], skill="Listen")
    how = {"origin": stage.site.direct, "additional_headers": stage.member.cookie, "proxy": None, "max_size": None}
    addresses = [
        f"ws://127.0.0.1:{stage.site.port}/campaigns/{campaign}/live/?page=sheet&after=0&subject={id}"
        for campaign, ids in (stage.party, stage.cast)
        for id in ids[:25]
    ]

    def job():
        with ExitStack() as stack:
            for socket in [stack.enter_context(connect(address, **how)) for address in addresses]:
                socket.recv(120)

    return job


def together(name, *names):
    @case(name)
    def _(stage):
        jobs = [CASES[each](stage) for each in names]

        def job():
            with ThreadPoolExecutor() as pool:
                list(pool.map(lambda each: each(), jobs))

        return job


for sort, upload in ("characters", "Import 100 stat blocks"), ("a campaign", "Import a long log"):
    together(
        f"A read, a write and an import of {sort} together", "The forecast for 100", "A group SAN check for 100", upload
    )


# Last, since it leaves over a gigabyte in the database.
campaign_import("Import 250 MiB", lambda s: s.journal(5200))
