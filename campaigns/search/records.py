"""Indexing and finding entries, characters and game sessions. Each is indexed once for each way that it is read."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length

from campaigns.models import Campaign, GameSession, JournalEntry, Member, Seat
from campaigns.search import readable
from campaigns.search.hits import Hit, excerpt, marked
from campaigns.search.models import Reading, Wording
from campaigns.search.readable import Readable
from campaigns.search.words import Term, keys_of, matched
from campaigns.visibility.viewer import Viewer

KEEPERS, PLAYERS = "keepers", "players"
FLAGS = "!#$&()*+,-./:;<=>?@[]^{|}~"
ID = {JournalEntry.KIND: "pk", Seat.KIND: "pk", GameSession.KIND: "number"}  # the field that names each kind in URLs
Name = tuple[str, int]  # a record's kind, and that field


def rows_of(campaign: Campaign, kind: str) -> QuerySet[Any]:
    if kind == Seat.KIND:
        return campaign.seats.select_related("character")
    return campaign.journal.all() if kind == JournalEntry.KIND else campaign.game_sessions.all()


def names_in(campaign: Campaign, kind: str, **only: Any) -> list[Name]:
    return [(kind, id) for id in rows_of(campaign, kind).filter(**only).values_list(ID[kind], flat=True)]


def _ways_to_read(campaign: Campaign, record: Any) -> dict[Readable | None, list[str]]:
    """Asks what a keeper reads, what any player does, and what those whom the record names do as players."""
    read: Callable[[Viewer, Any], Readable | None]
    if isinstance(record, JournalEntry):
        writers = [record.author_id, *(note["author"] for note in record.notes.values())]
        read, named = readable.of_entry, {*record.readers, *writers}
    elif isinstance(record, Seat):
        read, named = readable.of_character, {record.player_id} if record.player_id else set()
    else:
        read, named = readable.of_session, set()

    def as_read_by(member_id: int, *, is_keeper: bool = False) -> Readable | None:
        return read(Viewer(Member(pk=member_id, campaign=campaign, is_keeper=is_keeper)), record)

    ways = defaultdict(list)
    ways[as_read_by(0, is_keeper=True)].append(KEEPERS)
    ways[usual := as_read_by(0)].append(PLAYERS)
    for member_id in named:
        if (theirs := as_read_by(member_id)) != usual:
            ways[theirs].append(str(member_id))
            ways[usual].append(f"-{member_id}")
    return ways


def _flagged(key: str) -> str:
    """With a sign for its start. The sign varies, because a database scans far faster for a rare first character."""
    return FLAGS[ord(key[0]) % len(FLAGS)] + key


def _stored_keys(*texts: str) -> str:
    return "".join(f"{_flagged(key)} " for key in keys_of(" ".join(texts)))


def wordings(campaign: Campaign, kind: str, ids: list[int]) -> Iterator[Wording]:
    """Unsaved, each with its unsaved reading."""
    for record in rows_of(campaign, kind).filter(**{f"{ID[kind]}__in": ids}):
        for read, readers in _ways_to_read(campaign, record).items():
            if read:
                labels = " · ".join(filter(None, read.labels))
                reading = Reading(
                    index_id=campaign.pk,
                    kind=kind,
                    record=getattr(record, ID[kind]),
                    readers=f" {' '.join(readers)} ",
                    title_keys=_stored_keys(read.title),
                    label_keys=_stored_keys(read.title, labels),
                    keys=_stored_keys(read.title, labels, read.text),
                )
                yield Wording(reading=reading, title=read.title, text=f"{read.text}\n{labels}".strip())


def _ranked(viewer: Viewer, terms: list[Term]) -> QuerySet[Reading]:
    """The order depends on nothing but the viewer's own readings."""
    me, starts = viewer.member.pk, [_flagged(key) for term in terms for key in term.keys]
    as_player = Q(readers__contains=f" {me} ") | (Q(readers__contains=PLAYERS) & ~Q(readers__contains=f" -{me} "))
    in_title, in_labels, anywhere = (
        [(f"{field}__contains", start) for start in starts] for field in ("title_keys", "label_keys", "keys")
    )
    rank = Case(
        When(Q(*in_title), then=Length("title_keys")),  # the less of a title is left over, the better
        When(Q(*in_labels), then=10_000),
        When(reduce(or_, map(Q, in_title)), then=10_001),
        When(keys__contains=f"{starts[-1]} ", then=10_002),  # the last word is there whole
        default=10_003,
    )
    readings = Reading.objects.filter(Q(readers__contains=KEEPERS) if viewer.is_keeper else as_player, *anywhere)
    to_come = Q(kind=GameSession.KIND, record__gt=viewer.campaign.session)  # after an undo
    return readings.filter(index=viewer.campaign.pk).exclude(to_come).order_by(rank, "kind", "-record")


def find(viewer: Viewer, terms: list[Term], skip: int, size: int) -> Iterator[tuple[Hit, int]]:
    """Best first, each with the `skip` that starts at it. They are fetched `size` at a time."""
    ranked = _ranked(viewer, terms).values_list("pk", "kind", "record")
    while True:
        batch = list(ranked[skip : skip + size])
        texts = Wording.objects.in_bulk([pk for pk, *_ in batch])
        for place, (pk, kind, record) in enumerate(batch, skip):
            if (found := texts.get(pk)) and all(matched(terms, f"{found.title} {found.text}")):
                yield Hit(kind, record, marked(terms, found.title), excerpt(terms, found.text)), place
        if len(batch) < size:
            return
        skip, size = skip + size, min(4 * size, 500)
