"""A campaign's characters and members, each fetched at most once for all who look at them together."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import Campaign, Member, Request, Seat
from rules.refusal import Refusal
from rules.sheet import plain


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.seats: dict[int, Seat] = {}

    def query(self) -> QuerySet[Seat]:
        return Seat.objects.filter(campaign=self.campaign).select_related("character").order_by("pk")

    def keep(self, seats: Iterable[Seat]) -> list[Seat]:
        return [self.seats.setdefault(seat.pk, seat) for seat in seats]

    def fetch(self, ids: Iterable[int]) -> None:
        if missing := set(ids) - self.seats.keys():
            self.keep(self.query().filter(pk__in=missing))

    def get(self, seat_id: int) -> Seat | None:
        self.fetch([seat_id])
        return self.seats.get(seat_id)

    @cached_property
    def characters(self) -> list[Seat]:
        """The player characters, living and dead."""
        return self.keep(self.query().filter(kind=Seat.Kind.PC, deleted=False))

    @property
    def party(self) -> list[Seat]:
        return [seat for seat in self.characters if seat.status == Seat.Status.ACTIVE]

    @property
    def in_play(self) -> list[Seat]:
        return [
            seat
            for seat in self.party
            if seat.in_play and (seat.sheet.dot_sanity.permanent or not self.campaign.world.dots)
        ]

    @cached_property
    def requests(self) -> list[Request]:
        """Those that are open."""
        requests = list(self.campaign.requests.filter(open=True).order_by("pk"))
        self.fetch(request.seat_id for request in requests)
        return requests

    @cached_property
    def members(self) -> dict[int, Member]:
        return {member.pk: member for member in self.campaign.members.order_by("pk")}

    def member_called(self, name: str, field: str) -> Member:
        for member in self.members.values():
            if member.active and plain(member.name) == plain(name):
                return member
        raise Refusal(f"Nobody at this table is called “{name}”.", field)
