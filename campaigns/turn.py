"""The state of one action while it runs: what it has read, and what it wants written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.changes import differences
from campaigns.models import Change, Document, Event, Record, Seat
from campaigns.viewer import Viewer
from rules.dice import Dice
from rules.play import Actor, Play


@dataclass
class Draft:
    record: Record
    before: Document
    after: Document


class Turn:
    def __init__(self, viewer: Viewer, seat: Seat | None, dice: Dice) -> None:
        self.viewer, self.seat, self.campaign = viewer, seat, viewer.campaign
        self.play = Play(self.campaign.world, dice, by_keeper=viewer.is_keeper)
        self.actors: dict[int, Actor] = {}
        self.drafts: dict[tuple[str, int], Draft] = {}
        self.cites: Event | None = None
        self.audience: str = Event.Audience.PUBLIC
        if seat:
            self.actor(seat)

    def actor(self, seat: Seat) -> Actor:
        """Bring a character into the event."""
        if seat.pk not in self.actors:
            self.actors[seat.pk] = Actor(seat.sheet, self.play, seat.pk, "someone" if seat.hidden else str(seat))
        return self.actors[seat.pk]

    @property
    def subject(self) -> Seat:
        """The character that the action is on."""
        assert self.seat
        return self.seat

    def may_type(self, whose: int | None) -> bool:
        """A player's real dice cover only their own characters' rolls."""
        return whose is None or self.viewer.controls(self.viewer.roster.seats[whose])

    def draft(self, record: Record) -> Draft:
        key = (record.KIND, record.pk)
        if key not in self.drafts:
            document = record.document()
            self.drafts[key] = Draft(record, document, document)
        return self.drafts[key]

    def set(self, record: Record, /, **values: Any) -> None:
        self.draft(record).after = self.draft(record).after | values

    def changes(self) -> Iterator[Change]:
        for seat_id, actor in self.actors.items():
            seat = self.viewer.roster.seats[seat_id]
            if actor.sheet is not seat.sheet:
                self.set(seat, **msgspec.to_builtins(actor.sheet))
        for (kind, record), draft in self.drafts.items():
            for path, before, after in differences(draft.before, draft.after):
                yield Change(kind=kind, record=record, path=path, before=before, after=after)
