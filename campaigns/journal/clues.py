"""Clues as a keeper sees them: who has found each, and where it leads. None of this is for players."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.journal import learning
from campaigns.models import JournalEntry, Link, Seat
from campaigns.prepared import any_of, prepared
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
        for reader, lesson in learning.first_lessons(entry.learned).items()
    ]


def _all_clues(campaign: int) -> QuerySet[JournalEntry]:
    """Not those that a player has written, which are nobody's to find."""
    clues = JournalEntry.objects.filter(campaign=campaign, kind=Kind.CLUE, deleted=False).only("title", "learned")
    return clues.exclude(by_keeper=False, author__active=True, author__is_keeper=False)


def _ways_from(*clues: int) -> QuerySet[Link]:
    """Their links to places and people."""
    destinations = Q(entry__kind=Kind.PLACE, entry__deleted=False) | Q(character__deleted=False)
    return Link.objects.filter(destinations, source__in=any_of(clues), written=True)


# The keeper's table asks for these three each time that it is drawn.
_clues_among = prepared(lambda campaign, *ids: _all_clues(campaign).filter(pk__in=any_of(ids)))


@prepared
def _named_ways(*clues: int) -> QuerySet[Link]:
    ways = _ways_from(*clues).select_related("entry", "character__character")
    return ways.only("source", "entry__title", "character__character__name").order_by("pk")


@prepared
def _unfound_ways(campaign: int, *clues: int) -> QuerySet[Link]:
    """The links of every unfound clue to where these clues lead."""
    ways, unfound = _ways_from(*clues), _all_clues(campaign).filter(audience=JournalEntry.Audience.KEEPERS)
    same_end = Q(entry__in=ways.values("entry")) | Q(character__in=ways.values("character"))
    links = Link.objects.filter(same_end, Exists(unfound.filter(pk=OuterRef("source"))), written=True)
    return links.only("source", "entry", "character").order_by("pk")


def among(viewer: Viewer, entry_ids: Iterable[int]) -> list[Clue]:
    """Those of these entries that are clues, in the order given. A player gets none."""
    ids = list(dict.fromkeys(entry_ids))
    found = {each.pk: each for each in _clues_among(viewer.campaign.pk, *ids)} if viewer.is_keeper and ids else {}
    return _described(viewer, [found[each] for each in ids if each in found])


def leading_to(viewer: Viewer, target: JournalEntry | Seat) -> list[Clue]:
    """The clues that link to a place or a person, the unfound ones first. A player gets none."""
    if not viewer.is_keeper:
        return []
    entries = _all_clues(viewer.campaign.pk).filter(pk__in=target.backlinks.filter(written=True).values("source"))
    return _described(viewer, sorted(entries, key=lambda entry: (bool(entry.learned), entry.title.casefold())))


def _described(viewer: Viewer, entries: list[JournalEntry]) -> list[Clue]:
    if not entries:
        return []
    ids, found = [entry.pk for entry in entries], {entry.pk for entry in entries if entry.learned}
    ways = _distinct(_named_ways(*ids))
    others = _distinct(_unfound_ways(viewer.campaign.pk, *ids)) if ways else []
    unfound = Counter((way.entry_id, way.character_id) for way in others)
    leads = defaultdict(list)
    for way in ways:
        last_way = way.source_id not in found and unfound[way.entry_id, way.character_id] == 1
        if way.entry:
            leads[way.source_id].append(Lead("entry", way.entry.pk, way.entry.title, last_way))
        elif way.character:
            leads[way.source_id].append(Lead("character", way.character.pk, str(way.character), last_way))
    return [Clue(entry.pk, entry.title, finds_of(viewer, entry), leads[entry.pk]) for entry in entries]


def _distinct(ways: list[Link]) -> list[Link]:
    """A clue may call one place by several names."""
    return list({(way.source_id, way.entry_id, way.character_id): way for way in ways}.values())
