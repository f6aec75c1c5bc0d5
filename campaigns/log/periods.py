"""The log, cut into game sessions and the downtime between them."""

import sys
from bisect import bisect_left
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from msgspec import Struct

from campaigns import actions
from campaigns.engine.action_parts import KINDS_IN_SESSION
from campaigns.models import Campaign, Event
from campaigns.prepared import prepared

START, DOWNTIME, END = "start-session", "downtime", "end-session"  # these actions import this file


class Period(Struct, frozen=True):
    """A game session, or the downtime that follows it. It holds the events from `first` to `last`, by number."""

    session: int
    downtime: bool
    first: int
    last: int

    @property
    def name(self) -> str:
        return "Downtime" if self.downtime else f"Session {self.session}"


def _play(campaign: Campaign) -> QuerySet[Event]:
    """The events that show that a session was played, for groups that never use "Start a session"."""
    always, never = ([each.slug for each in actions.ACTIONS if each.log.in_session is said] for said in (True, False))
    play = (Q(kind__in=KINDS_IN_SESSION) | Q(action__in=always)) & ~Q(action__in=never)
    return campaign.events.originals_in_force().filter(play)


def play_in(campaign: Campaign, session: int) -> QuerySet[Event]:
    ends = campaign.events.originals_in_force().filter(action=END, session=session - 1).values("seq")
    # An end that was undone leaves events with this session's number from before the real end.
    since = Coalesce(Subquery(ends[:1]), Value(0), output_field=IntegerField())
    return _play(campaign).filter(session=session, seq__gt=since)


def _play_after_ends(campaign: Campaign) -> dict[int, int | None]:
    """By the number of each session's end: that of the next session's first play."""
    play = _play(campaign).filter(session=OuterRef("session") + 1, seq__gt=OuterRef("seq")).order_by("seq")
    ends = campaign.events.originals_in_force().filter(action=END)
    return dict(ends.values_list("seq", Subquery(play.values("seq")[:1])))


@prepared
def _marks(campaign: int) -> QuerySet[Event, Any]:
    marks = Event.objects.originals_in_force().filter(campaign=campaign, action__in=(START, DOWNTIME, END))
    return marks.values_list("seq", "action", "session")


def periods(campaign: Campaign) -> list[Period]:
    """Downtime is a period of its own if it came after one session and before the next began."""
    marks = sorted(_marks.tuples(campaign.pk))
    play_after_ends = cache(partial(_play_after_ends, campaign))
    found: list[Period] = []
    first, started, downtimes = 1, False, list[int]()
    today = (campaign.seq, END, campaign.session)
    for seq, action, session in [*marks, today]:
        if action == START:
            started = True
        elif action == DOWNTIME:
            downtimes += [seq] if found and not started else []
        else:
            if downtimes and not started:
                play = play_after_ends().get(first - 1)
                downtimes = [each for each in downtimes if not play or each < play]
            if downtimes:
                found.append(Period(found[-1].session, True, first, downtimes[-1]))
                first = downtimes[-1] + 1
            found.append(Period(session, False, first, seq))
            first, started, downtimes = seq + 1, False, []
    return found


def period_at(among: list[Period], seq: int) -> Period:
    return among[min(bisect_left(among, seq, key=attrgetter("last")), len(among) - 1)]


def numbers_in(among: list[Period], session: int) -> range:
    """Of the events that `period_at` puts in a session, or in the downtime after it."""
    own = [each for each in among if each.session == session]
    return range(0 if own[0] is among[0] else own[0].first, sys.maxsize if own[-1] is among[-1] else own[-1].last + 1)
