"""A table with a different secret word in every hiding place. `other` may know none of them."""

import re

from campaigns.models import JournalEntry
from tests.campaigns.journal.hiding_places import AT_THE_START, HIDING_PLACES, TO_THE_END
from tests.campaigns.journal.vault.vaults import BLOCK, PDF, bring, picture
from tests.campaigns.rulebook.books import change

PREFIX = "qzqzq"  # one search for it would find them all
SECRET = re.compile(rf"{PREFIX}\d+x|2077-07-07|7 Jul\w* 2077", re.I)
DUE = "2077-07-07"


class Planting:
    def __init__(self, table):
        self.table, self.places = table, {DUE: "when an entry is due"}
        self.told_to_the_player = set()

    def secret(self, place, *, players_own=False):
        self.places[word := f"{PREFIX}{len(self.places)}x"] = place
        if players_own:
            self.told_to_the_player.add(word)
        return word

    def passages(self, where, start=0, end=0, **whose):
        """A text with every kind of secret passage."""
        kinds = [AT_THE_START[start], *HIDING_PLACES, TO_THE_END[end]]
        return "\n\nOpen.\n\n".join(
            kind.replace("XYZZY", self.secret(f"{kind!r} in {where}", **whose)) for kind in kinds
        )

    def write(self, title, audience=None, **fields):
        entry = self.table.run("write-entry", title=title, **fields)["result"]["entry"]
        if audience:
            self.table.run("share-entry", entry=entry, audience=audience)
        return entry

    def filing(self, whose):
        return {
            "folder": self.secret(f"the folder of {whose}"),
            "tags": [self.secret(f"a tag of {whose}")],
            "aliases": [self.secret(f"an alias of {whose}")],
        }

    def everything(self):
        self.entries()
        self.vault()
        self.characters()
        self.rulebook()
        self.sessions()
        self.play()
        return self

    def entries(self):
        table, secret = self.table, self.secret
        self.hidden_name, filing = secret("a hidden NPC's name"), self.filing("a shared entry")
        table.keeper.edit(table.villain, name=self.hidden_name)
        title, alias = secret("an unshared entry's title"), filing["aliases"][0]
        self.unshared = self.write(
            title,
            text=f"{secret('an unshared entry')} [[The mill]] [[Father Michael]] [[{self.hidden_name}]] [[A key]]",
            kind="place",
            due=f"{DUE} 07:07",
            **self.filing("an unshared entry"),
        )
        self.mill = self.write("The mill", "all", text=secret("an earlier version"), kind="place", **filing)
        table.run("edit-entry", entry=self.mill, text=self.passages("an entry"), due=f"{DUE} 07:07")
        self.links = (
            f"[[{self.hidden_name}|a woman]] [[{title}|a place]] [[{alias}|the ruin]] [a way]({title}.md) "
            f"[[{filing['folder']}/The mill#{secret('the heading in a link')}|below]] [[{secret('a dead link')}|gone]] "
            f"![[{title}|within]] [a door][r]\n\n[r]: {title}.md"
        )
        self.write("The letter", "all", text=self.links, kind="handout")
        self.clue = self.write(secret("a clue's earlier title"), kind="clue", text=f"Rusty. %% [[{title}]] %%")
        table.run("edit-entry", entry=self.clue, title="A key")
        table.run("share-entry", entry=self.clue, audience="all")
        table.run("add-note", entry=self.clue, text=f"Odd. %% {secret('a passage in a note')} %% [[{title}|there]]")
        note = table.run("add-note", entry=self.clue, text=f"%% {secret('an earlier note')} %%")["result"]["note"]
        table.run("remove-note", entry=self.clue, note=note)
        self.write(secret("an unfound clue"), kind="clue", text="[[The mill]] [[Father Michael]]")
        kept = self.write(secret("a clue that was kept", players_own=True), kind="clue", text="[[The mill]]")
        table.run("share-entry", entry=kept, audience="chosen", readers=["ana"])
        table.does(table.player, "add-note", entry=kept, text=secret("a note on a kept clue", players_own=True))
        table.does(table.player, "write-entry", title=secret("a diary", players_own=True), text="[[The mill]]")
        mistake = self.write(secret("an entry that was shared by mistake"))
        table.keeper.undo(table.run("share-entry", entry=mistake, audience="all"))
        table.run("delete-entry", entry=self.write(secret("a deleted entry"), text="[[The mill]]"))

    def vault(self):
        secret = self.secret
        folder, shown, hidden = (
            secret("a vault's folder"),
            secret("a picture's name"),
            secret("a secret picture's name"),
        )
        pdf, sound = secret("a PDF's name"), secret("the name of a file that was skipped")
        files = {
            f"{folder}/The well.md": f"---\ntags: [{secret('a tag in a file')}]\nwho: {secret('a property')}\n---\n"
            f"Deep. ![[{shown}.png|300]] [[{pdf}.pdf|a deed]] [a cry]({sound}.mp3)\n\n> [!gm]\n> ![[{hidden}.png]]",
            f"{folder}/{shown}.png": picture("red"),
            f"{folder}/{hidden}.png": picture("blue"),
            f"{folder}/{pdf}.pdf": PDF + secret("a PDF").encode(),
            f"{folder}/{secret('a loose picture')}.png": picture("green"),
            f"{folder}/{secret('an imported NPC')}.md": f"{secret('the prose by a stat block')}\n\n{BLOCK}",
        }
        self.well = next(
            each["id"] for each in bring(self.table, files, f"{folder}/")["entries"] if each["title"] == "The well"
        )
        self.table.run("share-entry", entry=self.well, audience="all")
        self.open_pictures = JournalEntry.objects.get(pk=self.well).pictures[:1]

    def characters(self):
        table, secret = self.table, self.secret
        self.npc = table.make(table.keeper, secret("an NPC's name before it was shown"), kind="npc")
        table.keeper.edit(
            self.npc,
            name="The miller",
            description=self.passages("an NPC's description", end=1).replace("Open.", self.links, 1),
            wants=secret("what an NPC wants"),
            keeper_notes=f"{secret('keeper notes')} [[The mill]]",
            private_notes=secret("an NPC's private notes"),
            occupation=secret("an NPC's occupation"),
            tags=[secret("an NPC's tag")],
        )
        table.keeper.edit(self.npc, shown=True)
        table.keeper.edit(table.friend, keeper_notes=f"{secret('keeper notes on her own sheet')} [[The mill]]")
        table.keeper.edit(
            table.hero,
            shared=True,
            description=self.passages("a shared sheet's description", start=1, end=2, players_own=True),
            private_notes=f"{secret('private notes', players_own=True)} [[The mill]]",
        )

    def rulebook(self):
        table, secret = self.table, self.secret
        omens = {"name": secret("a random table"), "rows": [secret("a table's row")] * 2}
        change(table, tables=[omens], rolls=[{"name": secret("a saved roll"), "formula": "2D6"}])
        table.run("roll-table", table=omens["name"], secret=True)
        if table.ruleset != "endtimes":
            return
        spell = secret("an unmet spell")
        tomes = [
            {"name": secret("an unmet tome"), "notes": secret("an unmet tome's notes")},
            {"name": "Wet Hymns", "spells": [spell]},
        ]
        change(table, spells=[{"name": spell, "notes": secret("an unmet spell's notes")}], tomes=tomes)
        table.keeper.act(table.friend, "hand-tome", tome="Wet Hymns")
        notes = "Chant. %% " + secret("a passage in a spell's notes", players_own=True) + " %%"
        table.keeper.edit(table.hero, spells=[{"name": "Ward", "notes": notes}])

    def sessions(self):
        table = self.table
        table.run("start-session")
        table.run("end-session")
        table.run("edit-session", session=1, title="Low tide", previously=self.secret("an earlier Previously"))
        table.run("edit-session", session=1, previously=self.passages("Previously", start=2, end=3))
        table.run("start-session")
        table.run("edit-session", session=2, previously=self.links)

    def play(self):
        table, secret = self.table, self.secret
        table.run("set-scene", entry=self.unshared)
        quotation = f"Black water, [[{self.hidden_name}|she]] says. %% {self.hidden_name} %%"
        table.run("show-players", quotation=quotation)
        table.run("show-players", quotation=secret("what one was shown", players_own=True), readers=["ana"])
        table.keeper.undo(table.run("show-players", quotation=secret("what was shown and undone"), readers=["ana"]))
        table.run("pass-note", to="ana", text=secret("a note to a player", players_own=True))
        table.does(table.player, "pass-note", text=secret("a note to the keeper", players_own=True))
        if table.ruleset == "endtimes":
            own = {key: secret(f"an affliction's {key}", players_own=True) for key in ("name", "cause", "trigger")}
            table.keeper.edit(table.hero, afflictions=[own | {"trait": "imbalance"}])
            table.run("save-horror", name=secret("a saved horror"), cost="1/1D6")
            cause = secret("the keeper's name for a horror")
            table.run("group-san-check", characters=[table.hero, table.friend], loss="20/20", cause=cause)
            table.keeper.act(table.hero, "set-disorder", condition="indefinite", length=3, unit="months")
            table.keeper.act(table.hero, "set-bout", words=secret("a bout", players_own=True))
            table.keeper.act(table.villain, "skill-check", skill="Sneak")
        else:
            cause = secret("the keeper's name for a horror")
            table.run("group-sanity-loss", characters=[table.hero, table.friend], loss=7, cause=cause)
        clock = table.keeper.get(f"campaigns/{table.id}/")["clock"]
        self.write(secret("what fell due"), due=f"{int(clock[:4]) + 1}-01-01 00:00")
        table.run("advance-clock", minutes=2 * 366 * 24 * 60)
        table.run("start-fight", characters=[table.hero, table.friend, table.villain])
        table.run("end-session")
