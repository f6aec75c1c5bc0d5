"""Narrowing a list of characters by the starts of the words in their names and tags."""

from django.db.models import QuerySet

from campaigns.models import Seat
from campaigns.search.words import first_terms, fold, matched
from campaigns.visibility.viewer import Viewer


def among(viewer: Viewer, seats: QuerySet[Seat], query: str) -> list[int]:
    """The ids of the matching seats, sorted by name. Only a keeper's search matches tags."""
    terms, rows = first_terms(query), seats.values_list("pk", "character__name", "tags")
    found = [row for row in rows if all(matched(terms, " ".join([row[1], *(row[2] if viewer.is_keeper else [])])))]
    return [pk for pk, *_ in sorted(found, key=lambda row: fold(row[1]).split())]


def deleted(viewer: Viewer) -> QuerySet[Seat]:
    viewer.require_keeper("see deleted characters")
    return viewer.campaign.seats.filter(deleted=True)


def npcs(viewer: Viewer, query: str, which: str) -> list[int]:
    seats = Seat.objects.filter(viewer.seen, kind=Seat.Kind.NPC)
    if viewer.is_keeper and which == "deleted":
        seats = deleted(viewer)
    elif viewer.is_keeper:
        active = {"status": Seat.Status.ACTIVE}
        seats = seats.exclude(**active) if which == "archived" else seats.filter(**active)
    return among(viewer, seats, query)
