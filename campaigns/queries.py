"""The queries that nearly every request makes. Each is compiled once, by `prepared`, and calling it gives a list.

The account and token lookups are with their models in `endtimes.accounts`, which this package cannot import.
"""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Change, Event, Member, Receipt, Request, Seat
from campaigns.prepared import any_of, prepared


def seats_of(campaign: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign).select_related("character").order_by("pk")


def known_to(player: int) -> Q:
    return Q(kind=Seat.Kind.PC) | Q(shown=True) | Q(player=player)


campaign_by_id = prepared(lambda pk: Campaign.objects.filter(pk=pk))
members_of = prepared(lambda campaign: Member.objects.filter(campaign=campaign).order_by("pk"))
seats_among = prepared(lambda campaign, *ids: seats_of(campaign).filter(pk__in=any_of(ids)))
player_characters = prepared(lambda campaign: seats_of(campaign).filter(kind=Seat.Kind.PC, deleted=False))
open_requests = prepared(lambda campaign: Request.objects.filter(campaign=campaign, open=True).order_by("pk"))
changes_by = prepared(lambda *events: Change.objects.filter(event__in=any_of(events)).order_by("pk"))
receipt_for = prepared(lambda user, key: Receipt.objects.filter(user=user, key=key))


@prepared
def member_by(user: int, id: int, *, key: str, lock: bool) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign").filter(user=user, active=True, **{f"campaign__{key}": id})
    # Lock the campaign before the member. Otherwise a waiting writer would hold a member row, and could deadlock.
    return members.select_for_update(of=("campaign", "self"), no_key=True) if lock else members


@prepared
def newest_npcs(campaign: int, member: int, *, keeper: bool, count: int) -> QuerySet[Seat]:
    npcs = seats_of(campaign).filter(kind=Seat.Kind.NPC, status=Seat.Status.ACTIVE, deleted=False)
    if not keeper:
        return npcs.filter(known_to(member)).order_by("-pk")[:count]
    newest = npcs.order_by("-pk").values("pk")[:count]
    return npcs.filter(Q(pk__in=newest) | ~Q(character__san_loss="")).order_by("-pk")


@prepared
def events_from(
    edge: int, *values: Any, by: tuple[str, ...], backward: bool, keepers: bool, fold: bool, size: int
) -> QuerySet[Event]:
    events = Event.objects.filter(**dict(zip(by, values, strict=True)), **{"seq__lt" if backward else "seq__gt": edge})
    events = events if keepers else events.exclude(audience=Event.Audience.KEEPERS)
    events = events.filter(folded=False) if fold else events
    return events.order_by("-seq" if backward else "seq")[:size]


@prepared
def events_between(campaign: int, after: int, last: int, *, most: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign, seq__gt=after, seq__lte=last).order_by("seq")[:most]
