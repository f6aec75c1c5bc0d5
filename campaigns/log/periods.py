"""The log, cut into game sessions and the downtime between them."""

from bisect import bisect_left
from dataclasses import dataclass
from operator import attrgetter

from django.db.models import IntegerField, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaigns import actions
from campaigns.actions.common import sessions
from campaigns.engine.action import Action
from campaigns.engine.action_parts import KINDS_IN_SESSION
from campaigns.models import Campaign, Event


@dataclass(frozen=True)
class Period:
    """A game session, or the downtime that follows it. It holds the events from `first` to `last`, by number."""

    session: int
    downtime: bool
    first: int
    last: int

    @property
    def name(self) -> str:
        return "Downtime" if self.downtime else f"Session {self.session}"


def in_force(campaign: Campaign) -> QuerySet[Event]:
    return campaign.events.filter(undone=False, revises=None)


def _any_of(*wanted: Action) -> Q:
    """Match events of these actions. Filters on kind too, because the log is indexed by kind and not by action."""
    return Q(kind__in={each.log.kind for each in wanted}, action__in=[each.slug for each in wanted])


def play_in(campaign: Campaign, session: int) -> QuerySet[Event]:
    """The events that show that a session was played, for groups that never use "Start a session"."""
    events = in_force(campaign)
    ends = events.filter(_any_of(sessions.END_SESSION), session=session - 1).values("seq")
    always, never = ([each.slug for each in actions.ACTIONS if each.log.in_session is said] for said in (True, False))
    play = (Q(kind__in=KINDS_IN_SESSION) | Q(action__in=always)) & ~Q(action__in=never)
    # An end that was undone leaves events with this session's number from before the real end.
    return events.filter(
        play, session=session, seq__gt=Coalesce(Subquery(ends[:1]), Value(0), output_field=IntegerField())
    )


def periods(campaign: Campaign) -> list[Period]:
    """Downtime is a period of its own if it came after one session and before the next began."""
    marks = in_force(campaign).filter(_any_of(sessions.START_SESSION, sessions.DOWNTIME, sessions.END_SESSION))
    found: list[Period] = []
    first, started, downtimes = 1, False, list[int]()
    today = (campaign.seq, sessions.END_SESSION.slug, campaign.session)
    for seq, action, session in [*sorted(marks.values_list("seq", "action", "session")), today]:
        if action == sessions.START_SESSION.slug:
            started = True
        elif action == sessions.DOWNTIME.slug:
            downtimes += [seq] if found and not started else []
        else:
            if downtimes and not started:
                play = play_in(campaign, session).order_by("seq").values_list("seq", flat=True).first()
                downtimes = [each for each in downtimes if not play or each < play]
            if downtimes:
                found.append(Period(found[-1].session, True, first, downtimes[-1]))
                first = downtimes[-1] + 1
            found.append(Period(session, False, first, seq))
            first, started, downtimes = seq + 1, False, []
    return found


def period_at(among: list[Period], seq: int) -> Period:
    return among[min(bisect_left(among, seq, key=attrgetter("last")), len(among) - 1)]
