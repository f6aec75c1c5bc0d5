"""The log, cut into game sessions and the downtime between them."""

from bisect import bisect_left
from dataclasses import dataclass
from operator import attrgetter

from django.db.models import IntegerField, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaigns.log.log_reading import KIND_OF
from campaigns.models import Campaign, Event

KINDS_OF_PLAY = ("rolls", "sanity", "combat", "minds")  # the rest of the log is also written between sessions
OTHER_PLAY = ("wound", "take-damage", "first-aid", "end-scene")
REWARDS = ("reward-san", "recover-sanity", "place-dot", "shift-trait")  # often seen to just after the end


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


def _in_force(campaign: Campaign) -> QuerySet[Event]:
    return campaign.events.filter(undone=False, revises=None)


def play_in(campaign: Campaign, session: int) -> QuerySet[Event]:
    """What shows that a session was played, at a table that does not press Start."""
    events = _in_force(campaign)
    ends = events.filter(kind=KIND_OF["end-session"], action="end-session", session=session - 1).values("seq")
    play = (Q(kind__in=KINDS_OF_PLAY) | Q(action__in=OTHER_PLAY)) & ~Q(action__in=REWARDS)
    # An end that was undone leaves events with this session's number from before the real end.
    return events.filter(
        play, session=session, seq__gt=Coalesce(Subquery(ends[:1]), Value(0), output_field=IntegerField())
    )


def periods(campaign: Campaign) -> list[Period]:
    """Downtime is a period of its own if it came after one session and before the next began."""
    actions = ("start-session", "downtime", "end-session")
    marks = _in_force(campaign).filter(kind__in={KIND_OF[action] for action in actions}, action__in=actions)
    found: list[Period] = []
    first, started, downtimes = 1, False, list[int]()
    today = (campaign.seq, "end-session", campaign.session)
    for seq, action, session in [*sorted(marks.values_list("seq", "action", "session")), today]:
        if action == "start-session":
            started = True
        elif action == "downtime":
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
