"""A table fights, goes mad, moves the clock and corrects itself at random. Some things hold whatever it does."""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    rule,
)

from campaigns.models import Event
from tests.campaigns.careless import Careless, pick, played

GUN, RIFLE = "9mm automatic", ".30-06 bolt rifle"
DEX = 21
MOST_ACTIONS = 3  # at 21, 11 and 1 (C1)
MOST_WITH_A_READY_GUN = 5  # three normal shots, and two further actions (C2)
ACTIONS = ("attack", "first-aid", "reload", "ready-weapon", "break-free")

who = st.integers(0, 2)


class CarelessTable(Careless):
    def __init__(self, table):
        super().__init__(table)
        self.cast = [(table.player, table.hero), (table.other, table.friend), (table.player, table.third)]
        self.acts = {}  # by an event's number: whose action it was, in which round of which fight, and with what
        self.fights = 0

    def fight(self):
        return self.keeper.get(f"campaigns/{self.table.id}/fight/")

    def act(self, index, slug, **data):
        """As its player, whom the rules bind."""
        person, character = self.cast[index]
        fight, sheet = self.fight(), self.keeper.sheet(character)
        hit = any(each["character"] == character and each["choices"] for each in self.table.waiting(self.keeper))
        if event := self.send(person, f"characters/{character}/actions/{slug}/", **data):
            assert sheet["health"] in ("well", "hurt") and not hit
            if any(each["character"] == character for each in fight["combatants"]):
                self.acts[event["seq"]] = ((character, self.fights, fight["round"]), data.get("weapon"))
            self.check_the_order(fight)

    def check_the_order(self, before):
        after = self.fight()
        if before["now"] and after["now"] and before["round"] == after["round"]:
            turn = next(
                each for each in after["turns"] if each["turn"] == before["now"]["turn"] or each is after["turns"][-1]
            )
            if turn["done"]:  # somebody has now acted in that phase
                assert after["now"]["phase"] >= before["now"]["phase"]

    @initialize(seed=st.integers(0, 1000), fighting=st.booleans())
    def sit_down(self, seed, fighting):
        self.seed_the_dice(seed)
        self.run("advance-clock", minutes=120)
        if fighting:
            self.start_a_fight(guns=seed % 2 == 0)

    @rule(guns=st.booleans())
    def start_a_fight(self, guns):
        self.fights += bool(self.run("start-fight", characters=[each for _, each in self.cast], guns_drawn=guns))

    @rule(index=who, weapons=st.lists(st.sampled_from([GUN, RIFLE, "Fist", "Grapple"]), min_size=1, max_size=4))
    def attack(self, index, weapons):
        for weapon in weapons:
            self.act(index, "attack", weapon=weapon, target=self.cast[index - 1][1])

    @rule(index=who, slug=st.sampled_from(ACTIONS[1:]))
    def do_something_else(self, index, slug):
        data = {"first-aid": {"patient": self.cast[index - 1][1]}, "break-free": {}}.get(slug, {"weapon": GUN})
        self.act(index, slug, **data)

    @rule(which=pick)
    def answer(self, which):
        for request in self.table.waiting(self.keeper)[:1]:
            person = next(person for person, character in self.cast if character == request["character"])
            ways = [way["answer"] for way in request["choices"]] or [{}]
            assert self.send(person, f"requests/{request['id']}/answer/", **ways[which % len(ways)])

    @rule(what=st.sampled_from(["turn", "turn", "round", "round", "fight"]))
    def move_on(self, what):
        before = self.fight()
        self.run("end-fight") if what == "fight" else self.run("next-turn", whole_round=what == "round")
        self.check_the_order(before)

    @rule(index=who, loss=st.sampled_from(["0/1D4", "1/1D10", "1D6/1D20"]), ask=st.booleans())
    def san_check(self, index, loss, ask):
        self.send(self.keeper, f"characters/{self.cast[index][1]}/actions/san-check/", loss=loss, mythos=True, ask=ask)

    @rule()
    def group_check(self):
        self.run("group-san-check", characters=[each for _, each in self.cast], loss="1/1D8", horror="Ghouls")

    @rule(index=who, vital=st.sampled_from(["hp", "mp", "san"]), by=st.integers(-14, 14))
    def adjust(self, index, vital, by):
        self.send(self.keeper, f"characters/{self.cast[index][1]}/actions/adjust/", vital=vital, by=by)

    @rule(minutes=st.sampled_from([10, 60, 50_000, None]))
    def move_the_clock(self, minutes):
        if minutes:
            self.run("advance-clock", minutes=minutes)
        else:
            self.keeper.send("patch", f"campaigns/{self.table.id}/", {"clock": "2047-03-14T21:00"})

    @invariant()
    def nobody_acts_more_often_than_the_rules_allow(self):
        in_force = Event.objects.filter(seq__in=self.acts, undone=False).values_list("seq", flat=True)
        acts = [self.acts[seq] for seq in in_force]
        for turn, count in Counter(turn for turn, _ in acts).items():
            assert count <= (MOST_WITH_A_READY_GUN if (turn, GUN) in acts else MOST_ACTIONS)

    @invariant()
    def the_figures_add_up(self):
        recap = self.keeper.get(f"campaigns/{self.table.id}/sessions/1/")
        totals = {each["id"]: each for each in recap["characters"]}
        for sheet in self.keeper.get(f"characters/?campaign={self.table.id}&kind=pc")["results"]:
            san, total = sheet["sanity"]["current"], totals.get(sheet["id"], {"lost": 0, "gained": 0})
            points = self.keeper.get(f"characters/{sheet['id']}/course/")["results"]
            assert points[-1]["value"] == san
            assert self.start["character", sheet["id"]]["sanity"]["current"] - total["lost"] + total["gained"] == san
            assert 0 <= san <= 99 and 0 <= sheet["mp"]["current"] <= sheet["mp"]["max"]
            assert sum(sheet["untreated_wounds"]) <= sheet["hp"]["max"] - sheet["hp"]["current"]
            assert all(0 <= weapon["loaded"] <= weapon["holds"] for weapon in sheet["weapons"])


@pytest.mark.slow
def test_a_careless_table(table):
    table.third = table.make(table.player, "Samantha")
    skills = [{"name": name, "value": 70} for name in ("Handgun", "Rifle", "Grapple", "First Aid", "Martial Arts")]
    for each in table.hero, table.friend, table.third:
        arms = [{"name": GUN}, {"name": RIFLE}]
        table.keeper.edit(each, weapons=arms, skills=skills, characteristics={"dex": DEX}, extra_hp=15)
    assert played(CarelessTable, table, examples=12) >= 12  # the machine asserts the rest, after each step
