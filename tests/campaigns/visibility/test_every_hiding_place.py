"""A secret is planted in every hiding place, and is in nothing that a player can fetch, search or be sent."""

import base64
import json
import re
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest
from django.test import Client

from campaigns import queries
from campaigns.live.news import News
from campaigns.models import Event, JournalEntry, Seat
from campaigns.visibility.onlooker import onlooker
from campaigns.visibility.roster import Roster
from campaigns.visibility.viewer import Viewer
from endtimes.server.sockets import AsJson
from endtimes.web.live_pages import PAGES, PageUpdater
from endtimes.web.table.screen import ScreenUpdater
from sheets.models import Picture
from tests.campaigns.visibility.planting import PREFIX, SECRET, Planting
from tests.cast import Chronicle, Table
from tests.endtimes.discord.conftest import Hook
from tests.endtimes.expected_answers import EXPECTED, bare
from tests.roles import WHO_MAY
from tests.routes import routes

PARAMETER = re.compile(r"([\w-]+)/<\w+:\w+>")


def addresses(table):
    """Every route that can be read, for every record of the campaign, whoever may see it."""
    values = {
        "campaigns": [table.id],
        "characters": Seat.objects.values_list("pk", flat=True),
        "journal": JournalEntry.objects.values_list("pk", flat=True),
        "events": Event.objects.values_list("pk", flat=True),
        "pictures": Picture.objects.values_list("pk", flat=True),
        "sessions": [1, 2, 3],
        "rulebook": ["spells", "tomes", "tables", "rolls"],
        "make": ["start"],
    }
    for route in routes():
        names = PARAMETER.findall(route)
        if "GET" in EXPECTED[bare(route)] and names and set(names) <= values.keys():
            for chosen in product(*(values[name] for name in names)):
                yield PARAMETER.sub(r"\1/{}", route).format(*chosen)
    yield from ("/", "/api/v1/campaigns/", "/api/v1/characters/", f"/api/v1/characters/?campaign={table.id}")
    for query in "deleted=true", "kind=clue", "kind=place", "by=session", "as=kim":
        yield from (f"{root}/campaigns/{table.id}/journal/?{query}" for root in ("", "/api/v1"))
    for before in range(20, table.seq, 20):
        yield f"/campaigns/{table.id}/log/?before={before}"
        yield f"/api/v1/campaigns/{table.id}/events/?after={before}"
    for words in "open", "mill", "key", "letter", "well", "low", "father", "black":
        yield from searches(table, words)


def searches(table, words):
    yield f"/api/v1/campaigns/{table.id}/search/?q={words}"
    yield from (f"/campaigns/{table.id}/{page}/?q={words}" for page in ("palette", "journal/names"))


def dialogs(table, character):
    for on_character, slug in WHO_MAY:
        yield f"/characters/{character}/actions/{slug}/" if on_character else f"/campaigns/{table.id}/actions/{slug}/"
    for slug in "share-entry", "edit-entry", "add-note", "edit-note", "reveal-secret", "restore-entry", "delete-entry":
        for entry in JournalEntry.objects.values_list("pk", flat=True):
            yield f"/campaigns/{table.id}/actions/{slug}/?entry={entry}&note=1"


def unpacked(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    elif b'"pdf_pieces"' in body:
        export = json.loads(body)
        files = [*(piece["content"] for piece in export["pdf_pieces"]), *export["pictures"].values()]
        body += b"".join(map(base64.b64decode, files))
    return (str(response.headers).encode() + body).decode("latin-1")


def fetched(person, paths):
    return {path: unpacked((person.client if path.startswith("/api/") else person.browser).get(path)) for path in paths}


def refusals(table, person):
    """What is said to someone who acts on each record."""
    said = {}
    for entry, slug in product(
        JournalEntry.objects.filter(by_keeper=True), ["edit-entry", "restore-entry", "set-scene"]
    ):
        said[slug, entry.pk] = person.send("post", f"campaigns/{table.id}/actions/{slug}/", {"entry": entry.pk}).text
    for slug, key in ("study", "tome"), ("cast-spell", "spell"), ("observe", "target"), ("give", "to"):
        said[slug] = person.tries(table.friend, slug, **{key: table.villain}).text
    for event in Event.objects.filter(member__user=table.keeper.user):
        said["undo", event.pk] = person.undo({"id": event.pk}).text
    return said


def sent_live(table, person):
    """What each kind of socket sends to someone who has missed the whole log."""
    roster = Roster(*queries.campaign_by_id(table.id))
    viewer = Viewer(next(each for each in roster.members.values() if each.user_id == person.user.pk), roster)
    subjects = {"entry": JournalEntry.objects.values_list("pk", flat=True), "recap": [1, 2]}
    characters, sent = [seat.pk for seat in Seat.objects.all()], {}
    for name, page in PAGES.items():
        for subject in characters if page.of_character else subjects.get(name, [0]):
            sent["socket", name, subject] = str(PageUpdater(name, subject, "")(viewer, News(roster, 0, True)))
    for after in range(0, table.seq, 20):
        news = News(roster, after)
        sent["socket", after] = str([AsJson("")(viewer, news), PageUpdater("log", 0, "")(viewer, news)])
    return sent


def on_the_screen(table):
    link = table.keeper.ok("post", f"campaigns/{table.id}/screens/")["url"]
    roster = Roster(*queries.campaign_by_id(table.id))
    return {
        "screen": Client().get(link).text,
        "screen's socket": str(ScreenUpdater()(onlooker(roster.campaign), News(roster, 0))),
        **{pk: unpacked(Client().get(f"{link}pictures/{pk}/")) for pk in Picture.objects.values_list("pk", flat=True)},
    }


def leaks(planting, answers, allowed=()):
    hidden = Picture.objects.exclude(pk__in=planting.open_pictures)
    pictures = [bytes(each.content).decode("latin-1") for each in hidden]
    found = {}
    for where, answer in answers.items():
        for word in {word.lower() for word in SECRET.findall(answer)} - set(allowed):
            found.setdefault(planting.places.get(word, word), []).append(where)
        if any(picture in answer for picture in pictures):
            found.setdefault("a picture", []).append(where)
    return found


@pytest.fixture(params=[Table, Chronicle])
def table(request, db):
    return request.param()


@pytest.mark.slow
@pytest.mark.postgres
def test_no_player_screen_or_channel_gets_any(table, settings):
    with Hook() as hook:
        settings.WEBHOOK_ORIGINS = {hook.origin}
        hook.connect(table)
        planting, other, player = Planting(table).everything(), table.other, table.player
        assert any("Open." in post for post in hook.flush())
    answers = fetched(other, [*addresses(table), *dialogs(table, table.friend)])
    answers |= sent_live(table, other) | refusals(table, other) | on_the_screen(table) | {"Discord": str(hook.calls)}
    assert not leaks(planting, answers)
    for path in f"/journal/{planting.mill}/", f"/characters/{planting.npc}/", f"/campaigns/{table.id}/journal.zip":
        assert "Open." in answers[path], path
    assert "Open." in answers["socket", "entry", planting.mill] and "Black water" in answers["screen"]

    whole = [path for path in addresses(table) if "/campaigns/" in path or f"/characters/{table.hero}/" in path]
    assert not leaks(planting, fetched(player, whole) | sent_live(table, player), planting.told_to_the_player)

    # A search for a secret is answered as one for a word that is nowhere.
    for secret, nowhere in zip(searches(table, PREFIX), searches(table, "jxjxj"), strict=True):
        hit, miss = (other.browser.get(path, headers=other.client.headers).text for path in (secret, nowhere))
        assert hit.replace(PREFIX, "jxjxj") == miss


@pytest.mark.slow
def test_the_keeper_gets_every_one(table):
    planting = Planting(table).everything()
    paths = [f"/api/v1/campaigns/{table.id}/export/", f"/api/v1/journal/{planting.mill}/"]
    assert set(planting.places.values()) <= leaks(planting, fetched(table.keeper, paths)).keys()


@pytest.mark.slow
def test_nothing_that_a_player_reads_shows_that_a_secret_was_added(db):
    """This is for what has no words to look for: counts, order, and empty frames."""
    table = Table()
    planting, npc = Planting(table), table.make(table.keeper, "The miller", kind="npc")
    mill = planting.write("The mill", "all", text="Open.", kind="place")
    key = planting.write("A key", "all", text="[[The mill]]", kind="clue")
    table.keeper.edit(npc, shown=True, description="Tall.")
    paths = [path for path in addresses(table) if not re.search(r"/events/\d", path)]

    def read():
        """Without tokens, and the log's latest number, which anything at all moves on."""
        varying = re.compile(r"""[\w-]{30,}|seq(?:":|=")\d+|'(?:Content-Length|ETag)': '[^']*'""")
        return {path: varying.sub("", answer) for path, answer in fetched(table.other, paths).items()}

    before = read()
    planting.write("Father's mill", text="[[The mill]] [[The miller]] [[A key]]", kind="clue")
    table.run("edit-entry", entry=mill, text="Open. %% [[A key]] %%", due="2077-01-01 00:00", **planting.filing("it"))
    table.run("set-scene", entry=mill)
    table.keeper.edit(npc, description="Tall. %% Mad. %%", wants="Rest", keeper_notes="[[The mill]]")
    table.run("add-note", entry=key, text="%% A forgery. %%")
    table.run("edit-session", session=1, previously="%% Low tide. %%")
    table.run("pass-note", to="ana", text="Run.")
    table.run("show-players", quotation="Black water.", readers=["ana"])
    assert read() == before


@pytest.mark.slow
def test_reveal_shows_exactly_one(db):
    table = Table()
    planting = Planting(table)
    entry = planting.write("The mill", "all", text=planting.passages("an entry"))
    revealable = [each for each in table.keeper.get(f"journal/{entry}/")["secrets"] if each["revealable"]]
    assert len(revealable) > 25
    for secret in revealable:
        event = table.run("reveal-secret", entry=entry, passage=secret["key"])
        shown = set(SECRET.findall(table.player.get(f"journal/{entry}/")["text"]))
        assert len(shown) == 1 and shown >= set(SECRET.findall(secret["text"])), secret
        table.keeper.undo(event)
