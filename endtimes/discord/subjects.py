"""Which posts an event bears on. A subject is the event or journal entry that a post is about.

Each such post is made to agree with what the onlooker sees now, so undo needs no code here.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.actions.common.sessions import END_SESSION
from campaigns.models import Change, Event, GameSession, JournalEntry, Seat
from endtimes.discord.models import Webhook

TURNING = ("audience", "undone", "deleted")  # a change to one of these can put a subject up, or take it down


@dataclass(frozen=True)
class Subject:
    kind: str
    record: int
    is_news: bool  # if it has no post, it gets one

    def turns_after(self, event: Event) -> bool:
        """Then it waits for that later event, which keeps the channel in the order that the table saw."""
        turns = Change.objects.filter(kind=self.kind, record=self.record, path__in=TURNING)
        return turns.filter(event__seq__gt=event.seq).exists()


def of(event: Event, webhook: Webhook) -> Iterator[Subject]:
    """Earlier ones first, so that an overruled result is gone before its correction appears."""
    changes = list(event.changes.values_list("kind", "record", "path"))

    def changed(kind: str, *paths: str) -> set[int]:
        return {record for each, record, path in changes if each == kind and (path in paths or not paths)}

    def posted(kind: str) -> Q:
        return Q(pk__in=webhook.posts.filter(kind=kind).values("record"))

    events, live = Event.objects.filter(campaign=event.campaign_id).order_by("seq"), event.seq > webhook.since
    amended = list(events.filter(pk__in=changed(Event.KIND)).values_list("pk", "seq", "session"))
    turned = changed(Event.KIND, *TURNING)
    for pk, seq, _ in amended:
        yield Subject(Event.KIND, pk, live and (pk in turned or seq > webhook.since))

    turned = changed(JournalEntry.KIND, *TURNING)
    shared = Q(pk__in=turned, audience=JournalEntry.Audience.ALL, deleted=False)
    entries = JournalEntry.objects.filter(shared | posted(JournalEntry.KIND), pk__in=changed(JournalEntry.KIND))
    for pk in _ids(entries.order_by("pk")):
        yield Subject(JournalEntry.KIND, pk, live and pk in turned)

    # A character that is hidden again becomes “Someone”, and a recap follows what it sums up.
    renamed, sessions = changed(Seat.KIND, "shown"), {session for *_, session in amended}
    sessions.update(GameSession.objects.filter(pk__in=changed(GameSession.KIND)).values_list("number", flat=True))
    if renamed or turned:
        sessions.add(event.session - 1)
    naming = Q(character__in=renamed) | Q(others__in=renamed)
    for pk in _ids(events.filter(posted(Event.KIND), naming | Q(action=END_SESSION.slug, session__in=sessions))):
        yield Subject(Event.KIND, pk, is_news=False)

    yield Subject(Event.KIND, event.pk, live)


def _ids(rows: QuerySet) -> list[int]:
    return list(rows.distinct().values_list("pk", flat=True))
