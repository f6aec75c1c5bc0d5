"""The entry that is pinned to the keeper's table, and where she may go from it. All of it is for keepers alone."""

from typing import Any

from django.db.models.functions import Lower

from campaigns.journal import links
from campaigns.journal.link_syntax import folded
from campaigns.models import JournalEntry, Seat
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer

MOST_OFFERED = 12
SCENIC = (JournalEntry.Kind.PLACE, JournalEntry.Kind.NOTE)

_entry = prepared(lambda pk: JournalEntry.objects.filter(pk=pk, deleted=False))


def pinned(viewer: Viewer) -> JournalEntry | None:
    """A deleted entry is off the table until it is restored."""
    if not (viewer.is_keeper and viewer.campaign.pinned_id):
        return None
    return next(iter(_entry(viewer.campaign.pinned_id)), None)


def npcs_among(viewer: Viewer, leading: links.Targets) -> list[Seat]:
    ids = list(dict.fromkeys(to.id for to in leading.values() if to.type == "character"))
    viewer.roster.fetch(ids)
    return [seat for pk in ids if (seat := viewer.roster.seats[pk]).kind == Seat.Kind.NPC]


def npcs_here(viewer: Viewer) -> list[Seat]:
    scene = pinned(viewer)
    return npcs_among(viewer, links.targets_of(viewer, scene)) if scene else []


def handouts_among(leading: links.Targets) -> list[JournalEntry]:
    entries = dict.fromkeys(to.entry for to in leading.values())
    return [each for each in entries if each and each.kind == JournalEntry.Kind.HANDOUT]


def choices(viewer: Viewer, typed: str) -> dict[str, list[Any]]:
    """Entries to pin next, under headings: first the places and notes that the scene links to, in its text's order."""
    scene, wanted = pinned(viewer), folded(typed)
    entries = viewer.campaign.journal.filter(deleted=False).exclude(pk=viewer.campaign.pinned_id or 0)
    rows = entries.order_by(Lower("title")).values_list("pk", "title", "kind", "folder", named=True)
    found = {each.pk: each for each in rows if wanted in folded(each.title)}
    scenic = {pk for pk, each in found.items() if each.kind in SCENIC}
    linked = links.targets_of(viewer, scene).values() if scene else []
    near = [found.pop(to.id) for to in linked if to.type == "entry" and to.id in scenic and to.id in found]
    places = [each for each in found.values() if each.kind == JournalEntry.Kind.PLACE]
    rest = [each for each in found.values() if each.kind != JournalEntry.Kind.PLACE]
    groups = {
        "From here": near,
        "Other places" if near else "Places": places[:MOST_OFFERED],
        "Other entries": rest[:MOST_OFFERED],
    }
    return {heading: group for heading, group in groups.items() if group}
