"""Plays an evening on a release, and keeps what that release stored and answered. See README.md."""

import gzip
import json
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.remote import all_events
from tests.site import Site


def picture(colour):
    Image.new("RGB", (12, 12), colour).save(file := BytesIO(), "PNG")
    return {"file": ("picture.png", file.getvalue())}


def post(person, path, /, **data):
    response = person.post(path, json=data)
    assert response.status_code == 201, (path, response.text)
    return response.json()


class Evening:
    """kim keeps the table, and ana and dev play. `ids` names what the tests come back to."""

    def __init__(self, people, ruleset, name):
        self.kim, self.ana, self.dev = people.values()
        self.ids = {"campaign": post(self.kim, "campaigns/", name=name, ruleset=ruleset)["id"]}
        self.at = f"campaigns/{self.ids['campaign']}/"
        self.characters = []
        code = post(self.kim, f"{self.at}invites/")["code"]
        for player in self.ana, self.dev:
            post(player, f"invites/{code}/accept/")

    def make(self, person, key, name, **sheet):
        self.ids[key] = post(person, "characters/", campaign=self.ids["campaign"], name=name, **sheet)["id"]
        self.characters.append(self.ids[key])
        return self.ids[key]

    def begin(self):
        self.ids["start"] = all_events(self.kim, self.ids["campaign"])[-1]["seq"]
        self.start = answers(self.kim, [self.at, *(f"characters/{each}/" for each in self.characters)])

    def act(self, person, character, slug, /, **inputs):
        return post(person, f"characters/{character}/actions/{slug}/", **inputs)["id"]

    def run(self, slug, /, **inputs):
        return post(self.kim, f"{self.at}actions/{slug}/", **inputs)

    def paths(self):
        lists = ["", "members/", "fight/", "requests/", "journal/", "events/?after=0"]
        return [*(self.at + each for each in lists), *(f"characters/{each}/" for each in self.characters)]


def answers(person, paths):
    responses = {path: person.get(path) for path in paths}
    return {path: response.json() if response.is_success else None for path, response in responses.items()}


def endtimes(people):
    table = Evening(people, "endtimes", "The Drowned Link")
    kim, ana, dev, act, run, ids = table.kim, table.ana, table.dev, table.act, table.run, table.ids
    hero = table.make(
        ana,
        "hero",
        "Father Michael",
        characteristics={"dex": 14, "pow": 12},
        sanity={"current": 60, "order": 2, "disorder": 6},
        skills=[{"name": "Handgun", "value": 60}, {"name": "Spot Hidden", "value": 55}],
        weapons=[{"name": "9mm automatic"}],
        spells=[{"name": "Ward", "mp": "4"}],
        private_notes="Owes the mob",
    )
    hunter = table.make(
        dev,
        "hunter",
        "Candide Rotor",
        characteristics={"dex": 13},
        sanity={"current": 50},
        skills=[{"name": "Rifle", "value": 50}],
        weapons=[{"name": ".30-06 bolt rifle"}],
    )
    patient = table.make(dev, "patient", "Zoë Marsh", characteristics={"dex": 8}, sanity={"current": 40})
    npc = {"kind": "npc", "shown": True}
    thug = table.make(kim, "thug", "Thug", **npc, characteristics={"dex": 12}, extra_hp=20, keeper_notes="A ghoul")
    wrestler = table.make(kim, "wrestler", "Wrestler", **npc, characteristics={"dex": 11})
    table.make(kim, "villain", "Nyarlathotep", kind="npc")
    ana.put(f"characters/{hero}/portrait/", files=picture("navy")).raise_for_status()
    table.begin()

    ids["entry"] = entry = run("write-entry", title="The harbour", text="Fog.")["result"]["entry"]
    for text in "Fog, and bells.", "Fog, and **bells** under the water.", "Fog, and **bells** under the water. Ïä!":
        run("edit-entry", entry=entry, text=text)
    kim.post(f"journal/{entry}/pictures/", files=picture("teal")).raise_for_status()
    run("share-entry", entry=entry, audience="all")
    run("save-horror", name="Deep One", cost="0/1D6")

    ids["old_check"] = act(kim, hunter, "san-check", loss="1/1D6", dice=[90, 3])
    post(kim, f"events/{act(ana, hero, 'skill-check', skill='Spot Hidden', dice=[80])}/overrule/", outcome="success")
    act(kim, hero, "skill-check", skill="Listen", dice=[99], secret=True)
    group = run("group-san-check", characters=[hero, patient], loss="1/2", dice=[90, 90])["id"]
    post(kim, f"events/{group}/overrule/", character=hero, passed=True)
    post(kim, f"events/{act(kim, hunter, 'wound', damage='2')}/undo/")
    undone = post(kim, f"events/{act(kim, hero, 'wound', damage='1')}/undo/")["id"]
    post(kim, f"events/{undone}/undo/")
    act(kim, patient, "deep-therapy", chance=50, dice=[100, 1, 1, 3])
    act(kim, patient, "set-disorder", condition="indefinite", length=3, unit="months")
    run("advance-clock", minutes=90)
    act(ana, hero, "cast-spell", spell="Ward")

    run("start-fight", characters=[hero, hunter, patient, thug, wrestler])
    act(ana, hero, "ready-weapon", weapon="9mm automatic")
    act(dev, hunter, "attack", weapon=".30-06 bolt rifle", target=thug, dice=[40, 1, 2])
    run("next-turn")
    act(kim, wrestler, "attack", weapon="Grapple", target=hunter, defence="none", dice=[20])
    run("next-turn", whole_round=True)
    act(ana, hero, "attack", weapon="9mm automatic", target=thug, dice=[50, 4])
    act(kim, thug, "attack", weapon="Fist", target=patient, dice=[40, 3])
    act(kim, hunter, "skill-check", skill="Listen", ask=True, label="What was that?")
    return table


def storyteller(people):
    table = Evening(people, "storyteller", "Ashes")
    kim, ana, dev, act, run, ids = table.kim, table.ana, table.dev, table.act, table.run, table.ids
    hero = table.make(ana, "hero", "Mara", attributes={"wits": 3}, abilities=[{"name": "Alertness", "dots": 2}])
    friend = table.make(dev, "friend", "Tomas")
    villain = table.make(kim, "villain", "The Prince", kind="npc", attributes={"strength": 5})
    table.begin()

    loss = act(kim, hero, "sanity-loss", loss=5)
    act(kim, hero, "rationalize", event=loss, explanation="Just a man on drugs", difficulty=6, rest="roll", dice=[7])
    act(kim, friend, "take-damage", pool=2, kind="lethal", dice=[7, 2])
    roll = act(ana, hero, "pool-roll", attribute="Wits", ability="Alertness", dice=[2, 3, 4, 5, 2])
    ids["old_check"] = post(kim, f"events/{roll}/overrule/", successes=2)["id"]
    run("end-session")
    run("start-session")
    run("start-fight", characters=[hero, friend, villain], dice=[4, 8, 10])
    run("next-turn", whole_round=True)
    run("next-turn")
    loss = act(kim, friend, "sanity-loss", loss=6)
    act(dev, friend, "rationalize", event=loss, explanation="A trick of the light")
    act(kim, hero, "pool-roll", attribute="Wits", ask=True)
    return table


def record(site, keep):
    people = {name: site.account(name) for name in ("kim", "ana", "dev")}
    known = {"tokens": {name: each.headers["Authorization"].split()[1] for name, each in people.items()}}
    for play in endtimes, storyteller:
        table = play(people)
        seen = {name: answers(person, table.paths()) for name, person in people.items()}
        known[play.__name__] = {"ids": table.ids, "start": table.start, "answers": seen}
        keep(f"{play.__name__}-campaign.json", table.kim.get(f"{table.at}export/").content)
        keep(f"{play.__name__}-hero.json", table.kim.get(f"characters/{table.ids['hero']}/export/").content)
    keep("answers.json", json.dumps(known, indent=1).encode())
    site.run("backup", site.folder / "backup").check_returncode()
    keep("backup.sqlite3", (site.folder / "backup").read_bytes())


def main(kept):
    def keep(name, content):
        (kept / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    kept.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-c", "from endtimes.cli import main; main()"]
        with Site(folder, program=program, PYTHONPATH=str(Path.cwd())) as site:
            record(site, keep)
        for file in *site.data.glob("endtimes.sqlite3*"), site.data / "secret-key":
            keep(file.name, file.read_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
