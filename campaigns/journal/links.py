"""An entry's links as one viewer may know them. One that they may not follow is no different from a dead one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from django.db.models import F

from campaigns.journal import journal_access, link_index, link_syntax
from campaigns.journal.link_syntax import WrittenLink, folded
from campaigns.models import JournalEntry, Link, Seat
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json

MOST_OFFERED = 8
SIGHT = [f"character__{name}" for name in ("deleted", "kind", "player", "shown", "shared")]  # what `Viewer.sees` reads


@dataclass(frozen=True)
class Target:
    type: Literal["entry", "character"]
    id: int
    title: str


Targets = dict[str, Target]  # by the link's path


def _header(relation: str) -> list[str]:
    return [f"{relation}__{name}" for name in journal_access.HEADER]


def targets(viewer: Viewer, entries: Iterable[JournalEntry]) -> dict[int, Targets]:
    """For each entry, where the links that the viewer may read and follow lead."""
    found: dict[int, Targets] = defaultdict(dict)
    sources = {entry.pk: entry for entry in entries if "[" in entry.text}
    links = (
        Link.objects.filter(source__in=sources, written=True)
        .select_related("entry", "character")
        .only("source", "path", "public", *_header("entry"), *SIGHT)
        .annotate(name=F("character__character__name"))
    )
    for link in links.order_by("pk"):
        if not link.public and not journal_access.may_edit(viewer, sources[link.source_id]):
            continue
        if link.entry and journal_access.may_read(viewer, link.entry):
            found[link.source_id][link.path] = Target("entry", link.entry.pk, link.entry.title)
        elif link.character and viewer.sees(link.character):
            found[link.source_id][link.path] = Target("character", link.character.pk, link.name)
    return found


def targets_of(viewer: Viewer, entry: JournalEntry) -> Targets:
    return targets(viewer, [entry])[entry.pk]


def backlinks(viewer: Viewer, target: JournalEntry | Seat) -> list[Target]:
    links = target.backlinks.filter(written=True).select_related("source")
    sources = {
        link.source
        for link in links.only("public", "entry", "character", *_header("source"))
        if journal_access.may_read(viewer, link.source)
        and (link.public or journal_access.may_edit(viewer, link.source))
    }
    found = (Target("entry", source.pk, source.title) for source in sources if source != target)
    return sorted(found, key=lambda each: (each.title.casefold(), each.id))


def text_as_read(viewer: Viewer, entry: JournalEntry, leading: Targets) -> str:
    """For a mere reader, a link is its words, and names its target only if they may follow it."""
    text = journal_access.text_for(viewer, entry)
    if journal_access.may_edit(viewer, entry):
        return text

    def as_read(link: WrittenLink) -> str:
        return link_syntax.as_wiki_link(text, link, leading[link.path].title) if link.path in leading else link.words

    return link_syntax.rewritten(text, as_read)


def as_json(found: Iterable[Target]) -> list[Json]:
    return [asdict(target) for target in dict.fromkeys(found)]


def offered(viewer: Viewer, typed: str) -> list[str]:
    """Names to finish a `[[` with, those that begin with what was typed first."""
    wanted = folded(typed)
    names = {folded(name.words): name.words for name in link_index.names_known_to(viewer)}
    found = sorted((not key.startswith(wanted), key) for key in names if key and wanted in key)
    return [link_syntax.SPACING.sub(" ", names[key]).strip() for _, key in found[:MOST_OFFERED]]
