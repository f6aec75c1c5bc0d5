"""A database, a backup and the exports of release 0.1.0 open whole, play on and undo. All of it over REST."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.released.kept import ANSWERS, kept, put_data_folder
from tests.remote import all_events

RULESETS = ["endtimes", "storyteller"]
# What an import gives anew, or leaves behind with the accounts.
OF_THE_OLD_SITE = {"id", "character", "campaign", "turn", "portrait", "pictures", "seq", "cites", "corrects", "event"}
OF_THE_OLD_SITE |= {"player", "former_player", "free", "private_notes", "changes"}


def differences(then, now, path="", but=()):
    """Keys may have been added since. A sentence may be reworded, but keeps its figures."""
    if path.endswith("/steps"):
        then, now = ([sorted(re.findall(r"\d+", step)) for step in steps] for steps in (then, now))
    if path.endswith("/changes"):  # how a fight is stored is its own affair
        then, now = ([each for each in changes if not each["path"].startswith("fight")] for changes in (then, now))
    if path.endswith("/turn") and then is None:  # players are now told what their own turns are called
        return []
    if isinstance(then, dict) and isinstance(now, dict):
        pairs = [(key, value, now.get(key, "(absent)")) for key, value in then.items() if key not in but]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = zip(range(len(then)), then, now, strict=True)
    else:
        return [] if then == now else [(path, then, now)]
    return [found for key, old, new in pairs for found in differences(old, new, f"{path}/{key}", but)]


def post(person, path, /, **data):
    response = person.post(path, json=data)
    assert response.status_code == 201, (path, response.text)
    return response.json()


class Table:
    """One of the two campaigns, as its keeper finds it."""

    def __init__(self, keeper, ids):
        self.keeper, self.ids, self.at = keeper, ids, f"campaigns/{ids['campaign']}/"

    def get(self, path=""):
        return self.keeper.get(self.at + path).raise_for_status().json()

    def sheet(self, who):
        return self.keeper.get(f"characters/{self.ids[who]}/").json()

    def act(self, who, slug, /, **inputs):
        return post(self.keeper, f"characters/{self.ids[who]}/actions/{slug}/", **inputs)

    def run(self, slug, /, **inputs):
        return post(self.keeper, f"{self.at}actions/{slug}/", **inputs)

    def answer(self, action, /, **inputs):
        [request] = [each for each in self.get("requests/")["results"] if each["action"] == action]
        return post(self.keeper, f"requests/{request['id']}/answer/", **inputs)

    def turns(self, who):
        turns = self.get("fight/")["turns"]
        return [
            (each["phase"], each["dex"]) for each in turns if each["character"] == self.ids[who] and not each["done"]
        ]

    def effects(self, who):
        return {each["kind"] for each in self.sheet(who)["effects"]}


def play_endtimes(table):
    assert table.answer("skill-check", dice=[25])["result"]["outcome"] == "success"
    table.answer("defend", defence="dodge", dice=[90])
    assert table.sheet("patient")["hp"]["current"] == 12 - 3

    # The pistol's first shot of three is spent. The rifle fired last round, and is due again in the next.
    assert table.turns("hero") == [(2, 14), (2, 4), (3, 7)]
    table.act("hero", "attack", weapon="9mm automatic", target=table.ids["thug"], dice=[50, 2])
    assert (table.turns("hero"), table.sheet("thug")["hp"]["current"]) == ([(2, 4), (3, 7)], 32 - 7 - 4 - 2)
    assert table.turns("hunter")[0] == (2, 13)
    table.run("next-turn", whole_round=True)
    assert (table.get("fight/")["round"], table.turns("hero")[0], table.turns("hunter")[0]) == (3, (1, 14), (1, 13))
    assert table.effects("hunter") == {"held"}
    table.act("hunter", "break-free", dice=[1])
    assert table.effects("hunter") == set()

    # A day refills MP. The bar is of three weeks, and the disorder of three months.
    table.run("end-fight")
    table.run("advance-clock", minutes=20 * 24 * 60)
    assert (table.sheet("hero")["mp"]["current"], table.effects("patient")) == (12, {"therapy_barred"})
    table.run("advance-clock", minutes=24 * 60)
    assert (table.effects("patient"), table.sheet("patient")["sanity"]["condition"]) == (set(), "indefinite")


def play_storyteller(table):
    assert table.answer("pool-roll", dice=[6, 7, 2])["result"]["successes"] == 2
    [plea] = table.get("requests/")["results"]
    table.act("friend", "rationalize", **plea["inputs"], difficulty=6, dice=[9, 9, 9, *[2] * 7])
    assert (table.sheet("friend")["dot_sanity"]["temporary"], table.get("requests/")["results"]) == (6 + 3, [])
    assert table.turns("villain") == []
    table.run("next-turn", whole_round=True)
    assert (table.get("fight/")["round"], table.turns("villain")) == (3, [(1, 12)])


PLAY = {"endtimes": play_endtimes, "storyteller": play_storyteller}


def overrule_an_old_roll(endtimes, storyteller):
    post(endtimes.keeper, f"events/{endtimes.ids['old_check']}/overrule/", passed=True, with_later=True)
    assert endtimes.sheet("hunter")["sanity"]["current"] == 50 - 1
    again = post(storyteller.keeper, f"events/{storyteller.ids['old_check']}/overrule/", successes=4, with_later=True)
    assert (again["result"]["successes"], [roll["value"] for roll in again["rolls"]]) == (4, [2, 3, 4, 5, 2])


def assert_opens_whole(site):
    for name, token in ANSWERS["tokens"].items():
        person = site.client(token)
        for ruleset in RULESETS:
            for path, then in ANSWERS[ruleset]["answers"][name].items():
                response = person.get(path)
                assert differences(then, response.json() if response.is_success else None, f"{name}: {path}") == []
    browser = site.signed_in("ana")
    for page in "/campaigns/1/", "/campaigns/2/", "/characters/1/", "/characters/7/", "/journal/1/":
        browser.get(page).raise_for_status()


def assert_has_its_pictures(table):
    [entry] = table.get("journal/")["results"]
    for address in *entry["pictures"], table.sheet("hero")["portrait"]:
        assert Image.open(BytesIO(table.keeper.get(address.removeprefix("/api/v1/")).content)).format == "WEBP"


def assert_undoes_to_the_start(table, ruleset):
    for event in reversed(all_events(table.keeper, table.ids["campaign"])[table.ids["start"] :]):
        if event["action"] != "undo" and not table.keeper.get(f"events/{event['id']}/").json()["undone"]:
            post(table.keeper, f"events/{event['id']}/undo/")
    for path, then in ANSWERS[ruleset]["start"].items():
        assert differences(then, table.keeper.get(path).json(), path, but={"seq"}) == []
    assert table.get("fight/")["round"] == 0
    assert table.get("requests/")["results"] == table.get("journal/")["results"] == []


def assert_is_searched(table):
    [entry] = table.get("journal/")["results"]
    assert table.get(f"search/?q={entry['title']}")["results"][0]["id"] == entry["id"]
    assert {"character", "event"} <= {
        hit["type"] for hit in table.get(f"search/?q={table.sheet('hero')['name']}")["results"]
    }


def tables_of(site):
    return {ruleset: Table(site.client(ANSWERS["tokens"]["kim"]), ANSWERS[ruleset]["ids"]) for ruleset in RULESETS}


def test_its_data_folder_opens_whole_and_every_event_undoes(new_site):
    with put_data_folder(new_site("sqlite")) as site:
        assert_opens_whole(site)
        for ruleset, table in tables_of(site).items():
            assert_undoes_to_the_start(table, ruleset)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_its_backup_opens_whole_plays_on_and_undoes(new_site, database, tmp_path):
    site = new_site(database)
    (tmp_path / "backup").write_bytes(kept("backup.sqlite3"))
    site.run("restore", tmp_path / "backup").check_returncode()
    with site:
        assert_opens_whole(site)
        tables = tables_of(site)
        assert_is_searched(tables["endtimes"])
        assert_has_its_pictures(tables["endtimes"])
        for ruleset, table in tables.items():
            PLAY[ruleset](table)
        overrule_an_old_roll(**tables)
        for ruleset, table in tables.items():
            assert_undoes_to_the_start(table, ruleset)


def imported(keeper, ruleset):
    """Its characters have new ids, so they are found by name."""
    file, old = kept(f"{ruleset}-campaign.json"), ANSWERS[ruleset]
    made = keeper.post("campaigns/import/", content=file, headers={"Content-Type": "application/json"})
    campaign = made.raise_for_status().json()["id"]
    by_name = {each["name"]: each["id"] for each in keeper.get(f"characters/?campaign={campaign}").json()["results"]}
    cast = {key: pk for key, pk in old["ids"].items() if key not in ("campaign", "start", "entry", "old_check")}
    names = {key: old["start"][f"characters/{pk}/"]["name"] for key, pk in cast.items()}
    table = Table(keeper, {"campaign": campaign} | {key: by_name[name] for key, name in names.items()})
    then = old["answers"]["kim"]
    for key, pk in cast.items():
        assert differences(then[f"characters/{pk}/"], table.sheet(key), key, but=OF_THE_OLD_SITE) == []
    for path in "", "fight/", "requests/", "journal/", "events/?after=0":
        before, now = then[f"campaigns/{old['ids']['campaign']}/{path}"], table.get(path)
        assert differences(before, now, path, but=OF_THE_OLD_SITE) == []
    return table


def test_its_exports_open_whole_and_play_on(site):
    keeper = site.account("kim")
    for ruleset in RULESETS:
        table, old = imported(keeper, ruleset), ANSWERS[ruleset]
        if ruleset == "endtimes":
            assert_has_its_pictures(table)
        PLAY[ruleset](table)

        [hero] = post(keeper, f"{table.at}imports/", text=kept(f"{ruleset}-hero.json").decode())["characters"]
        then = old["answers"]["kim"][f"characters/{old['ids']['hero']}/"]
        assert differences(then, hero, but=OF_THE_OLD_SITE) == []
