"""The three-way merge of one file: what it says now, what is here now, and what both were at the last import."""

from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from campaigns.journal.link_syntax import folded_path
from campaigns.journal.vault import notes, stamps
from campaigns.journal.vault.matching import Match
from campaigns.journal.vault.npc_notes import notes_of
from campaigns.journal.vault.stamps import Base, digest
from campaigns.journal.vault.uploads import File
from campaigns.models import ImportedFile, JournalEntry, Seat
from rules.core.sheet import Sheet, Skill

Answer = Literal["here", "file"]
Outcome = Literal["new", "updated", "conflict", "kept", "deleted", "unchanged"]
# A reader may have taken the file's prose for a description, which players read. And no file says when MP were spent.
NOT_FROM_A_BLOCK = ("description", "private_notes", "mp_since")


@dataclass
class Source:
    """A picture, as a file that was sent or as one that an earlier import stored."""

    name: str
    digest: str
    file: File | None = None
    id: int | None = None


@dataclass(eq=False)
class Merge:
    match: Match
    record: JournalEntry | Seat | None  # None: it is yet to be made
    is_character: bool
    pictures: list[Source]
    in_file: dict[str, Any]
    base: Base
    outcome: Outcome = "new"
    taken: list[str] = field(default_factory=list)  # the fields whose values come from the file
    contested: list[str] = field(default_factory=list)  # those that have changed on both sides

    @property
    def path(self) -> str:
        return self.match.note.file.path

    @property
    def title(self) -> str:
        return str(self.record) if self.record and self.outcome != "new" else self.match.note.title

    @property
    def changes_what_players_see(self) -> bool:
        if not self.record or self.record.deleted:
            return False
        if isinstance(self.record, Seat):
            return not self.record.hidden and not {"name", "portrait"}.isdisjoint(self.taken + self.contested)
        return self.record.audience != JournalEntry.Audience.KEEPERS and bool(self.taken or self.contested)


def values_here(record: JournalEntry | Seat) -> dict[str, Any]:
    if isinstance(record, JournalEntry):
        return stamps.entry_values(record)
    return record.document() | _before_use(record.sheet) | {"portrait": bool(record.sheet.portrait)}


def _before_use(sheet: Sheet) -> dict[str, Any]:
    """A tick or a spent bullet is not a change that a keeper would want to be asked about."""
    unticked = {key: replace(row, ticks=0) for key, row in sheet.skills.items()}
    skills = {key: row for key, row in unticked.items() if row != Skill(row.name)}  # a tick may have made the row
    weapons = {key: replace(row, loaded=row.holds, jammed=False, dropped=False) for key, row in sheet.weapons.items()}
    return dict(msgspec.to_builtins({"skills": skills, "weapons": weapons}))


def merged(match: Match, answer: Answer | None) -> Merge:
    note, earlier = match.note, match.earlier
    if earlier and note.character and earlier.entry_id and earlier.base.get("text", [""])[0] != digest(note.text):
        note.remarks.append("It now has a stat block, and becomes an NPC. Its entry stays as it was.")
        earlier = None
    is_character = bool(earlier.character_id if earlier else note.character)
    pictures = _sources(match, earlier)
    in_file = _character_values(match, pictures) if is_character else _entry_values(match, pictures)
    whole = {"text": [digest(note.text)] * 2} if is_character else {}  # no field of a sheet has all of it
    if not earlier or match.undone:
        return Merge(
            match, earlier.record if earlier else None, is_character, pictures, in_file, whole, taken=list(in_file)
        )
    merge = Merge(match, earlier.record, is_character, pictures, in_file, earlier.base | whole)
    _compare(merge, earlier.record, answer)
    return merge


def _sources(match: Match, earlier: ImportedFile | None) -> list[Source]:
    """A text that comes again without its pictures keeps them."""
    found, before = [], earlier.pictures if earlier else {}
    for name, file in match.note.pictures.items():
        if file:
            found.append(Source(name, file.digest, file))
        elif known := before.get(folded_path(name)):
            found.append(Source(name, known[0], id=known[1]))
        elif not (match.note.stamp and earlier):
            match.note.remarks.append(f"The picture {name} is not among the files that came in.")
    return found


def pictures_value(named_digests: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(folded_path(name), content) for name, content in named_digests]


def _entry_values(match: Match, pictures: list[Source]) -> dict[str, Any]:
    note = match.note
    values = {key: getattr(note, key) for key in ("title", "text", "tags", "aliases", "due")}
    if not (note.stamp and match.earlier and None in note.pictures.values()):
        values["pictures"] = pictures_value([(each.name, each.digest) for each in pictures])
    return values | notes.filing(note, match.path, match.root) | ({"pdf": note.pdf.digest} if note.pdf else {})


def _character_values(match: Match, pictures: list[Source]) -> dict[str, Any]:
    note, earlier = match.note, match.earlier
    same_text = earlier and not match.undone and earlier.base.get("text", [""])[0] == digest(note.text)
    figures = msgspec.to_builtins(note.character.sheet) if note.character and not same_text else {}
    return {key: value for key, value in figures.items() if key not in NOT_FROM_A_BLOCK} | {
        "name": note.title,
        "wants": note.wants,
        "keeper_notes": notes_of(note),
        "tags": note.tags,
        "portrait": pictures[0].digest if pictures else False,
    }


def _compare(merge: Merge, record: JournalEntry | Seat, answer: Answer | None) -> None:
    here, base = {key: digest(value) for key, value in values_here(record).items()}, merge.base
    theirs = {key: digest(value) for key, value in merge.in_file.items()}
    changed = [key for key in theirs if theirs[key] != base.get(key, [""])[0]]
    differing = [key for key in changed if theirs[key] != here.get(key)]
    contested = [key for key in differing if key in base and here.get(key) != base[key][1]]
    if record.deleted and differing:
        contested = ["deleted"]
    base |= {key: [theirs[key]] * 2 for key in changed if key not in differing}
    if not differing:
        merge.outcome = "deleted" if record.deleted else "unchanged"
    elif contested and not answer:
        merge.outcome, merge.contested = "conflict", contested
    else:
        kept = [] if answer == "file" else differing if record.deleted else contested
        kept = kept + ["pictures"] * ("text" in kept and "pictures" in differing)  # the text places them
        # What is kept counts as changed here, so that the file's next change to it is asked about again.
        base |= {key: [theirs[key], base.get(key, ["", ""])[1]] for key in kept}
        merge.taken = [key for key in differing if key not in kept]
        merge.outcome = "updated" if merge.taken else "kept"
