"""Which entry or NPC each file became when it came in before."""

import re
from collections import defaultdict
from dataclasses import dataclass

from campaigns.journal.vault import paths, stamps
from campaigns.journal.vault.notes import Note
from campaigns.journal.vault.npc_notes import notes_of
from campaigns.models import Campaign, ImportedFile, JournalEntry, Seat


@dataclass
class Match:
    note: Note
    path: str  # as it would be in the first upload of this vault, whatever the top folder is called now
    root: str  # the start of that path that is left out of the entry's folder
    earlier: ImportedFile | None = None
    undone: bool = False  # that import was undone, so its row can be used again


def _key(row: ImportedFile) -> tuple[int | None, int | None]:
    return row.entry_id, row.character_id


def _latest_files(campaign: Campaign) -> tuple[list[ImportedFile], set[int]]:
    """Each record's latest file from a vault and from an export, and the ids of those whose import was undone."""
    undone = set(campaign.events.filter(action="import-journal", undone=True).values_list("seq", flat=True))
    rows = list(campaign.imported_files.order_by("pk"))
    in_force = {_key(row) for row in rows if row.seq not in undone}
    latest = {(_key(row), bool(row.stamp)): row for row in rows if row.seq not in undone or _key(row) not in in_force}
    found = sorted(latest.values(), key=lambda row: (row.seq not in undone, row.pk))
    return found, {row.pk for row in found if row.seq in undone}


def matched(campaign: Campaign, notes: list[Note]) -> list[Match]:
    """By our own stamp, then by path, and then by content, for a file that has been moved or renamed."""
    rows, undone = _latest_files(campaign)
    new, old = _realignment(notes, rows)
    matches = [Match(note, old + note.file.path.removeprefix(new), "") for note in notes]
    _by_stamp(campaign, matches, [row for row in rows if row.pk not in undone])
    taken = {_key(each.earlier) for each in matches if each.earlier}
    free = {row.path.casefold(): row for row in rows if _key(row) not in taken}
    for each in matches:
        each.earlier = each.earlier or free.pop(each.path.casefold(), None)
    roots = [each.earlier.root for each in matches if each.earlier and each.earlier.pk]
    root = old + paths.root_of(note.file.path for note in notes)[len(new) :]
    if not any(note.stamp for note in notes) and (roots or len(rows) > len(undone)):
        root = roots[0] if roots else ""  # a second vault keeps its top folder, so that two scenarios do not mix
    if roots:
        taken, vault = (
            {_key(each.earlier) for each in matches if each.earlier},
            paths.top_folder(it.path for it in matches),
        )
        missing = [row for row in free.values() if _key(row) not in taken and row.path.startswith(root or vault)]
        _by_content([each for each in matches if not each.earlier], missing)
    _fetch_records(campaign, [each.earlier for each in matches if each.earlier])
    for each in matches:
        each.root = root
        each.undone = bool(each.earlier and each.earlier.pk in undone and each.earlier.record.deleted)
    return matches


def _by_stamp(campaign: Campaign, matches: list[Match], rows: list[ImportedFile]) -> None:
    """A file that this campaign exported has its base with it, until an import of it records a newer one."""
    if not (stamped := [each for each in matches if each.note.stamp]):
        return
    entries = {stamps.identity(campaign.pk, pk): pk for pk in campaign.journal.values_list("pk", flat=True)}
    seen = {(row.entry_id, row.stamp): row for row in rows}
    for each in stamped:
        stamp = each.note.stamp
        if entry_id := entries.pop(stamps.identity_in(stamp), None):
            each.earlier = seen.get((entry_id, stamp)) or ImportedFile(entry_id=entry_id, base=stamps.base_in(stamp))


def _name(path: str) -> str:
    return path.rpartition("/")[2].casefold()


def _realignment(notes: list[Note], rows: list[ImportedFile]) -> tuple[str, str]:
    """The start of the paths now, and what stood in its place before.

    Names alone do not prove that it is the same vault, since any two scenarios may both have an `Overview.md`.
    """
    tops, by_name = paths.shared_folders([note.file.path for note in notes])[:4], defaultdict(list)
    for row in rows:
        by_name[_name(row.path)].append(row)
    pairs: dict[tuple[str, str], list[tuple[Note, ImportedFile]]] = defaultdict(list)
    for note in notes:
        for new in tops:
            rest = note.file.path.removeprefix(new)
            for row in by_name[_name(rest)][-20:]:
                if f"/{row.path}".casefold().endswith(f"/{rest}".casefold()):
                    pairs[new, row.path[: len(row.path) - len(rest)]].append((note, row))
    if tops[1:] and ("", "") in pairs:
        return "", ""
    likely = []
    for (new, old), found in sorted(pairs.items(), key=lambda pair: -len(pair[1]))[:10]:
        sample = found[:: 1 + len(found) // 20]
        share = sum(_alike(*pair) for pair in sample) / len(sample)
        only_unwrapped = len(found) == len(notes) and not (new and old)
        if new == old or share >= 1 / 3 or only_unwrapped or _one_name(new, old):
            likely.append((len(found) * (1 + share), new == old, new, old))
    return max(likely)[2:] if likely else ("", "")


def _one_name(new: str, old: str) -> bool:
    """As `Scenario/` is to `Scenario (2)/`, `Scenario v3/` or `Scenario copy/`, but `Act 1/` is not to `Act 2/`."""
    bare = [re.sub(r"(?i)(?:[ _-]*(?:\(\d+\)|\bv\d+|copy|final|main|master))*/$", "", each) for each in (new, old)]
    return bool(new) and bare[0].casefold() == bare[1].casefold()


def _alike(note: Note, row: ImportedFile) -> bool:
    if note.file.sort != "text":
        same_pdf = stamps.digest(note.file.digest) == row.base.get("pdf", [""])[0]
        return same_pdf or any(digest == note.file.digest for digest, _ in row.pictures.values())
    if not note.text or stamps.digest(note.text) == row.base.get("text", [""])[0]:
        return bool(note.text)
    record = row.record
    texts = (
        (record.text, note.text) if isinstance(record, JournalEntry) else (record.sheet.keeper_notes, notes_of(note))
    )
    ours, theirs = (set(re.findall(r"\w+", each.casefold())) for each in texts)
    return len(ours & theirs) >= 0.6 * len(ours | theirs)


def _by_content(matches: list[Match], rows: list[ImportedFile]) -> None:
    """`rows` are those of the same vault whose files have not come under their old paths."""
    by_name, by_content = defaultdict(list), defaultdict(list)
    for row in rows:
        by_name[_name(row.path)].append(row)
        by_content[row.base.get("text", [""])[0]].append(row)
    taken: set[int] = set()
    for each in matches:
        same = by_content[stamps.digest(each.note.text)] if each.note.text else []
        named = (row for row in by_name[_name(each.path)][:5] if _alike(each.note, row))
        each.earlier = next((row for rows in (same, named) for row in rows if row.pk not in taken), None)
        taken |= {each.earlier.pk} if each.earlier else set()


def _fetch_records(campaign: Campaign, rows: list[ImportedFile]) -> None:
    """Without the public texts, which are half of the bulk and matter only where an entry changes."""
    entries = campaign.journal.defer("public_text").in_bulk([row.entry_id for row in rows if row.entry_id])
    seats = Seat.objects.select_related("character").in_bulk([it.character_id for it in rows if it.character_id])
    for row in rows:
        row.entry, row.character = entries.get(row.entry_id or 0), seats.get(row.character_id or 0)
