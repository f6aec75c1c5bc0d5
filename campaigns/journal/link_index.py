"""Keeping the `Link` rows in step with the texts, and binding each to what it names.

A bound link stays so through any rename. It looks for its name again only when what it leads to has been deleted.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns import plain_writes
from campaigns.journal import journal_access, prose, texts
from campaigns.journal.link_syntax import folded, folded_path, may_have_links, paths_in
from campaigns.journal.texts import Written
from campaigns.models import Campaign, Document, GameSession, JournalEntry, Link, Record, Seat
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer

SOURCES = {JournalEntry.KIND: "source", Seat.KIND: "source_character", GameSession.KIND: "source_session"}
# The parts of each kind of document that hold its texts.
WRITING = {JournalEntry.KIND: ("text",), Seat.KIND: (*prose.FIELDS, "spells"), GameSession.KIND: ("previously",)}
# The changes after which a loose link might find something.
NAMING = {
    JournalEntry.KIND: {"title", "aliases", "deleted", "audience", "readers"},
    Seat.KIND: {"name", "deleted", "shown", "kind", "player_id"},
}


class LinkRow(Struct):
    """A `Link` that is yet to be saved. A vault brings thousands, and this is a fifth of the size of the model."""

    text_of: Written
    field: str
    path: str
    public: bool
    entry_id: int | None = None
    character_id: int | None = None
    written: bool = True
    id: int | None = None

    @property
    def pk(self) -> int | None:
        return self.id

    @property
    def source_id(self) -> int | None:
        return self.text_of.pk if isinstance(self.text_of, JournalEntry) else None

    @property
    def source_character_id(self) -> int | None:
        return self.text_of.pk if isinstance(self.text_of, Seat) else None

    @property
    def source_session_id(self) -> int | None:
        return self.text_of.pk if isinstance(self.text_of, GameSession) else None


AnyLink = Link | LinkRow
Prepared = dict[Written, list[LinkRow]]  # what `rows_for` gave before the lock was taken. Some may be bound already.


class Name(Struct, frozen=True):
    """One name of an entry or a character."""

    words: str
    entry_id: int | None = None
    character_id: int | None = None
    folder: str = ""
    is_alias: bool = False


def _entries_called(campaign: Campaign, names: set[str]) -> set[int]:
    """Whoever may know them. Both queries have an index, so that the rest of a large journal is not read."""
    entries = campaign.journal.filter(deleted=False)
    titled = {pk for pk, title in entries.values_list("pk", "title") if folded(title) in names}
    with_aliases = entries.exclude(aliases=[]).values_list("pk", "aliases")
    return titled | {pk for pk, aliases in with_aliases if not names.isdisjoint(map(folded, aliases))}


def names_known_to(viewer: Viewer, among: Collection[int] | None = None) -> Iterator[Name]:
    """Of every character, and of every entry or only those `among` some ids."""
    entries = viewer.campaign.journal.filter(deleted=False).order_by("pk")
    entries = entries if among is None else entries.filter(pk__in=among)
    for entry in journal_access.readable_headers(viewer, entries, "folder", "aliases"):
        folder, aliases = (entry.folder, entry.aliases) if journal_access.may_edit(viewer, entry) else ("", [])
        yield Name(entry.title, entry.pk, folder=folder)
        for alias in aliases:
            yield Name(alias, entry.pk, folder=folder, is_alias=True)
    for pk, name in Seat.objects.filter(viewer.seen).order_by("pk").values_list("pk", "character__name"):
        yield Name(name, character_id=pk)


def source_of(link: AnyLink) -> Written:
    if isinstance(link, LinkRow):
        return link.text_of
    source = link.source or link.source_character or link.source_session
    assert source
    return source


def rows_from(sources: list[Written]) -> QuerySet[Link]:
    among = {f"{name}__in": [each.pk for each in sources if kind == each.KIND] for kind, name in SOURCES.items()}
    return Link.objects.filter(Q(**among, _connector=Q.OR))


def rows_for(source: Written) -> list[LinkRow]:
    """Unbound."""
    rows = []
    for field, text in texts.of(source).items():
        if paths := paths_in(text):
            public = set(paths_in(texts.public(source, field)))
            rows += [LinkRow(source, field, path, path in public) for path in paths]
    return rows


def _writer(viewer: Viewer, link: AnyLink) -> Viewer:
    """A player's links find only what that player knows, or a guess at a hidden name or alias could be confirmed."""
    player = texts.player_of(viewer, source_of(link), link.field)
    return Viewer(player, viewer.roster) if player else viewer.as_keeper()


def _names_meant(path: str) -> tuple[str, str]:
    """Its last part, and the whole: `AC/DC` may be DC in the folder AC, or a title."""
    return path.rpartition("/")[2], path.replace("/", " ")


def _best(link: AnyLink, names: dict[str, list[Name]]) -> Name | None:
    folder = link.path.rpartition("/")[0]
    own_folder = source.folder if isinstance(source := source_of(link), JournalEntry) else ""

    def is_elsewhere(each: Name) -> bool:
        return bool(folder) and not f"/{folded_path(each.folder)}".endswith(f"/{folder}")

    def distance(each: Name) -> tuple[bool, ...]:
        itself = (each.entry_id, each.character_id) == (link.source_id, link.source_character_id)
        return is_elsewhere(each), itself, each.is_alias, each.folder != own_folder

    def nearest(name: str) -> Name | None:
        return min(names.get(name, []), key=distance, default=None)

    last_part, whole = map(nearest, _names_meant(link.path))
    return last_part if last_part and not (whole and is_elsewhere(last_part)) else whole


class Binder:
    """Reads the names that each writer knows only once. With `among`, it looks at only those entries."""

    def __init__(self, viewer: Viewer, among: Collection[int] | None = None) -> None:
        self.viewer, self.among = viewer, among
        self.known: dict[int | None, dict[str, list[Name]]] = {}

    def bind(self, link: AnyLink) -> bool:
        """Points the link at what its name means now, unsaved. False if it means nothing."""
        writer = _writer(self.viewer, link)
        if (whose := None if writer.is_keeper else writer.member.pk) not in self.known:
            self.known[whose] = defaultdict(list)
            for each in names_known_to(writer, self.among):
                self.known[whose][folded(each.words)].append(each)
        if found := _best(link, self.known[whose]):
            link.entry_id, link.character_id = found.entry_id, found.character_id
        return bool(found)


def bind(viewer: Viewer, links: Iterable[AnyLink]) -> list[AnyLink]:
    """Gives those that have found something."""
    if not (links := list(links)):
        return []
    among = _entries_called(viewer.campaign, {name for link in links for name in _names_meant(link.path)})
    return list(filter(Binder(viewer, among).bind, links))


def _save(links: list[AnyLink]) -> None:
    """A vault brings thousands, and other campaigns wait for the lock meanwhile."""
    plain_writes.update_all([link for link in links if link.id], Link.CHANGING, Link)
    plain_writes.insert_all([link for link in links if not link.id], Link)


def _names_in(document: Document) -> list[str]:
    return [document["title"], *document["aliases"]] if "title" in document else [document["name"]]


@prepared
def _leading_nowhere(campaign: int) -> QuerySet[Link]:
    entries, seats = JournalEntry.objects.filter(campaign=campaign), Seat.objects.filter(campaign=campaign)
    sessions = GameSession.objects.filter(campaign=campaign)
    gone = Q(entry__in=entries.filter(deleted=True)) | Q(character__in=seats.filter(deleted=True))
    here = Q(source__in=entries) | Q(source_character__in=seats) | Q(source_session__in=sessions)
    return Link.objects.filter(Q(entry=None, character=None) | gone, here, written=True)


def _loose(viewer: Viewer, changed: list[tuple[Record, Document]]) -> Iterable[Link]:
    """Those that the changed records bear on. A vault has thousands of others, too many to load for each event."""
    campaign, records = viewer.campaign, {(record.KIND, record.pk) for record, _ in changed}
    names = {folded(name) for _, now in changed for name in _names_in(now)}
    loose = _leading_nowhere.columns(["id", "path", "entry_id", "character_id", "source_character_id"], campaign.pk)
    wanted = [
        pk
        for pk, path, entry, character, writer in loose
        if names.intersection(_names_meant(path))
        or records & {(JournalEntry.KIND, entry), (Seat.KIND, character), (Seat.KIND, writer)}
    ]
    if not wanted:
        return []
    links = Link.objects.select_related(*SOURCES.values())
    return links.defer("source__text", "source__public_text", "source_session__previously").in_bulk(wanted).values()


def _place(link: AnyLink) -> tuple[int | str | None, ...]:
    return link.source_id, link.source_character_id, link.source_session_id, link.field, link.path


def _read_again(viewer: Viewer, sources: list[Written], prepared: Prepared, *, undoing: bool) -> None:
    """A link that leaves the text keeps its row, so that an undo brings it back bound as it was."""
    stored = {_place(link): link for link in rows_from(sources)}
    changed, fresh = [], []
    for link in (link for it in sources for link in (prepared[it] if it in prepared else rows_for(it))):
        old = stored.pop(_place(link), None)
        link.id = old.id if old else None
        if old and (old.written or (undoing and (old.entry_id or old.character_id))):
            link.entry_id, link.character_id = old.entry_id, old.character_id
        elif not (link.entry_id or link.character_id):
            link.entry_id, link.character_id = (old.entry_id, old.character_id) if old else (None, None)
            fresh.append(link)
        if not old or not old.written or old.public != link.public:
            changed.append(link)
    bind(viewer, fresh)
    gone = [row for row in stored.values() if row.written]
    for row in gone:
        row.written = False
    _save([*changed, *gone])


def _links_may_differ(keys: tuple[str, ...], before: Document, after: Document) -> bool:
    """A record is born deleted, with its texts already written."""
    changed = [key for key in keys if before[key] != after[key] or (before.get("deleted") and not after["deleted"])]
    return any(map(may_have_links, {str(document[key]) for key in changed for document in (before, after)}))


def follow(
    viewer: Viewer, written: list[tuple[Record, Document, Document]], prepared: Prepared, *, undoing: bool
) -> None:
    """After an event's records have been written. Each comes with its document before and after."""
    rewritten, renamed = [], []
    for record, before, after in written:
        if isinstance(record, Written) and _links_may_differ(WRITING[record.KIND], before, after):
            rewritten.append(record)
        if any(before.get(key) != after.get(key) for key in NAMING.get(record.KIND, ())):
            renamed.append((record, after))
    if rewritten:
        _read_again(viewer, rewritten, prepared, undoing=undoing)
    if renamed:
        _save(bind(viewer, _loose(viewer, renamed)))
