"""Bringing a campaign's index up to date. It follows the log when it is wanted, so play does no work for it."""

import gc
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from django.db import transaction
from django.db.models import F, QuerySet

from campaigns.models import Campaign, Change, Event, Import, Seat
from campaigns.search import events, records
from campaigns.search.models import Index, Posting, Reading, Wording
from campaigns.search.readable import READ_OF_A_SEAT
from rules.core.sentences import SENTENCES

REVISION = 1  # raise it when what is indexed, or what counts as secret, changes
EDITION = zlib.crc32(repr((REVISION, sorted(SENTENCES.items()))).encode())
EVENTS_A_STEP, RECORDS_A_STEP = 1000, 100
# Rows in one statement. SQLite keeps each size of statement that a thread has used, with the values last sent in it.
TOGETHER = 20
LITTLE = 200  # so many events take a search no time to catch up with
T = TypeVar("T")


def catch_up(campaign: Campaign) -> None:
    while not step(campaign):
        gc.collect()  # a step's rows form cycles, and there may be a hundred steps


def far_behind() -> QuerySet[Campaign]:
    """The campaigns in which the next search would have a while to wait, as after an upgrade or an import."""
    close = Index.objects.filter(edition=EDITION, stale=[], log_seq__gt=F("campaign__seq") - LITTLE)
    begun = Campaign.objects.filter(deleted=False).exclude(pk__in=Import.objects.values("campaign"))
    return begun.exclude(pk__in=close.values("campaign"))


def step(campaign: Campaign, *, pause: Callable[[], None] = lambda: None) -> bool:
    """Does a little of the work, most of it outside the write lock. Gives whether the index is now up to date.

    `pause` is called after each text and each event, so that more urgent work can go first.
    """

    def paced(rows: Iterable[T]) -> Iterator[T]:
        for row in rows:
            yield row
            pause()

    index = Index.objects.filter(pk=campaign.pk, edition=EDITION).first() or _begin(campaign)
    if _is_current(index, campaign):
        return True
    changed, revealed = _changed(campaign, index.change_seq)
    stale = list(dict.fromkeys([*map(tuple, index.stale), *changed]))
    taken: dict[str, list[int]] = {}
    for kind, id in stale[:RECORDS_A_STEP]:
        taken.setdefault(kind, []).append(id)
    wordings = [each for kind, ids in taken.items() for each in paced(records.wordings(campaign, kind, ids))]
    last = max(index.log_seq, min(index.log_seq + EVENTS_A_STEP, campaign.seq))
    following = campaign.events.filter(seq__gt=index.log_seq, seq__lte=last).iterator(100)
    postings = events.postings(campaign, paced(chain(following, Event.objects.in_bulk(revealed).values())))
    progress = {"log_seq": last, "change_seq": max(index.change_seq, campaign.seq), "stale": stale[RECORDS_A_STEP:]}
    with transaction.atomic():
        if not Index.objects.filter(pk=index.pk, steps=index.steps).update(steps=index.steps + 1, **progress):
            return False  # another request has taken this step
        for kind, ids in taken.items():
            index.readings.filter(kind=kind, record__in=ids).only("pk").delete()
        Reading.objects.bulk_create([wording.reading for wording in wordings], TOGETHER)
        Wording.objects.bulk_create(wordings, TOGETHER)
        unique = ["index", "key", "block", "hearer"]
        Posting.objects.bulk_create(
            postings, TOGETHER, update_conflicts=True, unique_fields=unique, update_fields=["events"]
        )
    return _is_current(Index(**progress), campaign)


def _is_current(index: Index, campaign: Campaign) -> bool:
    return index.log_seq >= campaign.seq and not index.stale


def _begin(campaign: Campaign) -> Index:
    everything = [name for kind in records.ID for name in records.names_in(campaign, kind)]
    start = {"edition": EDITION, "change_seq": campaign.seq, "stale": everything}
    with transaction.atomic():
        Index.objects.filter(pk=campaign.pk).exclude(edition=EDITION).delete()
        return Index.objects.get_or_create(campaign_id=campaign.pk, defaults=start)[0]


def _changed(campaign: Campaign, since: int) -> tuple[list[records.Name], set[int]]:
    """The records that may read differently since that event, and the ids of the events with a new audience."""
    later = campaign.events.filter(seq__gt=since, seq__lte=campaign.seq)
    ids: dict[str, set[int]] = {kind: set() for kind in (*records.ID, Event.KIND)}
    only = {Seat.KIND: READ_OF_A_SEAT, Event.KIND: {"audience"}}
    for kind, record, path in Change.objects.filter(event__in=later).values_list("kind", "record", "path"):
        if kind in ids and (kind not in only or path.partition("/")[0] in only[kind]):
            ids[kind].add(record)
    revealed = ids.pop(Event.KIND)
    return [name for kind in ids if ids[kind] for name in records.names_in(campaign, kind, pk__in=ids[kind])], revealed
