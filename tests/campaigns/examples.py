"""One way to do each action that works. An action on a character is on the player's, unless it says otherwise."""

from collections.abc import Callable
from dataclasses import dataclass, field

from campaigns.actions.common import characters, members, settings
from campaigns.journal.secret_passages import passages
from tests.campaigns.rulebook.books import change
from tests.cast import HIDDEN_NAME, KEEPERS_NOTE, png

STAT_BLOCK = """Ezra Marsh, age 54, harbour master
STR 13 CON 12 SIZ 15 INT 11 POW 9 DEX 10 APP 7 EDU 12 SAN 30 HP 14
Skills: Library Use 45%, Swim 80%.
"""


@dataclass
class Example:
    data: dict = field(default_factory=dict)
    keepers: dict = field(default_factory=dict)  # what only a keeper sends
    own: Callable = lambda person: {}  # what differs from one sender to the next
    on: int | None = None
    request: tuple[str, str] | None = None  # for an action with a URL of its own


def after(prepare, **data):
    """An example that needs the table set first."""

    def build(table):
        prepare(table)
        return Example(data)

    return build


def as_draft(table):
    table.keeper.edit(table.hero, in_play=False)


def stock(table):
    table.keeper.edit(table.hero, money=10, gear=[{"name": "Rope", "quantity": 5}])


def hurt(table):
    table.keeper.act(table.hero, "wound", damage="4")


def tick(table):
    table.keeper.act(table.hero, "skill-check", skill="Climb", dice=[1])


def break_down(table, character):
    table.keeper.act(character, "set-disorder", condition="indefinite", length=3, unit="months")


def shock(table):
    return table.keeper.act(table.hero, "sanity-loss", loss=7)["id"]


def derange(table, character=None):
    table.keeper.edit(character or table.hero, dot_sanity={"derangements": [{"name": "Snakes", "dots": 2}]})


def expert(table, character):
    table.keeper.edit(character, skills=[{"name": name, "value": 60} for name in ("Psychoanalysis", "Psychostructure")])
    return character


def on_a_subject(prepare=lambda table: None, **data):
    def build(table):
        expert(table, table.hero)
        prepare(table)
        return Example({"subject": table.friend, **data})

    return build


def on_a_patient(prepare=lambda table: None):
    def build(table):
        expert(table, table.hero)
        prepare(table)
        return Example({"patient": table.friend})

    return build


def on_own_entry(prepare=lambda table, person, entry: None, **data):
    def build(table):
        entries = {}
        for person in table.keeper, table.player, table.other:
            entries[person] = table.does(person, "write-entry", title="Diary")["result"]["entry"]
            prepare(table, person, entries[person])
        return Example(data, own=lambda person: {"entry": entries.get(person, 1)})

    return build


def on_own_note(**data):
    def build(table):
        entry = table.run("write-entry", title="Letter")["result"]["entry"]
        table.run("share-entry", entry=entry, audience="all")
        people = table.keeper, table.player, table.other
        notes = {each: table.does(each, "add-note", entry=entry, text="Odd")["result"]["note"] for each in people}
        return Example(data | {"entry": entry}, own=lambda person: {"note": notes.get(person, 1)})

    return build


def stopped_jump(table):
    table.run("write-entry", title="Dawn", due="2100-01-01 06:00")
    return table.run("advance-clock", until="2100-01-01 07:00")["id"]


def with_portrait(table):
    table.player.tap(f"/characters/{table.hero}/portrait/", file=png())
    return Example(request=("delete", f"characters/{table.hero}/portrait/"))


def fighting(prepare=lambda table: None, **data):
    def build(table):
        if table.ruleset == "endtimes":
            gun = {"name": "9mm automatic", "loaded": 5}
            table.keeper.edit(table.hero, characteristics={"dex": 14}, weapons=[gun])
        prepare(table)
        table.run("start-fight", characters=[table.hero, table.friend, table.villain])
        return Example({key: value(table) if callable(value) else value for key, value in data.items()})

    return build


def artist(*extras):
    def train(table):
        table.keeper.edit(table.hero, skills=[{"name": "Martial Arts (Aikido)", "value": 60}])
        for extra in extras:
            table.keeper.act(table.hero, "buy-extra", extra=extra)

    return train


def struck(manoeuvre, **inputs):
    return lambda t: t.keeper.act(t.hero, "defend", manoeuvre=manoeuvre, attacker=t.villain, **inputs)


def friend(table):
    return table.friend


def sturdy(table):
    table.keeper.edit(table.hero, extra_hp=30)


EXAMPLES = {
    "start-fight": lambda t: Example({"characters": [t.hero, t.villain], "surprised": [t.hero]}),
    "join-fight": lambda t: t.run("start-fight", characters=[t.hero]) and Example({"characters": [t.villain]}),
    "next-turn": fighting(whole_round=True),
    "set-pace": fighting(quick_thinking=True),
    "end-fight": fighting(),
    "move-up": fighting(),
    "end-turn": fighting(),
    "minor-action": fighting(cost=3),
    "set-stance": fighting(guard="dodge"),
    "leave-fight": fighting(),
    "roll-initiative": fighting(dice=[10]),
    "attack": fighting(weapon="9mm automatic", target=friend, aim="head", dice=[9, 2]),
    "defend": fighting(damage=4, defence="dodge", attacker=lambda t: t.villain, dice=[99]),
    "ready-weapon": fighting(weapon="9mm automatic"),
    "reload": fighting(weapon="9mm automatic"),
    "clear-jam": fighting(
        lambda t: t.keeper.edit(t.hero, weapons=[{"name": "9mm automatic", "jammed": True}]), weapon="9mm automatic"
    ),
    "get-up": fighting(lambda t: sturdy(t) or struck("throw", damage=20)(t), dice=[5]),
    "break-free": fighting(struck("hold", damage=0), dice=[5]),
    "confirm-death": lambda t: Example(),
    "buy-extra": after(artist(), extra="Training", characteristic="dex", dice=[6, 6, 6]),
    "forget-extra": after(artist("Tumble"), extra="tumble"),
    "intimidate": fighting(artist("Intimidate"), target=friend, dice=[5]),
    "no-mind": fighting(artist("No Mind"), dice=[5]),
    "skill-check": lambda t: Example({"skill": "Spot Hidden", "dice": [9]}),
    "resistance": lambda t: Example({"active": 12, "passive": 10}),
    "give": lambda t: stock(t) or Example({"to": t.friend, "item": "Rope", "quantity": 2}),
    "take": after(lambda t: stock(t) or t.player.act(t.hero, "give", stash=True, money=9), money=3),
    "roll": lambda t: Example({"formula": "2d6+3"}),
    "san-check": lambda t: Example({"loss": "1/12", "mythos": True, "dice": [99, 2]}),
    "group-san-check": lambda t: Example(
        {"characters": [t.hero, t.friend, t.villain], "loss": "1/1D10", "cause": HIDDEN_NAME}
    ),
    "set-disorder": lambda t: Example({"condition": "temporary", "length": 3, "unit": "hours"}),
    "reveal-passage": after(lambda t: t.keeper.edit(t.hero, description="%%a%%"), passage=passages("%%a%%")[0].key),
    "adjust": lambda t: Example({"vital": "hp", "by": -2}),
    "enter-play": after(as_draft),
    "roll-characteristics": after(as_draft),
    "set-age": after(as_draft, age=55, wear=["app"]),
    "choose-occupation": after(as_draft, occupation="Priest"),
    "random-character": lambda t: Example(),
    "combined-roll": lambda t: Example({"skills": ["Climb", "Swim"], "dice": [3]}),
    "opposed-roll": lambda t: Example({"skill": "Hide", "opponent": t.friend, "opponent_skill": "Spot Hidden"}),
    "lose-san": lambda t: Example({"loss": "2D6"}),
    "reward-san": lambda t: Example({"gain": "1D6", "cause": HIDDEN_NAME}),
    "set-bout": after(lambda t: break_down(t, t.hero), words="The walls are listening."),
    "regain-order": after(lambda t: break_down(t, t.hero)),
    "end-effect": after(lambda t: t.keeper.act(t.hero, "act-against", penalty=10), effect="torn"),
    "state-shift": lambda t: Example(),
    "change-state": lambda t: Example({"dice": [1, 99]}),
    "trait-test": lambda t: Example(),
    "act-normal": lambda t: Example({"watcher": t.friend}),
    "act-against": lambda t: Example({"loss": "1", "penalty": 10}),
    "shift-trait": lambda t: Example({"trait": "order", "by": -1}),
    "wound": lambda t: Example({"damage": "7", "dice": [99]}),
    "stay-up": after(lambda t: t.keeper.edit(t.hero, hp={"current": 0}, sanity={"state": "imbalance"})),
    "first-aid": after(hurt, dice=[1, 2]),
    "complicate-wound": after(hurt, needs="both"),
    "diagnose-or-stabilise": after(lambda t: (hurt(t), t.keeper.act(t.hero, "complicate-wound", needs="both"))),
    "long-search": lambda t: Example({"task": "broad"}),
    "state-cost": lambda t: Example({"event": t.keeper.act(t.hero, "state-shift", dice=[71])["id"], "cost": "half"}),
    "week-of-healing": after(hurt),
    "psychoanalysis": lambda t: Example({"therapist": expert(t, t.friend)}),
    "deep-therapy": lambda t: Example({"therapist": expert(t, t.friend)}),
    "give-medical-care": on_a_patient(lambda t: t.keeper.act(t.friend, "wound", damage="4")),
    "give-psychoanalysis": on_a_patient(),
    "give-deep-therapy": on_a_patient(),
    "give-therapy": lambda t: derange(t, t.friend) or Example({"patient": t.friend}),
    "rehabilitate": after(lambda t: t.keeper.edit(t.hero, braincased=True), dice=[99, 5]),
    "develop": after(tick, dice=[99, 5]),
    "end-session": after(tick),
    "observe": lambda t: Example({"target": t.friend}),
    "detect-lie": on_a_subject(),
    "analyse-mind": on_a_subject(),
    "hypnotise": on_a_subject(suggestion="Sleep"),
    "reprogram": on_a_subject(complexity=2),
    "cure-disorder": on_a_subject(lambda t: break_down(t, t.friend)),
    "study-subject": on_a_subject(
        lambda t: t.keeper.act(t.hero, "reprogram", subject=t.friend, complexity=1, dice=[100, 1])
    ),
    "read-corpse": after(lambda t: expert(t, t.hero)),
    "cast-spell": after(
        lambda t: t.keeper.edit(t.hero, spells=[{"name": "Ward", "mp": "1d4", "pow": "1", "san": "1d6"}]), spell="ward"
    ),
    "study": lambda t: Example({"spell": "Ward", "loss": "1D4", "dice": [1, 1, 2]}),
    "hand-tome": after(lambda t: change(t, tomes=[{"name": "Wet Hymns"}]), tome="Wet Hymns"),
    "pool-roll": lambda t: Example({"attribute": "Wits", "ability": "Alertness", "willpower": True}),
    "resisted-roll": lambda t: Example(
        {"attribute": "Strength", "opponent": t.friend, "opponent_attribute": "Strength"}
    ),
    "extended-roll": lambda t: Example({"pool": 2, "task": "The lock", "needed": 5, "dice": [7, 8]}),
    "take-damage": lambda t: Example({"pool": 2, "kind": "lethal", "dice": [7, 8]}),
    "weapon-attack": lambda t: Example({"weapon": "Bare hands", "target": t.friend, "dice": [7, 8], "rest": "roll"}),
    "reload-weapon": after(
        lambda t: t.keeper.edit(t.hero, weapons=[{"name": "Palm pistol", "loaded": 0}]), weapon="Palm pistol"
    ),
    "spend-experience": after(lambda t: t.keeper.edit(t.hero, experience=9), trait="Alertness"),
    "mark-health": lambda t: Example({"box": "empty"}),
    "sanity-loss": lambda t: Example({"loss": 0, "derangement": "Snakes"}, keepers={"cause": HIDDEN_NAME}),
    "group-sanity-loss": lambda t: Example({"loss": 3, "characters": [t.hero, t.villain]}),
    "rationalize": lambda t: Example({"event": shock(t)}, keepers={"difficulty": 3}),
    "recover-sanity": lambda t: Example({"event": shock(t)}),
    "place-dot": after(lambda t: t.keeper.act(t.hero, "sanity-loss", loss=0), derangement="Snakes"),
    "resist-derangement": after(derange, derangement="snakes", dice=[9, 9, 9]),
    "treat-derangement": lambda t: derange(t) or Example({"derangement": "Snakes", "therapist": t.friend}),
    "degeneration": lambda t: Example({"dice": [1, 2, 3, 4]}),
    "lose-humanity": lambda t: Example({"amount": 9}),
    "group-skill-check": lambda t: Example({"skill": "Climb", "characters": [t.hero, t.villain], "dice": [1, 1]}),
    "group-pool-roll": lambda t: Example({"attribute": "Wits", "characters": [t.hero, t.villain]}),
    "edit-session": lambda t: Example({"session": 1, "title": "Low tide", "previously": "The bell rang."}),
    "start-session": lambda t: Example({"length": 2}),
    "downtime": lambda t: (
        hurt(t) or Example({"weeks": 6, "care": [{"character": t.hero, "therapy": "deep", "skill": 60}]})
    ),
    "duplicate": lambda t: Example({"copies": 2}),
    "copy-character": lambda t: Example(own=lambda person: {"character": t.friend if person is t.other else t.hero}),
    "restore-character": lambda t: (
        t.keeper.ok("delete", f"characters/{t.villain}/") or Example({"character": t.villain})
    ),
    "edit-rulebook": lambda t: Example(
        {"skills": [{"name": "Beekeeping", "default": 15}], "tables": [{"name": HIDDEN_NAME, "rows": [KEEPERS_NOTE]}]},
        request=("patch", f"campaigns/{t.id}/rulebook/"),
    ),
    "roll-table": lambda t: (
        change(t, tables=[{"name": HIDDEN_NAME, "rows": ["Fog", KEEPERS_NOTE]}])
        and Example(keepers={"table": HIDDEN_NAME, "dice": [2]})
    ),
    "save-horror": lambda t: Example(keepers={"name": HIDDEN_NAME, "cost": "1D10/1D100"}),
    "forget-horror": lambda t: (
        t.run("save-horror", name=HIDDEN_NAME, cost="0/1") and Example(keepers={"name": HIDDEN_NAME})
    ),
    "set-scene": lambda t: Example(keepers={"entry": t.run("write-entry", title=HIDDEN_NAME)["result"]["entry"]}),
    "pass-note": lambda t: Example({"text": "Run."}, keepers={"to": "ana"}),
    "show-players": lambda t: Example({"quotation": "Black water."}),
    "take-down": lambda t: t.run("show-players", quotation="Black water.") and Example(),
    "write-entry": lambda t: Example({"title": "Notes"}, keepers={"text": KEEPERS_NOTE}),
    "edit-entry": on_own_entry(text="More"),
    "share-entry": on_own_entry(audience="all"),
    "reveal-secret": on_own_entry(
        lambda t, person, entry: t.does(person, "edit-entry", entry=entry, text="%%a%%"),
        passage=passages("%%a%%")[0].key,
    ),
    "add-note": on_own_entry(text="Odd"),
    "edit-note": on_own_note(text="Odder"),
    "remove-note": on_own_note(),
    "go-on": lambda t: Example({"event": stopped_jump(t)}),
    "dismiss-due": lambda t: stopped_jump(t) and Example(),
    "delete-entry": on_own_entry(),
    "restore-entry": on_own_entry(lambda t, person, entry: t.does(person, "delete-entry", entry=entry)),
    "remove-picture": on_own_entry(
        lambda t, person, entry: person.tap(f"/journal/{entry}/pictures/", file=png()), picture=1
    ),
    "set-role": lambda t: Example({"member": "dev", "role": "keeper"}),
    "remove-member": lambda t: Example({"member": "dev"}),
    "delete-campaign": lambda t: Example(),
    "restore-campaign": after(lambda t: t.run("delete-campaign")),
    "claim": lambda t: Example(on=t.make(t.keeper, "Free", player=None)),
    "advance-clock": lambda t: Example({"minutes": 10}),
    "next-morning": lambda t: Example(),
    "end-scene": lambda t: Example({"minutes": 10}),
    "reveal": lambda t: Example({"event": t.keeper.act(t.villain, "skill-check", skill="Sneak", secret=True)["id"]}),
    "import-characters": lambda t: Example({"text": STAT_BLOCK}, request=("post", f"campaigns/{t.id}/imports/")),
    characters.CREATE.slug: lambda t: Example({"campaign": t.id, "name": "New"}, request=("post", "characters/")),
    characters.EDIT.slug: lambda t: Example(
        {"age": 58, "gear": [{"name": "Rope"}]}, request=("patch", f"characters/{t.hero}/")
    ),
    characters.DELETE.slug: lambda t: Example(request=("delete", f"characters/{t.hero}/")),
    characters.SET_PORTRAIT.slug: with_portrait,
    settings.CONFIGURE.slug: lambda t: Example(
        {"options": {"sanity": "classic"}}, request=("patch", f"campaigns/{t.id}/")
    ),
    members.JOIN.slug: lambda t: Example(request=("post", f"invites/{t.code}/accept/")),
}
