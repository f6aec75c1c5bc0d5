"""What is timed. Each case sets the stage, yields the one thing to time, and tidies up."""

import json
from contextlib import contextmanager, suppress
from itertools import cycle, permutations, product
from random import Random

from benchmark.prose import RARE
from benchmark.table import Caller

CASES = {}
WATCHED = cycle(permutations(["Climb", "Hide", "Jump", "Law", "Ride", "Swim"], 4))  # a new option each time


def case(name, goal=30):
    def register(function):
        CASES[name] = goal, contextmanager(function)

    return register


def read(name, request, goal=30):
    """After a write, so that nothing is timed on a cache that play would have emptied."""

    @case(name, goal)
    def stage(table):
        table.save_a_field()
        yield lambda: request(table)


def listing(name, request):
    """What a list wrote of a character is reused, so it is also timed when less of that can be."""
    read(name, request)

    @case(f"{name}, after the clock has moved")
    def stage(table):
        table.keeper.send(f"{table.campaign}actions/advance-clock/", minutes=1)
        yield lambda: request(table)

    @case(f"{name}, with nothing to reuse")
    def afresh(table):
        table.keeper.send(table.campaign, "PATCH", options={"watched": next(WATCHED)})
        yield lambda: request(table)
        table.restore(table.id)


def write(name, request, goal=30, *, chronicle=False):
    @case(name, goal)
    def stage(table):
        yield lambda: request(table)
        table.restore(table.chronicle if chronicle else table.id)


def next_entry(socket):
    while not json.loads(socket.recv(30)).get("entries"):
        pass


def watched(name, request, goal, *, until_seen=False):
    """With the player's own sheet and another player's open, as in play."""

    @case(name, goal)
    def stage(table):
        own, others = table.party[:2]
        with table.other.watch(table.id, "sheet", others) as other, table.player.watch(table.id, "sheet", own) as mine:
            other.recv(30), mine.recv(30)
            yield lambda: (request(table), until_seen and next_entry(other))
            with suppress(TimeoutError):
                mine.recv(1)


def roll(table):
    table.player.tap(f"{table.hero}actions/skill-check/", skill="Spot Hidden")


read("Open a sheet", lambda t: t.player.open(t.hero), 7)
read("Open the keeper's table", lambda t: t.keeper.open(t.campaign), 10)
watched("Make a roll", roll, 5)
watched("A roll reaches another viewer", roll, 7, until_seen=True)
watched("Save one field", lambda t: t.save_a_field(), 4)
read("A character as JSON", lambda t: t.player.fetch(t.hero), 3)
read("Open the edit page", lambda t: t.player.open(f"{t.hero}edit/"))
read("Open the log", lambda t: t.player.open(f"{t.campaign}log/"))
read("Open a roll's form", lambda t: t.player.open(f"{t.hero}actions/skill-check/?skill=Climb"))
write("SAN check", lambda t: t.player.tap(f"{t.hero}actions/san-check/", loss="1/1D10"))
write(
    "Group SAN check for six",
    lambda t: t.keeper.tap(f"{t.campaign}actions/group-san-check/", loss="1/1D10", characters=t.party),
)
read("Open End session", lambda t: t.keeper.open(f"{t.campaign}actions/end-session/"))
write("Move the clock", lambda t: t.keeper.tap(f"{t.campaign}actions/advance-clock/", minutes=10))
write("REST: a roll", lambda t: t.player.send(f"{t.hero}actions/skill-check/", skill="Spot Hidden"), 5)
write("REST: edit a field", lambda t: t.player.send(t.hero, "PATCH", occupation="Priest"), 4)
listing("REST: a page of characters", lambda t: t.keeper.fetch(f"/characters/?campaign={t.id}"))
read("REST: a page of events", lambda t: t.player.fetch(f"{t.campaign}events/"))

write("A random character", lambda t: t.player.tap(f"{t.campaign}characters/", random=1))
write("Deep therapy", lambda t: t.keeper.tap(f"{t.hero}actions/deep-therapy/", chance=50))


@case("Open the keeper's table with a scene", 10)
def with_a_scene(table):
    table.keeper.send(f"{table.campaign}actions/set-scene/", entry=table.scene)
    yield lambda: table.keeper.open(table.campaign)
    table.restore(table.id)


write(
    "REST: add a skill to the rulebook, and so to every sheet",
    lambda t: t.keeper.send(f"{t.campaign}rulebook/", "PATCH", skills=[{"name": "Beekeeping", "default": 15}]),
    500,
)
read("REST: the rulebook as TOML", lambda t: t.keeper.api.get(f"{t.campaign[1:]}rulebook.toml").raise_for_status())
write("Pin a scene", lambda t: t.keeper.tap(f"{t.campaign}actions/set-scene/", entry=t.scene))
write("Pass a note", lambda t: t.player.tap(f"{t.campaign}actions/pass-note/", text="I pocket the key."))
write("Show a quotation", lambda t: t.keeper.tap(f"{t.campaign}actions/show-players/", quotation="Black water."))


@case("End a session")
def end_a_session(table):
    started = table.keeper.api.post(f"{table.campaign[1:]}actions/start-session/").raise_for_status().json()
    yield lambda: table.keeper.tap(f"{table.campaign}actions/end-session/")
    table.restore(table.id)
    table.keeper.send(f"/events/{started['id']}/undo/")


write(
    "REST: an opposed roll",
    lambda t: t.player.send(f"{t.hero}actions/opposed-roll/", skill="Hide", opponent=t.party[1]),
)
read("Open the rules", lambda t: t.player.open("/rules/sanity.md"))

write(
    "Roll a pool",
    lambda t: t.player.tap(f"{t.mortal}actions/pool-roll/", attribute="Wits", ability="Alertness"),
    6,
    chronicle=True,
)
write("REST: a sanity loss", lambda t: t.player.send(f"{t.mortal}actions/sanity-loss/", loss=0), chronicle=True)
write(
    "A mortal attacks",
    lambda t: t.player.tap(f"{t.mortal}actions/weapon-attack/", weapon="Bare hands"),
    chronicle=True,
)
write("Give gear", lambda t: t.player.tap(f"{t.hero}actions/give/", item="Kit 0", to=t.party[1]))
write("Put gear in the stash", lambda t: t.player.tap(f"{t.hero}actions/give/", item="Kit 0", stash="on"))
read("Open a Storyteller sheet", lambda t: t.player.open(t.mortal), 10)
read("Edit a Storyteller sheet", lambda t: t.player.open(f"{t.mortal}edit/"))

read("The forecast for six, at 1D10/1D100", lambda t: t.keeper.open(f"{t.campaign}forecast/?loss=1D10/1D100"), 15)
read("REST: odds of a SAN check", lambda t: t.player.send(f"{t.hero}actions/san-check/odds/", loss="1/1D10"))
read("The palette", lambda t: t.keeper.open(f"{t.campaign}palette/?q=inv+spot"), 30)


def search(who, what, query):
    read(f"Search as a {who}: {what}", lambda t: getattr(t, who).fetch(f"{t.campaign}search/?q={query}"), 30)


SEARCHES = {"common words": "the+lamp", "a rare word": RARE, "an absent word": "zzz", "the log": "investigator+listen"}
for who, (what, query) in product(["keeper", "player"], SEARCHES.items()):
    search(who, what, query)

read("Open an NPC beside the scene", lambda t: t.keeper.open(f"/characters/{t.npcs[0]}/beside/"))
read("Search the NPCs", lambda t: t.keeper.pages("GET", f"{t.campaign}cast/?q=cult", **{"HX-Request": "true"}))
read("The log of one character's edits", lambda t: t.keeper.open(f"{t.campaign}log/?character={t.party[1]}&kind=edits"))
read("A character's chart", lambda t: t.player.open(f"{t.hero}history/"))
read("A recap", lambda t: t.keeper.open(f"{t.campaign}sessions/1/"))
read("The recap of the last session", lambda t: t.keeper.open(f"{t.campaign}sessions/{t.last_session}/"))
read("Open one of 2,000 linked entries", lambda t: t.player.open(t.linked_entry), 12)
read("Open the keeper's journal", lambda t: t.keeper.open(f"{t.campaign}journal/"))
read("Open the journal", lambda t: t.player.open(f"{t.campaign}journal/"))
read("Suggest names for a link", lambda t: t.keeper.open(f"{t.campaign}journal/names/?q=ent"))
write(
    "REST: write an entry with links",
    lambda t: t.keeper.send(f"{t.campaign}actions/write-entry/", title="Pier", text="[[Entry 1]], [[Cultist 1]]"),
)
write(
    "Ask six for a roll",
    lambda t: t.keeper.tap(f"{t.campaign}actions/group-skill-check/", skill="Listen", characters=t.party, ask=1),
)
write(
    "REST: six weeks of downtime",
    lambda t: t.keeper.send(
        f"{t.campaign}actions/downtime/",
        weeks=6,
        care=[{"character": each, "therapy": "deep", "skill": 60} for each in t.party],
    ),
)


@case("Study a tome")
def study(table):
    tome = {"name": "Kit 0", "loss": "1/1D4", "mythos": 3, "spells": ["Ward"]}
    table.keeper.send(f"{table.campaign}rulebook/", "PATCH", tomes=[tome])
    yield lambda: table.keeper.tap(f"{table.hero}actions/study/", tome="Kit 0")
    table.restore(table.id)
    table.keeper.send(f"{table.campaign}rulebook/", "PATCH", tomes=[{"name": "Kit 0", "remove": True}])


@case("REST: undo")
def undo(table):
    event = table.player.api.post(f"{table.hero[1:]}actions/san-check/", json={"loss": "1/1D6"}).json()
    yield lambda: table.keeper.send(f"/events/{event['id']}/undo/")


@contextmanager
def built_on(table):
    """Gives the id of a SAN check on which ten later events build. Afterwards all of it is taken back."""

    def act(slug, **inputs):
        path = f"characters/{table.party[2]}/actions/{slug}/"
        return table.keeper.api.post(path, json=inputs).raise_for_status().json()["id"]

    check = act("san-check", loss="1/1", dice=[1], rest="roll")
    later = [act("adjust", vital="san", by=by) for by in [-1, 1] * 5]
    yield check
    for event in *reversed(later), check:
        table.keeper.send(f"/events/{event}/undo/", keep_later=True)


def under_later_events(name, operation, **inputs):
    @case(name)
    def stage(table):
        with built_on(table) as check:
            yield lambda: table.keeper.send(f"/events/{check}/{operation}/", keep_later=True, **inputs)
            table.restore(table.id)


under_later_events("REST: undo, keeping ten later events", "undo")
under_later_events("REST: overrule, keeping ten later events", "overrule", lost=2)


def blocked_undo(table, event):
    """It is refused, with a dialog that shows what each choice would do."""
    caller = Caller(table.keeper.site.port, table.keeper.pages.headers | {"HX-Request": "true"}, below=410)
    return lambda: caller("POST", f"/events/{event}/undo/")


@case("An undo that ten later events block")
def recent_undo(table):
    with built_on(table) as check:
        yield blocked_undo(table, check)


@case("An undo of a character's first change of SAN, which all later ones block")
def oldest_undo(table):
    character = f"characters/{table.party[3]}/"
    while len(course := table.keeper.api.get(f"{character}course/").json()["results"]) < 3:
        table.keeper.send(f"/{character}actions/adjust/", vital="san", by=-1)
    yield blocked_undo(table, course[1]["event"])


read("REST: a character's course", lambda t: t.player.fetch(f"{t.hero}course/"))


@case("A break's screen")
def break_screen(table):
    table.keeper.send(f"{table.hero}actions/set-disorder/", condition="temporary", length=1, unit="hours")
    yield lambda: table.player.open(f"{table.campaign}break/")
    table.keeper.send(f"{table.hero}actions/set-disorder/", condition="none")


@case("Save a note of 20,000 characters")
def long_text(table):
    """As it is being written: the save adds a little to what was there."""
    was = table.player.api.get(table.hero[1:]).json()["private_notes"]
    text = " ".join(Random(1).choices(STAT_BLOCK.split(), k=10_000))[:20_000].strip()
    table.player.send(table.hero, "PATCH", private_notes=text)
    yield lambda: table.player.tap(f"{table.hero}field/", path="private_notes", value=f"{text} Again.", was=text)
    table.player.send(table.hero, "PATCH", private_notes=was)


@contextmanager
def fighting(table):
    table.keeper.send(f"{table.campaign}actions/start-fight/", characters=table.party + table.npcs[:6], show=True)
    yield
    table.keeper.send(f"{table.campaign}actions/end-fight/")


def in_a_fight(name, request, *, until_seen=False):
    """Twelve combatants, with the keeper's table and a player's sheet open."""

    @case(name)
    def stage(table):
        with (
            fighting(table),
            table.keeper.watch(table.id, "table") as hers,
            table.player.watch(table.id, "sheet", table.party[0]) as mine,
        ):
            hers.recv(30), mine.recv(30)
            seq = table.seq(table.id)
            yield lambda: (request(table), until_seen and (hers.recv(30), mine.recv(30)))
            if table.seq(table.id) > seq:
                table.restore(table.id)


def attack(table):
    table.player.tap(f"{table.hero}actions/attack/", weapon="9mm automatic", target=table.npcs[0])


in_a_fight("A fight: open the keeper's table", lambda t: t.keeper.open(t.campaign))
in_a_fight("A fight: open an attack's form", lambda t: t.player.open(f"{t.hero}actions/attack/?target={t.npcs[0]}"))
in_a_fight("A fight: an attack, until both screens have it", attack, until_seen=True)
in_a_fight(
    "A fight: Next, until both screens have it",
    lambda t: t.keeper.tap(f"{t.campaign}actions/next-turn/", whole_round=1),
    until_seen=True,
)
in_a_fight("REST: the fight", lambda t: t.player.fetch(f"{t.campaign}fight/"))

STAT_BLOCK = """Ezra Marsh, age 54, harbour master
STR 65 CON 60 SIZ 75 DEX 50 INT 55 APP 35 POW 45 EDU 60 SAN 30 HP 13 DB +1D4 Build 1 Move 6
Brawl 55% (27/11), damage 1D3+1D4
.38 revolver 40% (20/8), damage 1D10
Skills: Credit Rating 40%, Library Use 45%, Listen 50%, Navigate 70%, Pilot (Boat) 75%, Stealth 35%, Swim 80%.
"""
read("Preview an import of three", lambda t: t.keeper.tap(f"{t.campaign}import/", text=STAT_BLOCK * 3, preview=1))
write("REST: import three stat blocks", lambda t: t.keeper.send(f"{t.campaign}imports/", text=STAT_BLOCK * 3))
read("REST: export a character", lambda t: t.player.fetch(f"{t.hero}export/"))
read("A stat block", lambda t: t.player.open(f"{t.hero}stat-block.txt"))
read("The roster as CSV", lambda t: t.keeper.open(f"{t.campaign}roster.csv"))
read("Print a sheet", lambda t: t.player.open(f"{t.hero}print/"))
read("Print the party", lambda t: t.keeper.open(f"{t.campaign}print/party/"))
read("Open the settings", lambda t: t.keeper.open(f"{t.campaign}settings/"))
read("REST: how Discord fares", lambda t: t.keeper.fetch(f"{t.campaign}webhook/"))
read("Open the people", lambda t: t.keeper.open(f"{t.campaign}people/"))
read("Open the list of games", lambda t: t.keeper.open("/"))
