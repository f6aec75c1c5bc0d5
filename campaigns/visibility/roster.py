"""A campaign's characters and members, each fetched at most once for all who look at them together."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from campaigns import queries
from campaigns.models import Campaign, Event, Member, Request, Seat
from rules.core.refusal import Refusal

AT_A_TIME = 50  # sheets, of about 25 kB each once they are decoded


def folded(name: str) -> str:
    """A person's name as it is compared. Phones capitalise and add spaces unasked, so `Ana ` is `ana`."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.seats: dict[int, Seat] = {}
        self.events: dict[int, Event] = {}

    def keep(self, seats: Iterable[Seat]) -> list[Seat]:
        return [self.seats.setdefault(seat.pk, seat) for seat in seats]

    def fetch(self, ids: Iterable[int]) -> None:
        if missing := set(ids) - self.seats.keys():
            self.keep(queries.seats_among(self.campaign.pk, *missing))

    def get(self, seat_id: int) -> Seat | None:
        self.fetch([seat_id])
        return self.seats.get(seat_id)

    def everyone_in_turn(self) -> Iterator[list[Seat]]:
        """Every character, deleted ones included. That can be hundreds of sheets, so they are not kept."""
        ids = list(self.campaign.seats.order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(ids), AT_A_TIME):
            some = ids[start : start + AT_A_TIME]
            missing = [pk for pk in some if pk not in self.seats]
            fetched = {seat.pk: seat for seat in queries.seats_among(self.campaign.pk, *missing)} if missing else {}
            yield [self.seats.get(pk) or fetched[pk] for pk in some]
            for seat in fetched.values():
                del seat.character.sheet  # the two rows form a cycle, which would hold it until a collection

    def event(self, event_id: int) -> Event | None:
        return self.events.get(event_id) or self.campaign.events.filter(pk=event_id).first()

    @cached_property
    def characters(self) -> list[Seat]:
        """The player characters, living and dead."""
        return self.keep(queries.player_characters(self.campaign.pk))

    @property
    def party(self) -> list[Seat]:
        return [seat for seat in self.characters if seat.status == Seat.Status.ACTIVE]

    @property
    def in_play(self) -> list[Seat]:
        return [seat for seat in self.party if seat.in_play and not self.campaign.world.out_of_play(seat.sheet)]

    @property
    def present(self) -> list[Seat]:
        """The default for a group roll: the characters in play that have a player, or all of them if none has."""
        return [seat for seat in self.in_play if seat.player_id] or self.in_play

    @cached_property
    def requests(self) -> list[Request]:
        """The open requests, except those for dead or deleted characters. Only a hit waits for one at P.S. 0."""
        requests = queries.open_requests(self.campaign.pk)
        self.fetch(request.seat_id for request in requests)
        gone = {pk for pk, seat in self.seats.items() if seat.deleted or seat.status == Seat.Status.DEAD}
        living = [request for request in requests if request.seat_id not in gone]
        out_of_play = self.campaign.world.out_of_play
        return [request for request in living if request.is_hit or not out_of_play(self.seats[request.seat_id].sheet)]

    @property
    def hits(self) -> list[Request]:
        """The open requests to defend against a hit."""
        return [request for request in self.requests if request.is_hit]

    def is_hit(self, seat_id: int) -> bool:
        """Whether a hit awaits this character's defence. Until it is answered, they can do nothing else (C16)."""
        return any(hit.seat_id == seat_id for hit in self.hits)

    @cached_property
    def members(self) -> dict[int, Member]:
        members = queries.members_of(self.campaign.pk)
        for member in members:
            member.campaign = self.campaign
        return {member.pk: member for member in members}

    def member_called(self, name: str, field: str) -> Member:
        for member in self.members.values():
            if member.active and member.user_id and folded(member.name) == folded(name):
                return member
        raise Refusal(f"Nobody at this table is called “{name}”.", field)
