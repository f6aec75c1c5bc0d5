"""Things, tomes, cures, dots and the journal, corrected at random. What is left follows from the events in force."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from campaigns.models import Campaign, Event, JournalEntry, Seat
from tests.campaigns.careless import Careless, played
from tests.campaigns.journal.vault import vaults
from tests.campaigns.rulebook.books import book, change, tries
from tests.cast import row

MYTHOS, MONTHS_TO_GO, DOTS, EXPERIENCE = 3, 3, 4, 12
some = st.sampled_from


class Counting(Careless):
    def __init__(self, table):
        super().__init__(table)
        self.noted = {}  # by an event's number: what kind of thing it did, and its amount or value

    @initialize(seed=st.integers(0, 1000))
    def sit_down(self, seed):
        self.seed_the_dice(seed)

    def act(self, character, slug, **data):
        return self.send(self.keeper, f"characters/{character}/actions/{slug}/", **data)

    def note(self, event, kind, value=1):
        if event:
            self.noted[event["seq"]] = kind, value

    def in_force(self, kind):
        seqs = Event.objects.filter(seq__in=self.noted, undone=False).order_by("seq").values_list("seq", flat=True)
        return [self.noted[seq][1] for seq in seqs if self.noted[seq][0] == kind]

    def stored(self, character):
        return Seat.objects.get(pk=character).sheet


class CarelessInvestigators(Counting):
    @property
    def tome(self):
        return book(self.table)["tomes"][-1]["name"]

    @rule(first=st.booleans(), way=some(["to", "to", "stash", "take"]), what=some([20, 30, "Rope", "tome"]))
    def hand_over(self, first, way, what):
        one, other = (self.table.hero, self.table.friend)[:: 1 if first else -1]
        thing = {"money": what} if isinstance(what, int) else {"item": self.tome if what == "tome" else what}
        where = {"to": {"to": other}, "stash": {"stash": True}, "take": {}}[way]
        self.act(one, "take" if way == "take" else "give", **where, **thing)

    @rule()
    def find_a_copy(self):
        self.note(self.act(self.table.hero, "hand-tome", tome=self.tome), "copy")

    @rule(name=some(["Hours", "Days"]))
    def rename_the_tome(self, name):
        assert tries(self.table, tomes=[{"id": "hours", "name": name}]).status_code == 200

    @rule(weeks=st.integers(0, 3))
    def study(self, weeks):
        if weeks:
            self.run("downtime", weeks=weeks, care=[{"character": self.table.friend, "tome": self.tome}])
        else:
            self.act(self.table.friend, "study", tome=self.tome)
        self.act(self.table.friend, "cast-spell", spell="Tide")

    @rule()
    def treat_for_a_month(self):
        plan = {"character": self.table.hero, "therapy": "affliction", "skill": 90}
        self.note(self.run("downtime", weeks=5, care=[plan], dice=[20]), "month")

    @invariant()
    def nothing_is_made_or_lost(self):
        holders = [*map(self.stored, (self.table.hero, self.table.friend)), Campaign.objects.get().stashed]
        things = sorted(thing.name for each in holders for thing in each.gear.values() for _ in range(thing.quantity))
        assert things == [self.tome] * (1 + len(self.in_force("copy"))) + ["Rope"] * 2
        assert all(thing.quantity for each in holders for thing in each.gear.values())
        assert sum(each.money for each in holders) == 50

    @invariant()
    def a_tome_gives_its_mythos_once(self):
        reader = self.stored(self.table.friend)
        mythos = row(self.keeper.sheet(self.table.friend), "Cthulhu Mythos")["value"]
        assert mythos == MYTHOS * len(reader.tomes_read) or reader.sanity.knows_mythos  # a disorder teaches more
        assert all(0 < weeks < 4 for weeks in reader.weeks_studied.values())

    @invariant()
    def twelve_months_cure(self):
        to_go = MONTHS_TO_GO - len(self.in_force("month"))
        treated = [each.months_treated for each in self.stored(self.table.hero).afflictions.values()]
        assert treated == ([12 - to_go] if to_go > 0 else [])


class CarelessJournal(Counting):
    @rule(reader=some(["ana", "dev"]))
    def give_the_clue(self, reader):
        self.note(self.run("share-entry", entry=self.table.clue, audience="chosen", readers=[reader]), "clue", reader)

    @rule(text=some(["Odd", "Odder"]))
    def add_a_note(self, text):
        self.note(self.run("add-note", entry=self.table.clue, text=text), "note", text)

    @rule(title=some(["Ticket", "Stub", "Receipt"]))
    def rename_the_clue(self, title):
        if title != JournalEntry.objects.get(pk=self.table.clue).title:
            self.note(self.run("edit-entry", entry=self.table.clue, title=title), "title", title)

    @rule()
    def pin_or_clear(self):
        entry = None if Campaign.objects.get().pinned_id else self.table.clue
        self.note(self.run("set-scene", entry=entry), "scene", entry)

    @rule(minutes=some([30, 120]))
    def move_the_clock(self, minutes):
        if (jump := self.run("advance-clock", minutes=minutes)) and "stopped" in jump["result"]:
            self.run("go-on", event=jump["id"])

    @rule(text=some(["Wet.", "Dry. [[Ticket]]", "%%Ghouls%%"]))
    def bring_the_vault(self, text):
        vaults.bring(self.table, {"Places/Pier.md": text})

    @invariant()
    def the_journal_has_what_is_in_force(self):
        clue = JournalEntry.objects.get(pk=self.table.clue)
        assert sorted(note["text"] for note in clue.notes.values()) == sorted(self.in_force("note"))
        assert clue.title == ["Ticket", *self.in_force("title")][-1]
        assert Campaign.objects.get().pinned_id == [None, *self.in_force("scene")][-1]
        assert JournalEntry.objects.filter(title="Pier", deleted=False).count() <= 1
        for person in self.table.player, self.table.other:
            reads = person.send("get", f"journal/{clue.pk}/").status_code == 200
            assert not reads or person.user.username in self.in_force("clue")


class CarelessMortals(Counting):
    @rule(name=some(["Snakes", "Snakes", "Dark"]), how=some(["botch", "botch", "therapy", "place"]))
    def derangement(self, name, how):
        hero = self.table.hero
        if how == "botch":
            self.note(self.act(hero, "resist-derangement", derangement=name, dice=[1] * 10), "dot")
        elif how == "therapy":
            self.note(self.act(hero, "treat-derangement", derangement=name, pool=1, dice=[10]), "dot", -1)
        else:
            self.act(hero, "place-dot", derangement=name)

    @rule(loss=some([1, 4, 7, None]), named=some([{}, {"derangement": "Snakes"}]))
    def suffer(self, loss, named):
        hero = self.table.hero
        self.act(hero, "sanity-loss", loss=loss, **named) if loss else self.act(hero, "lose-humanity", **named)

    @rule(trait=some(["Alertness", "Humanity", None]))
    def grow(self, trait):
        before = self.stored(self.table.hero).experience
        if trait:
            event = self.act(self.table.hero, "spend-experience", trait=trait)
        else:
            event = self.run("start-session") and self.run("end-session", experience=5)
        self.note(event, "experience", self.stored(self.table.hero).experience - before)

    @invariant()
    def no_dot_and_no_experience_is_lost(self):
        sheet = self.stored(self.table.hero)
        dots = sum(each.dots for each in sheet.derangements.values()) + len(sheet.dot_sanity.owed)
        assert dots == DOTS + sum(self.in_force("dot")) + 10 - sheet.dot_sanity.permanent  # one for each P.S. (W1, W8)
        assert sheet.experience == EXPERIENCE + sum(self.in_force("experience"))
        assert sheet.dot_sanity.humanity or not sheet.dot_sanity.permanent


@pytest.mark.slow
def test_careless_investigators(table):
    tome = {"name": "Hours", "weeks": 4, "loss": "1/1D4", "mythos": MYTHOS, "spells": ["Tide"]}
    change(table, spells=[{"name": "Tide", "mp": "2", "pow": "1"}], tomes=[tome])
    tides = {"name": "Tides", "biological": True, "months_treated": 12 - MONTHS_TO_GO}
    table.keeper.edit(table.hero, money=50, gear=[{"name": "Rope", "quantity": 2}], afflictions=[tides])
    table.keeper.act(table.friend, "hand-tome", tome="Hours")
    assert played(CarelessInvestigators, table, examples=5) >= 5


@pytest.mark.slow
def test_a_careless_journal(table):
    due = table.keeper.get(f"campaigns/{table.id}/")["clock"][:10] + " 23:00"
    table.clue = table.run("write-entry", title="Ticket", kind="clue", due=due)["result"]["entry"]
    assert played(CarelessJournal, table, examples=4) >= 4


@pytest.mark.slow
def test_careless_mortals(chronicle):
    will = {"permanent": 10, "temporary": 10}
    mind = {"humanity": 2, "willpower": will, "derangements": [{"name": "Snakes", "dots": DOTS}]}
    chronicle.keeper.edit(chronicle.hero, experience=EXPERIENCE, dot_sanity=mind)
    assert played(CarelessMortals, chronicle, examples=5) >= 5
