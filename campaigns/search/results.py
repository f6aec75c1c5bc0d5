"""A page of results: entries, characters and game sessions, best first, and then the log, latest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from campaigns.search import events, indexing, records
from campaigns.search.hits import Hit
from campaigns.search.words import Term
from campaigns.visibility.viewer import Viewer


@dataclass(frozen=True)
class Place:
    """Where a page starts. Neither figure says anything of what the viewer may not read."""

    skip: int = 0  # records
    before: int = 0  # once the log has been reached, a sequence number


def _all(viewer: Viewer, terms: list[Term], start: Place, size: int) -> Iterator[tuple[Hit, Place]]:
    if not start.before:
        yield from ((hit, Place(skip=place)) for hit, place in records.find(viewer, terms, start.skip, size))
    end = viewer.campaign.seq + 1
    for hit in events.find(viewer, terms, min(start.before or end, end), size):
        yield hit, Place(before=hit.seq + 1)


def search(viewer: Viewer, terms: list[Term], start: Place, count: int) -> tuple[list[Hit], Place | None]:
    """Also gives where the next page starts, if there is one."""
    if not terms:
        return [], None
    indexing.catch_up(viewer.campaign)
    found = list(islice(_all(viewer, terms, start, count + 1), count + 1))
    return [hit for hit, _ in found[:count]], found[count][1] if len(found) > count else None
