"""A text's links as one viewer may know them. One that they may not follow is no different from a dead one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal

from django.db.models import QuerySet

from campaigns.journal import journal_access, link_index, link_syntax, texts
from campaigns.journal.link_syntax import WrittenLink, folded, may_have_links
from campaigns.journal.texts import Written
from campaigns.models import JournalEntry, Link, Member, Seat
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json

MOST_OFFERED = 8


@dataclass(frozen=True)
class Target:
    type: Literal["entry", "character"]
    id: int
    title: str
    entry: JournalEntry | None = field(default=None, compare=False)  # with its kind and readers, but not its text


Targets = dict[str, Target]  # by the link's path


def _with_ends(links: QuerySet[Link], entry: str, character: str) -> QuerySet[Any]:
    """The written ones, with the entry or character at one end and its name, but without its text or sheet."""
    header = (f"{entry}__{name}" for name in (*journal_access.HEADER, "kind"))
    seat = (f"{character}__{name}" for name in (*(each.name for each in Seat._meta.fields), "character__name"))
    return (
        links.filter(written=True)
        .select_related(entry, f"{character}__character")
        .only(*(each.name for each in Link._meta.fields), *header, *seat)
        .order_by("pk")
    )


_from_entry = prepared(lambda entry: _with_ends(Link.objects.filter(source=entry), "entry", "character"))


def _reads(viewer: Viewer, link: Link, source: Written) -> bool:
    """Whether the link stands in words that the viewer gets."""
    return texts.may_edit(viewer, source, link.field) or (link.public and texts.may_read(viewer, source, link.field))


def _known(viewer: Viewer, entry: JournalEntry | None, seat: Seat | None) -> Target | None:
    """One end of a link, if the viewer may know of it."""
    if entry and journal_access.may_read(viewer, entry):
        return Target("entry", entry.pk, entry.title, entry)
    return Target("character", seat.pk, str(seat)) if seat and viewer.sees(seat) else None


def _may_link(source: Written) -> bool:
    return any(map(may_have_links, texts.of(source).values()))


def _from(source: Written) -> list[Any]:
    """Texts that have no links cost no query."""
    if not _may_link(source):
        return []
    if isinstance(source, JournalEntry):
        return _from_entry(source.pk)
    return list(_with_ends(link_index.rows_from([source]), "entry", "character"))


def targets(viewer: Viewer, entries: Iterable[JournalEntry]) -> dict[int, Targets]:
    """`targets_of` for many entries. Their links are plain rows, since a model with its ends is slow to make."""
    found: dict[int, Targets] = defaultdict(dict)
    if not (sources := {entry.pk: entry for entry in entries if _may_link(entry)}):
        return found
    links = link_index.rows_from([*sources.values()]).filter(written=True).order_by("pk")
    linked = JournalEntry.objects.filter(pk__in=links.values("entry"))
    headers = {entry.pk: entry for entry in journal_access.readable_headers(viewer, linked, "kind")}
    seats = Seat.objects.filter(pk__in=links.values("character")).select_related("character").defer("character__sheet")
    characters = seats.in_bulk()
    rows: Any = links.values_list("source_id", "field", "path", "public", "entry_id", "character_id", named=True)
    for link in rows:
        target = _known(viewer, headers.get(link.entry_id), characters.get(link.character_id))
        if target and _reads(viewer, link, sources[link.source_id]):
            found[link.source_id][link.path] = target
    return found


def targets_of(viewer: Viewer, entry: JournalEntry) -> Targets:
    """Where the links that the viewer may read and follow lead."""
    return by_field(viewer, entry)["text"]


def by_field(viewer: Viewer, source: Written) -> dict[str, Targets]:
    """Like `targets_of`, for each text of one record."""
    found: dict[str, Targets] = defaultdict(dict)
    for link in _from(source):
        if _reads(viewer, link, source) and (target := _known(viewer, link.entry, link.character)):
            found[link.field][link.path] = target
    return found


def once_shared(viewer: Viewer, entry: JournalEntry) -> Targets:
    """The links that players could follow if it were shared. Only a keeper learns of those that just some could."""
    members = viewer.roster.members.values() if viewer.is_keeper else []
    newcomer = Member(pk=0, campaign=viewer.campaign)
    players = [Viewer(each, viewer.roster) for each in (newcomer, *members) if each.active and not each.is_keeper]
    found = {}
    for link in _from(entry):
        for player in [viewer] if link.entry == entry else players:
            if link.public and (target := _known(player, link.entry, link.character)):
                found[link.path] = target
    return found


def backlinks(viewer: Viewer, target: JournalEntry | Seat) -> list[Target]:
    return _sources(viewer, target, _with_sources(target.backlinks.all()))


def backlinks_json(viewer: Viewer, entries: Iterable[JournalEntry]) -> dict[int, list[Json]]:
    """`backlinks` for many entries, in one query, and with only one entry's links in memory at a time."""
    by_id = {entry.pk: entry for entry in entries}
    links = _with_sources(Link.objects.filter(entry__in=by_id)).order_by("entry_id").iterator(200)
    return {pk: as_json(_sources(viewer, by_id[pk], theirs)) for pk, theirs in groupby(links, attrgetter("entry_id"))}


def _with_sources(links: QuerySet[Link]) -> QuerySet[Any]:
    return _with_ends(links.filter(source_session=None), "source", "source_character")


def _sources(viewer: Viewer, target: JournalEntry | Seat, links: Iterable[Link]) -> list[Target]:
    found = {
        _known(viewer, link.source, link.source_character)
        for link in links
        if (source := link_index.source_of(link)) != target and _reads(viewer, link, source)
    }
    return sorted(filter(None, found), key=lambda each: (each.title.casefold(), each.id))


def text_as_read(viewer: Viewer, entry: JournalEntry, leading: Targets) -> str:
    """For a mere reader, a link is its words, and names its target only if they may follow it."""
    text = journal_access.text_for(viewer, entry)
    if journal_access.may_edit(viewer, entry):
        return text

    def as_read(link: WrittenLink) -> str:
        to = leading.get(link.path)
        return link_syntax.as_wiki_link(text, link.leading_to(to.title), to.title) if to else link.words

    return link_syntax.rewritten(text, as_read)


def as_json(found: Iterable[Target]) -> list[Json]:
    return [{"type": to.type, "id": to.id, "title": to.title} for to in dict.fromkeys(found)]


def offered(viewer: Viewer, typed: str) -> list[str]:
    """Names to finish a `[[` with, those that begin with what was typed first."""
    wanted = folded(typed)
    names = {folded(name.words): name.words for name in link_index.names_known_to(viewer)}
    found = sorted((not key.startswith(wanted), key) for key in names if key and wanted in key)
    return [link_syntax.SPACING.sub(" ", names[key]).strip() for _, key in found[:MOST_OFFERED]]
