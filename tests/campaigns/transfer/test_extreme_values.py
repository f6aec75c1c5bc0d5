"""Whatever a site can hold, its export imports. Every input is drawn from the edges of what its field takes."""

import os
from itertools import permutations
from random import Random

import pytest
from rest_framework import serializers

from campaigns.actions import ROUTED
from campaigns.actions.fields import CharacterField, CharactersField, EventField
from campaigns.engine import perform
from campaigns.engine.action import COMMON_INPUTS
from campaigns.models import Campaign, Event, JournalEntry, Seat
from sheets.fields import CostField, FormulaField, Notation
from sheets.percentile.serializers import PercentileSerializer
from sheets.serializers import SheetSerializer
from sheets.storyteller.serializers import MortalSerializer
from tests.campaigns.exports import assert_survives_export, download, exported
from tests.cast import Chronicle, Table
from tests.endtimes.data import refused
from tests.remote import campaign_with
from tests.routes import taken_back

SEEDS = int(os.getenv("SEEDS", "2"))  # ask for hundreds after changing a limit
# Few, so that an action often names a row that an edit has made. Most grow or change as they are tidied.
NAMES = ["Climb", "Dr. No/Yes", "Art:" + "x" * 96, "Reputation:" + "y" * 89, "ﷺ" * 100, "🐙" * 100, "...", "Fist"]
FORMULAS = ["1", "1D6", "9999", "-9999", "100D1000×999", "+".join(["d%"] * 20), "+".join(["d%"] * 10)]
COSTS = ["0/1", "1D10/1D100", "9999/9999", "/".join(["+".join(["d%"] * 10)] * 2)]
LEFT_OUT = {"delete-campaign", "remove-member", "set-role"}  # afterwards nobody might be there to export it


class Careless:
    def __init__(self, table, seed):
        self.table, self.draw = table, Random(seed)
        self.world = Campaign.objects.get().world

    def one_of(self, rows):
        return self.draw.choice([*rows.order_by("-pk").values_list("pk", flat=True)[:6]] or [1])

    def filled(self, fields, share):
        wanted = [
            key for key, field in fields.items() if not field.read_only and key not in (*COMMON_INPUTS, "id", "remove")
        ]
        keys = [key for key in wanted if fields[key].required or key == "name" or self.draw.random() < share]
        return {key: self.value(key, fields[key]) for key in keys}

    def value(self, key, field):
        pick = self.draw.choice
        match field:
            case CharactersField():
                return list({self.one_of(Seat.objects) for _ in range(2)})
            case CharacterField():
                return self.one_of(Seat.objects)
            case EventField():
                return self.one_of(Event.objects)
            case _ if key == "entry":
                return self.one_of(JournalEntry.objects)
            case serializers.Serializer():
                return self.filled(field.fields, 0.25)
            case serializers.ListSerializer() | serializers.ListField():
                return [self.value(key, field.child)]
            case CostField():
                return pick(COSTS)
            case FormulaField():
                return pick(FORMULAS)
            case Notation():
                return pick(COSTS if key == "san_loss" else FORMULAS)
            case serializers.ChoiceField():
                return pick(list(field.choices))
            case serializers.BooleanField():
                return pick([True, False])
            case serializers.IntegerField():
                return pick([field.min_value, field.max_value, field.max_value, 1])
            case serializers.CharField():
                return pick([name[: field.max_length] for name in NAMES] + ["é" * (field.max_length or 1)])

    def edit(self):
        foreign = (PercentileSerializer if self.world.ruleset.key == "storyteller" else MortalSerializer).declared()
        fields = {key: field for key, field in SheetSerializer().fields.items() if key not in foreign}
        key = self.draw.choice([key for key, field in fields.items() if not field.read_only])
        return "patch", f"characters/{self.one_of(Seat.objects)}/", {key: self.value(key, fields[key])}

    def hand_over(self):
        seat = {"player": self.draw.choice(["ana", "dev", None]), "tags": NAMES[:2], "name": self.draw.choice(NAMES)}
        return "patch", f"characters/{self.one_of(Seat.objects)}/", seat

    def act(self):
        actions = [each for each in ROUTED.values() if each.played_in(self.world) and each.slug not in LEFT_OUT]
        action = self.draw.choice(actions)
        on = f"characters/{self.one_of(Seat.objects)}" if action.on_character else f"campaigns/{self.table.id}"
        manner = self.draw.choice([{}, {}, {}, {"secret": True}, {"ask": True}]) if action.rolls else {}
        return "post", f"{on}/actions/{action.slug}/", self.filled(action.inputs().fields, 0.15) | manner

    def take_back(self):
        events = Event.objects.exclude(action="join")  # the players are to export it too
        event = self.draw.choice([self.one_of(events), self.draw.choice(events.order_by("pk")).pk])
        return "post", f"events/{event}/undo/", self.draw.choice([{}, {"with_later": True}, {"keep_later": True}])

    def overrule(self):
        ruling = self.draw.choice([{"outcome": "fumble"}, {"passed": True}, {"lost": 99}, {"successes": 99}])
        how = self.draw.choice([{}, {"keep_later": True}])
        return "post", f"events/{self.one_of(Event.objects)}/overrule/", ruling | how

    def play(self, steps):
        moves = {self.edit: 12, self.act: 24, self.take_back: 4, self.overrule: 2, self.hand_over: 1}
        for move in self.draw.choices(list(moves), list(moves.values()), k=steps):
            answer = self.table.keeper.send(*move())
            assert answer.status_code < 500, answer.content


def assert_all_of_it_imports(table):
    assert_survives_export(table)
    for person in table.player, table.other:
        table.outsider.ok("post", "campaigns/import/", exported(table, person))
    elsewhere = table.outsider.start_campaign(name="Elsewhere", ruleset=table.ruleset)
    for sheet in table.keeper.get(f"characters/?campaign={table.id}")["results"][:6]:
        text = download(table.keeper, f"characters/{sheet['id']}/export/").decode()
        table.outsider.ok("post", f"campaigns/{elsewhere}/imports/", {"text": text})


@pytest.mark.postgres
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", [Table, Chronicle])
def test_after_any_play(db, monkeypatch, kind, seed):
    monkeypatch.setattr(perform, "CHANCE", Random(seed))
    table = kind()
    if kind is Table and seed % 2:
        table.configure(dot_sanity=True)
    Careless(table, seed).play(300)
    assert table.seq > 80, "Too much was refused for this to test anything"
    assert_all_of_it_imports(table)


def figures(field, wrap=lambda value: value):
    """Each whole number of a sheet, with a function that makes the edit that sets it."""
    match field:
        case _ if field.read_only:
            return
        case serializers.IntegerField():
            yield field, wrap
        case serializers.Serializer():
            for key, inner in field.fields.items():
                yield from figures(inner, lambda value, key=key: wrap({key: value}))
        case serializers.ListSerializer():
            yield from figures(field.child, lambda row: wrap([{"name": "Thing"} | row]))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Table, Chronicle])
def test_after_an_undo_has_carried_any_figure_past_either_end(db, kind):
    table, undone = kind(), 0
    for field, patch in figures(SheetSerializer()):
        for end, other in permutations([field.min_value, field.max_value]):
            with taken_back():
                sent = (table.keeper.send("patch", f"characters/{table.hero}/", patch(n)) for n in (end, other, end))
                if all(each.status_code == 200 for each in sent):
                    middle = table.events(table.keeper, table.seq - 2)[0]
                    undone += table.keeper.undo(middle, keep_later=True).status_code == 201
                    text = download(table.keeper, f"characters/{table.hero}/export/").decode()
                    table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text, "preview": True})
    assert undone > 20


def gear(prefix, count, **fields):
    return [{"name": f"{prefix} {number}", **fields} for number in range(count)]


def test_a_cost_that_grows_as_it_is_tidied_imports_and_can_be_rolled(table):
    table.run("save-horror", name="Azathoth", cost=COSTS[-1])
    [horror] = table.keeper.get(f"campaigns/{table.id}/")["horrors"]
    assert (len(COSTS[-1]), len(horror["cost"])) == (59, 119)
    table.run("group-san-check", characters=[table.hero], loss=horror["cost"])
    assert_all_of_it_imports(table)


def test_a_sheet_that_an_undo_has_overfilled_imports_and_can_be_edited(table):
    table.keeper.edit(table.hero, gear=gear("Rope", 300))
    table.keeper.edit(table.hero, gear=gear("Rope", 2, remove=True))
    removal = table.last
    table.keeper.edit(table.hero, gear=gear("Lamp", 2))
    table.keeper.undo(removal)
    assert_all_of_it_imports(table)
    assert len(table.keeper.edit(table.hero, gear=table.keeper.sheet(table.hero)["gear"])["gear"]) == 302
    assert len(table.keeper.edit(table.hero, gear=gear("Lamp", 1, remove=True))["gear"]) == 301
    assert "at most 300" in table.keeper.send("patch", f"characters/{table.hero}/", {"gear": gear("Map", 1)}).text


@pytest.mark.slow
def test_undoing_stops_where_importing_would(table):
    removals = []
    for prefix in "ABCDE":
        table.keeper.edit(table.hero, gear=gear(prefix, 300))
        table.keeper.edit(table.hero, gear=gear(prefix, 300, remove=True))
        removals.append(table.last)
    assert [table.keeper.undo(each).status_code for each in removals] == [201, 201, 201, 201, 400]
    assert_survives_export(table)


def test_a_list_of_horrors_that_an_undo_has_overfilled_imports(table):
    horrors = {f"h{n}": {"name": f"H{n}", "cost": "0/1", "mythos": False, "told": ""} for n in range(200)}
    Campaign.objects.update(horrors=horrors)
    forgotten = table.run("forget-horror", name="H0")
    table.run("save-horror", name="One more", cost="0/1")
    assert table.keeper.undo(forgotten).status_code == 201
    assert_survives_export(table)


def test_what_play_adds_past_the_limit_of_an_edit_imports(chronicle):
    chronicle.keeper.edit(chronicle.hero, dot_sanity={"dots_owed": 50})
    chronicle.keeper.act(chronicle.hero, "extended-roll", pool=2, task="Dr. No's lock", needed=9, dice=[7, 8])
    chronicle.keeper.act(chronicle.hero, "sanity-loss", loss=0)
    assert chronicle.keeper.sheet(chronicle.hero)["dot_sanity"]["dots_owed"] == 51
    assert_all_of_it_imports(chronicle)


@pytest.mark.slow
def test_a_sheet_stops_growing_where_importing_would(table):
    def add_spells(prefix):
        spells = gear(prefix, 15, notes="x" * 50_000)
        return table.keeper.send("patch", f"characters/{table.hero}/", {"spells": spells})

    assert [add_spells(prefix).status_code for prefix in range(12)] == [200] * 11 + [400]
    text = download(table.keeper, f"characters/{table.hero}/export/").decode()
    table.keeper.ok("post", f"campaigns/{table.id}/imports/", {"text": text})
    assert_survives_export(table)


@pytest.mark.postgres
def test_an_undo_at_the_start_of_the_calendar_leaves_a_clock_that_imports(table):
    advanced = table.run("advance-clock", minutes=10**6)
    table.keeper.ok("patch", f"campaigns/{table.id}/", {"clock": "0001-01-02T00:00:00"})
    assert table.keeper.undo(advanced, keep_later=True).status_code in (201, 400, 409)
    assert_all_of_it_imports(table)


def test_a_command_imports_what_is_too_large_to_upload(site, tmp_path):
    keeper = site.account("kim")
    export = keeper.get(f"campaigns/{campaign_with(keeper)}/export/").content
    (tmp_path / "export").write_bytes(export)
    assert site.run("import", tmp_path / "export", "kim").stdout == "kim now keeps Live.\n"
    (tmp_path / "export").write_bytes(export[:-9])
    assert refused(site.run("import", tmp_path / "export", "kim"), "not a whole Endtimes export")
    assert [each["name"] for each in keeper.get("campaigns/").json()["results"]] == ["Live", "Live"]
