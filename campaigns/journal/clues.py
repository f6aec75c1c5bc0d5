"""Clues as a keeper sees them: who has found each, and where it leads. None of this is for players."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from django.db.models import Q, QuerySet

from campaigns.journal import learning
from campaigns.models import JournalEntry, Link, Seat
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json
from sheets.representation import game_time

Kind = JournalEntry.Kind


@dataclass(frozen=True)
class Lead:
    """A place or a person that a clue links to."""

    type: Literal["entry", "character"]
    id: int
    title: str
    last_way: bool  # the clue is unfound, and no other unfound clue leads there


@dataclass(frozen=True)
class Find:
    reader: str | None  # None: everyone
    clock: int
    session: int
    shown_by: str | None  # None: they found it

    def json(self) -> Json:
        return asdict(self) | {"clock": game_time(self.clock)}


@dataclass(frozen=True)
class Clue:
    id: int
    title: str
    finds: list[Find]
    leads: list[Lead]

    @property
    def found(self) -> bool:
        return bool(self.finds)

    def json(self) -> Json:
        return {
            "id": self.id,
            "title": self.title,
            "found": [find.json() for find in self.finds],
            "leads": [asdict(lead) for lead in self.leads],
        }


def finds_of(viewer: Viewer, entry: JournalEntry) -> list[Find]:
    """Who has an entry, the first to get it first. For its editors."""
    return [
        Find(
            None if reader == learning.EVERYONE else viewer.name_of(int(reader)),
            lesson["clock"],
            lesson["session"],
            viewer.name_of(lesson["shown_by"]),
        )
        for reader, lesson in sorted(entry.learned.items(), key=lambda pair: pair[1]["seq"])
    ]


def all_clues(viewer: Viewer) -> QuerySet[JournalEntry]:
    return viewer.campaign.journal.filter(kind=Kind.CLUE, deleted=False).only("campaign", "title", "learned")


def among(viewer: Viewer, entry_ids: Iterable[int]) -> list[Clue]:
    """Those of these entries that are clues, in the order given. A player gets none."""
    ids = list(dict.fromkeys(entry_ids))
    found = all_clues(viewer).in_bulk(ids) if viewer.is_keeper else {}
    return _described(viewer, [found[each] for each in ids if each in found])


def leading_to(viewer: Viewer, target: JournalEntry | Seat) -> list[Clue]:
    """The clues that link to a place or a person, the unfound ones first. A player gets none."""
    if not viewer.is_keeper:
        return []
    entries = all_clues(viewer).filter(pk__in=target.backlinks.filter(written=True).values("source"))
    return _described(viewer, sorted(entries, key=lambda entry: (bool(entry.learned), entry.title.casefold())))


def _described(viewer: Viewer, entries: list[JournalEntry]) -> list[Clue]:
    if not entries:
        return []
    destinations = Q(entry__kind=Kind.PLACE, entry__deleted=False) | Q(character__deleted=False)
    links = Link.objects.filter(destinations, source__in=entries, written=True).order_by("pk")
    rows = links.values_list("source", "entry", "character", "entry__title", "character__character__name")
    ways = list(dict.fromkeys(rows))  # a clue may call one place by several names
    unfound = _unfound_ways(viewer, [way[1] for way in ways], [way[2] for way in ways]) if ways else Counter()
    found = {entry.pk for entry in entries if entry.learned}
    leads = defaultdict(list)
    for clue, place, person, title, name in ways:
        last_way = clue not in found and unfound[place, person] == 1
        leads[clue].append(
            Lead("entry", place, title, last_way) if place else Lead("character", person, name, last_way)
        )
    return [Clue(entry.pk, entry.title, finds_of(viewer, entry), leads[entry.pk]) for entry in entries]


def _unfound_ways(viewer: Viewer, places: list[int], people: list[int]) -> Counter[tuple[int | None, int | None]]:
    """How many unfound clues lead to each, by the pair of a link's `entry` and `character`."""
    unfound = all_clues(viewer).filter(audience=JournalEntry.Audience.KEEPERS).values("pk")
    links = Link.objects.filter(Q(entry__in=places) | Q(character__in=people), source__in=unfound, written=True)
    return Counter((place, person) for _, place, person in set(links.values_list("source", "entry", "character")))
