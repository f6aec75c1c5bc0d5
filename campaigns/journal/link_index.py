"""Keeping the `Link` rows in step with the texts, and binding each to what it names.

A bound link stays so through any rename. It looks for its name again only when what it leads to has been deleted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q

from campaigns.journal import journal_access
from campaigns.journal.link_syntax import folded, folded_path, paths_in
from campaigns.models import Document, JournalEntry, Link, Record, Seat
from campaigns.visibility.viewer import Viewer

# The changes after which a loose link might find something.
NAMING = {
    JournalEntry.KIND: {"title", "aliases", "deleted", "audience", "readers"},
    Seat.KIND: {"name", "deleted", "shown", "kind", "player_id"},
}


@dataclass(frozen=True)
class Name:
    """One name of an entry or a character."""

    words: str
    entry_id: int | None = None
    character_id: int | None = None
    folder: str = ""
    is_alias: bool = False


def names_known_to(viewer: Viewer) -> Iterator[Name]:
    entries = viewer.campaign.journal.filter(deleted=False).order_by("pk")
    wanted = entries.only("campaign", "folder", "aliases", *journal_access.HEADER)
    for entry in journal_access.readable(viewer, wanted):
        folder, aliases = (entry.folder, entry.aliases) if journal_access.may_edit(viewer, entry) else ("", [])
        yield Name(entry.title, entry.pk, folder=folder)
        yield from (Name(alias, entry.pk, folder=folder, is_alias=True) for alias in aliases)
    for pk, name in Seat.objects.filter(viewer.seen).order_by("pk").values_list("pk", "character__name"):
        yield Name(name, character_id=pk)


def rows_for(entry: JournalEntry) -> list[Link]:
    """Unsaved and unbound."""
    paths = paths_in(entry.text)
    public = set(paths if entry.public_text == entry.text else paths_in(entry.public_text))
    return [Link(source=entry, path=path, public=path in public) for path in paths]


def _writer(viewer: Viewer, entry: JournalEntry) -> Viewer:
    """A player's links find only what that player knows, or a guess at a hidden name or alias could be confirmed."""
    author = viewer.roster.members[entry.author_id]
    return Viewer(author, viewer.roster) if author.active and not entry.by_keeper else viewer.as_keeper()


def _best(link: Link, names: dict[str, list[Name]]) -> Name | None:
    folder, _, name = link.path.rpartition("/")

    def distance(each: Name) -> tuple[bool, ...]:
        elsewhere = bool(folder) and not f"/{folded_path(each.folder)}".endswith(f"/{folder}")
        return elsewhere, each.entry_id == link.source_id, each.is_alias, each.folder != link.source.folder

    return min(names.get(name) or names.get(folded(link.path), []), key=distance, default=None)


def bind(viewer: Viewer, links: Iterable[Link]) -> list[Link]:
    """Points each link at what its name means now, if anything. Gives those links, unsaved."""
    known: dict[int | None, dict[str, list[Name]]] = {}
    bound = []
    for link in links:
        writer = _writer(viewer, link.source)
        if (whose := None if writer.is_keeper else writer.member.pk) not in known:
            known[whose] = defaultdict(list)
            for each in names_known_to(writer):
                known[whose][folded(each.words)].append(each)
        if found := _best(link, known[whose]):
            link.entry_id, link.character_id = found.entry_id, found.character_id
            bound.append(link)
    return bound


def _save(links: list[Link]) -> None:
    rows = [Link(**{name: getattr(link, name) for name in ("source_id", "path", *Link.CHANGING)}) for link in links]
    Link.objects.bulk_create(rows, update_conflicts=True, unique_fields=["source", "path"], update_fields=Link.CHANGING)


def _loose(viewer: Viewer) -> Iterable[Link]:
    nowhere = Q(entry=None, character=None) | Q(entry__deleted=True) | Q(character__deleted=True)
    links = Link.objects.filter(nowhere, source__campaign=viewer.campaign, written=True)
    return links.select_related("source").defer("source__text", "source__public_text")


def _read_again(viewer: Viewer, entry: JournalEntry, *, undoing: bool) -> None:
    """A link that leaves the text keeps its row, so that an undo brings it back bound as it was."""
    stored = {link.path: link for link in Link.objects.filter(source=entry)}
    changed, fresh = [], []
    for link in rows_for(entry):
        if old := stored.pop(link.path, None):
            link.entry_id, link.character_id = old.entry_id, old.character_id
        if not old or not (old.written or (undoing and (old.entry_id or old.character_id))):
            fresh.append(link)
        if not old or not old.written or old.public != link.public:
            changed.append(link)
    bind(viewer, fresh)
    gone = [link for link in stored.values() if link.written]
    for link in gone:
        link.written = False
    _save(changed + gone)


def follow(viewer: Viewer, written: list[tuple[Record, Document, Document]], *, undoing: bool) -> None:
    """After an event's records have been written. Each comes with its document before and after."""
    renamed = False
    for record, before, after in written:
        if isinstance(record, JournalEntry) and any(before[key] != after[key] for key in ("text", "deleted")):
            _read_again(viewer, record, undoing=undoing)
        renamed |= any(before.get(key) != after.get(key) for key in NAMING.get(record.KIND, ()))
    if renamed:
        _save(bind(viewer, _loose(viewer)))
